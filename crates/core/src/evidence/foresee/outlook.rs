//! What will become of a value that the plan does not show.

use std::rc::Rc;

use crate::base::value::Value;
use crate::catalogue::copies::CopiedArgument;
use crate::catalogue::providers::stores_verbatim;
use crate::evidence::changed_text::TELLING_LENGTH;
use crate::evidence::graph::Graph;
use crate::evidence::suspect::{PlannedAs, Suspect};
use crate::model::plan::Action;
use crate::model::trail::{Origin, Trail};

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

    /// What becomes of an unknown argument.
    pub(super) fn outlook_of_unknown(&self, address: &str, path: &str) -> Outlook {
        let trail = self.trail(address, path).unwrap_or_default();
        if trail.origins.iter().any(|origin| origin.is_always_unknown() && !origin.passage.is_conditional) {
            return Outlook::Changes;
        }
        let of_source = |source: &Suspect| {
            let is_taken = source.surely_feeds() || is_only_tested_for_being_set(source, &trail);
            if is_taken { self.outlook_through_read(source) } else { Outlook::Open }
        };
        let outlook = self.suspects(&trail, PlannedAs::Unknown).iter().map(of_source).max().unwrap_or(Outlook::Open);
        if trail.reads_outside() || trail.gap().is_some() { outlook.max(Outlook::Open) } else { outlook }
    }

    /// A data source that makes its result of its arguments passes theirs on.
    fn outlook_through_read(&self, source: &Suspect) -> Outlook {
        let is_made_of_arguments = source.action == Some(Action::Read) && stores_verbatim(source.resource_type());
        if is_made_of_arguments && let Some(trail) = self.feeds(&source.address) {
            let inputs = self.suspects(&trail, PlannedAs::Unknown);
            return inputs.iter().map(|input| self.outlook(input)).fold(Outlook::Open, Outlook::max);
        }
        self.outlook(source)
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

/// The value stands in a branch, and every unknown that chooses the branch is that same value. Once it is new, it is taken.
fn is_only_tested_for_being_set(source: &Suspect, trail: &Trail) -> bool {
    let Some(own) = source.reference() else { return false };
    let choosers: Vec<&Rc<Origin>> =
        trail.origins.iter().filter(|origin| origin.passage.is_deciding && origin.can_be_unknown()).collect();
    let is_itself = |chooser: &&Rc<Origin>| {
        chooser.reference().is_some_and(|one| one.pattern == own.pattern && one.path == own.path)
    };
    !source.passage().is_deciding && !choosers.is_empty() && choosers.iter().all(is_itself)
}
