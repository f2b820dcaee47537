//! A failure that is coming, and what the checks for one share.

use std::collections::HashMap;
use std::rc::Rc;

use crate::base::address::keyless;
use crate::base::path;
use crate::base::value::Value;
use crate::evidence::graph::Graph;
use crate::evidence::observation::Observation;
use crate::evidence::reason::Reason;
use crate::evidence::sign::Sign;
use crate::evidence::suspect::Suspect;
use crate::model::plan::{Action, Instance, Values};
use crate::model::trail::{Origin, Trail};

pub(crate) struct Forecast {
    pub address: String,
    pub path: String,
    pub observation: Observation,
    pub summary: Reason,
    /// The apply would pass, and leave an old value.
    pub is_silent: bool,
    /// The error comes after the object is written.
    pub fails_after_writing: bool,
    pub url: Option<&'static str>,
}

impl Forecast {
    pub(super) fn new(address: &str, path: &str, observation: Observation, summary: Reason) -> Self {
        let (address, path) = (address.to_owned(), path.to_owned());
        Self { address, path, observation, summary, is_silent: false, fails_after_writing: false, url: None }
    }
}

pub(super) fn hazard_sign(is_certain: bool) -> Observation {
    if is_certain { Sign::CertainHazard } else { Sign::DoubtfulHazard }.into()
}

impl<'a> Graph<'a> {
    /// The instances that the plan writes and that pass a quick test, with their values.
    pub(super) fn written(&self, test: &dyn Fn(&Instance<'_>) -> bool) -> Vec<(&'a Instance<'a>, &'a Values)> {
        let Some(plan) = self.plan else { return Vec::new() };
        let passing = plan.instances.iter().filter(|instance| instance.action.writes() && test(instance));
        passing.map(|instance| (instance, plan.values(instance))).collect()
    }

    /// The instances that the plan writes, or without a plan all resources, that an origin of some kind may feed.
    pub(super) fn fed_by(&self, is_wanted: &dyn Fn(&Origin) -> bool) -> Vec<(&str, Rc<Trail>)> {
        let has_wanted = |trail: &Trail| trail.origins.iter().any(|origin| is_wanted(origin));
        self.traced_instances(&|action| action.writes(), &has_wanted)
    }

    /// The instances with some action whose block's trail passes a test, each with its own trail.
    pub(super) fn traced_instances(
        &self,
        has_action: &dyn Fn(Action) -> bool,
        is_of_interest: &dyn Fn(&Trail) -> bool,
    ) -> Vec<(&str, Rc<Trail>)> {
        let Some(plan) = self.plan else {
            return self.declared().into_iter().filter_map(|pattern| Some((pattern, self.feeds(pattern)?))).collect();
        };
        // One look at a block spares tracing each of its instances.
        let mut blocks: HashMap<String, bool> = HashMap::new();
        let mut found = Vec::new();
        for instance in plan.instances.iter().filter(|instance| has_action(instance.action)) {
            let address = instance.address.as_str();
            let look_at_block = |block: &String| self.feeds(block).is_none_or(|trail| is_of_interest(&trail));
            if address.contains('[') && !*blocks.entry(keyless(address)).or_insert_with_key(look_at_block) {
                continue;
            }
            found.extend(self.feeds(address).map(|trail| (address, trail)));
        }
        found
    }

    /// The plain values that the plan has under a path of an instance, for comparing only. Those inside a sensitive
    /// collection all have its path, since its keys are hidden too.
    pub(super) fn known_leaves(&self, address: &str, path: &str) -> Vec<(String, &'a Value)> {
        let mut leaves = Vec::new();
        for (at, part) in self.planned_values(address).map(|values| values.after.all_at(path)).unwrap_or_default() {
            for (inner, leaf) in part.leaves() {
                let hidden = if leaf.revealed().is_collection() { leaf.revealed().leaves() } else { Vec::new() };
                leaves.extend(hidden.into_iter().map(|(_, hidden)| (format!("{at}{inner}"), hidden)));
                leaves.push((format!("{at}{inner}"), leaf));
            }
        }
        leaves.retain(|(_, leaf)| leaf.primitive_text().is_some());
        leaves
    }

    /// Asked of its trail, which a shared excerpt keeps.
    pub(super) fn configures(&self, address: &str, name: &str) -> bool {
        self.trail(address, &format!(".{name}")).is_some_and(|trail| trail.is_configured)
    }

    /// What the plan has for a suspect's attribute, or nothing. It can be sensitive, so it is for comparing only.
    pub(super) fn held_text(&self, suspect: &Suspect) -> &'a str {
        let held = self.planned_values(&suspect.address).and_then(|values| values.after.revealed_at(&suspect.path));
        held.and_then(Value::primitive_text).unwrap_or("")
    }

    /// `ignore_changes` keeps an attribute of an existing object as it is, whatever feeds it.
    pub(super) fn is_ignored(&self, address: &str, trail: &Trail, path: &str) -> bool {
        let is_created = self.actor(address).is_some_and(|actor| actor.action.creates());
        !is_created && trail.ignored.iter().any(|ignored| path::overlap(ignored, path))
    }

    /// Whether the value of an origin goes into what is planned for an instance.
    pub(super) fn takes_value(&self, address: &str, trail: &Trail, origin: &Origin) -> bool {
        let is_planned = self.plan.is_none() || !self.known_leaves(address, &origin.feeds).is_empty();
        is_planned && !origin.passage.is_deciding && !self.is_ignored(address, trail, &origin.feeds)
    }
}
