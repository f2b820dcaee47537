//! The answer as a whole: the verdict, the controls, and each list in turn.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::blocks::Layout;
use super::widgets::*;
use super::{code, share};
use crate::message::{Part, Query, View};
use crate::state::{Action, Outlet, State};

/// With fewer entries than this, a filter is only in the way.
const FILTERED_FROM: usize = 8;

/// Lists this short start unfolded.
const UNFOLDED_ENTRIES: usize = 3;
const UNFOLDED_CHANGES: usize = 10;

pub fn answer(view: &View, state: &State, on_action: &Callback<Action>) -> Html {
    // Until the masked answer is here, there is none.
    let is_shown = state.show_sensitive || !view.shows_sensitive;
    let layout = Layout { powershell: state.powershell };
    let lists = is_shown.then(|| keyed(&view.edition.to_string(), lists(view, &state.query, layout, on_action)));
    let parts = vec![
        html! { <div class="stack" aria-live="polite">{ maybe(is_shown.then(|| layout.all(&view.opening))) }</div> },
        toolbar(view, state, on_action),
        maybe(state.outlet.map(|outlet| share::panel(outlet, state, on_action))),
        stack(lists.into_iter().collect()),
    ];
    tag("div", "stack answer", parts)
}

fn lists(view: &View, query: &Query, layout: Layout, on_action: &Callback<Action>) -> Html {
    let more = |at: usize, part: &Part| {
        let mut next = query.clone();
        next.more[at] += 1;
        let label = format!("Show more ({} left)", part.matching - part.shown.len());
        let ask = on_action.reform(move |_| Action::Ask(next.clone()));
        maybe((part.shown.len() < part.matching).then(|| row(vec![button(&label, None, ask)])))
    };
    let changes = view.changes.iter().enumerate().map(|(at, part)| {
        let count = if part.matching == part.total {
            part.total.to_string()
        } else {
            format!("{} of {}", part.matching, part.total)
        };
        let is_open = at == 0 && !view.has_incidents && part.total <= UNFOLDED_CHANGES;
        let content = vec![
            tag("h2", "", vec![part.heading.as_str().into(), text("span", "muted", &format!(" {count}"))]),
            maybe((at == 0 && view.size >= FILTERED_FROM).then(|| actions(view, query, on_action))),
            layout.entries(&part.shown, "stack changes", if is_open { part.total } else { 0 }),
            more(at + 1, part),
        ];
        maybe((part.total > 0).then(|| tag("section", "stack part", content)))
    });
    let has_match = query.filter.is_empty() || view.changes.iter().chain([&view.entries]).any(|part| part.matching > 0);
    let open = if view.entries.matching <= UNFOLDED_ENTRIES { UNFOLDED_ENTRIES } else { 1 };
    let parts = [
        maybe((view.size >= FILTERED_FROM).then(|| filter(query, on_action))),
        maybe((!has_match).then(|| notice("warn", "Nothing matches this filter."))),
        layout.entries(&view.entries.shown, "stack entries", open),
        more(0, &view.entries),
        layout.all(&view.closing),
        changes.collect(),
    ];
    parts.into_iter().collect()
}

fn toolbar(view: &View, state: &State, on_action: &Callback<Action>) -> Html {
    let outlets =
        [("Share a link", Outlet::Link), ("Copy as Markdown", Outlet::Markdown), ("Report this", Outlet::Tracker)];
    let outlets = outlets.map(|(label, outlet)| {
        let is_open = state.outlet == Some(outlet);
        button(label, Some(is_open), on_action.reform(move |_| Action::Share((!is_open).then_some(outlet))))
    });
    let patches = view.patch.as_ref().filter(|_| view.entries.total > 1);
    let downloads = [
        button("Download the JSON", None, on_action.reform(|_| Action::DownloadJson)),
        maybe(patches.map(|patch| code::patch_button("Download all patches", patch))),
    ];
    let option = |label: &str, checked: bool, action: fn(bool) -> Action| {
        html! { <label><input type="checkbox" {checked} onchange={on_action.reform(move |_| action(!checked))} />{ label }</label> }
    };
    let options = vec![
        option("PowerShell", state.powershell, Action::UsePowershell),
        option("Show sensitive values", state.show_sensitive, Action::ShowSensitive),
    ];
    tag("div", "row toolbar", vec![row(outlets.into_iter().chain(downloads).collect()), row(options)])
}

fn filter(query: &Query, on_action: &Callback<Action>) -> Html {
    let action = query.action.clone();
    let oninput = on_action.reform(move |event: InputEvent| {
        let filter = event.target_unchecked_into::<HtmlInputElement>().value();
        Action::Ask(Query { filter, action: action.clone(), ..Query::default() })
    });
    let label = "Filter by address, attribute, culprit or cause";
    html! { <input type="search" aria-label={label} placeholder={label} value={query.filter.clone()} autocomplete="off" spellcheck="false" {oninput} /> }
}

fn actions(view: &View, query: &Query, on_action: &Callback<Action>) -> Html {
    let buttons = view.actions.iter().map(|(action, count)| {
        let is_chosen = *action == query.action;
        let next = Query { action: if is_chosen { String::new() } else { action.clone() }, ..query.clone() };
        button(&format!("{action} ({count})"), Some(is_chosen), on_action.reform(move |_| Action::Ask(next.clone())))
    });
    row(buttons.collect())
}
