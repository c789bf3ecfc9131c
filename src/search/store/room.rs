//! Growing buffers within the memory limit.

use super::NONE;
use crate::SearchError;
use crate::error::OUT_OF_MEMORY;

const AHEAD_BYTES: usize = 16 << 20;

/// The bytes that a buffer holds, used or not.
pub(crate) fn bytes_of<T>(buffer: &Vec<T>) -> usize {
    buffer.capacity() * size_of::<T>()
}

/// The memory that a driver may still take.
pub(crate) struct Room {
    free: usize,
    /// How far the limit may be passed while a buffer that moves exists twice.
    slack: usize,
}

impl Room {
    #[inline]
    pub fn new(limit: usize, used: usize) -> Result<Self, SearchError> {
        Ok(Self { free: limit.checked_sub(used).ok_or(OUT_OF_MEMORY)?, slack: limit / 3 })
    }

    pub fn free(&self) -> usize {
        self.free
    }

    /// An equal share, for one of `parts` that grow side by side.
    #[cfg(feature = "parallel")]
    pub fn share(&self, parts: usize) -> Self {
        Self { free: self.free / parts, slack: self.slack / parts }
    }

    /// Lets `buffer` take `extra` more items. Its length stays below [`NONE`], so that 32 bits number them.
    #[inline]
    pub fn reserve<T>(&mut self, buffer: &mut Vec<T>, extra: usize) -> Result<(), SearchError> {
        if buffer.capacity() - buffer.len() >= extra { Ok(()) } else { self.grow(buffer, extra) }
    }

    /// As [`reserve`](Self::reserve), but a buffer that has to grow goes straight to `expected` items, if that is cheap.
    /// Room that is not written to takes no pages, while each small step would copy the buffer to fresh ones.
    #[inline]
    pub fn reserve_ahead<T>(&mut self, buffer: &mut Vec<T>, extra: usize, expected: usize) -> Result<(), SearchError> {
        if buffer.capacity() - buffer.len() >= extra {
            return Ok(());
        }
        let cheap = AHEAD_BYTES.min(self.free / 8) / size_of::<T>().max(1);
        self.grow(buffer, extra.max(expected.min(cheap).saturating_sub(buffer.len())))
    }

    #[cold]
    fn grow<T>(&mut self, buffer: &mut Vec<T>, extra: usize) -> Result<(), SearchError> {
        let (size, held) = (size_of::<T>().max(1), buffer.capacity());
        let needed = buffer.len() + extra;
        let most = held.saturating_add(self.free / size).min(self.free.saturating_add(self.slack) / size);
        let most = most.min(NONE as usize);
        if needed > most {
            return Err(OUT_OF_MEMORY);
        }
        // Doubles, but leaves half of the room to the other buffers.
        let wanted = (held + held.min(self.free / size / 2)).clamp(needed, most);
        buffer.try_reserve_exact(wanted - buffer.len()).map_err(|_| OUT_OF_MEMORY)?;
        self.free -= (wanted - held) * size;
        Ok(())
    }

    /// Empties `buffer` and lets it take `len` items. The old allocation goes first, so the two never add up.
    pub fn renew<T>(&mut self, buffer: &mut Vec<T>, len: usize) -> Result<(), SearchError> {
        buffer.clear();
        if buffer.capacity() < len {
            self.free = self.free.saturating_add(bytes_of(buffer));
            *buffer = Vec::new();
            self.free = self.free.checked_sub(len.saturating_mul(size_of::<T>())).ok_or(OUT_OF_MEMORY)?;
            buffer.try_reserve_exact(len).map_err(|_| OUT_OF_MEMORY)?;
        }
        Ok(())
    }
}
