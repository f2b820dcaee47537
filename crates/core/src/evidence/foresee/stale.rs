//! A known value taken from an attribute that an update changes without saying so.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::forecast::{Forecast, hazard_sign};
use super::outlook::Outlook;
use crate::base::address::resource_type;
use crate::base::path;
use crate::base::shape::{decoded_base64, holds_hash, is_counter_name};
use crate::base::value::Value;
use crate::catalogue::hazards::{Exposure, Hazard, HazardKind};
use crate::evidence::changed_text::TELLING_LENGTH;
use crate::evidence::graph::Graph;
use crate::evidence::reason::{Fact, reason};
use crate::evidence::suspect::{PlannedAs, Suspect, are_akin};
use crate::evidence::suspects::SetOff;
use crate::model::plan::Action;
use crate::model::trail::{End, Origin, Trail};

/// An attribute of a victim that holds a stale attribute's value.
struct Copy {
    path: String,
    upstream: Suspect,
    form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Whole,
    /// A text that has the value in it, or a hash.
    Within,
    /// Something else that is made from it, perhaps from a part that stays.
    Derived,
}

/// The types and attributes that this plan makes stale.
struct StaleAttributes<'a>(Vec<(&'a str, &'static str)>);

impl<'a> StaleAttributes<'a> {
    fn of(graph: &Graph<'a>) -> Self {
        let mut found = Vec::new();
        let instances = graph.plan.iter().flat_map(|plan| &plan.instances);
        for instance in instances.filter(|instance| instance.action == Action::Update) {
            let hazards = Hazard::of(HazardKind::Stale, instance.resource_type());
            for attribute in hazards.flat_map(|hazard| hazard.attributes) {
                let entry = (instance.resource_type(), *attribute);
                if !found.contains(&entry) && graph.stale_hazard(&instance.address, &format!(".{attribute}")).is_some()
                {
                    found.push(entry);
                }
            }
        }
        Self(found)
    }

    fn has_type_of(&self, address: &str) -> bool {
        self.0.iter().any(|(stale_type, _)| *stale_type == resource_type(address))
    }

    fn may_reach(&self, origin: &Origin) -> bool {
        match &origin.end {
            End::Attribute(reference) => self.has_type_of(&reference.pattern),
            end => matches!(end, End::Gap(_)),
        }
    }
}

pub(crate) fn stale_attributes(graph: &Graph<'_>) -> Vec<Forecast> {
    let stale = StaleAttributes::of(graph);
    if stale.0.is_empty() {
        return Vec::new();
    }
    // What is planned as unchanged does not fail, but keeps the old value.
    let can_be_hit = |action: Action| action.writes() || action == Action::NoOp;
    let may_hold_copy =
        |trail: &Trail| !trail.is_from_source || trail.origins.iter().any(|origin| stale.may_reach(origin));
    let mut forecasts = Vec::new();
    for (victim, trail) in graph.traced_instances(&can_be_hit, &may_hold_copy) {
        let mut copies = copies(graph, victim, &trail, &stale);
        if copies.is_empty() && !trail.is_from_source {
            copies = copies_in_dynamic_blocks(graph, victim, &stale);
        }
        copies.retain(|copy| !graph.is_ignored(victim, &trail, &copy.path));
        forecasts.extend(copies.into_iter().filter_map(|copy| forecast(graph, victim, &trail, copy)));
    }
    forecasts
}

fn whole_copy(graph: &Graph<'_>, victim: &str, path: &str, origins: &[Rc<Origin>], value: &Value) -> Option<Copy> {
    let mut holders = graph.traced_holders(victim, path, origins, value).into_iter();
    let upstream = holders.find(|holder| graph.stale_hazard(&holder.address, &holder.path).is_some())?;
    Some(Copy { path: path.to_owned(), upstream, form: Form::Whole })
}

fn copies(graph: &Graph<'_>, victim: &str, trail: &Trail, stale: &StaleAttributes<'_>) -> Vec<Copy> {
    let mut by_path: BTreeMap<&str, Vec<Rc<Origin>>> = BTreeMap::new();
    for origin in trail.origins.iter().filter(|origin| stale.may_reach(origin) && !origin.passage.is_deciding) {
        by_path.entry(&origin.feeds).or_default().push(Rc::clone(origin));
    }
    let mut copies: Vec<Copy> = Vec::new();
    for (feeds, origins) in by_path {
        copies.extend(origins.iter().find_map(|origin| copy_from_whole(graph, victim, origin, stale)));
        let leaves = graph.known_leaves(victim, feeds);
        for (path, value) in &leaves {
            if copies.iter().all(|copy| copy.path != *path) {
                copies.extend(whole_copy(graph, victim, path, &origins, value));
            }
        }
        let is_only_way = trail.is_from_source || origins.len() == 1 && leaves.len() == 1;
        for upstream in origins.iter().flat_map(|origin| graph.suspects_at(origin, PlannedAs::Stale)) {
            let held = graph.held_text(&upstream);
            // A short version is part of many strings by chance, unless nothing else can have put it there.
            if !is_only_way && held.len() < TELLING_LENGTH {
                continue;
            }
            let holding = leaves.iter().find(|(_, leaf)| leaf.primitive_text().is_some_and(|text| text.contains(held)));
            let hashed = if is_only_way && upstream.passage().is_altered { leaves.first() } else { None };
            let Some((path, leaf)) = holding.or(hashed) else { continue };
            if copies.iter().all(|copy| copy.upstream.address != upstream.address && copy.path != *path) {
                let form = if holds_within(leaf, held) { Form::Within } else { Form::Derived };
                copies.push(Copy { path: path.clone(), upstream, form });
            }
        }
    }
    copies
}

/// A template or a hash that is given a whole resource can use any attribute of it.
fn copy_from_whole(graph: &Graph<'_>, victim: &str, origin: &Rc<Origin>, stale: &StaleAttributes<'_>) -> Option<Copy> {
    if !origin.passage.is_altered || !origin.reference()?.path.is_empty() {
        return None;
    }
    let leaves = graph.known_leaves(victim, &origin.feeds);
    for whole in graph.suspects_at(origin, PlannedAs::Known) {
        for (_, attribute) in stale.0.iter().filter(|(stale_type, _)| *stale_type == whole.resource_type()) {
            let upstream = Suspect { path: format!(".{attribute}"), ..whole.clone() };
            let held = graph.held_text(&upstream);
            let holding = leaves.iter().find(|(_, leaf)| held.len() >= TELLING_LENGTH && holds_within(leaf, held));
            if let Some((path, _)) = holding
                && graph.stale_hazard(&upstream.address, &upstream.path).is_some()
            {
                return Some(Copy { path: path.clone(), upstream, form: Form::Derived });
            }
        }
    }
    None
}

/// Whether a planned value has a text in it, plainly, in base64, or hashed.
pub(super) fn holds_within(planned: &Value, held: &str) -> bool {
    let text = planned.primitive_text().unwrap_or("");
    text.contains(held) || holds_hash(text) || decoded_base64(text).is_some_and(|decoded| decoded.contains(held))
}

/// Plan JSON has nothing of a dynamic block, so each attribute with a name that is akin is looked at by itself.
fn copies_in_dynamic_blocks(graph: &Graph<'_>, victim: &str, stale: &StaleAttributes<'_>) -> Vec<Copy> {
    let dependencies = graph.plan.map_or(&[][..], |plan| plan.dependencies(victim));
    if !dependencies.iter().any(|dependency| stale.has_type_of(dependency)) {
        return Vec::new();
    }
    let is_akin = |path: &str| stale.0.iter().any(|(_, attribute)| are_akin(attribute, &path::leaf(path)));
    let akin = graph.known_leaves(victim, "").into_iter().filter(|(path, _)| is_akin(path));
    akin.filter_map(|(path, value)| whole_copy(graph, victim, &path, &graph.trail(victim, &path)?.origins, value))
        .collect()
}

fn forecast(graph: &Graph<'_>, victim: &str, trail: &Trail, copy: Copy) -> Option<Forecast> {
    let Copy { path, upstream, form } = copy;
    let SetOff { hazard, trigger } = graph.stale_hazard(&upstream.address, &upstream.path)?;
    let is_silent = graph.actor(victim).is_none();
    let is_named = upstream.reference().is_some_and(|reference| reference.path == upstream.path);
    let is_traced = form != Form::Derived && trail.is_from_source && upstream.surely_feeds();
    let is_linked = is_named && (is_traced || form == Form::Whole && upstream.is_certain);
    let exposure = graph.exposure(hazard);
    let will_change = hazard.is_always_set_off_by(trigger)
        && exposure == Exposure::Exposed
        && reaches_what_is_read(graph, &upstream, hazard, trigger);
    let summary = if is_silent {
        reason!("The apply will pass, but leave this one step behind: it keeps the old {}.", &upstream)
    } else {
        reason!(
            "{} is planned as unchanged, but the update will change it, and this resource will then fail.",
            &upstream
        )
    };
    let mut observation = hazard_sign(will_change && is_linked && !is_silent)
        .noting(reason!(
            "The plan changes {} on {}, but keeps its {}.",
            trigger,
            Fact::instance(&upstream.address),
            &upstream.path
        ))
        .noting(reason!("{} is planned as {}, from that attribute.", &path, graph.planned(victim, &path)?));
    if exposure == Exposure::Unsure {
        observation =
            observation.noting("Only some releases of the provider do this. The lock file tells which one you run.");
    }
    let forecast = Forecast::new(victim, &path, observation.blaming_all(&[upstream]), summary);
    Some(Forecast { is_silent, url: hazard.source, ..forecast })
}

/// A trigger that is unknown can turn out as it was, and one member of a stale map can stay while another changes.
fn reaches_what_is_read(graph: &Graph<'_>, upstream: &Suspect, hazard: &Hazard, trigger: &str) -> bool {
    let depth = |path: &str| path::steps(path).len();
    let is_whole = |attribute: &&str| {
        let listed = format!(".{attribute}");
        path::overlap(&listed, &upstream.path) && depth(&listed) >= depth(&upstream.path)
    };
    if !hazard.attributes.iter().any(is_whole) && !is_counter_name(&path::leaf(&upstream.path)) {
        return graph.loses_text(&upstream.address, trigger, graph.held_text(upstream));
    }
    let path = format!(".{trigger}");
    let is_unknown = graph.planned(&upstream.address, &path).is_some_and(|value| value.revealed().is_unknown());
    !is_unknown || graph.outlook_of_unknown(&upstream.address, &path) == Outlook::Changes
}
