//! Errors that another program has escaped into a string: JSON, logfmt, a workflow command, a Python `repr`.

use serde::Deserialize;

use super::anchor::{self, Anchor};
use super::lines::{Line, Lines};
use crate::base::escape::{closing_quote, unescape};
use crate::base::text::{head, tail};

/// The most lines that one record of a log takes as indented JSON.
const MAX_FIELD_LINES: usize = 12;

/// Text taken out of its envelope, and the number of the last line that it came from.
pub(crate) struct Opened {
    pub text: String,
    pub last_line: usize,
}

/// Opens the envelope round an anchor, if there is one. Following lines in the same envelope are consumed.
pub(crate) fn open(line: Line<'_>, anchor: Anchor, following: &mut Lines<'_>) -> Option<Opened> {
    let alone = |text: String| Opened { text, last_line: line.number };
    stream_diagnostic(line.text)
        .map(alone)
        .or_else(|| quoted_run(line, anchor.at, following))
        .or_else(|| encoded_newlines(line.text, anchor.at).map(alone))
}

#[derive(Deserialize)]
struct StreamMessage {
    diagnostic: StreamDiagnostic,
}

#[derive(Deserialize)]
struct StreamDiagnostic {
    summary: String,
    detail: String,
    address: Option<String>,
    snippet: Option<Snippet>,
    range: Option<SourceRange>,
}

#[derive(Deserialize)]
struct Snippet {
    context: Option<String>,
    code: String,
}

#[derive(Deserialize)]
struct SourceRange {
    filename: String,
    start: SourcePosition,
}

#[derive(Deserialize)]
struct SourcePosition {
    line: usize,
}

/// A diagnostic of the `-json` stream, laid out as the terminal shows it.
fn stream_diagnostic(line: &str) -> Option<String> {
    let json = &line[line.find("{\"@")?..];
    let StreamMessage { diagnostic } =
        StreamMessage::deserialize(&mut serde_json::Deserializer::from_str(json)).ok()?;
    let mut text = format!("Error: {}\n\n", diagnostic.summary);
    if let Some(address) = diagnostic.address {
        text += &format!("  with {address},\n");
    }
    if let Some(Snippet { context: Some(context), code }) = diagnostic.snippet {
        let place = diagnostic
            .range
            .map_or("a line".to_owned(), |range| format!("{} line {}", range.filename, range.start.line));
        text += &format!("  on {place}, in {context}:\n{code}\n\n");
    }
    Some(text + &diagnostic.detail)
}

/// The double-quoted strings of a line: where each one's content starts, the content, and whether it closes.
fn strings(line: &str) -> impl Iterator<Item = (usize, &str, bool)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + line.get(at..)?.find('"')? + 1;
        let length = closing_quote(&line[start..]);
        let end = length.map_or(line.len(), |length| start + length);
        at = end + 1;
        Some((start, &line[start..end], length.is_some()))
    })
}

/// The anchor stands in a quoted field, as in `msg="..."`. Following lines may each carry one line in that field.
fn quoted_run(line: Line<'_>, anchor: usize, following: &mut Lines<'_>) -> Option<Opened> {
    let (start, content, closes) = strings(line.text).find(|(start, content, _)| start + content.len() >= anchor)?;
    let after = line.text.get(start + content.len() + 1..).unwrap_or("");
    let before = &line.text[..start - 1];
    let is_field = before.trim_end().ends_with([':', '=', '[', ',', '(']) || before.trim().is_empty();
    let ends_well = closes && (after.is_empty() || after.starts_with([' ', ',', '}', ']', ')']));
    if start > anchor || !is_field || !ends_well {
        return None;
    }
    let mut text = String::new();
    let mut push = |content: &str| {
        let decoded = unescape(content);
        text.push_str(decoded.strip_suffix('\n').unwrap_or(&decoded));
        text.push('\n');
    };
    // An array of lines, such as Ansible's `stderr_lines`, goes on in the strings that follow.
    let mut in_array = false;
    for (at, other, _) in strings(line.text).filter(|(at, ..)| *at >= start) {
        in_array &= line.text[..at - 1].trim_end().ends_with(',') && !line.text[at + other.len()..].starts_with("\":");
        if at == start || in_array || anchor::find(other).is_some() {
            push(other);
            in_array = !line.text[..at - 1].trim_end().ends_with([':', '=']);
        }
    }
    let field = field_name(before);
    let mut last_line = line.number;
    let mut gap = 0;
    let mut ahead = *following;
    // logfmt leaves the field out for an empty line, and indented JSON has the other fields in between.
    let is_json = field.ends_with("\":");
    let longest_gap = if is_json { MAX_FIELD_LINES } else { 2 };
    while gap < longest_gap
        && let Some(next) = ahead.next()
    {
        match field_content(next.text, field) {
            Some(content) => {
                if !is_json {
                    (0..gap).for_each(|_| push(""));
                }
                gap = 0;
                push(content);
                (last_line, *following) = (next.number, ahead);
            }
            None => gap += 1,
        }
    }
    Some(Opened { text, last_line })
}

/// `msg=` or `"log":`, or nothing for an element of an array.
fn field_name(before: &str) -> &str {
    let before = tail(before.trim_end(), 40);
    if before.ends_with([':', '=']) { before.rsplit([' ', ',', '{']).next().unwrap_or(before) } else { "" }
}

fn field_content<'a>(line: &'a str, field: &str) -> Option<&'a str> {
    let rest = line.split_once(field)?.1.trim_start();
    let Some(quoted) = rest.strip_prefix('"') else {
        // logfmt does not quote a single word.
        return field.ends_with('=').then(|| rest.split(' ').next())?;
    };
    let (content, after) = quoted.split_at(closing_quote(quoted)?);
    (!field.is_empty() || matches!(after[1..].trim(), "" | ",")).then_some(content)
}

/// Line ends are spelt out in the fixed wording, before any value could have brought them in.
fn encoded_newlines(line: &str, anchor: usize) -> Option<String> {
    let wording = head(&line[anchor..], 300);
    let wording = wording.split("cty.").next().unwrap_or(wording);
    let outside_keys = |marker: &str| {
        wording.match_indices(marker).any(|(at, _)| wording[..at].rfind("[\"") <= wording[..at].rfind("\"]"))
    };
    let replace =
        |pairs: &[(&str, &str)]| pairs.iter().fold(line.to_owned(), |text, (from, to)| text.replace(from, to));
    if outside_keys("\\n") || outside_keys("\\r") {
        Some(unescape(line))
    } else if outside_keys("%0A") {
        Some(replace(&[("%0D", "\r"), ("%0A", "\n"), ("%25", "%")]))
    } else {
        let marker =
            ["#012", "<br>", "<br/>", "<br />", "&#10;", "&#xA;"].into_iter().find(|marker| outside_keys(marker))?;
        Some(replace(&[(marker, "\n")]))
    }
}
