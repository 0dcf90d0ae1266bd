//! Dominance: results that carry over from hands that differ in one single or pair.
//!
//! A hand is no worse for holding a higher single or pair in place of a plain one. So what a side
//! loses with the higher, it loses with the lower.

use super::deal::Position;
use super::subhand::reached;
use super::successors::Board;
use super::transposition::{Record, Slot};
use crate::cards::hand::ranks_in;

/// Each costs a cache miss. Leaving some out loses only a chance to prune.
const MOST_NEIGHBOURS: usize = 8;
/// The neighbours of a hand with these log-odds are seldom worth that.
const LIKELY_WIN: f32 = 0.5;

impl Board<'_> {
    /// The records of a position's hands, brought up to date with those of their neighbours.
    /// `meanwhile` gets the records as they were, while the neighbours' are on their way.
    /// `odds` are the log-odds that the landlord wins.
    #[inline(always)]
    pub fn records_with_neighbours(
        &self,
        position: &Position,
        slot: Slot,
        odds: f32,
        meanwhile: impl FnOnce([Record; 3]),
    ) -> [Record; 3] {
        // Each with whether it favours the landlord. All are asked for before any is read.
        let mut neighbours = [(Slot::default(), false); MOST_NEIGHBOURS];
        let mut count = 0;
        for (index, player) in (0..).zip(&self.deal.players) {
            // A better hand can only show that its side loses.
            if (if index == 0 { odds } else { -odds }) > LIKELY_WIN {
                continue;
            }
            let hand = self.deal.hand(position, index);
            let partner = if index == 0 { 0 } else { self.deal.hand(position, 3 - index).held[0] };
            for width in 0..2 {
                let plain = hand.plain(width);
                let targets = player.spent(hand, width) & hand.receptive(width);
                for higher in ranks_in(reached(plain, partner | (targets & !plain) << 1) & targets)
                {
                    let lower = (plain & ((1 << higher) - 1)).ilog2();
                    let gain = player.strides[usize::from(higher)] - player.strides[lower as usize];
                    let mut hands = position.hands;
                    hands[usize::from(index)] += gain << width;
                    neighbours[count % MOST_NEIGHBOURS] =
                        (self.table.slot(self.deal.key(hands)), index == 0);
                    count += 1;
                }
            }
        }
        let own = self.table.get(slot);
        meanwhile(own);
        let mut records = own;
        for &(slot, favoured) in neighbours.iter().take(count) {
            for (player, found) in self.table.get(slot).into_iter().enumerate() {
                records[player] = records[player].merged(found.only((player == 0) != favoured));
            }
        }
        for player in 0..3 {
            if records[player] != own[player] {
                self.table.add(slot, player as u8, records[player], 0);
            }
        }
        records
    }
}
