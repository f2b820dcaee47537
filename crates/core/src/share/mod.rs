//! What may leave the user's machine: a redacted excerpt of the inputs, a link that holds it, and a prefilled issue.
//!
//! An excerpt is written anew from what was parsed, so nothing that planwhy did not understand can slip into it.

mod choices;
mod draft;
mod link;
mod places;
mod plan;
mod preview;
mod redact;
mod reprint;
mod risks;
mod secrets;
mod shorten;
mod stand_in;
mod tracker;
mod vocabulary;
mod words;

pub use choices::{Choices, Replacements};
use draft::{Draft, Length};
pub use link::{link, open};
use plan::Extent;
pub use preview::pieces;
use risks::keep_risks_of;
pub use tracker::{Tracker, is_repository, tracker, tracker_in};
use typed_arena::Arena;

use crate::analyse::{self, Analysis, Options, notes};
use crate::base::Error;
use crate::evidence::context::Trails;
use crate::model::note::Note;
use crate::model::{Input, Material};
use crate::read;
use crate::report::{Confidence, InputKind, Outcome, Report};

/// The part of the inputs that their explanation needs, with a stand-in for each word that is not known to be harmless.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// Errors, plan JSON and trails, which [`explain()`](crate::explain) reads.
    pub text: String,
    /// How many distinct values were replaced by stand-ins.
    pub replaced: usize,
    /// The excerpt gives the same causes and risks as the inputs.
    pub is_faithful: bool,
    /// All of `text`, laid out for reading, with what its base64 holds.
    pub preview: String,
    /// The stand-ins in it.
    pub stand_ins: Vec<String>,
    /// What was replaced in it.
    pub words: Replacements,
}

/// Makes the excerpt that a link or a public report should hold.
///
/// # Errors
///
/// As [`explain()`](crate::explain).
pub fn excerpt(inputs: &[&str]) -> Result<Excerpt, Error> {
    excerpt_named(&Input::unnamed(inputs), &[])
}

/// The same for inputs that have names. Each text in `hidden` is replaced too, wherever it stands.
///
/// # Errors
///
/// As [`explain()`](crate::explain).
pub fn excerpt_named(inputs: &[Input<'_>], hidden: &[String]) -> Result<Excerpt, Error> {
    excerpt_with(inputs, &Options::default(), &Choices { hidden: hidden.to_vec(), ..Choices::default() })
}

/// The same, with the root and the answers of `options`, and with what the user shows and hides.
///
/// # Errors
///
/// As [`explain()`](crate::explain).
pub fn excerpt_with(inputs: &[Input<'_>], options: &Options, choices: &Choices) -> Result<Excerpt, Error> {
    let arena = Arena::new();
    let mut material = read::read(&opened(inputs, &arena)?, &arena)?;
    let analysis = analysed_for_excerpt(&mut material, options)?;
    let of_excerpt = Options { skip_attributes: true, ..Options::default() };
    let Attempt { draft, is_faithful, .. } =
        faithful_draft(&material, &analysis, Extent::Involved, &choices.with(options), &of_excerpt)?;
    let (text, words) = (draft.text(), draft.redactor.replacements(&choices.hidden));
    let stand_ins: Vec<String> = words.originals.keys().cloned().collect();
    Ok(Excerpt { replaced: stand_ins.len(), is_faithful, preview: preview::of(&text), stand_ins, words, text })
}

fn analysed_for_excerpt(material: &mut Material<'_>, options: &Options) -> Result<Analysis, Error> {
    let options = Options { skip_attributes: true, show_sensitive: false, ..options.clone() };
    analyse::analyse(material, &options, Trails::Kept)
}

/// The inputs, with the text of each share link in its place.
pub(crate) fn opened<'a>(inputs: &[Input<'a>], arena: &'a Arena<String>) -> Result<Vec<Input<'a>>, Error> {
    let open_one = |input: &Input<'a>| {
        let text = input.text.trim_start_matches('\u{feff}').trim();
        let is_link = ["http://", "https://", "file://", "#"].iter().any(|start| text.starts_with(start))
            && !text.contains(char::is_whitespace);
        let held = if is_link { open(text)? } else { None };
        Ok(held.map_or(*input, |text| Input { text: arena.alloc(text), ..*input }))
    };
    inputs.iter().map(open_one).collect()
}

struct Attempt {
    draft: Draft,
    /// What a receiver gets.
    report: Report,
    is_faithful: bool,
}

/// Values stay whole only if the diagnosis needs that.
fn faithful_draft(
    material: &Material<'_>,
    analysis: &Analysis,
    extent: Extent,
    choices: &Choices,
    options: &Options,
) -> Result<Attempt, Error> {
    let attempt = |length: Length| {
        let draft = Draft::new(material, &analysis.involved, extent, choices, length);
        let (text, arena) = (draft.text(), Arena::new());
        let report =
            analyse::analyse(&mut read::read(&[Input::new("", &text)], &arena)?, options, Trails::Dropped)?.report;
        let has_new_doubt = report.account.unchecked.len() > analysis.report.account.unchecked.len();
        let is_faithful = diagnosis(&report) == diagnosis(&analysis.report) && !has_new_doubt;
        Ok::<_, Error>(Attempt { draft, report, is_faithful })
    };
    let short = attempt(Length::Shortened)?;
    if short.is_faithful || !short.draft.is_shortened {
        return Ok(short);
    }
    Ok(attempt(Length::Whole).ok().filter(|whole| whole.is_faithful).unwrap_or(short))
}

/// Each cause, how sure it is, whether it has a culprit, and the state left.
fn diagnosis(report: &Report) -> Vec<(&str, Confidence, bool, Option<Outcome>)> {
    let incidents = report.incidents.iter().map(|one| {
        (one.causes[0].id.as_str(), one.causes[0].confidence, one.culprit.is_some(), Some(one.state.outcome))
    });
    let risks = report.risks.iter().map(|risk| (risk.cause.as_str(), risk.confidence, risk.culprit.is_some(), None));
    incidents.chain(risks).collect()
}

/// A report that can be shared, as Markdown or in an issue form.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Redacted {
    /// It is made from a redacted copy of the inputs, so that no field can be forgotten.
    pub report: Report,
    /// It gives the same causes and risks as the inputs.
    pub is_faithful: bool,
    /// What was replaced in it.
    pub words: Replacements,
}

/// The report to paste into an issue, with what the user shows and hides. Only of a small plan are all changes listed.
///
/// # Errors
///
/// As [`explain()`](crate::explain).
pub fn redacted(inputs: &[Input<'_>], options: &Options, choices: &Choices) -> Result<Redacted, Error> {
    const MAX_CHANGES: usize = 200;
    let arena = Arena::new();
    let mut material = read::read(&opened(inputs, &arena)?, &arena)?;
    let changes =
        material.plans.iter().flat_map(|plan| &plan.instances).filter(|instance| instance.is_listed()).count();
    let lists_all = material.log.diagnostics.is_empty() && changes <= MAX_CHANGES;
    redact(&mut material, options, choices, if lists_all { Extent::AllChanges } else { Extent::Involved })
}

pub(crate) fn redacted_report(material: &mut Material<'_>, options: &Options) -> Result<Report, Error> {
    Ok(redact(material, options, &Choices::default(), Extent::AllChanges)?.report)
}

fn redact(
    material: &mut Material<'_>,
    options: &Options,
    choices: &Choices,
    extent: Extent,
) -> Result<Redacted, Error> {
    let analysis = analysed_for_excerpt(material, options)?;
    let of_excerpt = Options { skip_attributes: options.skip_attributes, ..Options::default() };
    let Attempt { mut draft, mut report, is_faithful } =
        faithful_draft(material, &analysis, extent, &choices.with(options), &of_excerpt)?;
    material.plans.iter().try_for_each(crate::model::plan::Plan::check_depth)?;
    let is_altered = draft.is_altered();
    let mut name = |text: &str| {
        draft.redactor.learn(text, places::TextKind::Name);
        draft.redactor.name(text)
    };
    take_places_from(&analysis.report, &mut report, &mut name);
    if is_altered {
        report.notes.extend(notes::worded(&[Note::Redacted], material));
    }
    if analysis.report.patch.is_some() || analysis.report.patches_held_back > 0 {
        report.notes.extend(notes::worded(&[Note::PatchLeftOut], material));
    }
    let words = draft.redactor.replacements(&choices.hidden);
    Ok(Redacted { report: Report { redacted: true, ..report }, is_faithful, words })
}

/// Places, notes and the account are those of the user's inputs, not of the copy. They hold only names.
fn take_places_from(original: &Report, report: &mut Report, name: &mut dyn FnMut(&str) -> String) {
    for (incident, original) in report.incidents.iter_mut().zip(&original.incidents) {
        for (finding, original) in incident.findings.iter_mut().zip(&original.findings) {
            let text = std::mem::take(&mut finding.source.text);
            finding.source = crate::report::Source { text, name: name(&original.source.name), ..original.source };
        }
    }
    for (plan, original) in report.plans.iter_mut().zip(&original.plans) {
        plan.name = name(&original.name);
    }
    keep_risks_of(original, report, name);
    report.unread_plans = original.unread_plans;
    report.notes = original.notes.iter().map(|note| name(note)).collect();
    let account = &mut report.account;
    *account = original.account.clone();
    // Which files a repository has is no part of a failure.
    account.inputs.retain(|input| input.read_as != [InputKind::Source]);
    let of_inputs =
        account.inputs.iter_mut().flat_map(|input| [&mut input.name].into_iter().chain(&mut input.unused_because));
    let unchecked =
        account.unchecked.iter_mut().flat_map(|one| [&mut one.summary].into_iter().chain(&mut one.addresses));
    of_inputs
        .chain(unchecked)
        .chain(&mut account.roots)
        .chain(&mut account.root_choices)
        .chain(&mut account.fitting_roots)
        .for_each(|text| *text = name(text));
}
