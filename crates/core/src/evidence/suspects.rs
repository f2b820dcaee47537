//! The upstream instances that could have done something to an attribute. Causes and risks ask the same questions.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::graph::{Actor, Graph};
use super::reason::Fact;
use crate::base::address::{Address, resource_type};
use crate::base::path::{self, ANY_KEY};
use crate::base::value::Value;
use crate::catalogue::hazards::{Exposure, Stale};
use crate::model::plan::Action;
use crate::model::trail::{End, Origin, Reference, Trail, Wait};

/// One more than a targeted apply names: from there on, the input cannot say which it was.
const MAX_SUSPECTS: usize = 9;

/// An attribute of an upstream instance, or the instance itself.
#[derive(Debug, Clone)]
pub(crate) struct Suspect {
    pub address: String,
    pub path: String,
    /// What the plan or the log shows being done to it.
    pub action: Option<Action>,
    /// The way from the victim. `None` where only the log links the two.
    pub origin: Option<Rc<Origin>>,
    /// The input proves the link.
    pub is_certain: bool,
}

impl Suspect {
    pub(crate) fn of(actor: &Actor<'_>, path: &str, origin: &Rc<Origin>) -> Self {
        let is_certain = !matches!(origin.end, End::Gap(_));
        let (address, path) = (actor.address.to_owned(), path.to_owned());
        Self { address, path, action: Some(actor.action), origin: Some(Rc::clone(origin)), is_certain }
    }

    /// One that only the source names, with nothing to show what was done to it.
    pub(crate) fn unseen(pattern: &str, path: &str, origin: &Rc<Origin>) -> Self {
        let (address, path) = (pattern.replace(ANY_KEY, ""), path.to_owned());
        Self { address, path, action: None, origin: Some(Rc::clone(origin)), is_certain: false }
    }

    pub(crate) fn resource_type(&self) -> &str {
        resource_type(&self.address)
    }

    pub(crate) fn reference(&self) -> Option<&Reference> {
        self.origin.as_ref()?.reference()
    }

    /// The local or dynamic block across which the link is only inferred.
    pub(crate) fn gap(&self) -> Option<&String> {
        match &self.origin.as_ref()?.end {
            End::Gap(name) => Some(name),
            _ => None,
        }
    }

    pub(crate) fn is_argument(&self) -> bool {
        self.reference().is_some_and(|reference| reference.is_argument)
    }

    /// Its value surely goes into the victim's, by no branch that may not be taken.
    pub(crate) fn surely_feeds(&self) -> bool {
        self.is_certain
            && self.origin.as_ref().is_some_and(|origin| !origin.passage.is_conditional && !origin.passage.is_deciding)
    }
}

impl From<&Suspect> for Fact {
    fn from(suspect: &Suspect) -> Self {
        Self::Instance { address: suspect.address.clone(), path: suspect.path.clone() }
    }
}

/// What a run does to an attribute.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Fate {
    /// Its instance is written, and it is planned as known. Without a plan, it can have been.
    Kept,
    /// It is known only after apply. Without a plan, it can have been.
    Unknown,
    /// Its data source is read during apply.
    ReadLate,
    /// The same, and it is planned as null. Without a plan, it can have been.
    ReadAsNull,
    /// Its instance is destroyed and not replaced.
    Removed,
    /// The plan sets off a hazard by which it changes unannounced.
    GoingStale,
}

/// Many victims ask about the same upstream, which can have many instances.
#[derive(Default)]
pub(super) struct Memory {
    by_fate: RefCell<HashMap<Asked, Rc<[String]>>>,
    by_text: RefCell<HashMap<(String, String), Rc<HeldTexts>>>,
}

/// An address with `[*]` for its keys, a path, and what may become of that.
type Asked = (String, String, Fate);

/// The instances and paths at which the plan has each text.
type HeldTexts = HashMap<String, Vec<(String, String)>>;

/// Whether two attribute names are about the same thing, as `version` and `latest_version` are.
pub(crate) fn are_akin(one: &str, other: &str) -> bool {
    one.rsplit('_').next() == other.rsplit('_').next()
}

impl<'a> Graph<'a> {
    pub(crate) fn suspects(&self, trail: &Trail, fate: Fate) -> Vec<Suspect> {
        trail.origins.iter().flat_map(|origin| self.suspects_at(origin, fate)).collect()
    }

    pub(crate) fn suspects_at(&self, origin: &Rc<Origin>, fate: Fate) -> Vec<Suspect> {
        let Some(reference) = origin.reference() else { return Vec::new() };
        let key = (reference.pattern.clone(), reference.path.clone(), fate);
        let remembered = self.suspects.by_fate.borrow().get(&key).cloned();
        let addresses = remembered.unwrap_or_else(|| {
            let fitting =
                self.roster().instances(&reference.pattern).filter(|actor| self.meets(actor, reference, fate));
            let addresses: Rc<[String]> = fitting.take(MAX_SUSPECTS).map(|actor| actor.address.to_owned()).collect();
            self.suspects.by_fate.borrow_mut().insert(key, Rc::clone(&addresses));
            addresses
        });
        addresses
            .iter()
            .filter_map(|address| Some(Suspect::of(&self.actor(address)?, &reference.path, origin)))
            .collect()
    }

    fn meets(&self, actor: &Actor<'a>, reference: &Reference, fate: Fate) -> bool {
        let planned = |path: &str| self.planned(actor.address, path);
        match fate {
            Fate::Kept if self.plan.is_none() => {
                actor.action == Action::Update || actor.action.creates() && reference.is_argument
            }
            Fate::Kept => actor.action.writes() && planned(&reference.path).is_some_and(|value| !value.is_unknown()),
            Fate::Unknown if self.plan.is_none() => actor.action != Action::Delete && !reference.is_argument,
            Fate::Unknown => planned(&reference.path).is_some_and(|value| value.any(&Value::is_unknown)),
            Fate::ReadLate => actor.action == Action::Read,
            Fate::ReadAsNull => {
                let path = if reference.path.is_empty() { ".id" } else { &reference.path };
                // A printed plan leaves null out.
                let is_null = |value: &Value| value.is_null() || *value == Value::NotShown;
                actor.action == Action::Read && (self.plan.is_none() || planned(path).is_some_and(is_null))
            }
            Fate::Removed => actor.action == Action::Delete && actor.instance.is_some() && actor.address.contains('['),
            Fate::GoingStale => self.stale_hazard(actor.address, &reference.path).is_some(),
        }
    }

    /// The surest hazard by which the plan makes an attribute stale, and the argument whose change does it.
    pub(crate) fn stale_hazard(&self, address: &str, path: &str) -> Option<(&'static Stale, &'a str)> {
        let plan = self.plan?;
        let instance = plan.instance(address).filter(|instance| instance.action == Action::Update)?;
        let hazards = Stale::of(instance.resource_type(), path)
            .filter(|hazard| self.exposure(&hazard.releases()) != Exposure::Spared);
        let set_off = hazards.filter_map(|hazard| {
            let values = plan.values(instance);
            let is_kept = plan.planned(instance, path).is_some_and(|after| {
                *after == Value::NotShown || !after.is_unknown() && values.before.at(path) == Some(after)
            });
            let is_enabled = hazard.only_if.is_none_or(|flag| {
                values.after.get(flag).or(self.argument(address, flag).as_deref()) == Some(&Value::Bool(true))
            });
            let triggers = values.changed_arguments().filter(|name| hazard.is_set_off_by(name));
            Some((
                hazard,
                triggers.max_by_key(|name| hazard.is_always_set_off_by(name)).filter(|_| is_kept && is_enabled)?,
            ))
        });
        set_off.max_by_key(|(hazard, trigger)| hazard.is_always_set_off_by(trigger))
    }

    /// The attributes, of instances being written, to which the plan gives a value.
    pub(crate) fn carriers(&self, origins: &[Rc<Origin>], leaf: &str, value: &Value) -> Vec<Suspect> {
        let mut found = Vec::new();
        for (origin, reference) in origins.iter().filter_map(|origin| Some((origin, origin.reference()?))) {
            let Some(text) = value.primitive_text() else {
                let holds = |suspect: &Suspect| {
                    self.planned(&suspect.address, &suspect.path).is_some_and(|held| held.same_as(value))
                };
                found.extend(self.suspects_at(origin, Fate::Kept).into_iter().filter(holds));
                continue;
            };
            let held = self.held_texts(reference);
            let places = held.get(text).map_or(&[][..], Vec::as_slice);
            // A reference stops short of its attribute before a splat, and in old plans.
            for of_instance in places.chunk_by(|one, other| one.0 == other.0).take(MAX_SUSPECTS) {
                let best = of_instance
                    .iter()
                    .max_by_key(|(_, inner)| (are_akin(&path::leaf(inner), leaf), inner.contains("latest")));
                found.extend(best.and_then(|(address, inner)| Some(Suspect::of(&self.actor(address)?, inner, origin))));
            }
        }
        found
    }

    fn held_texts(&self, reference: &Reference) -> Rc<HeldTexts> {
        let key = (reference.pattern.clone(), reference.path.clone());
        if let Some(remembered) = self.suspects.by_text.borrow().get(&key) {
            return Rc::clone(remembered);
        }
        let mut held = HeldTexts::new();
        for actor in self.roster().instances(&reference.pattern).filter(|actor| actor.action.writes()) {
            for (inner, leaf) in self.planned(actor.address, &reference.path).map(Value::leaves).unwrap_or_default() {
                let place = (actor.address.to_owned(), format!("{}{inner}", reference.path));
                leaf.primitive_text()
                    .into_iter()
                    .for_each(|text| held.entry(text.to_owned()).or_default().push(place.clone()));
            }
        }
        let held = Rc::new(held);
        self.suspects.by_text.borrow_mut().insert(key, Rc::clone(&held));
        held
    }

    /// The resources or data sources that a trail names, where neither a plan nor the log shows what the run did.
    pub(crate) fn unseen(&self, trail: &Trail, are_data: bool) -> Vec<Suspect> {
        let named = trail.origins.iter().filter(|_| self.plan.is_none()).filter_map(|origin| {
            let reference = origin.reference()?;
            let is_wanted = Address::scan(&reference.pattern)?.is_data() == are_data;
            is_wanted.then(|| Suspect::unseen(&reference.pattern, &reference.path, origin))
        });
        named.collect()
    }

    /// The changing instances that a wait is for.
    pub(crate) fn awaited(&self, wait: &Wait) -> Vec<Actor<'a>> {
        let changing =
            wait.targets.iter().flat_map(|target| self.roster().within(target).filter(|actor| actor.action.writes()));
        changing.take(MAX_SUSPECTS).collect()
    }

    /// The `depends_on` that put a data source's read off.
    pub(crate) fn delay<'s>(&self, read: &'s Suspect) -> Option<&'s Wait> {
        let explicit =
            || read.reference().into_iter().flat_map(|reference| &reference.waits).filter(|wait| wait.holder.is_some());
        explicit().find(|wait| !self.awaited(wait).is_empty()).or(explicit().next())
    }

    /// The resources that write a file which the trail reads, and that the run acts on or may have.
    pub(crate) fn file_writers(&self, origin: &Rc<Origin>) -> Vec<Suspect> {
        let End::File { writers, .. } = &origin.end else { return Vec::new() };
        let mut found = Vec::new();
        for writer in writers {
            let acting = self
                .roster()
                .instances(&writer.pattern)
                .filter(|actor| actor.action.creates() || actor.action == Action::Read || !writer.path.is_empty());
            let is_certain = writer.is_awaited || !writer.path.is_empty();
            found.extend(
                acting
                    .take(MAX_SUSPECTS)
                    .map(|actor| Suspect { is_certain, ..Suspect::of(&actor, &writer.path, origin) }),
            );
        }
        if self.actors().is_empty() && self.plan.is_none() {
            let linked = writers.iter().filter(|writer| writer.is_awaited || !writer.path.is_empty());
            found.extend(linked.map(|writer| Suspect::unseen(&writer.pattern, &writer.path, origin)));
        }
        found
    }
}
