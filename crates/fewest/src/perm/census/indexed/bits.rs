//! Moves inside a block, a state at a time: for chains whose last digits make no word.

use super::blocks::BlockLink;
use super::steps::{DigitStep, StepTable};
use crate::runtime::bits::{count_ones, ones};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;

pub(super) struct BitMoves {
    states: usize,
    /// For each carry, the permutation of a block and then its inverse.
    images: Vec<u32>,
}

impl BitMoves {
    pub(super) fn new(levels: &[StepTable], budget: &Budget) -> Result<Self, Stop> {
        let states = StepTable::states(levels);
        let carries = levels.first().map_or(1, StepTable::carries);
        let mut images = budget.vector((2 * carries).saturating_mul(states))?;
        for carry in 0..carries as u32 {
            StepTable::walk(levels, DigitStep { digit: 0, carry }, &mut |step| {
                images.push(step.digit)
            });
            let inverse = images.len();
            images.resize(inverse + states, 0);
            for state in 0..states {
                let image = images[inverse - states + state] as usize;
                images[inverse + image] = state as u32;
            }
        }
        Ok(Self { states, images })
    }

    #[inline]
    pub(super) fn image(&self, carry: u32, bit: usize) -> usize {
        self.images[2 * carry as usize * self.states + bit] as usize
    }

    /// For each link, goes through whichever are fewer: the source's states or the open ones here.
    pub(super) fn pull(
        &self,
        bitmap: &[u64],
        links: &[BlockLink],
        closed: &[u64],
        out: &mut [u64],
    ) {
        let last = out.len() - 1;
        out.copy_from_slice(closed);
        out[last] |= !(u64::MAX >> (64 * out.len() - self.states));
        for link in links {
            let source = &bitmap[link.block * out.len()..][..out.len()];
            let tables = &self.images[2 * link.carry as usize * self.states..][..2 * self.states];
            let (images, origins) = tables.split_at(self.states);
            if count_ones(source) + count_ones(out) < 64 * out.len() as u64 {
                for (&word, origins) in source.iter().zip(origins.chunks(64)) {
                    ones(word)
                        .map(|bit| origins[bit])
                        .for_each(|to| out[to as usize / 64] |= 1 << (to % 64));
                }
            } else {
                for (word, images) in out.iter_mut().zip(images.chunks(64)) {
                    let is_set = |from: u32| source[from as usize / 64] >> (from % 64) & 1;
                    *word = ones(!*word).fold(*word, |word, bit| word | is_set(images[bit]) << bit);
                }
            }
        }
    }
}
