use super::prelude::*;
use crate::catalogue::facts::Rendered;
use crate::diff::instant;

pub(super) static RULE: Rule = Rule {
    id: CauseId::UnknownInputDropped,
    title: "An unknown input was planned as known",
    verdict: "{attribute} is set from a value that was unknown in the plan, but the provider planned it as empty or as its old value",
    explanation: "The legacy SDK shows a provider an unknown value as an empty one. Code that edits the plan then writes that back \
        as known. One unknown element can lose a whole map this way.",
    signs: "Null or an empty value became a real one, above all a whole map or list. A plan confirms it where the attribute \
        refers to something unknown, and is planned as known all the same.",
    for_authors: "Check that a value is known (`NewValueKnown`, `IsUnknown`) before a plan modifier or a diff suppressor touches it.",
    party: Party::Provider,
    example: (
        InconsistentFinalPlan,
        r#"example_bucket.logs .labels: was null, but now cty.MapVal(map[string]cty.Value{"build":cty.StringVal("a41f")})"#,
    ),
    detect,
    remedies,
    checks: &[Check { looks_for: "an attribute that is rendered from unknown inputs", find: foresee }],
};

fn detect(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    let rendered =
        Rendered::of(evidence.resource_type(), symptom.root()).filter(|_| symptom.kind == InconsistentFinalPlan);
    if let Some(fit) = rendered.and_then(|row| unknown_input(&evidence.graph, evidence.victim(), row)) {
        return Some(fit.saying("{attribute} was rendered in the plan without a value that was still unknown"));
    }
    let is_time = symptom.texts().is_some_and(|(before, after)| instant(before).and(instant(after)).is_some());
    let fit = match symptom.kind {
        InvalidPlan
            if symptom
                .values()
                .is_some_and(|(configured, planned)| configured.is_unknown() && !planned.is_unknown()) =>
        {
            return Fair.because("The configured value is unknown, and the provider planned a known one over it.");
        }
        InconsistentFinalPlan if symptom.is_filled() && symptom.after().is_some_and(Value::is_collection) => Good
            .because("A whole collection was missing from the plan, as happens when one of its elements is unknown."),
        InconsistentFinalPlan if symptom.is_filled() => {
            Fair.because("The planned value is what the legacy SDK shows in place of an unknown one.")
        }
        InconsistentFinalPlan if symptom.change() == Change::ElementAppeared => {
            Fair.because("The element can have been left out of the plan for being unknown.")
        }
        InconsistentFinalPlan if symptom.is_swap() && is_time => Fair.because(
            "Both values are times. `timestamp()` is unknown in a plan, and the old value can have been kept.",
        ),
        InconsistentFinalPlan
            if matches!(symptom.change(), Change::ValueChanged | Change::LengthChanged | Change::Sensitive) =>
        {
            Faint.because("The old value can have been kept in place of an unknown one.")
        }
        _ => None,
    }?;
    let Some(trail) = &symptom.trail else { return Some(fit) };
    let graph = &evidence.graph;
    let is_planned_known =
        graph.planned(evidence.victim(), &symptom.path).is_none_or(|value| !value.any(&Value::is_unknown));
    let mut unknowns = graph.traced_suspects(evidence.victim(), &symptom.path, trail, Fate::Unknown);
    // Without a plan, only what is new is surely unknown, and only a value that was filled in points to it.
    unknowns.retain(|unknown| {
        !unknown.path.is_empty()
            && (graph.plan.is_some() || fit.strength > Faint && unknown.action.is_some_and(Action::creates))
    });
    let is_volatile = |origin: &&Rc<Origin>| matches!(&origin.end, End::Function(Some(name)) if name == "timestamp" || name == "uuid");
    Some(match (unknowns.first().filter(|_| is_planned_known), trail.origins.iter().find(is_volatile)) {
        (Some(first), _) => {
            let reason = reason!(
                "The attribute comes from {}, which is unknown in the plan, yet it is planned as known.",
                first
            );
            fit.rated(Strong).because(reason).blaming_all(&unknowns)
        }
        (None, Some(origin)) => fit
            .rated(Strong)
            .along(origin)
            .because("The attribute comes from a function whose result is unknown in every plan."),
        _ if trail.origins.iter().all(|origin| matches!(origin.end, End::Constant(_) | End::Variable)) => {
            Fit::new(RuledOut)
        }
        _ => fit,
    })
}

/// The sign that an input of a rendered attribute was unknown. Without a plan, only what is new is surely so.
fn unknown_input(graph: &Graph<'_>, address: &str, row: &Rendered) -> Option<Fit> {
    row.inputs.iter().find_map(|input| {
        let path = format!(".{input}");
        let trail = graph.trail(address, &path);
        let mut sources =
            trail.map(|trail| graph.traced_suspects(address, &path, &trail, Fate::Unknown)).unwrap_or_default();
        sources.retain(|source| graph.plan.is_some() || source.action != Some(Action::Update));
        let is_unknown =
            graph.planned(address, &path).map_or(!sources.is_empty(), |value| value.any(&Value::is_unknown));
        is_unknown.then(|| {
            Fit::new(Strong).because(reason!("{} is not wholly known in the plan.", *input)).blaming_one(&sources)
        })
    })
}

fn foresee(graph: &Graph<'_>, forecasts: &mut Vec<Forecast>) {
    for row in Rendered::all() {
        for (victim, values) in
            written(graph, &|instance| instance.has_unknowns && instance.resource_type() == row.resource)
        {
            let is_known = |name: &&&str| values.after.get(name).is_some_and(|text| text.primitive_text().is_some());
            let Some(attribute) = row.attributes.iter().find(is_known) else { continue };
            let Some(fit) = unknown_input(graph, &victim.address, row) else { continue };
            let summary = reason!(
                "{} is rendered in the plan from a value that is not known yet, and will come out differently.",
                *attribute
            );
            let advice = "Apply what that value comes from first.";
            forecasts.push(Forecast::new(&victim.address, &format!(".{attribute}"), fit, summary, advice));
        }
    }
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let again = Remedy { fails_when: Some("The value is unknown in every plan, as `timestamp()` is."), ..re_run() };
    let is_time = situation.symptom.texts().is_some_and(|(_, after)| instant(after).is_some());
    let plan_time = cures::plan_time(situation);
    match () {
        () if !situation.is_final_plan() => vec![target(), make_known(), upgrade_provider()],
        () if is_time || plan_time.is_some() => vec![plan_time.unwrap_or_else(make_known), again, upgrade_provider()],
        () => vec![again, target(), make_known(), upgrade_provider()],
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_a_list_that_was_planned_as_null() {
        let error = final_plan(r#"a_b.c .records: was null, but now cty.ListVal([]cty.Value{cty.StringVal("x")})"#);
        assert_eq!(diagnosis(&error), "unknown-input-dropped likely");
    }

    #[test]
    fn not_on_a_list_that_stays_empty() {
        assert_eq!(
            diagnosis(&final_plan("a_b.c .records: was null, but now cty.ListValEmpty(cty.String)")),
            "null-vs-empty likely"
        );
    }
}
