//! Prepares what the user can send on.

use planwhy_core::{Error, Input, Options, Report, explain_named, render, share};

use crate::message::Shared;

/// No comment could hold a plan with more.
const MAX_CHANGES_IN_MARKDOWN: usize = 200;

const MAX_TRACKERS: usize = 10;

pub fn prepare(inputs: &[Input<'_>], shown: Option<&Report>, base: &str, hidden: &[String]) -> Result<Shared, Error> {
    let excerpt = share::excerpt_named(inputs, hidden)?;
    let mut options = Options::default();
    // The Markdown of a small plan alone lists every change. All else holds only what the preview shows.
    options.redact = hidden.is_empty()
        && shown.is_some_and(|report| report.incidents.is_empty() && report.changes.len() <= MAX_CHANGES_IN_MARKDOWN);
    let only_excerpt = [Input::new("the excerpt", &excerpt.text)];
    let report = explain_named(if options.redact { inputs } else { &only_excerpt }, &options)?;
    let mut trackers = Vec::new();
    for tracker in report.incidents.iter().filter_map(share::tracker).take(MAX_TRACKERS) {
        if !trackers.contains(&tracker) {
            trackers.push(tracker);
        }
    }
    Ok(Shared {
        link: share::link(base, &excerpt.text).map_err(|error| error.to_string()),
        markdown: render::markdown(&report),
        trackers,
        is_faithful: excerpt.is_faithful,
        excerpt: excerpt.text,
        preview: excerpt.preview,
        stand_ins: excerpt.stand_ins,
    })
}
