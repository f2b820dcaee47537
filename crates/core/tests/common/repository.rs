//! Source as a list of named files, and patches applied to it by git.

use std::path::Path;
use std::process::Command;

use planwhy_core::{Input, Options, Report};
use serde_json::{Value, json};

pub type Files<'f> = &'f [(&'f str, &'f str)];

pub const TEMPLATE: &str = "resource \"aws_launch_template\" \"t\" {\n  description = \"two\"\n}\n";

/// A log in which the launch template is updated, and the group at `address` then fails.
pub fn failure(template: &str, address: &str) -> String {
    format!("{template}: Modifying... [id=lt-1]\n{}", super::error(address, ".launch_template[0].version", "7", "8"))
}

pub fn group(version: &str) -> String {
    format!("resource \"aws_autoscaling_group\" \"g\" {{\n  launch_template {{\n    version = {version}\n  }}\n}}\n")
}

pub fn inputs<'i>(log: &'i str, files: Files<'i>) -> Vec<Input<'i>> {
    let log = (!log.is_empty()).then_some(("apply.log", log));
    log.iter().chain(files).map(|(name, text)| Input::new(name, text)).collect()
}

pub fn explained(log: &str, files: Files<'_>) -> Report {
    planwhy_core::explain_named(&inputs(log, files), &Options::default()).unwrap()
}

/// How sure each risk of a plan is.
pub fn confidences(source: &str, changes: Vec<Value>) -> Vec<&'static str> {
    let report = explained("", &[("main.tf", source), ("plan.json", &super::plan(changes, json!({})).to_string())]);
    report.risks.iter().map(|risk| risk.confidence.as_str()).collect()
}

/// The first incident's culprit, and its trail as `file:line`.
pub fn blame(report: &Report) -> (String, Vec<String>) {
    let incident = &report.incidents[0];
    let culprit = incident.culprit.iter().map(|culprit| format!("{}{}", culprit.address, culprit.path)).collect();
    (culprit, incident.trail.iter().map(|step| format!("{}:{}", step.file, step.line)).collect())
}

/// The files after `git apply`, which runs in a subfolder of a repository, where git passes over some patches.
pub fn applied(patch: &str, files: Files<'_>) -> Vec<String> {
    let repository = tempfile::tempdir().unwrap();
    let folder = repository.path().join("infra");
    for (name, text) in files.iter().chain(&[("fix.patch", patch)]) {
        std::fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.join(name), text).unwrap();
    }
    git(repository.path(), &["init", "--quiet"]);
    git(&folder, &["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn", "fix.patch"]);
    files.iter().map(|(name, _)| std::fs::read_to_string(folder.join(name)).unwrap()).collect()
}

fn git(folder: &Path, arguments: &[&str]) {
    let output = Command::new("git").args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
