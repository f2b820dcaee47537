//! The cure for a resource that has a list of the fields which its server may change: add the field to it.

use crate::advice::edit::Edit;
use crate::advice::obstacle::Obstacle;
use crate::advice::remedy::*;
use crate::advice::subject::Subject;
use crate::base::path::{self, Step};
use crate::base::quote::quote;
use crate::base::text::code_list;
use crate::catalogue::copies::CopiedArgument;
use crate::evidence::reason::Fact;

/// The method that exempts more than the field, since that lies in a list.
pub(crate) const WHOLE_LIST: &str = "whole-list";

pub(crate) fn exempted(subject: &Subject<'_, '_>, paths: &[&str]) -> Option<Remedy> {
    let copy = CopiedArgument::of(subject.resource_type())?;
    let argument = copy.exempted_by?;
    let mut fields: Vec<String> = copy.exempt_by_default.iter().map(|field| (*field).to_owned()).collect();
    for path in paths {
        let field = field(copy, path)?;
        if !fields.contains(&field) {
            fields.push(field);
        }
    }
    // The default list has not helped, or is not in force.
    let block = subject.graph.root().and_then(|root| root.block(subject.address()));
    if fields.len() == copy.exempt_by_default.len() && block.is_some_and(|block| !block.sets(argument)) {
        return None;
    }
    let list = format!("[{}]", fields.iter().map(|field| quote(field)).collect::<Vec<_>>().join(", "));
    let change = match block {
        Some(block) if block.sets(argument) => None,
        Some(block) => block.site.map(|block| Edit::Append { block, lines: format!("{argument} = {list}") }),
        None => {
            Some(Edit::Set { address: subject.address().to_owned(), path: format!(".{argument}"), expression: list })
        }
    };
    let remedy = Remedy {
        id: RemedyId::ComputedFields,
        title: "List the field in {argument}",
        detail: "The provider then accepts what the server returns there. The list replaces the default one, so it holds {fields}.",
        risk: Caution,
        cost: "Plans no longer show when such a field drifts from what you configured.",
        edits: change.map(|change| vec![change]).ok_or(Obstacle::Form),
        ..edit()
    };
    let remedy = remedy.with("argument", argument).with("fields", Fact::Words(code_list(&fields, 8)));
    if paths.iter().all(|path| first_index(&path::steps(path)).is_none()) {
        return Some(remedy);
    }
    Some(Remedy {
        method: WHOLE_LIST,
        title: "Put the list that holds the field in {argument}",
        cost: "Plans no longer show, or undo, a drift anywhere in that list. When you change it, they show all of it as unknown.",
        ..remedy
    })
}

/// The list takes no key of a map, so the whole map is named. An index names one element, and the next one would fail
/// again, so the whole list is.
fn field(copy: &CopiedArgument, path: &str) -> Option<String> {
    let steps = path::steps(path);
    if path::root(path) != copy.attribute && path::root(path) != copy.argument {
        return None;
    }
    let end = first_index(&steps).unwrap_or(steps.len() - usize::from(path.ends_with("\"]")));
    let inner = steps.get(1..end).filter(|inner| !inner.is_empty())?;
    Some(path::written(inner).trim_start_matches('.').to_owned())
}

fn first_index(steps: &[Step<'_>]) -> Option<usize> {
    steps.iter().position(|step| matches!(step, Step::Index(_)))
}
