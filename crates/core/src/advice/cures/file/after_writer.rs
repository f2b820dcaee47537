//! The cure that makes a path unknown until its writer has run. It serves any function and any writer.

use std::collections::HashSet;

use super::call::FileCall;
use crate::advice::cures::blocks::text;
use crate::advice::cures::waiting::{all_ids, unknown_with};
use crate::advice::edit::{Edit, NewValue, Unknown};
use crate::advice::enclosure::is_movable;
use crate::advice::obstacle::Obstacle;
use crate::advice::remedy::*;
use crate::advice::subject::Subject;
use crate::base::address::Address;
use crate::evidence::suspect::Suspect;
use crate::model::syntax::{Expr, ExprKind, Site};

/// With an empty id, a caller reads its file in the plan, as before.
const CARRIER: (&str, Option<&str>) = ("file_written", Some("\"\""));

pub(crate) fn after_writer(subject: &Subject<'_, '_>) -> Option<Remedy> {
    let writer = subject.blame.culprit_or_sibling()?;
    Some(Remedy {
        method: "after-writer",
        title: "Have the read of the file wait for {upstream}",
        detail: "Make the path depend on its id, as in `element([PATH], length(WRITER.id))`. That id is unknown whenever it is to run, \
            so the function then waits until apply. Otherwise the file is read in the plan, as before.",
        fails_when: Some("The file is missing while nothing is to write it, as in a fresh checkout."),
        edits: after_writer_in_source(subject, writer),
        new_value: NewValue::Late(Unknown::AlsoWhenItStays),
        ..edit()
    })
}

fn after_writer_in_source(subject: &Subject<'_, '_>, writer: &Suspect) -> Result<Vec<Edit>, Obstacle> {
    let (graph, call) = (subject.graph, FileCall::of(subject)?);
    let address = Address::scan(&writer.address).ok_or(Obstacle::Form)?;
    let resource = graph.root().and_then(|root| root.block(&writer.address)).ok_or(Obstacle::Form)?;
    // The id of its own writer leaves alone the instances whose files stay as they are.
    let is_exact = !subject.blame.origin.as_ref().is_some_and(|origin| origin.has_inexact_writer())
        && subject.blame.culprit.is_some();
    let (mut edits, id) = match call.bring(subject, &address, "{}.id", CARRIER) {
        Ok(own_id) if is_exact && !address.key.is_empty() => own_id,
        _ => call.bring(subject, &address, &all_ids(address.local, resource), CARRIER)?,
    };
    // Terraform compares each call with any earlier one of the same arguments, so none may stay behind in the plan.
    // A test for the file, and a listing of its folder, have to wait too.
    let path = text(graph, call.path().site).ok_or(Obstacle::Form)?;
    let outermost = call.enclosure.ancestors.first().unwrap_or(&call.enclosure.expression);
    let is_beside_call = |site: Site| outermost.site.is_some_and(|outermost| outermost.contains(site));
    let mut waiting = HashSet::new();
    for other in graph.file_reads().of_path(path).iter().filter(|other| other.placed.folder == call.enclosure.folder) {
        let site = other.path.site.ok_or(Obstacle::Form)?;
        if is_beside_call(site) || is_movable(other.path, other.placed.module) {
            edits.push(Edit::Replace { site, text: unknown_with(path, &id) });
            waiting.insert(Some(site));
        }
    }
    // `try` would hide that two calls differ, and give its fallback.
    let mut left_behind = graph.file_reads().all().filter(|other| !waiting.contains(&other.path.site));
    if call.has_fallback()
        && left_behind.any(|other| other.function == call.function && may_name_one_file(other.path, call.path()))
    {
        return Err(Obstacle::Shared);
    }
    Ok(edits)
}

/// Only two literal endings can show that two paths differ.
fn may_name_one_file(one: &Expr, other: &Expr) -> bool {
    let ending = |path: &'_ Expr| match &path.kind {
        ExprKind::Template(parts) => parts.last()?.literal_text().map(str::to_owned),
        _ => path.literal_text().map(str::to_owned),
    };
    ending(one).zip(ending(other)).is_none_or(|(one, other)| one.ends_with(&other) || other.ends_with(&one))
}
