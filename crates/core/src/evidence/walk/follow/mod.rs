//! Follows the wanted part of an expression back to where it arises.

mod calls;
mod references;
mod writers;

use std::collections::HashSet;
use std::rc::Rc;

use super::Walker;
use super::scope::{Role, Scope, step_of};
use crate::base::path::{self, ANY_KEY, Step};
use crate::base::value::Value;
use crate::model::syntax::{Block, Body, Expr, ExprKind, For, Site};
use crate::model::trail::{End, Hop, Origin, Passage, Place, Trail, Wait};

/// These bound one trail, whatever the configuration.
const MAX_DEPTH: usize = 200;
const MAX_VISITS: usize = 200_000;

/// What a resource block says about itself, which feeds none of its attributes.
const META: [&str; 8] =
    ["count", "for_each", "depends_on", "provider", "lifecycle", "provisioner", "connection", "timeouts"];

type Steps<'s> = &'s [Step<'static>];

struct Link {
    hop: Hop,
    earlier: Option<Rc<Link>>,
}

/// How an expression was reached.
#[derive(Clone, Default)]
pub(super) struct Way {
    last: Option<Rc<Link>>,
    feeds: Rc<str>,
    passage: Passage,
    /// The way has gone inside the attribute that was asked for.
    is_inside: bool,
    /// In plan JSON, the key of the instance whose expression picks by `each.key` or `count.index`.
    likely_key: Option<Step<'static>>,
}

impl Way {
    pub(super) fn to(path: String) -> Self {
        Self { feeds: path.into(), ..Self::default() }
    }

    fn through(&self, via: Option<String>, site: Option<Site>) -> Self {
        if via.is_none() && site.is_none() {
            return self.clone();
        }
        let link = Link { hop: Hop { via, place: site.map(Place::Site) }, earlier: self.last.clone() };
        Self { last: Some(Rc::new(link)), ..self.clone() }
    }

    /// Inside a text or a hash, the parts of a collection are no parts of the attribute.
    fn inside(&self, step: &Step<'_>) -> Self {
        let feeds = match self.passage.is_altered {
            true => Rc::clone(&self.feeds),
            false => [&*self.feeds, &path::written(std::slice::from_ref(step))].concat().into(),
        };
        Self { feeds, is_inside: true, ..self.clone() }
    }

    fn altered(&self) -> Self {
        Self { passage: Passage { is_altered: true, ..self.passage }, ..self.clone() }
    }

    fn deciding(&self) -> Self {
        Self { passage: Passage { is_altered: true, is_deciding: true, ..self.passage }, ..self.clone() }
    }

    fn conditional_if(&self, is_undecided: bool) -> Self {
        Self {
            passage: Passage { is_conditional: self.passage.is_conditional || is_undecided, ..self.passage },
            ..self.clone()
        }
    }
}

pub(super) struct Follower<'f, 'a> {
    walker: &'f Walker<'a>,
    /// What the resource waits for, which orders a build step before it.
    waits: &'f [Wait],
    document_part: Steps<'f>,
    trail: Trail,
    seen: HashSet<(String, Vec<Step<'static>>, Rc<str>, Passage)>,
    depth: usize,
    visits: usize,
}

impl<'f, 'a> Follower<'f, 'a> {
    pub(super) fn new(walker: &'f Walker<'a>, waits: &'f [Wait], document_part: Steps<'f>) -> Self {
        Self { walker, waits, document_part, trail: Trail::default(), seen: HashSet::new(), depth: 0, visits: 0 }
    }

    pub(super) fn finish(self) -> Trail {
        self.trail
    }

    fn end(&mut self, end: End, way: &Way) {
        let links = std::iter::successors(way.last.as_deref(), |link| link.earlier.as_deref());
        let mut hops: Vec<Hop> = links.map(|link| link.hop.clone()).collect();
        hops.reverse();
        self.trail.origins.push(Rc::new(Origin { end, hops, feeds: way.feeds.to_string(), passage: way.passage }));
    }

    fn constant(&self, expression: &'a Expr, scope: &Scope<'a>) -> Option<Rc<Value>> {
        self.walker.constant(expression, scope)
    }

    fn step(&self, key: &'a Expr, scope: &Scope<'a>) -> Step<'static> {
        self.constant(key, scope).map_or(Step::Any, |key| step_of(&key))
    }

    pub(super) fn body(&mut self, body: &'a Body, scope: &Scope<'a>, wanted: Steps<'_>, way: &Way) {
        let is_wanted = |name: &str| match wanted.first() {
            Some(Step::Key(key)) => key == name,
            _ => way.is_inside || !META.contains(&name),
        };
        let (rest, is_whole) = (wanted.get(1..).unwrap_or(&[]), wanted.is_empty());
        let way_to = |name: &str| if is_whole { way.inside(&Step::Key(name.into())) } else { way.clone() };
        for argument in body.arguments.iter().filter(|argument| is_wanted(&argument.name)) {
            self.trail.is_configured = true;
            let name = argument.site.map(|site| Site { end: site.start + 1, ..site });
            self.expression(&argument.value, scope, rest, &way_to(&argument.name).through(None, name));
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
            let way = way_to(block.generated_name());
            let way = if index.is_none() && rest.is_empty() { way.inside(&Step::Any) } else { way };
            self.trail.is_configured |= rest.is_empty();
            self.block(block, scope, rest, &way);
        }
    }

    fn block(&mut self, block: &'a Block, scope: &Scope<'a>, wanted: Steps<'_>, way: &Way) {
        let Some(collection) = block.body.value("for_each").filter(|_| block.is_dynamic()) else {
            return self.body(&block.body, scope, wanted, way);
        };
        let elements = self.constant(collection, scope);
        if elements.as_ref().is_some_and(|all| all.is_empty()) {
            return;
        }
        let iterator = block.body.value("iterator").and_then(|name| name.names().first().copied());
        let inner =
            scope.bound(iterator.unwrap_or(block.generated_name()), Role::Iterator, Some(collection), Step::Any);
        for content in block.body.blocks_named("content") {
            self.body(&content.body, &inner, wanted, way);
        }
        if wanted.is_empty() && elements.is_none_or(|all| all.is_unknown()) {
            self.expression(collection, scope, &[], &way.deciding());
        }
    }

    pub(super) fn expression(&mut self, expression: &'a Expr, scope: &Scope<'a>, wanted: Steps<'_>, way: &Way) {
        self.visits += 1;
        if self.depth > MAX_DEPTH || self.visits > MAX_VISITS {
            if self.trail.gap().is_none() {
                self.end(End::Gap("more references than are followed".to_owned()), way);
            }
            return;
        }
        if wanted.is_empty() && !way.is_inside && way.passage == Passage::default() {
            self.trail.definitions.extend(expression.site);
        }
        self.depth += 1;
        self.by_kind(expression, scope, wanted, way);
        self.depth -= 1;
    }

    fn by_kind(&mut self, expression: &'a Expr, scope: &Scope<'a>, wanted: Steps<'_>, way: &Way) {
        match &expression.kind {
            ExprKind::Literal(value) if wanted.is_empty() => self.literal(value.clone(), expression, way),
            ExprKind::Literal(_) => {}
            ExprKind::List(items) if items.is_empty() && wanted.is_empty() => {
                self.literal(Value::List(Vec::new()), expression, way)
            }
            ExprKind::Object(all) if all.is_empty() && wanted.is_empty() => {
                self.literal(Value::Map(Vec::new()), expression, way)
            }
            ExprKind::Template(parts) | ExprKind::Operation("()", parts)
                if parts.len() == 1 && parts[0].site.is_some() =>
            {
                self.expression(&parts[0], scope, wanted, way);
            }
            ExprKind::Template(parts) | ExprKind::Operation(_, parts) => self.all(parts, scope, &way.altered()),
            ExprKind::List(items) => self.list(items, scope, wanted, way),
            ExprKind::Object(members) => self.object(members, scope, wanted, way),
            ExprKind::Name(_) => self.reference(expression, &[], expression.site, scope, wanted, way),
            ExprKind::Access(base, accesses) => self.reference(base, accesses, expression.site, scope, wanted, way),
            ExprKind::Call(name, arguments) => self.call(name, arguments, expression.site, scope, wanted, way),
            ExprKind::Conditional(parts) => match self.constant(&parts[0], scope).as_deref() {
                Some(Value::Bool(holds)) => self.expression(&parts[if *holds { 1 } else { 2 }], scope, wanted, way),
                _ => {
                    parts[1..]
                        .iter()
                        .for_each(|branch| self.expression(branch, scope, wanted, &way.conditional_if(true)));
                    self.expression(&parts[0], scope, &[], &way.deciding());
                }
            },
            ExprKind::For(parts) => self.looped(parts, scope, wanted, way),
            ExprKind::Opaque(references) => self.opaque(references, scope, way),
        }
    }

    fn all(&mut self, parts: &'a [Expr], scope: &Scope<'a>, way: &Way) {
        parts.iter().for_each(|part| self.expression(part, scope, &[], way));
    }

    /// A constant inside a text is no origin: only one that is the value can be edited as it.
    fn literal(&mut self, value: Value, expression: &Expr, way: &Way) {
        match way.passage.is_altered {
            true => self.trail.embedded.extend(expression.site),
            false => self.end(End::Constant(Some(value)), &way.through(None, expression.site)),
        }
    }

    fn list(&mut self, items: &'a [Expr], scope: &Scope<'a>, wanted: Steps<'_>, way: &Way) {
        for (at, item) in items.iter().enumerate() {
            match wanted.split_first() {
                None => self.expression(item, scope, &[], &way.inside(&Step::Any)),
                Some((Step::Index(index), _)) if *index != at => {}
                // `flatten` has taken this level away.
                Some((Step::Key(_), _)) => self.expression(item, scope, wanted, way),
                Some((_, rest)) => self.expression(item, scope, rest, way),
            }
        }
    }

    fn object(&mut self, members: &'a [(Expr, Expr)], scope: &Scope<'a>, wanted: Steps<'_>, way: &Way) {
        for (key, value) in members {
            let own_key = key.literal().map_or_else(|| self.step(key, scope), step_of);
            match wanted.split_first() {
                None => self.expression(value, scope, &[], &way.inside(&own_key)),
                Some((wanted_key @ Step::Key(_), _)) if own_key != *wanted_key && own_key != Step::Any => {}
                Some((_, rest)) => self.expression(value, scope, rest, &way.conditional_if(own_key == Step::Any)),
            }
        }
    }

    fn looped(&mut self, parts: &'a For, scope: &Scope<'a>, wanted: Steps<'_>, way: &Way) {
        let keeps_keys = parts.key.as_ref().zip(parts.key_name.as_ref()).is_some_and(|(key, name)| key.is_name(name));
        let (key, rest) = match wanted.split_first() {
            Some((Step::Key(_), _)) if parts.key.is_none() => (Step::Any, wanted),
            Some((key, rest)) if keeps_keys => (key.clone(), rest),
            Some((key, rest)) => (self.key_that_gives(key, parts, scope).unwrap_or(Step::Any), rest),
            None => (Step::Any, wanted),
        };
        let inner = bind(parts, scope, key);
        let rest = if parts.is_grouped { rest.get(1..).unwrap_or(&[]) } else { rest };
        let way = if wanted.is_empty() { way.inside(&Step::Any) } else { way.clone() };
        self.expression(&parts.value, &inner, rest, &way);
        for choice in parts.key.iter().chain(&parts.condition).filter(|_| wanted.is_empty()) {
            self.expression(choice, &inner, &[], &way.deciding());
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

    fn opaque(&mut self, references: &'a [Expr], scope: &Scope<'a>, way: &Way) {
        let has = |names: &[&str]| references.iter().any(|reference| reference.names().starts_with(names));
        if references.is_empty() || has(&["path"]) {
            self.end(End::Function(None), &way.altered());
        }
        let picks_by_key = has(&["each", "key"]) || has(&["count", "index"]);
        let likely_key = scope.innermost.as_ref().filter(|_| picks_by_key).map(|binding| binding.key.clone());
        self.all(
            references,
            scope,
            &Way { likely_key: likely_key.filter(|key| key.bracketed() != ANY_KEY), ..way.altered() },
        );
    }
}

fn bind<'a>(parts: &'a For, scope: &Scope<'a>, key: Step<'static>) -> Scope<'a> {
    let inner = scope.bound(&parts.value_name, Role::Value, Some(&parts.collection), key.clone());
    parts.key_name.as_ref().map_or(inner.clone(), |name| inner.bound(name, Role::Key, None, key))
}
