//! Ranks the causes, and assembles the report.

mod account;
mod assembly;
#[cfg(test)]
mod catalogue_tests;
mod changes;
mod fault;
mod finding;
mod fixes;
pub(crate) mod gate;
mod grade;
mod ignore;
mod incident;
pub(crate) mod involved;
mod known_issue;
mod lists;
pub mod measure;
pub(crate) mod notes;
mod options;
mod questions;
mod ranking;
pub mod reference;
mod risks;
mod summary;
mod trail;
mod workarounds;

use std::collections::BTreeMap;

use assembly::Assembly;
use changes::Lister;
use involved::Involved;
use lists::Kept;
pub(crate) use lists::Lists;
pub use options::Options;
use summary::Failures;

use crate::advice::run::UnitState;
use crate::base::order::Order;
use crate::base::{Error, folder};
use crate::evidence::context::{self, Context, Trails};
use crate::evidence::{coverage, function_error, masking, unnamed};
use crate::model::Material;
use crate::model::note::{Note, PlanFlaw};
use crate::model::plan::Plan;
use crate::report::{OtherError, PlanSummary, Report, RunSteps};

pub(crate) struct Analysis {
    pub report: Report,
    /// What the report rests on. Empty unless it was asked for.
    pub involved: Involved,
}

pub(crate) fn analyse(material: &mut Material<'_>, options: &Options, trails: Trails) -> Result<Analysis, Error> {
    let mut kept = Kept::default();
    let mut analysis = analyse_into(material, options, trails, &mut kept)?;
    (analysis.report.incidents, analysis.report.changes) = (kept.incidents, kept.changes);
    Ok(analysis)
}

/// The report lacks what `lists` was given.
pub(crate) fn analyse_into(
    material: &mut Material<'_>,
    options: &Options,
    trails: Trails,
    lists: &mut dyn Lists,
) -> Result<Analysis, Error> {
    prepare(material, options)?;
    let material = &*material;
    let mut context = Context::new(material, trails);
    let mut assembly = Assembly { involved: (trails == Trails::Kept).then(Involved::default), ..Assembly::default() };
    let (failures, runs) = explain_failures(material, &mut context, &mut assembly, lists);
    let fixes_of_failures = (failures.count > 0).then(|| std::mem::take(&mut assembly.fixes));
    let listed = listed_plans(material);
    let risks::Foreseen { risks, ignored } = if listed.is_empty() && failures.count == 0 {
        risks::of_source(material, &mut context, &mut assembly)
    } else {
        risks::of_plans(&mut context, &listed, &mut assembly)
    };
    let (patch, patches_held_back) =
        fixes_of_failures.unwrap_or(assembly.fixes).joined(&material.source, options.unsafe_fixes);
    let listers = || listed.iter().enumerate().map(|(index, at)| Lister { plan: &material.plans[*at], index, options });
    listers().flat_map(Lister::changes).for_each(|change| lists.add_change(change));
    let other_error = |(run, headline): &(usize, String)| OtherError {
        summary: headline.clone(),
        unit: material.log.runs[*run].unit.clone(),
    };
    let notes = [
        &material.notes[..],
        &plan_notes(material, &listed),
        &context.notes,
        &assembly.notes,
        &account::bad_blocks(material, &context),
    ]
    .concat();
    let mut report = Report {
        schema: 1,
        summary: String::new(),
        incidents: Vec::new(),
        changes: Vec::new(),
        risks,
        drift: listers().flat_map(Lister::drift).collect(),
        outputs: listers().flat_map(Lister::outputs).collect(),
        checked: if material.plans.iter().all(Plan::is_printed) { Vec::new() } else { risks::checked() },
        notes: notes::worded(&notes, material),
        plans: Vec::new(),
        unread_plans: material.unread_plans,
        other_errors: material.log.other_errors.iter().map(other_error).collect(),
        patch,
        patches_held_back,
        redacted: false,
        answers: material.answers.by_id(),
        runs,
        account: account::of(material, &context, &notes, ignored),
    };
    material.plans.iter().try_for_each(Plan::check_depth)?;
    let verdicts = summary::of_plans(&report, material, &listed);
    let summarise = |(at, verdict): (&usize, String)| PlanSummary {
        name: plan_name(material, *at, &listed),
        printed: material.plans[*at].is_printed(),
        verdict,
    };
    report.plans = listed.iter().zip(verdicts).map(summarise).collect();
    report.summary = failures.summary().unwrap_or_else(|| summary::without_failures(&report));
    Ok(Analysis { report, involved: assembly.involved.unwrap_or_default() })
}

/// Masks what is sensitive, names the victims that an error does not, and takes the user's choices.
fn prepare(material: &mut Material<'_>, options: &Options) -> Result<(), Error> {
    if options.show_sensitive && !options.redact {
        masking::unmask(material);
    } else {
        masking::mask(material);
    }
    if let Some(root) = &options.root {
        name_root(material, root)?;
    }
    for (at, victim) in function_error::victims(material) {
        material.log.diagnostics[at].address = Some(victim);
    }
    for (at, address) in unnamed::victims(material) {
        material.notes.push(Note::AddressFromSource { address: address.clone() });
        material.log.diagnostics[at].address = Some(address);
    }
    options.answers.iter().try_for_each(|(id, answer)| material.answers.set(id, answer))
}

/// What an apply can destroy depends on every failure of its unit, so all are looked at before one is written.
fn explain_failures<'a>(
    material: &'a Material<'a>,
    context: &mut Context<'a>,
    assembly: &mut Assembly<'a>,
    lists: &mut dyn Lists,
) -> (Failures, Vec<RunSteps>) {
    let all: Vec<_> = context::groups(material).iter().map(|group| context.evidence(group)).collect();
    let mut units: BTreeMap<Option<&str>, UnitState<'_>> = BTreeMap::new();
    for evidence in &all {
        units.entry(evidence.graph.unit()).or_default().add(evidence);
    }
    let mut failures = Failures::default();
    for evidence in all {
        let incident = incident::report(&evidence, &units[&evidence.graph.unit()], assembly);
        context.note_stops(&evidence.graph);
        failures.add(&incident);
        lists.add_incident(incident);
    }
    (failures, units.iter().filter_map(|(unit, state)| state.steps(*unit)).collect())
}

fn name_root(material: &mut Material<'_>, root: &str) -> Result<(), Error> {
    let (source, folder) = (&mut material.source, folder::join("", root));
    if !source.folders.contains_key(&folder) && !source.units.contains_key(&folder) {
        return Err(Error::NoSuchRoot(crate::base::text::visible(root).into_owned()));
    }
    source.named_root = Some(folder);
    Ok(())
}

fn plan_notes(material: &Material<'_>, listed: &[usize]) -> Vec<Note> {
    let mut notes = Vec::new();
    for &at in listed {
        let plan = &material.plans[at];
        notes.extend(coverage::flaws(plan).into_iter().map(|flaw| Note::Plan(at, flaw)));
        // Above an error, a printed plan is the record of what failed, and nothing that is still to be checked.
        if plan.is_printed() && material.log.diagnostics.is_empty() {
            notes.push(Note::Plan(at, PlanFlaw::Printed));
        }
    }
    notes
}

/// The plans to list. A printed one counts once however often a log echoes it, and not at all beside its own JSON.
fn listed_plans(material: &Material<'_>) -> Vec<usize> {
    let (plans, mut seen) = (&material.plans, std::collections::HashSet::new());
    if !plans.iter().any(Plan::is_printed) {
        return (0..plans.len()).collect();
    }
    let is_new = |at: &usize| {
        let listed = plans[*at].instances.iter().filter(|instance| instance.is_listed());
        let mut actions: Vec<_> = listed.map(|instance| (instance.address.as_str(), instance.action)).collect();
        actions.order_by_key(|(address, _)| *address);
        match plans[*at].header.printed_by.map(|run| material.log.runs[run].unit.as_deref()) {
            None => {
                seen.insert((None, actions));
                true
            }
            Some(unit) => !seen.contains(&(None, actions.clone())) && seen.insert((Some(unit), actions)),
        }
    };
    (0..plans.len()).filter(is_new).collect()
}

fn plan_name(material: &Material<'_>, at: usize, listed: &[usize]) -> String {
    let header = &material.plans[at].header;
    let name = &material.names[header.position.input];
    let place = listed.partition_point(|other| *other < at);
    let is_beside_another = [place.wrapping_sub(1), place + 1].iter().any(|near| {
        listed.get(*near).is_some_and(|other| material.plans[*other].header.position.input == header.position.input)
    });
    match header.printed_by.and_then(|run| material.log.runs[run].unit.as_ref()) {
        Some(unit) => format!("{name}, unit {unit}"),
        None if is_beside_another => format!("{name}, line {}", header.position.line),
        None => name.clone(),
    }
}
