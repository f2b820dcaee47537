//! The inner sentence of a diagnostic, which says what differed.

use crate::base::value::Value;
use crate::report::Change::{self, *};

/// What was noticed about the values of one sentence while they were read.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Condition {
    /// Something is cut off, or was replaced by hand.
    pub is_partial: bool,
    /// A line break fell inside a string, so a run of spaces may have been lost.
    pub is_wrapped: bool,
    pub is_too_deep: bool,
    /// A value carries two marks or more.
    pub has_several_marks: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Sentence {
    pub change: Change,
    pub template: &'static str,
    pub before: Option<Value>,
    pub after: Option<Value>,
    pub prior: Option<Value>,
    /// As printed: `0` or `"name"`.
    pub key: String,
    pub text: String,
    pub condition: Condition,
}

/// The pieces of a template: fixed words, and the name of the slot after them.
pub(crate) fn pieces(template: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    template.split_inclusive('}').map(|piece| piece.trim_end_matches('}').split_once('{').unwrap_or((piece, "")))
}

impl Sentence {
    /// A sentence with no slots, for diagnostics that say everything in their outer wording.
    pub(crate) fn fixed(template: &'static str, change: Change) -> Self {
        let (key, text) = Default::default();
        Self { change, template, before: None, after: None, prior: None, key, text, condition: Condition::default() }
    }

    /// Whether the sentence has these words, outside its values.
    pub(crate) fn says(&self, words: &str) -> bool {
        self.template.contains(words) || self.text.contains(words)
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        [&mut self.before, &mut self.after, &mut self.prior].into_iter().flatten()
    }

    /// The sentence, with each value written by `write`.
    pub(crate) fn write(&self, write: &dyn Fn(&Value) -> String) -> String {
        let value = |value: &Option<Value>| match value {
            Some(value) if matches!(self.change, ActionChanged | LengthChanged) => {
                value.primitive_text().unwrap_or("").into()
            }
            Some(value) => write(value),
            None => "…".to_owned(),
        };
        let filled = pieces(self.template).map(|(words, slot)| {
            words.to_owned()
                + &match slot {
                    "before" => value(&self.before),
                    "after" => value(&self.after),
                    "prior" => value(&self.prior),
                    "key" => self.key.clone(),
                    "text" => self.text.clone(),
                    _ => String::new(),
                }
        });
        filled.collect()
    }
}
