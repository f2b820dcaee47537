//! Terraform values, from an error's Go syntax or from plan JSON.

mod hcl;
mod json;
mod mask;

use std::fmt;

use crate::base::order::Order;
use crate::base::path::{self, Step};

/// A Terraform value. It displays as HCL and serialises as plain JSON, with unknown parts as `null`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// `null`, of any type.
    Null,
    /// Known only after apply. Holds what is known all the same, such as "not null", or nothing.
    Unknown(Box<str>),
    /// Marked sensitive. It displays and serialises as `(sensitive value)`.
    Sensitive(Hidden),
    /// The input leaves it out, as a printed plan does with what is unchanged. It serialises as `null`.
    NotShown,
    /// `true` or `false`.
    Bool(bool),
    /// A number, with all its digits.
    Number(Box<str>),
    /// A string.
    String(Box<str>),
    /// A list, set or tuple.
    List(Vec<Value>),
    /// A map or object, sorted by key.
    Map(Vec<(Box<str>, Value)>),
}

/// A sensitive value. Causes can still compare it, but nothing can print it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Hidden {
    value: Box<Value>,
    /// A string that only holds a copy of a secret, with that copy masked.
    rest: Option<Box<str>>,
}

pub(crate) const MASK: &str = "(sensitive value)";

impl fmt::Debug for Hidden {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(MASK)
    }
}

impl Value {
    pub(crate) fn unknown() -> Self {
        Self::Unknown(Box::default())
    }

    pub(crate) fn string(text: &str) -> Self {
        Self::String(text.into())
    }

    pub(crate) fn map(mut members: Vec<(Box<str>, Self)>) -> Self {
        if !members.is_sorted_by(|a, b| a.0 <= b.0) {
            members.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        }
        Self::Map(members)
    }

    /// Of a key that is given twice, the last value holds.
    pub(crate) fn merged(mut members: Vec<(Box<str>, Self)>) -> Self {
        members.reverse();
        members.order_by(|one, other| one.0.cmp(&other.0));
        members.dedup_by(|one, other| one.0 == other.0);
        Self::Map(members)
    }

    /// Marks the value as sensitive. Null and unknown have nothing to hide.
    pub(crate) fn hide(&mut self) {
        if !matches!(self, Self::Null | Self::Unknown(_) | Self::Sensitive(_)) {
            *self = Self::Sensitive(Hidden { value: Box::new(std::mem::replace(self, Self::Null)), rest: None });
        } else if let Self::Sensitive(hidden) = self {
            hidden.rest = None;
        }
    }

    /// Marks the value as sensitive, but for the text round the secret in it.
    pub(crate) fn hide_but(&mut self, rest: String) {
        let value = Box::new(std::mem::replace(self, Self::Null));
        *self = Self::Sensitive(Hidden { value, rest: (rest != MASK).then(|| rest.into()) });
    }

    /// What may be shown of a string that holds a copy of a secret.
    pub(crate) fn masked_text(&self) -> Option<&str> {
        match self {
            Self::Sensitive(hidden) => hidden.rest.as_deref(),
            _ => None,
        }
    }

    /// Sensitive as a whole, and not just for a copy inside it.
    pub(crate) fn is_secret(&self) -> bool {
        self.is_sensitive() && self.masked_text().is_none()
    }

    /// Null or empty, which the legacy SDK does not tell apart.
    pub(crate) fn is_unset(&self) -> bool {
        self.is_null() || self.is_empty()
    }

    /// The value behind a sensitive mark. It is for comparing: never put it in a report.
    pub(crate) fn revealed(&self) -> &Self {
        match self {
            Self::Sensitive(hidden) => &hidden.value,
            _ => self,
        }
    }

    /// Removes every sensitive mark, for a user who asked to see the values.
    pub(crate) fn reveal(&mut self) {
        self.edit(&mut |part| {
            if let Self::Sensitive(hidden) = part {
                *part = std::mem::replace(&mut hidden.value, Self::Null);
            }
        });
    }

    /// The same, to be replaced by a stand-in.
    pub(crate) fn revealed_mut(&mut self) -> &mut Self {
        match self {
            Self::Sensitive(hidden) => &mut hidden.value,
            _ => self,
        }
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// A primitive as text, since Terraform converts `7` to `"7"` on the way from one resource to another.
    pub(crate) fn primitive_text(&self) -> Option<&str> {
        match self.revealed() {
            Self::String(text) | Self::Number(text) => Some(text),
            Self::Bool(flag) => Some(if *flag { "true" } else { "false" }),
            _ => None,
        }
    }

    /// Equality across sensitive marks and conversions between primitives.
    pub(crate) fn same_as(&self, other: &Self) -> bool {
        self.revealed() == other.revealed()
            || self.primitive_text().is_some_and(|text| Some(text) == other.primitive_text())
    }

    pub(crate) fn is_null(&self) -> bool {
        *self == Self::Null
    }

    pub(crate) fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown(_))
    }

    pub(crate) fn is_sensitive(&self) -> bool {
        matches!(self, Self::Sensitive(_))
    }

    pub(crate) fn is_collection(&self) -> bool {
        matches!(self, Self::List(_) | Self::Map(_))
    }

    /// `""`, `[]` or `{}`.
    pub(crate) fn is_empty(&self) -> bool {
        match self.revealed() {
            Self::String(text) => text.is_empty(),
            Self::List(elements) => elements.is_empty(),
            Self::Map(members) => members.is_empty(),
            _ => false,
        }
    }

    /// What Go holds for a field that was never set: empty, 0 or false.
    pub(crate) fn is_zero(&self) -> bool {
        self.is_empty() || matches!(self, Self::Bool(false)) || matches!(self, Self::Number(n) if &**n == "0")
    }

    pub(crate) fn members(&self) -> &[(Box<str>, Self)] {
        match self {
            Self::Map(members) => members,
            _ => &[],
        }
    }

    pub(crate) fn elements(&self) -> &[Self] {
        match self {
            Self::List(elements) => elements,
            _ => &[],
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        let members = self.members();
        members.binary_search_by(|(name, _)| (**name).cmp(key)).ok().map(|at| &members[at].1)
    }

    /// The value at a path. Everything inside an unknown or sensitive value is that value.
    pub(crate) fn at(&self, path: &str) -> Option<&Self> {
        path::steps(path).iter().try_fold(self, |value, step| match step {
            _ if matches!(value, Self::Unknown(_) | Self::Sensitive(_) | Self::NotShown) => Some(value),
            Step::Key(key) => value.get(key),
            Step::Index(index) => value.elements().get(*index),
            Step::Any => None,
        })
    }

    /// The same, but it looks inside a sensitive value. It is for comparing: never put it in a report.
    pub(crate) fn revealed_at(&self, path: &str) -> Option<&Self> {
        let mut value = self.revealed();
        for step in path::steps(path) {
            value = value.at(&path::written(&[step]))?.revealed();
        }
        Some(value)
    }

    /// The values at a path in which `[*]` stands for every element, each with its own path.
    pub(crate) fn all_at(&self, path: &str) -> Vec<(String, &Self)> {
        let Some((start, rest)) = path.split_once(path::ANY_KEY) else {
            return self.at(path).map(|value| (path.to_owned(), value)).into_iter().collect();
        };
        let Some(collection) = self.at(start) else { return Vec::new() };
        if collection.is_unknown() {
            return vec![(start.to_owned(), collection)];
        }
        let elements = collection.elements().iter().enumerate().map(|(index, element)| (Step::Index(index), element));
        let members = collection.members().iter().map(|(key, member)| (Step::Key((**key).into()), member));
        let mut found = Vec::new();
        for (step, child) in elements.chain(members) {
            let step = path::written(&[step]);
            found.extend(child.all_at(rest).into_iter().map(|(inner, value)| ([start, &step, &inner].concat(), value)));
        }
        found
    }

    /// Whether this value, or any visible part of it, passes a test.
    pub(crate) fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self)
            || self.elements().iter().any(|element| element.any(test))
            || self.members().iter().any(|(_, member)| member.any(test))
    }

    /// Calls `change` on this value and then on its visible parts.
    pub(crate) fn edit(&mut self, change: &mut dyn FnMut(&mut Self)) {
        change(self);
        match self {
            Self::List(elements) => elements.iter_mut().for_each(|element| element.edit(change)),
            Self::Map(members) => members.iter_mut().for_each(|(_, member)| member.edit(change)),
            _ => {}
        }
    }

    /// Every part that is not a collection, with its path.
    pub(crate) fn leaves(&self) -> Vec<(String, &Self)> {
        let mut leaves = self.ends();
        leaves.retain(|(_, end)| !end.is_collection());
        leaves
    }

    /// The same, and every collection that is empty.
    pub(crate) fn ends(&self) -> Vec<(String, &Self)> {
        let mut ends = Vec::new();
        self.collect_leaves(&mut String::new(), &mut ends);
        ends
    }

    fn collect_leaves<'a>(&'a self, at: &mut String, leaves: &mut Vec<(String, &'a Self)>) {
        let length = at.len();
        for (index, element) in self.elements().iter().enumerate() {
            path::push_index(at, index);
            element.collect_leaves(at, leaves);
            at.truncate(length);
        }
        for (key, member) in self.members() {
            path::push_key(at, key);
            member.collect_leaves(at, leaves);
            at.truncate(length);
        }
        if !self.is_collection() || self.is_empty() {
            leaves.push((at.clone(), self));
        }
    }
}
