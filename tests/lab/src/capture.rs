//! What a user has in hand after a failure, and what planwhy makes of it.

use std::path::PathBuf;

use anyhow::Result;
use planwhy_core::{Input, Options, Report, source};

use crate::scenario::{self, Scenario};

pub const LOCK_FILE: &str = ".terraform.lock.hcl";

pub type NamedText = (String, String);

pub fn explain(texts: &[NamedText]) -> Result<Report> {
    let inputs: Vec<Input<'_>> = texts.iter().map(|(name, text)| Input::new(name, text)).collect();
    Ok(planwhy_core::explain_named(&inputs, &Options::default())?)
}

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
            if (replaces || !file.exists())
                && let Some(text) = text
            {
                xtask::write(&file, text)?;
            }
        }
        Ok(())
    }

    /// The report on the log, the plan, the source and its lock file.
    pub fn report(&self, scenario: &Scenario) -> Result<Report> {
        explain(&[vec![self.log_input(), self.plan_input()], self.source_inputs(scenario)?].concat())
    }

    pub fn log_input(&self) -> NamedText {
        ("apply.txt".to_owned(), self.log.clone())
    }

    pub fn plan_input(&self) -> NamedText {
        ("plan.json".to_owned(), self.plan.clone())
    }

    pub fn source_inputs(&self, scenario: &Scenario) -> Result<Vec<NamedText>> {
        let files = scenario.configuration()?.into_iter().filter(|(name, _)| source::is_source_file(name));
        let texts = files.map(|(name, bytes)| (name, String::from_utf8_lossy(&bytes).into_owned()));
        Ok(texts.chain(self.lock.iter().map(|lock| (LOCK_FILE.to_owned(), lock.clone()))).collect())
    }

    pub fn report_without_source(&self) -> Result<Report> {
        Ok(planwhy_core::explain(&[&self.log, &self.plan], &Options::default())?)
    }
}
