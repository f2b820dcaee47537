//! The cures that edit the configuration, each from a general rule and catalogue data.
//!
//! Where an edit might change what a value means, or might not be valid where it is put, a cure has no edit.

mod file;
mod late;
mod literal;
mod module_input;
mod upstream;
mod version;

pub(crate) use file::{from_writer, relative_path, through_data_source};
pub(crate) use late::{announced_replacement, plan_time, set_on_data_source, without_delay};
pub(crate) use literal::{Respelling, exempted, in_returned_form, normalised_json, respelt};
pub(crate) use module_input::module_switch;
pub(crate) use upstream::{as_configured, floating, read_back, sibling};
pub(crate) use version::constrained;

use super::enclosure::Enclosure;
use crate::evidence::graph::Graph;
use crate::model::configuration::Module;
use crate::model::syntax::Site;

fn enclosure<'a>(graph: &Graph<'a>, site: Site) -> Option<Enclosure<'a>> {
    Enclosure::of(&graph.material.source, site)
}

fn text<'a>(graph: &Graph<'a>, site: Option<Site>) -> Option<&'a str> {
    Some(graph.material.source.text(site?))
}

/// A name that no data source of a type has in a module.
fn free_name(module: &Module, data_type: &str, wanted: &str) -> String {
    let names = (1..).map(|number| if number == 1 { wanted.to_owned() } else { format!("{wanted}_{number}") });
    names
        .into_iter()
        .find(|name| !module.resources.contains_key(&format!("data.{data_type}.{name}")))
        .unwrap_or_default()
}

/// A data block. Each group of lines is aligned, and stands apart from the next.
fn data_block(data_type: &str, name: &str, groups: &[Vec<String>]) -> String {
    let group = |lines: &Vec<String>| lines.iter().map(|line| format!("  {line}\n")).collect::<String>();
    let groups: Vec<String> = groups.iter().filter(|lines| !lines.is_empty()).map(group).collect();
    format!("data \"{data_type}\" \"{name}\" {{\n{}}}", super::layout::aligned(&groups.join("\n")))
}
