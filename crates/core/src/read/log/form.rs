//! Finds a diagnostic's outer wording and its headline.

use super::scanner::{Scanner, key_length};
use crate::model::form::*;
use crate::report::Kind;

/// Consumes text up to and including the first form's words. Returns the text before them, and the form.
pub(crate) fn find<'a>(scanner: &mut Scanner<'a>) -> Option<(&'a str, &'static Form)> {
    let named = [&FINAL_VALUE, &RESULT_VALUE, &CORE_ACTION, &RESULT_FOR, &PLANNED, &WRITE_ONLY];
    let text = scanner.rest;
    let mut at = 0;
    while let Some(pair) = text.as_bytes().get(at..).and_then(<[u8]>::first_chunk::<2>) {
        if matches!(pair, b"in" | b"un" | b"th" | b"pl" | b"re" | b"ch" | b"pr" | b"ha" | b"st") {
            for form in named
                .into_iter()
                .chain(AFTER_APPLY)
                .chain(&OTHERS)
                .chain(&IDENTITIES)
                .filter(|form| form.words.as_bytes().first_chunk() == Some(pair))
            {
                let mut ahead = Scanner::new(&text[at..]);
                if ahead.eat(form.words) {
                    *scanner = ahead;
                    return Some((&text[..at], form));
                }
            }
        }
        at += if pair == b"[\"" { key_length(&text[at..]).unwrap_or(1) } else { 1 };
    }
    None
}

/// The kind that the text's opening headline names, and the text after it.
pub(crate) fn headline(text: &str) -> Option<(Kind, &str)> {
    let mut scanner = Scanner::new(text);
    let _ = ["Provider", "Terraform", "OpenTofu"].iter().any(|subject| scanner.eat(subject));
    HEADLINES.iter().find(|(words, _)| scanner.eat(words)).map(|(_, kind)| (*kind, scanner.rest))
}
