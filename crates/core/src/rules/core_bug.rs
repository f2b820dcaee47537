use super::prelude::*;
use crate::model::form::CORE_ACTION;

pub(super) static RULE: Rule = Rule {
    id: CauseId::CoreBug,
    title: "A bug in Terraform or OpenTofu",
    verdict: "{product} itself is at fault here, whatever the message says about the provider",
    explanation: "Some of the checks have been wrong themselves, or have been given wrong values by Terraform. The message \
        blames the provider all the same.",
    signs: "The order of a replacement flips, which no provider decides. Or the two values are the same, or are two unknowns. \
        Or many attributes at once are refused as not computed, as Terraform did to some providers before 1.1.5.",
    for_authors: "There is nothing to fix in the provider. State the lowest Terraform version that works.",
    party: Party::Terraform,
    example: (
        InconsistentFinalPlan,
        "null_resource.node changed the planned action from CreateThenDelete to DeleteThenCreate",
    ),
    detect,
    remedies,
    checks: &[],
};

fn detect(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    let is_refused_zero =
        |symptom: &Symptom<'_>| symptom.sentence.says("non-computed") && symptom.after().is_some_and(Value::is_zero);
    let is_unrefined_twin =
        |(before, after): (&Value, &Value)| before.any(&Value::is_unknown) && unrefined(before) == unrefined(after);
    match symptom.kind {
        _ if symptom.is_tolerated => None,
        _ if symptom.form == Some(&CORE_ACTION) => Proven.because("The message itself calls this a bug in the CLI."),
        _ if symptom.actions().is_some_and(|(before, after)| before.replaces() && after.replaces()) => {
            Strong.because("Only the order of the replacement changed, and no provider has a say in that.")
        }
        InconsistentFunctionResult if symptom.values().is_some_and(|(before, after)| before == after) => {
            Strong.because("The two results are the same.")
        }
        InvalidPlan if symptom.values().is_some_and(is_rounded) => Good
            .because("The numbers agree in their first 15 digits, as when one is rounded on its way to the provider."),
        InvalidPlan if symptom.values().is_some_and(is_unrefined_twin) => {
            Strong.because("The two values differ only in what is known about an unknown, which providers do not set.")
        }
        InvalidPlan if is_refused_zero(symptom) && evidence.age(Version(1, 1, 5)) != Age::Newer => {
            let strength =
                if evidence.leading().filter(|other| is_refused_zero(other)).count() >= 3 { Strong } else { Weak };
            strength
                .because("An empty default is refused, as Terraform before 1.1.5 did for providers that mix two SDKs.")
        }
        InvalidPlan if symptom.sentence.text.starts_with("existence") => {
            Weak.because("Terraform before 1.3.8 made up single blocks that the configuration lacks.")
        }
        _ if symptom.sentence.text.contains("received dynamic") => {
            Good.because("A value has lost its type, and the CLI is what decodes types.")
        }
        _ => None,
    }
}

fn is_rounded(values: (&Value, &Value)) -> bool {
    const FLOAT_DIGITS: usize = 15;
    let (Value::Number(one), Value::Number(other)) = values else { return false };
    one.len().min(other.len()) > FLOAT_DIGITS
        && one.find('.') == other.find('.')
        && one.get(..FLOAT_DIGITS) == other.get(..FLOAT_DIGITS)
}

fn unrefined(value: &Value) -> Value {
    let mut plain = value.clone();
    plain.edit(&mut |part| {
        if part.is_unknown() {
            *part = Value::unknown();
        }
    });
    plain
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    if situation.symptom.kind == InvalidPlan { vec![upgrade_cli()] } else { vec![upgrade_cli(), re_run()] }
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_unknowns_that_differ_in_refinement() {
        let sentence = "planned value cty.UnknownVal(cty.String) does not match config value cty.UnknownVal(cty.String).RefineNotNull()";
        assert_eq!(diagnosis(&invalid_plan(&format!("a_b.c .x: {sentence}"))), "core-bug likely");
    }

    #[test]
    fn not_on_a_known_value_planned_over_an_unknown() {
        let sentence = "planned value cty.True does not match config value cty.UnknownVal(cty.Bool)";
        assert!(!suggests(&invalid_plan(&format!("a_b.c .x: {sentence}")), "core-bug"));
    }
}
