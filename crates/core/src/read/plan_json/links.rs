//! What plan JSON records of how resources hang together: references, and nothing of the text round them.

use std::cell::OnceCell;

use super::schema::{Document, StateModule};
use super::{parsed, text};
use crate::base::address::keyless;
use crate::base::path::{self, Step};
use crate::base::text::visible;
use crate::base::value::Value;
use crate::model::configuration::{Configuration, Folder, Module};
use crate::model::plan::Links;
use crate::model::syntax::{Access, Argument, Block, Body, Expr, ExprKind};

/// The root module, the providers, the variables and the relevant attributes, then pairs of address and dependencies.
pub(super) fn texts<'a>(document: &Document<'a>) -> Vec<&'a str> {
    let (root, providers) =
        document.configuration.as_ref().map_or((None, None), |all| (all.root_module, all.provider_config));
    let mut texts = [root, providers, document.variables, document.relevant_attributes].map(text).to_vec();
    let state = document.prior_state.as_ref().and_then(|state| state.values.as_ref());
    state.into_iter().for_each(|state| push_dependencies(&state.root_module, &mut texts));
    texts
}

fn push_dependencies<'a>(module: &StateModule<'a>, texts: &mut Vec<&'a str>) {
    let dependants = module.resources.iter().filter(|resource| resource.depends_on.is_some());
    texts.extend(dependants.flat_map(|resource| [text(resource.address), text(resource.depends_on)]));
    module.child_modules.iter().for_each(|child| push_dependencies(child, texts));
}

pub(super) fn decode(texts: &[&str]) -> Links {
    let mut links = Links::default();
    let [root, providers, variables, relevant, dependencies @ ..] = texts else { return links };
    for pair in dependencies.chunks_exact(2) {
        let address = keyless(parsed(pair[0]).as_str().unwrap_or(""));
        links
            .dependencies
            .entry(address)
            .or_insert_with(|| strings(Some(&parsed(pair[1]))).map(str::to_owned).collect());
    }
    for entry in parsed(relevant).elements() {
        let [resource, name] =
            [".resource", ".attribute[0]"].map(|at| entry.at(at).and_then(Value::as_str).unwrap_or(""));
        links.relevant.entry(resource.to_owned()).or_default().push(name.to_owned());
    }
    let given = parsed(variables);
    let given =
        given.members().iter().filter_map(|(name, variable)| Some((name.clone(), variable.get("value")?.clone())));
    links.variables = Some(Value::Map(given.collect()));
    if let root @ Value::Map(_) = parsed(root) {
        let mut configuration = Configuration::default();
        add_module(&mut configuration, String::new(), &root, &parsed(providers));
        links.configuration = Some(configuration);
    }
    links
}

fn strings(list: Option<&Value>) -> impl Iterator<Item = &str> {
    list.into_iter().flat_map(Value::elements).filter_map(Value::as_str)
}

fn members<'v>(object: &'v Value, name: &str) -> impl Iterator<Item = (String, &'v Value)> + use<'v> {
    object.get(name).into_iter().flat_map(Value::members).map(|(name, member)| (visible(name).into_owned(), member))
}

/// Each module is filed as if it were installed, in a folder that is named after its calls.
fn add_module(configuration: &mut Configuration<'static>, calls: String, node: &Value, providers: &Value) {
    let mut module = Module::default();
    for resource in node.get("resources").into_iter().flat_map(Value::elements) {
        let address = resource.get("address").and_then(Value::as_str).unwrap_or("");
        module.resources.insert(visible(address).into_owned(), block(resource));
    }
    for (name, output) in members(node, "outputs") {
        let value = output.get("expression").and_then(expression).map(|value| argument("value", value));
        module.outputs.insert(name, Body { arguments: value.into_iter().collect(), ..Body::default() });
    }
    for (name, call) in members(node, "module_calls") {
        let inner = if calls.is_empty() { name.clone() } else { format!("{calls}.{name}") };
        configuration.installed.insert((String::new(), inner.clone()), inner.clone());
        add_module(configuration, inner, call.get("module").unwrap_or(&Value::Null), providers);
        module.calls.insert(name, block(call));
    }
    for (key, provider) in providers.members() {
        let home = provider.get("module_address").and_then(Value::as_str).unwrap_or("");
        if home.replace("module.", "") == calls {
            let (name, alias) = provider_name(key);
            let mut body = block(provider);
            body.arguments
                .extend(alias.map(|alias| argument("alias", Expr::unplaced(ExprKind::Literal(Value::string(alias))))));
            module.providers.push(Block { name: "provider".to_owned(), labels: vec![name.to_owned()], body });
        }
    }
    configuration.folders.insert(calls, Folder { files: Vec::new(), module: OnceCell::from(module) });
}

/// The name and alias in a key such as `module.m:aws.east`.
fn provider_name(key: &str) -> (&str, Option<&str>) {
    let name = key.rsplit(':').next().unwrap_or(key);
    name.split_once('.').map_or((name, None), |(name, alias)| (name, Some(alias)))
}

fn argument(name: &str, value: Expr) -> Argument {
    Argument { name: name.to_owned(), value, site: None }
}

/// A `resource`, `data`, `module` or `provider` block, with its meta-arguments as source has them.
fn block(node: &Value) -> Body {
    let mut body = nested(node.get("expressions").unwrap_or(&Value::Null));
    body.arguments.extend(node.get("count_expression").and_then(expression).map(|count| argument("count", count)));
    if let Some(mut each) = node.get("for_each_expression").and_then(expression) {
        // With `for_each = a_b.c`, `each.value.id` is the `id` of the instance that has the same key.
        if let ExprKind::Opaque(references) = &mut each.kind
            && references.len() == 1
        {
            each = references.remove(0);
        }
        body.arguments.push(argument("for_each", each));
    }
    let targets: Vec<Expr> = strings(node.get("depends_on")).map(reference).collect();
    body.arguments
        .extend((!targets.is_empty()).then(|| argument("depends_on", Expr::unplaced(ExprKind::List(targets)))));
    let key = node.get("provider_config_key").and_then(Value::as_str).filter(|key| !key.is_empty());
    body.arguments.extend(key.map(|key| argument("provider", reference(key.rsplit(':').next().unwrap_or(key)))));
    body
}

fn nested(expressions: &Value) -> Body {
    let mut body = Body::default();
    for (name, node) in expressions.members() {
        let block = |inner| Block { name: name.to_string(), labels: Vec::new(), body: nested(inner) };
        match (expression(node), node) {
            (Some(value), _) => body.arguments.push(argument(name, value)),
            (None, Value::List(all)) => body.blocks.extend(all.iter().map(block)),
            (None, _) => body.blocks.push(block(node)),
        }
    }
    body
}

/// `None` if the object is a nested block, which nothing else tells from an expression.
fn expression(node: &Value) -> Option<Expr> {
    let is_field = |(key, value): &(Box<str>, Value)| {
        &**key == "constant_value"
            || &**key == "references"
                && strings(Some(value)).count() == value.elements().len()
                && value.members().is_empty()
    };
    if !matches!(node, Value::Map(_)) || !node.members().iter().all(is_field) {
        return None;
    }
    // Terraform follows each reference with all of its prefixes.
    let mut longest: Vec<&str> = Vec::new();
    let mut previous = "";
    for reference in strings(node.get("references")) {
        if !previous.strip_prefix(reference).is_some_and(|rest| rest.starts_with(['.', '['])) {
            longest.push(reference);
        }
        previous = reference;
    }
    longest.dedup();
    Some(Expr::unplaced(match node.get("constant_value") {
        Some(constant) if longest.is_empty() => ExprKind::Literal(constant.clone()),
        _ => ExprKind::Opaque(longest.into_iter().map(reference).collect()),
    }))
}

fn reference(text: &str) -> Expr {
    let text = visible(text);
    let (name, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
    let index = |value| Access::Index(Expr::unplaced(ExprKind::Literal(value)));
    let accesses = path::steps(rest).into_iter().map(|step| match step {
        Step::Key(key) => Access::Attribute(key.into_owned()),
        Step::Index(at) => index(Value::Number(at.to_string().into())),
        Step::Any => Access::Splat,
    });
    Expr::unplaced(ExprKind::Access(Box::new(Expr::unplaced(ExprKind::Name(name.to_owned()))), accesses.collect()))
}
