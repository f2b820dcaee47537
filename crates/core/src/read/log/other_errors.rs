//! The headlines of errors that are no consistency errors.

use crate::base::escape::{closing_quote, unescape};
use crate::base::text::{clip, contains_any, head, visible};
use crate::read::unwrap::{is_frame, strip_bare_codes};

/// What a runner says when Terraform has failed, which is no further error.
const ECHOES: [&str; 7] =
    ["exit code", "exited with", "exit status", "Apply Failed", "apply failed", "failed with exit", "error occurred"];

pub(super) fn headline(line: &str) -> Option<String> {
    memchr::memmem::find(head(line, 400).as_bytes(), b"Error: ")?;
    let plain = strip_bare_codes(head(line, 800));
    let (lead, rest) = plain.split_once("Error: ")?;
    let headline = match lead.ends_with("\"@message\":\"") {
        true => unescape(&rest[..closing_quote(rest)?]),
        false => is_prefix(lead).then(|| rest.trim().to_owned())?,
    };
    // What is left of a headline that was cut off names no other error.
    (!headline.is_empty()
        && !"Provider produced ".starts_with(&headline)
        && !"Provider returned invalid".starts_with(&headline)
        && !contains_any(&headline, &ECHOES))
    .then(|| visible(&clip(&headline, 120)).into_owned())
}

/// Terraform starts a line with `Error:`. After prose, or in a provisioner's output, the word is someone else's.
fn is_prefix(lead: &str) -> bool {
    let is_mark = |word: &str| {
        is_frame(word) || word == ">" || word.ends_with([']', 'Z']) || word.ends_with(|c: char| c.is_ascii_digit())
    };
    let is_program = |word: &str| word == "terraform:" || word == "tofu:";
    !lead.contains(['"', '('])
        && (lead.is_empty() || lead.ends_with([' ', '\t']))
        && lead.split_whitespace().next_back().is_none_or(|word| is_mark(word) || is_program(word))
}
