//! Code on the page: diffs, lines of source, and what can be copied.

use gloo::timers::callback::Timeout;
use gloo::utils::window;
use planwhy_core::report::{DiffLine, TrailStep};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use super::folding::long;
use super::widgets::*;
use crate::files::download;

const SHOWN_LINES: usize = 8;

const GAP: (&str, &str) = ("path", "…");

/// Each run of one kind is shortened by itself, so many removed lines never hide the added ones.
pub fn diff(lines: &[DiffLine]) -> Html {
    let line = |line: &DiffLine| {
        let parts = line
            .parts
            .iter()
            .enumerate()
            .map(|(at, part)| if at % 2 == 1 { text("mark", "", part) } else { part.into() });
        tag("div", line.kind.as_str(), std::iter::once(format!("{} ", line.kind.sign()).into()).chain(parts).collect())
    };
    let runs: Vec<Vec<DiffLine>> = lines.chunk_by(|one, other| one.kind == other.kind).map(<[_]>::to_vec).collect();
    let run = move |run: &Vec<DiffLine>| long(run.clone(), SHOWN_LINES, "lines", line);
    maybe((!lines.is_empty()).then(|| tag("div", "diff", vec![long(runs, SHOWN_LINES, "parts", run)])))
}

pub fn trail(steps: &[TrailStep]) -> Html {
    let step = |step: &TrailStep| {
        tag(
            "li",
            "",
            vec![
                text("span", "muted", &format!("{}:{}", step.file, step.line)),
                " ".into(),
                text("span", "", &step.text),
            ],
        )
    };
    tag("ol", "trail", steps.iter().map(step).collect())
}

/// The lines that tell what a patch does: each file's name, and the changes with one line round them.
fn essential_lines(patch: &str) -> Vec<(&'static str, &str)> {
    let mut lines = Vec::new();
    let mut rest = patch.lines().peekable();
    while let Some(line) = rest.next() {
        let file = rest.next_if(|next| line.starts_with("--- a/") && next.starts_with("+++ b/"));
        lines.push(match (file, line.as_bytes()) {
            (Some(file), _) => ("path", &file["+++ b/".len()..]),
            (_, [b'+', ..]) => ("added", line),
            (_, [b'-', ..]) => ("removed", line),
            _ => ("", line),
        });
    }
    let is_change = |at: usize| lines.get(at).is_some_and(|(class, _)| matches!(*class, "added" | "removed"));
    let is_shown = |at: usize| !lines[at].0.is_empty() || is_change(at + 1) || is_change(at.wrapping_sub(1));
    let mut shown: Vec<_> = (0..lines.len()).map(|at| if is_shown(at) { lines[at] } else { GAP }).collect();
    shown.dedup_by(|line, earlier| *line == GAP && earlier.0 == "path");
    shown.pop_if(|line| *line == GAP);
    shown
}

pub fn patch(patch: &str) -> Html {
    let lines = essential_lines(patch).into_iter().map(|(class, line)| text("div", class, line));
    let controls = vec![
        copy_button("Copy", " the patch", patch),
        patch_button("Download", patch),
        prose("span", "muted", "Then: `git apply planwhy.patch`"),
    ];
    stack(vec![tag("div", "diff patch", lines.collect()), row(controls)])
}

pub fn patch_button(label: &str, patch: &str) -> Html {
    let patch = patch.to_owned();
    button(label, None, Callback::from(move |_| download("planwhy.patch", &patch)))
}

/// Code to copy, with its `<PLACEHOLDERS>` marked.
pub fn snippet(code: &str) -> Html {
    copyable(" the code", code, with_placeholders(code))
}

/// A line breaks between its words, and never after the hyphen of `-target`.
pub fn commands(lines: &[String]) -> Html {
    let code = lines.join("\n");
    let words = code.split_inclusive([' ', '\n']).flat_map(|word| {
        let (word, space) = word.split_at(word.trim_end().len());
        [tag("span", "word", with_placeholders(word)), space.into()]
    });
    copyable(" the commands", &code, words.collect())
}

fn copyable(what: &'static str, code: &str, pieces: Vec<Html>) -> Html {
    tag("div", "snippet", vec![tag("pre", "", pieces), copy_button("Copy", what, code)])
}

fn with_placeholders(code: &str) -> Vec<Html> {
    let (mut pieces, mut rest) = (Vec::new(), code);
    while let Some((before, after)) = rest.split_once('<') {
        let name = after
            .split_once('>')
            .filter(|(name, _)| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_'));
        pieces.extend([before.into(), name.map_or("<".into(), |(name, _)| text("mark", "", &format!("<{name}>")))]);
        rest = name.map_or(after, |(_, rest)| rest);
    }
    pieces.push(rest.into());
    pieces
}

/// `what` ends the label for those who cannot see what the button stands beside.
pub fn copy_button(label: &'static str, what: &'static str, content: &str) -> Html {
    html! { <CopyButton {label} {what} content={content.to_owned()} /> }
}

#[derive(Properties, PartialEq)]
struct CopyButtonProps {
    label: &'static str,
    what: &'static str,
    content: AttrValue,
}

#[component]
fn CopyButton(props: &CopyButtonProps) -> Html {
    const SHOWN_MS: u32 = 2000;
    let outcome = use_state(|| None);
    let (setter, content) = (outcome.setter(), props.content.clone());
    let onclick = move |_| {
        let (setter, content, clipboard) = (setter.clone(), content.clone(), window().navigator().clipboard());
        spawn_local(async move {
            // Browsers have no clipboard for a site that is served without HTTPS.
            let is_copied = !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(&content)).await.is_ok();
            setter.set(Some(if is_copied { "Copied" } else { "Not allowed: select it" }));
            Timeout::new(SHOWN_MS, move || setter.set(None)).forget();
        });
    };
    html! { <button type="button" aria-live="polite" {onclick}>{ outcome.unwrap_or(props.label) }{ text("span", "unseen", props.what) }</button> }
}
