//! The cures that edit the configuration. Each gives its edits or why it has none, and the checker grades them.

mod blocks;
mod bridge;
mod exemption;
mod file;
mod known;
mod late;
mod literal;
mod mention;
mod module_input;
mod normal_form;
mod order;
mod replacement;
mod set_default;
mod unknown;
mod upstream;
mod version;
mod waiting;

pub(crate) use exemption::{WHOLE_LIST, exempted};
pub(crate) use file::{after_writer, from_writer, relative_path, through_data_source};
pub(crate) use known::known_in_plan;
pub(crate) use late::{set_on_data_source, unknown_until_read, without_delay};
pub(crate) use literal::{Respelling, in_returned_form, normalised_json, respelt};
pub(crate) use module_input::module_switch;
pub(crate) use normal_form::normalised;
pub(crate) use order::in_returned_order;
pub(crate) use replacement::announced_replacement;
pub(crate) use set_default::set_in_every_block;
pub(crate) use unknown::{unknown_on_change, unknown_until_created};
pub(crate) use upstream::{as_configured, floating, read_back, sibling};
pub(crate) use version::constrained;
