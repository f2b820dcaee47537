//! The parts of plan JSON that planwhy reads. Values stay as raw text until something needs them, and the rest is skipped.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

pub(super) type Raw<'a> = Option<&'a RawValue>;

/// Go writes an empty list or map as `null`.
fn or_empty<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(deserializer: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Document<'a> {
    pub format_version: Option<String>,
    pub terraform_version: Option<String>,
    pub errored: bool,
    /// Set in a shared excerpt: how many changes the whole plan had.
    pub excerpt_of: Option<usize>,
    /// Set in a shared excerpt of a printed plan: its unit.
    pub printed_in: Option<(Option<String>,)>,
    pub planned_values: Option<IgnoredAny>,
    /// Only state has this.
    pub values: Option<IgnoredAny>,
    #[serde(borrow)]
    pub variables: Raw<'a>,
    #[serde(borrow)]
    pub resource_changes: Option<Vec<ResourceChange<'a>>>,
    #[serde(borrow, deserialize_with = "or_empty")]
    pub resource_drift: Vec<ResourceChange<'a>>,
    #[serde(borrow, deserialize_with = "or_empty")]
    pub output_changes: BTreeMap<String, Change<'a>>,
    #[serde(borrow)]
    pub deferred_changes: Raw<'a>,
    #[serde(borrow)]
    pub action_invocations: Raw<'a>,
    #[serde(borrow)]
    pub relevant_attributes: Raw<'a>,
    #[serde(borrow)]
    pub prior_state: Option<State<'a>>,
    #[serde(borrow)]
    pub configuration: Option<Configuration<'a>>,
}

#[derive(Deserialize)]
pub(super) struct ResourceChange<'a> {
    pub address: String,
    pub previous_address: Option<String>,
    pub deposed: Option<String>,
    pub provider_name: Option<String>,
    pub action_reason: Option<String>,
    #[serde(borrow)]
    pub change: Change<'a>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Change<'a> {
    pub actions: Vec<String>,
    #[serde(borrow)]
    pub before: Raw<'a>,
    #[serde(borrow)]
    pub after: Raw<'a>,
    #[serde(borrow)]
    pub after_unknown: Raw<'a>,
    #[serde(borrow)]
    pub before_sensitive: Raw<'a>,
    #[serde(borrow)]
    pub after_sensitive: Raw<'a>,
    #[serde(borrow)]
    pub replace_paths: Raw<'a>,
    pub importing: Option<IgnoredAny>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct State<'a> {
    #[serde(borrow)]
    pub values: Option<StateValues<'a>>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct StateValues<'a> {
    #[serde(borrow)]
    pub outputs: Raw<'a>,
    #[serde(borrow)]
    pub root_module: StateModule<'a>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct StateModule<'a> {
    #[serde(borrow, deserialize_with = "or_empty")]
    pub resources: Vec<StateResource<'a>>,
    #[serde(borrow, deserialize_with = "or_empty")]
    pub child_modules: Vec<StateModule<'a>>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct StateResource<'a> {
    #[serde(borrow)]
    pub address: Raw<'a>,
    #[serde(borrow)]
    pub values: Raw<'a>,
    #[serde(borrow)]
    pub sensitive_values: Raw<'a>,
    #[serde(borrow)]
    pub depends_on: Raw<'a>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Configuration<'a> {
    #[serde(borrow)]
    pub provider_config: Raw<'a>,
    #[serde(borrow)]
    pub root_module: Raw<'a>,
}
