//! Print, wrap, prefix, then read: the value comes back. And no damage makes the core panic or hang.

mod common;

use common::values::{self, Random};
use common::{detail, report};
use fastrand::Rng;
use planwhy_core::{Error, Options, explain, render, share};

fn go_string(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '\u{1b}' => "\\x1b".to_owned(),
        '\u{a0}' => "\\u00a0".to_owned(),
        '"' | '\\' | '\n' | '\r' | '\t' => c.escape_default().to_string(),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn cty(value: &Random) -> String {
    match value {
        Random::Null => "cty.NullVal(cty.List(cty.String))".to_owned(),
        Random::Bool(flag) => if *flag { "cty.True" } else { "cty.False" }.to_owned(),
        Random::Number(digits) => format!("cty.MustParseNumberVal(\"{digits}\")"),
        Random::String(text) => format!("cty.StringVal({})", go_string(text)),
        Random::List(all) => {
            format!("cty.TupleVal([]cty.Value{{{}}})", all.iter().map(cty).collect::<Vec<_>>().join(", "))
        }
        Random::Map(all) => {
            let members: Vec<_> = all.iter().map(|(key, one)| format!("{}:{}", go_string(key), cty(one))).collect();
            format!("cty.ObjectVal(map[string]cty.Value{{{}}})", members.join(", "))
        }
    }
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        let last = lines.last_mut().unwrap();
        match last.len() {
            0 => last.push_str(word),
            length if length + word.len() >= width => lines.push(word.to_owned()),
            _ => last.extend([" ", word]),
        }
    }
    lines
}

const PREFIXES: [fn(usize) -> String; 7] = [
    |_| String::new(),
    |line| format!("2026-01-02T03:04:{:02}.{:07}Z ", line % 60, line * 7919),
    |_| "> > ".to_owned(),
    |line| format!("[deploy #12] {:02}:15:{:02} INFO ", line / 60, line % 60),
    |line| format!("#14 {}.{} ", line * 3, line % 10),
    |line| format!("09:41:{:02}.123 STDERR [envs/prod] terraform: ", line % 60),
    |line| format!("<{line}> runner=a{line} :: "),
];

const FRAMES: [&str; 4] = ["", "│ ", "\u{1b}[31m│\u{1b}[0m \u{1b}[0m", "[31m│[0m [0m"];

fn paste(rng: &mut Rng, before: &Random, after: &Random) -> String {
    let problem = format!(".input: was {}, but now {}", cty(before), cty(after));
    let mut lines = vec!["Error: Provider produced inconsistent final plan".to_owned(), String::new()];
    lines.extend(wrapped(&detail("module.a[\"x.y\"].terraform_data.b[0]", &problem), rng.usize(60..160)));
    lines.extend(
        ["", "This is a bug in the provider, which should be reported in the provider's", "own issue tracker."]
            .map(str::to_owned),
    );
    let (prefix, frame, end) =
        (rng.choice(PREFIXES).unwrap(), rng.choice(FRAMES).unwrap(), rng.choice(["\n", "\r\n"]).unwrap());
    let text: String =
        lines.iter().enumerate().map(|(at, line)| format!("{}{frame}{line}{end}", prefix(at + 5))).collect();
    match rng.u8(..6) {
        0 => serde_json::json!({ "level": "error", "message": text }).to_string(),
        1 => format!("\u{feff}{text}"),
        _ => format!("It failed again:{end}{end}{text}{end}Any ideas?"),
    }
}

fn sample(seed: u64) -> (String, [String; 2]) {
    let mut rng = Rng::with_seed(seed);
    let [before, after] = [(); 2].map(|()| values::value(&mut rng, 0));
    (paste(&mut rng, &before, &after), [before.json(), after.json()])
}

#[test]
fn a_printed_wrapped_and_prefixed_value_comes_back() {
    for seed in 0..1500 {
        let (text, expected) = sample(seed);
        // With the escape byte lost, nothing tells this text from one more colour code.
        if text.contains("[0m [0m[0m") {
            continue;
        }
        let incident = report(&[&text]).incidents.remove(0);
        assert_eq!(incident.address.unwrap(), "module.a[\"x.y\"].terraform_data.b[0]", "seed {seed}:\n{text}");
        let [finding] = &incident.findings[..] else { panic!("seed {seed}:\n{text}") };
        assert_eq!(
            [&finding.before, &finding.after].map(|value| serde_json::to_string(value).unwrap()),
            expected,
            "seed {seed}:\n{text}"
        );
        assert!(!finding.partial, "seed {seed}");
    }
}

#[test]
fn an_excerpt_gives_the_same_values() {
    for (text, _) in (0..500).map(sample) {
        let excerpt = share::excerpt(&[&text]).unwrap();
        let [original, shared] =
            [&text, &excerpt.text].map(|text| report(&[text]).incidents.remove(0).findings.remove(0));
        assert!(
            excerpt.text.starts_with("Redacted") || (original.before, original.after) == (shared.before, shared.after),
            "{text}\n{}",
            excerpt.text
        );
    }
}

#[test]
fn every_truncation_gives_a_report_or_a_refusal() {
    let plan = common::plan(
        vec![common::update("a_b.c", serde_json::json!({ "x": ["é"] }), serde_json::json!({ "x": [1.5] }))],
        serde_json::json!({}),
    );
    for text in (0..6).map(|seed| sample(seed).0).chain([format!("{plan:#}")]) {
        for (end, _) in text.char_indices() {
            match explain(&[&text[..end]], &Options::default()) {
                Ok(report) => assert!(
                    !render::text(&report, render::Style::default()).contains(|c: char| c.is_control() && c != '\n')
                ),
                Err(error) => assert!(
                    matches!(error, Error::Empty | Error::Unrecognised | Error::BrokenPlan(_) | Error::StateFile),
                    "{error}"
                ),
            }
        }
    }
}

#[test]
fn what_is_no_error_or_plan_is_named() {
    let deep = detail("a_b.c", &format!(".x: was null, but now {}", "cty.ListVal([]cty.Value{".repeat(5000)));
    for (text, error) in [
        (" \n", Error::Empty),
        ("PK\u{3}\u{4}\u{14}\0", Error::BinaryPlan),
        (r#"{"version": 4, "terraform_version": "1.9.8", "serial": 3, "lineage": "x"}"#, Error::StateFile),
        ("Plan: 1 to add, 0 to change, 0 to destroy.", Error::PlanText),
        (&deep, Error::TooDeep),
        (&"x".repeat(planwhy_core::MAX_INPUT_BYTES + 1), Error::TooLarge),
    ] {
        assert_eq!(explain(&[text], &Options::default()), Err(error));
    }
}

#[test]
fn a_large_document_shows_only_its_changed_field() {
    let rules = |allowed| {
        format!(
            "[{}]",
            (0..3000).map(|at| format!(r#"{{"id": {at}, "allow": {}}}"#, at == allowed)).collect::<Vec<_>>().join(", ")
        )
    };
    let diff = report(&[&common::error("a_b.c", ".rules", &rules(-1), &rules(1500))])
        .incidents
        .remove(0)
        .findings
        .remove(0)
        .diff;
    let lines: Vec<_> = diff.lines.iter().map(|line| format!("{} {}", line.kind.sign(), line.parts.concat())).collect();
    assert_eq!(lines, ["@ [1500].allow", "- false", "+ true"]);
}

#[test]
fn tables_viewers_and_other_jobs_leave_the_values_alone() {
    let clean = common::error("a_b.c", ".policy", "one, \"two\" and three of them", "7");
    let lines: Vec<_> = clean.lines().flat_map(|line| wrapped(line, 50)).collect();
    let forms: [fn(usize, &str) -> String; 9] = [
        |at, line| format!("{}\n{line}\n", at + 98),
        |at, line| format!("EVENTS\t{line}\t{}\n", 1000 + at),
        |at, line| format!("| {at} | {line:80} |\n"),
        |at, line| format!("{at},\"{}\"\n", line.replace('"', "\"\"")),
        |at, line| format!("{:#},\n", serde_json::json!({ "at": at, "message": line, "stream": "err" })),
        |at, line| format!("_bk;t={}{line}\n", 1000 + at),
        |_, line| format!("{{{{{line}}}}}\n"),
        |_, line| line.replace(' ', "\u{a0}") + "\n",
        |at, line| {
            format!("terraform-1 | {line}\n{}", if at % 2 == 0 && at + 3 < 8 { "database-1  | ready\n" } else { "" })
        },
    ];
    let read = |text: &str| -> Vec<_> {
        report(&[text]).incidents.remove(0).findings.into_iter().map(|one| (one.path, one.before, one.after)).collect()
    };
    for form in forms {
        let text: String = lines.iter().enumerate().map(|(at, line)| form(at, line)).collect();
        assert_eq!(read(&text), read(&clean), "{text}");
    }
}

#[test]
fn a_sentence_that_was_edited_keeps_what_it_says() {
    for (problem, path, change) in [
        (r#".size was cty.StringVal("a"), but now `cty.StringVal("b")`"#, ".size", "value-changed"),
        (
            ".rules: planned set element does not correlate with any element in actual",
            ".rules",
            "set-element-uncorrelated",
        ),
        (".rule[0].name ..", ".rule[0].name", "other"),
    ] {
        let finding = report(&[&detail("a_b.c", problem)]).incidents.remove(0).findings.remove(0);
        assert_eq!((finding.path.as_str(), finding.change.as_str()), (path, change));
    }
}

#[test]
fn single_quotes_round_lines_go_and_those_in_a_value_stay() {
    let clean = common::error("a_b.c", ".v", "it's 'one'", "two");
    let quoted = clean
        .replace(" \"registry", " '\"registry")
        .replace("for .v: was", "for' '.v: was'")
        .replace("now cty", "now 'cty");
    let finding = common::report(&[&quoted]).incidents.remove(0).findings.remove(0);
    assert_eq!(
        serde_json::json!([finding.path, finding.before, finding.after]),
        serde_json::json!([".v", "it's 'one'", "two"])
    );
}
