//! Installs the pinned CLI and providers, and lays the providers out so that `init` needs no registry.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xtask::conda;

use crate::scenario::Versions;

const CLIS: [(&str, &str, &str); 2] = [("terraform", "terraform", "Terraform"), ("opentofu", "tofu", "OpenTofu")];

pub struct Tools {
    pub program: &'static str,
    pub bin: PathBuf,
    pub mirror: PathBuf,
}

pub fn package(name: &str, version: &str) -> Result<PathBuf> {
    conda::install(&format!("lab/{name}-{version}"), &["--no-deps", &format!("{name}=={version}")])
}

pub fn provider_program(name: &str, version: &str) -> Result<PathBuf> {
    let plugins = package(&format!("terraform-provider-{name}"), version)?.join("plugins");
    Ok(plugins.join(xtask::files(&plugins)?.first().context("the package holds no provider")?))
}

fn providers(versions: &Versions) -> impl Iterator<Item = (&String, &String)> {
    versions.iter().filter(|(name, _)| CLIS.iter().all(|(cli, ..)| cli != name))
}

impl Tools {
    pub fn install(versions: &Versions, mirror: &Path) -> Result<Self> {
        let (cli, program, _) =
            CLIS.into_iter().find(|(cli, ..)| versions.contains_key(*cli)).context("no CLI is pinned")?;
        std::fs::create_dir_all(mirror)?;
        for (name, version) in providers(versions) {
            let plugins = package(&format!("terraform-provider-{name}"), version)?.join("plugins");
            for file in xtask::files(&plugins)? {
                let link = mirror.join(file.replace(
                    "registry.terraform.io",
                    &format!("registry.{cli}.{}", if cli == "opentofu" { "org" } else { "io" }),
                ));
                if !link.exists() {
                    std::fs::create_dir_all(link.parent().context("a file has a folder")?)?;
                    std::fs::hard_link(plugins.join(&file), &link)?;
                }
            }
        }
        Ok(Self { program, bin: package(cli, &versions[cli])?.join("bin"), mirror: mirror.to_owned() })
    }
}

/// "Terraform 1.5.7 and aws 4.23.0".
pub fn described(versions: &Versions) -> String {
    let cli = CLIS.iter().filter_map(|(name, _, product)| Some(format!("{product} {}", versions.get(*name)?)));
    let mut all: Vec<String> =
        cli.chain(providers(versions).map(|(name, version)| format!("{name} {version}"))).collect();
    let last = all.pop().unwrap_or_default();
    if all.is_empty() { last } else { format!("{} and {last}", all.join(", ")) }
}
