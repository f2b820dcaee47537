//! Bridges a gap in plan JSON, which leaves out locals and dynamic blocks, with its dependencies and equal values.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::graph::{Actor, Graph};
use super::suspects::{Fate, Suspect, are_akin};
use crate::base::address::{keyless, resource_type};
use crate::base::path;
use crate::base::value::Value;
use crate::model::plan::Action;
use crate::model::trail::{Origin, Trail};

/// Across a gap, more candidates than this say nothing.
const MAX_CANDIDATES: usize = 32;

/// Lists that are built for the first trail that meets a gap. They hold places in the roster.
#[derive(Default)]
pub(super) struct Index {
    /// The instances being written, and the attribute, by the text that the plan has for it.
    by_planned_text: OnceCell<HashMap<String, Vec<(usize, String)>>>,
    /// The instances that are read late, removed, or have an attribute that feeds some change.
    notable: OnceCell<[Vec<usize>; 3]>,
}

fn across(gap: &Rc<Origin>, actor: &Actor<'_>, attribute: &str) -> Suspect {
    let mut path = String::new();
    if !attribute.is_empty() {
        path::push_key(&mut path, attribute);
    }
    Suspect::of(actor, &path, gap)
}

impl Graph<'_> {
    /// Whether the plan suggests that an attribute reaches a victim by a way that it does not record.
    fn may_feed(&self, upstream: &Actor<'_>, attribute: &str, victim: &str) -> bool {
        let Some(plan) = self.plan.filter(|_| upstream.address != victim) else { return false };
        let is_relevant =
            plan.relevant_attributes(upstream.address).iter().any(|name| name == attribute || name.is_empty());
        match plan.dependencies(victim) {
            [] => is_relevant,
            // State knows nothing of a dependency that this plan adds, so what is being created is judged by relevance.
            dependencies => {
                is_relevant && upstream.action.creates() || dependencies.contains(&keyless(upstream.address))
            }
        }
    }

    /// The carriers of a value, across a gap where the references show none.
    pub(crate) fn traced_carriers(
        &self,
        victim: &str,
        path: &str,
        origins: &[Rc<Origin>],
        value: &Value,
    ) -> Vec<Suspect> {
        let leaf = path::leaf(path);
        let found = self.carriers(origins, &leaf, value);
        let gap = origins.iter().find(|origin| matches!(origin.end, crate::model::trail::End::Gap(_)));
        let Some((gap, text)) = gap.zip(value.primitive_text()).filter(|_| found.is_empty()) else { return found };
        // A short value such as "1" matches by chance, so the names must agree as well.
        let is_telling = |attribute: &str| text.len() >= 12 || are_akin(attribute, &leaf);
        let candidates = self.by_planned_text().get(text).into_iter().flatten().take(8 * MAX_CANDIDATES);
        let candidates = candidates.filter(|(_, name)| is_telling(name)).map(|(at, name)| (&self.actors()[*at], name));
        let feeding = candidates.filter(|(actor, name)| self.may_feed(actor, name, victim));
        feeding.take(MAX_CANDIDATES).map(|(actor, name)| across(gap, actor, name)).collect()
    }

    fn by_planned_text(&self) -> &HashMap<String, Vec<(usize, String)>> {
        self.inferred.by_planned_text.get_or_init(|| {
            let mut all: HashMap<String, Vec<(usize, String)>> = HashMap::new();
            for (at, actor) in self.actors().iter().enumerate().filter(|(_, actor)| actor.action.writes()) {
                let Some((plan, instance)) = self.plan.zip(actor.instance) else { continue };
                for (name, value) in plan.decode(instance).after.members() {
                    if let Some(text) = value.primitive_text().filter(|text| !text.is_empty()) {
                        all.entry(text.to_owned()).or_default().push((at, name.to_string()));
                    }
                }
            }
            all
        })
    }

    /// The suspects with a fate, across a gap where the references show none.
    pub(crate) fn traced_suspects(&self, victim: &str, path: &str, trail: &Trail, fate: Fate) -> Vec<Suspect> {
        let mut found = self.suspects(trail, fate);
        let Some((gap, plan)) = trail.gap().zip(self.plan).filter(|_| found.is_empty()) else { return found };
        let [reads, removals, relevant] = self.inferred.notable.get_or_init(|| {
            let those = |test: &dyn Fn(&Actor<'_>) -> bool| {
                (0..self.actors().len()).filter(|at| test(&self.actors()[*at])).take(MAX_CANDIDATES).collect()
            };
            [
                those(&|actor| actor.action == Action::Read),
                those(&|actor| actor.action == Action::Delete && actor.address.contains('[')),
                those(&|actor| !plan.relevant_attributes(actor.address).is_empty()),
            ]
        });
        let leaf = path::leaf(path);
        let candidates = match fate {
            Fate::ReadAsNull => reads,
            Fate::Removed => removals,
            _ => relevant,
        };
        for actor in candidates.iter().map(|at| &self.actors()[*at]) {
            let is_relevant =
                |name: &str| plan.relevant_attributes(actor.address).iter().any(|relevant| relevant == name);
            let is_named = |name: &str| {
                leaf.ends_with(name)
                    && leaf.split('_').any(|word| word.len() > 2 && resource_type(actor.address).contains(word))
            };
            let planned = actor.instance.iter().flat_map(|instance| plan.values(instance).after.members());
            let names: Vec<&str> = match fate {
                Fate::Removed => vec![""],
                Fate::ReadAsNull => planned
                    .filter(|(name, value)| value.is_null() && (is_named(name) || is_relevant(name)))
                    .map(|(name, _)| &**name)
                    .collect(),
                Fate::Unknown => planned
                    .filter(|(name, value)| value.any(&Value::is_unknown) && is_relevant(name) && are_akin(name, &leaf))
                    .map(|(name, _)| &**name)
                    .collect(),
                _ => Vec::new(),
            };
            found.extend(
                names
                    .into_iter()
                    .filter(|name| self.may_feed(actor, name, victim))
                    .map(|name| across(gap, actor, name)),
            );
        }
        found
    }
}
