//! Draws the signs of one error, with its whole incident in view. Each file draws one family of them.

mod action;
mod configuration;
mod contract;
mod files;
mod final_plan;
mod old_terraform;
mod result;
mod spelling;
mod stated;
mod unknowns;
mod upstream;

pub(crate) use stated::{draw_from_answers, is_shown_configured};

use super::incident::Evidence;
use super::observation::Signs;
use super::sign::Sign;
use super::symptom::Symptom;
use crate::report::Kind;

/// All but those of the user's answers.
pub(crate) fn signs(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Signs {
    let mut signs = Signs::default();
    spelling::draw(symptom, evidence, &mut signs);
    contract::draw(symptom, evidence, &mut signs);
    configuration::draw(symptom, evidence, &mut signs);
    if symptom.kind != Kind::InconsistentFinalPlan {
        signs.add(Sign::NotReplanned);
    }
    match symptom.kind {
        Kind::InconsistentFinalPlan if symptom.actions().is_some() => action::draw(symptom, evidence, &mut signs),
        Kind::InconsistentFinalPlan => {
            final_plan::draw(symptom, evidence, &mut signs);
            action::draw_from_fallout(symptom, evidence, &mut signs);
            action::draw_from_computed(symptom, evidence, &mut signs);
            upstream::draw(symptom, evidence, &mut signs);
            unknowns::draw(symptom, evidence, &mut signs);
            old_terraform::draw(symptom, evidence, &mut signs);
        }
        Kind::InconsistentResult => result::draw(symptom, evidence, &mut signs),
        _ => {}
    }
    files::draw(symptom, evidence, &mut signs);
    stated::draw_from_schema(symptom, &mut signs);
    signs
}
