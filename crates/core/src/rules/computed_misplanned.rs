use super::prelude::*;
use crate::base::shape::is_computed_name;
use crate::catalogue::facts::{Mirror, Rendered};
use crate::diff::instant;

pub(super) static RULE: Rule = Rule {
    id: CauseId::ComputedMisplanned,
    title: "A computed attribute was planned as known",
    verdict: "this resource's own provider planned a known value for {attribute}, which it computes only later",
    explanation: "A provider must plan as unknown whatever an update can change. It kept the old value of a status, a time, a \
        revision or a hash, or marked it as unknown only on the second plan.",
    signs: "A value became unknown, or the attribute has a name that users do not set, or a time or revision moved forward. \
        A plan shows whether the configuration sets the attribute.",
    for_authors: "Remove `UseStateForUnknown` from what can change, or mark the attribute as unknown whenever its inputs change or are unknown.",
    party: Party::Provider,
    example: (
        InconsistentResult,
        r#"example_secret.db .last_updated: was cty.StringVal("2026-06-05T09:12:06Z"), but now cty.StringVal("2026-06-15T22:46:49Z")"#,
    ),
    detect,
    remedies,
    checks: &[],
};

fn detect(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    let is_result = symptom.kind == InconsistentResult;
    // The keys of a map are the user's own, and say nothing of the schema.
    let is_named = is_computed_name(&symptom.leaf) && !symptom.path.ends_with("\"]")
        || is_result && matches!(symptom.root(), "status" | "output");
    let fit = match symptom.change() {
        _ if !is_result && symptom.kind != InconsistentFinalPlan || symptom.is_cosmetic() => None,
        Change::BecameUnknown => Good.because("Only the resource's own provider can make a known value unknown."),
        Change::ValueChanged if is_result && moved_forward(symptom) => {
            Strong.because("A time or revision moved forward, as an update makes it do.")
        }
        Change::ValueChanged if is_named && is_result && !symptom.was_null() => {
            Good.because("The name is that of an attribute which providers compute.")
        }
        Change::ValueChanged | Change::Sensitive if is_named => {
            Fair.because("The name is that of an attribute which providers compute.")
        }
        Change::ValueChanged
            if !is_result && symptom.was_null() && symptom.after().is_some_and(|after| after.is_collection()) =>
        {
            Fair.because(
                "A collection that the provider computes looks the same, if it plans null in place of unknown.",
            )
        }
        Change::ValueChanged | Change::SetElementUncorrelated => {
            Weak.because("The provider can compute this attribute where the configuration does not set it.")
        }
        Change::Sensitive => Faint.because("The provider can compute a part of this attribute."),
        _ => None,
    }?;
    let Some(trail) = symptom.trail.as_ref().filter(|trail| trail.gap().is_none()) else { return Some(fit) };
    let is_mirror = Mirror::of(evidence.resource_type()).is_some_and(|mirror| mirror.attribute == symptom.root());
    Some(match trail.is_configured {
        true if symptom.change() == Change::ValueChanged && (trail.is_from_source || !is_mirror) => fit.at_most(Weak),
        true => fit,
        false
            if is_result && symptom.was_null() || Rendered::of(evidence.resource_type(), symptom.root()).is_some() =>
        {
            fit
        }
        false => fit
            .rated(Strong)
            .because("The configuration does not set this attribute, so the planned value is the provider's own."),
    })
}

fn moved_forward(symptom: &Symptom<'_>) -> bool {
    let is_counter = crate::base::text::contains_any(
        &symptom.leaf,
        &["version", "revision", "generation", "serial", "time", "deployed", "updated", "modified"],
    );
    let number = |text: &str| text.parse::<i64>().ok().filter(|_| is_counter && !symptom.leaf.contains("timeout"));
    let position = |text: &str| instant(text).or_else(|| number(text));
    symptom.texts().is_some_and(|(before, after)| {
        position(before).zip(position(after)).is_some_and(|(before, after)| after > before)
    })
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let after_update = Remedy {
        detail: "After an update, state holds the new value, and the next plan is most often clean.",
        ..re_run()
    };
    match () {
        () if situation.is_final_plan() => vec![re_run(), target(), upgrade_provider()],
        () if situation.state.may_be_tainted => vec![refresh(), untaint(), upgrade_provider(), after_update],
        () => vec![after_update, upgrade_provider()],
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_a_revision_that_went_up() {
        assert_eq!(
            diagnosis(&result("a_b.c .revision: was cty.NumberIntVal(4), but now cty.NumberIntVal(5)")),
            "computed-misplanned likely"
        );
    }

    #[test]
    fn not_on_a_size_that_went_up() {
        assert_eq!(
            diagnosis(&result("a_b.c .size: was cty.NumberIntVal(4), but now cty.NumberIntVal(5)")),
            "server-override possible"
        );
    }
}
