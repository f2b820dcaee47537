//! Stable sorting with one copy of the algorithm.
//!
//! The slice's own methods are compiled anew for every call, which made them a twentieth of the page's download.

use std::cmp::Ordering;

pub(crate) trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let places = sorted_places(self.len(), &|one, other| compare(&self[one], &self[other]));
        rearrange(places, &mut |one, other| self.swap(one, other));
    }
}

/// For each place, the element that belongs there.
fn sorted_places(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..length).collect();
    places.sort_by(|one, other| compare(*one, *other));
    places
}

/// Follows each cycle of the permutation once.
fn rearrange(mut places: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..places.len() {
        let mut at = start;
        while places[at] != start {
            let next = std::mem::replace(&mut places[at], at);
            swap(at, next);
            at = next;
        }
        places[at] = at;
    }
}

#[cfg(test)]
mod tests {
    use super::Order;

    #[test]
    fn agrees_with_the_stable_sort() {
        let mut random = fastrand::Rng::with_seed(7);
        for length in 0..200 {
            let mut own: Vec<(u8, usize)> = (0..length).map(|at| (random.u8(..9), at)).collect();
            let mut expected = own.clone();
            expected.sort_by_key(|(key, _)| *key);
            own.order_by_key(|(key, _)| *key);
            assert_eq!(own, expected);
        }
    }
}
