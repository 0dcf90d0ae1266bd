//! What the [matching bound](super::matching_bound) has to know of the side that is to lose.

use super::static_win::under_and_over;
use super::subhand::Subhand;
use super::tally::Tally;

/// One hand, or those of both peasants.
#[derive(Clone, Copy)]
pub struct Rivals<'a> {
    /// A lone rival stands here twice.
    pub hands: [&'a Subhand; 2],
    /// For each rank, how many singles below it any rival must show the runner before going out.
    pub singles_below: Tally,
    /// The same for singles and pairs together.
    pub small_below: Tally,
    /// The same for plays of any kind that a bomb answers.
    pub plays: u32,
    pub bombs: u32,
    pub cards_above: Tally,
    pub pairs_above: Tally,
    /// The ranks held at least once, twice and three times.
    pub held: [u16; 3],
}

impl<'a> Rivals<'a> {
    #[inline(always)]
    pub fn one(hand: &'a Subhand) -> Self {
        let [once, twice, thrice, four] = hand.held;
        // The lowest may be kept for last.
        let [singles, small] = [hand.stranded, hand.small];
        let (singles, small) = (singles & singles.wrapping_sub(1), small & small.wrapping_sub(1));
        let pairs_above = Tally::above(twice);
        Self {
            hands: [hand; 2],
            singles_below: Tally::below(singles << 1),
            small_below: Tally::below(small << 1),
            plays: singles.count_ones().max(hand.fewest.saturating_sub(1 + hand.bombs).into()),
            bombs: hand.bombs.into(),
            cards_above: Tally::above(once)
                + pairs_above
                + Tally::above(thrice)
                + Tally::above(four),
            pairs_above,
            held: [once, twice, thrice],
        }
    }

    /// The landlord as the second peasant sees it. The first, who holds `partner`, can beat a single
    /// with a card above all of the landlord's, and lead a lower one in its place.
    #[inline(always)]
    pub fn behind(&self, partner: &Subhand) -> Self {
        let [once, twice, thrice, _] = partner.held;
        let top = if self.bombs == 0 { under_and_over(self.held[0]).1 } else { 0 };
        let swaps =
            (once & top).count_ones() + (twice & top).count_ones() + (thrice & top).count_ones();
        let lower = (Tally::below(once << 1) + Tally::below(twice << 1)).min(Tally::all(swaps));
        let singles = self.hands[0].stranded.count_ones().saturating_sub(1);
        Self { singles_below: (self.singles_below + lower).min(Tally::all(singles)), ..*self }
    }

    /// The peasants, in playing order. The second can cover a play of the first before the landlord
    /// sees it, so each card that is high enough for that, and each bomb, takes one away.
    #[inline(always)]
    pub fn two(first: &Self, second: &Self) -> Self {
        let cards = second.hands[0].cards.into();
        let covers = second.cards_above.two_ranks_up(cards) + Tally::all(second.bombs);
        let ([a, b, c], [d, e, f]) = (first.held, second.held);
        Self {
            hands: [first.hands[0], second.hands[0]],
            singles_below: (first.singles_below - covers).min(second.singles_below),
            small_below: (first.small_below - covers).min(second.small_below),
            plays: first.plays.min(second.plays),
            bombs: first.bombs + second.bombs,
            cards_above: first.cards_above + second.cards_above,
            pairs_above: first.pairs_above + second.pairs_above,
            held: [a | d, b | e, c | f],
        }
    }
}
