//! Finding the next layer of some blocks, from the blocks that lead to them.

use std::ops::Range;

use super::blocks::{BlockLink, Blocks, Workspace};
use super::lookahead::{is_cached, load_block};
use super::odometer::Odometer;

/// A block's flag: it has states of the last layer.
pub(super) const FRESH: u8 = 1;
/// A block's flag: it is known to have no state left to find.
pub(super) const FULL: u8 = 2;

/// One thread's part in a sweep.
pub(super) struct Sweeper<'a> {
    blocks: &'a Blocks,
    seen: &'a [u64],
    illegal: Option<&'a [u64]>,
    flags: &'a [u8],
    odometer: Odometer<'a>,
    links: Vec<BlockLink>,
    /// The blocks of the chunk that can gain, each with its share of `links`.
    jobs: Vec<(usize, Range<usize>)>,
    room: Workspace,
}

impl<'a> Sweeper<'a> {
    pub(super) fn new(
        blocks: &'a Blocks,
        seen: &'a [u64],
        illegal: Option<&'a [u64]>,
        flags: &'a [u8],
    ) -> Self {
        let (odometer, links, jobs) = (blocks.backward(), Vec::new(), Vec::new());
        Self { blocks, seen, illegal, flags, odometer, links, jobs, room: blocks.workspace() }
    }

    fn plan(&mut self, first: usize, next_flags: &mut [u8]) {
        self.jobs.clear();
        self.links.clear();
        self.odometer.seek(first);
        for (block, flag) in (first..).zip(next_flags) {
            *flag = self.flags[block] & FULL;
            if *flag == 0 {
                let start = self.links.len();
                let links = self.odometer.links().iter();
                self.links.extend(links.filter(|link| self.flags[link.block] & FRESH != 0));
                if self.links.len() > start {
                    self.jobs.push((block, start..self.links.len()));
                }
            }
            self.odometer.advance();
        }
    }

    /// Sweeps the blocks from `first` on, one for each of `next_flags`. Those that gain states are
    /// written to `out`. Returns the number of states gained.
    pub(super) fn run(&mut self, first: usize, out: &mut [u64], next_flags: &mut [u8]) -> u64 {
        self.plan(first, next_flags);
        self.blocks.simd.run(
            #[inline(always)]
            || self.grow(first, out, next_flags),
        )
    }

    #[inline(always)]
    fn grow(&mut self, first: usize, out: &mut [u64], next_flags: &mut [u8]) -> u64 {
        let (blocks, len, mut size) = (self.blocks, self.blocks.len, 0);
        for (number, (block, links)) in self.jobs.iter().enumerate() {
            let (next, coming) = self.jobs.get(number + 1).cloned().unwrap_or((first, 0..0));
            if !is_cached(self.seen) {
                load_block(self.seen, next * len, len);
                load_block(out, (block - first) * len, len);
            }
            let (own, links) = (block * len..(block + 1) * len, &self.links[links.clone()]);
            let (seen, illegal) = (&self.seen[own.clone()], self.illegal.map(|all| &all[own]));
            let (gained, is_full) =
                blocks.grow(self.seen, [links, &self.links[coming]], seen, illegal, &mut self.room);
            if gained > 0 {
                out[(block - first) * len..][..len].copy_from_slice(&self.room.reached()[..len]);
                next_flags[block - first] |= FRESH;
                size += gained;
            }
            if is_full {
                next_flags[block - first] |= FULL;
            }
        }
        size
    }
}
