//! Loading the sources of the next block while this one is worked on.

use super::blocks::BlockLink;
use crate::runtime::pages::prefetch_far;

/// A bitmap this small stays in the second cache.
const CACHED_BYTES: usize = 1 << 20;
/// The `u64`s of a cache line.
pub(super) const LINE: usize = 8;

/// The cache lines that are still to be asked for. A processor has room for only a few dozen loads
/// from memory, and drops requests beyond those. So they are made a few at a time, between other
/// work.
pub(super) struct Lookahead<'a> {
    bitmap: &'a [u64],
    len: usize,
    links: std::slice::Iter<'a, BlockLink>,
    /// What is left of the block under way.
    next: usize,
    end: usize,
    is_done: bool,
}

impl<'a> Lookahead<'a> {
    /// For the blocks of `len` words that `links` lead to.
    #[inline(always)]
    pub(super) fn new(bitmap: &'a [u64], len: usize, links: &'a [BlockLink]) -> Self {
        let is_done = is_cached(bitmap);
        Self { bitmap, len, links: links.iter(), next: 0, end: 0, is_done }
    }

    /// Asks for this many more lines, if any are left.
    #[inline(always)]
    pub(super) fn step<const LINES: usize>(&mut self) {
        if self.is_done {
            return;
        }
        if self.next >= self.end {
            let Some(link) = self.links.next() else { return self.is_done = true };
            (self.next, self.end) =
                (link.block * self.len / LINE * LINE, (link.block + 1) * self.len);
        }
        (0..LINES).for_each(|line| prefetch_far(self.bitmap, self.next + line * LINE));
        self.next += LINES * LINE;
    }

    #[inline(always)]
    pub(super) fn finish(&mut self) {
        while !self.is_done {
            self.step::<2>();
        }
    }
}

#[inline(always)]
pub(super) fn is_cached(bitmap: &[u64]) -> bool {
    size_of_val(bitmap) <= CACHED_BYTES
}

/// Starts loading `len` words from `start` on.
#[inline(always)]
pub(super) fn load_block(bitmap: &[u64], start: usize, len: usize) {
    (start..start + len).step_by(LINE).for_each(|at| prefetch_far(bitmap, at));
}
