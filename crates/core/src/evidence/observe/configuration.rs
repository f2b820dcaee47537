//! Whether the configuration sets the attribute that failed.

use super::result::is_assigned_by_server;
use crate::base::value::Value;
use crate::catalogue::copies::CopiedArgument;
use crate::catalogue::hazards::{Hazard, HazardKind};
use crate::evidence::incident::Evidence;
use crate::evidence::observation::Signs;
use crate::evidence::sign::Sign;
use crate::evidence::symptom::Symptom;
use crate::model::trail::{End, Origin, Trail};
use crate::report::{Change, Kind};

pub(super) fn draw(symptom: &Symptom<'_>, evidence: &Evidence<'_>, signs: &mut Signs) {
    let Some(trail) = symptom.whole_trail() else { return };
    // The provider makes these from other arguments, which the attribute's own trail does not show.
    let is_derived = CopiedArgument::merged_map(symptom.root()).is_some()
        || Hazard::at(HazardKind::Rendered, evidence.resource_type(), &symptom.path).is_some();
    if is_derived {
        return;
    }
    if trail.origins.iter().all(|origin| !origin.can_be_unknown()) {
        signs.add(Sign::NeverUnknown);
    }
    if evidence.reordered_list(symptom).is_some() {
        signs.add(Sign::BothInOneList);
    }
    if !trail.is_configured && has_planned_value(symptom) {
        signs.add(Sign::PlannedByProvider);
    }
    let is_left_out = symptom.was_null() || is_assigned_by_server(symptom, evidence);
    if symptom.change() == Change::ValueChanged && !is_left_out && is_surely_set(trail, symptom, evidence) {
        signs.add(Sign::Configured);
    }
}

/// Whether the plan promised something for the attribute. After apply, null is only what was left out.
fn has_planned_value(symptom: &Symptom<'_>) -> bool {
    let is_about_value = matches!(
        symptom.change(),
        Change::ValueChanged | Change::BecameUnknown | Change::Sensitive | Change::SetElementUncorrelated
    );
    let is_promised = match symptom.kind {
        Kind::InconsistentFinalPlan => true,
        Kind::InconsistentResult => !symptom.was_null(),
        _ => false,
    };
    is_about_value && is_promised && !symptom.is_cosmetic()
}

/// A variable or a branch can give null, which sets nothing.
fn is_surely_set(trail: &Trail, symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> bool {
    let may_be_null = |origin: &Origin| {
        let is_null = matches!(origin.end, End::Variable | End::Constant(Some(Value::Null)));
        is_null && !origin.passage.is_altered
    };
    // Plan JSON does not say which fields a free-form argument has.
    let is_copy = CopiedArgument::of(evidence.resource_type()).is_some_and(|copy| copy.attribute == symptom.root());
    let is_shown = trail.is_from_source || !is_copy;
    let has_literal = trail.origins.iter().any(|origin| origin.is_literal(symptom.before()));
    let is_never_null = !trail.origins.is_empty() && !trail.origins.iter().any(|origin| may_be_null(origin));
    trail.is_configured && is_shown && (has_literal || is_never_null)
}
