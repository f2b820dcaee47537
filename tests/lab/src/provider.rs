//! One AWS provider that serves many commands. To hash and start its large program takes most of a command's time.

use std::fs::File;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};

const PATIENCE: Duration = Duration::from_secs(120);

pub struct Provider {
    child: Child,
    /// The value of `TF_REATTACH_PROVIDERS` that leads to it.
    pub offer: String,
}

impl Provider {
    /// `command` runs the provider with `-debug`, so that it prints where it listens.
    pub fn start(command: &mut Command, log: &Path) -> Result<Self> {
        let output = File::create(log)?;
        let quiet = ["TF_LOG_SDK", "TF_LOG_PROVIDER", "TF_LOG_PROVIDER_AWS"].map(|name| (name, "off"));
        let child = command.envs(quiet).stdout(output.try_clone()?).stderr(output).spawn()?;
        let mut provider = Self { child, offer: String::new() };
        let start = Instant::now();
        while start.elapsed() < PATIENCE && provider.child.try_wait()?.is_none() {
            let printed = std::fs::read_to_string(log)?;
            if let Some((offer, _)) = printed.split_once("PROVIDERS='").and_then(|(_, rest)| rest.split_once('\'')) {
                let offers: Map<String, Value> = serde_json::from_str(offer)?;
                // Without a host, the address suits OpenTofu too.
                provider.offer = json!({ "hashicorp/aws": offers.values().next().context("no offer")? }).to_string();
                break;
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        ensure!(!provider.offer.is_empty(), "the provider did not start: see {}", log.display());
        Ok(provider)
    }
}

impl Drop for Provider {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
