//! The promises that providers break, from public reports and from the sweep.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::table::{Blank, Pairs, Text, Texts};
use crate::base::path;
use crate::base::text::any_glob;
use crate::base::value::Value;
use crate::base::version::Version;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum HazardKind {
    /// A change of one of `triggers` changes the attributes, although they are planned as unchanged.
    Stale,
    /// A create stores the attributes in another form than it planned.
    Rewritten,
    /// A create that leaves the attributes out plans them as null, and stores them as empty, 0 or false.
    Zeroed,
    /// A data source that is read during apply plans the attributes as null, and then fills them in.
    Deferred,
    /// The arguments are planned as an update while they are unknown, and force replacement once they are known.
    Replacing,
    /// Setting one of the arguments in place of another forces replacement, which is not planned while that is unknown.
    Exclusive,
    /// The set's elements lose their null field `triggers` when one of them holds an unknown value.
    Defaulted,
    /// The provider renders the attributes from `triggers` while it plans.
    Rendered,
    /// An update works the attributes out from `triggers` while it plans, also where those are unknown.
    Derived,
    /// The server stores these quantities in their canonical form.
    Quantity,
    /// The server leaves these fields out when they are empty.
    Omitted,
    /// The server gives these fields a value of its own when they are empty.
    Assigned,
    /// The server takes these fields, and never returns them.
    Dropped,
}

impl Blank for HazardKind {
    const BLANK: Self = Self::Stale;
}

/// How a create rewrites an argument.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rewrite {
    /// The service adds its defaults, of which hardly any configuration spells out all.
    Filled,
    /// Only the layout changes, and that only where it was not compact already.
    Json,
    Other,
}

impl Blank for Rewrite {
    const BLANK: Self = Self::Other;
}

/// Written as "path=pattern|pattern". What is not set counts as empty text.
pub(crate) struct Condition {
    pub path: Text,
    pub patterns: Texts,
}

impl Condition {
    pub(crate) fn is_met_by(&self, value: Option<&Value>) -> bool {
        any_glob(self.patterns, value.and_then(Value::primitive_text).unwrap_or(""))
    }
}

table! {
    Hazard from "hazard" {
        kind: HazardKind,
        provider: Option<Text>,
        resource: Text,
        /// Paths without their first dot. For the server's fields, patterns.
        attributes: Texts,
        triggers: Texts,
        /// Arguments that a pattern in `triggers` does not mean.
        except: Texts,
        /// Arguments that were varied without that effect.
        harmless: Texts,
        /// It applies only where all of these hold of the planned object.
        when: &'static [Condition],
        /// It does not apply where all of these hold.
        unless: &'static [Condition],
        how: Rewrite,
        /// Every new value forces the replacement, and not only some.
        by_any_change: bool,
        /// The omitted fields are flags or numbers, and are left out when they are false or 0.
        is_of_zero: bool,
        /// The arguments of a data source, or fields of a block, that can be given the default which they take anyway.
        settable: Pairs,
        seen_in: &'static [Version],
        absent_in: &'static [Version],
        fixed_in: Option<Version>,
        /// The failure was reproduced, and nothing outside the plan decides it.
        certain: bool,
        source: Option<Text>,
    }
}

/// Whether the provider version in use has a fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exposure {
    Spared,
    /// Some releases have it and some do not, and the input does not say which this is.
    Unsure,
    Exposed,
}

/// A large plan asks about every instance.
static BY_TYPE: LazyLock<HashMap<Text, Vec<&'static Hazard>>> = LazyLock::new(|| {
    let mut by_type: HashMap<Text, Vec<&Hazard>> = HashMap::new();
    for hazard in Hazard::all() {
        by_type.entry(hazard.resource).or_default().push(hazard);
    }
    by_type
});

fn of_any_kind(resource_type: &str) -> impl Iterator<Item = &'static Hazard> + use<> {
    BY_TYPE.get(resource_type).into_iter().flatten().copied()
}

impl Hazard {
    pub(crate) fn of(kind: HazardKind, resource_type: &str) -> impl Iterator<Item = &'static Self> + use<> {
        of_any_kind(resource_type).filter(move |hazard| hazard.kind == kind)
    }

    pub(crate) fn all_at(kind: HazardKind, resource_type: &str, path: &str) -> impl Iterator<Item = &'static Self> {
        Self::of(kind, resource_type).filter(move |hazard| hazard.covers(path))
    }

    /// The surest row about a path.
    pub(crate) fn at(kind: HazardKind, resource_type: &str, path: &str) -> Option<&'static Self> {
        Self::all_at(kind, resource_type, path).max_by_key(|hazard| hazard.certain)
    }

    /// Whether one of its attributes is at a path, holds it, or lies inside it.
    pub(crate) fn covers(&self, wanted: &str) -> bool {
        let root = path::root(wanted);
        let overlaps =
            |attribute: &&str| attribute.starts_with(root) && path::overlap(&format!(".{attribute}"), wanted);
        !root.is_empty() && self.attributes.iter().any(overlaps)
    }

    pub(crate) fn applies_to(&self, planned: &Value) -> bool {
        let is_met = |condition: &Condition| condition.is_met_by(planned.at(condition.path));
        let is_excepted = !self.unless.is_empty() && self.unless.iter().all(is_met);
        self.when.iter().all(is_met) && !is_excepted
    }

    pub(crate) fn is_set_off_by(&self, argument: &str) -> bool {
        any_glob(self.triggers, argument) && !self.except.contains(&argument)
    }

    /// Of a block, some fields can set it off and others not.
    pub(crate) fn is_always_set_off_by(&self, argument: &str) -> bool {
        self.certain && self.is_set_off_by(argument) && !self.harmless.contains(&argument)
    }

    pub(crate) fn exposure(&self, version: Option<Version>) -> Exposure {
        let Some(version) = version else {
            let is_in_all_releases = self.absent_in.is_empty() && self.fixed_in.is_none();
            return if is_in_all_releases { Exposure::Exposed } else { Exposure::Unsure };
        };
        if let Some(fixed) = self.fixed_in {
            return if version >= fixed { Exposure::Spared } else { Exposure::Exposed };
        }
        let faulty = self.seen_in.iter().map(|run| (*run, Exposure::Exposed));
        let runs = faulty.chain(self.absent_in.iter().map(|run| (*run, Exposure::Spared)));
        let below = runs.clone().filter(|(run, _)| *run <= version).max();
        let above = runs.filter(|(run, _)| *run >= version).min();
        // A release between two that were run is as they are, if they agree.
        match (below, above) {
            (Some((_, below)), Some((_, above))) if below != above => Exposure::Unsure,
            (Some((_, nearest)), _) | (_, Some((_, nearest))) => nearest,
            (None, None) => Exposure::Exposed,
        }
    }
}

/// The paths of a type that decide whether one of its hazards applies.
pub(crate) fn deciding_paths(resource_type: &str) -> impl Iterator<Item = Text> + use<> {
    of_any_kind(resource_type)
        .flat_map(|hazard| hazard.when.iter().chain(hazard.unless))
        .map(|condition| condition.path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_between_a_faulty_and_a_sound_one_is_unsure() {
        let hazard = Hazard { seen_in: &[Version(2, 3, 0)], absent_in: &[Version(2, 8, 0)], ..Hazard::BLANK };
        let exposures = [2, 3, 5, 8, 9].map(|minor| hazard.exposure(Some(Version(2, minor, 0))));
        assert_eq!(
            exposures,
            [Exposure::Exposed, Exposure::Exposed, Exposure::Unsure, Exposure::Spared, Exposure::Spared]
        );
        assert_eq!(hazard.exposure(None), Exposure::Unsure);
    }
}
