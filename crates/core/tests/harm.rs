//! Sources in which the obvious patch does harm. It must be withheld, or name who is hurt.

mod common;

use common::error;
use common::repository::{Files, applied, explained};
use planwhy_core::report::{Danger, Workaround};

fn cure(log: &str, files: Files<'_>, method: &str) -> Workaround {
    let mut all = explained(log, files).incidents.remove(0).workarounds.into_iter();
    all.find(|one| one.method == method && one.effect.as_str() == "cures").unwrap()
}

/// The cure for a parameter's version in an object that is updated in place.
fn for_stale_version(object: &str, victim: &str, other: &str) -> Workaround {
    let source = format!(
        "resource \"aws_ssm_parameter\" \"p\" {{\n  insecure_value = var.v\n}}\n{object}\nresource \"x_y\" \"z\" {{\n  {other}\n}}\n"
    );
    let log = "aws_ssm_parameter.p: Modifying...\n".to_owned() + &error(victim, ".content", "1", "2");
    cure(&log, &[("main.tf", &source)], "")
}

#[test]
fn an_unknown_value_is_followed_through_the_resource_that_takes_it() {
    let object = "resource \"aws_s3_object\" \"o\" {\n  key = \"k\"\n  content = aws_ssm_parameter.p.version\n}";
    for (other, is_safe) in [
        ("a = aws_s3_object.o.id", true),
        ("a = aws_s3_object.o.key", true),
        ("a = aws_s3_object.o.content", false),
        ("a = aws_s3_object.o.version_id", false),
        ("lifecycle {\n    replace_triggered_by = [aws_s3_object.o]\n  }", false),
    ] {
        let cure = for_stale_version(object, "aws_s3_object.o", other);
        assert_eq!((cure.risk == Danger::Safe, cure.cost.contains("x_y.z")), (is_safe, !is_safe), "{other}");
    }
}

#[test]
fn adopting_a_patch_can_replace_the_victims_other_instances() {
    let risk = |repetition: &str, key: &str| {
        let object = format!("resource \"a_b\" \"c\" {{\n  {repetition}\n  content = aws_ssm_parameter.p.version\n}}");
        for_stale_version(&object, &format!("a_b.c{key}"), "").risk
    };
    assert_eq!(risk("", ""), Danger::Safe);
    assert_eq!(risk("count = var.on ? 1 : 0", "[0]"), Danger::Safe);
    assert_eq!(risk("count = 2", "[0]"), Danger::Caution);
    assert_eq!(risk("for_each = var.all", "[\"a\"]"), Danger::Caution);
}

/// Whether the hash of the file `f` is taken from its writer.
fn is_taken_from_writer(writer: &str, reader: &str, key: &str, other: &str) -> bool {
    let source = format!(
        "resource \"local_file\" \"f\" {{\n  filename = \"f\"\n  {writer}\n}}\n\
         resource \"a_b\" \"c\" {{\n  {reader}\n  v = filemd5(\"f\")\n}}\n{other}"
    );
    let log = format!("local_file.f{key}: Creating...\n") + &error(&format!("a_b.c{key}"), ".v", "one", "two");
    cure(&log, &[("main.tf", &source)], "from-writer").patch.is_some()
}

#[test]
fn a_writer_is_indexed_only_where_it_has_the_readers_instances() {
    let writer = "count = var.on ? 1 : 0\n  content = var.text";
    assert!(is_taken_from_writer(writer, "count = var.on ? 1 : 0", "[0]", ""));
    assert!(!is_taken_from_writer(writer, "count = 2", "[0]", ""));
}

#[test]
fn contents_that_can_be_null_or_unknown_do_not_stand_for_the_file() {
    assert!(!is_taken_from_writer("content = var.text\n  source = var.file", "", "", ""));
    let counted = "resource \"x_y\" \"z\" {}\nresource \"x_y\" \"n\" {\n  count = length(a_b.c.v)\n}\n";
    assert!(is_taken_from_writer("content = var.text", "", "", counted));
    assert!(!is_taken_from_writer("content = x_y.z.address", "", "", counted));
}

#[test]
fn a_secret_of_a_caller_may_not_reach_a_plain_output() {
    let module = "variable \"text\" {}\nresource \"local_file\" \"f\" {\n  filename = \"f\"\n  content = var.text\n}\n\
        resource \"a_b\" \"c\" {\n  v = filemd5(\"f\")\n}\noutput \"hash\" {\n  value = a_b.c.v\n}\n";
    let has_patch = |is_sensitive: bool| {
        let root = format!(
            "variable \"s\" {{\n  sensitive = {is_sensitive}\n}}\nmodule \"m\" {{\n  source = \"./m\"\n  text = var.s\n}}\n\
             output \"hash\" {{\n  value = module.m.hash\n}}\n"
        );
        let log = "module.m.local_file.f: Creating...\n".to_owned() + &error("module.m.a_b.c", ".v", "one", "two");
        cure(&log, &[("main.tf", &root), ("m/main.tf", module)], "from-writer").patch.is_some()
    };
    assert_eq!([has_patch(false), has_patch(true)], [true, false]);
}

#[test]
fn an_input_takes_the_place_of_its_own_output_and_brings_its_marks() {
    let patched = |is_sensitive: bool| {
        let source = format!(
            "variable \"s\" {{\n  sensitive = {is_sensitive}\n}}\nresource \"terraform_data\" \"outputs\" {{\n  input = var.s\n}}\n\
             resource \"a_b\" \"c\" {{\n  days = terraform_data.outputs.output\n}}\noutput \"days\" {{\n  value = a_b.c.days\n}}\n"
        );
        let log = "terraform_data.outputs: Modifying...\n".to_owned() + &error("a_b.c", ".expires", "1", "28");
        let files = [("main.tf", source.as_str())];
        cure(&log, &files, "own-input").patch.map(|patch| applied(&patch, &files).remove(0))
    };
    assert!(patched(false).unwrap().contains("days = terraform_data.outputs.input\n"));
    assert_eq!(patched(true), None);
}

#[test]
fn a_read_of_the_very_object_keeps_its_depends_on() {
    let source = "resource \"x_y\" \"z\" {}\ndata \"x_y\" \"d\" {\n  depends_on = [x_y.z]\n}\nresource \"a_b\" \"c\" {\n  v = data.x_y.d.team\n}\n";
    let log =
        "x_y.z: Modifying...\ndata.x_y.d: Read complete after 0s\n".to_owned() + &error("a_b.c", ".v", "", "blue");
    let report = explained(&log, &[("main.tf", source)]);
    assert_eq!(report.incidents[0].causes[0].id, "deferred-data-source");
    assert!(report.incidents[0].workarounds.iter().all(|workaround| workaround.id != "remove-depends-on"));
}

#[test]
fn a_file_is_not_frozen_in_the_plan_while_a_step_can_write_it() {
    let source = "resource \"null_resource\" \"n\" {\n  provisioner \"local-exec\" {\n    command = \"make\"\n  }\n}\n\
        resource \"a_b\" \"c\" {\n  v = filemd5(\"f\")\n}\n";
    let has_patch = |progress: &str| {
        let log = progress.to_owned() + &error("a_b.c", ".v", "one", "two");
        cure(&log, &[("main.tf", source)], "read-once").patch.is_some()
    };
    assert_eq!([has_patch(""), has_patch("null_resource.n: Creating...\n")], [true, false]);
}

#[test]
fn a_value_keeps_its_guards_when_it_is_copied_beside_the_victim() {
    let trigger = |argument: &str| {
        let source = format!(
            "resource \"x_y\" \"z\" {{\n  for_each = var.some\n}}\nresource \"a_b\" \"c\" {{\n  for_each = var.all\n  {argument}\n}}\n"
        );
        let log = "x_y.z[\"a\"]: Creating...\nError: Provider produced inconsistent final plan\n\nWhen expanding the plan for \
            a_b.c[\"a\"] to include new values learned so far during apply, provider \"x\" changed the planned action from \
            Update to DeleteThenCreate.\n";
        let patch = cure(log, &[("main.tf", &source)], "beside-victim").patch?;
        Some(patch.split_once("triggers_replace = ")?.1.lines().next()?.to_owned())
    };
    for guarded in ["each.value.on ? x_y.z[each.key].id : null", "try(x_y.z[each.key].id, null)"] {
        assert_eq!(trigger(&format!("v = {guarded}")).as_deref(), Some(guarded));
    }
    let in_block =
        "dynamic \"b\" {\n    for_each = each.value.some\n    content {\n      v = x_y.z[each.key].id\n    }\n  }";
    assert_eq!(trigger(in_block), None);
}
