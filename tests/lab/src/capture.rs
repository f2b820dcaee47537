//! What a user has in hand after a failure, and what planwhy makes of it.

use std::path::PathBuf;

use anyhow::Result;
use planwhy_core::{Input, Options, Report, source};

use crate::scenario::{self, Scenario};

pub const LOCK_FILE: &str = ".terraform.lock.hcl";

pub struct Capture {
    /// The output of the failed apply.
    pub log: String,
    pub plan: String,
    pub printed_plan: String,
    /// Terraform 0.13 writes none.
    pub lock: Option<String>,
}

fn file(scenario: &Scenario, name: &str) -> PathBuf {
    scenario::folder(&scenario.name).join("capture").join(name)
}

impl Capture {
    pub fn read(scenario: &Scenario) -> Result<Self> {
        let text = |name| std::fs::read_to_string(file(scenario, name));
        Ok(Self {
            log: text("apply.txt")?,
            plan: text("plan.json")?,
            printed_plan: text("plan.txt")?,
            lock: text("lock.hcl").ok(),
        })
    }

    /// Writes the files that are missing, or with `replaces` all of them.
    pub fn write(&self, scenario: &Scenario, replaces: bool) -> Result<()> {
        let parts = [
            ("apply.txt", Some(&self.log)),
            ("plan.json", Some(&self.plan)),
            ("plan.txt", Some(&self.printed_plan)),
            ("lock.hcl", self.lock.as_ref()),
        ];
        for (name, text) in parts {
            let file = file(scenario, name);
            if let Some(text) = text.filter(|_| replaces || !file.exists()) {
                xtask::write(&file, text)?;
            }
        }
        Ok(())
    }

    /// The report on the log, the plan, the source and its lock file.
    pub fn report(&self, scenario: &Scenario) -> Result<Report> {
        let files = scenario.configuration()?;
        let sources = files.iter().filter(|(name, _)| source::is_source_file(name));
        let mut inputs = vec![Input::new("apply.txt", &self.log), Input::new("plan.json", &self.plan)];
        inputs.extend(sources.map(|(name, bytes)| Input::new(name, str::from_utf8(bytes).unwrap_or(""))));
        inputs.extend(self.lock.iter().map(|lock| Input::new(LOCK_FILE, lock)));
        Ok(planwhy_core::explain_named(&inputs, &Options::default())?)
    }

    pub fn report_without_source(&self) -> Result<Report> {
        Ok(planwhy_core::explain(&[&self.log, &self.plan], &Options::default())?)
    }
}
