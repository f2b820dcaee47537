use super::prelude::*;
use crate::catalogue::hazards::HazardKind;

pub(super) static RULE: Rule = Rule {
    id: "null-vs-empty",
    title: "Null against an empty value",
    verdict: "nothing of substance differs: {attribute} is null on one side, and empty, 0 or false on the other",
    explanation: "Most APIs, and Go itself, do not tell \"not set\" from empty, but Terraform does. The provider gave one form \
        where the plan had the other. It often starts with a provider release that adds an attribute, or changes SDK.",
    recognition: "One value is null and the other is `\"\"`, `[]` or `{}`. Null against 0 or false can as well be a default of the \
        server, which has the same remedy.",
    for_authors: "Keep whichever form the plan had when the API returns nothing, or refuse the empty form in a validator.",
    example: (InconsistentResult, r#"example_team.ops .description: was null, but now cty.StringVal("")"#),
    signs: &[
        OnlyNullAndEmpty,
        NullAndEmpty,
        NullCameBackZero,
        NullAndEmptyBesideOthers,
        NullAndEmptyInPlan,
        SetElementWithBlanks,
        Hidden,
    ],
    ruled_out_by: &[BothSet],
    details: UPSTREAM,
    party,
    checks: &[
        Check {
            looks_for: "empty values that the server drops",
            find: foresee::omitted_fields,
            advice: "Leave the field out.",
            cures: |subject| vec![adopt::stored_values(subject, HazardKind::Omitted)],
            ..PLAIN_CHECK
        },
        Check {
            looks_for: "a null of a new resource that another one takes",
            find: foresee::nulls_passed_on,
            cures: cures_upstream,
            ..PLAIN_CHECK
        },
    ],
    remedies,
    fixes: |_| &[&NULL_FOR_EMPTY, &MARK_COMPUTED, &KEEP_CONFIGURED],
    ..PLAIN
};

/// In a final plan, this resource's provider can have made the one of the other, and so can that of one which it reads.
fn party(situation: &Situation<'_, '_>) -> Party {
    let is_passed_on = situation.evidence.is_built_in() || situation.shows(UPSTREAM);
    if situation.is_final_plan() && !is_passed_on { Party::Unknown } else { whoever_rewrote(situation) }
}

/// For a null that another resource passes on.
fn cures_upstream(subject: &Subject<'_, '_>) -> Vec<Remedy> {
    Vec::from_iter(cures::unknown_until_created(subject).or_else(|| cures::unknown_on_change(subject)))
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let explicit = Remedy {
        fails_when: Some("The attribute cannot be set, or the provider refuses that value."),
        ..match_value()
    };
    let explicit = adopt::later_values(situation, explicit);
    if situation.is_final_plan() {
        [cures_upstream(situation), vec![re_run(), explicit, upgrade_provider()]].concat()
    } else {
        [explicit].into_iter().chain(adopt::exemption(situation)).chain([upgrade_provider()]).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_an_empty_list_that_became_null() {
        assert_eq!(
            diagnosis(&result("a_b.c .ids: was cty.ListValEmpty(cty.String), but now null")),
            "null-vs-empty confirmed"
        );
    }

    #[test]
    fn not_on_true_that_became_null() {
        assert!(!suggests(&result("a_b.c .on: was cty.True, but now null"), "null-vs-empty"));
    }
}
