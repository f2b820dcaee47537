//! A known value taken from an argument that its provider stores in another form.

use std::collections::{HashMap, HashSet};

use super::forecast::{Forecast, hazard_sign};
use crate::base::address::resource_type;
use crate::base::value::Value;
use crate::catalogue::hazards::{Exposure, Hazard, HazardKind, Rewrite};
use crate::catalogue::providers::stores_verbatim;
use crate::evidence::graph::Graph;
use crate::evidence::reason::reason;
use crate::evidence::sign::Sign;
use crate::evidence::suspect::{PlannedAs, Suspect};
use crate::model::plan::Instance;
use crate::model::trail::Origin;

pub(crate) fn rewritten_arguments(graph: &Graph<'_>) -> Vec<Forecast> {
    let is_listed = |instance: &Instance<'_>| {
        instance.action.creates()
            && Hazard::of(HazardKind::Rewritten, instance.resource_type()).any(|hazard| hazard.certain)
    };
    if !graph.has_source() || graph.plan.is_none_or(|plan| !plan.instances.iter().any(is_listed)) {
        return Vec::new();
    }
    let hazard_at = |origin: &Origin| {
        let reference = origin.reference().filter(|reference| reference.is_argument)?;
        let hazard = Hazard::at(HazardKind::Rewritten, resource_type(&reference.pattern), &reference.path)?;
        (hazard.certain && hazard.how != Rewrite::Json && graph.exposure(hazard) != Exposure::Spared).then_some(hazard)
    };
    let mut forecasts = Vec::new();
    for (victim, trail) in graph.fed_by(&|origin| hazard_at(origin).is_some()) {
        for origin in &trail.origins {
            let Some(hazard) = hazard_at(origin) else { continue };
            let created = graph.suspects_at(origin, PlannedAs::Known).into_iter().find(Suspect::is_created);
            let Some(upstream) = created else { continue };
            if !graph.takes_value(victim, &trail, origin) {
                continue;
            }
            let will_change = hazard.how == Rewrite::Filled && graph.exposure(hazard) == Exposure::Exposed;
            let is_certain = will_change && upstream.surely_feeds() && holds_whole(graph, victim, origin, &upstream);
            let summary = reason!(
                "{} is planned as it is configured, but its create can store another form, and this resource will then fail.",
                &upstream
            );
            let forecast =
                Forecast::new(victim, &origin.feeds, hazard_sign(is_certain).blaming_all(&[upstream]), summary);
            forecasts.push(Forecast { url: hazard.source, ..forecast });
        }
    }
    forecasts
}

/// A part that is picked out of the value, such as a container's name, can come back as it was.
fn holds_whole(graph: &Graph<'_>, victim: &str, origin: &Origin, upstream: &Suspect) -> bool {
    let unescaped = |value: &Value| Some(value.primitive_text()?.replace('\\', ""));
    let Some(whole) = graph.planned(&upstream.address, &upstream.path).and_then(unescaped) else { return false };
    graph
        .known_leaves(victim, &origin.feeds)
        .iter()
        .filter_map(|(_, leaf)| unescaped(leaf))
        .any(|text| text.contains(&whole))
}

/// JSON in a loose layout that one resource takes from another, which may rewrite it first.
pub(crate) fn loose_json(graph: &Graph<'_>) -> Vec<Forecast> {
    let hazard_of = |holder: &Suspect| Hazard::at(HazardKind::Rewritten, holder.resource_type(), &holder.path);
    let may_rewrite = |holder: &Suspect| {
        let is_spared = hazard_of(holder).is_some_and(|hazard| graph.exposure(hazard) == Exposure::Spared);
        !stores_verbatim(holder.resource_type()) && !is_spared
    };
    let mut forecasts = Vec::new();
    let sharing = with_shared_documents(graph);
    for (victim, values) in graph.written(&|instance| sharing.contains(instance.address.as_str())) {
        let documents = values.after.leaves().into_iter().filter(|(_, value)| is_loose_json(value));
        for (path, value) in documents {
            let Some(trail) = graph.trail(&victim.address, &path) else { break };
            let holders = graph.traced_holders(&victim.address, &path, &trail.origins, value);
            let Some(upstream) = holders.into_iter().find(may_rewrite) else { continue };
            let rewrites = hazard_of(&upstream)
                .is_some_and(|hazard| hazard.certain && graph.exposure(hazard) == Exposure::Exposed);
            let mut observation = Sign::LooseJsonPassedOn.with(&path);
            if rewrites && upstream.is_certain && upstream.is_created() {
                observation = hazard_sign(true).noting(observation.reasons.remove(0));
            }
            let summary = reason!(
                "{} is JSON in a loose layout. If its provider stores it in another, this resource will fail.",
                &upstream
            );
            forecasts.push(Forecast::new(&victim.address, &path, observation.blaming_all(&[upstream]), summary));
        }
    }
    forecasts
}

/// The written instances that may hold the same JSON text as another. This spares decoding most of a large plan.
fn with_shared_documents<'a>(graph: &Graph<'a>) -> HashSet<&'a str> {
    let (mut first_holders, mut sharing) = (HashMap::new(), HashSet::new());
    for instance in graph.plan.iter().flat_map(|plan| &plan.instances).filter(|instance| instance.action.writes()) {
        let address = instance.address.as_str();
        let Some(strings) = instance.escaped_strings() else {
            sharing.insert(address);
            continue;
        };
        for text in strings {
            let first = *first_holders.entry(text).or_insert(address);
            if first != address && (text.contains(' ') || text.contains("\\n")) {
                sharing.extend([first, address]);
            }
        }
    }
    sharing
}

fn is_loose_json(value: &Value) -> bool {
    let text = value.revealed().as_str().unwrap_or("");
    let may_be_loose = text.contains('"') && text.contains([' ', '\n']);
    may_be_loose && Value::from_document(text).is_some_and(|document| document.to_json().len() < text.len())
}

/// Where the catalogue is silent: a document whose stored form has fields that the configured one lacks.
pub(crate) fn filled_documents(graph: &Graph<'_>) -> Vec<Forecast> {
    if !graph.has_source() || graph.plan.is_none() {
        return Vec::new();
    }
    let is_argument = |origin: &Origin| {
        origin
            .reference()
            .is_some_and(|reference| reference.is_argument && !stores_verbatim(resource_type(&reference.pattern)))
    };
    let mut forecasts = Vec::new();
    for (victim, trail) in graph.fed_by(&is_argument) {
        for origin in trail.origins.iter().filter(|origin| is_argument(origin)) {
            let mut suspects = graph.suspects_at(origin, PlannedAs::Known).into_iter();
            let Some(upstream) = suspects.find(|upstream| was_stored_with_more(graph, upstream)) else { continue };
            if graph.takes_value(victim, &trail, origin) {
                let summary = reason!(
                    "{} is planned as it is configured. If its service adds fields to it, this resource will fail.",
                    &upstream
                );
                let observation = Sign::StoredWithMoreFields.with(&upstream).blaming_all(&[upstream]);
                forecasts.push(Forecast::new(victim, &origin.feeds, observation, summary));
            }
        }
    }
    forecasts
}

fn was_stored_with_more(graph: &Graph<'_>, upstream: &Suspect) -> bool {
    let Some(values) = graph.planned_values(&upstream.address) else { return false };
    let document = |object: &Value| Value::from_document(object.at(&upstream.path)?.revealed().as_str()?);
    let (Some(stored), Some(configured)) = (document(&values.before), document(&values.after)) else { return false };
    stored.members().iter().any(|(field, _)| configured.get(field).is_none())
}
