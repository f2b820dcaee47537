//! Adopting the value that came back. Several causes end there, and differ in whether that keeps the meaning.

use super::cures::{self, Respelling};
use super::remedy::{NO_COST, Remedy, Safe, match_value};
use super::subject::{Situation, Subject};
use crate::base::value::Value;
use crate::catalogue::hazards::HazardKind;
use crate::diff::Relation;
use crate::evidence::server::restated_fields;
use crate::evidence::symptom::Symptom;

fn keeping_meaning(remedy: Remedy) -> Remedy {
    Remedy { risk: Safe, cost: NO_COST, ..remedy }
}

/// The later value of a symptom, if the error shows all of it.
fn later<'s>(symptom: &'s Symptom<'_>) -> Option<&'s Value> {
    let is_shown = symptom.values().is_some() || symptom.sentence.says("non-computed");
    if is_shown && !symptom.sentence.condition.is_partial { symptom.after() } else { None }
}

/// Null and false are one value to a provider, but not to the API behind it, where null can mean a default of true.
fn keeps_meaning(symptom: &Symptom<'_>) -> bool {
    let Some(relation) = symptom.relation else { return false };
    relation.keeps_meaning() || relation == Relation::NullAndZero && symptom.was_null()
}

/// Gives every attribute that failed its later value. It is safe only where all of them keep their meaning.
pub(crate) fn later_values(situation: &Situation<'_, '_>, remedy: Remedy) -> Remedy {
    if situation.is_final_plan() {
        return remedy;
    }
    let failed = || situation.evidence.leading().filter(|symptom| symptom.kind == situation.symptom.kind);
    let remedy = if failed().all(keeps_meaning) { keeping_meaning(remedy) } else { remedy };
    if failed().any(|symptom| later(symptom).is_none()) {
        return remedy;
    }
    let respellings = failed().map(|symptom| Respelling {
        address: situation.address(),
        path: &symptom.path,
        trail: symptom.trail.as_deref(),
        before: symptom.before(),
        after: later(symptom),
    });
    respelt_or_converted(situation, &respellings.collect::<Vec<_>>(), remedy)
}

/// An edit of the one literal that has the value is the smaller change.
fn respelt_or_converted(subject: &Subject<'_, '_>, all: &[Respelling<'_>], remedy: Remedy) -> Remedy {
    let respelt = cures::respelt(subject, all, remedy);
    if respelt.edits.is_ok() { respelt } else { cures::normalised(subject, all).unwrap_or(respelt) }
}

/// Gives the later value to the upstream argument that the victim reads.
pub(crate) fn later_value_upstream(situation: &Situation<'_, '_>, remedy: Remedy) -> Remedy {
    let symptom = situation.symptom;
    let remedy = if symptom.relation.is_some_and(Relation::keeps_meaning) { keeping_meaning(remedy) } else { remedy };
    let Some(culprit) = &situation.blame.culprit else { return remedy };
    if !culprit.is_argument() || culprit.passage().is_altered {
        return remedy;
    }
    let trail = situation.graph.trail(&culprit.address, &culprit.path);
    let respelling = Respelling {
        address: &culprit.address,
        path: &culprit.path,
        trail: trail.as_deref(),
        before: symptom.before(),
        after: later(symptom),
    };
    respelt_or_converted(situation, &[respelling], remedy)
}

/// Before any failure: gives each field that a hazard restates its stored form.
pub(crate) fn stored_values(subject: &Subject<'_, '_>, kind: HazardKind) -> Remedy {
    let (graph, address) = (subject.graph, subject.address());
    let planned = graph.planned_values(address).map_or(&Value::Null, |values| &values.after);
    let fields = restated_fields(kind, subject.resource_type(), planned);
    let trails: Vec<_> = fields.iter().map(|field| graph.trail(address, &field.path)).collect();
    let respellings = fields.iter().zip(&trails).map(|(field, trail)| Respelling {
        address,
        path: &field.path,
        trail: trail.as_deref(),
        before: Some(field.given),
        after: Some(&field.stored),
    });
    cures::respelt(subject, &respellings.collect::<Vec<_>>(), keeping_meaning(match_value()))
}

/// The list of fields that the server may change, for a resource that has one.
pub(crate) fn exemption(situation: &Situation<'_, '_>) -> Option<Remedy> {
    let paths: Vec<&str> = situation.evidence.leading().map(|symptom| symptom.path.as_str()).collect();
    cures::exempted(situation, &paths)
}

/// For a value that is the server's own. Exempting just that field gives up less than adopting it, and a whole list more.
pub(crate) fn exempted_or_adopted(situation: &Situation<'_, '_>, remedy: Remedy) -> Vec<Remedy> {
    let adopted = later_values(situation, remedy);
    match exemption(situation) {
        Some(exemption) if exemption.method == cures::WHOLE_LIST => vec![adopted, exemption],
        Some(exemption) => vec![exemption, adopted],
        None => vec![adopted],
    }
}
