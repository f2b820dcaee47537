//! One file to a cause: how to detect it, foresee it and remedy it.

mod adopt;
mod changing_input;
mod computed_misplanned;
mod core_bug;
mod create_before_destroy;
mod default_tags;
mod deferred_data_source;
mod dynamic_block_expansion;
mod forecast;
mod hidden_sensitive;
mod json_formatting;
mod late_replacement;
mod not_found_after_write;
mod null_vs_empty;
mod prelude;
mod provider_bug;
mod reordered;
pub(crate) mod sample;
mod server_default;
mod server_override;
mod stale_read;
mod stale_upstream_value;
mod undetermined;
mod unknown_in_set;
mod unknown_input_dropped;
mod upstream;
mod value_normalized;

pub(crate) use forecast::{Check, Forecast};
use prelude::*;
pub(crate) use stale_upstream_value::VICTIM;

pub(crate) struct Rule {
    pub id: CauseId,
    pub title: &'static str,
    /// One clause, with the placeholders of [`Subject::fill`].
    pub verdict: &'static str,
    pub explanation: &'static str,
    /// How it is recognised, and where that fails.
    pub signs: &'static str,
    pub for_authors: &'static str,
    pub party: Party,
    /// An error in the short form of [`sample`], for the reference page.
    pub example: (crate::report::Kind, &'static str),
    /// Weighs one symptom, with the whole incident in view.
    pub detect: fn(&Symptom<'_>, &Evidence<'_>) -> Option<Fit>,
    /// Best first.
    pub remedies: fn(&Situation<'_, '_>) -> Vec<Remedy>,
    /// How to see it coming.
    pub checks: &'static [Check],
}

/// In order of precedence: of two that fit equally well, the more specific comes first.
pub(crate) static RULES: [&Rule; 22] = [
    &json_formatting::RULE,
    &reordered::RULE,
    &value_normalized::RULE,
    &default_tags::RULE,
    &core_bug::RULE,
    &late_replacement::RULE,
    &not_found_after_write::RULE,
    &dynamic_block_expansion::RULE,
    &changing_input::RULE,
    &deferred_data_source::RULE,
    &create_before_destroy::RULE,
    &stale_upstream_value::RULE,
    &unknown_input_dropped::RULE,
    &unknown_in_set::RULE,
    &null_vs_empty::RULE,
    &computed_misplanned::RULE,
    &server_default::RULE,
    &server_override::RULE,
    &stale_read::RULE,
    &provider_bug::RULE,
    &hidden_sensitive::RULE,
    &undetermined::RULE,
];

impl Rule {
    pub(crate) fn named(id: &str) -> Option<&'static Self> {
        RULES.iter().copied().find(|rule| rule.id.as_str() == id)
    }

    /// It says only that the cause cannot be told.
    pub(crate) fn is_undecided(&self) -> bool {
        self.party == Party::Unknown
    }
}
