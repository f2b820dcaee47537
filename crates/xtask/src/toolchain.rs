//! Finds or installs what builds the page: a wasm target, Trunk, wasm-bindgen and wasm-opt.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use xtask::process::{Limited, command, progress};
use xtask::{conda, root};

pub const WASM: &str = "wasm32-unknown-unknown";

/// The folders that go before the user's own PATH.
pub struct Toolchain {
    folders: Vec<PathBuf>,
}

impl Toolchain {
    pub fn set_up() -> Result<Self> {
        let mut tools = Self { folders: vec![root(".tools/cargo/bin")] };
        let environment = std::fs::read_to_string(root("environment.yml"))?;
        let packages: Vec<&str> = environment
            .lines()
            .filter_map(|line| line.strip_prefix("  - "))
            .filter(|item| item.contains('='))
            .collect();
        let has_target = has_wasm_target();
        let is_complete = has_target && tools.find("trunk").is_some();
        let mut has_conda_rust = false;
        if !is_complete && conda::installer().is_some() {
            let missing: Vec<&str> =
                packages.iter().copied().filter(|package| !(has_target && package.starts_with("rust"))).collect();
            match conda::install("conda", &missing) {
                Ok(prefix) => {
                    tools.folders.extend([prefix.join("bin"), prefix.join("Library/bin")]);
                    has_conda_rust = true;
                }
                Err(error) => progress(&format!("conda-forge did not work, so rustup and cargo are next: {error:#}")),
            }
        }
        if !has_target && !has_conda_rust {
            progress("Adding Rust's wasm target with rustup");
            command("rustup", &["target", "add", WASM]).run(3).with_context(|| {
                format!(
                    "Rust has no wasm target. Run `rustup target add {WASM}`, or put micromamba on PATH and try again"
                )
            })?;
        }
        if tools.find("trunk").is_none() {
            let version = packages
                .iter()
                .find_map(|package| package.strip_prefix("trunk="))
                .context("environment.yml names no Trunk")?;
            cargo_install("trunk", version, &["--locked"])?;
        }
        let version = locked_version("wasm-bindgen")?;
        let installed = tools.command("wasm-bindgen", &["--version"]).read(1);
        if !installed.is_ok_and(|text| text.split_whitespace().nth(1) == Some(&version)) {
            // Its own lock file names a release that is gone.
            cargo_install("wasm-bindgen-cli", &version, &["--bin", "wasm-bindgen"])?;
        }
        // Trunk is told to download nothing, which stops the cargo that it runs from fetching too.
        tools.command("cargo", &["fetch", "--locked"]).run(10)?;
        Ok(tools)
    }

    fn path(&self) -> OsString {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        std::env::join_paths(self.folders.iter().cloned().chain(std::env::split_paths(&inherited))).unwrap_or(inherited)
    }

    fn find(&self, program: &str) -> Option<PathBuf> {
        which::which_in(program, Some(self.path()), root("")).ok()
    }

    /// Its builds have a folder of their own, since this Rust can be another release than the user's.
    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = command(self.find(program).unwrap_or(program.into()), arguments);
        command.env("PATH", self.path()).env("CARGO_TARGET_DIR", xtask::target("browser")).env_remove("CARGO");
        command
    }

    pub fn shrink(&self, wasm: &Path) -> Result<()> {
        if self.find("wasm-opt").is_none() {
            progress("No wasm-opt, so the wasm stays larger. It comes with binaryen");
            return Ok(());
        }
        let features =
            ["bulk-memory", "mutable-globals", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue"];
        let mut optimise =
            self.command("wasm-opt", &["-Oz", "--flatten", "--rereloop", "-Oz", "-Oz", "--reorder-functions-by-name"]);
        optimise.args(["--one-caller-inline-max-function-size=30", "--strip-debug", "--strip-producers"]);
        optimise.args(features.map(|feature| format!("--enable-{feature}"))).arg(wasm).arg("-o").arg(wasm).run(10)
    }
}

fn has_wasm_target() -> bool {
    let folder = command("rustc", &["--print", "target-libdir", "--target", WASM]).read(1);
    folder.is_ok_and(|folder| Path::new(folder.trim()).exists())
}

fn cargo_install(package: &str, version: &str, options: &[&str]) -> Result<()> {
    progress(&format!("Building {package} {version} into .tools/cargo. This takes a few minutes, once"));
    let mut install =
        command("cargo", &["install", package, "--version", version, "--debug", "--force", "--root", ".tools/cargo"]);
    let install = install.args(options).env("CARGO_PROFILE_DEV_DEBUG", "false").env_remove("CARGO_TARGET_DIR");
    install.run(30).with_context(|| format!("run `cargo install {package} --version {version}`, and try again"))
}

fn locked_version(name: &str) -> Result<String> {
    let lock: toml::Table = std::fs::read_to_string(root("Cargo.lock"))?.parse()?;
    let mut packages = lock.get("package").and_then(toml::Value::as_array).into_iter().flatten();
    let version =
        packages.find(|package| package["name"].as_str() == Some(name)).and_then(|package| package["version"].as_str());
    version.map(str::to_owned).with_context(|| format!("Cargo.lock has no {name}"))
}
