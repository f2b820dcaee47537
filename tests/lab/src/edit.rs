//! Makes a workaround's change to the source: its very patch, wherever planwhy prints one.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use planwhy_core::report::{Effect, Incident, Workaround};
use xtask::process::{Limited, command};

use crate::claims;
use crate::failure::Failure;
use crate::scenario::{Files, Trial, replaced};
use crate::workspace::Workspace;

/// Gives the configuration as it then is.
pub fn make(failure: &Failure<'_>, trial: &Trial, workaround: &Workaround) -> Result<Files> {
    let Failure { scenario, workspace, report, .. } = failure;
    let original = scenario.configuration()?;
    let mut files = replaced(original.clone(), &trial.replace)?;
    if let Some(hcl) = claims::verbatim_hcl(workaround) {
        files.insert("advised.tf".to_owned(), hcl.into());
    }
    workspace.change(&original, &files)?;

    let spoiled = |patch: &String| trial.spoil.iter().fold(patch.clone(), |patch, [old, new]| patch.replace(old, new));
    let mut patches: BTreeSet<String> = workaround.patch.iter().map(spoiled).collect();
    if workaround.effect == Effect::Cures {
        // Another fault in the same apply needs its cure too, or the next change would fail on that.
        let alternatives: Vec<_> = patches_of(claims::incident(scenario, report)?).collect();
        let first_cures = report.incidents.iter().filter_map(|incident| patches_of(incident).next());
        patches.extend(first_cures.filter(|patch| !alternatives.contains(patch)).cloned());
    }
    for patch in patches {
        apply(workspace, &patch, &mut files)?;
    }
    Ok(files)
}

fn patches_of(incident: &Incident) -> impl Iterator<Item = &String> {
    incident.workarounds.iter().filter_map(|workaround| workaround.patch.as_ref())
}

fn apply(workspace: &Workspace, patch: &str, files: &mut Files) -> Result<()> {
    let unformatted = || workspace.cli("fmt -recursive -write=false").read(2);
    let before = unformatted()?;
    std::fs::write(workspace.file("../fix.patch"), patch)?;
    command("git", &["apply", "../fix.patch"]).current_dir(workspace.file("")).read(1)?;
    for name in patch.lines().filter_map(|line| line.strip_prefix("+++ b/")) {
        let patched = std::fs::read(workspace.file(name))?;
        // This folder is inside a repository, where git skips some patches in silence.
        ensure!(files.insert(name.to_owned(), patched.clone()) != Some(patched), "git left {name} as it was");
    }
    for name in unformatted()?.lines() {
        ensure!(before.lines().any(|other| other == name), "{name} no longer passes `fmt -check`:\n{patch}");
    }
    Ok(())
}
