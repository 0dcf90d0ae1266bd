//! Many look-ups in a table at once, sorted by address.
//!
//! In a table of gigabytes nearly every look-up misses the TLB. On a virtual machine whose host
//! has small pages, that costs 30 to 40 ns however early the line is prefetched. So look-ups are
//! dealt into buckets that each fit the TLB, and with several to a page they take under 10 ns.

use super::siblings::KeysBySymmetry;
use super::table::PatternDb;
use crate::runtime::pages::prefetch_far;

/// Smaller tables miss the TLB cheaply enough to be read in small batches, unsorted.
pub(super) const SORTED_BYTES: usize = 512 << 20;
/// The lines of a batch of up to this many stay in the second-level cache until they are read.
pub(super) const SMALL_BATCH: usize = 2048;
/// A bucket spans at least this power of two in entries: 8 MB at two bits each, half of what
/// 4,096 TLB entries reach with small pages.
const LEAST_BUCKET_BITS: u32 = 25;
/// More buckets than this power of two would miss the TLB while they are filled.
const BUCKETS_BITS: u32 = 11;
/// The processor follows only a few streams by itself, so each bucket's next line is asked for.
const STREAM_AHEAD: usize = 16;
/// The bytes that a look-up takes here, with the slack of the buckets.
pub(super) const BYTES_A_LOOKUP: usize = 9;
/// Views share a batch where the first lets more than this share of the nodes through. Some of the
/// look-ups are then wasted, but they lie closer together.
const WEAK_PRUNING: f32 = 0.6;

#[derive(Default)]
pub(super) struct Lookups {
    bucket_bits: u32,
    /// Lines are asked for at once, and arrive while more entries are found.
    is_small: bool,
    /// Each holds entries, counted from its start, and then their verdicts.
    buckets: Vec<Vec<u32>>,
    /// The bucket of each look-up, and then its verdict.
    order: Vec<u16>,
    /// By moves left, the share of the nodes that the first view last let through.
    passing: Vec<f32>,
    /// The most nodes that a batch has had.
    largest: usize,
    pub(super) keys: Vec<KeysBySymmetry>,
}

impl Lookups {
    /// How many views of so many nodes to look up in one batch, in the memory that is held anyway.
    pub(super) fn views_at_once(&mut self, table: &PatternDb, left: usize, nodes: usize) -> usize {
        self.largest = self.largest.max(nodes);
        let is_weak = self.passing.get(left).is_some_and(|&share| share > WEAK_PRUNING);
        let is_sorted = size_of_val(table.words()) > SORTED_BYTES;
        if is_weak && is_sorted { self.largest / nodes } else { 1 }
    }

    pub(super) fn note_passing(&mut self, left: usize, share: f32) {
        self.passing.resize(self.passing.len().max(left + 1), 0.0);
        self.passing[left] = share;
    }

    /// Starts a batch of at most `count` look-ups.
    pub(super) fn start(&mut self, table: &PatternDb, count: usize) {
        let (entries, is_sorted) = (table.entries(), size_of_val(table.words()) > SORTED_BYTES);
        self.is_small = !is_sorted && count <= 2 * SMALL_BATCH;
        self.lay_out(entries, if is_sorted { LEAST_BUCKET_BITS } else { u32::BITS - 1 });
    }

    fn lay_out(&mut self, entries: usize, least_bits: u32) {
        self.bucket_bits = (entries.ilog2() + 1).saturating_sub(BUCKETS_BITS).max(least_bits);
        // Batches that crowd into different buckets would leave each as large as a whole batch.
        if self.buckets.iter().map(Vec::capacity).sum::<usize>() > 3 * self.order.capacity() {
            self.buckets.clear();
        }
        self.buckets.resize_with(((entries - 1) >> self.bucket_bits) + 1, Vec::new);
        self.buckets.iter_mut().for_each(Vec::clear);
        self.order.clear();
    }

    #[inline(always)]
    pub(super) fn extend(&mut self, table: &PatternDb, entries: &[usize]) {
        if self.is_small {
            table.prefetch(entries);
        }
        let (bits, buckets) = (self.bucket_bits, &mut self.buckets[..]);
        let offset = |entry: &usize| (entry & ((1 << bits) - 1)) as u32;
        let known = self.order.len();
        self.order.resize(known + entries.len(), 0);
        if let [only] = buckets {
            return only.extend(entries.iter().map(offset));
        }
        for (number, entry) in self.order[known..].iter_mut().zip(entries) {
            let bucket = &mut buckets[entry >> bits];
            prefetch_far(bucket, bucket.len() + STREAM_AHEAD);
            bucket.push(offset(entry));
            *number = (entry >> bits) as u16;
        }
    }

    /// What [`PatternDb::read`] makes of the entries, in their order.
    #[inline(always)]
    pub(super) fn read(&mut self, table: &PatternDb, left: usize, verdicts: &[u8; 256]) -> &[u16] {
        for (number, bucket) in self.buckets.iter_mut().enumerate() {
            if !bucket.is_empty() {
                table.read(number << self.bucket_bits, bucket, left, verdicts);
            }
        }
        if let [only] = &self.buckets[..] {
            self.order.iter_mut().zip(only).for_each(|(to, &verdict)| *to = verdict as u16);
        } else {
            let mut unread: Vec<_> = self.buckets.iter().map(|bucket| bucket.iter()).collect();
            for item in &mut self.order {
                let unread = &mut unread[usize::from(*item)];
                prefetch_far(unread.as_slice(), STREAM_AHEAD);
                *item = *unread.next().unwrap_or(&0) as u16;
            }
        }
        &self.order
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::super::table::{Scale, Shape};
    use super::*;

    #[test]
    fn sorted_look_ups_come_back_in_their_own_order() {
        let (rng, mut lookups) =
            (&mut rand_chacha::ChaCha8Rng::seed_from_u64(1), Lookups::default());
        for (rows, planes, least_bits) in [(1, 2, 31), (7, 2, 8), (1000, 4, 8), (1024, 2, 13)] {
            let shape = Shape::new(rows, 500, planes).unwrap();
            let mut words: Vec<u64> = (1..shape.words()).map(|_| rng.random()).collect();
            words.push(Scale { base: 9, beyond: 30 }.word());
            let table = PatternDb::new(shape, Box::new(words)).unwrap();
            let entries: Vec<_> = (0..3000).map(|_| rng.random_range(0..shape.entries())).collect();
            lookups.lay_out(shape.entries(), least_bits);
            entries.chunks(70).for_each(|entries| lookups.extend(&table, entries));
            let wanted: Vec<_> = entries.iter().map(|&entry| table.bound(entry) as u16).collect();
            assert_eq!(lookups.read(&table, 0, &std::array::from_fn(|bound| bound as u8)), wanted);
        }
    }
}
