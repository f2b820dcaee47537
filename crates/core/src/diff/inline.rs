//! Highlights the characters in which two short texts differ.

use std::ops::Range;

use super::align;
use crate::base::text::{head, tail};
use crate::diff::Spacing;

/// How much unchanged text is kept on each side of a change.
const CONTEXT: usize = 80;

/// The most of one change that is shown.
const LONGEST_CHANGE: usize = 1200;

/// The alternating plain and highlighted parts of both texts. `show` makes a piece of text fit for display.
pub(super) fn highlight(old: &str, new: &str, spacing: Spacing, show: fn(&str) -> String) -> [Vec<String>; 2] {
    let (old_words, new_words) = (words(old), words(new));

    let (old_at, new_at) = (offsets(&old_words), offsets(&new_words));
    let mut changes: Vec<[Range<usize>; 2]> = Vec::new();
    for (removed, added) in align::hunks(&keys(&old_words, spacing), &keys(&new_words, spacing)) {
        let (removed, added) = (old_at[removed.start]..old_at[removed.end], new_at[added.start]..new_at[added.end]);
        match changes.last_mut() {
            // A lone separator between two changes is noise, as the dashes of two ids are.
            Some(last) if removed.start - last[0].end <= 1 => (last[0].end, last[1].end) = (removed.end, added.end),
            _ => changes.push([removed, added]),
        }
    }
    for change in &mut changes {
        narrow(old, new, change);
    }
    [(old, 0), (new, 1)].map(|(text, side)| parts(text, changes.iter().map(|change| change[side].clone()), show))
}

fn keys<'a>(words: &[&'a str], spacing: Spacing) -> Vec<&'a str> {
    words.iter().map(|word| if spacing == Spacing::Lossy && word.starts_with(' ') { " " } else { word }).collect()
}

/// Runs of letters and digits, runs of spaces, and single other characters. A template opener stays whole.
fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let run = |test: fn(&u8) -> bool| rest.bytes().take_while(test).count();
        let length = match first {
            ' ' => run(|byte| *byte == b' '),
            '$' | '%' if rest[1..].starts_with('{') => 2,
            _ => run(u8::is_ascii_alphanumeric).max(first.len_utf8()),
        };
        let (word, after) = rest.split_at(length);
        words.push(word);
        rest = after;
    }
    words
}

fn offsets(words: &[&str]) -> Vec<usize> {
    let ends = words.iter().scan(0, |at, word| {
        *at += word.len();
        Some(*at)
    });
    std::iter::once(0).chain(ends).collect()
}

/// Where two words are mostly the same, only the letters that differ are marked.
fn narrow(old: &str, new: &str, [removed, added]: &mut [Range<usize>; 2]) {
    let (a, b) = (&old.as_bytes()[removed.clone()], &new.as_bytes()[added.clone()]);
    let is_shared = |(a, b): &(&u8, &u8)| a == b && a.is_ascii_alphanumeric();
    let start = a.iter().zip(b).take_while(is_shared).count();
    let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(is_shared).count();
    if (start + end) * 2 >= a.len().min(b.len()) {
        (*removed, *added) = (removed.start + start..removed.end - end, added.start + start..added.end - end);
    }
}

fn parts(text: &str, changes: impl Iterator<Item = Range<usize>>, show: fn(&str) -> String) -> Vec<String> {
    const MOST_CHANGES: usize = 40;
    let mut parts = Vec::new();
    let mut at = 0;
    for change in changes.filter(|change| !change.is_empty()).take(MOST_CHANGES) {
        let changed = &text[change.clone()];
        let is_blank = changed.bytes().all(|byte| byte == b' ');
        parts.push(folded(&text[at..change.start], CONTEXT, show));
        parts.push(if is_blank {
            "·".repeat(changed.len().min(CONTEXT))
        } else {
            folded(changed, LONGEST_CHANGE / 2, show)
        });
        at = change.end;
    }
    parts.push(folded(&text[at..], CONTEXT, show));
    parts
}

/// The text, without its middle if that is long.
pub(super) fn folded(text: &str, keep: usize, show: fn(&str) -> String) -> String {
    if text.len() <= 2 * keep + 40 {
        return show(text);
    }
    let (start, end) = (head(text, keep), tail(text, keep));
    let left_out = text[start.len()..text.len() - end.len()].chars().count();
    format!("{}⟨… {left_out} characters …⟩{}", show(start), show(end))
}
