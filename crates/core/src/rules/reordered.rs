use super::prelude::*;
use super::upstream;
use crate::base::path::Step;
use crate::diff::Relation;

pub(super) static RULE: Rule = Rule {
    id: CauseId::Reordered,
    title: "The same elements in another order",
    verdict: "nothing was added or lost: the elements came back in another order",
    explanation: "The attribute is a list, so Terraform compares it position by position, but the API keeps no order, or sorts it.",
    signs: "Several errors in one list whose old and new values are the same ones, at other positions. One error alone only \
        hints at it, by a path that ends in an index.",
    for_authors: "Make the attribute a set, or put what the API returns back into the configured order.",
    party: Party::Provider,
    example: (
        InconsistentResult,
        r#"example_group.main .members: was cty.StringVal("web,db"), but now cty.StringVal("db,web")"#,
    ),
    detect,
    remedies,
    checks: &[],
};

fn detect(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    if symptom.relation == Some(Relation::Reordered) {
        return Strong
            .because("Both strings list the same items.")
            .map(|fit| upstream::rewriter(fit, symptom, evidence));
    }
    let (before, after) =
        symptom.values().filter(|_| symptom.is_swap() && symptom.kind != InvalidPlan && symptom.path.contains('['))?;
    let siblings: Vec<_> = evidence
        .leading()
        .filter(|other| is_same_field(&symptom.path, &other.path))
        .filter_map(|other| other.values())
        .collect();
    let party = (symptom.kind == InconsistentFinalPlan).then_some(Party::UpstreamProvider);
    let fit =
        match (siblings.iter().any(|(_, moved)| *moved == before), siblings.iter().any(|(moved, _)| *moved == after)) {
            (true, true) => Strong
                .because("The planned value turns up at another position, and the new one was planned at another."),
            (true, _) | (_, true) => Good.because("One of the two values turns up at another position of the list."),
            _ if symptom.kind == InconsistentResult
                && matches!(path::steps(&symptom.path).last(), Some(Step::Index(_))) =>
            {
                Fair.because("The path ends in a list index. The errors for the other positions would tell.")
            }
            _ => None,
        };
    Some(Fit { party, ..fit? })
}

/// The same field of another element.
fn is_same_field(one: &str, other: &str) -> bool {
    let (steps, others) = (path::steps(one), path::steps(other));
    one != other
        && steps.len() == others.len()
        && steps.iter().zip(&others).all(|pair| matches!(pair, (Step::Index(_), Step::Index(_))) || pair.0 == pair.1)
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let in_order = Remedy {
        title: "List the elements in the order that comes back",
        detail: "The later values show that order. If it is alphabetical, `sort()` gives it.",
        risk: Caution,
        cost: "Destroys nothing, but where order has meaning, as in rules and priorities, this changes behaviour.",
        fails_when: Some("The API returns another order each time."),
        ..match_value()
    };
    if situation.is_final_plan() { vec![re_run(), in_order, target()] } else { vec![in_order, upgrade_provider()] }
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    fn pair(second: &str) -> String {
        result(&changed("a_b.c .rules[0].name", "x", "y")) + &result(&changed("a_b.c .rules[1].name", "y", second))
    }

    #[test]
    fn fires_on_a_swap() {
        assert_eq!(diagnosis(&pair("x")), "reordered likely");
    }

    #[test]
    fn not_on_unrelated_changes_in_a_list() {
        let errors =
            result(&changed("a_b.c .rules[0].name", "a", "b")) + &result(&changed("a_b.c .rules[1].name", "c", "d"));
        assert!(!suggests(&errors, "reordered"));
    }
}
