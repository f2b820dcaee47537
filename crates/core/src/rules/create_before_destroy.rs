use super::prelude::*;
use crate::base::shape::is_resource_id;

const BROKEN: Version = Version(0, 13, 0);
const FIXED: Version = Version(0, 14, 0);

pub(super) static RULE: Rule = Rule {
    id: CauseId::CreateBeforeDestroy,
    title: "A removed instance was still visible",
    verdict: "an instance that a shrinking `count` or `for_each` removes was still visible during apply, an old Terraform bug with `create_before_destroy`",
    explanation: "With `create_before_destroy`, which a resource also inherits from what depends on it, a removed instance is \
        destroyed last. Terraform before 0.14 left it out of the plan's references, but showed it again during apply.",
    signs: "An element appears, or an empty value becomes a resource's id. The text alone cannot tell this from a stale upstream \
        value. A plan that removes an instance of what the attribute reads can. It is ruled out from Terraform 0.14 on.",
    for_authors: "There is nothing to fix in the provider.",
    party: Party::Terraform,
    example: (InconsistentFinalPlan, r#"null_resource.registry .triggers: new element "green" has appeared"#),
    detect,
    remedies,
    checks: &[Check { looks_for: "shrinking sets of instances, in Terraform 0.13", find: foresee }],
};

fn detect(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    let is_id = symptom.after().and_then(|after| after.primitive_text()).is_some_and(is_resource_id);
    let fit = match symptom.change() {
        _ if symptom.kind != InconsistentFinalPlan => None,
        Change::ElementAppeared => Fair.because("The element can be that of an instance which the plan had dropped."),
        Change::ValueChanged if symptom.is_filled() && is_id && !symptom.was_null() => {
            Fair.because("An empty fallback became the id of a resource, perhaps one that the plan removes.")
        }
        Change::ValueChanged if symptom.is_filled() && is_id => {
            Weak.because("Null became the id of a resource, perhaps one that the plan removes.")
        }
        Change::LengthChanged | Change::SetElementUncorrelated => {
            Faint.because("The collection can have held an instance which the plan had dropped.")
        }
        Change::ValueChanged if evidence.graph.plan.is_some() => Some(Fit::new(RuledOut)),
        _ => None,
    }?;
    let age = evidence.age(FIXED);
    let Some(trail) = symptom.trail.as_ref().filter(|_| age != Age::Newer && evidence.graph.plan.is_some()) else {
        return Some(match age {
            Age::Newer => Fit::new(RuledOut),
            Age::Older => fit.because("The input comes from a Terraform before 0.14."),
            Age::Unknown => {
                fit.because("The input does not show the Terraform version. From 0.14 on, this is not the cause.")
            }
        });
    };
    let dropped = evidence.graph.traced_suspects(evidence.victim(), &symptom.path, trail, Fate::Removed);
    let Some(first) = dropped.first() else { return Some(Fit::new(RuledOut)) };
    // A plan does not record `create_before_destroy`, so only the removed key in the error proves it.
    let is_named = !symptom.sentence.key.is_empty() && first.address.ends_with(&format!("[{}]", symptom.sentence.key));
    let reason = reason!(
        "The plan, by a Terraform that has this bug, removes {}, which the attribute reads.",
        Fact::instance(&first.address)
    );
    Some(fit.rated(if is_named && first.is_certain { Proven } else { Strong }).because(reason).blaming_all(&dropped))
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let destroy_first = Remedy {
        title: "Destroy the removed instance first",
        detail: "Target the instance that the plan shows as destroyed, with its key. Once it is gone, both plans agree.",
        risk: Caution,
        cost: "Gives up creating before destroying: the removed instance goes while other resources may still use it.",
        ..target()
    };
    let mut remedies = vec![
        Remedy { title: "Upgrade Terraform to 0.14.0 or later", ..upgrade_cli_to_fix() },
        Remedy {
            id: RemedyId::IterateSource,
            title: "Loop over the keys, not over the resource",
            detail: "Read each instance by a key of the collection that `for_each` or `count` uses. A removed instance is then never asked for.",
            ..edit()
        },
    ];
    let again = Remedy {
        fails_when: Some("The removed instance still exists. It can take two more runs before it is gone."),
        ..re_run()
    };
    // Nothing is to be destroyed on a guess.
    let (first, last) = if situation.fit.culprit.is_some() { (destroy_first, again) } else { (again, destroy_first) };
    remedies.insert(0, first);
    remedies.push(last);
    remedies
}

/// A plan has no record of `lifecycle`, so this is only a suspicion.
fn foresee(graph: &Graph<'_>, forecasts: &mut Vec<Forecast>) {
    let has_bug = |version: &Version| {
        (BROKEN..FIXED).contains(version) && graph.actors().iter().any(|actor| actor.action == Action::Delete)
    };
    let Some(version) = graph.cli_version().filter(has_bug) else { return };
    for (victim, trail) in fed_by(graph, false, &|_| true) {
        let dropped = graph.traced_suspects(victim, "", &trail, Fate::Removed);
        let reads_all =
            |one: &&Suspect| one.reference().is_none_or(|reference| reference.pattern.contains(path::ANY_KEY));
        let Some((first, origin)) =
            dropped.iter().find(reads_all).and_then(|first| Some((first, first.origin.as_ref()?)))
        else {
            continue;
        };
        let summary = reason!(
            "If {} has `create_before_destroy`, it will still be visible during apply, and this resource will fail.",
            first
        );
        let fit = Fit::new(Fair).because(reason!(
            "{} reads a set of instances that shrinks, and Terraform {} has this bug.",
            &origin.feeds,
            version
        ));
        let advice = "Upgrade Terraform to 0.14 or later, or destroy the removed instance first, which gives up creating before destroying.";
        forecasts.push(Forecast {
            advice_risk: Caution,
            url: Some("https://github.com/hashicorp/terraform/issues/25631"),
            ..Forecast::new(victim, &origin.feeds, fit.blaming_all(&dropped), summary, advice)
        });
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    const APPEARED: &str = r#"a_b.c .members: new element "x" has appeared"#;

    #[test]
    fn fires_on_a_new_element_but_is_not_sure() {
        assert_eq!(diagnosis(&final_plan(APPEARED)), "create-before-destroy possible");
    }

    #[test]
    fn not_in_the_box_that_newer_releases_draw() {
        let boxed: String = final_plan(APPEARED).lines().map(|line| format!("│ {line}\n")).collect();
        assert!(!suggests(&boxed, "create-before-destroy"));
    }
}
