//! The expression that names a suspect's attribute, in the suspect's own module.

use super::blocks::enclosure;
use crate::advice::enclosure::Enclosure;
use crate::base::address::Address;
use crate::base::path;
use crate::evidence::graph::Graph;
use crate::evidence::suspect::Suspect;
use crate::model::syntax::{Body, ExprKind, Site};

pub(super) struct Mention<'a> {
    pub site: Site,
    pub enclosure: Enclosure<'a>,
    pub block: &'a Body,
    /// The text for the instance: `a_b.c[0]`, `each.value` or a loop's variable.
    pub instance: String,
    /// What picks that instance out of the resource: `[0]`, `[each.key]`, or nothing. `None` if no name in reach does.
    pub key: Option<String>,
}

impl<'a> Mention<'a> {
    pub(super) fn of(graph: &Graph<'a>, suspect: &Suspect) -> Option<Self> {
        let (address, hops) = (Address::scan(&suspect.address)?, &suspect.origin.as_ref()?.hops);
        let (block, named_at) = (graph.root()?.block(&suspect.address)?, hops.last()?.place.as_ref()?.site()?);
        if let Some(instance) = instance_at(graph, named_at, &suspect.path) {
            let key = Some(instance.strip_prefix(address.local)?.to_owned());
            return Some(Self {
                site: named_at,
                enclosure: enclosure(graph, named_at)?,
                block,
                instance: instance.to_owned(),
                key,
            });
        }
        // Otherwise the resource must be the whole collection of the loop whose variable has the attribute.
        if graph.material.source.text(named_at) != address.local {
            return None;
        }
        let site = hops.iter().nth_back(1)?.place.as_ref()?.site()?;
        let (instance, enclosure) = (instance_at(graph, site, &suspect.path)?, enclosure(graph, site)?);
        let key = loop_key(&enclosure, instance, named_at)?.map(|key| format!("[{key}]"));
        Some(Self { site, block, instance: instance.to_owned(), key, enclosure })
    }
}

/// What stands before an attribute's path at a site.
fn instance_at<'a>(graph: &Graph<'a>, site: Site, path: &str) -> Option<&'a str> {
    if path.is_empty() {
        return None;
    }
    let written = graph.material.source.text(site);
    // `["key"]` and `.key` are one step, and so are `[0]` and `.0`.
    let is_path = |rest: &str| path::steps(rest) == path::steps(path) || rest == path.replace("[0]", ".0");
    let mut starts = written.match_indices('.').map(|(at, _)| written.split_at(at));
    starts.find(|(_, rest)| is_path(rest)).map(|(instance, _)| instance)
}

/// The key of the loop over a collection whose element has a name. The outer `None` is for no such loop.
fn loop_key<'a>(enclosure: &Enclosure<'a>, element: &str, collection: Site) -> Option<Option<&'a str>> {
    if element == "each.value" {
        return (enclosure.block?.value("for_each")?.site == Some(collection)).then_some(Some("each.key"));
    }
    let key = enclosure.ancestors.iter().find_map(|ancestor| match &ancestor.kind {
        ExprKind::For(parts) if parts.collection.site == Some(collection) && parts.value_name == element => {
            Some(parts.key_name.as_deref())
        }
        _ => None,
    })?;
    // An inner loop can have taken the name.
    Some(key.filter(|key| enclosure.bound_names().iter().filter(|bound| *bound == key).count() == 1))
}
