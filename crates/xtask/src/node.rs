//! Finds or installs what the browser tests and the npm package need: Node.js, its packages, and Chromium.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use xtask::process::{Limited, command, progress};
use xtask::{conda, root};

pub struct Node {
    path: std::ffi::OsString,
}

impl Node {
    pub fn set_up() -> Result<Self> {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let mut folders = vec![root("node_modules/.bin")];
        if which::which("npm").is_err() {
            let prefix = conda::install("node", &["nodejs=22"])
                .context("install Node.js 20 or later, as with `sudo apt-get install npm`")?;
            folders.push(prefix.join("bin"));
        }
        let node = Self { path: std::env::join_paths(folders.into_iter().chain(std::env::split_paths(&inherited)))? };
        let changed = |file: &str| root(file).metadata().and_then(|metadata| metadata.modified()).ok();
        if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
            progress("Installing the npm packages");
            node.command("npm", &["ci", "--no-audit", "--no-fund"]).run(10)?;
        }
        Ok(node)
    }

    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command =
            command(which::which_in(program, Some(&self.path), root("")).unwrap_or(program.into()), arguments);
        command.env("PATH", &self.path);
        command
    }
}

pub fn chromium() -> Result<PathBuf> {
    const HOW: &str = "no Chromium was found. Install it, as with `sudo apt-get install chromium`, or set PLANWHY_CHROMIUM to a Chrome or Chromium";
    let find = || {
        let names = [
            "chromium",
            "chromium-browser",
            "google-chrome",
            "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        ];
        std::env::var_os("PLANWHY_CHROMIUM")
            .map(PathBuf::from)
            .or_else(|| names.iter().find_map(|name| which::which(name).ok()))
    };
    if find().is_none() {
        // Only where no password is needed, as in a container.
        let is_root = command("id", &["-u"]).read(1).is_ok_and(|id| id.trim() == "0");
        ensure!(is_root && which::which("apt-get").is_ok(), HOW);
        progress("Installing Chromium with apt-get");
        command("apt-get", &["update"]).read(5).context(HOW)?;
        command("apt-get", &["install", "--yes", "--no-install-recommends", "chromium"])
            .env("DEBIAN_FRONTEND", "noninteractive")
            .read(15)
            .context(HOW)?;
    }
    find().context(HOW)
}

/// Without one, its test is skipped.
pub fn firefox() -> Option<PathBuf> {
    let on_path = || ["firefox", "firefox-esr"].iter().find_map(|name| which::which(name).ok());
    std::env::var_os("PLANWHY_FIREFOX").map(PathBuf::from).or_else(on_path)
}
