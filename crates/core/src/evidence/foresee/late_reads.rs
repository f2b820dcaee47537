//! A null that is taken from a data source which is read only during apply.

use std::collections::HashSet;
use std::rc::Rc;

use super::forecast::Forecast;
use super::stale::holds_within;
use crate::base::address::resource_type;
use crate::base::value::Value;
use crate::catalogue::hazards::{Exposure, Hazard, HazardKind};
use crate::evidence::graph::Graph;
use crate::evidence::reason::reason;
use crate::evidence::sign::Sign;
use crate::evidence::suspect::{PlannedAs, Suspect};
use crate::evidence::suspects::is_data;
use crate::evidence::unknown_inputs::count_nulls;
use crate::model::plan::Action;
use crate::model::trail::{End, Origin, Trail};

pub(crate) fn nulls_of_late_reads(graph: &Graph<'_>) -> Vec<Forecast> {
    if graph.plan.is_none_or(|plan| plan.instances.iter().all(|instance| instance.action != Action::Read)) {
        return Vec::new();
    }
    let may_be_read = |origin: &Origin| origin.reference().is_none_or(|reference| is_data(&reference.pattern));
    let mut forecasts = Vec::new();
    for (victim, trail) in graph.fed_by(&may_be_read) {
        let mut told = HashSet::new();
        for origin in trail.origins.iter().filter(|origin| !origin.passage.is_deciding || origin.reference().is_some())
        {
            let is_gap = matches!(origin.end, End::Gap(_));
            let is_read_late = is_gap || !graph.suspects_at(origin, PlannedAs::NullUntilRead).is_empty();
            if is_read_late && told.insert(&origin.feeds) {
                forecasts.extend(null_of_late_read(graph, victim, origin));
            }
        }
    }
    forecasts
}

fn null_of_late_read(graph: &Graph<'_>, victim: &str, origin: &Rc<Origin>) -> Option<Forecast> {
    let values = graph.planned_values(victim)?;
    let is_encoded = origin.passage.is_altered && origin.reference().is_some();
    let holds_null = |value: &Value| value.is_unset() || is_encoded && count_nulls(value) > 0;
    // Anything else that is known there has taken the null's place, as the fallback of `try` or `coalesce` does.
    let is_fallback =
        |value: &Value| origin.reference().is_some() && value.primitive_text().is_some() && !holds_null(value);
    let parts = values.after.all_at(&origin.feeds);
    let (path, planned) = parts.into_iter().find(|(_, value)| holds_null(value) || is_fallback(value))?;
    let reads = graph.traced_suspects(victim, &path, &Trail::of_origin(origin), PlannedAs::NullUntilRead);
    let read = reads.first()?;
    let hazard = Hazard::at(HazardKind::Deferred, read.resource_type(), &read.path);
    if hazard.is_some_and(|hazard| graph.exposure(hazard) == Exposure::Spared) {
        return None;
    }
    let prior = values.before.at(&path);
    let is_null_filled =
        count_nulls(planned) > 0 && (was_filled(prior, planned) || is_always_filled(graph, read, hazard));
    let has_lost_value = !origin.passage.is_altered && is_fallback(planned) && displaces(planned, prior);
    let is_certain = read.surely_feeds() && (is_null_filled || has_lost_value || finds_other(graph, read, planned));
    let sign = if is_certain { Sign::NullWillBeFilled } else { Sign::NullMayBeFilled };
    let summary = reason!(
        "{} is planned with null from a data source that is read only during apply, and will then have a value.",
        &path
    );
    let forecast = Forecast::new(victim, &path, sign.with(read).blaming_reads(&reads, graph), summary);
    Some(Forecast { url: hazard.and_then(|hazard| hazard.source), ..forecast })
}

/// The last read gave a value where the plan now has null.
fn was_filled(prior: Option<&Value>, planned: &Value) -> bool {
    let Some(prior) = prior else { return false };
    prior.primitive_text().is_some() && !prior.is_zero() && count_nulls(prior) < count_nulls(planned)
}

fn displaces(fallback: &Value, prior: Option<&Value>) -> bool {
    prior.is_some_and(|prior| !prior.is_unset() && prior != fallback)
}

/// The read will find a value that the planned one does not hold. A hash can be of that value as well as of the fallback.
fn finds_other(graph: &Graph<'_>, read: &Suspect, planned: &Value) -> bool {
    let Some(found) = planned_in_object(graph, read) else { return false };
    !found.primitive_text().is_some_and(|text| holds_within(planned, text))
}

/// Every object has an id, while another attribute can rightly stay null.
fn is_always_filled(graph: &Graph<'_>, read: &Suspect, hazard: Option<&Hazard>) -> bool {
    read.path == ".id" || hazard.is_some_and(|hazard| hazard.certain && graph.exposure(hazard) == Exposure::Exposed)
}

/// What the plan gives the attribute in the very object that is looked up, where the read waits for that.
fn planned_in_object<'a>(graph: &Graph<'a>, read: &Suspect) -> Option<&'a Value> {
    let mut search = graph.known_leaves(&read.address, "");
    search.retain(|(_, value)| !value.is_zero());
    let is_found = |address: &str| {
        let is_same =
            |(path, wanted): &(String, &Value)| graph.planned(address, path).is_some_and(|own| own.same_as(wanted));
        resource_type(address) == read.resource_type() && !search.is_empty() && search.iter().all(is_same)
    };
    let mut awaited = read.reference()?.waits.iter().flat_map(|wait| graph.awaited(wait));
    let object = awaited.find(|actor| is_found(actor.address))?;
    graph.planned(object.address, &read.path).filter(|value| !value.is_unset() && !value.is_unknown())
}
