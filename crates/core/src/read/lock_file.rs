//! The files in which `terraform init` and Terragrunt record what a root module uses.

use super::hcl;
use crate::base::folder;
use crate::base::value::Value;
use crate::base::version::Version;
use crate::model::log::ProviderVersion;

/// From `.terraform.lock.hcl`.
pub(super) fn provider_versions(text: &str) -> Vec<ProviderVersion> {
    let body = hcl::parse(text, 0, false).0;
    let locked = body.blocks_named("provider").filter_map(|block| {
        let name = block.labels.first()?.rsplit('/').next()?.to_owned();
        Some(ProviderVersion { name, version: Version::parse(block.body.value("version")?.literal_text()?)? })
    });
    locked.collect()
}

/// From `modules.json`: the calls that lead to each module, as `a.b`, and its folder as seen from `root`.
pub(super) fn installed_modules(root: &str, text: &str) -> Vec<(String, String)> {
    let manifest = Value::from_document(text.trim_start_matches('\u{feff}')).unwrap_or(Value::Null);
    let modules = manifest.get("Modules").into_iter().flat_map(Value::elements);
    let entry = |module: &Value| {
        Some((module.get("Key")?.as_str()?.to_owned(), folder::join(root, module.get("Dir")?.as_str()?)))
    };
    modules.filter_map(entry).collect()
}

/// From `terragrunt.hcl`: the folder that a unit runs, if that is a local one.
pub(super) fn unit_source(unit: &str, text: &str) -> Option<String> {
    let body = hcl::parse(text, 0, false).0;
    let source = body.blocks_named("terraform").find_map(|block| block.body.value("source")?.literal_text())?;
    source.starts_with('.').then(|| folder::join(unit, source))
}
