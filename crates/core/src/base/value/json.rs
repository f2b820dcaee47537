//! Values to and from JSON, with no digit lost.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::{MASK, Value};
use crate::base::Error;
use crate::base::escape::{closing_quote, unescape};
use crate::base::limits::MAX_DEPTH;

impl Value {
    /// Builds a value from JSON that is known to be valid.
    pub(crate) fn from_json(json: &str) -> Result<Self, Error> {
        Reader { rest: json }.value(0).ok_or(Error::TooDeep)
    }

    /// The object or array that a string holds as JSON, if it holds one.
    pub(crate) fn from_document(text: &str) -> Option<Self> {
        let mut reader = Reader { rest: Some(text.trim_ascii()).filter(|text| text.starts_with(['{', '[']))? };
        let value = reader.value(0)?;
        reader.rest.is_empty().then_some(value)
    }

    /// Compact JSON with sorted keys, as `jsonencode` writes it.
    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

/// serde_json rounds numbers, unless a feature is on that would change it for every program that uses this crate.
struct Reader<'a> {
    rest: &'a str,
}

impl Reader<'_> {
    fn eat(&mut self, sign: u8) -> bool {
        self.rest = self.rest.trim_ascii_start();
        let is_next = self.rest.as_bytes().first() == Some(&sign);
        if is_next {
            self.rest = &self.rest[1..];
        }
        is_next
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        if self.eat(b'"') {
            self.string().map(Value::String)
        } else if self.eat(b'[') {
            self.items(depth, b']', |reader| reader.value(depth + 1)).map(Value::List)
        } else if self.eat(b'{') {
            let member = |reader: &mut Self| {
                let key = reader.eat(b'"').then(|| reader.string())??;
                Some((key, reader.eat(b':').then(|| reader.value(depth + 1))??))
            };
            self.items(depth, b'}', member).map(Value::map)
        } else {
            self.word()
        }
    }

    fn items<T>(&mut self, depth: usize, end: u8, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        if depth >= MAX_DEPTH {
            return None;
        }
        let mut items = Vec::new();
        while !self.eat(end) {
            if !items.is_empty() && !self.eat(b',') {
                return None;
            }
            items.push(item(self)?);
        }
        Some(items)
    }

    fn string(&mut self) -> Option<Box<str>> {
        let plain = self.rest.bytes().position(|byte| byte == b'"' || byte == b'\\')?;
        let end = plain + closing_quote(&self.rest[plain..])?;
        let content = &self.rest[..end];
        self.rest = &self.rest[end + 1..];
        Some(if end == plain { content.into() } else { unescape(content).into() })
    }

    fn word(&mut self) -> Option<Value> {
        let length = self.rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count();
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest;
        let is_number = || {
            word.ends_with(|c: char| c.is_ascii_digit()) && word.bytes().all(|byte| b"0123456789+-.eE".contains(&byte))
        };
        match word {
            "null" => Some(Value::Null),
            "true" | "false" => Some(Value::Bool(word == "true")),
            _ => is_number().then(|| Value::Number(word.into())),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null | Self::Unknown(_) | Self::NotShown => serializer.serialize_unit(),
            Self::Sensitive(_) => serializer.serialize_str(self.masked_text().unwrap_or(MASK)),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            // JSON has no infinity, so that stays text.
            Self::Number(digits) => match serde_json::from_str::<&RawValue>(digits) {
                Ok(raw) => raw.serialize(serializer),
                Err(_) => serializer.serialize_str(digits),
            },
            Self::String(text) => serializer.serialize_str(text),
            Self::List(elements) => serializer.collect_seq(elements),
            Self::Map(members) => serializer.collect_map(members.iter().map(|(key, member)| (key, member))),
        }
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Value {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Value".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "Plain JSON. Unknown parts are null, and sensitive ones are \"(sensitive value)\".",
            "type": ["null", "boolean", "number", "string", "array", "object"]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_every_digit_and_sorts_keys() {
        let value = Value::from_document(r#"{"b": [123456789012345678901234567890, 0.10], "a": "\u00e9"}"#).unwrap();
        assert_eq!(value.to_json(), r#"{"a":"é","b":[123456789012345678901234567890,0.10]}"#);
    }

    #[test]
    fn the_depth_limit_is_exact() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        assert!(Value::from_document(&nested(MAX_DEPTH)).is_some());
        assert!(Value::from_document(&nested(MAX_DEPTH + 1)).is_none());
    }

    #[test]
    fn what_only_looks_like_json_is_no_document() {
        for text in ["{} and more", "[1,]", "[,1]", "[1 2]", r#"{"a" 1}"#, "{a: 1}", "[nope]", r#"["a"#, "[-]"] {
            assert_eq!(Value::from_document(text), None, "{text}");
        }
    }
}
