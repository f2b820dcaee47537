//! Lists the source files of a folder, and of the modules that it calls from elsewhere.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use planwhy_core::source::{self, MAX_SOURCE_FILE_BYTES, MAX_SOURCE_FILES};
use planwhy_core::{Error, Input};
use walkdir::WalkDir;

use crate::input::{File, read};

/// `prefix` goes before each name. `room` is how many bytes may still be read.
pub fn read_source(folder: &Path, prefix: &str, room: &mut usize) -> Result<Vec<File>> {
    let mut gatherer = Gatherer { folder, files: Vec::new(), seen: HashSet::new(), called: Vec::new(), room };
    // Of installed modules, only those that `modules.json` lists are read, not their examples.
    let is_wanted = |name: &str| !source::is_skipped_folder(name) && !name.contains(".terraform/modules/");
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    let wanted = walk.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_type().is_dir() || is_wanted(&name_in(folder, entry.path()))
    });
    // A folder that cannot be listed holds nothing that Terraform could have read either.
    for entry in wanted.flatten() {
        gatherer.add(name_in(folder, entry.path()), entry.file_type().is_symlink())?;
    }
    let mut listed: HashSet<PathBuf> = HashSet::new();
    while let Some(name) = gatherer.called.pop() {
        // Links can give one folder endless names.
        let is_new = folder.join(&name).canonicalize().is_ok_and(|real| listed.insert(real));
        for entry in WalkDir::new(folder.join(&name))
            .min_depth(1)
            .max_depth(1)
            .sort_by_file_name()
            .into_iter()
            .flatten()
            .filter(|_| is_new)
        {
            gatherer.add(
                format!("{name}/{}", entry.file_name().to_string_lossy()).trim_start_matches('/').to_owned(),
                false,
            )?;
        }
    }
    Ok(gatherer.files.into_iter().map(|file| File { name: format!("{prefix}{}", file.name), ..file }).collect())
}

fn name_in(folder: &Path, path: &Path) -> String {
    path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace('\\', "/")
}

struct Gatherer<'g> {
    folder: &'g Path,
    files: Vec<File>,
    seen: HashSet<String>,
    /// The folders that are still to be listed.
    called: Vec<String>,
    room: &'g mut usize,
}

impl Gatherer<'_> {
    fn add(&mut self, name: String, is_link: bool) -> Result<()> {
        let path = self.folder.join(&name);
        if is_link && path.is_dir() && !source::is_skipped_folder(&name) {
            self.called.push(name);
        } else if source::is_source_file(&name) && path.is_file() && self.seen.insert(name.clone()) {
            if self.files.len() == MAX_SOURCE_FILES {
                bail!(Error::TooManyFiles);
            }
            // One byte more than the limit is enough for the note that says so.
            let bytes = read(&path, MAX_SOURCE_FILE_BYTES + 1, self.room)?;
            let file = File { name, bytes };
            self.called.extend(source::called_folders(Input::new(&file.name, &file.text())));
            self.files.push(file);
        }
        Ok(())
    }
}
