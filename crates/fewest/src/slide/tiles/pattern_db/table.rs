//! One pattern database: the distance from the goal of every placement of a group and the blank.
//!
//! A move changes a distance by at most one, so the search carries the distance along and a table
//! holds only its low bits. In steps its parity is known too, which leaves one bit for an entry.

use std::sync::Arc;

use super::arrangements::{Arrangements, Shifts, WORD_BITS};
use super::cohorts::{Cells, Cohorts, Index};
use super::fill::fill;
use super::partition::Pattern;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::runtime::store::{self, Words};

/// Changes whenever the words of a table would.
const LAYOUT_VERSION: u32 = 1;
/// A smaller table is built in less time than it takes to find it on disk.
const LEAST_STORED_BYTES: usize = 1 << 18;

/// The numbering of states, which all the groups of one size share.
pub(super) struct Geometry {
    pub(super) cohorts: Cohorts,
    pub(super) arrangements: Arrangements,
    pub(super) slides: bool,
    /// Its own memory.
    pub(super) bytes: usize,
}

impl Geometry {
    pub(super) fn new(pattern: &Pattern, budget: &Budget, watch: &Watch) -> Result<Self, Stop> {
        let (grid, tiles, slides) = (pattern.grid, pattern.homes.len(), pattern.slides);
        let before = budget.left();
        let cohorts = Cohorts::new(grid, tiles, slides, budget, || watch.poll())?;
        let arrangements = Arrangements::new(&pattern.copies(), grid.columns - 1);
        budget.take(tiles * tiles * arrangements.words() * size_of::<u32>())?;
        Ok(Self { cohorts, arrangements, slides, bytes: before - budget.left() })
    }

    /// The bits in an entry.
    #[inline(always)]
    pub(super) fn planes(&self) -> usize {
        1 + usize::from(self.slides)
    }

    pub(super) fn table_bytes(&self) -> usize {
        let words = self.cohorts.list.len().saturating_mul(self.arrangements.words());
        words.saturating_mul(self.planes() * size_of::<u32>())
    }

    /// The cells and the arrangement of some tiles, each given as its cell and its class.
    pub(super) fn locate(&self, mut tiles: Vec<(usize, u8)>) -> (Cells, usize) {
        tiles.sort_unstable();
        let order: Vec<u8> = tiles.iter().map(|&(_, class)| class).collect();
        (tiles.iter().fold(0, |set, (cell, _)| set | 1 << cell), self.arrangements.number(&order))
    }
}

/// A table with its pointers followed.
#[derive(Clone, Copy)]
pub(super) struct Entries<'a> {
    pub(super) index: Index<'a>,
    pub(super) shifts: Shifts<'a>,
    pub(super) bits: &'a [u32],
}

impl Entries<'_> {
    /// The word that holds an entry's first bit.
    #[inline(always)]
    pub(super) fn word(&self, slides: bool, cohort: usize, arrangement: usize) -> usize {
        cohort * self.shifts.word_count * (1 + usize::from(slides)) + arrangement / WORD_BITS
    }

    /// The distance of the entry at `word`, which is one move from a state at distance `near`.
    #[inline(always)]
    pub(super) fn beside(&self, slides: bool, word: usize, arrangement: usize, near: u8) -> u8 {
        let bit = |word: usize| (self.bits[word] >> (arrangement % WORD_BITS) & 1) as u8;
        let below = near.wrapping_sub(1);
        below.wrapping_add(if slides {
            (bit(word) | bit(word + self.shifts.word_count) << 1).wrapping_sub(below) & 3
        } else {
            (bit(word) << 1 ^ below) & 2
        })
    }
}

pub(super) struct Table {
    pub(super) geometry: Arc<Geometry>,
    words: Words,
    goal: (usize, usize),
}

impl Table {
    pub(super) fn key(pattern: &Pattern) -> Vec<u8> {
        let Pattern { grid, homes, blank, slides } = pattern;
        format!("slide {LAYOUT_VERSION} {grid} {homes:?} {blank} {slides}").into_bytes()
    }

    /// Loads the table, or else builds and stores it.
    pub(super) fn new(
        pattern: &Pattern,
        geometry: Arc<Geometry>,
        budget: &Budget,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        let (set, arrangement) = geometry.locate(pattern.homes.clone());
        let goal = (geometry.cohorts.index().number(set, pattern.blank), arrangement);
        let (key, bytes) = (Self::key(pattern), geometry.table_bytes());
        let is_stored = bytes >= LEAST_STORED_BYTES;
        if bytes > budget.left() {
            return Err(Stop::Memory);
        }
        let loaded = is_stored.then(|| store::load(watch, &key)).flatten();
        let words = match loaded.filter(|words| size_of_val(&words[..]) >= bytes) {
            Some(words) => budget.take(bytes).map(|()| words)?,
            None => {
                let words = fill(&geometry, goal, budget, watch)?;
                if is_stored {
                    store::save(watch, &key, &pattern.to_string(), &words[..bytes.div_ceil(8)]);
                }
                Box::new(words)
            }
        };
        Ok(Self { geometry, words, goal })
    }

    pub(super) fn entries(&self) -> Entries<'_> {
        let Geometry { cohorts, arrangements, .. } = &*self.geometry;
        Entries {
            index: cohorts.index(),
            shifts: arrangements.shifts(),
            bits: bytemuck::cast_slice(&self.words),
        }
    }

    /// A state's whole distance, found by walking down to the goal. The state must be solvable.
    pub(super) fn distance(&self, set: Cells, blank: usize, arrangement: usize) -> u8 {
        let (geometry, cohorts) = (&*self.geometry, &self.geometry.cohorts);
        let (entries, slides) = (self.entries(), geometry.slides);
        let beside = |(cohort, arrangement), near| {
            entries.beside(slides, entries.word(slides, cohort, arrangement), arrangement, near)
        };
        let mut state = (entries.index.number(set, blank), arrangement);
        // Right modulo 4, which is enough to tell which way is down.
        let is_odd = cohorts.is_odd(set) != cohorts.is_odd(cohorts.list[self.goal.0].0);
        let start = beside(state, u8::from(!is_odd));
        let (mut walked, mut edges) = (0, Vec::new());
        while state != self.goal {
            geometry.edges(state.0, &mut edges);
            let (here, mut last) = (start.wrapping_sub(walked), state.1);
            let mut neighbours = edges.iter().map(|edge| {
                let before = if edge.continues { last } else { state.1 };
                last = entries.shifts.apply(before, edge.from, edge.to);
                (edge.cohort, last)
            });
            let nearer = neighbours.find(|&next| beside(next, here) == here.wrapping_sub(1));
            state = nearer.expect("a solvable state has a neighbour that is nearer the goal");
            walked += 1;
        }
        walked
    }
}
