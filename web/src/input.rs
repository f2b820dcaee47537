//! One input: the text in the box, and the files, folders and pastes beside it.

use std::rc::Rc;

use planwhy_core::source::is_source_file;
use wasm_bindgen::JsValue;
use web_sys::Blob;
use yew::AttrValue;

use crate::files::blob;

/// A textarea with more than this makes typing and layout slow, so such text is held as a file.
pub const MAX_TEXTAREA_BYTES: usize = 200_000;

/// What one chip stands for.
#[derive(Clone, PartialEq)]
pub struct Attachment {
    pub name: AttrValue,
    pub is_folder: bool,
    /// A folder's files are named from inside it.
    pub files: Rc<[(String, Blob)]>,
}

impl Attachment {
    pub fn of_file(name: &str, file: Blob) -> Self {
        Self { name: name.to_owned().into(), is_folder: false, files: [(name.to_owned(), file)].into() }
    }

    pub fn of_text(name: &str, text: &JsValue) -> Self {
        Self::of_file(name, blob(text))
    }

    pub fn of_folder(name: &str, files: Vec<(String, Blob)>) -> Self {
        Self { name: name.to_owned().into(), is_folder: true, files: files.into() }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Input {
    pub text: AttrValue,
    pub attachments: Vec<Attachment>,
}

impl Input {
    pub fn is_empty(&self) -> bool {
        self.text.trim().is_empty() && self.attachments.is_empty()
    }

    pub fn set_text(&mut self, text: &str) {
        self.text = if text.len() > MAX_TEXTAREA_BYTES {
            self.attach(Attachment::of_text("Long text", &text.into()));
            AttrValue::default()
        } else {
            text.to_owned().into()
        };
    }

    /// Source that comes again has been edited, and replaces its earlier self. Two logs or plans can share a name.
    pub fn attach(&mut self, new: Attachment) {
        if new.is_folder || is_source_file(&new.name) {
            self.attachments.retain(|old| old.name != new.name);
        }
        self.attachments.push(new);
    }

    /// Every file, by the name that the report uses. Several folders stand side by side, as they did on disk.
    pub fn files(&self) -> impl Iterator<Item = (String, &Blob)> {
        let has_several = self.attachments.iter().filter(|one| one.is_folder).count() > 1;
        self.attachments.iter().flat_map(move |one| {
            let prefix = if one.is_folder && has_several { format!("{}/", one.name) } else { String::new() };
            one.files.iter().map(move |(name, file)| (format!("{prefix}{name}"), file))
        })
    }
}
