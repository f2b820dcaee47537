//! Inputs on which a careless search grows faster than the input. Each is given a count of instances, errors or files.

use serde_json::{Value, json};

use super::inputs::{AWS, error};

/// Each file's name and text.
pub type Files = Vec<(String, String)>;

/// Its name, its usual count, and what writes it.
pub type Shape = (&'static str, usize, fn(usize) -> Files);

/// Ten times each count must still fit in a link.
pub const SHAPES: [Shape; 10] = [
    ("groups that index a module", 500, indexed_module),
    ("errors beside a plan", 250, errors_with_plan),
    ("errors beside source", 250, errors_with_source),
    ("errors of one resource", 500, errors_of_one),
    ("blocks of one resource", 2000, many_blocks),
    ("delayed reads", 500, delayed_reads),
    ("plans with secrets", 50, plans_with_secrets),
    ("tolerated warnings", 250, warnings),
    ("source files", 2000, repository),
    ("nested modules", 6, nested_modules),
];

const VERSION: &str = ".launch_template[0].version";
const TEMPLATE: &str = "resource \"aws_launch_template\" \"t\" {\n  description = \"two\"\n}\n";

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn change(address: String, action: &str, before: Value, after: Value) -> Value {
    json!({ "address": address, "provider_name": AWS, "change": { "actions": [action], "before": before, "after": after } })
}

fn template(address: String, at: usize) -> Value {
    let side = |description| json!({ "id": format!("lt-{at:017}"), "latest_version": 7, "description": description });
    change(address, "update", side("one"), side("two"))
}

fn group(address: String, at: usize) -> Value {
    let side =
        |size| json!({ "max_size": size, "launch_template": [{ "id": format!("lt-{at:017}"), "version": "7" }] });
    change(address, "update", side(2), side(3))
}

fn plan(changes: impl Iterator<Item = Value>, root_module: Value) -> (String, String) {
    let plan = json!({
        "format_version": "1.2", "terraform_version": "1.9.8", "resource_changes": changes.collect::<Value>(),
        "configuration": { "root_module": root_module },
    });
    ("plan.json".to_owned(), plan.to_string())
}

fn log(text: String) -> (String, String) {
    ("apply.log".to_owned(), text)
}

fn group_block(upstream: &str) -> Value {
    let from = json!({ "references": [upstream, "each.value.template", "each.value"] });
    json!({ "address": "aws_autoscaling_group.g", "expressions": { "launch_template": [{ "id": from, "version": from }] } })
}

fn group_source(repeat: &str, version: &str) -> String {
    format!(
        "resource \"aws_autoscaling_group\" \"g\" {{\n{repeat}  launch_template {{\n    version = {version}\n  }}\n}}\n"
    )
}

fn pairs(count: usize, upstream: fn(usize) -> String) -> impl Iterator<Item = Value> {
    (0..count)
        .flat_map(move |at| [template(upstream(at), at), group(format!("aws_autoscaling_group.g[\"k{at}\"]"), at)])
}

fn indexed_module(count: usize) -> Files {
    let output = |name: &str| json!({ "expression": { "references": [format!("aws_launch_template.t.{name}")] } });
    let outputs = json!({ "id": output("id"), "version": output("latest_version") });
    let module = json!({ "resources": [{ "address": "aws_launch_template.t" }], "outputs": outputs });
    let root = json!({ "resources": [group_block("module.t")], "module_calls": { "t": { "module": module } } });
    vec![plan(pairs(count, |at| format!("module.t[\"k{at}\"].aws_launch_template.t")), root)]
}

pub fn failed_groups(count: usize) -> (String, String) {
    log(each(count, |at| format!("aws_launch_template.t[\"k{at}\"]: Modifications complete after 1s\n"))
        + &each(count, |at| error(&format!("aws_autoscaling_group.g[\"k{at}\"]"), VERSION, "7", "8")))
}

fn errors_with_plan(count: usize) -> Files {
    let root = json!({ "resources": [{ "address": "aws_launch_template.t" }, group_block("aws_launch_template.t")] });
    vec![failed_groups(count), plan(pairs(count, |at| format!("aws_launch_template.t[\"k{at}\"]")), root)]
}

fn errors_with_source(count: usize) -> Files {
    let repeat = "  for_each = local.pools\n";
    let source = format!(
        "locals {{\n  pools = {{\n{}  }}\n}}\n",
        each(count, |at| format!("    k{at} = {{ template = \"k{at}\" }}\n"))
    ) + &TEMPLATE.replacen("{\n", &format!("{{\n{repeat}"), 1)
        + &group_source(repeat, "aws_launch_template.t[each.value.template].latest_version");
    vec![failed_groups(count), ("source/main.tf".to_owned(), source)]
}

fn rules(count: usize, references: &str) -> (String, String) {
    let rules: Value = (0..count).map(|at| json!({ "name": format!("rule-number-{at}"), "version": "7" })).collect();
    let expressions =
        vec![json!({ "name": { "references": [references] }, "version": { "references": [references] } }); count];
    let changes = [
        template("aws_launch_template.t".to_owned(), 0),
        change(
            "aws_x.a".to_owned(),
            "update",
            json!({ "rule": rules, "size": 1 }),
            json!({ "rule": rules, "size": 2 }),
        ),
    ];
    plan(
        changes.into_iter(),
        json!({ "resources": [{ "address": "aws_x.a", "expressions": { "rule": expressions } }] }),
    )
}

fn errors_of_one(count: usize) -> Files {
    let text = each(count, |at| error("aws_x.a", &format!(".rule[{at}].name"), &format!("rule-number-{at}"), "other"));
    vec![log(text), rules(count, "local.name")]
}

fn many_blocks(count: usize) -> Files {
    vec![rules(count, "var.name")]
}

fn delayed_reads(count: usize) -> Files {
    let changes = (0..count).flat_map(|at| {
        [
            change(format!("module.m[{at}].data.aws_p.a"), "read", Value::Null, json!({ "id": null })),
            change(format!("module.m[{at}].aws_d.a"), "create", Value::Null, json!({ "p_id": null })),
            change(format!("aws_z.base[{at}]"), "create", Value::Null, json!({ "size": 1 })),
        ]
    });
    let user = json!({ "address": "aws_d.a", "expressions": { "p_id": { "references": ["data.aws_p.a.id"] } } });
    let call =
        json!({ "depends_on": ["aws_z.base"], "module": { "resources": [{ "address": "data.aws_p.a" }, user] } });
    vec![plan(changes, json!({ "resources": [{ "address": "aws_z.base" }], "module_calls": { "m": call } }))]
}

fn plans_with_secrets(count: usize) -> Files {
    let secret = |unit: usize, at: usize| {
        let after = json!({ "value": format!("https://vault.example.org/{unit}/{at}/key"), "note": "see https://docs.example.org/" });
        let mut change = change(format!("aws_ssm_parameter.p{unit}_{at}"), "create", Value::Null, after);
        change["change"]["after_sensitive"] = json!({ "value": true });
        change
    };
    let plans = each(count, |unit| plan((0..20).map(|at| secret(unit, at)), json!({})).1 + "\n");
    vec![log(plans + &failed_groups(4 * count).1)]
}

fn warnings(count: usize) -> Files {
    vec![log(each(count, |at| {
        format!(
            "[WARN]  Provider \"{AWS}\" produced an invalid plan for aws_instance.r{at}, but we are tolerating it because it is \
             using the legacy plugin SDK.\n    The following problems may be the cause of any confusing errors from downstream operations:\n{}",
            each(8, |line| format!("      - .flag{line}: planned value cty.False for a non-computed attribute\n"))
        )
    }))]
}

/// Modules of four files, each called by the root. One of them has failed.
fn repository(count: usize) -> Files {
    let parts = [
        ("main.tf", TEMPLATE.to_owned() + &group_source("", "local.version")),
        ("locals.tf", "locals {\n  version = aws_launch_template.t.latest_version\n}\n".to_owned()),
        ("variables.tf", each(10, |at| format!("variable \"v{at}\" {{\n  type    = string\n  default = \"x\"\n}}\n"))),
        ("outputs.tf", "output \"id\" {\n  value = aws_launch_template.t.id\n}\n".to_owned()),
    ];
    let modules =
        (0..count / 4).flat_map(|at| parts.clone().map(|(name, text)| (format!("source/m{at}/{name}"), text)));
    let calls = each(count / 4 - 1, |at| format!("module \"m{at}\" {{\n  source = \"./m{at}\"\n}}\n"));
    let failure = log(error("module.m7.aws_autoscaling_group.g", VERSION, "7", "8"));
    [failure, ("source/main.tf".to_owned(), calls)].into_iter().chain(modules.take(count - 4)).collect()
}

fn nested_modules(depth: usize) -> Files {
    let call = |value: &str| format!("module \"m\" {{\n  source = \"./m\"\n  v      = {value}\n}}\n");
    let file = |level: usize| {
        let text = match level {
            0 => TEMPLATE.to_owned() + &call("aws_launch_template.t.latest_version"),
            _ if level == depth => group_source("", "var.v"),
            _ => call("var.v"),
        };
        (format!("source/{}main.tf", "m/".repeat(level)), text + "variable \"v\" {}\n")
    };
    let failure = log(error(&("module.m.".repeat(depth) + "aws_autoscaling_group.g"), VERSION, "7", "8"));
    (0..=depth).map(file).chain([failure]).collect()
}
