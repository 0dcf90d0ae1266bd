//! Looking up a batch of children in the tables.
//!
//! A look-up misses the cache twice, for its cohort and for its entry. So each miss is started for
//! all the children before any is waited for. A child gets one look-up in each round, until it has
//! passed the bound or every group that its move changes is known.

use super::MAX_CELLS;
use super::cohorts::step;
use super::table::Entries;
use crate::runtime::pages::prefetch_far;

/// The children in a batch: enough to hide the memory's latency, and numbered by a byte.
pub(super) const BATCH: usize = 256;
/// The sums that [`Slack`] has room for.
pub(super) const MAX_SUMS: usize = 16;

/// A group's cells, its arrangement and its distance, from the low bits up.
#[derive(Clone, Copy, Default)]
pub(super) struct Placed(pub(super) u64);

impl Placed {
    #[inline(always)]
    pub(super) fn new(set: u64, arrangement: usize, distance: u8) -> Self {
        Self(set | (arrangement as u64) << MAX_CELLS | u64::from(distance) << 56)
    }

    #[inline(always)]
    fn set(self) -> u64 {
        self.0 & ((1 << MAX_CELLS) - 1)
    }

    #[inline(always)]
    fn arrangement(self) -> usize {
        usize::from((self.0 >> MAX_CELLS) as u16)
    }

    #[inline(always)]
    pub(super) fn distance(self) -> u8 {
        (self.0 >> 56) as u8
    }
}

/// In steps, a byte for each sum: [`WITHIN`], plus how many more steps may raise the sum.
pub(super) type Slack = u128;
pub(super) const EACH_SUM: Slack = Slack::MAX / 255;
/// The bits that are all set until some sum passes the bound.
pub(super) const WITHIN: Slack = EACH_SUM << 7;

/// A group's table, as the search uses it.
pub(super) struct Lookup<'a> {
    pub(super) entries: Entries<'a>,
    pub(super) group: usize,
    pub(super) cell_map: [u8; 256],
    /// In steps, the low bit of the byte of each sum that the group is in; and the same for the
    /// sums that may cut the search.
    pub(super) sums: Slack,
    pub(super) cutting: Slack,
}

/// A move, and what is known of its effect.
#[derive(Clone, Copy, Default)]
pub(super) struct Child {
    /// In slides: the least distance that is too great, or 0 once a group has reached it.
    pub(super) slack: Slack,
    /// In steps, the low bit of each sum that is still to be looked up. In slides, how many are.
    pub(super) pending: Slack,
    /// Where its parent's words start.
    pub(super) words: u32,
    pub(super) blank: u8,
    /// Where the blank was, and the tile that has taken its place.
    pub(super) from: u8,
    pub(super) tile: u8,
}

impl Child {
    #[inline(always)]
    pub(super) fn is_within<const SLIDES: bool>(&self) -> bool {
        if SLIDES { self.slack != 0 } else { self.slack & WITHIN == WITHIN }
    }
}

/// A look-up under way.
#[derive(Clone, Copy)]
struct Probe<'a> {
    lookup: &'a Lookup<'a>,
    /// First the set's record, then the table's word.
    address: usize,
    /// With the parent's distance.
    placed: Placed,
    blank: u8,
    child: u8,
}

/// What a child's move does to a group.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    pub(super) placed: Placed,
    pub(super) group: u16,
    pub(super) child: u8,
}

pub(super) struct Batch<'a> {
    lookups: &'a [Lookup<'a>],
    /// In steps, by tile and sum: the group that its move changes.
    owners: Vec<[&'a Lookup<'a>; MAX_SUMS]>,
    columns: usize,
    pub(super) children: [Child; BATCH],
    /// The children that get a look-up in the next round.
    open: [u8; BATCH],
    probes: [Probe<'a>; BATCH],
    changes: Vec<Change>,
    changed: usize,
}

impl<'a> Batch<'a> {
    pub(super) fn new(
        lookups: &'a [Lookup<'a>],
        owners: Vec<[&'a Lookup<'a>; MAX_SUMS]>,
        columns: usize,
    ) -> Self {
        let probe =
            Probe { lookup: &lookups[0], address: 0, placed: Placed(0), blank: 0, child: 0 };
        let (children, open, probes) = ([Child::default(); BATCH], [0; BATCH], [probe; BATCH]);
        Self { lookups, owners, columns, children, open, probes, changes: Vec::new(), changed: 0 }
    }

    /// Those of the last look-ups. They are complete for the children that stayed within.
    #[inline(always)]
    pub(super) fn changes(&self) -> &[Change] {
        &self.changes[..self.changed]
    }

    /// Looks up the first `count` children.
    #[inline(always)]
    pub(super) fn look_up<const SLIDES: bool>(&mut self, count: usize, words: &[u64]) {
        let (mut count, mut changed) = (count.min(BATCH), 0);
        self.open = std::array::from_fn(|child| child as u8);
        while count > 0 {
            for place in 0..count {
                self.probes[place] = self.start::<SLIDES>(self.open[place], words);
            }
            for probe in &mut self.probes[..count] {
                let entries = &probe.lookup.entries;
                let cohort = entries.index.finish(probe.address, probe.blank.into());
                probe.address = entries.word(SLIDES, cohort, probe.placed.arrangement());
                prefetch_far(entries.bits, probe.address);
                if SLIDES {
                    prefetch_far(entries.bits, probe.address + entries.shifts.word_count);
                }
            }
            if self.changes.len() < changed + BATCH {
                self.changes.resize(changed + BATCH, Change::default());
            }
            let mut kept = 0;
            for (probe, change) in self.probes[..count].iter().zip(&mut self.changes[changed..]) {
                let &Probe { lookup, address, placed, child: number, .. } = probe;
                let (arrangement, before) = (placed.arrangement(), placed.distance());
                let distance = lookup.entries.beside(SLIDES, address, arrangement, before);
                let placed = Placed::new(placed.set(), arrangement, distance);
                *change = Change { placed, group: lookup.group as u16, child: number };
                let child = &mut self.children[usize::from(number)];
                if SLIDES {
                    child.pending -= 1;
                    child.slack &= Slack::from(child.slack > distance.into()).wrapping_neg();
                } else {
                    child.pending &= !lookup.sums;
                    child.slack -= lookup.cutting & Slack::from(distance > before).wrapping_neg();
                }
                self.open[kept % BATCH] = number;
                kept += usize::from(child.is_within::<SLIDES>() & (child.pending != 0));
            }
            (changed, count) = (changed + count, kept.min(BATCH));
        }
        self.changed = changed;
    }

    /// Makes a child's move in the next of its groups.
    #[inline(always)]
    fn start<const SLIDES: bool>(&self, number: u8, words: &[u64]) -> Probe<'a> {
        let child = &self.children[usize::from(number)];
        let lookup = if SLIDES {
            &self.lookups[self.lookups.len() - child.pending as usize]
        } else {
            // Only a sum that has no slack can cut the child, so those come first.
            let tight = child.pending & !(child.slack - EACH_SUM) >> 7;
            let sums = std::hint::select_unpredictable(tight != 0, tight, child.pending);
            self.owners[usize::from(child.tile)][sums.trailing_zeros() as usize / 8 % MAX_SUMS]
        };
        let Lookup { entries: Entries { index, shifts, .. }, cell_map, .. } = lookup;
        let before = Placed(words[child.words as usize + lookup.group]);
        let (mut set, mut arrangement) = (before.set(), before.arrangement());
        let blank = cell_map[usize::from(child.blank)];
        let (mut open, last) = (usize::from(cell_map[usize::from(child.from)]), usize::from(blank));
        loop {
            let stride = if open.abs_diff(last) < self.columns { 1 } else { self.columns };
            let cell = if !SLIDES {
                last
            } else if last > open {
                open + stride
            } else {
                open - stride
            };
            if !SLIDES || set >> cell & 1 == 1 {
                let (after, from, to) = step(set, cell, open);
                (set, arrangement) = (after, shifts.apply(arrangement, from, to));
            }
            if cell == last {
                break;
            }
            open = cell;
        }
        let (address, placed) =
            (index.record(set), Placed::new(set, arrangement, before.distance()));
        index.prefetch(address, last);
        Probe { lookup, address, placed, blank, child: number }
    }
}
