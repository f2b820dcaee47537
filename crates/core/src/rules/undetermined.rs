use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    id: CauseId::Undetermined,
    title: "The evidence does not say",
    verdict: "the input does not say why this failed",
    explanation: "The error is cut off, is worded in a way that planwhy does not know, or fits several causes equally badly.",
    signs: "No other cause has more than a weak sign.",
    for_authors: "Ask for the whole error, the versions, and the plan as JSON.",
    party: Party::Unknown,
    example: (InconsistentFinalPlan, "example_thing.main .size: differs in a way that a later release words anew"),
    detect,
    remedies,
    checks: &[],
};

/// It always fits, so that an incident is never without a cause.
fn detect(_: &Symptom<'_>, _: &Evidence<'_>) -> Option<Fit> {
    Some(Fit::new(Faint))
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let careful = Remedy {
        risk: Caution,
        cost: "With the cause unknown, the new plan can differ from the old. Stop if it replaces something.",
        ..re_run()
    };
    if situation.is_final_plan() { vec![careful, debug_log()] } else { vec![refresh(), debug_log()] }
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_a_headline_alone() {
        assert_eq!(diagnosis("Error: Provider produced inconsistent final plan\n"), "undetermined possible");
    }

    #[test]
    fn not_beside_a_cause_that_fits() {
        assert!(!suggests(&final_plan(&changed("a_b.c .size", "1", "2")), "undetermined"));
    }
}
