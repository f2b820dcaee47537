//! A folder of the core imports only from those above it, in the order that `docs/architecture.md` gives.

use std::path::Path;

/// The folders, from the table's rows that start with "| `name/` |".
fn layers() -> Vec<String> {
    let page = std::fs::read_to_string("../../docs/architecture.md").unwrap();
    page.lines().filter_map(|line| Some(line.strip_prefix("| `")?.split_once("/` |")?.0.to_owned())).collect()
}

/// What a file names at the top of the crate, outside its tests. `depth` is how many `super`s lead there.
fn imports(code: &str, depth: usize) -> Vec<String> {
    let mut found = Vec::new();
    for item in code.split("\n\n").take_while(|item| !(item.starts_with("#[cfg(test)]\nmod ") && item.contains(" {"))) {
        let item: String = item.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        let first_name = |rest: &str| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap().to_owned();
        for top in ["crate::".to_owned(), "super::".repeat(depth)].iter().filter(|_| !item.starts_with("#[cfg(test)]"))
        {
            found.extend(item.split(top).skip(1).map(first_name));
        }
    }
    found
}

#[test]
fn no_folder_imports_from_one_below_it() {
    let (layers, mut faults) = (layers(), Vec::new());
    for entry in walkdir::WalkDir::new("src").min_depth(2) {
        let path = entry.unwrap().into_path();
        if path.is_dir() || path.to_string_lossy().ends_with("_tests.rs") {
            continue;
        }
        let folder = path.iter().nth(1).unwrap().to_str().unwrap();
        let level = layers.iter().position(|layer| layer == folder).unwrap_or_else(|| panic!("the docs lack {folder}"));
        let depth = path.iter().count() - 1 - usize::from(path.ends_with("mod.rs"));
        let mut below = imports(&std::fs::read_to_string(&path).unwrap(), depth);
        below.retain(|name| !layers[..=level].contains(name));
        faults.extend(below.into_iter().map(|name| format!("{} imports `{name}`", path.display())));
    }
    assert_eq!(faults, [""; 0]);
    assert!(layers.iter().all(|layer| Path::new("src").join(layer).is_dir()));
}

#[test]
fn each_way_to_name_a_folder_is_seen() {
    let code =
        "use crate::rules::Rule;\nuse crate::{share, base};\nfn f() { super::super::render::text(); super::x(); }";
    assert_eq!(imports(code, 2), ["rules", "", "render"]);
}
