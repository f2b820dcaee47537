use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    id: "default-tags",
    title: "Default tags merged with an unknown tag",
    verdict: "one tag's value was unknown in the plan, and the provider planned {attribute} without it and its neighbours",
    explanation: "The provider merges its default tags or labels with the resource's own. If one value is unknown, from \
        `timestamp()`, a random id or another resource, it plans the merged map as known and leaves keys out. The key in \
        the error is often not the unknown one.",
    recognition: "The path is `tags_all`, `terraform_labels` or `effective_labels`. A plan confirms it where the resource's tags are \
        unknown and the merged map is not. One known tag that became another is not this cause.",
    for_authors: "Plan the merged map as unknown whenever the resource's or the provider's map is not wholly known.",
    example: (InconsistentFinalPlan, r#"aws_vpc.main .tags_all: new element "team" has appeared"#),
    signs: &[UnknownTagInPlan, UnknownTag, MergedMap, DefaultsMissing, MergedMapAfterApply],
    checks: &[Check {
        looks_for: "unknown tags beside a known merged map of tags",
        find: foresee::unknown_tags,
        advice: "Make every tag known in the plan: use a variable, or `plantimestamp()` in place of `timestamp()`.",
        cures: cures::known_in_plan,
        ..PLAIN_CHECK
    }],
    remedies,
    fixes: |_| &[&PLAN_UNKNOWN],
    ..PLAIN
};

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    const EVERY_TIME: Option<&str> =
        Some("A tag comes from `timestamp()` or `uuid()`, which are unknown in every plan.");
    let known = cures::known_in_plan(situation).pop().unwrap_or_else(|| Remedy {
        title: "Make every tag known in the plan",
        detail: "Look in `default_tags` and in this resource's tags for a value that is computed. For the time, \
            `plantimestamp()` is known in the plan. It needs Terraform 1.5.",
        cost: "Destroys nothing. A tag that holds the time updates every tagged resource on every apply.",
        ..make_known()
    });
    let variable = Remedy {
        method: "tag-variable",
        title: "Pass the tag in as a variable",
        detail: "A release number or commit id from the pipeline is known in the plan, and changes only when you release.",
        risk: Caution,
        cost: "Destroys nothing, but the tag gets another value.",
        ..edit()
    };
    let upgrade = Remedy {
        detail: "Newer releases cope with an unknown value in a resource's own tags.",
        fails_when: Some("The unknown value is in `default_tags`."),
        ..upgrade_provider()
    };
    if situation.blame.origin.as_ref().is_some_and(|origin| origin.is_always_unknown()) {
        return vec![known, variable, upgrade];
    }
    let again = Remedy { fails_when: EVERY_TIME, ..re_run() };
    let source_first =
        Remedy { title: "Apply the resource that the tag comes from first", fails_when: EVERY_TIME, ..target() };
    vec![known, variable, again, source_first, upgrade]
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_the_merged_map_and_does_not_lead_with_a_re_run() {
        let error = final_plan(r#"a_b.c .tags_all: new element "x" has appeared"#);
        assert_eq!(diagnosis(&error), "default-tags likely");
        assert_eq!(explain(&error).incidents[0].workarounds[0].id, "make-known");
    }

    #[test]
    fn not_on_a_resource_s_own_tags() {
        assert!(!suggests(&final_plan(r#"a_b.c .tags: new element "x" has appeared"#), "default-tags"));
    }
}
