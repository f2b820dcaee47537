//! Lines up two sequences, within a bound on the work.

use std::collections::HashMap;
use std::ops::Range;

use similar::algorithms::{Capture, myers};

/// Myers' algorithm is quadratic at worst. Longer stretches are compared position by position.
const MAX_ALIGNED: usize = 3000;

/// A stretch of the earlier sequence, and what stands in its place in the later one.
pub(crate) type Hunk = (Range<usize>, Range<usize>);

/// The stretches that differ, in order. Items are the same if their keys are.
pub(crate) fn hunks(old: &[impl AsRef<str>], new: &[impl AsRef<str>]) -> Vec<Hunk> {
    let (old, new): (Vec<&str>, Vec<&str>) =
        (old.iter().map(AsRef::as_ref).collect(), new.iter().map(AsRef::as_ref).collect());
    let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (old_range, new_range) = (start..old.len() - end, start..new.len() - end);
    let mut hunks: Vec<Hunk> = Vec::new();
    let mut push = |(removed, added): Hunk| match hunks.last_mut() {
        Some(last) if last.0.end == removed.start && last.1.end == added.start => {
            (last.0.end, last.1.end) = (removed.end, added.end)
        }
        _ if removed.is_empty() && added.is_empty() => {}
        _ => hunks.push((removed, added)),
    };
    if old_range.len().min(new_range.len()) <= 1 && old_range.len().max(new_range.len()) <= 2 {
        push((old_range, new_range));
    } else if old_range.len() + new_range.len() <= MAX_ALIGNED {
        aligned(&old[old_range], &new[new_range], start).into_iter().for_each(push);
    } else if old_range.len() == new_range.len() {
        old_range.filter(|&at| old[at] != new[at]).for_each(|at| push((at..at + 1, at..at + 1)));
    } else {
        push((old_range, new_range));
    }
    hunks
}

fn aligned<'a>(old: &[&'a str], new: &[&'a str], offset: usize) -> Vec<Hunk> {
    let mut numbers: HashMap<&'a str, usize> = HashMap::new();
    let mut number = |item: &&'a str| {
        let next = numbers.len();
        *numbers.entry(item).or_insert(next)
    };
    let old: Vec<usize> = old.iter().map(&mut number).collect();
    let new: Vec<usize> = new.iter().map(&mut number).collect();
    let ((old_places, old_kept), (new_places, new_kept)) =
        (shared(&old, &new, numbers.len()), shared(&new, &old, numbers.len()));
    let mut capture = Capture::new();
    let Ok(()) = myers::diff(&mut capture, &old_kept, 0..old_kept.len(), &new_kept, 0..new_kept.len());
    let equal = capture.ops().iter().filter(|operation| operation.tag() == similar::DiffTag::Equal);
    let pairs = equal.flat_map(|operation| operation.old_range().zip(operation.new_range()));
    let (mut old_at, mut new_at, mut hunks) = (0, 0, Vec::new());
    for (old_end, new_end) in pairs.map(|(a, b)| (old_places[a], new_places[b])).chain([(old.len(), new.len())]) {
        hunks.push((offset + old_at..offset + old_end, offset + new_at..offset + new_end));
        (old_at, new_at) = (old_end + 1, new_end + 1);
    }
    hunks
}

/// The places and the numbers of the items that the other side has too. The rest would only make the search longer.
fn shared(items: &[usize], others: &[usize], distinct: usize) -> (Vec<usize>, Vec<usize>) {
    let mut is_in_others = vec![false; distinct];
    others.iter().for_each(|number| is_in_others[*number] = true);
    items.iter().copied().enumerate().filter(|(_, number)| is_in_others[*number]).unzip()
}
