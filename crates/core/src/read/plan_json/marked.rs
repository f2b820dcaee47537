//! Collects every value that plan JSON marks as sensitive, wherever it holds one.

use super::schema::{Document, Raw, StateModule};
use super::{has_marks, parsed, text};
use crate::base::value::Value;

pub(super) fn values(document: &Document<'_>) -> Vec<Value> {
    let mut marked = Vec::new();
    let resources = document.resource_changes.iter().flatten().chain(&document.resource_drift);
    for change in resources.map(|resource| &resource.change).chain(document.output_changes.values()) {
        let masks = [change.before_sensitive, change.after_sensitive];
        for mask in &masks[usize::from(text(masks[0]) == text(masks[1]))..] {
            add_masked(&mut marked, change.before, *mask);
            add_masked(&mut marked, change.after, *mask);
        }
    }
    if let Some(state) = document.prior_state.as_ref().and_then(|state| state.values.as_ref()) {
        add_state(&mut marked, &state.root_module);
        let outputs = parsed(text(state.outputs));
        marked.extend(declared_sensitive(Some(&outputs)).filter_map(|(_, output)| output.get("value").cloned()));
    }
    if let Some(root) = root_with_sensitive(document) {
        add_variables(&mut marked, &root, Some(&parsed(text(document.variables))), "value");
    }
    marked
}

/// Old plans mark an output as sensitive only where it is declared.
pub(super) fn sensitive_outputs(document: &Document<'_>, lacks_marks: bool) -> Vec<String> {
    let Some(root) = lacks_marks.then(|| root_with_sensitive(document)).flatten() else { return Vec::new() };
    declared_sensitive(root.get("outputs")).map(|(name, _)| name.to_string()).collect()
}

/// The configuration, which is large, is parsed only if it declares something sensitive.
fn root_with_sensitive(document: &Document<'_>) -> Option<Value> {
    let root = text(document.configuration.as_ref()?.root_module);
    memchr::memmem::find(root.as_bytes(), b"\"sensitive\"").map(|_| parsed(root))
}

fn declared_sensitive(declarations: Option<&Value>) -> impl Iterator<Item = &(Box<str>, Value)> {
    let all = declarations.into_iter().flat_map(Value::members);
    all.filter(|(_, declaration)| declaration.get("sensitive") == Some(&Value::Bool(true)))
}

fn add_masked(marked: &mut Vec<Value>, values: Raw<'_>, mask: Raw<'_>) {
    if has_marks(text(mask)) {
        parsed(text(values))
            .apply_mask(&parsed(text(mask)), &mut |secret| marked.push(std::mem::replace(secret, Value::Null)));
    }
}

fn add_state(marked: &mut Vec<Value>, module: &StateModule<'_>) {
    module.resources.iter().for_each(|resource| add_masked(marked, resource.values, resource.sensitive_values));
    module.child_modules.iter().for_each(|child| add_state(marked, child));
}

/// `given` holds each variable's value under `field`.
fn add_variables(marked: &mut Vec<Value>, module: &Value, given: Option<&Value>, field: &str) {
    for (name, variable) in declared_sensitive(module.get("variables")) {
        marked.extend(variable.get("default").cloned());
        marked.extend(given.and_then(|given| given.get(name)?.get(field)).cloned());
    }
    for (_, call) in module.get("module_calls").into_iter().flat_map(Value::members) {
        call.get("module")
            .into_iter()
            .for_each(|inner| add_variables(marked, inner, call.get("expressions"), "constant_value"));
    }
}
