//! The command line's contract.

use std::io::Write;
use std::process::{Command, Output, Stdio};

const APPLY: &str = "../../tests/lab/scenarios/launch-template/capture/apply.txt";
const PLAN: &str = "../../tests/lab/scenarios/launch-template/capture/plan.json";

fn planwhy(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_planwhy"));
    command
        .args(arguments)
        .env_remove("NO_COLOR")
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// The exit status, standard output and standard error.
fn run(arguments: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut child = planwhy(arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[test]
fn standard_input_in_utf_16_reads_as_the_file_does() {
    let text = format!("\u{feff}{}", std::fs::read_to_string(APPLY).unwrap().replace('\n', "\r\n"));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (status, json, _) = run(&["--format", "json"], &bytes);
    assert_eq!((status, &json), (0, &run(&["--format", "json"], &std::fs::read(APPLY).unwrap()).1));
    assert!(json.contains(r#""path":".launch_template[0].version","change":"value-changed","before":"1","after":"2""#));
}

#[test]
fn exit_statuses() {
    assert_eq!(run(&[PLAN], b"").0, 0);
    assert_eq!(run(&[PLAN, "--fail-on", "likely"], b"").0, 1);
    assert_eq!(run(&[PLAN, "--fail-on", "confirmed"], b"").0, 0);
    for (arguments, input, words) in [
        (&[][..], "hello", "No consistency error"),
        (&["missing.log"], "", "cannot read \"missing.log\""),
        (&["--explain", "nothing"], "", "stale-upstream-value"),
    ] {
        let (status, output, message) = run(arguments, input.as_bytes());
        assert_eq!((status, output.as_str(), message.contains(words)), (2, "", true), "{message}");
    }
}

#[test]
fn a_gate_does_not_pass_without_a_plan() {
    let (status, _, message) = run(&[APPLY, "--fail-on", "likely"], b"");
    assert_eq!((status, message.contains("needs a plan")), (2, true));
}

#[test]
fn colour_only_where_it_is_wanted() {
    let has_colour = |variables: &[&str]| {
        planwhy(&[APPLY]).envs(variables.iter().map(|name| (name, "1"))).output().unwrap().stdout.contains(&0x1b)
    };
    assert_eq!([&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(has_colour), [false, true, false]);
}

#[test]
fn a_closed_pipe_is_quiet() {
    let mut child = planwhy(&[]).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(&std::fs::read(APPLY).unwrap()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_link_holds_what_is_shown_beside_it() {
    let (_, link, shown) = run(&[APPLY, PLAN, "--link", "https://example.com/why/"], b"");
    assert!(link.starts_with("https://example.com/why/#v1="));
    let held = planwhy_core::share::open(&link).unwrap().unwrap();
    assert!(shown.starts_with(&planwhy_core::share::excerpt(&[&held]).unwrap().preview));
}

#[test]
fn the_published_schema_and_list_of_causes_are_current() {
    let schema = std::fs::read_to_string("../../docs/report.schema.json").unwrap();
    assert!(run(&["--schema"], b"").1 == schema, "run `cargo run -p planwhy -- --schema > docs/report.schema.json`");
    let docs = std::fs::read_to_string("../../docs/causes.md").unwrap();
    for (id, title) in planwhy_core::reference::causes() {
        assert!(docs.contains(&format!("| `{id}` | {title} |")), "{id}");
        assert!(run(&["--explain", id], b"").1.contains("What to do"));
    }
}
