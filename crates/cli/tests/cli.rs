//! The command line's contract.

mod common;

use std::io::Write;

use common::*;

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

#[test]
fn a_gate_does_not_pass_a_plan_that_is_cut_off_or_only_printed() {
    let sound = r#"{"format_version":"1.2","terraform_version":"1.9.8","resource_changes":[]}"#;
    let folder = folder_of(&[("sound.json", sound)]);
    let gate = |other: &str| run(&[&path(&folder, "sound.json"), "-", "--fail-on", "likely"], other.as_bytes()).0;
    let printed = "Terraform will perform the following actions:\n\n  # a_b.c will be created\n  + resource \"a_b\" \"c\" {\n    }\n";
    assert_eq!([sound, &std::fs::read_to_string(PLAN).unwrap()[..900], printed].map(gate), [0, 2, 2]);
}

#[test]
fn a_folder_gives_a_patch_whatever_else_is_in_it() {
    let source = std::fs::read_to_string("../../tests/lab/scenarios/launch-template/config/main.tf").unwrap();
    let folder =
        folder_of(&[("main.tf", &source), ("terraform.tfstate", "{"), (".terraform/providers/x/broken.tf", "{")]);
    #[cfg(unix)]
    std::os::unix::fs::symlink(".", folder.path().join("loop")).unwrap();
    let (status, patch, message) = run(&[APPLY, &path(&folder, ""), "--diff"], b"");
    assert!(status == 0 && patch.starts_with("--- a/main.tf\n") && message.contains("(safe)"), "{patch}{message}");
    assert!(run(&[APPLY, &path(&folder, ""), "--format=json"], b"").1.contains(r#""notes":[]"#));
    assert_eq!(std::fs::read_to_string(path(&folder, "main.tf")).unwrap(), source);
}

fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn path(folder: &tempfile::TempDir, name: &str) -> String {
    folder.path().join(name).to_string_lossy().into_owned()
}
