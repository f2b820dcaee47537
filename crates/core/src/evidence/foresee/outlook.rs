//! What will become of a value that the plan does not show.

use std::rc::Rc;

use crate::base::value::Value;
use crate::catalogue::copies::CopiedArgument;
use crate::catalogue::providers::stores_verbatim;
use crate::evidence::changed_text::TELLING_LENGTH;
use crate::evidence::graph::Graph;
use crate::evidence::suspect::{PlannedAs, Suspect};
use crate::model::plan::Action;
use crate::model::trail::Origin;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outlook {
    Stays,
    Open,
    Changes,
}

impl Graph<'_> {
    /// A copy of an argument shows in the plan what it will be, and what is created is new.
    pub(super) fn outlook(&self, source: &Suspect) -> Outlook {
        let argument = CopiedArgument::configured_path(source.resource_type(), &source.path);
        let is_known = self.planned(&source.address, &argument).is_some_and(|given| !given.any(&Value::is_unknown));
        if argument != source.path && is_known {
            return if self.is_kept(&source.address, &argument) { Outlook::Stays } else { Outlook::Changes };
        }
        if source.is_created() { Outlook::Changes } else { Outlook::Open }
    }

    /// What becomes of an unknown argument. A data source that makes its result of its arguments passes theirs on.
    pub(super) fn outlook_of_unknown(&self, address: &str, path: &str) -> Outlook {
        let trail = self.trail(address, path).unwrap_or_default();
        let of_source = |source: &Suspect| match self.feeds(&source.address) {
            Some(inputs) if source.action == Some(Action::Read) && stores_verbatim(source.resource_type()) => {
                let inputs = self.suspects(&inputs, PlannedAs::Unknown);
                inputs.iter().map(|input| self.outlook(input)).fold(Outlook::Open, Outlook::max)
            }
            _ => self.outlook(source),
        };
        let sources = self.suspects(&trail, PlannedAs::Unknown);
        // A value that is only tested for being set is taken, once it is new.
        let choosers = trail.origins.iter().filter(|origin| origin.passage.is_deciding && origin.can_be_unknown());
        let is_taken = |source: &Suspect| {
            let is_itself = |chooser: &Rc<Origin>| {
                chooser
                    .reference()
                    .zip(source.reference())
                    .is_some_and(|(one, own)| one.pattern == own.pattern && one.path == own.path)
            };
            let tests_itself = choosers.clone().count() > 0 && choosers.clone().all(is_itself);
            source.surely_feeds() || tests_itself && !source.passage().is_deciding
        };
        let of_sources = sources.iter().map(|source| if is_taken(source) { of_source(source) } else { Outlook::Open });
        let outlook = of_sources.max().unwrap_or(Outlook::Open);
        if trail.origins.iter().any(|origin| origin.is_always_unknown() && !origin.passage.is_conditional) {
            return Outlook::Changes;
        }
        if trail.reads_outside() || trail.gap().is_some() { outlook.max(Outlook::Open) } else { outlook }
    }

    /// Whether a text stands in the old value of an argument, and will not in the new.
    pub(super) fn loses_text(&self, address: &str, argument: &str, held: &str) -> bool {
        let Some(values) = self.planned_values(address) else { return false };
        let Some((before, after)) = values.before.get(argument).zip(values.after.get(argument)) else { return false };
        let is_holder = |part: &Value| part.primitive_text().is_some_and(|text| text.contains(held));
        if held.len() < TELLING_LENGTH || !before.revealed().any(&is_holder) {
            return false;
        }
        if !after.revealed().any(&Value::is_unknown) {
            return !after.revealed().any(&is_holder);
        }
        // It was the value of something that is made anew.
        let was_held_by = |source: &Suspect| {
            let old = self.planned_values(&source.address).and_then(|values| values.before.revealed_at(&source.path));
            source.is_created() && old.and_then(Value::primitive_text) == Some(held)
        };
        let trail = self.trail(address, &format!(".{argument}")).unwrap_or_default();
        self.suspects(&trail, PlannedAs::Unknown).iter().any(was_held_by)
    }
}
