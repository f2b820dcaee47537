//! The cure for a value that comes back in another form, where no one literal has it: convert it on its way in.

use super::blocks::{as_operand, enclosure, text};
use super::literal::Respelling;
use crate::advice::edit::Edit;
use crate::advice::remedy::*;
use crate::advice::subject::Subject;
use crate::base::order::Order;
use crate::base::value::Value;
use crate::model::syntax::ExprKind;

/// A function that gives the later text from the earlier one. `VALUE` stands for the text.
struct TextForm {
    expression: &'static str,
    apply: fn(&str) -> String,
}

const TEXT_FORMS: [TextForm; 5] = [
    TextForm { expression: "lower(VALUE)", apply: str::to_lowercase },
    TextForm { expression: "upper(VALUE)", apply: str::to_uppercase },
    TextForm { expression: "trimspace(VALUE)", apply: |text| text.trim().to_owned() },
    TextForm {
        expression: "trimsuffix(VALUE, \".\")",
        apply: |text| text.strip_suffix('.').unwrap_or(text).to_owned(),
    },
    TextForm {
        expression: "trimsuffix(VALUE, \"/\")",
        apply: |text| text.strip_suffix('/').unwrap_or(text).to_owned(),
    },
];

/// `None` unless a function turns each earlier value into its later one.
pub(crate) fn normalised(subject: &Subject<'_, '_>, all: &[Respelling<'_>]) -> Option<Remedy> {
    subject.graph.root()?;
    if all.iter().any(Respelling::never_settles) {
        return None;
    }
    let mut edits: Vec<Edit> = all.iter().map(|one| converted(subject, one)).collect::<Option<_>>()?;
    edits.order_by_key(Edit::site);
    edits.dedup();
    Some(Remedy {
        id: RemedyId::MatchValue,
        method: "converted",
        title: "Convert the value to the form that comes back",
        detail: "The conversion stands where the resource takes the value, so it holds for the next value too.",
        risk: Caution,
        cost: "Every value that this line gives is converted so, in all instances. One that was stored as it was given changes.",
        fails_when: Some("The service converts other values in another way."),
        edits: Ok(edits),
        new_value: Respelling::meant(subject, all),
        ..edit()
    })
}

fn converted(subject: &Subject<'_, '_>, one: &Respelling<'_>) -> Option<Edit> {
    let site = *one.trail?.definitions.first()?;
    let (expression, given) = (enclosure(subject.graph, site)?.expression, text(subject.graph, Some(site))?);
    // The expression may be written twice, which only a short one bears.
    if given.contains('\n') || matches!(expression.kind, ExprKind::Literal(_)) {
        return None;
    }
    let given = as_operand(expression, given);
    let is_never_null = matches!(&expression.kind, ExprKind::Template(parts) if parts.len() > 1);
    let form = conversion(one.before?, one.after?, is_never_null)?;
    Some(Edit::Replace { site, text: form.replace("VALUE", &given) })
}

/// `VALUE` stands for the expression.
fn conversion(before: &Value, after: &Value, is_never_null: bool) -> Option<String> {
    match (before, after) {
        (Value::String(text), Value::Null) if text.is_empty() => Some(r#"VALUE == "" ? null : VALUE"#.to_owned()),
        (_, Value::Null) if before.is_collection() && before.is_empty() => {
            Some("try(length(VALUE), 0) == 0 ? null : VALUE".to_owned())
        }
        (Value::Null, _) if after.is_empty() || after.is_zero() => Some(format!("VALUE == null ? {after} : VALUE")),
        (Value::String(before), Value::String(after)) => {
            let form = TEXT_FORMS.iter().find(|form| (form.apply)(before) == **after)?;
            let guard = if is_never_null { "" } else { "VALUE == null ? null : " };
            Some(format!("{guard}{}", form.expression))
        }
        _ => None,
    }
}
