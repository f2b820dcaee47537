//! Which of all the folders that were given are root modules, and which of those fit an address.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use super::suspect::prefer;
use crate::base::address::{Address, module_calls};
use crate::base::folder;
use crate::base::order::Order;
use crate::model::configuration::{Configuration, Module, PASTED_FOLDER, Root};
use crate::model::log::ProviderVersion;
use crate::model::source_file::Standing;

/// What the inputs show of where a run took place.
#[derive(Clone, Copy, Default)]
pub(super) struct Clues<'c> {
    pub unit: Option<&'c str>,
    /// The folder that its log or plan lies in.
    pub folder: &'c str,
    /// The resources that it names.
    pub addresses: &'c [&'c str],
}

pub(crate) struct Roots<'a> {
    configuration: &'a Configuration<'a>,
    /// The folders of modules, units and lock files, by the last part of their names.
    by_last_name: OnceCell<HashMap<&'a str, Vec<&'a str>>>,
    index: OnceCell<Index<'a>>,
    /// By the names of a chain of calls.
    callers: RefCell<HashMap<String, Rc<Callers<'a>>>>,
    agreed_lock: OnceCell<&'a [ProviderVersion]>,
}

/// The user's own modules. Making it parses them all, which a named root or a unit spares.
#[derive(Default)]
struct Index<'a> {
    folders: Vec<&'a str>,
    by_resource: HashMap<&'a str, Vec<&'a str>>,
    by_call: HashMap<&'a str, Vec<&'a str>>,
    called: HashSet<String>,
}

/// The folders that have a chain of calls.
#[derive(Default)]
struct Callers<'a> {
    /// By the folder of the module that the chain ends in.
    reaching: BTreeMap<&'a str, Vec<&'a str>>,
    /// Those in which it ends early, at a module that was not given.
    lacking_module: Vec<&'a str>,
}

impl<'a> Roots<'a> {
    pub(crate) fn new(configuration: &'a Configuration<'a>) -> Self {
        let (by_last_name, index, callers, agreed_lock) = Default::default();
        Self { configuration, by_last_name, index, callers, agreed_lock }
    }

    fn root(&self, folder: &'a str) -> Root<'a> {
        Root { configuration: self.configuration, folder, prefix: String::new() }
    }

    /// The module that is run in a folder: the one that its Terragrunt unit names, or else its own.
    pub(crate) fn run_in(&self, folder: &str) -> Option<Root<'a>> {
        let folder = self.configuration.units.get(folder).map_or(folder, String::as_str);
        self.configuration.folders.get_key_value(folder).map(|(folder, _)| self.root(folder))
    }

    fn index(&self) -> &Index<'a> {
        self.index.get_or_init(|| {
            let (configuration, mut index) = (self.configuration, Index::default());
            let is_installed = |&file: &usize| configuration.files[file].standing == Standing::Installed;
            let own = configuration.folders.iter().filter(|(_, folder)| !folder.files.iter().all(is_installed));
            for (folder, module) in own.filter_map(|(name, _)| configuration.module(name)) {
                index.folders.push(folder);
                for resource in module.resources.keys() {
                    index.by_resource.entry(resource).or_default().push(folder);
                }
                for call in module.calls.keys() {
                    index.by_call.entry(call).or_default().push(folder);
                    index.called.extend(module.local_source(folder, call).filter(|called| called != folder));
                }
            }
            index
        })
    }

    /// Every module that is run, or can be: the top, one with a backend or a lock file, and one that nothing calls.
    pub(crate) fn all(&self) -> Vec<Root<'a>> {
        let (configuration, index) = (self.configuration, self.index());
        let of_units: HashSet<&str> = configuration.units.values().map(String::as_str).collect();
        let is_run = |folder: &&str| {
            let has_state = configuration.module(folder).is_some_and(|(_, module)| has_backend(module));
            let is_initialised = has_state || configuration.locks.contains_key(*folder) || of_units.contains(folder);
            folder.is_empty() || is_initialised || !index.called.contains(*folder)
        };
        index.folders.iter().copied().filter(is_run).map(|folder| self.root(folder)).collect()
    }

    /// The roots that a scan of the source covers.
    pub(crate) fn named_or_all(&self) -> Vec<Root<'a>> {
        self.named().map_or_else(|| self.all(), |root| vec![root])
    }

    fn named(&self) -> Option<Root<'a>> {
        self.run_in(self.configuration.named_root.as_deref()?)
    }

    /// A log names a unit from where Terragrunt ran, which can be below the top.
    fn folders_of_unit(&self, unit: &str) -> Vec<&'a str> {
        let by_last_name = self.by_last_name.get_or_init(|| {
            let Configuration { folders, units, locks, .. } = self.configuration;
            let mut by_last_name: HashMap<&str, Vec<&str>> = HashMap::new();
            for name in
                folders.keys().chain(units.keys()).chain(locks.keys()).collect::<std::collections::BTreeSet<_>>()
            {
                by_last_name.entry(folder::file_name(name)).or_default().push(name);
            }
            by_last_name
        });
        let same_last_name = by_last_name.get(folder::file_name(unit)).into_iter().flatten().copied();
        same_last_name.filter(|name| folder::ends_with(name, unit)).collect()
    }

    /// The roots that declare an address, or that call a module which was not given on the way to it.
    pub(super) fn fitting(&self, address: &str, unit: Option<&str>) -> Vec<Root<'a>> {
        let Some(scanned) = Address::scan(address) else { return Vec::new() };
        let fits = |root: &Root<'a>| root.block(address).is_some() || root.missing_module(scanned.module).is_some();
        if let Some(named) = self.named() {
            return Vec::from_iter(Some(named).filter(fits));
        }
        let unit_folders = unit.map(|unit| self.folders_of_unit(unit)).unwrap_or_default();
        let of_unit: Vec<Root<'a>> =
            unit_folders.iter().filter_map(|folder| self.run_in(folder)).filter(fits).collect();
        if !of_unit.is_empty() {
            return of_unit;
        }
        let mut roots = self.declaring(scanned.module, scanned.local);
        if roots.is_empty() {
            // Without a declaration they all say the same, so one stands for them.
            let callers = self.callers(scanned.module);
            roots.extend(
                callers.lacking_module.iter().find(|folder| **folder != PASTED_FOLDER).map(|folder| self.root(folder)),
            );
        }
        roots
    }

    /// Whoever gives one module, or pastes one block, leaves out the calls that lead to it.
    pub(super) fn fitting_inner_module(&self, address: &str) -> Vec<Root<'a>> {
        let Some(scanned) = Address::scan(address) else { return Vec::new() };
        let mut prefix = String::new();
        for (name, key) in module_calls(scanned.module) {
            prefix += &format!("module.{name}{key}.");
            let mut roots = self.declaring(scanned.module.get(prefix.len()..).unwrap_or(""), scanned.local);
            roots.retain(|root| self.named().is_none_or(|named| named.folder == root.folder));
            if !roots.is_empty() {
                return roots.into_iter().map(|root| Root { prefix: prefix.clone(), ..root }).collect();
            }
        }
        Vec::new()
    }

    fn declaring(&self, module: &str, resource: &str) -> Vec<Root<'a>> {
        if module.is_empty() {
            return self
                .index()
                .by_resource
                .get(resource)
                .into_iter()
                .flatten()
                .map(|folder| self.root(folder))
                .collect();
        }
        let declares = |folder: &str| {
            self.configuration.module(folder).is_some_and(|(_, one)| one.resources.contains_key(resource))
        };
        let callers = self.callers(module);
        let reaching = callers.reaching.iter().filter(|(reached, _)| declares(reached));
        reaching.flat_map(|(_, folders)| folders).map(|folder| self.root(folder)).collect()
    }

    fn callers(&self, module: &str) -> Rc<Callers<'a>> {
        let names: Vec<&str> = module_calls(module).into_iter().map(|(name, _)| name).collect();
        let find = || {
            let mut callers = Callers::default();
            for &folder in names.first().and_then(|first| self.index().by_call.get(first)).into_iter().flatten() {
                let root = self.root(folder);
                if let Some(reached) = root.module(module) {
                    callers.reaching.entry(reached.folder).or_default().push(folder);
                } else if root.missing_module(module).is_some() {
                    callers.lacking_module.push(folder);
                }
            }
            Rc::new(callers)
        };
        Rc::clone(self.callers.borrow_mut().entry(names.join(".")).or_insert_with(find))
    }

    /// Keeps the roots that fit the clues best.
    pub(super) fn narrow(&self, roots: &mut Vec<Root<'a>>, clues: &Clues<'_>) {
        if roots.len() < 2 {
            return;
        }
        // Files say more than a paste of them.
        prefer(roots, |root| root.folder != PASTED_FOLDER);
        let of_unit = clues.unit.map(|unit| self.folders_of_unit(unit)).unwrap_or_default();
        prefer(roots, |root| {
            of_unit.iter().any(|folder| self.run_in(folder).is_some_and(|run| run.folder == root.folder))
        });
        keep_least(roots, |root| clues.addresses.iter().filter(|address| root.block(address).is_none()).count());
        // A copy of the repository's layout, as in a pipeline's artifacts, says as much as the folder itself.
        let home = self.run_in(clues.folder).map_or(clues.folder, |root| root.folder);
        let holds_input =
            |root: &Root<'a>| root.folder == home || !root.folder.is_empty() && folder::ends_with(home, root.folder);
        keep_least(roots, |root| std::cmp::Reverse(holds_input(root).then_some(root.folder.len())));
        prefer(roots, |root| !root.prefix.is_empty() || !self.index().called.contains(root.folder));
        roots.order_by_key(|root| root.folder);
    }

    /// The lock file of a unit or a root, or else the one that all lock files agree on.
    pub(super) fn locked_versions(&self, root: Option<&str>, unit: Option<&str>) -> &'a [ProviderVersion] {
        let Configuration { locks, units, folders, named_root, .. } = self.configuration;
        if locks.is_empty() {
            return &[];
        }
        let of_unit = unit.map(|unit| self.folders_of_unit(unit)).unwrap_or_default();
        let mut homes = of_unit.into_iter().chain(named_root.as_deref()).chain(root);
        if let Some(lock) = homes.find_map(|home| locks.get(home)) {
            return lock;
        }
        let is_of_other_root =
            root.is_some() && units.is_empty() && locks.keys().any(|home| folders.contains_key(home));
        if is_of_other_root {
            return &[];
        }
        self.agreed_lock.get_or_init(|| {
            locks.values().next().filter(|first| locks.values().all(|lock| lock == *first)).map_or(&[], Vec::as_slice)
        })
    }
}

fn has_backend(module: &Module) -> bool {
    module.settings.iter().any(|settings| settings.sets("backend") || settings.sets("cloud"))
}

fn keep_least<T, Key: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> Key) {
    let keys: Vec<Key> = items.iter().map(key).collect();
    let (least, mut keys_in_turn) = (keys.iter().min(), keys.iter());
    items.retain(|_| keys_in_turn.next() == least);
}
