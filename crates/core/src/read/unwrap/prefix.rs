//! The prefix that a log puts on every line.
//!
//! No CI system is known by name. Whatever stands before Terraform's fixed wording on one line is the prefix, and
//! other lines lose the words that have the same shape: the same but for numbers and ids.

use super::colour::{bare_spelling, skip_bare_codes, strip_bare_codes};
use crate::base::text::tail;

/// More than any real prefix. It bounds the work per line.
const MAX_PREFIX_BYTES: usize = 400;

#[derive(Debug, Clone, Default)]
pub(crate) struct Prefix {
    sample: String,
    words: Vec<String>,
    /// How it spells the escape byte of its colour codes, if it has lost that.
    escape: Option<&'static str>,
    /// The last word touches the text, as in `job|When expanding`.
    is_glued: bool,
    /// Every word must match.
    is_strict: bool,
}

/// The left edge of Terraform's box: as printed, retyped, or garbled by a code page.
pub(crate) fn is_frame(word: &str) -> bool {
    !word.is_empty() && word.len() <= 9 && word.chars().all(|c| !c.is_ascii() || c == '|' || c == '?')
}

/// A frame or quote mark that is safe to remove wherever no string is open.
pub(crate) fn strip_frames(text: &str) -> &str {
    let mut rest = text.trim_start();
    loop {
        let garbled = ["â”‚", "Γöé", "â•µ", "Γò╡", "â•·", "Γò╖"].iter().find_map(|frame| rest.strip_prefix(frame));
        match garbled.or_else(|| rest.strip_prefix(['│', '|', '╷', '╵', '>', '┃', '¦'])) {
            Some(after) => rest = after.trim_start(),
            None => return rest,
        }
    }
}

impl Prefix {
    /// Takes `sample`, the text before known wording on a line, as the prefix.
    pub(crate) fn like(sample: &str) -> Self {
        let sample = tail(sample, MAX_PREFIX_BYTES);
        let plain = strip_bare_codes(sample);
        Self {
            sample: sample.to_owned(),
            words: plain.split_whitespace().map(str::to_owned).collect(),
            escape: bare_spelling(sample),
            is_glued: plain.ends_with(|c: char| !c.is_whitespace()),
            is_strict: false,
        }
    }

    /// For use in the middle of a line, where a near match is more likely to be the error's own text.
    pub(crate) fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    pub(crate) fn fills(self, text: &str) -> bool {
        self.strict().strip_whole(text).is_some_and(str::is_empty)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub(crate) fn is_framed(&self) -> bool {
        self.words.last().is_some_and(|word| is_frame(word) && word != "|")
    }

    /// Whether the prefix says more than a frame or a quote mark does, so that a line without it is another program's.
    pub(crate) fn is_distinctive(&self) -> bool {
        self.words.iter().any(|word| word.contains(|c: char| c.is_ascii_alphanumeric()))
    }

    /// The line without the prefix, if it has all of it.
    ///
    /// One word in a longer prefix may differ outright, as a log level or a month does.
    pub(crate) fn strip_whole<'a>(&self, line: &'a str) -> Option<&'a str> {
        self.strip_but_for(if self.is_strict { 0 } else { (self.words.len() + 1) / 3 }, line)
    }

    fn strip_but_for<'a>(&self, mut spare: usize, line: &'a str) -> Option<&'a str> {
        // Most lines differ from the sample only in their digits.
        let is_plain = !self.is_empty() && !self.is_glued && self.escape.is_none() && !self.sample.ends_with("  ");
        if is_plain
            && let Some((start, rest)) = line.split_at_checked(self.sample.len())
            && same_but_for_digits(start, &self.sample)
        {
            return Some(rest);
        }
        let mut rest = line;
        for (index, word) in self.words.iter().enumerate() {
            let is_last = index + 1 == self.words.len();
            rest = match self.strip_word(word, rest, is_last) {
                Some(after) => after,
                None if spare > 0 && !is_frame(word) && (!is_last || looks_alike(word, first_word(rest))) => {
                    spare -= 1;
                    let rest = rest.trim_start();
                    &rest[first_word(rest).len()..]
                }
                None => return None,
            };
        }
        if !self.is_glued && !self.is_empty() {
            rest = rest.strip_prefix(' ').unwrap_or(rest);
        }
        Some(self.skip_codes(rest))
    }

    /// The line without as much of the prefix as it has. Pastes lose quote marks and frames on some lines only.
    pub(crate) fn strip<'a>(&self, line: &'a str) -> &'a str {
        let partly = || {
            let last = self.words.len().saturating_sub(1);
            let words = self.words.iter().enumerate();
            words.fold(line, |rest, (index, word)| self.strip_word(word, rest, index == last).unwrap_or(rest))
        };
        self.skip_codes(self.strip_whole(line).unwrap_or_else(partly).trim_start()).trim()
    }

    pub(crate) fn is_on(&self, line: &str) -> bool {
        self.strip_whole(line).is_some()
    }

    pub(crate) fn is_exactly_on(&self, line: &str) -> bool {
        self.strip_but_for(0, line).is_some()
    }

    fn skip_codes<'a>(&self, text: &'a str) -> &'a str {
        self.escape.map_or(text, |spelling| skip_bare_codes(text, spelling))
    }

    fn strip_word<'a>(&self, word: &str, line: &'a str, is_last: bool) -> Option<&'a str> {
        let mut rest = self.skip_codes(line.trim_start()).trim_start();
        if is_frame(word) {
            let retyped = || if self.is_strict { None } else { rest.strip_prefix(['│', '|', '╷', '╵']) };
            return rest.strip_prefix(word).or_else(retyped).map(|after| self.skip_codes(after));
        }
        let mut shape = word;
        while let Some(c) = shape.chars().next() {
            rest = self.skip_codes(rest);
            let (run, others) = shape.split_at(run_length(shape));
            if run.is_empty() {
                // Counters are padded inside their brackets, as in `[  9]`.
                rest = rest.strip_prefix(c)?;
                shape = &shape[c.len_utf8()..];
                rest = if c == '[' && !shape.is_empty() { rest.trim_start() } else { rest };
                continue;
            }
            // A counter that touches the text would take its first word along.
            let is_glued =
                is_last && self.is_glued && others.is_empty() && run.bytes().all(|byte| byte.is_ascii_digit());
            let (found, after) = rest.split_at(run_length(rest).min(if is_glued { run.len() } else { usize::MAX }));
            if !same_run(run, found) {
                return None;
            }
            (shape, rest) = (others, after);
        }
        let rest = self.skip_codes(rest);
        (rest.is_empty() || rest.starts_with(char::is_whitespace) || (is_last && self.is_glued)).then_some(rest)
    }
}

/// Whether two texts of one length are the same, where one digit stands for any other.
fn same_but_for_digits(one: &str, other: &str) -> bool {
    one.bytes().zip(other.bytes()).all(|(one, other)| one == other || one.is_ascii_digit() && other.is_ascii_digit())
}

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or("")
}

/// Two log levels or two labels: both in capitals, or both in the same brackets.
fn looks_alike(one: &str, other: &str) -> bool {
    let capitals = |word: &str| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_uppercase());
    let bracketed = |word: &str| word.starts_with('[') && word.ends_with(']');
    (capitals(one) && capitals(other)) || (bracketed(one) && bracketed(other))
}

fn run_length(text: &str) -> usize {
    text.bytes().position(|byte| !byte.is_ascii_alphanumeric()).unwrap_or(text.len())
}

/// Whether two runs of letters and digits are the same word, two numbers, or two ids.
fn same_run(one: &str, other: &str) -> bool {
    let numeric = |run: &str| run.bytes().any(|byte| byte.is_ascii_digit());
    let hex = |run: &str| run.bytes().all(|byte| byte.is_ascii_hexdigit());
    one == other || (numeric(one) && numeric(other)) || (one.len() == other.len() && hex(one) && hex(other))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_by_shape() {
        for (sample, line, expected) in [
            ("09:59:59 │ ", "10:00:00 │ 12:30:45 │ text", "12:30:45 │ text"),
            ("Jan 31 job[12]: ", "Feb 1 job[977]: text", "text"),
            ("a3f9 INFO ", "beef ERROR text", "text"),
            ("> │ ", "│ > text", "> text"),
            ("[31m│[0m [0m[0m", "[31m│[0m [0m[5m] text", "[5m] text"),
            ("job|", "job|text", "text"),
            ("I get this: ", "text as it is", "text as it is"),
            ("", "| text", "| text"),
        ] {
            assert_eq!(Prefix::like(sample).strip(line), expected, "{sample}");
        }
    }
}
