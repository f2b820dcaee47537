//! What the receiver will read, with stand-ins marked, and any other value a click away from being one.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::folding::long;
use super::widgets::*;
use crate::message::Shared;
use crate::state::Action;

const SHOWN_LINES: usize = 200;

pub fn preview(shared: &Shared, hidden: &[String], on_action: &Callback<Action>) -> Html {
    let so_far = hidden.to_vec();
    let hide = on_action.reform(move |text: String| Action::Hide([&so_far[..], &[text]].concat()));
    let onchange = hide.filter_reform(|event: Event| {
        Some(event.target_unchecked_into::<HtmlInputElement>().value()).filter(|text| !text.trim().is_empty())
    });
    let (lines, stand_ins) = (shared.preview.lines().map(str::to_owned).collect(), shared.stand_ins.clone());
    let lines = long(lines, SHOWN_LINES, "lines", move |text| line(text, &stand_ins, &hide));
    let label = "Hide other text: type it, then press Enter";
    let undo = (!hidden.is_empty())
        .then(|| button("Show again what you hid", None, on_action.reform(|_| Action::Hide(Vec::new()))));
    stack(vec![
        html! { <div class="preview" role="group" tabindex="0" aria-label="What the receiver reads">{ lines }</div> },
        row(vec![
            html! { <input type="text" aria-label={label} placeholder={label} autocomplete="off" onchange={move |event| _ = onchange.emit(event)} /> },
            maybe(undo),
        ]),
    ])
}

/// An indented line holds a value: after its label, or as a line of a longer text.
fn line(line: &str, stand_ins: &[String], hide: &Callback<String>) -> Html {
    let start = line.find(" = ").map_or(line.len() - line.trim_start().len(), |at| at + " = ".len());
    let (label, value) = line.split_at(start);
    if !line.starts_with(' ') || value.ends_with(" =") {
        return tag("div", "", marked(line, stand_ins));
    }
    let text = serde_json::from_str(value).unwrap_or_else(|_| value.to_owned());
    let onclick = hide.reform(move |_| text.clone());
    let value =
        html! { <button type="button" title="Hide this value" {onclick}>{ for marked(value, stand_ins) }</button> };
    tag("div", "", marked(label, stand_ins).into_iter().chain([value]).collect())
}

fn marked(mut rest: &str, stand_ins: &[String]) -> Vec<Html> {
    let first_in = |rest: &str| {
        let found = stand_ins.iter().filter(|one| !one.is_empty()).filter_map(|one| Some((rest.find(one)?, one)));
        found.min_by_key(|(at, one)| (*at, usize::MAX - one.len()))
    };
    let mut pieces = Vec::new();
    while let Some((at, stand_in)) = first_in(rest) {
        pieces.extend([rest[..at].into(), text("mark", "", stand_in)]);
        rest = &rest[at + stand_in.len()..];
    }
    pieces.push(rest.into());
    pieces
}
