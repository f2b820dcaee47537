use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    id: "reordered",
    title: "The same elements in another order",
    verdict: "nothing was added or lost: the elements came back in another order",
    explanation: "The attribute is a list, so Terraform compares it position by position, but the API keeps no order, or sorts it.",
    recognition: "Several errors in one list whose old and new values are the same ones, at other positions. One error alone only \
        hints at it, by a path that ends in an index.",
    for_authors: "Make the attribute a set, or put what the API returns back into the configured order.",
    example: (
        InconsistentResult,
        r#"example_group.main .members: was cty.StringVal("web,db"), but now cty.StringVal("db,web")"#,
    ),
    signs: &[Permuted, BothInOneList, SameItems, MovedElement, ListIndex],
    ruled_out_by: &[InSet],
    details: UPSTREAM,
    party: whoever_rewrote,
    remedies,
    fixes: |_| &[&KEEP_ORDER, &KEEP_CONFIGURED],
    ..PLAIN
};

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let in_order = Remedy {
        title: "List the elements in the order that comes back",
        detail: "The later values show that order. If it is alphabetical, `sort()` gives it.",
        risk: Caution,
        cost: "Destroys nothing, but where order has meaning, as in rules and priorities, this changes behaviour.",
        fails_when: Some("The API returns another order each time."),
        ..match_value()
    };
    let in_order = cures::in_returned_order(situation, in_order);
    if !situation.is_final_plan() {
        return vec![in_order, upgrade_provider()];
    }
    [re_run()].into_iter().chain(cures::unknown_on_change(situation)).chain([in_order, target()]).collect()
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    fn pair(second: &str) -> String {
        result(&changed("a_b.c .rules[0].name", "x", "y")) + &result(&changed("a_b.c .rules[1].name", "y", second))
    }

    #[test]
    fn fires_on_a_swap() {
        assert_eq!(diagnosis(&pair("x")), "reordered confirmed");
    }

    #[test]
    fn not_on_unrelated_changes_in_a_list() {
        let errors =
            result(&changed("a_b.c .rules[0].name", "a", "b")) + &result(&changed("a_b.c .rules[1].name", "c", "d"));
        assert!(!suggests(&errors, "reordered"));
    }
}
