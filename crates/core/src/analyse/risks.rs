//! Runs every rule's checks on each plan, or on the source where there is neither a plan nor an error.

use std::cmp::Reverse;

use super::{Assembly, trail};
use crate::advice::command::{Cli, Command};
use crate::advice::subject::Subject;
use crate::base::path::ANY_KEY;
use crate::evidence::context::Context;
use crate::evidence::graph::Graph;
use crate::evidence::roots;
use crate::model::Material;
use crate::model::note::Note;
use crate::model::plan::Action;
use crate::report::{Advice, Risk};
use crate::rules::{Forecast, RULES, Rule};

pub(super) fn checked() -> Vec<String> {
    RULES.iter().flat_map(|rule| rule.checks).map(|check| check.looks_for.to_owned()).collect()
}

pub(super) fn all<'a>(
    material: &'a Material<'a>,
    context: &mut Context<'a>,
    plans: &[usize],
    assembly: &mut Assembly,
) -> Vec<Risk> {
    let mut risks = Vec::new();
    for (index, at) in plans.iter().enumerate() {
        check(&context.graph_of_plan(*at), Some(index), assembly, &mut risks);
    }
    if plans.is_empty() && material.log.diagnostics.is_empty() {
        let given = roots::top(&material.source).map_or_else(|| roots::all(&material.source), |top| vec![top]);
        for root in given.into_iter().map(Some).chain(material.has_trails.then_some(None)) {
            let graph = Graph::new(material, context.sources(None, None, None, root));
            check(&graph, None, assembly, &mut risks);
            context.notes.extend(graph.missing_modules().iter().map(|call| Note::ModuleMissing { call: call.clone() }));
        }
    }
    risks.sort_by_key(|risk| Reverse(risk.confidence));
    risks
}

fn check(graph: &Graph<'_>, plan: Option<usize>, assembly: &mut Assembly, risks: &mut Vec<Risk>) {
    let cli = Cli::of(graph);
    for (rule, check) in RULES.iter().flat_map(|rule| rule.checks.iter().map(move |check| (rule, check))) {
        let mut forecasts = Vec::new();
        (check.find)(graph, &mut forecasts);
        risks.extend(forecasts.iter().map(|forecast| Risk { plan, ..report(graph, cli, rule, forecast, assembly) }));
    }
}

fn report<'a>(graph: &Graph<'a>, cli: Cli<'a>, rule: &Rule, forecast: &Forecast, assembly: &mut Assembly) -> Risk {
    let (fit, address) = (&forecast.fit, forecast.address.replace(ANY_KEY, ""));
    let subject = Subject {
        graph,
        address: Some(&address),
        path: &forecast.path,
        provider: None,
        cause: rule.id,
        fit,
        issue: None,
        cli,
    };
    let written: Vec<_> =
        (forecast.cures)(&subject).iter().map(|cure| assembly.writer.before_failure(cure, &subject)).collect();
    if let Some(patch) = written.iter().find_map(|cure| cure.patch.as_ref()) {
        assembly.patch.join(patch);
    }
    let first = [Command::new(&["apply"]).naming("-target", &fit.targets), Command::new(&["apply"])];
    let (commands, powershell) = cli.spell(if fit.targets.is_empty() || graph.plan.is_none() { &[] } else { &first });
    if let Some(involved) = &mut assembly.involved {
        involved.add(graph, &forecast.address, &[&forecast.path], &[fit], fit.origin.as_ref());
    }
    Risk {
        path: forecast.path.clone(),
        cause: rule.id.as_str().to_owned(),
        confidence: fit.strength.confidence(),
        culprit: trail::culprit(fit),
        silent: forecast.is_silent,
        summary: forecast.summary.to_string(),
        evidence: fit.reasons.iter().map(ToString::to_string).collect(),
        advice: Advice { summary: forecast.advice.to_owned(), commands, powershell },
        advice_risk: forecast.advice_risk,
        url: forecast.url.map(str::to_owned),
        plan: None,
        destroys_first: !forecast.fails_after_writing
            && graph
                .plan
                .and_then(|plan| plan.instance(&address))
                .is_some_and(|victim| victim.action == Action::DeleteThenCreate),
        trail: trail::steps(graph, fit, None),
        patch: written.iter().find_map(|cure| cure.workaround.patch.clone()),
        workarounds: written.into_iter().map(|cure| cure.workaround).collect(),
        address,
    }
}
