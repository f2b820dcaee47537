//! Public reports of these failures, and how one is matched to a diagnostic.

use std::cmp::Reverse;

use super::table::{Text, Texts};
use crate::base::address::{provider_name, resource_type, without_registry};
use crate::base::order::Order;
use crate::base::text::glob;
use crate::base::value::Value;
use crate::base::version::Version;
use crate::model::diagnostic::Diagnostic;
use crate::report::{Change, Kind};

table! {
    /// One entry. `docs/contributing.md` describes the fields.
    KnownIssue from "issue" {
        id: Text,
        /// `None` for a fault of Terraform itself.
        provider: Option<Text>,
        resources: Texts, kind: Kind, paths: Texts, changes: &'static [Change],
        before: Option<Text>, after: Option<Text>, says: Option<Text>,
        cause: Text, settled: bool, summary: Text, advice: Option<Text>, upstream: Option<Text>, source: Option<Text>,
        broken_in: Option<Version>, reported_from: Option<Version>, fixed_in: Option<Version>,
        fix_merged: bool, fix_source: Option<Text>,
        #[cfg(test)]
        example: Text,
        #[cfg(test)]
        near_miss: Text,
    }
}

/// Where a version stands to the range that has a fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum VersionRange {
    /// The entry has no range, or the input shows no version.
    Unknown,
    /// The report is about later releases.
    Earlier,
    Affected,
    Fixed,
}

/// The entries that fit a diagnostic, the most specific first.
pub(crate) fn matching(diagnostic: &Diagnostic) -> Vec<&'static KnownIssue> {
    let resource_type = diagnostic.address.as_deref().map_or("", resource_type);
    let of_kind = KnownIssue::all().iter().filter(|issue| issue.kind == diagnostic.kind);
    let mut fitting: Vec<_> =
        of_kind.filter_map(|issue| Some((issue.specificity(resource_type, diagnostic)?, issue))).collect();
    fitting.order_by_key(|(specificity, issue)| (Reverse(*specificity), issue.id));
    fitting.into_iter().map(|(_, issue)| issue).collect()
}

/// How many letters the narrowest matching pattern fixes.
fn fixed_letters(patterns: Texts, text: &str) -> Option<usize> {
    let matching = patterns.iter().filter(|pattern| glob(pattern, text));
    matching.map(|pattern| pattern.len() - pattern.matches('*').count()).max()
}

impl KnownIssue {
    /// How many things the entry asks of a diagnostic, and how much of its type and path. `None` if it does not fit.
    fn specificity(&self, resource_type: &str, diagnostic: &Diagnostic) -> Option<(usize, usize)> {
        let letters = fixed_letters(self.resources, resource_type)?
            + if self.paths.is_empty() { 0 } else { fixed_letters(self.paths, &diagnostic.path)? };
        let providers = self.provider.zip(diagnostic.provider.as_deref());
        let fits = (self.changes.is_empty() || self.changes.contains(&diagnostic.change()))
            && providers
                .is_none_or(|(listed, printed)| provider_name(listed).eq_ignore_ascii_case(provider_name(printed)))
            && value_fits(self.before, diagnostic.before())
            && value_fits(self.after, diagnostic.after())
            && self.says.is_none_or(|pattern| glob(pattern, &diagnostic.message()));
        let asked = [
            !self.paths.is_empty(),
            !self.changes.is_empty(),
            self.before.is_some(),
            self.after.is_some(),
            self.says.is_some(),
        ];
        fits.then(|| (asked.into_iter().filter(|is_asked| *is_asked).count(), letters))
    }

    /// The types, paths and values that the entry is about.
    pub(crate) fn patterns(&self) -> impl Iterator<Item = &'static str> {
        self.resources.iter().chain(self.paths).copied().chain(self.before).chain(self.after)
    }

    /// The type and attribute of the upstream resource or data source, as `("data.aws_ami", "id")`.
    pub(crate) fn upstream(&self) -> Option<(&'static str, &'static str)> {
        self.upstream?.rsplit_once('.')
    }

    pub(crate) fn has_range(&self) -> bool {
        self.fixed_in.is_some() || self.broken_in.is_some()
    }

    /// A fork can have its parent's fault, but numbers its releases by itself.
    pub(crate) fn is_of_another_owner(&self, printed: Option<&str>) -> bool {
        let owner = |source| without_registry(source).rsplit_once('/').map(|(owner, _)| owner);
        let named = printed.and_then(owner).filter(|owner| !matches!(*owner, "-" | "terraform-providers"));
        named.zip(self.provider.and_then(owner)).is_some_and(|(named, listed)| !named.eq_ignore_ascii_case(listed))
    }

    pub(crate) fn range_of(&self, version: Option<Version>) -> VersionRange {
        let Some(version) = version else { return VersionRange::Unknown };
        if self.fixed_in.is_some_and(|fixed| version >= fixed) {
            VersionRange::Fixed
        } else if self.broken_in.or(self.reported_from).is_some_and(|first| version < first) {
            VersionRange::Earlier
        } else if self.has_range() {
            VersionRange::Affected
        } else {
            VersionRange::Unknown
        }
    }
}

fn value_fits(pattern: Option<&str>, value: Option<&Value>) -> bool {
    let text = value.and_then(|value| match value {
        Value::Null => Some("null"),
        Value::Unknown(_) => Some("unknown"),
        _ => value.primitive_text(),
    });
    pattern.is_none_or(|pattern| text.is_some_and(|text| glob(pattern, text)))
}
