//! Breadth-first search over one chain, in two bits a state.
//!
//! One bitmap holds the states within the current distance and the other those within one less.
//! A large layer is found by a *sweep*: each block gathers from the blocks that lead to it, reading
//! only the first bitmap and writing only its own part of the second, so threads share nothing. A
//! small layer is found from a list of the one before.

use std::io::{self, Read, Write};
use std::sync::{Mutex, PoisonError};

use super::bitmaps::Bitmaps;
use super::blocks::Blocks;
use super::chain::ChainIndex;
use super::sweep::{FRESH, Sweeper};
use super::words::MARGIN;
use crate::perm::census::buffer::Buffer;
use crate::perm::census::layers::Meter;
use crate::perm::census::quota::Picker;
use crate::perm::space::State;
use crate::runtime::bits::{count_ones, is_set, ones, set};
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::pages::prefetch;
use crate::runtime::stop::Stop;
use crate::runtime::threads;

/// The `u64`s of a bitmap that a thread takes at a time: enough that the first block, whose
/// sources are not loaded ahead, counts for little.
const CHUNK: usize = 1 << 14;
/// A move from a list costs about as much as sweeping this many states by it.
const LIST_COST: u64 = 2048;
/// Keeps a list and its successors within 64 MB.
const MAX_LIST: usize = 1 << 21;

pub(super) struct BitmapSearch {
    pub(super) chain: ChainIndex,
    pub(super) blocks: Blocks,
    bitmaps: Bitmaps,
    illegal: Option<Buffer<u64>>,
    flags: Buffer<u8>,
    next_flags: Buffer<u8>,
    /// The addresses of the last layer, if the last step had them at hand.
    list: Option<Vec<u64>>,
    pub(super) last_size: u64,
    found: u64,
}

impl BitmapSearch {
    /// A table with no state yet.
    pub(super) fn new(
        chain: ChainIndex,
        blocks: Blocks,
        budget: &Budget,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        let len = blocks.count.saturating_mul(blocks.len).saturating_add(MARGIN);
        let bitmap = || Buffer::zeroed(len, budget);
        let bitmaps = Bitmaps::new(len, budget)?;
        let (flags, next_flags) =
            (Buffer::zeroed(blocks.count, budget)?, Buffer::zeroed(blocks.count, budget)?);
        let mut illegal = chain.has_bans().then(bitmap).transpose()?;
        if let Some(bitmap) = &mut illegal {
            chain.illegal_runs(0..chain.size, watch, |run| blocks.set_run(bitmap, run))?;
        }
        let list = Some(Vec::new());
        Ok(Self {
            chain,
            blocks,
            bitmaps,
            illegal,
            flags,
            next_flags,
            list,
            last_size: 0,
            found: 0,
        })
    }

    /// Puts a state into the first layer, if it belongs to this table.
    pub(super) fn start_at(&mut self, state: &State) -> bool {
        let Some(index) = self.chain.index(state) else { return false };
        let address = self.blocks.address(index);
        set(self.bitmaps.both_mut().0, address);
        self.flags[self.blocks.block_of(address)] = FRESH;
        self.list.get_or_insert_default().push(address);
        self.found += 1;
        self.last_size += 1;
        true
    }

    /// As [`Layers::advance`](crate::perm::census::layers::Layers::advance).
    pub(super) fn advance(&mut self, spare_bytes: usize, meter: &Meter) -> Result<u64, Stop> {
        if self.found == self.chain.size {
            return Ok(0);
        }
        let threads = meter.watch.limits.threads().min(self.seen().len() / (2 * CHUNK)).max(1);
        let longest = (spare_bytes / 32).min(MAX_LIST) / self.blocks.moves().max(1);
        let is_small = self.last_size <= longest as u64
            && self.last_size <= (self.chain.size / LIST_COST / threads as u64).max(2);
        let size = if is_small { self.expand_list(meter)? } else { self.sweep(threads, meter)? };
        if size > 0 {
            self.found += size;
            self.last_size = size;
        }
        Ok(size)
    }

    fn expand_list(&mut self, meter: &Meter) -> Result<u64, Stop> {
        const BATCH: usize = 32;
        /// About as many loads as a processor can have under way.
        const AHEAD: usize = 16;
        let list = self.list.take().unwrap_or_else(|| self.last_addresses().collect());
        let (mut odometer, mut successors, mut next) =
            (self.blocks.forward(), Vec::new(), Vec::new());
        let ((seen, older), illegal) = (self.bitmaps.both_mut(), self.illegal.as_deref());
        for (number, batch) in list.chunks(BATCH).enumerate() {
            if number % 64 == 0 {
                meter.tick((number * BATCH) as f64 / list.len() as f64)?;
            }
            batch
                .iter()
                .for_each(|&from| self.blocks.successors(from, &mut odometer, &mut successors));
            let mut kept = 0;
            for at in 0..successors.len() {
                let to = successors[at];
                prefetch(seen, (successors.get(at + AHEAD).unwrap_or(&to) / 64) as usize);
                // Without a branch, which would go either way as often.
                let is_new = !(is_set(seen, to) | illegal.is_some_and(|all| is_set(all, to)));
                seen[(to / 64) as usize] |= u64::from(is_new) << (to % 64);
                successors[kept] = to;
                kept += usize::from(is_new);
            }
            next.extend_from_slice(&successors[..kept]);
            successors.clear();
        }
        if next.is_empty() {
            return Ok(0);
        }
        for address in list {
            set(older, address);
            self.flags[self.blocks.block_of(address)] &= !FRESH;
        }
        next.iter().for_each(|&address| self.flags[self.blocks.block_of(address)] |= FRESH);
        Ok(self.list.insert(next).len() as u64)
    }

    fn sweep(&mut self, threads: usize, meter: &Meter) -> Result<u64, Stop> {
        self.list = None;
        let (len, count) = (self.blocks.len, self.blocks.count);
        let run = CHUNK.div_ceil(len);
        let (seen, older) = self.bitmaps.both_mut();
        let chunks = older.chunks_mut(run * len).zip(self.next_flags.chunks_mut(run));
        let chunks = Mutex::new((0..count).step_by(run).zip(chunks));
        let take = || chunks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let sizes = threads::run(threads, |_| {
            let mut sweeper =
                Sweeper::new(&self.blocks, seen, self.illegal.as_deref(), &self.flags);
            let mut size = 0;
            while let Some((first, (out, flags))) = take() {
                meter.tick(first as f64 / count as f64)?;
                size += sweeper.run(first, out, flags);
            }
            Ok(size)
        });
        let size = sizes.into_iter().sum::<Result<u64, Stop>>()?;
        if size > 0 {
            // A sweep writes only the blocks that gain, so that an empty one changes nothing.
            for (block, (before, after)) in self.flags.iter().zip(&*self.next_flags).enumerate() {
                if before & !after & FRESH != 0 {
                    older[block * len..][..len].copy_from_slice(&seen[block * len..][..len]);
                }
            }
            self.bitmaps.swap();
            std::mem::swap(&mut self.flags, &mut self.next_flags);
        }
        Ok(size)
    }

    /// The words of the last layer that may not be empty, with their numbers.
    fn last_words(&self) -> impl Iterator<Item = (usize, u64)> {
        let fresh = self.flags.iter().enumerate().filter(|&(_, flag)| flag & FRESH != 0);
        let words =
            fresh.flat_map(|(block, _)| block * self.blocks.len..(block + 1) * self.blocks.len);
        let (seen, older) = self.bitmaps.both();
        words.map(|at| (at, seen[at] & !older[at]))
    }

    fn last_addresses(&self) -> impl Iterator<Item = u64> {
        self.last_words().flat_map(|(at, word)| ones(word).map(move |bit| (64 * at + bit) as u64))
    }

    pub(super) fn last_layer(&self, picker: &mut Picker) -> Vec<State> {
        let addresses = picker.pick(self.last_words()).into_iter();
        addresses.map(|address| self.chain.state(self.blocks.index(address))).collect()
    }

    /// The states within the current distance.
    pub(super) fn seen(&self) -> &[u64] {
        &self.bitmaps.both().0[..self.blocks.count * self.blocks.len]
    }

    pub(super) fn into_index(self, budget: &Budget) -> (ChainIndex, Blocks) {
        self.bitmaps.release(budget);
        self.illegal.into_iter().for_each(|bits| bits.release(budget));
        [self.flags, self.next_flags].into_iter().for_each(|flags| flags.release(budget));
        (self.chain, self.blocks)
    }

    pub(super) fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        self.blocks.save(self.seen(), self.bitmaps.both().1, out)
    }

    pub(super) fn load(&mut self, input: &mut dyn Read) -> io::Result<()> {
        let len = self.blocks.len;
        let (seen, older) = self.bitmaps.both_mut();
        self.blocks.load(&mut seen[..self.blocks.count * len], older, input)?;
        (self.list, self.found, self.last_size) = (None, 0, 0);
        let blocks = seen.chunks(len).zip(older.chunks(len));
        for ((seen, older), flag) in blocks.zip(self.flags.iter_mut()) {
            let found = count_ones(seen);
            let fresh = found.checked_sub(count_ones(older)).ok_or(io::ErrorKind::InvalidData)?;
            *flag = if fresh > 0 { FRESH } else { 0 };
            self.found += found;
            self.last_size += fresh;
        }
        Ok(())
    }
}
