//! Where the catalogue is silent: an update whose unknown argument has a form that can decide a replacement.

use super::forecast::{Forecast, hazard_sign};
use crate::base::path;
use crate::base::value::Value;
use crate::catalogue::alternatives::Alternative;
use crate::catalogue::hazards::{Exposure, Hazard, HazardKind};
use crate::evidence::graph::Graph;
use crate::evidence::reason::reason;
use crate::evidence::sign::Sign;
use crate::evidence::suspect::{PlannedAs, Suspect, are_akin};
use crate::model::plan::Action;

pub(crate) fn deciding_unknowns(graph: &Graph<'_>) -> Vec<Forecast> {
    if !graph.has_source() {
        return Vec::new();
    }
    let mut forecasts = Vec::new();
    for (victim, values) in graph.written(&|instance| instance.action == Action::Update && instance.has_unknowns) {
        let (address, typed) = (victim.address.as_str(), victim.resource_type());
        let is_open = |name: &&str| {
            let is_listed = Hazard::at(HazardKind::Replacing, typed, &format!(".{name}")).is_some();
            let is_unknown = values.after.get(name).is_some_and(Value::is_unknown);
            is_unknown
                && !is_listed
                && graph.configures(address, name)
                && !Alternative::is_updated_in_place(typed, name)
        };
        let was_unset = |name: &&str| values.before.get(name).is_none_or(Value::is_unset);
        let (unset, set): (Vec<&str>, Vec<&str>) = values.changed_arguments().filter(is_open).partition(was_unset);
        let Some(name) = unset.first() else { continue };
        let path = format!(".{name}");
        let trail = graph.trail(address, &path).unwrap_or_default();
        let sources = graph.traced_suspects(address, &path, &trail, PlannedAs::Unknown);
        let is_chosen = trail.origins.iter().any(|origin| origin.passage.is_deciding);
        let observation = match set.first() {
            Some(other) if is_chosen && switches_for_sure(graph, typed, [name, other], &sources) => {
                hazard_sign(true).noting(Sign::UnknownChoice.with(*name).with(*other).reasons.remove(0))
            }
            Some(other) if is_chosen => Sign::UnknownChoice.with(*name).with(*other),
            _ if sources.iter().any(Suspect::is_created) => Sign::UnknownFirstValue.with(*name),
            _ => continue,
        };
        let summary = reason!(
            "This is planned as an update while {} is unknown. If its value forces a replacement, the apply will fail.",
            &path
        );
        forecasts.push(Forecast::new(address, &path, observation.blaming_all(&sources), summary));
    }
    forecasts
}

/// The switch is known to force a replacement, and the new value fits only the argument that was unset, as an id does.
fn switches_for_sure(graph: &Graph<'_>, typed: &str, [unset, set]: [&str; 2], sources: &[Suspect]) -> bool {
    let lists_both = |hazard: &Hazard| hazard.attributes.contains(&unset) && hazard.attributes.contains(&set);
    let mut hazards = Hazard::of(HazardKind::Exclusive, typed);
    let fits_only_unset = |source: &Suspect| {
        let name = path::leaf(&source.path);
        are_akin(&name, unset) && !are_akin(&name, set)
    };
    hazards.any(|hazard| lists_both(hazard) && graph.exposure(hazard) == Exposure::Exposed)
        && !sources.is_empty()
        && sources.iter().all(fits_only_unset)
}
