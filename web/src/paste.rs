//! Decides whether a paste is text for the box, or an input of its own.

use js_sys::JsString;
use wasm_bindgen::prelude::*;
use web_sys::{ClipboardEvent, HtmlTextAreaElement};

use crate::files::picked_files;
use crate::input::{Attachment, MAX_TEXTAREA_BYTES};
use crate::state::Action;

/// Terraform writes a plan's version among its first keys.
const PLAN_HEAD: u32 = 4000;

#[wasm_bindgen]
extern "C" {
    /// The clipboard's text as the browser holds it, since copying megabytes into wasm would freeze the page.
    type Pasted;

    #[wasm_bindgen(method, js_name = getData)]
    fn text(this: &Pasted, format: &str) -> JsString;
}

/// A plan can hold secrets, so it never stands in the box.
pub fn apart(text: &JsString) -> Option<Attachment> {
    let head = String::from(text.slice(0, PLAN_HEAD));
    let is_object = head.trim_start_matches('\u{feff}').trim_start().starts_with('{');
    if is_object && ["\"format_version\"", "\"resource_changes\""].iter().any(|key| head.contains(key)) {
        return Some(Attachment::of_text("Pasted plan", text));
    }
    (text.length() as usize > MAX_TEXTAREA_BYTES).then(|| Attachment::of_text("Pasted text", text))
}

/// `None` leaves the paste to the browser.
pub fn action(event: &ClipboardEvent, area: &HtmlTextAreaElement, is_example: bool) -> Option<Action> {
    let clipboard = event.clipboard_data()?;
    let text = clipboard.unchecked_ref::<Pasted>().text("text/plain");
    if text.length() == 0 {
        return Some(Action::Attach(picked_files(clipboard.files())));
    }
    let held = JsString::from(if is_example { String::new() } else { area.value() });
    let (start, end) = (area.selection_start().ok()??, area.selection_end().ok()??);
    let (before, after) = (String::from(held.slice(0, start)), String::from(held.slice(end, held.length())));
    let is_inside = !after.trim().is_empty() || !before.trim().is_empty() && !before.ends_with('\n');
    let would_split = is_inside && start == end && text.includes("\n", 0);
    match apart(&text).or_else(|| would_split.then(|| Attachment::of_text("Pasted text", &text))) {
        Some(attachment) => Some(Action::Paste(before + &after, Some(attachment))),
        None => is_example.then(|| Action::Paste(text.into(), None)),
    }
}
