use super::prelude::*;
use crate::base::shape::{is_hash, is_moved_file};
use crate::base::text::any_glob;
use crate::catalogue::facts::{FileWriter, Rendered};
use crate::diff::instant;
use crate::evidence::graph::Actor;

pub(super) static RULE: Rule = Rule {
    id: CauseId::ChangingInput,
    title: "A file or other input changed",
    verdict: "a file, or something else outside {product}, was different during apply than during the plan",
    explanation: "Functions such as `file()` and `filesha256()` run in the plan and again during apply. The file was edited or \
        rebuilt in between, perhaps by the apply itself, or plan and apply ran in different directories.",
    signs: "A function returned two results, or two hashes or two absolute paths stand in an attribute that takes a file. \
        A hash of other resources' attributes looks the same, and only the source or a plan tells them apart.",
    for_authors: "Nothing is wrong in the provider, unless it reads the file itself while planning. Then plan the result as unknown.",
    party: Party::Configuration,
    example: (
        InconsistentFinalPlan,
        r#"example_function.api .source_hash: was cty.StringVal("9e107d9d372bb6826bd81d3542a419d6"), but now cty.StringVal("e4d909c290d0fb1ca068ffaddf22cbd0")"#,
    ),
    detect,
    remedies,
    checks: &[Check { looks_for: "a file function over a file that this apply rewrites", find: foresee }],
};

const FILE_NAMES: [&str; 9] =
    ["*source*", "*file*", "*content*", "*code*", "*zip*", "*archive*", "*context*", "etag", "*md5*"];

fn detect(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    let fit = by_shape(symptom)?;
    let Some(trail) = &symptom.trail else { return Some(with_logged_writer(fit, evidence)) };
    let graph = &evidence.graph;
    let is_passed_on =
        symptom.before().is_some_and(|before| !graph.carriers(&trail.origins, &symptom.leaf, before).is_empty());
    if is_passed_on {
        return Some(fit.at_most(Fair));
    }
    let failed_at = |origin: &&Rc<Origin>| match &origin.end {
        End::File { function, .. } => {
            symptom.kind != InconsistentFunctionResult || symptom.sentence.key.trim_matches('"') == function
        }
        _ => false,
    };
    let files: Vec<_> = trail.origins.iter().filter(failed_at).collect();
    let mut writers: Vec<Suspect> = files.iter().flat_map(|origin| graph.file_writers(origin)).collect();
    writers.extend(
        graph.suspects(trail, Fate::Kept).into_iter().filter(|named| !trail.is_from_source && names_file(named)),
    );
    let has_rival = symptom.kind != InconsistentFunctionResult
        && graph.suspects(trail, Fate::Kept).iter().any(|kept| !kept.is_argument());
    // A step that merely runs commands is no reason to doubt a reference.
    writers.retain(|writer| !has_rival || !writer.path.is_empty());
    let outside = files.first().copied().or_else(|| trail.origins.iter().find(|origin| is_of_this_machine(origin)));
    Some(match (writers.first(), outside) {
        (Some(writer), _) => rewritten(fit, writer).blaming_one(&writers),
        (None, Some(origin)) if has_rival => fit.at_most(Weak).along(origin),
        (None, Some(origin)) => fit.rated(Strong).along(origin).because(match &origin.end {
            End::File { function, .. } | End::Function(Some(function)) => {
                reason!("The attribute is computed by {}, which runs again during apply.", function)
            }
            _ => {
                "In the plan, the attribute is set by a function call that takes a path or no reference at all.".into()
            }
        }),
        (None, None) => from_server(fit, symptom, trail, graph),
    })
}

fn by_shape(symptom: &Symptom<'_>) -> Option<Fit> {
    let both = |test: fn(&str) -> bool| symptom.texts().is_some_and(|(before, after)| test(before) && test(after));
    let is_trigger = matches!(symptom.root(), "triggers" | "triggers_replace" | "keepers" | "input");
    let is_about_file = any_glob(&FILE_NAMES, &symptom.leaf);
    match symptom.kind {
        InconsistentFunctionResult if symptom.is_provider_function => None,
        InconsistentFunctionResult => {
            Good.because("Only a function that reads something outside can give two results for one call.")
        }
        InconsistentFinalPlan if symptom.change() == Change::TypeChanged => Fair.because(
            "The value's type changed, as it does when a schema that is read from a server changes during apply.",
        ),
        InconsistentFinalPlan if symptom.actions().is_some_and(|(before, _)| before == Action::NoOp) => {
            Fair.because("Nothing was to be done, so what this resource manages or reads changed after the plan.")
        }
        InconsistentFinalPlan if symptom.is_swap() => match () {
            () if both(is_hash) && is_about_file => {
                Good.because("Both values are hashes, in an attribute that describes a file.")
            }
            () if is_moved(symptom) => {
                Good.because("Both values are absolute paths, so plan and apply may have run in different places.")
            }
            () if both(is_hash) && is_trigger => Fair.because("Both values are hashes, perhaps of a file."),
            () if both(is_hash) || both(|text| instant(text).is_some()) => {
                Weak.because("Both values are hashes or times, which can come from outside.")
            }
            () if is_about_file => Weak.because("The attribute's name suggests a file."),
            () => Faint.because("Any value can come from a file or a program."),
        },
        InconsistentFinalPlan
            if symptom.trail.as_ref().is_some_and(|trail| trail.is_from_source)
                && symptom.actions().is_none()
                && !symptom.is_cosmetic() =>
        {
            let reads_file = symptom
                .trail
                .iter()
                .flat_map(|trail| &trail.origins)
                .any(|origin| matches!(origin.end, End::File { .. }));
            reads_file.then(|| Fit::new(Faint))
        }
        _ => None,
    }
}

fn is_moved(symptom: &Symptom<'_>) -> bool {
    symptom.texts().is_some_and(|(before, after)| is_moved_file(before, after))
}

fn is_rendered_anew(symptom: &Symptom<'_>) -> bool {
    let is_rendered = |address: &str| Rendered::of(resource_type(address), symptom.root()).is_some();
    symptom.is_swap() && symptom.address.as_deref().is_some_and(is_rendered)
}

/// `timestamp()` and `uuid()` are unknown in a plan, so they promise nothing.
fn is_of_this_machine(origin: &Origin) -> bool {
    matches!(&origin.end, End::Function(name) if !matches!(name.as_deref(), Some("timestamp" | "uuid" | "bcrypt")))
}

/// Plan JSON records no function, only a reference to the argument that names a file.
fn names_file(suspect: &Suspect) -> bool {
    FileWriter::of(suspect.resource_type())
        .is_some_and(|writer| suspect.path.is_empty() || path::root(&suspect.path) == writer.argument)
}

fn with_logged_writer(fit: Fit, evidence: &Evidence<'_>) -> Fit {
    match evidence.graph.logged().file_writer.filter(|_| fit.strength >= Weak) {
        Some(event) => fit.at_least(Good).because(reason!("The log shows a step that can write files: {}.", event)),
        None => fit,
    }
}

fn rewritten(fit: Fit, writer: &Suspect) -> Fit {
    let fit = fit.rated(if writer.is_certain { Strong } else { Good });
    match writer.path.is_empty() && !names_file(writer) {
        true => fit
            .saying("a file was read in the plan, and {upstream} rebuilt it during apply")
            .because(reason!("The attribute is computed from a file, and {} runs a command in this apply.", writer)),
        false => fit
            .saying("a file was read in the plan, and {upstream} rewrote it during apply")
            .because(reason!("The attribute is computed from the file at {}, which this apply rewrites.", writer)),
    }
}

/// With no file on the way, what changed can be what the provider itself reads while it plans.
fn from_server(fit: Fit, symptom: &Symptom<'_>, trail: &Trail, graph: &Graph<'_>) -> Fit {
    let suspect = |actor: &Actor<'_>| Suspect {
        address: actor.address.to_owned(),
        path: String::new(),
        action: Some(actor.action),
        origin: None,
        is_certain: false,
    };
    let awaited: Vec<Suspect> =
        trail.waits.iter().flat_map(|wait| graph.awaited(wait)).map(|actor| suspect(&actor)).collect();
    let configuring: Vec<Suspect> =
        trail.provider_inputs.iter().flat_map(|origin| graph.suspects_at(origin, Fate::Unknown)).collect();
    let has_input = trail.origins.iter().any(|origin| !matches!(origin.end, End::Constant(_) | End::Variable));
    let writers = || {
        let named = symptom.address.as_deref().and_then(|address| graph.feeds(address));
        let named = named.map(|all| graph.suspects(&all, Fate::Kept)).unwrap_or_default();
        named.into_iter().chain(awaited.iter().cloned()).filter(names_file).collect::<Vec<_>>()
    };
    if !trail.is_configured
        && trail.is_from_source
        && symptom.is_swap()
        && let writers @ [writer, ..] = &writers()[..]
    {
        return fit
            .rated(Strong)
            .saying("the provider computes {attribute} from a file, and {upstream} rewrote a file during apply")
            .because(reason!("The configuration does not set the attribute, and the resource waits for {}.", writer))
            .blaming_one(writers);
    }
    match (awaited.first(), configuring.first()) {
        (Some(first), _) if symptom.change() == Change::TypeChanged => fit
            .rated(Good)
            .saying("{upstream} changed the schema that the provider reads from the server, after the plan was made")
            .because(reason!("This resource waits for {}, which changed in this apply.", first))
            .blaming_one(&awaited),
        (_, Some(first)) if !has_input && trail.is_from_source => fit
            .at_least(Good)
            .saying("the provider is configured from {upstream}, so it planned without the server that it used during apply")
            .because(reason!("The provider's configuration comes from {}, which this apply writes.", first))
            .blaming_one(&configuring),
        _ if is_rendered_anew(symptom) => fit
            .at_least(Good)
            .saying("{attribute} is rendered in the plan and again during apply, and came out differently, as it does with a random or unknown value"),
        _ if trail.is_from_source && trail.gap().is_none() => fit.at_most(Weak),
        _ => fit,
    }
}

fn cures(subject: &Subject<'_, '_>) -> Vec<Remedy> {
    let from_file = cures::from_writer(subject).unwrap_or_else(|| cures::through_data_source(subject));
    cures::module_switch(subject).into_iter().chain([from_file]).collect()
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let (fit, symptom) = (situation.fit, situation.symptom);
    let again = Remedy {
        detail: "A new plan reads the input as it is now. Change nothing between that plan and its apply.",
        fails_when: Some(
            "Every apply makes it anew with other bytes, as a zip with timestamps or a random value does.",
        ),
        ..re_run()
    };
    let end = fit.origin.as_ref().map(|origin| &origin.end);
    let is_traced = symptom.trail.as_ref().is_some_and(|trail| trail.is_from_source && trail.gap().is_none());
    let reads_file = matches!(end, Some(End::File { .. }))
        || !is_traced && (fit.verdict.is_none() || fit.culprit.as_ref().is_some_and(names_file));
    let is_built = fit.culprit.as_ref().is_some_and(|culprit| !names_file(culprit));
    let targeted = (!fit.targets.is_empty()).then(target).filter(|_| !(reads_file && is_built));
    match () {
        () if is_moved(symptom) || matches!(end, Some(End::Function(Some(_)))) => {
            vec![cures::relative_path(situation), again]
        }
        () if reads_file && symptom.change() != Change::TypeChanged && fit.culprit.is_some() => {
            cures(situation).into_iter().chain([again]).chain(targeted).collect()
        }
        () if reads_file && symptom.change() != Change::TypeChanged => {
            [again].into_iter().chain(cures(situation)).collect()
        }
        () if is_rendered_anew(symptom) && fit.culprit.is_none() => vec![same_rendering(), again],
        () => [again].into_iter().chain(targeted).collect(),
    }
}

fn same_rendering() -> Remedy {
    Remedy {
        method: "same-rendering",
        title: "Make the template render the same each time",
        detail: "Find the line that differs in the template. If it is random or the time, derive it from the inputs, as \
            `toJson .Values | sha256sum` does in a chart. If the chart is not yours, turn off the provider's `manifest` experiment.",
        risk: Caution,
        cost: "That value then changes only with the inputs. Whatever it restarted on every apply restarts only then.",
        ..edit()
    }
}

fn foresee(graph: &Graph<'_>, forecasts: &mut Vec<Forecast>) {
    let has_writer = |origin: &Origin| matches!(&origin.end, End::File { writers, .. } if !writers.is_empty());
    if !graph.has_source() {
        return;
    }
    for (victim, trail) in fed_by(graph, false, &has_writer) {
        for origin in trail.origins.iter().filter(|origin| has_writer(origin) && !origin.passage.is_deciding) {
            let Some(writer) =
                graph.file_writers(origin).into_iter().find(|writer| writer.is_certain || graph.plan.is_none())
            else {
                continue;
            };
            let is_used = graph.plan.is_none() || !known_leaves(graph, victim, &origin.feeds).is_empty();
            let is_data = Address::scan(&writer.address).is_some_and(|address| address.is_data());
            if !is_used
                || is_data && graph.plan.is_none()
                || writer.address == victim
                || is_ignored(graph, victim, &trail, &origin.feeds)
            {
                continue;
            }
            let summary = reason!(
                "A file is read in the plan, and {} writes it during apply. If its bytes change, this resource fails.",
                Fact::instance(&writer.address)
            );
            let fit = rewritten(Fit::new(Fair), &writer)
                .rated(if writer.surely_feeds() && gives_new_bytes(graph, &writer, origin) { Good } else { Fair })
                .blaming_all(&[writer]);
            forecasts.push(Forecast {
                cures,
                ..Forecast::new(victim, &origin.feeds, fit, summary, "Apply what writes the file first, then the rest.")
            });
        }
    }
}

/// A build from the same inputs can give the same bytes again, and a new resource can write what is on disk already.
fn gives_new_bytes(graph: &Graph<'_>, writer: &Suspect, origin: &Origin) -> bool {
    let End::File { writers, .. } = &origin.end else { return false };
    let row = Address::scan(&writer.address).and_then(|address| FileWriter::of(address.typed()));
    let has_new = |address: &str, is_input: &dyn Fn(&str) -> bool, allows_unknown: bool| {
        graph.planned_values(address).filter(|values| !values.before.is_null()).is_some_and(|values| {
            let is_known = |name: &str| values.after.get(name).is_some_and(|value| !value.any(&Value::is_unknown));
            values.changed_arguments().any(|name| is_input(name) && (allows_unknown || is_known(name)))
        })
    };
    // A trigger that is unknown is most often `timestamp()`, which says nothing of the sources.
    let is_rebuilt = |address: &str| has_new(address, &|name| name.starts_with("triggers"), false);
    let is_rewritten = |address: &str, row: &FileWriter| has_new(address, &|name| any_glob(row.inputs, name), true);
    match row {
        Some(_) if writer.action == Some(Action::Read) => {
            let waits = graph.feeds(&writer.address).map(|trail| trail.waits.clone()).unwrap_or_default();
            waits.iter().flat_map(|wait| graph.awaited(wait)).any(|actor| {
                is_rebuilt(actor.address)
                    || FileWriter::of(resource_type(actor.address)).is_some_and(|row| is_rewritten(actor.address, row))
            })
        }
        Some(row) => is_rewritten(&writer.address, row) && !origin.has_inexact_writer(),
        None => writers.iter().all(|step| step.builds_it) && is_rebuilt(&writer.address),
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_two_absolute_paths() {
        assert_eq!(
            diagnosis(&final_plan(&changed("a_b.c .chart", "/runs/1/app", "/runs/2/app"))),
            "changing-input likely"
        );
    }

    #[test]
    fn not_on_two_azure_ids() {
        let error = final_plan(&changed("a_b.c .subnet", "/subscriptions/1/nets/a", "/subscriptions/1/nets/b"));
        assert_eq!(diagnosis(&error), "stale-upstream-value likely");
    }
}
