//! Software prefetching.

/// Prefetches the first `lines` cache lines of an item. An index out of range is harmless.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code)]
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize, lines: usize) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    let first = items.as_ptr().wrapping_add(index).cast::<[u8; 64]>();
    for line in 0..lines {
        // SAFETY: Every x86-64 processor has this instruction, and it reads nothing that could fault.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(first.wrapping_add(line).cast()) };
    }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(crate) fn prefetch<T>(_items: &[T], _index: usize, _lines: usize) {}

/// Prefetches a word. On a target with no instruction for that it reads the word, because several reads overlap too.
#[inline(always)]
pub(crate) fn touch(words: &[u32], index: usize) {
    if cfg!(target_arch = "x86_64") {
        prefetch(words, index, 1);
    } else {
        std::hint::black_box(words.get(index).copied());
    }
}
