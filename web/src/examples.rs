//! The one-click examples: the lab's real runs, which `cargo xtask build` packs under these ids.

use crate::host;
use crate::input::{Attachment, Input};
use crate::state::Action;

/// Each id is part of the `#example=` route, so it stays.
pub const EXAMPLES: [(&str, &str); 6] = [
    ("launch-template", "Launch template"),
    ("policy-json", "IAM policy JSON"),
    ("batch-replacement", "Late replacement"),
    ("deferred-data", "Late data source"),
    ("tainted-result", "Tainted object"),
    ("plan-before-apply", "A plan, before apply"),
];

pub async fn load(id: &str, fragment: String) -> Action {
    let Some((_, label)) = EXAMPLES.iter().find(|(listed, _)| *listed == id) else {
        return Action::RefuseLink("This link names an example that planwhy does not have.");
    };
    let packed = host::example(id).await.ok().and_then(|text| text.as_string());
    match packed.and_then(|text| serde_json::from_str(&text).ok()) {
        Some(files) => Action::ShowExample(label, fragment, input(files)),
        None => Action::RefuseLink("The example could not be loaded. Check your connection."),
    }
}

fn input(files: Vec<(String, String)>) -> Input {
    let (mut input, mut source) = (Input::default(), Vec::new());
    for (name, text) in files {
        match name.as_str() {
            "apply.txt" => input.set_text(&text),
            "plan.json" => input.attach(Attachment::of_text(&name, &text.into())),
            _ => source.push((name, crate::files::blob(&text.into()))),
        }
    }
    input.attach(Attachment::of_folder("source", source));
    input
}
