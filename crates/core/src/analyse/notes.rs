//! Words what was not understood, was cut off, or could not be checked.

use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

use crate::base::Error;
use crate::base::limits::{MAX_PLANS, MAX_SOURCE_FILE_BYTES};
use crate::base::text::{capitalised, code, code_list, count};
use crate::model::Material;
use crate::model::note::{LineFlaw, Mismatch, Note};
use crate::report::Report;

/// More notes of one kind would bury the others.
const MAX_ALIKE: usize = 5;

pub(crate) fn worded(notes: &[Note], material: &Material<'_>) -> Vec<String> {
    let (mut worded, mut seen, mut counts, mut left_out) = (Vec::new(), HashSet::new(), HashMap::new(), 0);
    for note in notes {
        let words = words(note, material);
        if seen.insert(words.clone()) {
            let alike: &mut usize = counts.entry(discriminant(note)).or_default();
            *alike += 1;
            if *alike <= MAX_ALIKE { worded.push(words) } else { left_out += 1 }
        }
    }
    worded.extend((left_out > 0).then(|| format!("{} like these left out.", count(left_out, "more note"))));
    worded
}

fn words(note: &Note, material: &Material<'_>) -> String {
    let name = |input: &usize| &material.names[*input];
    match note {
        Note::Line(at, flaw) if material.has_several_logs() => {
            format!("Line {} of {}: {}", at.line, code(name(&at.input)), line_flaw(*flaw))
        }
        Note::Line(at, flaw) => format!("Line {}: {}", at.line, line_flaw(*flaw)),
        Note::Unused { input, error: Error::Unrecognised } => {
            format!("{} holds no consistency error, plan or source.", code(name(input)))
        }
        Note::Unused { input, error } => format!("Part of {} was not used. {error}", code(name(input))),
        Note::NotUtf8 { input } => format!(
            "{} has bytes that are not UTF-8. They show as `\u{fffd}`, and no command holds them.",
            code(name(input))
        ),
        Note::TooManyPlans => format!("Only the first {MAX_PLANS} plans were read."),
        Note::BadBlock { file, line } => {
            format!("{} does not parse, so that block was left out.", code(&format!("{file}:{line}")))
        }
        Note::FileTooLarge { file } => {
            format!("{} is over the limit of {} MB, and was left out.", code(file), MAX_SOURCE_FILE_BYTES >> 20)
        }
        Note::ModuleMissing { call } => format!(
            "The source of {} was not given, so nothing in it was traced. `terraform init` installs it.",
            code(call)
        ),
        Note::NotDeclared { address } => {
            format!("The source does not declare {}, so it was not used for that.", code(address))
        }
        Note::SeveralRoots { address, folders } => {
            format!(
                "Several root modules declare {}: {}. Which one ran? Give planwhy that folder.",
                code(address),
                code_list(folders, 6)
            )
        }
        Note::SourceDiffers { address, path } => {
            format!(
                "The source sets {} to a constant that the error does not have, so it is not the source that ran, and was not used.",
                code(&format!("{address}{path}"))
            )
        }
        Note::ForeignPlan { address, mismatch } => {
            format!(
                "The plan does not belong to the error for {}, and was not used for it: {}.",
                code(address),
                mismatch_words(mismatch)
            )
        }
        Note::LaterPlan { address } => format!(
            "The plan was made after {} failed. Its references were used, and not its actions or values.",
            code(address)
        ),
        Note::Redacted => {
            "This is a redacted excerpt. Values such as `redacted-1` are stand-ins, and `…` marks what was left out."
                .to_owned()
        }
    }
}

fn line_flaw(flaw: LineFlaw) -> String {
    let words = match flaw {
        LineFlaw::TooDeep => return Error::TooDeep.to_string(),
        LineFlaw::LeftOut => "this is part of an error without its start, and was left out",
        LineFlaw::StartMissing => {
            "the start of the error is missing. It was read as an inconsistent final plan, but a result after apply has the \
             same words and needs other steps. Paste from the `Error:` line"
        }
        LineFlaw::EndMissing => "the error is cut off before it says what differed. Paste it to its end",
        LineFlaw::ValueCut => "a value is cut off or was edited, so only what is there is shown",
        LineFlaw::UnknownSentence => "planwhy does not know this sentence, and keeps it as text",
        LineFlaw::BreakAmbiguous => {
            "a terminal broke long lines, and they were joined. If one ended at the edge by chance, a space is missing there: check the address"
        }
    };
    format!("{words}.")
}

fn mismatch_words(mismatch: &Mismatch) -> String {
    match mismatch {
        Mismatch::AddressAbsent => "it does not hold that address".to_owned(),
        Mismatch::NoChange => "it plans no change to that resource".to_owned(),
        Mismatch::Action(stated) => format!("the error says that the action was {stated}"),
        Mismatch::Value { path } => format!("it has another value for {} than the error says was planned", code(path)),
    }
}

pub(super) fn of_plans(report: &Report, material: &Material<'_>, listed: &[usize]) -> Vec<String> {
    let mut notes = Vec::new();
    for (summary, plan) in report.plans.iter().zip(listed.iter().map(|at| &material.plans[*at])) {
        let (header, this) =
            (&plan.header, if listed.len() > 1 { code(&summary.name) } else { "this plan".to_owned() });
        let flaws = [
            header.excerpt_of.map(|whole| format!("{this} is an excerpt, with only what the explanation needs. The whole had {}.", count(whole, "change"))),
            header.has_newer_format.then(|| format!("the format of {this} is newer than the ones that planwhy knows, so parts can be misread.")),
            header.has_errored.then(|| format!("planning failed, so {this} is incomplete and cannot be applied.")),
            (header.deferred > 0).then(|| format!("{this} puts off {}, which were not checked.", count(header.deferred, "change"))),
            (!header.has_configuration && !plan.is_printed()).then(|| format!("{this} has no `configuration`, so no reference could be followed.")),
            plan.lacks_sensitive_marks().then(|| "Terraform before 0.15 does not mark sensitive values, so only attributes named like secrets are masked.".to_owned()),
        ];
        notes.extend(flaws.into_iter().flatten().map(|note| capitalised(&note)));
    }
    notes.dedup();
    notes
}
