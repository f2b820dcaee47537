//! What the commands of a `local-exec` provisioner can do to files.

use super::Walker;
use super::scope::Scope;
use crate::base::folder::{self, file_name};
use crate::model::holders::Contents;
use crate::model::syntax::{Body, Expr, ExprKind};

/// Stands for a part of a text that is not constant.
const UNKNOWN_PART: &str = "*";

/// The programs that write no file but by a redirection.
const READERS: [&str; 16] = [
    "echo", "printf", "sleep", "true", "exit", "cat", "ls", "cd", "set", "test", "chmod", "mkdir", "kubectl", "helm",
    "grep", "date",
];

/// A resource that runs commands on this machine when it is created.
pub(super) struct BuildStep {
    pub pattern: String,
    /// The names, without their folders, of the files that its commands are seen to write.
    pub written: Vec<String>,
    /// The words of the commands that can build, read as paths.
    pub named: Vec<String>,
    /// The files that its own arguments read, such as a script whose hash is a trigger.
    pub inputs: Vec<String>,
    /// It runs a program or script that can write files which it does not name.
    pub can_build: bool,
}

impl<'a> Walker<'a> {
    pub(super) fn build_step(&self, pattern: &str, body: &'a Body, scope: &Scope<'a>) -> Option<BuildStep> {
        let mut step: Option<BuildStep> = None;
        for provisioner in body.blocks_named("provisioner").filter(|block| block.labels == ["local-exec"]) {
            if provisioner.body.value("when").is_some_and(|when| when.is_name("destroy")) {
                continue;
            }
            let script =
                provisioner.body.value("command").map_or(UNKNOWN_PART.to_owned(), |one| self.spelt(one, scope));
            let step = step.get_or_insert_with(|| BuildStep {
                pattern: pattern.to_owned(),
                written: Vec::new(),
                named: Vec::new(),
                inputs: self.files_read_by(body, scope),
                can_build: false,
            });
            for words in commands(&script) {
                step.written.extend(written_files(&words).into_iter().map(|name| file_name(name).to_owned()));
                if words.first().is_some_and(|program| !READERS.contains(&program.as_str())) {
                    step.can_build = true;
                    step.named.extend(words.iter().map(|word| folder::join("", word)));
                }
            }
        }
        step
    }

    fn files_read_by(&self, body: &'a Body, scope: &Scope<'a>) -> Vec<String> {
        let mut files = Vec::new();
        Contents::Block(body).walk(&mut |part| {
            if let ExprKind::Call(name, arguments) = &part.kind
                && name.starts_with("file")
                && name != "fileexists"
            {
                files.extend(arguments.first().map(|path| self.spelt(path, scope)));
            }
        });
        files
    }

    /// A text, as far as it is constant. Two that are made from one local come out the same.
    pub(super) fn spelt(&self, expression: &'a Expr, scope: &Scope<'a>) -> String {
        self.spelt_within(expression, scope, 6)
    }

    fn spelt_within(&self, expression: &'a Expr, scope: &Scope<'a>, levels: usize) -> String {
        if let Some(text) = self.constant(expression, scope).as_deref().and_then(|value| value.primitive_text()) {
            return text.to_owned();
        }
        let inner = |inner| self.spelt_within(inner, scope, levels - 1);
        match (&expression.kind, &expression.names()[..]) {
            _ if levels == 0 => UNKNOWN_PART.to_owned(),
            (ExprKind::Template(parts), _) => parts.iter().map(inner).collect(),
            (ExprKind::Call(name, arguments), _) if name == "abspath" => arguments.iter().map(inner).collect(),
            (_, ["local", name]) if let Some(local) = scope.frame.placed.module.locals.get(*name) => {
                inner(&local.value)
            }
            (_, ["var", name])
                if let Some((call, outer)) = &scope.frame.caller
                    && let Some(given) = call.value(name) =>
            {
                self.spelt_within(given, outer, levels - 1)
            }
            (_, ["var", names @ ..]) => format!("{UNKNOWN_PART}{}{UNKNOWN_PART}", names.join(".")),
            _ => UNKNOWN_PART.to_owned(),
        }
    }
}

impl BuildStep {
    /// `path` is spelt as the commands are.
    pub(super) fn writes(&self, path: &str) -> bool {
        let name = file_name(path);
        name != UNKNOWN_PART && self.written.iter().any(|written| written == name)
    }

    /// Whether a script is given the file, its folder, or its name without the extension, as one is that writes there.
    pub(super) fn names_place_of(&self, path: &str) -> bool {
        let path = folder::join("", path);
        let stem = path.rsplit_once('.').map_or("", |(stem, _)| stem);
        let is_named = |place: &str| {
            !place.is_empty() && !place.contains(UNKNOWN_PART) && self.named.iter().any(|word| word == place)
        };
        // One that is given the file itself may only read it, unless other files are what it runs for.
        let is_output = is_named(&path) && !self.inputs.is_empty();
        is_output || is_named(folder::parent(&path)) || is_named(stem)
    }

    pub(super) fn is_run_by_change_of(&self, path: &str) -> bool {
        path != UNKNOWN_PART && self.inputs.iter().any(|input| input == path)
    }
}

/// A path that starts with what is not known can be any file at all.
pub(super) fn has_known_start(spelt: &str) -> bool {
    !spelt.starts_with(UNKNOWN_PART)
}

/// The words of each command of a script, without quotes. A redirection is a word of its own.
fn commands(script: &str) -> Vec<Vec<String>> {
    let script = script.replace("\\\n", " ").replace(">>", ">").replace('>', " > ").replace(['"', '\''], "");
    let words = |command: &str| command.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    script.split(['\n', ';', '&', '|']).filter(|line| !line.trim_start().starts_with('#')).map(words).collect()
}

fn written_files(words: &[String]) -> Vec<&str> {
    const OUTPUT_OPTIONS: [&str; 7] = [">", "-o", "-O", "-out", "--out", "--output", "-OutFile"];
    let mut files: Vec<&str> = Vec::new();
    for pair in words.windows(2).filter(|pair| OUTPUT_OPTIONS.contains(&pair[0].as_str())) {
        files.push(&pair[1]);
    }
    files.extend(words.iter().filter_map(|word| word.strip_prefix("--out")?.split_once('=')).map(|(_, file)| file));
    let operands: Vec<&str> = words.iter().map(String::as_str).filter(|word| !word.starts_with('-')).collect();
    let has_option = |start: &str| words.iter().any(|word| word.starts_with(start));
    match operands[..] {
        ["tee" | "touch" | "Out-File" | "Set-Content", ref all @ ..] => files.extend(all),
        ["zip", archive, ..] => files.push(archive),
        ["tar", archive, ..] if has_option("-c") => files.push(archive),
        ["tar", flags, archive, ..] if flags.starts_with('c') => files.push(archive),
        ["sed", .., file] if has_option("-i") => files.push(file),
        ["ssh-keygen", ref all @ ..] => files.extend(all),
        [.., target] if operands.iter().take(3).any(|word| matches!(*word, "cp" | "mv" | "scp" | "rsync")) => {
            files.push(target)
        }
        _ => {}
    }
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_command_writes_counts() {
        for (script, expected) in [
            ("mkdir -p out && echo \"$x\">>out/token", "out/token"),
            ("cat in.json | jq . | tee 'a.json'; curl -o b.bin url", "a.json b.bin"),
            ("zip -r app.zip src.py\ntar czf app.tgz src.py", "app.zip app.tgz"),
            ("aws s3 cp s3://b/k local.txt", "local.txt"),
            ("pip install -r requirements.txt; kubectl apply -f in.yaml", ""),
            ("# echo > a\nsed s/a/b/ in.txt", ""),
        ] {
            let all = commands(script);
            assert_eq!(all.iter().flat_map(|words| written_files(words)).collect::<Vec<_>>().join(" "), expected);
        }
    }
}
