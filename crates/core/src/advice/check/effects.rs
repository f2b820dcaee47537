//! What a new value does to each of its readers.

use super::carry::Handling;
use super::readers::{Reader, Spread, Use};
use super::reread::Addition;
use crate::advice::edit::{NewValue, Unknown};
use crate::advice::obstacle::Obstacle;
use crate::advice::subject::Subject;
use crate::base::address::keyless;
use crate::base::text::{code, code_list};
use crate::base::value::Value;
use crate::base::{folder, path};
use crate::catalogue::alternatives::Alternative;
use crate::model::holders::Holder;
use crate::model::syntax::{Expr, ExprKind};

/// What is known of the expression that takes the old one's place.
#[derive(Clone, Copy)]
pub(super) struct Replacement<'r> {
    pub value: &'r NewValue,
    pub is_null: bool,
    pub may_be_sensitive: bool,
}

impl Replacement<'_> {
    pub(super) fn spread(self) -> Spread {
        match self.value {
            NewValue::Late(_) => Spread::ToAllItComputes,
            _ if self.may_be_sensitive => Spread::ToItsReaders,
            _ => Spread::EndsThere,
        }
    }
}

/// Who is affected, by name.
#[derive(Default)]
pub(super) struct Affected {
    changed: Vec<String>,
    renumbered: Vec<String>,
    replaceable: Vec<String>,
    unseen: Vec<String>,
}

impl Affected {
    pub(super) fn add(
        &mut self,
        reader: &Reader<'_>,
        replacement: Replacement<'_>,
        subject: &Subject<'_, '_>,
    ) -> Result<(), Obstacle> {
        let name = name(reader, subject);
        if replacement.is_null && reader.handling == Handling::Consumed {
            return Err(Obstacle::NullRefused(name));
        }
        if replacement.may_be_sensitive && reader.used_as == (Use::Output { is_marked_sensitive: false }) {
            return Err(Obstacle::SensitiveOutput(name));
        }
        let list = match (replacement.value, &reader.used_as) {
            (NewValue::Same, _) if !replacement.may_be_sensitive => return Ok(()),
            (NewValue::Same | NewValue::Late(_), Use::Instances) => return Err(Obstacle::UnknownInstances(name)),
            (_, Use::Unseen) => &mut self.unseen,
            (NewValue::Same, _) | (NewValue::Late(_), Use::Output { .. }) => return Ok(()),
            (NewValue::Late(unknown), Use::Argument { .. }) if is_spared(reader, *unknown, subject) => return Ok(()),
            (NewValue::Late(_), _) => &mut self.replaceable,
            (NewValue::Other { .. }, Use::Instances) => &mut self.renumbered,
            (NewValue::Other { address, arguments }, _) if is_meant(reader, address, arguments, subject) => {
                return Ok(());
            }
            (NewValue::Other { .. }, _) => &mut self.changed,
        };
        if !list.contains(&name) {
            list.push(name);
        }
        Ok(())
    }

    pub(super) fn costs(&self, subject: &Subject<'_, '_>, additions: &[Addition<'_>]) -> Vec<String> {
        const SHOWN: usize = 6;
        let culprit =
            subject.blame.culprit.as_ref().map_or("its source".to_owned(), |culprit| code(&keyless(&culprit.address)));
        let is_resource = |holder: &Holder| matches!(holder, Holder::Resource(local) if !local.starts_with("data."));
        let waits_for_new_resource = additions.iter().any(|addition| addition.declared.iter().any(is_resource));
        let first = if waits_for_new_resource { "once now, and then " } else { "" };
        let late = format!(
            "The value is unknown in the plan {first}whenever {culprit} can move it. That can replace {{}}, even where the value stays."
        );
        let sentences = [
            (&self.renumbered, "The value decides the instances of {}, so some can be destroyed."),
            (&self.changed, "It changes the value for {} too, which can force a replacement."),
            (&self.replaceable, &late),
            (&self.unseen, "The value also goes into {}, where planwhy cannot see what reads it."),
        ];
        let told = sentences.into_iter().filter(|(names, _)| !names.is_empty());
        told.map(|(names, sentence)| sentence.replace("{}", &code_list(names, SHOWN))).collect()
    }
}

fn name(reader: &Reader<'_>, subject: &Subject<'_, '_>) -> String {
    let argument = if let Use::Argument { name, .. } = &reader.used_as { format!(".{name}") } else { String::new() };
    let is_own_root = subject.graph.root().is_some_and(|root| root.folder == reader.root_folder);
    let root = if is_own_root { String::new() } else { format!(" in {}", folder::shown(reader.root_folder)) };
    format!("{}{argument}{root}", reader.address)
}

/// Whether it is one of these arguments of a block, in whichever call of that block's module.
fn is_argument_of(reader: &Reader<'_>, address: &str, arguments: &[&str], subject: &Subject<'_, '_>) -> bool {
    let Use::Argument { block, name, .. } = &reader.used_as else { return false };
    let own_block = subject.graph.root().and_then(|root| root.block(address)?.site);
    own_block.is_some() && *block == own_block && arguments.contains(name)
}

/// Whether it is the block of an address in that very call of its module, and in the root that was run.
fn is_in_call_of(reader: &Reader<'_>, address: &str, subject: &Subject<'_, '_>) -> bool {
    let is_own_root = subject.graph.root().is_some_and(|root| root.folder == reader.root_folder);
    is_own_root && keyless(address).ends_with(&reader.address)
}

/// The new value is the one that an argument is meant to get, and reaches it untouched.
fn is_meant(reader: &Reader<'_>, address: &str, arguments: &[String], subject: &Subject<'_, '_>) -> bool {
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    is_in_call_of(reader, address, subject)
        && reader.handling == Handling::AsItIs
        && is_argument_of(reader, address, &arguments, subject)
}

/// An unknown value replaces no reader that is updated in place, and costs the victim nothing where it changes anyway.
fn is_spared(reader: &Reader<'_>, unknown: Unknown, subject: &Subject<'_, '_>) -> bool {
    let Use::Argument { resource_type, name, .. } = &reader.used_as else { return false };
    let is_victim = is_argument_of(reader, subject.address(), &[path::root(subject.path)], subject);
    let is_listed = Alternative::is_updated_in_place(resource_type, name);
    let changes_anyway = unknown == Unknown::OnlyWhenItChanges && is_only_instance(reader, subject);
    is_listed || is_victim && (subject.is_updated_in_place || changes_anyway)
}

/// When a patch is adopted, the value is unknown for every instance of the victim's block, and only one has to change.
fn is_only_instance(reader: &Reader<'_>, subject: &Subject<'_, '_>) -> bool {
    let (address, root) = (subject.address(), subject.graph.root());
    let count = root.and_then(|root| root.block(address)?.value("count"));
    let is_switch = count.is_some_and(
        |count| matches!(&count.kind, ExprKind::Conditional(parts) if parts[1..].iter().all(is_at_most_one)),
    );
    let unkeyed = if is_switch { address.trim_end_matches("[0]") } else { address };
    is_in_call_of(reader, address, subject) && !unkeyed.contains('[')
}

fn is_at_most_one(count: &Expr) -> bool {
    matches!(count.literal().and_then(Value::primitive_text), Some("0" | "1"))
}
