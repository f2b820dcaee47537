//! What the receiver of an excerpt will be able to read: every name and value, decoded and laid out.

use std::collections::HashSet;

use super::draft::Draft;
use crate::base::shape::decoded_base64;
use crate::base::text::visible;
use crate::base::value::Value;
use crate::model::trail::{End, Place};

const MAX_DECODINGS: usize = 6;

pub(super) fn of(draft: &Draft) -> String {
    let mut out = String::new();
    for diagnostic in &draft.log.diagnostics {
        let (sentence, address) = (&diagnostic.sentence, diagnostic.address.as_deref().unwrap_or(""));
        push(&mut out, 0, &format!("{address}{}: {}", diagnostic.path, sentence.write(&|_| "…".to_owned())));
        for (side, value) in [("before", &sentence.before), ("after", &sentence.after), ("prior", &sentence.prior)] {
            value.iter().for_each(|value| push_value(&mut out, 1, side, value));
        }
    }
    let changes = draft
        .plans
        .iter()
        .flat_map(Value::members)
        .filter(|(_, list)| list.elements().iter().any(|one| one.get("change").is_some()));
    for resource in changes.flat_map(|(_, list)| list.elements()) {
        push(&mut out, 0, &format!("{}, in the plan", resource.get("address").and_then(Value::as_str).unwrap_or("")));
        for side in ["before", "after"] {
            resource.at(&format!(".change.{side}")).into_iter().for_each(|value| push_value(&mut out, 1, side, value));
        }
    }
    let mut seen = HashSet::new();
    names(draft).into_iter().filter(|name| seen.insert(name.clone())).for_each(|name| push(&mut out, 0, &name));
    out
}

/// The progress lines, other errors, references and lines of source.
fn names(draft: &Draft) -> Vec<String> {
    let mut names: Vec<String> = draft
        .log
        .runs
        .iter()
        .flat_map(|run| run.unit.iter().cloned().chain(run.events.iter().map(|event| event.line())))
        .collect();
    names.extend(draft.log.other_errors.iter().map(|(_, headline)| headline.clone()));
    for origin in
        draft.trails.iter().flat_map(|recorded| recorded.trail.origins.iter().chain(&recorded.trail.provider_inputs))
    {
        let waits = origin.reference().into_iter().flat_map(|reference| &reference.waits);
        for place in origin.hops.iter().map(|hop| &hop.place).chain(waits.map(|wait| &wait.place)) {
            if let Some(Place::Quoted(step)) = place {
                names.push(format!("{}:{}  {}", step.file, step.line, step.text));
            }
        }
        if let End::Attribute(reference) = &origin.end {
            names.push(format!("{}{}", reference.pattern, reference.path));
        }
    }
    names
}

fn push(out: &mut String, depth: usize, text: &str) {
    text.lines().for_each(|line| out.extend([&"  ".repeat(depth), &*visible(line), "\n"]));
}

fn push_value(out: &mut String, depth: usize, label: &str, value: &Value) {
    for (path, leaf) in value.revealed().leaves().into_iter().filter(|(_, leaf)| !leaf.is_null()) {
        let (label, text) = (format!("{label}{path}"), leaf.revealed().as_str().filter(|_| depth <= MAX_DECODINGS));
        match (text.and_then(decoded_base64), text.and_then(Value::from_document), text) {
            (Some(decoded), ..) => push_value(out, depth + 1, &format!("{label} (base64)"), &Value::string(&decoded)),
            (_, Some(document), _) if !document.is_empty() => {
                push_value(out, depth + 1, &format!("{label} (JSON) "), &document)
            }
            (.., Some(text)) if text.trim_end().contains('\n') => {
                push(out, depth, &format!("{label} ="));
                push(out, depth + 1, text);
            }
            _ => push(out, depth, &format!("{label} = {}", leaf.revealed())),
        }
    }
}
