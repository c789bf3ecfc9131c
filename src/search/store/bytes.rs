//! What every part of a search needs: a count of the bytes that it holds, and an empty value.

use std::collections::BinaryHeap;

/// The heap bytes that a value holds, used or not.
pub(crate) trait Bytes {
    fn bytes(&self) -> usize;
}

/// The buffer alone. Items that hold bytes of their own are counted by [`sum_of`], or by [`Nodes`](super::Nodes).
impl<T> Bytes for Vec<T> {
    #[inline]
    fn bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

impl<T> Bytes for BinaryHeap<T> {
    #[inline]
    fn bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

pub(crate) fn sum_of<T: Bytes>(parts: &[T]) -> usize {
    parts
        .iter()
        .fold(size_of_val(parts), |bytes, part| bytes + part.bytes())
}

/// Says which fields of a type hold its bytes. Those after `each` are lists of parts.
macro_rules! holds_bytes {
    ($type:ident $(<$($parameter:ident $(: $bound:ident)?),*>)?: $($field:ident),* $(; each $($list:ident),+)?) => {
        impl$(<$($parameter $(: $bound)?),*>)? $crate::search::store::Bytes for $type$(<$($parameter),*>)? {
            #[inline]
            fn bytes(&self) -> usize {
                0 $(+ $crate::search::store::Bytes::bytes(&self.$field))* $($(+ $crate::search::store::sum_of(&self.$list))+)?
            }
        }
    };
}
pub(crate) use holds_bytes;

/// Implements `Default` without the bounds that deriving would put on every parameter. A field with no value here has its own default.
macro_rules! default_of {
    ($type:ident<$($parameter:ident $(: $bound:ident)?),*>: $($field:ident $(= $value:expr)?),*) => {
        impl<$($parameter $(: $bound)?),*> Default for $type<$($parameter),*> {
            fn default() -> Self {
                Self { $($field: $crate::search::store::default_of!(@$($value)?)),* }
            }
        }
    };
    (@) => { Default::default() };
    (@$value:expr) => { $value };
}
pub(crate) use default_of;
