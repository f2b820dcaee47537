use super::adopt;
use super::prelude::*;
use crate::base::shape::is_computed_name;

pub(super) static RULE: Rule = Rule {
    id: CauseId::ProviderBug,
    title: "The provider breaks its own rules",
    verdict: "the provider returned something that contradicts the configuration or its own schema",
    explanation: "A provider may not plan another value than the configured one, set an attribute that is not computed, leave \
        anything unknown after apply, or alter a value on its way. Here the message's last sentence is right.",
    signs: "An invalid plan, object or result, or a value that came back with added quotes or of the wrong type. Old releases \
        of Terraform refused some valid plans in the same words.",
    for_authors: "A default needs `Computed`. Leave configured values alone, unknown ones too. After apply, give every unknown a \
        value or null on every path, also in an update that calls no API.",
    party: Party::Provider,
    example: (InvalidResult, "example_mailbox.info .password"),
    detect,
    remedies,
    checks: &[],
};

fn detect(symptom: &Symptom<'_>, _: &Evidence<'_>) -> Option<Fit> {
    let is_quoted = symptom
        .texts()
        .is_some_and(|(before, after)| before != after && before.trim_matches('"') == after.trim_matches('"'));
    match symptom.kind {
        InconsistentFunctionResult if symptom.is_provider_function => {
            Strong.because("A provider's function must give the same result whenever it has the same arguments.")
        }
        _ if symptom.change() == Change::StillUnknown => {
            Strong.because("A provider must give every attribute a value or null.")
        }
        InvalidPlan | InvalidResult | InvalidObject if symptom.is_bare_headline() => {
            Fair.because("Most errors of this kind are the provider's.")
        }
        InvalidPlan => Good.because("A plan has to keep what the configuration says."),
        InvalidResult | InvalidObject => Good.because("What the provider returned does not fit its own schema."),
        InconsistentResult if is_quoted => {
            Strong.because("The value gained or lost quotes, which is a slip in converting it.")
        }
        InconsistentResult if symptom.change() == Change::TypeChanged => {
            Good.because("The result has another type than the plan.")
        }
        InconsistentResult
            if symptom.is_emptied()
                || matches!(
                    symptom.change(),
                    Change::ElementVanished | Change::ObjectVanished | Change::LengthChanged
                ) =>
        {
            Weak.because("The provider can have lost the value between the API's answer and state.")
        }
        InconsistentResult if symptom.form.is_some() => {
            Faint.because("The provider can have mixed up the value between the API's answer and state.")
        }
        _ => None,
    }
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let symptom = situation.symptom;
    let explicit = Remedy {
        title: "Set {attribute} explicitly",
        detail: "A configured value is known, so the provider has nothing to fill in.",
        fails_when: Some("The attribute cannot be set."),
        cost: "Destroys nothing, but the value is yours to choose.",
        ..match_value()
    };
    let as_planned = Remedy {
        title: "Configure the value that the provider plans",
        detail: "The plan and the configuration then agree.",
        risk: Caution,
        cost: "Destroys nothing, but gives up any other value that you wanted there.",
        ..explicit.clone()
    };
    match symptom.kind {
        InvalidPlan if symptom.before().is_some_and(|configured| configured.is_unknown()) => {
            vec![make_known(), target(), upgrade_provider()]
        }
        InvalidPlan
            if symptom.after().is_some_and(|planned| !planned.is_unknown())
                && !symptom.sentence.says("count in plan") =>
        {
            vec![adopt::later_values(situation, as_planned), upgrade_provider()]
        }
        InvalidResult if symptom.change() == Change::StillUnknown && !is_computed_name(&symptom.leaf) => {
            vec![explicit, upgrade_provider()]
        }
        _ => vec![upgrade_provider()],
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_a_value_that_gained_quotes() {
        assert_eq!(diagnosis(&result(&changed("a_b.c .ratio", "1:1", "\"1:1\""))), "provider-bug likely");
    }

    #[test]
    fn not_on_a_final_plan_whatever_its_last_sentence_says() {
        assert!(!suggests(&final_plan(&changed("a_b.c .ratio", "1:1", "2:1")), "provider-bug"));
    }
}
