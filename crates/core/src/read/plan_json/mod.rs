//! Reads the output of `terraform show -json`.

mod links;
mod marked;
mod schema;

use schema::{Change, Document, Raw, ResourceChange};

use crate::base::Error;
use crate::base::path;
use crate::base::text::visible;
use crate::base::value::Value;
use crate::base::version::Version;
use crate::model::plan::{Instance, Plan, Stored, Values};

pub(super) enum NoPlan {
    /// Valid JSON, but no plan.
    OtherJson,
    State,
    Broken(serde_json::Error),
}

fn text(raw: Raw<'_>) -> &str {
    raw.map_or("null", |raw| raw.get())
}

/// For parts that only inform, where too deep is as good as absent.
fn parsed(json: &str) -> Value {
    Value::from_json(json).unwrap_or(Value::Null)
}

/// A quick look at a mask, so that the many empty ones are never parsed.
fn has_marks(mask: &str) -> bool {
    mask.contains("true")
}

/// Reads the plan that `json` starts with, and says how many bytes it took.
pub(super) fn read(json: &str) -> Result<(Plan<'_>, usize), NoPlan> {
    // serde would read a struct from an array too.
    json.trim_start().strip_prefix('{').ok_or(NoPlan::OtherJson)?;
    let mut stream = serde_json::Deserializer::from_str(json).into_iter::<Document<'_>>();
    let document = stream.next().ok_or(NoPlan::OtherJson)?.map_err(NoPlan::Broken)?;
    if document.planned_values.is_none() && document.resource_changes.is_none() && document.configuration.is_none() {
        return Err(if document.values.is_some() { NoPlan::State } else { NoPlan::OtherJson });
    }
    let mut plan = Plan::default();
    plan.marked = marked::values(&document);
    plan.encoded_links = Some((links::texts(&document), links::decode));
    let header = &mut plan.header;
    header.version = document.terraform_version.as_deref().and_then(Version::parse);
    header.has_newer_format =
        document.format_version.as_deref().is_some_and(|version| !version.starts_with(['0', '1']));
    header.has_configuration = document.configuration.is_some() || document.excerpt_of.is_some();
    header.has_defaults =
        document.configuration.as_ref().is_some_and(|all| text(all.provider_config).contains("\"default_"));
    header.deferred = parsed(text(document.deferred_changes)).elements().len();
    (header.has_errored, header.excerpt_of) = (document.errored, document.excerpt_of);
    header.printed_in = document.printed_in.clone().map(|(unit,)| unit);
    let invoked = parsed(text(document.action_invocations));
    let addresses = invoked.elements().iter().filter_map(|invocation| invocation.get("address")?.as_str());
    plan.invocations = addresses.map(|address| visible(address).into_owned()).collect();
    let declared = marked::sensitive_outputs(&document, plan.lacks_sensitive_marks());
    for (name, change) in document.output_changes {
        let is_sensitive = declared.contains(&name);
        plan.outputs.push(instance(format!("output.{name}"), change, is_sensitive));
    }
    plan.drift = document.resource_drift.into_iter().map(resource).collect();
    plan.instances = document.resource_changes.unwrap_or_default().into_iter().map(resource).collect();
    Ok((plan, stream.byte_offset()))
}

fn printable(text: String) -> String {
    match visible(&text) {
        std::borrow::Cow::Owned(escaped) => escaped,
        std::borrow::Cow::Borrowed(_) => text,
    }
}

fn resource(raw: ResourceChange<'_>) -> Instance<'_> {
    Instance {
        previous_address: raw.previous_address.map(printable),
        deposed: raw.deposed.map(printable),
        provider: raw.provider_name.map(printable),
        reason: raw.action_reason.map(printable),
        ..instance(raw.address, raw.change, false)
    }
}

fn instance(address: String, change: Change<'_>, is_sensitive: bool) -> Instance<'_> {
    let mut texts =
        [change.before, change.after, change.after_unknown, change.before_sensitive, change.after_sensitive].map(text);
    if is_sensitive {
        texts[4] = "true";
    }
    let steps = change.actions.into_iter().map(printable).collect();
    Instance {
        is_imported: change.importing.is_some(),
        has_unknowns: has_marks(texts[2]),
        forcing: parsed(text(change.replace_paths)).elements().iter().map(replace_path).collect(),
        ..Instance::new(printable(address), steps, Stored::Encoded(texts, values))
    }
}

/// A step into a set is the element itself, which can be secret, so a path stops before it.
fn replace_path(steps: &Value) -> String {
    let mut path = String::new();
    for step in steps.elements() {
        match step {
            Value::String(key) => path::push_key(&mut path, key),
            Value::Number(index) => path += &format!("[{index}]"),
            _ => break,
        }
    }
    path
}

fn values([before, after, unknown, marks @ ..]: &[&str; 5]) -> Result<Values, Error> {
    let (mut before, mut after) = (Value::from_json(before)?, Value::from_json(after)?);
    if has_marks(unknown) {
        after.insert_unknowns(&parsed(unknown));
    }
    let changes_sensitivity = marks[0] != marks[1] && marks.iter().any(|mask| has_marks(mask)) && before == after;
    // What is secret on one side is secret on the other.
    for mask in marks.iter().filter(|mask| has_marks(mask)).map(|mask| parsed(mask)) {
        before.apply_mask(&mask, &mut Value::hide);
        after.apply_mask(&mask, &mut Value::hide);
    }
    Ok(Values { before, after, changes_sensitivity })
}
