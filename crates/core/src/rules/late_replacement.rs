use super::prelude::*;
use super::upstream;
use crate::catalogue::hazards::{Exposure, Replacing};

pub(super) static RULE: Rule = Rule {
    id: CauseId::LateReplacement,
    title: "An update that became a replacement",
    verdict: "an input was unknown in the plan, and its real value turned a planned update into a replacement",
    explanation: "Whether a change forces replacement can depend on its value. While that was unknown, the provider planned an \
        update. A replacement is planned from nothing, so every computed attribute is then reported too, as fallout.",
    signs: "The planned action changed. Without that line, several attributes that became unknown at once suggest it. A plan \
        confirms it, and names the unknown input.",
    for_authors: "Require replacement in the plan whenever an input that can force it is unknown.",
    party: Party::Provider,
    example: (
        InconsistentFinalPlan,
        "aws_batch_compute_environment.jobs changed the planned action from Update to DeleteThenCreate",
    ),
    detect,
    remedies,
    checks: &[Check { looks_for: "an unknown input that can turn an update into a replacement", find: foresee }],
};

fn detect(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    let fit = match symptom.actions() {
        _ if symptom.kind != InconsistentFinalPlan => return None,
        Some((before, after)) if before.replaces() && after.replaces() => return None,
        Some((Action::Update, after)) if after.replaces() => Fit { foretells_replacement: true, ..Fit::new(Strong) },
        Some((before, _)) if before.replaces() => Fit {
            title: Some("A replacement that was not needed"),
            verdict: Some(
                "an input was unknown in the plan and turned out unchanged, so the planned replacement was not needed",
            ),
            ..Fit::new(Good)
        },
        Some((_, after)) => Fit {
            title: Some("The planned action changed"),
            verdict: Some("something that the plan did not know changed what has to be done to this resource"),
            foretells_replacement: after.replaces(),
            ..Fit::new(Fair)
        },
        None => Fit { foretells_replacement: true, ..from_fallout(symptom, evidence)? },
    };
    Some(with_unknown_input(fit, evidence))
}

/// The line about the action is often left out of a paste, and its fallout kept.
fn from_fallout(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    if symptom.change() != Change::BecameUnknown || evidence.action().is_some_and(|action| action != Action::Update) {
        return None;
    }
    let unknowns = evidence.leading().filter(|other| other.change() == Change::BecameUnknown).count();
    let is_reset = evidence
        .leading()
        .any(|other| other.before().is_some_and(Value::is_zero) && other.after().is_some_and(Value::is_null));
    let is_identity = matches!(symptom.path.as_str(), ".id" | ".arn" | ".uid" | ".self_link");
    let strength = match unknowns {
        _ if unknowns > 3 || is_reset || is_identity && unknowns > 1 => Good,
        _ if unknowns > 1 || is_identity => Fair,
        _ => Faint,
    };
    strength.because("What is computed becomes unknown when a resource is planned anew. Look for an error that says `changed the planned action`.")
}

fn with_unknown_input(fit: Fit, evidence: &Evidence<'_>) -> Fit {
    let (graph, victim) = (&evidence.graph, evidence.victim());
    let Some(trail) = graph.feeds(victim) else { return fit };
    let is_unknown = |origin: &&Rc<Origin>| {
        let is_so =
            |values: &Values| values.after.all_at(&origin.feeds).iter().any(|(_, value)| value.any(&Value::is_unknown));
        !matches!(origin.end, End::Constant(_) | End::Variable) && evidence.planned().is_none_or(is_so)
    };
    let mut inputs: Vec<(&Rc<Origin>, Vec<Suspect>)> = Vec::new();
    for origin in trail.origins.iter().filter(is_unknown).take(64) {
        let alone = Trail { origins: vec![Rc::clone(origin)], ..Trail::default() };
        inputs.push((origin, graph.traced_suspects(victim, &origin.feeds, &alone, Fate::Unknown)));
    }
    inputs.retain(|(_, sources)| evidence.planned().is_some() || !sources.is_empty());
    let is_listed = |origin: &Origin| {
        Replacing::of(evidence.resource_type())
            .flat_map(|row| row.paths)
            .any(|listed| path::overlap(listed, &origin.feeds))
    };
    // An update keeps an id, and a value that chooses between others can choose one that forces replacement.
    let is_new = |source: &Suspect| source.action != Some(Action::Update) || !upstream::is_identity(&source.path);
    let weight = |(origin, sources): &(&Rc<Origin>, Vec<Suspect>)| {
        (is_listed(origin), sources.iter().any(is_new), origin.passage.is_deciding)
    };
    let heaviest = inputs.iter().map(weight).max();
    inputs.retain(|input| Some(weight(input)) == heaviest);
    let Some((origin, _)) = inputs.first() else { return fit };
    let is_proven = fit.strength == Strong && evidence.planned().is_some();
    let fit = fit.along(origin).because(reason!("The argument {} is known only during apply.", &origin.feeds));
    let sources: Vec<Suspect> = inputs.into_iter().flat_map(|(_, sources)| sources).collect();
    if is_proven { fit.rated(Proven) } else { fit }.blaming_one(&sources)
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    const NAME_TAKEN: &str =
        "The resource has `create_before_destroy` and a fixed name, which is still taken. Use a name prefix.";
    if !situation.fit.foretells_replacement {
        return vec![re_run(), target(), make_known()];
    }
    let is_chosen = situation.fit.origin.as_ref().is_some_and(|origin| origin.passage.is_deciding);
    let known = Remedy {
        title: "Make the input that decides it known in the plan",
        detail: "Give the argument at the start of the trail a constant, or build it from variables. Which value is yours to choose: with the \
            present one, the plan shows an update, and with another it shows the replacement.",
        ..make_known()
    };
    let replacing = cures::announced_replacement(situation)
        .into_iter()
        .chain([re_run(), target()])
        .chain(cures::floating(situation));
    let mut remedies: Vec<Remedy> = replacing.map(|remedy| Remedy { fails_when: Some(NAME_TAKEN), ..remedy }).collect();
    remedies.insert(if is_chosen || remedies[0].id != RemedyId::Replace { 0 } else { remedies.len() }, known);
    remedies
}

fn foresee(graph: &Graph<'_>, forecasts: &mut Vec<Forecast>) {
    let is_exposed = |instance: &Instance<'_>| {
        instance.action == Action::Update
            && instance.has_unknowns
            && Replacing::of(instance.resource_type()).next().is_some()
    };
    for (victim, values) in written(graph, &is_exposed) {
        for hazard in Replacing::of(victim.resource_type())
            .filter(|hazard| hazard.applies(&values.after) && graph.exposure(&hazard.releases()) != Exposure::Spared)
        {
            let unknown = hazard.paths.iter().filter(|path| values.after.at(path).is_some_and(Value::is_unknown));
            let mut traced = unknown.filter_map(|path| Some((*path, graph.trail(&victim.address, path)?)));
            let Some((path, trail)) = traced.find(|(_, trail)| trail.is_configured || trail.gap().is_some()) else {
                continue;
            };
            let summary = reason!(
                "This is planned as an update, but a new value of {} forces a replacement, and the apply will then fail.",
                path
            );
            let mut fit = Fit::new(if hazard.certain { Good } else { Fair })
                .because(reason!("{} is known only after apply.", path));
            fit.reasons.extend(hazard.fixed_in.map(|fixed| {
                reason!("From {} on, the provider shows the replacement in the plan.", Fact::words(fixed))
            }));
            let fit = fit.blaming_all(&graph.traced_suspects(&victim.address, path, &trail, Fate::Unknown));
            let advice = "Apply what the value comes from first. The second plan then shows the replacement, which destroys this resource: read it before you approve it.";
            forecasts.push(Forecast {
                advice_risk: Destructive,
                url: hazard.source,
                cures: |subject| {
                    let cost = "Destroys and recreates this resource, which the plan shows as an update.";
                    cures::announced_replacement(subject)
                        .map(|cure| Remedy { risk: Destructive, cost, ..cure })
                        .into_iter()
                        .collect()
                },
                ..Forecast::new(&victim.address, path, fit, summary, advice)
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::report::Danger;
    use crate::rules::sample::*;

    #[test]
    fn fires_on_the_action_and_folds_its_fallout() {
        let errors = final_plan("a_b.c .arn: was known, but now unknown")
            + &final_plan("a_b.c changed the planned action from Update to DeleteThenCreate");
        let incident = &explain(&errors).incidents[0];
        assert_eq!(diagnosis(&errors), "late-replacement likely");
        assert_eq!(incident.findings.iter().map(|finding| finding.fallout).collect::<Vec<_>>(), [true, false]);
        assert!(incident.workarounds.iter().all(|workaround| workaround.risk == Danger::Destructive));
    }

    #[test]
    fn not_on_a_flipped_order() {
        assert!(!suggests(
            &final_plan("a_b.c changed the planned action from CreateThenDelete to DeleteThenCreate"),
            "late-replacement"
        ));
    }
}
