//! Shows exactly what would go out, before anything does.

use planwhy_core::share::Tracker;
use yew::prelude::*;

use super::code::copy_button;
use super::folding::fold;
use super::preview::preview;
use super::widgets::*;
use crate::message::Shared;
use crate::state::{Action, Outlet, State};

/// Chat programs and trackers start to cut links at about this length.
const LONG_LINK_BYTES: usize = 8000;

const NO_TRACKER: &str = "There is no tracker to send this to: nothing failed, the fault lies in the configuration, \
    the input does not say who is at fault, or the provider is not in a public registry. The Markdown suits any tracker.";

/// Gives the focus back to the button that opened the panel.
pub fn close_panel() -> Action {
    focus(".toolbar [aria-pressed=true]");
    Action::Share(None)
}

pub fn panel(outlet: Outlet, state: &State, on_action: &Callback<Action>) -> Html {
    let content = state.shared.as_deref().map(|shared| {
        let way_out = match outlet {
            Outlet::Link => link_to_copy(shared),
            Outlet::Markdown => markdown(shared),
            Outlet::Tracker if shared.trackers.is_empty() => paragraph(NO_TRACKER),
            Outlet::Tracker => shared
                .trackers
                .iter()
                .map(tracker)
                .chain([fold("The whole report as Markdown", markdown(shared))])
                .collect(),
        };
        let doubt = "Without its secrets and the rest of the plan, this does not give quite the same diagnosis.";
        stack(vec![
            preview(shared, &state.hidden, on_action),
            maybe((!shared.is_faithful).then(|| notice("warn", doubt))),
            way_out,
        ])
    });
    let heading =
        vec![text("h2", "", "This is what would go out"), button("Close", None, on_action.reform(|_| close_panel()))];
    let parts = vec![
        tag("div", "row toolbar", heading),
        text(
            "p",
            "muted",
            "Stand-ins are marked. No search finds every secret, so read it first, and click a value to hide it.",
        ),
        content.unwrap_or_else(|| text("p", "muted", "Looking for secrets…")),
    ];
    tag("section", "card stack share", parts)
}

fn raw(label: &'static str, content: &str, rows: &'static str) -> Html {
    html! { <textarea aria-label={label} readonly=true {rows} value={content.to_owned()} /> }
}

fn markdown(shared: &Shared) -> Html {
    stack(vec![
        raw("The Markdown", &shared.markdown, "12"),
        row(vec![copy_button("Copy the Markdown", "", &shared.markdown)]),
    ])
}

fn link_to_copy(shared: &Shared) -> Html {
    let link = match &shared.link {
        Ok(link) => link,
        Err(problem) => return notice("warn", problem),
    };
    let long = "This link is long, and some programs will cut it off. The Markdown may travel better.";
    let remark = match link.starts_with('#') {
        true => "The receiver pastes this into their own planwhy.",
        false => "The link holds the text itself, and no server does.",
    };
    stack(vec![
        maybe((link.len() > LONG_LINK_BYTES).then(|| notice("warn", long))),
        raw("The link", link, "2"),
        row(vec![
            copy_button("Copy the link", "", link),
            text("span", "muted", &format!("Values replaced: {}. {remark}", shared.stand_ins.len())),
        ]),
        fold("The text in the link", raw("What the link holds", &shared.excerpt, "12")),
    ])
}

fn tracker(tracker: &Tracker) -> Html {
    let decoded = |field: &str| js_sys::decode_uri_component(field).map(String::from).unwrap_or_default();
    let fields =
        tracker.url.split_once('?').map(|(_, query)| query.split('&').map(decoded).collect::<Vec<_>>().join("\n\n"));
    let label = if fields.is_some() { "Send this to GitHub's form" } else { "Open the known issue" };
    let known = tracker.known.as_ref().map(|url| link("button", "Read the known issue first", url));
    stack(vec![
        paragraph(&tracker.summary),
        text("p", "muted", tracker.url.split('?').next().unwrap_or("")),
        maybe(fields.map(|fields| raw("What the form is filled with", &fields, "10"))),
        row(vec![maybe(known), link("button primary", label, &tracker.url)]),
    ])
}
