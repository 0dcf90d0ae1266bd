//! Where the moves take each block in turn.

use super::blocks::BlockLink;
use super::steps::StepTable;
use crate::runtime::pages::prefetch;

/// The links of one block under all moves. Going on to the next block redoes only the digits
/// that change.
pub(super) struct Odometer<'a> {
    levels: &'a [StepTable],
    moves: usize,
    digits: Vec<usize>,
    /// For each number of digits read, a link for each move.
    partial: Vec<BlockLink>,
}

impl<'a> Odometer<'a> {
    pub(super) fn new(levels: &'a [StepTable], links: &[BlockLink]) -> Self {
        let mut partial = links.to_vec();
        partial.resize((levels.len() + 1) * links.len(), BlockLink::default());
        Self { levels, moves: links.len(), digits: vec![0; levels.len()], partial }
    }

    pub(super) fn links(&self) -> &[BlockLink] {
        &self.partial[self.levels.len() * self.moves..]
    }

    pub(super) fn seek(&mut self, mut block: usize) {
        for (digit, level) in self.digits.iter_mut().zip(self.levels).rev() {
            (block, *digit) = (block / level.radix, block % level.radix);
        }
        self.redo_from(0);
    }

    pub(super) fn advance(&mut self) {
        for depth in (0..self.levels.len()).rev() {
            self.digits[depth] += 1;
            if self.digits[depth] < self.levels[depth].radix {
                self.redo_from(depth);
                return self.look_ahead(depth);
            }
            self.digits[depth] = 0;
        }
    }

    /// Starts loading the steps that will follow the next values of the digits from `first` on.
    fn look_ahead(&self, first: usize) {
        for (depth, pair) in self.levels.windows(2).enumerate().skip(first) {
            let digit = (self.digits[depth] + 1).min(pair[0].radix - 1);
            for link in &self.partial[depth * self.moves..][..self.moves] {
                let row = pair[0].step(link.carry, digit).carry as usize * pair[1].radix;
                prefetch(&pair[1].steps, row);
                prefetch(&pair[1].steps, row + pair[1].radix - 1);
                if !pair[1].turns.is_empty() {
                    prefetch(&pair[1].turns, row);
                }
            }
        }
    }

    fn redo_from(&mut self, first: usize) {
        for (depth, level) in self.levels.iter().enumerate().skip(first) {
            let (before, after) = self.partial[depth * self.moves..].split_at_mut(self.moves);
            for (from, to) in before.iter().zip(after) {
                let at = from.carry as usize * level.radix + self.digits[depth];
                *to = BlockLink {
                    block: from.block * level.radix + level.steps[at].digit as usize,
                    carry: level.steps[at].carry,
                    turns: from.turns | level.turns.get(at).unwrap_or(&0),
                    class: from.class,
                };
            }
        }
    }
}
