use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    id: "server-default",
    title: "The API filled in a default",
    verdict: "the configuration leaves {attribute} out, and the API filled in a default that the provider had not allowed for",
    explanation: "The attribute is optional but not marked as computed, so the plan promises that it stays null. The API has a \
        default for it, and the provider copied that into state.",
    recognition: "After apply, null became a real value, or an element or block appeared. On an update it can also be the old value, \
        which the API kept.",
    for_authors: "Mark the attribute as both `Optional` and `Computed`, or give it the API's default in the schema.",
    example: (InconsistentResult, "example_runtime.api .idle_timeout: was null, but now cty.NumberIntVal(600)"),
    signs: &[
        ServerFillsField,
        NotComputedWasFilled,
        NullCameBackSet,
        PartAdded,
        NullCameBackZero,
        NullCameBackAssigned,
        SetElementWithBlanks,
        SetElementCameBackOther,
    ],
    ruled_out_by: &[Configured, SaidConfigured, ReadOnly],
    wordings: &[when(
        &[ServerFillsField],
        "{attribute} is given an empty value, and the API put its default in that place",
    )],
    party: |situation| if situation.shows(&[ServerFillsField]) { Party::Configuration } else { Party::Provider },
    checks: &[Check {
        looks_for: "empty values in a manifest that the server fills in",
        find: foresee::assigned_fields,
        advice: "Leave the field out, or give it the value that you want.",
        cures: |subject| Vec::from_iter(cures::exempted(subject, &[subject.path])),
        ..PLAIN_CHECK
    }],
    remedies,
    fixes: |situation| {
        if situation.shows(&[PartAdded]) {
            &[&KEEP_CONFIGURED, &MARK_COMPUTED, &SEND_SETTING]
        } else {
            &[&MARK_COMPUTED, &KEEP_CONFIGURED, &SET_DEFAULT]
        }
    },
    ..PLAIN
};

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let explicit = Remedy {
        title: "Configure the default explicitly",
        fails_when: Some("The attribute cannot be set."),
        ..match_value()
    };
    let cures = adopt::exempted_or_adopted(situation, explicit);
    if situation.shows(&[ServerFillsField]) { cures } else { [cures, vec![upgrade_provider()]].concat() }
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_a_block_that_appeared() {
        assert_eq!(diagnosis(&result("a_b.c .limits: block count changed from 0 to 1")), "server-default possible");
    }

    #[test]
    fn not_on_a_block_that_vanished() {
        assert!(!suggests(&result("a_b.c .limits: block count changed from 1 to 0"), "server-default"));
    }
}
