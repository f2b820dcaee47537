//! Attribute paths such as `.rule[0].tags["Name"]`, and the steps that addresses share with them.

use std::borrow::Cow;

use crate::base::escape::{closing_quote, unescape};
use crate::base::quote::quote;
use crate::base::text::is_identifier;

/// One step of a path. Plan JSON cannot tell a map from an object, so `.a` and `["a"]` are the same step.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Step<'a> {
    Key(Cow<'a, str>),
    Index(usize),
    /// `[...]`, `[null]` and the like: some element, but the path does not say which.
    Any,
}

/// The length of the `[...]` that `text` starts with. A quoted key may hold brackets of its own.
pub(crate) fn bracket_length(text: &str) -> Option<usize> {
    let inner = text.strip_prefix('[')?;
    let key_end = inner.strip_prefix('"').and_then(closing_quote).map_or(0, |quote| quote + 2);
    Some(inner[key_end..].find(']')? + key_end + 2)
}

/// The length of the path that `text` starts with, which is 0 if there is none.
pub(crate) fn path_length(text: &str) -> usize {
    let mut at = 0;
    while let Some(length) = step_length(&text[at..]) {
        at += length;
    }
    at
}

fn step_length(text: &str) -> Option<usize> {
    let Some(name) = text.strip_prefix('.') else { return bracket_length(text) };
    let length = name.find(|c: char| c.is_whitespace() || ".[:,\"`".contains(c)).unwrap_or(name.len());
    (length > 0).then_some(length + 1)
}

pub(crate) fn steps(path: &str) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    let mut rest = path;
    while let Some(length) = step_length(rest) {
        let (step, after) = rest.split_at(length);
        steps.push(match step.strip_prefix('.') {
            Some(name) => Step::Key(name.into()),
            None => bracket_step(&step[1..step.len() - 1]),
        });
        rest = after;
    }
    steps
}

fn bracket_step(inner: &str) -> Step<'_> {
    match inner.strip_prefix('"').and_then(|key| key.strip_suffix('"')) {
        Some(key) => Step::Key(unescape(key).into()),
        None => inner.parse().map_or(Step::Any, Step::Index),
    }
}

/// The top-level attribute: `rule` in `.rule[0].name`.
pub(crate) fn root(path: &str) -> &str {
    path.strip_prefix('.').and_then(|rest| rest.split(['.', '[']).next()).unwrap_or("")
}

/// The last name or key, in lower case: `name` in `.rule[0].Name[1]`.
pub(crate) fn leaf(path: &str) -> String {
    let last = steps(path).into_iter().rev().find_map(|step| match step {
        Step::Key(key) => Some(key),
        _ => None,
    });
    last.unwrap_or_default().to_ascii_lowercase()
}

pub(crate) fn push_key(path: &mut String, key: &str) {
    if is_identifier(key) {
        path.push('.');
        path.push_str(key);
    } else {
        path.push('[');
        path.push_str(&quote(key));
        path.push(']');
    }
}

pub(crate) fn push_index(path: &mut String, index: usize) {
    path.push('[');
    path.push_str(&index.to_string());
    path.push(']');
}

/// Whether one path leads into the other, or both are the same.
pub(crate) fn overlap(one: &str, other: &str) -> bool {
    steps(one).iter().zip(&steps(other)).all(|(a, b)| a == b || *a == Step::Any || *b == Step::Any)
}

impl Step<'_> {
    pub(crate) fn into_owned(self) -> Step<'static> {
        match self {
            Self::Key(key) => Step::Key(key.into_owned().into()),
            Self::Index(index) => Step::Index(index),
            Self::Any => Step::Any,
        }
    }

    /// The step as the key of an instance: `["a"]`, `[0]`, or `[*]` for any.
    pub(crate) fn bracketed(&self) -> String {
        match self {
            Self::Key(key) => format!("[{}]", quote(key)),
            Self::Index(index) => format!("[{index}]"),
            Self::Any => ANY_KEY.to_owned(),
        }
    }
}

/// Stands for the key of an instance or element that is not known.
pub(crate) const ANY_KEY: &str = "[*]";

pub(crate) fn written(steps: &[Step<'_>]) -> String {
    let mut path = String::new();
    for step in steps {
        match step {
            Step::Key(key) => push_key(&mut path, key),
            _ => path.push_str(&step.bracketed()),
        }
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_may_hold_anything() {
        let path = r#".a["x]: \"y.z"][2][...]"#;
        assert_eq!(path_length(&format!("{path}: was")), path.len());
        assert_eq!(steps(path), [Step::Key("a".into()), Step::Key("x]: \"y.z".into()), Step::Index(2), Step::Any]);
    }

    #[test]
    fn dotted_and_quoted_keys_overlap() {
        assert!(overlap(r#".triggers["hash"]"#, ".triggers.hash"));
        assert!(overlap(".rule", ".rule[0].name"));
        assert!(!overlap(".rule[1]", ".rule[0].name"));
    }
}
