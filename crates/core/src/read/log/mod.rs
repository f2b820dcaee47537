//! Turns the passages of a log into diagnostics, and keeps the progress lines and hints round them.

mod cty;
mod diagnostic;
mod distinct;
mod form;
mod hints;
mod ids;
mod names;
mod other_errors;
mod progress;
mod repair;
mod runs;
mod scanner;
mod sentence;

use ids::Ids;
use runs::Runs;
use scanner::Scanner;

use super::printed_plan;
use super::unwrap::{self, Line, Lines, Passage, Sink};
use crate::base::order::Order;
use crate::base::text::{clip, head, visible};
use crate::model::diagnostic::Diagnostic;
use crate::model::event::Event;
use crate::model::log::Log;
use crate::model::note::{LineFlaw, Note, Position};
use crate::model::plan::Plan;
use crate::model::sentence::Sentence;
use crate::report::{Change, Kind, Source};

/// A headline that still waits for its detail.
struct Heading {
    kind: Kind,
    address: Option<String>,
    /// It was printed as an error, and not just mentioned in prose.
    is_printed: bool,
    snippet: String,
    source: Source,
}

#[derive(Default)]
pub(crate) struct LogReader {
    log: Log,
    runs: Runs,
    ids: Ids,
    printed: Vec<Plan<'static>>,
    notes: Vec<Note>,
    /// The lines of the stream being read at which a value was too deep.
    too_deep: Vec<usize>,
    heading: Option<Heading>,
    /// The text before the passage on its first line.
    lead: String,
}

/// How far below its headline a detail may start. A source snippet can stand between them.
const HEADING_REACH: usize = 6;

const MAX_SOURCE_BYTES: usize = 2000;

impl LogReader {
    /// `start` is where the text stands in its input.
    pub(crate) fn read(&mut self, start: Position, text: &str) {
        let (streams, doubt) = unwrap::streams(text);
        let first_new = self.log.diagnostics.len();
        let is_interleaved = streams.len() > 1;
        for stream in streams {
            let position = |line| Position { line: start.line + stream.number_in_input(line) - 1, ..start };
            let first = self.log.diagnostics.len();
            self.runs.enter(stream.unit.clone());
            unwrap::scan(Lines::new(&stream.text, 1), self);
            self.close_heading();
            for source in self.log.diagnostics[first..].iter_mut().map(|diagnostic| &mut diagnostic.source) {
                (source.first_line, source.last_line) =
                    (position(source.first_line).line, position(source.last_line).line);
                source.input = start.input;
            }
            self.notes.extend(self.too_deep.drain(..).map(|line| Note::Line(position(line), LineFlaw::TooDeep)));
            for (mut plan, last_line) in printed_plan::read(&stream.text) {
                plan.header.position = position(plan.header.position.line);
                plan.header.printed_by = Some(self.runs.at_line(last_line));
                self.printed.push(plan);
            }
        }
        if is_interleaved {
            let has_no_unit = |one: &Diagnostic| self.runs.all[one.run].unit.is_none();
            self.log.diagnostics[first_new..].order_by_key(|one| (has_no_unit(one), one.source.first_line));
        }
        if self.log.diagnostics.len() > first_new
            && let Some(line) = doubt
        {
            self.notes.push(Note::Line(Position { line: start.line + line - 1, ..start }, LineFlaw::BreakAmbiguous));
        }
    }

    /// How many things were read so far.
    pub(crate) fn found(&self) -> usize {
        self.log.diagnostics.len() + self.runs.events + self.notes.len() + self.printed.len() + self.too_deep.len()
    }

    /// The log, and the plans that it prints.
    pub(crate) fn finish(mut self, notes: &mut Vec<Note>) -> (Log, Vec<Plan<'static>>) {
        notes.append(&mut self.notes);
        self.log.runs = self.runs.all;
        self.log.diagnostics = distinct::distinct(self.log.diagnostics, &self.log.runs, notes);
        self.ids.mark_holders(&mut self.log.diagnostics);
        let (runs, mut seen) = (&self.log.runs, std::collections::HashSet::new());
        self.log.other_errors.retain(|(run, headline)| {
            let is_new = seen.insert((None, headline.clone()));
            runs[*run].unit.as_ref().map_or(is_new, |unit| seen.insert((Some(unit), headline.clone())))
        });
        (self.log, self.printed)
    }

    fn source(&self, passage: &Passage, text: &str) -> Source {
        let text = clip(text.trim(), MAX_SOURCE_BYTES);
        let text = text.lines().map(visible).collect::<Vec<_>>().join("\n");
        Source { first_line: passage.first_line, last_line: passage.last_line, text, ..Source::default() }
    }

    /// A headline whose detail never came still says which error there was.
    fn close_heading(&mut self) {
        let Some(heading) = self.heading.take() else { return };
        if heading.is_printed && heading.kind == Kind::InconsistentFunctionResult {
            self.log.other_errors.push((self.runs.current, heading.kind.headline()));
        } else if heading.is_printed {
            let mut diagnostic = Diagnostic::new(heading.kind, Sentence::fixed("the detail is missing", Change::Other));
            (diagnostic.address, diagnostic.source, diagnostic.run) =
                (heading.address, heading.source, self.runs.current);
            self.log.diagnostics.push(diagnostic);
        }
    }

    fn open_heading(&mut self, kind: Kind, rest: &str, passage: &Passage) {
        self.close_heading();
        let vertex = self.lead.split_once("vertex \"").and_then(|(_, vertex)| vertex.rsplit_once("\" error"));
        let address = vertex.map(|(address, _)| crate::base::escape::unescape(address));
        let address = address
            .and_then(|text| crate::base::address::Address::scan(&text).map(|address| names::tidy(address.text)));
        let is_alone = self.lead.trim().is_empty() && rest.lines().next().is_none_or(|line| line.trim().is_empty());
        let snippet = head(rest, MAX_SOURCE_BYTES).to_owned();
        self.heading = Some(Heading {
            kind,
            is_printed: is_alone || address.is_some() || self.lead.contains("Error: "),
            address: address.or_else(|| names::snippet_address(&snippet)),
            snippet,
            source: self.source(passage, passage.text.lines().next().unwrap_or("")),
        });
    }

    fn push(&mut self, mut diagnostic: Diagnostic, mut source: Source) {
        if diagnostic.sentence.condition.is_too_deep {
            self.heading = None;
            return self.too_deep.push(source.first_line);
        }
        if !diagnostic.is_tolerated
            && let Some(heading) = self.heading.take_if(|heading| heading.kind == diagnostic.kind)
        {
            if heading.is_printed || diagnostic.form.is_none() {
                diagnostic.address = diagnostic.address.or(heading.address);
            }
            if !heading.source.text.is_empty() {
                source.first_line = heading.source.first_line;
            }
            if heading.kind == Kind::InconsistentFunctionResult && !heading.snippet.trim().is_empty() {
                diagnostic.origin = names::snippet_origin(&heading.snippet);
                let snippet: Vec<_> = heading.snippet.trim().lines().map(visible).collect();
                source.text = format!("{}\n{}", snippet.join("\n"), source.text);
            }
        }
        if !diagnostic.is_tolerated && diagnostic.form.is_some() {
            self.runs.fail();
        }
        (diagnostic.source, diagnostic.run) = (source, self.runs.current);
        self.log.diagnostics.push(diagnostic);
    }

    /// Reads a passage that has none of the forms: one that is abridged, or cut off before its form's words.
    fn push_remnant(&mut self, text: &str, passage: &Passage) {
        let openings = [
            ("When expanding the plan", Kind::InconsistentFinalPlan),
            ("When applying changes", Kind::InconsistentResult),
        ];
        let opened = openings.into_iter().find(|(words, _)| Scanner::new(head(text, 400)).until(words).is_some());
        let kind = opened.map(|(_, kind)| kind).or(self.heading.as_ref().map(|heading| heading.kind));
        if kind == Some(Kind::InconsistentFunctionResult) {
            return;
        }
        let mut scanner = Scanner::new(text);
        let mut found: Vec<Diagnostic> =
            std::iter::from_fn(|| Diagnostic::bare(&mut scanner, kind.unwrap_or(Kind::InconsistentFinalPlan)))
                .collect();
        if found.is_empty() {
            found.extend(
                opened.map(|(_, kind)| Diagnostic::new(kind, Sentence::fixed("the rest is cut off", Change::Other))),
            );
        }
        let wording = text.split("cty.").next().unwrap_or(text);
        for mut diagnostic in found {
            diagnostic.is_kind_assumed = kind.is_none();
            diagnostic.address = names::address(wording);
            diagnostic.provider = names::provider(wording);
            self.push(diagnostic, self.source(passage, text));
            self.keep_heading_open(kind, passage);
        }
    }

    /// More attribute lines can follow under the same heading.
    fn keep_heading_open(&mut self, kind: Option<Kind>, passage: &Passage) {
        let Some((kind, last)) = kind.zip(self.log.diagnostics.last()) else { return };
        let source = Source { first_line: passage.last_line, last_line: passage.last_line, ..Source::default() };
        self.heading =
            Some(Heading { kind, address: last.address.clone(), is_printed: false, snippet: String::new(), source });
    }
}

impl Sink for LogReader {
    fn passage(&mut self, passage: Passage) {
        let text = repair::repair(&passage.text);
        if self.heading.as_ref().is_some_and(|heading| passage.first_line > heading.source.last_line + HEADING_REACH) {
            self.close_heading();
        }
        let headline = form::headline(&text);
        if let Some((kind, rest)) = headline {
            self.open_heading(kind, rest, &passage);
        }
        let found = self.found();
        let mut scanner = Scanner::new(headline.map_or(&text, |(_, rest)| rest));
        let mut has_form = false;
        loop {
            let start = scanner.rest;
            let Some((wording, form)) = form::find(&mut scanner) else { break };
            has_form = true;
            let found =
                diagnostic::read(form, wording, self.heading.as_ref().map(|heading| heading.kind), &mut scanner);
            let read = &start[..start.len() - scanner.rest.len()];
            for mut diagnostic in found {
                // Lines that were joined into one have lost their runs of spaces too.
                diagnostic.sentence.condition.is_wrapped |= headline.is_some();
                self.push(diagnostic, self.source(&passage, read));
            }
        }
        let is_about_value = self.log.diagnostics.last().filter(|last| !last.is_tolerated && !last.path.is_empty());
        if has_form && self.found() > found {
            self.keep_heading_open(is_about_value.map(|last| last.kind), &passage);
        }
        if !has_form || self.heading.is_some() && scanner.rest.trim_start_matches('.').trim_start().starts_with('.') {
            self.push_remnant(scanner.rest, &passage);
        }
        if self.found() > found {
            self.log.hints.is_boxed |= passage.is_boxed;
            self.log.hints.is_opentofu |= head(&text, 1000)
                .split("cty.")
                .next()
                .is_some_and(|wording| wording.contains("registry.opentofu.org") || wording.contains("OpenTofu"));
        }
    }

    fn other_line(&mut self, line: Line<'_>) {
        self.lead.clear();
        self.lead.push_str(crate::base::text::tail(line.text, MAX_SOURCE_BYTES));
        self.log.hints.read(line.text);
        if let Some(event) = Event::read(line.text) {
            let address = event.address.clone();
            self.runs.add(event, line.number);
            self.ids.read(self.runs.current, &address, line.text);
        } else if let Some(headline) = other_errors::headline(line.text) {
            self.log.other_errors.push((self.runs.current, headline));
        }
    }
}
