//! The one input: a textarea, the chips beside it, and the examples.

use wasm_bindgen::JsCast;
use web_sys::{FileList, HtmlInputElement};
use yew::prelude::*;

use super::widgets::*;
use crate::examples::EXAMPLES;
use crate::input::Attachment;
use crate::state::{Action, State};
use crate::{files, paste};

const PLACEHOLDER: &str = "Paste the output of the failed apply, as it is: boxes, colours and CI prefixes are fine.\n\n\
    Add the folder of your .tf files to get the culprit's line and a patch.\n\
    A plan alone is checked before you apply: terraform show -json tfplan > plan.json";

pub fn input(state: &State, on_action: &Callback<Action>) -> Html {
    let oninput = on_action.reform(|event: InputEvent| {
        Action::Type(event.target_unchecked_into::<web_sys::HtmlTextAreaElement>().value())
    });
    let (on_paste, is_example) = (on_action.clone(), state.example().is_some());
    let onpaste = move |event: Event| {
        if let Some(action) = paste::action(event.unchecked_ref(), &event.target_unchecked_into(), is_example) {
            event.prevent_default();
            on_paste.emit(action);
        }
    };
    // The button that was pressed goes, so the box takes the focus.
    let back_in_box = |action: Box<dyn Fn() -> Action>| {
        on_action.reform(move |_| {
            focus("#box");
            action()
        })
    };
    let input = state.input();
    let chips = input
        .attachments
        .iter()
        .enumerate()
        .map(|(at, one)| chip(one, back_in_box(Box::new(move || Action::Detach(at)))));
    let controls = vec![
        maybe(state.example().map(|label| text("strong", "badge warn", &format!("Example: {label}")))),
        picker("Add files", false, files::picked_files, on_action),
        picker("Add a folder", true, files::picked_folder, on_action),
        chips.collect(),
        match input.is_empty() {
            true => text("span", "muted", "or drop them here. Nothing leaves your browser."),
            false => button("Clear", None, back_in_box(Box::new(|| Action::Clear))),
        },
        maybe(
            state
                .can_restore()
                .then(|| button("Bring back your earlier input", None, back_in_box(Box::new(|| Action::Restore)))),
        ),
    ];
    html! {
        <div class="input">
            <textarea id="box" aria-label="The failed apply's output" placeholder={PLACEHOLDER} value={&input.text}
                spellcheck="false" autocomplete="off" autocapitalize="off" {oninput} {onpaste} />
            { row(controls) }
        </div>
    }
}

pub fn examples() -> Html {
    let links = EXAMPLES.iter().map(|(id, label)| link("", label, &format!("#example={id}")));
    tag("p", "row examples", std::iter::once(text("span", "muted", "Real failures:")).chain(links).collect())
}

fn picker(
    label: &str,
    is_folder: bool,
    take: fn(Option<FileList>) -> Vec<Attachment>,
    on_action: &Callback<Action>,
) -> Html {
    let onchange = on_action.reform(move |event: Event| {
        let picker: HtmlInputElement = event.target_unchecked_into();
        let attachments = take(picker.files());
        // Otherwise the same file could not be picked again.
        picker.set_value("");
        Action::Attach(attachments)
    });
    html! { <label class="button">{ label }<input class="unseen" type="file" multiple=true webkitdirectory={is_folder} {onchange} /></label> }
}

fn chip(attachment: &Attachment, onclick: Callback<MouseEvent>) -> Html {
    let size = match &attachment.files[..] {
        [(_, file)] if !attachment.is_folder => match file.size() as u64 {
            bytes @ ..1_000_000 => format!(" {} KB", bytes.div_ceil(1000)),
            bytes => format!(" {}.{} MB", bytes / 1_000_000, bytes / 100_000 % 10),
        },
        [_] => " 1 file".to_owned(),
        files => format!(" {} files", files.len()),
    };
    html! {
        <span class="file">
            { &attachment.name }{ text("span", "muted", &size) }
            <button type="button" aria-label={format!("Remove {}", attachment.name)} {onclick}>{ "×" }</button>
        </span>
    }
}
