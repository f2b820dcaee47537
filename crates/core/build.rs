//! Turns the TOML files in `data/` into Rust tables, so that no TOML parser ships to the browser.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use toml::{Table, Value};

/// The fields that a row may leave out, and that Rust holds as an `Option`.
const OPTIONAL: &[&str] = &[
    "advice",
    "after",
    "before",
    "broken_in",
    "caveat",
    "culprit",
    "fix_source",
    "fixed_in",
    "needs",
    "enabled_by",
    "only_if",
    "provider",
    "reported_from",
    "returns",
    "says",
    "since",
    "source",
    "upstream",
    "exempted_by",
    "when",
];

/// These are for tests, and for people who read the files.
const LEFT_OUT: [&str; 4] = ["patched", "reproduction", "scenario", "starts_anew"];
const ONLY_IN_TESTS: [&str; 2] = ["example", "near_miss"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=data");
    let mut tables: BTreeMap<String, String> = BTreeMap::new();
    for file in [files("data")?, files("data/known_issues")?].concat() {
        let document: Table =
            fs::read_to_string(&file)?.parse().map_err(|error| format!("{}: {error}", file.display()))?;
        for (name, rows) in &document {
            let code = tables.entry(name.clone()).or_default();
            for row in rows.as_array().into_iter().flatten().filter_map(Value::as_table) {
                write_row(code, row)?;
            }
        }
    }
    for (name, rows) in tables {
        fs::write(Path::new(&env::var("OUT_DIR")?).join(format!("{name}.rs")), format!("&[\n{rows}]"))?;
    }
    Ok(())
}

fn files(folder: &str) -> std::io::Result<Vec<PathBuf>> {
    let mut all = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    all.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    all.sort();
    Ok(all)
}

fn write_row(code: &mut String, row: &Table) -> std::fmt::Result {
    code.push_str("Row {");
    for (field, value) in row.iter().filter(|(field, _)| !LEFT_OUT.contains(&field.as_str())) {
        let condition = if ONLY_IN_TESTS.contains(&field.as_str()) { "#[cfg(test)]" } else { "" };
        let wrapper = if OPTIONAL.contains(&field.as_str()) { "Some" } else { "" };
        write!(code, "{condition} {field}: {wrapper}({}),", literal(value))?;
    }
    writeln!(code, "..Row::BLANK }},")
}

fn literal(value: &Value) -> String {
    match value {
        Value::String(text) => format!("{text:?}"),
        Value::Array(items) => format!("&[{}]", items.iter().map(literal).collect::<Vec<_>>().join(",")),
        other => other.to_string(),
    }
}
