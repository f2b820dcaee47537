use super::prelude::*;
use super::{adopt, upstream};
use crate::catalogue::facts::Family;
use crate::catalogue::hazards::{Exposure, Rewritten};
use crate::diff::Relation;

pub(super) static RULE: Rule = Rule {
    id: CauseId::JsonFormatting,
    title: "The same JSON, written differently",
    verdict: "both values of {attribute} are the same JSON document, so nothing really differs: only its formatting was rewritten",
    explanation: "Terraform compares strings character by character. A provider or its API stored the document in its own \
        layout, with other whitespace or key order. In a final plan that is the resource which the document is read from.",
    signs: "Both values parse as JSON and are equal, which proves it. Documents that differ only in the order of lists, or in \
        a single item against a list of one, are a likely case. Hand-edited or cut-off values cannot be compared.",
    for_authors: "Keep the configured string when the API returns an equivalent one: a custom type with semantic equality \
        (`jsontypes.Normalized`), or in SDKv2 `DiffSuppressFunc` with `DiffSuppressOnRefresh` and no `StateFunc`.",
    party: Party::Provider,
    example: (
        InconsistentFinalPlan,
        r#"aws_iam_policy.copy .policy: was cty.StringVal("{\n  \"Version\": \"2012-10-17\"\n}\n"), but now cty.StringVal("{\"Version\":\"2012-10-17\"}")"#,
    ),
    detect,
    remedies,
    checks: &[Check { looks_for: "JSON in a loose layout that passes from one resource to another", find: foresee }],
};

fn detect(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    let fit = match symptom.relation {
        Some(Relation::SameJson) => Proven.because("Both values parse as JSON, and the two documents are equal."),
        Some(Relation::EquivalentJson) => Good
            .because("The documents differ only in list order, empty fields, or one item against a list of one.")
            .map(|fit| Fit {
                verdict: Some(
                    "both values of {attribute} are JSON that means the same, which the API rewrote in its own form",
                ),
                ..fit
            }),
        Some(Relation::Different | Relation::Identical) if starts_alike(symptom) => Fair.because(
            "Both values start as the same JSON in another layout, but are cut off or edited, and cannot be compared.",
        ),
        _ if symptom.change() == Change::Sensitive
            && (symptom.leaf.ends_with("policy") || symptom.leaf.contains("json")) =>
        {
            Weak.because("The values are hidden, but the attribute's name suggests JSON.")
        }
        _ => None,
    };
    Some(upstream::rewriter(fit?, symptom, evidence))
}

fn starts_alike(symptom: &Symptom<'_>) -> bool {
    let squeezed = |text: &str| text.chars().filter(|c| !c.is_whitespace()).take(40).collect::<String>();
    symptom.texts().is_some_and(|(before, after)| {
        let is_json = squeezed(before).starts_with("{\"");
        is_json
            && squeezed(before) == squeezed(after)
            && crate::base::text::head(before, 40) != crate::base::text::head(after, 40)
    })
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let symptom = situation.symptom;
    let is_canonical = |text: &str| Value::from_document(text).is_some_and(|document| document.to_json() == text);
    let normalised = cures::normalised_json(situation, symptom.trail.as_deref());
    match symptom.relation {
        Some(Relation::EquivalentJson) if situation.is_final_plan() => {
            [re_run(), target()].into_iter().chain(cures::as_configured(situation)).collect()
        }
        Some(Relation::SameJson) if situation.is_final_plan() => {
            vec![normalised, re_run(), target(), upgrade_provider()]
        }
        _ if situation.is_final_plan() => vec![
            re_run(),
            Remedy { fails_when: Some("The documents differ in more than layout."), ..normalised },
            target(),
        ],
        Some(Relation::SameJson) if symptom.texts().is_some_and(|(_, after)| is_canonical(after)) => {
            vec![normalised, upgrade_provider()]
        }
        _ => vec![
            adopt::later_values(situation, match_value()),
            Remedy {
                fails_when: Some("The API's own layout is not compact with sorted keys."),
                edits: Vec::new(),
                ..normalised
            },
            upgrade_provider(),
        ],
    }
}

fn is_loose(value: &Value) -> bool {
    let text = value.revealed().as_str().unwrap_or("");
    text.contains('"')
        && text.contains([' ', '\n'])
        && Value::from_document(text).is_some_and(|document| document.to_json().len() < text.len())
}

/// JSON in a loose layout that one resource takes from another, which may rewrite it first.
fn foresee(graph: &Graph<'_>, forecasts: &mut Vec<Forecast>) {
    for (victim, values) in written(graph, &|instance| instance.may_hold_loose_json()) {
        for (path, value) in
            values.after.leaves().into_iter().filter(|(_, value)| is_loose(value)).take(MAX_PER_RESOURCE)
        {
            let Some(trail) = graph.trail(&victim.address, &path) else { break };
            let hazard = |carrier: &Suspect| {
                Rewritten::of(carrier.resource_type(), &carrier.path)
                    .map(|row| (row.certain, graph.exposure(&row.releases())))
            };
            let may_rewrite = |carrier: &Suspect| {
                !Family::has(carrier.resource_type(), |family| family.stores_verbatim)
                    && !matches!(hazard(carrier), Some((_, Exposure::Spared)))
            };
            let Some(carrier) =
                graph.traced_carriers(&victim.address, &path, &trail.origins, value).into_iter().find(may_rewrite)
            else {
                continue;
            };
            let is_likely = hazard(&carrier) == Some((true, Exposure::Exposed))
                && carrier.is_certain
                && carrier.action.is_some_and(Action::creates);
            let summary = reason!(
                "{} is JSON in a loose layout. If its provider stores it in another, this resource will fail.",
                &carrier
            );
            let fit = Fit::new(if is_likely { Good } else { Fair })
                .because(reason!("{} takes that very text, and both resources change in this plan.", &path));
            forecasts.push(Forecast {
                cures: |subject| {
                    vec![cures::normalised_json(
                        subject,
                        subject.graph.trail(subject.address(), subject.path).as_deref(),
                    )]
                },
                ..Forecast::new(
                    &victim.address,
                    &path,
                    fit.blaming_all(&[carrier]),
                    summary,
                    "Wrap the document in `jsonencode(jsondecode(…))`, at either end.",
                )
            });
        }
    }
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
