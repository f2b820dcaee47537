//! Has the real CLI print errors for random values, and checks that planwhy gives those values back.

#[path = "../../../crates/core/tests/common/values.rs"]
mod values;

use anyhow::{Context, Result, ensure};
use planwhy_core::Options;
use xtask::process::Limited;

use crate::workspace::Workspace;

/// Later Terraform releases notice the changed file first, and print no value.
pub const CLIS: [(&str, &str); 2] = [("terraform", "1.5.7"), ("opentofu", "1.11.5")];

/// Each with the options that select it.
pub const FORMATS: [(&str, &str); 3] = [("colour", ""), ("no-color", "-no-color"), ("json", "-json")];

const CONFIGURATION: &str = r#"
locals {
  file = jsondecode(file("values.json"))
}

resource "terraform_data" "case" {
  count = length(local.file.values)
  input = local.file.is_set ? local.file.values[count.index] : null
}
"#;

pub fn check((cli, version): (&str, &str), options: &str, cases: u64) -> Result<()> {
    let workspace = Workspace::new("oracle", &[(cli.to_owned(), version.to_owned())].into())?;
    let values: Vec<String> =
        (0..cases).map(|seed| values::value(&mut fastrand::Rng::with_seed(seed), 0).json()).collect();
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
    for (seed, expected) in values.iter().enumerate() {
        let incident = report.incidents.iter().find(|one| one.address == Some(format!("terraform_data.case[{seed}]")));
        let finding = incident.and_then(|one| one.findings.iter().find(|finding| finding.path == ".input"));
        let read = serde_json::to_string(&finding.with_context(|| format!("seed {seed} has no finding"))?.after)?;
        ensure!(comparable(&read) == comparable(expected), "seed {seed}:\n  printed {expected}\n  read as {read}");
    }
    Ok(())
}
