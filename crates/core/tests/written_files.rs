//! A file that the plan reads stops a pipeline only where the apply is nearly sure to give it new bytes.

mod common;

use common::repository::{confidences, explained};
use common::{change, update};
use serde_json::{Value, json};

const REPLACE: &[&str] = &["delete", "create"];

/// The risks of a reader of `conf/NAME`, where each instance of a `local_file` writes one such file.
fn risks(read: &str, others: &str, changes: Vec<Value>) -> Vec<&'static str> {
    let source = format!(
        "resource \"local_file\" \"f\" {{\n  for_each = var.files\n  filename = \"conf/${{each.key}}\"\n  content  = each.value\n}}\n\
         resource \"a_b\" \"c\" {{\n  v = {read}\n  depends_on = [local_file.f]\n}}\n{others}"
    );
    let reader = update("a_b.c", json!({ "v": "x", "n": 1 }), json!({ "v": "x", "n": 2 }));
    confidences(&source, changes.into_iter().chain([reader]).collect())
}

fn written(name: &str, before: Option<&str>, after: &str) -> Value {
    let file = |content: &str| json!({ "filename": format!("conf/{name}"), "content": content });
    let actions = if before.is_some() { REPLACE } else { &["create"] };
    change(&format!("local_file.f[{name:?}]"), actions, before.map_or(Value::Null, file), file(after), json!({}))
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
    assert_eq!(risks("sh render.sh ./out", "out/app.yaml", json!("2")), ["likely"]);
    assert_eq!(risks("ssh-keygen -f key", "key.pub", json!("2")), ["likely"]);
    assert_eq!(risks("make", "policy.json", json!("2")), [""; 0]);
    assert_eq!(risks("make", "out/app.zip", Value::Null), ["possible"]);
}

#[test]
fn a_step_does_not_build_the_file_whose_hash_runs_it() {
    let risks = |trigger: &str| {
        let source = format!(
            "resource \"x_y\" \"z\" {{}}\nlocals {{\n  file = \"out/${{x_y.z.name}}\"\n}}\n\
             resource \"terraform_data\" \"first\" {{\n  triggers_replace = {trigger}\n  provisioner \"local-exec\" {{\n    command = \"bash run.sh\"\n  }}\n}}\n\
             resource \"a_b\" \"c\" {{\n  hash       = filemd5(local.file)\n  depends_on = [terraform_data.first]\n}}\n"
        );
        explained("", &[("main.tf", &source)]).risks.len()
    };
    assert_eq!([risks("var.release"), risks("filemd5(local.file)")], [1, 0]);
}

#[test]
fn a_fallback_means_that_a_new_file_is_missing() {
    let path = "local_file.f[\"a\"].filename";
    let of_new_file = |read: String| risks(&read, "", vec![written("a", None, "1")]);
    assert_eq!(of_new_file(format!("try(file({path}), \"\")")), ["likely"]);
    assert_eq!(of_new_file(format!("fileexists({path}) ? filemd5({path}) : null")), ["likely"]);
    assert_eq!(of_new_file(format!("file({path})")), ["possible"]);
}

#[test]
fn a_file_that_is_written_again_with_the_same_contents_is_no_risk() {
    let of_contents = |new| risks("filemd5(local_file.f[\"a\"].filename)", "", vec![written("a", Some("1"), new)]);
    assert_eq!(of_contents("2"), ["likely"]);
    assert!(of_contents("1").is_empty());
}

#[test]
fn a_listing_changes_only_with_a_file_that_fits_its_pattern() {
    for read in
        [r#"fileset("conf", "*.yml")"#, r#"join("", [for f in fileset("conf", "*.yml") : filemd5("conf/${f}")])"#]
    {
        assert_eq!(risks(read, "", vec![written("a.yml", None, "1")]), ["likely"], "{read}");
        assert!(!risks(read, "", vec![written("README", None, "1")]).contains(&"likely"), "{read}");
    }
}

#[test]
fn an_archive_changes_only_with_a_file_in_its_folder() {
    let archive = "data \"archive_file\" \"z\" {\n  source_dir = var.folder\n  output_path = \"z.zip\"\n  depends_on = [local_file.f]\n}\n";
    let of_folder = |folder: &str| {
        let packed = json!({ "source_dir": folder, "output_path": "z.zip" });
        let read = change("data.archive_file.z", &["read"], Value::Null, packed, json!({}));
        risks("filemd5(data.archive_file.z.output_path)", archive, vec![read, written("a", Some("1"), "2")])
    };
    assert_eq!(of_folder("./conf"), ["likely"]);
    assert_eq!(of_folder("./config"), ["possible"]);
}

#[test]
fn a_new_resource_can_write_a_file_that_the_plan_has_read() {
    let risks = |read: &str, planned: Value| {
        let source = format!(
            "resource \"local_file\" \"f\" {{\n  filename = \"a.conf\"\n  content = \"one\"\n}}\n\
             resource \"a_b\" \"c\" {{\n  v = {read}\n  depends_on = [local_file.f]\n}}\n"
        );
        let file = change(
            "local_file.f",
            &["create"],
            Value::Null,
            json!({ "filename": "a.conf", "content": "one" }),
            json!({}),
        );
        confidences(
            &source,
            vec![file, update("a_b.c", json!({ "v": planned, "n": 1 }), json!({ "v": planned, "n": 2 }))],
        )
    };
    for (read, of_file, of_none) in [
        (r#"fileexists("a.conf") ? filemd5("a.conf") : null"#, json!("f97c5d29941bfb1b2fdab0874906ab82"), Value::Null),
        (r#"try(file("a.conf"), "")"#, json!("one"), json!("")),
        (r#"fileset(".", "*.conf")"#, json!(["a.conf"]), json!([])),
    ] {
        assert_eq!([risks(read, of_file), risks(read, of_none)], [["possible"], ["likely"]], "{read}");
    }
}
