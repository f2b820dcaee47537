//! Holds a report to a scenario's expectations. It needs no Terraform, so recorded captures get the same checks.

use anyhow::{Context, Result, ensure};
use planwhy_core::Report;
use planwhy_core::report::{Danger, Effect, Incident, Workaround};

use crate::capture::Capture;
use crate::scenario::{Scenario, Trial, replaced};

/// The report, if it says of the failure what the scenario expects.
pub fn diagnose(scenario: &Scenario, capture: &Capture) -> Result<Report> {
    let report = capture.report(scenario)?;
    let incident = incident(scenario, &report)?;
    let culprit = incident.culprit.as_ref().map(|culprit| &culprit.address);
    ensure!(incident.causes[0].id == scenario.cause, "planwhy's cause is {}", incident.causes[0].id);
    ensure!(culprit == scenario.culprit.as_ref(), "planwhy's culprit is {culprit:?}");
    ensure!(
        incident.state.outcome == scenario.state,
        "planwhy says that the resource is {}",
        incident.state.outcome.as_str()
    );
    Ok(report)
}

pub fn incident<'r>(scenario: &Scenario, report: &'r Report) -> Result<&'r Incident> {
    let found = report.incidents.iter().find(|incident| incident.address.as_ref() == Some(&scenario.address));
    found.with_context(|| format!("planwhy found no incident for {}", scenario.address))
}

/// The workaround that a trial runs, if its claims allow for the trial's outcome.
pub fn workaround<'r>(scenario: &Scenario, report: &'r Report, trial: &Trial) -> Result<&'r Workaround> {
    let offered = &incident(scenario, report)?.workarounds;
    let is_meant =
        |one: &&Workaround| one.id == trial.id && trial.method.as_ref().is_none_or(|method| *method == one.method);
    let workaround = offered.iter().find(is_meant).context("planwhy does not offer it")?;
    ensure!(
        trial.fails_with.is_none() || workaround.fails_when.is_some(),
        "it fails, and planwhy does not say that it can"
    );
    ensure!(
        !trial.destroys || workaround.risk == Danger::Destructive,
        "it destroys something, and planwhy calls it {}",
        workaround.risk.as_str()
    );
    ensure!(
        trial.returns.is_none_or(|returns| returns == (workaround.effect == Effect::Unblocks)),
        "planwhy says that it {}",
        workaround.effect.as_str()
    );
    ensure!(trial.returns.is_some() != trial.fails_with.is_some(), "a trial needs either `returns` or `fails_with`");
    ensure!(
        trial.meant.is_none() || workaround.risk != Danger::Safe,
        "it gives the victim another value, and planwhy calls it safe"
    );
    ensure!(
        trial.new_environment_fails_with.is_none() || workaround.cost.contains("new environment"),
        "it fails in a new environment, and its cost does not say that it can"
    );
    // Terraform accepts a target that matches nothing, and the full apply after it would hide that.
    for target in commands(workaround, trial).iter().flat_map(|line| line.split(" -target=").skip(1)) {
        ensure!(
            report.changes.iter().any(|change| change.address == target.trim_matches('\'')),
            "the plan does not change {target}"
        );
    }
    check_edit(scenario, trial, workaround)?;
    Ok(workaround)
}

/// The printed commands, with placeholders filled in.
pub fn commands(workaround: &Workaround, trial: &Trial) -> Vec<String> {
    let filled = |line: &String| {
        trial.fill.iter().fold(line.clone(), |line, (placeholder, value)| line.replace(placeholder, value))
    };
    workaround.commands.iter().map(filled).collect()
}

/// A whole block with nothing to fill in, which the lab adds as it was printed.
pub fn verbatim_hcl(workaround: &Workaround) -> Option<&str> {
    workaround.hcl.as_deref().filter(|hcl| workaround.patch.is_none() && hcl.starts_with("terraform {"))
}

/// The scenario's edit must be the advised one: it holds each printed line, with anything in place of a placeholder.
fn check_edit(scenario: &Scenario, trial: &Trial, workaround: &Workaround) -> Result<()> {
    if workaround.patch.is_some() {
        ensure!(trial.replace.is_empty(), "planwhy prints a patch, so the scenario may not write the edit");
        return Ok(());
    }
    let (Some(hcl), None) = (&workaround.hcl, verbatim_hcl(workaround)) else { return Ok(()) };
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let files = replaced(scenario.configuration()?, &trial.replace)?;
    let edited = squeezed(&String::from_utf8_lossy(&files.into_values().flatten().collect::<Vec<_>>()));
    for line in hcl.lines().filter(|line| !line.trim_start().starts_with('#')) {
        let mut fixed = line.split('<').enumerate().map(|(at, piece)| match piece.split_once('>') {
            Some((_, after)) if at > 0 => after,
            _ => piece,
        });
        ensure!(
            fixed.all(|piece| edited.contains(&squeezed(piece))),
            "the scenario's edit lacks the advised line `{}`",
            line.trim()
        );
    }
    Ok(())
}
