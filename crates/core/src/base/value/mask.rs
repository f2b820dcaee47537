//! The masks with which plan JSON marks the unknown and sensitive parts of a value.

use super::Value;

impl Value {
    /// Marks the parts that pass a test, as plan JSON's `after_unknown` does. `None` if no part passes.
    pub(crate) fn mask_of(&self, test: &dyn Fn(&Self) -> bool) -> Option<Self> {
        if !self.any(test) {
            return None;
        }
        Some(match self {
            Self::List(all) => Self::List(all.iter().map(|v| v.mask_of(test).unwrap_or(Self::Bool(false))).collect()),
            Self::Map(all) => Self::Map(all.iter().filter_map(|(k, v)| Some((k.clone(), v.mask_of(test)?))).collect()),
            _ => Self::Bool(true),
        })
    }

    /// Calls `change` on each part that a plan JSON mask marks.
    pub(crate) fn apply_mask(&mut self, mask: &Self, change: &mut dyn FnMut(&mut Self)) {
        match (self, mask) {
            (value, Self::Bool(true)) => change(value),
            (Self::List(elements), Self::List(masks)) => {
                elements.iter_mut().zip(masks).for_each(|(element, mask)| element.apply_mask(mask, change));
            }
            (Self::Map(members), Self::Map(_)) => {
                for (key, member) in members {
                    if let Some(mask) = mask.get(key) {
                        member.apply_mask(mask, change);
                    }
                }
            }
            _ => {}
        }
    }

    /// Puts in the unknown parts that `after_unknown` marks. Plan JSON leaves them out of objects.
    pub(crate) fn insert_unknowns(&mut self, mask: &Self) {
        if !mask.any(&|part| *part == Self::Bool(true)) {
            return;
        }
        match mask {
            Self::List(masks) => {
                let mut elements = if let Self::List(old) = self { std::mem::take(old) } else { Vec::new() };
                elements.resize(elements.len().max(masks.len()), Self::Null);
                elements.iter_mut().zip(masks).for_each(|(element, mask)| element.insert_unknowns(mask));
                *self = Self::List(elements);
            }
            Self::Map(masks) => {
                let marked = |mask: &Self| mask.any(&|part| *part == Self::Bool(true));
                let missing = masks.iter().filter(|(key, mask)| marked(mask) && self.get(key).is_none());
                let mut members: Vec<_> = missing.map(|(key, _)| (key.clone(), Self::Null)).collect();
                if let Self::Map(old) = self {
                    members.append(old);
                }
                for (key, member) in &mut members {
                    member.insert_unknowns(mask.get(key).unwrap_or(&Self::Null));
                }
                *self = Self::map(members);
            }
            _ => *self = Self::unknown(),
        }
    }
}
