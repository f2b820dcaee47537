use super::prelude::*;
use super::{adopt, upstream};
use crate::base::text::any_glob;
use crate::catalogue::facts::{Omitted, Respelt};
use crate::diff::Relation;

pub(super) static RULE: Rule = Rule {
    id: CauseId::NullVsEmpty,
    title: "Null against an empty value",
    verdict: "nothing of substance differs: {attribute} is null on one side, and empty, 0 or false on the other",
    explanation: "Most APIs, and Go itself, do not tell \"not set\" from empty, but Terraform does. The provider gave one form \
        where the plan had the other. It often starts with a provider release that adds an attribute, or changes SDK.",
    signs: "One value is null and the other is `\"\"`, `[]` or `{}`. Null against 0 or false can as well be a default of the \
        server, which has the same remedy.",
    for_authors: "Keep whichever form the plan had when the API returns nothing, or refuse the empty form in a validator.",
    party: Party::Provider,
    example: (InconsistentResult, r#"example_team.ops .description: was null, but now cty.StringVal("")"#),
    detect,
    remedies,
    checks: &[Check { looks_for: "empty values in a manifest that the server drops", find: foresee }],
};

fn detect(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    let is_all = evidence.leading().all(|other| other.relation == Some(Relation::NullAndEmpty));
    let strength = match (symptom.relation, symptom.kind) {
        (Some(Relation::NullAndEmpty | Relation::NullAndZero), InvalidPlan) => Fair,
        (Some(Relation::NullAndEmpty), InconsistentResult) if is_all => Proven,
        // Beside a real difference, this one is the lesser matter.
        (Some(Relation::NullAndEmpty), _) => {
            if is_all {
                Strong
            } else {
                Good
            }
        }
        (Some(Relation::NullAndZero), _) => Good,
        _ if symptom.element().is_some_and(|element| element.any(&Value::is_null)) => {
            return Weak.because("The element has a null field, which can have become an empty one.");
        }
        _ if symptom.change() == Change::Sensitive => {
            return Faint.because("Hidden differences have often been null against empty.");
        }
        _ => return None,
    };
    let fit = strength.because("Both values mean \"not set\" to the provider.")?;
    Some(match symptom.kind {
        InconsistentFinalPlan if evidence.is_built_in() || upstream::find(symptom, evidence).is_some() => {
            upstream::rewriter(fit, symptom, evidence)
        }
        // This resource's provider can have made the one of the other, and so can that of a resource which it refers to.
        InconsistentFinalPlan => Fit { party: Some(Party::Unknown), ..fit },
        _ => fit,
    })
}

fn foresee(graph: &Graph<'_>, forecasts: &mut Vec<Forecast>) {
    for (victim, values) in
        written(graph, &|instance| Omitted::all().iter().any(|row| row.resource == instance.resource_type()))
    {
        let Some((path, value, _)) = omitted(victim.resource_type(), &values.after).into_iter().next() else {
            continue;
        };
        let summary = reason!(
            "The server leaves a field out when it is {}, so the apply will fail after it has written the object.",
            value
        );
        let fit = Fit::new(Good).because(reason!("{} is such a field.", &path));
        let fit = adopt::at_literal(fit, graph, &victim.address, &path);
        forecasts.push(Forecast {
            cures: |subject| vec![adopt::stored_values(subject, omitted)],
            fails_after_writing: true,
            ..Forecast::new(&victim.address, &path, fit, summary, "Leave the field out.")
        });
    }
}

/// The fields of a planned manifest that the server leaves out.
fn omitted<'v>(resource_type: &str, planned: &'v Value) -> Vec<adopt::Restated<'v>> {
    let is_listed =
        |path: &str| Omitted::all().iter().any(|row| row.resource == resource_type && any_glob(row.paths, path));
    let fields = Respelt::of(resource_type, planned).map(|_| adopt::manifest_leaves(resource_type, planned));
    let empty = fields.into_iter().flatten().filter(|(path, value)| {
        (value.is_empty() || **value == Value::Bool(false))
            && is_listed(path)
            && !adopt::is_exempt(resource_type, planned, path)
    });
    empty.map(|(path, value)| (path, value, Value::Null)).collect()
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let explicit = Remedy {
        fails_when: Some("The attribute cannot be set, or the provider refuses that value."),
        ..match_value()
    };
    let explicit = adopt::later_values(situation, explicit);
    if situation.is_final_plan() {
        vec![re_run(), explicit, upgrade_provider()]
    } else {
        [explicit].into_iter().chain(adopt::exemption(situation)).chain([upgrade_provider()]).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_an_empty_list_that_became_null() {
        assert_eq!(
            diagnosis(&result("a_b.c .ids: was cty.ListValEmpty(cty.String), but now null")),
            "null-vs-empty confirmed"
        );
    }

    #[test]
    fn not_on_true_that_became_null() {
        assert!(!suggests(&result("a_b.c .on: was cty.True, but now null"), "null-vs-empty"));
    }
}
