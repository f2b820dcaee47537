//! Weighs every cause against an incident, and lets the public report that fits speak for its own.

use std::cmp::Reverse;

use crate::base::ids::CauseId;
use crate::base::version::Version;
use crate::catalogue::known_issues::{self, KnownIssue, Standing};
use crate::evidence::fit::{Fit, Strength};
use crate::evidence::incident::{Age, Evidence};
use crate::evidence::reason::{Fact, reason};
use crate::evidence::suspects::Suspect;
use crate::evidence::symptom::Symptom;
use crate::rules::{RULES, Rule, VICTIM};

/// A cause that fits an incident.
pub(super) struct Candidate {
    pub rule: &'static Rule,
    pub fit: Fit,
    /// Which of the incident's symptoms it fits best.
    pub symptom: usize,
    /// The public report that supports it.
    pub issue: Option<&'static KnownIssue>,
}

/// The version of the program that a known issue is in, where the input shows one that its range speaks of.
pub(super) fn version_at_fault(evidence: &Evidence<'_>, issue: &KnownIssue) -> Option<Version> {
    match issue.provider {
        None => evidence.graph.cli_version(),
        Some(_) if issue.is_of_another_owner(evidence.provider()) => None,
        Some(listed) => evidence.graph.provider_version(evidence.provider().unwrap_or(listed)),
    }
}

pub(super) fn standing(evidence: &Evidence<'_>, issue: &KnownIssue) -> Standing {
    let fixed_cli = issue.fixed_in.and_then(Version::parse).filter(|_| issue.provider.is_none());
    match fixed_cli.map(|fixed| evidence.age(fixed)) {
        Some(Age::Newer) => Standing::Fixed,
        _ => issue.standing(version_at_fault(evidence, issue)),
    }
}

/// Up to three causes, best first and never none, and the public report that fits one of them.
pub(super) fn rank(evidence: &Evidence<'_>) -> (Vec<Candidate>, Option<&'static KnownIssue>) {
    let mut ranked: Vec<Candidate> = RULES.iter().filter_map(|rule| best_fit(rule, evidence)).collect();
    let issue = support(&mut ranked, evidence);
    ranked.retain(|one| one.fit.strength > Strength::RuledOut);
    ranked.sort_by_key(|one| Reverse((one.fit.strength, one.issue.is_some())));
    let best = ranked[0].fit.strength;
    ranked.retain(|one| match best {
        Strength::Proven => one.fit.strength >= Strength::Good,
        _ => one.rule.id != CauseId::Undetermined || best <= Strength::Weak,
    });
    ranked.truncate(3);
    let leading_symptom = ranked[0].symptom;
    for (place, one) in ranked.iter_mut().enumerate() {
        let symptom = &evidence.symptoms[one.symptom];
        // Two rival explanations of one error cannot both be likely.
        if place > 0 && one.symptom == leading_symptom {
            one.fit.strength = one.fit.strength.min(Strength::Fair);
        }
        let quote = if symptom.is_bare_headline() {
            Fact::from(&symptom.kind.headline())
        } else {
            Fact::Words(symptom.quoted())
        };
        one.fit.reasons.insert(0, reason!("The error says {}.", quote));
        name_reported_upstream(one, evidence);
    }
    let issue = issue.filter(|issue| ranked.iter().any(|one| one.rule.id.as_str() == issue.cause));
    (ranked, issue)
}

fn best_fit(rule: &'static Rule, evidence: &Evidence<'_>) -> Option<Candidate> {
    let mut best: Option<Candidate> = None;
    for (symptom, fit) in evidence.weighed().filter_map(|(at, symptom)| Some((at, (rule.detect)(symptom, evidence)?))) {
        match &mut best {
            Some(best) if fit.strength < best.fit.strength => {}
            Some(best) if fit.strength == best.fit.strength => best.fit.add_targets(fit.targets),
            _ => best = Some(Candidate { rule, fit, symptom, issue: None }),
        }
    }
    best
}

/// Whether the two values speak against a cause that is about them, whatever a report that looks alike says.
fn is_denied_by_values(issue: &KnownIssue, cause: CauseId, symptom: &Symptom<'_>) -> bool {
    match cause {
        CauseId::JsonFormatting => true,
        CauseId::NullVsEmpty => {
            !issue.settled || symptom.texts().is_some_and(|(before, after)| !before.is_empty() && !after.is_empty())
        }
        CauseId::ValueNormalized => !issue.settled,
        _ => false,
    }
}

fn support(ranked: &mut Vec<Candidate>, evidence: &Evidence<'_>) -> Option<&'static KnownIssue> {
    let errors = evidence.weighed().filter(|(_, symptom)| !symptom.is_tolerated);
    let mut matches = errors
        .flat_map(|(at, symptom)| known_issues::matching(symptom).into_iter().map(move |issue| (at, symptom, issue)));
    let (symptom, issue, rule) = matches.find_map(|(at, symptom, issue)| {
        let rule = Rule::named(issue.cause).filter(|_| standing(evidence, issue) != Standing::Earlier)?;
        let stands = match ranked.iter().find(|one| one.rule.id == rule.id) {
            Some(detected) => detected.fit.strength > Strength::RuledOut,
            None => !is_denied_by_values(issue, rule.id, symptom),
        };
        stands.then_some((at, issue, rule))
    })?;
    if standing(evidence, issue) == Standing::Fixed {
        return Some(issue);
    }
    let at = ranked.iter().position(|one| one.rule.id == rule.id).unwrap_or_else(|| {
        ranked.push(Candidate { rule, fit: Fit::new(Strength::Faint), symptom, issue: None });
        ranked.len() - 1
    });
    let one = &mut ranked[at];
    one.issue = Some(issue);
    one.fit.strength = one.fit.strength.max(if issue.settled { Strength::Good } else { Strength::Fair });
    one.fit.reasons.push(match issue.settled {
        true => "A public report of the same error settled on this cause.".into(),
        false => "A public report of the same error points to this cause, without settling it.".into(),
    });
    Some(issue)
}

/// A public report says which type is upstream, and the run acts on only one of that type.
fn name_reported_upstream(candidate: &mut Candidate, evidence: &Evidence<'_>) {
    let Some((typed, attribute)) = candidate.issue.and_then(KnownIssue::upstream) else { return };
    let fit = &mut candidate.fit;
    if candidate.rule.id == CauseId::StaleUpstreamValue {
        fit.verdict.get_or_insert(VICTIM);
    }
    // A whole trail that does not lead there says more than a type does.
    let is_traced = evidence.symptoms[candidate.symptom].trail.as_ref().is_some_and(|trail| trail.gap().is_none());
    let is_open = fit.targets.is_empty() && fit.culprit.is_none() && !is_traced;
    let Some(actor) = evidence.graph.sole_actor(typed).filter(|actor| is_open && actor.address != evidence.victim())
    else {
        return;
    };
    let shown = actor.event.map_or(Fact::instance(actor.address), Fact::from);
    fit.reasons.push(reason!("The run has one {} at work before the error: {}.", typed, shown));
    let (address, path) = (actor.address.to_owned(), format!(".{attribute}"));
    fit.add_targets((!typed.starts_with("data.")).then(|| address.clone()));
    fit.culprit = Some(Suspect { address, path, action: Some(actor.action), origin: None, is_certain: false });
}
