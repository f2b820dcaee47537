//! A planned field that the server is known to store in another form. The apply fails after it has written the object.

use super::forecast::{Forecast, hazard_sign};
use crate::catalogue::hazards::{Exposure, Hazard, HazardKind};
use crate::evidence::graph::Graph;
use crate::evidence::reason::{Reason, reason};
use crate::evidence::server::{RestatedField, restated_fields};

pub(crate) fn respelt_quantities(graph: &Graph<'_>) -> Vec<Forecast> {
    forecasts(graph, HazardKind::Quantity, |field| {
        reason!(
            "The server stores {} as {}, so the apply will fail after it has written the object.",
            field.given,
            &field.stored
        )
    })
}

pub(crate) fn omitted_fields(graph: &Graph<'_>) -> Vec<Forecast> {
    forecasts(graph, HazardKind::Omitted, |field| {
        reason!(
            "The server leaves a field out when it is {}, so the apply will fail after it has written the object.",
            field.given
        )
    })
}

pub(crate) fn assigned_fields(graph: &Graph<'_>) -> Vec<Forecast> {
    forecasts(graph, HazardKind::Assigned, |field| {
        reason!(
            "The server does not leave {} empty, so the apply will fail after it has written the object.",
            &field.path
        )
    })
}

pub(crate) fn dropped_fields(graph: &Graph<'_>) -> Vec<Forecast> {
    forecasts(graph, HazardKind::Dropped, |field| {
        reason!("The server never returns {}, so the apply will fail after it has written the object.", &field.path)
    })
}

fn forecasts(graph: &Graph<'_>, kind: HazardKind, summary: fn(&RestatedField<'_>) -> Reason) -> Vec<Forecast> {
    let mut forecasts = Vec::new();
    for (victim, values) in graph.written(&|instance| Hazard::of(kind, instance.resource_type()).next().is_some()) {
        let fields = restated_fields(kind, victim.resource_type(), &values.after);
        let Some(field) = fields.iter().find(|field| graph.exposure(field.hazard) != Exposure::Spared) else {
            continue;
        };
        let mut observation = hazard_sign(field.hazard.certain).noting(reason!("The plan sets {}.", &field.path));
        let trail = graph.trail(&victim.address, &field.path).unwrap_or_default();
        if let Some(origin) = trail.origin_of_value(Some(field.given)) {
            observation = observation.along(origin);
        }
        let forecast = Forecast::new(&victim.address, &field.path, observation, summary(field));
        forecasts.push(Forecast { fails_after_writing: true, url: field.hazard.source, ..forecast });
    }
    forecasts
}
