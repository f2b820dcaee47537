//! Whether an apply will give a file function another result, by what the plan does to the file's writer.

use super::outlook::Outlook;
use crate::base::address::{Address, resource_type};
use crate::base::folder;
use crate::base::shape::is_hash;
use crate::base::text::any_glob;
use crate::base::value::Value;
use crate::catalogue::files::FileType;
use crate::evidence::graph::Graph;
use crate::evidence::suspect::{PlannedAs, Suspect};
use crate::model::plan::Action;
use crate::model::trail::{End, Origin};

pub(super) fn outlook(graph: &Graph<'_>, victim: &str, writer: &Suspect, origin: &Origin) -> Outlook {
    let Some(action) = writer.action else { return Outlook::Open };
    let file_type = Address::scan(&writer.address).and_then(|address| FileType::writer(address.typed()));
    let may_be_missing = origin.has_fallback() || !origin.reads_contents();
    let of_file = if action == Action::Create && may_be_missing && is_missing(graph, victim, writer, origin) {
        Outlook::Changes
    } else if origin.reads_contents() {
        of_bytes(graph, writer, origin, file_type)
    } else {
        of_existence(action, file_type)
    };
    let is_surely_read = file_type.is_none() || action == Action::Read || origin.reads_all_written();
    if is_surely_read { of_file } else { of_file.min(Outlook::Open) }
}

/// For a function that only tests for the file, or lists it.
fn of_existence(action: Action, file_type: Option<&FileType>) -> Outlook {
    match action {
        Action::Delete => Outlook::Changes,
        Action::Create | Action::Read => Outlook::Open,
        _ if file_type.is_some() => Outlook::Stays,
        _ => Outlook::Open,
    }
}

fn of_bytes(graph: &Graph<'_>, writer: &Suspect, origin: &Origin, file_type: Option<&FileType>) -> Outlook {
    // A test for the file only chooses between the file and nothing, so it leaves no doubt that the file is read.
    let is_taken = writer.surely_feeds() || writer.is_certain && origin.has_fallback();
    if !is_taken {
        return Outlook::Open;
    }
    if writer.action == Some(Action::Read) {
        return of_late_read(graph, &writer.address, file_type);
    }
    match file_type {
        Some(file_type) => of_contents(graph, &writer.address, file_type),
        None => of_triggers(graph, &writer.address),
    }
}

/// A file is tested for, or given a fallback, because it is missing until its writer first runs. But it can be checked in.
fn is_missing(graph: &Graph<'_>, victim: &str, writer: &Suspect, origin: &Origin) -> bool {
    let Some(file_type) = FileType::writer(writer.resource_type()) else { return true };
    let planned =
        |argument: &str| graph.planned(&writer.address, &format!(".{argument}")).and_then(Value::primitive_text);
    let contents = file_type.needs.and_then(planned).map(str::trim);
    let name = planned(file_type.argument).map(folder::file_name);
    let is_hashed = matches!(&origin.end, End::File { function, .. } if any_glob(&["*md5", "*sha*"], function));
    let shows_file = |text: &str| {
        is_hashed && !origin.passage.is_altered && is_hash(text)
            || name.is_some_and(|name| !origin.reads_contents() && folder::file_name(text) == name)
            || contents.is_some_and(|contents| !contents.is_empty() && text.contains(contents))
    };
    let leaves = graph.known_leaves(victim, &origin.feeds);
    let is_in_new_state = graph.actor(victim).is_some_and(|actor| actor.action == Action::Create);
    let can_be_checked_in = contents.is_some() && is_in_new_state && origin.passage.is_altered;
    !can_be_checked_in && !leaves.iter().any(|(_, leaf)| leaf.primitive_text().is_some_and(shows_file))
}

/// A data source packs what the resources that it waits for have written.
fn of_late_read(graph: &Graph<'_>, address: &str, packer: Option<&FileType>) -> Outlook {
    let waits = graph.waits(address);
    let awaited = waits.iter().flat_map(|wait| graph.awaited(wait)).map(|actor| actor.address.to_owned());
    let inputs = graph.feeds(address).map(|trail| graph.suspects(&trail, PlannedAs::Known)).unwrap_or_default();
    let packed = packer.map(|packer| packed_paths(graph, address, packer)).unwrap_or_default();
    let of_input = |input: String| match FileType::writer(resource_type(&input)) {
        Some(file_type) if !lies_in(graph, &input, file_type, &packed) => Outlook::Open,
        Some(_) if graph.actor(&input).is_some_and(|actor| actor.action == Action::Create) => Outlook::Changes,
        Some(file_type) => of_contents(graph, &input, file_type),
        None if graph.can_write_files(&input) => of_triggers(graph, &input),
        None => Outlook::Open,
    };
    awaited.chain(inputs.into_iter().map(|input| input.address)).map(of_input).fold(Outlook::Open, Outlook::max)
}

/// The files and folders that the plan gives a data source to pack.
fn packed_paths(graph: &Graph<'_>, address: &str, packer: &FileType) -> Vec<String> {
    let arguments = graph.planned_values(address).map_or(&[][..], |values| values.after.members());
    let inputs = arguments.iter().filter(|(name, _)| any_glob(packer.inputs, name));
    inputs.filter_map(|(_, value)| Some(folder::join("", value.as_str()?))).collect()
}

fn lies_in(graph: &Graph<'_>, writer: &str, file_type: &FileType, paths: &[String]) -> bool {
    let Some(name) = graph.planned(writer, &format!(".{}", file_type.argument)).and_then(Value::as_str) else {
        return false;
    };
    let file = folder::join("", name);
    paths.iter().any(|path| file == *path || file.starts_with(&format!("{path}/")))
}

fn of_contents(graph: &Graph<'_>, address: &str, file_type: &FileType) -> Outlook {
    let Some(values) = graph.planned_values(address) else { return Outlook::Open };
    let is_new = values.before.is_null();
    let of_input = |name: &str| match values.after.get(name) {
        Some(value) if value.is_unknown() => graph.outlook_of_unknown(address, &format!(".{name}")),
        // A new resource can write what is on disk already.
        _ if is_new => Outlook::Open,
        _ => Outlook::Changes,
    };
    // Any other input names files on disk, which the plan does not show.
    let holds_contents = file_type.needs.is_some_and(|name| values.before.get(name).is_some_and(|old| !old.is_null()));
    let otherwise = if holds_contents { Outlook::Stays } else { Outlook::Open };
    let inputs = values.changed_arguments().filter(|name| any_glob(file_type.inputs, name));
    inputs.map(of_input).fold(otherwise, Outlook::max)
}

/// A trigger that is unknown is most often `timestamp()`, and a build from the same sources can give the same bytes.
fn of_triggers(graph: &Graph<'_>, address: &str) -> Outlook {
    let Some(values) = graph.planned_values(address) else { return Outlook::Open };
    let is_known = |name: &str| values.after.get(name).is_some_and(|value| !value.any(&Value::is_unknown));
    let mut changed = values.changed_arguments();
    let has_new_trigger =
        !values.before.is_null() && changed.any(|name| name.starts_with("triggers") && is_known(name));
    if has_new_trigger { Outlook::Changes } else { Outlook::Open }
}
