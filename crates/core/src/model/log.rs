//! What the logs of one report hold.

use super::diagnostic::Diagnostic;
use super::event::Event;
use crate::base::version::Version;

#[derive(Debug, Default)]
pub(crate) struct Log {
    pub runs: Vec<Run>,
    pub diagnostics: Vec<Diagnostic>,
    /// The run and the headline of each error of another kind.
    pub other_errors: Vec<(usize, String)>,
    pub hints: Hints,
}

/// One attempt at one root module. Terraform prints its errors last, so progress after an error opens the next.
#[derive(Debug, Default, Clone)]
pub(crate) struct Run {
    /// The root module, where the log names it.
    pub unit: Option<String>,
    /// From 0, within the unit.
    pub attempt: usize,
    pub events: Vec<Event>,
    pub has_failed: bool,
}

/// What a log gives away about the program that wrote it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Hints {
    pub is_opentofu: bool,
    pub is_terragrunt: bool,
    /// A diagnostic stood in a box, which Terraform draws from 0.15 on.
    pub is_boxed: bool,
    /// The input holds the summary of a plan, or the event stream of one.
    pub has_plan_summary: bool,
    pub has_succeeded: bool,
    /// In a redacted excerpt, the texts that its stand-ins hold.
    pub stand_ins: Option<Vec<String>>,
    pub cli_version: Option<Version>,
    pub providers: Vec<ProviderVersion>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct ProviderVersion {
    /// The provider's own name, such as `aws`.
    pub name: String,
    pub version: Version,
}

impl ProviderVersion {
    pub(crate) fn find(all: &[Self], name: &str) -> Option<Version> {
        all.iter().find(|provider| provider.name.eq_ignore_ascii_case(name)).map(|provider| provider.version)
    }
}
