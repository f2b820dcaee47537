//! The cure for a stale value of any provider: make it unknown in every plan that can move it.

use super::blocks::{Repetition, block, free_resource_name, text};
use super::mention::Mention;
use super::waiting::{self, all_ids};
use crate::advice::edit::{Edit, NewValue, Unknown};
use crate::advice::obstacle::Obstacle;
use crate::advice::remedy::*;
use crate::advice::subject::Subject;
use crate::base::address::Address;
use crate::base::order::Order;
use crate::base::path;
use crate::catalogue::hazards::{Hazard, HazardKind};
use crate::evidence::graph::Graph;
use crate::evidence::suspect::Suspect;
use crate::model::syntax::{Body, Site};

const META: [&str; 8] =
    ["count", "for_each", "depends_on", "provider", "lifecycle", "provisioner", "connection", "timeouts"];

/// These most often move nothing, and change far more often than the others.
const LABELS: [&str; 4] = ["tags", "labels", "description", "comment"];

/// The arguments of the culprit whose change can move its attribute.
struct Triggers {
    /// Paths without their first dot.
    names: Vec<String>,
    unknown: Unknown,
}

/// An upstream block, and the attributes of it that are to become unknown.
struct Watched<'s, 'a> {
    resource: &'a Body,
    suspects: Vec<&'s Suspect>,
    triggers: Triggers,
}

/// It covers every suspect, so it needs no culprit.
pub(crate) fn unknown_on_change(subject: &Subject<'_, '_>) -> Option<Remedy> {
    let (graph, suspects) = (subject.graph, subject.blame.one_per_place());
    let is_managed = |suspect: &&Suspect| {
        Address::scan(&suspect.address).is_some_and(|address| !address.is_data())
            && graph.root().is_some_and(|root| root.block(&suspect.address).is_some())
    };
    if suspects.is_empty() || !suspects.iter().all(is_managed) {
        return None;
    }
    if suspects.iter().all(|suspect| suspect.is_left_out_of_create()) {
        return unknown_until_created(subject);
    }
    let blocks = by_block(subject, &suspects);
    let is_exact = blocks.iter().all(|block| block.triggers.unknown == Unknown::OnlyWhenItChanges);
    Some(Remedy {
        id: RemedyId::MakeUnknown,
        title: "Let the plan show that {upstream_value} will change",
        detail: "A `terraform_data` beside {upstream} is replaced whenever one of the listed arguments changes. Its id is then \
            unknown, and the value with it, so the plan promises nothing. It needs no permission, and puts nothing into state.",
        fails_when: Some(
            "Something that is not listed moves the value, or it changes outside Terraform. Add that argument to the list.",
        ),
        edits: edits(graph, &blocks),
        new_value: NewValue::Late(if is_exact { Unknown::OnlyWhenItChanges } else { Unknown::AlsoWhenItStays }),
        ..edit()
    })
}

/// A create alone needs no other resource, since the new one's own id is unknown.
pub(crate) fn unknown_until_created(subject: &Subject<'_, '_>) -> Option<Remedy> {
    let (graph, suspects) = (subject.graph, subject.blame.one_per_place());
    if graph.root().is_none() || suspects.is_empty() || !suspects.iter().all(|suspect| suspect.is_created()) {
        return None;
    }
    Some(Remedy {
        id: RemedyId::MakeUnknown,
        method: "until-created",
        title: "Keep {upstream_value} unknown until it is created",
        detail: "Make it depend on its resource's id, as in `element([VALUE], length(RESOURCE.id))`. That id is unknown in a \
            plan that creates or replaces the resource, and the value with it. In any other plan it is known, as before.",
        fails_when: Some("An update, too, stores another value than it planned."),
        edits: suspects
            .iter()
            .map(|suspect| waiting::for_own_id(graph, suspect))
            .collect::<Option<_>>()
            .ok_or(Obstacle::Form),
        new_value: NewValue::Late(Unknown::AlsoWhenItStays),
        ..edit()
    })
}

fn by_block<'s, 'a>(subject: &Subject<'_, 'a>, suspects: &[&'s Suspect]) -> Vec<Watched<'s, 'a>> {
    let mut blocks: Vec<Watched<'s, 'a>> = Vec::new();
    for suspect in suspects {
        let Some(resource) = subject.graph.root().and_then(|root| root.block(&suspect.address)) else { continue };
        let own = triggers(subject, suspect, resource);
        let Some(block) = blocks.iter_mut().find(|block| block.resource.site == resource.site) else {
            blocks.push(Watched { resource, suspects: vec![suspect], triggers: own });
            continue;
        };
        block.suspects.push(suspect);
        block.triggers.names.extend(own.names);
        block.triggers.names.order();
        block.triggers.names.dedup();
        if own.unknown == Unknown::AlsoWhenItStays {
            block.triggers.unknown = own.unknown;
        }
    }
    blocks
}

/// All that are not known to be idle. A label counts only where that can replace nothing, or where it moved the value.
fn triggers(subject: &Subject<'_, '_>, culprit: &Suspect, resource: &Body) -> Triggers {
    let graph = subject.graph;
    let hazards: Vec<&Hazard> = Hazard::all_at(HazardKind::Stale, culprit.resource_type(), &culprit.path).collect();
    let mut names: Vec<&str> = resource.member_names().collect();
    // A write-only argument is null in every plan.
    names.retain(|name| !META.contains(name) && !name.ends_with("_wo"));
    names.order();
    names.dedup();
    if culprit.is_argument() {
        names.retain(|name| *name == path::root(&culprit.path));
        return Triggers { names: names.into_iter().map(str::to_owned).collect(), unknown: Unknown::AlsoWhenItStays };
    }
    let is_listed = |name: &str| hazards.iter().any(|hazard| hazard.is_set_off_by(name));
    let is_idle =
        |name: &str| hazards.iter().any(|hazard| hazard.harmless.contains(&name) || hazard.except.contains(&name));
    let is_spare_label = |name: &str| LABELS.contains(&name) && (!hazards.is_empty() || !subject.updates_in_place());
    let can_move = |name: &str| is_listed(name) || !is_idle(name) && !is_spare_label(name);
    let changed: Vec<&str> =
        graph.planned_values(&culprit.address).into_iter().flat_map(|values| values.changed_arguments()).collect();
    let is_explained = names.iter().any(|name| can_move(name) && (changed.is_empty() || changed.contains(name)));
    names.retain(|name| can_move(name) || !is_explained && (changed.is_empty() || changed.contains(name)));
    let always_moves = |name: &&str| hazards.iter().any(|hazard| hazard.certain && hazard.is_set_off_by(name));
    let unknown = if names.iter().all(always_moves) { Unknown::OnlyWhenItChanges } else { Unknown::AlsoWhenItStays };
    // Of a block that moves it only by some fields, the labels are taken to be among the others.
    let is_partly_idle = |name: &str| is_idle(name) && culprit.path.starts_with(&format!(".{name}[0]."));
    let paths = |name: &str| if is_partly_idle(name) { fields_but_labels(resource, name) } else { None };
    let names = names.into_iter().flat_map(|name| paths(name).unwrap_or(vec![name.to_owned()])).collect();
    Triggers { names, unknown }
}

/// `None` unless a resource has one plain block of that name.
fn fields_but_labels(resource: &Body, name: &str) -> Option<Vec<String>> {
    let [block] = resource.blocks_named(name).collect::<Vec<_>>()[..] else { return None };
    let fields = block.body.member_names();
    Some(fields.filter(|field| !LABELS.contains(field)).map(|field| format!("{name}[0].{field}")).collect())
}

fn edits(graph: &Graph<'_>, blocks: &[Watched<'_, '_>]) -> Result<Vec<Edit>, Obstacle> {
    let mut edits = Vec::new();
    for watched in blocks {
        let first = watched.suspects[0];
        let address = Address::scan(&first.address).ok_or(Obstacle::Form)?;
        let after = watched.resource.site.ok_or(Obstacle::Form)?;
        let (_, module) = graph.material.source.module_at(after).ok_or(Obstacle::Form)?;
        // Blocks of several types are often all called `this`.
        let wanted = if blocks.len() == 1 { address.name.to_owned() } else { address.local.replace('.', "_") };
        let name = free_resource_name(module, "terraform_data", &format!("{wanted}_changed"));
        let own = format!("terraform_data.{name}");
        for suspect in &watched.suspects {
            let (site, key) = place(graph, suspect).ok_or(Obstacle::Form)?;
            let id = key.map_or_else(|| all_ids(&own, watched.resource), |key| format!("{own}{key}.id"));
            edits.push(waiting::for_id(graph, suspect, site, &id).ok_or(Obstacle::Form)?);
        }
        edits.push(Edit::AddBlock { after, text: watcher(graph, watched, &address, &name)? });
    }
    Ok(edits)
}

/// The `terraform_data` that is replaced when a trigger changes.
fn watcher(
    graph: &Graph<'_>,
    watched: &Watched<'_, '_>,
    address: &Address<'_>,
    name: &str,
) -> Result<String, Obstacle> {
    let (repetition, triggers) = (Repetition::like(graph, watched.resource)?, &watched.triggers.names);
    let instance = format!("{}{}", address.local, repetition.key);
    let mut lifecycle = vec!["lifecycle {".to_owned(), "  replace_triggered_by = [".to_owned()];
    lifecycle.extend(triggers.iter().map(|argument| format!("    {instance}.{argument},")));
    lifecycle.extend(triggers.is_empty().then(|| format!("    {instance},")));
    lifecycle.extend(["  ]".to_owned(), "}".to_owned()]);
    let (first, attribute) = (watched.suspects[0], path::leaf(&watched.suspects[0].path));
    let fault = if first.is_argument() {
        format!("The provider can store `{attribute}` in another form than it plans.")
    } else if attribute.is_empty() {
        "The provider can plan an attribute as unchanged when these arguments change it.".to_owned()
    } else {
        format!("The provider plans `{attribute}` as unchanged when these arguments change it.")
    };
    let header = format!(
        "# {fault}\n# This id is then unknown in the plan, and so is the value that uses it.\nresource \"terraform_data\" \"{name}\""
    );
    Ok(block(&header, &[Vec::from_iter(repetition.line), lifecycle]))
}

/// The expression to make unknown, and what picks its one instance there.
fn place(graph: &Graph<'_>, culprit: &Suspect) -> Option<(Site, Option<String>)> {
    if let Some(mention) = Mention::of(graph, culprit) {
        return Some((mention.site, mention.key.filter(|key| !key.contains('*'))));
    }
    // It names a part of the attribute, or more than that. All of a resource would make its keys unknown too.
    let site = culprit.origin.as_ref()?.site()?;
    text(graph, Some(site))?.contains(&format!(".{}", path::root(&culprit.path))).then_some((site, None))
}
