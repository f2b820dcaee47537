//! The list of hazards, from the data that the check of a plan uses.

use std::collections::BTreeMap;

use anyhow::Result;
use toml::{Table, Value};
use xtask::root;

const INTRODUCTION: &str = "## What makes an apply fail, by resource\n\n\
    planwhy checks a plan for each of these. Rows with versions were seen in real applies, of the real provider \
    against a local stand-in for its service. To repeat one, apply its configuration with `-var step=1`, and then \
    with `-var step=2`. The other rows come from the reports that they link to.\n\n";

pub fn markdown() -> Result<String> {
    let mut by_provider: BTreeMap<String, BTreeMap<String, String>> = BTreeMap::new();
    let folder = root("crates/core/data/providers");
    for file in xtask::files(&folder)? {
        let tables: Table = std::fs::read_to_string(folder.join(file))?.parse()?;
        for row in items(tables.get("hazard")) {
            let (Some(resource), Some(sentence)) = (word(row, "resource"), sentence(row)) else { continue };
            let provider = resource.split('_').next().unwrap_or(resource).to_owned();
            *by_provider.entry(provider).or_default().entry(resource.to_owned()).or_default() += &entry(&sentence, row);
        }
    }
    let sections = by_provider.iter().map(|(provider, resources)| {
        let types: String =
            resources.iter().map(|(name, rows)| section(name, &format!("#### [`{name}`](#{name})"), rows)).collect();
        section(provider, &format!("### Provider `{provider}`"), &types)
    });
    Ok(format!(
        "{INTRODUCTION}{}<script type=\"module\" src=\"./hazards.js\"></script>\n",
        sections.collect::<String>()
    ))
}

fn section(id: &str, heading: &str, body: &str) -> String {
    format!("<section id=\"{id}\">\n\n{heading}\n\n{body}</section>\n\n")
}

fn items(list: Option<&Value>) -> impl Iterator<Item = &Value> {
    list.and_then(Value::as_array).into_iter().flatten()
}

fn word<'r>(row: &'r Value, key: &str) -> Option<&'r str> {
    row.get(key)?.as_str()
}

/// A field's one or several names.
fn names(row: &Value, key: &str) -> String {
    let all = items(row.get(key)).filter_map(Value::as_str).chain(word(row, key));
    all.map(|name| if name == "*" { "an argument".to_owned() } else { format!("`{name}`") })
        .collect::<Vec<_>>()
        .join(", ")
}

fn sentence(row: &Value) -> Option<String> {
    let attributes = names(row, "attributes");
    match word(row, "kind")? {
        "stale" => Some(format!(
            "A change of {} changes {attributes}, which the plan shows as unchanged.",
            names(row, "triggers")
        )),
        "rewritten" => Some(format!("The provider writes {attributes} in another way than it planned.")),
        "zeroed" => Some(format!("A create that leaves out {attributes} plans null, and stores empty, 0 or false.")),
        "exclusive" => {
            Some(format!("A choice between {attributes} that is unknown in the plan can hide a replacement."))
        }
        "deferred" => Some(format!("Read during apply, it gives another value for {attributes} than it planned.")),
        "replacing" => {
            Some(format!("A value for {attributes} that is unknown in the plan can turn an update into a replacement."))
        }
        "derived" => {
            Some(format!("An update works out {attributes} even while {} is unknown.", names(row, "triggers")))
        }
        _ => None,
    }
}

fn entry(sentence: &str, row: &Value) -> String {
    let versions = [("Seen in", "seen_in"), ("Not seen in", "absent_in")].into_iter().filter_map(|(label, key)| {
        Some(names(row, key)).filter(|names| !names.is_empty()).map(|names| format!(" {label} {names}."))
    });
    let certainty =
        if row.get("certain").and_then(Value::as_bool) == Some(true) { "" } else { " Reported as possible only." };
    let source =
        word(row, "source").filter(|source| source.starts_with("https://")).map(|url| format!(" [Source]({url})"));
    let reproduction = word(row, "reproduction")
        .map(|hcl| format!("<details><summary>Reproduction</summary>\n\n```hcl\n{hcl}```\n\n</details>\n\n"));
    format!(
        "{sentence}{}{certainty}{}\n\n{}",
        versions.collect::<String>(),
        source.unwrap_or_default(),
        reproduction.unwrap_or_default()
    )
}
