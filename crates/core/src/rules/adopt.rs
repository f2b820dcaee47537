//! Adopting the value that came back. Several causes end there, and differ in whether that keeps the meaning.

use super::prelude::*;
use crate::advice::cures::Respelling;
use crate::catalogue::facts::Mirror;
use crate::diff::Relation;

pub(super) fn keeping_meaning(remedy: Remedy) -> Remedy {
    Remedy { risk: Safe, cost: NO_COST, ..remedy }
}

/// The later value of a symptom, if the error shows all of it.
fn later<'s>(symptom: &'s Symptom<'_>) -> Option<&'s Value> {
    let is_shown = symptom.values().is_some() || symptom.sentence.says("non-computed");
    symptom.after().filter(|_| is_shown && !symptom.sentence.condition.is_partial)
}

/// Gives every attribute that failed its later value. It is safe only where all of them keep their meaning.
pub(super) fn later_values(situation: &Situation<'_, '_>, remedy: Remedy) -> Remedy {
    let failed: Vec<&Symptom<'_>> =
        situation.evidence.leading().filter(|symptom| symptom.kind == situation.symptom.kind).collect();
    let respellings = failed.iter().map(|symptom| Respelling {
        address: situation.address(),
        path: &symptom.path,
        trail: symptom.trail.as_deref(),
        before: symptom.before(),
        after: later(symptom),
    });
    // Null and false are one value to a provider, but not to the API behind it, where null can mean a default of true.
    let keeps_meaning = |symptom: &&Symptom<'_>| {
        symptom
            .relation
            .is_some_and(|relation| relation.keeps_meaning() || relation == Relation::NullAndZero && symptom.was_null())
    };
    let remedy =
        if failed.iter().all(keeps_meaning) && !situation.is_final_plan() { keeping_meaning(remedy) } else { remedy };
    let can_be_written = failed.iter().all(|symptom| later(symptom).is_some()) && !situation.is_final_plan();
    if can_be_written { cures::respelt(situation, &respellings.collect::<Vec<_>>(), remedy) } else { remedy }
}

/// Gives the later value to the upstream argument that the victim reads.
pub(super) fn later_value_upstream(situation: &Situation<'_, '_>, remedy: Remedy) -> Remedy {
    let symptom = situation.symptom;
    let remedy = if symptom.relation.is_some_and(Relation::keeps_meaning) { keeping_meaning(remedy) } else { remedy };
    let is_verbatim = |culprit: &&Suspect| {
        culprit.is_argument() && culprit.origin.as_ref().is_some_and(|origin| !origin.passage.is_altered)
    };
    let Some(culprit) = situation.fit.culprit.as_ref().filter(is_verbatim) else { return remedy };
    let trail = situation.graph.trail(&culprit.address, &culprit.path);
    let respelling = Respelling {
        address: &culprit.address,
        path: &culprit.path,
        trail: trail.as_deref(),
        before: symptom.before(),
        after: later(symptom),
    };
    cures::respelt(situation, &[respelling], remedy)
}

/// A path of a planned resource, its value, and the form in which the server stores that.
pub(super) type Restated<'v> = (String, &'v Value, Value);

/// Before any failure: gives each value that `find` names in the plan its stored form.
pub(super) fn stored_values(
    subject: &Subject<'_, '_>,
    find: for<'v> fn(&str, &'v Value) -> Vec<Restated<'v>>,
) -> Remedy {
    let (graph, address) = (subject.graph, subject.address());
    let all =
        graph.planned_values(address).map(|values| find(subject.resource_type(), &values.after)).unwrap_or_default();
    let trails: Vec<_> = all.iter().map(|(path, ..)| graph.trail(address, path)).collect();
    let respellings = all.iter().zip(&trails).map(|((path, value, stored), trail)| Respelling {
        address,
        path,
        trail: trail.as_deref(),
        before: Some(value),
        after: Some(stored),
    });
    cures::respelt(subject, &respellings.collect::<Vec<_>>(), keeping_meaning(match_value()))
}

/// The list of fields that the server may change, for a resource that has one.
pub(super) fn exemption(situation: &Situation<'_, '_>) -> Option<Remedy> {
    cures::exempted(situation, &situation.evidence.leading().map(|symptom| symptom.path.as_str()).collect::<Vec<_>>())
}

pub(super) fn is_exempt(resource_type: &str, planned: &Value, path: &str) -> bool {
    let Some((mirror, argument)) = Mirror::of(resource_type).and_then(|mirror| Some((mirror, mirror.exempted_by?)))
    else {
        return false;
    };
    let fields = planned.get(argument).into_iter().flat_map(Value::elements).filter_map(Value::as_str);
    fields.into_iter().any(|field| path::overlap(&format!(".{}.{field}", mirror.argument), path))
}

/// The plain and the empty values in a planned resource's free-form argument.
pub(super) fn manifest_leaves<'v>(resource_type: &str, planned: &'v Value) -> Vec<(String, &'v Value)> {
    let Some((name, manifest)) =
        Mirror::of(resource_type).and_then(|mirror| Some((mirror.argument, planned.get(mirror.argument)?)))
    else {
        return Vec::new();
    };
    manifest.ends().into_iter().map(|(path, value)| (format!(".{name}{path}"), value)).collect()
}

/// Shows the way to where an attribute is written.
pub(super) fn at_literal(fit: Fit, graph: &Graph<'_>, address: &str, path: &str) -> Fit {
    let trail = graph.trail(address, path);
    trail.iter().filter_map(|trail| trail.nearest_origin(graph.planned(address, path))).fold(fit, Fit::along)
}
