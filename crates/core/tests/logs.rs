//! A whole log: units, attempts, the printed plan and other errors.

mod common;

use common::{error, plan, report, update};
use planwhy_core::report::Outcome;
use planwhy_core::{Error, Options, explain};
use serde_json::json;

const OTHER_ERROR: &str = "Error: local-exec provisioner error\n\nError running command 'false': exit status 1.\n\n";

fn printed(sign: &str) -> String {
    format!(
        "Terraform will perform the following actions:\n\n  # a_b.c must be replaced\n{sign} resource \"a_b\" \"c\" {{\n      \
         ~ id   = \"1\" -> (known after apply)\n      ~ name = \"x\" -> \"y\" # forces replacement\n        \
         # (2 unchanged attributes hidden)\n    }}\n\nPlan: 1 to add, 0 to change, 1 to destroy.\n\n"
    )
}

#[test]
fn interleaved_units_with_one_address_stay_apart() {
    let tagged = |unit: &str, before, after| -> Vec<String> {
        let text =
            error("a_b.c", ".v", before, after).replace(" to include", "\nto include").replace(" was ", "\nwas ");
        text.lines().map(|line| format!("10:00:00.000 STDERR [{unit}] terraform: {line}\n")).collect()
    };
    let log: String =
        tagged("app", "1", "2").into_iter().zip(tagged("db", "3", "4")).map(|(one, other)| one + &other).collect();
    let seen: Vec<_> = report(&[&log])
        .incidents
        .iter()
        .map(|one| json!([one.unit, one.findings[0].before, one.findings[0].after]))
        .collect();
    assert_eq!(seen, [json!(["app", "1", "2"]), json!(["db", "3", "4"])]);
}

#[test]
fn the_printed_plan_gives_the_state_left() {
    let outcome = |sign| report(&[&(printed(sign) + &error("a_b.c", ".v", "1", "2"))]).incidents[0].state.outcome;
    assert_eq!(["-/+", "+/-"].map(outcome), [Outcome::Destroyed, Outcome::Deposed]);
}

#[test]
fn a_printed_plan_alone_is_listed_under_any_prefix() {
    for prefix in ["", "2026-01-02T03:04:05.0000000Z ", "\u{1b}[0m"] {
        let text: String = printed("-/+").lines().map(|line| format!("{prefix}{line}\n")).collect();
        let report = report(&[&text]);
        let forcing: Vec<_> =
            report.changes[0].attributes.iter().filter(|one| one.forces_replacement).map(|one| &one.path).collect();
        assert_eq!(
            json!([report.changes[0].actions, forcing, report.plans[0].printed]),
            json!([["delete", "create"], [".name"], true])
        );
    }
}

#[test]
fn other_errors_are_named() {
    let report = report(&[&(OTHER_ERROR.to_owned() + &error("a_b.c", ".v", "1", "2"))]);
    assert_eq!(
        report.other_errors.iter().map(|one| &one.summary).collect::<Vec<_>>(),
        ["local-exec provisioner error"]
    );
    assert!(
        explain(&[OTHER_ERROR], &Options::default()).unwrap_err().to_string().contains("local-exec provisioner error")
    );
}

#[test]
fn a_successful_apply_is_told_so() {
    let log = "a_b.c: Creating...\n\nApply complete! Resources: 1 added, 0 changed, 0 destroyed.\n";
    assert_eq!(explain(&[log], &Options::default()).unwrap_err(), Error::Succeeded);
}

#[test]
fn plans_stay_apart_and_one_given_twice_counts_once() {
    let [first, second] =
        [2, 3].map(|size| plan(vec![update("a_b.c", json!({ "v": 1 }), json!({ "v": size }))], json!({})).to_string());
    let report = report(&[&first, &second, &first]);
    assert_eq!((report.plans.len(), report.changes.iter().map(|change| change.plan).collect()), (2, vec![0, 1]));
}

#[test]
fn diagnostics_as_a_json_array_or_laid_out_read_as_the_text_does() {
    let text = error("a_b.c", ".v", "1", "2");
    let (headline, detail) = text.trim().split_once("\n\n").unwrap();
    let diagnostic = json!({ "severity": "error", "summary": headline.strip_prefix("Error: "), "detail": detail });
    let laid_out = format!("{:#}", json!({ "@level": "error", "type": "diagnostic", "diagnostic": diagnostic }));
    for dressed in [json!([diagnostic]).to_string(), laid_out] {
        let finding = report(&[&dressed]).incidents.remove(0).findings.remove(0);
        assert_eq!(json!([finding.path, finding.before, finding.after]), json!([".v", "1", "2"]));
    }
}
