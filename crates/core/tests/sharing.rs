//! Only what is known to be harmless leaves, and all that leaves is in the preview.

mod common;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use common::{error, plan, update};
use planwhy_core::share::{self, Choices};
use planwhy_core::{Input, Options, explain_named, render};
use serde_json::json;

const PLANTED: &str = "@@";

/// A log, a plan and source that belong together, with `@@` wherever a user's text can stand.
fn inputs(value: &str) -> [(&'static str, String); 3] {
    let [before, after] = ["7", "8"].map(|version| format!("{value} v{version}"));
    let log = format!(
        "$ deploy --note @@\n[WARN] @@\naws_launch_template.t: Modifying... [id=@@]\n{}\
         Error: Provider produced inconsistent result after apply\n\nWhen applying changes to a_b.other, provider \
         \"provider[\\\"@@.example.com/@@/a\\\"]\" produced an unexpected new value: .m: was \
         cty.MapVal(map[string]cty.Value{{\"@@\":cty.StringVal(\"@@\")}}), but now null.\n\n\
         Error: could not log in as @@\n\n@@\n",
        error("a_b.c", ".v", &before, &after)
    );
    let template =
        |note: &str| json!({ "latest_version": 7, "description": format!("@@ {note}"), "tags": { "@@": ["@@"] } });
    let mut victim = update("a_b.c", json!({ "v": before, "n": "@@" }), json!({ "v": before, "n": value }));
    victim["change"]["replace_paths"] = json!([["n", "@@"]]);
    victim["change"]["importing"] = json!({ "id": "@@" });
    victim["provider_name"] = json!("@@.example.com/@@/a");
    let changes = vec![update("aws_launch_template.t", template("old"), template("new")), victim];
    let mut plan = plan(changes, json!({ "variables": { "x": { "default": "@@", "description": "@@" } } }));
    plan["variables"] = json!({ "x": { "value": "@@" } });
    plan["resource_drift"] = json!([update("a_b.c", json!({ "n": "@@ a" }), json!({ "n": "@@" }))]);
    plan["output_changes"] = json!({ "o": { "actions": ["update"], "before": { "@@": 1 }, "after": value } });
    let source = "resource \"aws_launch_template\" \"t\" {\n  description = \"@@\"\n}\n\
        locals {\n  v = { @@ = <<-EOT\n    @@ v${aws_launch_template.t.latest_version}\n  EOT\n  }\n}\n\
        resource \"a_b\" \"c\" {\n  v = join(\"@@\", values(local.v)) /* @@ */ # @@\n}\n";
    [("apply.log", log), ("plan.json", plan.to_string()), ("main.tf", source.to_owned())]
}

fn encoded(word: &str, random: &mut fastrand::Rng) -> String {
    let mut text = format!("run {word} now");
    for _ in 0..random.usize(..3) {
        text = match random.u8(..6) {
            0 => STANDARD.encode(&text),
            1 => json!({ word: [text] }).to_string(),
            2 => format!(
                "https://{word}.example.com/?q={}",
                text.bytes().map(|byte| format!("%{byte:02X}")).collect::<String>()
            ),
            3 => format!("<a>{}</a>", text.chars().map(|c| format!("&#{};", u32::from(c))).collect::<String>()),
            4 => format!("- {word}: |\n    echo {} | base64 -d", STANDARD.encode(&text)),
            _ => text.bytes().map(|byte| format!("{byte:02x}")).collect(),
        };
    }
    text
}

/// A text, and all that its escapes, its hex and its base64 hold.
fn decoded(text: &str, layers: usize) -> String {
    let mut all = percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
    all.extend(text.split("&#").filter_map(|entity| char::from_u32(entity.split(';').next()?.parse().ok()?)));
    for run in all.clone().split(|c: char| !c.is_ascii_alphanumeric() && !"+/=".contains(c)) {
        let hex = (0..run.len() / 2).map(|at| u8::from_str_radix(&run[2 * at..2 * at + 2], 16).ok()).collect();
        for bytes in [STANDARD.decode(run).ok(), hex].into_iter().flatten().filter(|bytes: &Vec<u8>| bytes.len() > 5) {
            let inner = String::from_utf8_lossy(&bytes);
            all += &if layers > 0 { decoded(&inner, layers - 1) } else { inner.into_owned() };
        }
    }
    all
}

/// Each outlet's bytes, with its preview.
fn outlets(inputs: &[Input<'_>]) -> Vec<(String, String)> {
    let mut options = Options::default();
    let excerpt = share::excerpt_with(inputs, &options, &Choices::default()).unwrap();
    let in_link = share::open(&share::link("", &excerpt.text).unwrap()).unwrap().unwrap();
    let report = share::redacted(inputs, &options, &Choices::default()).unwrap().report;
    options.redact = true;
    let whole = explain_named(inputs, &options).unwrap();
    let plain = [render::markdown(&report), serde_json::to_string(&whole).unwrap(), render::sarif(&whole)];
    let forms = report.incidents.iter().filter_map(|incident| share::tracker_in(incident, "a/b"));
    let forms =
        forms.map(|form| (percent_encoding::percent_decode_str(&form.url).decode_utf8_lossy().into(), form.preview()));
    [(in_link, excerpt.preview)].into_iter().chain(forms).chain(plain.map(|text| (text.clone(), text))).collect()
}

fn for_random_words(check: &dyn Fn(&str, &str, &str)) {
    for seed in 0..24 {
        let mut random = fastrand::Rng::with_seed(seed);
        let word: String = (0..9).map(|_| random.lowercase()).collect();
        let files = inputs(&encoded(&word, &mut random)).map(|(name, text)| (name, text.replace(PLANTED, &word)));
        let all = files.each_ref().map(|(name, text)| Input::new(name, text));
        assert!(all.iter().all(|input| decoded(input.text, 3).contains(&word)));
        for given in [&all[..], &all[..1], &all[1..2], &all[1..], &[all[0], all[2]]] {
            outlets(given).iter().for_each(|(bytes, preview)| check(&word, bytes, preview));
        }
    }
}

#[test]
fn a_word_planted_anywhere_leaves_by_no_outlet() {
    for_random_words(&|word, bytes, _| assert!(!decoded(bytes, 3).to_lowercase().contains(word), "{word} in {bytes}"));
}

#[test]
fn all_that_leaves_is_in_the_preview() {
    for_random_words(&|_, bytes, preview| {
        let mut shown = preview.chars();
        assert!(bytes.chars().filter(char::is_ascii_alphanumeric).all(|sent| shown.any(|c| c == sent)), "{bytes}");
    });
}

#[test]
fn words_keep_their_punctuation_and_the_user_decides_the_rest() {
    let log = error("a_b.falcon", ".v", "blue/qx_pool:1?token=t0ps3cret", "green/qx_pool:2?token=0th3rs3cret");
    let values = |choose: &dyn Fn(&mut Choices)| {
        let mut choices = Choices::default();
        choose(&mut choices);
        let redacted = share::redacted(&[Input::new("", &log)], &Options::default(), &choices).unwrap();
        let incident = &redacted.report.incidents[0];
        let after = incident.findings[0].after.as_ref().unwrap();
        format!("{} {after} {:?}", incident.address.as_ref().unwrap(), redacted.words.not_found)
    };
    assert_eq!(values(&|_| {}), r#"a_b.falcon "anon4/anon2_pool:2?token=anon5" []"#);
    assert_eq!(
        values(&|choices| choices.reveals_differences = true),
        r#"a_b.falcon "green/anon1_pool:2?token=anon3" []"#
    );
    let hidden = ["falcon", "2", "absent"].map(str::to_owned);
    assert_eq!(
        values(&|choices| (choices.hidden, choices.revealed) = (hidden.to_vec(), vec!["qx".to_owned()])),
        r#"a_b.anon6 "anon3/qx_pool:900000000004?token=anon5" ["absent"]"#
    );
}

#[test]
fn stand_ins_keep_what_a_diagnosis_rests_on() {
    let rounded = error("a_b.c", ".id", "A", "B")
        .replace("cty.StringVal(\"A\")", "cty.NumberIntVal(7.123456789012345678e+18)")
        .replace("cty.StringVal(\"B\")", "cty.NumberIntVal(7.123456789012346e+18)");
    let renamed = "x_y.z: Modifying... [id=falcon]\nx_y.z: Modifications complete [id=heron]\n".to_owned()
        + &error("a_b.c[0]", ".v", "one db=falcon", "one db=heron")
        + &error("a_b.c[1]", ".v", "two db=falcon", "two db=heron");
    let mistyped = "Error: Provider produced invalid object\n\nProvider \"a\" planned an invalid value for a_b.c: \
        .v: object required, but received dynamic during refresh.\n";
    for log in [&rounded, &renamed, mistyped] {
        let excerpt = share::excerpt(&[log]).unwrap();
        assert!(excerpt.is_faithful, "{}", excerpt.text);
        assert!(!excerpt.text.contains("123456") && !excerpt.text.contains("falcon"), "{}", excerpt.text);
    }
}

#[test]
fn a_redacted_report_keeps_a_risk_whose_evidence_it_lacks() {
    let source = "resource \"x_y\" \"z\" {\n  for_each = var.all\n}\n\
        resource \"a_b\" \"c\" {\n  secret = jsonencode([for one in x_y.z : one.note])\n}\n";
    let old = json!({ "note": "" });
    let changes = vec![
        common::change("x_y.z[\"b\"]", &["create"], serde_json::Value::Null, json!({ "note": null }), json!({})),
        common::change("x_y.z[\"a\"]", &["no-op"], old.clone(), old, json!({})),
        common::update("a_b.c", json!({ "secret": "[]" }), json!({ "secret": "[\"falcon\",null]" })),
    ];
    let plan = common::plan(changes, json!({})).to_string();
    let inputs = [Input::new("main.tf", source), Input::new("plan.json", &plan)];
    let report = share::redacted(&inputs, &Options::default(), &Choices::default()).unwrap().report;
    assert_eq!((report.risks[0].cause.as_str(), report.risks[0].confidence.as_str()), ("null-vs-empty", "likely"));
    assert!(report.summary.contains("likely to fail"), "{}", report.summary);
    assert!(!serde_json::to_string(&report).unwrap().contains("falcon"));
}
