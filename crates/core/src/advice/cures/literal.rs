//! Cures for a value that comes back in another form: write it in that form, where it is written.

use super::blocks::{as_operand, enclosure, text};
use crate::advice::edit::{Edit, NewValue};
use crate::advice::obstacle::Obstacle;
use crate::advice::remedy::*;
use crate::advice::subject::Subject;
use crate::base::value::Value;
use crate::base::{address, path};
use crate::catalogue::alternatives::{Alternative, AlternativeKind};
use crate::catalogue::copies::CopiedArgument;
use crate::model::syntax::{ExprKind, Site};
use crate::model::trail::{End, Trail};

/// A longer value is no use to copy.
const MAX_VALUE_BYTES: usize = 2000;

/// An attribute, and the value that it should be given.
pub(crate) struct Respelling<'r> {
    pub address: &'r str,
    pub path: &'r str,
    pub trail: Option<&'r Trail>,
    pub before: Option<&'r Value>,
    /// `None` if the input does not show all of it.
    pub after: Option<&'r Value>,
}

/// Gives every attribute its later value: at the literal that has the earlier one, or else as a snippet.
pub(crate) fn respelt(subject: &Subject<'_, '_>, all: &[Respelling<'_>], remedy: Remedy) -> Remedy {
    if all.iter().any(Respelling::never_settles) {
        return left_out(remedy);
    }
    let remedy = Remedy { new_value: Respelling::meant(subject, all), ..remedy };
    if subject.graph.root().is_some() {
        return Remedy { edits: all.iter().map(|one| one.in_source(subject)).collect(), ..remedy };
    }
    // A path that ends in an index is an element that appeared or moved, which no one line sets.
    let is_settable = |one: &&Respelling<'_>| !one.path.is_empty() && (one.after.is_some() || one.before.is_none());
    Remedy { edits: Ok(all.iter().filter(is_settable).map(Respelling::as_snippet).collect()), ..remedy }
}

impl Respelling<'_> {
    /// The arguments that are meant to get another value.
    pub(super) fn meant(subject: &Subject<'_, '_>, all: &[Self]) -> NewValue {
        let argument = |one: &Self| path::root(&one.configured_path()).to_owned();
        let address = all.first().map_or(subject.address(), |one| one.address).to_owned();
        NewValue::Other { address, arguments: all.iter().map(argument).collect() }
    }

    /// With null in its place, every later plan would show an update.
    pub(super) fn never_settles(&self) -> bool {
        let copy = CopiedArgument::of(address::resource_type(self.address));
        copy.is_some_and(|copy| copy.replans_null) && self.after.is_some_and(Value::is_null)
    }

    fn configured_path(&self) -> String {
        CopiedArgument::configured_path(address::resource_type(self.address), self.path)
    }

    fn later_text(&self) -> Option<String> {
        let after = self.after.filter(|after| !after.any(&|part| part.is_unknown() || part.is_sensitive()))?;
        Some(after.to_string()).filter(|text| text.len() <= MAX_VALUE_BYTES)
    }

    fn as_snippet(&self) -> Edit {
        let expression = self.later_text().unwrap_or("<THE_VALUE_THAT_CAME_BACK>".to_owned());
        Edit::Set { address: self.address.to_owned(), path: self.configured_path(), expression }
    }

    /// The value is edited where it arises: at the one literal that has it.
    fn in_source(&self, subject: &Subject<'_, '_>) -> Result<Edit, Obstacle> {
        let (trail, text) = self.trail.zip(self.later_text()).ok_or(Obstacle::Choice)?;
        let literals: Vec<_> = trail.origins.iter().filter(|origin| origin.is_literal(self.before)).collect();
        let is_given =
            trail.origins.iter().any(|origin| matches!(origin.end, End::Variable) && !origin.passage.is_altered);
        match literals[..] {
            // A root variable's own default may not be the value that was given. One in its type fills what was left out.
            [only, ..]
                if literals.iter().all(|other| other.site() == only.site())
                    && !(is_given && is_default(subject, only.site())) =>
            {
                Ok(Edit::Replace { site: only.site().ok_or(Obstacle::Form)?, text })
            }
            _ if is_given => Err(Obstacle::GivenOutside),
            [] if trail.is_configured || path::steps(self.path).len() > 1 => Err(Obstacle::Form),
            [] if !self.address.contains('[') => {
                let block =
                    subject.graph.root().and_then(|root| root.block(self.address)?.site).ok_or(Obstacle::Form)?;
                Ok(Edit::Append { block, lines: format!("{} = {text}", path::root(self.path)) })
            }
            _ => Err(Obstacle::Shared),
        }
    }
}

fn is_default(subject: &Subject<'_, '_>, site: Option<Site>) -> bool {
    let default = site.and_then(|site| enclosure(subject.graph, site)?.block?.value("default")?.site);
    default.zip(site).is_some_and(|(default, site)| default.contains(site))
}

/// It has no edit: only the user knows whether the field, its parent or a list's element should go.
fn left_out(remedy: Remedy) -> Remedy {
    Remedy {
        edits: Err(Obstacle::Choice),
        method: "left-out",
        title: "Leave the field out, and do not set it to null",
        detail: "The server does not store it. With null in its place the apply passes, but every later plan shows an update.",
        ..remedy
    }
}

/// `jsonencode(jsondecode(…))` round the expression that gives the attribute its value.
pub(crate) fn normalised_json(subject: &Subject<'_, '_>) -> Remedy {
    let graph = subject.graph;
    let trail = graph.trail(subject.address(), subject.path);
    let edit_in_source = || {
        let trail = trail.as_ref().ok_or(Obstacle::Form)?;
        // Where instances share the argument's expression, the others can hold a text that is no document.
        let is_shared = subject.address().contains('[') && trail.definitions.len() > 1;
        let site =
            *if is_shared { trail.definitions.last() } else { trail.definitions.first() }.ok_or(Obstacle::Form)?;
        if is_shared && trail.origins.len() > 1 {
            return Err(Obstacle::Shared);
        }
        let file = &graph.material.source.files[site.file];
        let given = file.at(site);
        // A heredoc's closing word must end its line.
        let end = if given.contains("<<") { format!("\n{}", file.indentation(site)) } else { String::new() };
        Ok(vec![Edit::Replace { site, text: format!("jsonencode(jsondecode({given}{end}))") }])
    };
    let snippet = || Edit::Set {
        address: subject.address().to_owned(),
        path: CopiedArgument::configured_path(subject.resource_type(), subject.path),
        expression: "jsonencode(jsondecode(<CURRENT_EXPRESSION>))".to_owned(),
    };
    Remedy {
        id: RemedyId::Jsonencode,
        title: "Normalise the document with `jsonencode(jsondecode(…))`",
        detail: "Decoding and encoding gives one spelling, compact and with sorted keys, however the text was laid out.",
        edits: if graph.root().is_some() { edit_in_source() } else { Ok(vec![snippet()]) },
        new_value: subject.own_argument(),
        ..edit()
    }
}

/// Gives a field that the server never returns in the form that it does return.
pub(crate) fn in_returned_form(subject: &Subject<'_, '_>) -> Option<Remedy> {
    let (graph, path) = (subject.graph, CopiedArgument::configured_path(subject.resource_type(), subject.path));
    let row =
        Alternative::of(AlternativeKind::ReturnedForm, subject.resource_type(), path.strip_prefix('.')?).next()?;
    let trail = graph.trail(subject.address(), &path);
    let edits_in_source = || {
        let site = *trail.as_ref()?.definitions.first()?;
        let enclosure = enclosure(graph, site)?;
        // The field can be set already, here or in another map that is merged with this one.
        let is_merged =
            enclosure.ancestors.iter().any(|outer| matches!(&outer.kind, ExprKind::Call(name, _) if name == "merge"));
        if is_merged || enclosure.parent()?.member(row.name).is_some() {
            return None;
        }
        let given = text(graph, Some(site))?;
        let given = as_operand(enclosure.expression, given);
        let key = Edit::Replace { site: enclosure.key()?.site?, text: row.name.to_owned() };
        Some(vec![key, Edit::Replace { site, text: row.expression.replace("{}", &given) }])
    };
    let remedy = Remedy {
        method: "returned-form",
        title: "Give {field} as {instead}",
        detail: "The setting is in force: the server only returns it as {instead}. Write it as {form}, which stores the same.",
        risk: Safe,
        cost: NO_COST,
        edits: edits_in_source().ok_or(Obstacle::Form),
        new_value: NewValue::Same,
        ..match_value()
    };
    Some(
        remedy
            .with("field", path.rsplit('.').next().unwrap_or(""))
            .with("instead", row.name)
            .with("form", &row.expression.replace("{}", "…")),
    )
}
