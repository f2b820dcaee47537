//! A diagnostic, with what several rules would each work out.

use std::ops::Deref;
use std::rc::Rc;

use super::graph::{Graph, Question};
use crate::base::path::{self, Step};
use crate::base::value::Value;
use crate::diff::{Relation, Spacing, differing_leaves, relation};
use crate::model::diagnostic::Diagnostic;
use crate::model::plan::Action;
use crate::model::trail::{End, Trail};
use crate::report::{Change, Kind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Leading,
    /// Another symptom explains it.
    Fallout,
    /// It is from an earlier attempt.
    Earlier,
}

pub(crate) struct Symptom<'a> {
    pub diagnostic: &'a Diagnostic,
    pub relation: Option<Relation>,
    /// The attribute's own name, in lower case.
    pub leaf: String,
    pub role: Role,
    /// Where the part that differed comes from, if any input records that.
    pub trail: Option<Rc<Trail>>,
}

impl Deref for Symptom<'_> {
    type Target = Diagnostic;

    fn deref(&self) -> &Diagnostic {
        self.diagnostic
    }
}

/// The steps that all differences between two values lie under. Providers sort lists, so an index says nothing.
fn differing_part(before: &Value, after: &Value) -> Vec<Step<'static>> {
    let mut shared: Option<Vec<Step<'static>>> = None;
    differing_leaves(before, after, &mut Vec::new(), &mut |steps| {
        let steps = steps.iter().map(|step| if matches!(step, Step::Key(_)) { step.clone() } else { Step::Any });
        match &mut shared {
            Some(shared) => shared.truncate(shared.iter().zip(steps).take_while(|(one, other)| *one == other).count()),
            None => shared = Some(steps.collect()),
        }
    });
    shared.unwrap_or_default()
}

impl<'a> Symptom<'a> {
    pub(super) fn new(diagnostic: &'a Diagnostic, role: Role) -> Self {
        let relation = diagnostic.values().map(|(before, after)| relation(before, after, diagnostic.spacing()));
        Self { diagnostic, relation, leaf: path::leaf(&diagnostic.path), role, trail: None }
    }

    pub(super) fn trace(&mut self, graph: &Graph<'_>) {
        let Some(address) = self.address.as_deref() else { return };
        let whole = Question::about(Some(&self.path));
        let mut narrow = Question::about(Some(&self.path));
        if let Some((before, after)) = self.values().filter(|_| self.kind != Kind::InconsistentFunctionResult) {
            let document = |value: &Value| Value::from_document(value.primitive_text()?);
            narrow.part = differing_part(before, after);
            narrow.document_part =
                document(before).zip(document(after)).map(|(old, new)| differing_part(&old, &new)).unwrap_or_default();
        }
        let is_narrowed = !narrow.part.is_empty() || !narrow.document_part.is_empty();
        let moves = |trail: &Rc<Trail>| trail.origins.iter().any(|origin| !matches!(origin.end, End::Constant(_)));
        // A provider can have added the part that differs, and then no expression gives it.
        let narrowed = is_narrowed.then(|| graph.ask(address, &narrow).filter(moves)).flatten();
        self.trail = narrowed.or_else(|| graph.ask(address, &whole));
    }

    pub(crate) fn root(&self) -> &str {
        path::root(&self.path)
    }

    /// Both values as text, for comparing only: they can be sensitive.
    pub(crate) fn texts(&self) -> Option<(&str, &str)> {
        let (before, after) = self.values()?;
        before.primitive_text().zip(after.primitive_text())
    }

    /// Two values that are both set, and really differ.
    pub(crate) fn is_swap(&self) -> bool {
        let is_set = |value: Option<&Value>| value.is_none_or(|value| !value.is_unset());
        self.change() == Change::ValueChanged && is_set(self.before()) && is_set(self.after()) && !self.is_cosmetic()
    }

    /// Null or empty, then a real value.
    pub(crate) fn is_filled(&self) -> bool {
        let was_unset = self.before().is_some_and(Value::is_unset);
        self.change() == Change::ValueChanged && was_unset && !self.is_cosmetic()
    }

    /// A real value, then null or empty.
    pub(crate) fn is_emptied(&self) -> bool {
        let is_unset = self.after().is_some_and(Value::is_unset);
        self.change() == Change::ValueChanged && is_unset && !self.is_cosmetic()
    }

    pub(crate) fn was_null(&self) -> bool {
        self.before().is_some_and(Value::is_null)
    }

    pub(crate) fn is_cosmetic(&self) -> bool {
        self.relation.is_some_and(Relation::is_cosmetic)
    }

    /// The whole object is gone, as opposed to one block of it.
    pub(crate) fn is_absent(&self) -> bool {
        self.change() == Change::ObjectVanished && self.path.is_empty()
    }

    pub(crate) fn counts(&self) -> Option<(u64, u64)> {
        let count = |value: Option<&Value>| value?.primitive_text()?.parse().ok();
        count(self.before()).zip(count(self.after())).filter(|_| self.change() == Change::LengthChanged)
    }

    pub(crate) fn actions(&self) -> Option<(Action, Action)> {
        let action = |value: Option<&Value>| value?.as_str().map(Action::named);
        action(self.before()).zip(action(self.after())).filter(|_| self.change() == Change::ActionChanged)
    }

    /// The set element that has no counterpart.
    pub(crate) fn element(&self) -> Option<&Value> {
        self.before().or(self.after()).filter(|_| self.change() == Change::SetElementUncorrelated)
    }
}

impl Diagnostic {
    pub(crate) fn spacing(&self) -> Spacing {
        if self.sentence.condition.is_wrapped { Spacing::Lossy } else { Spacing::Exact }
    }
}
