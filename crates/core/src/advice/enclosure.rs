//! Finds the expression at a site, and what stands round it.

use crate::base::folder;
use crate::model::configuration::{Configuration, Module};
use crate::model::syntax::{Body, Expr, ExprKind, Site};

pub(super) struct Enclosure<'a> {
    pub folder: &'a str,
    pub module: &'a Module,
    /// The top-level block. `None` in a local.
    pub block: Option<&'a Body>,
    /// The expressions that hold it, outermost first.
    pub ancestors: Vec<&'a Expr>,
    pub expression: &'a Expr,
}

impl<'a> Enclosure<'a> {
    pub(super) fn of(configuration: &'a Configuration<'a>, site: Site) -> Option<Self> {
        let home = folder::parent(&configuration.files[site.file].name);
        let has_file =
            |name: &&str| configuration.folders.get(*name).is_some_and(|folder| folder.files.contains(&site.file));
        let name =
            Some(home).filter(has_file).or_else(|| configuration.folders.keys().map(String::as_str).find(has_file))?;
        let (folder, module) = configuration.module(name)?;
        let block = module.bodies().find(|body| body.site.is_some_and(|block| block.contains(site)));
        let mut values: Vec<&Expr> =
            module.locals.values().map(|local| &local.value).filter(|_| block.is_none()).collect();
        block.into_iter().for_each(|body| body.each_value(&mut |value| values.push(value)));
        let mut ancestors = Vec::new();
        let expression = values.into_iter().find_map(|value| descend(value, site, &mut ancestors))?;
        Some(Self { folder, module, block, ancestors, expression })
    }

    pub(super) fn parent(&self) -> Option<&'a Expr> {
        self.ancestors.last().copied()
    }

    /// The key under which an object holds the expression.
    pub(super) fn key(&self) -> Option<&'a Expr> {
        let ExprKind::Object(members) = &self.parent()?.kind else { return None };
        members.iter().find(|(_, value)| std::ptr::eq(value, self.expression)).map(|(key, _)| key)
    }
}

fn descend<'a>(expression: &'a Expr, site: Site, ancestors: &mut Vec<&'a Expr>) -> Option<&'a Expr> {
    match expression.site {
        Some(its_site) if its_site == site => return Some(expression),
        Some(its_site) if !its_site.contains(site) => return None,
        _ => ancestors.push(expression),
    }
    let found = expression.children().into_iter().find_map(|child| descend(child, site, ancestors));
    if found.is_none() {
        ancestors.pop();
    }
    found
}

/// Whether an expression means the same anywhere in its module: it has no loop variable, `each`, `count` or `self`.
pub(super) fn is_movable(expression: &Expr, module: &Module) -> bool {
    let mut bound: Vec<&str> = Vec::new();
    let mut is_movable = true;
    let mut bases = Vec::new();
    expression.walk(&mut |part| match (&part.kind, &part.names()[..]) {
        (ExprKind::For(parts), _) => {
            bound.extend(parts.key_name.as_deref().into_iter().chain([parts.value_name.as_str()]))
        }
        (ExprKind::Access(base, _), [kind, name, ..]) => {
            bases.push(std::ptr::from_ref(&**base));
            is_movable &= bound.contains(kind)
                || matches!(*kind, "var" | "local" | "module" | "data" | "path" | "terraform")
                || module.resources.contains_key(&format!("{kind}.{name}"));
        }
        (ExprKind::Name(name), _) => {
            is_movable &= bases.contains(&std::ptr::from_ref(part)) || bound.contains(&name.as_str())
        }
        _ => {}
    });
    is_movable
}
