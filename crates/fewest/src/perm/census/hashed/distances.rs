//! The distances of a space that has no index: its states in the order in which they were found.

use std::sync::Arc;

use super::packing::{PackedMove, Packing};
use crate::perm::census::layers::{Meter, starts};
use crate::perm::census::quota::Quota;
use crate::perm::census::row_set::RowSet;
use crate::perm::space::{Space, State};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;

/// The parents whose children are added together.
const BATCH: usize = 64;

pub(in crate::perm::census) struct Listed {
    packing: Packing<Arc<Space>>,
    moves: Vec<PackedMove>,
    states: RowSet<u64>,
    /// Where each layer begins, and the last one ends.
    bounds: Vec<usize>,
}

impl Listed {
    /// A list with no layer yet.
    pub(in crate::perm::census) fn new(space: &Space, budget: &Budget) -> Result<Self, Stop> {
        let packing = Packing::new(Arc::new(space.clone()));
        let moves = PackedMove::all(space, budget)?;
        Ok(Self { moves, states: RowSet::new(packing.width, budget)?, packing, bounds: vec![0] })
    }

    /// Adds the goals, or else the next layer, and returns its size.
    pub(in crate::perm::census) fn advance(
        &mut self,
        budget: &Budget,
        meter: &Meter,
    ) -> Result<u64, Stop> {
        let (packing, known) = (&self.packing, self.states.len());
        let Some(&[first, _]) = self.bounds.last_chunk() else {
            let goals = starts(&packing.space).into_iter().flat_map(|goal| packing.pack(goal));
            return self.push_layer(&goals.collect::<Vec<_>>(), budget);
        };
        let (mut codes, mut children) = (Vec::new(), Vec::new());
        for start in (first..known).step_by(BATCH) {
            meter.tick((start - first) as f64 / (known - first) as f64)?;
            for parent in (start..known.min(start + BATCH)).map(|number| self.states.row(number)) {
                packing.spread(parent, &mut codes);
                for packed in &self.moves {
                    let end = children.len();
                    children.extend_from_slice(parent);
                    packing.apply(packed, &codes, &mut children[end..]);
                    if !packing.is_legal(&children[end..]) {
                        children.truncate(end);
                    }
                }
            }
            self.states.extend(&children, budget)?;
            children.clear();
        }
        self.push_layer(&[], budget)
    }

    /// Adds some keys, and ends the layer with them.
    pub(in crate::perm::census) fn push_layer(
        &mut self,
        keys: &[u64],
        budget: &Budget,
    ) -> Result<u64, Stop> {
        self.states.extend(keys, budget)?;
        let size = self.states.len() - self.bounds[self.bounds.len() - 1];
        self.bounds.push(self.states.len());
        Ok(size as u64)
    }

    /// The words in a key.
    pub(in crate::perm::census) fn width(&self) -> usize {
        self.packing.width
    }

    /// The keys of a layer, end to end.
    pub(in crate::perm::census) fn layer(&self, distance: usize) -> &[u64] {
        self.states.rows(self.bounds[distance]..self.bounds[distance + 1])
    }

    pub(in crate::perm::census) fn distance(&self, state: &State) -> Option<usize> {
        let number = self.states.find(&self.packing.pack(state))?;
        Some(self.bounds.partition_point(|&bound| bound <= number) - 1)
    }

    pub(in crate::perm::census) fn select(&self, distance: usize, quota: Quota) -> Vec<State> {
        let (first, end) = (self.bounds[distance], self.bounds[distance + 1]);
        let ranks = quota.ranks((end - first) as u64).into_iter();
        ranks.map(|rank| self.packing.unpack(self.states.row(first + rank as usize))).collect()
    }
}
