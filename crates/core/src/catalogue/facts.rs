//! The rows of `data/facts.toml`, which describes their fields.

use super::{Text, Texts};
use crate::base::text::any_glob;
use crate::base::value::Value;

table! { Merged from "merged" { attribute: Text, given: Text, setting: Text, } }
table! { Mirror from "mirror" { resource: Text, attribute: Text, argument: Text, exempted_by: Option<Text>, exempt_by_default: Texts, replans_null: bool, } }
table! { FileWriter from "writer" { resource: Text, argument: Text, inputs: Texts, needs: Option<Text>, caveat: Option<Text>, reads: Texts, } }
table! { FileReader from "reader" { data: Text, argument: Text, since: Option<Text>, reads: Texts, } }
table! { Sibling from "sibling" { resources: Texts, attribute: Text, expression: Text, needs: Option<Text>, enabled_by: Option<Text>, differs: Text, } }
table! { Floating from "floating" { resources: Texts, upstream: Option<Text>, constant: Text, differs: Text, } }
table! { Respelt from "respelt" { resource: Text, kinds: Texts, paths: Texts, } }
table! { Dropped from "dropped" { resource: Text, path: Text, when: Option<Text>, instead: Text, expression: Text, } }
table! { Omitted from "omitted" { resource: Text, paths: Texts, } }
table! { Rendered from "rendered" { resource: Text, attributes: Texts, inputs: Texts, } }
table! { Switch from "switch" { module: Text, resource: Text, attribute: Text, cause: Text, input: Text, value: Text, differs: Text, } }
table! { Family from "family" { resources: Texts, stores_verbatim: bool, nests_blocks: bool, } }
table! { Home from "home" { owner: Text, names: Texts, } }

impl Merged {
    pub(crate) fn named(attribute: &str) -> Option<&'static Self> {
        Self::all().iter().find(|merged| merged.attribute == attribute)
    }
}

impl Mirror {
    pub(crate) fn of(resource_type: &str) -> Option<&'static Self> {
        Self::all().iter().find(|mirror| mirror.resource == resource_type)
    }

    /// The path of the argument that sets what stands at `path`.
    pub(crate) fn configured_path(resource_type: &str, path: &str) -> String {
        match Self::of(resource_type).filter(|mirror| mirror.attribute == crate::base::path::root(path)) {
            Some(mirror) => format!(".{}{}", mirror.argument, &path[1 + mirror.attribute.len()..]),
            None => path.to_owned(),
        }
    }
}

impl Sibling {
    pub(crate) fn of(resource_type: &str, attribute: &str) -> Option<&'static Self> {
        Self::all().iter().find(|row| row.resources.contains(&resource_type) && row.attribute == attribute)
    }

    /// Its path, if it is a plain attribute.
    pub(crate) fn path(&self) -> Option<&'static str> {
        self.expression.strip_prefix("{}")
    }
}

impl FileWriter {
    /// `typed` is a type, behind `data.` for a data source.
    pub(crate) fn of(typed: &str) -> Option<&'static Self> {
        Self::all().iter().find(|writer| writer.resource == typed)
    }
}

impl Respelt {
    /// The row for a planned object whose kind the server knows itself.
    pub(crate) fn of(resource_type: &str, planned: &Value) -> Option<&'static Self> {
        let manifest = planned.get(Mirror::of(resource_type)?.argument)?;
        let [kind, version] =
            ["kind", "apiVersion"].map(|key| manifest.get(key).and_then(Value::as_str).unwrap_or("."));
        let is_built_in = !version.contains('.');
        Self::all().iter().find(|row| row.resource == resource_type && is_built_in && row.kinds.contains(&kind))
    }
}

impl Rendered {
    pub(crate) fn of(resource_type: &str, attribute: &str) -> Option<&'static Self> {
        Self::all().iter().find(|row| row.resource == resource_type && row.attributes.contains(&attribute))
    }
}

impl Dropped {
    pub(crate) fn applies(&self, planned: &Value) -> bool {
        self.when.is_none_or(|condition| super::holds(condition, planned))
    }
}

impl Family {
    pub(crate) fn has(resource_type: &str, quality: fn(&Self) -> bool) -> bool {
        Self::all().iter().any(|family| quality(family) && any_glob(family.resources, resource_type))
    }
}
