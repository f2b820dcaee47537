//! One reader to a format: text in, model out.

mod hcl;
mod lock_file;
mod log;
mod plan_json;
mod plan_search;
mod printed_plan;
mod recorded;
mod schema;
pub(crate) mod source;
mod terragrunt;
pub(crate) mod tree;
mod unwrap;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use log::LogReader;
use plan_search::Unread;
pub(crate) use recorded::{RECORDED_MARKER, REDACTED_MARKER, STATED_MARKER, Stated};
use source::Program;
use typed_arena::Arena;

use crate::base::limits::{MAX_INPUT_BYTES, MAX_PLANS};
use crate::base::order::Order;
use crate::base::text::{contains_any, head, visible};
use crate::base::{Error, folder};
use crate::model::bound::Bound;
use crate::model::note::{LineFlaw, Note, Position};
use crate::model::plan::Plan;
use crate::model::secrets::Secrets;
use crate::model::{Input, Material, Reading};
use crate::report::InputKind;

/// Sorts the inputs into logs, plans and source. One paste can hold all three.
///
/// `arena` owns the text that had to be freed from a log's prefixes, since the model borrows its text.
pub(crate) fn read<'a>(inputs: &[Input<'a>], arena: &'a Arena<String>) -> Result<Material<'a>, Error> {
    if inputs.iter().map(|input| input.text.len()).sum::<usize>() > MAX_INPUT_BYTES {
        return Err(Error::TooLarge);
    }
    let mut reader = Reader {
        arena,
        log: LogReader::default(),
        material: Material::default(),
        plan_texts: HashSet::new(),
        schemas: Vec::new(),
        stated: Vec::new(),
    };
    reader.material.names = inputs.iter().enumerate().map(name).collect();
    reader.material.source = source::read(inputs, &mut reader.material.notes)?;
    let mut problems = Vec::new();
    for (index, input) in inputs.iter().enumerate() {
        let folder = input.folder.map_or_else(|| folder::join("", &format!("{}/..", input.name)), str::to_owned);
        reader.material.readings.push(Reading { kinds: Vec::new(), folder });
        if source::is_source_file(input.name) {
            reader.read_as(index, InputKind::Source);
        } else if source::is_variables_file(input.name) {
            reader.read_as(index, InputKind::Variables);
        } else if let Err(error) = reader.input(index, input.text) {
            problems.push((index, error));
        }
    }
    let mut material = reader.finish();
    // Source beside a log that says nothing must not pass for an answer to that log.
    let is_source_alone = problems.iter().all(|(input, _)| inputs[*input].name.ends_with('/'))
        && (!material.source.folders.is_empty() || material.has_trails)
        && material.log.runs.iter().all(|run| run.events.is_empty());
    if material.log.diagnostics.is_empty() && material.plans.is_empty() && !is_source_alone
        || material.log.diagnostics.is_empty() && material.plans.iter().all(Plan::is_printed) && has_ended(&material)
    {
        return Err(refusal(&material, problems, inputs.is_empty()));
    }
    material.notes.extend(problems.into_iter().map(|(input, error)| Note::Unused { input, error }));
    Ok(material)
}

fn name((index, input): (usize, &Input<'_>)) -> String {
    if input.name.is_empty() { format!("input {}", index + 1) } else { visible(input.name).into_owned() }
}

/// Whether the log shows how its apply ended.
fn has_ended(material: &Material<'_>) -> bool {
    material.log.hints.has_succeeded || !material.log.other_errors.is_empty()
}

/// The most telling reason that there is nothing to report.
fn refusal(material: &Material<'_>, problems: Vec<(usize, Error)>, has_no_input: bool) -> Error {
    let (vague, specific): (Vec<_>, Vec<_>) = problems
        .into_iter()
        .map(|(_, error)| error)
        .partition(|error| matches!(error, Error::Empty | Error::Unrecognised));
    let log = &material.log;
    if material.notes.iter().any(|note| matches!(note, Note::Line(_, LineFlaw::TooDeep))) {
        Error::TooDeep
    } else if let Some(error) = specific.into_iter().next() {
        error
    } else if !log.other_errors.is_empty() {
        Error::OtherErrors(log.other_errors.iter().map(|(_, headline)| headline.clone()).collect())
    } else if log.hints.has_succeeded {
        Error::Succeeded
    } else if log.hints.has_plan_summary {
        Error::PlanText
    } else if has_no_input || !vague.is_empty() && vague.iter().all(|error| *error == Error::Empty) {
        Error::Empty
    } else {
        Error::Unrecognised
    }
}

struct Reader<'a> {
    arena: &'a Arena<String>,
    log: LogReader,
    material: Material<'a>,
    /// A plan that is given or echoed twice counts once.
    plan_texts: HashSet<plan_search::PlanText<'a>>,
    /// Each with its input. They wait for the errors, which can come later.
    schemas: Vec<(usize, schema::Schemas<'a>)>,
    stated: Vec<Stated>,
}

impl<'a> Reader<'a> {
    fn input(&mut self, input: usize, text: &'a str) -> Result<(), Error> {
        let text = text.trim_start_matches('\u{feff}');
        refuse_other_files(text)?;
        if memchr::memmem::find(text.as_bytes(), "\u{fffd}".as_bytes()).is_some() {
            self.material.notes.push(Note::NotUtf8 { input });
        }
        if let Some(schemas) = schema::read(text) {
            self.schemas.push((input, schemas.map_err(|_| Error::BrokenSchema)?));
            self.read_as(input, InputKind::Schema);
            return Ok(());
        }
        let (mut rest, mut position) = (text, Position { input, line: 1 });
        let (mut problems, mut other_documents) = (Vec::new(), 0);
        while let Some((start, found)) = plan_search::next(rest, self.arena) {
            let counts = [(Bound::BrokenPlans, problems.len()), (Bound::OtherDocuments, other_documents)];
            if let Some((bound, _)) = counts.into_iter().find(|(bound, count)| *count == bound.limit()) {
                self.material.notes.push(Note::Stopped { place: self.material.names[input].clone(), bound });
                break;
            }
            self.text(position, &rest[..start]);
            advance(&mut rest, &mut position, start);
            let length = match found {
                Ok(found) => {
                    self.add_plan(found.plan, found.text, position);
                    found.length
                }
                Err(Unread { error: Error::Unrecognised, length }) => {
                    other_documents += 1;
                    length
                }
                Err(Unread { error, length }) => {
                    self.material.unread_plans += usize::from(matches!(error, Error::BrokenPlan(_) | Error::TooDeep));
                    problems.push(error);
                    length
                }
            };
            advance(&mut rest, &mut position, length);
        }
        self.text(position, rest);
        match problems.into_iter().next() {
            Some(problem) => Err(problem),
            None if !self.material.readings[input].kinds.is_empty() => Ok(()),
            None if is_state_file(text) => Err(Error::StateFile),
            None => Err(Error::Unrecognised),
        }
    }

    fn read_as(&mut self, input: usize, kind: InputKind) {
        let kinds = &mut self.material.readings[input].kinds;
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }

    /// Reads what is no plan JSON.
    fn text(&mut self, position: Position, text: &'a str) {
        let (text, recorded) = recorded::split(text);
        if let Some(recorded) = recorded {
            self.material.has_trails = true;
            self.material.recorded.extend(recorded);
            self.read_as(position.input, InputKind::Excerpt);
        }
        let (text, stated) = recorded::split_stated(text);
        self.stated.extend(stated);
        let found_before = self.log.found();
        self.log.read(position, text);
        if self.log.found() > found_before {
            self.read_as(position.input, InputKind::Log);
        }
        let name = &self.material.names[position.input];
        if source::add_pasted(&mut self.material.source, name, position.line, text, self.arena) {
            self.read_as(position.input, InputKind::Source);
        }
    }

    fn add_plan(&mut self, mut plan: Plan<'a>, text: plan_search::PlanText<'a>, position: Position) {
        plan.header.position = position;
        let kind = if plan.header.excerpt_of.is_some() { InputKind::Excerpt } else { InputKind::Plan };
        self.read_as(position.input, kind);
        if self.material.plans.len() >= MAX_PLANS {
            self.material.unread_plans += 1;
            self.material.notes.push(Note::TooManyPlans);
        } else if self.plan_texts.insert(text) {
            self.material.plans.push(plan);
        }
    }

    fn finish(self) -> Material<'a> {
        let mut material = self.material;
        let printed;
        (material.log, printed) = self.log.finish(&mut material.notes);
        for plan in &printed {
            let kinds = &mut material.readings[plan.header.position.input].kinds;
            kinds.extend((!kinds.contains(&InputKind::PrintedPlan)).then_some(InputKind::PrintedPlan));
        }
        material.plans.extend(printed);
        for (input, schemas) in self.schemas {
            if !schemas.describe(&mut material.log.diagnostics) {
                material.notes.push(Note::SchemaUnused { input });
            }
        }
        self.stated.into_iter().for_each(|stated| add_stated(&mut material, stated));
        let program = program(&material);
        source::leave_out_twins(&mut material.source, program);
        material.notes.extend(material.log.hints.stand_ins.as_ref().map(|_| Note::Redacted));
        for header in material.plans.iter_mut().map(|plan| &mut plan.header) {
            let runs = &material.log.runs;
            let of_unit =
                |unit: Option<String>| (0..runs.len()).max_by_key(|at| (runs[*at].unit == unit, runs[*at].has_failed));
            header.printed_by = header.printed_by.or(header.printed_in.take().and_then(of_unit));
        }
        material.recorded.order_by(|one, other| one.address.cmp(&other.address));
        let mut marked: Vec<_> = material.plans.iter_mut().flat_map(|plan| std::mem::take(&mut plan.marked)).collect();
        for diagnostic in &mut material.log.diagnostics {
            diagnostic.source.name.clone_from(&material.names[diagnostic.source.input]);
            for value in diagnostic.sentence.values_mut() {
                value.edit(&mut |part| marked.extend(part.is_sensitive().then(|| part.clone())));
            }
        }
        marked.extend(source::marked_literals(&material.source));
        material.secrets = Rc::new(Secrets::new(&marked));
        material.plans.iter_mut().for_each(|plan| plan.secrets = Rc::clone(&material.secrets));
        material
    }
}

fn add_stated(material: &mut Material<'_>, stated: Stated) {
    for (id, answer) in &stated.answers {
        // A later release can know more questions.
        let _ = material.answers.set(id, answer);
    }
    let schemas: HashMap<_, _> =
        stated.schemas.iter().map(|(address, path, schema)| ((address, path), *schema)).collect();
    for diagnostic in &mut material.log.diagnostics {
        let of_attribute = diagnostic.address.as_ref().and_then(|address| schemas.get(&(address, &diagnostic.path)));
        diagnostic.schema = of_attribute.copied().or(diagnostic.schema);
    }
}

/// Only those who run OpenTofu write `.tofu` files, so it is taken to be the one unless a log or a plan shows Terraform.
fn program(material: &Material<'_>) -> Program {
    let of_errors = material.log.diagnostics.iter().map(|diagnostic| &diagnostic.provider);
    let of_plans = material.plans.iter().flat_map(|plan| &plan.instances).map(|instance| &instance.provider);
    let mut providers = of_errors.chain(of_plans).flatten().filter(|source| source.starts_with("registry."));
    let has_terraform_registry = providers.next().is_some_and(|source| source.starts_with("registry.terraform.io/"));
    if has_terraform_registry && !material.log.hints.is_opentofu { Program::Terraform } else { Program::OpenTofu }
}

/// Moves past `length` bytes. If nothing follows them, no line is counted.
fn advance(rest: &mut &str, position: &mut Position, length: usize) {
    let (passed, after) = rest.split_at(length);
    if !after.trim_start().is_empty() {
        position.line += memchr::memchr_iter(b'\n', passed.as_bytes()).count();
    }
    *rest = after;
}

fn refuse_other_files(text: &str) -> Result<(), Error> {
    let start = head(text, 1024);
    if text.trim().is_empty() {
        return Err(Error::Empty);
    }
    if start.starts_with("PK\u{3}\u{4}") {
        // A saved plan is a zip archive whose first entry has this name.
        let is_other_archive = start.len() > 30 && !head(start, 100).contains("tfplan");
        return Err(if is_other_archive { Error::Archive } else { Error::BinaryPlan });
    }
    if start.starts_with("\u{1f}\u{fffd}") {
        return Err(Error::Archive);
    }
    // Docker's raw logs have a few NULs on each line, and are text all the same.
    if start.matches(['\0', '\u{fffd}']).count() * 4 > start.chars().count() {
        return Err(Error::Binary);
    }
    Ok(())
}

fn is_state_file(text: &str) -> bool {
    let start = head(text, 2000);
    let is_empty_state = text.len() < 40 && start.contains("\"format_version\"");
    is_empty_state || start.contains("\"terraform_version\"") && contains_any(start, &["\"serial\"", "\"lineage\""])
}
