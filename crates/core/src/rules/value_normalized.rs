use super::prelude::*;
use crate::catalogue::hazards::HazardKind;

pub(super) static RULE: Rule = Rule {
    id: "value-normalized",
    title: "The same value, spelt differently",
    verdict: "both values of {attribute} mean the same, and the API only rewrote the spelling",
    explanation: "APIs store values in a form of their own: another letter case, no final dot or newline, a time in UTC. \
        Terraform compares characters. In a final plan, the resource that the value is read from did the rewriting.",
    recognition: "The values are equal once case, whitespace or a final dot or slash is folded, or name the same instant, duration \
        or quantity. A value that gains quotes is not folded, since that is corruption.",
    for_authors: "Keep the configured spelling when the API's means the same, with a custom type that has semantic equality, \
        or refuse other spellings in a validator.",
    example: (
        InconsistentResult,
        r#"example_dns_record.www .type: was cty.StringVal("cname"), but now cty.StringVal("CNAME")"#,
    ),
    signs: &[SameFloat, Respelt, RespeltInPlan, QualifiedName, LookTheSame],
    details: UPSTREAM,
    wordings: &[when(
        &[SameFloat],
        "both values of {attribute} are one number, which lost its last digits on its way through a 64-bit float",
    )],
    party: whoever_rewrote,
    checks: &[Check {
        looks_for: "quantities in a manifest that the server respells",
        find: foresee::respelt_quantities,
        advice: "Write each quantity as the server stores it.",
        cures: |subject| vec![adopt::stored_values(subject, HazardKind::Quantity)],
        ..PLAIN_CHECK
    }],
    remedies,
    fixes: |_| &[&SEMANTIC_EQUALITY, &KEEP_CONFIGURED, &VALIDATE],
    ..PLAIN
};

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    if situation.shows(&[SameFloat]) {
        return vec![upgrade_provider(), re_run_in_vain()];
    }
    let at_source = Remedy {
        title: "Write the value on {upstream} the way it comes back",
        detail: "Use the later spelling in the resource that the value is read from. Its plan then holds, and so does this one.",
        ..match_value()
    };
    if !situation.is_final_plan() {
        let respelt = adopt::later_values(situation, match_value());
        return [respelt]
            .into_iter()
            .chain(adopt::exemption(situation))
            .chain([upgrade_provider(), re_run_in_vain()])
            .collect();
    }
    let respelt = adopt::later_value_upstream(situation, at_source);
    [respelt].into_iter().chain(cures::unknown_on_change(situation)).chain([re_run(), target()]).collect()
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_one_duration_in_two_spellings() {
        assert_eq!(diagnosis(&result(&changed("a_b.c .ttl", "90m", "1h30m0s"))), "value-normalized likely");
    }

    #[test]
    fn not_on_another_duration() {
        assert!(!suggests(&result(&changed("a_b.c .ttl", "90m", "1h0m0s")), "value-normalized"));
    }
}
