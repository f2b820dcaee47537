//! Follows references through one root module, read from source or from plan JSON.
//!
//! This is tracing, not a second Terraform: constants are evaluated, and both branches of the rest are kept.

mod blocks;
mod commands;
mod evaluate;
mod follow;
mod functions;
mod planned_files;
mod scope;
mod waits;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use follow::{Follower, TrailSoFar};
use scope::{Frame, Scope};

use super::stops::Stops;
use crate::base::address::{Address, keyless};
use crate::base::path::{self, Step};
use crate::base::value::Value;
use crate::catalogue::copies::CopiedArgument;
use crate::model::configuration::Root;
use crate::model::plan::Plan;
use crate::model::syntax::{Body, Expr, ExprKind};
use crate::model::trail::{End, Lifecycle, Trail};

pub(crate) struct Walker<'a> {
    pub root: Root<'a>,
    /// It gives the root's variables, and the keys that plan JSON leaves out of its configuration.
    plan: Option<&'a Plan<'a>>,
    frames: RefCell<HashMap<String, Option<Rc<Frame<'a>>>>>,
    keyed: OnceCell<HashSet<String>>,
    survey: OnceCell<blocks::Survey<'a>>,
    files: OnceCell<planned_files::PlannedFiles<'a>>,
    /// How deep the evaluation under way is, and how much more it may do.
    depth: Cell<usize>,
    fuel: Cell<usize>,
    pub(super) stops: Stops,
    /// For each object, by where it is in memory: the place of each key. `None` if one is no literal.
    keys: RefCell<HashMap<usize, Option<HashMap<&'a str, usize>>>>,
}

/// What is asked of a resource.
pub(crate) struct Question<'q> {
    /// `None` for all of its arguments.
    pub path: Option<&'q str>,
    /// The part of that attribute which differed, where it is a collection.
    pub part: Vec<Step<'static>>,
    /// The part which differed of the document that the attribute holds as text.
    pub document_part: Vec<Step<'static>>,
    /// The attribute's two values, where they are strings.
    pub texts: Option<(&'q str, &'q str)>,
    /// A local or variable that is constant need not be followed to its literals.
    pub skips_constants: bool,
    /// A literal counts as an origin inside a text too, where it shows that the text is no other origin's value.
    pub counts_parts_of_texts: bool,
}

static ABOUT_ALL: Question<'static> = Question::about(None);

impl<'q> Question<'q> {
    pub(crate) const fn about(path: Option<&'q str>) -> Self {
        Self {
            path,
            part: Vec::new(),
            document_part: Vec::new(),
            texts: None,
            skips_constants: false,
            counts_parts_of_texts: false,
        }
    }
}

impl<'a> Walker<'a> {
    pub(crate) fn new(root: Root<'a>, plan: Option<&'a Plan<'a>>) -> Self {
        let (frames, keyed, survey, files, depth, fuel, stops, keys) = Default::default();
        Self { root, plan, frames, keyed, survey, files, depth, fuel, stops, keys }
    }

    pub(crate) fn is_source(&self) -> bool {
        self.root.configuration.parse.is_some()
    }

    /// The block of an instance, with the scope that its arguments have.
    fn enter(&self, address: &Address<'_>) -> Option<(&'a Body, Scope<'a>)> {
        let frame = self.frame(address.module)?;
        let body = frame.placed.module.resources.get(address.local)?;
        Some((body, Scope::of(frame).repeated(body, address.key)))
    }

    /// `None` if the configuration does not declare the resource.
    pub(crate) fn trail(&self, address: &str, question: &Question<'_>) -> Option<Trail> {
        let address = Address::scan(address)?;
        let (body, scope) = self.enter(&address)?;
        let waits = self.waits(&address, body, &scope);
        let mut follower = Follower::new(self, &waits, question);
        let path =
            question.path.map(|path| CopiedArgument::configured_path(address.resource_type, path)).unwrap_or_default();
        let mut wanted: Vec<Step<'static>> = path::steps(&path).into_iter().map(Step::into_owned).collect();
        wanted.extend(question.part.iter().cloned());
        let so_far = TrailSoFar::to(path.clone());
        let provider = if question.path.is_some() { self.provider(&address, body, &scope) } else { None };
        if let Some(merged) = CopiedArgument::merged_map(path::root(&path)) {
            wanted[0] = Step::Key(merged.argument.into());
            if let Some((settings, scope)) = &provider {
                let setting =
                    path::steps(merged.defaults.unwrap_or_default()).into_iter().chain(wanted[1..].iter().cloned());
                follower.body(settings, scope, &setting.collect::<Vec<_>>(), &so_far);
            }
        }
        follower.body(body, &scope, &wanted, &so_far);
        let mut trail = Trail { is_from_source: self.is_source(), ignored: ignored(body), ..follower.finish() };
        if let Some((settings, scope)) = provider {
            let mut follower = Follower::new(self, &[], &ABOUT_ALL);
            follower.body(settings, &scope, &[], &TrailSoFar::default());
            trail.provider_inputs = follower.finish().origins;
            trail
                .provider_inputs
                .retain(|origin| matches!(origin.end, End::Attribute(_)) && !origin.feeds.starts_with(".default_"));
        }
        Some(Trail { waits, lifecycle: self.lifecycle(body), ..trail })
    }

    /// The value of an argument of an instance, as far as it is constant.
    pub(crate) fn argument(&self, address: &str, name: &str) -> Option<Rc<Value>> {
        let (body, scope) = self.enter(&Address::scan(address)?)?;
        self.constant(body.value(name)?, &scope)
    }

    /// Whether `count`, `for_each` or OpenTofu's `enabled` surely leave a resource or module call without instances.
    /// One that the plan still has is being removed, and does something.
    fn is_switched_off(&self, address: &str, body: &'a Body, scope: &Scope<'a>) -> bool {
        let switches = [body.value("count"), body.value("for_each"), body.lifecycle("enabled")];
        let is_off = |switch: &'a Expr| self.constant(switch, scope).is_some_and(|value| value.is_zero());
        switches.into_iter().flatten().any(is_off) && !self.keyed().contains(&without_keys(address))
    }

    /// The members of an object that can have a key. Thousands of instances can each ask for their own.
    fn members_with_key(&self, members: &'a [(Expr, Expr)], key: &str) -> &'a [(Expr, Expr)] {
        let index = || members.iter().enumerate().map(|(at, (key, _))| Some((key.literal_text()?, at))).collect();
        match self.keys.borrow_mut().entry(members.as_ptr().addr()).or_insert_with(index) {
            Some(places) => places.get(key).map_or(&[], |&at| &members[at..=at]),
            None => members,
        }
    }

    fn lifecycle(&self, body: &Body) -> Lifecycle {
        match body.lifecycle("create_before_destroy") {
            Some(setting) if setting.is_true() => Lifecycle::CreatesFirst,
            // It is forced on everything that a resource which has it depends on.
            _ if self.is_source() && self.root.prefix.is_empty() && !self.survey().may_create_first => {
                Lifecycle::DestroysFirst
            }
            _ => Lifecycle::Unknown,
        }
    }

    /// Whether a resource or module call has keys. Plan JSON leaves a `for_each` of constants out.
    fn is_keyed(&self, address: &str, body: Option<&Body>) -> bool {
        let is_repeated =
            body.is_some_and(|body| body.argument("count").is_some() || body.argument("for_each").is_some());
        is_repeated || !self.is_source() && self.keyed().contains(&without_keys(address))
    }

    /// Each keyed module instance and resource instance of the plan, and each of those without any key.
    fn keyed(&self) -> &HashSet<String> {
        self.keyed.get_or_init(|| {
            let mut all = HashSet::new();
            for instance in self.plan.iter().flat_map(|plan| &plan.instances) {
                for (at, _) in instance.address.match_indices(']') {
                    let keyed = &instance.address[..=at];
                    if !all.contains(keyed) {
                        all.extend([keyed.to_owned(), without_keys(keyed)]);
                    }
                }
            }
            all
        })
    }
}

/// For a resource or a module call.
fn without_keys(address: &str) -> String {
    match keyless(&format!("{address}.x.x")).strip_suffix(".x.x") {
        Some(call) => call.to_owned(),
        None => keyless(address),
    }
}

fn ignored(body: &Body) -> Vec<String> {
    let Some(list) = body.lifecycle("ignore_changes") else { return Vec::new() };
    if !matches!(list.kind, ExprKind::List(_)) {
        return vec![String::new()];
    }
    let path = |item| {
        let (name, steps) = scope::literal_steps(item)?;
        Some(format!(".{name}{}", path::written(&steps)))
    };
    list.items().iter().filter_map(path).collect()
}
