//! Finds the expression at a site, and what stands round it.

use crate::model::configuration::{Configuration, Module};
use crate::model::holders::Contents;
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
        let (folder, module) = configuration.module_at(site)?;
        let (mut values, mut block) = (Vec::new(), None);
        match module.contents(module.holders().at(site)?)? {
            Contents::Value(value) => values.push(value),
            Contents::Block(body) => block.insert(body).each_value(&mut |value| values.push(value)),
        }
        let mut ancestors = Vec::new();
        let expression = values.into_iter().find_map(|value| descend(value, site, &mut ancestors))?;
        Some(Self { folder, module, block, ancestors, expression })
    }

    /// The names that loops and dynamic blocks round it bind.
    pub(super) fn bound_names(&self) -> Vec<&'a str> {
        let mut names = Vec::new();
        for ancestor in &self.ancestors {
            if let ExprKind::For(parts) = &ancestor.kind {
                names.extend(parts.key_name.as_deref().into_iter().chain([parts.value_name.as_str()]));
            }
        }
        names.extend(self.iterators());
        names
    }

    /// The names that the dynamic blocks round it bind.
    pub(super) fn iterators(&self) -> Vec<&'a str> {
        let mut names = Vec::new();
        let holds = |body: &Body| body.site.zip(self.expression.site).is_some_and(|(body, site)| body.contains(site));
        let mut body = self.block;
        while let Some(block) = body.and_then(|body| body.blocks.iter().find(|block| holds(&block.body))) {
            names.extend(block.iterator());
            body = Some(&block.body);
        }
        names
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
    let found = expression.children_round(site).into_iter().find_map(|child| descend(child, site, ancestors));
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
