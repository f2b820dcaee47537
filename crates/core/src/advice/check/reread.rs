//! Applies an edit in memory, and reads the result with the loader that read the source.
//!
//! Only the part round the edit is read again, since one file can have thousands of patches.

use crate::advice::edit::Edit;
use crate::advice::enclosure::Enclosure;
use crate::advice::obstacle::Obstacle;
use crate::advice::patch::{splice, spliced};
use crate::model::configuration::{Configuration, Module};
use crate::model::holders::{Contents, Holder};
use crate::model::source_file::{SourceFile, Standing};
use crate::model::syntax::{Body, ExprKind, Site};

/// What an edit brings into its module.
pub(super) struct Addition<'a> {
    pub folder: &'a str,
    pub module: &'a Module,
    pub site: Site,
    pub declared: Vec<Holder>,
    /// What was not referred to there before.
    pub referenced: Vec<Holder>,
    /// That, and all else that a new expression refers to. It can take another attribute of what was there before.
    pub mentioned: Vec<Holder>,
    /// The functions and arguments that were not used there before.
    pub words: Vec<String>,
}

pub(super) fn read(configuration: &Configuration<'_>, text: &str) -> Module {
    let file = SourceFile::new("edited.tf".to_owned(), text, Standing::Editable);
    configuration.parse.map(|parse| parse(&[file], &[0])).unwrap_or_default()
}

pub(super) fn addition<'a>(edit: &Edit, configuration: &'a Configuration<'a>) -> Result<Addition<'a>, Obstacle> {
    let site = edit.site().ok_or(Obstacle::Form)?;
    let (folder, module) = configuration.module_at(site).ok_or(Obstacle::Form)?;
    let (old, new) = surroundings(edit, &configuration.files[site.file]).ok_or(Obstacle::Form)?;
    let (before, after) = (read(configuration, &old), read(configuration, &new));
    let declared: Vec<Holder> =
        after.all().map(|(holder, _)| holder).filter(|new| before.contents(new).is_none()).collect();
    // A block that lands in a comment declares nothing.
    if !after.notes.is_empty() || matches!(edit, Edit::AddBlock { .. }) && declared.is_empty() {
        return Err(Obstacle::DoesNotParse);
    }
    let bound = Enclosure::of(configuration, site).map(|enclosure| enclosure.bound_names()).unwrap_or_default();
    let (old_references, old_words) = (references(&before, &bound), words(&before));
    let all = references(&after, &bound);
    let referenced: Vec<Holder> = all.iter().filter(|one| !old_references.contains(one)).cloned().collect();
    let mentioned = if matches!(edit, Edit::Replace { .. }) { all } else { referenced.clone() };
    let words = words(&after).into_iter().filter(|word| !old_words.contains(word)).collect();
    Ok(Addition { folder, module, site, declared, referenced, mentioned, words })
}

/// A text that parses by itself, before and after the edit.
fn surroundings(edit: &Edit, file: &SourceFile<'_>) -> Option<(String, String)> {
    let (site, text) = splice(edit, file)?;
    let as_local = |value: &str| format!("locals {{\n  edited = ({value}\n)\n}}\n");
    let block = match edit {
        Edit::Replace { .. } => return Some((as_local(file.at(site)), as_local(&text))),
        Edit::Remove(_) => return Some((String::new(), String::new())),
        Edit::Append { block, .. } | Edit::AddBlock { after: block, .. } => *block,
        Edit::Set { .. } | Edit::Declare(_) => return None,
    };
    // A comment that opens on the block's last line belongs to what is read.
    let (lines, rest) = (file.whole_lines(block), &file.text[block.end..]);
    let comment_end = if file.text[block.end..lines.end].contains("/*") {
        rest.find("*/").map(|at| block.end + at + 2)
    } else {
        None
    };
    let range = Site { end: lines.end.max(comment_end.unwrap_or(0)), ..block };
    // A nested block is read inside one that stands for its own.
    let is_nested = !matches!(
        file.at(block).split([' ', '"', '\t']).next(),
        Some("resource" | "data" | "module" | "variable" | "output")
    );
    let wrapped =
        |text: &str| if is_nested { format!("resource \"a\" \"b\" {{\n{text}\n}}\n") } else { text.to_owned() };
    Some((wrapped(file.at(range)), wrapped(&spliced(file, range, &[(site, text)]))))
}

/// `bound` are the loop variables round the text.
fn references(module: &Module, bound: &[&str]) -> Vec<Holder> {
    let mut found = Vec::new();
    for (_, contents) in module.all() {
        let mut bound = bound.to_vec();
        // `provider = a.b` names no resource.
        let provider = if let Contents::Block(body) = contents { body.value("provider") } else { None };
        contents.walk(&mut |part| {
            let names = part.names();
            if let ExprKind::For(each) = &part.kind {
                bound.extend(each.key_name.as_deref().into_iter().chain([each.value_name.as_str()]));
            } else if names.first().is_some_and(|first| !bound.contains(first))
                && provider.is_none_or(|own| own.site != part.site)
            {
                found.extend(Holder::named(&names));
            }
        });
    }
    found
}

fn words(module: &Module) -> Vec<String> {
    let mut words = Vec::new();
    for (_, contents) in module.all() {
        contents.walk(&mut |part| {
            if let ExprKind::Call(name, _) = &part.kind {
                words.push(name.clone());
            }
        });
        if let Contents::Block(body) = contents {
            add_argument_names(body, &mut words);
        }
    }
    words
}

fn add_argument_names(body: &Body, words: &mut Vec<String>) {
    words.extend(body.arguments.iter().map(|argument| argument.name.clone()));
    body.blocks.iter().for_each(|block| add_argument_names(&block.body, words));
}
