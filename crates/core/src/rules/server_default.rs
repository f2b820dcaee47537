use super::adopt;
use super::prelude::*;
use crate::diff::Relation;

pub(super) static RULE: Rule = Rule {
    id: CauseId::ServerDefault,
    title: "The API filled in a default",
    verdict: "the configuration leaves {attribute} out, and the API filled in a default that the provider had not allowed for",
    explanation: "The attribute is optional but not marked as computed, so the plan promises that it stays null. The API has a \
        default for it, and the provider copied that into state.",
    signs: "After apply, null became a real value, or an element or block appeared. On an update it can also be the old value, \
        which the API kept.",
    for_authors: "Mark the attribute as both `Optional` and `Computed`, or give it the API's default in the schema.",
    party: Party::Provider,
    example: (InconsistentResult, "example_runtime.api .idle_timeout: was null, but now cty.NumberIntVal(600)"),
    detect,
    remedies,
    checks: &[],
};

fn detect(symptom: &Symptom<'_>, _: &Evidence<'_>) -> Option<Fit> {
    const ADDED: &str = "The result holds something that the plan left out.";
    match symptom.change() {
        _ if symptom.kind != InconsistentResult => None,
        Change::ValueChanged if symptom.is_filled() => if symptom.was_null() { Good } else { Fair }.because(ADDED),
        Change::ValueChanged if symptom.relation == Some(Relation::NullAndZero) && symptom.was_null() => {
            Fair.because("0 or false can be the API's default.")
        }
        Change::ElementAppeared | Change::ObjectAppeared => Good.because(ADDED),
        Change::LengthChanged if symptom.counts().is_some_and(|(before, after)| after > before) => Good.because(ADDED),
        Change::SetElementUncorrelated if symptom.after().is_some() => Good.because(ADDED),
        Change::SetElementUncorrelated if symptom.element().is_some_and(|element| element.is_collection()) => {
            Fair.because("A field of the element can have been given a default.")
        }
        Change::Sensitive => Faint.because("A hidden field can have been given a default."),
        _ => None,
    }
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let explicit = Remedy {
        title: "Configure the default explicitly",
        fails_when: Some("The attribute cannot be set."),
        ..match_value()
    };
    adopt::exemption(situation)
        .into_iter()
        .chain([adopt::later_values(situation, explicit), upgrade_provider()])
        .collect()
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_a_block_that_appeared() {
        assert_eq!(diagnosis(&result("a_b.c .limits: block count changed from 0 to 1")), "server-default likely");
    }

    #[test]
    fn not_on_a_block_that_vanished() {
        assert!(!suggests(&result("a_b.c .limits: block count changed from 1 to 0"), "server-default"));
    }
}
