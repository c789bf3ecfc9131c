//! Ranks permutations and combinations: perfect hashes from 0 with no gaps, as
//! [`dense_index`](crate::SearchProblem::dense_index) needs.
//!
//! A table indexed by rank wastes no entry. Eight pieces on eight places have 40,320 ranks, against 16.8 million
//! numbers with eight digits in base 8. Two ranks combine as digits do: `first * count_of_second + second`.
//!
//! ```
//! use puzzle_search::rank;
//!
//! // Three pieces that are told apart, on the places 4, 0 and 2 of six.
//! assert_eq!(rank::arrangements(6, 3), Some(120));
//! assert_eq!(rank::arrangement(&[4, 0, 2], 6), 81);
//!
//! // Three that look alike, on the same places.
//! assert_eq!(rank::subsets(6, 3), Some(20));
//! assert_eq!(rank::subset(&[0, 2, 4]), 5);
//! ```
//!
//! These functions are meant for the inner loop of a heuristic, so they do not check their input. An invalid list, or
//! one whose count overflows, gets an arbitrary number and no panic. [`audit`](crate::audit) finds the collisions that
//! result.

/// The number of ways to put distinct `pieces` on `places`; `None` if that overflows.
pub fn arrangements(places: usize, pieces: usize) -> Option<usize> {
    let Some(spare) = places.checked_sub(pieces) else {
        return Some(0);
    };
    (spare..places).try_fold(1_usize, |count, fewer| count.checked_mul(fewer + 1))
}

/// The rank of an arrangement in lexicographic order (its Lehmer code). It is below [`arrangements`].
///
/// `taken` has the place of each piece. They must all differ, and be below `places`.
#[doc(alias("permutation", "lehmer"))]
#[inline]
pub fn arrangement(taken: &[u8], places: usize) -> usize {
    let mut number: usize = 0;
    for (piece, &place) in taken.iter().enumerate() {
        // For a few pieces, comparing is quicker than counting bits, which a plain build has no instruction for.
        let lower = taken[..piece]
            .iter()
            .fold(0_u8, |count, &other| count.wrapping_add((other < place).into()));
        number = number
            .wrapping_mul(places.wrapping_sub(piece))
            .wrapping_add(place.wrapping_sub(lower).into());
    }
    number
}

/// The number of ways to put identical `pieces` on `places`, which is a binomial coefficient; `None` if that overflows.
pub fn subsets(places: usize, pieces: usize) -> Option<usize> {
    let Some(spare) = places.checked_sub(pieces) else {
        return Some(0);
    };
    // Each step gives a smaller binomial coefficient than the result, so none overflows before it does.
    (1..=pieces.min(spare)).try_fold(1_usize, |count, step| {
        usize::try_from(count as u128 * (pieces.max(spare) + step) as u128 / step as u128).ok()
    })
}

/// The rank of a subset in the combinatorial number system. It is below [`subsets`] for any number of places that
/// contains the subset.
///
/// `taken` has the places in ascending order.
#[doc(alias = "combination")]
#[inline]
pub fn subset(taken: &[u8]) -> usize {
    let mut number: usize = 0;
    for (piece, &place) in taken.iter().enumerate() {
        number = number.wrapping_add(match BINOMIALS.get(piece) {
            Some(row) => row[usize::from(place)],
            None => subsets(place.into(), piece + 1).unwrap_or(0),
        });
    }
    number
}

/// The binomial coefficients for choosing 1 to 16 places, by Pascal's rule. Larger subsets are rare, and are computed
/// on demand.
static BINOMIALS: [[usize; 256]; 16] = {
    let mut rows = [[0_usize; 256]; 16];
    let mut at: usize = 0;
    while at < 16 * 255 {
        let row = at / 255;
        let places = at % 255;
        rows[row][places + 1] = rows[row][places].wrapping_add(if row == 0 { 1 } else { rows[row - 1][places] });
        at += 1;
    }
    rows
};
