//! Finds the root module, among all the folders that were given, that an address belongs to.

use std::collections::HashSet;

use crate::base::address::{Address, module_calls};
use crate::base::folder;
use crate::model::configuration::{Configuration, Root, local_source};
use crate::model::log::ProviderVersion;
use crate::model::source_file::Standing;

pub(crate) enum Search<'a> {
    Found(Root<'a>),
    Several(Vec<String>),
    /// No folder declares it. Holds the call whose module is missing, if that is why.
    Absent(Option<String>),
}

/// The folders of the user's own that no other one calls. Finding them parses every module that has a call.
pub(crate) fn all<'a>(configuration: &'a Configuration<'a>) -> Vec<Root<'a>> {
    let mut called = HashSet::new();
    for (name, folder) in &configuration.folders {
        let has_call = folder.files.iter().any(|&file| configuration.files[file].text.contains("module"));
        let calls = has_call
            .then(|| configuration.module(name))
            .flatten()
            .into_iter()
            .flat_map(|(_, module)| module.calls.values());
        called.extend(calls.filter_map(|call| local_source(name, call)).filter(|target| target != name));
    }
    candidates(configuration).filter(|root| !called.contains(root.folder)).collect()
}

fn candidates<'a>(configuration: &'a Configuration<'a>) -> impl Iterator<Item = Root<'a>> {
    let is_installed =
        |files: &[usize]| files.iter().all(|&file| configuration.files[file].standing == Standing::Installed);
    let own_folders = configuration.folders.iter().filter(move |(_, folder)| !is_installed(&folder.files));
    own_folders.map(move |(folder, _)| Root { configuration, folder, prefix: String::new() })
}

/// The folder that was given itself, if it is a module.
pub(crate) fn top<'a>(configuration: &'a Configuration<'a>) -> Option<Root<'a>> {
    configuration.folders.get_key_value("").map(|(folder, _)| Root { configuration, folder, prefix: String::new() })
}

fn runs_in(configuration: &Configuration<'_>, unit: &str, root: &str) -> bool {
    folder::ends_with(root, unit)
        || configuration.units.iter().any(|(home, source)| folder::ends_with(home, unit) && source == root)
}

pub(crate) fn search<'a>(configuration: &'a Configuration<'a>, address: &str, unit: Option<&str>) -> Search<'a> {
    let Some(scanned) = Address::scan(address) else { return Search::Absent(None) };
    let declares = |root: &Root<'a>| root.block(address).is_some();
    if let Some(top) = top(configuration).filter(|top| unit.is_none() && declares(top)) {
        return Search::Found(top);
    }
    let calls = module_calls(scanned.module);
    // Whoever gives one module, or pastes one block, leaves out the calls that lead to it.
    for skipped in 0..=calls.len() {
        let prefix: String = calls[..skipped].iter().map(|(name, key)| format!("module.{name}{key}.")).collect();
        let first_name = calls.get(skipped).map_or(scanned.name, |(name, _)| name);
        let mentions = |root: &Root<'a>| {
            configuration.folders[root.folder]
                .files
                .iter()
                .any(|&file| configuration.files[file].text.contains(first_name))
        };
        let rooted = candidates(configuration).filter(mentions).map(|root| Root { prefix: prefix.clone(), ..root });
        let (found, others): (Vec<_>, Vec<_>) = rooted.partition(declares);
        let missing = others.iter().find_map(|root| missing_call(root, &calls[skipped..]));
        match narrowed(configuration, found, unit, skipped == 0) {
            found if found.len() > 1 => {
                return Search::Several(found.iter().map(|root| root.folder.to_owned()).collect());
            }
            mut found if !found.is_empty() => return Search::Found(found.remove(0)),
            _ if missing.is_some() && skipped == 0 && others.iter().any(|root| !root.folder.starts_with('\0')) => {
                return Search::Absent(missing);
            }
            _ => {}
        }
    }
    Search::Absent(None)
}

fn narrowed<'a>(
    configuration: &'a Configuration<'a>,
    mut found: Vec<Root<'a>>,
    unit: Option<&str>,
    is_whole: bool,
) -> Vec<Root<'a>> {
    let mut prefer = |test: &dyn Fn(&Root<'a>) -> bool| {
        if found.len() > 1 && found.iter().any(test) {
            found.retain(test);
        }
    };
    prefer(&|root| unit.is_some_and(|unit| runs_in(configuration, unit, root.folder)));
    // Files say more than a paste of them.
    prefer(&|root| !root.folder.starts_with('\0'));
    if is_whole {
        let uncalled =
            std::cell::LazyCell::new(|| all(configuration).into_iter().map(|root| root.folder).collect::<HashSet<_>>());
        prefer(&|root| uncalled.contains(root.folder));
    }
    found
}

/// The first call on the way that is declared, and whose module was not given.
fn missing_call(root: &Root<'_>, calls: &[(&str, &str)]) -> Option<String> {
    let mut caller = root.top()?;
    for (name, _) in calls {
        caller.module.calls.get(*name)?;
        match root.called(&caller, name) {
            Some(called) => caller = called,
            None => return Some(format!("module.{name}")),
        }
    }
    None
}

/// The lock file of a unit or a root, or else the one that all lock files agree on.
pub(super) fn locked_versions<'a>(
    configuration: &'a Configuration<'a>,
    root: Option<&str>,
    unit: Option<&str>,
) -> &'a [ProviderVersion] {
    let locks = &configuration.locks;
    let of_unit =
        unit.and_then(|unit| locks.iter().find(|(home, _)| folder::ends_with(home, unit))).map(|(_, lock)| lock);
    let agreed = || locks.values().next().filter(|first| locks.values().all(|lock| lock == *first));
    let is_foreign = root.is_some()
        && configuration.units.is_empty()
        && locks.keys().any(|home| configuration.folders.contains_key(home));
    of_unit.or_else(|| locks.get(root?)).or_else(|| agreed().filter(|_| !is_foreign)).map_or(&[], Vec::as_slice)
}
