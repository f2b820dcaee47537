//! The promises that providers break: from public reports in `data/hazards.toml`, and by experiment in `data/sweep.toml`.

use super::{Text, Texts, entry};
use crate::base::address::provider_name;
use crate::base::path;
use crate::base::text::any_glob;
use crate::base::value::Value;
use crate::base::version::Version;

table! {
    /// Attributes that an update changes although they are planned as unchanged.
    Stale from "stale" {
        provider: Option<Text>, resource: Text, attributes: Texts, triggers: Texts,
        /// Arguments that a pattern in `triggers` does not mean.
        except: Texts,
        /// Arguments that were varied without that effect.
        harmless: Texts,
        only_if: Option<Text>, seen_in: Texts, absent_in: Texts, fixed_in: Option<Text>, certain: bool, source: Option<Text>,
    }
}

table! {
    /// Attributes that a create stores in another form than it planned.
    Rewritten from "rewritten" {
        provider: Option<Text>, resource: Text, attributes: Texts, how: Text, seen_in: Texts, absent_in: Texts, certain: bool,
        source: Option<Text>,
    }
}

table! {
    /// Attributes that a data source plans as known when it is read during apply, and then fills in.
    Deferred from "deferred" {
        provider: Option<Text>, resource: Text, attributes: Texts, settable: Texts, seen_in: Texts, absent_in: Texts,
        certain: bool, source: Option<Text>,
    }
}

table! {
    /// The data source that reads a resource's attributes back.
    ReadBack from "read_back" {
        provider: Option<Text>, resource: Text, data: Text, lookup: Texts, attributes: Texts, seen_in: Texts,
    }
}

table! {
    /// Arguments that are planned as an update while they are unknown, and force replacement once they are known.
    Replacing from "replacing" {
        resource: Text, paths: Texts, unless: Texts, only_if: Option<Text>, certain: bool, fixed_in: Option<Text>,
        source: Option<Text>,
    }
}

table! {
    /// A set whose elements lose a null field when one of them holds an unknown value.
    Defaulted from "defaulted" { provider: Option<Text>, resource: Text, attribute: Text, field: Text, seen_in: Texts, absent_in: Texts, }
}

/// Whether the provider version in use has a fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exposure {
    Spared,
    /// Some releases have it and some do not, and the input does not say which this is.
    Unsure,
    Exposed,
}

/// Where a fault was seen, and where not.
pub(crate) struct Releases {
    provider: Option<Text>,
    resource: Text,
    seen_in: Texts,
    absent_in: Texts,
    fixed_in: Option<Text>,
}

impl Releases {
    /// A type starts with its provider's name.
    pub(crate) fn provider(&self) -> &'static str {
        self.provider.map_or(self.resource.split('_').next().unwrap_or(""), provider_name)
    }

    pub(crate) fn exposure(&self, version: Option<Version>) -> Exposure {
        let parsed = |all: Texts| all.iter().filter_map(|text| Version::parse(text));
        let Some(version) = version else {
            return if self.absent_in.is_empty() && self.fixed_in.is_none() {
                Exposure::Exposed
            } else {
                Exposure::Unsure
            };
        };
        if let Some(fixed) = self.fixed_in.and_then(Version::parse) {
            return if version >= fixed { Exposure::Spared } else { Exposure::Exposed };
        }
        let runs = || {
            parsed(self.seen_in)
                .map(|run| (run, Exposure::Exposed))
                .chain(parsed(self.absent_in).map(|run| (run, Exposure::Spared)))
        };
        // A release between two that were run is as they are, if they agree.
        match (runs().filter(|(run, _)| *run <= version).max(), runs().filter(|(run, _)| *run >= version).min()) {
            (Some((_, below)), Some((_, above))) if below != above => Exposure::Unsure,
            (Some((_, nearest)), _) | (_, Some((_, nearest))) => nearest,
            (None, None) => Exposure::Exposed,
        }
    }
}

macro_rules! releases {
    ($($row:ident),*) => {$(
        impl $row {
            pub(crate) fn releases(&self) -> Releases {
                Releases { provider: self.provider, resource: self.resource, seen_in: self.seen_in, absent_in: self.absent_in, fixed_in: None }
            }
        }
    )*};
}

releases!(Rewritten, Deferred, Defaulted);

/// Whether one of the attributes, which have no leading dot, is at a path or holds it.
fn covers(attributes: Texts, wanted: &str) -> bool {
    let root = path::root(wanted);
    !root.is_empty()
        && attributes
            .iter()
            .any(|attribute| attribute.starts_with(root) && path::overlap(&format!(".{attribute}"), wanted))
}

impl Stale {
    pub(crate) fn of(resource_type: &str, path: &str) -> impl Iterator<Item = &'static Self> {
        Self::all().iter().filter(move |row| row.resource == resource_type && covers(row.attributes, path))
    }

    pub(crate) fn is_set_off_by(&self, argument: &str) -> bool {
        any_glob(self.triggers, argument) && !self.except.contains(&argument)
    }

    /// Of a block, some fields can set it off and others not.
    pub(crate) fn is_always_set_off_by(&self, argument: &str) -> bool {
        self.certain && self.is_set_off_by(argument) && !self.harmless.contains(&argument)
    }

    pub(crate) fn releases(&self) -> Releases {
        let Self { provider, resource, seen_in, absent_in, fixed_in, .. } = *self;
        Releases { provider, resource, seen_in, absent_in, fixed_in }
    }
}

impl Rewritten {
    pub(crate) fn of(resource_type: &str, path: &str) -> Option<&'static Self> {
        Self::all()
            .iter()
            .filter(|row| row.resource == resource_type && covers(row.attributes, path))
            .max_by_key(|row| row.certain)
    }

    /// The service adds its defaults, of which hardly any configuration spells out all.
    pub(crate) fn fills_in(&self) -> bool {
        self.how == "filled"
    }

    /// Only the layout changes, and that only where it was not compact already.
    pub(crate) fn is_only_layout(&self) -> bool {
        self.how == "json"
    }
}

impl Deferred {
    pub(crate) fn of(data_type: &str, path: &str) -> Option<&'static Self> {
        Self::all()
            .iter()
            .filter(|row| row.resource == data_type && covers(row.attributes, path))
            .max_by_key(|row| row.certain)
    }
}

impl ReadBack {
    /// The row, and the data source's attribute that has the value at a path.
    pub(crate) fn of(resource_type: &str, path: &str) -> Option<(&'static Self, Text)> {
        let rows = Self::all().iter().filter(|row| row.resource == resource_type);
        rows.filter_map(|row| Some((row, entry(row.attributes, path.strip_prefix('.')?)?))).next()
    }

    /// Whether a provider is of a major version with which this was run.
    pub(crate) fn was_run_with(&self, version_of: &dyn Fn(&str) -> Option<Version>) -> bool {
        let version = self.provider.and_then(|source| version_of(provider_name(source)));
        version.is_none_or(|version| {
            self.seen_in.iter().filter_map(|run| Version::parse(run)).any(|run| run.0 <= version.0 + 1)
        })
    }
}

impl Replacing {
    pub(crate) fn of(resource_type: &str) -> impl Iterator<Item = &'static Self> {
        Self::all().iter().filter(move |row| row.resource == resource_type)
    }

    pub(crate) fn applies(&self, planned: &Value) -> bool {
        (self.unless.is_empty() || !self.unless.iter().all(|condition| super::holds(condition, planned)))
            && self.only_if.is_none_or(|flag| planned.get(flag) == Some(&Value::Bool(true)))
    }

    pub(crate) fn releases(&self) -> Releases {
        Releases { provider: None, resource: self.resource, seen_in: &[], absent_in: &[], fixed_in: self.fixed_in }
    }
}

/// The arguments of a type that decide whether one of its hazards applies.
pub(crate) fn deciding_arguments(resource_type: &str) -> impl Iterator<Item = &'static str> {
    let conditions = Replacing::of(resource_type).flat_map(|row| {
        row.unless.iter().map(|condition| path::root(condition.split('=').next().unwrap_or(""))).chain(row.only_if)
    });
    conditions.chain(Stale::all().iter().filter(move |row| row.resource == resource_type).filter_map(|row| row.only_if))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_between_a_faulty_and_a_sound_one_is_unsure() {
        let releases =
            Releases { provider: None, resource: "a_b", seen_in: &["2.3.0"], absent_in: &["2.8.0"], fixed_in: None };
        let exposures = [2, 3, 5, 8, 9].map(|minor| releases.exposure(Some(Version(2, minor, 0))));
        assert_eq!(
            exposures,
            [Exposure::Exposed, Exposure::Exposed, Exposure::Unsure, Exposure::Spared, Exposure::Spared]
        );
        assert_eq!(releases.exposure(None), Exposure::Unsure);
    }
}
