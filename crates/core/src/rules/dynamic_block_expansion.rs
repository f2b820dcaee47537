use super::prelude::*;

const FIXED: Version = Version(0, 15, 2);

pub(super) static RULE: Rule = Rule {
    id: CauseId::DynamicBlockExpansion,
    title: "A dynamic block over an unknown value",
    verdict: "a `dynamic` block loops over a value that was unknown in the plan, and old Terraform planned one placeholder for it",
    explanation: "Before 0.15.2, Terraform planned a `dynamic` block with an unknown `for_each` as a single block of unknown \
        values. During apply it became the real number of blocks, which did not match.",
    signs: "The number of blocks grows, most often from 1, or a planned block is wholly unknown. It is ruled out where the \
        input shows Terraform 0.15.2 or later, or OpenTofu.",
    for_authors: "There is nothing to fix in the provider, though a default on an attribute of the block is what exposes the placeholder.",
    party: Party::Terraform,
    example: (InconsistentFinalPlan, "aws_autoscaling_group.web .tag: block set length changed from 1 to 12"),
    detect,
    remedies,
    checks: &[Check { looks_for: "placeholders for dynamic blocks, before Terraform 0.15.2", find: foresee }],
};

fn detect(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    let is_blank = |element: &Value| {
        let leaves = element.leaves();
        element.is_collection() && leaves.iter().filter(|(_, leaf)| leaf.is_unknown()).count() * 3 >= leaves.len() * 2
    };
    let (strength, reason) = match symptom.counts().filter(|_| symptom.sentence.says("block")) {
        _ if symptom.kind != InconsistentFinalPlan => return None,
        Some((1, _)) => (Good, "The plan had exactly one block, as it has for a placeholder."),
        Some((before, after)) if before > 0 && after > before => {
            (Good, "The number of blocks grew, as it does when a placeholder among other blocks is expanded.")
        }
        Some((before, _)) if before > 0 => {
            (Weak, "The number of blocks shrank, as it does when a placeholder turns out to stand for none.")
        }
        None if symptom.element().is_some_and(is_blank) => {
            (Good, "Nearly every field of the planned block is unknown, as in a placeholder.")
        }
        _ => return None,
    };
    let fit = Fit::new(strength).because(reason);
    let is_shown = has_placeholder(&evidence.graph, evidence.victim(), symptom.root());
    Some(match evidence.age(FIXED) {
        Age::Newer => Fit::new(RuledOut),
        Age::Older if is_shown => fit.rated(Proven).because("The plan, by a Terraform that has this bug, holds the placeholder."),
        Age::Older => fit.rated(Strong).because("The input comes from a Terraform before 0.15.2, which has this bug."),
        Age::Unknown if evidence.graph.material.log.hints.is_boxed => Fit { strength: strength.min(Fair), ..fit }
            .because("The box round the error dates it to Terraform 0.15 or later, and only 0.15.0 and 0.15.1 of those have this bug."),
        Age::Unknown => fit.because("The input does not show the Terraform version. From 0.15.2 on, this is not the cause."),
    })
}

/// Whether an attribute holds a block that is unknown but for its defaults, and that no static block accounts for.
fn has_placeholder(graph: &Graph<'_>, address: &str, name: &str) -> bool {
    let is_placeholder = |block: &Value| {
        let count = |test: &dyn Fn(&Value) -> bool| block.members().iter().filter(|(_, member)| test(member)).count();
        let unknowns = count(&Value::is_unknown);
        unknowns > 0 && unknowns >= count(&|member| !member.is_unknown() && !member.is_null() && !member.is_zero())
    };
    let blocks =
        graph.planned_values(address).and_then(|values| values.after.get(name)).map_or(&[][..], Value::elements);
    let last = || graph.trail(address, &format!(".{name}[{}]", blocks.len() - 1));
    let is_dynamic =
        |trail: Rc<Trail>| !trail.is_configured || trail.origins.iter().any(|origin| origin.passage.is_deciding);
    blocks.iter().any(is_placeholder) && last().is_some_and(is_dynamic)
}

/// A plan has no record of `dynamic`, so this is only a suspicion.
fn foresee(graph: &Graph<'_>, forecasts: &mut Vec<Forecast>) {
    let Some(version) = graph.cli_version().filter(|version| *version < FIXED) else { return };
    for (victim, values) in written(graph, &|instance| instance.has_unknowns) {
        for (name, _) in values.after.members().iter().filter(|(name, _)| has_placeholder(graph, &victim.address, name))
        {
            let path = format!(".{}", crate::base::text::visible(name));
            let summary = reason!(
                "{} seems to be one placeholder for a `dynamic` block, and the apply fails if it becomes several.",
                &path
            );
            let fit = Fit::new(Fair).because(reason!(
                "It holds a block of unknown values that no static block accounts for, and Terraform {} has this bug.",
                version
            ));
            forecasts.push(Forecast {
                url: Some("https://github.com/hashicorp/terraform/pull/28424"),
                ..Forecast::new(
                    &victim.address,
                    &path,
                    fit,
                    summary,
                    "Loop over keys that are known in the plan, or upgrade Terraform to 0.15.2 or later.",
                )
            });
        }
    }
}

fn remedies(_: &Situation<'_, '_>) -> Vec<Remedy> {
    vec![
        re_run(),
        Remedy {
            title: "Loop over keys that are known in the plan",
            detail: "Give `for_each` a map whose keys are literal, and do not filter it on an unknown value. Its values may stay unknown.",
            fails_when: Some("The keys themselves come from another resource. Apply that one first."),
            ..make_known()
        },
        Remedy { title: "Upgrade Terraform to 0.15.2 or later", ..upgrade_cli_to_fix() },
        target(),
    ]
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    const GROWTH: &str = "a_b.c .rule: block count changed from 1 to 3";

    #[test]
    fn fires_on_one_block_that_became_several() {
        assert_eq!(diagnosis(&final_plan(GROWTH)), "dynamic-block-expansion likely");
    }

    #[test]
    fn not_on_a_terraform_that_has_the_fix() {
        assert!(!suggests(&format!("Terraform v1.3.0\n{}", final_plan(GROWTH)), "dynamic-block-expansion"));
    }
}
