use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    id: "server-override",
    title: "The API changed or dropped a setting",
    verdict: "the API did not keep what was configured for {attribute}, so that setting may not be in force",
    explanation: "The API accepted the request, but changed or ignored a value: one that your plan or tier does not allow, that \
        another setting overrides, or that it never returns.",
    recognition: "After apply, a configured value is another one, or is gone. A late read and a mapping bug in the provider look the same.",
    for_authors: "Refuse the value while planning if the API will not keep it. Keep the configured value for what the API never returns.",
    example: (
        InconsistentResult,
        r#"example_app.web .tier: was cty.StringVal("premium"), but now cty.StringVal("basic")"#,
    ),
    signs: &[
        ServerDropsField,
        CameBackOther,
        CameBackUnset,
        PartLost,
        EmptyCameBackSet,
        CameBackOtherComputedName,
        SetElementCameBackOther,
    ],
    ruled_out_by: &[PlannedByProvider, SaidNotConfigured, ReadOnly, SaidKept],
    details: &[Configured, SaidConfigured, SaidNotKept],
    wordings: &[when(&[ServerDropsField], "the server stores {attribute} in another field, and does not return it")],
    checks: &[Check {
        looks_for: "fields of a manifest that the server never returns",
        find: foresee::dropped_fields,
        advice: "Give the setting in the form that the server returns.",
        cures: |subject| cures::in_returned_form(subject).into_iter().collect(),
        ..PLAIN_CHECK
    }],
    remedies,
    fixes: |_| &[&SEND_SETTING, &KEEP_CONFIGURED, &VALIDATE],
    ..PLAIN
};

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    if situation.shows(&[ServerDropsField])
        && let Some(returned_form) = cures::in_returned_form(situation)
    {
        return vec![returned_form];
    }
    let give_up = Remedy {
        title: "Accept what the API keeps",
        detail: "Do this only once you know why the API refused the other value.",
        risk: Caution,
        cost: "Destroys nothing, but gives up the setting that you wanted.",
        ..match_value()
    };
    [vec![refresh()], adopt::exempted_or_adopted(situation, give_up), vec![upgrade_provider()]].concat()
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_an_element_that_vanished() {
        assert_eq!(diagnosis(&result("a_b.c .tags: element 0 has vanished")), "server-override possible");
    }

    #[test]
    fn not_before_anything_was_sent() {
        assert!(!suggests(&final_plan("a_b.c .tags: element 0 has vanished"), "server-override"));
    }
}
