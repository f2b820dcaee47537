//! A known value taken from an attribute that its resource changes without saying so.

use std::collections::{BTreeMap, HashSet};

use super::cures;
use crate::base::text::any_glob;
use crate::catalogue::facts::Merged;
use crate::catalogue::hazards::{Exposure, Rewritten, Stale};
use crate::evidence::suspects::are_akin;
use crate::rules::prelude::*;

/// An attribute of a victim, the upstream attribute that it holds, and whether it holds exactly that.
type Exposed = (String, Suspect, bool);

pub(super) fn stale(graph: &Graph<'_>, forecasts: &mut Vec<Forecast>) {
    let Some(plan) = graph.plan else { return from_source(graph, forecasts) };
    let updated = plan.instances.iter().filter(|instance| instance.action == Action::Update);
    let mut stale: Vec<(&str, &str)> = Vec::new();
    for instance in updated {
        let typed = instance.resource_type();
        let of_type = Stale::all().iter().filter(|row| row.resource == typed);
        for attribute in of_type.flat_map(|row| row.attributes) {
            let is_new = !stale.contains(&(typed, attribute));
            stale.extend(
                (is_new && graph.stale_hazard(&instance.address, &format!(".{attribute}")).is_some())
                    .then_some((typed, *attribute)),
            );
        }
    }
    if stale.is_empty() {
        return;
    }
    let is_of_stale_type = |address: &str| stale.iter().any(|(typed, _)| *typed == resource_type(address));
    let may_be_stale = |origin: &Origin| {
        origin.reference().map_or(matches!(origin.end, End::Gap(_)), |reference| is_of_stale_type(&reference.pattern))
    };
    for (victim, trail) in fed_by(graph, true, &may_be_stale) {
        let origins: Vec<_> = trail
            .origins
            .iter()
            .filter(|origin| may_be_stale(origin) && !origin.passage.is_deciding)
            .cloned()
            .collect();
        let mut exposed = exposed_by(graph, victim, &trail, &origins, &stale);
        exposed.retain(|(path, ..)| !is_ignored(graph, victim, &trail, path));
        forecasts.extend(
            exposed.into_iter().take(MAX_PER_RESOURCE).filter_map(|one| stale_forecast(graph, victim, &trail, one)),
        );
    }
}

fn exposed_by(
    graph: &Graph<'_>,
    victim: &str,
    trail: &Trail,
    origins: &[Rc<Origin>],
    stale: &[(&str, &str)],
) -> Vec<Exposed> {
    let (mut found, mut paths): (Vec<Exposed>, _) = (Vec::new(), HashSet::new());
    let mut by_feeds: BTreeMap<&str, Vec<Rc<Origin>>> = BTreeMap::new();
    origins.iter().for_each(|origin| by_feeds.entry(&origin.feeds).or_default().push(Rc::clone(origin)));
    let is_stale = |suspect: &Suspect| graph.stale_hazard(&suspect.address, &suspect.path).is_some();
    for (feeds, mut origins) in by_feeds {
        let leaves = known_leaves(graph, victim, feeds);
        origins.truncate(MAX_PER_RESOURCE);
        for (path, value) in &leaves {
            let carrier = graph.traced_carriers(victim, path, &origins, value).into_iter().find(is_stale);
            found.extend(carrier.filter(|_| paths.insert(path.clone())).map(|carrier| (path.clone(), carrier, true)));
        }
        for suspect in origins.iter().flat_map(|origin| graph.suspects_at(origin, Fate::GoingStale)) {
            let held = graph.planned(&suspect.address, &suspect.path).and_then(Value::primitive_text).unwrap_or("");
            // A short version is part of many strings by chance, unless the reference is all that the argument has.
            let is_sole = trail.is_from_source || origins.len() == 1 && leaves.len() == 1;
            let holding = leaves.iter().find(|(_, value)| {
                (is_sole || held.len() >= 8) && value.primitive_text().is_some_and(|text| text.contains(held))
            });
            let leaf = holding.or(leaves
                .first()
                .filter(|_| is_sole && suspect.origin.as_ref().is_some_and(|origin| origin.passage.is_altered)));
            let is_told = found.iter().any(|(_, earlier, _)| earlier.address == suspect.address);
            found.extend(
                leaf.filter(|(path, _)| !is_told && paths.insert(path.clone()))
                    .map(|(path, _)| (path.clone(), suspect, false)),
            );
        }
    }
    // Plan JSON has nothing of a dynamic block, so a name that is akin is looked at by itself.
    let depends_on_stale = || {
        graph.plan.is_some_and(|plan| {
            plan.dependencies(victim).iter().any(|one| stale.iter().any(|(typed, _)| *typed == resource_type(one)))
        })
    };
    if found.is_empty() && !trail.is_from_source && depends_on_stale() {
        let is_akin = |path: &str| stale.iter().any(|(_, attribute)| are_akin(attribute, &path::leaf(path)));
        for (path, value) in
            known_leaves(graph, victim, "").into_iter().filter(|(path, _)| is_akin(path)).take(MAX_PER_RESOURCE)
        {
            let carriers =
                graph.trail(victim, &path).map(|trail| graph.traced_carriers(victim, &path, &trail.origins, value));
            found.extend(carriers.into_iter().flatten().find(is_stale).map(|carrier| (path, carrier, true)));
        }
    }
    found
}

fn stale_forecast(
    graph: &Graph<'_>,
    victim: &str,
    trail: &Trail,
    (path, suspect, is_equal): Exposed,
) -> Option<Forecast> {
    let (hazard, trigger) = graph.stale_hazard(&suspect.address, &suspect.path)?;
    let is_silent = graph.actor(victim).is_none();
    let is_named = suspect.reference().is_some_and(|reference| reference.path == suspect.path);
    let is_linked = is_named && (is_equal && suspect.is_certain || trail.is_from_source && suspect.surely_feeds());
    let exposure = graph.exposure(&hazard.releases());
    let is_likely = hazard.is_always_set_off_by(trigger) && exposure == Exposure::Exposed && is_linked && !is_silent;
    let (summary, advice) = match is_silent {
        true => (
            reason!("The apply will pass, but leave this one step behind: it keeps the old {}.", &suspect),
            "Apply the upstream resource first, or apply twice.",
        ),
        false => (
            reason!(
                "{} is planned as unchanged, but the update will change it, and this resource will then fail.",
                &suspect
            ),
            "Apply the upstream resource first, then the rest.",
        ),
    };
    let mut fit = Fit::new(if is_likely { Good } else { Fair })
        .because(reason!(
            "The plan changes {} on {}, but keeps its {}.",
            trigger,
            Fact::instance(&suspect.address),
            &suspect.path
        ))
        .because(reason!("{} is planned as {}, from that attribute.", &path, graph.planned(victim, &path)?));
    fit.reasons.extend(
        (exposure == Exposure::Unsure)
            .then(|| "Only some releases of the provider do this. The lock file tells which one you run.".into()),
    );
    Some(Forecast {
        is_silent,
        url: hazard.source,
        cures,
        ..Forecast::new(victim, &path, fit.blaming_all(&[suspect]), summary, advice)
    })
}

/// Where the catalogue is silent, a name can still say that an attribute moves with each update.
pub(super) fn unlisted(graph: &Graph<'_>, forecasts: &mut Vec<Forecast>) {
    const MOVING: [&str; 10] = [
        "version",
        "version_id",
        "latest_*",
        "*revision",
        "*generation",
        "etag",
        "*_hash",
        "*sha256",
        "last_modified*",
        "outputs",
    ];
    let may_move = |origin: &Origin| {
        origin.reference().is_some_and(|to| {
            !to.is_argument
                && [path::root(&to.path), &path::leaf(&to.path)].iter().any(|name| any_glob(&MOVING, name))
                && Stale::of(resource_type(&to.pattern), &to.path).next().is_none()
        })
    };
    if !graph.has_source() || graph.plan.is_none() {
        return;
    }
    let is_label = |name: &str| Merged::all().iter().any(|merged| merged.given == name || merged.attribute == name);
    let is_kept = |suspect: &Suspect| {
        suspect.action == Some(Action::Update)
            && suspect.surely_feeds()
            && graph.planned_values(&suspect.address).is_some_and(|values| {
                values.before.at(&suspect.path) == values.after.at(&suspect.path)
                    && !values.changed_arguments().all(is_label)
            })
    };
    for (victim, trail) in fed_by(graph, false, &may_move) {
        let is_used = |origin: &&Rc<Origin>| {
            may_move(origin)
                && !known_leaves(graph, victim, &origin.feeds).is_empty()
                && !is_ignored(graph, victim, &trail, &origin.feeds)
        };
        let mut suspects =
            trail.origins.iter().filter(is_used).flat_map(|origin| graph.suspects_at(origin, Fate::Kept));
        let Some(suspect) = suspects.find(is_kept) else { continue };
        let summary = reason!(
            "{} is planned as unchanged although its resource is updated. If the update changes it, this resource will fail.",
            &suspect
        );
        let path = suspect.origin.as_ref().map(|origin| origin.feeds.clone()).unwrap_or_default();
        let fit = Fit::new(Fair)
            .because("Only its name suggests that. planwhy knows of no such failure.")
            .blaming_all(&[suspect]);
        forecasts.push(Forecast::new(victim, &path, fit, summary, "Apply the upstream resource first, then the rest."));
    }
}

/// With no plan: the references that will fail on some later change.
fn from_source(graph: &Graph<'_>, forecasts: &mut Vec<Forecast>) {
    let has_hazard = |origin: &Origin| {
        origin.reference().is_some_and(|to| Stale::of(resource_type(&to.pattern), &to.path).next().is_some())
    };
    for (victim, trail) in fed_by(graph, false, &has_hazard) {
        let mut seen = HashSet::new();
        for suspect in graph.unseen(&trail, false) {
            let Some((origin, reference)) =
                suspect.origin.as_ref().zip(suspect.reference()).filter(|(origin, _)| !origin.passage.is_deciding)
            else {
                continue;
            };
            let may_be_on = |flag: &str| {
                graph.sets(&reference.pattern, flag) != Some(false)
                    && graph.argument(&reference.pattern, flag).is_none_or(|value| *value != Value::Bool(false))
            };
            let hazards = Stale::of(suspect.resource_type(), &suspect.path)
                .filter(|row| row.certain && !row.seen_in.is_empty() && row.only_if.is_none_or(may_be_on));
            let set_off = hazards.filter(|row| graph.exposure(&row.releases()) != Exposure::Spared).find_map(|row| {
                let is_set = |name: &&&str| graph.sets(&reference.pattern, name) != Some(false);
                let triggers: Vec<&str> = row.triggers.iter().filter(is_set).copied().collect();
                (!triggers.is_empty()).then_some((row, triggers))
            });
            let Some((hazard, triggers)) = set_off.filter(|_| {
                !reference.is_argument
                    && !is_ignored(graph, victim, &trail, &origin.feeds)
                    && seen.insert(suspect.address.clone())
            }) else {
                continue;
            };
            let summary = reason!(
                "A change of {} alone leaves {} stale in the plan. This resource then fails if it changes too, and else keeps the old value.",
                Fact::Words(crate::base::text::code_list(&triggers, 4)),
                &suspect
            );
            let (path, fit) = (origin.feeds.clone(), Fit::new(Fair).blaming_all(&[suspect]));
            forecasts.push(Forecast {
                url: hazard.source,
                cures,
                ..Forecast::new(victim, &path, fit, summary, "On such a change, apply the upstream resource first.")
            });
        }
    }
}

pub(super) fn rewritten(graph: &Graph<'_>, forecasts: &mut Vec<Forecast>) {
    let hazard = |address: &str, path: &str| {
        Rewritten::of(resource_type(address), path)
            .filter(|row| !row.is_only_layout() && graph.exposure(&row.releases()) != Exposure::Spared)
    };
    let is_listed = |instance: &Instance<'_>| {
        instance.action.creates()
            && Rewritten::all().iter().any(|row| row.certain && row.resource == instance.resource_type())
    };
    if !graph.has_source() || graph.plan.is_none_or(|plan| !plan.instances.iter().any(is_listed)) {
        return;
    }
    let has_hazard = |origin: &Origin| {
        origin
            .reference()
            .is_some_and(|to| to.is_argument && hazard(&to.pattern, &to.path).is_some_and(|row| row.certain))
    };
    for (victim, trail) in fed_by(graph, false, &has_hazard) {
        for origin in trail
            .origins
            .iter()
            .filter(|origin| has_hazard(origin) && !known_leaves(graph, victim, &origin.feeds).is_empty())
        {
            let Some(suspect) =
                graph.suspects_at(origin, Fate::Kept).into_iter().find(|kept| kept.action.is_some_and(Action::creates))
            else {
                continue;
            };
            // A part that is picked out of the value, such as a container's name, can come back as it was.
            let plain = |value: &Value| Some(value.revealed().primitive_text()?.replace('\\', ""));
            let whole = graph.planned(&suspect.address, &suspect.path).and_then(plain);
            let holds_whole = known_leaves(graph, victim, &origin.feeds)
                .iter()
                .any(|(_, leaf)| plain(leaf).zip(whole.as_ref()).is_some_and(|(text, whole)| text.contains(whole)));
            let is_exposed = hazard(&suspect.address, &suspect.path)
                .is_some_and(|row| row.fills_in() && graph.exposure(&row.releases()) == Exposure::Exposed);
            let strength = if holds_whole && is_exposed && suspect.surely_feeds() { Good } else { Fair };
            let summary = reason!(
                "{} is planned as it is configured, but its create can store another form, and this resource will then fail.",
                &suspect
            );
            let url = hazard(&suspect.address, &suspect.path).and_then(|row| row.source);
            let forecast = Forecast::new(
                victim,
                &origin.feeds,
                Fit::new(strength).blaming_all(&[suspect]),
                summary,
                "Apply the upstream resource first, then the rest.",
            );
            forecasts.push(Forecast { url, cures, ..forecast });
        }
    }
}
