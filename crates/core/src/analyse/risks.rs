//! Runs every rule's checks on each plan, or on the source where there is neither a plan nor an error.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::assembly::Assembly;
use super::fixes::{Occasion, lead_with_best_patch};
use super::grade::Grade;
use super::ignore::is_ignored;
use super::trail;
use crate::advice::command::{Cli, Command};
use crate::advice::subject::Subject;
use crate::base::folder;
use crate::base::order::Order;
use crate::base::path::ANY_KEY;
use crate::evidence::context::Context;
use crate::evidence::foresee::Forecast;
use crate::evidence::graph::Graph;
use crate::model::Material;
use crate::model::configuration::PASTED_FOLDER;
use crate::model::plan::Action;
use crate::model::syntax::Site;
use crate::report::{Advice, Risk};
use crate::rules::{Check, RULES, Rule};

pub(super) fn checks() -> impl Iterator<Item = (&'static Rule, &'static Check)> {
    RULES.iter().flat_map(|rule| rule.checks.iter().map(move |check| (*rule, check)))
}

pub(super) fn checked() -> Vec<String> {
    checks().map(|(_, check)| check.looks_for.to_owned()).collect()
}

/// More risks of one cause on one resource say nothing new.
const MAX_PER_RESOURCE: usize = 8;

#[derive(Default)]
pub(super) struct Foreseen {
    pub risks: Vec<Risk>,
    /// How many a comment silenced.
    pub ignored: usize,
}

pub(super) fn of_plans<'a>(context: &mut Context<'a>, plans: &[usize], assembly: &mut Assembly<'a>) -> Foreseen {
    let mut foreseen = Foreseen::default();
    for (index, at) in plans.iter().enumerate() {
        let graph = context.graph_of_plan(*at);
        for (rule, check) in checks() {
            let mut forecasts = (check.find)(&graph);
            forecasts.order_by_key(|forecast| Reverse(Grade::of(forecast.observation.sign, rule).confidence));
            let mut counts: HashMap<&str, usize> = HashMap::new();
            for forecast in &forecasts {
                let count = counts.entry(&forecast.address).or_default();
                if is_ignored(&graph, &forecast.observation.blame, rule.id) {
                    foreseen.ignored += 1;
                } else if *count < MAX_PER_RESOURCE {
                    *count += 1;
                    foreseen.risks.push(Risk { plan: Some(index), ..report(&graph, rule, check, forecast, assembly) });
                }
            }
        }
        context.note_stops(&graph);
    }
    foreseen.risks.order_by_key(|risk| Reverse(risk.confidence));
    foreseen
}

/// One cause in one place is one finding, however many resources and roots read it.
pub(super) fn of_source<'a>(
    material: &Material<'a>,
    context: &mut Context<'a>,
    assembly: &mut Assembly<'a>,
) -> Foreseen {
    let (mut risks, mut ignored): (Vec<Risk>, _) = (Vec::new(), HashSet::new());
    let mut places: HashMap<(&str, Site), usize> = HashMap::new();
    let roots = context.roots.named_or_all().into_iter().map(Some);
    for root in roots.chain(material.has_trails.then_some(None)) {
        let home = root.as_ref().filter(|root| root.folder != PASTED_FOLDER).map(|root| folder::shown(root.folder));
        let graph = context.graph_of_source(root);
        for (rule, check) in checks() {
            for forecast in (check.find)(&graph) {
                let blame = &forecast.observation.blame;
                let place = blame.origin.as_ref().and_then(|origin| origin.site()).map(|site| (rule.id, site));
                if is_ignored(&graph, blame, rule.id) {
                    ignored.insert(place);
                } else if let Some(&earlier) = place.and_then(|place| places.get(&place)) {
                    let is_same_root = risks[earlier].root.as_deref() == home;
                    let elsewhere = if is_same_root { String::new() } else { format!(" in {}", home.unwrap_or(".")) };
                    risks[earlier].readers.push(forecast.address.replace(ANY_KEY, "") + &elsewhere);
                } else {
                    places.extend(place.map(|place| (place, risks.len())));
                    risks.push(Risk {
                        root: home.map(str::to_owned),
                        ..report(&graph, rule, check, &forecast, assembly)
                    });
                }
            }
        }
        context.note_stops(&graph);
    }
    for risk in &mut risks {
        risk.readers.retain(|reader| *reader != risk.address);
        risk.readers.dedup();
    }
    Foreseen { risks, ignored: ignored.len() }
}

fn report<'a>(graph: &Graph<'a>, rule: &Rule, check: &Check, forecast: &Forecast, assembly: &mut Assembly<'a>) -> Risk {
    let (observation, address) = (&forecast.observation, forecast.address.replace(ANY_KEY, ""));
    let (blame, cli) = (&observation.blame, Cli::of(graph));
    let confidence = Grade::of(observation.sign, rule).confidence;
    let subject = Subject {
        graph,
        address: Some(&address),
        path: &forecast.path,
        provider: None,
        cause: rule.id,
        confidence,
        blame,
        issue: None,
        cli,
        is_updated_in_place: false,
    };
    let mut written: Vec<_> =
        (check.cures)(&subject).iter().map(|cure| assembly.writer.write(cure, &subject)).collect();
    lead_with_best_patch(&mut written);
    assembly.fixes.add(&written, if graph.plan.is_some() { Occasion::Failure(confidence) } else { Occasion::Finding });
    let targets_first = [Command::new(&["apply"]).naming("-target", &blame.targets), Command::new(&["apply"])];
    let can_target = !blame.targets.is_empty() && graph.plan.is_some();
    let (commands, powershell) = cli.spell(if can_target { &targets_first } else { &[] });
    if let Some(involved) = &mut assembly.involved {
        involved.add_cause(blame, &observation.reasons);
        involved.add_victim(graph, &forecast.address, &[&forecast.path], blame, blame.origin.as_ref());
    }
    let is_destroyed_first = graph.actor(&address).is_some_and(|victim| victim.action == Action::DeleteThenCreate);
    let trail = trail::steps(graph, blame, blame.origin.as_ref());
    Risk {
        path: forecast.path.clone(),
        cause: rule.id.to_owned(),
        confidence,
        culprit: trail::culprit(blame, confidence),
        silent: forecast.is_silent,
        summary: forecast.summary.to_string(),
        evidence: observation.reasons.iter().map(ToString::to_string).collect(),
        advice: Advice { summary: check.advice.to_owned(), commands, powershell },
        advice_risk: check.advice_risk,
        url: forecast.url.map(str::to_owned),
        plan: None,
        destroys_first: is_destroyed_first && !forecast.fails_after_writing,
        patch: written.iter().find_map(|cure| cure.workaround.patch.clone()),
        workarounds: trail::pointing_at(&trail, written.into_iter().map(|cure| cure.workaround).collect()),
        trail,
        address,
        root: None,
        readers: Vec::new(),
    }
}
