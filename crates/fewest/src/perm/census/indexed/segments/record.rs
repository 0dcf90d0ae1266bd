//! The stored form of a segment.
//!
//! A *record* has a flag for each block, padded to the length of whole blocks. Then come the blocks
//! that have states of the last layer, and then the others. Empty and whole blocks are left out.
//! A sweep reads only the *head* of a source, which ends before those others.

use super::{IndexedPart, Summary};
use crate::runtime::bits::count_ones;

/// The bits of a flag.
pub(super) const FRESH: u8 = 1;
pub(super) const WHOLE: u8 = 2;
pub(super) const STORED: u8 = 4;

/// Where a block of a record is found.
#[derive(Clone, Copy)]
pub(super) enum Whereabouts {
    Empty,
    Whole,
    /// Its number among the record's lengths of a block.
    Stored(usize),
}

impl IndexedPart {
    pub(super) fn flag_words(&self) -> usize {
        self.run.div_ceil(8).next_multiple_of(self.blocks.len)
    }

    pub(super) fn most_words(&self) -> usize {
        self.flag_words() + self.run * self.blocks.len
    }

    /// The place of each block, and whether it is fresh. An empty segment has an empty record.
    #[inline(always)]
    pub(super) fn places<'a>(
        &self,
        record: &'a [u64],
    ) -> impl Iterator<Item = (Whereabouts, bool)> + use<'a> {
        let flags: &[u8] = bytemuck::cast_slice(record);
        let flags = &flags[..self.run.min(flags.len())];
        let mut fresh = self.flag_words() / self.blocks.len;
        let mut stale = fresh + flags.iter().filter(|&&flag| flag == FRESH | STORED).count();
        (0..self.run).map(move |block| {
            let flag = flags.get(block).copied().unwrap_or(0);
            let next = if flag & FRESH != 0 { &mut fresh } else { &mut stale };
            let place = match flag & !FRESH {
                STORED => Whereabouts::Stored(std::mem::replace(next, *next + 1)),
                WHOLE => Whereabouts::Whole,
                _ => Whereabouts::Empty,
            };
            (place, flag & FRESH != 0)
        })
    }

    pub(super) fn unpack(&self, record: &[u64]) -> Vec<u64> {
        let len = self.blocks.len;
        let mut bitmap = vec![0; self.run * len];
        for (block, (place, _)) in bitmap.chunks_mut(len).zip(self.places(record)) {
            match place {
                Whereabouts::Empty => {}
                Whereabouts::Whole => block.copy_from_slice(&self.blocks.whole),
                Whereabouts::Stored(at) => block.copy_from_slice(&record[at * len..][..len]),
            }
        }
        bitmap
    }

    /// The record of `seen`, for slot 0. Its last layer is what `older` lacks.
    pub(super) fn pack(&self, seen: &[u64], older: &[u64]) -> (Vec<u64>, Summary) {
        let (mut record, mut stale) = (vec![0; self.flag_words()], Vec::new());
        let pairs = seen.chunks(self.blocks.len).zip(older.chunks(self.blocks.len));
        for (number, (block, before)) in pairs.enumerate() {
            let mut flag = if block == before { 0 } else { FRESH };
            if block == self.blocks.whole {
                flag |= WHOLE;
            } else if block.iter().any(|&word| word != 0) {
                if flag == FRESH { &mut record } else { &mut stale }.extend_from_slice(block);
                flag |= STORED;
            }
            bytemuck::cast_slice_mut(&mut record)[number] = flag;
        }
        let (head, states) = (record.len(), count_ones(seen));
        record.extend(stale);
        let (fresh, len) = (states.saturating_sub(count_ones(older)), record.len());
        let summary =
            Summary { states, fresh, len, head, checksum: checksum(&record), ..Summary::default() };
        (record, if states > 0 { summary } else { Summary::default() })
    }
}

pub(super) fn checksum(record: &[u64]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(record))
}
