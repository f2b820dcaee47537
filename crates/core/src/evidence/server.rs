//! The fields of a planned free-form object that its server stores in another form than they are given.

use crate::base::path;
use crate::base::text::any_glob;
use crate::base::value::Value;
use crate::catalogue::copies::CopiedArgument;
use crate::catalogue::hazards::{Hazard, HazardKind};
use crate::diff::canonical_quantity;

pub(crate) struct RestatedField<'v> {
    pub path: String,
    pub given: &'v Value,
    pub stored: Value,
    pub hazard: &'static Hazard,
}

/// The fields that a hazard of this kind restates, less those that the resource lets the server change.
pub(crate) fn restated_fields<'v>(kind: HazardKind, resource_type: &str, planned: &'v Value) -> Vec<RestatedField<'v>> {
    let mut fields = Vec::new();
    for hazard in Hazard::of(kind, resource_type).filter(|hazard| hazard.applies_to(planned)) {
        for (path, given) in listed_fields(hazard, planned) {
            if let Some(stored) = stored_form(hazard, given)
                && !is_exempt(resource_type, planned, &path)
            {
                fields.push(RestatedField { path, given, stored, hazard });
            }
        }
    }
    fields
}

fn listed_fields<'v>(hazard: &Hazard, planned: &'v Value) -> Vec<(String, &'v Value)> {
    if hazard.kind == HazardKind::Dropped {
        return hazard.attributes.iter().flat_map(|attribute| planned.all_at(&format!(".{attribute}"))).collect();
    }
    let is_given =
        |path: &str| CopiedArgument::of(hazard.resource).is_none_or(|copy| path::root(path) == copy.argument);
    let fields = planned.ends().into_iter().filter(|(path, _)| !path.is_empty() && is_given(path));
    fields.filter(|(path, _)| any_glob(hazard.attributes, &path[1..])).collect()
}

/// `None` if the server stores the value as it is given.
fn stored_form(hazard: &Hazard, given: &Value) -> Option<Value> {
    match hazard.kind {
        HazardKind::Omitted if given.is_empty() || hazard.is_of_zero && given.is_zero() => Some(Value::Null),
        HazardKind::Assigned if given.is_empty() => Some(Value::unknown()),
        HazardKind::Dropped if !given.is_unset() => Some(Value::Null),
        HazardKind::Quantity => {
            let text = given.primitive_text()?;
            canonical_quantity(text).filter(|stored| stored != text).map(|stored| Value::string(&stored))
        }
        _ => None,
    }
}

fn is_exempt(resource_type: &str, planned: &Value, path: &str) -> bool {
    let Some(copy) = CopiedArgument::of(resource_type) else { return false };
    let listed = copy.exempted_by.and_then(|argument| planned.get(argument)).map_or(&[][..], Value::elements);
    listed.iter().filter_map(Value::as_str).any(|field| path::overlap(&format!(".{}.{field}", copy.argument), path))
}
