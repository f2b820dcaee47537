//! An upstream instance that can have done something to an attribute.

use std::rc::Rc;

use super::reason::Fact;
use super::roster::Actor;
use crate::base::address::resource_type;
use crate::base::path::{self, ANY_KEY};
use crate::base::shape::IDENTITY_NAMES;
use crate::catalogue::copies::CopiedArgument;
use crate::catalogue::providers::stores_verbatim;
use crate::model::plan::Action;
use crate::model::trail::{End, Origin, Passage, Reference};

/// An attribute of an upstream instance, or the instance itself.
#[derive(Debug, Clone)]
pub(crate) struct Suspect {
    pub address: String,
    pub path: String,
    /// What the plan or the log shows being done to it.
    pub action: Option<Action>,
    /// The way from the victim. `None` where no reference links the two.
    pub origin: Option<Rc<Origin>>,
    /// The input proves the link.
    pub is_certain: bool,
}

/// How a run plans an attribute.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PlannedAs {
    /// Its instance is written, and it is planned as known. Without a plan, it can have been.
    Known,
    /// It is known only after apply. Without a plan, it can have been.
    Unknown,
    /// Its data source is read during apply.
    ReadLate,
    /// The same, and it is planned as null. Without a plan, it can have been.
    NullUntilRead,
    /// Its instance is destroyed and not replaced.
    Removed,
    /// It is planned as unchanged, and the plan sets off a hazard by which it changes.
    Stale,
}

impl Suspect {
    pub(crate) fn of(actor: &Actor<'_>, path: &str, origin: &Rc<Origin>) -> Self {
        let is_certain = !matches!(origin.end, End::Gap(_));
        Self {
            action: Some(actor.action),
            origin: Some(Rc::clone(origin)),
            is_certain,
            ..Self::named(actor.address, path)
        }
    }

    /// One that only the source names, with nothing to show what was done to it.
    pub(crate) fn unseen(pattern: &str, path: &str, origin: &Rc<Origin>) -> Self {
        Self { origin: Some(Rc::clone(origin)), ..Self::named(&pattern.replace(ANY_KEY, ""), path) }
    }

    /// One that no reference leads to.
    pub(crate) fn named(address: &str, path: &str) -> Self {
        Self { address: address.to_owned(), path: path.to_owned(), action: None, origin: None, is_certain: false }
    }

    pub(crate) fn resource_type(&self) -> &str {
        resource_type(&self.address)
    }

    pub(crate) fn reference(&self) -> Option<&Reference> {
        self.origin.as_ref()?.reference()
    }

    pub(crate) fn passage(&self) -> Passage {
        self.origin.as_ref().map(|origin| origin.passage).unwrap_or_default()
    }

    /// The local or dynamic block across which the link is only inferred.
    pub(crate) fn gap(&self) -> Option<&String> {
        match &self.origin.as_ref()?.end {
            End::Gap(name) => Some(name),
            _ => None,
        }
    }

    pub(crate) fn is_argument(&self) -> bool {
        self.reference().is_some_and(|reference| reference.is_argument)
    }

    pub(crate) fn is_created(&self) -> bool {
        self.action.is_some_and(Action::creates)
    }

    /// The configuration does not set it, and its resource is created.
    pub(crate) fn is_left_out_of_create(&self) -> bool {
        self.is_created()
            && self.reference().is_some_and(|reference| !reference.is_argument && !reference.path.is_empty())
    }

    /// It only repeats an argument, and is unknown in every plan that changes that.
    pub(crate) fn is_copy_of_argument(&self) -> bool {
        let copy = CopiedArgument::of(self.resource_type());
        stores_verbatim(self.resource_type()) && copy.is_some_and(|copy| copy.attribute == path::root(&self.path))
    }

    /// Without a plan, an update is taken to keep its attributes, but for a copy.
    pub(crate) fn is_unknown_by_action(&self) -> bool {
        self.action != Some(Action::Update) || self.is_copy_of_argument()
    }

    pub(crate) fn is_identity(&self) -> bool {
        IDENTITY_NAMES.contains(&path::leaf(&self.path).as_str())
    }

    /// Its value surely goes into the victim's, by no branch that may not be taken.
    pub(crate) fn surely_feeds(&self) -> bool {
        let passage = self.passage();
        self.is_certain && self.origin.is_some() && !passage.is_conditional && !passage.is_deciding
    }
}

impl From<&Suspect> for Fact {
    fn from(suspect: &Suspect) -> Self {
        Self::Instance { address: suspect.address.clone(), path: suspect.path.clone() }
    }
}

pub(super) fn are_one_instance(suspects: &[Suspect]) -> bool {
    suspects.iter().all(|suspect| suspect.address == suspects[0].address)
}

/// Keeps the items that pass a test, unless none does.
pub(super) fn prefer<T>(items: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if items.len() > 1 && items.iter().any(&test) {
        items.retain(test);
    }
}

/// Whether two attribute names are about the same thing, as `version` and `latest_version` are.
pub(super) fn are_akin(one: &str, other: &str) -> bool {
    let separators = ['_', '-'];
    one.rsplit(separators).next() == other.rsplit(separators).next()
}
