//! What was unknown in a plan, among all that feeds an attribute. Causes and risks ask the same.

use std::rc::Rc;

use super::graph::Graph;
use super::observation::Observation;
use super::sign::Sign;
use super::suspect::{PlannedAs, Suspect};
use crate::base::path::ANY_KEY;
use crate::base::shape::holds_hash;
use crate::base::value::Value;
use crate::catalogue::copies::CopiedArgument;
use crate::catalogue::hazards::Hazard;
use crate::model::plan::Values;
use crate::model::trail::{End, Origin, Trail};

/// `timestamp()` and `uuid()` are unknown in every plan.
pub(super) fn always_unknown(trail: &Trail) -> Option<&Rc<Origin>> {
    trail.origins.iter().find(|origin| origin.is_always_unknown())
}

/// How often a value is null, or holds null as an encoded document does.
pub(super) fn count_nulls(value: &Value) -> usize {
    match value.revealed().as_str() {
        Some(text) => text.matches("null").count(),
        None => usize::from(value.is_null()),
    }
}

/// A hash hides the null that went into it.
pub(super) fn may_hide_null(value: &Value) -> bool {
    count_nulls(value) > 0 || value.as_str().is_some_and(holds_hash)
}

impl Graph<'_> {
    /// The unknown attributes that feed a path.
    pub(super) fn unknown_sources(&self, address: &str, path: &str, trail: &Trail) -> Vec<Suspect> {
        let mut sources = self.traced_suspects(address, path, trail, PlannedAs::Unknown);
        sources.retain(|source| self.plan.is_some() || source.is_unknown_by_action());
        sources
    }

    /// An input of a rendered attribute that was unknown.
    pub(super) fn unknown_rendering_input(&self, address: &str, hazard: &Hazard) -> Option<Observation> {
        for input in hazard.triggers {
            let path = format!(".{input}");
            let trail = self.trail(address, &path).unwrap_or_default();
            let sources = self.unknown_sources(address, &path, &trail);
            let is_unknown = match self.planned(address, &path) {
                Some(planned) => planned.any(&Value::is_unknown),
                None => !sources.is_empty(),
            };
            if is_unknown {
                return Some(Sign::RenderedFromUnknown.with(*input).blaming_one(&sources));
            }
        }
        None
    }

    /// What makes a value in a set unknown.
    pub(super) fn unknown_in_set(&self, trail: &Trail) -> Option<Observation> {
        let reads = self.suspects(trail, PlannedAs::ReadLate);
        if let Some(read) = reads.first() {
            return Some(Sign::SetHoldsUnknown.with(read).blaming_reads(&reads, self));
        }
        let mut sources = self.suspects(trail, PlannedAs::Unknown);
        sources.retain(|source| self.plan.is_some() || source.is_unknown_by_action());
        Some(Sign::SetHoldsUnknown.with(sources.first()?).blaming_one(&sources))
    }

    /// What is unknown, and decides how many elements an attribute has.
    pub(super) fn loop_over_unknown(&self, trail: &Trail, name: &str) -> Option<Observation> {
        let elements = format!(".{name}{ANY_KEY}");
        let deciding = trail.origins.iter().filter(|origin| origin.passage.is_deciding && origin.feeds == elements);
        let of_loop = Trail { origins: deciding.cloned().collect(), ..Trail::default() };
        let Observation { blame, .. } = self.unknown_in_set(&of_loop)?;
        Some(Observation { blame, ..Sign::LoopOverUnknown.with(name) })
    }

    /// A tag that is unknown in the plan while the merged map is known.
    pub(super) fn unknown_tag(&self, address: &str, merged: &CopiedArgument) -> Option<Observation> {
        let path = format!(".{}", merged.attribute);
        let planned_map = self.planned(address, &path);
        if self.plan.is_some() && planned_map.is_none_or(|map| map.any(&Value::is_unknown)) {
            return None;
        }
        let trail = self.trail(address, &path).unwrap_or_default();
        let function = always_unknown(&trail);
        let sources = self.unknown_sources(address, &format!(".{}", merged.argument), &trail);
        let with_blame = |observation: Observation| match function {
            Some(origin) => observation.along(origin),
            None => observation.blaming_one(&sources),
        };
        let is_traced = function.is_some() || !sources.is_empty();
        let (Some(values), Some(planned_map)) = (self.planned_values(address), planned_map) else {
            return is_traced.then(|| with_blame(Sign::UnknownTag.into()));
        };
        if values.after.get(merged.argument).is_some_and(|tags| tags.any(&Value::is_unknown)) {
            return Some(with_blame(Sign::UnknownTagInPlan.with(merged.attribute)));
        }
        // One unknown value makes all defaults vanish, so a default that is still there clears the plan.
        if *planned_map == Value::NotShown || has_defaults(planned_map, values, merged) {
            return None;
        }
        let is_new = values.before.is_null();
        let lost_defaults = values.before.get(merged.attribute).is_some_and(|map| has_defaults(map, values, merged));
        if is_traced && (is_new || lost_defaults) {
            let is_sure = match function {
                Some(origin) => !origin.passage.is_conditional,
                None => sources.iter().any(Suspect::surely_feeds),
            };
            let sign = if is_sure { Sign::UnknownTagInPlan } else { Sign::DefaultsMissing };
            return Some(with_blame(sign.with(merged.attribute)));
        }
        let seems_missing = if is_new {
            planned_map.is_unset() && (trail.reads_outside() || trail.gap().is_some())
        } else {
            lost_defaults && self.may_have_computed_defaults(&trail)
        };
        seems_missing.then(|| Sign::DefaultsMissing.with(merged.attribute))
    }

    /// Plan JSON shows that default tags are no constants, but not what they are.
    fn may_have_computed_defaults(&self, trail: &Trail) -> bool {
        let is_computed = trail.origins.iter().any(|origin| !matches!(origin.end, End::Constant(_)));
        !trail.is_from_source && is_computed && self.plan.is_some_and(|plan| plan.header.has_defaults)
    }

    /// Whether an attribute holds a block that is unknown but for its defaults, and that no static block accounts for.
    pub(super) fn has_placeholder(&self, address: &str, name: &str) -> bool {
        let planned = self.planned_values(address).and_then(|values| values.after.get(name));
        let blocks = planned.map_or(&[][..], Value::elements);
        if !blocks.iter().any(is_placeholder) {
            return false;
        }
        let Some(last) = self.trail(address, &format!(".{name}[{}]", blocks.len() - 1)) else { return false };
        !last.is_configured || last.origins.iter().any(|origin| origin.passage.is_deciding)
    }
}

/// Whether a merged map has a key that the resource's own planned tags lack.
fn has_defaults(map: &Value, values: &Values, merged: &CopiedArgument) -> bool {
    let own = values.after.get(merged.argument);
    map.members().iter().any(|(key, _)| own.is_none_or(|own| own.get(key).is_none()))
}

fn is_placeholder(block: &Value) -> bool {
    let fields = || block.members().iter().map(|(_, field)| field);
    let unknown = fields().filter(|field| field.is_unknown()).count();
    let set = fields().filter(|field| !field.is_unknown() && !field.is_null() && !field.is_zero()).count();
    unknown > 0 && unknown >= set
}
