//! Where the catalogue is silent: a computed attribute that is planned as unchanged, and that its update can move.

use super::forecast::Forecast;
use super::stale::holds_within;
use crate::base::address::resource_type;
use crate::base::path;
use crate::base::shape::{IDENTITY_NAMES, is_counter_name, is_hash};
use crate::base::text::any_glob;
use crate::base::value::Value;
use crate::catalogue::hazards::{Hazard, HazardKind};
use crate::evidence::graph::Graph;
use crate::evidence::observation::Observation;
use crate::evidence::reason::{Fact, reason};
use crate::evidence::sign::Sign;
use crate::evidence::suspect::{PlannedAs, Suspect};
use crate::model::plan::{Action, Values};
use crate::model::trail::Origin;

const HASH_NAMES: [&str; 6] = ["etag", "*hash", "*sha*", "*md5", "*checksum*", "*digest"];
const OTHER_MOVING_NAMES: [&str; 8] =
    ["version_id", "latest_*", "last_*", "*updated*", "*modified*", "*token", "*fingerprint*", "outputs"];

/// The arguments that hold what a service counts the versions of, or hashes.
const CONTENT_NAMES: [&str; 12] = [
    "content",
    "content_base64",
    "*body",
    "*data",
    "*json",
    "*value",
    "values",
    "*definition",
    "*document",
    "*policy",
    "*code",
    "*script",
];

/// A change of these alone hardly ever moves anything.
const TAGS: [&str; 2] = ["*tags*", "*labels"];

/// A shorter text is part of an id by chance.
const SHORTEST_PART: usize = 3;

pub(crate) fn moving_attributes(graph: &Graph<'_>) -> Vec<Forecast> {
    if !graph.has_source() || graph.plan.is_none() {
        return Vec::new();
    }
    let mut forecasts = Vec::new();
    for (victim, trail) in graph.fed_by(&is_unlisted_result) {
        for origin in trail.origins.iter().filter(|origin| is_unlisted_result(origin)) {
            let mut suspects = graph.suspects_at(origin, PlannedAs::Known).into_iter();
            let Some((observation, upstream)) = suspects.find_map(|one| Some((observe(graph, victim, &one)?, one)))
            else {
                continue;
            };
            if graph.takes_value(victim, &trail, origin) {
                let summary = reason!(
                    "{} is planned as unchanged although its resource is updated. If the update changes it, this resource will fail.",
                    &upstream
                );
                forecasts.push(Forecast::new(victim, &origin.feeds, observation.blaming_all(&[upstream]), summary));
            }
        }
    }
    forecasts
}

fn is_unlisted_result(origin: &Origin) -> bool {
    origin.reference().is_some_and(|reference| {
        let is_listed = Hazard::at(HazardKind::Stale, resource_type(&reference.pattern), &reference.path).is_some();
        !reference.is_argument && !reference.path.is_empty() && !is_listed
    })
}

fn observe(graph: &Graph<'_>, victim: &str, upstream: &Suspect) -> Option<Observation> {
    let (address, path) = (&upstream.address, &upstream.path);
    if upstream.action != Some(Action::Update) || !upstream.is_certain || !graph.is_kept(address, path) {
        return None;
    }
    let (values, name) = (graph.planned_values(address)?, path::leaf(path));
    let held = graph.held_text(upstream);
    let copies = graph.known_leaves(victim, &upstream.origin.as_ref()?.feeds);
    let is_copied =
        upstream.surely_feeds() && !held.is_empty() && copies.iter().any(|(_, planned)| holds_within(planned, held));
    let argument = |name: &str| Fact::Instance { address: address.clone(), path: format!(".{name}") };
    if is_copied && let Some(embedded) = embedded_argument(held, values, &|name| graph.may_set(address, name)) {
        return Some(Sign::EmbedsChangedArgument.with(argument(embedded)));
    }
    let changed: Vec<&str> =
        values.changed_arguments().filter(|name| !any_glob(&TAGS, name) && graph.may_set(address, name)).collect();
    let echoed = changed.iter().find(|name| is_copied && graph.loses_text(address, name, held));
    if let Some(echoed) = echoed {
        return Some(Sign::EmbedsChangedArgument.with(argument(echoed)));
    }
    let counts = is_counter_name(&name) && held.parse::<u32>().is_ok();
    let hashes = any_glob(&HASH_NAMES, &name) && is_hash(held);
    let content = changed.iter().find(|name| values.after.get(name).is_some_and(|value| is_content(name, value)));
    if is_copied
        && (counts || hashes)
        && let Some(content) = content
    {
        return Some(Sign::FollowsContent.with(argument(content)));
    }
    let has_moving_name = [&name, path::root(path)].into_iter().any(|name| any_glob(&OTHER_MOVING_NAMES, name));
    let is_of_changed_setting = changed.iter().any(|argument| share_first_word(argument, path::root(path)));
    let is_identity = IDENTITY_NAMES.contains(&path::root(path).to_ascii_lowercase().as_str());
    let is_result_of_content = content.is_some() && !is_identity;
    let may_move = counts || hashes || has_moving_name || is_of_changed_setting || is_result_of_content;
    (may_move && !changed.is_empty()).then(|| Sign::MovingName.into())
}

/// What is counted or hashed, as opposed to a setting. Its name says so, or it is a document.
fn is_content(name: &str, value: &Value) -> bool {
    let is_document = |text: &str| text.trim().contains('\n') || text.starts_with(['{', '[']);
    let is_setting = matches!(value.revealed(), Value::Number(_) | Value::Bool(_));
    !is_setting && (any_glob(&CONTENT_NAMES, name) || value.revealed().as_str().is_some_and(is_document))
}

/// As `stream_enabled` and `stream_label` do.
fn share_first_word(one: &str, other: &str) -> bool {
    one.split('_').next() == other.split('_').next()
}

/// The changed argument whose old value stands in an attribute, where no argument that stays can have put it there.
fn embedded_argument<'v>(held: &str, values: &'v Values, is_configured: &dyn Fn(&str) -> bool) -> Option<&'v str> {
    let old_text = |name: &str| values.before.get(name).and_then(Value::as_str);
    let changed: Vec<&str> = values.changed_arguments().filter(|name| is_configured(name)).collect();
    changed.iter().copied().find(|name| {
        let Some(old) = old_text(name).filter(|old| old.len() >= SHORTEST_PART && held.contains(old)) else {
            return false;
        };
        let mut others = values.before.members().iter().map(|(other, _)| &**other);
        !others.any(|other| {
            !changed.contains(&other) && is_configured(other) && old_text(other).is_some_and(|text| text.contains(old))
        })
    })
}
