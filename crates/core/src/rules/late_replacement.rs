use super::prelude::*;
use crate::evidence::state::Replacement;

const ADVICE: &str = "Apply what the value comes from first. The second plan then shows any replacement, which destroys this resource: read it before you approve it.";

pub(super) static RULE: Rule = Rule {
    id: "late-replacement",
    title: "An update that became a replacement",
    verdict: "an input was unknown in the plan, and its real value turned a planned update into a replacement",
    explanation: "Whether a change forces replacement can depend on its value. While that was unknown, the provider planned an \
        update. A replacement is planned from nothing, so every computed attribute is then reported too, as fallout.",
    recognition: "The planned action changed. Without that line, several attributes that became unknown at once suggest it. A plan \
        confirms it, and names the unknown input.",
    for_authors: "Require replacement in the plan whenever an input that can force it is unknown.",
    example: (
        InconsistentFinalPlan,
        "aws_batch_compute_environment.jobs changed the planned action from Update to DeleteThenCreate",
    ),
    signs: &[
        UnknownArgumentInPlan,
        UpdateToReplace,
        ReplaceNotNeeded,
        PlannedAnew,
        IdentityBecameUnknown,
        ActionChanged,
        NothingWasPlanned,
    ],
    details: &[UnknownArgument],
    wordings: &[
        Wording {
            signs: &[ReplaceNotNeeded],
            title: Some("A replacement that was not needed"),
            verdict: "an input was unknown in the plan and turned out unchanged, so the planned replacement was not needed",
        },
        Wording {
            signs: &[ActionChanged, NothingWasPlanned],
            title: Some("The planned action changed"),
            verdict: "something that the plan did not know changed what has to be done to this resource",
        },
    ],
    checks: &[
        Check {
            looks_for: "an unknown input that can turn an update into a replacement",
            find: foresee::late_replacements,
            advice: ADVICE,
            advice_risk: Destructive,
            cures,
        },
        Check {
            looks_for: "an unknown choice between arguments, or an unknown first value, in an update",
            find: foresee::deciding_unknowns,
            advice: ADVICE,
            advice_risk: Destructive,
            cures,
        },
    ],
    remedies,
    fixes: |_| &[&REQUIRES_REPLACE, &PLAN_UNKNOWN],
    ..PLAIN
};

fn cures(subject: &Subject<'_, '_>) -> Vec<Remedy> {
    let cost = "Destroys and recreates this resource, which the plan shows as an update.";
    let all = cures::known_in_plan(subject).into_iter().chain(cures::announced_replacement(subject));
    all.map(|cure| Remedy { risk: Destructive, cost, ..cure }).collect()
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    if situation.replacement == Replacement::No {
        return [cures::known_in_plan(situation), vec![re_run(), target(), make_known()]].concat();
    }
    let known = Remedy {
        title: "Make the input that decides it known in the plan",
        detail: "Give the argument at the start of the trail a constant, or build it from variables. Which value is yours to choose: with the \
            present one, the plan shows an update, and with another it shows the replacement.",
        ..make_known()
    };
    let announced = cures::announced_replacement(situation);
    let leads_with_known = announced.is_none();
    let fails_when =
        Some("The resource has `create_before_destroy` and a fixed name, which is still taken. Use a name prefix.");
    let replacing = announced.into_iter().chain([re_run(), target()]).chain(cures::floating(situation));
    let replacing: Vec<Remedy> = replacing.map(|remedy| Remedy { fails_when, ..remedy }).collect();
    let others = if leads_with_known { [vec![known], replacing] } else { [replacing, vec![known]] };
    [cures::known_in_plan(situation), others.concat()].concat()
}

#[cfg(test)]
mod tests {
    use crate::report::Danger;
    use crate::rules::sample::*;

    #[test]
    fn fires_on_the_action_and_folds_its_fallout() {
        let errors = final_plan("a_b.c .arn: was known, but now unknown")
            + &final_plan("a_b.c changed the planned action from Update to DeleteThenCreate");
        let incident = &explain(&errors).incidents[0];
        assert_eq!(diagnosis(&errors), "late-replacement likely");
        assert_eq!(incident.findings.iter().map(|finding| finding.fallout).collect::<Vec<_>>(), [true, false]);
        assert!(incident.workarounds.iter().all(|workaround| workaround.risk == Danger::Destructive));
    }

    #[test]
    fn not_on_a_flipped_order() {
        assert!(!suggests(
            &final_plan("a_b.c changed the planned action from CreateThenDelete to DeleteThenCreate"),
            "late-replacement"
        ));
    }
}
