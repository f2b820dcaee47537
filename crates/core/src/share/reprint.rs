//! Prints diagnostics again in Terraform's wording, so that reading them gives the same diagnostics.

use std::fmt::Write;

use crate::base::order::Order;
use crate::base::text::visible;
use crate::base::value::Value;
use crate::model::diagnostic::Diagnostic;
use crate::model::form::{self, Tail};
use crate::model::log::{Hints, Log};
use crate::report::Kind;

pub(super) fn log(log: &Log) -> String {
    let hints = &log.hints;
    let mut texts: Vec<String> =
        log.runs.iter().map(|run| run.events.iter().map(|event| event.line() + "\n").collect()).collect();
    for diagnostic in &log.diagnostics {
        texts[diagnostic.run] += &id_lines(diagnostic).unwrap_or_default();
    }
    let mut order: Vec<usize> = Vec::new();
    for diagnostic in &log.diagnostics {
        let (out, text) =
            (&mut texts[diagnostic.run], if diagnostic.is_tolerated { warning(diagnostic) } else { error(diagnostic) });
        if hints.is_boxed && !diagnostic.is_tolerated {
            out.push_str("╷\n");
            text.lines().for_each(|line| out.extend(["│ ", line, "\n"]));
            out.push_str("╵\n");
        } else {
            out.extend(["\n", &text, "\n\n"]);
        }
        order.extend((order.last() != Some(&diagnostic.run)).then_some(diagnostic.run));
    }
    log.other_errors.iter().for_each(|(run, headline)| texts[*run].extend(["Error: ", headline, "\n\n"]));
    // Units stand in the order of their first errors, each with its attempts in their own order.
    let firsts: std::collections::HashMap<_, _> =
        order.iter().enumerate().rev().map(|(place, run)| (&log.runs[*run].unit, place)).collect();
    let mut runs: Vec<usize> = (0..log.runs.len()).collect();
    runs.order_by_key(|run| {
        (log.runs[*run].unit.is_some(), firsts.get(&log.runs[*run].unit).copied().unwrap_or(usize::MAX))
    });
    let mut out = versions(hints);
    for run in runs {
        let program = if hints.is_terragrunt { "terraform: " } else { "" };
        let tag = log.runs[run]
            .unit
            .as_ref()
            .map(|unit| format!("[{}] {program}", unit.replace(' ', "-")))
            .unwrap_or_default();
        texts[run].lines().for_each(|line| out.extend([&tag, line, "\n"]));
    }
    out
}

/// The progress lines that show an error's two values, as they go out, as the id of another instance.
fn id_lines(diagnostic: &Diagnostic) -> Option<String> {
    let (address, (before, after)) = (diagnostic.id_holder.as_ref()?, diagnostic.values()?);
    let (before, after) = changed_words(before.primitive_text()?, after.primitive_text()?);
    let (before, after) = (visible(before), visible(after));
    Some(format!("{address}: Modifying... [id={before}]\n{address}: Modifications complete [id={after}]\n"))
}

/// The part of two texts that differs, if replacing it turns one into the other. Several errors can share that part.
fn changed_words<'t>(before: &'t str, after: &'t str) -> (&'t str, &'t str) {
    let words = |text: &'t str| text.split_inclusive(|c: char| !c.is_alphanumeric());
    let length_if_same = |(one, other): (&str, &str)| (one == other).then_some(one.len());
    let start: usize = words(before).zip(words(after)).map_while(length_if_same).sum();
    let (old, new) = (&before[start..], &after[start..]);
    let end: usize = words(old).rev().zip(words(new).rev()).map_while(length_if_same).sum();
    let (old, new) = (old[..old.len() - end].trim_end(), new[..new.len() - end].trim_end());
    if !old.is_empty() && before.replace(old, new) == after { (old, new) } else { (before, after) }
}

fn versions(hints: &Hints) -> String {
    let product = if hints.is_opentofu { "OpenTofu" } else { "Terraform" };
    let mut out = match hints.cli_version {
        Some(version) => format!("{product} v{version}\n"),
        None if hints.is_opentofu => "Run with OpenTofu\n".to_owned(),
        None => String::new(),
    };
    out.push_str(if hints.is_terragrunt { "Run with Terragrunt\n" } else { "" });
    for provider in &hints.providers {
        let _ = writeln!(out, "+ provider {} v{}", provider.source(), provider.version);
    }
    out
}

fn warning(diagnostic: &Diagnostic) -> String {
    format!(
        "[WARN] {} produced {} for {}, but we are tolerating it because it is using the legacy plugin SDK.\n    \
         The following problems may be the cause of any confusing errors from downstream operations:\n      - {}",
        provider("Provider", diagnostic),
        if diagnostic.kind == Kind::InvalidPlan { "an invalid plan" } else { "an unexpected new value" },
        diagnostic.address.as_deref().unwrap_or(""),
        problem(diagnostic)
    )
}

fn error(diagnostic: &Diagnostic) -> String {
    let headline = format!("Error: {}", diagnostic.kind.headline());
    let place = || diagnostic.address.as_ref().map(|address| format!("\n\n  with {address},")).unwrap_or_default();
    match diagnostic.form {
        None if diagnostic.is_kind_assumed => problem(diagnostic),
        None if diagnostic.is_bare_headline() => headline + &place(),
        Some(form) if form.tail == Tail::Function => format!("{headline}{}\n\n{}.", place(), function(diagnostic)),
        // A headline on the same line tells the reader that runs of spaces were lost, as wrapping does.
        _ if diagnostic.sentence.condition.is_wrapped => format!("{headline} {}.", detail(diagnostic)),
        _ => format!("{headline}\n\n{}.", detail(diagnostic)),
    }
}

fn detail(diagnostic: &Diagnostic) -> String {
    let form = diagnostic.form.unwrap_or(match diagnostic.kind {
        Kind::InconsistentFinalPlan => &form::FINAL_VALUE,
        Kind::InconsistentResult => &form::RESULT_VALUE,
        _ => &form::PLANNED,
    });
    let (address, path, words) = (diagnostic.address.as_deref().unwrap_or(""), &diagnostic.path, form.words);
    let subject = match (diagnostic.kind, address) {
        (_, "") => provider("Provider", diagnostic),
        (Kind::InconsistentFinalPlan, _) => {
            format!(
                "When expanding the plan for {address} to include new values learned so far during apply, {}",
                provider("provider", diagnostic)
            )
        }
        _ if form.tail == Tail::Problem => {
            format!("When applying changes to {address}, {}", provider("provider", diagnostic))
        }
        _ => provider("Provider", diagnostic),
    };
    match form.tail {
        Tail::Address(..) if *form == form::WRITE_ONLY && diagnostic.kind == Kind::InvalidPlan => {
            format!("{subject} {words} {address}{path} during planning")
        }
        Tail::Address(..) if *form == form::WRITE_ONLY && diagnostic.is_after_apply => {
            format!("{subject} {words} {address}{path} after apply")
        }
        Tail::Address(..) => format!("{subject} {words} {address}{path}"),
        Tail::Located => format!("{subject} {words} {address}{path}: {}", sentence(diagnostic)),
        _ if words.contains(" new value") => format!("{subject} produced an {words} {}", problem(diagnostic)),
        _ => format!("{subject} {words} {}", problem(diagnostic)),
    }
}

fn provider(word: &str, diagnostic: &Diagnostic) -> String {
    diagnostic.provider.as_ref().map_or(word.to_owned(), |source| format!("{word} \"{source}\""))
}

fn problem(diagnostic: &Diagnostic) -> String {
    format!("{}{}{}", diagnostic.path, if diagnostic.path.is_empty() { "" } else { ": " }, sentence(diagnostic))
}

fn sentence(diagnostic: &Diagnostic) -> String {
    let condition = diagnostic.sentence.condition;
    let written = diagnostic.sentence.write(&|value| {
        let mut out = String::new();
        push_value(&mut out, value, condition.is_partial);
        if condition.has_several_marks {
            out.push_str(".WithMarks(cty.NewValueMarks(one, another))");
        }
        out
    });
    visible(&written).into_owned()
}

fn function(diagnostic: &Diagnostic) -> String {
    let mut out =
        format!("Call to function {} failed: function returned an inconsistent result", diagnostic.sentence.key);
    for (words, value) in [(", was: ", diagnostic.before()), (", now: ", diagnostic.after())] {
        if let Some(value) = value {
            out.push_str(words);
            push_value(&mut out, value, false);
        }
    }
    out
}

/// Go's escapes. Everything but ASCII letters, digits and signs is escaped where a reader could take it for damage.
fn push_string(out: &mut String, text: &str) {
    out.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '│' | '╷' | '╵' | '“' | '”' => out.push_str(&format!("\\u{:04x}", u32::from(c))),
            _ => crate::base::text::push_visible(out, c),
        }
    }
    out.push('"');
}

/// A value that was cut off is written as people shorten one, so that it is read as partial again.
fn push_value(out: &mut String, value: &Value, is_partial: bool) {
    let end = if is_partial { "...})" } else { "})" };
    let mut push_items = |opening: &str, items: &mut dyn Iterator<Item = (Option<&str>, &Value)>| {
        out.push_str(opening);
        for (key, item) in items {
            if let Some(key) = key {
                push_string(out, key);
                out.push(':');
            }
            push_value(out, item, false);
            out.push_str(", ");
        }
        out.truncate(if is_partial { out.len() } else { out.trim_end_matches(", ").len() });
        out.push_str(end);
    };
    match value {
        Value::List(elements) => {
            push_items("cty.TupleVal([]cty.Value{", &mut elements.iter().map(|element| (None, element)))
        }
        Value::Map(members) => push_items(
            "cty.ObjectVal(map[string]cty.Value{",
            &mut members.iter().map(|(key, member)| (Some(&**key), member)),
        ),
        Value::Null | Value::NotShown => out.push_str("cty.NullVal(cty.DynamicPseudoType)"),
        Value::Unknown(known) if known.starts_with("not null") => out.push_str("cty.DynamicVal.RefineNotNull()"),
        Value::Unknown(_) => out.push_str("cty.DynamicVal"),
        Value::Bool(flag) => out.push_str(if *flag { "cty.True" } else { "cty.False" }),
        Value::Number(digits) => out.extend(["cty.MustParseNumberVal(\"", digits, "\")"]),
        Value::String(text) if is_partial => push_string(out, text),
        Value::String(text) => {
            out.push_str("cty.StringVal(");
            push_string(out, text);
            out.push(')');
        }
        Value::Sensitive(_) if !value.is_secret() => push_value(out, value.revealed(), is_partial),
        Value::Sensitive(_) => {
            push_value(out, value.revealed(), false);
            out.push_str(".Mark(marks.Sensitive)");
        }
    }
}
