use super::prelude::*;
use crate::catalogue::facts::Merged;

pub(super) static RULE: Rule = Rule {
    id: CauseId::DefaultTags,
    title: "Default tags merged with an unknown tag",
    verdict: "one tag's value was unknown in the plan, and the provider planned {attribute} without it and its neighbours",
    explanation: "The provider merges its default tags or labels with the resource's own. If one value is unknown, from \
        `timestamp()`, a random id or another resource, it plans the merged map as known and leaves keys out. The key in \
        the error is often not the unknown one.",
    signs: "The path is `tags_all`, `terraform_labels` or `effective_labels`. A plan confirms it where the resource's tags are \
        unknown and the merged map is not. One known tag that became another is not this cause.",
    for_authors: "Plan the merged map as unknown whenever the resource's or the provider's map is not wholly known.",
    party: Party::Provider,
    example: (InconsistentFinalPlan, r#"aws_vpc.main .tags_all: new element "team" has appeared"#),
    detect,
    remedies,
    checks: &[Check { looks_for: "unknown tags beside a known merged map of tags", find: foresee }],
};

fn detect(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    let merged = Merged::named(symptom.root())?;
    let fit =
        Fit::new(Fair).because(reason!("{} is the map in which the provider merges its defaults.", merged.attribute));
    if symptom.kind != InconsistentFinalPlan {
        return Some(fit);
    }
    let unknown = unknown_tag(&evidence.graph, evidence.victim(), merged);
    // The provider keeps the old map where a tag is unknown, so a known tag can seem to change.
    if symptom.is_swap() && symptom.texts().is_some() && unknown.is_none() {
        let is_time = symptom.texts().is_some_and(|(_, after)| crate::diff::instant(after).is_some());
        let is_also_given = evidence.leading().any(|other| other.root() == merged.given);
        return (is_time && !is_also_given && symptom.trail.is_none()).then(|| fit.rated(Good));
    }
    let usual = if symptom.change() == Change::ElementAppeared { Strong } else { Good };
    let Some(unknown) = unknown else { return Some(fit.rated(usual)) };
    let is_proven = unknown.strength == Proven && evidence.graph.plan.is_some();
    Some(Fit { reasons: [fit.reasons, unknown.reasons].concat(), ..unknown }.rated(if is_proven {
        Proven
    } else {
        Strong
    }))
}

/// The sign of a tag that is unknown in the plan while the merged map is known. `Proven` if the input shows that tag.
fn unknown_tag(graph: &Graph<'_>, address: &str, merged: &Merged) -> Option<Fit> {
    let (path, given) = (format!(".{}", merged.attribute), format!(".{}", merged.given));
    let planned = graph.planned(address, &path);
    if planned.is_some_and(|map| map.any(&Value::is_unknown)) || planned.is_none() && graph.plan.is_some() {
        return None;
    }
    let trail = graph.trail(address, &path);
    let is_volatile = |origin: &&Rc<Origin>| matches!(&origin.end, End::Function(Some(name)) if name == "timestamp" || name == "uuid");
    let volatile = trail.iter().flat_map(|trail| &trail.origins).find(is_volatile);
    let mut sources =
        trail.as_ref().map(|trail| graph.traced_suspects(address, &given, trail, Fate::Unknown)).unwrap_or_default();
    sources.retain(|source| graph.plan.is_some() || source.action != Some(Action::Update));
    let fit = match volatile {
        Some(origin) => Fit::new(if origin.passage.is_conditional { Good } else { Proven }).along(origin),
        None => Fit::new(if sources.iter().any(Suspect::surely_feeds) { Proven } else { Good }).blaming_one(&sources),
    };
    let Some(values) = graph.plan.and_then(|plan| Some(plan.values(plan.instance(address)?))) else {
        return fit
            .origin
            .is_some()
            .then(|| fit.because("A tag comes from something that is known only during apply."));
    };
    if values.after.get(merged.given).is_some_and(|tags| tags.any(&Value::is_unknown)) {
        return Some(fit.rated(Proven).because(reason!(
            "In the plan, {} is not wholly known, but {} is.",
            merged.given,
            merged.attribute
        )));
    }
    let has = |side: &Value, map: &str, key: &str| side.get(map).is_some_and(|map| map.get(key).is_some());
    let is_given = |key: &str| has(&values.after, merged.given, key);
    // One unknown value makes all defaults vanish, so a default that is still there clears the plan.
    let keeps_defaults = planned?.members().iter().any(|(key, _)| !is_given(key)) || planned == Some(&Value::NotShown);
    let trail = trail.filter(|_| !keeps_defaults)?;
    let may_be_unknown = fit.origin.is_some()
        || !trail.is_from_source && trail.origins.iter().any(|origin| !matches!(origin.end, End::Constant(_)));
    let lost = values.before.get(merged.attribute).into_iter().flat_map(Value::members).find(|(key, _)| !is_given(key));
    let is_computed = fit.origin.is_some() || planned?.is_unset() && (trail.reads_outside() || trail.gap().is_some());
    match lost
        .filter(|_| may_be_unknown && graph.plan.is_some_and(|plan| plan.header.has_defaults) || fit.origin.is_some())
    {
        Some((key, _)) => Some(fit.because(reason!(
            "The provider's default tags are computed, and {} loses all of them, such as {}.",
            merged.attribute,
            &Value::string(key)
        ))),
        None if is_computed && values.before.is_null() => {
            Some(fit.because(reason!(
                "The provider's default tags are computed, and {} has none of them.",
                merged.attribute
            )))
        }
        None => None,
    }
}

/// Defaults that were removed on purpose look the same. But a refresh that cannot see the defaults takes them for the
/// resource's own tags, which shows as a drift in those alone.
fn has_drifted(plan: &crate::model::plan::Plan<'_>, address: &str, merged: &Merged) -> bool {
    plan.drift_of(address).is_some_and(|drift| {
        let [given, all] =
            [merged.given, merged.attribute].map(|name| [&drift.before, &drift.after].map(|side| side.get(name)));
        given[0] != given[1] && all[0] == all[1] && given[1] == all[1]
    })
}

fn foresee(graph: &Graph<'_>, forecasts: &mut Vec<Forecast>) {
    let Some(plan) = graph.plan else { return };
    let may_be_hit = |instance: &Instance<'_>| {
        let may_be_merged = plan.header.has_defaults
            || plan.is_printed()
            || Merged::all().iter().any(|merged| instance.may_be_unknown(merged.given));
        may_be_merged && Merged::all().iter().any(|merged| instance.may_hold(merged.attribute))
    };
    for (victim, _) in written(graph, &may_be_hit) {
        let signs =
            Merged::all().iter().filter_map(|merged| Some((merged, unknown_tag(graph, &victim.address, merged)?)));
        let Some((merged, fit)) = signs.into_iter().next() else { continue };
        let is_likely =
            fit.strength == Proven || victim.action == Action::Update && has_drifted(plan, &victim.address, merged);
        let summary = reason!(
            "A tag seems to be unknown, yet {} is planned as known, so the apply would fail when the tags appear.",
            merged.attribute
        );
        let advice =
            "Make every tag known in the plan: use a variable, or `plantimestamp()` in place of `timestamp()`.";
        forecasts.push(Forecast {
            cures: |subject| cures::plan_time(subject).into_iter().collect(),
            ..Forecast::new(
                &victim.address,
                &format!(".{}", merged.attribute),
                fit.rated(if is_likely { Good } else { Fair }),
                summary,
                advice,
            )
        });
    }
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    const EVERY_TIME: Option<&str> =
        Some("A tag comes from `timestamp()` or `uuid()`, which are unknown in every plan.");
    let known = cures::plan_time(situation).unwrap_or_else(|| Remedy {
        title: "Make every tag known in the plan",
        detail: "Look in `default_tags` and in this resource's tags for a value that is computed. For the time, \
            `plantimestamp()` is known in the plan. It needs Terraform 1.5.",
        cost: "Destroys nothing. A tag that holds the time updates every tagged resource on every apply.",
        ..make_known()
    });
    let variable = Remedy {
        method: "tag-variable",
        title: "Pass the tag in as a variable",
        detail: "A release number or commit id from the pipeline is known in the plan, and changes only when you release.",
        risk: Caution,
        cost: "Destroys nothing, but the tag gets another value.",
        ..edit()
    };
    let upgrade = Remedy {
        detail: "Newer releases cope with an unknown value in a resource's own tags.",
        fails_when: Some("The unknown value is in `default_tags`."),
        ..upgrade_provider()
    };
    let passing = [
        Remedy { fails_when: EVERY_TIME, ..re_run() },
        Remedy { title: "Apply the resource that the tag comes from first", fails_when: EVERY_TIME, ..target() },
    ];
    let is_always_unknown =
        situation.fit.origin.as_ref().is_some_and(|origin| matches!(origin.end, End::Function(Some(_))));
    [known, variable].into_iter().chain(passing.into_iter().filter(|_| !is_always_unknown)).chain([upgrade]).collect()
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_the_merged_map_and_does_not_lead_with_a_re_run() {
        let error = final_plan(r#"a_b.c .tags_all: new element "x" has appeared"#);
        assert_eq!(diagnosis(&error), "default-tags likely");
        assert_eq!(explain(&error).incidents[0].workarounds[0].id, "make-known");
    }

    #[test]
    fn not_on_a_resource_s_own_tags() {
        assert!(!suggests(&final_plan(r#"a_b.c .tags: new element "x" has appeared"#), "default-tags"));
    }
}
