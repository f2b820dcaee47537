//! Asks what a run does to the ends of a trail. Causes and risks ask the same questions.

use std::rc::Rc;

use super::graph::Graph;
use super::memory::Holders;
use super::roster::Actor;
use super::suspect::{PlannedAs, Suspect, are_akin, prefer};
use crate::base::address::Address;
use crate::base::path;
use crate::base::value::Value;
use crate::catalogue::hazards::{Condition, Exposure, Hazard, HazardKind};
use crate::model::plan::Action;
use crate::model::trail::{End, Origin, Reference, Trail, Wait};

/// One more than a targeted apply names: from there on, the input cannot say which it was.
const MAX_SUSPECTS: usize = 9;

/// A hazard that a plan sets off, and the argument whose change does it.
pub(crate) struct SetOff<'a> {
    pub hazard: &'static Hazard,
    pub trigger: &'a str,
}

impl<'a> Graph<'a> {
    pub(crate) fn suspects(&self, trail: &Trail, planned_as: PlannedAs) -> Vec<Suspect> {
        trail.origins.iter().flat_map(|origin| self.suspects_at(origin, planned_as)).collect()
    }

    pub(crate) fn suspects_at(&self, origin: &Rc<Origin>, planned_as: PlannedAs) -> Vec<Suspect> {
        let Some(reference) = origin.reference() else { return Vec::new() };
        let key = ((reference.pattern.clone(), reference.path.clone()), planned_as);
        let addresses = self.memory.instances.get(key, || {
            let instances = self.roster().instances(&reference.pattern);
            let fitting = instances.filter(|actor| self.is_planned_as(actor, reference, planned_as));
            fitting.take(MAX_SUSPECTS).map(|actor| actor.address.to_owned()).collect()
        });
        let actors = addresses.iter().filter_map(|address| self.actor(address));
        actors.map(|actor| Suspect::of(&actor, &reference.path, origin)).collect()
    }

    fn is_planned_as(&self, actor: &Actor<'a>, reference: &Reference, planned_as: PlannedAs) -> bool {
        let planned = |path: &str| self.planned(actor.address, path);
        match planned_as {
            PlannedAs::Known if self.plan.is_none() => {
                actor.action == Action::Update || actor.action.creates() && reference.is_argument
            }
            PlannedAs::Known => {
                actor.action.writes() && planned(&reference.path).is_some_and(|value| !value.is_unknown())
            }
            PlannedAs::Unknown if self.plan.is_none() => actor.action != Action::Delete && !reference.is_argument,
            PlannedAs::Unknown => planned(&reference.path).is_some_and(|value| value.any(&Value::is_unknown)),
            PlannedAs::ReadLate => actor.action == Action::Read,
            PlannedAs::NullUntilRead => {
                let path = if reference.path.is_empty() { ".id" } else { &reference.path };
                // A printed plan leaves null out.
                let is_null = |value: &Value| value.is_null() || *value == Value::NotShown;
                let steps = path::steps(path);
                let mut ways = (1..=steps.len()).filter_map(|end| planned(&path::written(&steps[..end])));
                actor.action == Action::Read && (self.plan.is_none() || ways.any(is_null))
            }
            PlannedAs::Removed => actor.is_removed_instance(),
            PlannedAs::Stale => self.stale_hazard(actor.address, &reference.path).is_some(),
        }
    }

    /// The surest hazard by which the plan makes an attribute stale.
    pub(crate) fn stale_hazard(&self, address: &str, path: &str) -> Option<SetOff<'a>> {
        let plan = self.plan?;
        let instance = plan.instance(address).filter(|instance| instance.action == Action::Update)?;
        let mut set_off = Vec::new();
        for hazard in Hazard::all_at(HazardKind::Stale, instance.resource_type(), path) {
            let is_met = |condition| self.meets(address, condition);
            if self.exposure(hazard) == Exposure::Spared
                || !self.is_kept(address, path)
                || !hazard.when.iter().all(is_met)
            {
                continue;
            }
            let triggers = plan.values(instance).changed_arguments().filter(|name| hazard.is_set_off_by(name));
            set_off.extend(triggers.map(|trigger| SetOff { hazard, trigger }));
        }
        set_off.into_iter().max_by_key(|one| one.hazard.is_always_set_off_by(one.trigger))
    }

    /// Whether the plan has an attribute as known and unchanged.
    pub(crate) fn is_kept(&self, address: &str, path: &str) -> bool {
        let (Some(values), Some(after)) = (self.planned_values(address), self.planned(address, path)) else {
            return false;
        };
        *after == Value::NotShown || !after.is_unknown() && values.before.at(path) == Some(after)
    }

    /// A printed plan hides what is unchanged, and the source can have it.
    fn meets(&self, address: &str, condition: &Condition) -> bool {
        let planned = self.planned_values(address).and_then(|values| values.after.at(condition.path));
        let configured = self.argument(address, path::root(condition.path));
        condition.is_met_by(planned.or(configured.as_deref()))
    }

    /// The attributes, of instances being written, to which the plan gives a value. `name` is the victim's for it.
    pub(crate) fn holders(&self, origins: &[Rc<Origin>], name: &str, value: &Value) -> Vec<Suspect> {
        let mut found = Vec::new();
        for origin in origins {
            match value.primitive_text() {
                Some(text) => found.extend(self.holders_of_text(origin, name, text)),
                None => {
                    let holds = |suspect: &Suspect| {
                        self.planned(&suspect.address, &suspect.path).is_some_and(|held| held.same_as(value))
                    };
                    found.extend(self.suspects_at(origin, PlannedAs::Known).into_iter().filter(holds));
                }
            }
        }
        found
    }

    /// A reference stops short of its attribute before a splat, and in old plans, so all that lies under it is searched.
    fn holders_of_text(&self, origin: &Rc<Origin>, name: &str, text: &str) -> Vec<Suspect> {
        let Some(reference) = origin.reference() else { return Vec::new() };
        let key = (reference.pattern.clone(), reference.path.clone());
        let holders = self.memory.holders.get(key, || self.index_texts(reference));
        let places = holders.get(text).map_or(&[][..], Vec::as_slice);
        let mut found = Vec::new();
        for of_instance in places.chunk_by(|one, other| one.0 == other.0).take(MAX_SUSPECTS) {
            let Some(actor) = self.actor(&of_instance[0].0) else { continue };
            let mut paths: Vec<&String> = of_instance.iter().map(|(_, path)| path).collect();
            prefer(&mut paths, |path| are_akin(&path::leaf(path), name));
            prefer(&mut paths, |path| self.stale_hazard(actor.address, path).is_some());
            found.push(Suspect::of(&actor, paths[0], origin));
        }
        found
    }

    fn index_texts(&self, reference: &Reference) -> Holders {
        let mut holders = Holders::new();
        for actor in self.roster().instances(&reference.pattern).filter(|actor| actor.action.writes()) {
            for (inner, leaf) in self.planned(actor.address, &reference.path).map(Value::leaves).unwrap_or_default() {
                if let Some(text) = leaf.primitive_text() {
                    let place = (actor.address.to_owned(), format!("{}{inner}", reference.path));
                    holders.entry(text.to_owned()).or_default().push(place);
                }
            }
        }
        holders
    }

    /// The resources that a trail names, where there is no plan to show what the run did to them.
    pub(crate) fn unseen_resources(&self, trail: &Trail) -> Vec<Suspect> {
        self.unseen(trail).filter(|suspect| !is_data(&suspect.address)).collect()
    }

    /// The same for data sources.
    pub(crate) fn unseen_reads(&self, trail: &Trail) -> Vec<Suspect> {
        self.unseen(trail).filter(|suspect| is_data(&suspect.address)).collect()
    }

    fn unseen(&self, trail: &Trail) -> impl Iterator<Item = Suspect> {
        let origins = if self.plan.is_none() { &trail.origins[..] } else { &[] };
        origins.iter().filter_map(|origin| {
            let reference = origin.reference()?;
            Some(Suspect::unseen(&reference.pattern, &reference.path, origin))
        })
    }

    /// What a block waits for.
    pub(crate) fn waits(&self, address: &str) -> Vec<Wait> {
        self.feeds(address).map(|trail| trail.waits.clone()).unwrap_or_default()
    }

    /// The changing instances that a wait is for.
    pub(crate) fn awaited(&self, wait: &Wait) -> Vec<Actor<'a>> {
        let instances = wait.targets.iter().flat_map(|target| self.roster().within(target));
        instances.filter(|actor| actor.action.writes()).take(MAX_SUSPECTS).collect()
    }

    /// The `depends_on` that put a data source's read off.
    pub(crate) fn delay<'s>(&self, read: &'s Suspect) -> Option<&'s Wait> {
        let mut explicit: Vec<&Wait> = read.reference()?.waits.iter().filter(|wait| wait.holder.is_some()).collect();
        prefer(&mut explicit, |wait| !self.awaited(wait).is_empty());
        explicit.first().copied()
    }

    /// The resources that write a file which the trail reads, and that the run acts on or may have.
    pub(crate) fn file_writers(&self, origin: &Rc<Origin>) -> Vec<Suspect> {
        let End::File { writers, .. } = &origin.end else { return Vec::new() };
        let shows_nothing_done = self.actors().is_empty() && self.plan.is_none();
        let mut found = Vec::new();
        for writer in writers {
            let names_file = !writer.path.is_empty();
            let is_certain = writer.is_awaited || names_file;
            if shows_nothing_done && is_certain {
                found.push(Suspect::unseen(&writer.pattern, &writer.path, origin));
            }
            // A provisioner runs only when its resource is created.
            let can_write = |actor: &Actor<'_>| names_file || actor.action.creates() || actor.action == Action::Read;
            for actor in self.roster().instances(&writer.pattern).filter(can_write).take(MAX_SUSPECTS) {
                found.push(Suspect { is_certain, ..Suspect::of(&actor, &writer.path, origin) });
            }
        }
        found
    }
}

pub(super) fn is_data(address: &str) -> bool {
    Address::scan(address).is_some_and(|address| address.is_data())
}
