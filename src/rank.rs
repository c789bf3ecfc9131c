//! Numbers the ways to put pieces on places, from 0 with no gap, as a [`dense_index`](crate::SearchProblem::dense_index) needs.
//!
//! A table over these numbers wastes no entry. Eight pieces on eight places take 40,320 numbers here, and 16.8 million as
//! digits in base 8. Ranks combine as digits do: `first * count_of_second + second`.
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
//! The rankings are made for a heuristic, so they do not check their input. A list that breaks their terms, or whose count
//! overflows, gets some number and no panic; [`audit`](crate::audit) finds the collisions that follow.

/// How many ways there are to put `pieces` that are told apart on `places`; `None` if that overflows.
pub fn arrangements(places: usize, pieces: usize) -> Option<usize> {
    let Some(spare) = places.checked_sub(pieces) else {
        return Some(0);
    };
    (spare..places).try_fold(1_usize, |count, fewer| count.checked_mul(fewer + 1))
}

/// The number of an arrangement, below [`arrangements`]: its rank in dictionary order (Lehmer's code).
///
/// `taken` has the place of each piece. All differ, and are below `places`.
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

/// How many ways there are to put `pieces` that look alike on `places`; `None` if that overflows.
pub fn subsets(places: usize, pieces: usize) -> Option<usize> {
    let Some(spare) = places.checked_sub(pieces) else {
        return Some(0);
    };
    // Each step gives a smaller binomial coefficient than the result, so none overflows before it does.
    (1..=pieces.min(spare)).try_fold(1_usize, |count, step| {
        usize::try_from(count as u128 * (pieces.max(spare) + step) as u128 / step as u128).ok()
    })
}

/// The number of a subset, below [`subsets`] for any count of places that holds it (the combinatorial number system).
///
/// `taken` has the places in rising order.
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

/// The ways to choose 1 to 16 of each count of places, by Pascal's rule. Larger subsets are rare, and are worked out.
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
