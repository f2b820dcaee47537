//! The lab's command line.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use planwhy_lab::cluster::Cluster;
use planwhy_lab::failure::Failure;
use planwhy_lab::scenario::{self, Scenario};
use planwhy_lab::{harness, oracle, results, snippet, trial};

const ORACLE: &str = "oracle";

/// Runs planwhy's workarounds against real failures.
#[derive(Parser)]
#[command(bin_name = "cargo xtask lab")]
struct Arguments {
    /// Folders of tests/lab/scenarios, or `oracle`. Without a name, all are run
    #[arg(value_name = "NAME", value_parser = known_name)]
    names: Vec<String>,
    /// Leave out the scenarios that need a server: the mock of AWS, or Kubernetes
    #[arg(long)]
    no_aws: bool,
    /// Replace the recorded captures
    #[arg(long)]
    record: bool,
    /// For the sweep: set up a workspace and its server, print them as JSON, and wait until input closes
    #[arg(long, exclusive = true, num_args = 4, value_names = ["FOLDER", "TERRAFORM", "PROVIDER", "VERSION"])]
    lend: Vec<String>,
}

fn known_name(name: &str) -> Result<String> {
    ensure!(name == ORACLE || scenario::folder(name).join("scenario.toml").exists(), "there is no such scenario");
    Ok(name.to_owned())
}

impl Arguments {
    fn chooses(&self, name: &str) -> bool {
        self.names.is_empty() || self.names.iter().any(|chosen| chosen == name)
    }
}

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
    let arguments = Arguments::parse();
    if let [folder, terraform, provider, version] = arguments.lend.as_slice() {
        harness::lend(folder, terraform, provider, version)?;
        return Ok(ExitCode::SUCCESS);
    }
    let scenarios = scenario::all()?;
    let mut tally = Tally::default();
    let is_left_out = |scenario: &Scenario| arguments.no_aws && (scenario.uses_aws() || scenario.uses_kubernetes());
    let (on_cluster, others): (Vec<_>, Vec<_>) = scenarios
        .iter()
        .filter(|scenario| arguments.chooses(&scenario.name) && !is_left_out(scenario))
        .partition(|scenario| scenario.uses_kubernetes());
    for scenario in others {
        run(scenario, None, arguments.record, &mut tally)?;
    }
    if !on_cluster.is_empty() {
        let cluster = Cluster::start(xtask::root(".tools/lab/cluster"))?;
        for scenario in on_cluster {
            run(scenario, Some(&cluster), arguments.record, &mut tally)?;
        }
    }
    if arguments.chooses(ORACLE) {
        for cli in oracle::CLIS {
            for (format, options) in oracle::FORMATS {
                let name = format!("{ORACLE}: {} values, {} {}, {format}", oracle::VALUES, cli.0, cli.1);
                tally.count(&name, oracle::check(cli, options));
            }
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
    for (number, hcl) in (1..).zip(&snippet::printed(scenario, &failure.capture)?) {
        tally.count(&format!("{name}: snippet {number} is valid"), snippet::validate(&failure, hcl));
    }
    let runs = scenario.trials.iter().filter_map(|trial| {
        let spoiled = if trial.spoil.is_some() { ", spoiled, is caught" } else { "" };
        tally.count(&format!("{name}: {}{spoiled}", trial.id), trial::run(&mut failure, trial))?
    });
    results::record(name, runs.collect())
}
