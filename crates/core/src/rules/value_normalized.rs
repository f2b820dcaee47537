use super::prelude::*;
use super::{adopt, upstream};
use crate::catalogue::facts::Respelt;
use crate::diff::Relation;
use crate::diff::canonical_quantity;

pub(super) static RULE: Rule = Rule {
    id: CauseId::ValueNormalized,
    title: "The same value, spelt differently",
    verdict: "both values of {attribute} mean the same, and the API only rewrote the spelling",
    explanation: "APIs store values in a form of their own: another letter case, no final dot or newline, a time in UTC. \
        Terraform compares characters. In a final plan, the resource that the value is read from did the rewriting.",
    signs: "The values are equal once case, whitespace or a final dot or slash is folded, or name the same instant, duration \
        or quantity. A value that gains quotes is not folded, since that is corruption.",
    for_authors: "Keep the configured spelling when the API's means the same, with a custom type that has semantic equality, \
        or refuse other spellings in a validator.",
    party: Party::Provider,
    example: (
        InconsistentResult,
        r#"example_dns_record.www .type: was cty.StringVal("cname"), but now cty.StringVal("CNAME")"#,
    ),
    detect,
    remedies,
    checks: &[Check { looks_for: "quantities in a manifest that the server respells", find: foresee }],
};

fn detect(symptom: &Symptom<'_>, evidence: &Evidence<'_>) -> Option<Fit> {
    let fit = match symptom.relation? {
        Relation::Respelled(aspect) if symptom.kind == InvalidPlan => {
            Fair.because(reason!("The values differ only in {}.", Fact::words(aspect.words())))
        }
        Relation::Respelled(aspect) => {
            Strong.because(reason!("The values differ only in {}.", Fact::words(aspect.words())))
        }
        Relation::Identical if !symptom.sentence.condition.is_partial && symptom.sentence.condition.is_wrapped => Weak
            .because(
                "The values look the same here, so they may differ in a run of spaces that line wrapping deleted.",
            ),
        Relation::Different if symptom.kind == InconsistentResult && is_qualified(symptom) => {
            Fair.because("One value is the other with a prefix or suffix, like a short name and its full form.")
        }
        _ => None,
    };
    Some(upstream::rewriter(fit?, symptom, evidence))
}

/// `www` and `www.example.com`, or `name` and `projects/p/things/name`.
fn is_qualified(symptom: &Symptom<'_>) -> bool {
    let extends = |short: &str, long: &str| {
        let joins = ['.', '/', ':'];
        short.len() > 2
            && (long.strip_prefix(short).is_some_and(|rest| rest.starts_with(joins))
                || long.strip_suffix(short).is_some_and(|rest| rest.ends_with(joins)))
    };
    symptom.texts().is_some_and(|(before, after)| extends(before, after) || extends(after, before))
}

fn remedies(situation: &Situation<'_, '_>) -> Vec<Remedy> {
    let at_source = Remedy {
        title: "Write the value on {upstream} the way it comes back",
        detail: "Use the later spelling in the resource that the value is read from. Its plan then holds, and so does this one.",
        ..match_value()
    };
    if !situation.is_final_plan() {
        let respelt = adopt::later_values(situation, match_value());
        return [respelt]
            .into_iter()
            .chain(adopt::exemption(situation))
            .chain([upgrade_provider(), re_run_in_vain()])
            .collect();
    }
    vec![adopt::later_value_upstream(situation, at_source), re_run(), target()]
}

/// The quantities of a planned manifest that are not as the server stores them.
fn misspelt<'v>(resource_type: &str, planned: &'v Value) -> Vec<adopt::Restated<'v>> {
    let Some(row) = Respelt::of(resource_type, planned) else { return Vec::new() };
    let quantities = adopt::manifest_leaves(resource_type, planned)
        .into_iter()
        .filter(|(path, _)| crate::base::text::any_glob(row.paths, path));
    let respelt = quantities.filter_map(|(path, value)| {
        let stored = canonical_quantity(value.primitive_text()?)
            .filter(|stored| Some(stored.as_str()) != value.primitive_text())?;
        (!adopt::is_exempt(resource_type, planned, &path)).then(|| (path, value, Value::string(&stored)))
    });
    respelt.collect()
}

fn foresee(graph: &Graph<'_>, forecasts: &mut Vec<Forecast>) {
    for (victim, values) in
        written(graph, &|instance| Respelt::all().iter().any(|row| row.resource == instance.resource_type()))
    {
        let Some((path, value, stored)) = misspelt(victim.resource_type(), &values.after).into_iter().next() else {
            continue;
        };
        let summary = reason!(
            "The server stores {} as {}, so the apply will fail after it has written the object.",
            value,
            &stored
        );
        let fit = adopt::at_literal(
            Fit::new(Good).because(reason!("{} is a quantity.", &path)),
            graph,
            &victim.address,
            &path,
        );
        forecasts.push(Forecast {
            cures: |subject| vec![adopt::stored_values(subject, misspelt)],
            fails_after_writing: true,
            ..Forecast::new(&victim.address, &path, fit, summary, "Write each quantity as the server stores it.")
        });
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::sample::*;

    #[test]
    fn fires_on_one_duration_in_two_spellings() {
        assert_eq!(diagnosis(&result(&changed("a_b.c .ttl", "90m", "1h30m0s"))), "value-normalized likely");
    }

    #[test]
    fn not_on_another_duration() {
        assert!(!suggests(&result(&changed("a_b.c .ttl", "90m", "1h0m0s")), "value-normalized"));
    }
}
