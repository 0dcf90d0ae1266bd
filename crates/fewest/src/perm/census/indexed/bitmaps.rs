//! The two bitmaps of a [search](super::table), in one piece of memory.

use super::lookahead::LINE;
use crate::perm::census::buffer::Buffer;
use crate::runtime::budget::Budget;
use crate::runtime::pages::HUGE_PAGE;
use crate::runtime::stop::Stop;

/// The states within the current distance, and those within one less.
pub(super) struct Bitmaps {
    words: Buffer<u64>,
    len: usize,
    is_swapped: bool,
}

impl Bitmaps {
    /// Each has at least `len` words.
    pub(super) fn new(len: usize, budget: &Budget) -> Result<Self, Stop> {
        let len = len.checked_next_multiple_of(LINE).ok_or(Stop::Memory)?;
        let (both, page) = (len.saturating_mul(2), HUGE_PAGE / size_of::<u64>());
        // One huge page is quicker to get than a hundred small ones, if memory is ample.
        let least = if both > page / 4 && budget.left() > 256 * HUGE_PAGE { page } else { 0 };
        Ok(Self { words: Buffer::zeroed(both.max(least), budget)?, len, is_swapped: false })
    }

    pub(super) fn both(&self) -> (&[u64], &[u64]) {
        let (first, second) = self.words[..2 * self.len].split_at(self.len);
        if self.is_swapped { (second, first) } else { (first, second) }
    }

    pub(super) fn both_mut(&mut self) -> (&mut [u64], &mut [u64]) {
        let (first, second) = self.words[..2 * self.len].split_at_mut(self.len);
        if self.is_swapped { (second, first) } else { (first, second) }
    }

    pub(super) fn swap(&mut self) {
        self.is_swapped = !self.is_swapped;
    }

    pub(super) fn release(self, budget: &Budget) {
        self.words.release(budget);
    }
}
