//! Sends less: of two long values, only the lines or leaves that differ, and little round them.

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::base::shape::decoded_base64;
use crate::base::value::Value;
use crate::diff::{Relation, Spacing, hunks, relation};
use crate::model::diagnostic::Diagnostic;

const LEFT_OUT: &str = "…";

/// A shorter text on one line is all needed to make sense of it.
const LONG: usize = 120;

/// The members that say what an object is.
const LABELS: [&str; 5] = ["name", "Name", "key", "Sid", "kind"];

#[derive(Default)]
pub(super) struct Shortener {
    /// A plan's copy of a text must stay equal to the error's.
    shortened: HashMap<String, String>,
    pub has_cut: bool,
}

impl Shortener {
    pub(super) fn diagnostic(&mut self, diagnostic: &mut Diagnostic) {
        let (spacing, is_pair) = (diagnostic.spacing(), diagnostic.values().is_some());
        if is_pair
            && let (Some(before), Some(after)) = (&mut diagnostic.sentence.before, &mut diagnostic.sentence.after)
        {
            let (mut old, mut new) = (before.clone(), after.clone());
            self.pair(&mut old, &mut new, spacing, true);
            if relation(&old, &new, spacing) == relation(before, after, spacing) {
                (*before, *after) = (old, new);
            }
        }
    }

    pub(super) fn plan(&mut self, plan: &mut Value) {
        plan.edit(&mut |part| {
            let Value::Map(members) = part else { return };
            let is_change = members.iter().any(|(key, _)| &**key == "actions");
            let mut sides = members
                .iter_mut()
                .filter(|(key, _)| is_change && matches!(&**key, "after" | "before"))
                .map(|(_, side)| side);
            if let Some((after, before)) = sides.next().zip(sides.next()) {
                for side in [&mut *before, &mut *after] {
                    side.edit(&mut |leaf| {
                        if let Some(short) = leaf
                            .as_str()
                            .or(leaf.masked_text().and(leaf.primitive_text()))
                            .and_then(|text| self.shortened.get(text))
                        {
                            *leaf = Value::string(short);
                        }
                    });
                }
                self.pair(before, after, Spacing::Exact, false);
            }
        });
    }

    /// `prunes` drops the members that both have alike. A plan's were chosen already.
    fn pair(&mut self, before: &mut Value, after: &mut Value, spacing: Spacing, prunes: bool) {
        let shown_text = |side: &Value| if side.is_secret() { None } else { side.primitive_text().map(str::to_owned) };
        if let (Some(old), Some(new)) = (shown_text(before), shown_text(after)) {
            let is_settled = !prunes && [&old, &new].iter().any(|text| text.contains(LEFT_OUT));
            if !is_settled && let Some((short_old, short_new)) = self.texts(&old, &new, spacing) {
                self.has_cut = true;
                *before = Value::string(self.shortened.entry(old).or_insert(short_old));
                *after = Value::string(self.shortened.entry(new).or_insert(short_new));
            }
            return;
        }
        match (before, after) {
            (Value::Map(old), Value::Map(new)) => {
                let is_alike = |key: &str, member: &Value, other: &[(Box<str>, Value)]| {
                    prunes
                        && !LABELS.contains(&key)
                        && other
                            .binary_search_by(|(name, _)| (**name).cmp(key))
                            .is_ok_and(|at| spacing.same(member, &other[at].1))
                };
                let alike: Vec<Box<str>> =
                    old.iter().filter(|(key, member)| is_alike(key, member, new)).map(|(key, _)| key.clone()).collect();
                self.has_cut |= !alike.is_empty();
                [&mut *old, &mut *new]
                    .into_iter()
                    .for_each(|side| side.retain(|(key, _)| alike.binary_search(key).is_err()));
                for (key, member) in old {
                    if let Ok(at) = new.binary_search_by(|(name, _)| name.cmp(key)) {
                        self.pair(member, &mut new[at].1, spacing, prunes);
                    }
                }
            }
            (Value::List(old), Value::List(new)) if prunes => {
                let keys = |all: &[Value]| all.iter().map(|one| format!("{:?}", one.revealed())).collect::<Vec<_>>();
                let changes = hunks(&keys(old), &keys(new));
                let is_moved = old.len() == new.len() && old.len() < 200 && old.iter().all(|one| new.contains(one));
                if is_moved {
                    return;
                }
                for (side, elements) in [&mut *old, &mut *new].into_iter().enumerate() {
                    let mut changed = changes
                        .iter()
                        .flat_map(|hunk| if side == 0 { hunk.0.clone() } else { hunk.1.clone() })
                        .peekable();
                    for (_, element) in
                        elements.iter_mut().enumerate().filter(|(at, _)| changed.next_if_eq(at).is_none())
                    {
                        (*element, self.has_cut) = (Value::string(LEFT_OUT), true);
                    }
                }
                for (one, other) in changes.into_iter().flat_map(|(removed, added)| removed.zip(added)) {
                    self.pair(&mut old[one], &mut new[other], spacing, prunes);
                }
            }
            (Value::List(old), Value::List(new)) => {
                old.iter_mut().zip(new).for_each(|(one, other)| self.pair(one, other, spacing, prunes))
            }
            _ => {}
        }
    }

    fn texts(&mut self, old: &str, new: &str, spacing: Spacing) -> Option<(String, String)> {
        if old == new {
            return None;
        }
        if let Some((old, new)) = decoded_base64(old).zip(decoded_base64(new)) {
            return self
                .texts(&old, &new, Spacing::Exact)
                .map(|(old, new)| (STANDARD.encode(old), STANDARD.encode(new)));
        }
        let Some((mut before, mut after)) = Value::from_document(old).zip(Value::from_document(new)) else {
            return lines(old, new);
        };
        if old.len().max(new.len()) <= LONG {
            return None;
        }
        if relation(&Value::string(old), &Value::string(new), spacing) == Relation::SameJson {
            // Only the layout differs, so no content is needed.
            let in_layout = |text: &str, document: &Value, spaces: usize| {
                format!("{{\"{LEFT_OUT}\":{}0}}", " ".repeat(if document.to_json() == text { 0 } else { spaces }))
            };
            return Some((
                in_layout(old, &before, 1),
                in_layout(new, &after, 1) + if after.to_json() == new { "" } else { "\n" },
            ));
        }
        self.pair(&mut before, &mut after, spacing, true);
        Some((before.to_json(), after.to_json()))
    }
}

/// The lines that differ, each stretch with the line before it.
fn lines(old: &str, new: &str) -> Option<(String, String)> {
    let [old, new]: [Vec<&str>; 2] = [old, new].map(|text| text.split_inclusive('\n').collect());
    let (mut short, mut at, mut has_cut) = ([String::new(), String::new()], 0, false);
    let mut push_context = |short: &mut [String; 2], lines: &[&str], kept: usize| {
        let cut = if lines.len() > kept { format!("{LEFT_OUT}\n") } else { String::new() };
        has_cut |= !cut.is_empty();
        short.iter_mut().for_each(|side| {
            side.extend([&cut, &lines[lines.len().saturating_sub(kept)..].concat()].map(String::as_str))
        });
    };
    for (removed, added) in hunks(&old, &new) {
        push_context(&mut short, &old[at..removed.start], 1);
        at = removed.end;
        short[0].push_str(&old[removed].concat());
        short[1].push_str(&new[added].concat());
    }
    push_context(&mut short, &old[at..], 0);
    has_cut.then(|| short.into())
}
