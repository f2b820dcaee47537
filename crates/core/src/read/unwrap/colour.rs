//! Terminal control sequences, and what is left of them once a log viewer has lost the escape byte.

use std::borrow::Cow;

use crate::base::path::bracket_length;

/// Removes real control sequences. Go prints an escape byte in a value as `\x1b`, so no value is touched.
pub(crate) fn strip_escapes(line: &str) -> Cow<'_, str> {
    if memchr::memchr(0x1b, line.as_bytes()).is_none() {
        return Cow::Borrowed(line);
    }
    let mut out = String::with_capacity(line.len());
    let mut rest = line;
    while let Some((plain, sequence)) = rest.split_once('\u{1b}') {
        out.push_str(plain);
        let end = match sequence.as_bytes().first() {
            Some(b'[') => sequence[1..].find(|c| ('@'..='~').contains(&c)).map(|at| at + 2),
            Some(b']' | b'_') => {
                sequence.find(['\u{7}', '\u{1b}']).map(|at| at + usize::from(sequence[at..].starts_with('\u{7}')))
            }
            Some(b'\\') => Some(1),
            _ => Some(0),
        };
        rest = &sequence[end.unwrap_or(sequence.len())..];
    }
    out.push_str(rest);
    Cow::Owned(out)
}

/// A log's line without control sequences. Go escapes a no-break space, so a literal one was put there by a web page.
pub(crate) fn cleaned(line: &str) -> Cow<'_, str> {
    if memchr::memchr2(0x1b, 0xa0, line.as_bytes()).is_none() {
        return Cow::Borrowed(line);
    }
    strip_escapes(line).replace('\u{a0}', " ").into()
}

/// What stands for an escape byte that is lost or spelt out.
const SPELLINGS: [&str; 12] = ["^[", "\\x1b", "\\033", "\\u001b", "\\e", "#033", "ESC", "␛", "←", "\u{fffd}", "?", ""];

/// How the escape byte of the text's first bare colour code is spelt. A value can hold a code in another spelling.
pub(super) fn bare_spelling(text: &str) -> Option<&'static str> {
    let is_in_key = |at: usize| text[..at].rfind("[\"") > text[..at].rfind("\"]");
    let (at, _) =
        text.match_indices('[').find(|(at, _)| skip_bare_code(&text[*at..], "").is_some() && !is_in_key(*at))?;
    SPELLINGS.into_iter().find(|spelling| text[..at].ends_with(spelling))
}

/// Skips the bare colour codes that `text` starts with.
pub(super) fn skip_bare_codes<'a>(mut text: &'a str, spelling: &str) -> &'a str {
    while let Some(rest) = skip_bare_code(text, spelling) {
        text = rest;
    }
    text
}

fn skip_bare_code<'a>(text: &'a str, spelling: &str) -> Option<&'a str> {
    let code = text.strip_prefix(spelling).unwrap_or(text).strip_prefix('[')?;
    let rest = code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
    // `[5m]` is a duration in a monitoring query. A reset is none, nor what follows a spelt escape byte.
    let numbers = &code[..code.len() - rest.len()];
    let may_be_duration = text.starts_with('[') && !matches!(numbers, "0" | "22" | "39") && !numbers.contains(';');
    rest.strip_prefix('m').filter(|after| !(numbers.is_empty() || may_be_duration && after.starts_with(']')))
}

/// The text without bare colour codes. Only for text that is known to hold no value.
pub(crate) fn strip_bare_codes(text: &str) -> Cow<'_, str> {
    let Some(spelling) = bare_spelling(text) else { return Cow::Borrowed(text) };
    let mut out = String::new();
    let mut rest = skip_bare_codes(text, spelling);
    while let Some(c) = rest.chars().next() {
        // What looks like a code inside a quoted key is part of the key.
        let key = rest.starts_with("[\"").then(|| bracket_length(rest)).flatten();
        let (kept, after) = rest.split_at(key.unwrap_or(c.len_utf8()));
        out.push_str(kept);
        rest = skip_bare_codes(after, spelling);
    }
    Cow::Owned(out)
}
