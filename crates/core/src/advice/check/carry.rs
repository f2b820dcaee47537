//! Which parts of an expression's value an edited expression goes into.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use crate::model::holders::Holder;
use crate::model::syntax::{Access, Expr, ExprKind, For, Site};

/// A longer path is cut, which makes more of the value count as edited.
const MAX_KEYS: usize = 8;

/// What has happened to the edited value on its way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Handling {
    AsItIs,
    /// It was compared or encoded, which works for null too.
    Inspected,
    /// It went into a text or a function.
    Consumed,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Named(String),
    /// Any key or element.
    Any,
    /// Any attribute of a resource but these.
    AnyBut(Rc<[String]>),
}

impl Key {
    pub(super) fn named(name: &str) -> Self {
        Self::Named(name.to_owned())
    }

    /// The key that an expression gives, if it is a literal.
    pub(super) fn of(expression: &Expr) -> Self {
        expression.literal_text().map_or(Self::Any, Self::named)
    }

    fn can_be(&self, wanted: &Self) -> bool {
        match (self, wanted) {
            (Self::Named(own), Self::Named(wanted)) => own == wanted,
            (Self::AnyBut(others), Self::Named(wanted)) => !others.contains(wanted),
            _ => true,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Part {
    /// Empty for the whole value.
    pub keys: Vec<Key>,
    pub handling: Handling,
}

pub(super) type Parts = BTreeSet<Part>;

pub(super) fn under(key: &Key, parts: Parts) -> Parts {
    let deeper =
        |part: Part| Part { keys: [key.clone()].into_iter().chain(part.keys).take(MAX_KEYS).collect(), ..part };
    parts.into_iter().map(deeper).collect()
}

/// The parts of one member or element.
pub(super) fn picked(key: &Key, parts: Parts) -> Parts {
    let shallower = |part: Part| match part.keys.split_first() {
        None => Some(part),
        Some((own, _)) if !own.can_be(key) => None,
        Some((_, rest)) => Some(Part { keys: rest.to_vec(), ..part }),
    };
    parts.into_iter().filter_map(shallower).collect()
}

/// Null is refused only where it is itself the operand, and not inside one.
fn whole(handling: Handling, parts: Parts) -> Parts {
    let widened = |part: Part| {
        let handling =
            if part.keys.is_empty() && part.handling == Handling::AsItIs { handling } else { Handling::Inspected };
        Part { keys: Vec::new(), handling: handling.max(part.handling) }
    };
    parts.into_iter().map(widened).collect()
}

#[derive(Clone)]
pub(super) struct Carrier<'c> {
    pub edited: Site,
    /// What has reached the module's locals, variables and calls so far.
    pub reached: &'c HashMap<Holder, Parts>,
    /// The same for the variables of the loops round the expression, innermost last.
    pub bound: Vec<(&'c str, Parts)>,
}

impl<'c> Carrier<'c> {
    pub(super) fn binding(&self, name: &'c str, parts: Parts) -> Self {
        let mut inner = self.clone();
        inner.bound.push((name, parts));
        inner
    }

    pub(super) fn parts(&self, expression: &'c Expr) -> Parts {
        if expression.site == Some(self.edited) {
            return Parts::from([Part { keys: Vec::new(), handling: Handling::AsItIs }]);
        }
        let of_all = |all: &'c [Expr]| all.iter().flat_map(|one| self.parts(one)).collect::<Parts>();
        match &expression.kind {
            ExprKind::Literal(_) => Parts::new(),
            ExprKind::Name(name) => self.of_loop_variable(name).unwrap_or_default(),
            ExprKind::Access(base, accesses) => self.access(expression, base, accesses),
            ExprKind::List(items) => under(&Key::Any, of_all(items)),
            ExprKind::Object(members) => self.object(members),
            ExprKind::Template(parts) | ExprKind::Operation("()", parts) if parts.len() == 1 => of_all(parts),
            ExprKind::Operation("==" | "!=", operands) => whole(Handling::Inspected, of_all(operands)),
            ExprKind::Template(parts) | ExprKind::Operation(_, parts) | ExprKind::Opaque(parts) => {
                whole(Handling::Consumed, of_all(parts))
            }
            ExprKind::Conditional(parts) => &whole(Handling::Consumed, self.parts(&parts[0])) | &of_all(&parts[1..]),
            ExprKind::For(parts) => self.looped(parts),
            ExprKind::Call(name, arguments) => match (name.as_str(), &arguments[..]) {
                ("try" | "coalesce" | "merge" | "concat" | "tomap" | "tolist" | "sensitive" | "nonsensitive", _) => {
                    of_all(arguments)
                }
                ("lookup" | "element", [collection, key, default @ ..]) => {
                    let found = &picked(&Key::of(key), self.parts(collection)) | &of_all(default);
                    &found | &whole(Handling::Consumed, self.parts(key))
                }
                ("values", [map]) => under(&Key::Any, picked(&Key::Any, self.parts(map))),
                ("keys" | "length", [all]) => {
                    whole(Handling::Consumed, self.parts(all).into_iter().filter(|part| part.keys.is_empty()).collect())
                }
                ("jsonencode" | "yamlencode" | "can", _) => whole(Handling::Inspected, of_all(arguments)),
                _ => whole(Handling::Consumed, of_all(arguments)),
            },
        }
    }

    fn of_loop_variable(&self, name: &str) -> Option<Parts> {
        self.bound.iter().rfind(|(bound, _)| *bound == name).map(|(_, parts)| parts.clone())
    }

    fn object(&self, members: &'c [(Expr, Expr)]) -> Parts {
        // While nothing else is reached, only the member that holds the edit matters, and there can be thousands.
        let is_before = |(_, value): &(Expr, Expr)| value.site.is_some_and(|own| own.end <= self.edited.start);
        let is_at_edit = self.reached.is_empty() && self.bound.iter().all(|(_, parts)| parts.is_empty());
        let (skipped, taken) = if is_at_edit { (members.partition_point(is_before), 1) } else { (0, members.len()) };
        let mut parts = Parts::new();
        for (key, value) in members[skipped..].iter().take(taken) {
            parts.extend(whole(Handling::Consumed, self.parts(key)));
            parts.extend(under(&Key::of(key), self.parts(value)));
        }
        parts
    }

    fn access(&self, whole_reference: &'c Expr, base: &'c Expr, accesses: &'c [Access]) -> Parts {
        let names = whole_reference.names();
        let is_loop_variable = names.first().is_some_and(|name| self.of_loop_variable(name).is_some());
        let (mut parts, accesses) = match Holder::named(&names) {
            Some(holder) if !is_loop_variable => {
                (self.reached.get(&holder).cloned().unwrap_or_default(), &accesses[holder.name_count(&names) - 1..])
            }
            _ => (self.parts(base), accesses),
        };
        let mut is_spread = false;
        for access in accesses {
            parts = match access {
                Access::Attribute(name) => picked(&Key::named(name), parts),
                Access::Index(index) => &picked(&Key::of(index), parts) | &whole(Handling::Consumed, self.parts(index)),
                // A splat also takes a single object.
                Access::Splat => &picked(&Key::Any, parts.clone()) | &parts,
            };
            is_spread |= matches!(access, Access::Splat);
        }
        if is_spread { under(&Key::Any, parts) } else { parts }
    }

    fn looped(&self, each: &'c For) -> Parts {
        let collection = self.parts(&each.collection);
        let mut deciding: Parts = collection.iter().filter(|part| part.keys.is_empty()).cloned().collect();
        let mut inner = self.binding(&each.value_name, picked(&Key::Any, collection));
        inner.bound.extend(each.key_name.as_deref().map(|name| (name, Parts::new())));
        deciding.extend(each.key.iter().chain(&each.condition).flat_map(|choice| inner.parts(choice)));
        let values = under(&Key::Any, inner.parts(&each.value));
        &whole(Handling::Consumed, deciding) | &if each.is_grouped { under(&Key::Any, values) } else { values }
    }
}
