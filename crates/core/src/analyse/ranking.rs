//! Weighs every cause against the signs of an incident.

use std::cmp::Reverse;

use super::grade::Grade;
use crate::base::order::Order;
use crate::catalogue::known_issues::KnownIssue;
use crate::evidence::blame::Blame;
use crate::evidence::incident::Evidence;
use crate::evidence::observation::{Observation, Signs};
use crate::evidence::observe;
use crate::evidence::reason::{Fact, Reason, reason};
use crate::evidence::sign::Sign;
use crate::evidence::symptom::Symptom;
use crate::model::answers::Answers;
use crate::report::Confidence;
use crate::rules::{self, RULES, Rule, UNDETERMINED};

const MAX_CAUSES: usize = 3;

/// An error, with all that it shows.
pub(super) struct Observed<'e, 'a> {
    pub symptom: &'e Symptom<'a>,
    pub signs: Signs,
    /// The public report that it looks like. Only one error of an incident has it.
    pub report: Option<PublicReport>,
}

pub(super) struct PublicReport {
    pub issue: &'static KnownIssue,
    /// `None` if the release in use has its fix.
    sign: Option<Observation>,
}

/// A cause that an incident shows signs of.
pub(super) struct Candidate {
    pub rule: &'static Rule,
    grade: Grade,
    pub confidence: Confidence,
    /// Which of the observed errors speaks most for it.
    pub error: usize,
    pub reasons: Vec<Reason>,
    pub blame: Blame,
    /// How sure the sign is that names the culprit.
    pub blame_confidence: Confidence,
    /// The public report that supports it.
    pub issue: Option<&'static KnownIssue>,
}

/// The signs that the inputs show of each error that tells the cause. Never empty.
pub(super) fn shown_signs(evidence: &Evidence<'_>) -> Vec<Signs> {
    evidence.leading().map(|symptom| observe::signs(symptom, evidence)).collect()
}

pub(super) fn observe<'e, 'a>(evidence: &'e Evidence<'a>) -> Vec<Observed<'e, 'a>> {
    with_answers(evidence, &shown_signs(evidence), &evidence.graph.material.answers)
}

pub(super) fn with_answers<'e, 'a>(
    evidence: &'e Evidence<'a>,
    shown: &[Signs],
    answers: &Answers,
) -> Vec<Observed<'e, 'a>> {
    let mut errors = Vec::new();
    for (symptom, mut signs) in evidence.leading().zip(shown.iter().cloned()) {
        observe::draw_from_answers(symptom, answers, &mut signs);
        errors.push(Observed { symptom, signs, report: None });
    }
    for error in &mut errors {
        let Some(issue) = evidence.reports(error.symptom).into_iter().find(|issue| stands(issue, &error.signs)) else {
            continue;
        };
        let sign = evidence.sign_of_report(issue, error.symptom);
        if sign.is_some() && issue.upstream.is_some() {
            error.signs.add(Sign::ReportNamesUpstream);
        }
        error.report = Some(PublicReport { issue, sign });
        break;
    }
    errors
}

/// A report that only looks alike yields to what rules its cause out.
fn stands(issue: &KnownIssue, signs: &Signs) -> bool {
    rules::named(issue.cause).is_some_and(|rule| !signs.has_any(rule.ruled_out_by))
}

impl Observed<'_, '_> {
    /// What speaks for a cause, the firmest first. Empty if something rules it out.
    pub(super) fn speaking_for(&self, rule: &Rule) -> Vec<&Observation> {
        if self.signs.has_any(rule.ruled_out_by) {
            return Vec::new();
        }
        let report = self.report.as_ref().filter(|report| report.issue.cause == rule.id);
        let mut observations: Vec<&Observation> =
            self.signs.among(rule.signs).chain(report.and_then(|report| report.sign.as_ref())).collect();
        observations.order_by_key(|observation| Reverse(Grade::of(observation.sign, rule)));
        observations
    }
}

/// Up to three causes, best first and never none.
pub(super) fn rank(errors: &[Observed<'_, '_>]) -> Vec<Candidate> {
    let mut ranked: Vec<Candidate> = RULES.iter().filter_map(|rule| best_candidate(rule, errors)).collect();
    // Of two that are as firm, the one that explains a real difference matters more.
    let explains_real_difference = |candidate: &Candidate| !errors[candidate.error].symptom.is_cosmetic();
    ranked.order_by_key(|one| Reverse((one.grade, one.issue.is_some(), explains_real_difference(one))));
    if ranked.is_empty() {
        ranked.push(Candidate::without_sign(UNDETERMINED, errors, 0));
    }
    // Beside a proof, a guess says nothing.
    if ranked[0].confidence == Confidence::Confirmed {
        ranked.retain(|candidate| candidate.confidence > Confidence::Possible);
    }
    // The cause of a public report is worth the last place, however weak its sign.
    if let Some(reported) = ranked.iter().position(|candidate| candidate.issue.is_some())
        && reported >= MAX_CAUSES
    {
        ranked.swap(MAX_CAUSES - 1, reported);
    }
    ranked.truncate(MAX_CAUSES);
    // Two rival explanations of one error cannot both be likely.
    let leading_error = ranked[0].error;
    for rival in ranked[1..].iter_mut().filter(|candidate| candidate.error == leading_error) {
        rival.confidence = Confidence::Possible;
    }
    ranked
}

/// One cause, whether or not others fit better.
pub(super) fn candidate(rule: &'static Rule, errors: &[Observed<'_, '_>]) -> Candidate {
    best_candidate(rule, errors).unwrap_or_else(|| Candidate::without_sign(rule, errors, 0))
}

fn best_candidate(rule: &'static Rule, errors: &[Observed<'_, '_>]) -> Option<Candidate> {
    let mut best: Option<Candidate> = None;
    for candidate in (0..errors.len()).filter_map(|at| Candidate::of(rule, errors, at)) {
        match &mut best {
            Some(best) if candidate.grade < best.grade => best.issue = best.issue.or(candidate.issue),
            Some(best) if candidate.grade == best.grade => {
                best.issue = best.issue.or(candidate.issue);
                best.blame.add_targets(candidate.blame.targets);
            }
            _ => best = Some(Candidate { issue: candidate.issue.or(best.and_then(|best| best.issue)), ..candidate }),
        }
    }
    best
}

impl Candidate {
    fn without_sign(rule: &'static Rule, errors: &[Observed<'_, '_>], error: usize) -> Self {
        let symptom = errors[error].symptom;
        let quote = if symptom.is_bare_headline() {
            Fact::from(&symptom.kind.headline())
        } else {
            Fact::Words(symptom.quoted())
        };
        Self {
            rule,
            grade: Grade::NONE,
            confidence: Confidence::Possible,
            error,
            reasons: vec![reason!("The error says {}.", quote)],
            blame: Blame::default(),
            blame_confidence: Confidence::Possible,
            issue: None,
        }
    }

    fn of(rule: &'static Rule, errors: &[Observed<'_, '_>], error: usize) -> Option<Self> {
        let observed = &errors[error];
        let speaking = observed.speaking_for(rule);
        let grade = Grade::of(speaking.first()?.sign, rule);
        let mut candidate = Self { grade, confidence: grade.confidence, ..Self::without_sign(rule, errors, error) };
        let report = observed.report.as_ref().filter(|report| report.issue.cause == rule.id && report.sign.is_some());
        candidate.issue = report.map(|report| report.issue);
        let all: Vec<&Observation> = speaking.into_iter().chain(observed.signs.among(rule.details)).collect();
        candidate.reasons.extend(all.iter().flat_map(|observation| observation.reasons.iter().cloned()));
        // A reference or a value says more of the culprit than a report that only names its type.
        let is_reported = |observation: &Observation| report.is_some() && !observed.signs.has(observation.sign);
        let blaming = all.into_iter().filter(|observation| !observation.blame.is_empty());
        if let Some(observation) = blaming.min_by_key(|observation| is_reported(observation)) {
            candidate.blame = observation.blame.clone();
            candidate.blame_confidence = if is_reported(observation) {
                grade.confidence
            } else {
                Grade::of(observation.sign, rule).confidence.min(grade.confidence)
            };
        }
        Some(candidate)
    }
}
