//! Whom a sign points to, and by which way through the source.

use std::collections::HashSet;
use std::rc::Rc;

use super::suspect::Suspect;
use crate::base::address::keyless;
use crate::model::trail::Origin;

/// A longer command is no longer one that a person checks before running it.
pub(super) const MAX_TARGETS: usize = 8;

#[derive(Debug, Clone, Default)]
pub(crate) struct Blame {
    pub culprit: Option<Suspect>,
    /// All that are blamed, the culprit first.
    pub suspects: Vec<Suspect>,
    pub origin: Option<Rc<Origin>>,
    /// What a targeted apply should name.
    pub targets: Vec<String>,
}

impl Blame {
    pub(crate) fn is_empty(&self) -> bool {
        self.suspects.is_empty() && self.origin.is_none()
    }

    /// One of the suspects for each expression that names some. The instances of a block share theirs.
    pub(crate) fn one_per_place(&self) -> Vec<&Suspect> {
        let mut places = HashSet::new();
        let place = |suspect: &Suspect| suspect.origin.as_ref().and_then(|origin| origin.site());
        self.suspects.iter().filter(|suspect| places.insert(place(suspect))).collect()
    }

    /// The culprit, or an instance that stands for several of one block.
    pub(crate) fn culprit_or_sibling(&self) -> Option<&Suspect> {
        let first = self.suspects.first()?;
        let is_one_block = self.suspects.iter().all(|other| keyless(&other.address) == keyless(&first.address));
        self.culprit.as_ref().or(is_one_block.then_some(first))
    }

    pub(crate) fn add_targets(&mut self, addresses: impl IntoIterator<Item = String>) {
        for address in addresses {
            if self.targets.len() < MAX_TARGETS && !self.targets.contains(&address) {
                self.targets.push(address);
            }
        }
    }
}
