//! Tells which root module printed a line, where a runner tags and interleaves the lines of several.
//!
//! A tag is the word, in the prefix of Terraform's own lines, that is neither a time nor a level, and that varies.

use std::collections::HashMap;

use memchr::memmem;

use super::colour::{cleaned, strip_bare_codes};
use crate::base::folder;
use crate::base::text::{head, tail, visible};

/// Every run prints one of these, and nothing before it but the prefix and an address.
const OWN_WORDS: [&str; 3] = ["Error: Provider ", ": Creating...", ": Modifying..."];

/// Opens the part of Terragrunt's closing summary that repeats one unit's errors.
const SUMMARY: &str = "* Failed to execute \"";

const LEVELS: [&str; 13] = [
    "stdout",
    "stderr",
    "info",
    "error",
    "erro",
    "warn",
    "warning",
    "debug",
    "trace",
    "terraform",
    "tofu",
    "out",
    "err",
];

/// No prefix has more words.
const MAX_WORDS: usize = 8;

#[derive(Default)]
pub(super) struct Tags {
    /// The unit of each tag, as it stands in a line.
    tags: HashMap<String, usize>,
    names: Vec<String>,
    by_name: HashMap<String, usize>,
    current: Option<usize>,
}

/// The words of a prefix that can be tags: `[prod]`, `prod |`, `prod:apply:`, or a first column before a tab.
fn candidates(prefix: &str) -> impl Iterator<Item = &str> {
    let words: Vec<&str> = prefix.split_whitespace().take(MAX_WORDS).collect();
    let is_marked = |at: usize| {
        let word = words[at];
        word.starts_with('[') && word.ends_with(']') || word.ends_with([':', '|']) || words.get(at + 1) == Some(&"|")
    };
    let marked: Vec<&str> = (0..words.len()).filter(|at| is_marked(*at)).map(|at| words[at]).collect();
    prefix.split_once('\t').map(|(column, _)| column).into_iter().chain(marked).filter(|word| {
        let name = bare(word);
        let is_process = word.ends_with("]:") && !word.starts_with('[');
        name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '.' || c == '/')
            && !is_process
            && !name.contains(['"', '=', '{'])
            && !LEVELS.iter().any(|level| level.eq_ignore_ascii_case(name))
    })
}

fn bare(tag: &str) -> &str {
    tag.trim_matches(['[', ']', ':', '|', ' '])
}

fn plain(line: &str) -> String {
    strip_bare_codes(&cleaned(head(line, 600))).into_owned()
}

impl Tags {
    /// `None` if the log shows no units.
    pub(super) fn of(text: &str) -> Option<Self> {
        let mut prefixes: Vec<Vec<String>> = Vec::new();
        let mut is_terragrunt = false;
        let mut previous = "";
        for words in OWN_WORDS {
            for at in memmem::find_iter(text.as_bytes(), words) {
                let lead = tail(&text[..at], 600).rsplit(['\n', '\r']).next().unwrap_or("");
                if std::mem::replace(&mut previous, lead) == lead {
                    continue;
                }
                let lead = plain(lead);
                is_terragrunt |= lead.contains("] terraform: ") || lead.contains("] tofu: ");
                let prefix = if words.starts_with(':') {
                    lead.rsplit_once([' ', '\t']).map_or("", |(prefix, _)| prefix)
                } else {
                    &lead
                };
                let found: Vec<String> = candidates(&format!("{prefix} ")).map(str::to_owned).collect();
                prefixes.extend((!found.is_empty() && prefixes.last() != Some(&found)).then_some(found));
            }
        }
        let varies = |at: &usize| {
            let mut column = prefixes.iter().filter_map(|words| words.get(*at));
            column.next().is_some_and(|first| column.any(|other| other != first))
        };
        let mut tags = Self::default();
        let column = (0..MAX_WORDS).find(varies);
        for words in &prefixes {
            let tag = match column {
                Some(at) => words.get(at),
                None if is_terragrunt => words.last(),
                None => None,
            };
            if let Some(tag) = tag {
                let unit = tags.named(bare(tag));
                tags.tags.insert(tag.clone(), unit);
            }
        }
        (!tags.tags.is_empty() || memmem::find_iter(text.as_bytes(), SUMMARY).count() > 1).then_some(tags)
    }

    fn named(&mut self, name: &str) -> usize {
        let name = visible(&folder::join("", name.split(".terragrunt-cache").next().unwrap_or(name))).into_owned();
        *self.by_name.entry(name.clone()).or_insert_with(|| {
            self.names.push(name);
            self.names.len() - 1
        })
    }

    pub(super) fn name(&self, unit: usize) -> String {
        Some(self.names[unit].clone()).filter(|name| !name.is_empty()).unwrap_or(".".to_owned())
    }

    /// Lines must come in order: one with no tag and no time goes on from the line before.
    pub(super) fn unit_of(&mut self, line: &str) -> Option<usize> {
        let start = plain(line);
        let tagged = candidates(&start).find_map(|word| self.tags.get(word)).copied();
        if let Some((_, folder)) = line.split_once(SUMMARY).and_then(|(_, rest)| rest.rsplit_once("\" in ")) {
            self.current = tagged.or_else(|| Some(self.named(plain(folder).trim())));
        } else if tagged.is_some() || candidates(&start).next().is_some_and(|word| self.is_like_a_tag(word, &start)) {
            self.current = tagged;
        }
        self.current
    }

    /// A unit that changed nothing has a tag too, and its lines are no part of its neighbour's.
    fn is_like_a_tag(&self, word: &str, line: &str) -> bool {
        let is_first = line.starts_with(word) || line.starts_with(|c: char| c.is_ascii_digit());
        is_first && self.tags.keys().next().is_some_and(|tag| tag.starts_with('[') == word.starts_with('['))
    }
}
