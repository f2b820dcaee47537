//! The trails that a shared excerpt ends with, in place of the source and the plan's configuration.

use crate::model::trail::Recorded;

/// Opens the last line of an excerpt. A JSON array of trails follows.
pub(crate) const RECORDED_MARKER: &str = "planwhy trails: ";

/// Opens an excerpt in which something was replaced or left out. The texts that its stand-ins hold follow.
pub(crate) const REDACTED_MARKER: &str = "Redacted by planwhy. Stand-ins: ";

/// The text before the trails, and the trails. A damaged line stays text.
pub(super) fn split(text: &str) -> (&str, Option<Vec<Recorded>>) {
    let (before, last_line) = text.trim_end().rsplit_once('\n').unwrap_or(("", text));
    match last_line.strip_prefix(RECORDED_MARKER).and_then(|json| serde_json::from_str(json).ok()) {
        Some(recorded) => (before, Some(recorded)),
        None => (text, None),
    }
}
