use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    id: "unknown-in-set",
    title: "A set element could not be matched",
    verdict: "one field in an element of {attribute} changed, often from null to a default, so the element no longer matches its plan",
    explanation: "A set's elements have no keys, and are matched by their whole value. If any known field differs, Terraform finds \
        no match and prints only the planned element. Unknown fields match anything, so look at the null and known ones.",
    recognition: "An object in a set \"does not correlate\". The error never says which field changed.",
    for_authors: "Avoid defaults and computed fields inside sets, and return null for what was configured as null. A list or a map \
        can be matched by position or key.",
    example: (
        InconsistentFinalPlan,
        r#"example_release.app .set: planned set element cty.ObjectVal(map[string]cty.Value{"name":cty.StringVal("tag"), "type":cty.NullVal(cty.String), "value":cty.UnknownVal(cty.String)}) does not correlate with any element in actual"#,
    ),
    signs: &[
        LoopOverUnknown,
        SetElementWithBlanks,
        KnownSetElement,
        SetElementCameBackOther,
        PlaceholderShape,
        UncertainSetSize,
    ],
    details: &[SetHoldsUnknown],
    checks: &[
        Check {
            looks_for: "a set with unknown values whose defaults an old provider fills in late",
            find: foresee::defaulted_sets,
            advice: "Apply what the unknown value comes from first.",
            cures,
            ..PLAIN_CHECK
        },
        Check {
            looks_for: "one planned element for a loop over an unknown value",
            find: foresee::loops_over_unknowns,
            advice: "Apply what the unknown value comes from first.",
            cures,
            ..PLAIN_CHECK
        },
    ],
    wordings: &[when(
        &[LoopOverUnknown],
        "{attribute} is made by a loop over a value that was unknown, and was planned with one element for all",
    )],
    remedies,
    fixes: |_| &[&KEEP_CONFIGURED, &MARK_COMPUTED],
    ..PLAIN
};

fn cures(subject: &Subject<'_, '_>) -> Vec<Remedy> {
    let is_delayed = subject.blame.culprit.as_ref().is_some_and(|culprit| subject.graph.delay(culprit).is_some());
    let known = if is_delayed { Vec::from_iter(cures::without_delay(subject)) } else { cures::known_in_plan(subject) };
    cures::set_in_every_block(subject).into_iter().chain(known).collect()
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let set_fields = Remedy {
        title: "Set the element's optional fields explicitly",
        detail: "Give each field that is marked as null the value that the provider uses by default. Its documentation names that value.",
        fails_when: Some("The field that changed is another one."),
        ..match_value()
    };
    if situation.shows(&[LoopOverUnknown]) {
        return [vec![re_run()], cures(situation), vec![make_known(), target()]].concat();
    }
    if situation.is_final_plan() {
        [re_run()].into_iter().chain(cures(situation)).chain([set_fields, target(), upgrade_provider()]).collect()
    } else {
        vec![set_fields, upgrade_provider()]
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    fn uncorrelated(element: &str) -> String {
        result(&format!("a_b.c .rule: planned set element {element} does not correlate with any element in actual"))
    }

    #[test]
    fn fires_on_an_object_with_a_null_field() {
        assert_eq!(
            diagnosis(&uncorrelated(r#"cty.ObjectVal(map[string]cty.Value{"a":cty.NullVal(cty.Bool)})"#)),
            "unknown-in-set likely"
        );
    }

    #[test]
    fn not_on_a_plain_string() {
        assert!(!suggests(&uncorrelated(r#"cty.StringVal("admin")"#), "unknown-in-set"));
    }
}
