//! Carries a value from one module to another: up through new outputs, and down through new variables.

use super::blocks::{block, free_name, text};
use crate::advice::edit::Edit;
use crate::advice::enclosure::Enclosure;
use crate::advice::obstacle::Obstacle;
use crate::base::address::{Address, module_calls, parent_module};
use crate::evidence::graph::Graph;
use crate::model::configuration::Module;
use crate::model::holders::Holder;
use crate::model::syntax::{Access, Body, ExprKind, Site};

pub(super) struct Bridge<'b, 'a> {
    pub graph: &'b Graph<'a>,
    /// The instances of the two modules, as `module.a[0].`.
    pub from: &'b str,
    pub to: &'b str,
    /// The resource that is fed, and the place in `to` that needs the value.
    pub victim: &'b str,
    pub place: &'b Enclosure<'a>,
    /// What to call the new outputs and variables.
    pub name: &'b str,
    /// What serves the other callers of a module that gets a new variable, if anything can.
    pub default: Option<&'b str>,
}

impl Bridge<'_, '_> {
    /// The edits that carry an expression across, and the expression that gives its value on the other side.
    pub(super) fn carry(&self, expression: String) -> Result<(Vec<Edit>, String), Obstacle> {
        let root = self.graph.root().ok_or(Obstacle::Form)?;
        let (mut edits, mut expression, mut here) = (Vec::new(), expression, self.from);
        while !self.to.starts_with(here) {
            let (parent, call, key) = parent_module(here).ok_or(Obstacle::Form)?;
            let module = root.module(here).ok_or(Obstacle::Form)?.module;
            let name = free_name(module, &Holder::Output, self.name);
            let output = block(&format!("output \"{name}\""), &[vec![format!("value = {expression}")]]);
            edits.push(Edit::AddBlock { after: last_block(module, &module.outputs)?, text: output });
            let key = match self.key_as_written(parent, call) {
                Some(written) => written,
                None => {
                    let repeated = root.module(parent).and_then(|caller| caller.module.calls.get(call));
                    self.key_in(parent, &format!("module.{call}"), repeated, key)?
                }
            };
            expression = format!("module.{call}{key}.{name}");
            here = parent;
        }
        let mut inner = here.to_owned();
        for (call, key) in module_calls(&self.to[here.len()..]) {
            let caller =
                root.module(&inner).and_then(|caller| caller.module.calls.get(call)?.site).ok_or(Obstacle::Form)?;
            inner += &format!("module.{call}{key}.");
            let module = root.module(&inner).ok_or(Obstacle::Form)?.module;
            let name = free_name(module, &Holder::Variable, self.name);
            let lines =
                ["type = string".to_owned()].into_iter().chain(self.default.map(|value| format!("default = {value}")));
            let variable = block(&format!("variable \"{name}\""), &[lines.collect()]);
            edits.push(Edit::Append { block: caller, lines: format!("{name} = {expression}") });
            edits.push(Edit::AddBlock { after: last_block(module, &module.variables)?, text: variable });
            expression = format!("var.{name}");
        }
        Ok((edits, expression))
    }

    /// The text for an instance of a resource in `from`: as the value's user already names it, or else by its key.
    pub(super) fn instance(&self, resource: &Address<'_>) -> Result<String, Obstacle> {
        let user = self.user_in(resource.module).ok().and_then(|(_, user)| user?.site);
        let written = user.map_or("", |site| self.graph.material.source.text(site));
        let by_own_key = ["[each.key]", "[count.index]"].map(|key| format!("{}{key}", resource.local));
        let is_named_only_so = |instance: &String| {
            written.contains(instance) && written.matches(instance).count() == written.matches(resource.local).count()
        };
        match by_own_key.into_iter().find(is_named_only_so) {
            Some(instance) => Ok(instance),
            None => {
                let repeated = self.graph.root().and_then(|root| root.block(resource.text));
                Ok(format!(
                    "{}{}",
                    resource.local,
                    self.key_in(resource.module, resource.local, repeated, resource.key)?
                ))
            }
        }
    }

    /// The block of a module that the value goes into, a call or the victim's own, with the key of its instance.
    fn user_in(&self, module: &str) -> Result<(&str, Option<&Body>), Obstacle> {
        let below = self.to.strip_prefix(module).ok_or(Obstacle::Shared)?;
        Ok(match module_calls(below).first() {
            Some((call, key)) => {
                (*key, self.graph.root().and_then(|root| root.module(module)?.module.calls.get(*call)))
            }
            None => (Address::scan(self.victim).map_or("", |victim| victim.key), self.place.block),
        })
    }

    /// What picks the instance of a call, where the place itself names just one.
    fn key_as_written(&self, module: &str, call: &str) -> Option<String> {
        let mut keys = Vec::new();
        self.place.expression.walk(&mut |part| {
            if let ExprKind::Access(_, accesses) = &part.kind
                && part.names() == ["module", call]
                && let Some(Access::Index(key)) = accesses.get(1)
            {
                keys.extend(text(self.graph, key.site));
            }
        });
        match keys[..] {
            [key] if module == self.to => Some(format!("[{key}]")),
            _ => None,
        }
    }

    /// What picks an instance of the block `name`, where the value is used in a module. That must hold for every instance of
    /// the user, so it can only be the user's own key, and the two must have the same instances.
    fn key_in(&self, module: &str, name: &str, repeated: Option<&Body>, key: &str) -> Result<String, Obstacle> {
        if key.is_empty() {
            return Ok(String::new());
        }
        let (user_key, user) = self.user_in(module)?;
        let written = |block: Option<&Body>, argument: &str| text(self.graph, block?.value(argument)?.site);
        let has_same = |argument: &str, by_name: &str| {
            written(user, argument).is_some_and(|own| own == by_name || Some(own) == written(repeated, argument))
        };
        match key {
            _ if key == user_key && has_same("for_each", name) => Ok("[each.key]".to_owned()),
            _ if key == user_key && has_same("count", &format!("length({name})")) => Ok("[count.index]".to_owned()),
            _ => Err(Obstacle::Shared),
        }
    }
}

/// The last block of a kind, or else of the module's resources.
fn last_block(module: &Module, of_kind: &std::collections::BTreeMap<String, Body>) -> Result<Site, Obstacle> {
    let last = [of_kind, &module.resources, &module.calls]
        .into_iter()
        .find_map(|all| all.values().filter_map(|body| body.site).max());
    last.ok_or(Obstacle::Form)
}
