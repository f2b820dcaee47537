//! Compares multi-line text line by line.

use std::borrow::Cow;

use super::{align, inline};
use crate::base::text::{collapse_spaces, count, visible};
use crate::diff::Spacing;
use crate::report::{Diff, DiffLine, LineKind};

const CONTEXT: usize = 2;

pub(super) fn is_multiline(text: &str) -> bool {
    text.trim_end_matches('\n').contains('\n')
}

fn show(text: &str) -> String {
    visible(text).into_owned()
}

pub(super) fn push(diff: &mut Diff, old: &str, new: &str, spacing: Spacing) {
    let (old, new): (Vec<&str>, Vec<&str>) = (old.split_inclusive('\n').collect(), new.split_inclusive('\n').collect());
    let keys = |lines: &[&str]| -> Vec<String> {
        let key = |line| if spacing == Spacing::Lossy { collapse_spaces(line) } else { Cow::Borrowed(line) };
        lines.iter().map(|line| key(line).into_owned()).collect()
    };
    let mut at = 0;
    for (removed, added) in align::hunks(&keys(&old), &keys(&new)) {
        push_context(diff, &old[at..removed.start], at > 0, true);
        at = removed.end;
        push_hunk(diff, &old[removed], &new[added], spacing);
    }
    push_context(diff, &old[at..], true, false);
}

fn push_hunk(diff: &mut Diff, removed: &[&str], added: &[&str], spacing: Spacing) {
    if removed.len() != added.len() {
        push_whole(diff, LineKind::Removed, removed);
        return push_whole(diff, LineKind::Added, added);
    }
    let mut later = Vec::new();
    for (old, new) in removed.iter().zip(added).take(super::MAX_LINES) {
        // The line end is shown only where it is the difference.
        let (old, new) = old.strip_suffix('\n').zip(new.strip_suffix('\n')).unwrap_or((old, new));
        let [old, new] = inline::highlight(old, new, spacing, show);
        diff.lines.push(DiffLine { kind: LineKind::Removed, parts: old });
        later.push(DiffLine { kind: LineKind::Added, parts: new });
    }
    diff.lines.append(&mut later);
}

pub(super) fn push_whole(diff: &mut Diff, kind: LineKind, lines: &[&str]) {
    for line in lines.iter().take(super::MAX_LINES + 1) {
        diff.push(kind, inline::folded(line.strip_suffix('\n').unwrap_or(line), 200, show));
    }
}

fn push_context(diff: &mut Diff, lines: &[&str], follows_change: bool, precedes_change: bool) {
    let (start, end) = (usize::from(follows_change) * CONTEXT, usize::from(precedes_change) * CONTEXT);
    if lines.len() <= start + end + 1 {
        return push_whole(diff, LineKind::Context, lines);
    }
    push_whole(diff, LineKind::Context, &lines[..start]);
    diff.push(LineKind::Fold, count(lines.len() - start - end, "unchanged line"));
    push_whole(diff, LineKind::Context, &lines[lines.len() - end..]);
}
