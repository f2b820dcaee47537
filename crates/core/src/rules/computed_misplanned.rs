use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    id: "computed-misplanned",
    title: "A computed attribute was planned as known",
    verdict: "this resource's own provider planned a known value for {attribute}, which it computes only later",
    explanation: "A provider must plan as unknown whatever an update can change. It kept the old value of a status, a time, a \
        revision or a hash, or marked it as unknown only on the second plan.",
    recognition: "A value became unknown, or the attribute has a name that users do not set, or a time or revision moved forward. \
        A plan shows whether the configuration sets the attribute.",
    for_authors: "Remove `UseStateForUnknown` from what can change, or mark the attribute as unknown whenever its inputs change or are unknown.",
    example: (
        InconsistentResult,
        r#"example_secret.db .last_updated: was cty.StringVal("2026-06-05T09:12:06Z"), but now cty.StringVal("2026-06-15T22:46:49Z")"#,
    ),
    signs: &[
        PlannedByProvider,
        ReadOnlyChanged,
        SaidNotConfigured,
        MovedForward,
        BecameUnknown,
        CameBackOtherComputedName,
        SwappedComputedName,
        HiddenComputedName,
        NullCameBackAssigned,
        EmptyCameBackSet,
        NullCameBackSet,
        CameBackOther,
        CameBackUnset,
        NullToCollection,
        NullToValue,
        NullToId,
        EmptyToValue,
        Emptied,
        Times,
        FileHashes,
        SetElementWithBlanks,
        SetElementCameBackOther,
    ],
    ruled_out_by: &[Configured, SaidConfigured, NotComputed],
    details: &[UnknownArgument],
    checks: &[Check {
        looks_for: "a computed attribute that is worked out from an unknown argument",
        find: foresee::computed_from_unknowns,
        advice: "Apply what the unknown value comes from first.",
        cures: cures::known_in_plan,
        ..PLAIN_CHECK
    }],
    remedies,
    fixes: |_| &[&PLAN_UNKNOWN, &MARK_COMPUTED],
    ..PLAIN
};

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    if situation.is_final_plan() {
        return [cures::known_in_plan(situation), vec![re_run(), target(), upgrade_provider()]].concat();
    }
    let after_update = Remedy {
        detail: "After an update, state holds the new value, and the next plan is most often clean.",
        ..re_run()
    };
    if situation.state.may_be_tainted {
        vec![refresh(), untaint(), upgrade_provider(), after_update]
    } else {
        vec![after_update, upgrade_provider()]
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_a_revision_that_went_up() {
        assert_eq!(
            diagnosis(&result("a_b.c .revision: was cty.NumberIntVal(4), but now cty.NumberIntVal(5)")),
            "computed-misplanned possible"
        );
    }

    #[test]
    fn not_on_a_size_that_went_up() {
        assert_eq!(
            diagnosis(&result("a_b.c .size: was cty.NumberIntVal(4), but now cty.NumberIntVal(5)")),
            "server-override possible"
        );
    }
}
