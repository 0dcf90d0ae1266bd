//! A count whose bitmaps lie outside this process: on a disk, or in the memory of a cluster.
//!
//! The first digits of an index choose a *segment*, a run of blocks. A move takes a whole segment
//! to a segment, so the next layer of one needs only itself and one source for each move. Every
//! segment has two slots. One that gains states is written to its other slot, and the new slots
//! count only once the layer is whole. So a layer that fails loses nothing.

mod cluster;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod record;
mod shard;
mod sweep;

use std::io::{self, Read, Write};
use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use self::cluster::Carrier;
pub(in crate::perm::census) use self::cluster::Cluster;
#[cfg(not(target_family = "wasm"))]
pub(in crate::perm::census) use self::disk::Disk;
pub use self::shard::Shard;
use super::IndexPlan;
use super::blocks::Blocks;
use super::chain::ChainIndex;
use crate::perm::census::layers::{Layers, Meter, starts};
use crate::perm::census::quota::{Picker, Quota};
use crate::perm::space::State;
use crate::runtime::bits::set;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::simd::Simd;
use crate::runtime::stop::Stop;

/// The states that one group of goals reaches.
struct IndexedPart {
    chain: ChainIndex,
    blocks: Blocks,
    /// The blocks in a segment.
    run: usize,
    /// Its segments, which are numbered through all parts.
    segments: Range<usize>,
    /// The addresses of its goals.
    goals: Vec<u64>,
}

/// The division of a space into segments.
pub(in crate::perm::census) struct Segments {
    parts: Vec<IndexedPart>,
}

/// All that stays in memory of a segment.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(in crate::perm::census) struct Summary {
    states: u64,
    /// Those of them that are in the last layer.
    fresh: u64,
    slot: usize,
    /// The words of the record in that slot, of its head, and of the record in the other slot.
    len: usize,
    head: usize,
    older: usize,
    checksum: u64,
}

/// The first `len` words of a slot.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::perm::census) struct SlotPrefix {
    segment: usize,
    slot: usize,
    len: usize,
}

pub(in crate::perm::census) trait Slots: Sync {
    /// Fills `out` with the extents, end to end.
    fn read(&self, extents: &[SlotPrefix], out: &mut [u64]) -> io::Result<()>;

    fn write(&self, segment: usize, slot: usize, record: &[u64]) -> io::Result<()>;
}

/// Where the slots are, and who sweeps them.
pub(in crate::perm::census) trait Site: Slots {
    /// Writes the next layer, and returns the segments that gain.
    fn sweep(&self, ledger: &Ledger, meter: &Meter) -> io::Result<Vec<(usize, Summary)>>;

    /// As [`Layers::encoding`], [`Layers::save`] and [`Layers::load`].
    fn encoding(&self, segments: &Segments) -> u64;
    fn save(&self, ledger: &Ledger, out: &mut dyn Write) -> io::Result<()>;
    fn load(&self, ledger: &mut Ledger, input: &mut dyn Read) -> io::Result<()>;
}

/// A count between two layers, without its bits.
pub(in crate::perm::census) struct Ledger {
    segments: Segments,
    summaries: Vec<Summary>,
    budget: Budget,
}

impl Segments {
    /// A segment takes at most `most_bytes`, unless a single block is larger.
    pub(in crate::perm::census) fn new(
        plan: &IndexPlan,
        most_bytes: usize,
        budget: &Budget,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        let (simd, mut starts, mut parts) =
            (Simd::best(), starts(plan.space), Vec::<IndexedPart>::new());
        for (chain, blocks) in plan.chains(plan.generous_bytes(), simd, budget, watch)? {
            let fitting = blocks.runs().take_while(|run| 8 * run * blocks.len <= most_bytes);
            let (run, first) =
                (fitting.last().unwrap_or(1), parts.last().map_or(0, |p| p.segments.end));
            let mut goals = Vec::new();
            let mut claim =
                |start| chain.index(start).map(|index| goals.push(blocks.address(index)));
            starts.retain(|&start| claim(start).is_none());
            let segments = first..first + blocks.count / run;
            parts.push(IndexedPart { chain, blocks, run, segments, goals });
        }
        let segments = Self { parts };
        // A sweep holds the old summaries, and those of the segments that gain.
        budget.take(segments.count().saturating_mul(3 * size_of::<Summary>()))?;
        Ok(segments)
    }

    fn count(&self) -> usize {
        self.parts.last().map_or(0, |part| part.segments.end)
    }

    fn part(&self, segment: usize) -> &IndexedPart {
        &self.parts[self.parts.partition_point(|part| part.segments.end <= segment)]
    }

    /// The most words that one slot of each of the first `count` segments takes.
    fn words_before(&self, count: usize) -> u64 {
        let share =
            |part: &IndexedPart| count.min(part.segments.end).saturating_sub(part.segments.start);
        self.parts.iter().map(|part| share(part) as u64 * part.most_words() as u64).sum()
    }

    /// That of the same count in memory.
    fn encoding(&self) -> u64 {
        super::encoding(self.parts.iter().map(|part| (&part.chain, &part.blocks)))
    }
}

impl Ledger {
    /// The bitmaps of a segment: with the last layer, and without.
    fn bitmaps(&self, segment: usize, slots: &dyn Slots) -> io::Result<[Vec<u64>; 2]> {
        let (part, summary) = (self.segments.part(segment), self.summaries[segment]);
        let read = |slot, len| {
            let mut record = vec![0; len];
            slots.read(&[SlotPrefix { segment, slot, len }], &mut record)?;
            io::Result::Ok(part.unpack(&record))
        };
        let seen = read(summary.slot, summary.len)?;
        let older =
            if summary.fresh > 0 { read(1 - summary.slot, summary.older)? } else { seen.clone() };
        Ok([seen, older])
    }

    /// The reverse of [`bitmaps`](Self::bitmaps).
    fn put(
        &mut self,
        segment: usize,
        seen: &[u64],
        older: &[u64],
        slots: &dyn Slots,
    ) -> io::Result<()> {
        let part = self.segments.part(segment);
        let (record, mut summary) = part.pack(seen, older);
        if summary.states > 0 {
            slots.write(segment, 0, &record)?;
        }
        if summary.fresh > 0 {
            let (record, _) = part.pack(older, older);
            summary.older = record.len();
            slots.write(segment, 1, &record)?;
        }
        self.summaries[segment] = summary;
        Ok(())
    }
}

pub(in crate::perm::census) struct Segmented<'a, S> {
    ledger: Ledger,
    site: S,
    watch: &'a Watch<'a>,
}

impl<'a, S: Site> Segmented<'a, S> {
    pub(in crate::perm::census) fn new(
        segments: Segments,
        site: S,
        budget: Budget,
        watch: &'a Watch,
    ) -> Self {
        let summaries = vec![Summary::default(); segments.count()];
        Self { ledger: Ledger { segments, summaries, budget }, site, watch }
    }

    fn put_goals(&mut self) -> io::Result<()> {
        for segment in 0..self.ledger.summaries.len() {
            let part = self.ledger.segments.part(segment);
            let (len, number) =
                (part.run * part.blocks.len, (segment - part.segments.start) as u64);
            let bits = 64 * len as u64;
            let mut goals = part.goals.iter().filter(|&goal| goal / bits == number).peekable();
            if goals.peek().is_some() {
                let mut seen = vec![0; len];
                goals.for_each(|goal| set(&mut seen, goal % bits));
                self.ledger.put(segment, &seen, &vec![0; len], &self.site)?;
            }
        }
        Ok(())
    }
}

/// The limit that an error wraps. Any other error is passed on as a notice.
pub(in crate::perm::census) fn stop_for(error: io::Error, watch: &Watch) -> Stop {
    error.downcast().unwrap_or_else(|error| {
        watch.notice(error.to_string());
        Stop::Storage
    })
}

impl<S: Site> Layers for Segmented<'_, S> {
    fn begin(&mut self) -> Result<(), Stop> {
        self.put_goals().map_err(|error| stop_for(error, self.watch))
    }

    fn advance(&mut self, meter: &Meter) -> Result<u64, Stop> {
        let gains = self.site.sweep(&self.ledger, meter).map_err(|e| stop_for(e, self.watch))?;
        let summaries = &mut self.ledger.summaries;
        if !gains.is_empty() {
            summaries.iter_mut().for_each(|summary| summary.fresh = 0);
        }
        gains.iter().for_each(|&(segment, summary)| summaries[segment] = summary);
        Ok(gains.iter().map(|(_, summary)| summary.fresh).sum())
    }

    fn last_layer(&self, quota: Quota, watch: &Watch) -> Result<Vec<State>, Stop> {
        let summaries = &self.ledger.summaries;
        let mut picker = Picker::new(quota, summaries.iter().map(|s| s.fresh).sum());
        let mut states = Vec::new();
        for (segment, summary) in summaries.iter().enumerate() {
            if !picker.skip(summary.fresh) {
                watch.poll()?;
                let part = self.ledger.segments.part(segment);
                let bitmaps = self.ledger.bitmaps(segment, &self.site);
                let [seen, older] = bitmaps.map_err(|error| stop_for(error, watch))?;
                let fresh = seen.iter().zip(older).map(|(seen, older)| seen & !older);
                let first = (segment - part.segments.start) * seen.len();
                let addresses = picker.pick((first..).zip(fresh)).into_iter();
                states
                    .extend(addresses.map(|address| part.chain.state(part.blocks.index(address))));
            }
        }
        Ok(states)
    }

    fn budget(&self) -> &Budget {
        &self.ledger.budget
    }

    fn encoding(&self) -> u64 {
        self.site.encoding(&self.ledger.segments)
    }

    fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        self.site.save(&self.ledger, out)
    }

    fn load(&mut self, input: &mut dyn Read) -> io::Result<()> {
        self.site.load(&mut self.ledger, input)
    }
}
