//! Writes the new blocks and expressions that several cures share.

use crate::advice::enclosure::Enclosure;
use crate::advice::layout;
use crate::advice::obstacle::Obstacle;
use crate::evidence::graph::Graph;
use crate::model::configuration::Module;
use crate::model::holders::Holder;
use crate::model::syntax::{Body, Expr, ExprKind, Site};

pub(super) fn enclosure<'a>(graph: &Graph<'a>, site: Site) -> Option<Enclosure<'a>> {
    Enclosure::of(&graph.material.source, site)
}

pub(super) fn text<'a>(graph: &Graph<'a>, site: Option<Site>) -> Option<&'a str> {
    Some(graph.material.source.text(site?))
}

/// A name that a module does not yet give to such a thing.
pub(super) fn free_name(module: &Module, holder: &dyn Fn(String) -> Holder, wanted: &str) -> String {
    let mut names = (1..).map(|number| if number == 1 { wanted.to_owned() } else { format!("{wanted}_{number}") });
    names.find(|name| module.contents(&holder(name.clone())).is_none()).unwrap_or_default()
}

/// The same for a resource type, behind `data.` for a data source.
pub(super) fn free_resource_name(module: &Module, typed: &str, wanted: &str) -> String {
    free_name(module, &|name| Holder::Resource(format!("{typed}.{name}")), wanted)
}

/// Each group of lines is aligned, and stands apart from the next.
pub(super) fn block(header: &str, groups: &[Vec<String>]) -> String {
    let group = |lines: &Vec<String>| lines.iter().map(|line| format!("  {line}\n")).collect::<String>();
    let groups: Vec<String> = groups.iter().filter(|lines| !lines.is_empty()).map(group).collect();
    format!("{header} {{\n{}}}", layout::aligned(&groups.join("\n")))
}

/// What gives a new block the instances of a resource.
pub(super) struct Repetition {
    /// Its `count` or `for_each`.
    pub line: Option<String>,
    /// What picks the matching instance from inside either block.
    pub key: &'static str,
}

impl Repetition {
    pub(super) fn like(graph: &Graph<'_>, resource: &Body) -> Result<Self, Obstacle> {
        if resource.lifecycle("enabled").is_some() {
            return Err(Obstacle::Form);
        }
        for (argument, key) in [("count", "[count.index]"), ("for_each", "[each.key]")] {
            if let Some(value) = resource.value(argument) {
                let given = text(graph, value.site).ok_or(Obstacle::Form)?;
                return Ok(Self { line: Some(format!("{argument} = {given}")), key });
            }
        }
        Ok(Self { line: None, key: "" })
    }
}

/// An expression's text, in parentheses where it would not bind as one operand.
pub(super) fn as_operand(expression: &Expr, written: &str) -> String {
    let is_loose = matches!(expression.kind, ExprKind::Conditional(_) | ExprKind::Operation(..));
    if is_loose { format!("({written})") } else { written.to_owned() }
}
