//! What a plan has to guess, because it is decided only during apply.

use super::forecast::{Forecast, hazard_sign};
use super::outlook::Outlook;
use crate::base::text::visible;
use crate::base::value::Value;
use crate::catalogue::hazards::{Exposure, Hazard, HazardKind};
use crate::evidence::graph::Graph;
use crate::evidence::incident::PLANS_NO_PLACEHOLDERS;
use crate::evidence::observation::Observation;
use crate::evidence::reason::reason;
use crate::evidence::sign::Sign;
use crate::evidence::suspect::PlannedAs;
use crate::model::plan::{Action, Instance, Values};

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

/// A provider can let an argument take the syntax of blocks. A `dynamic` block is then still planned as one placeholder.
pub(crate) fn loops_over_unknowns(graph: &Graph<'_>) -> Vec<Forecast> {
    if !graph.has_source() || graph.cli_version().is_some_and(|version| version < PLANS_NO_PLACEHOLDERS) {
        return Vec::new();
    }
    let mut forecasts = Vec::new();
    for (victim, values) in graph.written(&|instance| instance.has_unknowns) {
        for (name, _) in values.after.members().iter().filter(|(_, value)| value.elements().len() == 1) {
            let path = format!(".{}", visible(name));
            if !graph.has_placeholder(&victim.address, name) {
                continue;
            }
            let trail = graph.trail(&victim.address, &path).unwrap_or_default();
            if let Some(Observation { blame, .. }) = graph.loop_over_unknown(&trail, name) {
                let summary = reason!("The apply fails unless the loop for {} gives just one element.", &path);
                let observation = Observation { blame, ..Sign::OneElementForLoop.with(&path) };
                forecasts.push(Forecast::new(&victim.address, &path, observation, summary));
            }
        }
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
