//! Writes an expression so that it is unknown in a plan whenever some id is, and has its own value otherwise.

use super::blocks::{enclosure, text};
use super::mention::Mention;
use crate::advice::edit::Edit;
use crate::base::address::Address;
use crate::base::path;
use crate::evidence::graph::Graph;
use crate::evidence::suspect::Suspect;
use crate::model::syntax::{Body, Expr, ExprKind, Site};

/// An unknown index makes it unknown, and any index gives the one element.
pub(super) fn unknown_with(expression: &str, id: &str) -> String {
    format!("element([{expression}], length({id}))")
}

/// The ids of all instances of a block, as one text.
pub(super) fn all_ids(local: &str, resource: &Body) -> String {
    if resource.sets("count") {
        format!("join(\"\", {local}[*].id)")
    } else if resource.sets("for_each") {
        format!("join(\"\", values({local})[*].id)")
    } else {
        format!("{local}.id")
    }
}

/// Has a suspect's attribute wait for the id of its own instance.
pub(super) fn for_own_id(graph: &Graph<'_>, suspect: &Suspect) -> Option<Edit> {
    let Some(mention) = Mention::of(graph, suspect) else {
        let ids = all_ids(Address::scan(&suspect.address)?.local, graph.root()?.block(&suspect.address)?);
        return for_id(graph, suspect, suspect.origin.as_ref()?.site()?, &ids);
    };
    let id = format!("{}.id", mention.instance);
    let id = if mention.instance.contains('*') { format!("join(\"\", {id})") } else { id };
    for_id(graph, suspect, mention.site, &id)
}

/// A step into what is planned as null or empty fails before anything is unknown, and `try` then gives its fallback. So
/// the whole `try` has to wait.
pub(super) fn for_id(graph: &Graph<'_>, suspect: &Suspect, site: Site, id: &str) -> Option<Edit> {
    let can_fail = path::steps(&suspect.path).len() > 1 || !text(graph, Some(site))?.ends_with(&suspect.path);
    // Outside a loop, its names mean nothing.
    let around = enclosure(graph, site)?.ancestors.into_iter().rev();
    let catching =
        around.take_while(|outer| !matches!(outer.kind, ExprKind::For(_))).filter(|outer| catches(outer)).last();
    let (site, id) = match catching {
        Some(outer) if can_fail => (outer.site?, format!("try({id}, \"\")")),
        _ => (site, id.to_owned()),
    };
    Some(Edit::Replace { site, text: unknown_with(text(graph, Some(site))?, &id) })
}

pub(super) fn catches(expression: &Expr) -> bool {
    matches!(&expression.kind, ExprKind::Call(name, _) if name == "try" || name == "can")
}
