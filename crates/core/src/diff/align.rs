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
    let mut capture = Capture::new();
    let Ok(()) = myers::diff(&mut capture, &old, 0..old.len(), &new, 0..new.len());
    let (mut old_at, mut new_at) = (offset, offset);
    let mut hunks = Vec::new();
    for operation in capture.ops() {
        let (old_end, new_end) = (old_at + operation.old_range().len(), new_at + operation.new_range().len());
        if operation.tag() != similar::DiffTag::Equal {
            hunks.push((old_at..old_end, new_at..new_end));
        }
        (old_at, new_at) = (old_end, new_end);
    }
    hunks
}
