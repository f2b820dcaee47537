//! What a failed apply really did to its resource, by the state file and the apply's own output.

use std::collections::BTreeMap;

use anyhow::Result;
use planwhy_core::report::Outcome;
use serde_json::Value;

use crate::workspace::Workspace;

/// Each managed instance's entry in state, by address.
pub fn instances(workspace: &Workspace) -> Result<BTreeMap<String, Value>> {
    let mut instances = BTreeMap::new();
    let Ok(text) = std::fs::read_to_string(workspace.file("terraform.tfstate")) else { return Ok(instances) };
    let state: Value = serde_json::from_str(&text)?;
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let text = |value: &Value, end: &str| value.as_str().map(|text| format!("{text}{end}")).unwrap_or_default();
    for resource in list(&state["resources"]).iter().filter(|resource| resource["mode"] == "managed") {
        let name = text(&resource["module"], ".") + &text(&resource["type"], ".") + &text(&resource["name"], "");
        for instance in list(&resource["instances"]) {
            let key = instance.get("index_key").map(|key| format!("[{key}]")).unwrap_or_default();
            instances.entry(name.clone() + &key).or_insert(instance);
        }
    }
    Ok(instances)
}

pub fn outcome(address: &str, before: Option<&Value>, after: Option<&Value>, output: &str) -> Outcome {
    let was_started = ["Creating...", "Modifying..."].iter().any(|step| output.contains(&format!("{address}: {step}")));
    match after {
        Some(instance) if instance["status"] == "tainted" => Outcome::Tainted,
        Some(instance) if instance.get("deposed").is_some() => Outcome::Deposed,
        Some(_) if was_started => Outcome::Applied,
        None if was_started => Outcome::MissingFromState,
        None if before.is_some() => Outcome::Destroyed,
        _ => Outcome::Untouched,
    }
}

/// The instances that an apply's output shows being destroyed, deposed objects included.
pub fn destroyed(output: &str) -> impl Iterator<Item = &str> {
    output.lines().filter_map(|line| line.split_once(": Destruction complete")?.0.split(" (deposed").next())
}
