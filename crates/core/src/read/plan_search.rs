//! Finds plan JSON in other text, where a CI log has put its prefix on it too.

use std::hash::{Hash, Hasher};

use memchr::memmem;
use typed_arena::Arena;

use super::plan_json::{self, NoPlan};
use super::unwrap::{self, Lines, Prefix};
use crate::base::Error;
use crate::base::escape::unescape;
use crate::base::text::{head, tail};
use crate::model::plan::Plan;

/// A plan's JSON. Its hash samples it, so that a large plan is not read once more.
#[derive(PartialEq, Eq)]
pub(super) struct PlanText<'a>(&'a str);

impl Hash for PlanText<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0.len(), head(self.0, 4096), tail(self.0, 4096)).hash(state);
    }
}

pub(super) struct FoundPlan<'a> {
    pub plan: Plan<'a>,
    pub text: PlanText<'a>,
    /// How much of the input it took.
    pub length: usize,
}

pub(super) struct Unread {
    pub error: Error,
    /// How much of the input to pass over.
    pub length: usize,
}

/// Where the first thing that looks like a plan starts, and what came of reading it.
pub(super) fn next<'a>(text: &'a str, arena: &'a Arena<String>) -> Option<(usize, Result<FoundPlan<'a>, Unread>)> {
    let found = |json: &'a str| {
        plan_json::read(json).map(|(plan, length)| FoundPlan { plan, text: PlanText(json[..length].trim()), length })
    };
    // A plan by itself needs no search, whatever order its keys are in.
    let opening = text.len() - text.trim_start().len();
    let mut attempt = found(&text[opening..]);
    let start = if attempt.is_ok() { opening } else { plan_start(text)? };
    if start != opening {
        attempt = found(&text[start..]);
    }
    let attempt = attempt.or_else(|first| {
        let NoPlan::Broken(first) = first else { return Err(first) };
        let (freed, length) =
            if text[..start].ends_with('"') { unquoted(&text[start..]) } else { unprefixed(text, start) };
        match found(arena.alloc(freed)) {
            Ok(plan) => Ok(FoundPlan { length, ..plan }),
            Err(NoPlan::Broken(second)) if !second.is_eof() => Err(NoPlan::Broken(first)),
            Err(second) => Err(second),
        }
    });
    let length = text[start..].find('\n').unwrap_or(text.len() - start);
    Some((start, attempt.map_err(|problem| Unread { error: error_of(problem), length })))
}

fn error_of(problem: NoPlan) -> Error {
    match problem {
        NoPlan::State => Error::StateFile,
        NoPlan::OtherJson => Error::Unrecognised,
        NoPlan::Broken(error) if error.is_eof() => Error::BrokenPlan("it ends too early".to_owned()),
        NoPlan::Broken(error) if error.to_string().contains("recursion limit") => Error::TooDeep,
        // The parser's own message can quote a value, which may be secret.
        NoPlan::Broken(error) => Error::BrokenPlan(format!("at its line {}, column {}", error.line(), error.column())),
    }
}

/// Where the first thing that looks like plan JSON opens.
fn plan_start(text: &str) -> Option<usize> {
    // In Terraform's order of keys, or sorted, one of these is the first.
    const KEYS: [&str; 10] = [
        "action_invocations",
        "applyable",
        "checks",
        "complete",
        "configuration",
        "errored",
        "terraform_version",
        "variables",
        "planned_values",
        "resource_changes",
    ];
    let marker = find_key(text, "format_version").or_else(|| find_key(text, "resource_changes"))?;
    let opens = |key: usize| {
        let brace = tail(&text[..key], 500).rfind('{').map(|at| at + key - tail(&text[..key], 500).len())?;
        let between = &text[brace + 1..key];
        (between.trim().is_empty()
            || between.matches('\n').count() == 1 && between.trim_start_matches([' ', '\r']).starts_with('\n'))
        .then_some(brace)
    };
    let earlier = KEYS.iter().filter_map(|key| opens(find_key(&text[..marker], key)?)).min();
    let is_inside_earlier = earlier.is_some_and(|earlier| is_nested(&text[earlier..marker]));
    if is_inside_earlier { earlier } else { opens(marker).or(earlier) }
}

/// Whether the text has a brace that is still open, besides the last one.
fn is_nested(text: &str) -> bool {
    text.matches('{').count() > text.matches('}').count() + 1
}

/// Where a JSON key's opening quote stands, escaped or not.
fn find_key(text: &str, key: &str) -> Option<usize> {
    memmem::find_iter(text.as_bytes(), key).find_map(|at| {
        let after = text[at + key.len()..].trim_start_matches('\\').strip_prefix('"')?;
        let before = text[..at].strip_suffix('"')?;
        after.trim_start_matches(' ').starts_with(':').then(|| before.trim_end_matches('\\').len())
    })
}

/// A plan that is escaped inside a JSON string.
fn unquoted(text: &str) -> (String, usize) {
    let length = crate::base::escape::closing_quote(text).unwrap_or(text.len());
    (unescape(&text[..length]), length)
}

/// A plan spread over a log's lines. JSON needs no line ends, so this also mends one long line that a log has split.
fn unprefixed(text: &str, start: usize) -> (String, usize) {
    let line_start = text[..start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
    let prefix = Prefix::like(&unwrap::strip_escapes(&text[line_start..start]));
    let mut lines = Lines::new(&text[start..], 1);
    let mut json = String::new();
    let (mut depth, mut in_string, mut is_escaped) = (0_usize, false, false);
    for line in lines.by_ref() {
        let plain = unwrap::strip_escapes(line.text);
        let content = if line.number == 1 { &plain } else { prefix.strip_whole(&plain).unwrap_or(&plain) };
        let starts_in_string = in_string;
        for byte in content.bytes() {
            match byte {
                _ if std::mem::take(&mut is_escaped) => {}
                b'\\' => is_escaped = true,
                b'"' => in_string = !in_string,
                b'{' if !in_string => depth += 1,
                b'}' if !in_string => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        // Web pages indent with no-break spaces, which JSON does not allow.
        json.push_str(if starts_in_string { content } else { content.trim_start() });
        if depth == 0 {
            break;
        }
    }
    (json, text.len() - start - lines.rest().len())
}
