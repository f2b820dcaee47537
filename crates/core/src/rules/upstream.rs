//! Finds the upstream resource whose value changed under the victim. Several causes differ only in how it changed.

use super::prelude::*;
use crate::base::shape::is_computed_name;
use crate::catalogue::facts::Family;
use crate::catalogue::hazards::{Rewritten, Stale};

/// `Proven` where a warning or a direct reference shows it, and less where a link is inferred.
pub(super) fn find(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    if symptom.kind != InconsistentFinalPlan {
        return None;
    }
    let traced = by_value(symptom, evidence).or_else(|| by_reference(symptom, evidence));
    let warned = evidence.warnings.echoes(symptom);
    let is_warned = |suspect: &str| warned.iter().any(|warning| warning.address.as_deref() == Some(suspect));
    let echo = |address: &str| {
        warned.iter().find(|warning| warning.address.as_deref() == Some(address)).map(|warning| {
            reason!(
                "A tolerated warning for {} has the same two values: {}.",
                Fact::instance(address),
                Fact::Words(warning.quoted())
            )
        })
    };
    match traced {
        Some((fit, suspects)) => Some(match suspects.iter().find(|suspect| is_warned(&suspect.address)) {
            Some(both) => fit
                .rated(Proven)
                .because(echo(&both.address)?)
                .blaming_all(&[Suspect { is_certain: true, ..both.clone() }]),
            // Any resource can go from 1 to 2. A reference says more.
            None => fit.blaming_one(&suspects),
        }),
        None if symptom.trail.as_ref().is_some_and(|trail| trail.is_from_source && trail.gap().is_none()) => None,
        None => {
            let suspect = |warning: &&crate::model::diagnostic::Diagnostic| {
                let address = warning.address.clone().unwrap_or_default();
                Suspect { address, path: warning.path.clone(), action: None, origin: None, is_certain: true }
            };
            let suspects: Vec<Suspect> = warned.iter().map(suspect).collect();
            // Any two flags agree half of the time.
            let is_flag = symptom.texts().is_none_or(|(before, _)| matches!(before, "true" | "false"));
            Some(
                Fit::new(if is_flag { Good } else { Proven })
                    .because(echo(&suspects.first()?.address)?)
                    .blaming_one(&suspects),
            )
        }
    }
}

/// The plan gives an upstream attribute the very value that the victim had.
fn by_value(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<(Fit, Vec<Suspect>)> {
    let (graph, trail) = (&evidence.graph, symptom.trail.as_ref()?);
    let before = symptom.before().filter(|_| symptom.change() == Change::ValueChanged && graph.plan.is_some())?;
    // Wrapping can have cost the error's copy of the value a space.
    let held = graph
        .planned(evidence.victim(), &symptom.path)
        .filter(|held| held.primitive_text().is_some())
        .unwrap_or(before);
    let carriers = graph.traced_carriers(evidence.victim(), &symptom.path, &trail.origins, held);
    let first = carriers.first()?;
    // A second input, such as a function or a local, could have changed as well.
    let is_only_input = first.is_certain && trail.gap().is_none() && !trail.reads_outside();
    let reason = reason!(
        "The attribute comes from {}, which the plan has as {} although it changes that resource.",
        first,
        before
    );
    Some((Fit::new(if is_only_input { Proven } else { Strong }).because(reason), carriers))
}

/// An update keeps these, unless the catalogue knows better.
pub(super) fn is_identity(path: &str) -> bool {
    matches!(path::leaf(path).as_str(), "id" | "arn" | "name" | "self_link" | "uid")
}

/// The victim is built from attributes that the run kept as known while it wrote their resource.
fn by_reference(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<(Fit, Vec<Suspect>)> {
    let (graph, trail) = (&evidence.graph, symptom.trail.as_ref()?);
    let mut suspects = graph.suspects(trail, Fate::Kept);
    let is_seen = !suspects.is_empty();
    if !is_seen {
        suspects = graph.unseen(trail, false);
        // What the log shows being created had no attribute to keep.
        suspects.retain(|suspect| graph.actor(&suspect.address).is_none());
    }
    let is_listed = |suspect: &Suspect| {
        let resource_type = suspect.resource_type();
        Stale::of(resource_type, &suspect.path).next().is_some()
            || suspect.is_argument() && Rewritten::of(resource_type, &suspect.path).is_some()
    };
    let is_verbatim = |suspect: &Suspect| Family::has(suspect.resource_type(), |family| family.stores_verbatim);
    suspects.retain(|suspect| !suspect.is_argument() || trail.is_from_source && !is_verbatim(suspect));
    let weight = |suspect: &Suspect| {
        let is_set_off = graph.stale_hazard(&suspect.address, &suspect.path).is_some();
        let is_carried = suspect.origin.as_ref().is_some_and(|origin| !origin.passage.is_deciding);
        (
            is_set_off,
            is_listed(suspect) && !is_identity(&suspect.path),
            is_carried,
            !is_identity(&suspect.path),
            !suspect.is_argument(),
            is_computed_name(&path::leaf(&suspect.path)),
        )
    };
    let heaviest = suspects.iter().map(weight).max()?;
    suspects.retain(|suspect| weight(suspect) == heaviest);
    let first = &suspects[0];
    let is_sole = trail.is_from_source && !trail.reads_outside() && trail.gap().is_none();
    let strength = match (is_seen, is_listed(first) || is_sole) {
        (true, true) if !is_identity(&first.path) || is_listed(first) => Strong,
        (true, _) | (false, true) if is_seen || graph.actors().is_empty() || is_listed(first) => Good,
        _ => return None,
    };
    let reason = match (is_seen, graph.plan) {
        (true, Some(_)) => reason!(
            "The attribute is computed from {}, which the plan has as known although it changes that resource.",
            first
        ),
        (true, None) => reason!("The attribute comes from {}, and the log shows that resource being written.", first),
        (false, _) => reason!("The source shows that the attribute comes from {}.", first),
    };
    Some((Fit::new(strength).because(reason), suspects))
}

/// Adds the upstream resource to a difference that is only one of spelling.
pub(super) fn rewriter(fit: Fit, symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Fit {
    let party = (symptom.kind == InconsistentFinalPlan).then_some(Party::UpstreamProvider).or(fit.party);
    match find(symptom, evidence) {
        Some(upstream) => {
            Fit { party, reasons: [fit.reasons, upstream.reasons].concat(), verdict: fit.verdict, ..upstream }
                .rated(fit.strength)
        }
        None => Fit { party, ..fit },
    }
}

/// Blames data sources that are read late. Targeting one would put it off just the same, so the targets are what it waits for.
pub(super) fn delayed(fit: Fit, reads: &[Suspect], graph: &Graph<'_>) -> Fit {
    let mut fit = fit.blaming_all(reads);
    fit.targets.clear();
    for read in reads.iter().take(1) {
        let holder = graph.delay(read).and_then(|delay| delay.holder.as_ref());
        fit.reasons.extend(holder.map(|holder| reason!("{} has `depends_on`.", holder)));
        let waits = read.reference().map_or_else(
            || graph.feeds(&read.address).map(|trail| trail.waits.clone()).unwrap_or_default(),
            |reference| reference.waits.clone(),
        );
        fit.add_targets(waits.iter().flat_map(|wait| graph.awaited(wait)).map(|actor| actor.address.to_owned()));
    }
    fit
}
