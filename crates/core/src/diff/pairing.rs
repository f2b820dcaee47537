//! Pairs the elements of two collections by likeness. A set is sorted anew when one element changes.

use std::collections::HashMap;

use crate::base::order::Order;
use crate::base::path::Step;
use crate::base::value::Value;

/// Likeness is weighed for every pair, so beyond this many changed elements they are paired by position.
const MAX_WEIGHED: usize = 60;

/// For each later element, the index of the earlier one that it most likely is. Both lists have one length.
pub(crate) fn paired(old: &[Value], new: &[Value]) -> Vec<usize> {
    let mut unmoved: HashMap<&Value, Vec<usize>> = HashMap::new();
    let changed: Vec<usize> = (0..old.len()).filter(|&at| old[at] != new[at]).collect();
    let mut partners: Vec<usize> = (0..new.len()).collect();
    // A list of plain values, or one that was only reordered, can be a true list, whose order is the change.
    if changed.len() < 2 || !old.iter().all(Value::is_collection) {
        return partners;
    }
    changed.iter().for_each(|&at| unmoved.entry(&old[at]).or_default().push(at));
    let mut open = Vec::new();
    for &at in &changed {
        match unmoved.get_mut(&new[at]).and_then(Vec::pop) {
            Some(same) => partners[at] = same,
            None => open.push(at),
        }
    }
    if open.is_empty() {
        return (0..new.len()).collect();
    }
    let mut free: Vec<usize> = unmoved.into_values().flatten().collect();
    free.order();
    let is_weighed = open.len() <= MAX_WEIGHED;
    for at in open.into_iter().rev() {
        let likeness = |place: &usize| {
            old[free[*place]].members().iter().filter(|(key, member)| new[at].get(key) == Some(member)).count()
        };
        let best = is_weighed.then(|| (0..free.len()).max_by_key(likeness)).flatten();
        partners[at] = free.remove(best.unwrap_or(free.len() - 1));
    }
    partners
}

/// Calls `found` with the path of each part that differs between two values.
pub(crate) fn differing_leaves(
    before: &Value,
    after: &Value,
    at: &mut Vec<Step<'static>>,
    found: &mut dyn FnMut(&[Step<'static>]),
) {
    let mut descend = |step: Step<'static>, old: Option<&Value>, new: Option<&Value>| {
        at.push(step);
        differing_leaves(old.unwrap_or(&Value::NotShown), new.unwrap_or(&Value::NotShown), at, found);
        at.pop();
    };
    match (before.revealed(), after.revealed()) {
        (old, new) if old == new => {}
        (old @ Value::Map(_), new @ Value::Map(_)) => {
            let added = new.members().iter().filter(|(key, _)| old.get(key).is_none());
            for (key, _) in old.members().iter().chain(added) {
                descend(Step::Key(key.to_string().into()), old.get(key), new.get(key));
            }
        }
        (Value::List(old), Value::List(new)) if old.len() == new.len() => {
            (0..old.len()).for_each(|index| descend(Step::Index(index), old.get(index), new.get(index)));
        }
        _ => found(at),
    }
}
