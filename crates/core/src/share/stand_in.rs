//! Numbered stand-ins. Equal values stay equal, and two spellings of one value stay two spellings.

use std::collections::HashMap;

use crate::base::shape::is_hash;
use crate::base::value::Value;

/// What a stand-in has to look like, so that the value is still taken for what it was.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    AccountId,
    Email,
    Guid,
    /// Random letters and digits, perhaps a digest.
    Key,
    Other,
}

#[derive(Default)]
pub(super) struct StandIns {
    given: HashMap<String, String>,
    /// The number of each meaning, and how many spellings of it were seen.
    meanings: HashMap<String, (usize, usize)>,
}

impl StandIns {
    pub(super) fn all(&self) -> Vec<String> {
        let mut all: Vec<String> = self.given.values().cloned().collect();
        all.sort_unstable();
        all
    }

    pub(super) fn of(&mut self, secret: &str, shape: Shape) -> String {
        if let Some(given) = self.given.get(secret) {
            return given.clone();
        }
        let stand_in = self.new_one(secret, shape);
        self.given.insert(secret.to_owned(), stand_in.clone());
        stand_in
    }

    fn new_one(&mut self, secret: &str, shape: Shape) -> String {
        let document = Value::from_document(secret).map(|document| document.to_json());
        let next = self.meanings.len() + 1;
        let (number, spellings) = self
            .meanings
            .entry(document.clone().unwrap_or_else(|| secret.trim().to_ascii_lowercase()))
            .or_insert((next, 0));
        let spelling = std::mem::replace(spellings, *spellings + 1);
        let padding = &secret[secret.trim_end_matches('=').len()..];
        let plain = match shape {
            _ if document.is_some() => return format!("{{\"redacted\":{}{number}}}", " ".repeat(spelling)),
            Shape::AccountId => format!("9{number:011}"),
            Shape::Email => format!("redacted-{number}@example.com"),
            Shape::Guid => format!("dddddddd-0000-0000-0000-{number:012}"),
            Shape::Key if is_hash(secret) && padding.is_empty() => {
                format!("dddddddd{number:0width$}", width = secret.len() - 8)
            }
            Shape::Key if is_hash(secret) => {
                format!("{:A<width$}{padding}", format!("redacted{number}x"), width = secret.len() - padding.len())
            }
            Shape::Key | Shape::Other => format!("redacted-{number}"),
        };
        let is_raised = |at: usize| at < 8 && spelling >> at & 1 == 1;
        plain.char_indices().map(|(at, c)| if is_raised(at) { c.to_ascii_uppercase() } else { c }).collect()
    }
}
