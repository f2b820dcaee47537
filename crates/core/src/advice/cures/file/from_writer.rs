//! The cure that takes a file's contents, or their hash, from the resource that writes it.

use super::call::FileCall;
use crate::advice::cures::blocks::text;
use crate::advice::edit::{Edit, NewValue, Unknown};
use crate::advice::obstacle::Obstacle;
use crate::advice::remedy::*;
use crate::advice::subject::Subject;
use crate::base::address::Address;
use crate::catalogue::files::FileType;
use crate::evidence::graph::Graph;
use crate::evidence::suspect::Suspect;
use crate::model::syntax::{Body, Expr, ExprKind};
use crate::model::trail::End;

pub(crate) fn from_writer(subject: &Subject<'_, '_>) -> Option<Remedy> {
    if subject.blame.origin.as_ref().is_some_and(|origin| origin.has_inexact_writer()) {
        return None;
    }
    let writer = subject.blame.culprit.as_ref()?;
    let row = FileType::writer(Address::scan(&writer.address)?.typed())?;
    Some(Remedy {
        method: "from-writer",
        title: "Take the value from {culprit}, not from the disk",
        detail: "Its attributes follow the plan, while the file on disk is the old one until apply. Keep the form: contents for \
            contents, and a hash of the same algorithm and encoding. The next plan shows the value that the new file has.",
        risk: if row.caveat.is_some() { Caution } else { Safe },
        cost: row.caveat.unwrap_or(NO_COST),
        edits: from_writer_in_source(subject, writer, row),
        new_value: if row.needs.is_some_and(|contents| is_always_known(subject.graph, writer, contents)) {
            NewValue::Same
        } else {
            NewValue::Late(Unknown::AlsoWhenItStays)
        },
        ..edit()
    })
}

/// The file on disk is known in every plan. An argument is so only if it takes nothing from a resource.
fn is_always_known(graph: &Graph<'_>, writer: &Suspect, argument: &str) -> bool {
    let all_instances = Address::scan(&writer.address).map(|address| address.with_any_keys());
    let Some(trail) = all_instances.and_then(|pattern| graph.trail(&pattern, &format!(".{argument}"))) else {
        return false;
    };
    trail.origins.iter().all(|origin| !origin.can_be_unknown() || matches!(origin.end, End::File { .. }))
}

fn from_writer_in_source(subject: &Subject<'_, '_>, writer: &Suspect, row: &FileType) -> Result<Vec<Edit>, Obstacle> {
    let (call, address) = (FileCall::of(subject)?, Address::scan(&writer.address).ok_or(Obstacle::Form)?);
    let resource = subject.graph.root().and_then(|root| root.block(&writer.address)).ok_or(Obstacle::Form)?;
    let is_repeated = resource.sets("count") || resource.sets("for_each");
    // Where another input can give the contents, this one can be null.
    let is_sole_input = |needed: &str| row.inputs.iter().all(|input| resource.sets(input) == (*input == needed));
    if row.needs.is_some_and(|needed| !is_sole_input(needed)) || has_branches(call.path()) {
        return Err(Obstacle::Form);
    }
    // Without a plan, nothing says which instance writes this file.
    if is_repeated
        && address.key.is_empty()
        && !text(subject.graph, call.path().site).is_some_and(|path| path.starts_with(address.local))
    {
        return Err(Obstacle::Shared);
    }
    if !always_reads_file_of(subject, &call, &address, resource) {
        return Err(Obstacle::Shared);
    }
    let name =
        if call.function == "templatefile" { "template" } else { call.function.strip_prefix("file").unwrap_or("") };
    let name = format!("file_{}", if name.is_empty() { "content" } else { name });
    let (mut edits, read) = call.bring(subject, &address, &call.read_from(row.reads, "{}")?, (&name, None))?;
    // A test for the file would still look at the disk.
    let guard = call.enclosure.parent().filter(|parent| is_guard_of(subject.graph, parent, &call));
    match guard.and_then(|guard| guard.site) {
        Some(site) if call.function != "templatefile" => edits.push(Edit::Replace { site, text: read }),
        Some(_) => return Err(Obstacle::Form),
        None => edits.push(call.replaced_by(subject.graph, read)?),
    }
    Ok(edits)
}

/// One call serves every instance of its block and of its module, and each caller of that. Each can give it another path.
fn always_reads_file_of(subject: &Subject<'_, '_>, call: &FileCall<'_>, writer: &Address<'_>, resource: &Body) -> bool {
    let graph = subject.graph;
    let (Some(victim), Ok(module)) = (Address::scan(subject.address()), call.module(subject, writer)) else {
        return false;
    };
    let of_all_instances = graph.feeds(&victim.with_any_keys()).unwrap_or_default();
    let mut reads = of_all_instances.origins.iter().filter(|origin| origin.site() == Some(call.site)).peekable();
    if reads.peek().is_none() || !reads.all(|origin| origin.has_exact_writer()) {
        return false;
    }
    let path = text(graph, call.path().site).unwrap_or("");
    let is_writers_own = resource.arguments.iter().any(|argument| text(graph, argument.value.site) == Some(path));
    if path.starts_with(writer.local) || is_writers_own && writer.module == module {
        return true;
    }
    // The trail has seen only the instances and callers of the module that lie on the victim's way.
    let has_other_instances = module.contains('[') && !victim.module.starts_with(&module);
    let is_writer = |pattern: &&&str| graph.root().and_then(|root| root.block(pattern)?.site) == resource.site;
    let has_other_callers = || path.contains("var.") && graph.declared().iter().filter(is_writer).count() > 1;
    !has_other_instances && !has_other_callers()
}

/// Whether an expression is `fileexists(PATH) ? CALL : OTHERWISE`.
fn is_guard_of(graph: &Graph<'_>, expression: &Expr, call: &FileCall<'_>) -> bool {
    let ExprKind::Conditional(parts) = &expression.kind else { return false };
    let test = format!("fileexists({})", text(graph, call.path().site).unwrap_or(""));
    parts[1].site == Some(call.site) && text(graph, parts[0].site) == Some(&test)
}

/// A branch that is not taken today would be deleted with the call.
fn has_branches(path: &Expr) -> bool {
    let mut has_branches = false;
    path.walk(&mut |part| {
        has_branches |= match &part.kind {
            ExprKind::Call(name, _) => matches!(name.as_str(), "try" | "coalesce" | "lookup"),
            kind => matches!(kind, ExprKind::Conditional(_)),
        }
    });
    has_branches
}
