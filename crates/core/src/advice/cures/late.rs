//! Cures for a data source that is read only during apply.

use super::blocks::{enclosure, text};
use super::waiting;
use crate::advice::edit::{Edit, NewValue, Unknown};
use crate::advice::obstacle::Obstacle;
use crate::advice::remedy::*;
use crate::advice::subject::Subject;
use crate::base::address::{Address, is_within, resource_type};
use crate::base::quote::quote;
use crate::catalogue::entry;
use crate::catalogue::hazards::{Hazard, HazardKind};
use crate::evidence::graph::Graph;
use crate::evidence::reason::Fact;
use crate::evidence::suspect::Suspect;
use crate::model::trail::Wait;

/// Sets the argument that a delayed data source plans as null to the default that it takes anyway.
pub(crate) fn set_on_data_source(subject: &Subject<'_, '_>) -> Option<Remedy> {
    let read = subject.blame.culprit.as_ref().filter(|read| !read.is_argument())?;
    let name = read.path.strip_prefix('.')?;
    let default = entry(Hazard::at(HazardKind::Deferred, read.resource_type(), &read.path)?.settable, name)?;
    let value = if default == "true" || default == "false" || default.parse::<u32>().is_ok() {
        default.to_owned()
    } else {
        quote(default)
    };
    let block = subject.graph.root().and_then(|root| root.block(&read.address));
    let edit_in_source =
        block.and_then(|block| block.site).map(|block| Edit::Append { block, lines: format!("{name} = {value}") });
    let snippet = || Edit::Set { address: read.address.clone(), path: read.path.clone(), expression: value.clone() };
    let remedy = Remedy {
        id: RemedyId::SetArgument,
        title: "Set {name} on the data source",
        detail: "{value} is its default, so the same thing is read. The plan then has that value, and not null.",
        edits: Ok(vec![edit_in_source.unwrap_or_else(snippet)]),
        new_value: NewValue::Same,
        ..edit()
    };
    Some(remedy.with("name", name).with("value", &value))
}

/// Keeps the order, and has the plan promise nothing while the read is put off.
pub(crate) fn unknown_until_read(subject: &Subject<'_, '_>) -> Option<Remedy> {
    let read = subject.blame.culprit_or_sibling().filter(|read| read.reference().is_some())?;
    let is_data = Address::scan(&read.address)?.is_data();
    let lacks_id = subject.graph.planned_values(&read.address).is_some_and(|values| values.after.get("id").is_none());
    if !is_data || read.is_identity() || lacks_id {
        return None;
    }
    Some(Remedy {
        id: RemedyId::MakeUnknown,
        method: "until-read",
        title: "Keep {upstream_value} unknown until it is read",
        detail: "Make it depend on the data source's id, as in `element([VALUE], length(DATA_SOURCE.id))`. That id is unknown \
            whenever the read is put off, and the value with it. The order stays as it is.",
        fails_when: Some("The data source has no `id`, or that too is planned as null."),
        edits: waiting::for_own_id(subject.graph, read).map(|edit| vec![edit]).ok_or(Obstacle::Form),
        new_value: NewValue::Late(Unknown::AlsoWhenItStays),
        ..edit()
    })
}

/// Whether a data source looks up an object that it waits for. Read any earlier, it would give that object's old values.
fn reads_what_it_awaits(graph: &Graph<'_>, read: &Suspect, delay: &Wait) -> bool {
    let is_of_its_type = |address: &str| resource_type(address) == read.resource_type();
    let is_awaited = |address: &str| delay.targets.iter().any(|target| is_within(address, target));
    let trail = graph.feeds(&read.address).unwrap_or_default();
    let mut inputs = trail.origins.iter().filter_map(|origin| origin.reference());
    delay.targets.iter().any(|target| is_of_its_type(target))
        || graph.awaited(delay).iter().any(|actor| is_of_its_type(actor.address))
        || inputs.any(|input| is_awaited(&input.pattern))
}

/// Takes out of a `depends_on` what changes, and so delays a read.
pub(crate) fn without_delay(subject: &Subject<'_, '_>) -> Option<Remedy> {
    let (graph, read) = (subject.graph, subject.blame.culprit.as_ref());
    let delay = read.and_then(|read| graph.delay(read));
    if delay.is_none() && read.is_some_and(|read| read.reference().is_some()) {
        return None;
    }
    if read.zip(delay).is_some_and(|(read, delay)| reads_what_it_awaits(graph, read, delay)) {
        return Some(Remedy {
            method: "from-resource",
            title: "Take the value from what the data source looks up",
            detail: "This configuration manages that object, so pass its attribute, or the input that sets it, in place of the \
                lookup. Do not just remove the `depends_on`: an apply that changes the object would then use its old value.",
            edits: Err(Obstacle::Choice),
            ..make_known()
        });
    }
    let edit_in_source = || {
        let (delay, waits) = (delay?, &read?.reference()?.waits);
        let is_also_delayed = waits.iter().any(|other| !std::ptr::eq(other, delay) && !graph.awaited(other).is_empty());
        if is_also_delayed {
            return None;
        }
        let site = delay.place.as_ref()?.site()?;
        let list = graph.material.source.text(site).split_once('=')?.1.trim_start();
        let list = enclosure(graph, crate::model::syntax::Site { start: site.end - list.len(), ..site })?.expression;
        let awaited = graph.awaited(delay);
        let is_idle =
            |target: &String| !awaited.is_empty() && !awaited.iter().any(|actor| is_within(actor.address, target));
        let kept: Option<Vec<&str>> = list
            .items()
            .iter()
            .zip(&delay.targets)
            .filter(|(_, target)| is_idle(target))
            .map(|(item, _)| text(graph, item.site))
            .collect();
        match kept? {
            kept if kept.is_empty() => Some(Edit::Remove(site)),
            kept => text(graph, list.site)
                .filter(|list| !list.contains(['#', '/']))
                .map(|_| Edit::Replace { site: list.site.unwrap_or(site), text: format!("[{}]", kept.join(", ")) }),
        }
    };
    let remedy = Remedy {
        id: RemedyId::RemoveDependsOn,
        title: "Remove the `depends_on` that delays the read",
        detail: "It is on {holder}. The data source is then read during the plan. Better still, pass the value that is needed as an input.",
        risk: Caution,
        cost: "In a new environment the first plan can then fail, since it reads what does not exist yet. Any order that only this \
            `depends_on` ensured is lost, so a read can give the value from before the apply.",
        fails_when: Some("An argument of the data source is itself unknown in the plan."),
        edits: edit_in_source().map(|edit| vec![edit]).ok_or(Obstacle::Choice),
        new_value: NewValue::Same,
        ..edit()
    };
    let holder = delay.and_then(|delay| delay.holder.as_ref());
    Some(
        remedy.with("holder", holder.map_or(Fact::words("the data source, or on a module block round it"), Fact::from)),
    )
}
