//! Logs that were exported as a table: a CSV cell for each line, or more columns after it.

use super::anchor::{Anchor, Part};
use super::envelope::Opened;
use super::lines::{Line, Lines};
use super::prefix::Prefix;

/// What stands before a headline, and the next line, which Terraform leaves empty and so shows only the table.
fn frame<'a>(line: Line<'a>, anchor: Anchor, following: &Lines<'a>) -> Option<(&'a str, &'a str)> {
    if anchor.part != Part::Headline {
        return None;
    }
    let (lead, _) = line.text[..anchor.at].rsplit_once("Error: ")?;
    Some((lead, following.peek()?.text))
}

pub(super) fn open_csv(line: Line<'_>, anchor: Anchor, following: &mut Lines<'_>) -> Option<Opened> {
    let (lead, blank) = frame(line, anchor, following)?;
    // A timestamp such as `10:00:00,123` has a comma too.
    let (columns, _) = lead
        .rsplit_once(',')
        .filter(|(_, cell)| !cell.starts_with(' ') && !cell.contains(|c: char| c.is_ascii_alphanumeric()))?;
    let prefix = Prefix::like(&format!("{columns},")).strict();
    prefix.is_on(blank).then(|| take(line, following, &|text| prefix.strip_whole(text).map(csv_cell)))?
}

pub(super) fn open_suffixed(line: Line<'_>, anchor: Anchor, following: &mut Lines<'_>) -> Option<Opened> {
    let (lead, blank) = frame(line, anchor, following)?;
    let suffix = Prefix::like(lead).strip_whole(blank).or(blank.strip_prefix(lead))?.trim();
    let is_measure = suffix.contains(|c: char| c.is_ascii_digit());
    let is_column =
        !suffix.is_empty() && suffix.len() < 40 && (is_measure || !suffix.contains(|c: char| c.is_ascii_lowercase()));
    is_column.then(|| take(line, following, &|text| without_suffix(text, suffix).map(str::to_owned)))?
}

fn take(first: Line<'_>, following: &mut Lines<'_>, content: &dyn Fn(&str) -> Option<String>) -> Option<Opened> {
    let mut opened = Opened { text: content(first.text)?, last_line: first.number };
    while let Some((text, next)) = following.peek().and_then(|next| content(next.text).zip(Some(next))) {
        opened.text.extend(["\n", &text]);
        opened.last_line = next.number;
        following.next();
    }
    Some(opened)
}

fn csv_cell(text: &str) -> String {
    let quoted = text.strip_prefix('"').and_then(|rest| rest.rsplit_once('"'));
    quoted.map_or(text.to_owned(), |(cell, _)| cell.replace("\"\"", "\""))
}

/// A measure such as a duration changes its digits and units from line to line.
fn without_suffix<'a>(line: &'a str, suffix: &str) -> Option<&'a str> {
    let is_measure = |word: &str| word.trim_start_matches(['(', '[', '+']).starts_with(|c: char| c.is_ascii_digit());
    suffix.split_whitespace().rev().try_fold(line.trim_end(), |line, sample| {
        if !is_measure(sample) {
            return line.strip_suffix(sample).map(str::trim_end);
        }
        let (text, word) = line.rsplit_once([' ', '\t']).unwrap_or(("", line));
        is_measure(word).then(|| text.trim_end())
    })
}
