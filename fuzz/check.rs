//! What must hold for any input.

use planwhy_core::render::{self, Style};
use planwhy_core::{Input, Options, explain_named, share};

pub fn check(texts: &[&str]) {
    check_named(&texts.iter().map(|text| Input::new("paste", text)).collect::<Vec<_>>());
}

pub fn check_named(inputs: &[Input<'_>]) {
    let Ok(report) = explain_named(inputs, &Options::default()) else { return };
    let has_control = |text: &str| text.contains(|c: char| c.is_control() && c != '\n');
    assert!(!has_control(&render::text(&report, Style::default())) && !has_control(&render::markdown(&report)));
    serde_json::to_string(&report).expect("a report is JSON");
    report.incidents.iter().for_each(|incident| drop(share::tracker(incident)));
    if let Ok(excerpt) = share::excerpt_named(inputs, &[]) {
        assert!(!has_control(&excerpt.text));
    }
}
