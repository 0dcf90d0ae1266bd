//! Breadth-first search over an index of the whole space, in a few bits a state.
//!
//! [`survey`] estimates the space, [`chain`] numbers it, [`blocks`] lays the numbers out as bits,
//! and [`table`] searches them. Goals that do not reach each other get a table each.

mod bitmaps;
mod bits;
mod blocks;
mod chain;
mod deferral;
mod distances;
mod flips;
mod lookahead;
mod odometer;
mod orbit;
mod pieces;
pub(super) mod segments;
mod sieve;
mod steps;
mod survey;
mod sweep;
mod table;
#[cfg(target_arch = "x86_64")]
mod tiles;
mod turn;
mod twists;
#[cfg(target_arch = "x86_64")]
mod wide_words;
mod words;

use std::io::{self, Read, Write};

use self::blocks::Blocks;
use self::chain::ChainIndex;
use self::deferral::Deferral;
pub(crate) use self::distances::Labelled;
use self::orbit::Transversal;
use self::pieces::Numbering;
pub(super) use self::pieces::tracks;
pub(crate) use self::sieve::{Codes, POINTS};
use self::survey::Survey;
use self::table::BitmapSearch;
use super::layers::{
    Layers, Meter, Method, digest, distinct_moves, read_word, starts, write_words,
};
use super::quota::{Picker, Quota};
use crate::perm::space::{Space, State};
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::simd::Simd;
use crate::runtime::stop::Stop;

/// Past this many separate parts, a hash set does better than a table for each.
const MAX_PARTS: usize = 64;

/// An estimate of the memory of a chain, without its bitmaps. The largest level has about
/// √(states × moves) steps. Each takes 8 bytes, and while it is built a carry of a few dozen more;
/// the factor leaves room for the other levels.
pub(super) fn table_bytes(states: f64, moves: usize) -> f64 {
    256.0 * (states * moves as f64).sqrt()
}

/// What is known of a space before it is indexed.
pub(super) struct IndexPlan<'a> {
    space: &'a Space,
    parts: Vec<(Numbering, Transversal)>,
    /// The different moves.
    #[cfg_attr(target_family = "wasm", allow(dead_code, reason = "only counts on a disk read it"))]
    moves: usize,
    /// The states that the goals reach if none is illegal. It is never too high.
    pub(super) size: f64,
    /// Whether the whole space was surveyed, so that `size` is almost surely right.
    pub(super) is_complete: bool,
    /// An estimate of the memory that the tables need.
    pub(super) bytes: f64,
    /// The memory that they need at the very least.
    pub(super) least_bytes: f64,
}

impl<'a> IndexPlan<'a> {
    /// It gives up on a survey that takes more than `most_bytes`.
    pub(super) fn new(space: &'a Space, most_bytes: usize, watch: &Watch) -> Self {
        // A chain marks the states that break a ban, but not those that break a bond.
        let is_complete = space.bans.bonds.is_empty();
        let (parts, moves) = (Vec::new(), distinct_moves(space).len());
        let mut plan =
            Self { space, parts, moves, size: 0.0, is_complete, bytes: 0.0, least_bytes: 0.0 };
        let bitmaps = if space.bans.is_empty() { 2.0 } else { 3.0 };
        let mut starts = starts(space);
        while let Some(&base) = starts.first().filter(|_| plan.is_complete) {
            let survey = Survey::new(space, base, most_bytes, watch);
            starts.retain(|&start| start != base && !survey.contains(start));
            let (size, width) = (survey.size(), survey.word_width());
            let padding =
                if width > 1 { width.next_multiple_of(8) as f64 / width as f64 } else { 1.0 };
            plan.size += size;
            plan.least_bytes += size * bitmaps / 8.0;
            // The flags of the blocks, and their padding to whole `u64`s, add up to a tenth.
            plan.bytes += size * bitmaps / 8.0 * padding * 1.1 + table_bytes(size, moves);
            plan.is_complete = survey.is_complete && plan.parts.len() < MAX_PARTS;
            let transversal = Transversal::best(&survey.pieces, size);
            plan.parts.push((survey.pieces, transversal));
        }
        plan
    }

    /// The space has at least this many states.
    pub(super) fn least_size(&self) -> f64 {
        if self.space.bans.is_empty() { self.size } else { 0.0 }
    }

    /// The index of each part. It gives up on one whose tables take more than `most_bytes`.
    fn chains(
        &self,
        most_bytes: usize,
        simd: Simd,
        budget: &Budget,
        watch: &Watch,
    ) -> Result<Vec<(ChainIndex, Blocks)>, Stop> {
        let parts = self.parts.iter().cloned();
        parts.map(|part| index(self.space, part, most_bytes, simd, budget, watch)).collect()
    }

    /// A search at distance 0. `most_bytes` is that of [`chains`](Self::chains).
    pub(super) fn build(
        &self,
        most_bytes: usize,
        simd: Simd,
        budget: Budget,
        watch: &Watch,
    ) -> Result<Indexed, Stop> {
        let mut starts = starts(self.space);
        let mut tables = Vec::new();
        for (chain, blocks) in self.chains(most_bytes, simd, &budget, watch)? {
            let mut table = BitmapSearch::new(chain, blocks, &budget, watch)?;
            // A goal goes to the first table that holds it, so no state is reached in two.
            starts.retain(|start| !table.start_at(start));
            tables.push((table, true));
        }
        assert!(starts.is_empty(), "a chain holds every state of its survey");
        Ok(Indexed { tables, deferral: None, budget })
    }

    /// The same with deferred twists, which is faster but is no format of a checkpoint. `None` if
    /// the space is not one for that.
    pub(super) fn build_deferring(
        &self,
        most_bytes: usize,
        simd: Simd,
        budget: Budget,
        watch: &Watch,
    ) -> Option<Indexed> {
        // Blocks are read as bytes.
        (self.parts.len() == 1 && self.space.bans.is_empty() && cfg!(target_endian = "little"))
            .then_some(())?;
        let starts = starts(self.space);
        let (deferral, space, pieces) = Deferral::new(self.space, starts[0], self.size)?;
        let transversal = Transversal::best(&pieces, self.size);
        let (chain, blocks) =
            index(&space, (pieces, transversal), most_bytes, simd, &budget, watch).ok()?;
        // Twists that are tied in other ways than by their sum would leave most of it empty.
        (chain.size as f64 <= 1.01 * self.size).then_some(())?;
        let mut table = BitmapSearch::new(chain, blocks, &budget, watch).ok()?;
        starts.iter().all(|start| table.start_at(&deferral.restate(start))).then_some(())?;
        Some(Indexed { tables: vec![(table, true)], deferral: Some(deferral), budget })
    }

    /// What the tables of a chain may take before another method is better.
    pub(super) fn generous_bytes(&self) -> usize {
        (64e6 + 8.0 * self.bytes) as usize
    }
}

/// The index of one part. It gives up if its tables take more than `most_bytes`.
fn index(
    space: &Space,
    (pieces, transversal): (Numbering, Transversal),
    most_bytes: usize,
    simd: Simd,
    budget: &Budget,
    watch: &Watch,
) -> Result<(ChainIndex, Blocks), Stop> {
    let withheld = budget.left().saturating_sub(most_bytes);
    budget.take(withheld)?;
    let (chain, action) = ChainIndex::new(space, pieces, transversal, budget, watch)?;
    budget.give_back(withheld);
    Ok((chain, Blocks::new(action, simd, budget)?))
}

/// Differs between counts that number their states differently.
fn encoding<'a>(parts: impl Iterator<Item = (&'a ChainIndex, &'a Blocks)>) -> u64 {
    let parts = parts
        .map(|(chain, blocks)| digest([chain.digest(), blocks.states as u64, blocks.width as u64]));
    digest(parts) << 2 | Method::Indexed as u64
}

pub(super) struct Indexed {
    /// Each with whether it has states in the last layer.
    tables: Vec<(BitmapSearch, bool)>,
    deferral: Option<Deferral>,
    budget: Budget,
}

impl Layers for Indexed {
    fn advance(&mut self, meter: &Meter) -> Result<u64, Stop> {
        let spare_bytes = self.budget.left() / self.tables.len().max(1);
        let advance = |(table, is_live): &mut (BitmapSearch, bool)| {
            if *is_live { table.advance(spare_bytes, meter) } else { Ok(0) }
        };
        let sizes = self.tables.iter_mut().map(advance).collect::<Result<Vec<_>, _>>()?;
        let size = sizes.iter().sum();
        if size > 0 {
            self.tables.iter_mut().zip(sizes).for_each(|((_, is_live), size)| *is_live = size > 0);
        }
        Ok(size)
    }

    fn last_layer(&self, quota: Quota, _: &Watch) -> Result<Vec<State>, Stop> {
        let live = || self.tables.iter().filter(|(_, is_live)| *is_live).map(|(table, _)| table);
        let picker = &mut Picker::new(quota, live().map(|table| table.last_size).sum());
        let states = live().flat_map(|table| table.last_layer(picker));
        Ok(match &self.deferral {
            Some(deferral) => states.map(|state| deferral.restore(state)).collect(),
            None => states.collect(),
        })
    }

    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn encoding(&self) -> u64 {
        encoding(self.tables.iter().map(|(table, _)| (&table.chain, &table.blocks)))
    }

    fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        self.tables.iter().try_for_each(|(table, is_live)| {
            write_words(out, &[u64::from(*is_live)])?;
            table.save(out)
        })
    }

    fn load(&mut self, input: &mut dyn Read) -> io::Result<()> {
        self.tables.iter_mut().try_for_each(|(table, is_live)| {
            *is_live = read_word(input)? != 0;
            table.load(input)
        })
    }
}
