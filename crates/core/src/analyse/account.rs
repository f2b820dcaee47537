//! Accounts for every input: what it was read as, and what was not used or not checked.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::notes;
use crate::base::folder;
use crate::base::order::Order;
use crate::evidence::context::Context;
use crate::model::Material;
use crate::model::configuration::PASTED_FOLDER;
use crate::model::note::{Note, PlanFlaw};
use crate::report::{Account, InputKind, InputUse, Unchecked};

/// The blocks that do not parse. Where a root was used, those of other roots' modules do not matter.
pub(super) fn bad_blocks(material: &Material<'_>, context: &Context<'_>) -> Vec<Note> {
    if context.used_roots.is_empty() {
        return material.source.parsed().flat_map(|module| module.notes.iter().cloned()).collect();
    }
    let modules = used_folders(context).into_iter().filter_map(|folder| material.source.module(folder));
    modules.flat_map(|(_, module)| module.notes.iter().cloned()).collect()
}

fn used_folders<'a>(context: &Context<'a>) -> BTreeSet<&'a str> {
    context.used_roots.values().flat_map(|root| root.modules()).map(|placed| placed.folder).collect()
}

pub(super) fn of(material: &Material<'_>, context: &Context<'_>, notes: &[Note], ignored: usize) -> Account {
    let roots = context.used_roots.keys().filter(|folder| **folder != PASTED_FOLDER);
    let choices = notes.iter().filter_map(|note| match note {
        Note::SeveralRoots { folders, .. } | Note::Plan(_, PlanFlaw::SeveralRoots(folders)) => Some(folders),
        _ => None,
    });
    let mut root_choices: Vec<String> = choices.flatten().cloned().collect();
    root_choices.order();
    root_choices.dedup();
    Account {
        inputs: inputs(material, context, notes),
        unchecked: unchecked(material, notes),
        roots: roots.map(|folder| folder::shown(folder).to_owned()).collect(),
        root_choices,
        fitting_roots: context.tied_roots.iter().cloned().collect(),
        ignored,
    }
}

fn unchecked(material: &Material<'_>, notes: &[Note]) -> Vec<Unchecked> {
    let (mut all, mut told) = (Vec::new(), HashSet::new());
    for note in notes {
        let Some(can_hide) = note.can_hide() else { continue };
        let addresses = match note {
            Note::Plan(_, PlanFlaw::Undeclared(addresses) | PlanFlaw::UnknownActions(addresses)) => addresses.clone(),
            _ => Vec::new(),
        };
        let summary = notes::words(note, material);
        if told.insert(summary.clone()) {
            all.push(Unchecked { summary, addresses, can_hide });
        }
    }
    all
}

fn inputs(material: &Material<'_>, context: &Context<'_>, notes: &[Note]) -> Vec<InputUse> {
    let unread: HashMap<usize, &Note> = notes
        .iter()
        .filter_map(|note| if let Note::Unused { input, .. } = note { Some((*input, note)) } else { None })
        .collect();
    let source = &material.source;
    let used = used_folders(context).into_iter().flat_map(|folder| &source.folders[folder].files);
    let used_files: HashSet<&str> = used.map(|&file| source.files[file].name.as_str()).collect();
    let module_files: HashSet<&str> = source.files.iter().map(|file| file.name.as_str()).collect();
    let mut all = Vec::new();
    for (input, (name, reading)) in material.names.iter().zip(&material.readings).enumerate() {
        let file = folder::join("", name);
        let is_spare_source = module_files.contains(file.as_str()) && !used_files.contains(file.as_str());
        let unused_because = match reading.kinds[..] {
            [] => unread.get(&input).map(|note| notes::words(note, material)),
            [InputKind::Source] if is_spare_source => Some("No root module that was used reads it.".to_owned()),
            _ => None,
        };
        all.push(InputUse { name: name.clone(), read_as: reading.kinds.clone(), unused_because });
    }
    all
}
