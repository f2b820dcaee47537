//! Values as HCL text.

use std::fmt;

use super::{MASK, Value};
use crate::base::quote::{key, quote};
use crate::base::text::clip;

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Unknown(known) if known.is_empty() => f.write_str("(known after apply)"),
            Self::Unknown(known) => write!(f, "(known after apply: {known})"),
            Self::Sensitive(hidden) => f.write_str(&hidden.rest.as_deref().map_or(MASK.to_owned(), quote)),
            Self::NotShown => f.write_str("(not shown)"),
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Number(digits) => f.write_str(digits),
            Self::String(text) => f.write_str(&quote(text)),
            Self::Map(members) if members.is_empty() => f.write_str("{}"),
            Self::List(elements) => {
                f.write_str("[")?;
                for (index, element) in elements.iter().enumerate() {
                    write!(f, "{}{element}", if index == 0 { "" } else { ", " })?;
                }
                f.write_str("]")
            }
            Self::Map(members) => {
                for (index, (name, member)) in members.iter().enumerate() {
                    write!(f, "{}{} = {member}", if index == 0 { "{ " } else { ", " }, key(name))?;
                }
                f.write_str(" }")
            }
        }
    }
}

impl Value {
    /// Short enough to quote in a sentence.
    pub(crate) fn brief(&self) -> String {
        const LENGTH: usize = 72;
        match self {
            Self::String(text) => quote(&clip(text, LENGTH)),
            _ => clip(&self.to_string(), LENGTH),
        }
    }

    /// Calls `line` for each line of the indented form, with the text before and after the value that ends it.
    pub(crate) fn write_lines(&self, lead: &str, depth: usize, line: &mut dyn FnMut(&str, Option<&Self>, &str)) {
        let indent = "  ".repeat(depth);
        let end = if lead.is_empty() && depth > 0 { "," } else { "" };
        let (open, close) = match self {
            Self::List(elements) if !elements.is_empty() => ('[', ']'),
            Self::Map(members) if !members.is_empty() => ('{', '}'),
            _ => return line(&format!("{indent}{lead}"), Some(self), end),
        };
        line(&format!("{indent}{lead}{open}"), None, "");
        for element in self.elements() {
            element.write_lines("", depth + 1, line);
        }
        for (name, member) in self.members() {
            member.write_lines(&format!("{} = ", key(name)), depth + 1, line);
        }
        line(&format!("{indent}{close}"), None, end);
    }
}
