//! Turns edits into changes of bytes, and those into a unified diff. Nothing else in a file is touched.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::edit::Edit;
use super::layout;
use crate::diff::hunks;
use crate::model::configuration::Configuration;
use crate::model::source_file::SourceFile;
use crate::model::syntax::Site;

const CONTEXT: usize = 3;

/// The text that takes the place of each site.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Patch {
    splices: BTreeMap<Site, Vec<String>>,
}

impl Patch {
    /// `None` unless every edit has a place in the source, and none stands in another's way.
    pub(super) fn of(edits: &[Edit], configuration: &Configuration<'_>) -> Option<Self> {
        let mut patch = Self::default();
        for edit in edits {
            let file = &configuration.files[edit.site()?.file];
            let (site, text) = splice(edit, file)?;
            let text = if file.at(file.whole_lines(site)).contains("\r\n")
                || site.start == file.text.len() && file.text.contains("\r\n")
            {
                text.replace("\r\n", "\n").replace('\n', "\r\n")
            } else {
                text
            };
            patch.join(&Self { splices: [(site, vec![text])].into() }).then_some(())?;
        }
        (!edits.is_empty()).then_some(patch)
    }

    /// Adds another patch whole, or not at all where the two change one place or declare one name in two ways.
    pub(crate) fn join(&mut self, other: &Self) -> bool {
        let opening = |text: &str| text.trim_start().lines().next().map(str::to_owned);
        let clashes = |(site, texts): (&Site, &Vec<String>)| {
            let earlier = self
                .splices
                .range(..*site)
                .next_back()
                .filter(|(earlier, _)| earlier.file == site.file && earlier.end > site.start);
            let later = self
                .splices
                .range(*site..)
                .find(|(later, _)| *later != site)
                .filter(|(later, _)| later.file == site.file && later.start < site.end);
            let differs = |mine: &String| {
                texts.iter().any(|text| text != mine && (site.start < site.end || opening(text) == opening(mine)))
            };
            earlier.or(later).is_some() || self.splices.get(site).is_some_and(|mine| mine.iter().any(differs))
        };
        if other.splices.iter().any(clashes) {
            return false;
        }
        for (site, texts) in &other.splices {
            let mine = self.splices.entry(*site).or_default();
            mine.extend(texts.iter().filter(|text| !mine.contains(text)).cloned().collect::<Vec<_>>());
        }
        true
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.splices.is_empty()
    }

    pub(super) fn files<'c, 'a>(
        &self,
        configuration: &'c Configuration<'a>,
    ) -> impl Iterator<Item = &'c SourceFile<'a>> {
        self.splices.keys().map(|site| &configuration.files[site.file])
    }

    /// Without a `diff --git` line, git takes the names as relative to where it runs. With one, it would pass over the
    /// patch in silence in a subfolder of a repository.
    pub(crate) fn unified(&self, configuration: &Configuration<'_>) -> String {
        let mut out = String::new();
        let splices: Vec<(Site, String)> = self.splices.iter().map(|(site, texts)| (*site, texts.concat())).collect();
        for of_file in splices.chunk_by(|one, other| one.0.file == other.0.file) {
            let file = &configuration.files[of_file[0].0.file];
            let end = if file.name.contains(' ') { "\t" } else { "" };
            let _ = write!(out, "--- a/{0}{end}\n+++ b/{0}{end}\n", file.name);
            write_hunks(&mut out, file.text, &edited(file, of_file));
        }
        out
    }
}

fn indented(lines: &str, indentation: &str) -> String {
    lines.lines().map(|line| if line.is_empty() { "\n".to_owned() } else { format!("{indentation}{line}\n") }).collect()
}

fn splice(edit: &Edit, file: &SourceFile<'_>) -> Option<(Site, String)> {
    let at = |site: Site, offset: usize| Site { start: offset, end: offset, ..site };
    Some(match edit {
        Edit::Set { .. } | Edit::Declare(_) => return None,
        Edit::Replace { site, text } => (*site, text.clone()),
        Edit::Remove(site) => {
            let mut lines = file.whole_lines(*site);
            // The only argument of a block on one line shares that line.
            file.text[lines.start..site.start].trim().is_empty().then_some(())?;
            let above = file.whole_lines(at(*site, lines.start.saturating_sub(1)));
            let below = file.text[lines.end..].lines().next().unwrap_or("").trim();
            if file.at(above).trim().is_empty() && (below.is_empty() || below == "}") {
                lines.start = above.start;
            }
            (lines, String::new())
        }
        Edit::Append { block, lines } => {
            let closing = file.whole_lines(at(*block, block.end - 1));
            file.text[closing.start..block.end - 1].trim().is_empty().then_some(())?;
            // A blank line keeps the new lines out of the alignment of the old.
            let last = file.at(file.whole_lines(at(*block, closing.start.saturating_sub(1)))).trim();
            let gap = if last.is_empty() || last.ends_with('{') { "" } else { "\n" };
            (at(*block, closing.start), gap.to_owned() + &indented(lines, &format!("{}  ", file.indentation(closing))))
        }
        Edit::AddBlock { after, text } => {
            let end = file.whole_lines(*after).end;
            (at(*after, end), format!("{}\n{text}\n", if file.text[..end].ends_with('\n') { "" } else { "\n" }))
        }
    })
}

/// The file with its splices. The lines round each are aligned again, if they were aligned before.
fn edited(file: &SourceFile<'_>, splices: &[(Site, String)]) -> String {
    let (mut out, mut done, mut rest) = (String::new(), 0, splices);
    while let Some((first, _)) = rest.first() {
        let mut run = neighbourhood(file, *first, done);
        let mut count = 1;
        while let Some((next, _)) = rest.get(count).filter(|(next, _)| next.start < run.end) {
            (run.end, count) = (run.end.max(neighbourhood(file, *next, done).end), count + 1);
        }
        let (mut text, mut at) = (String::new(), run.start);
        for (site, new) in &rest[..count] {
            text.extend([&file.text[at..site.start], new]);
            at = site.end;
        }
        text.push_str(&file.text[at..run.end]);
        let old = file.at(run);
        // What stands in a heredoc is text, however it looks.
        let is_aligned = !file.text[..run.end].rsplit("\n}").next().is_some_and(|block| block.contains("<<"))
            && layout::aligned(old) == old;
        out.extend([&file.text[done..run.start], &if is_aligned { layout::aligned(&text) } else { text }]);
        (done, rest) = (run.end, &rest[count..]);
    }
    out + &file.text[done..]
}

/// A site's lines, and those next to them that are aligned with them. It starts no earlier than `floor`.
fn neighbourhood(file: &SourceFile<'_>, site: Site, floor: usize) -> Site {
    if site.start == site.end {
        return site;
    }
    let lines = file.whole_lines(site);
    let length = |lines: &mut dyn Iterator<Item = &str>| {
        lines.take_while(|line| layout::is_aligned_with_others(line)).map(str::len).sum::<usize>()
    };
    let start = lines.start.max(floor);
    let above = length(&mut file.text[floor..start].split_inclusive('\n').rev());
    Site { start: start - above, end: lines.end + length(&mut file.text[lines.end..].split_inclusive('\n')), ..site }
}

fn write_hunks(out: &mut String, old: &str, new: &str) {
    let [old, new]: [Vec<&str>; 2] = [old, new].map(|text| text.split_inclusive('\n').collect());
    let changes = hunks(&old, &new);
    for near in changes.chunk_by(|one, next| next.0.start - one.0.end <= 2 * CONTEXT) {
        let (first, last) = (&near[0], &near[near.len() - 1]);
        let (lead, trail) = (first.0.start.min(CONTEXT), (old.len() - last.0.end).min(CONTEXT));
        let range = |start: usize, end: usize| format!("{},{}", start - lead + 1, end + trail + lead - start);
        let _ = writeln!(out, "@@ -{} +{} @@", range(first.0.start, last.0.end), range(first.1.start, last.1.end));
        let mut write = |sign: &str, lines: &[&str]| {
            for line in lines {
                out.extend([sign, line, if line.ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" }]);
            }
        };
        let mut at = first.0.start - lead;
        for (removed, added) in near {
            write(" ", &old[at..removed.start]);
            write("-", &old[removed.clone()]);
            write("+", &new[added.clone()]);
            at = removed.end;
        }
        write(" ", &old[at..at + trail]);
    }
}
