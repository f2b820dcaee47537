//! The cure for a replacement that is found only during apply: have the plan announce it.

use super::blocks::{Repetition, block, enclosure, free_resource_name, text};
use super::waiting::catches;
use crate::advice::edit::{Edit, NewValue};
use crate::advice::enclosure::Enclosure;
use crate::advice::obstacle::Obstacle;
use crate::advice::remedy::*;
use crate::advice::subject::Subject;
use crate::base::address::Address;
use crate::base::path;
use crate::base::value::Value;
use crate::evidence::suspect::{PlannedAs, Suspect};
use crate::model::syntax::{Body, Expr, ExprKind};
use crate::model::trail::Origin;

const BESIDE_VICTIM: &str = "`replace_triggered_by`, from Terraform 1.2, plans the replacement up front, where you can review it. \
    The value goes into a `terraform_data`, which triggers nothing in the plan that creates it. So first apply what the value \
    comes from, if the failed apply has not. If this resource must not be destroyed, undo the upstream change instead.";

/// `None` where the value only chooses between others: replacing on every change would destroy more than it must.
pub(crate) fn announced_replacement(subject: &Subject<'_, '_>) -> Option<Remedy> {
    let remedy = Remedy {
        id: RemedyId::Replace,
        title: "Let the plan announce the replacement",
        detail: "`replace_triggered_by`, from Terraform 1.2, plans the replacement up front, where you can review it. It can only name \
            a managed resource of the same module. If this resource must not be destroyed, undo the upstream change instead.",
        new_value: NewValue::Same,
        ..edit()
    };
    let Some(culprit) = &subject.blame.culprit else { return Some(remedy) };
    let victim = Address::scan(subject.address())?;
    if culprit.origin.as_ref().is_some_and(|origin| only_chooses(subject, origin)) {
        return None;
    }
    let culprit = &unknown_input_of_read(subject, culprit).unwrap_or_else(|| culprit.clone());
    let in_reach = reference_in_reach(&victim, culprit);
    let Some(resource) = subject.graph.root().and_then(|root| root.block(victim.text)) else {
        let header = format!("resource {} {}", Value::string(victim.resource_type), Value::string(victim.name));
        let snippet =
            |list| format!("{header} {{\n  # ...\n  lifecycle {{\n    replace_triggered_by = [{list}]\n  }}\n}}");
        return Some(Remedy { edits: Ok(Vec::from_iter(in_reach.map(snippet).map(Edit::Declare))), ..remedy });
    };
    Some(match in_reach {
        Some(reference) if exists_for_every_instance(subject, culprit, resource) => {
            Remedy { edits: triggered_by(resource, &reference).map(|edit| vec![edit]), ..remedy }
        }
        _ => Remedy {
            method: "beside-victim",
            detail: BESIDE_VICTIM,
            edits: beside_victim(subject, &victim, resource),
            ..remedy
        },
    })
}

/// `replace_triggered_by` cannot name a data source, but it can name the one resource that the read waited for.
fn unknown_input_of_read(subject: &Subject<'_, '_>, culprit: &Suspect) -> Option<Suspect> {
    if !Address::scan(&culprit.address)?.is_data() {
        return None;
    }
    let mut inputs = subject.graph.suspects(&*subject.graph.feeds(&culprit.address)?, PlannedAs::Unknown);
    let only = inputs.pop()?;
    (inputs.is_empty() && only.surely_feeds()).then_some(only)
}

fn only_chooses(subject: &Subject<'_, '_>, origin: &Origin) -> bool {
    let is_same_value =
        |other: &Origin| other.feeds == origin.feeds && other.site() == origin.site() && !other.passage.is_deciding;
    origin.passage.is_deciding
        && !subject
            .graph
            .feeds(subject.address())
            .is_some_and(|trail| trail.origins.iter().any(|other| is_same_value(other)))
}

/// The culprit's attribute as `replace_triggered_by` can name it, for every instance of the victim.
fn reference_in_reach(victim: &Address<'_>, culprit: &Suspect) -> Option<String> {
    let upstream =
        Address::scan(&culprit.address).filter(|upstream| upstream.module == victim.module && !upstream.is_data())?;
    let key = match path::steps(upstream.key).pop() {
        Some(path::Step::Index(_)) if upstream.key == victim.key && victim.key != "[0]" => "[count.index]",
        Some(path::Step::Key(_)) if upstream.key == victim.key => "[each.key]",
        Some(_) if !victim.key.is_empty() => return None,
        _ => upstream.key,
    };
    Some(format!("{}{key}{}", upstream.local, culprit.path))
}

/// Terraform refuses to plan where `replace_triggered_by` names an instance that is not there.
fn exists_for_every_instance(subject: &Subject<'_, '_>, culprit: &Suspect, victim: &Body) -> bool {
    let graph = subject.graph;
    let repetition = |resource: &Body| Repetition::like(graph, resource).map(|repetition| repetition.line);
    match graph.root().and_then(|root| root.block(&culprit.address)).map(repetition) {
        Some(Ok(None)) => true,
        Some(Ok(line)) => repetition(victim).is_ok_and(|own| own == line),
        _ => false,
    }
}

fn triggered_by(resource: &Body, reference: &str) -> Result<Edit, Obstacle> {
    let line = format!("replace_triggered_by = [{reference}]");
    let (block, lines) = match resource.blocks_named("lifecycle").next() {
        Some(lifecycle) if lifecycle.body.sets("replace_triggered_by") => return Err(Obstacle::Form),
        Some(lifecycle) => (lifecycle.body.site, line),
        None => (resource.site, format!("lifecycle {{\n  {line}\n}}")),
    };
    Ok(Edit::Append { block: block.ok_or(Obstacle::Form)?, lines })
}

/// A `terraform_data` with the victim's instances holds the value as the victim's own block names it.
fn beside_victim(subject: &Subject<'_, '_>, victim: &Address<'_>, resource: &Body) -> Result<Vec<Edit>, Obstacle> {
    let (graph, after) = (subject.graph, resource.site.ok_or(Obstacle::Form)?);
    let sites =
        subject.blame.origin.iter().flat_map(|origin| &origin.hops).filter_map(|hop| hop.place.as_ref()?.site());
    let place =
        sites.filter(|site| after.contains(*site)).find_map(|site| enclosure(graph, site)).ok_or(Obstacle::Form)?;
    let value = text(graph, with_guards(&place).ok_or(Obstacle::Form)?.site).ok_or(Obstacle::Form)?;
    let name = free_resource_name(place.module, "terraform_data", &format!("{}_source", victim.name));
    let repetition = Repetition::like(graph, resource)?;
    let comment = format!(
        "# A new value can force the replacement of `{}`,\n# which its provider sees only once the value is known.",
        victim.local
    );
    let groups = [Vec::from_iter(repetition.line), vec![format!("triggers_replace = {value}")]];
    Ok(vec![
        triggered_by(resource, &format!("terraform_data.{name}{}", repetition.key))?,
        Edit::AddBlock { after, text: block(&format!("{comment}\nresource \"terraform_data\" \"{name}\""), &groups) },
    ])
}

/// An expression can fail outside the branch, `try` or loop that it stands in, so those go along. A `dynamic` block cannot.
fn with_guards<'a>(place: &Enclosure<'a>) -> Option<&'a Expr> {
    let site = place.expression.site?;
    let guards = |outer: &&&Expr| match &outer.kind {
        ExprKind::Conditional(parts) => !parts[0].site.is_some_and(|condition| condition.contains(site)),
        ExprKind::For(_) => true,
        _ => catches(outer),
    };
    let is_reference = !place.expression.names().is_empty();
    (is_reference && place.iterators().is_empty())
        .then(|| *place.ancestors.iter().find(guards).unwrap_or(&place.expression))
}
