//! What a report says, and in which order, as blocks. The terminal, Markdown and the page each lay those out.

use std::collections::{HashMap, HashSet};

pub use super::block::{ADVICE_LABELS, ASIDE_LABELS, Block, Heading, SHOWN_NAMES, Tone};
use super::block::{fold, list, names, row, text};
pub use super::incident::state_label;
pub use super::risk::cause_title;
pub use super::way::{Stop, StopKind};
use super::{author, incident, risk, workaround};
use crate::analyse::reference::Page;
use crate::base::address::keyless;
use crate::base::order::Order;
use crate::base::text::{code, code_list, count};
use crate::report::{Confidence, Incident, Outcome, PlannedChange, Report, Risk, RunSteps};

/// Items with one key together, in the order of each key's first item.
fn grouped<T, K: std::hash::Hash + Eq>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let (mut groups, mut places): (Vec<Vec<T>>, _) = (Vec::new(), HashMap::new());
    for item in items {
        let at = *places.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(at + 1), Vec::new);
        groups[at].push(item);
    }
    groups
}

fn alike<'r>(incidents: impl Iterator<Item = &'r Incident>) -> Vec<Vec<&'r Incident>> {
    let mut groups = grouped(incidents, |one| {
        let path =
            one.findings.iter().find(|finding| !finding.fallout).map(|finding| crate::base::path::root(&finding.path));
        let (cause, culprit) = (
            one.causes.first().map(|cause| (&cause.id, cause.confidence)),
            one.culprit.as_ref().map(|culprit| keyless(&culprit.address)),
        );
        (one.address.as_deref().map(keyless), path, cause, culprit, one.state.outcome)
    });
    groups.order_by_key(|group| std::cmp::Reverse((incident::state_tone(group[0].state.outcome), group.len())));
    groups
}

/// The three parts of an answer. A plan's changes are [`changes`].
#[derive(Default)]
pub struct Sections {
    /// The verdict, and what holds for the whole run.
    pub opening: Vec<Block>,
    /// One for each group of incidents, or else of risks.
    pub entries: Vec<Block>,
    /// Notes, and what else can wait.
    pub closing: Vec<Block>,
}

impl Sections {
    pub(super) fn blocks(self) -> Vec<Block> {
        [self.opening, self.entries, self.closing].concat()
    }
}

/// The whole answer.
pub fn answer(report: &Report) -> Sections {
    filtered(report, &|_| true, &|_| true)
}

/// The same, with entries for only some incidents and risks.
pub fn filtered(
    report: &Report,
    shows_incident: &dyn Fn(&Incident) -> bool,
    shows_risk: &dyn Fn(&Risk) -> bool,
) -> Sections {
    let groups = alike(report.incidents.iter());
    let (opening, risks) = (opening(report, &groups), risk_entries(report, shows_risk));
    let mut closing = Vec::from_iter(other_errors(report));
    closing.extend(row("Notes", list(&remarks(report)).into_iter().collect()));
    if groups.is_empty() {
        closing.extend(fold("Checked for", list(&report.checked).into_iter().collect()));
        closing.extend(fold("Root modules", list(&report.account.roots).into_iter().collect()));
        return Sections { opening, entries: risks, closing };
    }
    closing.splice(..0, fold("Other risks in the plan", risks));
    let setting = incident::Setting { has_others: groups.len() > 1, is_redacted: report.redacted };
    let shown = alike(report.incidents.iter().filter(|one| shows_incident(one)));
    Sections { opening, entries: shown.iter().map(|group| incident::entry(group, setting)).collect(), closing }
}

fn opening(report: &Report, groups: &[Vec<&Incident>]) -> Vec<Block> {
    let mut blocks = vec![verdict(report, groups)];
    blocks.extend(not_used(report));
    blocks.extend(report.runs.iter().map(run_steps));
    if groups.len() > 1 {
        blocks.extend(overview(report));
    }
    if groups.is_empty() && report.plans.len() > 1 {
        let verdicts = report.plans.iter().map(|plan| format!("{}: {}", code(&plan.name), plan.verdict));
        blocks.push(Block::List(verdicts.collect()));
    }
    blocks
}

/// What has failed already is no longer a risk.
fn risk_entries(report: &Report, is_shown: &dyn Fn(&Risk) -> bool) -> Vec<Block> {
    let failed: HashSet<_> = report.incidents.iter().filter_map(|one| one.address.as_ref()).collect();
    let risks = report.risks.iter().filter(|risk| !failed.contains(&risk.address) && is_shown(risk));
    let groups = grouped(risks, |risk| {
        let place = (risk.plan, &risk.root, risk.trail.last().map(|step| (&step.file, step.line)));
        (place, keyless(&risk.address), &risk.cause, risk.confidence, risk.silent, crate::base::path::root(&risk.path))
    });
    groups.iter().map(|group| risk::entry(group, report)).collect()
}

/// The same incidents, as a provider's author needs them. Without any, it is the usual answer.
pub fn for_author(report: &Report) -> Sections {
    let groups = alike(report.incidents.iter());
    if groups.is_empty() {
        return answer(report);
    }
    let entries = groups.iter().filter_map(|group| author::entry(group[0])).collect();
    Sections { opening: Vec::from_iter(not_used(report)), entries, closing: Vec::new() }
}

fn run_steps(run: &RunSteps) -> Block {
    let place = run.unit.as_ref().map_or(String::new(), |unit| format!("In {}: ", code(unit)));
    let summary = Block::Text(workaround::tone(run.risk).max(Tone::Plain), format!("{place}{}", run.summary));
    Block::Row(
        Tone::Plain,
        "For all".to_owned(),
        vec![summary, Block::Commands(run.commands.clone(), run.powershell.clone())],
    )
}

fn not_used(report: &Report) -> Option<Block> {
    const SHOWN: usize = 3;
    let all: Vec<String> = report.account.unchecked.iter().map(|unchecked| unchecked.summary.clone()).collect();
    let (shown, rest) = all.split_at(all.len().min(SHOWN));
    let mut blocks = vec![list(shown)?];
    if !rest.is_empty() {
        let more = Block::Title(format!("And {} more", rest.len()), Vec::new());
        blocks.push(Block::Choice(Box::new(more), vec![Block::List(rest.to_vec())]));
    }
    Some(Block::Row(Tone::Caution, "Not used".to_owned(), blocks))
}

/// The notes that `not_used` has not shown.
fn remarks(report: &Report) -> Vec<String> {
    let shown: HashSet<&String> = report.account.unchecked.iter().map(|unchecked| &unchecked.summary).collect();
    let mut remarks: Vec<String> = report.notes.iter().filter(|note| !shown.contains(note)).cloned().collect();
    if !report.answers.is_empty() {
        let answers: Vec<String> = report.answers.iter().map(|(id, answer)| format!("{id}={answer}")).collect();
        remarks.push(format!("This rests on the answers {}.", code_list(&answers, 5)));
    }
    if report.account.ignored > 0 {
        remarks.push(format!("`planwhy:ignore` comments silenced {}.", count(report.account.ignored, "risk")));
    }
    remarks
}

fn verdict(report: &Report, groups: &[Vec<&Incident>]) -> Block {
    match groups {
        [] if report.risks.iter().any(|risk| risk.confidence >= Confidence::Likely) => {
            Block::Verdict(Tone::Alarm, report.summary.clone())
        }
        [] if report.risks.is_empty() && report.account.unchecked.is_empty() => {
            Block::Verdict(Tone::Quiet, report.summary.clone())
        }
        [only] => Block::Verdict(Tone::Plain, only[0].verdict.clone()),
        _ => Block::Verdict(Tone::Plain, report.summary.clone()),
    }
}

/// The causes, the commonest first, after what was destroyed.
fn overview(report: &Report) -> Vec<Block> {
    let mut by_cause = grouped(report.incidents.iter().flat_map(|one| one.causes.first()), |cause| &cause.title);
    by_cause.order_by_key(|causes| std::cmp::Reverse(causes.len()));
    let harmed = [
        (Outcome::Destroyed, "Already destroyed"),
        (Outcome::Tainted, "Tainted"),
        (Outcome::MissingFromState, "Missing from state"),
    ];
    let harmed = harmed.into_iter().filter_map(|(outcome, label)| {
        let in_that_state = report.incidents.iter().filter(|one| one.state.outcome == outcome);
        names(&format!("{label}:"), in_that_state.filter_map(|one| one.address.clone()).collect())
    });
    let causes = by_cause.iter().map(|causes| {
        let least = causes.iter().map(|cause| cause.confidence).min().unwrap_or(Confidence::Possible);
        format!("{}: {} ({})", count(causes.len(), "resource"), causes[0].title, least.as_str())
    });
    harmed.chain([Block::List(causes.collect())]).collect()
}

fn other_errors(report: &Report) -> Option<Block> {
    let headlines: Vec<String> = report
        .other_errors
        .iter()
        .map(|error| error.unit.iter().fold(error.summary.clone(), |summary, unit| format!("[{unit}] {summary}")))
        .collect();
    let lead = format!("{}, not explained here:", count(headlines.len(), "other error"));
    (!headlines.is_empty()).then_some(Block::Names(Tone::Caution, lead, headlines))
}

/// The lists of a plan's changes, each with its heading.
pub fn changes(report: &Report) -> [(&'static str, &[PlannedChange]); 3] {
    [("Changes", &report.changes), ("Changed outside Terraform", &report.drift), ("Outputs", &report.outputs)]
}

/// What a change does, without its reason or the address that it moves from.
pub fn action_label(change: &PlannedChange) -> &str {
    let first_remark = change.summary.split([';', ':']).next().unwrap_or("");
    if change.actions == ["no-op"] && change.previous_address.is_some() { "move" } else { first_remark }
}

/// A change's address and summary, with its plan where there are several.
pub fn change_title(change: &PlannedChange, report: &Report) -> String {
    let title = format!("{}: {}", code(&change.address), change.summary);
    match report.plans.get(change.plan) {
        Some(plan) if report.plans.len() > 1 => format!("{title} ({})", code(&plan.name)),
        _ => title,
    }
}

/// What qualifies an attribute's change, in brackets after its path.
pub fn attribute_label(attribute: &crate::report::AttributeChange) -> String {
    let remarks = [attribute.forces_replacement.then_some("forces replacement"), attribute.diff.summary.as_deref()];
    remarks.into_iter().flatten().fold(attribute.path.clone(), |label, remark| format!("{label}  ({remark})"))
}

/// A cause's reference page.
pub fn page(page: &Page) -> Vec<Block> {
    let remedies =
        page.workarounds.iter().flat_map(|one| [vec![workaround::title(one)], workaround::whole(one)].concat());
    let rows = [
        row("Signs", vec![text(&page.signs), Block::Code("text".to_owned(), page.example.clone())]),
        row("What to do", remedies.collect()),
        row("For authors", vec![text(&page.for_provider_authors)]),
    ];
    let title = format!("{} ({})", page.title, code(&page.id));
    vec![Block::Entry(
        Heading::new(page.id.clone(), title),
        [text(&page.explanation)].into_iter().chain(rows.into_iter().flatten()).collect(),
    )]
}
