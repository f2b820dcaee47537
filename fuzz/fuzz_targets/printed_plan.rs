//! A plan as Terraform prints it.
#![no_main]

const START: &str = "Terraform will perform the following actions:\n\n";

libfuzzer_sys::fuzz_target!(|text: &str| planwhy_fuzz::check(&[&[START, text].concat()]));
