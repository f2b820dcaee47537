//! Resource addresses: `module.app["eu"].data.aws_ami.base[0]`.

use std::ops::Range;

use crate::base::path::{ANY_KEY, bracket_length};

/// An address, borrowed and split into its parts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Address<'a> {
    /// The whole address.
    pub text: &'a str,
    /// The module instance, with its final dot. Empty in the root module.
    pub module: &'a str,
    /// The resource as its module knows it: no module and no key.
    pub local: &'a str,
    pub resource_type: &'a str,
    type_start: usize,
    pub name: &'a str,
    /// The instance key with its brackets, or empty.
    pub key: &'a str,
}

/// A name and its optional key. Names are read loosely, since people redact them with `***` or `<name>`.
pub(crate) fn segment(text: &str) -> Option<(&str, &str, &str)> {
    let end = text
        .find(|c: char| matches!(c, '.' | '[' | ':' | ',' | '"' | '\'' | '`') || c.is_whitespace())
        .unwrap_or(text.len());
    let (name, rest) = text.split_at(end);
    let (key, rest) = rest.split_at(bracket_length(rest).unwrap_or(0));
    (!name.is_empty()).then_some((name, key, rest))
}

impl<'a> Address<'a> {
    /// Reads the address that `text` starts with. What follows, such as a path, is left.
    pub(crate) fn scan(text: &'a str) -> Option<Self> {
        let mut rest = text;
        while let Some(call) = rest.strip_prefix("module.") {
            rest = segment(call)?.2.strip_prefix('.')?;
        }
        let start = text.len() - rest.len();
        let typed = rest.strip_prefix("data.").or(rest.strip_prefix("ephemeral.")).unwrap_or(rest);
        let type_start = text.len() - typed.len();
        let (resource_type, _, rest) = segment(typed)?;
        let (name, key, rest) = segment(rest.strip_prefix('.')?)?;
        let end = text.len() - rest.len();
        let (module, local) = text[..end - key.len()].split_at(start);
        // A leading dash would make the address an option of the commands that it is printed in.
        (!text.starts_with('-')).then_some(Self {
            text: &text[..end],
            module,
            local,
            resource_type,
            type_start,
            name,
            key,
        })
    }

    /// The address without its last key, which all instances of the resource share.
    pub(crate) fn resource(&self) -> &'a str {
        &self.text[..self.text.len() - self.key.len()]
    }

    /// The pattern of all instances of its block, in all instances of its module.
    pub(crate) fn with_any_keys(&self) -> String {
        let any = |key: &str| if key.is_empty() { "" } else { ANY_KEY };
        let modules = module_calls(self.module).into_iter().map(|(name, key)| format!("module.{name}{}.", any(key)));
        modules.collect::<String>() + self.local + any(self.key)
    }

    pub(crate) fn is_data(&self) -> bool {
        self.local.starts_with("data.")
    }

    /// The type, behind `data.` or `ephemeral.` where it has that.
    pub(crate) fn typed(&self) -> &'a str {
        &self.local[..self.local.len() - self.name.len() - 1]
    }

    /// Where `resource_type` stands in `text`.
    pub(crate) fn type_at(&self) -> Range<usize> {
        self.type_start..self.type_start + self.resource_type.len()
    }

    /// The address with no keys at all, as `depends_on` in state spells it.
    pub(crate) fn without_keys(&self) -> String {
        let calls = module_calls(self.module).into_iter().map(|(name, _)| format!("module.{name}."));
        calls.collect::<String>() + self.local
    }
}

/// The name and key of each call in a module instance such as `module.a[0].module.b.`.
pub(crate) fn module_calls(module: &str) -> Vec<(&str, &str)> {
    let mut calls = Vec::new();
    let mut rest = module;
    while let Some((name, key, after)) = rest.strip_prefix("module.").and_then(segment) {
        calls.push((name, key));
        rest = after.strip_prefix('.').unwrap_or(after);
    }
    calls
}

/// Splits off the innermost call of a module instance: its parent, name and key.
pub(crate) fn parent_module(module: &str) -> Option<(&str, &str, &str)> {
    let (name, key) = module_calls(module).pop()?;
    Some((module.get(..module.len().checked_sub("module..".len() + name.len() + key.len())?)?, name, key))
}

/// The type of the resource at an address, or nothing if the address is too mangled to tell.
pub(crate) fn resource_type(address: &str) -> &str {
    Address::scan(address).map_or("", |address| address.resource_type)
}

/// An address without any key, or the text itself if it is no address.
pub(crate) fn keyless(address: &str) -> String {
    Address::scan(address).map_or(address.to_owned(), |address| address.without_keys())
}

/// Whether an address is, or lies inside, a module, resource or instance. `[*]` in `pattern` is any key.
pub(crate) fn is_within(address: &str, pattern: &str) -> bool {
    let mut pieces = pattern.split(ANY_KEY);
    let start = address.strip_prefix(pieces.next().unwrap_or(""));
    let rest = pieces.fold(start, |rest, piece| rest?[bracket_length(rest?).unwrap_or(0)..].strip_prefix(piece));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}

/// The provider's own name. Namespaces move, and `google-beta` has the faults of `google`.
pub(crate) fn provider_name(source: &str) -> &str {
    let name = source.rsplit('/').next().unwrap_or(source);
    name.strip_suffix("-beta").unwrap_or(name)
}

/// `owner/name`, without the host of a public registry.
pub(crate) fn without_registry(source: &str) -> &str {
    ["registry.terraform.io/", "registry.opentofu.org/"]
        .iter()
        .find_map(|host| source.strip_prefix(host))
        .unwrap_or(source)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_an_address_from_the_path_after_it() {
        let address = Address::scan(r#"module.a["x.y]"].module.b.data.t_u.n[0].path: rest"#).unwrap();
        assert_eq!(address.module, r#"module.a["x.y]"].module.b."#);
        assert_eq!((address.local, address.resource_type, address.key), ("data.t_u.n", "t_u", "[0]"));
        assert_eq!(&address.text[address.type_at()], "t_u");
        assert_eq!(address.without_keys(), "module.a.module.b.data.t_u.n");
        assert_eq!(parent_module(address.module), Some((r#"module.a["x.y]"]."#, "b", "")));
    }

    #[test]
    fn a_pattern_covers_any_key_and_what_lies_inside() {
        assert!(is_within(r#"module.a["x"].t_u.n[0]"#, "module.a[*].t_u.n"));
        assert!(is_within("module.a.t_u.n", "module.a"));
        assert!(!is_within("module.ab.t_u.n", "module.a"));
    }

    #[test]
    fn an_option_is_no_address() {
        assert_eq!(Address::scan("-chdir=a.b"), None);
    }
}
