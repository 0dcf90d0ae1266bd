//! A game that is harder for the landlord, and yet has smaller proofs.
//!
//! A peasant's low single may be worth more than a high one, since the partner can play on it. That
//! spoils most [dominance](super::dominance) between a peasant's hands. So the landlord gives a
//! *handicap*: a peasant may *underplay* a tradable single, as a lower rank that the hand has run
//! out of. The peasants have all their plays and more, so a win of the landlord is a real one.
//! Their own wins prove nothing.
//!
//! Now take a hand with a plain single, and the same hand with a higher one in its place. The second
//! can copy each play of the first, and stays as good or better:
//!
//! - where the first plays the low card, it underplays the high one;
//! - where the first underplays some card as that high one, it plays the real one.
//!
//! Pairs have no such rule, for a hand that holds a pair could not copy an underplay as its rank.

use super::deal::{Class, Deal, Position};
use super::static_win::under_and_over;
use super::subhand::{Step, reached};
use crate::cards::hand::ranks_in;

impl Deal {
    /// Calls `visit` with each single of the peasant on turn that may be the best under the
    /// handicap. The class of a step is the rank that the card is played as.
    #[inline(always)]
    pub fn underplays(&self, position: &Position, mut visit: impl FnMut(Step)) {
        let (hand, partner) = (self.hand(position, position.turn), 3 - position.turn);
        let legal = position.last.ranks_above();
        let (plain, tradable) = (hand.plain(0) & legal, hand.tradable(0));
        // The landlord cannot tell two ranks apart if it holds none in between.
        let walls = self.hand(position, 0).held[0];
        let lower = self.used_up(position, position.turn) & legal;
        let held = self.hand(position, partner).held[0];
        let riders = held | self.used_up(position, partner) & under_and_over(held).0;
        for card in ranks_in(hand.held[0] & legal & !(reached(plain, walls) & tradable)) {
            let mut ranks = 1 << card;
            if tradable & ranks != 0 {
                let under = ranks - 1;
                ranks |= lower & under;
                // A plain card below does as well, up to the next wall.
                if let Some(cheaper) = (plain & under).checked_ilog2() {
                    ranks &= !1 << cheaper & !reached(1 << cheaper, walls);
                }
                ranks &= !reached(ranks, walls);
            }
            let step = self.small_step(position, Class { group: Class::SINGLES, rank: card });
            while let Some(rank) = ranks.checked_ilog2() {
                visit(Step { class: Class { rank: rank as u8, ..step.class }, ..step });
                // To go below a wall pays only if the partner gains a play by it.
                ranks &= under_and_over(riders & !(!1 << rank)).0;
            }
        }
    }

    /// The ranks that a player started with, and holds no more.
    #[inline(always)]
    fn used_up(&self, position: &Position, player: u8) -> u16 {
        self.players[usize::from(player)].held[0] & !self.hand(position, player).held[0]
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::super::and_or::Shared;
    use super::super::minimax::{Minimax, random_start};
    use super::super::successors::Board;
    use super::super::transposition::Store;
    use super::*;
    use crate::Limits;
    use crate::cards::testing::{Dealer, every_rule_switch};
    use crate::runtime::simd::Simd;

    /// Checks the search and the bound on every state of some deals. Counts the landlord's wins
    /// under the handicap, those of them that the search found, and the wins that it costs.
    fn compare(seed: u64, deals: usize, most_cards: usize) -> [usize; 3] {
        let (mut dealer, limits, mut counts) = (Dealer::new(seed), Limits::default(), [0; 3]);
        let watch = &limits.watch();
        for rules in every_rule_switch() {
            for trial in 0..deals {
                let sizes = [0, 1, 2]
                    .map(|seat| most_cards + 2 * usize::from(seat == trial % 3) - dealer.below(3));
                let start = random_start(&mut dealer, &rules, &sizes);
                let mut minimax = Minimax::with_handicap(&start, &rules);
                let mut real = Minimax::new(&start, &rules);
                minimax.landlord_wins(start);
                let deal = Deal::new(&start, &rules, watch).unwrap();
                let mut store = Store::new(0).unwrap();
                let mut shared = Shared {
                    board: Board { handicap: true, ..Board::new(&deal, store.hints(), None) },
                    path: &[],
                    watch,
                    simd: Simd::best(),
                    budget: u64::MAX,
                    trust: f32::INFINITY,
                    stop: AtomicBool::new(false),
                    marks: Vec::new(),
                };
                for (state, &wins) in &minimax.known {
                    let position = deal.position(state);
                    *shared.stop.get_mut() = false;
                    let outcome = shared.search(&position, None).outcome.unwrap();
                    let is_found = outcome.landlord_wins(&position);
                    let margin = deal.margin(&position, 0, &deal.peasants(&position));
                    assert!(wins || !is_found && margin <= 0, "{state:?} {start:?} {rules:?}");
                    counts[0] += usize::from(wins);
                    counts[1] += usize::from(is_found);
                    counts[2] += usize::from(!wins && real.landlord_wins(*state));
                }
            }
        }
        counts
    }

    #[test]
    fn a_win_under_the_handicap_is_one_by_minimax() {
        let [wins, found, lost] = compare(23, 12, 6);
        assert!(wins > 50_000 && 100 * found > 99 * wins && lost > 50, "{wins} {found} {lost}");
    }

    #[test]
    #[ignore = "takes minutes"]
    fn a_win_under_the_handicap_in_a_larger_game_is_one_by_minimax() {
        let [wins, found, lost] = compare(24, 24, 8);
        assert!(wins > 1_000_000 && 100 * found > 99 * wins && lost > 500, "{wins} {found} {lost}");
    }
}
