//! A risk stops a pipeline only where the failure is nearly sure.

mod common;

use common::repository::explained;
use common::{plan, update};
use serde_json::{Value, json};

fn confidences(source: &str, changes: Vec<Value>) -> Vec<&'static str> {
    let report = explained("", &[("main.tf", source), ("plan.json", &plan(changes, json!({})).to_string())]);
    report.risks.iter().map(|risk| risk.confidence.as_str()).collect()
}

fn change(address: &str, actions: &[&str], before: Value, after: Value, unknown: Value) -> Value {
    json!({ "address": address, "change": { "actions": actions, "before": before, "after": after, "after_unknown": unknown } })
}

#[test]
fn a_build_step_is_likely_only_for_its_artefact_and_with_new_inputs() {
    let risks = |command: &str, file: &str, trigger: Value| {
        let source = format!(
            "resource \"null_resource\" \"build\" {{\n  provisioner \"local-exec\" {{\n    command = \"{command}\"\n  }}\n}}\n\
             resource \"a_b\" \"c\" {{\n  hash       = filemd5(\"{file}\")\n  depends_on = [null_resource.build]\n}}\n"
        );
        let [before, after, unknown] =
            [json!("1"), trigger.clone(), json!(trigger.is_null())].map(|v| json!({ "triggers": { "v": v } }));
        let build = change("null_resource.build", &["delete", "create"], before, after, unknown);
        confidences(
            &source,
            vec![build, update("a_b.c", json!({ "hash": "x", "n": 1 }), json!({ "hash": "x", "n": 2 }))],
        )
    };
    assert_eq!(risks("make", "out/app.zip", json!("2")), ["likely"]);
    assert_eq!(risks("render > out/app.yaml", "out/app.yaml", json!("2")), ["likely"]);
    assert_eq!(risks("make", "policy.json", json!("2")), ["possible"]);
    assert_eq!(risks("make", "out/app.zip", Value::Null), ["possible"]);
}

#[test]
fn a_document_that_a_create_fills_in_is_likely_only_where_all_of_it_is_used() {
    let (document, whole) = (r#"[{"name":"web"}]"#, "aws_ecs_task_definition.t.container_definitions");
    let risks = |expression: &str, planned: &str| {
        let source = format!(
            "resource \"aws_ecs_task_definition\" \"t\" {{\n  container_definitions = var.c\n}}\nresource \"a_b\" \"c\" {{\n  v = {expression}\n}}\n"
        );
        let create = |address, after| change(address, &["create"], Value::Null, after, json!({}));
        let task = create("aws_ecs_task_definition.t", json!({ "container_definitions": document }));
        confidences(&source, vec![task, create("a_b.c", json!({ "v": planned }))])
    };
    assert_eq!(risks(whole, document), ["likely"]);
    assert_eq!(risks(&format!("jsondecode({whole})[0].name"), "web"), ["possible"]);
}
