//! What differs between the site and the single file. `start.js` and `single.js` each provide it.

use wasm_bindgen::prelude::*;
use web_sys::Worker;

#[wasm_bindgen(js_namespace = planwhyHost)]
extern "C" {
    #[wasm_bindgen(js_name = startWorker)]
    pub fn start_worker() -> Worker;

    /// An example's files as JSON text: pairs of a name and its content.
    #[wasm_bindgen(catch)]
    pub async fn example(id: &str) -> Result<JsValue, JsValue>;

    /// What a share link starts with. It is empty for a file, whose address would only tell of the user's machine.
    #[wasm_bindgen(js_name = linkBase)]
    pub fn link_base() -> String;
}
