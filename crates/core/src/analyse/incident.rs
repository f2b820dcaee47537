//! One instance that failed, as the report shows it.

use super::ranking::{self, Candidate};
use super::{Assembly, fault, finding, trail};
use crate::advice::command::{Cli, Command};
use crate::advice::remedy::{self, Cures, Remedy, RemedyId, Safe, Steps};
use crate::advice::subject::{Situation, Subject};
use crate::advice::workaround::Replacement;
use crate::advice::{cautions, cures};
use crate::base::address::provider_name;
use crate::base::text::capitalised;
use crate::catalogue::known_issues::{KnownIssue, Standing};
use crate::evidence::incident::Evidence;
use crate::evidence::state::{self, State};
use crate::report::{self, Aftermath, Confidence, Incident, Workaround};

const MAX_WORKAROUNDS: usize = 6;

fn situation<'s, 'a>(evidence: &'s Evidence<'a>, candidate: &'s Candidate, state: &'s State) -> Situation<'s, 'a> {
    let symptom = &evidence.symptoms[candidate.symptom];
    let subject = Subject {
        graph: &evidence.graph,
        address: evidence.address(),
        path: &symptom.path,
        provider: evidence.provider(),
        cause: candidate.rule.id,
        fit: &candidate.fit,
        issue: candidate.issue,
        cli: Cli::of(&evidence.graph),
    };
    Situation { subject, evidence, symptom, state }
}

pub(super) fn report(evidence: &Evidence<'_>, assembly: &mut Assembly) -> Incident {
    let (ranked, issue) = ranking::rank(evidence);
    let (state, first) = (state::of(evidence), &ranked[0]);
    let leading = situation(evidence, first, &state);
    let party = first.fit.party.unwrap_or(first.rule.party);
    let lacks_version = first.issue.is_some_and(|issue| {
        issue.has_range()
            && ranking::standing(evidence, issue) == Standing::Unknown
            && !issue.is_of_another_owner(evidence.provider())
    });
    let nearest = leading
        .symptom
        .trail
        .as_ref()
        .filter(|trail| trail.is_from_source)
        .and_then(|trail| trail.nearest_origin(leading.symptom.before()));
    let incident = Incident {
        address: evidence.address().map(str::to_owned),
        provider: evidence.provider().map(str::to_owned),
        unit: evidence.graph.unit().map(str::to_owned),
        tolerated: evidence.first().is_tolerated,
        verdict: verdict(&leading, first),
        findings: evidence
            .symptoms
            .iter()
            .map(|symptom| finding::report(symptom, &evidence.graph.material.log))
            .collect(),
        causes: ranked.iter().map(cause).collect(),
        culprit: trail::culprit(&first.fit),
        trail: trail::steps(&evidence.graph, &first.fit, nearest),
        fault: fault::report(&leading, party),
        state: aftermath(&leading),
        workarounds: workarounds(evidence, &ranked, &state, assembly),
        avoid: cautions::avoid(&leading),
        to_be_sure: cautions::to_be_sure(&leading, party, lacks_version),
        known_issue: issue.map(|issue| known_issue(evidence, issue)),
        for_provider_authors: first.rule.for_authors.to_owned(),
        versions: versions(&leading),
    };
    if let Some(involved) = &mut assembly.involved {
        let paths: Vec<&str> = evidence.leading().map(|symptom| symptom.path.as_str()).collect();
        let fits: Vec<_> = ranked.iter().map(|candidate| &candidate.fit).collect();
        involved.add(&evidence.graph, evidence.victim(), &paths, &fits, first.fit.origin.as_ref().or(nearest));
    }
    incident
}

fn cause(candidate: &Candidate) -> report::Cause {
    report::Cause {
        id: candidate.rule.id.as_str().to_owned(),
        title: candidate.fit.title.unwrap_or(candidate.rule.title).to_owned(),
        confidence: candidate.fit.strength.confidence(),
        explanation: candidate.rule.explanation.to_owned(),
        evidence: candidate.fit.reasons.iter().map(ToString::to_string).collect(),
    }
}

fn verdict(situation: &Situation<'_, '_>, first: &Candidate) -> String {
    let clause = situation.fill(first.fit.verdict.unwrap_or(first.rule.verdict), &[]);
    let verdict = match first.fit.strength.confidence() {
        _ if first.rule.is_undecided() => capitalised(&clause),
        Confidence::Confirmed => capitalised(&clause),
        Confidence::Likely => format!("Most likely, {clause}"),
        Confidence::Possible => format!("The input cannot settle this, but possibly {clause}"),
    };
    if situation.symptom.is_tolerated { format!("This is only a logged warning. {verdict}.") } else { verdict + "." }
}

fn aftermath(situation: &Situation<'_, '_>) -> Aftermath {
    let state = situation.state;
    let (commands, powershell) =
        situation.cli.spell(&[Command::new(&["state", "show", situation.address()]), Command::new(&["plan"])]);
    let cases = state.cases.iter().map(|case| (*case).to_owned()).collect();
    Aftermath { outcome: state.outcome, summary: state.summary.to_owned(), cases, commands, powershell }
}

fn versions(situation: &Situation<'_, '_>) -> Vec<String> {
    let cli = situation.graph.cli_version().map(|version| format!("{} {version}", situation.cli.product()));
    let provider = situation
        .provider
        .and_then(|source| Some(format!("{} {}", provider_name(source), situation.graph.provider_version(source)?)));
    cli.into_iter().chain(provider).collect()
}

/// The first cause's workarounds. Where that cause is only possible, those of the others follow.
fn workarounds(
    evidence: &Evidence<'_>,
    ranked: &[Candidate],
    state: &State,
    assembly: &mut Assembly,
) -> Vec<Workaround> {
    let is_open = ranked[0].fit.strength.confidence() == Confidence::Possible;
    let replacement = match ranked.iter().position(|candidate| candidate.fit.foretells_replacement) {
        None => Replacement::No,
        Some(_) if ranked[0].fit.foretells_replacement => Replacement::Yes,
        Some(_) => Replacement::Perhaps,
    };
    let (mut chosen, mut ids, mut first_cure): (Vec<Workaround>, Vec<RemedyId>, _) = (Vec::new(), Vec::new(), None);
    for (place, candidate) in ranked.iter().enumerate().take(if is_open { ranked.len() } else { 1 }) {
        let situation = situation(evidence, candidate, state);
        for mut remedy in remedies(&situation, candidate) {
            if chosen.len() == MAX_WORKAROUNDS || ids.contains(&remedy.id) {
                continue;
            }
            ids.push(remedy.id);
            // A patch is applied without being read, so a cause that is not the first gets none.
            remedy.edits.retain(|edit| place == 0 || edit.site().is_none());
            let written = assembly.writer.after_failure(remedy, &situation, replacement);
            first_cure = first_cure.or(written.patch.filter(|_| written.workaround.effect == Cures));
            chosen.push(written.workaround);
        }
    }
    if let Some(patch) = first_cure {
        assembly.patch.join(&patch);
    }
    // What destroys does not lead on a guess, if anything else can.
    if let Some(harmless) = chosen.iter().position(|one| one.risk != report::Danger::Destructive).filter(|_| is_open) {
        chosen[..=harmless].rotate_right(1);
    }
    chosen
}

/// The cause's own, and those that follow from a public report or from the state.
fn remedies(situation: &Situation<'_, '_>, candidate: &Candidate) -> Vec<Remedy> {
    let (evidence, state) = (situation.evidence, situation.state);
    if situation.symptom.is_tolerated {
        return vec![remedy::no_action()];
    }
    let mut remedies = (candidate.rule.remedies)(situation);
    let issue = candidate.issue.filter(|issue| !issue.is_of_another_owner(evidence.provider()));
    if let Some((issue, release)) = issue.and_then(|issue| Some((issue, cures::constrained(situation, issue)?))) {
        let same = remedies.iter().position(|one| one.id == release.id).unwrap_or(remedies.len());
        let at = match ranking::standing(evidence, issue) {
            Standing::Affected if issue.settled || candidate.fit.culprit.is_none() => 0,
            _ if release.id == RemedyId::PinProvider => same,
            _ => same.min(2),
        };
        remedies.insert(at, release);
    }
    remedies.retain(|one| one.steps != Steps::Upgrade || !evidence.is_built_in());
    if state.may_be_missing {
        remedies.insert(0, if state.is_address_taken { remedy::remove_orphan() } else { remedy::import() });
    } else if state.may_be_tainted && remedies.iter().all(|one| one.id != RemedyId::Untaint) {
        let safe_cures = remedies
            .iter()
            .take_while(|one| one.effect == Cures && one.risk == Safe && one.steps != Steps::Upgrade)
            .count();
        remedies.insert(safe_cures, remedy::untaint());
    }
    remedies
}

fn known_issue(evidence: &Evidence<'_>, issue: &KnownIssue) -> report::KnownIssue {
    let (program, standing) = (issue.provider.map_or("Terraform", provider_name), ranking::standing(evidence, issue));
    let is_fork = issue.is_of_another_owner(evidence.provider());
    let range = [
        issue.broken_in.map(|broken| format!("It began in {program} {broken}.")),
        issue.fixed_in.map(|fixed| format!("Fixed in {program} {fixed}.")),
    ];
    let sentences = [
        issue.fix_merged.then(|| "A fix is merged, and the report names no release that has it.".to_owned()),
        issue
            .provider
            .filter(|_| is_fork)
            .map(|listed| format!("That report is about `{listed}`, whose releases are not your provider's.")),
        version_at(evidence, issue, standing),
        issue.advice.map(str::to_owned),
    ];
    let sentences = range.into_iter().filter(|_| !is_fork).chain(sentences).flatten();
    report::KnownIssue {
        id: issue.id.to_owned(),
        summary: sentences.fold(issue.summary.to_owned(), |summary, sentence| format!("{summary} {sentence}")),
        url: issue.source.unwrap_or("").to_owned(),
        fixed_in: issue.fixed_in.filter(|_| !is_fork).map(str::to_owned),
        fix_url: issue.fix_source.map(str::to_owned),
        already_fixed: standing == Standing::Fixed,
    }
}

fn version_at(evidence: &Evidence<'_>, issue: &KnownIssue, standing: Standing) -> Option<String> {
    let version = ranking::version_at_fault(evidence, issue)?;
    match standing {
        Standing::Fixed => {
            Some(format!("You run {version}, which should not have this fault, so yours may be another."))
        }
        Standing::Affected => Some(format!("You run {version}.")),
        _ => None,
    }
}
