//! One graph of references for one run of one root module. Source and plan JSON both fill it.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use super::file_reads::FileReads;
use super::memory::Memory;
use super::readership::Readership;
use super::roster::{Actor, Logged, Roster};
pub(crate) use super::walk::Question;
use super::walk::Walker;
use crate::base::address::{Address, provider_name};
use crate::base::path;
use crate::base::value::Value;
use crate::base::version::Version;
use crate::catalogue::hazards::{Exposure, Hazard};
use crate::model::Material;
use crate::model::configuration::Root;
use crate::model::log::{ProviderVersion, Run};
use crate::model::note::{MissingModule, Note};
use crate::model::plan::{Plan, Values};
use crate::model::syntax::Site;
use crate::model::trail::{End, Origin, Passage, Recorded, Trail};

/// What a graph is made from.
#[derive(Clone, Default)]
pub(crate) struct Sources<'a> {
    pub run: Option<&'a Run>,
    /// The plan of that run.
    pub plan: Option<&'a Plan<'a>>,
    /// Plan JSON of the same configuration. One that was made later is still good for its references.
    pub referring_plan: Option<&'a Plan<'a>>,
    pub root: Option<Root<'a>>,
    pub locked: &'a [ProviderVersion],
    pub trails: Trails,
}

/// What becomes of a trail once it has been asked for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Trails {
    #[default]
    Dropped,
    /// A shared excerpt holds them in place of the source.
    Kept,
}

pub(crate) struct Graph<'a> {
    pub material: &'a Material<'a>,
    pub run: Option<&'a Run>,
    pub plan: Option<&'a Plan<'a>>,
    referring_plan: Option<&'a Plan<'a>>,
    source: Option<Walker<'a>>,
    planned: OnceCell<Option<Walker<'a>>>,
    roster: OnceCell<Roster<'a>>,
    locked: &'a [ProviderVersion],
    readership: OnceCell<Readership>,
    file_reads: OnceCell<FileReads<'a>>,
    kept: Option<RefCell<HashMap<String, Vec<Recorded>>>>,
    pub(super) memory: Memory,
}

impl<'a> Graph<'a> {
    pub(crate) fn new(material: &'a Material<'a>, sources: Sources<'a>) -> Self {
        let Sources { run, plan, referring_plan, root, locked, trails } = sources;
        let (planned, roster, readership, file_reads, memory) = Default::default();
        let (source, kept) =
            (root.map(|root| Walker::new(root, plan)), (trails == Trails::Kept).then(RefCell::default));
        Self {
            material,
            run,
            plan,
            referring_plan,
            source,
            planned,
            roster,
            locked,
            readership,
            file_reads,
            kept,
            memory,
        }
    }

    pub(crate) fn unit(&self) -> Option<&'a str> {
        self.run?.unit.as_deref()
    }

    /// The source, where it was given.
    pub(crate) fn root(&self) -> Option<&Root<'a>> {
        self.source.as_ref().map(|walker| &walker.root)
    }

    pub(super) fn roster(&self) -> &Roster<'a> {
        self.roster.get_or_init(|| Roster::new(self.plan, self.run))
    }

    pub(crate) fn actors(&self) -> &[Actor<'a>] {
        &self.roster().actors
    }

    pub(crate) fn actor(&self, address: &str) -> Option<Actor<'a>> {
        self.roster().actor(address)
    }

    /// The version of a provider, by its source address or its name. What the log shows is what ran.
    pub(crate) fn provider_version(&self, provider: &str) -> Option<Version> {
        let find = |source| {
            ProviderVersion::find(&self.material.log.hints.providers, source)
                .or(ProviderVersion::find(self.locked, source))
        };
        // `google-beta` has the releases of `google`.
        let is_variant = !provider.ends_with(provider_name(provider));
        if is_variant { find(provider).or(find(provider_name(provider))) } else { find(provider) }
    }

    pub(crate) fn locked_versions(&self) -> &'a [ProviderVersion] {
        self.locked
    }

    pub(crate) fn cli_version(&self) -> Option<Version> {
        self.plan.and_then(|plan| plan.header.version).or(self.material.log.hints.cli_version)
    }

    /// The version in use of a hazard's provider.
    pub(crate) fn version_with(&self, hazard: &Hazard) -> Option<Version> {
        self.provider_version(hazard.provider?)
    }

    pub(crate) fn exposure(&self, hazard: &Hazard) -> Exposure {
        hazard.exposure(self.version_with(hazard))
    }

    /// What the run's plan has for an attribute. `None` if there is no plan, or it lacks the attribute.
    pub(crate) fn planned(&self, address: &str, path: &str) -> Option<&'a Value> {
        let plan = self.plan?;
        plan.planned(plan.instance(address)?, path)
    }

    pub(crate) fn planned_values(&self, address: &str) -> Option<&'a Values> {
        let plan = self.plan?;
        Some(plan.values(plan.instance(address)?))
    }

    /// Whether trails come from source, be it the files or an excerpt's record of them.
    pub(crate) fn has_source(&self) -> bool {
        self.source.is_some() || self.material.recorded.iter().any(|one| one.trail.is_from_source)
    }

    pub(crate) fn logged(&self) -> &Logged<'a> {
        &self.roster().logged
    }

    /// The one instance of a type, as `data.aws_ami`, that the run acts on. `None` if there are several.
    pub(crate) fn sole_actor(&self, typed: &str) -> Option<Actor<'a>> {
        self.roster().sole_actor(typed)
    }

    fn planned_walker(&self) -> Option<&Walker<'a>> {
        let walker = || {
            let plan = self.referring_plan?;
            let configuration = plan.links().configuration.as_ref()?;
            Some(Walker::new(Root { configuration, folder: "", prefix: String::new() }, Some(plan)))
        };
        self.planned.get_or_init(walker).as_ref()
    }

    /// Where an attribute comes from. `None` if no input records that.
    pub(crate) fn trail(&self, address: &str, path: &str) -> Option<Rc<Trail>> {
        self.ask(address, &Question::about(Some(path)))
    }

    /// All that feeds a resource, less the locals and variables that are constant.
    pub(crate) fn feeds(&self, address: &str) -> Option<Rc<Trail>> {
        self.ask(address, &Question { skips_constants: true, ..Question::about(None) })
    }

    pub(crate) fn ask(&self, address: &str, question: &Question<'_>) -> Option<Rc<Trail>> {
        let trail = self.recorded(address, question.path).or_else(|| self.traced(address, question))?;
        if let Some(kept) = &self.kept {
            let (unit, path) = (self.unit().map(str::to_owned), question.path.map(str::to_owned));
            let mut kept = kept.borrow_mut();
            let of_address = kept.entry(address.to_owned()).or_default();
            of_address.retain(|earlier| earlier.path != path);
            of_address.push(Recorded { unit, address: address.to_owned(), path, trail: trail.clone() });
        }
        Some(Rc::new(trail))
    }

    /// The trails that were asked of an instance, if this graph keeps them. They are given out once.
    pub(crate) fn take_trails(&self, address: &str) -> Vec<Recorded> {
        self.kept.as_ref().and_then(|kept| kept.borrow_mut().remove(address)).unwrap_or_default()
    }

    fn recorded(&self, address: &str, path: Option<&str>) -> Option<Trail> {
        let all = &self.material.recorded;
        let from_address = all[all.partition_point(|one| one.address.as_str() < address)..].iter();
        let is_of_unit =
            |one: &Recorded| self.run.is_none() || one.unit.is_none() || one.unit.as_deref() == self.unit();
        let mut of_address = from_address.take_while(|one| one.address == address);
        of_address.find(|one| one.path.as_deref() == path && is_of_unit(one)).map(|one| one.trail.clone())
    }

    fn traced(&self, address: &str, question: &Question<'_>) -> Option<Trail> {
        let from_plan = || self.planned_walker()?.trail(address, question);
        let Some(mut trail) = self.source.as_ref().and_then(|walker| walker.trail(address, question)) else {
            return question.path.map_or_else(from_plan, |path| self.with_dynamic_block(from_plan(), address, path));
        };
        // A module that is not installed is in the plan all the same.
        if trail.gap().is_some()
            && let Some(planned) = from_plan()
        {
            trail.origins.extend(planned.origins.into_iter().filter(|origin| origin.reference().is_some()));
        }
        Some(trail)
    }

    /// Plan JSON leaves dynamic blocks out, so a block that it has values for and no expressions may be one.
    fn with_dynamic_block(&self, trail: Option<Trail>, address: &str, path: &str) -> Option<Trail> {
        let Some((plan, instance)) = self.referring_plan.and_then(|plan| Some((plan, plan.instance(address)?))) else {
            return trail;
        };
        let name = path::root(path);
        let is_block = plan
            .values(instance)
            .after
            .get(name)
            .is_some_and(|value| value.elements().iter().any(Value::is_collection));
        let body = self.planned_walker().and_then(|walker| walker.root.block(address));
        let mut trail = trail.unwrap_or_default();
        if body.is_none_or(|body| is_block && !body.sets(name)) {
            let end = End::Gap("a dynamic block".to_owned());
            trail.origins.push(Rc::new(Origin {
                end,
                hops: Vec::new(),
                feeds: path.to_owned(),
                passage: Passage::default(),
            }));
        }
        Some(trail)
    }

    /// Whether a block can have an argument or a block of a name. Null sets nothing.
    pub(crate) fn may_set(&self, address: &str, name: &str) -> bool {
        let walker = self.source.as_ref().or_else(|| self.planned_walker());
        let Some(body) = walker.and_then(|walker| walker.root.block(address)) else { return true };
        body.sets(name) && self.argument(address, name).is_none_or(|value| !value.is_null())
    }

    /// The value that the source gives an argument, as far as it is constant.
    pub(crate) fn argument(&self, address: &str, name: &str) -> Option<Rc<Value>> {
        self.source.as_ref()?.argument(address, name)
    }

    /// The managed resources of the source, with `[*]` for their keys.
    pub(crate) fn declared(&self) -> Vec<&str> {
        let Some(walker) = &self.source else {
            let whole = self.material.recorded.iter().filter(|one| one.path.is_none());
            return whole.map(|one| one.address.as_str()).collect();
        };
        let managed = walker.survey().resources.iter().map(|(pattern, _)| pattern.as_str());
        managed.filter(|pattern| Address::scan(pattern).is_some_and(|one| one.typed() == one.resource_type)).collect()
    }

    /// The calls whose modules were not given.
    pub(crate) fn missing_modules(&self) -> &[MissingModule] {
        self.source.as_ref().map_or(&[], |walker| &walker.survey().missing)
    }

    /// The limits that its searches have met so far, each with where that was first.
    pub(super) fn stops(&self) -> Vec<Note> {
        let walkers = self.source.iter().chain(self.planned.get().into_iter().flatten());
        walkers.flat_map(|walker| walker.stops.notes()).chain(self.memory.stops.notes()).collect()
    }

    pub(crate) fn can_write_files(&self, address: &str) -> bool {
        self.source.as_ref().is_none_or(|walker| walker.survey().can_write_files(address))
    }

    /// Whether some function can read a file that the configuration writes. It spares tracing where none does.
    pub(super) fn may_read_written_file(&self) -> bool {
        self.source.as_ref().map_or(self.has_source(), |walker| walker.survey().may_read_written_file())
    }

    pub(crate) fn file_reads(&self) -> &FileReads<'a> {
        self.file_reads.get_or_init(|| self.root().map(|root| FileReads::of(root, self.material)).unwrap_or_default())
    }

    /// The resources that an expression feeds, without their keys.
    pub(super) fn readers(&self, site: Site) -> Vec<&str> {
        let Some(walker) = &self.source else { return Vec::new() };
        self.readership.get_or_init(|| Readership::of(walker)).readers(site)
    }
}
