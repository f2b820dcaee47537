//! Replays the lab's recorded captures, so its checks hold without Terraform.

use planwhy_core::render::{self, Style};
use planwhy_core::report::Basis;
use planwhy_core::{Options, Report, explain, reference, share};
use planwhy_lab::capture::Capture;
use planwhy_lab::results::{self, Run};
use planwhy_lab::scenario::{self, Scenario};
use planwhy_lab::{claims, snippet};
use serde_json::{Value, json};

fn captures() -> impl Iterator<Item = (Scenario, Capture)> {
    scenario::all().unwrap().into_iter().map(|scenario| {
        let capture = Capture::read(&scenario).unwrap_or_else(|error| panic!("{}: {error}", scenario.name));
        (scenario, capture)
    })
}

fn report(inputs: &[&str]) -> Report {
    explain(inputs, &Options::default()).unwrap()
}

#[test]
fn every_claim_agrees_with_a_recorded_run() {
    let mut expected = Vec::new();
    for (scenario, capture) in captures() {
        let report = claims::diagnose(&scenario, &capture).unwrap_or_else(|error| panic!("{}: {error}", scenario.name));
        for trial in scenario.trials.iter().filter(|trial| trial.spoil.is_none()) {
            let workaround = claims::workaround(&scenario, &report, trial)
                .unwrap_or_else(|error| panic!("{} {}: {error}", scenario.name, trial.id));
            assert_eq!(workaround.proof.basis, Basis::Tested, "{} {}", scenario.name, trial.id);
            expected.push(Run::new(&scenario, &report, trial).unwrap());
        }
    }
    expected.sort_by(|one, other| one.scenario.cmp(&other.scenario));
    assert_eq!(results::read().unwrap(), expected, "run `cargo xtask lab`");
    assert_eq!(std::fs::read_to_string(xtask::root(results::PAGE)).unwrap(), results::page(&expected));
}

#[test]
fn a_tested_label_has_a_recorded_run() {
    let runs = results::read().unwrap();
    let of_pages = reference::causes().flat_map(|(id, _)| reference::page(id).unwrap().workarounds);
    let of_captures = captures()
        .flat_map(|(scenario, capture)| [report(&[&capture.log]), capture.report(&scenario).unwrap()])
        .flat_map(|report| report.incidents)
        .flat_map(|incident| incident.workarounds);
    let (tested, others): (Vec<_>, Vec<_>) =
        of_pages.chain(of_captures).partition(|one| one.proof.basis == Basis::Tested);
    assert!(!tested.is_empty() && !others.is_empty());
    for one in tested {
        let is_its_run = |run: &Run| {
            (&run.workaround, &run.method, &run.cause) == (&one.id, &one.method, &one.cause)
                && one.proof.summary.contains(&run.versions)
        };
        assert!(runs.iter().any(is_its_run), "{} for {}", one.id, one.cause);
    }
}

#[test]
fn a_broken_command_is_caught() {
    let (scenario, capture) = captures().find(|(scenario, _)| scenario.name == "launch-template").unwrap();
    let trial = scenario.trials.iter().find(|trial| trial.id == "targeted-apply").unwrap();
    let mut report = capture.report(&scenario).unwrap();
    report.incidents[0].workarounds.iter_mut().for_each(|one| one.commands[0].push('x'));
    assert!(
        claims::workaround(&scenario, &report, trial).unwrap_err().to_string().contains("the plan does not change")
    );
}

#[test]
fn a_snippet_joins_what_its_block_holds() {
    let source = "resource \"a\" \"b\" {\n  kept = 1\n  rule {\n    text = var.text\n  }\n}\n";
    let printed = "resource \"a\" \"b\" {\n  # ...\n  rule {\n    text = trimspace(<CURRENT_EXPRESSION>)\n  }\n}";
    let files = snippet::placed([("module/main.tf".to_owned(), source.into())].into(), printed).unwrap();
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    assert_eq!(
        squeezed(str::from_utf8(&files["module/main.tf"]).unwrap()),
        squeezed(&source.replace("var.text", "trimspace(var.text)"))
    );
}

#[test]
fn whole_reports() {
    for (scenario, capture) in captures().filter(|(scenario, _)| scenario.extends.is_none()) {
        let text = render::text(&capture.report(&scenario).unwrap(), Style::default());
        insta::assert_snapshot!(scenario.name, text);
    }
}

#[test]
fn a_printed_plan_agrees_with_its_json() {
    for (scenario, capture) in captures() {
        let plan: Value = serde_json::from_str(&capture.plan).unwrap();
        let mut expected: Vec<_> = (plan["resource_changes"].as_array().unwrap().iter())
            .filter(|change| change["change"]["actions"] != json!(["no-op"]))
            .map(|change| json!([change["address"], change["change"]["actions"]]).to_string())
            .collect();
        expected.sort();
        for printed in [&capture.printed_plan].into_iter().chain(scenario.auto_approve.then_some(&capture.log)) {
            let changes = report(&[printed]).changes;
            let mut read: Vec<_> = changes.iter().map(|one| json!([one.address, one.actions]).to_string()).collect();
            read.sort();
            assert_eq!(read, expected, "{}", scenario.name);
        }
    }
}

#[test]
fn a_plan_alone_foresees_what_it_can_show() {
    let line = |(scenario, capture): (Scenario, Capture)| {
        let risks = report(&[&capture.plan]).risks;
        let found = risks.iter().find(|risk| risk.address == scenario.address && risk.cause == scenario.cause);
        format!("{}: {}\n", scenario.name, found.map_or("not foreseen", |risk| risk.confidence.as_str()))
    };
    insta::assert_snapshot!("foreseen", captures().map(line).collect::<String>());
}

#[test]
fn an_excerpt_keeps_the_diagnosis_and_the_commands() {
    let advice = |report: Report| -> Vec<_> {
        report.incidents.into_iter().map(|one| (one.state, one.culprit, one.workarounds)).collect()
    };
    for (scenario, Capture { log, plan, .. }) in captures() {
        for inputs in [&[log.as_str(), &plan][..], &[&log], &[&plan]] {
            let excerpt = share::excerpt(inputs).unwrap();
            assert!(excerpt.is_faithful, "{}:\n{}", scenario.name, excerpt.text);
            assert_eq!(advice(report(&[&excerpt.text])), advice(report(inputs)), "{}", scenario.name);
        }
    }
}

#[test]
fn a_capture_holds_no_path_of_the_machine_that_recorded_it() {
    for (scenario, capture) in captures() {
        let texts = [&capture.log, &capture.plan, &capture.printed_plan];
        assert!(texts.iter().all(|text| !text.contains(".tools/lab")), "{}", scenario.name);
    }
}
