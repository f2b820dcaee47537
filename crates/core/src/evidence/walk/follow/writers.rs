//! Finds the resources that can write the file which a function reads.

use std::rc::Rc;

use super::{Follower, TrailSoFar};
use crate::base::address::{Address, is_within};
use crate::base::order::Order;
use crate::base::text::{any_glob, glob};
use crate::base::value::Value;
use crate::base::{folder, path};
use crate::catalogue::files::FileType;
use crate::evidence::walk::Question;
use crate::evidence::walk::commands::{BuildStep, has_known_start};
use crate::evidence::walk::scope::Scope;
use crate::model::syntax::{Expr, ExprKind};
use crate::model::trail::{Origin, Passage, Writer};

const ARCHIVES: [&str; 5] = ["*.zip", "*.jar", "*.war", "*.tgz", "*.tar*"];

impl<'a> Follower<'_, 'a> {
    /// Those that the path is taken from, or else those that name it too, or else those that run commands. `listed` is
    /// the pattern of `fileset`.
    pub(super) fn writers(
        &self,
        file: &'a Expr,
        origins: &[Rc<Origin>],
        listed: Option<&'a Expr>,
        scope: &Scope<'a>,
    ) -> Vec<Writer> {
        let mut references = origins.iter().filter_map(|origin| origin.reference());
        // A step's id is unknown whenever it runs, and so is the path. The function then waits until apply.
        if references.any(|reference| reference.path == ".id" && self.runs_commands(&reference.pattern)) {
            return Vec::new();
        }
        let name = self.constant(file, scope);
        let name = name.as_deref().and_then(Value::as_str);
        let mut writers: Vec<Writer> = origins.iter().filter_map(|origin| self.referenced_writer(origin)).collect();
        let has_other_paths =
            writers.len() != 1 || origins.iter().filter(|origin| !origin.passage.is_deciding).count() > 1;
        if has_other_paths {
            for writer in &mut writers {
                (writer.is_among_others, writer.is_exact) = (writer.is_exact, false);
            }
        }
        if writers.is_empty() {
            writers = name.map_or(Vec::new(), |name| self.writers_named(name));
        }
        let mut path = self.walker.spelt(file, scope);
        path.extend(listed.map(|pattern| format!("/{}", self.walker.spelt(pattern, scope).replace("**/", ""))));
        if writers.is_empty() && has_known_start(&path) {
            writers = self.writers_alike(&folder::join("", &path));
        }
        if writers.is_empty() {
            writers = self.build_steps();
        }
        for writer in writers.iter_mut().filter(|writer| writer.path.is_empty()) {
            writer.builds_it = self.builds(writer, &path, origins);
        }
        // A step that neither writes the file nor comes before its reader has nothing to do with it.
        writers.retain(|writer| !writer.path.is_empty() || writer.builds_it || writer.is_awaited);
        writers
    }

    /// A command is seen to write the file. Or the reader waits for a script, and the file is none that is checked in:
    /// it is an archive, some resource gives its name, or the script is given its place.
    fn builds(&self, writer: &Writer, path: &str, origins_of_path: &[Rc<Origin>]) -> bool {
        let Some(step) = self.build_step(&writer.pattern) else { return false };
        if step.writes(path) {
            return true;
        }
        let is_named_by_resource = origins_of_path.iter().any(|origin| origin.reference().is_some());
        let is_made = any_glob(&ARCHIVES, path) || is_named_by_resource || step.names_place_of(path);
        writer.is_awaited && step.can_build && is_made && !step.is_run_by_change_of(path)
    }

    pub(super) fn origins_of_path(&mut self, file: &'a Expr, scope: &Scope<'a>) -> Vec<Rc<Origin>> {
        let file = match &file.kind {
            ExprKind::Call(name, arguments) if name == "abspath" => arguments.first().unwrap_or(file),
            _ => file,
        };
        let question = Question { counts_parts_of_texts: true, ..Question::about(None) };
        let mut inner =
            Follower { depth: self.depth, visits: self.visits, ..Follower::new(self.walker, self.waits, &question) };
        inner.expression(file, scope, &[], &TrailSoFar::default());
        self.visits = inner.visits;
        inner.trail.origins
    }

    fn referenced_writer(&self, origin: &Origin) -> Option<Writer> {
        let reference = origin.reference()?;
        let row = FileType::writer(Address::scan(&reference.pattern)?.typed());
        let names_file = row.is_some_and(|row| row.argument == path::root(&reference.path));
        let runs_commands = self.runs_commands(&reference.pattern);
        (names_file || runs_commands).then(|| Writer {
            pattern: reference.pattern.clone(),
            path: if names_file { reference.path.clone() } else { String::new() },
            is_exact: !runs_commands && origin.passage == Passage::default(),
            is_awaited: true,
            ..Writer::default()
        })
    }

    fn writers_named(&self, name: &str) -> Vec<Writer> {
        let writer = |(pattern, argument): &(String, &str)| Writer {
            path: format!(".{argument}"),
            is_exact: !self.runs_commands(pattern),
            ..self.unreferenced_writer(pattern)
        };
        self.walker.survey().written.get(&folder::join("", name)).into_iter().flatten().map(writer).collect()
    }

    /// Those that the reader waits for, and whose file is, or can be, among those that it reads.
    fn writers_alike(&self, path: &str) -> Vec<Writer> {
        let survey = self.walker.survey();
        let named = survey
            .written
            .iter()
            .flat_map(|(name, all)| all.iter().map(move |(pattern, argument)| (name, pattern, argument)));
        let alike = survey.written_alike.iter().map(|(name, pattern, argument)| (name, pattern, argument));
        let mut writers = Vec::new();
        for (name, pattern, argument) in named.chain(alike) {
            let (reads_all, writer) = (glob(path, name), self.unreferenced_writer(pattern));
            if !writer.is_awaited || !reads_all && !glob(name, path) {
                continue;
            }
            let writer = Writer { path: format!(".{argument}"), is_among_others: reads_all, ..writer };
            let planned = if reads_all { None } else { self.walker.planned_files(&writer.pattern, path) };
            match planned {
                Some(instances) => {
                    let of_instance =
                        |address: &str| Writer { pattern: address.to_owned(), is_among_others: true, ..writer.clone() };
                    writers.extend(instances.into_iter().map(of_instance));
                }
                None => writers.push(writer),
            }
        }
        writers.order_by(|one, other| one.pattern.cmp(&other.pattern));
        writers
    }

    fn build_steps(&self) -> Vec<Writer> {
        self.walker.survey().build_steps.iter().map(|step| self.unreferenced_writer(&step.pattern)).collect()
    }

    fn unreferenced_writer(&self, pattern: &str) -> Writer {
        let mut targets = self.waits.iter().flat_map(|wait| &wait.targets);
        let is_awaited = targets.any(|target| is_within(pattern, target) || is_within(target, pattern));
        Writer { pattern: pattern.to_owned(), is_awaited, ..Writer::default() }
    }

    fn build_step(&self, pattern: &str) -> Option<&BuildStep> {
        self.walker.survey().build_steps.iter().find(|step| is_within(pattern, &step.pattern))
    }

    fn runs_commands(&self, pattern: &str) -> bool {
        self.build_step(pattern).is_some()
    }
}
