//! Writes the needed part of a plan in the plan's own format. Its configuration, variables and state never come along.

use crate::analyse::involved::Involved;
use crate::base::address::keyless;
use crate::base::path::{self, Step};
use crate::base::value::Value;
use crate::model::log::Log;
use crate::model::plan::{Action, Instance, Plan};

/// How much of a plan goes along.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// What the diagnosis rests on.
    Involved,
    /// That, and every attribute that changes.
    AllChanges,
}

/// An object without its null and empty members.
fn object(members: Vec<(&str, Value)>) -> Value {
    Value::map(
        members.into_iter().filter(|(_, value)| !value.is_unset()).map(|(name, value)| (name.into(), value)).collect(),
    )
}

fn text(text: Option<&str>) -> Value {
    text.map_or(Value::Null, Value::string)
}

fn texts<'t>(all: impl IntoIterator<Item = &'t String>) -> Value {
    Value::List(all.into_iter().map(|one| Value::string(one)).collect())
}

fn flag(is_set: bool) -> Value {
    if is_set { Value::Bool(true) } else { Value::Null }
}

/// Sensitive parts are still marked and whole: the redactor replaces them. `None` for a plan that tells nothing.
pub(super) fn excerpt(plan: &Plan<'_>, log: &Log, involved: &Involved, extent: Extent) -> Option<Value> {
    let (header, is_whole) = (&plan.header, extent == Extent::AllChanges);
    let run = header.printed_by.map(|run| &log.runs[run]);
    if !log.diagnostics.is_empty() && run.is_some_and(|run| !run.has_failed) {
        return None;
    }
    let is_involved = |instance: &&Instance<'_>| involved.paths.contains_key(&instance.address);
    let is_needed = |instance: &&Instance<'_>| is_whole && instance.is_listed() || is_involved(instance);
    let written = |all: &[Instance<'_>]| {
        Value::List(all.iter().filter(is_needed).map(|one| resource(plan, one, involved, extent)).collect())
    };
    let (outputs, invocations) = if is_whole { (&plan.outputs[..], &plan.invocations[..]) } else { Default::default() };
    let outputs =
        outputs.iter().map(|output| (output.address["output.".len()..].into(), change(plan, output, &[], extent)));
    let invocations = invocations.iter().map(|address| object(vec![("address", Value::string(address))]));
    let changed = plan.instances.iter().filter(|instance| instance.is_listed()).count();
    let whole = header.excerpt_of.or((!is_whole).then_some(changed));
    let defaults = object(vec![("default_tags", flag(header.has_defaults))]);
    let mut members = vec![
        ("terraform_version", text(header.version.map(|version| version.to_string()).as_deref())),
        ("errored", flag(header.has_errored)),
        ("excerpt_of", whole.map_or(Value::Null, |all| Value::Number(all.to_string().into()))),
        ("printed_in", run.map_or(Value::Null, |run| Value::List(vec![text(run.unit.as_deref())]))),
        ("deferred_changes", Value::List(vec![Value::Map(Vec::new()); header.deferred])),
        ("resource_drift", written(&plan.drift)),
        ("output_changes", Value::Map(outputs.collect())),
        ("action_invocations", Value::List(invocations.collect())),
        (
            "configuration",
            object(vec![(
                "provider_config",
                if header.has_configuration { Value::List(vec![defaults]) } else { Value::Null },
            )]),
        ),
    ];
    members.extend(links(plan, &plan.instances.iter().filter(is_involved).collect::<Vec<_>>()));
    let Value::Map(mut members) = object(members) else { return None };
    members.push(("resource_changes".into(), written(&plan.instances)));
    // Terraform puts this first, and it is how a plan is found in other text.
    members.insert(0, ("format_version".into(), Value::string(if header.has_newer_format { "2.0" } else { "1.0" })));
    Some(Value::Map(members))
}

/// The dependencies and relevant attributes among the instances, which bridge the gaps in their trails.
fn links(plan: &Plan<'_>, instances: &[&Instance<'_>]) -> [(&'static str, Value); 2] {
    let resources: std::collections::HashSet<String> =
        instances.iter().map(|instance| keyless(&instance.address)).collect();
    let dependencies =
        instances.iter().filter(|instance| !plan.dependencies(&instance.address).is_empty()).map(|instance| {
            let among = plan
                .dependencies(&instance.address)
                .iter()
                .enumerate()
                .filter(|(at, other)| *at == 0 || resources.contains(*other));
            object(vec![
                ("address", Value::string(&instance.address)),
                ("depends_on", texts(among.map(|(_, other)| other))),
            ])
        });
    let state = object(vec![("root_module", object(vec![("resources", Value::List(dependencies.collect()))]))]);
    let relevant = instances.iter().flat_map(|instance| {
        let entry = |name| object(vec![("resource", Value::string(&instance.address)), ("attribute", texts([name]))]);
        plan.relevant_attributes(&instance.address).iter().map(entry)
    });
    [("relevant_attributes", Value::List(relevant.collect())), ("prior_state", object(vec![("values", state)]))]
}

fn resource(plan: &Plan<'_>, instance: &Instance<'_>, involved: &Involved, extent: Extent) -> Value {
    let paths = involved.paths.get(&instance.address).map_or(&[][..], Vec::as_slice);
    object(vec![
        ("address", Value::string(&instance.address)),
        ("previous_address", text(instance.previous_address.as_deref())),
        ("deposed", text(instance.deposed.as_deref())),
        ("provider_name", text(instance.provider.as_deref())),
        ("action_reason", text(instance.reason.as_deref())),
        ("change", change(plan, instance, paths, extent)),
    ])
}

fn change(plan: &Plan<'_>, instance: &Instance<'_>, paths: &[String], extent: Extent) -> Value {
    let values = plan.decode(instance);
    let wanted: Vec<Vec<Step<'_>>> = paths.iter().map(|path| path::steps(path)).collect();
    // What an update changes is why its other attributes change, so that it changes must show.
    let changes = match extent {
        Extent::AllChanges => Changes::Whole,
        Extent::Involved if instance.action == Action::Update || instance.action.replaces() => Changes::Marked,
        Extent::Involved => Changes::LeftOut,
    };
    let [before, after] =
        needed([&values.before, &values.after], &wanted.iter().map(Vec::as_slice).collect::<Vec<_>>(), changes);
    let side = |kept: Option<Value>, whole: &Value| {
        if whole.is_null() { Value::Null } else { kept.unwrap_or(Value::Map(Vec::new())) }
    };
    let (before, after) = (side(before, &values.before), side(after, &values.after));
    let mask = |value: &Value, test: fn(&Value) -> bool| value.mask_of(&test).unwrap_or(Value::Null);
    let step = |step: Step<'_>| match step {
        Step::Key(key) => Some(Value::string(&key)),
        Step::Index(index) => Some(Value::Number(index.to_string().into())),
        Step::Any => None,
    };
    let forcing =
        instance.forcing.iter().map(|forcing| Value::List(path::steps(forcing).into_iter().map_while(step).collect()));
    let marks = object(vec![
        ("actions", texts(&instance.steps)),
        ("after_unknown", mask(&after, Value::is_unknown)),
        ("before_sensitive", mask(&before, Value::is_secret)),
        ("after_sensitive", mask(&after, Value::is_secret)),
        ("replace_paths", Value::List(forcing.collect())),
        ("importing", flag(instance.is_imported)),
    ]);
    Value::map(marks.members().iter().cloned().chain([("before".into(), before), ("after".into(), after)]).collect())
}

/// What becomes of a changed value that no wanted path leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Changes {
    Whole,
    /// Two words stand for it.
    Marked,
    LeftOut,
}

/// Both sides with only what lies on a wanted path, or changes.
fn needed(sides: [&Value; 2], wanted: &[&[Step<'_>]], changes: Changes) -> [Option<Value>; 2] {
    let under = |step: Step<'_>| -> Vec<&[Step<'_>]> {
        wanted
            .iter()
            .filter_map(|steps| steps.split_first().filter(|(first, _)| **first == step || **first == Step::Any))
            .map(|(_, rest)| rest)
            .collect()
    };
    let has_parts = |test: fn(&Value) -> bool| {
        sides.iter().any(|side| test(side))
            && sides.iter().all(|side| test(side) || side.is_null() && !wanted.is_empty())
    };
    let whole = || sides.map(|side| Some(side.clone()));
    match sides {
        _ if wanted.iter().any(|steps| steps.is_empty()) => whole(),
        [before, after]
            if wanted.is_empty()
                && (before == after || before.is_unset() && after.is_unset() || changes == Changes::LeftOut) =>
        {
            [None, None]
        }
        [before, after] if has_parts(|side| matches!(side, Value::Map(_))) => {
            let mut kept: [Vec<(Box<str>, Value)>; 2] = Default::default();
            for (key, _) in
                before.members().iter().chain(after.members().iter().filter(|(key, _)| before.get(key).is_none()))
            {
                let parts = needed(
                    sides.map(|side| side.get(key).unwrap_or(&Value::Null)),
                    &under(Step::Key((**key).into())),
                    changes,
                );
                for ((members, part), side) in kept.iter_mut().zip(parts).zip(sides) {
                    if side.get(key).is_some() {
                        members.extend(part.map(|part| (key.clone(), part)));
                    }
                }
            }
            let [old, new] = kept.map(Value::map);
            [(old, before), (new, after)].map(|(kept, side)| Some(if side.is_null() { Value::Null } else { kept }))
        }
        _ if has_parts(|side| matches!(side, Value::List(_)))
            && (changes != Changes::Whole || sides[0] == sides[1]) =>
        {
            let length = sides.iter().map(|side| side.elements().len()).max().unwrap_or(0);
            let element = |at| {
                needed(
                    sides.map(|side| side.elements().get(at).unwrap_or(&Value::Null)),
                    &under(Step::Index(at)),
                    changes,
                )
            };
            let parts: Vec<[Option<Value>; 2]> = (0..length).map(element).collect();
            [0, 1].map(|at| {
                let kept =
                    parts.iter().take(sides[at].elements().len()).map(|part| part[at].clone().unwrap_or(Value::Null));
                Some(if sides[at].is_null() { Value::Null } else { Value::List(kept.collect()) })
            })
        }
        _ if changes == Changes::Whole || !wanted.is_empty() => whole(),
        [before, after] => [(before, "(earlier)"), (after, "(later)")].map(|(side, word)| {
            Some(if side.is_unknown() || side.is_null() { side.clone() } else { Value::string(word) })
        }),
    }
}
