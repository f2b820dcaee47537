//! Follows the wanted part of a function's result into its arguments.

use std::rc::Rc;

use super::{Follower, Steps, TrailSoFar};
use crate::base::path::Step;
use crate::base::text::any_glob;
use crate::evidence::walk::evaluate::element;
use crate::evidence::walk::scope::Scope;
use crate::model::syntax::{Expr, Site};
use crate::model::trail::{End, Origin};

/// The result of each is unknown if any part of an argument is.
const USE_ALL_ARGUMENTS: [&str; 17] = [
    "*encode",
    "*decode",
    "base64*",
    "md5",
    "sha*",
    "format",
    "formatdate",
    "timeadd",
    "join",
    "split",
    "replace",
    "lower",
    "upper",
    "trim*",
    "chomp",
    "substr",
    "cidr*",
];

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
        so_far: &TrailSoFar,
    ) {
        let anywhere = || wanted.split_first().map_or(Vec::new(), |(_, rest)| prefixed(Step::Any, rest));
        match (name, arguments) {
            ("tomap" | "tolist" | "tostring" | "tonumber" | "sensitive" | "nonsensitive", [only]) => {
                self.expression(only, scope, wanted, so_far)
            }
            ("try" | "coalesce" | "coalescelist", _) => self.first_that_serves(name, arguments, scope, wanted, so_far),
            ("merge", _) => self.merged(arguments, scope, wanted, so_far),
            ("merge...", [.., maps]) => {
                self.merged(&arguments[..arguments.len() - 1], scope, wanted, so_far);
                self.expression(maps, scope, &prefixed(Step::Any, wanted), so_far);
            }
            ("lookup" | "element", [collection, key, default @ ..]) => {
                let key = self.chosen(key, scope, so_far);
                let whole = self.constant(collection, scope).filter(|all| all.is_collection() && key != Step::Any);
                let is_there = whole.map(|all| element(&all, &key).is_some());
                let key = if name == "element" && is_there == Some(false) { Step::Any } else { key };
                self.expression(collection, scope, &prefixed(key, wanted), so_far);
                if let [default] = default
                    && is_there != Some(true)
                {
                    self.expression(default, scope, wanted, &so_far.conditional_if(is_there.is_none()));
                }
            }
            ("one", [list]) => self.expression(list, scope, &prefixed(Step::Any, wanted), so_far),
            (
                "concat" | "flatten" | "distinct" | "compact" | "sort" | "reverse" | "values" | "toset" | "setunion",
                _,
            ) => {
                let picks_one = matches!(wanted.first(), Some(Step::Index(_)));
                let so_far = if picks_one { &so_far.perhaps_unused() } else { so_far };
                arguments.iter().for_each(|list| self.expression(list, scope, &anywhere(), so_far));
            }
            ("slice", [list, ..]) | ("zipmap", [_, list]) => {
                self.expression(list, scope, &anywhere(), &so_far.conditional_if(name == "slice"))
            }
            ("jsonencode" | "yamlencode", [document]) if !so_far.passage.is_altered => {
                self.expression(document, scope, &self.question.document_part, &so_far.altered());
            }
            ("length" | "keys" | "can" | "contains", _) => {
                self.all(arguments, scope, &so_far.deciding().perhaps_unused())
            }
            ("timestamp" | "uuid" | "bcrypt" | "abspath" | "pathexpand", _) => {
                self.end(End::Function(Some(name.to_owned())), &so_far.through(None, site));
                self.all(arguments, scope, &so_far.altered());
            }
            (_, [file, others @ ..]) if name.starts_with("file") || name == "templatefile" => {
                let listed = if name == "fileset" { others.first() } else { None };
                let of_path = self.origins_of_path(file, scope);
                let writers = self.writers(file, &of_path, listed, scope);
                let end = End::File { function: name.to_owned(), writers, has_fallback: so_far.has_fallback };
                self.end(end, &so_far.through(None, site));
                self.add_listings(&of_path, so_far);
                self.all(others, scope, &so_far.altered().perhaps_unused());
            }
            _ if any_glob(&USE_ALL_ARGUMENTS, name) => self.all(arguments, scope, &so_far.altered()),
            _ => self.all(arguments, scope, &so_far.altered().perhaps_unused()),
        }
    }

    /// A listing that a path is taken from decides which files are read.
    fn add_listings(&mut self, origins_of_path: &[Rc<Origin>], so_far: &TrailSoFar) {
        for origin in origins_of_path {
            if matches!(&origin.end, End::File { function, .. } if function == "fileset") {
                self.trail.origins.push(Rc::new(Origin {
                    end: origin.end.clone(),
                    hops: [so_far.hops(), origin.hops.clone()].concat(),
                    feeds: so_far.feeds.to_string(),
                    passage: so_far.deciding().passage,
                }));
            }
        }
    }

    /// `try` takes the first argument that does not fail, and `coalesce` the first that is set.
    fn first_that_serves(
        &mut self,
        function: &str,
        arguments: &'a [Expr],
        scope: &Scope<'a>,
        wanted: Steps<'_>,
        so_far: &TrailSoFar,
    ) {
        let mut is_in_doubt = false;
        for (at, argument) in arguments.iter().enumerate() {
            let Some(value) = self.constant(argument, scope).filter(|value| function == "try" || !value.is_unset())
            else {
                continue;
            };
            let is_caught = function == "try" && at + 1 < arguments.len();
            self.expression(argument, scope, wanted, &so_far.conditional_if(is_in_doubt).with_fallback_if(is_caught));
            if !value.is_unknown() {
                return;
            }
            is_in_doubt = true;
        }
    }

    /// The last map that has a key gives its value.
    fn merged(&mut self, maps: &'a [Expr], scope: &Scope<'a>, wanted: Steps<'_>, so_far: &TrailSoFar) {
        for map in maps.iter().rev() {
            self.expression(map, scope, wanted, so_far);
            if wanted
                .first()
                .is_some_and(|key| self.constant(map, scope).is_some_and(|map| element(&map, key).is_some()))
            {
                return;
            }
        }
    }
}
