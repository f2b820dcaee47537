//! What the user and a schema say. Each yields to what the other inputs show, so these are drawn last.

use crate::evidence::observation::Signs;
use crate::evidence::sign::Sign;
use crate::evidence::symptom::Symptom;
use crate::model::answers::{Answers, QuestionId};
use crate::report::{Change, Kind};

/// After apply, these say that something which was sent did not come back.
const SETTING_LOST: [Sign; 7] = [
    Sign::CameBackOther,
    Sign::CameBackOtherComputedName,
    Sign::CameBackUnset,
    Sign::EmptyCameBackSet,
    Sign::PartLost,
    Sign::SetElementCameBackOther,
    Sign::PriorValueCameBack,
];

pub(super) fn draw_from_schema(symptom: &Symptom<'_>, signs: &mut Signs) {
    let Some(schema) = symptom.schema else { return };
    if schema.is_in_set {
        signs.add(Sign::InSet);
    }
    if !schema.is_settable {
        signs.add(Sign::ReadOnly);
        if is_about_planned_value(symptom) {
            signs.add(Sign::ReadOnlyChanged);
        }
    } else if !schema.is_computed {
        signs.add(Sign::NotComputed);
        if signs.has_any(&[Sign::NullCameBackSet, Sign::NullCameBackAssigned]) {
            signs.add(Sign::NotComputedWasFilled);
        }
    }
}

fn is_about_planned_value(symptom: &Symptom<'_>) -> bool {
    let is_about_value = matches!(symptom.change(), Change::ValueChanged | Change::BecameUnknown | Change::Sensitive);
    is_about_value
        && !symptom.is_cosmetic()
        && matches!(symptom.kind, Kind::InconsistentFinalPlan | Kind::InconsistentResult)
}

/// Whether the inputs show that the attribute is set, or that it is not.
pub(crate) fn is_shown_configured(signs: &Signs) -> Option<bool> {
    if signs.has_any(&[Sign::PlannedByProvider, Sign::ReadOnly]) {
        Some(false)
    } else {
        signs.has(Sign::Configured).then_some(true)
    }
}

pub(crate) fn draw_from_answers(symptom: &Symptom<'_>, answers: &Answers, signs: &mut Signs) {
    // After apply, null is what was left out, whatever else of the attribute is set.
    let is_left_out =
        symptom.kind == Kind::InconsistentResult && symptom.was_null() || signs.has(Sign::ServerFillsField);
    if is_about_planned_value(symptom) && !is_left_out && is_shown_configured(signs).is_none() {
        signs.add_any(either(answers, QuestionId::Configured, Sign::SaidConfigured, Sign::SaidNotConfigured));
    }
    let is_not_set = signs.has(Sign::SaidNotConfigured) || is_shown_configured(signs) == Some(false);
    if signs.has_any(&SETTING_LOST) && !is_not_set {
        signs.add_any(either(answers, QuestionId::Kept, Sign::SaidKept, Sign::SaidNotKept));
    }
    signs.add_any(either(answers, QuestionId::Repeats, Sign::SaidEveryTime, Sign::SaidNotEveryTime));
    signs.add_any(either(answers, QuestionId::Upgraded, Sign::SaidUpgraded, Sign::SaidNotUpgraded));
}

fn either(answers: &Answers, question: QuestionId, yes: Sign, no: Sign) -> Option<Sign> {
    answers.is_yes(question).map(|is_yes| if is_yes { yes } else { no })
}
