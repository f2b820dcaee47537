//! The text of every value that an input marks as sensitive, and the copies of it in other text.
//!
//! Marks do not follow a value everywhere: functions encode it, providers copy it, and errors print it. So secrets and
//! texts are compared in a plain form, without their escapes, quotes and whitespace.

use std::borrow::Cow;
use std::ops::Range;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::base::layers::{self, base64_runs};
use crate::base::order::Order;
use crate::base::text::head;
use crate::base::value::{MASK, Value};

/// Shorter secrets would match by chance, so they are hidden only where a whole value equals them.
const SHORTEST_INSIDE: usize = 6;

/// Shorter still, such as "on" or "1", only their own marks hide them.
const SHORTEST: usize = 4;

/// How much of a secret's start is taken for a copy that was cut off.
const SHORTEST_CUT: usize = 8;

/// Base64 can hold base64, but not for ever.
const MAX_DECODINGS: usize = 3;

#[derive(Default)]
pub(crate) struct Secrets {
    short: Vec<String>,
    /// Plain forms, sorted, so that one binary search finds the nearest at a position.
    needles: Vec<Vec<u8>>,
    /// For each needle, the longest other one that it starts with.
    prefixes: Vec<Option<usize>>,
    /// Which hashes the first bytes of the needles have.
    starts: Vec<bool>,
}

fn start_hash(bytes: &[u8; SHORTEST]) -> usize {
    (u32::from_le_bytes(*bytes).wrapping_mul(0x9e37_79b1) >> 16) as usize
}

impl Secrets {
    pub(crate) fn new(marked: &[Value]) -> Self {
        let mut secrets = Self::default();
        marked.iter().for_each(|value| secrets.add_value(value.revealed()));
        secrets.short.order();
        secrets.needles.order();
        secrets.needles.dedup();
        secrets.starts = vec![false; if secrets.needles.is_empty() { 0 } else { 1 << 16 }];
        for (at, needle) in secrets.needles.iter().enumerate() {
            needle.first_chunk().into_iter().for_each(|start| secrets.starts[start_hash(start)] = true);
            let mut earlier = std::iter::successors(at.checked_sub(1), |&other| secrets.prefixes[other]);
            let prefix = earlier.find(|&other| needle.starts_with(&secrets.needles[other]));
            secrets.prefixes.push(prefix);
        }
        secrets
    }

    fn add_value(&mut self, value: &Value) {
        for (_, leaf) in value.leaves().into_iter().filter(|(_, leaf)| !matches!(leaf, Value::Bool(_))) {
            let Some(text) = leaf.primitive_text() else { continue };
            self.add_text(text);
            // A field of a secret document, or a line of a secret file, can be copied by itself.
            match Value::from_document(text) {
                Some(document) => self.add_value(&document),
                None => {
                    let lines = text.lines().filter(|line| line.len() >= 12 && line.len() < text.trim().len());
                    lines.chain(assigned_values(text)).for_each(|part| self.add_text(part));
                }
            }
        }
    }

    fn add_text(&mut self, text: &str) {
        let text = text.trim();
        if (SHORTEST..SHORTEST_INSIDE).contains(&text.len()) {
            self.short.push(text.to_owned());
        } else if text.len() >= SHORTEST_INSIDE {
            // What looks like an escape in the secret itself has other plain forms once it is escaped.
            let escaped = [Value::string(text).to_json(), utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()];
            let escaped = if text.contains(['\\', '%']) { &escaped[..] } else { &[] };
            let forms = escaped.iter().map(String::as_str).chain([text]);
            let plain_forms = forms.map(|form| plain(form).map(|(byte, _)| byte).collect::<Vec<u8>>());
            self.needles.extend(plain_forms.filter(|needle| needle.len() >= SHORTEST));
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.short.is_empty() && self.needles.is_empty()
    }

    pub(crate) fn are_in(&self, text: &str) -> bool {
        !self.copies(text, 0).is_empty()
    }

    /// The text with each copy of a secret masked.
    pub(crate) fn masked<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.replaced(text, &mut |_| MASK.to_owned())
    }

    /// The text with each copy of a secret replaced.
    pub(crate) fn replaced<'t>(&self, text: &'t str, stand_in: &mut dyn FnMut(&str) -> String) -> Cow<'t, str> {
        let (mut out, mut at) = (String::new(), 0);
        for copy in self.copies(text, 0) {
            let (start, end) = (text.floor_char_boundary(copy.start), text.ceil_char_boundary(copy.end));
            if start >= at {
                out.extend([&text[at..start], &stand_in(&text[start..end])]);
            }
            at = at.max(end);
        }
        if at == 0 { Cow::Borrowed(text) } else { Cow::Owned(out + &text[at..]) }
    }

    /// Marks each part of a value that holds a secret, in its text or in a key.
    pub(crate) fn hide_in(&self, value: &mut Value) {
        if self.is_empty() {
            return;
        }
        value.edit(&mut |part| match part {
            Value::String(text) => {
                if let Cow::Owned(rest) = self.masked(text) {
                    part.hide_but(rest);
                }
            }
            Value::Unknown(known) if self.are_in(known) => *part = Value::unknown(),
            Value::Number(digits) if self.are_in(digits) => part.hide(),
            Value::Map(members) if members.iter().any(|(key, _)| !is_attribute_name(key) && self.are_in(key)) => {
                part.hide()
            }
            _ => {}
        });
    }

    /// The bytes of a text that are copies, in order of their starts.
    fn copies(&self, text: &str, decodings: usize) -> Vec<Range<usize>> {
        if self.short.binary_search_by(|secret| secret.as_str().cmp(text.trim())).is_ok() {
            return std::iter::once(0..text.len()).collect();
        }
        if self.needles.is_empty() || text.len() < SHORTEST {
            return Vec::new();
        }
        let bytes: Vec<u8> = plain(text).map(|(byte, _)| byte).collect();
        let (mut found, mut at) = (Vec::new(), 0);
        while let Some(start) = bytes[at..].first_chunk() {
            let length = if self.starts[start_hash(start)] { self.match_length(&bytes[at..]) } else { 0 };
            found.extend((length > 0).then_some(at..at + length));
            at += length.max(1);
        }
        if !found.is_empty() {
            let spans: Vec<Range<usize>> = plain(text).map(|(_, span)| span).collect();
            found.iter_mut().for_each(|copy| *copy = spans[copy.start].start..spans[copy.end - 1].end);
        }
        if decodings < MAX_DECODINGS {
            found.extend(base64_runs(text).filter(|run| self.is_encoded_in(&text[run.clone()], decodings)));
            found.order_by_key(|copy| copy.start);
        }
        found
    }

    /// How many bytes at the start of `rest` are a secret, or a secret that was cut off.
    fn match_length(&self, rest: &[u8]) -> usize {
        let after = self.needles.partition_point(|needle| needle.as_slice() <= rest);
        let mut earlier = std::iter::successors(after.checked_sub(1), |&at| self.prefixes[at]);
        let whole = earlier.find(|&at| rest.starts_with(&self.needles[at])).map_or(0, |at| self.needles[at].len());
        let cut = |needle: &Vec<u8>| {
            let shared = needle.iter().zip(rest).take_while(|(a, b)| a == b).count();
            // Many ARNs and URLs start alike, and what a cut leaves is followed by no more of the word.
            let is_address = rest[..shared].iter().any(|byte| b":/".contains(byte));
            let is_ended = rest.get(shared).is_none_or(|next| !next.is_ascii_alphanumeric());
            let is_copy = shared >= SHORTEST_CUT && (shared == rest.len() || !is_address && (is_ended || shared >= 24));
            if is_copy { shared } else { 0 }
        };
        let neighbours = &self.needles[after.saturating_sub(1)..self.needles.len().min(after + 1)];
        neighbours.iter().map(cut).fold(whole, usize::max)
    }

    fn is_encoded_in(&self, run: &str, decodings: usize) -> bool {
        layers::decodings(run).any(|decoded| !self.copies(&decoded, decodings + 1).is_empty())
    }
}

/// A secret such as "password" must not hide every block that has an attribute of that name.
fn is_attribute_name(key: &str) -> bool {
    key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
}

/// The bytes that a text spells, each with where it is spelt, less those that encoders add or move.
fn plain(text: &str) -> impl Iterator<Item = (u8, Range<usize>)> {
    let mut at = 0;
    let spelt = std::iter::from_fn(move || {
        let (start, mut byte) = (at, *text.as_bytes().get(at)?);
        at += 1;
        // An escape's own first character can be escaped again.
        while matches!(byte, b'%' | b'&' | b'\\')
            && let Some((character, length)) =
                layers::escaped(&format!("{}{}", char::from(byte), head(&text[at..], 10)))
            && let Ok(decoded) = u8::try_from(character)
        {
            (byte, at) = (decoded, at + length - 1);
        }
        Some((byte, start..at))
    });
    spelt.filter(|(byte, _)| !byte.is_ascii_whitespace() && !matches!(byte, b'\\' | b'"' | b'\'' | b'+'))
}

/// What each line of a file such as `.env` or YAML assigns.
fn assigned_values(text: &str) -> impl Iterator<Item = &str> {
    let values = text.lines().filter_map(|line| line.split_once('=').or(line.split_once(": ")));
    values.map(|(_, value)| value.trim().trim_matches(['"', '\''])).filter(|value| value.len() >= SHORTEST_CUT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn masks_the_copy_and_keeps_the_text_round_it() {
        let secrets = Secrets::new(&[Value::string("s3c&ret word")]);
        for copy in [r"s3c\u0026ret word", "s3c%26ret+word", "czNjJnJldCB3b3Jk", "s3c&ret\n  word"] {
            assert_eq!(secrets.masked(&format!("a = {copy};")), "a = (sensitive value);");
        }
    }

    #[test]
    fn an_address_that_only_starts_alike_is_no_copy() {
        let secrets = Secrets::new(&[Value::string("arn:aws:iam::1:role/secret")]);
        assert!(!secrets.are_in("arn:aws:iam::1:user/other"));
    }
}
