mod foresight;

use super::prelude::*;
use super::upstream;
use crate::base::shape::{is_computed_name, is_hash};
use crate::diff::{Relation, instant};

/// For a case that has a sign of the upstream resource.
pub(crate) const VICTIM: &str =
    "this resource is only the victim: {upstream_value} was planned as unchanged, and then changed during apply";

pub(super) static RULE: Rule = Rule {
    id: CauseId::StaleUpstreamValue,
    title: "An upstream value was planned as unchanged",
    verdict: "a value that feeds {attribute} changed between the plan and the apply, as one from another resource can",
    explanation: "The upstream resource's provider kept a computed attribute at its old value in the plan, although the update \
        changes it. Terraform tolerates that from the legacy SDK, and fails at the next resource that uses the value.",
    signs: "One real value became another between the plan and the apply. A direct reference in the plan confirms it, and so \
        does a tolerated warning with the same two values. A value read from a file looks the same without those.",
    for_authors: "In the upstream resource, plan the attribute as unknown whenever an update can change it: `SetNewComputed` in \
        `CustomizeDiff`, or no `UseStateForUnknown`.",
    party: Party::UpstreamProvider,
    example: (
        InconsistentFinalPlan,
        r#"aws_autoscaling_group.web .launch_template[0].version: was cty.StringVal("7"), but now cty.StringVal("8")"#,
    ),
    detect,
    remedies,
    checks: &[
        Check {
            looks_for: "a known value taken from an attribute that an update changes unannounced",
            find: foresight::stale,
        },
        Check {
            looks_for: "a known value taken from the version or hash of a resource that is updated",
            find: foresight::unlisted,
        },
        Check {
            looks_for: "a known value taken from an argument that its create rewrites",
            find: foresight::rewritten,
        },
    ],
};

fn detect(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    // Where only the spelling changed, the causes about spelling name the same culprit.
    if symptom.kind != InconsistentFinalPlan
        || symptom.is_cosmetic() && !matches!(symptom.relation, Some(Relation::NullAndEmpty | Relation::NullAndZero))
    {
        return None;
    }
    let is_lookup = |fit: &Fit| fit.strength < Strong && symptom.was_null();
    if let Some(fit) = upstream::find(symptom, evidence)
        .filter(|fit| !symptom.is_cosmetic() && symptom.actions().is_none() && !is_lookup(fit))
    {
        let is_rewritten = fit.culprit.as_ref().is_some_and(Suspect::is_argument);
        let rewritten = "this resource is only the victim: {upstream_value} was planned as it is configured, and then stored in another form";
        return Some(fit.saying(if is_rewritten { rewritten } else { VICTIM }));
    }
    let fit = by_shape(symptom)?;
    let Some(trail) = &symptom.trail else { return Some(fit) };
    let has_upstream = trail.origins.iter().any(|origin| match evidence.graph.plan {
        Some(_) => {
            [Fate::Kept, Fate::Unknown].into_iter().any(|fate| !evidence.graph.suspects_at(origin, fate).is_empty())
        }
        None => origin.reference().is_some(),
    });
    Some(if has_upstream || trail.gap().is_some() { fit } else { Fit::new(RuledOut) })
}

fn by_shape(symptom: &Symptom<'_>) -> Option<Fit> {
    let is_opaque = symptom.texts().is_some_and(|(before, _)| is_hash(before) || instant(before).is_some());
    let is_own = symptom.path.len() == symptom.leaf.len() + 1 && is_computed_name(&symptom.leaf);
    match symptom.change() {
        Change::ValueChanged if symptom.is_swap() && (is_opaque || is_own) => {
            let strength = if is_own { Weak } else { Fair };
            strength.because("The value can be derived from another resource's attributes.")
        }
        Change::ValueChanged if symptom.is_swap() => {
            Good.because("One real value became another, so what feeds it changed during apply.")
        }
        Change::ValueChanged if symptom.is_filled() && !symptom.was_null() => Fair
            .because("An empty value was filled in, as when an update upstream sets an attribute for the first time."),
        Change::SetElementUncorrelated
            if symptom
                .element()
                .is_some_and(|element| !element.any(&|part: &Value| part.is_null() || part.is_unknown())) =>
        {
            Fair.because("The planned element is wholly known, so one of its values really changed.")
        }
        Change::ElementVanished | Change::LengthChanged => {
            Fair.because("The collection can be built from another resource's attribute.")
        }
        Change::ValueChanged | Change::ElementAppeared | Change::SetElementUncorrelated | Change::Sensitive => {
            Weak.because("The value can come from another resource that changed during apply.")
        }
        _ => None,
    }
}

fn cures(subject: &Subject<'_, '_>) -> Vec<Remedy> {
    let all = [cures::module_switch, cures::read_back, cures::sibling, cures::as_configured, cures::floating];
    all.into_iter().filter_map(|cure| cure(subject)).collect()
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    [re_run(), target()].into_iter().chain(cures(situation)).collect()
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    fn beside_warning(after: &str) -> String {
        let warning = "[WARN] Provider \"x\" produced an unexpected new value for x_y.z, but we are tolerating it because it is using the legacy plugin SDK.";
        format!(
            "{warning}\n      - .n: was cty.NumberIntVal(4), but now cty.NumberIntVal({after})\n{}",
            final_plan(&changed("a_b.c .size", "4", "5"))
        )
    }

    #[test]
    fn a_warning_with_the_same_values_confirms_it_and_names_the_culprit() {
        assert_eq!(diagnosis(&beside_warning("5")), "stale-upstream-value confirmed");
        assert_eq!(
            explain(&beside_warning("5")).incidents[0].workarounds[1].commands[0],
            "terraform apply -target=x_y.z"
        );
    }

    #[test]
    fn a_warning_with_other_values_names_nobody() {
        assert_eq!(diagnosis(&beside_warning("6")), "stale-upstream-value likely");
        assert_eq!(explain(&beside_warning("6")).incidents[0].culprit, None);
    }

    #[test]
    fn not_after_apply() {
        assert!(!suggests(&result(&changed("a_b.c .size", "4", "5")), "stale-upstream-value"));
    }
}
