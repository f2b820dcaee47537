//! Source: the reader, the trail, and the patch. It is read as a file, as JSON, and as a paste.
#![no_main]

use planwhy_core::Input;

const ERROR: &str = include_str!("../../tests/lab/scenarios/launch-template/capture/apply.txt");

libfuzzer_sys::fuzz_target!(|text: &str| {
    let name = if text.starts_with('{') { "main.tf.json" } else { "main.tf" };
    planwhy_fuzz::check_named(&[Input::new("apply.log", ERROR), Input::new(name, text)]);
    planwhy_fuzz::check_named(&[Input::new(name, text)]);
    planwhy_fuzz::check(&[&[text, ERROR].join("\n")]);
});
