//! Cures for an unknown value that a provider cannot plan with: get the same value from what the plan knows.

use super::blocks::text;
use crate::advice::edit::{Edit, NewValue};
use crate::advice::obstacle::Obstacle;
use crate::advice::remedy::*;
use crate::advice::subject::Subject;
use crate::base::address::Address;
use crate::base::path;
use crate::base::value::Value;
use crate::catalogue::copies::CopiedArgument;
use crate::evidence::graph::Graph;
use crate::evidence::suspect::Suspect;
use crate::model::trail::End;

/// At most one, by where the trail ends.
pub(crate) fn known_in_plan(subject: &Subject<'_, '_>) -> Vec<Remedy> {
    Vec::from_iter(plan_time(subject).or_else(|| own_input(subject)))
}

/// `plantimestamp()` in place of the `timestamp()` that a trail ends in. `None` if it ends in something else.
fn plan_time(subject: &Subject<'_, '_>) -> Option<Remedy> {
    let origin = subject
        .blame
        .origin
        .as_ref()
        .filter(|origin| matches!(&origin.end, End::Function(Some(name)) if name == "timestamp"))?;
    Some(Remedy {
        method: "plan-time",
        title: "Use `plantimestamp()` in place of `timestamp()`",
        detail: "It is known in the plan.",
        risk: Caution,
        cost: "It is the time of the plan, not of the apply. Like any time, it changes what holds it in every plan.",
        fails_when: Some("It needs Terraform 1.5."),
        edits: Ok(Vec::from_iter(origin.site().map(|site| Edit::Replace { site, text: "plantimestamp()".to_owned() }))),
        // Its readers get a new time in every plan either way.
        new_value: NewValue::Same,
        ..make_known()
    })
}

/// An attribute that only repeats an argument is unknown at every change, while the argument is known.
fn own_input(subject: &Subject<'_, '_>) -> Option<Remedy> {
    let (graph, sources) = (subject.graph, subject.blame.one_per_place());
    let row = CopiedArgument::of(sources.first()?.resource_type())?;
    if graph.root().is_none() || !sources.iter().all(|source| repeats_known_argument(graph, source)) {
        return None;
    }
    let edit_at = |source: &&Suspect| {
        let site = source.origin.as_ref()?.site()?;
        let after_name = text(graph, Some(site))?.strip_prefix(Address::scan(&source.address)?.local)?;
        let after_key = &after_name[path::bracket_length(after_name).unwrap_or(0)..];
        let inner = after_key.strip_prefix('.')?.strip_prefix(row.attribute)?;
        let instance = text(graph, Some(site))?.strip_suffix(after_key)?;
        Some(Edit::Replace { site, text: format!("{instance}.{}{inner}", row.argument) })
    };
    let remedy = Remedy {
        method: "own-input",
        title: "Take {argument} of {upstream}, not {copy}",
        detail: "{copy} repeats {argument}, but is unknown in every plan that changes the resource. The argument is known.",
        fails_when: Some("Another value that goes into the same argument is unknown too."),
        edits: sources.iter().map(edit_at).collect::<Option<_>>().ok_or(Obstacle::Form),
        new_value: NewValue::Same,
        ..make_known()
    };
    Some(remedy.with("argument", row.argument).with("copy", row.attribute))
}

fn repeats_known_argument(graph: &Graph<'_>, source: &Suspect) -> bool {
    let argument = CopiedArgument::configured_path(source.resource_type(), &source.path);
    if !source.is_copy_of_argument() {
        return false;
    }
    match graph.planned(&source.address, &argument) {
        Some(planned) => !planned.any(&Value::is_unknown),
        None => graph
            .trail(&source.address, &argument)
            .is_some_and(|trail| trail.is_configured && !trail.origins.iter().any(|origin| origin.can_be_unknown())),
    }
}
