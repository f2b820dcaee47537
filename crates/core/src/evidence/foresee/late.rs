//! What a plan has to guess, because it is decided only during apply.

use std::collections::HashSet;
use std::rc::Rc;

use super::forecast::{Forecast, Outlook, hazard_sign};
use crate::base::value::Value;
use crate::catalogue::hazards::{Exposure, Hazard, HazardKind};
use crate::evidence::graph::Graph;
use crate::evidence::reason::reason;
use crate::evidence::sign::Sign;
use crate::evidence::suspect::{PlannedAs, Suspect};
use crate::evidence::suspects::is_data;
use crate::evidence::unknown_inputs::count_nulls;
use crate::model::plan::{Action, Instance, Values};
use crate::model::trail::{End, Origin, Trail};

/// The written instances with unknown values, each with a hazard of this kind that its release can have.
fn exposed<'a>(graph: &Graph<'a>, kind: HazardKind) -> Vec<(&'a Instance<'a>, &'a Values, &'static Hazard)> {
    let hazards = |instance: &Instance<'_>| Hazard::of(kind, instance.resource_type());
    let mut found = Vec::new();
    for (instance, values) in graph.written(&|instance| instance.has_unknowns && hazards(instance).next().is_some()) {
        let applies = |hazard: &&Hazard| hazard.applies_to(&values.after) && graph.exposure(hazard) != Exposure::Spared;
        found.extend(hazards(instance).filter(applies).map(|hazard| (instance, values, hazard)));
    }
    found
}

pub(crate) fn late_replacements(graph: &Graph<'_>) -> Vec<Forecast> {
    let mut forecasts = Vec::new();
    for (victim, values, hazard) in exposed(graph, HazardKind::Replacing) {
        let configured_unknown = |attribute: &&str| {
            let path = format!(".{attribute}");
            let is_unknown = victim.action == Action::Update && values.after.at(&path).is_some_and(Value::is_unknown);
            let trail = if is_unknown { graph.trail(&victim.address, &path)? } else { return None };
            (trail.is_configured || trail.gap().is_some()).then_some((path, trail))
        };
        let Some((path, trail)) = hazard.attributes.iter().find_map(configured_unknown) else { continue };
        let summary = reason!(
            "This is planned as an update, but a new value of {} forces a replacement, and the apply will then fail.",
            &path
        );
        let will_be_new = hazard.by_any_change && graph.outlook_of_unknown(&victim.address, &path) == Outlook::Changes;
        let mut observation =
            hazard_sign(hazard.certain || will_be_new).noting(reason!("{} is known only after apply.", &path));
        if let Some(fixed) = hazard.fixed_in {
            observation =
                observation.noting(reason!("From {} on, the provider shows the replacement in the plan.", fixed));
        }
        let sources = graph.traced_suspects(&victim.address, &path, &trail, PlannedAs::Unknown);
        let forecast = Forecast::new(&victim.address, &path, observation.blaming_all(&sources), summary);
        forecasts.push(Forecast { url: hazard.source, ..forecast });
    }
    forecasts
}

pub(crate) fn defaulted_sets(graph: &Graph<'_>) -> Vec<Forecast> {
    let mut forecasts = Vec::new();
    for (victim, values, hazard) in exposed(graph, HazardKind::Defaulted) {
        let ([attribute], [field]) = (hazard.attributes, hazard.triggers) else { continue };
        let elements = values.after.get(attribute).map_or(&[][..], Value::elements);
        let has_null = elements.iter().any(|element| element.get(field).is_some_and(Value::is_null));
        let has_unknown = elements.iter().any(|element| element.any(&Value::is_unknown));
        // Few releases do this, so without a version it would mostly be a false alarm.
        if !has_null || !has_unknown || graph.version_with(hazard).is_none() {
            continue;
        }
        let path = format!(".{attribute}");
        let mut observation = hazard_sign(graph.exposure(hazard) == Exposure::Exposed)
            .noting(reason!("An element has null for {}, and one holds an unknown value.", *field));
        if let Some(unknown) = graph.trail(&victim.address, &path).and_then(|trail| graph.unknown_in_set(&trail)) {
            observation.reasons.extend(unknown.reasons);
            observation.blame = unknown.blame;
        }
        let summary = reason!(
            "This release of the provider fills in {} during apply, and {} will then not match its plan.",
            *field,
            &path
        );
        forecasts.push(Forecast::new(&victim.address, &path, observation, summary));
    }
    forecasts
}

pub(crate) fn renderings_of_unknowns(graph: &Graph<'_>) -> Vec<Forecast> {
    let mut forecasts = Vec::new();
    for (victim, values, hazard) in exposed(graph, HazardKind::Rendered) {
        let is_known = |name: &&&str| values.after.get(name).is_some_and(|text| text.primitive_text().is_some());
        let Some(attribute) = hazard.attributes.iter().find(is_known) else { continue };
        let Some(observation) = graph.unknown_rendering_input(&victim.address, hazard) else { continue };
        let summary = reason!(
            "{} is rendered in the plan from a value that is not known yet, and will come out differently.",
            *attribute
        );
        forecasts.push(Forecast::new(&victim.address, &format!(".{attribute}"), observation, summary));
    }
    forecasts
}

pub(crate) fn nulls_of_late_reads(graph: &Graph<'_>) -> Vec<Forecast> {
    if graph.plan.is_none_or(|plan| plan.instances.iter().all(|instance| instance.action != Action::Read)) {
        return Vec::new();
    }
    let may_be_read = |origin: &Origin| origin.reference().is_none_or(|reference| is_data(&reference.pattern));
    let mut forecasts = Vec::new();
    for (victim, trail) in graph.fed_by(&may_be_read) {
        let mut told = HashSet::new();
        for origin in trail.origins.iter().filter(|origin| !origin.passage.is_deciding) {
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
    let was_filled = values.before.at(&path).is_some_and(|prior| {
        prior.primitive_text().is_some() && !prior.is_zero() && count_nulls(prior) < count_nulls(planned)
    });
    let has_lost_value = !origin.passage.is_altered
        && is_fallback(planned)
        && values.before.at(&path).is_some_and(|prior| !prior.is_unset() && prior != planned);
    let will_be_filled = count_nulls(planned) > 0 && (was_filled || is_always_filled(graph, read, hazard));
    let is_certain = read.surely_feeds() && (will_be_filled || has_lost_value);
    let sign = if is_certain { Sign::NullWillBeFilled } else { Sign::NullMayBeFilled };
    let summary = reason!(
        "{} is planned with null from a data source that is read only during apply, and will then have a value.",
        &path
    );
    let forecast = Forecast::new(victim, &path, sign.with(read).blaming_reads(&reads, graph), summary);
    Some(Forecast { url: hazard.and_then(|hazard| hazard.source), ..forecast })
}

/// Every object has an id, while another attribute can rightly stay null.
fn is_always_filled(graph: &Graph<'_>, read: &Suspect, hazard: Option<&Hazard>) -> bool {
    read.path == ".id" || hazard.is_some_and(|hazard| hazard.certain && graph.exposure(hazard) == Exposure::Exposed)
}
