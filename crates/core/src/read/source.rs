//! Files source by folder, and says which files and folders are worth reading.

use typed_arena::Arena;

use super::{hcl, lock_file, terragrunt};
use crate::base::Error;
use crate::base::folder::{self, file_name};
use crate::base::limits::{MAX_SOURCE_FILE_BYTES, MAX_SOURCE_FILES};
use crate::base::order::Order;
use crate::base::text::visible;
use crate::base::value::Value;
use crate::model::Input;
use crate::model::configuration::{Configuration, Folder, PASTED_FOLDER};
use crate::model::note::Note;
use crate::model::source_file::{SourceFile, Standing};
use crate::model::syntax::{Expr, ExprKind};

const LOCK_FILE: &str = ".terraform.lock.hcl";
const MANIFEST: &str = ".terraform/modules/modules.json";
const UNIT_FILE: &str = "terragrunt.hcl";

#[derive(Clone, Copy)]
pub(super) enum Program {
    Terraform,
    OpenTofu,
}

fn is_module_file(name: &str) -> bool {
    let file = file_name(name);
    [".tf", ".tofu", ".tf.json", ".tofu.json"].iter().any(|end| file.ends_with(end)) && !file.starts_with(['.', '#'])
}

/// Whether planwhy reads a file of this name as source. It never looks for state, `.tfvars` files or providers.
pub fn is_source_file(name: &str) -> bool {
    is_module_file(name) || [LOCK_FILE, UNIT_FILE].contains(&file_name(name)) || folder::ends_with(name, MANIFEST)
}

/// Values for the root module's variables. Which of a folder's files ran is not known, so only one that is named is read.
pub(super) fn is_variables_file(name: &str) -> bool {
    name.ends_with(".tfvars") || name.ends_with(".tfvars.json")
}

/// Whether a folder holds nothing that planwhy reads, and can be large. Of `.terraform`, only `modules` is read.
pub fn is_skipped_folder(name: &str) -> bool {
    let in_data_folder = file_name(folder::parent(name)) == ".terraform";
    match file_name(name) {
        ".terraform" => false,
        "modules" => false,
        last => in_data_folder || last == "node_modules" || last.starts_with('.') && last != "." && last != "..",
    }
}

/// Of installed modules, only those that `modules.json` lists are read, and not their examples.
pub fn is_searched_folder(name: &str) -> bool {
    !is_skipped_folder(name) && !name.contains(".terraform/modules/")
}

/// The folders of the modules that the source files of one folder call or list, named as those files are.
pub fn called_folders(files: &[Input<'_>]) -> Vec<String> {
    let (mut called, mut module_files) = (Vec::new(), Vec::new());
    let home = files.first().map_or("", |file| folder::parent(file.name));
    for file in files {
        if let Some(root) = file.name.strip_suffix(MANIFEST) {
            called.extend(lock_file::installed_modules(root, file.text).into_iter().map(|(_, folder)| folder));
        } else if file_name(file.name) == UNIT_FILE {
            called.extend(terragrunt::source_folders(home, file.text));
        } else if is_module_file(file.name) {
            module_files.push(SourceFile::new(file.name.to_owned(), file.text, standing(file.name)));
        }
    }
    if module_files.iter().any(|file| file.text.contains("module")) {
        let module = hcl::module(&module_files, &Vec::from_iter(0..module_files.len()));
        called.extend(module.calls.keys().filter_map(|call| module.local_source(home, call)));
    }
    called
}

fn standing(name: &str) -> Standing {
    if name.split('/').any(|part| part == ".terraform") {
        Standing::Installed
    } else if name.ends_with(".json") {
        Standing::Generated
    } else if name.starts_with("../") || name.starts_with('/') || name.contains(':') {
        Standing::Outside
    } else {
        Standing::Editable
    }
}

pub(super) fn read<'a>(inputs: &[Input<'a>], notes: &mut Vec<Note>) -> Result<Configuration<'a>, Error> {
    let mut source = Configuration { parse: Some(hcl::module), ..Configuration::default() };
    let mut files: Vec<(String, &Input<'a>)> = Vec::new();
    for input in inputs.iter().filter(|input| is_source_file(input.name)) {
        let name = folder::join("", &visible(input.name));
        if input.text.len() > MAX_SOURCE_FILE_BYTES {
            notes.push(Note::FileTooLarge { file: name });
        } else {
            files.push((name, input));
        }
    }
    if files.len() > MAX_SOURCE_FILES {
        return Err(Error::TooManyFiles);
    }
    files.order_by(|one, other| one.0.cmp(&other.0));
    files.dedup_by(|one, other| one.0 == other.0);
    let mut units = Vec::new();
    for (name, input) in files {
        let (home, text) = (folder::parent(&name).to_owned(), input.text);
        if let Some(root) = name.strip_suffix(MANIFEST).map(|root| root.trim_end_matches('/')) {
            let modules = lock_file::installed_modules(root, text).into_iter();
            source.installed.extend(modules.map(|(calls, folder)| ((root.to_owned(), calls), folder)));
        } else if file_name(&name) == LOCK_FILE {
            source.locks.insert(home, lock_file::provider_versions(text));
        } else if file_name(&name) == UNIT_FILE {
            units.push((terragrunt::source_folders(&home, text), home));
        } else {
            source.folders.entry(home).or_default().files.push(source.files.len());
            let path = folder::join("", input.real_name.unwrap_or(input.name));
            let mut file = SourceFile::new(name, text, standing(&path));
            file.path = path;
            source.files.push(file);
        }
    }
    for (mut folders, unit) in units {
        folders.retain(|folder| source.folders.contains_key(folder));
        if let [only] = &folders[..] {
            source.units.insert(unit, only.clone());
        }
    }
    for input in inputs.iter().filter(|input| is_variables_file(input.name)) {
        match hcl::variables(input.name, input.text) {
            Ok(variables) => source.given_variables.extend(variables),
            Err(line) => notes.push(Note::BadBlock { file: visible(input.name).into_owned(), line }),
        }
    }
    Ok(source)
}

/// Terraform never reads a `.tofu` file, and OpenTofu reads `a.tofu` in place of `a.tf`.
pub(super) fn leave_out_twins(source: &mut Configuration<'_>, program: Program) {
    let Configuration { files, folders, .. } = source;
    let terraform_twin = |file: usize| {
        let (stem, end) = files[file].name.rsplit_once(".tofu").filter(|(_, end)| matches!(*end, "" | ".json"))?;
        Some(format!("{stem}.tf{end}"))
    };
    for folder in folders.values_mut() {
        let twins: Vec<String> = folder.files.iter().filter_map(|&file| terraform_twin(file)).collect();
        folder.files.retain(|&file| match program {
            Program::Terraform => terraform_twin(file).is_none(),
            Program::OpenTofu => !twins.contains(&files[file].name),
        });
    }
}

/// Adds the blocks that stand in a paste, and says whether there were any. All pastes make one module.
pub(super) fn add_pasted<'a>(
    source: &mut Configuration<'a>,
    name: &str,
    first_line: usize,
    text: &str,
    arena: &'a Arena<String>,
) -> bool {
    let Some(blocks) = hcl::pasted_blocks(text, first_line) else { return false };
    source.folders.entry(PASTED_FOLDER.to_owned()).or_default().files.push(source.files.len());
    source.files.push(SourceFile::new(name.to_owned(), arena.alloc(blocks), Standing::Pasted));
    true
}

/// The literals that the source itself marks: the defaults of sensitive variables, and what `sensitive()` is given.
pub(super) fn marked_literals(source: &Configuration<'_>) -> Vec<Value> {
    let has_mark = |folder: &Folder| folder.files.iter().any(|&file| source.files[file].text.contains("sensitive"));
    let marking = source.folders.iter().filter(|(_, folder)| has_mark(folder));
    let mut marked: Vec<&Expr> = Vec::new();
    for (_, module) in marking.filter_map(|(name, _)| source.module(name)) {
        let variables = module.variables.values().filter(|body| body.value("sensitive").is_some_and(Expr::is_true));
        marked.extend(variables.filter_map(|body| body.value("default")));
        for (_, contents) in module.all() {
            contents.walk(&mut |part| match &part.kind {
                ExprKind::Call(name, arguments) if name == "sensitive" => marked.extend(arguments),
                _ => {}
            });
        }
    }
    let mut literals = Vec::new();
    while let Some(expression) = marked.pop() {
        match &expression.kind {
            ExprKind::Literal(value) => literals.push(value.clone()),
            ExprKind::List(items) => marked.extend(items),
            ExprKind::Template(parts) if parts.iter().all(|part| part.literal().is_some()) => marked.extend(parts),
            ExprKind::Object(members) => marked.extend(members.iter().map(|(_, value)| value)),
            _ => {}
        }
    }
    literals
}
