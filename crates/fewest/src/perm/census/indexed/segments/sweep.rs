//! Finding the next layer of some segments, from the segments that lead to them.

use std::io;
use std::ops::Range;

use super::record::{FRESH, STORED, WHOLE, Whereabouts, checksum};
use super::{IndexedPart, Ledger, SlotPrefix, Slots, Summary};
use crate::perm::census::indexed::blocks::BlockLink;
use crate::perm::census::indexed::words::MARGIN;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::runtime::threads;

/// The blocks with which a sweeper's input begins. No link leads to the empty one.
const EMPTY_BLOCK: u32 = 0;
const WHOLE_BLOCK: u32 = 1;

impl IndexedPart {
    /// The memory of a sweeper: a source for each move, the segment itself as it is, as it will be
    /// and its illegal states, and for each block and move a link and a place.
    pub(super) fn sweeper_bytes(&self) -> usize {
        let records = self.blocks.moves() + 3;
        8 * (records * self.most_words() + MARGIN)
            + records * self.run * (size_of::<BlockLink>() + 4)
    }
}

impl Ledger {
    /// Sweeps each segment that `next` hands out, and returns those that gain.
    pub(super) fn sweep(
        &self,
        slots: &dyn Slots,
        watch: &Watch,
        next: impl Fn() -> Result<Option<usize>, Stop> + Sync,
    ) -> io::Result<Vec<(usize, Summary)>> {
        let bytes = self.segments.parts.iter().map(IndexedPart::sweeper_bytes).max().unwrap_or(1);
        let threads = watch.limits.threads().min(self.budget.left() / bytes);
        if threads == 0 {
            return Err(io::Error::other(Stop::Memory));
        }
        let gains = threads::run(threads.min(self.summaries.len()), |_| {
            let (mut sweeper, mut gains) = (SegmentSweeper::default(), Vec::new());
            while let Some(segment) = next().map_err(io::Error::other)? {
                let gain = sweeper.run(self, segment, slots, watch)?;
                gains.extend(gain.map(|summary| (segment, summary)));
            }
            Ok(gains)
        });
        Ok(gains.into_iter().collect::<io::Result<Vec<_>>>()?.concat())
    }
}

#[derive(Default)]
struct SegmentSweeper {
    /// An empty block, a whole one, the segment's record and the heads of its sources.
    input: Vec<u64>,
    /// For each block of the segment, its number in `input`.
    own: Vec<u32>,
    /// The same for the fresh blocks of each record there; the others count as empty.
    fresh: Vec<u32>,
    links: Vec<BlockLink>,
    /// For each block, its share of `links`.
    shares: Vec<Range<usize>>,
    illegal: Vec<u64>,
    record: Vec<u64>,
}

impl SegmentSweeper {
    fn run(
        &mut self,
        ledger: &Ledger,
        segment: usize,
        slots: &dyn Slots,
        watch: &Watch,
    ) -> io::Result<Option<Summary>> {
        let (part, before) = (ledger.segments.part(segment), ledger.summaries[segment]);
        if before.states == (part.run * part.blocks.states) as u64
            || !self.gather(ledger, segment, slots)?
        {
            return Ok(None);
        }
        self.illegal.clear();
        if part.chain.has_bans() {
            self.illegal.resize(part.run * part.blocks.len, 0);
            let states = (part.run * part.blocks.states) as u64;
            let first = (segment - part.segments.start) as u64 * states;
            let mark = |run: Range<u64>| {
                part.blocks.set_run(&mut self.illegal, run.start - first..run.end - first);
            };
            part.chain
                .illegal_runs(first..first + states, watch, mark)
                .map_err(io::Error::other)?;
        }
        let (fresh, head) = part.blocks.simd.run(
            #[inline(always)]
            || self.grow(part),
        );
        if fresh == 0 {
            return Ok(None);
        }
        let (slot, len, older) = (1 - before.slot, self.record.len(), before.len);
        slots.write(segment, slot, &self.record)?;
        let (states, checksum) = (before.states + fresh, checksum(&self.record));
        Ok(Some(Summary { states, fresh, slot, len, head, older, checksum }))
    }

    /// Reads the segment and its sources, and links their blocks. False if no source is fresh.
    fn gather(&mut self, ledger: &Ledger, segment: usize, slots: &dyn Slots) -> io::Result<bool> {
        let (part, summaries) = (ledger.segments.part(segment), &ledger.summaries);
        let (run, len) = (part.run, part.blocks.len);
        let mut odometer = part.blocks.backward();
        odometer.seek((segment - part.segments.start) * run);
        let extent =
            |segment: usize, len| SlotPrefix { segment, slot: summaries[segment].slot, len };
        let mut extents = vec![extent(segment, summaries[segment].len)];
        // Each move that has a fresh source, with what turns its blocks into places in `fresh`.
        let mut shifts = Vec::new();
        for (step, link) in odometer.links().iter().enumerate() {
            let source = part.segments.start + link.block / run;
            if summaries[source].fresh > 0 {
                let known = extents.iter().position(|extent| extent.segment == source);
                let number = known.unwrap_or(extents.len());
                extents.extend(known.is_none().then(|| extent(source, summaries[source].head)));
                shifts.push((step, (number * run).wrapping_sub(link.block / run * run)));
            }
        }
        if shifts.is_empty() {
            return Ok(false);
        }
        let end = 2 * len + extents.iter().map(|extent| extent.len).sum::<usize>();
        self.input.reserve_exact((end + MARGIN).saturating_sub(self.input.len()));
        self.input.resize(self.input.len().max(end + MARGIN), 0);
        self.input[..len].fill(0);
        self.input[len..2 * len].copy_from_slice(&part.blocks.whole);
        slots.read(&extents, &mut self.input[2 * len..end])?;

        self.own.clear();
        self.fresh.clear();
        let mut start = 2 * len;
        for (number, extent) in extents.iter().enumerate() {
            for (place, is_fresh) in part.places(&self.input[start..][..extent.len]) {
                let block = match place {
                    Whereabouts::Empty => EMPTY_BLOCK,
                    Whereabouts::Whole => WHOLE_BLOCK,
                    Whereabouts::Stored(at) => (start / len + at) as u32,
                };
                self.own.extend((number == 0).then_some(block));
                self.fresh.push(if is_fresh { block } else { EMPTY_BLOCK });
            }
            start += extent.len;
        }
        self.links.clear();
        self.shares.clear();
        for &own in &self.own {
            let first = self.links.len();
            for &(step, shift) in shifts.iter().filter(|_| own != WHOLE_BLOCK) {
                let link = odometer.links()[step];
                let block = self.fresh[link.block.wrapping_add(shift)];
                self.links.extend(
                    (block != EMPTY_BLOCK).then_some(BlockLink { block: block as usize, ..link }),
                );
            }
            self.shares.push(first..self.links.len());
            odometer.advance();
        }
        Ok(true)
    }

    /// Makes the segment's next record. Returns the states gained, and the words of its head.
    #[inline(always)]
    fn grow(&mut self, part: &IndexedPart) -> (u64, usize) {
        let (blocks, len) = (&part.blocks, part.blocks.len);
        let mut room = blocks.workspace();
        let (mut flags, mut size) = (vec![0; part.run], 0);
        self.record.clear();
        self.record.reserve_exact(part.most_words());
        self.record.resize(part.flag_words(), 0);
        for (block, flag) in flags.iter_mut().enumerate() {
            let (own, links) = (self.own[block], &self.links[self.shares[block].clone()]);
            *flag = [0, WHOLE, STORED][own.min(2) as usize];
            if links.is_empty() {
                continue;
            }
            let coming = &self.links[self.shares.get(block + 1).cloned().unwrap_or_default()];
            let seen = &self.input[own as usize * len..][..len];
            let illegal = self.illegal.get(block * len..(block + 1) * len);
            let (gained, _) = blocks.grow(&self.input, [links, coming], seen, illegal, &mut room);
            let reached = &room.reached()[..len];
            if gained > 0 {
                size += gained;
                *flag = FRESH | if reached == part.blocks.whole { WHOLE } else { STORED };
                if *flag & STORED != 0 {
                    self.record.extend_from_slice(reached);
                }
            }
        }
        let head = self.record.len();
        for (&flag, &own) in flags.iter().zip(&self.own) {
            if flag == STORED && size > 0 {
                self.record.extend_from_slice(&self.input[own as usize * len..][..len]);
            }
        }
        bytemuck::cast_slice_mut(&mut self.record)[..part.run].copy_from_slice(&flags);
        (size, head)
    }
}
