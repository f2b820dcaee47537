//! Follows the wanted part of an expression back to where it arises.

mod calls;
mod optional;
mod references;
mod so_far;
mod templates;
mod writers;

use std::collections::HashSet;
use std::rc::Rc;

pub(super) use so_far::TrailSoFar;

use super::scope::{BindingKind, Scope, step_of};
use super::{Question, Walker};
use crate::base::path::Step;
use crate::base::value::Value;
use crate::model::bound::Bound;
use crate::model::syntax::{Block, Body, Expr, ExprKind, For, Site};
use crate::model::trail::{End, Origin, Passage, Trail, Wait};

/// What a resource block says about itself, which feeds none of its attributes.
const META: [&str; 8] =
    ["count", "for_each", "depends_on", "provider", "lifecycle", "provisioner", "connection", "timeouts"];

type Steps<'s> = &'s [Step<'static>];

pub(super) struct Follower<'f, 'a> {
    walker: &'f Walker<'a>,
    /// What the resource waits for, which orders a build step before it.
    waits: &'f [Wait],
    question: &'f Question<'f>,
    trail: Trail,
    seen: HashSet<(String, Vec<Step<'static>>, Rc<str>, Passage)>,
    depth: usize,
    visits: usize,
}

impl<'f, 'a> Follower<'f, 'a> {
    pub(super) fn new(walker: &'f Walker<'a>, waits: &'f [Wait], question: &'f Question<'f>) -> Self {
        Self { walker, waits, question, trail: Trail::default(), seen: HashSet::new(), depth: 0, visits: 0 }
    }

    pub(super) fn finish(self) -> Trail {
        self.trail
    }

    fn end(&mut self, end: End, so_far: &TrailSoFar) {
        self.trail.origins.push(Rc::new(Origin {
            end,
            hops: so_far.hops(),
            feeds: so_far.feeds.to_string(),
            passage: so_far.passage,
        }));
    }

    fn constant(&self, expression: &'a Expr, scope: &Scope<'a>) -> Option<Rc<Value>> {
        self.walker.constant(expression, scope)
    }

    fn step(&self, key: &'a Expr, scope: &Scope<'a>) -> Step<'static> {
        self.constant(key, scope).map_or(Step::Any, |key| step_of(&key))
    }

    pub(super) fn body(&mut self, body: &'a Body, scope: &Scope<'a>, wanted: Steps<'_>, so_far: &TrailSoFar) {
        let is_wanted = |name: &str| match wanted.first() {
            Some(Step::Key(key)) => key == name,
            _ => so_far.is_inside || !META.contains(&name),
        };
        let (rest, is_whole) = (wanted.get(1..).unwrap_or(&[]), wanted.is_empty());
        let into_field = |name: &str| if is_whole { so_far.inside(&Step::Key(name.into())) } else { so_far.clone() };
        for argument in body.arguments.iter().filter(|argument| is_wanted(&argument.name)) {
            // Null sets nothing.
            self.trail.is_configured |= self.constant(&argument.value, scope).is_none_or(|value| !value.is_null());
            let name = argument.site.map(|site| Site { end: site.start + 1, ..site });
            self.expression(&argument.value, scope, rest, &into_field(&argument.name).through(None, name));
        }
        let blocks: Vec<&Block> = body.blocks.iter().filter(|block| is_wanted(block.generated_name())).collect();
        // A block that can stand only once has no index.
        let (index, rest) = match rest.split_first() {
            Some((index @ (Step::Index(_) | Step::Any), rest)) => (Some(index), rest),
            _ => (None, rest),
        };
        let is_counted = !blocks.iter().any(|block| block.is_dynamic());
        for (at, block) in blocks.iter().enumerate() {
            if is_counted && matches!(index, Some(Step::Index(wanted)) if *wanted != at) {
                continue;
            }
            let so_far = into_field(block.generated_name());
            let so_far = if index.is_none() && rest.is_empty() { so_far.inside(&Step::Any) } else { so_far };
            self.trail.is_configured |= rest.is_empty();
            self.block(block, scope, rest, &so_far);
        }
    }

    fn block(&mut self, block: &'a Block, scope: &Scope<'a>, wanted: Steps<'_>, so_far: &TrailSoFar) {
        let (true, Some(collection)) = (block.is_dynamic(), block.body.value("for_each")) else {
            return self.body(&block.body, scope, wanted, so_far);
        };
        let elements = self.constant(collection, scope);
        if elements.as_ref().is_some_and(|all| all.is_empty()) {
            return;
        }
        let inner =
            scope.bound(block.iterator().unwrap_or_default(), BindingKind::Iterator, Some(collection), Step::Any);
        for content in block.body.blocks_named("content") {
            self.body(&content.body, &inner, wanted, so_far);
        }
        if wanted.is_empty() && elements.is_none_or(|all| all.is_unknown()) {
            self.expression(collection, scope, &[], &so_far.deciding());
        }
    }

    pub(super) fn expression(
        &mut self,
        expression: &'a Expr,
        scope: &Scope<'a>,
        wanted: Steps<'_>,
        so_far: &TrailSoFar,
    ) {
        self.visits += 1;
        let is_too_deep = self.depth > Bound::TrailDepth.limit();
        if is_too_deep || self.visits > Bound::TrailSteps.limit() {
            self.walker
                .stops
                .add(if is_too_deep { Bound::TrailDepth } else { Bound::TrailSteps }, &scope.frame.address);
            if self.trail.gap().is_none() {
                self.end(End::Gap("more references than are followed".to_owned()), so_far);
            }
            return;
        }
        if wanted.is_empty() && !so_far.is_inside && so_far.passage == Passage::default() {
            self.trail.definitions.extend(expression.site);
        }
        self.depth += 1;
        self.by_kind(expression, scope, wanted, so_far);
        self.depth -= 1;
    }

    fn by_kind(&mut self, expression: &'a Expr, scope: &Scope<'a>, wanted: Steps<'_>, so_far: &TrailSoFar) {
        match &expression.kind {
            ExprKind::Literal(value) if wanted.is_empty() => self.literal(value.clone(), expression, so_far),
            ExprKind::Literal(_) => {}
            ExprKind::List(items) if items.is_empty() && wanted.is_empty() => {
                self.literal(Value::List(Vec::new()), expression, so_far)
            }
            ExprKind::Object(all) if all.is_empty() && wanted.is_empty() => {
                self.literal(Value::Map(Vec::new()), expression, so_far)
            }
            ExprKind::Template(parts) | ExprKind::Operation("()", parts)
                if parts.len() == 1 && parts[0].site.is_some() =>
            {
                self.expression(&parts[0], scope, wanted, so_far);
            }
            ExprKind::Template(parts) => self.template(parts, scope, so_far),
            ExprKind::Operation("==" | "!=" | "&&" | "||", parts) => {
                self.all(parts, scope, &so_far.altered().perhaps_unused())
            }
            ExprKind::Operation(_, parts) => self.all(parts, scope, &so_far.altered()),
            ExprKind::List(items) => self.list(items, scope, wanted, so_far),
            ExprKind::Object(members) => self.object(members, scope, wanted, so_far),
            ExprKind::Name(_) => self.reference(expression, &[], expression.site, scope, wanted, so_far),
            ExprKind::Access(base, accesses) => self.reference(base, accesses, expression.site, scope, wanted, so_far),
            ExprKind::Call(name, arguments) => self.call(name, arguments, expression.site, scope, wanted, so_far),
            ExprKind::Conditional(parts) => match self.constant(&parts[0], scope).as_deref() {
                Some(Value::Bool(holds)) => self.expression(&parts[if *holds { 1 } else { 2 }], scope, wanted, so_far),
                _ => {
                    let tests_for_file = matches!(&parts[0].kind, ExprKind::Call(name, _) if name == "fileexists");
                    let in_branch = so_far.conditional_if(true);
                    self.expression(&parts[1], scope, wanted, &in_branch.with_fallback_if(tests_for_file));
                    self.expression(&parts[2], scope, wanted, &in_branch);
                    self.expression(&parts[0], scope, &[], &so_far.deciding());
                }
            },
            ExprKind::For(parts) => self.looped(parts, scope, wanted, so_far),
            ExprKind::Opaque(references) => self.opaque(references, scope, so_far),
        }
    }

    fn all(&mut self, parts: &'a [Expr], scope: &Scope<'a>, so_far: &TrailSoFar) {
        parts.iter().for_each(|part| self.expression(part, scope, &[], so_far));
    }

    /// A constant inside a text is no origin: only one that is the value can be edited as it.
    fn literal(&mut self, value: Value, expression: &Expr, so_far: &TrailSoFar) {
        if !so_far.passage.is_altered || self.question.counts_parts_of_texts {
            self.end(End::Constant(Some(value)), &so_far.through(None, expression.site));
        }
    }

    fn list(&mut self, items: &'a [Expr], scope: &Scope<'a>, wanted: Steps<'_>, so_far: &TrailSoFar) {
        for (at, item) in items.iter().enumerate() {
            match wanted.split_first() {
                None => self.expression(item, scope, &[], &so_far.inside(&Step::Any)),
                Some((Step::Index(index), _)) if *index != at => {}
                // `flatten` has taken this level away.
                Some((Step::Key(_), _)) => self.expression(item, scope, wanted, so_far),
                Some((_, rest)) => self.expression(item, scope, rest, so_far),
            }
        }
    }

    fn object(&mut self, members: &'a [(Expr, Expr)], scope: &Scope<'a>, wanted: Steps<'_>, so_far: &TrailSoFar) {
        let members = match wanted.first() {
            Some(Step::Key(key)) => self.walker.members_with_key(members, key),
            _ => members,
        };
        for (key, value) in members {
            let own_key = key.literal().map_or_else(|| self.step(key, scope), step_of);
            // A key is a part of the whole, and of what a loop makes of each member.
            if own_key == Step::Any && matches!(wanted, [] | [Step::Any]) {
                self.expression(key, scope, &[], &so_far.altered());
            }
            match wanted.split_first() {
                None => self.expression(value, scope, &[], &so_far.inside(&own_key)),
                Some((wanted_key @ Step::Key(_), _)) if own_key != *wanted_key && own_key != Step::Any => {}
                Some((_, rest)) => self.expression(value, scope, rest, &so_far.conditional_if(own_key == Step::Any)),
            }
        }
    }

    fn looped(&mut self, parts: &'a For, scope: &Scope<'a>, wanted: Steps<'_>, so_far: &TrailSoFar) {
        if self.constant(&parts.collection, scope).is_some_and(|all| all.is_collection() && all.is_empty()) {
            return self.expression(&parts.collection, scope, &[], &so_far.deciding());
        }
        let keeps_keys = parts.key.as_ref().zip(parts.key_name.as_ref()).is_some_and(|(key, name)| key.is_name(name));
        let (key, rest) = match wanted.split_first() {
            Some((Step::Key(_), _)) if parts.key.is_none() => (Step::Any, wanted),
            Some((key, rest)) if keeps_keys => (key.clone(), rest),
            Some((key, rest)) => (self.key_that_gives(key, parts, scope).unwrap_or(Step::Any), rest),
            None => (Step::Any, wanted),
        };
        let inner = bind(parts, scope, key);
        let rest = if parts.is_grouped { rest.get(1..).unwrap_or(&[]) } else { rest };
        let so_far = if wanted.is_empty() { so_far.inside(&Step::Any) } else { so_far.clone() };
        self.expression(&parts.value, &inner, rest, &so_far);
        if wanted.is_empty() {
            for choice in parts.key.iter().chain(&parts.condition) {
                self.expression(choice, &inner, &[], &so_far.deciding());
            }
        }
    }

    /// Which element of a constant collection a loop files under a key, or puts at an index.
    fn key_that_gives(&self, wanted: &Step<'_>, parts: &'a For, scope: &Scope<'a>) -> Option<Step<'static>> {
        const MAX_TRIED: usize = 64;
        let collection = self.constant(&parts.collection, scope)?;
        let mut keyed = collection.members().iter().map(|(key, _)| Step::Key(key.to_string().into()));
        let key = match (&parts.key, wanted) {
            (Some(key), _) => key,
            // A map is walked in the order of its keys.
            (None, Step::Index(at)) if parts.condition.is_none() => return keyed.nth(*at),
            (None, _) => return None,
        };
        let mut candidates = (0..collection.elements().len()).map(Step::Index).chain(keyed).take(MAX_TRIED);
        candidates
            .find(|candidate| *wanted != Step::Any && self.step(key, &bind(parts, scope, candidate.clone())) == *wanted)
    }

    fn opaque(&mut self, references: &'a [Expr], scope: &Scope<'a>, so_far: &TrailSoFar) {
        let has = |names: &[&str]| references.iter().any(|reference| reference.names().starts_with(names));
        if references.is_empty() || has(&["path"]) {
            self.end(End::Function(None), &so_far.altered());
        }
        let picks_by_key = has(&["each", "key"]) || has(&["count", "index"]);
        let likely_key = match &scope.innermost {
            Some(binding) if picks_by_key && binding.key != Step::Any => Some(binding.key.clone()),
            _ => None,
        };
        self.all(references, scope, &TrailSoFar { likely_key, ..so_far.altered() });
    }
}

fn bind<'a>(parts: &'a For, scope: &Scope<'a>, key: Step<'static>) -> Scope<'a> {
    let inner = scope.bound(&parts.value_name, BindingKind::Value, Some(&parts.collection), key.clone());
    parts.key_name.as_ref().map_or(inner.clone(), |name| inner.bound(name, BindingKind::Key, None, key))
}
