//! What was unknown, or not yet read, when the plan was made.

use crate::base::value::Value;
use crate::catalogue::copies::CopiedArgument;
use crate::catalogue::hazards::{Hazard, HazardKind};
use crate::evidence::graph::Graph;
use crate::evidence::incident::Evidence;
use crate::evidence::observation::{Observation, Signs};
use crate::evidence::sign::Sign;
use crate::evidence::suspect::{PlannedAs, Suspect, are_akin};
use crate::evidence::symptom::Symptom;
use crate::evidence::unknown_inputs::{always_unknown, count_nulls};
use crate::model::trail::Trail;
use crate::report::Change;

pub(super) fn draw(symptom: &Symptom<'_>, evidence: &Evidence<'_>, signs: &mut Signs) {
    let (graph, victim) = (&evidence.graph, evidence.victim());
    if let Some(merged) = CopiedArgument::merged_map(symptom.root()) {
        signs.add_any(graph.unknown_tag(victim, merged));
    }
    if let Some(hazard) = Hazard::at(HazardKind::Rendered, evidence.resource_type(), &symptom.path) {
        signs.add_any(graph.unknown_rendering_input(victim, hazard));
    }
    if symptom.is_filled() {
        signs.add_any(late_read(symptom, evidence));
    }
    let Some(trail) = &symptom.trail else { return };
    if !symptom.is_filled() && !symptom.is_cosmetic() {
        signs.add_any(nested_late_read(symptom, graph, trail));
    }
    if symptom.change() == Change::SetElementUncorrelated || symptom.sentence.says("set length") {
        signs.add_any(graph.unknown_in_set(trail));
    } else if let Some(looping) = loop_over_unknown(symptom, graph, trail) {
        signs.add(looping);
    } else if !symptom.is_cosmetic() {
        signs.add_any(unknown_input(symptom, evidence, trail));
    }
}

fn late_read(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Observation> {
    let graph = &evidence.graph;
    let Some(trail) = &symptom.trail else { return late_read_in_log(symptom, graph) };
    let mut reads = graph.traced_suspects(evidence.victim(), &symptom.path, trail, PlannedAs::NullUntilRead);
    if reads.is_empty() {
        reads = graph.unseen_reads(trail);
        reads.retain(|read| read.reference().is_some_and(|reference| !reference.waits.is_empty()));
    }
    reads.retain(|read| !read.is_argument());
    if let Some(read) = reads.first() {
        let is_proved = read.is_certain && graph.planned(&read.address, &read.path).is_some_and(Value::is_null);
        let sign = if is_proved { Sign::NullUntilRead } else { Sign::ReadLate };
        return Some(sign.with(read).blaming_reads(&reads, graph));
    }
    let may_lie_beyond_gap = trail.gap().is_some() && (graph.plan.is_none() || graph.logged().has_reads);
    if may_lie_beyond_gap || !graph.suspects(trail, PlannedAs::ReadLate).is_empty() {
        return late_read_in_log(symptom, graph);
    }
    Some(Sign::NoLateRead.into())
}

fn late_read_in_log(symptom: &Symptom<'_>, graph: &Graph<'_>) -> Option<Observation> {
    let event = graph.logged().late_read?;
    symptom.was_null().then(|| Sign::ReadLateInLog.with(event))
}

/// Inside a set or a text, the null is not the error's subject. A document shows it, and else the catalogue may know.
fn nested_late_read(symptom: &Symptom<'_>, graph: &Graph<'_>, trail: &Trail) -> Option<Observation> {
    let has_lost_null = symptom.values().is_some_and(|(before, after)| count_nulls(before) > count_nulls(after));
    let is_listed = |read: &Suspect| Hazard::at(HazardKind::Deferred, read.resource_type(), &read.path).is_some();
    let mut reads = graph.suspects(trail, PlannedAs::NullUntilRead);
    // What is known of a read that has not happened is null, so a fallback has taken its place.
    let is_other_value = symptom.is_swap() || symptom.element().is_some() && !symptom.has_blank_fields();
    let has_no_rival = is_other_value && graph.suspects(trail, PlannedAs::Known).is_empty() && !trail.reads_outside();
    reads.retain(|read| !read.is_argument() && (has_lost_null || is_listed(read) || has_no_rival));
    Some(Sign::ReadLate.with(reads.first()?).blaming_reads(&reads, graph))
}

/// An argument that takes the syntax of blocks is planned with one element for a loop over an unknown value.
fn loop_over_unknown(symptom: &Symptom<'_>, graph: &Graph<'_>, trail: &Trail) -> Option<Observation> {
    let had_one_element = symptom.counts().is_some_and(|(before, _)| before == 1) && !symptom.sentence.says("block");
    if had_one_element { graph.loop_over_unknown(trail, symptom.root()) } else { None }
}

/// An input that was unknown, where the attribute was planned as known all the same.
fn unknown_input(symptom: &Symptom<'_>, evidence: &Evidence<'_>, trail: &Trail) -> Option<Observation> {
    let (graph, victim) = (&evidence.graph, evidence.victim());
    let is_about_value = matches!(
        symptom.change(),
        Change::ValueChanged | Change::ElementAppeared | Change::LengthChanged | Change::Sensitive
    );
    if !is_about_value || graph.planned(victim, &symptom.path).is_some_and(|planned| planned.any(&Value::is_unknown)) {
        return None;
    }
    let had_no_block = symptom.counts().is_some_and(|(before, _)| before == 0);
    let was_left_out = symptom.is_filled() || symptom.change() == Change::ElementAppeared || had_no_block;
    let mut sources = graph.traced_suspects(victim, &symptom.path, trail, PlannedAs::Unknown);
    sources.retain(|source| !source.path.is_empty());
    // Across a gap, any unknown attribute of the plan can seem to feed this one.
    sources.retain(|source| source.is_certain || are_akin(&crate::base::path::leaf(&source.path), &symptom.leaf));
    // Without a plan, a copy is surely unknown. So is what is new, but only a value that was left out points to that.
    sources
        .retain(|source| graph.plan.is_some() || was_left_out && source.is_created() || source.is_copy_of_argument());
    if let Some(first) = sources.first() {
        return Some(Sign::UnknownInput.with(first).blaming_all(&sources));
    }
    always_unknown(trail).map(|origin| Observation::from(Sign::AlwaysUnknownInput).along(origin))
}
