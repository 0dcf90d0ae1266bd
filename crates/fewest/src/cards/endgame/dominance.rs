//! Dominance: results that carry over from hands that differ in one single or pair.
//!
//! A hand is no worse for holding a higher single or pair in place of a plain one. So what a side
//! loses with the higher, it loses with the lower. For a peasant that takes the
//! [handicap](super::handicap), or a partner with no card in between.

use super::deal::Position;
use super::subhand::reached;
use super::successors::Board;
use super::transposition::{Record, Slot};
use crate::cards::hand::ranks_in;

/// Each costs a cache miss. Leaving some out loses only a chance to prune.
const MOST_NEIGHBOURS: usize = 12;
/// The neighbours of a hand with these log-odds are seldom worth that.
const LIKELY_WIN: f32 = 0.5;

/// The slots of a position's neighbours.
#[derive(Default)]
pub struct Neighbours {
    slots: [Slot; MOST_NEIGHBOURS],
    /// So many at the start favour the landlord, and the others the peasants.
    landlords: usize,
    count: usize,
}

impl Board<'_> {
    /// Adds them to `all`, and starts to load their records. `odds` are the log-odds that the landlord wins.
    #[inline(always)]
    pub fn find_neighbours(&self, position: &Position, odds: f32, all: &mut Neighbours) {
        for (index, player) in (0..).zip(&self.deal.players) {
            // A better hand can only show that its side loses.
            if (if index == 0 { odds } else { -odds }) > LIKELY_WIN {
                continue;
            }
            let hand = self.deal.hand(position, index);
            let may_underplay = self.handicap && index != 0;
            let partner = if index == 0 { 0 } else { self.deal.hand(position, 3 - index).held[0] };
            for width in 0..2 - usize::from(may_underplay) {
                let plain = hand.plain(width);
                let targets = player.spent(hand, width) & hand.receptive(width);
                // Each higher card is worth a look under the handicap, and else the next one only.
                let walls = if may_underplay { 0 } else { partner | (targets & !plain) << 1 };
                for higher in ranks_in(reached(plain, walls) & targets) {
                    let lower = (plain & ((1 << higher) - 1)).ilog2();
                    let gain = player.strides[usize::from(higher)] - player.strides[lower as usize];
                    let mut hands = position.hands;
                    hands[usize::from(index)] += gain << width;
                    let Some(place) = all.slots.get_mut(all.count) else { return };
                    *place = self.slot(hands);
                    all.landlords += usize::from(index == 0);
                    all.count += 1;
                }
            }
        }
    }

    /// Brings the records at `slot`, which were `own`, up to date with those of the neighbours.
    #[inline(always)]
    pub fn inherit(&self, neighbours: &Neighbours, slot: Slot, own: [Record; 3]) -> [Record; 3] {
        let mut records = own;
        for (index, &slot) in neighbours.slots[..neighbours.count].iter().enumerate() {
            if self.table.has(slot) {
                let favoured = index < neighbours.landlords;
                for (player, found) in self.table.get(slot).into_iter().enumerate() {
                    records[player] = records[player].merged(found.only((player == 0) != favoured));
                }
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
