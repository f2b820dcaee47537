//! What in a module holds each expression, and what uses each name.

use std::collections::HashMap;

use super::syntax::{Body, Expr, Site};
use crate::base::order::Order;

/// Something at the top of a module that has expressions.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Holder {
    Local(String),
    Variable(String),
    Output(String),
    /// By its local address.
    Resource(String),
    Call(String),
    /// By its place among the module's provider blocks.
    Provider(usize),
}

impl Holder {
    /// What a reference names, by the names that it starts with. It can also be a loop's variable, which is no holder.
    pub(crate) fn named(names: &[&str]) -> Option<Self> {
        Some(match *names {
            ["local", name, ..] => Self::Local(name.to_owned()),
            ["var", name, ..] => Self::Variable(name.to_owned()),
            ["module", name, ..] => Self::Call(name.to_owned()),
            ["each" | "count" | "self" | "path" | "terraform", ..] => return None,
            [mode @ ("data" | "ephemeral"), kind, name, ..] => Self::Resource(format!("{mode}.{kind}.{name}")),
            ["resource", kind, name, ..] | [kind, name, ..] => Self::Resource(format!("{kind}.{name}")),
            _ => return None,
        })
    }

    /// How many of a reference's names spell it.
    pub(crate) fn name_count(&self, names: &[&str]) -> usize {
        match self {
            Self::Resource(_) if matches!(names, ["resource", _, _, ..]) => 3,
            Self::Resource(local) => local.split('.').count(),
            _ => 2,
        }
    }
}

/// The expressions of a holder.
#[derive(Clone, Copy)]
pub(crate) enum Contents<'a> {
    Value(&'a Expr),
    Block(&'a Body),
}

impl<'a> Contents<'a> {
    pub(crate) fn walk(self, visit: &mut dyn FnMut(&'a Expr)) {
        match self {
            Self::Value(value) => value.walk(visit),
            Self::Block(body) => body.each_value(&mut |value| value.walk(visit)),
        }
    }

    pub(crate) fn references(self) -> Vec<Holder> {
        let mut named = Vec::new();
        self.walk(&mut |part| named.extend(Holder::named(&part.names())));
        named.order();
        named.dedup();
        named
    }
}

#[derive(Debug, Default)]
pub(crate) struct Holders {
    /// In the order of the source.
    sites: Vec<(Site, Holder)>,
    users: HashMap<Holder, Vec<Holder>>,
}

impl Holders {
    pub(super) fn new<'a>(all: impl Iterator<Item = (Holder, Contents<'a>)>) -> Self {
        let mut holders = Self::default();
        for (holder, contents) in all {
            for used in contents.references() {
                holders.users.entry(used).or_default().push(holder.clone());
            }
            // An override file can give a block arguments that lie outside it.
            let mut sites = Vec::new();
            match contents {
                Contents::Value(value) => sites.extend(value.site),
                Contents::Block(body) => {
                    body.each_value(&mut |value| sites.extend(value.site));
                    sites.retain(|site| body.site.is_none_or(|block| !block.contains(*site)));
                    sites.extend(body.site);
                }
            }
            holders.sites.extend(sites.into_iter().map(|site| (site, holder.clone())));
        }
        holders.sites.order();
        holders
    }

    pub(crate) fn at(&self, site: Site) -> Option<&Holder> {
        let after = self.sites.partition_point(|(own, _)| (own.file, own.start) <= (site.file, site.start));
        self.sites[..after].last().filter(|(own, _)| own.contains(site)).map(|(_, holder)| holder)
    }

    pub(crate) fn users(&self, used: &Holder) -> &[Holder] {
        self.users.get(used).map_or(&[], Vec::as_slice)
    }
}
