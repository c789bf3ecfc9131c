//! One sort for all code that is not hot. Each instantiation of the standard sort adds about a second to a user's
//! build.

use std::cmp::Ordering;

/// A stable sort.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for (at, source) in swaps(items.len(), &|a, b| key(&items[a]).cmp(&key(&items[b])))
        .into_iter()
        .enumerate()
    {
        items.swap(at, source);
    }
}

/// The swaps that sort the items: for each index in turn, the index to swap it with.
#[inline(never)]
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..len).all(|at| compare(at - 1, at).is_le()) {
        return Vec::new();
    }
    let mut sources: Vec<usize> = (0..len).collect();
    sources.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    for at in 0..len {
        // An earlier swap has moved that item.
        while sources[at] < at {
            sources[at] = sources[sources[at]];
        }
    }
    sources
}

#[test]
fn it_sorts_as_the_standard_sort_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for len in 0..200 {
        let mut ours: Vec<(u8, usize)> = (0..len).map(|at| (rng.u8(..20), at)).collect();
        let mut standard = ours.clone();
        sort_by_key(&mut ours, |item| item.0);
        standard.sort_by_key(|item| item.0);
        assert_eq!(ours, standard);
    }
}
