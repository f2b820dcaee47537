//! Follows the wanted part of a function's result into its arguments.

use super::{Follower, Steps, Way};
use crate::base::path::Step;
use crate::evidence::walk::evaluate::element;
use crate::evidence::walk::scope::Scope;
use crate::model::syntax::{Expr, Site};
use crate::model::trail::End;

fn prefixed(first: Step<'static>, rest: Steps<'_>) -> Vec<Step<'static>> {
    std::iter::once(first).chain(rest.iter().cloned()).collect()
}

impl<'a> Follower<'_, 'a> {
    pub(super) fn call(
        &mut self,
        name: &str,
        arguments: &'a [Expr],
        site: Option<Site>,
        scope: &Scope<'a>,
        wanted: Steps<'_>,
        way: &Way,
    ) {
        let anywhere = || wanted.split_first().map_or(Vec::new(), |(_, rest)| prefixed(Step::Any, rest));
        match (name, arguments) {
            ("tomap" | "tolist" | "tostring" | "tonumber" | "sensitive" | "nonsensitive", [only]) => {
                self.expression(only, scope, wanted, way)
            }
            ("try" | "coalesce" | "coalescelist", _) => {
                self.first_that_serves(name == "try", arguments, scope, wanted, way)
            }
            ("merge", _) => self.merged(arguments, scope, wanted, way),
            ("merge...", [.., maps]) => {
                self.merged(&arguments[..arguments.len() - 1], scope, wanted, way);
                self.expression(maps, scope, &prefixed(Step::Any, wanted), way);
            }
            ("lookup" | "element", [collection, key, default @ ..]) => {
                let key = self.chosen(key, scope, way);
                let whole = self.constant(collection, scope).filter(|all| all.is_collection() && key != Step::Any);
                let is_there = whole.map(|all| element(&all, &key).is_some());
                let key = if name == "element" && is_there == Some(false) { Step::Any } else { key };
                self.expression(collection, scope, &prefixed(key, wanted), way);
                for default in default.iter().filter(|_| is_there != Some(true)) {
                    self.expression(default, scope, wanted, &way.conditional_if(is_there.is_none()));
                }
            }
            ("one", [list]) => self.expression(list, scope, &prefixed(Step::Any, wanted), way),
            (
                "concat" | "flatten" | "distinct" | "compact" | "sort" | "reverse" | "values" | "toset" | "setunion",
                _,
            ) => {
                arguments.iter().for_each(|list| self.expression(list, scope, &anywhere(), way));
            }
            ("slice", [list, ..]) | ("zipmap", [_, list]) => {
                self.expression(list, scope, &anywhere(), &way.conditional_if(name == "slice"))
            }
            ("jsonencode" | "yamlencode", [document]) if !way.passage.is_altered => {
                self.expression(document, scope, self.document_part, &way.altered());
            }
            ("length" | "keys" | "can" | "contains", _) => self.all(arguments, scope, &way.deciding()),
            ("timestamp" | "uuid" | "bcrypt" | "abspath" | "pathexpand", _) => {
                self.end(End::Function(Some(name.to_owned())), &way.through(None, site));
                self.all(arguments, scope, &way.altered());
            }
            (_, [file, others @ ..]) if name.starts_with("file") || name == "templatefile" => {
                let writers = self.writers(file, scope);
                self.end(End::File { function: name.to_owned(), writers }, &way.through(None, site));
                self.all(others, scope, &way.altered());
            }
            _ => self.all(arguments, scope, &way.altered()),
        }
    }

    /// `try` takes the first argument that does not fail, and `coalesce` the first that is set.
    fn first_that_serves(
        &mut self,
        takes_unset: bool,
        arguments: &'a [Expr],
        scope: &Scope<'a>,
        wanted: Steps<'_>,
        way: &Way,
    ) {
        let mut is_in_doubt = false;
        for argument in arguments {
            let Some(value) = self.constant(argument, scope).filter(|value| takes_unset || !value.is_unset()) else {
                continue;
            };
            self.expression(argument, scope, wanted, &way.conditional_if(is_in_doubt));
            if !value.is_unknown() {
                return;
            }
            is_in_doubt = true;
        }
    }

    /// The last map that has a key gives its value.
    fn merged(&mut self, maps: &'a [Expr], scope: &Scope<'a>, wanted: Steps<'_>, way: &Way) {
        for map in maps.iter().rev() {
            self.expression(map, scope, wanted, way);
            if wanted
                .first()
                .is_some_and(|key| self.constant(map, scope).is_some_and(|map| element(&map, key).is_some()))
            {
                return;
            }
        }
    }
}
