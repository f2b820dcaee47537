//! The one check of every patch. It decides: no patch, a patch with costs, or a safe one.

mod calls;
mod carry;
mod effects;
mod order;
mod readers;
mod releases;
mod reread;
mod secrecy;

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};

use calls::CallTree;
use effects::{Affected, Replacement};
use reread::Addition;

use super::edit::{Edit, NewValue};
use super::obstacle::Obstacle;
use super::patch::{Patch, spliced};
use super::subject::Subject;
use super::unified;
use crate::base::text::code;
use crate::evidence::roots::Roots;
use crate::model::configuration::Configuration;
use crate::model::holders::Holder;
use crate::model::source_file::{SourceFile, Standing};
use crate::model::syntax::Site;

/// A patch that may be offered.
#[derive(Clone)]
pub(crate) struct Checked {
    pub patch: Patch,
    pub diff: String,
    /// What it can do besides curing, in sentences. A safe patch has none.
    pub costs: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Checker<'a> {
    tree: OnceCell<RefCell<CallTree<'a>>>,
    /// How many of the files have each real path.
    paths: OnceCell<HashMap<&'a str, usize>>,
}

impl<'a> Checker<'a> {
    pub(super) fn check(
        &self,
        edits: &[Edit],
        value: &NewValue,
        subject: &Subject<'_, 'a>,
    ) -> Result<Checked, Obstacle> {
        let source = &subject.graph.material.source;
        let patch = Patch::of(edits, source)?;
        let additions: Vec<Addition<'a>> =
            edits.iter().map(|edit| reread::addition(edit, source)).collect::<Result<_, _>>()?;
        let tree = self.tree.get_or_init(|| {
            let mut tree = CallTree::default();
            Roots::new(source).all().iter().for_each(|root| tree.add(root));
            RefCell::new(tree)
        });
        subject.graph.root().into_iter().for_each(|root| tree.borrow_mut().add(root));
        let tree = tree.borrow();
        for addition in &additions {
            check_names(addition, &additions, &tree)?;
            releases::check(addition, subject)?;
        }
        let mut costs = Vec::new();
        for (edit, addition) in edits.iter().zip(&additions) {
            if let Edit::Replace { text, .. } = edit {
                check_order(addition, &additions, &tree)?;
                let takes_other_source = *value == NewValue::Same
                    || matches!(value, NewValue::Late(_)) && !text.contains(source.text(addition.site));
                let may_be_sensitive = takes_other_source && brings_secret(&additions, &tree);
                let replacement = Replacement { value, is_null: text == "null", may_be_sensitive };
                let mut affected = Affected::default();
                for reader in readers::of(&tree, addition.folder, addition.site, replacement.spread()) {
                    affected.add(&reader, replacement, subject)?;
                }
                costs.extend(affected.costs(subject, &additions));
            }
            costs.extend(addition.declared.iter().filter_map(cost_of_data_source));
        }
        costs.dedup();
        edits.iter().filter_map(Edit::site).try_for_each(|site| self.check_file(source, site))?;
        let diff = unified::write(&patch, source)?;
        if subject.graph.material.secrets.are_in(&diff) {
            return Err(Obstacle::ShowsSecret);
        }
        Ok(Checked { patch, diff, costs })
    }

    fn check_file(&self, source: &'a Configuration<'a>, site: Site) -> Result<(), Obstacle> {
        let paths = self.paths.get_or_init(|| {
            let mut paths = HashMap::new();
            source.files.iter().for_each(|file| *paths.entry(file.path.as_str()).or_default() += 1);
            paths
        });
        let (file, name) = (&source.files[site.file], source.files[site.file].name.clone());
        match file.standing {
            Standing::Editable if paths[file.path.as_str()] > 1 => Err(Obstacle::Linked(name)),
            Standing::Editable => Ok(()),
            Standing::Installed => Err(Obstacle::Installed(name)),
            Standing::Outside => Err(Obstacle::Outside(name)),
            Standing::Generated => Err(Obstacle::Generated(name)),
            Standing::Pasted => Err(Obstacle::Pasted),
        }
    }
}

fn spelt(holder: &Holder) -> String {
    match holder {
        Holder::Local(name) => format!("local.{name}"),
        Holder::Variable(name) => format!("var.{name}"),
        Holder::Output(name) => format!("output.{name}"),
        Holder::Call(name) => format!("module.{name}"),
        Holder::Resource(local) => local.clone(),
        Holder::Provider(_) => "provider".to_owned(),
    }
}

fn check_names(addition: &Addition<'_>, all: &[Addition<'_>], tree: &CallTree<'_>) -> Result<(), Obstacle> {
    let is_old = |holder: &Holder| addition.module.contents(holder).is_some();
    if let Some(taken) = addition.declared.iter().find(|holder| is_old(holder)) {
        return Err(Obstacle::NameTaken(spelt(taken)));
    }
    let is_new =
        |holder: &Holder| all.iter().any(|other| other.folder == addition.folder && other.declared.contains(holder));
    if let Some(missing) = addition.referenced.iter().find(|holder| !is_old(holder) && !is_new(holder)) {
        return Err(Obstacle::Undeclared(spelt(missing)));
    }
    // The other calls of a module would lack a new input that has no default.
    let has_new_input = addition.declared.iter().any(|holder| matches!(holder, Holder::Variable(_)))
        && !addition.words.iter().any(|word| word == "default");
    let mut calls: Vec<_> = tree.of_folder(addition.folder).iter().map(|&node| tree.nodes[node].parent).collect();
    calls.retain(Option::is_some);
    let call_site =
        |call: &Option<(usize, &str)>| call.map(|(parent, name)| tree.nodes[parent].placed.module.calls[name].site);
    if has_new_input && calls.windows(2).any(|pair| call_site(&pair[0]) != call_site(&pair[1])) {
        return Err(Obstacle::Shared);
    }
    Ok(())
}

/// What a replaced expression now refers to, through the other edits too, may not wait for it.
fn check_order(replaced: &Addition<'_>, all: &[Addition<'_>], tree: &CallTree<'_>) -> Result<(), Obstacle> {
    if replaced.referenced.is_empty() && all.len() == 1 {
        return Ok(());
    }
    let dependents = order::dependents(tree, replaced.folder, replaced.site);
    let is_cycle = |addition: &Addition<'_>| {
        let mut upstream =
            addition.referenced.iter().filter(|holder| matches!(holder, Holder::Resource(_) | Holder::Local(_)));
        upstream.any(|holder| dependents.contains(&(addition.folder, holder.clone())))
    };
    if all.iter().any(is_cycle) { Err(Obstacle::Cycle) } else { Ok(()) }
}

fn brings_secret(additions: &[Addition<'_>], tree: &CallTree<'_>) -> bool {
    additions.iter().any(|addition| secrecy::may_be_sensitive(tree, addition.folder, &addition.mentioned))
}

fn cost_of_data_source(holder: &Holder) -> Option<String> {
    let Holder::Resource(local) = holder else { return None };
    local
        .starts_with("data.")
        .then(|| format!("{} needs permission to read, and keeps all that it reads in state.", code(local)))
}

/// Whether patches that each passed also hold together: every module that they change is read anew, whole.
pub(crate) fn holds_together(patch: &Patch, source: &Configuration<'_>) -> bool {
    let mut edited: BTreeMap<&str, HashMap<usize, String>> = BTreeMap::new();
    for (at, splices) in patch.by_file() {
        let whole = Site { file: at, start: 0, end: source.files[at].text.len() };
        let Some((folder, _)) = source.module_at(whole) else { return false };
        edited.entry(folder).or_default().insert(at, spliced(&source.files[at], whole, &splices));
    }
    edited.iter().all(|(folder, texts)| {
        let with_edits = |at: &usize| {
            let file = &source.files[*at];
            SourceFile::new(file.name.clone(), texts.get(at).map_or(file.text, String::as_str), file.standing)
        };
        let files: Vec<SourceFile<'_>> = source.folders[*folder].files.iter().map(with_edits).collect();
        let (Some((_, before)), Some(parse)) = (source.module(folder), source.parse) else { return false };
        let after = parse(&files, &Vec::from_iter(0..files.len()));
        after.notes.len() <= before.notes.len() && (!order::has_cycle(&after) || order::has_cycle(before))
    })
}
