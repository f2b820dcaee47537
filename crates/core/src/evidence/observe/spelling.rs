//! How the two values relate: the same thing written differently, or really different.

use crate::base::path::{self, Step};
use crate::base::text::head;
use crate::base::value::Value;
use crate::diff::{Relation, Spelling};
use crate::evidence::incident::Evidence;
use crate::evidence::observation::Signs;
use crate::evidence::reason::Fact;
use crate::evidence::sign::Sign;
use crate::evidence::symptom::Symptom;
use crate::report::Kind;

pub(super) fn draw(symptom: &Symptom<'_>, evidence: &Evidence<'_>, signs: &mut Signs) {
    let Some(relation) = symptom.relation else { return };
    let is_invalid_plan = symptom.kind == Kind::InvalidPlan;
    let condition = symptom.sentence.condition;
    match relation {
        Relation::SameJson => signs.add(Sign::SameJson),
        Relation::EquivalentJson if passes_on_null_as_empty(symptom) => signs.add(Sign::NullAndEmpty),
        Relation::EquivalentJson => signs.add(Sign::EquivalentJson),
        Relation::Respelled(Spelling::Rounding) if is_invalid_plan => signs.add(Sign::RoundedInPlan),
        Relation::Respelled(Spelling::Rounding) => signs.add(Sign::SameFloat),
        Relation::Respelled(aspect) if is_invalid_plan => {
            signs.add(Sign::RespeltInPlan.with(Fact::words(aspect.words())))
        }
        Relation::Respelled(aspect) => signs.add(Sign::Respelt.with(Fact::words(aspect.words()))),
        Relation::Reordered => signs.add(Sign::SameItems),
        Relation::NullAndEmpty | Relation::NullAndZero => signs.add(null_against_empty(symptom, evidence)),
        Relation::Different | Relation::Identical if starts_as_same_json(symptom) => signs.add(Sign::JsonStartsAlike),
        Relation::Identical if condition.is_wrapped && !condition.is_partial => signs.add(Sign::LookTheSame),
        Relation::Different if symptom.kind == Kind::InconsistentResult && is_qualified(symptom) => {
            signs.add(Sign::QualifiedName)
        }
        _ => {}
    }
    if !signs.has_any(&[Sign::SameJson, Sign::EquivalentJson, Sign::JsonStartsAlike]) {
        signs.add(Sign::NotOneDocument);
    }
    if relation.is_cosmetic() {
        signs.add(Sign::NothingOfSubstance);
    }
    let are_both_set = symptom.texts().is_some_and(|(before, after)| !before.is_empty() && !after.is_empty());
    if are_both_set && !signs.has(Sign::NullAndEmpty) {
        signs.add(Sign::BothSet);
    }
    if symptom.is_swap() && !is_invalid_plan && symptom.path.contains('[') {
        signs.add_any(order_of_list(symptom, evidence));
    }
}

fn null_against_empty(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Sign {
    if symptom.kind == Kind::InvalidPlan {
        return Sign::NullAndEmptyInPlan;
    }
    if !evidence.leading().all(Symptom::is_cosmetic) {
        return Sign::NullAndEmptyBesideOthers;
    }
    if symptom.kind != Kind::InconsistentResult {
        return Sign::NullAndEmpty;
    }
    if evidence.leading().all(|other| other.relation == Some(Relation::NullAndEmpty)) {
        return Sign::OnlyNullAndEmpty;
    }
    if symptom.relation == Some(Relation::NullAndZero) && symptom.was_null() {
        Sign::NullCameBackZero
    } else {
        Sign::NullAndEmpty
    }
}

/// A document that the configuration encodes, in which only nulls have become empty.
fn passes_on_null_as_empty(symptom: &Symptom<'_>) -> bool {
    let Some((before, after)) = symptom.texts().filter(|(before, _)| before.contains("null")) else { return false };
    let without_blanks =
        |text: &str| ["\"\"", "[]", "{}"].iter().fold(text.to_owned(), |text, blank| text.replace(blank, "null"));
    symptom.kind == Kind::InconsistentFinalPlan && without_blanks(before) == without_blanks(after)
}

fn starts_as_same_json(symptom: &Symptom<'_>) -> bool {
    const COMPARED: usize = 40;
    let Some((before, after)) = symptom.texts() else { return false };
    let squeezed = |text: &str| text.chars().filter(|c| !c.is_whitespace()).take(COMPARED).collect::<String>();
    let is_json = squeezed(before).starts_with("{\"");
    is_json && squeezed(before) == squeezed(after) && head(before, COMPARED) != head(after, COMPARED)
}

/// `www` and `www.example.com`, or `name` and `projects/p/things/name`.
pub(super) fn is_qualified(symptom: &Symptom<'_>) -> bool {
    let joins = ['.', '/', ':'];
    let extends = |short: &str, long: &str| {
        let has_suffix = long.strip_prefix(short).is_some_and(|rest| rest.starts_with(joins));
        let has_prefix = long.strip_suffix(short).is_some_and(|rest| rest.ends_with(joins));
        short.len() > 2 && (has_suffix || has_prefix)
    };
    symptom.texts().is_some_and(|(before, after)| extends(before, after) || extends(after, before))
}

/// What the errors about the other elements of a list say of this one.
fn order_of_list(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Sign> {
    let (before, after) = symptom.values()?;
    let of_field = evidence.leading().filter(|other| is_same_field(&symptom.path, &other.path));
    let (planned, later): (Vec<&Value>, Vec<&Value>) = of_field.filter_map(|other| other.values()).unzip();
    let count = |all: &[&Value], wanted: &Value| all.iter().filter(|value| **value == wanted).count();
    // Two flags that each flipped look like a swap.
    let is_flag = matches!(before, Value::Bool(_));
    if !is_flag && planned.iter().all(|value| count(&planned, value) == count(&later, value)) {
        return Some(Sign::Permuted);
    }
    if later.contains(&before) || planned.contains(&after) {
        return Some(Sign::MovedElement);
    }
    let ends_in_index = matches!(path::steps(&symptom.path).last(), Some(Step::Index(_)));
    (symptom.kind == Kind::InconsistentResult && ends_in_index).then_some(Sign::ListIndex)
}

/// Whether two paths differ at most in their indexes.
fn is_same_field(one: &str, other: &str) -> bool {
    let (steps, others) = (path::steps(one), path::steps(other));
    let is_same_step =
        |pair: (&Step<'_>, &Step<'_>)| matches!(pair, (Step::Index(_), Step::Index(_))) || pair.0 == pair.1;
    steps.len() == others.len() && steps.iter().zip(&others).all(is_same_step)
}
