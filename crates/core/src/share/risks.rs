//! A redacted report has the risks of the real inputs, each as sure, since it is read beside the gate's verdict on those.

use std::collections::{HashMap, VecDeque};

use crate::report::{Advice, Report, Risk};
use crate::rules;

/// The copy has no comments, so what one silenced would be back. And it can lack the values that a risk rests on.
pub(super) fn keep_risks_of(original: &Report, copy: &mut Report, name: &mut dyn FnMut(&str) -> String) {
    let mut of_copy: HashMap<(String, String), VecDeque<Risk>> = HashMap::new();
    for risk in std::mem::take(&mut copy.risks) {
        of_copy.entry((risk.address.clone(), risk.cause.clone())).or_default().push_back(risk);
    }
    for risk in &original.risks {
        let address = name(&risk.address);
        let found = of_copy.get_mut(&(address.clone(), risk.cause.clone())).and_then(VecDeque::pop_front);
        copy.risks
            .push(Risk { confidence: risk.confidence, ..found.unwrap_or_else(|| without_evidence(risk, address)) });
    }
    for (plan, original) in copy.plans.iter_mut().zip(&original.plans) {
        plan.verdict = name(&original.verdict);
    }
    if copy.incidents.is_empty() {
        copy.summary = name(&original.summary);
    }
}

fn without_evidence(risk: &Risk, address: String) -> Risk {
    let title = rules::named(&risk.cause).map_or("", |rule| rule.title);
    Risk {
        address,
        path: String::new(),
        cause: risk.cause.clone(),
        confidence: risk.confidence,
        culprit: None,
        silent: risk.silent,
        summary: format!("{title}. What shows that is among what was redacted."),
        evidence: Vec::new(),
        advice: Advice { summary: risk.advice.summary.clone(), commands: Vec::new(), powershell: Vec::new() },
        url: risk.url.clone(),
        plan: risk.plan,
        destroys_first: risk.destroys_first,
        advice_risk: risk.advice_risk,
        trail: Vec::new(),
        workarounds: Vec::new(),
        patch: None,
        root: None,
        readers: Vec::new(),
    }
}
