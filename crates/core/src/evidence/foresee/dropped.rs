//! A plan that has a value where it can have none yet, since something that goes into it is unknown.

use std::collections::HashSet;
use std::rc::Rc;

use super::forecast::{Forecast, hazard_sign};
use super::outlook::Outlook;
use crate::base::address::resource_type;
use crate::base::path::{self, Step};
use crate::base::value::Value;
use crate::catalogue::copies::CopiedArgument;
use crate::catalogue::hazards::{Exposure, Hazard, HazardKind};
use crate::catalogue::providers::stores_verbatim;
use crate::evidence::graph::Graph;
use crate::evidence::observation::Observation;
use crate::evidence::reason::{Fact, reason};
use crate::evidence::sign::Sign;
use crate::evidence::suspect::PlannedAs;
use crate::model::plan::Action;
use crate::model::trail::Origin;

/// The source gives an argument an unknown value, and the provider plans it with no unknown part.
pub(crate) fn dropped_unknowns(graph: &Graph<'_>) -> Vec<Forecast> {
    if !graph.has_source() || graph.plan.is_none() {
        return Vec::new();
    }
    let mut forecasts = Vec::new();
    for (victim, trail) in graph.fed_by(&is_surely_used) {
        if stores_verbatim(resource_type(victim)) {
            continue;
        }
        let mut told = HashSet::new();
        for origin in trail.origins.iter().filter(|origin| is_surely_used(origin)) {
            let path = format!(".{}", path::root(&origin.feeds));
            let is_known =
                is_planned_as_known(graph, victim, &origin.feeds) && !is_constant(graph, victim, &origin.feeds);
            // A write-only argument is null in every plan.
            if !is_known || path.ends_with("_wo") || graph.is_ignored(victim, &trail, &origin.feeds) {
                continue;
            }
            let Some(observation) =
                unknown_at(graph, origin, Fact::Instance { address: victim.to_owned(), path: path.clone() })
            else {
                continue;
            };
            if told.insert(path.clone()) {
                let summary = reason!(
                    "{} is planned as known, although what goes into it is not. If it comes out otherwise, the apply will fail.",
                    &path
                );
                forecasts.push(Forecast::new(victim, &path, observation, summary));
            }
        }
    }
    forecasts
}

/// Something else takes the unknown value's place, as a later map does in `merge`.
fn is_constant(graph: &Graph<'_>, victim: &str, feeds: &str) -> bool {
    let name = path::root(feeds);
    let Some(argument) = graph.argument(victim, name) else { return false };
    let parts = argument.all_at(&feeds[1 + name.len()..]);
    !argument.any(&Value::is_unknown)
        || !parts.is_empty() && parts.iter().all(|(_, part)| !part.any(&Value::is_unknown))
}

/// A set does not keep the order of its blocks, so the same field of every element must be known.
fn is_planned_as_known(graph: &Graph<'_>, victim: &str, feeds: &str) -> bool {
    let Some(values) = graph.planned_values(victim) else { return false };
    let any_index = |step| if let Step::Index(_) = step { Step::Any } else { step };
    let in_every_element = path::written(&path::steps(feeds).into_iter().map(any_index).collect::<Vec<_>>());
    let mut parts: Vec<&Value> = values.after.all_at(&in_every_element).into_iter().map(|(_, part)| part).collect();
    if parts.is_empty() {
        parts.extend(values.after.get(path::root(feeds)));
    }
    !parts.is_empty() && parts.iter().all(|part| **part != Value::NotShown && !part.revealed().any(&Value::is_unknown))
}

/// Of a whole resource, only the keys may be taken.
fn is_surely_used(origin: &Origin) -> bool {
    let names_attribute = origin.reference().is_some_and(|reference| !reference.path.is_empty());
    (names_attribute || origin.is_always_unknown()) && !origin.passage.is_conditional && !origin.passage.may_be_unused
}

fn unknown_at(graph: &Graph<'_>, origin: &Rc<Origin>, attribute: Fact) -> Option<Observation> {
    if origin.is_always_unknown() {
        return Some(Sign::NewValuePlannedAsKnown.with(attribute).along(origin));
    }
    let mut sources = graph.suspects_at(origin, PlannedAs::Unknown);
    sources.retain(|source| graph.planned(&source.address, &source.path).is_some_and(Value::is_unknown));
    sources.retain(|source| graph.outlook(source) != Outlook::Stays);
    let sign = if graph.outlook(sources.first()?) == Outlook::Changes {
        Sign::NewValuePlannedAsKnown
    } else {
        Sign::UnknownPlannedAsKnown
    };
    Some(sign.with(attribute).blaming_all(&sources))
}

/// All that an update changes is unknown, and yet the provider plans new values of its own from it.
pub(crate) fn computed_from_unknowns(graph: &Graph<'_>) -> Vec<Forecast> {
    if !graph.has_source() {
        return Vec::new();
    }
    let mut forecasts = Vec::new();
    for (victim, values) in graph.written(&|instance| instance.action == Action::Update && instance.has_unknowns) {
        let is_unknown = |name: &&str| values.after.get(name).is_some_and(|value| value.any(&Value::is_unknown));
        let (arguments, results): (Vec<&str>, Vec<&str>) =
            values.changed_arguments().partition(|name| graph.configures(&victim.address, name));
        let is_derived = |name: &&str| {
            let is_plain = values.after.get(name).is_some_and(|value| value.primitive_text().is_some());
            is_plain && CopiedArgument::merged_map(name).is_none()
        };
        let Some((argument, result)) = arguments.first().zip(results.into_iter().find(is_derived)) else { continue };
        if !arguments.iter().all(is_unknown) {
            continue;
        }
        let (path, input) = (format!(".{result}"), format!(".{argument}"));
        let is_listed = Hazard::all_at(HazardKind::Derived, victim.resource_type(), &path)
            .any(|hazard| hazard.is_always_set_off_by(argument) && graph.exposure(hazard) == Exposure::Exposed);
        let trail = graph.trail(&victim.address, &input).unwrap_or_default();
        let sources = graph.traced_suspects(&victim.address, &input, &trail, PlannedAs::Unknown);
        let mut observation =
            Sign::ComputedFromUnknown.with(Fact::Instance { address: victim.address.clone(), path: input.clone() });
        if is_listed {
            observation = hazard_sign(true).noting(observation.reasons.remove(0));
        }
        let summary =
            reason!("{} is worked out from {}, which is not known yet, and will come out otherwise.", &path, &input);
        forecasts.push(Forecast::new(&victim.address, &path, observation.blaming_all(&sources), summary));
    }
    forecasts
}
