//! What came back after apply.

use std::net::IpAddr;

use crate::base::shape::is_resource_id;
use crate::base::text::any_glob;
use crate::base::text::contains_any;
use crate::base::value::Value;
use crate::catalogue::copies::CopiedArgument;
use crate::catalogue::hazards::{Hazard, HazardKind};
use crate::diff::instant;
use crate::evidence::incident::Evidence;
use crate::evidence::observation::{Observation, Signs};
use crate::evidence::sign::Sign;
use crate::evidence::symptom::Symptom;
use crate::model::plan::Action;
use crate::report::Change;

pub(super) fn draw(symptom: &Symptom<'_>, evidence: &Evidence<'_>, signs: &mut Signs) {
    if let Some(merged) = CopiedArgument::merged_map(symptom.root()) {
        signs.add(Sign::MergedMapAfterApply.with(merged.attribute));
    }
    if symptom.is_cosmetic() {
        return;
    }
    signs.add_any(shape(symptom));
    signs.add_any(against_prior_value(symptom, evidence));
    let configured_path = CopiedArgument::configured_path(evidence.resource_type(), &symptom.path);
    if is_assigned_by_server(symptom, evidence) {
        signs.add(Sign::ServerFillsField);
    }
    if symptom.is_emptied() && Hazard::at(HazardKind::Dropped, evidence.resource_type(), &configured_path).is_some() {
        signs.add(Sign::ServerDropsField);
    }
}

fn shape(symptom: &Symptom<'_>) -> Option<Sign> {
    let has_grown = symptom.counts().is_some_and(|(before, after)| after > before);
    Some(match symptom.change() {
        Change::ValueChanged if symptom.is_swap() => swapped(symptom),
        Change::ValueChanged if symptom.is_emptied() => Sign::CameBackUnset,
        Change::ValueChanged if !symptom.was_null() => Sign::EmptyCameBackSet,
        Change::ValueChanged if looks_assigned(symptom) => Sign::NullCameBackAssigned,
        Change::ValueChanged => Sign::NullCameBackSet,
        Change::TypeChanged => Sign::BreaksSchema,
        Change::ObjectVanished if symptom.is_absent() => Sign::Absent,
        Change::ElementAppeared | Change::ObjectAppeared => Sign::PartAdded,
        Change::LengthChanged if has_grown => Sign::PartAdded,
        Change::LengthChanged | Change::ElementVanished | Change::ObjectVanished => Sign::PartLost,
        Change::SetElementUncorrelated if symptom.after().is_some() => Sign::PartAdded,
        Change::SetElementUncorrelated if symptom.has_blank_fields() => Sign::SetElementWithBlanks,
        Change::SetElementUncorrelated if symptom.element().is_some_and(|one| !one.is_collection()) => Sign::PartLost,
        Change::SetElementUncorrelated => Sign::SetElementCameBackOther,
        _ => return None,
    })
}

fn swapped(symptom: &Symptom<'_>) -> Sign {
    if symptom
        .texts()
        .is_some_and(|(before, after)| before != after && before.trim_matches('"') == after.trim_matches('"'))
    {
        return Sign::GainedQuotes;
    }
    if has_moved_forward(symptom) {
        return Sign::MovedForward;
    }
    if is_under_computed_name(symptom) { Sign::CameBackOtherComputedName } else { Sign::CameBackOther }
}

fn is_under_computed_name(symptom: &Symptom<'_>) -> bool {
    symptom.has_computed_name() || matches!(symptom.root(), "status" | "output")
}

/// An address, a time, an id or a status.
fn looks_assigned(symptom: &Symptom<'_>) -> bool {
    let text = symptom.after().and_then(Value::primitive_text).unwrap_or("");
    let is_assigned = text.parse::<IpAddr>().is_ok() || instant(text).is_some() || is_resource_id(text);
    let is_uuid = text.len() == 36 && text.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
    is_assigned || is_uuid || is_under_computed_name(symptom)
}

fn has_moved_forward(symptom: &Symptom<'_>) -> bool {
    const COUNTERS: [&str; 8] =
        ["version", "revision", "generation", "serial", "time", "deployed", "updated", "modified"];
    let Some((before, after)) = symptom.texts() else { return false };
    if let (Some(before), Some(after)) = (instant(before), instant(after)) {
        return after > before;
    }
    let is_counter = contains_any(&symptom.leaf, &COUNTERS) && !symptom.leaf.contains("timeout");
    is_counter && matches!((before.parse::<i64>(), after.parse::<i64>()), (Ok(before), Ok(after)) if after > before)
}

/// Whether an update gave back what the object held before it.
fn against_prior_value(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Observation> {
    let is_undone =
        matches!(symptom.change(), Change::ValueChanged | Change::ElementVanished | Change::ElementAppeared);
    if !is_undone || evidence.action() != Some(Action::Update) {
        return None;
    }
    let prior = evidence.planned().and_then(|values| values.before.at(&symptom.path));
    Some(match (prior, symptom.after()) {
        (Some(prior), Some(after)) if prior.same_as(after) => Sign::PriorValueCameBack.with(after),
        (Some(prior), Some(_)) if *prior != Value::NotShown => Sign::ThirdValueCameBack.into(),
        _ => Sign::CameBackInUpdate.into(),
    })
}

/// The server takes an empty value there for none.
pub(super) fn is_assigned_by_server(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> bool {
    let path = CopiedArgument::configured_path(evidence.resource_type(), &symptom.path);
    let mut hazards = Hazard::of(HazardKind::Assigned, evidence.resource_type());
    symptom.is_filled() && hazards.any(|hazard| any_glob(hazard.attributes, path.trim_start_matches('.')))
}
