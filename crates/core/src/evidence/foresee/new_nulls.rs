//! The older SDK plans what a create leaves out as null, and often stores it as empty, 0 or false.

use std::collections::HashMap;

use super::forecast::Forecast;
use crate::base::address::resource_type;
use crate::base::path;
use crate::base::value::Value;
use crate::catalogue::hazards::{Exposure, Hazard, HazardKind};
use crate::catalogue::providers::stores_verbatim;
use crate::evidence::graph::Graph;
use crate::evidence::reason::{Fact, reason};
use crate::evidence::sign::Sign;
use crate::evidence::suspect::{PlannedAs, Suspect};
use crate::evidence::unknown_inputs::may_hide_null;
use crate::model::plan::Action;
use crate::model::trail::Origin;

/// What state shows of an attribute, in another object of the type that leaves it out.
#[derive(Clone, Copy)]
enum Precedent<'a> {
    Filled { address: &'a str },
    KeptNull,
    NotShown,
}

pub(crate) fn nulls_passed_on(graph: &Graph<'_>) -> Vec<Forecast> {
    if !graph.has_source() || graph.plan.is_none() {
        return Vec::new();
    }
    let is_new_null =
        |one: &Suspect| one.is_created() && graph.planned(&one.address, &one.path).is_some_and(Value::is_null);
    let (mut forecasts, mut precedents) = (Vec::new(), HashMap::new());
    for (victim, trail) in graph.fed_by(&may_be_rewritten) {
        let mut found = Vec::new();
        for origin in trail.origins.iter().filter(|origin| may_be_rewritten(origin) && !origin.passage.is_deciding) {
            let Some(upstream) = graph.suspects_at(origin, PlannedAs::Known).into_iter().find(is_new_null) else {
                continue;
            };
            if !holds_null(graph, victim, &origin.feeds) || graph.is_ignored(victim, &trail, &origin.feeds) {
                continue;
            }
            let attribute = (upstream.resource_type().to_owned(), upstream.path.clone());
            let observation = match *precedents.entry(attribute).or_insert_with(|| precedent(graph, &upstream)) {
                Precedent::KeptNull => continue,
                Precedent::Filled { address } if upstream.surely_feeds() => {
                    Sign::NewNullWasFilled.with(&upstream).with(Fact::instance(address))
                }
                _ if upstream.surely_feeds() && is_zeroed(graph, &upstream) => Sign::NewNullIsZeroed.with(&upstream),
                _ => Sign::NewNullPassedOn.with(&upstream),
            };
            let summary = reason!(
                "{} is planned as null. If its create stores it as empty, 0 or false, this resource will fail.",
                &upstream
            );
            found.push(Forecast::new(victim, &origin.feeds, observation.blaming_all(&[upstream]), summary));
        }
        forecasts.extend(found.into_iter().min_by_key(|one| one.observation.sign == Sign::NewNullPassedOn));
    }
    forecasts
}

fn may_be_rewritten(origin: &Origin) -> bool {
    let reference = origin.reference();
    reference.is_some_and(|reference| !reference.path.is_empty() && !stores_verbatim(resource_type(&reference.pattern)))
}

fn is_zeroed(graph: &Graph<'_>, upstream: &Suspect) -> bool {
    let mut hazards = Hazard::all_at(HazardKind::Zeroed, upstream.resource_type(), &upstream.path);
    hazards.any(|hazard| graph.exposure(hazard) == Exposure::Exposed)
}

fn holds_null(graph: &Graph<'_>, victim: &str, path: &str) -> bool {
    let planned = graph.planned_values(victim).map(|values| values.after.all_at(path)).unwrap_or_default();
    planned.iter().any(|(_, value)| value.any(&may_hide_null))
}

/// A refresh fills in an empty collection, which the create leaves null. So only a plain value shows what a create does.
fn precedent<'a>(graph: &Graph<'a>, upstream: &Suspect) -> Precedent<'a> {
    const MAX_LOOKED_AT: usize = 16;
    let Some(plan) = graph.plan else { return Precedent::NotShown };
    let of_type = plan.instances.iter().filter(|instance| instance.resource_type() == upstream.resource_type());
    for instance in of_type.filter(|instance| instance.action != Action::Create).take(MAX_LOOKED_AT) {
        match plan.values(instance).before.at(&upstream.path) {
            Some(held) if held.is_null() || held.is_collection() => return Precedent::KeptNull,
            Some(held) if held.is_zero() && !graph.configures(&instance.address, path::root(&upstream.path)) => {
                return Precedent::Filled { address: &instance.address };
            }
            _ => {}
        }
    }
    Precedent::NotShown
}
