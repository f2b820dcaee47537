//! The instances that a run acts on, by its plan or else by its progress lines.

use std::collections::{HashMap, HashSet};

use crate::base::address::{Address, is_within, keyless};
use crate::base::order::Order;
use crate::base::path::ANY_KEY;
use crate::catalogue::files::FileType;
use crate::model::event::{Event, Progress};
use crate::model::log::Run;
use crate::model::plan::{Action, Instance, Plan};

#[derive(Clone, Copy)]
pub(crate) struct Actor<'a> {
    pub address: &'a str,
    pub action: Action,
    pub instance: Option<&'a Instance<'a>>,
    /// The line that shows it at work, where there is no plan.
    pub event: Option<&'a Event>,
}

impl Actor<'_> {
    /// The plan destroys it, and its `count` or `for_each` no longer has it.
    pub(super) fn is_removed_instance(&self) -> bool {
        self.action == Action::Delete && self.instance.is_some() && self.address.contains('[')
    }
}

/// What a run shows of causes, where no trail leads to them.
#[derive(Default)]
pub(crate) struct Logged<'a> {
    /// The first data source that was read during apply.
    pub late_read: Option<&'a Event>,
    /// The first step that can write a local file.
    pub file_writer: Option<&'a Event>,
    /// The plan or the log has a data source that is read during apply.
    pub has_reads: bool,
    /// The instances whose create or update has begun.
    pub begun: HashSet<&'a str>,
}

#[derive(Default)]
pub(super) struct Roster<'a> {
    /// Sorted by address.
    pub actors: Vec<Actor<'a>>,
    /// The actors of each resource, by its address without keys.
    by_resource: HashMap<String, Vec<usize>>,
    /// The first actor of each type, and how many that has.
    by_type: HashMap<&'a str, (usize, usize)>,
    pub logged: Logged<'a>,
}

impl<'a> Roster<'a> {
    pub(super) fn new(plan: Option<&'a Plan<'a>>, run: Option<&'a Run>) -> Self {
        let events = run.map_or(&[][..], |run| &run.events);
        let mut actors = plan.map_or_else(|| logged(events), planned);
        let mut by_type = HashMap::new();
        actors.order_by_key(|actor| actor.address);
        let mut by_resource: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, actor) in actors.iter().enumerate() {
            by_resource.entry(keyless(actor.address)).or_default().push(at);
            by_type.entry(typed(actor.address)).or_insert((at, 0)).1 += 1;
        }
        let applying = || events.iter().skip_while(|event| !event.is_applying());
        let writes_file = |event: &&Event| {
            event.step == Progress::Provisioning
                || event.is_applying() && FileType::writer(typed(&event.address)).is_some()
        };
        let late_read = events
            .iter()
            .find(|event| event.step == Progress::WillRead)
            .or_else(|| applying().find(|event| event.step == Progress::Read));
        let begins =
            |event: &&Event| event.is_applying() && !matches!(event.step, Progress::Destroying | Progress::Destroyed);
        let logged = Logged {
            begun: events.iter().filter(begins).map(|event| event.address.as_str()).collect(),
            late_read,
            file_writer: applying().find(writes_file),
            has_reads: actors.iter().any(|actor| actor.action == Action::Read),
        };
        Self { actors, by_resource, by_type, logged }
    }

    pub(super) fn sole_actor(&self, typed: &str) -> Option<Actor<'a>> {
        self.by_type.get(typed).filter(|(_, count)| *count == 1).map(|(at, _)| self.actors[*at])
    }

    pub(super) fn actor(&self, address: &str) -> Option<Actor<'a>> {
        self.actors.binary_search_by_key(&address, |actor| actor.address).ok().map(|at| self.actors[at])
    }

    /// The instances of a resource that fit a pattern.
    pub(super) fn instances(&self, pattern: &str) -> impl Iterator<Item = Actor<'a>> {
        let all = self.by_resource.get(&keyless(pattern)).map_or(&[][..], Vec::as_slice);
        let first = all.partition_point(|&at| self.actors[at].address < fixed_start(pattern));
        fitting(all[first..].iter().map(|&at| self.actors[at]), pattern)
    }

    /// The instances of a resource, by its address without keys.
    pub(super) fn instances_of_block(&self, block: &str) -> impl Iterator<Item = Actor<'a>> {
        self.by_resource.get(block).into_iter().flatten().map(|&at| self.actors[at])
    }

    /// The instances inside a resource or module.
    pub(super) fn within(&self, pattern: &str) -> impl Iterator<Item = Actor<'a>> {
        let first = self.actors.partition_point(|actor| actor.address < fixed_start(pattern));
        fitting(self.actors[first..].iter().copied(), pattern)
    }
}

fn typed(address: &str) -> &str {
    Address::scan(address).map_or("", |address| address.typed())
}

fn fixed_start(pattern: &str) -> &str {
    pattern.split(ANY_KEY).next().unwrap_or(pattern)
}

fn fitting<'a>(sorted: impl Iterator<Item = Actor<'a>>, pattern: &str) -> impl Iterator<Item = Actor<'a>> {
    let start = fixed_start(pattern);
    sorted
        .take_while(move |actor| actor.address.starts_with(start))
        .filter(move |actor| is_within(actor.address, pattern))
}

fn planned<'a>(plan: &'a Plan<'a>) -> Vec<Actor<'a>> {
    let acting = plan.instances.iter().filter(|instance| instance.action != Action::NoOp && instance.deposed.is_none());
    acting
        .map(|instance| Actor {
            address: &instance.address,
            action: instance.action,
            instance: Some(instance),
            event: None,
        })
        .collect()
}

fn logged(events: &[Event]) -> Vec<Actor<'_>> {
    let mut actors: HashMap<&str, Actor<'_>> = HashMap::new();
    let mut is_applying = false;
    for event in events {
        is_applying |= event.is_applying();
        let earlier = actors.get(event.address.as_str()).map(|actor| actor.action);
        let action = match (event.step, earlier) {
            (Progress::Creating | Progress::Created, Some(Action::Delete)) => Action::DeleteThenCreate,
            (_, Some(_)) => continue,
            (Progress::Creating | Progress::Created | Progress::Provisioning | Progress::WillCreate, _) => {
                Action::Create
            }
            (Progress::Modifying | Progress::Modified | Progress::WillUpdate, _) => Action::Update,
            (Progress::Destroying | Progress::Destroyed | Progress::WillDestroy, _) => Action::Delete,
            (Progress::WillReplace, _) => Action::DeleteThenCreate,
            (Progress::Read, _) if is_applying => Action::Read,
            (Progress::WillRead, _) => Action::Read,
            (Progress::Read | Progress::Refreshing, _) => continue,
        };
        actors.insert(&event.address, Actor { address: &event.address, action, instance: None, event: Some(event) });
    }
    actors.into_values().collect()
}
