//! A marked value is in no output, whatever encoding a copy of it went through.

mod common;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use common::repository::inputs;
use common::{error, plan, update};
use fastrand::Rng;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use planwhy_core::render::{self, Style};
use planwhy_core::{Options, explain_named, share};
use serde_json::json;

const SEEDS: u64 = 12;

/// Gives a copy of the secret among other text.
type Encoding = fn(&str) -> String;

const ENCODINGS: [(&str, Encoding); 9] = [
    ("plain", |secret| format!("neighbour {secret} end")),
    ("jsonencode", |secret| json!({ "neighbour": secret }).to_string().replace('&', "\\u0026").replace('<', "\\u003c")),
    ("jsonencode twice", |secret| json!({ "neighbour": json!([secret]).to_string() }).to_string()),
    ("urlencode", |secret| {
        format!("neighbour?q={}", utf8_percent_encode(secret, NON_ALPHANUMERIC)).replace("%20", "+")
    }),
    ("yamlencode", |secret| format!("\"neighbour\": |-\n  {}\n", secret.replace('\n', "\n  "))),
    ("base64 in text", |secret| format!("neighbour: {} end", STANDARD.encode(secret))),
    ("base64 of text round it", |secret| format!("neighbour: {}", STANDARD.encode(format!("x={secret};")))),
    ("trimmed", |secret| format!("neighbour={}", secret.trim())),
    ("cut off", |secret| format!("neighbour={}", &secret[..secret.len() - 5])),
];

/// Words of letters alone, which no search for random runs would find, between characters that encodings change.
fn secret(rng: &mut Rng) -> (String, Vec<String>) {
    let words: Vec<String> = (0..3).map(|_| (0..12).map(|_| rng.lowercase()).collect()).collect();
    let mut joint = || rng.choice(["&", "<", " ", "\"", "\n", "/", "é"]).unwrap();
    (format!(" {}{}{}{}{}\n", words[0], joint(), words[1], joint(), words[2]), words)
}

/// With every run that could be base64 decoded too, as a reader could.
fn every_output(log: &str, plan: &str, redact: bool) -> String {
    let (inputs, mut options, mut style) = (inputs(log, &[]), Options::default(), Style::default());
    let inputs = [inputs, vec![planwhy_core::Input::new("plan.json", plan)]].concat();
    (options.redact, style.verbose) = (redact, true);
    let (report, excerpt) = (explain_named(&inputs, &options).unwrap(), share::excerpt_named(&inputs, &[]).unwrap());
    let trackers: Vec<_> = report.incidents.iter().map(share::tracker).collect();
    let text = [
        json!([report, trackers]).to_string(),
        render::text(&report, style),
        render::markdown(&report),
        render::sarif(&report),
        excerpt.text,
        excerpt.preview,
    ]
    .join("\n");
    let runs = text.split(|c: char| !c.is_ascii_alphanumeric() && !"+/".contains(c)).filter(|run| run.len() > 15);
    let decoded = runs.filter_map(|run| STANDARD.decode(&run[..run.len() / 4 * 4]).ok());
    decoded.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).collect::<String>() + &text
}

#[test]
fn no_copy_shows_and_the_text_round_it_does() {
    for (seed, (name, encode)) in (0..SEEDS).flat_map(|seed| ENCODINGS.map(|encoding| (seed, encoding))) {
        let (secret, words) = secret(&mut Rng::with_seed(seed));
        let mut marked = update("a_b.marked", json!({}), json!({ "k": secret }));
        marked["change"]["after_sensitive"] = json!({ "k": true });
        let copy = encode(&secret);
        let copier = update("a_b.c", json!({ "v": "old" }), json!({ "v": copy, "m": { &copy: 1 } }));
        let plan = plan(vec![marked, copier], json!({})).to_string();
        for (log, redact) in [
            (String::new(), false),
            (error("a_b.c", ".v", &copy, "new"), false),
            (error("a_b.c", ".v", &copy, "new"), true),
        ] {
            let output = every_output(&log, &plan, redact);
            assert_eq!(words.iter().find(|word| output.contains(&word[..7])), None, "{name}, seed {seed}: {output}");
            assert!(redact || output.contains("neighbour"), "{name}, seed {seed}: {output}");
        }
    }
}
