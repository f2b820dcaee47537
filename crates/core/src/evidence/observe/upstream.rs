//! The upstream resource whose value changed under the victim.

use super::spelling::is_qualified;
use crate::base::path;
use crate::base::shape::{is_computed_name, is_counter_name};
use crate::base::value::Value;
use crate::catalogue::hazards::{Hazard, HazardKind};
use crate::catalogue::providers::stores_verbatim;
use crate::diff::Relation;
use crate::evidence::changed_text::{ChangedText, TELLING_LENGTH};
use crate::evidence::graph::Graph;
use crate::evidence::incident::Evidence;
use crate::evidence::observation::{Observation, Signs};
use crate::evidence::reason::Fact;
use crate::evidence::sign::Sign;
use crate::evidence::suspect::{PlannedAs, Suspect, are_akin, are_one_instance, prefer};
use crate::evidence::symptom::Symptom;
use crate::evidence::unknown_inputs::may_hide_null;
use crate::model::diagnostic::Diagnostic;
use crate::model::trail::{End, Origin, Trail};
use crate::report::Change;

pub(super) fn draw(symptom: &Symptom<'_>, evidence: &Evidence<'_>, signs: &mut Signs) {
    let echoes = evidence.warnings.echoes(symptom);
    let traced = symptom.trail.as_ref().and_then(|trail| {
        by_planned_value(symptom, evidence, trail)
            .or_else(|| by_traced_id(symptom, &evidence.graph, trail))
            .or_else(|| by_reference(symptom, &evidence.graph, trail))
    });
    if let Some(traced) = traced {
        let observation = confirmed_by_warning(&traced, &echoes).unwrap_or(traced);
        signs.add_any(
            observation.blame.culprit.as_ref().and_then(|culprit| changed_argument(symptom, evidence, culprit)),
        );
        return signs.add(observation);
    }
    if symptom.whole_trail().is_some_and(|trail| !has_upstream(trail, &evidence.graph)) {
        return signs.add(Sign::NothingUpstream);
    }
    // Source that does not lead to a resource says more than equal values do.
    if symptom.whole_trail().is_none_or(|trail| !trail.is_from_source) {
        signs.add_any(by_logged_id(symptom).or_else(|| by_warning(symptom, &echoes)));
    }
}

fn has_upstream(trail: &Trail, graph: &Graph<'_>) -> bool {
    if graph.plan.is_none() {
        return trail.origins.iter().any(|origin| origin.reference().is_some());
    }
    [PlannedAs::Known, PlannedAs::Unknown].into_iter().any(|planned_as| !graph.suspects(trail, planned_as).is_empty())
}

fn confirmed_by_warning(traced: &Observation, echoes: &[&Diagnostic]) -> Option<Observation> {
    traced.blame.suspects.iter().find_map(|suspect| {
        let warning = echoes.iter().find(|warning| warning.address.as_ref() == Some(&suspect.address))?;
        let culprit = Suspect { is_certain: true, ..suspect.clone() };
        Some(Sign::WarnedUpstream.with(suspect).with(Fact::Words(warning.quoted())).blaming_all(&[culprit]))
    })
}

fn by_logged_id(symptom: &Symptom<'_>) -> Option<Observation> {
    let address = symptom.id_holder.as_ref()?;
    Some(Sign::IdChanged.with(Fact::instance(address)).blaming_all(&[Suspect::named(address, ".id")]))
}

/// The trail leads to the id that the log shows changing as the value did.
fn by_traced_id(symptom: &Symptom<'_>, graph: &Graph<'_>, trail: &Trail) -> Option<Observation> {
    let address = symptom.id_holder.as_ref()?;
    let mut suspects = graph.suspects(trail, PlannedAs::Known);
    suspects.retain(|suspect| suspect.address == *address && suspect.path == ".id");
    let holder = suspects.into_iter().next()?;
    Some(Sign::IdChanged.with(Fact::instance(address)).blaming_all(&[holder]))
}

/// Any resource can count from 1 to 2, so short values need names that agree as well.
fn by_warning(symptom: &Symptom<'_>, echoes: &[&Diagnostic]) -> Option<Observation> {
    let (before, _) = symptom.texts()?;
    let is_flag = matches!(before, "true" | "false");
    let is_telling = |warning: &&Diagnostic| {
        before.len() >= TELLING_LENGTH || !is_flag && are_akin(&path::leaf(&warning.path), &symptom.leaf)
    };
    let mut echoes = echoes.to_vec();
    prefer(&mut echoes, is_telling);
    let first = echoes.first()?;
    let sign = if is_telling(first) { Sign::WarnedAlike } else { Sign::WarnedByChance };
    let suspect = |warning: &&Diagnostic| Some(Suspect::named(warning.address.as_ref()?, &warning.path));
    let suspects: Vec<Suspect> = echoes.iter().filter_map(suspect).collect();
    let address = Fact::instance(&suspects.first()?.address);
    Some(sign.with(address).with(Fact::Words(first.quoted())).blaming_one(&suspects))
}

/// The plan gives an upstream attribute the very value that the victim had, or the part of it that changed.
fn by_planned_value(symptom: &Symptom<'_>, evidence: &Evidence<'_>, trail: &Trail) -> Option<Observation> {
    let (graph, victim) = (&evidence.graph, evidence.victim());
    if symptom.change() != Change::ValueChanged || graph.plan.is_none() {
        return None;
    }
    let before = symptom.before()?;
    // Wrapping can have cost the error's copy of the value a space.
    let planned = graph.planned(victim, &symptom.path).filter(|planned| planned.primitive_text().is_some());
    let holders = graph.traced_holders(victim, &symptom.path, &trail.origins, planned.unwrap_or(before));
    let Some(first) = holders.first() else { return by_changed_part(symptom, evidence, trail) };
    // A second input, such as a function or a local, could have changed as well.
    let is_only_input =
        first.is_certain && are_one_instance(&holders) && trail.gap().is_none() && !trail.reads_outside();
    let observation = if is_only_input {
        Sign::OnlyInputIsUpstream.with(first).with(before)
    } else {
        Sign::UpstreamHoldsValue.with(first)
    };
    Some(observation.blaming_one(&holders))
}

fn by_changed_part(symptom: &Symptom<'_>, evidence: &Evidence<'_>, trail: &Trail) -> Option<Observation> {
    let (graph, (before, after)) = (&evidence.graph, symptom.texts()?);
    let text = ChangedText::new(before, after);
    let mut holders = graph.suspects(trail, PlannedAs::Known);
    holders.retain(|suspect| {
        let planned = graph.planned(&suspect.address, &suspect.path).and_then(Value::primitive_text);
        planned.is_some_and(|planned| text.is_changed_at(planned)) && !stores_verbatim(suspect.resource_type())
    });
    if holders.is_empty() {
        holders =
            graph.holders_across(trail.gap()?, evidence.victim(), &symptom.path, &|held| text.is_changed_at(held));
    }
    keep_likeliest(&mut holders, graph);
    Some(Sign::UpstreamHoldsValue.with(holders.first()?).blaming_one(&holders))
}

/// The victim is built from attributes that the run kept as known while it wrote their resource.
fn by_reference(symptom: &Symptom<'_>, graph: &Graph<'_>, trail: &Trail) -> Option<Observation> {
    let mut suspects = graph.suspects(trail, PlannedAs::Known);
    suspects.extend(left_out_of_creates(symptom, graph, trail));
    let is_written = !suspects.is_empty();
    if !is_written {
        suspects = graph.unseen_resources(trail);
        // What the log shows being created had no attribute to keep.
        suspects.retain(|suspect| graph.actor(&suspect.address).is_none());
    }
    suspects.retain(|suspect| !suspect.is_argument() || !stores_verbatim(suspect.resource_type()));
    suspects.retain(|suspect| !suspect.is_copy_of_argument());
    keep_likeliest(&mut suspects, graph);
    let first = suspects.first()?;
    let has_rival =
        if is_written { trail.origins.iter().any(|origin| can_change_outside(origin)) } else { trail.reads_outside() };
    let is_only_way = trail.is_from_source && !has_rival && trail.gap().is_none();
    // Of all that feeds a text, only the upstream's counter explains a number in it that goes up by one.
    let counts_up = symptom.texts().is_some_and(|(before, after)| ChangedText::new(before, after).counts_up_to(after));
    let is_its_counter = is_written && counts_up && is_counter_name(&path::leaf(&first.path));
    let stands_out = is_listed(first) || is_its_counter || is_only_way && !symptom.was_null();
    let sign = if is_written {
        if stands_out { Sign::UpstreamWritten } else { Sign::UpstreamAmongOthers }
    } else if is_listed(first) || stands_out && graph.actors().is_empty() {
        Sign::UpstreamInSource
    } else {
        // The log shows what was written, and this was not.
        return None;
    };
    Some(sign.with(first).blaming_one(&suspects))
}

/// A template that nothing writes is source, which is seldom edited between a plan and its apply.
fn can_change_outside(origin: &Origin) -> bool {
    match &origin.end {
        End::File { function, writers, .. } => function != "templatefile" || !writers.is_empty(),
        end => matches!(end, End::Function(_)),
    }
}

/// Without a plan: the victim's value was known, so what it takes of a new resource was known too, and can only be null.
fn left_out_of_creates(symptom: &Symptom<'_>, graph: &Graph<'_>, trail: &Trail) -> Vec<Suspect> {
    let holds_null = symptom.before().is_some_and(may_hide_null) && (symptom.is_swap() || symptom.is_cosmetic());
    if graph.plan.is_some() || !holds_null {
        return Vec::new();
    }
    let mut suspects = graph.suspects(trail, PlannedAs::Unknown);
    suspects.retain(|one| one.is_left_out_of_create() && !one.is_identity() && !stores_verbatim(one.resource_type()));
    suspects
}

/// Whether the catalogue knows the attribute to change unannounced.
fn is_listed(suspect: &Suspect) -> bool {
    let has = |kind| Hazard::at(kind, suspect.resource_type(), &suspect.path).is_some();
    has(HazardKind::Stale)
        || suspect.is_argument() && has(HazardKind::Rewritten)
        || suspect.is_left_out_of_create() && has(HazardKind::Zeroed)
}

fn keep_likeliest(suspects: &mut Vec<Suspect>, graph: &Graph<'_>) {
    prefer(suspects, |suspect| graph.stale_hazard(&suspect.address, &suspect.path).is_some());
    prefer(suspects, |suspect| is_listed(suspect) && !suspect.is_identity());
    prefer(suspects, |suspect| !suspect.passage().is_deciding);
    prefer(suspects, |suspect| !suspect.is_identity());
    prefer(suspects, |suspect| !suspect.is_argument());
    prefer(suspects, |suspect| is_computed_name(&path::leaf(&suspect.path)));
}

/// An argument is planned as it is configured, so its provider stored another form of it, or did not store it.
fn changed_argument(symptom: &Symptom<'_>, evidence: &Evidence<'_>, culprit: &Suspect) -> Option<Observation> {
    if culprit.is_left_out_of_create() {
        return Some(Sign::UpstreamLeftOut.with(culprit));
    }
    if !culprit.is_argument() {
        return None;
    }
    let is_other_word = symptom.is_swap() && symptom.relation == Some(Relation::Different) && !is_qualified(symptom);
    let is_passed_whole = symptom.texts().is_some() && !culprit.passage().is_altered;
    let is_literal =
        |trail: &Trail| trail.origins.iter().all(|origin| matches!(origin.end, End::Constant(_) | End::Variable));
    let is_given = evidence.graph.trail(&culprit.address, &culprit.path).is_some_and(|trail| is_literal(&trail));
    if is_other_word && is_passed_whole && is_given && !is_listed(culprit) {
        return Some(Sign::UpstreamArgumentLost.with(culprit).with(symptom.before()?));
    }
    Some(Sign::UpstreamArgumentRewritten.with(culprit))
}
