use super::adopt;
use super::prelude::*;
use crate::catalogue::facts::{Dropped, Mirror};

pub(super) static RULE: Rule = Rule {
    id: CauseId::ServerOverride,
    title: "The API changed or dropped a setting",
    verdict: "the API did not keep what was configured for {attribute}, so that setting may not be in force",
    explanation: "The API accepted the request, but changed or ignored a value: one that your plan or tier does not allow, that \
        another setting overrides, or that it never returns.",
    signs: "After apply, a configured value is another one, or is gone. A late read and a mapping bug in the provider look the same.",
    for_authors: "Refuse the value while planning if the API will not keep it. Keep the configured value for what the API never returns.",
    party: Party::Provider,
    example: (
        InconsistentResult,
        r#"example_app.web .tier: was cty.StringVal("premium"), but now cty.StringVal("basic")"#,
    ),
    detect,
    remedies,
    checks: &[Check { looks_for: "fields of a manifest that the server never returns", find: foresee }],
};

fn detect(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    const DROPPED: &str = "The result lacks something that the plan had.";
    match symptom.change() {
        _ if symptom.kind != InconsistentResult => None,
        Change::ValueChanged if symptom.is_emptied() && dropped(evidence.resource_type(), &symptom.path).is_some() => {
            Strong
                .because("The server takes this field and never returns it.")
                .map(|fit| fit.saying("the server stores {attribute} in another field, and does not return it"))
        }
        Change::ValueChanged if symptom.is_swap() => {
            Fair.because("The result holds another value than the one that was sent.")
        }
        Change::ValueChanged if symptom.is_emptied() => Fair.because(DROPPED),
        Change::ElementVanished => Fair.because(DROPPED),
        Change::ObjectVanished if !symptom.is_absent() => Fair.because(DROPPED),
        Change::LengthChanged if symptom.counts().is_some_and(|(before, after)| after < before) => {
            Fair.because(DROPPED)
        }
        Change::SetElementUncorrelated if symptom.before().is_some_and(|element| !element.is_collection()) => {
            Fair.because(DROPPED)
        }
        Change::SetElementUncorrelated => Weak.because("The API can have changed a field of the element."),
        _ => None,
    }
}

/// The row for a field that the server takes and never returns.
fn dropped(resource_type: &str, path: &str) -> Option<&'static Dropped> {
    Dropped::all().iter().find(|row| {
        row.resource == resource_type && path::overlap(row.path, &Mirror::configured_path(resource_type, path))
    })
}

fn in_returned_form(subject: &Subject<'_, '_>) -> Vec<Remedy> {
    let cure = |row: &Dropped| {
        cures::in_returned_form(subject, row, subject.graph.trail(subject.address(), row.path).as_deref())
    };
    dropped(subject.resource_type(), subject.path).map(cure).into_iter().collect()
}

fn foresee(graph: &Graph<'_>, forecasts: &mut Vec<Forecast>) {
    for row in Dropped::all() {
        for (victim, values) in written(graph, &|instance| instance.resource_type() == row.resource) {
            if row.applies(&values.after)
                && values.after.at(row.path).is_some_and(|given| !given.is_unset())
                && !adopt::is_exempt(row.resource, &values.after, row.path)
            {
                let fit = adopt::at_literal(
                    Fit::new(Good).because(reason!("The plan sets {}.", row.path)),
                    graph,
                    &victim.address,
                    row.path,
                );
                let summary = reason!(
                    "The server never returns {}, so the apply will fail after it has written the object.",
                    row.path
                );
                forecasts.push(Forecast {
                    cures: in_returned_form,
                    fails_after_writing: true,
                    ..Forecast::new(
                        &victim.address,
                        row.path,
                        fit,
                        summary,
                        "Give the setting in the form that the server returns.",
                    )
                });
            }
        }
    }
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let returned_form = in_returned_form(situation);
    if !returned_form.is_empty() && situation.symptom.is_emptied() {
        return returned_form;
    }
    let give_up = Remedy {
        title: "Accept what the API keeps",
        detail: "Do this only once you know why the API refused the other value.",
        risk: Caution,
        cost: "Destroys nothing, but gives up the setting that you wanted.",
        ..match_value()
    };
    [refresh()]
        .into_iter()
        .chain(adopt::exemption(situation))
        .chain([adopt::later_values(situation, give_up), upgrade_provider()])
        .collect()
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
