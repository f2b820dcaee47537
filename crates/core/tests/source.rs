//! Source is read, and a value is traced through it to the line where it arises.

mod common;

use common::repository::*;
use common::{error, report};
use planwhy_core::{Options, explain_named, share};

const LATEST: &str = "aws_launch_template.t.latest_version";
const OTHER: &str = "resource \"aws_launch_template\" \"other\" {}\n";

fn log() -> String {
    "aws_launch_template.other: Modifying... [id=lt-2]\n".to_owned()
        + &failure("aws_launch_template.t", "aws_autoscaling_group.g")
}

#[test]
fn only_the_wanted_part_of_each_kind_of_expression_is_followed() {
    for expression in [
        "{ a = OTHER, b = WANTED }.b",
        "merge({ v = OTHER }, { v = WANTED }).v",
        "lookup({ a = OTHER, b = WANTED }, \"b\", OTHER)",
        "try({}.missing, WANTED)",
        "1 > 2 ? OTHER : WANTED",
        "[OTHER, WANTED][1]",
        "{ for k, t in { a = aws_launch_template.other, b = aws_launch_template.t } : k => t.latest_version }[\"b\"]",
        "one(aws_launch_template.t[*].latest_version)",
        "\"${WANTED}\"",
    ] {
        let value = expression.replace("WANTED", LATEST).replace("OTHER", "aws_launch_template.other.latest_version");
        let locals = format!("locals {{\n  v = {value}\n}}\n{TEMPLATE}{OTHER}");
        let report = explained(&log(), &[("group.tf", &group("local.v")), ("main.tf", &locals)]);
        assert_eq!(
            blame(&report),
            (LATEST.to_owned(), vec!["group.tf:3".to_owned(), "main.tf:2".to_owned()]),
            "{value}"
        );
    }
}

#[test]
fn a_constant_clears_everything_upstream() {
    let incident = explained(&log(), &[("main.tf", &(group("\"7\"") + TEMPLATE))]).incidents.remove(0);
    assert_eq!(incident.culprit, None);
    assert_ne!(incident.causes[0].id, "stale-upstream-value");
}

#[test]
fn an_instance_stays_in_its_module_instance() {
    let log = "module.m[\"a\"].aws_launch_template.t: Modifying... [id=lt-0]\n".to_owned()
        + &failure("module.m[\"b\"].aws_launch_template.t", "module.m[\"b\"].aws_autoscaling_group.g");
    let call = "module \"m\" {\n  source   = \"./m\"\n  for_each = var.pools\n}\n";
    let report = explained(&log, &[("main.tf", call), ("m/main.tf", &(group(LATEST) + TEMPLATE))]);
    assert_eq!(blame(&report).0, format!("module.m[\"b\"].{LATEST}"));
}

#[test]
fn line_ends_a_byte_order_mark_and_a_bad_block_change_nothing() {
    let clean = group(LATEST) + TEMPLATE;
    let expected = blame(&explained(&log(), &[("main.tf", &clean)]));
    assert_eq!(expected.1, ["main.tf:3"]);
    assert_eq!(
        blame(&explained(&log(), &[("main.tf", &format!("\u{feff}{}", clean.replace('\n', "\r\n")))])),
        expected
    );
    let damaged = explained(&log(), &[("main.tf", &(clean + "resource \"a_b\" \"c\" {\n  x = = 1\n}\n"))]);
    assert_eq!(blame(&damaged), expected);
    assert!(damaged.notes.iter().any(|note| note.contains("main.tf") && note.contains("10")), "{:?}", damaged.notes);
}

#[test]
fn json_source_is_traced_and_never_patched() {
    let json = format!(
        r#"{{"resource": {{"aws_launch_template": {{"t": {{}}}},
            "aws_autoscaling_group": {{"g": {{"launch_template": {{"version": "${{{LATEST}}}"}}}}}}}}}}"#
    );
    let report = explained(&log(), &[("main.tf.json", &json)]);
    assert_eq!((blame(&report), report.patch.clone()), ((LATEST.to_owned(), vec!["main.tf.json:2".to_owned()]), None));
}

#[test]
fn abridged_source_among_prose_is_read() {
    let abridged = group(LATEST).replace("  launch_template {", "  ...\n  launch_template {");
    for (open, close) in [("```hcl\n", "```\n"), ("", "")] {
        let thread = format!("Here is my config:\n{open}{abridged}{close}and it fails with\n\n{}", log());
        assert_eq!(blame(&report(&[&thread])).0, LATEST);
    }
}

#[test]
fn an_installed_module_is_traced_and_never_patched() {
    let manifest = r#"{"Modules":[{"Key":"m","Source":"registry.terraform.io/a/b/aws","Dir":".terraform/modules/m"}]}"#;
    let files = [
        ("main.tf", "module \"m\" {\n  source = \"a/b/aws\"\n}\n"),
        (".terraform/modules/modules.json", manifest),
        (".terraform/modules/m/main.tf", &(group(LATEST) + TEMPLATE)),
    ];
    let report = explained(&failure("module.m.aws_launch_template.t", "module.m.aws_autoscaling_group.g"), &files);
    assert_eq!((blame(&report).1, report.patch.clone()), (vec![".terraform/modules/m/main.tf:3".to_owned()], None));
}

#[test]
fn the_root_that_declares_the_address_is_found_and_two_are_asked_about() {
    let declaring = group(LATEST) + TEMPLATE;
    let one = explained(&log(), &[("dns/main.tf", OTHER), ("web/main.tf", &declaring)]);
    assert_eq!(blame(&one).1, ["web/main.tf:3"]);
    let two = explained(&log(), &[("prod/main.tf", &declaring), ("stage/main.tf", &declaring)]);
    assert_eq!(two.patch, None);
    assert!(two.notes.iter().any(|note| note.contains("prod") && note.contains("stage")), "{:?}", two.notes);
}

#[test]
fn source_that_does_not_fit_is_not_used() {
    let report = explained(&log(), &[("main.tf", TEMPLATE)]);
    assert_eq!(blame(&report).1, [""; 0]);
    assert!(report.notes.iter().any(|note| note.contains("aws_autoscaling_group.g")), "{:?}", report.notes);
}

#[test]
fn sixty_nested_modules_are_read() {
    let call =
        |value: &str| format!("variable \"v\" {{}}\nmodule \"m\" {{\n  source = \"./m\"\n  v      = {value}\n}}\n");
    let texts: Vec<(String, String)> = (0..=60)
        .map(|depth| {
            let text = match depth {
                0 => call(LATEST) + TEMPLATE,
                60 => "variable \"v\" {}\n".to_owned() + &group("var.v"),
                _ => call("var.v"),
            };
            ("m/".repeat(depth) + "main.tf", text)
        })
        .collect();
    let files: Vec<_> = texts.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    let log = failure("aws_launch_template.t", &("module.m.".repeat(60) + "aws_autoscaling_group.g"));
    assert_eq!(blame(&explained(&log, &files)).0, LATEST);
}

#[test]
fn loops_of_modules_and_locals_end() {
    let looping = "module \"me\" {\n  source = \"./\"\n}\nlocals {\n  a = local.b\n  b = [local.a, local.a]\n}\n";
    assert_eq!(blame(&explained(&log(), &[("main.tf", &(group("local.a") + looping))])).0, "");
}

#[test]
fn an_error_in_a_local_finds_its_victim() {
    let log = "Error: Error in function call\n\n  on main.tf line 2, in locals:\n   2:   sum = filemd5(local_file.f.filename)\n\n\
        Call to function \"filemd5\" failed: function returned an inconsistent result.\n";
    let source = "locals {\n  sum = filemd5(local_file.f.filename)\n}\n\
        resource \"local_file\" \"f\" {\n  filename = \"f\"\n  content  = \"x\"\n}\n\
        resource \"a_b\" \"c\" {\n  etag = local.sum\n}\n";
    let report = explained(log, &[("main.tf", source)]);
    assert_eq!(report.incidents[0].address.as_deref(), Some("a_b.c"));
    assert!(blame(&report).0.starts_with("local_file.f"));
}

#[test]
fn a_link_carries_the_trail_and_no_other_source() {
    let source = group(LATEST) + TEMPLATE + "locals {\n  private = \"stays-home\"\n}\n";
    let (log, files) = (log(), [("main.tf", source.as_str()), ("x.auto.tfvars", "v = \"stays-home\"\n")]);
    let excerpt = share::excerpt_named(&inputs(&log, &files), &[]).unwrap();
    assert!(excerpt.is_faithful && !excerpt.text.contains("stays-home"), "{}", excerpt.text);
    assert_eq!(blame(&report(&[&excerpt.text])), (LATEST.to_owned(), vec!["main.tf:3".to_owned()]));
}

#[test]
fn source_alone_lists_what_will_fail_on_a_later_change() {
    let report = explained("", &[("main.tf", &(group(LATEST) + TEMPLATE))]);
    let [risk] = &report.risks[..] else { panic!("{:?}", report.risks) };
    assert_eq!((risk.address.as_str(), risk.confidence.as_str()), ("aws_autoscaling_group.g", "possible"));
    assert!(risk.summary.contains("`description`") && risk.patch.is_some());
    assert_eq!(explained("", &[("main.tf", &(group("\"$Latest\"") + TEMPLATE))]).risks, []);
}

#[test]
fn too_many_files_are_refused() {
    let names: Vec<String> = (0..=planwhy_core::source::MAX_SOURCE_FILES).map(|at| format!("{at}.tf")).collect();
    let files: Vec<_> = names.iter().map(|name| (name.as_str(), "")).collect();
    let refusal = explain_named(&inputs(&error("a_b.c", ".x", "1", "2"), &files), &Options::default());
    assert_eq!(refusal.unwrap_err(), planwhy_core::Error::TooManyFiles);
}

#[test]
fn an_argument_that_is_given_null_is_computed() {
    let source = group(LATEST) + &TEMPLATE.replace("description", "latest_version").replace("\"two\"", "null");
    let incident = explained(&log(), &[("main.tf", &source)]).incidents.remove(0);
    assert!(incident.verdict.contains("planned as unchanged"), "{}", incident.verdict);
}

#[test]
fn a_path_that_is_unknown_whenever_the_build_runs_is_no_risk() {
    let risks = |attribute: &str| {
        let source = format!(
            "resource \"null_resource\" \"b\" {{\n  triggers = {{ v = var.v }}\n  provisioner \"local-exec\" {{}}\n}}\n\
             resource \"a_b\" \"c\" {{\n  v = filemd5(\"${{null_resource.b.{attribute}}}.zip\")\n}}\n"
        );
        explained("", &[("main.tf", &source)]).risks.len()
    };
    assert_eq!(["triggers.v", "id"].map(risks), [1, 0]);
}

#[test]
fn a_null_inside_a_document_is_traced_to_the_delayed_read() {
    let source = "resource \"x_y\" \"z\" {}\ndata \"a_zone\" \"z\" {\n  depends_on = [x_y.z]\n}\n\
        resource \"a_b\" \"c\" {\n  v = jsonencode({ zone = data.a_zone.z.name })\n}\n";
    let error = common::error("a_b.c", ".v", r#"{"zone":null}"#, r#"{"zone":"eu"}"#);
    let log = format!("x_y.z: Modifying...\ndata.a_zone.z: Reading...\ndata.a_zone.z: Read complete after 1s\n{error}");
    let report = explained(&log, &[("main.tf", source)]);
    assert_eq!(report.incidents[0].causes[0].id, "deferred-data-source");
    assert_eq!(blame(&report).0, "data.a_zone.z.name");
}

#[test]
fn an_attribute_that_the_provider_computes_from_a_rewritten_file_blames_the_writer() {
    let cause = |upstream: &str| {
        let source = format!(
            "resource \"{upstream}\" \"f\" {{}}\nresource \"a_b\" \"c\" {{\n  depends_on = [{upstream}.f]\n}}\n"
        );
        let log = format!("{upstream}.f: Creating...\n{}", common::error("a_b.c", ".version", "0.1.0", "0.2.0"));
        explained(&log, &[("main.tf", &source)]).incidents[0].causes[0].id.clone()
    };
    assert_eq!([cause("local_file"), cause("x_y")], ["changing-input", "computed-misplanned"]);
}
