//! How two values relate: the same thing written differently, or really different.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::units::{self, instant};
use crate::base::order::Order;
use crate::base::text::collapse_spaces;
use crate::base::value::Value;

/// Whether runs of spaces can be trusted. Terraform's line wrapping deletes the run at each break.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spacing {
    Exact,
    Lossy,
}

impl Spacing {
    pub(crate) fn same_text(self, one: &str, other: &str) -> bool {
        one == other || self == Self::Lossy && collapse_spaces(one) == collapse_spaces(other)
    }

    pub(crate) fn same(self, one: &Value, other: &Value) -> bool {
        match (one, other) {
            _ if self == Self::Exact => one == other,
            (Value::String(a), Value::String(b)) => self.same_text(a, b),
            (Value::List(a), Value::List(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.same(a, b)),
            (Value::Map(a), Value::Map(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.same_text(&a.0, &b.0) && self.same(&a.1, &b.1))
            }
            _ => one == other,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    /// They look the same: the difference was redacted, cut off, or lost to wrapping.
    Identical,
    SameJson,
    /// JSON that means the same to a policy engine: lists in another order, or one item without its list.
    EquivalentJson,
    DifferentJson,
    /// The same meaning, differing in what is named.
    Respelled(Spelling),
    Reordered,
    /// Null against `""`, `[]` or `{}`.
    NullAndEmpty,
    /// Null against 0 or false.
    NullAndZero,
    Different,
}

/// What two spellings of one value differ in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spelling {
    Case,
    Ends,
    Whitespace,
    Instant,
    Duration,
    Quantity,
    /// Two numbers that are one 64-bit float.
    Rounding,
}

impl Spelling {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Case => "letter case",
            Self::Ends => "a dot, slash or whitespace at the ends",
            Self::Whitespace => "whitespace",
            Self::Instant => "the way one instant is written",
            Self::Duration => "the way one duration is written",
            Self::Quantity => "the way one quantity is written",
            Self::Rounding => "digits that a 64-bit float does not hold",
        }
    }
}

impl Relation {
    /// Whether one value can take the other's place with no change of meaning. Order and inner spaces can have one.
    pub(crate) fn keeps_meaning(self) -> bool {
        matches!(self, Self::SameJson | Self::NullAndEmpty | Self::Respelled(_))
            && !matches!(self, Self::Respelled(Spelling::Whitespace | Spelling::Rounding))
    }

    /// Nothing of substance differs.
    pub(crate) fn is_cosmetic(self) -> bool {
        !matches!(self, Self::Different | Self::DifferentJson | Self::Identical)
    }
}

pub(crate) fn relation(before: &Value, after: &Value, spacing: Spacing) -> Relation {
    match (before.revealed(), after.revealed()) {
        (Value::Null, other) | (other, Value::Null) if is_hollow(other) => Relation::NullAndEmpty,
        (Value::Null, other) | (other, Value::Null) if other.is_zero() => Relation::NullAndZero,
        (Value::String(before), Value::String(after)) => text_relation(before, after, spacing),
        (before, after) if before == after => Relation::Identical,
        (Value::Number(before), Value::Number(after))
            if before.parse::<f64>().is_ok_and(|float| Ok(float) == after.parse()) =>
        {
            Relation::Respelled(Spelling::Rounding)
        }
        _ => Relation::Different,
    }
}

/// Empty, or an object whose fields are all null or hollow.
fn is_hollow(value: &Value) -> bool {
    let has_only_blanks = value.members().iter().all(|(_, field)| field.is_null() || is_hollow(field));
    value.is_empty() || matches!(value, Value::Map(_)) && has_only_blanks
}

fn text_relation(before: &str, after: &str, spacing: Spacing) -> Relation {
    if before != after
        && let Some((one, other)) = Value::from_document(before).zip(Value::from_document(after))
    {
        return match (plain_numbers(one), plain_numbers(other)) {
            (one, other) if spacing.same(&one, &other) => Relation::SameJson,
            (one, other) if as_policy(&one) == as_policy(&other) => Relation::EquivalentJson,
            _ => Relation::DifferentJson,
        };
    }
    if spacing.same_text(before, after) {
        return Relation::Identical;
    }
    // Words between spaces are a sentence or a command, whose order is its meaning.
    let sorted = |text: &str| {
        let mut items: Vec<String> =
            text.split([',', ';', '\n']).map(str::trim).filter(|item| !item.is_empty()).map(Into::into).collect();
        items.order();
        items
    };
    match respelling(before, after) {
        Some(aspect) => Relation::Respelled(aspect),
        None if before.len().abs_diff(after.len()) < 8 && sorted(before) == sorted(after) => Relation::Reordered,
        None => Relation::Different,
    }
}

/// Quotes are never folded: a value that gains them is corrupted, not normalised.
fn respelling(before: &str, after: &str) -> Option<Spelling> {
    fn same<T: PartialEq>(before: &str, after: &str, fold: impl Fn(&str) -> Option<T>) -> bool {
        fold(before).is_some_and(|folded| Some(folded) == fold(after))
    }
    let bare = |text: &str| text.trim().trim_matches(['.', '/']).to_ascii_lowercase();
    let has_unit = |text: &str| text.ends_with(|c: char| c.is_ascii_alphabetic());
    let letters = |text: &str| text.split_whitespace().collect::<String>();
    let is_amount = has_unit(before) || has_unit(after) || before.contains('.') != after.contains('.');
    if before.eq_ignore_ascii_case(after) {
        Some(Spelling::Case)
    } else if before.trim() == after.trim() || !bare(before).is_empty() && bare(before) == bare(after) {
        Some(Spelling::Ends)
    } else if letters(before) == letters(after) {
        Some(Spelling::Whitespace)
    } else if same(before, after, instant) {
        Some(Spelling::Instant)
    } else if same(before, after, units::duration) {
        Some(Spelling::Duration)
    } else if same(before, after, units::quantity) && is_amount {
        Some(Spelling::Quantity)
    } else {
        None
    }
}

/// `1.0` and `1` are one number to every reader of JSON.
fn plain_numbers(mut document: Value) -> Value {
    document.edit(&mut |part| {
        if let Value::Number(digits) = part
            && let Some(plain) = crate::base::number::plain(digits)
        {
            *digits = plain.into();
        }
    });
    document
}

/// A hash that ignores the order of lists, a list round one item, fields that are empty, and null against empty.
fn as_policy(document: &Value) -> u64 {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let sum = |parts: &mut dyn Iterator<Item = u64>| hasher.hash_one(parts.fold(0, u64::wrapping_add));
    match document {
        _ if document.is_null() || document.is_empty() => 0,
        Value::List(elements) if elements.len() == 1 => as_policy(&elements[0]),
        Value::List(elements) => sum(&mut elements.iter().map(as_policy)),
        Value::Map(members) => {
            let set = members.iter().filter(|(_, member)| !member.is_empty() && !member.is_null());
            !sum(&mut set.map(|(key, member)| hasher.hash_one((key, as_policy(member)))))
        }
        _ => hasher.hash_one(document),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relates_strings() {
        use Relation::*;
        for (before, after, expected) in [
            (r#"{"a": 1.0, "b": 2}"#, r#"{"b":2,"a":1}"#, SameJson),
            (r#"{"a":["x","y"],"b":["z"]}"#, r#"{"a":["y","x"],"b":"z"}"#, EquivalentJson),
            (r#"[null,"a"]"#, r#"["","a"]"#, EquivalentJson),
            (r#"{"a":1}"#, r#"{"a":2}"#, DifferentJson),
            ("2025-03-01T01:00:00+02:00", "2025-02-28T23:00:00.000Z", Respelled(Spelling::Instant)),
            ("90m", "1h30m0s", Respelled(Spelling::Duration)),
            ("PT90M", "PT1H30M", Respelled(Spelling::Duration)),
            ("P1M", "PT1M", Different),
            ("cp a b", "cp b a", Different),
            ("1000m", "1", Respelled(Spelling::Quantity)),
            ("b, a", "a,b", Reordered),
            ("1:1", "\"1:1\"", Different),
            ("1.10", "1.1", Different),
            ("12345678901234567890", "12345678901234567891", Different),
        ] {
            assert_eq!(relation(&Value::string(before), &Value::string(after), Spacing::Exact), expected, "{before}");
        }
    }

    #[test]
    fn wrapping_can_have_made_a_difference_in_spaces() {
        let (before, after) = (Value::string("a   b"), Value::string("a b"));
        assert_eq!(relation(&before, &after, Spacing::Exact), Relation::Respelled(Spelling::Whitespace));
        assert_eq!(relation(&before, &after, Spacing::Lossy), Relation::Identical);
    }
}
