//! Has the real CLI print errors for random values, and checks that planwhy gives those values back.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, ensure};
use planwhy_core::Options;
use proptest::collection::{btree_map, vec};
use proptest::prelude::{Just, Strategy, any, prop_oneof};
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use xtask::process::Limited;

use crate::workspace::Workspace;

/// Later Terraform releases notice the changed file first, and print no value.
pub const CLIS: [(&str, &str); 2] = [("terraform", "1.5.7"), ("opentofu", "1.11.5")];

/// Each with the options that select it.
pub const FORMATS: [(&str, &str); 3] = [("colour", ""), ("no-color", "-no-color"), ("json", "-json")];

pub const VALUES: usize = 100;

const CONFIGURATION: &str = r#"
locals {
  file = jsondecode(file("values.json"))
}

resource "terraform_data" "case" {
  count = length(local.file.values)
  input = local.file.is_set ? local.file.values[count.index] : null
}
"#;

/// What a parser could mistake for syntax.
const WORDS: [&str; 32] = [
    "alpha",
    "it's",
    "\"",
    "\\",
    "\\n",
    "\n",
    "\t",
    "\r\n",
    "\u{1b}[31m",
    "[0m",
    "\u{a0}",
    "é",
    "日本語",
    "🙂",
    "│",
    "|",
    ">",
    "\")",
    "),",
    "}",
    "cty.StringVal(\"x\")",
    ", but now",
    "Error:",
    "null",
    "2024-01-02T03:04:05Z",
    "12:30:45",
    "${a}",
    "%{b}",
    "<b>",
    "`",
    "[job]",
    "a.b",
];

fn text() -> impl Strategy<Value = String> {
    (vec(select(&WORDS[..]), 0..14), select(&["", " ", " ", " "][..])).prop_map(|(words, gap)| words.join(gap))
}

/// JSON as the report writes it: compact, with sorted keys and every digit. Never null at the top.
fn json() -> impl Strategy<Value = String> {
    let quoted = |text: String| serde_json::Value::from(text).to_string();
    let plain = prop_oneof![
        1 => any::<bool>().prop_map(|flag| flag.to_string()),
        1 => "-?[1-9][0-9]{0,39}|[1-9][0-9]{0,2}\\.[0-9]{0,3}5",
        4 => text().prop_map(quoted),
    ];
    plain.prop_recursive(3, 16, 4, move |inner| {
        let inner = prop_oneof![1 => Just("null".to_owned()), 9 => inner];
        let object = move |members: BTreeMap<String, String>| {
            let members: Vec<_> = members.into_iter().map(|(key, value)| format!("{}:{value}", quoted(key))).collect();
            format!("{{{}}}", members.join(","))
        };
        prop_oneof![
            vec(inner.clone(), 0..4).prop_map(|items| format!("[{}]", items.join(","))),
            btree_map(text().prop_map(|key| format!("k{key}")), inner, 0..4).prop_map(object),
        ]
    })
}

/// One apply takes all the values, which are the same in every run.
pub fn check((cli, version): (&str, &str), options: &str) -> Result<()> {
    let workspace = Workspace::new("oracle", &[(cli.to_owned(), version.to_owned())].into())?;
    let drawn = vec(json(), VALUES).new_tree(&mut TestRunner::deterministic());
    let values = drawn.map_err(|reason| anyhow!("{reason}"))?.current();
    let write = |is_set: bool| {
        std::fs::write(
            workspace.file("values.json"),
            format!("{{\"is_set\":{is_set},\"values\":[{}]}}", values.join(",")),
        )
    };
    std::fs::write(workspace.file("main.tf"), CONFIGURATION)?;
    write(false)?;
    workspace.plan(None)?;
    write(true)?;
    let (_, output) = workspace.cli(&format!("apply {options} tfplan")).env_remove("TF_CLI_ARGS_apply").capture(10)?;
    let report = planwhy_core::explain(&[&output], &Options::default()).with_context(|| output.clone())?;
    // Wrapping loses runs of spaces, which only the JSON stream keeps.
    let comparable = |json: &str| {
        if options == "-json" {
            json.to_owned()
        } else {
            json.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
        }
    };
    for (index, expected) in values.iter().enumerate() {
        let incident = report.incidents.iter().find(|one| one.address == Some(format!("terraform_data.case[{index}]")));
        let finding = incident.and_then(|one| one.findings.iter().find(|finding| finding.path == ".input"));
        let read = serde_json::to_string(&finding.with_context(|| format!("value {index} has no finding"))?.after)?;
        ensure!(comparable(&read) == comparable(expected), "value {index}:\n  printed {expected}\n  read as {read}");
    }
    Ok(())
}
