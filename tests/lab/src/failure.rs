//! Brings a scenario's failure about, and returns to it for each trial.

use anyhow::{Context, Result, ensure};
use planwhy_core::Report;
use xtask::process::Limited;

use crate::capture::{Capture, LOCK_FILE};
use crate::cluster::Cluster;
use crate::mock::Mock;
use crate::scenario::{Scenario, replaced};
use crate::workspace::Workspace;
use crate::{claims, state};

/// What holds the objects that a scenario makes.
enum Server<'s> {
    None,
    Aws(Mock),
    Kubernetes(&'s Cluster),
}

/// A real failure, which can be returned to.
pub struct Failure<'s> {
    pub(crate) scenario: &'s Scenario,
    pub(crate) workspace: Workspace,
    pub capture: Capture,
    pub(crate) report: Report,
    server: Server<'s>,
    is_spent: bool,
}

impl<'s> Failure<'s> {
    /// `records` replaces the scenario's capture. One that is missing is always written.
    pub fn bring_about(scenario: &'s Scenario, cluster: Option<&'s Cluster>, records: bool) -> Result<Self> {
        let mut workspace = Workspace::new(&scenario.name, &scenario.versions)?;
        let server = match cluster {
            Some(cluster) if scenario.uses_kubernetes() => Server::Kubernetes(cluster),
            _ if scenario.uses_aws() => Server::Aws(Mock::start()?),
            _ => Server::None,
        };
        workspace.server_variables = server.empty()?;
        workspace.use_versions(&scenario.versions)?;
        let capture = fail(scenario, &mut workspace)?;
        capture.write(scenario, records)?;
        let report = claims::diagnose(scenario, &capture).with_context(|| capture.log.clone())?;
        Ok(Self { scenario, workspace, capture, report, server, is_spent: false })
    }

    /// Returns the files, the state and the server to where the failure left them.
    pub(crate) fn rewind(&mut self) -> Result<()> {
        let is_spent = std::mem::replace(&mut self.is_spent, true);
        self.workspace.step = 2;
        match &mut self.server {
            Server::None => self.workspace.rewind(),
            Server::Aws(mock) => mock.rewind().and_then(|()| self.workspace.rewind()),
            // A cluster cannot be copied, so the failure is made again in another namespace.
            Server::Kubernetes(_) if is_spent => {
                self.workspace = Workspace::new(&self.scenario.name, &self.scenario.versions)?;
                self.workspace.server_variables = self.server.empty()?;
                fail(self.scenario, &mut self.workspace).map(drop)
            }
            Server::Kubernetes(_) => Ok(()),
        }
    }

    /// Leaves no state, no object on the server, and no file but those of `init`.
    pub(crate) fn clear(&mut self) -> Result<()> {
        self.workspace.server_variables = self.server.empty()?;
        self.workspace.clear()
    }
}

impl Server<'_> {
    /// The environment variables that lead to an empty account or namespace.
    fn empty(&self) -> Result<Vec<(&'static str, String)>> {
        match self {
            Self::None => Ok(Vec::new()),
            Self::Aws(mock) => mock.empty_account(),
            Self::Kubernetes(cluster) => cluster.namespace(),
        }
    }
}

fn fail(scenario: &Scenario, workspace: &mut Workspace) -> Result<Capture> {
    let (first, second) = (replaced(scenario.configuration()?, &scenario.before)?, scenario.configuration()?);
    workspace.write(&first)?;
    if let Some(line) = &scenario.prepare {
        workspace.shell(line).read(2)?;
    }
    workspace.cli("init").read(10)?;
    if !scenario.starts_empty {
        workspace.cli("apply").read(10)?;
    }
    let before = state::instances(workspace)?.remove(&scenario.address);

    workspace.step = 2;
    workspace.change(&first, &second)?;
    let printed_plan = workspace.plan(scenario.meddles.as_deref())?;
    let plan = workspace.cli("show -json tfplan").read(10)?;
    let (succeeded, log) = workspace.cli(scenario.apply()).capture(10)?;
    ensure!(!succeeded, "the apply did not fail:\n{log}");
    let after = state::instances(workspace)?.remove(&scenario.address);
    let outcome = state::outcome(&scenario.address, before.as_ref(), after.as_ref(), &log);
    ensure!(outcome == scenario.state, "the resource is really {}:\n{log}", outcome.as_str());
    let lock = std::fs::read_to_string(workspace.file(LOCK_FILE)).ok();
    Ok(Capture { log, plan, printed_plan, lock })
}
