//! An error in a function call names a file and a line, and often no resource. The source says which one it feeds.

use std::collections::HashMap;

use super::graph::{Graph, Sources};
use super::roots::{Clues, Roots};
use super::roster::Actor;
use crate::base::folder;
use crate::model::Material;
use crate::model::configuration::Root;
use crate::model::diagnostic::Diagnostic;
use crate::model::syntax::Site;

/// Among more readers than this, one that stands out is not worth tracing them all.
const MAX_READERS: usize = 64;

/// The victim of each function error that does not name an instance, by the error's place in the log.
pub(crate) fn victims<'a>(material: &'a Material<'a>) -> Vec<(usize, String)> {
    let diagnostics = &material.log.diagnostics;
    if material.source.files.is_empty() || diagnostics.iter().all(|diagnostic| diagnostic.origin.is_none()) {
        return Vec::new();
    }
    let files = material.source.files.iter().enumerate().map(|(at, file)| (file.name.as_str(), at)).collect();
    let mut search = Search { material, roots: Roots::new(&material.source), files, graphs: HashMap::new() };
    diagnostics.iter().enumerate().filter_map(|(at, diagnostic)| Some((at, search.victim(diagnostic)?))).collect()
}

struct Search<'a> {
    material: &'a Material<'a>,
    roots: Roots<'a>,
    files: HashMap<&'a str, usize>,
    /// For a run and a file that it names: each root that it can have been in, with that file's place.
    graphs: HashMap<(usize, &'a str), Vec<(Graph<'a>, usize)>>,
}

impl<'a> Search<'a> {
    /// `None` unless all roots that fit agree.
    fn victim(&mut self, diagnostic: &'a Diagnostic) -> Option<String> {
        let (name, line) = diagnostic.origin.as_ref()?;
        let key = (diagnostic.run, name.as_str());
        if !self.graphs.contains_key(&key) {
            self.graphs.insert(key, self.graphs_with_file(diagnostic, name));
        }
        let mut victims = self.graphs[&key].iter().filter_map(|(graph, file)| {
            let site = self.material.source.files[*file].site_of_line(*file, *line)?;
            fed_instance(graph, site, diagnostic.address.as_deref())
        });
        let first = victims.next()?;
        victims.all(|other| other == first).then_some(first)
    }

    /// An error names a file from its root.
    fn file(&self, root: &Root<'a>, name: &str) -> Option<usize> {
        match &self.material.source.files[..] {
            [only] => (folder::file_name(&only.name) == folder::file_name(name)).then_some(0),
            _ => self.files.get(folder::join(root.folder, name).as_str()).copied(),
        }
    }

    fn graphs_with_file(&self, diagnostic: &Diagnostic, name: &str) -> Vec<(Graph<'a>, usize)> {
        let (material, run) = (self.material, &self.material.log.runs[diagnostic.run]);
        let addresses: Vec<&str> = run.events.iter().map(|event| event.address.as_str()).collect();
        let folder = &material.readings[diagnostic.source.input].folder;
        let mut roots = self.roots.named_or_all();
        roots.retain(|root| self.file(root, name).is_some());
        self.roots.narrow(&mut roots, &Clues { unit: run.unit.as_deref(), folder, addresses: &addresses });
        let plan = material.plans.iter().rfind(|plan| plan.header.printed_by.is_none_or(|by| by == diagnostic.run));
        let with_file = |root: Root<'a>| {
            let file = self.file(&root, name)?;
            Some((Graph::new(material, Sources { run: Some(run), plan, root: Some(root), ..Sources::default() }), file))
        };
        roots.into_iter().filter_map(with_file).collect()
    }
}

/// Of the resources that a line feeds, the instance that the run was to act on, or else its block.
fn fed_instance(graph: &Graph<'_>, line: Site, named: Option<&str>) -> Option<String> {
    let mut readers = graph.readers(line);
    readers.retain(|reader| named.is_none_or(|named| *reader == named));
    // An instance's arguments are evaluated before its step begins.
    let has_not_begun = |actor: &Actor<'_>| !graph.logged().begun.contains(actor.address);
    let acting = readers.iter().find_map(|reader| graph.roster().instances_of_block(reader).find(has_not_begun));
    if let Some(actor) = acting {
        return Some(actor.address.to_owned());
    }
    // Each call of a module can give the line another path.
    let mut of_written = readers.iter().take(MAX_READERS).filter(|reader| reads_written_file(graph, reader, line));
    of_written.next().or(readers.first()).map(|reader| (*reader).to_owned())
}

fn reads_written_file(graph: &Graph<'_>, reader: &str, line: Site) -> bool {
    let trail = graph.feeds(reader).unwrap_or_default();
    let is_on_line = |site: Site| site.file == line.file && site.start < line.end && line.start < site.end;
    trail.origins.iter().any(|origin| origin.site().is_some_and(is_on_line) && !graph.file_writers(origin).is_empty())
}
