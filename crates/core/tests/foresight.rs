//! A risk stops a pipeline only where the failure is nearly sure.

mod common;

use common::repository::confidences;
use common::{change, update};
use serde_json::{Value, json};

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

#[test]
fn a_field_that_the_server_leaves_out_is_likely_and_a_label_is_not_one() {
    let risks = |labels: Value, container: Value| {
        let manifest = json!({ "apiVersion": "v1", "kind": "Pod", "metadata": { "labels": labels }, "spec": { "containers": [container] } });
        confidences(
            "",
            vec![change("kubernetes_manifest.m", &["create"], Value::Null, json!({ "manifest": manifest }), json!({}))],
        )
    };
    assert_eq!(risks(json!({}), json!({ "env": [{ "name": "A", "value": "" }] })), ["likely"]);
    assert_eq!(risks(json!({}), json!({ "volumeMounts": [{ "readOnly": false }] })), ["likely"]);
    assert!(risks(json!({ "env": "" }), json!({ "args": [""], "resources": {} })).is_empty());
}

#[test]
fn a_null_in_a_document_is_likely_where_the_last_read_filled_it_in() {
    let source = "resource \"x_y\" \"z\" {}\ndata \"a_zone\" \"z\" {\n  depends_on = [x_y.z]\n}\n\
        resource \"a_b\" \"c\" {\n  v = jsonencode({ zone = data.a_zone.z.name })\n}\n";
    let risks = |before: &str| {
        let read = change("data.a_zone.z", &["read"], Value::Null, json!({ "name": null }), json!({}));
        let victim = update("a_b.c", json!({ "v": before, "n": 1 }), json!({ "v": r#"{"zone":null}"#, "n": 2 }));
        confidences(source, vec![update("x_y.z", json!({ "n": 1 }), json!({ "n": 2 })), read, victim])
    };
    assert_eq!(risks(r#"{"zone":"eu"}"#), ["likely"]);
    assert_eq!(risks(r#"{"zone":null}"#), ["possible"]);
}

#[test]
fn an_unlisted_version_is_likely_for_new_content_and_possible_for_a_setting() {
    let source = "resource \"x_y\" \"z\" {\n  body = var.body\n  size = var.size\n  rules = var.rules\n  tags = var.tags\n}\n\
        resource \"a_b\" \"c\" {\n  v = x_y.z.revision\n}\n";
    let risks = |argument: &str, new: &str| {
        let upstream =
            update("x_y.z", json!({ "revision": 7, argument: "a" }), json!({ "revision": 7, argument: new }));
        confidences(source, vec![upstream, update("a_b.c", json!({ "v": 7, "n": 1 }), json!({ "v": 7, "n": 2 }))])
    };
    assert_eq!(risks("body", "b"), ["likely"]);
    assert_eq!(risks("rules", r#"{"allow":[]}"#), ["likely"]);
    assert_eq!(risks("size", "large"), ["possible"]);
    assert!(risks("tags", "b").is_empty());
}

#[test]
fn a_value_that_holds_a_changed_argument_is_likely_for_any_provider() {
    let source = "resource \"x_y\" \"z\" {\n  name = var.name\n}\nresource \"a_b\" \"c\" {\n  v = x_y.z.address\n}\n";
    let risks = |address: &str| {
        let upstream = update(
            "x_y.z",
            json!({ "name": "orders-old", "address": address }),
            json!({ "name": "orders-new", "address": address }),
        );
        let victim = update("a_b.c", json!({ "v": address, "n": 1 }), json!({ "v": address, "n": 2 }));
        confidences(source, vec![upstream, victim])
    };
    assert_eq!(risks("https://host/orders-old"), ["likely"]);
    assert_eq!(risks("https://host/8842"), [""; 0]);
}

#[test]
fn a_new_null_is_weighed_by_what_state_holds_for_another_instance() {
    let source = "resource \"x_y\" \"z\" {\n  for_each = var.all\n}\n\
        resource \"a_b\" \"c\" {\n  v = jsonencode([for one in x_y.z : one.note])\n}\n";
    let risks = |held: Option<Value>| {
        let new = change("x_y.z[\"new\"]", &["create"], Value::Null, json!({ "note": null }), json!({}));
        let old = held.map(|held| json!({ "note": held }));
        let old = old.map(|old| change("x_y.z[\"old\"]", &["no-op"], old.clone(), old, json!({})));
        let victim = update("a_b.c", json!({ "v": "[]" }), json!({ "v": "[null]" }));
        confidences(source, [new, victim].into_iter().chain(old).collect())
    };
    assert_eq!(risks(Some(json!(""))), ["likely"]);
    assert_eq!(risks(None), ["possible"]);
    assert!(risks(Some(Value::Null)).is_empty());
}

#[test]
fn a_late_replacement_is_likely_where_any_value_forces_it_and_the_value_is_new() {
    let source = "resource \"x_y\" \"z\" {}\nresource \"aws_instance\" \"i\" {\n  user_data = x_y.z.script\n}\n";
    let risks = |actions: &[&str]| {
        let upstream = change("x_y.z", actions, json!({ "script": "a" }), json!({}), json!({ "script": true }));
        let [before, after] =
            [json!("a"), Value::Null].map(|v| json!({ "user_data": v, "user_data_replace_on_change": true }));
        confidences(
            source,
            vec![upstream, change("aws_instance.i", &["update"], before, after, json!({ "user_data": true }))],
        )
    };
    assert_eq!(risks(&["delete", "create"]), ["likely"]);
    assert_eq!(risks(&["update"]), ["possible"]);
}

#[test]
fn a_fallback_for_a_late_read_is_likely_where_it_takes_the_place_of_a_value() {
    let source = "resource \"x_y\" \"z\" {}\ndata \"a_zone\" \"z\" {\n  depends_on = [x_y.z]\n}\n\
        resource \"a_b\" \"c\" {\n  v = try(data.a_zone.z.labels.team, \"none\")\n}\n";
    let risks = |before: &str| {
        let read = change("data.a_zone.z", &["read"], Value::Null, json!({ "labels": null }), json!({}));
        let victim = update("a_b.c", json!({ "v": before, "n": 1 }), json!({ "v": "none", "n": 2 }));
        confidences(source, vec![update("x_y.z", json!({ "n": 1 }), json!({ "n": 2 })), read, victim])
    };
    assert_eq!(risks("blue"), ["likely"]);
    assert_eq!(risks("none"), ["possible"]);
}

#[test]
fn a_document_that_was_stored_with_more_fields_is_possible() {
    let source =
        "resource \"x_y\" \"z\" {\n  rules = var.rules\n}\nresource \"a_b\" \"c\" {\n  v = md5(x_y.z.rules)\n}\n";
    let risks = |stored: &str| {
        let upstream = update("x_y.z", json!({ "rules": stored }), json!({ "rules": r#"{"a":2}"# }));
        confidences(source, vec![upstream, update("a_b.c", json!({ "v": "x" }), json!({ "v": "y" }))])
    };
    assert_eq!(risks(r#"{"a":1,"mode":"auto"}"#), ["possible"]);
    assert!(risks(r#"{"a":1}"#).is_empty());
}

#[test]
fn a_manifest_is_weighed_by_the_type_of_each_field() {
    let causes = |kind: &str, spec: Value| {
        let manifest = json!({ "manifest": { "apiVersion": "v1", "kind": kind, "spec": spec } });
        let plan = common::plan(
            vec![change("kubernetes_manifest.m", &["create"], Value::Null, manifest, json!({}))],
            json!({}),
        );
        common::report(&[&plan.to_string()]).risks.into_iter().map(|risk| risk.cause).collect::<Vec<_>>()
    };
    assert_eq!(causes("Service", json!({ "clusterIP": "" })), ["server-default"]);
    assert_eq!(causes("Service", json!({ "ports": [{ "nodePort": 0 }] })), ["null-vs-empty"]);
    // The provider makes a text of it.
    assert!(causes("Pod", json!({ "containers": [{ "env": [{ "name": "A", "value": false }] }] })).is_empty());
}

#[test]
fn a_new_null_is_likely_where_the_sweep_saw_it_stored_as_empty() {
    let risks = |name: &str| {
        let source = format!(
            "resource \"aws_iam_role\" \"r\" {{}}\nresource \"a_b\" \"c\" {{\n  v = aws_iam_role.r.{name}\n}}\n"
        );
        let create = |address, after| change(address, &["create"], Value::Null, after, json!({}));
        confidences(
            &source,
            vec![create("aws_iam_role.r", json!({ name: null })), create("a_b.c", json!({ "v": null }))],
        )
    };
    assert_eq!(risks("permissions_boundary"), ["likely"]);
    assert_eq!(risks("tags"), ["possible"]);
}

#[test]
fn a_late_read_is_likely_where_the_plan_shows_the_object_that_it_finds() {
    let source = "resource \"x_y\" \"z\" {}\ndata \"x_y\" \"d\" {\n  name = \"web\"\n  depends_on = [x_y.z]\n}\n\
        resource \"a_b\" \"c\" {\n  v = coalesce(data.x_y.d.team, \"none\")\n}\n";
    let risks = |name: &str, team: &str| {
        let new = |address, actions, after| change(address, actions, Value::Null, after, json!({}));
        let object = new("x_y.z", &["create"], json!({ "name": name, "team": team }));
        let read = new("data.x_y.d", &["read"], json!({ "name": "web", "team": null }));
        confidences(source, vec![object, read, new("a_b.c", &["create"], json!({ "v": "none" }))])
    };
    assert_eq!(risks("web", "blue"), ["likely"]);
    assert_eq!(risks("web", "none"), ["possible"]);
    assert_eq!(risks("other", "blue"), ["possible"]);
}

#[test]
fn a_value_that_is_part_of_a_changed_argument_is_likely_if_that_part_goes() {
    let source =
        "resource \"x_y\" \"z\" {\n  text = var.text\n}\nresource \"a_b\" \"c\" {\n  v = x_y.z.parsed.key\n}\n";
    let risks = |new: &str| {
        let [before, after] =
            ["key=first-key n=1", new].map(|text| json!({ "text": text, "parsed": { "key": "first-key" } }));
        let victim = update("a_b.c", json!({ "v": "first-key", "n": 1 }), json!({ "v": "first-key", "n": 2 }));
        confidences(source, vec![update("x_y.z", before, after), victim])
    };
    assert_eq!(risks("key=other-key n=1"), ["likely"]);
    assert!(risks("key=first-key n=2").is_empty());
}

#[test]
fn a_switch_between_exclusive_arguments_is_likely_where_the_value_fits_only_the_new_one() {
    let risks = |attribute: &str| {
        let source = format!(
            "resource \"x_y\" \"z\" {{}}\nlocals {{\n  to = x_y.z.{attribute}\n}}\nresource \"aws_vpc_security_group_egress_rule\" \"r\" {{\n  \
             cidr_ipv4 = strcontains(local.to, \"/\") ? local.to : null\n  \
             referenced_security_group_id = strcontains(local.to, \"/\") ? null : local.to\n}}\n"
        );
        let upstream = change("x_y.z", &["create"], Value::Null, json!({}), json!({ attribute: true }));
        let before = json!({ "cidr_ipv4": "10.0.0.0/8", "referenced_security_group_id": null });
        let unknown = json!({ "cidr_ipv4": true, "referenced_security_group_id": true });
        confidences(
            &source,
            vec![upstream, change("aws_vpc_security_group_egress_rule.r", &["update"], before, json!({}), unknown)],
        )
    };
    assert_eq!(risks("id"), ["likely"]);
    assert_eq!(risks("cidr_block"), ["possible"]);
}

#[test]
fn a_member_of_a_sensitive_map_is_likely_only_if_it_changes_and_is_never_shown() {
    let source = "resource \"vault_kv_secret\" \"s\" {\n  data_json = var.json\n}\n\
        resource \"a_b\" \"c\" {\n  data = { KEY = vault_kv_secret.s.data[\"key\"] }\n}\n";
    let risks = |new: &str| {
        let hidden = |mut change: Value| {
            for side in ["before_sensitive", "after_sensitive"] {
                change["change"][side] = json!({ "data": true, "data_json": true });
            }
            change
        };
        let [before, after] =
            [r#"{"key":"first-key"}"#, new].map(|text| json!({ "data_json": text, "data": { "key": "first-key" } }));
        let [old, new] = [1, 2].map(|n| json!({ "data": { "KEY": "first-key" }, "n": n }));
        let changes = vec![hidden(update("vault_kv_secret.s", before, after)), hidden(update("a_b.c", old, new))];
        let plan = common::plan(changes.clone(), json!({})).to_string();
        let report = common::repository::explained("", &[("main.tf", source), ("plan.json", &plan)]);
        assert!(!serde_json::to_string(&report).unwrap().contains("first-key"));
        confidences(source, changes)
    };
    assert_eq!(risks(r#"{"key":"other-key"}"#), ["likely"]);
    assert_eq!(risks(r#"{"key":"first-key","n":2}"#), ["possible"]);
}

#[test]
fn an_unknown_trigger_is_likely_only_where_it_will_be_new() {
    let source = "resource \"x_y\" \"z\" {}\nresource \"aws_s3_object\" \"t\" {\n  content = x_y.z.image\n}\n\
        resource \"a_b\" \"c\" {\n  v = aws_s3_object.t.etag\n}\n";
    let risks = |actions: &[&str]| {
        let image = change("x_y.z", actions, json!({ "image": "a" }), json!({}), json!({ "image": true }));
        let kept = json!({ "etag": "0cc175b9" });
        let upstream = change(
            "aws_s3_object.t",
            &["update"],
            json!({ "content": "a", "etag": "0cc175b9" }),
            kept,
            json!({ "content": true }),
        );
        let victim = update("a_b.c", json!({ "v": "0cc175b9", "n": 1 }), json!({ "v": "0cc175b9", "n": 2 }));
        confidences(source, vec![image, upstream, victim])
    };
    assert_eq!(risks(&["delete", "create"]), ["likely"]);
    assert_eq!(risks(&["update"]), ["possible"]);
}

#[test]
fn an_unknown_is_dropped_only_where_terraform_cannot_do_without_it() {
    let risks = |expression: &str| {
        let source = format!("resource \"x_y\" \"z\" {{}}\nresource \"a_b\" \"c\" {{\n  v = {expression}\n}}\n");
        let upstream = change("x_y.z", &["create"], Value::Null, json!({}), json!({ "id": true }));
        confidences(&source, vec![upstream, change("a_b.c", &["create"], Value::Null, json!({ "v": {} }), json!({}))])
    };
    for dropped in ["{ a = x_y.z.id }", r#"{ a = lower("n-${x_y.z.id}") }"#] {
        assert_eq!(risks(dropped), ["likely"], "{dropped}");
    }
    for known in [
        r#"templatefile("t", { id = x_y.z.id })"#,
        r#"merge({ a = x_y.z.id }, { a = "mine" })"#,
        "{ for key in [] : key => x_y.z.id }",
        "length(x_y.z[*].id)",
        r#"concat(["a"], [x_y.z.id])[0]"#,
        r#"formatlist("%s%s", var.none, x_y.z.id)"#,
        r#""n-${x_y.z.id}" != null"#,
    ] {
        assert!(risks(known).is_empty(), "{known}");
    }
}

#[test]
fn a_new_value_that_is_only_tested_for_being_set_is_taken() {
    let risks = |condition: &str| {
        let source = format!(
            "resource \"x_y\" \"z\" {{}}\nresource \"random_pet\" \"p\" {{\n  keepers = {condition} ? null : {{ a = x_y.z.id }}\n}}\n"
        );
        let upstream = change("x_y.z", &["create"], Value::Null, json!({}), json!({ "id": true, "on": true }));
        let victim =
            change("random_pet.p", &["update"], json!({ "keepers": null }), json!({}), json!({ "keepers": true }));
        confidences(&source, vec![upstream, victim])
    };
    assert_eq!(risks("x_y.z.id == null"), ["likely"]);
    assert_eq!(risks("x_y.z.on"), ["possible"]);
}
