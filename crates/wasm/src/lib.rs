//! The core for JavaScript. `planwhy.d.ts` is the package's public face, and documents these functions.

use planwhy_core::{Input, Options, Report, render, share};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// Names and texts take turns in `parts`.
fn inputs(parts: &[String]) -> Vec<Input<'_>> {
    parts.chunks_exact(2).map(|pair| Input::new(&pair[0], &pair[1])).collect()
}

fn report(parts: &[String], options: JsValue) -> Result<Report, JsError> {
    let options: Option<Options> = serde_wasm_bindgen::from_value(options)?;
    Ok(planwhy_core::explain_named(&inputs(parts), &options.unwrap_or_default())?)
}

/// As text, because a JavaScript number cannot hold every digit.
#[wasm_bindgen]
pub fn json(parts: Vec<String>, options: JsValue) -> Result<String, JsError> {
    Ok(serde_json::to_string(&report(&parts, options)?)?)
}

#[wasm_bindgen]
pub fn markdown(parts: Vec<String>, options: JsValue) -> Result<String, JsError> {
    Ok(render::markdown(&report(&parts, options)?))
}

#[wasm_bindgen]
pub fn link(parts: Vec<String>, base_url: &str) -> Result<String, JsError> {
    Ok(share::link(base_url, &share::excerpt_named(&inputs(&parts), &[])?.text)?)
}
