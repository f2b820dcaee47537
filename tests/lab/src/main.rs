//! The lab's command line.

use std::process::ExitCode;

use anyhow::{Result, bail};
use planwhy_lab::cluster::Cluster;
use planwhy_lab::failure::Failure;
use planwhy_lab::scenario::{self, Scenario};
use planwhy_lab::{oracle, results, trial};

const USAGE: &str = "\
usage: cargo xtask lab [--no-aws] [--record] [NAME...]

Runs the named scenarios, or all of them, and the oracle, whose name is `oracle`.
  --no-aws   leave out the scenarios that need a server: the mock of AWS, or Kubernetes
  --record   replace the recorded captures";

const ORACLE_CASES: u64 = 100;

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
}

impl Tally {
    fn count<T>(&mut self, name: &str, result: Result<T>) -> Option<T> {
        match &result {
            Ok(_) => println!("pass  {name}"),
            Err(error) => println!("FAIL  {name}: {error:#}"),
        }
        *(if result.is_ok() { &mut self.passed } else { &mut self.failed }) += 1;
        result.ok()
    }
}

fn main() -> Result<ExitCode> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    let scenarios = scenario::all()?;
    let names: Vec<&str> = scenarios.iter().map(|scenario| scenario.name.as_str()).chain(["oracle"]).collect();
    if !arguments.iter().all(|word| names.contains(&word.as_str()) || word == "--no-aws" || word == "--record") {
        eprintln!("{USAGE}\n\nNames: {}", names.join(", "));
        return if has("--help") { Ok(ExitCode::SUCCESS) } else { bail!("an argument is unknown") };
    }
    let is_chosen = |name: &str| has(name) || !names.iter().any(|name| has(name));
    let mut tally = Tally::default();
    let is_left_out = |scenario: &Scenario| has("--no-aws") && (scenario.uses_aws() || scenario.uses_kubernetes());
    let (on_cluster, others): (Vec<_>, Vec<_>) = scenarios
        .iter()
        .filter(|scenario| is_chosen(&scenario.name) && !is_left_out(scenario))
        .partition(|scenario| scenario.uses_kubernetes());
    for scenario in others {
        run(scenario, None, has("--record"), &mut tally)?;
    }
    if !on_cluster.is_empty() {
        let cluster = Cluster::start()?;
        for scenario in on_cluster {
            run(scenario, Some(&cluster), has("--record"), &mut tally)?;
        }
    }
    for cli in oracle::CLIS.into_iter().filter(|_| is_chosen("oracle")) {
        for (format, options) in oracle::FORMATS {
            tally.count(
                &format!("oracle: {ORACLE_CASES} values, {} {}, {format}", cli.0, cli.1),
                oracle::check(cli, options, ORACLE_CASES),
            );
        }
    }
    println!("{} passed, {} failed", tally.passed, tally.failed);
    Ok(if tally.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn run(scenario: &Scenario, cluster: Option<&Cluster>, records: bool, tally: &mut Tally) -> Result<()> {
    let name = &scenario.name;
    let failure = Failure::bring_about(scenario, cluster, records);
    let Some(mut failure) = tally.count(&format!("{name}: diagnosis and state"), failure) else {
        return results::record(name, Vec::new());
    };
    let runs = scenario.trials.iter().filter_map(|trial| {
        let spoiled = if trial.spoil.is_some() { ", spoiled, is caught" } else { "" };
        tally.count(&format!("{name}: {}{spoiled}", trial.id), trial::run(&mut failure, trial))?
    });
    results::record(name, runs.collect())
}
