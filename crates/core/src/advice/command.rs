//! Commands, quoted for each shell whatever an address holds.

use crate::evidence::graph::Graph;

/// Which program the user runs.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cli<'a> {
    pub is_opentofu: bool,
    pub is_terragrunt: bool,
    /// The Terragrunt unit to run in, as seen from where the user ran theirs.
    pub unit: Option<&'a str>,
    /// In a redacted excerpt, the texts that its stand-ins hold.
    pub stand_ins: &'a [String],
}

/// The commands that Terragrunt passes on without `run --`.
const SHORTCUTS: [&str; 6] = ["apply", "plan", "init", "import", "show", "state"];

/// The arguments of one run of the CLI.
#[derive(Default)]
pub(crate) struct Command {
    arguments: Vec<String>,
    environment: &'static [(&'static str, &'static str)],
}

impl Command {
    pub(crate) fn new(arguments: &[&str]) -> Self {
        Self { arguments: arguments.iter().map(|argument| (*argument).to_owned()).collect(), ..Self::default() }
    }

    /// Adds `-option=ADDRESS` for each address.
    pub(crate) fn naming(mut self, option: &str, addresses: &[String]) -> Self {
        self.arguments.extend(addresses.iter().map(|address| format!("{option}={address}")));
        self
    }

    pub(crate) fn with(self, environment: &'static [(&'static str, &'static str)]) -> Self {
        Self { environment, ..self }
    }
}

impl<'a> Cli<'a> {
    pub(crate) fn of(graph: &Graph<'a>) -> Self {
        let hints = &graph.material.log.hints;
        let providers = graph
            .plan
            .iter()
            .flat_map(|plan| plan.instances.iter().take(20))
            .filter_map(|instance| instance.provider.as_deref());
        let is_opentofu =
            hints.is_opentofu || providers.into_iter().any(|name| name.starts_with("registry.opentofu.org/"));
        Self {
            is_opentofu,
            stand_ins: hints.stand_ins.as_deref().unwrap_or(&[]),
            is_terragrunt: hints.is_terragrunt,
            unit: graph.unit().filter(|unit| hints.is_terragrunt && *unit != "."),
        }
    }

    pub(crate) fn program(self) -> &'static str {
        match self {
            Self { is_terragrunt: true, .. } => "terragrunt",
            Self { is_opentofu: true, .. } => "tofu",
            _ => "terraform",
        }
    }

    pub(crate) fn product(self) -> &'static str {
        if self.is_opentofu { "OpenTofu" } else { "Terraform" }
    }

    /// The commands for POSIX shells, and for PowerShell.
    pub(crate) fn spell(self, commands: &[Command]) -> (Vec<String>, Vec<String>) {
        (
            commands.iter().map(|command| self.posix(command)).collect(),
            commands.iter().map(|command| self.powershell(command)).collect(),
        )
    }

    fn posix(self, command: &Command) -> String {
        let settings: String = command.environment.iter().map(|(name, value)| format!("{name}={value} ")).collect();
        self.with_warning(settings + &self.line(command, posix_word))
    }

    /// A variable outlives its command in PowerShell, and before 7.3 it drops the double quotes inside an argument.
    fn powershell(self, command: &Command) -> String {
        let mut line: String =
            command.environment.iter().map(|(name, value)| format!("$env:{name} = '{value}'; ")).collect();
        line += &self.line(command, powershell_word);
        line.extend(command.environment.iter().map(|(name, _)| format!("; $env:{name} = $null")));
        if command.arguments.iter().any(|argument| argument.contains('"')) {
            line += "  # needs PowerShell 7.3 or later";
        }
        self.with_warning(line)
    }

    /// A command or a snippet that holds a stand-in must not be used as it is.
    pub(super) fn with_warning(self, code: String) -> String {
        let has_stand_in = self.stand_ins.iter().any(|stand_in| code.to_ascii_lowercase().contains(stand_in));
        if has_stand_in { code + "  # holds a stand-in: put the real value back" } else { code }
    }

    fn line(self, command: &Command, word: fn(&mut String, &str)) -> String {
        let is_shortcut = command.arguments.first().is_some_and(|name| SHORTCUTS.contains(&name.as_str()));
        let folder = self.unit.map(|unit| format!("--working-dir={unit}"));
        let mut opening = Vec::new();
        if self.is_terragrunt && (folder.is_some() || !is_shortcut) {
            opening.extend(["run"].into_iter().chain(folder.as_deref()).chain(["--"]));
        }
        let mut line = self.program().to_owned();
        for argument in opening.into_iter().chain(command.arguments.iter().map(String::as_str)) {
            line.push(' ');
            word(&mut line, &legible(argument));
        }
        line
    }
}

/// An address that lost bytes when its log was decoded names nothing, or something else.
fn legible(argument: &str) -> std::borrow::Cow<'_, str> {
    if !argument.contains('\u{fffd}') {
        return argument.into();
    }
    match argument.split_once('=') {
        Some((option, _)) if option.starts_with('-') => format!("{option}=<ADDRESS>").into(),
        _ => "<ADDRESS>".into(),
    }
}

fn is_plain(text: &str, others: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(c))
}

fn posix_word(line: &mut String, word: &str) {
    let (option, value) = word.split_at(if word.starts_with('-') { word.find('=').map_or(0, |at| at + 1) } else { 0 });
    if is_plain(value, "._-/") {
        line.push_str(word);
    } else {
        line.extend([option, "'", &value.replace('\'', r"'\''"), "'"]);
    }
}

/// PowerShell splits a bare `-option=a.b` at its dot, and takes curly quotes for straight ones.
fn powershell_word(line: &mut String, word: &str) {
    if is_plain(word, "_-") {
        return line.push_str(word);
    }
    line.push('\'');
    for c in word.chars() {
        line.extend(std::iter::repeat_n(c, if matches!(c, '\'' | '\u{2018}'..='\u{201b}') { 2 } else { 1 }));
    }
    line.push('\'');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_for_both_shells() {
        let command = Command::new(&["apply"]).naming("-target", &["a.b".into(), "a.b[\"it's’ $x\"]".into()]);
        let (posix, powershell) = Cli { is_opentofu: true, ..Cli::default() }.spell(&[command]);
        assert_eq!(posix, [r#"tofu apply -target=a.b -target='a.b["it'\''s’ $x"]'"#]);
        assert_eq!(
            powershell,
            [r#"tofu apply '-target=a.b' '-target=a.b["it''s’’ $x"]'  # needs PowerShell 7.3 or later"#]
        );
    }

    #[test]
    fn terragrunt_runs_in_the_unit() {
        let cli = Cli { is_terragrunt: true, ..Cli::default() };
        assert_eq!(cli.spell(&[Command::new(&["untaint", "a.b"])]).0, ["terragrunt run -- untaint a.b"]);
        let in_unit = Cli { unit: Some("live/prod"), ..cli }.spell(&[Command::new(&["apply"])]).0;
        assert_eq!(in_unit, ["terragrunt run --working-dir=live/prod -- apply"]);
    }

    #[test]
    fn powershell_unsets_what_it_set() {
        let logged = Cli::default().spell(&[Command::new(&["apply"]).with(&[("TF_LOG", "warn")])]).1;
        assert_eq!(logged, ["$env:TF_LOG = 'warn'; terraform apply; $env:TF_LOG = $null"]);
    }
}
