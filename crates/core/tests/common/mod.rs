#![allow(dead_code, reason = "each test file uses its own part")]

pub mod repository;
pub mod values;

use planwhy_core::{Options, Report};
use serde_json::{Value, json};

pub fn report(inputs: &[&str]) -> Report {
    planwhy_core::explain(inputs, &Options::default()).unwrap()
}

/// The detail of an inconsistent final plan, on one line.
pub fn detail(address: &str, problem: &str) -> String {
    format!(
        "When expanding the plan for {address} to include new values learned so far during apply, provider \
         \"registry.terraform.io/hashicorp/aws\" produced an invalid new value for {problem}."
    )
}

pub fn error(address: &str, path: &str, before: &str, after: &str) -> String {
    let problem = format!("{path}: was cty.StringVal({before:?}), but now cty.StringVal({after:?})");
    format!("Error: Provider produced inconsistent final plan\n\n{}\n\n", detail(address, &problem))
}

pub fn update(address: &str, before: Value, after: Value) -> Value {
    json!({ "address": address, "change": { "actions": ["update"], "before": before, "after": after } })
}

pub fn change(address: &str, actions: &[&str], before: Value, after: Value, unknown: Value) -> Value {
    json!({ "address": address, "change": { "actions": actions, "before": before, "after": after, "after_unknown": unknown } })
}

pub fn plan(changes: Vec<Value>, root_module: Value) -> Value {
    json!({ "format_version": "1.2", "terraform_version": "1.9.8", "resource_changes": changes, "configuration": { "root_module": root_module } })
}
