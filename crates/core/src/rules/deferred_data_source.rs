use super::prelude::*;
use super::upstream;
use crate::base::shape::is_resource_id;
use crate::base::text::any_glob;
use crate::catalogue::hazards::{Deferred, Exposure};

pub(super) static RULE: Rule = Rule {
    id: CauseId::DeferredDataSource,
    title: "A data source read only during apply",
    verdict: "a data source was read only during apply, usually because of `depends_on`, and the plan had null for its result",
    explanation: "`depends_on`, on a data source or on its module, puts the read off until apply whenever the dependency changes. \
        An attribute that the provider has not marked as computed is then planned as null, where it should be unknown.",
    signs: "Null became an id or another plain value. A plan confirms it, or rules it out. Without one, a data source that \
        the log shows being read in the middle of the apply makes it likely.",
    for_authors: "Mark the data source's `id`, and every other attribute that a read fills in, as `Computed`.",
    party: Party::UpstreamProvider,
    example: (InconsistentFinalPlan, r#"example_server.web .image_id: was null, but now cty.StringVal("114690387")"#),
    detect,
    remedies,
    checks: &[Check { looks_for: "null taken from a data source that is read only during apply", find: foresee }],
};

fn detect(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    if symptom.kind != InconsistentFinalPlan {
        return None;
    }
    if !symptom.is_filled() {
        return nested_null(symptom, evidence);
    }
    let text = symptom.after().and_then(|after| after.primitive_text());
    let is_id = any_glob(&["*id", "*arn", "image"], &symptom.leaf) || text.is_some_and(is_resource_id);
    let fit = match (symptom.was_null(), is_id) {
        (true, true) => Fair.because("Null became an id, which is what a lookup returns."),
        (true, false) => Weak.because("Null became a value, as it does when a lookup runs late."),
        _ => Faint.because("An empty value was filled in, as it is when a lookup runs late."),
    }?;
    let graph = &evidence.graph;
    let logged = |fit: Fit| match graph.logged().late_read.filter(|_| symptom.was_null()) {
        Some(event) => fit.rated(Good).because(reason!("The log shows a read during apply: {}.", event)),
        None => fit,
    };
    let Some(trail) = &symptom.trail else { return Some(logged(fit)) };
    let mut reads = graph.traced_suspects(evidence.victim(), &symptom.path, trail, Fate::ReadAsNull);
    if reads.is_empty() {
        reads = graph.unseen(trail, true);
        reads.retain(|read| read.reference().is_some_and(|reference| !reference.waits.is_empty()));
    }
    reads.retain(|read| !read.is_argument());
    let Some(read) = reads.first() else {
        let is_open = trail.gap().is_some() && (graph.plan.is_none() || graph.logged().has_reads)
            || !graph.suspects(trail, Fate::ReadLate).is_empty();
        return Some(if is_open { logged(fit) } else { Fit::new(RuledOut) });
    };
    let is_proven = read.is_certain && graph.planned(&read.address, &read.path).is_some_and(Value::is_null);
    let fit = fit.rated(if is_proven {
        Proven
    } else if read.action.is_some() {
        Strong
    } else {
        Good
    });
    Some(upstream::delayed(
        fit.because(reason!("The attribute comes from {}, whose read is put off until apply.", read)),
        &reads,
        graph,
    ))
}

/// How often a value is null, or holds null as an encoded document does.
fn nulls(value: &Value) -> usize {
    value.revealed().as_str().map_or(usize::from(value.is_null()), |text| text.matches("null").count())
}

/// Inside a set or a text, the null is not the error's subject. A document shows it, and else the catalogue may know.
fn nested_null(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    let mut reads =
        evidence.graph.suspects(symptom.trail.as_ref().filter(|_| !symptom.is_cosmetic())?, Fate::ReadAsNull);
    let lost_null = symptom.values().is_some_and(|(before, after)| nulls(before) > nulls(after));
    reads.retain(|read| !read.is_argument() && (lost_null || Deferred::of(read.resource_type(), &read.path).is_some()));
    let fit = Strong.because(reason!(
        "The attribute is built from {}, which is planned as null when its read is put off.",
        reads.first()?
    ))?;
    Some(upstream::delayed(fit, &reads, &evidence.graph))
}

fn cures(subject: &Subject<'_, '_>) -> Vec<Remedy> {
    cures::set_on_data_source(subject).into_iter().chain(cures::without_delay(subject)).collect()
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let again = Remedy {
        detail: "What the data source waited for is applied now, so a new plan can read it at once.",
        ..re_run()
    };
    let others = [Remedy { title: "Apply what the data source waits for first", ..target() }, upgrade_provider()];
    [again].into_iter().chain(cures(situation)).chain(others).collect()
}

fn foresee(graph: &Graph<'_>, forecasts: &mut Vec<Forecast>) {
    if graph.plan.is_none_or(|plan| plan.instances.iter().all(|instance| instance.action != Action::Read)) {
        return;
    }
    let is_data = |origin: &Origin| {
        origin
            .reference()
            .is_none_or(|reference| Address::scan(&reference.pattern).is_some_and(|address| address.is_data()))
    };
    for (victim, trail) in fed_by(graph, false, &is_data) {
        let mut seen = std::collections::HashSet::new();
        let reads_late = |origin: &&Rc<Origin>| {
            matches!(origin.end, End::Gap(_)) || !graph.suspects_at(origin, Fate::ReadAsNull).is_empty()
        };
        for origin in trail
            .origins
            .iter()
            .filter(reads_late)
            .filter(|origin| !origin.passage.is_deciding && seen.insert(&origin.feeds))
        {
            let fed = graph.planned_values(victim).map(|values| values.after.all_at(&origin.feeds)).unwrap_or_default();
            let is_encoded =
                |value: &Value| origin.passage.is_altered && origin.reference().is_some() && nulls(value) > 0;
            let Some((path, value)) = fed.into_iter().find(|(_, value)| value.is_unset() || is_encoded(value)) else {
                continue;
            };
            let alone = Trail { origins: vec![Rc::clone(origin)], ..Trail::default() };
            let reads = graph.traced_suspects(victim, &path, &alone, Fate::ReadAsNull);
            let Some(read) = reads.first() else { continue };
            let hazard = Deferred::of(read.resource_type(), &read.path);
            let exposure = hazard.map(|hazard| graph.exposure(&hazard.releases()));
            // Every object has an id, while another attribute can rightly stay null, unless the last read filled it in.
            let held = graph.planned_values(victim).and_then(|values| values.before.at(&path));
            let is_filled_in = read.path == ".id"
                || held.is_some_and(|held| {
                    held.primitive_text().is_some() && !held.is_zero() && nulls(held) < nulls(value)
                })
                || hazard.is_some_and(|hazard| hazard.certain) && exposure == Some(Exposure::Exposed);
            let strength = if read.surely_feeds() && is_filled_in && nulls(value) > 0 { Good } else { Fair };
            let fit = Fit::new(strength).because(reason!("{} is null in the plan, where it should be unknown.", read));
            let summary = reason!(
                "{} is planned with null from a data source that is read only during apply, and will then have a value.",
                &path
            );
            let forecast = Forecast::new(
                victim,
                &path,
                upstream::delayed(fit, &reads, graph),
                summary,
                "Apply what the data source waits for first.",
            );
            forecasts.extend((exposure != Some(Exposure::Spared)).then_some(Forecast {
                cures,
                url: hazard.and_then(|hazard| hazard.source),
                ..forecast
            }));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    const FILLED: &str = r#"a_b.c .zone: was null, but now cty.StringVal("eu")"#;

    #[test]
    fn fires_on_a_read_in_the_middle_of_the_apply() {
        let log = format!("x_y.z: Modifying...\ndata.a_zone.z: Read complete after 1s\n{}", final_plan(FILLED));
        assert_eq!(diagnosis(&log), "deferred-data-source likely");
    }

    #[test]
    fn a_read_during_the_plan_is_no_evidence() {
        let log = format!("data.a_zone.z: Read complete after 1s\nx_y.z: Modifying...\n{}", final_plan(FILLED));
        assert_eq!(diagnosis(&log), "unknown-input-dropped possible");
    }
}
