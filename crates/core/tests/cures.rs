//! A cure is chosen by where the trail ends, and needs no knowledge of the provider.

mod common;

use common::repository::{applied, explained};
use common::{detail, error};

const HASHES: [&str; 2] = ["9e107d9d372bb6826bd81d3542a419d6", "e4d909c290d0fb1ca068ffaddf22cbd0"];

/// The first cause, and the source after the first patch.
fn cured(log: &str, source: &str) -> (String, Option<String>) {
    let files = [("main.tf", source)];
    let incident = &explained(log, &files).incidents[0];
    let patch = incident.workarounds.iter().find_map(|workaround| workaround.patch.as_deref());
    (incident.causes[0].id.clone(), patch.map(|patch| applied(patch, &files).remove(0)))
}

fn reader(value: &str) -> String {
    format!("resource \"a_b\" \"c\" {{\n  v = {value}\n}}\n")
}

#[test]
fn a_null_of_a_create_stays_unknown_until_then() {
    let source = |value: &str| "resource \"x_y\" \"z\" {\n  count = 1\n}\n".to_owned() + &reader(value);
    let log = |before, after| "x_y.z[0]: Creating...\n".to_owned() + &error("a_b.c", ".v", before, after);
    assert_eq!(
        cured(&log(r#"{"n":null}"#, r#"{"n":""}"#), &source("jsonencode({ n = x_y.z[0].note })")),
        ("null-vs-empty".into(), Some(source("jsonencode({ n = element([x_y.z[0].note], length(x_y.z[0].id)) })")))
    );
    assert_eq!(
        cured(&log(HASHES[0], HASHES[1]), &source("md5(jsonencode(x_y.z[*].note))")).1,
        Some(source(r#"md5(jsonencode(element([x_y.z[*].note], length(join("", x_y.z[*].id)))))"#))
    );
}

#[test]
fn where_either_of_two_resources_can_be_the_culprit_the_patch_covers_both() {
    let upstream = "resource \"x_y\" \"this\" {\n  body = var.a\n}\nresource \"x_w\" \"this\" {\n  body = var.b\n}\n";
    let log =
        "x_y.this: Modifying...\nx_w.this: Modifying...\n".to_owned() + &error("a_b.c", ".v", HASHES[0], HASHES[1]);
    let source = upstream.to_owned() + &reader(r#"md5("${x_y.this.revision}${x_w.this.revision}")"#);
    assert_eq!(explained(&log, &[("main.tf", &source)]).incidents[0].culprit, None);
    let result = cured(&log, &source).1.unwrap();
    for name in ["x_y", "x_w"] {
        assert!(result.contains(&format!("[{name}.this.revision], length(terraform_data.{name}_this_changed.id)")));
        assert!(result.contains(&format!("      {name}.this.body,\n")), "{result}");
    }
}

#[test]
fn an_output_that_repeats_a_known_input_is_taken_from_that() {
    let source = |input: &str, attribute: &str| {
        format!(
            "resource \"x_y\" \"z\" {{}}\nresource \"terraform_data\" \"d\" {{\n  input = {{ days = {input} }}\n}}\n"
        ) + &reader(&format!("terraform_data.d.{attribute}.days"))
    };
    let log = "terraform_data.d: Modifying...\n".to_owned() + &error("a_b.c", ".expires", "1", "28");
    assert_eq!(
        cured(&log, &source("var.days", "output")),
        ("computed-misplanned".into(), Some(source("var.days", "input")))
    );
    assert_eq!(cured(&log, &source("x_y.z.days", "output")).1, None);
}

#[test]
fn a_listing_waits_for_all_instances_that_write_into_its_folder() {
    let source = |folder: &str| {
        "resource \"local_file\" \"f\" {\n  for_each = var.files\n  filename = \"conf/${each.key}.yml\"\n}\n".to_owned()
            + &reader(&format!(
                "[for f in fileset({folder}, \"*.yml\") : filemd5(\"conf/${{f}}\")]\n  depends_on = [local_file.f]"
            ))
    };
    let log = "local_file.f[\"a\"]: Creating...\nlocal_file.f[\"b\"]: Creating...\n\nError: Error in function call\n\n  \
        on main.tf line 6, in resource \"a_b\" \"c\":\n   6:   v = []\n\n\
        Call to function \"fileset\" failed: function returned an inconsistent result.\n";
    let waiting = r#"element(["conf"], length(join("", values(local_file.f)[*].id)))"#;
    assert_eq!(cured(log, &source("\"conf\"")).1, Some(source(waiting)));
}

#[test]
fn a_first_block_that_holds_a_new_value_was_dropped_from_the_plan() {
    let source = "resource \"x_y\" \"z\" {}\nresource \"a_b\" \"c\" {\n  env {\n    v = x_y.z.arn\n  }\n}\n";
    let problem = detail("a_b.c", ".env: block count changed from 0 to 1");
    let log = format!("x_y.z: Creating...\nError: Provider produced inconsistent final plan\n\n{problem}\n");
    assert_eq!(cured(&log, source).0, "unknown-input-dropped");
}

#[test]
fn a_call_that_reads_other_files_too_keeps_its_path() {
    let writer = "resource \"local_file\" \"f\" {\n  filename = \"f\"\n  content = var.text\n}\n";
    let log = |victim| "local_file.f: Creating...\n".to_owned() + &error(victim, ".v", "one", "two");
    let of_each = r#"file(each.value)
  for_each = { a = local_file.f.filename, b = "${path.module}/b" }"#;
    for (victim, read) in [
        ("a_b.c", r#"join("", [for f in ["${path.module}/b", local_file.f.filename] : file(f)])"#),
        ("a_b.c", r#"join("", [for f in concat(var.more, [local_file.f.filename]) : file(f)])"#),
        ("a_b.c", r#"join("", [for f in ["b", "f"] : file(f)])"#),
        ("a_b.c[\"a\"]", of_each),
        ("a_b.c[\"f\"]", "file(each.key)\n  for_each = toset([\"b\", \"f\"])"),
    ] {
        let result = cured(&log(victim), &(writer.to_owned() + &reader(read))).1.unwrap_or_default();
        assert!(!result.contains("local_file.f.content"), "{result}");
    }
}

#[test]
fn a_fallback_waits_for_a_late_read_too() {
    let source = |value: &str| {
        "resource \"x_y\" \"z\" {}\ndata \"x_y\" \"d\" {\n  depends_on = [x_y.z]\n}\n".to_owned() + &reader(value)
    };
    let log = "x_y.z: Modifying...\ndata.x_y.d: Read complete after 0s\n".to_owned()
        + "Error: Provider produced inconsistent final plan\n\n"
        + &detail("a_b.c", r#".v: was cty.StringVal("none"), but now cty.StringVal("blue")"#);
    let read = r#"try(data.x_y.d.labels["team"], "none")"#;
    let waiting = format!(r#"element([{read}], length(try(data.x_y.d.id, "")))"#);
    assert_eq!(cured(&log, &source(read)), ("deferred-data-source".into(), Some(source(&waiting))));
}

#[test]
fn a_template_that_is_given_a_whole_resource_is_not_the_suspect() {
    let source = "resource \"x_y\" \"z\" {\n  size = var.size\n}\n".to_owned()
        + &reader(r#"templatefile("t", { host = x_y.z })"#);
    let (cause, result) = cured(&("x_y.z: Modifying...\n".to_owned() + &error("a_b.c", ".v", "ip=a", "ip=b")), &source);
    assert_eq!(cause, "stale-upstream-value");
    assert!(result.unwrap().contains("{ host = element([x_y.z], length(terraform_data.z_changed.id)) }"));
}

#[test]
fn a_value_from_outside_is_converted_on_its_way_in() {
    for (given, problem, converted) in [
        ("var.v", r#"was cty.StringVal(""), but now null"#, r#"var.v == "" ? null : var.v"#),
        ("var.v", r#"was null, but now cty.StringVal("")"#, r#"var.v == null ? "" : var.v"#),
        ("var.v", "was cty.ListValEmpty(cty.String), but now null", "try(length(var.v), 0) == 0 ? null : var.v"),
        (
            "var.v",
            r#"was cty.StringVal("a.b."), but now cty.StringVal("a.b")"#,
            r#"var.v == null ? null : trimsuffix(var.v, ".")"#,
        ),
        (r#""x-${var.v}""#, r#"was cty.StringVal("x-Web"), but now cty.StringVal("x-web")"#, r#"lower("x-${var.v}")"#),
    ] {
        let log = format!(
            "Error: Provider produced inconsistent result after apply\n\nWhen applying changes to a_b.c, provider \
             \"registry.terraform.io/x/a\" produced an unexpected new value: .v: {problem}.\n"
        );
        let source = |value| "variable \"v\" {}\n".to_owned() + &reader(value);
        assert_eq!(cured(&log, &source(given)).1, Some(source(converted)));
    }
}

#[test]
fn a_function_error_is_not_put_on_an_instance_that_was_applied() {
    let source = |path: &str| {
        "resource \"local_file\" \"f\" {\n  filename = \"sql/b\"\n}\n".to_owned()
            + &reader(&format!("file({path})\n  for_each = var.names\n  depends_on = [local_file.f]"))
    };
    let log = "local_file.f: Creating...\na_b.c[\"a\"]: Modifying...\n\nError: Error in function call\n\n  \
        on main.tf line 5, in resource \"a_b\" \"c\":\n   5:   v = 0\n\n\
        Call to function \"file\" failed: function returned an inconsistent result.\n";
    let path = r#""sql/${each.key}""#;
    assert_eq!(explained(log, &[("main.tf", &source(path))]).incidents[0].address.as_deref(), Some("a_b.c"));
    assert_eq!(cured(log, &source(path)).1, Some(source(&format!("element([{path}], length(local_file.f.id))"))));
}

#[test]
fn a_path_is_followed_into_a_module_to_find_its_writer() {
    let root = "resource \"local_file\" \"f\" {\n  for_each = var.some\n  filename = \"conf/${each.key}\"\n}\n\
        module \"m\" {\n  source = \"./m\"\n  for_each = var.all\n  path = \"conf/${each.key}\"\n  depends_on = [local_file.f]\n}\n";
    let inner = "variable \"path\" {}\n".to_owned() + &reader("try(file(var.path), \"\")");
    let log = "local_file.f[\"a\"]: Creating...\n".to_owned() + &error("module.m[\"a\"].a_b.c", ".v", "", "x");
    let report = explained(&log, &[("main.tf", root), ("m/main.tf", &inner)]);
    assert_eq!(report.incidents[0].culprit.as_ref().unwrap().address, "local_file.f[\"a\"]");
}

#[test]
fn one_element_for_a_loop_over_a_copy_is_cured_by_the_input() {
    let source = |attribute: &str| {
        format!(
            "resource \"terraform_data\" \"d\" {{\n  input = var.all\n}}\nresource \"a_b\" \"c\" {{\n  dynamic \"rule\" {{\n    \
             for_each = terraform_data.d.{attribute}\n    content {{}}\n  }}\n}}\n"
        )
    };
    let problem = detail("a_b.c", ".rule: length changed from 1 to 2");
    let log = format!("terraform_data.d: Creating...\nError: Provider produced inconsistent final plan\n\n{problem}\n");
    assert_eq!(cured(&log, &source("output")), ("unknown-in-set".into(), Some(source("input"))));
}

#[test]
fn a_label_does_not_make_a_generation_unknown() {
    let deployment = "kubernetes_deployment_v1.d";
    let source = "resource \"kubernetes_deployment_v1\" \"d\" {\n  metadata {\n    name = \"d\"\n    labels = var.labels\n  }\n  spec {}\n}\n"
        .to_owned()
        + &reader(&format!("{deployment}.metadata[0].generation"));
    let result =
        cured(&(format!("{deployment}: Modifying...\n") + &error("a_b.c", ".v", "1", "2")), &source).1.unwrap();
    assert!(
        result.contains(&format!("[\n      {deployment}.metadata[0].name,\n      {deployment}.spec,\n    ]")),
        "{result}"
    );
}

#[test]
fn of_two_calls_of_a_module_the_one_with_a_written_file_is_the_victim() {
    let call = |name: &str, path: &str| format!("module \"{name}\" {{\n  source = \"./m\"\n  path = {path}\n}}\n");
    let root = "resource \"local_file\" \"f\" {\n  filename = \"f\"\n  content = var.text\n}\n".to_owned()
        + &call("a", "\"other\"")
        + &call("b", "local_file.f.filename");
    let inner = "variable \"path\" {}\n".to_owned() + &reader("file(var.path)");
    let files = [("main.tf", root.as_str()), ("m/main.tf", &inner)];
    let log = "local_file.f: Creating...\n\nError: Error in function call\n\n  on m/main.tf line 3, in resource \"a_b\" \"c\":\n   \
        3:   v = 0\n\nCall to function \"file\" failed: function returned an inconsistent result.\n";
    let incident = &explained(log, &files).incidents[0];
    assert_eq!(incident.address.as_deref(), Some("module.b.a_b.c"));
    let result = applied(incident.workarounds.iter().find_map(|one| one.patch.as_deref()).unwrap(), &files);
    assert_eq!(result[0].matches("file_written = local_file.f.id").count(), 1);
    assert!(
        result[1].contains("default = \"\"")
            && result[1].contains("file(element([var.path], length(var.file_written)))")
    );
}

#[test]
fn a_resource_waits_for_what_triggers_its_replacement() {
    let source = |path: &str| {
        "resource \"null_resource\" \"n\" {\n  provisioner \"local-exec\" {\n    command = \"sh make.sh out\"\n  }\n}\n"
            .to_owned()
            + &reader(&format!("file({path})\n  lifecycle {{\n    replace_triggered_by = [null_resource.n]\n  }}"))
    };
    let log = "null_resource.n: Creating...\n".to_owned() + &error("a_b.c", ".v", "one", "two");
    assert_eq!(cured(&log, &source(r#""out/f""#)).1, Some(source(r#"element(["out/f"], length(null_resource.n.id))"#)));
}

#[test]
fn an_output_that_repeats_an_input_is_unknown_and_never_stale() {
    let source = |attribute: &str| {
        format!(
            "resource \"terraform_data\" \"d\" {{\n  input = var.v\n}}\nresource \"aws_vpc\" \"v\" {{}}\n\
             provider \"aws\" {{\n  default_tags {{\n    tags = {{ a = terraform_data.d.{attribute} }}\n  }}\n}}\n"
        )
    };
    let problem = detail("aws_vpc.v", r#".tags_all: new element "a" has appeared"#);
    let log =
        format!("terraform_data.d: Modifying...\nError: Provider produced inconsistent final plan\n\n{problem}\n");
    assert_eq!(cured(&log, &source("output")), ("default-tags".into(), Some(source("input"))));
}
