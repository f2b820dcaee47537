use super::prelude::*;
use super::upstream;
use crate::catalogue::hazards::{Defaulted, Exposure};

pub(super) static RULE: Rule = Rule {
    id: CauseId::UnknownInSet,
    title: "A set element could not be matched",
    verdict: "one field in an element of {attribute} changed, often from null to a default, so the element no longer matches its plan",
    explanation: "A set's elements have no keys, and are matched by their whole value. If any known field differs, Terraform finds \
        no match and prints only the planned element. Unknown fields match anything, so look at the null and known ones.",
    signs: "An object in a set \"does not correlate\". The error never says which field changed.",
    for_authors: "Avoid defaults and computed fields inside sets, and return null for what was configured as null. A list or a map \
        can be matched by position or key.",
    party: Party::Provider,
    example: (
        InconsistentFinalPlan,
        r#"example_release.app .set: planned set element cty.ObjectVal(map[string]cty.Value{"name":cty.StringVal("tag"), "type":cty.NullVal(cty.String), "value":cty.UnknownVal(cty.String)}) does not correlate with any element in actual"#,
    ),
    detect,
    remedies,
    checks: &[Check {
        looks_for: "a set with unknown values whose defaults an old provider fills in late",
        find: foresee,
    }],
};

fn detect(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    let fit = by_shape(symptom)?;
    match symptom.trail.as_ref().filter(|_| symptom.kind == InconsistentFinalPlan) {
        Some(trail) => Some(with_unknown_input(fit, &evidence.graph, trail)),
        None => Some(fit),
    }
}

/// An element is planned otherwise while a value in the set is unknown, so what makes it unknown is to blame.
fn with_unknown_input(fit: Fit, graph: &Graph<'_>, trail: &Trail) -> Fit {
    let reads = graph.suspects(trail, Fate::ReadLate);
    let mut unknowns = graph.suspects(trail, Fate::Unknown);
    unknowns.retain(|unknown| graph.plan.is_some() || unknown.action != Some(Action::Update));
    match (reads.first(), unknowns.first()) {
        (Some(read), _) => upstream::delayed(
            fit.because(reason!("The set holds {}, which is read only during apply.", read)),
            &reads,
            graph,
        ),
        (None, Some(unknown)) => {
            fit.because(reason!("The set holds {}, which is known only during apply.", unknown)).blaming_one(&unknowns)
        }
        _ => fit,
    }
}

fn foresee(graph: &Graph<'_>, forecasts: &mut Vec<Forecast>) {
    for row in Defaulted::all() {
        // Few releases do this, so without a version it would mostly be a false alarm.
        let exposure = graph.provider_version(row.releases().provider()).map(|_| graph.exposure(&row.releases()));
        for (victim, values) in
            written(graph, &|instance| instance.resource_type() == row.resource && exposure > Some(Exposure::Spared))
        {
            let elements = values.after.get(row.attribute).map_or(&[][..], Value::elements);
            let has_null = elements.iter().any(|element| element.get(row.field).is_some_and(Value::is_null));
            if !has_null || !elements.iter().any(|element| element.any(&Value::is_unknown)) {
                continue;
            }
            let path = format!(".{}", row.attribute);
            let fit = Fit::new(if exposure == Some(Exposure::Exposed) { Good } else { Fair })
                .because(reason!("An element has null for {}, and one holds an unknown value.", row.field));
            let fit = graph
                .trail(&victim.address, &path)
                .into_iter()
                .fold(fit, |fit, trail| with_unknown_input(fit, graph, &trail));
            let summary = reason!(
                "This release of the provider fills in {} during apply, and {} will then not match its plan.",
                row.field,
                &path
            );
            forecasts.push(Forecast {
                cures,
                ..Forecast::new(&victim.address, &path, fit, summary, "Apply what the unknown value comes from first.")
            });
        }
    }
}

fn cures(subject: &Subject<'_, '_>) -> Vec<Remedy> {
    subject
        .fit
        .culprit
        .as_ref()
        .and_then(|culprit| subject.graph.delay(culprit))
        .and_then(|_| cures::without_delay(subject))
        .into_iter()
        .collect()
}

fn by_shape(symptom: &Symptom<'_>) -> Option<Fit> {
    match symptom.element() {
        Some(element @ Value::Map(_)) if element.any(&|part| part.is_null() || part.is_unknown()) => {
            Good.because("The element has null or unknown fields, which the provider can have filled in or emptied.")
        }
        Some(Value::Map(_)) => Fair.because("The element is an object, of which any field can have changed."),
        None if symptom.change() == Change::SetElementUncorrelated => Fair.because("A set element has no match."),
        None if symptom.change() == Change::LengthChanged && symptom.sentence.says("set length") => {
            Weak.because("Elements with unknown fields can count as one in a set.")
        }
        None if symptom.sentence.says("count in plan") => {
            Weak.because("The size of a set with unknown elements is itself uncertain.")
        }
        _ => None,
    }
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let set_fields = Remedy {
        title: "Set the element's optional fields explicitly",
        detail: "Give each field that is marked as null the value that the provider uses by default. Its documentation names that value.",
        fails_when: Some("The field that changed is another one."),
        ..match_value()
    };
    if situation.is_final_plan() {
        [re_run()].into_iter().chain(cures(situation)).chain([set_fields, target(), upgrade_provider()]).collect()
    } else {
        vec![set_fields, upgrade_provider()]
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    fn uncorrelated(element: &str) -> String {
        result(&format!("a_b.c .rule: planned set element {element} does not correlate with any element in actual"))
    }

    #[test]
    fn fires_on_an_object_with_a_null_field() {
        assert_eq!(
            diagnosis(&uncorrelated(r#"cty.ObjectVal(map[string]cty.Value{"a":cty.NullVal(cty.Bool)})"#)),
            "unknown-in-set likely"
        );
    }

    #[test]
    fn not_on_a_plain_string() {
        assert!(!suggests(&uncorrelated(r#"cty.StringVal("admin")"#), "unknown-in-set"));
    }
}
