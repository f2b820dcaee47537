//! Reads the files and folders, or standard input.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use planwhy_core::{Error, MAX_INPUT_BYTES, share, source};

use crate::folder;

pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    /// A byte order mark decides the encoding, so PowerShell's UTF-16 is read too. Source keeps its mark, since a patch
    /// must match its bytes.
    pub fn text(&self) -> Cow<'_, str> {
        match source::is_source_file(&self.name) {
            true => String::from_utf8_lossy(&self.bytes),
            false => encoding_rs::UTF_8.decode(&self.bytes).0,
        }
    }
}

pub fn read_all(paths: &[PathBuf]) -> Result<Vec<File>> {
    if paths.is_empty() && io::stdin().is_terminal() {
        eprintln!(
            "Paste the error or the plan JSON, then press Ctrl-D (Ctrl-Z and Enter on Windows). See --help for more."
        );
    }
    let standard_input = [PathBuf::from("-")];
    let has_one_folder = paths.iter().filter(|path| path.is_dir()).count() == 1;
    let (mut files, mut room) = (Vec::new(), MAX_INPUT_BYTES);
    for path in if paths.is_empty() { &standard_input } else { paths } {
        let name = path.to_string_lossy().into_owned();
        if path.is_dir() {
            let found =
                folder::read_source(path, &if has_one_folder { String::new() } else { format!("{name}/") }, &mut room)?;
            ensure!(!found.is_empty() || paths.len() > 1, "{path:?} holds no .tf, .tofu or .tf.json file");
            files.extend(found);
        } else if !path.exists() && share::open(&name)?.is_some() {
            files.push(File { name: "the link".to_owned(), bytes: name.into_bytes() });
        } else {
            let bytes = read(path, usize::MAX, &mut room)?;
            files.push(File { name: if name == "-" { "standard input".to_owned() } else { name }, bytes });
        }
    }
    Ok(files)
}

/// At most `most` bytes of a file, which are taken out of `room`.
pub fn read(path: &Path, most: usize, room: &mut usize) -> Result<Vec<u8>> {
    let (mut bytes, limit) = (Vec::new(), most.min(*room + 1) as u64);
    let mut read_into = || {
        if path == Path::new("-") {
            return io::stdin().take(limit).read_to_end(&mut bytes);
        }
        let file = std::fs::File::open(path)?;
        let size = file.metadata()?.len().min(limit) as usize;
        if size > *room {
            return Ok(size);
        }
        bytes.reserve(size + 1);
        file.take(limit).read_to_end(&mut bytes)
    };
    // Debug formatting keeps a control character in a name from the terminal.
    let size = read_into().with_context(|| format!("cannot read {path:?}"))?;
    let Some(left) = room.checked_sub(size) else { bail!(Error::TooLarge) };
    *room = left;
    Ok(bytes)
}
