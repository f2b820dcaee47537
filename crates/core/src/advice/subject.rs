//! What a workaround is written for: one cause of one incident, or one risk.

use std::ops::Deref;

use super::command::Cli;
use crate::base::address::{provider_name, resource_type, without_registry};
use crate::base::ids::CauseId;
use crate::base::text::{code, fill, is_identifier};
use crate::catalogue::known_issues::KnownIssue;
use crate::evidence::fit::Fit;
use crate::evidence::graph::Graph;
use crate::evidence::incident::Evidence;
use crate::evidence::reason::Fact;
use crate::evidence::state::State;
use crate::evidence::symptom::Symptom;
use crate::report::Kind;

pub(crate) struct Subject<'s, 'a> {
    pub graph: &'s Graph<'a>,
    pub address: Option<&'s str>,
    pub path: &'s str,
    pub provider: Option<&'s str>,
    pub cause: CauseId,
    pub fit: &'s Fit,
    /// The public report that supports the cause.
    pub issue: Option<&'static KnownIssue>,
    pub cli: Cli<'a>,
}

/// A subject that has failed.
pub(crate) struct Situation<'s, 'a> {
    pub subject: Subject<'s, 'a>,
    pub evidence: &'s Evidence<'a>,
    /// The symptom that the cause fits best.
    pub symptom: &'s Symptom<'a>,
    pub state: &'s State,
}

impl<'s, 'a> Deref for Situation<'s, 'a> {
    type Target = Subject<'s, 'a>;

    fn deref(&self) -> &Self::Target {
        &self.subject
    }
}

impl Situation<'_, '_> {
    pub(crate) fn is_final_plan(&self) -> bool {
        self.symptom.kind == Kind::InconsistentFinalPlan
    }
}

impl<'s> Subject<'s, '_> {
    pub(crate) fn address(&self) -> &'s str {
        self.address.unwrap_or("<ADDRESS>")
    }

    pub(crate) fn resource_type(&self) -> &'s str {
        resource_type(self.address())
    }

    /// The type and attribute of the culprit, or those that a public report names.
    pub(crate) fn upstream(&self) -> Option<(&'s str, &'s str)> {
        let shown =
            self.fit.culprit.as_ref().map(|culprit| (culprit.resource_type(), culprit.path.trim_start_matches('.')));
        shown.or_else(|| self.issue?.upstream())
    }

    /// What to target: real addresses, or one placeholder.
    pub(crate) fn targets(&self) -> Vec<String> {
        let placeholder =
            || match self.upstream().filter(|(typed, _)| !typed.starts_with("data.") && self.fit.culprit.is_none()) {
                Some((typed, _)) => format!("<ADDRESS_OF_THE_{}>", typed.to_ascii_uppercase()),
                None if self.cause == CauseId::CreateBeforeDestroy => "<ADDRESS_OF_THE_REMOVED_INSTANCE>".to_owned(),
                None => "<UPSTREAM_ADDRESS>".to_owned(),
            };
        if self.fit.targets.is_empty() { vec![placeholder()] } else { self.fit.targets.clone() }
    }

    /// The provider as `required_providers` names it.
    pub(crate) fn provider_source(&self) -> &'s str {
        let printed = self.provider.filter(|source| source.contains('/') && !source.contains("/-/"));
        without_registry(printed.or(self.issue.and_then(|issue| issue.provider)).unwrap_or(""))
    }

    pub(crate) fn provider_name(&self) -> Option<&'s str> {
        let printed = self.provider_source().rsplit('/').next().filter(|name| is_identifier(name));
        printed.or(self.issue?.provider.map(provider_name))
    }

    /// Fills a text's placeholders: first from `facts`, and then those that every subject has.
    pub(crate) fn fill(&self, template: &str, facts: &[(&'static str, Fact)]) -> String {
        let given = |name: &str| facts.iter().find(|(known, _)| *known == name).map(|(_, fact)| fact.to_string());
        fill(template, &|name| given(name).or_else(|| self.placeholder(name)))
    }

    fn placeholder(&self, name: &str) -> Option<String> {
        let culprit = self.fit.culprit.as_ref();
        Some(match name {
            "attribute" if self.path.is_empty() => "an argument".to_owned(),
            "attribute" => code(self.path.trim_start_matches('.')),
            "upstream" => match (&self.fit.targets[..], self.upstream()) {
                ([only], _) => code(only),
                ([], Some((typed, _))) if !typed.starts_with("data.") && culprit.is_none() => {
                    format!("the {}", code(typed))
                }
                ([], _) => "the upstream resource".to_owned(),
                _ => "the upstream resources".to_owned(),
            },
            "upstream_value" => match (culprit, self.upstream()) {
                (Some(culprit), _) => Fact::from(culprit).to_string(),
                (None, Some((typed, attribute))) => format!("the {} of the {}", code(attribute), code(typed)),
                _ => "a value from another resource".to_owned(),
            },
            "culprit" => code(&culprit?.address),
            "product" => self.cli.product().to_owned(),
            "provider" => self.provider_name()?.to_owned(),
            "fixed" => self.issue?.fixed_in?.to_owned(),
            "broken" => self.issue?.broken_in?.to_owned(),
            _ => return None,
        })
    }
}
