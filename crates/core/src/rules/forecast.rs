//! What the checks of a plan share. A false alarm costs more trust than a miss, so what cannot be told is `possible`.

use std::collections::HashMap;

use super::prelude::*;
use crate::base::address::keyless;
use crate::report::Danger;

/// More risks on one resource say nothing new.
pub(super) const MAX_PER_RESOURCE: usize = 8;

/// One kind of risk: what it looks for, in words, and how. A graph without a plan is source alone.
pub(crate) struct Check {
    pub looks_for: &'static str,
    pub find: fn(&Graph<'_>, &mut Vec<Forecast>),
}

/// A failure that is coming.
pub(crate) struct Forecast {
    pub address: String,
    pub path: String,
    pub fit: Fit,
    pub summary: Reason,
    /// How to get past it once. Where the fit has targets, applying those first does.
    pub advice: &'static str,
    pub advice_risk: Danger,
    /// The apply would pass, and leave an old value.
    pub is_silent: bool,
    /// The error comes after the object is written.
    pub fails_after_writing: bool,
    pub url: Option<&'static str>,
    pub cures: fn(&Subject<'_, '_>) -> Vec<Remedy>,
}

impl Forecast {
    pub(super) fn new(address: &str, path: &str, fit: Fit, summary: Reason, advice: &'static str) -> Self {
        let (address, path) = (address.to_owned(), path.to_owned());
        Self {
            address,
            path,
            fit,
            summary,
            advice,
            advice_risk: Safe,
            is_silent: false,
            fails_after_writing: false,
            url: None,
            cures: |_| Vec::new(),
        }
    }
}

/// The instances that the plan writes and that pass a quick test, with their values.
pub(super) fn written<'a>(
    graph: &Graph<'a>,
    test: &dyn Fn(&Instance<'_>) -> bool,
) -> Vec<(&'a Instance<'a>, &'a Values)> {
    let Some(plan) = graph.plan else { return Vec::new() };
    let passing = plan.instances.iter().filter(|instance| instance.action.writes() && test(instance));
    passing.map(|instance| (instance, plan.values(instance))).collect()
}

/// The instances that the plan writes, or without a plan all resources, that an origin of some kind feeds.
pub(super) fn fed_by<'g>(
    graph: &'g Graph<'_>,
    with_unchanged: bool,
    is_wanted: &'g dyn Fn(&Origin) -> bool,
) -> impl Iterator<Item = (&'g str, Rc<Trail>)> {
    let is_victim =
        |instance: &&Instance<'_>| instance.action.writes() || with_unchanged && instance.action == Action::NoOp;
    let victims = graph.plan.map_or_else(
        || graph.declared(),
        |plan| plan.instances.iter().filter(is_victim).map(|instance| instance.address.as_str()).collect(),
    );
    let has_wanted = move |trail: &Trail| trail.origins.iter().any(|origin| is_wanted(origin));
    // One look at a block spares tracing each of its instances.
    let mut blocks: HashMap<String, bool> = HashMap::new();
    victims.into_iter().filter_map(move |victim| {
        let is_one_of_many = victim.contains('[') && graph.plan.is_some();
        let may_have = |block: &String| {
            graph.feeds(block).is_none_or(|trail| has_wanted(&trail) || !trail.is_from_source && with_unchanged)
        };
        (!is_one_of_many || *blocks.entry(keyless(victim)).or_insert_with_key(may_have)).then_some(())?;
        Some((victim, graph.feeds(victim)?))
    })
}

/// The plain values that the plan has under a path of an instance.
pub(super) fn known_leaves<'a>(graph: &Graph<'a>, address: &str, path: &str) -> Vec<(String, &'a Value)> {
    let parts = graph.planned_values(address).map(|values| values.after.all_at(path)).unwrap_or_default();
    let leaves = parts
        .into_iter()
        .flat_map(|(at, part)| part.leaves().into_iter().map(move |(inner, leaf)| (format!("{at}{inner}"), leaf)));
    leaves.filter(|(_, leaf)| leaf.primitive_text().is_some()).collect()
}

/// `ignore_changes` keeps an attribute of an existing object as it is, whatever feeds it.
pub(super) fn is_ignored(graph: &Graph<'_>, address: &str, trail: &Trail, path: &str) -> bool {
    graph.actor(address).is_none_or(|actor| !actor.action.creates())
        && trail.ignored.iter().any(|ignored| path::overlap(ignored, path))
}
