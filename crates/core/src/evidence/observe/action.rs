//! A change of the planned action, and the unknown argument that can have decided it.

use std::rc::Rc;

use crate::base::value::Value;
use crate::catalogue::hazards::{Hazard, HazardKind};
use crate::evidence::incident::Evidence;
use crate::evidence::observation::{Observation, Signs};
use crate::evidence::sign::Sign;
use crate::evidence::suspect::{PlannedAs, Suspect, prefer};
use crate::evidence::symptom::Symptom;
use crate::model::plan::Action;
use crate::model::trail::{Origin, Trail};
use crate::report::Change;

/// Of a resource with more unknown inputs than this, no one stands out.
const MAX_INPUTS: usize = 64;

pub(super) fn draw(symptom: &Symptom<'_>, evidence: &Evidence<'_>, signs: &mut Signs) {
    let Some((before, after)) = symptom.actions() else { return };
    if before.replaces() && after.replaces() {
        return signs.add(Sign::ReplaceOrderFlipped);
    }
    let sign = match before {
        Action::Update if after.replaces() => Sign::UpdateToReplace,
        Action::NoOp => Sign::NothingWasPlanned,
        _ if before.replaces() => Sign::ReplaceNotNeeded,
        _ => Sign::ActionChanged,
    };
    signs.add(sign);
    let is_proved = sign == Sign::UpdateToReplace && evidence.planned().is_some();
    signs.add_any(unknown_argument(
        evidence,
        if is_proved { Sign::UnknownArgumentInPlan } else { Sign::UnknownArgument },
    ));
}

/// The line about the action is often left out of a paste, and its fallout kept.
pub(super) fn draw_from_fallout(symptom: &Symptom<'_>, evidence: &Evidence<'_>, signs: &mut Signs) {
    if symptom.change() != Change::BecameUnknown || evidence.action().is_some_and(|action| action != Action::Update) {
        return;
    }
    let unknowns = evidence.leading().filter(|other| other.change() == Change::BecameUnknown).count();
    let is_reset =
        |other: &Symptom<'_>| other.before().is_some_and(Value::is_zero) && other.after().is_some_and(Value::is_null);
    let is_identity = matches!(symptom.path.as_str(), ".id" | ".arn" | ".uid" | ".self_link");
    if unknowns > 3 || is_identity && unknowns > 1 || evidence.leading().any(is_reset) {
        signs.add(Sign::PlannedAnew);
    } else if is_identity {
        signs.add(Sign::IdentityBecameUnknown);
    } else {
        return;
    }
    signs.add_any(unknown_argument(evidence, Sign::UnknownArgument));
}

/// A provider that plans two values of its own for one change was most often given more the second time.
pub(super) fn draw_from_computed(symptom: &Symptom<'_>, evidence: &Evidence<'_>, signs: &mut Signs) {
    if symptom.is_swap() && signs.has(Sign::PlannedByProvider) {
        signs.add_any(unknown_argument(evidence, Sign::UnknownArgument));
    }
}

/// An argument that can have been unknown, and what makes it so.
struct UnknownInput {
    origin: Rc<Origin>,
    sources: Vec<Suspect>,
}

fn unknown_argument(evidence: &Evidence<'_>, sign: Sign) -> Option<Observation> {
    let mut inputs = unknown_inputs(evidence);
    let is_listed = |input: &UnknownInput| {
        Hazard::at(HazardKind::Replacing, evidence.resource_type(), &input.origin.feeds).is_some()
    };
    // An update keeps an id, and a value that chooses between others can choose one that forces replacement.
    let can_be_new = |source: &Suspect| source.is_created() || !source.is_identity();
    prefer(&mut inputs, is_listed);
    prefer(&mut inputs, |input| input.sources.iter().any(can_be_new));
    prefer(&mut inputs, |input| input.origin.passage.is_deciding);
    let origin = Rc::clone(&inputs.first()?.origin);
    let sources: Vec<Suspect> = inputs.into_iter().flat_map(|input| input.sources).collect();
    Some(sign.with(&origin.feeds).along(&origin).blaming_one(&sources))
}

fn unknown_inputs(evidence: &Evidence<'_>) -> Vec<UnknownInput> {
    let (graph, victim) = (&evidence.graph, evidence.victim());
    let Some(trail) = graph.feeds(victim) else { return Vec::new() };
    let is_planned_unknown = |origin: &Origin| {
        let Some(values) = evidence.planned() else { return true };
        values.after.all_at(&origin.feeds).iter().any(|(_, value)| value.any(&Value::is_unknown))
    };
    let mut inputs = Vec::new();
    for origin in
        trail.origins.iter().filter(|origin| origin.can_be_unknown() && is_planned_unknown(origin)).take(MAX_INPUTS)
    {
        let alone = Trail::of_origin(origin);
        let mut sources = graph.traced_suspects(victim, &origin.feeds, &alone, PlannedAs::Unknown);
        if graph.actors().is_empty() {
            sources = graph.unseen_resources(&alone);
            sources.retain(|source| !source.is_argument());
        }
        if evidence.planned().is_some() || !sources.is_empty() || origin.is_always_unknown() {
            inputs.push(UnknownInput { origin: Rc::clone(origin), sources });
        }
    }
    inputs
}
