//! Packs each of the page's examples, from a scenario of the lab, into one JSON file.

use anyhow::Result;
use planwhy_core::source::is_source_file;
use xtask::{files, root};

const FAILURE: &[&str] = &["apply.txt", "plan.json"];

/// The id that `web/src/examples.rs` asks for, the scenario, and which of its captures are given.
const EXAMPLES: [(&str, &str, &[&str]); 6] = [
    ("launch-template", "launch-template-modules", FAILURE),
    ("policy-json", "policy-json", FAILURE),
    ("batch-replacement", "batch-replacement", FAILURE),
    ("deferred-data", "deferred-data", FAILURE),
    ("tainted-result", "tainted-result", FAILURE),
    ("plan-before-apply", "launch-template-modules", &["plan.json"]),
];

pub fn all() -> Result<Vec<(String, String)>> {
    let pack = |(id, scenario, captures): &(&str, &str, &[&str])| {
        let folder = root("tests/lab/scenarios").join(scenario);
        let source = files(&folder.join("config"))?.into_iter().filter(|name| is_source_file(name));
        let places =
            captures.iter().map(|name| ("capture", name.to_string())).chain(source.map(|name| ("config", name)));
        let read =
            |(part, name): (&str, String)| Ok((name.clone(), std::fs::read_to_string(folder.join(part).join(name))?));
        Ok((format!("examples/{id}.json"), serde_json::to_string(&places.map(read).collect::<Result<Vec<_>>>()?)?))
    };
    EXAMPLES.iter().map(pack).collect()
}
