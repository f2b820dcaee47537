//! Reads the Go syntax in which Terraform prints values: `cty.ListVal([]cty.Value{cty.StringVal("a")})`.
//!
//! A value that is cut off or edited by hand gives what is there, marked as partial.

use super::scanner::Scanner;
use crate::base::escape::{closing_quote, unescape};
use crate::base::limits::MAX_DEPTH;
use crate::base::number;
use crate::base::quote::quote;
use crate::base::text::{contains_any, head};
use crate::base::value::Value;
use crate::model::sentence::Condition;

/// Reads one value. `None` if nothing of it is there.
pub(crate) fn value(scanner: &mut Scanner<'_>, condition: &mut Condition) -> Option<Value> {
    let is_code = scanner.eat("`");
    let value = Reader { scanner, condition }.value(0);
    let _ = is_code && scanner.eat("`");
    value
}

struct Reader<'r, 'a> {
    scanner: &'r mut Scanner<'a>,
    condition: &'r mut Condition,
}

impl<'a> Reader<'_, 'a> {
    fn value(&mut self, depth: usize) -> Option<Value> {
        if depth > MAX_DEPTH {
            self.condition.is_too_deep = true;
            self.scanner.rest = "";
        }
        if self.scanner.eat("null") {
            return Some(Value::Null);
        }
        if !self.scanner.eat("cty.") {
            return self.retyped();
        }
        let mut value = match self.name() {
            "True" => Value::Bool(true),
            "False" => Value::Bool(false),
            "NilVal" => Value::Null,
            "DynamicVal" => Value::unknown(),
            "EmptyTupleVal" => Value::List(Vec::new()),
            "EmptyObjectVal" => Value::Map(Vec::new()),
            "NullVal" => self.after_arguments(Value::Null),
            "UnknownVal" => self.after_arguments(Value::unknown()),
            "ListValEmpty" | "SetValEmpty" => self.after_arguments(Value::List(Vec::new())),
            "MapValEmpty" => self.after_arguments(Value::Map(Vec::new())),
            "StringVal" => self.string()?,
            "NumberIntVal" | "NumberFloatVal" | "MustParseNumberVal" => self.number()?,
            "ListVal" | "SetVal" | "TupleVal" => self.list(depth),
            "MapVal" | "ObjectVal" => self.map(depth),
            // A capsule, or something cut off. Go's own syntax follows, which means nothing to a user.
            _ => {
                self.arguments();
                self.condition.is_partial = true;
                return None;
            }
        };
        self.suffixes(&mut value);
        Some(value)
    }

    /// Pastes that lost their spaces run a name into the next word, so the longest known name is taken.
    fn name(&mut self) -> &'a str {
        let rest = self.scanner.rest.trim_start();
        let end = rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len());
        let bare = ["True", "False", "EmptyTupleVal", "EmptyObjectVal"].into_iter().find(|name| rest.starts_with(name));
        let (name, rest) = rest.split_at(bare.map_or(end, str::len));
        self.scanner.rest = rest;
        name
    }

    fn after_arguments(&mut self, value: Value) -> Value {
        self.arguments();
        value
    }

    /// Consumes a bracketed group and returns its inside.
    fn arguments(&mut self) -> &'a str {
        let text = self.scanner.rest;
        if !text.starts_with(['(', '{']) {
            self.condition.is_partial = true;
            return "";
        }
        let (mut at, mut depth) = (0, 0_usize);
        while let Some(byte) = text.as_bytes().get(at) {
            at += 1;
            match byte {
                b'(' | b'{' => depth += 1,
                b')' | b'}' => depth -= 1,
                b'"' => at += closing_quote(&text[at..]).map_or(text.len() - at, |quote| quote + 1),
                _ => {}
            }
            if depth == 0 {
                self.scanner.rest = &text[at..];
                return &text[1..at - 1];
            }
        }
        self.condition.is_partial = true;
        self.scanner.rest = "";
        &text[1..]
    }

    fn string(&mut self) -> Option<Value> {
        let Some(body) = self.scanner.rest.strip_prefix("(\"") else {
            let stand_in = self.arguments().trim();
            self.condition.is_partial = true;
            let is_marker = stand_in.len() < 200 && !stand_in.contains('\n') && !stand_in.trim_matches('.').is_empty();
            return is_marker.then(|| Value::string(stand_in));
        };
        // Markdown eats backslashes, so only a quote before a bracket is sure to be the end.
        let mut end = 0;
        let closed = loop {
            let Some(quote) = closing_quote(&body[end..]) else { break None };
            end += quote + 1;
            let after = &body[end..];
            if let Some(rest) = after.strip_prefix(')').or(after.strip_prefix("\n)")) {
                break Some((&body[..end - 1], rest));
            }
            if after.is_empty() {
                break Some((&body[..end - 1], after));
            }
        };
        let (content, rest) = closed.unwrap_or_else(|| {
            self.condition.is_partial = true;
            // A value cut by hand can be followed by the rest of its sentence.
            body.find(", but now").map_or((body, ""), |at| body.split_at(at))
        });
        self.scanner.rest = rest;
        let text = self.text(content);
        self.condition.is_partial |= text.ends_with("...") || text.ends_with('…');
        Some(Value::String(text.into()))
    }

    fn text(&mut self, content: &str) -> String {
        if !content.contains('\n') {
            return unescape(content);
        }
        self.condition.is_wrapped = true;
        unescape(&content.replace('\n', " "))
    }

    fn number(&mut self) -> Option<Value> {
        let text = self.arguments().trim_matches('"');
        let digits = number::plain(text);
        self.condition.is_partial |= digits.is_none();
        digits.map(|digits| Value::Number(digits.into()))
    }

    /// A value that someone shortened to `"text"`, a number or a marker.
    fn retyped(&mut self) -> Option<Value> {
        self.condition.is_partial = true;
        self.scanner.skip_space();
        let rest = self.scanner.rest;
        if let Some(body) = rest.strip_prefix('"') {
            let end = closing_quote(body)?;
            self.scanner.rest = &body[end + 1..];
            return Some(Value::String(self.text(&body[..end]).into()));
        }
        let end = rest.find([',', '}', ')', ' ', '\n']).unwrap_or(rest.len());
        // With the value left out, this is the sentence's next word.
        if !rest[..end].bytes().all(|byte| byte.is_ascii_lowercase()) {
            self.scanner.rest = &rest[end..];
        }
        // Noise from the log, which the real value follows.
        if self.scanner.rest.trim_start().starts_with("cty.") {
            return None;
        }
        number::plain(rest[..end].trim_end_matches('.')).map(|digits| Value::Number(digits.into()))
    }

    fn list(&mut self, depth: usize) -> Value {
        let mut elements = Vec::new();
        self.items(&mut |reader| elements.extend(reader.value(depth + 1)));
        Value::List(elements)
    }

    fn map(&mut self, depth: usize) -> Value {
        let mut members = Vec::new();
        self.items(&mut |reader| {
            let key = reader.key();
            let member = reader.value(depth + 1);
            members.extend(key.zip(member));
        });
        Value::map(members)
    }

    fn key(&mut self) -> Option<Box<str>> {
        let body = self.scanner.rest.trim_start().strip_prefix('"')?;
        let end = closing_quote(body)?;
        self.scanner.rest = &body[end + 1..];
        self.scanner.eat(":").then(|| self.text(&body[..end]).into())
    }

    /// Reads `(TYPE{item, item})`.
    fn items(&mut self, item: &mut dyn FnMut(&mut Self)) {
        let Some(brace) = head(self.scanner.rest, 32).find('{') else {
            self.arguments();
            self.condition.is_partial = true;
            return;
        };
        self.scanner.rest = &self.scanner.rest[brace + 1..];
        while !self.scanner.eat("}") {
            item(self);
            if !self.scanner.eat(",") && !self.scanner.rest.trim_start().starts_with('}') {
                self.condition.is_partial = true;
                return;
            }
        }
        self.condition.is_partial |= !self.scanner.eat(")");
    }

    /// Reads refinements and marks: `.RefineNotNull()`, `.Mark(marks.Sensitive)`.
    fn suffixes(&mut self, value: &mut Value) {
        const METHODS: [&str; 9] =
            ["Refine", "NotNull", "Null(", "NewValue", "StringPrefix", "Number", "Collection", "Mark", "WithMarks"];
        let mut known = Vec::new();
        while let Some(call) =
            self.scanner.rest.strip_prefix('.').filter(|call| METHODS.iter().any(|m| call.starts_with(m)))
        {
            self.scanner.rest = call;
            let method = self.name();
            let arguments = self.arguments();
            if method.contains("Mark") {
                self.condition.has_several_marks |= arguments.contains(',');
                if contains_any(arguments, &["Sensitive", "sensitive", "Ephemeral"]) {
                    value.hide();
                }
            }
            known.extend(self.refinement(method, arguments));
        }
        if value.is_unknown() && !known.is_empty() {
            *value = Value::Unknown(known.join(", ").into());
        }
    }

    fn refinement(&mut self, method: &str, arguments: &str) -> Option<String> {
        let bound = |inclusive: &str, exclusive: &str| {
            let digits = number::plain(arguments.split(['(', ')']).nth(1)?.trim_matches('"'))?;
            Some(format!("{} {digits}", if arguments.ends_with("true") { inclusive } else { exclusive }))
        };
        match method {
            "RefineNotNull" | "NotNull" => Some("not null".to_owned()),
            "Null" => Some("null".to_owned()),
            "StringPrefixFull" | "StringPrefix" => {
                Some(format!("starts with {}", quote(&self.text(arguments.strip_prefix('"')?.strip_suffix('"')?))))
            }
            "NumberLowerBound" => bound(">=", ">"),
            "NumberUpperBound" => bound("<=", "<"),
            "CollectionLengthLowerBound" => Some(format!("length >= {}", number::plain(arguments)?)),
            "CollectionLengthUpperBound" => Some(format!("length <= {}", number::plain(arguments)?)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> (String, bool) {
        let mut condition = Condition::default();
        let value = value(&mut Scanner::new(text), &mut condition);
        (value.map_or("nothing".into(), |value| value.to_string()), condition.is_partial)
    }

    #[test]
    fn reads_the_grammar() {
        for (text, expected) in [
            (r#"cty.StringVal("a\"), \x00\u00a0é")"#, r#""a\"), \u0000\u00a0é""#),
            (r#"cty.NullVal(cty.Object(map[string]cty.Type{"a)":cty.List(cty.String)}))"#, "null"),
            (r#"cty.MustParseNumberVal("0.1")"#, "0.1"),
            ("cty.NumberFloatVal(+Inf)", "+Inf"),
            ("cty.SetValEmpty(cty.Map(cty.Bool))", "[]"),
            (
                "cty.TupleVal([]cty.Value{cty.True,\ncty.EmptyObjectVal, cty.DynamicVal})",
                "[true, {}, (known after apply)]",
            ),
            (r#"cty.MapVal(map[string]cty.Value{"a b":cty.NilVal, "c":cty.False})"#, r#"{ "a b" = null, c = false }"#),
            ("cty.UnknownVal(cty.String).RefineNotNull()", "(known after apply: not null)"),
            (
                r#"cty.UnknownVal(cty.String).Refine().NotNull().StringPrefixFull("a-").NewValue()"#,
                r#"(known after apply: not null, starts with "a-")"#,
            ),
            (
                "cty.UnknownVal(cty.Number).Refine().NumberLowerBound(cty.NumberIntVal(1), true).NewValue()",
                "(known after apply: >= 1)",
            ),
            (r#"cty.StringVal("x").Mark(marks.Sensitive)"#, "(sensitive value)"),
            (r#"cty.StringVal("x").WithMarks(cty.NewValueMarks(marks.Raw))"#, r#""x""#),
            (r#"cty.StringVal("{"a":"b"}")"#, r#""{\"a\":\"b\"}""#),
        ] {
            assert_eq!(read(text), (expected.to_owned(), false), "{text}");
        }
    }

    #[test]
    fn gives_what_is_there_of_a_damaged_value() {
        for (text, expected) in [
            (r#"cty.ListVal([]cty.Value{cty.StringVal("a"), cty.StringVal("b"#, r#"["a", "b"]"#),
            (r#"cty.ListVal([]cty.Value{cty.True, ..., cty.False})"#, "[true, false]"),
            (r#"cty.ObjectVal(map[string]cty.Value{"a":cty.True, "b"#, "{ a = true }"),
            ("cty.StringVal(<TEAM>)", r#""<TEAM>""#),
            ("cty.StringVal(....", "nothing"),
            (r#"cty.CapsuleVal(cty.Capsule("x", reflect.TypeOf(1)), &x{})"#, "nothing"),
        ] {
            assert_eq!(read(text), (expected.to_owned(), true), "{text}");
        }
    }
}
