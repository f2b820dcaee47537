//! How well a cause fits, why, and whom it blames.

use std::rc::Rc;

use super::reason::{Fact, Reason, reason};
use super::suspects::Suspect;
use crate::base::text::code_list;
use crate::model::trail::Origin;
use crate::report::{Confidence, Party};

/// Finer than [`Confidence`], so that causes of equal confidence still have an order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Strength {
    /// The input contradicts it, whatever public reports say.
    RuledOut,
    Faint,
    Weak,
    Fair,
    Good,
    Strong,
    Proven,
}

impl Strength {
    pub(crate) fn confidence(self) -> Confidence {
        match self {
            Self::Proven => Confidence::Confirmed,
            Self::Good | Self::Strong => Confidence::Likely,
            _ => Confidence::Possible,
        }
    }

    pub(crate) fn because(self, reason: impl Into<Reason>) -> Option<Fit> {
        Some(Fit::new(self).because(reason))
    }
}

/// A longer command is no longer one that a person checks before running it.
const MAX_TARGETS: usize = 8;

#[derive(Debug, Clone)]
pub(crate) struct Fit {
    pub strength: Strength,
    pub reasons: Vec<Reason>,
    pub culprit: Option<Suspect>,
    /// All that are blamed, the culprit first.
    pub suspects: Vec<Suspect>,
    /// The way through the source that shows it.
    pub origin: Option<Rc<Origin>>,
    /// What a targeted apply should name.
    pub targets: Vec<String>,
    /// Where this case differs from the cause's usual one.
    pub party: Option<Party>,
    pub title: Option<&'static str>,
    pub verdict: Option<&'static str>,
    /// The next apply would replace a resource that the failed plan meant to keep.
    pub foretells_replacement: bool,
}

impl Fit {
    pub(crate) fn new(strength: Strength) -> Self {
        let (reasons, culprit, suspects, origin, targets, party, title, verdict, foretells_replacement) =
            Default::default();
        Self { strength, reasons, culprit, suspects, origin, targets, party, title, verdict, foretells_replacement }
    }

    pub(crate) fn rated(self, strength: Strength) -> Self {
        Self { strength, ..self }
    }

    pub(crate) fn at_least(self, strength: Strength) -> Self {
        Self { strength: self.strength.max(strength), ..self }
    }

    pub(crate) fn at_most(self, strength: Strength) -> Self {
        Self { strength: self.strength.min(strength), ..self }
    }

    pub(crate) fn saying(self, verdict: &'static str) -> Self {
        Self { verdict: Some(verdict), ..self }
    }

    pub(crate) fn because(mut self, reason: impl Into<Reason>) -> Self {
        self.reasons.push(reason.into());
        self
    }

    pub(crate) fn along(self, origin: &Rc<Origin>) -> Self {
        Self { origin: Some(Rc::clone(origin)), ..self }
    }

    pub(crate) fn add_targets(&mut self, addresses: impl IntoIterator<Item = String>) {
        for address in addresses {
            if self.targets.len() < MAX_TARGETS && !self.targets.contains(&address) {
                self.targets.push(address);
            }
        }
    }

    /// Blames all of these, and shows the first.
    pub(crate) fn blaming_all(mut self, suspects: &[Suspect]) -> Self {
        let Some(first) = suspects.first() else { return self };
        (self.culprit, self.origin) = (Some(first.clone()), first.origin.clone().or(self.origin));
        self.suspects = suspects.iter().take(MAX_TARGETS).cloned().collect();
        self.add_targets(suspects.iter().map(|suspect| suspect.address.clone()));
        match first.gap() {
            Some(gap) => self.because(reason!(
                "The way leads through {}, of which the input has no record, so that link is inferred.",
                gap
            )),
            None => self,
        }
    }

    /// Blames one of these. Where the input cannot say which, it names them all and no culprit.
    pub(crate) fn blaming_one(self, suspects: &[Suspect]) -> Self {
        let fit = self.blaming_all(suspects);
        if suspects.iter().all(|suspect| suspect.address == suspects[0].address) {
            return fit;
        }
        let names = Fact::Words(code_list(&fit.targets, MAX_TARGETS));
        Self { culprit: None, ..fit }
            .at_most(Strength::Strong)
            .because(reason!("The input cannot say which of these it was: {}.", names))
    }
}
