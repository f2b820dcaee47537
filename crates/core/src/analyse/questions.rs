//! Chooses the questions whose answers would change an incident, the most deciding first.

use std::cmp::Reverse;

use super::ranking::{self, Candidate};
use crate::advice::command::Command;
use crate::advice::subject::Situation;
use crate::base::order::Order;
use crate::evidence::observation::Signs;
use crate::evidence::observe::is_shown_configured;
use crate::evidence::sign::Sign;
use crate::model::answers::QuestionId;
use crate::model::note::Note;
use crate::report::{Advice, Confidence, Kind, Outcome, Party, Question};

const MAX_QUESTIONS: usize = 3;

/// What an answer can change. What decides more compares as greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Decides {
    Advice,
    Grade,
    Cause,
    State,
}

/// `shown` are the signs that the inputs show, and `first` the cause that leads with the answers so far.
pub(super) fn of(situation: &Situation<'_, '_>, shown: &[Signs], first: &Candidate) -> Vec<Question> {
    if situation.symptom.is_tolerated || situation.symptom.is_bare_headline() {
        return Vec::new();
    }
    let open = QuestionId::ALL.into_iter().filter(|question| !situation.graph.material.answers.has(*question));
    let mut deciding: Vec<_> =
        open.filter_map(|question| Some((question, decides(question, situation, shown, first)?))).collect();
    deciding.order_by_key(|(_, decides)| Reverse(*decides));
    deciding.into_iter().take(MAX_QUESTIONS).map(|(question, _)| worded(question, situation)).collect()
}

fn decides(question: QuestionId, situation: &Situation<'_, '_>, shown: &[Signs], first: &Candidate) -> Option<Decides> {
    match question {
        QuestionId::Action => {
            let is_open = situation.state.outcome == Outcome::Depends && situation.evidence.action().is_none();
            (is_open && !situation.symptom.is_kind_assumed).then_some(Decides::State)
        }
        QuestionId::Repeats => situation.shows(&[Sign::Absent]).then_some(Decides::Advice),
        QuestionId::Upgraded => {
            let names_release = situation.issue.is_some_and(|issue| issue.has_range());
            let is_own_fault = (first.rule.party)(situation) == Party::Provider && !situation.evidence.is_built_in();
            (is_own_fault && !names_release).then_some(Decides::Advice)
        }
        _ if first.confidence == Confidence::Confirmed => None,
        QuestionId::Configured | QuestionId::Kept => by_trying(question, situation, shown, first),
    }
}

/// Ranks the causes anew with each answer.
fn by_trying(
    question: QuestionId,
    situation: &Situation<'_, '_>,
    shown: &[Signs],
    first: &Candidate,
) -> Option<Decides> {
    let change = |answer| {
        let answers = situation.graph.material.answers.with(question, answer);
        let leading = ranking::rank(&ranking::with_answers(situation.evidence, shown, &answers)).remove(0);
        if leading.rule.id != first.rule.id {
            return Some(Decides::Cause);
        }
        (leading.confidence != first.confidence).then_some(Decides::Grade)
    };
    question.answers().into_iter().filter_map(change).max()
}

fn worded(question: QuestionId, situation: &Situation<'_, '_>) -> Question {
    let (text, how, command) = match question {
        QuestionId::Action if situation.symptom.kind == Kind::InconsistentResult => (
            "What did the plan say it would do to this resource?",
            "Above the error, look for `Creating...` or `Modifying...`. A new plan calls the resource tainted if it was created.",
            Some(Command::new(&["plan"])),
        ),
        QuestionId::Action => (
            "What did the plan say it would do to this resource?",
            "In the plan, `+` is create, `~` update, `-/+` replace, and `+/-` replace, creating first.",
            None,
        ),
        QuestionId::Configured => {
            ("Do you set {attribute}?", "Look in the resource's block. A value that is null sets nothing.", None)
        }
        QuestionId::Kept => (
            "After a refresh, does {attribute} hold what you configured?",
            "Wait a minute, and run this. It does if the refresh shows the attribute changing to your value.",
            Some(Command::new(&["plan", "-refresh-only"])),
        ),
        QuestionId::Repeats => (
            "Does it fail on every try?",
            "Go by the tries that you have made. Each new one can leave an object behind.",
            None,
        ),
        QuestionId::Upgraded => (
            "Did it begin with a new release of the provider?",
            "The history of `.terraform.lock.hcl` shows when the version last changed.",
            Some(Command::new(&["version"])),
        ),
    };
    let (commands, powershell) = situation.cli.spell(&Vec::from_iter(command));
    Question {
        id: question.as_str().to_owned(),
        text: situation.fill(text, &[]),
        answers: question.answers().into_iter().map(str::to_owned).collect(),
        how: Advice { summary: how.to_owned(), commands, powershell },
    }
}

/// The answers that the inputs contradict.
pub(super) fn overruled(situation: &Situation<'_, '_>) -> Vec<Note> {
    let answers = &situation.graph.material.answers;
    let action = situation.evidence.shown_action().zip(answers.action());
    let configured = is_shown_configured(situation.signs).zip(answers.is_yes(QuestionId::Configured));
    let questions = [
        action.is_some_and(|(shown, said)| shown != said).then_some(QuestionId::Action),
        configured.is_some_and(|(shown, said)| shown != said).then_some(QuestionId::Configured),
    ];
    questions
        .into_iter()
        .flatten()
        .map(|question| Note::AnswerOverruled { question: question.as_str(), address: situation.address().to_owned() })
        .collect()
}
