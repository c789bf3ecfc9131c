//! [`Planes`] in one AVX2 register. The compiler does not find this form reliably by itself.

#![expect(unsafe_code)]

use super::Task;
use super::planes::Planes;
use crate::Outcome;
use crate::theseus::Labyrinth;
use std::arch::x86_64::{
    __m256i, _mm256_and_si256, _mm256_extract_epi64, _mm256_or_si256, _mm256_permute4x64_epi64, _mm256_set_epi64x,
    _mm256_shuffle_epi32, _mm256_sllv_epi64, _mm256_srlv_epi64, _mm256_testz_si256, _mm256_xor_si256,
};
use std::ops::{BitAnd, BitOr, Not};

/// Solves `task`, if this processor has AVX2.
pub(super) fn solve(task: Task) -> Option<Outcome<Labyrinth>> {
    is_x86_feature_detected!("avx2").then(|| task.solve::<Wide>())
}

/// It must stay private, as [`avx2`] relies on that.
#[derive(Clone, Copy)]
struct Wide(__m256i);

macro_rules! avx2 {
    ($instruction:expr) => {
        // SAFETY: Each of these calls needs nothing but AVX2. They are made by methods of `Wide`,
        // which only `solve` puts to use, once it has found that the processor has AVX2.
        unsafe { $instruction }
    };
}

impl Planes for Wide {
    #[inline(always)]
    fn apart<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2")]
        #[inline(never)]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        avx2!(with_avx2(work))
    }

    #[inline(always)]
    fn new([first, second, third, fourth]: [u64; 4]) -> Self {
        Self(avx2!(_mm256_set_epi64x(
            fourth as i64,
            third as i64,
            second as i64,
            first as i64
        )))
    }

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        [
            avx2!(_mm256_extract_epi64::<0>(self.0)).cast_unsigned(),
            avx2!(_mm256_extract_epi64::<1>(self.0)).cast_unsigned(),
            avx2!(_mm256_extract_epi64::<2>(self.0)).cast_unsigned(),
            avx2!(_mm256_extract_epi64::<3>(self.0)).cast_unsigned(),
        ]
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        avx2!(_mm256_testz_si256(self.0, self.0)) != 0
    }

    #[inline(always)]
    fn raised(self, counts: [u64; 4]) -> Self {
        Self(avx2!(_mm256_sllv_epi64(self.0, Self::new(counts).0)))
    }

    #[inline(always)]
    fn lowered(self, counts: [u64; 4]) -> Self {
        Self(avx2!(_mm256_srlv_epi64(self.0, Self::new(counts).0)))
    }

    #[inline(always)]
    fn rotated(self) -> Self {
        Self(avx2!(_mm256_permute4x64_epi64::<0b10_01_00_11>(self.0)))
    }

    #[inline(always)]
    fn swapped(self) -> Self {
        Self(avx2!(_mm256_shuffle_epi32::<0b01_00_11_10>(self.0)))
    }
}

impl BitAnd for Wide {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(avx2!(_mm256_and_si256(self.0, other.0)))
    }
}

impl BitOr for Wide {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(avx2!(_mm256_or_si256(self.0, other.0)))
    }
}

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(avx2!(_mm256_xor_si256(self.0, Self::of(u64::MAX).0)))
    }
}
