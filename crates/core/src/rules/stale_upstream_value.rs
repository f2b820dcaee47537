use super::prelude::*;

const VICTIM: &str =
    "this resource is only the victim: {upstream_value} was planned as unchanged, and then changed during apply";

pub(super) static RULE: Rule = Rule {
    id: "stale-upstream-value",
    title: "An upstream value was planned as unchanged",
    verdict: "a value that feeds {attribute} changed between the plan and the apply, as one from another resource can",
    explanation: "The upstream resource's provider kept a computed attribute at its old value in the plan, although the update \
        changes it. Terraform tolerates that from the legacy SDK, and fails at the next resource that uses the value.",
    recognition: "One real value became another between the plan and the apply. A direct reference in the plan confirms it, and so \
        does a tolerated warning with the same two values. A value read from a file looks the same without those.",
    for_authors: "In the upstream resource, plan the attribute as unknown whenever an update can change it: `SetNewComputed` in \
        `CustomizeDiff`, or no `UseStateForUnknown`.",
    example: (
        InconsistentFinalPlan,
        r#"aws_autoscaling_group.web .launch_template[0].version: was cty.StringVal("7"), but now cty.StringVal("8")"#,
    ),
    signs: &[
        WarnedUpstream,
        OnlyInputIsUpstream,
        UpstreamHoldsValue,
        UpstreamWritten,
        UpstreamInSource,
        IdChanged,
        WarnedAlike,
        UpstreamAmongOthers,
        WarnedByChance,
        Swapped,
        OtherHashes,
        FileHashes,
        Times,
        SwappedFileName,
        SwappedComputedName,
        EmptyToValue,
        EmptyToId,
        NullToValue,
        Emptied,
        KnownSetElement,
        CollectionChanged,
        ElementAppeared,
        Hidden,
    ],
    // Where only the spelling changed, the causes about spelling name the same culprit.
    ruled_out_by: &[NothingOfSubstance, NothingUpstream, NotReplanned, SaidNotConfigured, ReadOnly],
    details: &[UpstreamArgumentLost, UpstreamArgumentRewritten, UpstreamLeftOut],
    wordings: &[
        Wording {
            signs: &[UpstreamArgumentLost],
            title: Some("An upstream update did not take"),
            verdict: "this resource is only the victim: {upstream_value} did not take the value that is configured",
        },
        when(
            &[UpstreamArgumentRewritten],
            "this resource is only the victim: {upstream_value} was planned as it is configured, and then stored in another form",
        ),
        Wording {
            signs: &[UpstreamLeftOut],
            title: Some("An upstream value was planned as null"),
            verdict: "this resource is only the victim: {upstream_value} was planned as null, and its create then stored a value",
        },
        when(UPSTREAM, VICTIM),
        when(&[ReportNamesUpstream], VICTIM),
    ],
    checks: &[
        Check {
            looks_for: "a known value taken from an attribute that an update changes unannounced",
            find: foresee::stale_attributes,
            cures,
            ..PLAIN_CHECK
        },
        Check {
            looks_for: "a known value taken from an id, counter or hash that an update can move",
            find: foresee::moving_attributes,
            cures,
            ..PLAIN_CHECK
        },
        Check {
            looks_for: "a known value taken from an argument that its create rewrites",
            find: foresee::rewritten_arguments,
            cures,
            ..PLAIN_CHECK
        },
        Check {
            looks_for: "a known value taken from a document that its service has added to before",
            find: foresee::filled_documents,
            cures,
            ..PLAIN_CHECK
        },
        Check {
            looks_for: "in source alone, a reference that will go stale on a later change",
            find: foresee::stale_references,
            advice: "On such a change, apply the upstream resource first.",
            cures,
            ..PLAIN_CHECK
        },
    ],

    party: |_| Party::UpstreamProvider,
    remedies,
    fixes: |_| &[&PLAN_UNKNOWN],
    ..PLAIN
};

fn cures(subject: &Subject<'_, '_>) -> Vec<Remedy> {
    let all = [
        cures::module_switch,
        cures::as_configured,
        cures::unknown_on_change,
        cures::sibling,
        cures::read_back,
        cures::floating,
    ];
    all.into_iter().filter_map(|cure| cure(subject)).collect()
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    if !situation.shows(&[UpstreamArgumentLost]) {
        return [vec![re_run(), target()], cures(situation)].concat();
    }
    let look = Remedy {
        title: "Check what {upstream} really holds",
        detail: "Its provider reported another value than the configured one. If a refresh shows that too, the service refused \
            or ignored the change, and every new plan tries it again.",
        ..refresh()
    };
    vec![look, Remedy { fails_when: Some("The upstream resource keeps the other value again."), ..re_run() }]
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    fn beside_warning(before: &str, after: &str, warned_after: &str) -> String {
        let warning = "[WARN] Provider \"x\" produced an unexpected new value for x_y.z, but we are tolerating it because it is using the legacy plugin SDK.";
        let error = final_plan(&changed("a_b.c .size", before, after));
        format!("{warning}\n      - {}\n{error}", changed(".n", before, warned_after))
    }

    #[test]
    fn a_warning_with_the_same_values_names_the_culprit() {
        let log = beside_warning("40961024", "40962048", "40962048");
        assert_eq!(diagnosis(&log), "stale-upstream-value likely");
        assert_eq!(explain(&log).incidents[0].workarounds[1].commands[0], "terraform apply -target=x_y.z");
    }

    #[test]
    fn any_two_counters_can_go_from_one_to_two() {
        assert_eq!(diagnosis(&beside_warning("1", "2", "2")), "stale-upstream-value possible");
    }

    #[test]
    fn a_warning_with_other_values_names_nobody() {
        assert_eq!(explain(&beside_warning("40961024", "40962048", "6")).incidents[0].culprit, None);
    }

    #[test]
    fn not_after_apply() {
        assert!(!suggests(&result(&changed("a_b.c .size", "4", "5")), "stale-upstream-value"));
    }
}
