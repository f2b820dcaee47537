use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    id: "unknown-input-dropped",
    title: "An unknown input was planned as known",
    verdict: "{attribute} is set from a value that was unknown in the plan, but the provider planned it as empty or as its old value",
    explanation: "The legacy SDK shows a provider an unknown value as an empty one. Code that edits the plan then writes that back \
        as known. One unknown element can lose a whole map this way.",
    recognition: "Null or an empty value became a real one, above all a whole map or list. A plan confirms it where the attribute \
        refers to something unknown, and is planned as known all the same.",
    for_authors: "Check that a value is known (`NewValueKnown`, `IsUnknown`) before a plan modifier or a diff suppressor touches it.",
    example: (
        InconsistentFinalPlan,
        r#"example_bucket.logs .labels: was null, but now cty.MapVal(map[string]cty.Value{"build":cty.StringVal("a41f")})"#,
    ),
    signs: &[
        RenderedFromUnknown,
        UnknownInput,
        AlwaysUnknownInput,
        NullToCollection,
        NullToValue,
        NullToId,
        EmptyToValue,
        EmptyToId,
        ElementAppeared,
        Times,
        KnownOverUnknown,
        CollectionChanged,
        Emptied,
    ],
    ruled_out_by: &[NeverUnknown],
    wordings: &[when(
        &[RenderedFromUnknown],
        "{attribute} was rendered in the plan without a value that was still unknown",
    )],
    checks: &[
        Check {
            looks_for: "an attribute that is rendered from unknown inputs",
            find: foresee::renderings_of_unknowns,
            advice: "Apply what that value comes from first.",
            cures: cures::known_in_plan,
            ..PLAIN_CHECK
        },
        Check {
            looks_for: "an unknown input that is planned as known",
            find: foresee::dropped_unknowns,
            advice: "Apply what that value comes from first, or make it known in the plan.",
            cures: cures::known_in_plan,
            ..PLAIN_CHECK
        },
    ],
    remedies,
    fixes: |_| &[&PLAN_UNKNOWN],
    ..PLAIN
};

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    if !situation.is_final_plan() {
        return vec![target(), make_known(), upgrade_provider()];
    }
    let again = Remedy { fails_when: Some("The value is unknown in every plan, as `timestamp()` is."), ..re_run() };
    if situation.shows(&[Times, AlwaysUnknownInput]) {
        return vec![cures::known_in_plan(situation).pop().unwrap_or_else(make_known), again, upgrade_provider()];
    }
    [cures::known_in_plan(situation), vec![again, target(), make_known(), upgrade_provider()]].concat()
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_a_list_that_was_planned_as_null() {
        let error = final_plan(r#"a_b.c .records: was null, but now cty.ListVal([]cty.Value{cty.StringVal("x")})"#);
        assert!(suggests(&error, "unknown-input-dropped"));
    }

    #[test]
    fn not_on_a_list_that_stays_empty() {
        assert_eq!(
            diagnosis(&final_plan("a_b.c .records: was null, but now cty.ListValEmpty(cty.String)")),
            "null-vs-empty likely"
        );
    }
}
