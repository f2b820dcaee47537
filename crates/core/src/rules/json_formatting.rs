use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    id: "json-formatting",
    title: "The same JSON, written differently",
    verdict: "both values of {attribute} are the same JSON document, so nothing really differs: only its formatting was rewritten",
    explanation: "Terraform compares strings character by character. A provider or its API stored the document in its own \
        layout, with other whitespace or key order. In a final plan that is the resource which the document is read from.",
    recognition: "Both values parse as JSON and are equal, which proves it. Documents that differ only in the order of lists, or in \
        a single item against a list of one, are a likely case. Hand-edited or cut-off values cannot be compared.",
    for_authors: "Keep the configured string when the API returns an equivalent one: a custom type with semantic equality \
        (`jsontypes.Normalized`), or in SDKv2 `DiffSuppressFunc` with `DiffSuppressOnRefresh` and no `StateFunc`.",
    example: (
        InconsistentFinalPlan,
        r#"aws_iam_policy.copy .policy: was cty.StringVal("{\n  \"Version\": \"2012-10-17\"\n}\n"), but now cty.StringVal("{\"Version\":\"2012-10-17\"}")"#,
    ),
    signs: &[SameJson, EquivalentJson, JsonStartsAlike, HiddenJsonName],
    ruled_out_by: &[NotOneDocument],
    details: UPSTREAM,
    wordings: &[
        when(
            &[EquivalentJson],
            "both values of {attribute} are JSON that means the same, which the API rewrote in its own form",
        ),
        when(&[JsonStartsAlike, HiddenJsonName], "{attribute} holds a JSON document whose formatting was rewritten"),
    ],
    party: whoever_rewrote,
    checks: &[Check {
        looks_for: "JSON in a loose layout that passes from one resource to another",
        find: foresee::loose_json,
        advice: "Wrap the document in `jsonencode(jsondecode(…))`, at either end.",
        cures: |subject| vec![cures::normalised_json(subject)],
        ..PLAIN_CHECK
    }],
    remedies,
    fixes: |_| &[&SEMANTIC_EQUALITY, &KEEP_CONFIGURED],
    ..PLAIN
};

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let normalised = cures::normalised_json(situation);
    if situation.is_final_plan() {
        if situation.shows(&[SameJson]) {
            return vec![normalised, re_run(), target(), upgrade_provider()];
        }
        if situation.shows(&[EquivalentJson]) {
            let of_upstream = [cures::as_configured(situation), cures::unknown_on_change(situation)];
            return [re_run(), target()].into_iter().chain(of_upstream.into_iter().flatten()).collect();
        }
        let fails_when = Some("The documents differ in more than layout.");
        return vec![re_run(), Remedy { fails_when, ..normalised }, target()];
    }
    let is_canonical = |text: &str| Value::from_document(text).is_some_and(|document| document.to_json() == text);
    if situation.shows(&[SameJson]) && situation.symptom.texts().is_some_and(|(_, after)| is_canonical(after)) {
        return vec![normalised, upgrade_provider()];
    }
    let fails_when = Some("The API's own layout is not compact with sorted keys.");
    let unlikely = Remedy { fails_when, edits: Ok(Vec::new()), ..normalised };
    vec![adopt::later_values(situation, match_value()), unlikely, upgrade_provider()]
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_one_document_in_two_layouts() {
        assert_eq!(
            diagnosis(&result(&changed("a_b.c .doc", r#"{"b": 1, "a": 2}"#, r#"{"a":2,"b":1}"#))),
            "json-formatting confirmed"
        );
    }

    #[test]
    fn not_on_a_changed_leaf_even_where_a_known_issue_looks_alike() {
        let policies = changed("aws_iam_policy.c .policy", r#"{"Version": "1"}"#, r#"{"Version":"2"}"#);
        assert!(!suggests(&final_plan(&policies), "json-formatting"));
    }

    #[test]
    fn jsonencode_leads_only_where_it_gives_what_came_back() {
        let first = |after| {
            explain(&result(&changed("a_b.c .doc", r#"{"a": 1, "b": 2}"#, after))).incidents[0].workarounds[0]
                .id
                .clone()
        };
        assert_eq!(first(r#"{"a":1,"b":2}"#), "jsonencode");
        assert_eq!(first(r#"{"b":2,"a":1}"#), "match-value");
    }
}
