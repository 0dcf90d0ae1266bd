//! What the [matching bound](super::matching_bound) has to know of the side that is to lose.

use super::deal::Class;
use super::static_win::under_and_over;
use super::subhand::Subhand;
use super::tally::Tally;

/// The plays that a rival must show the runner before going out.
#[derive(Clone, Copy)]
pub struct Targets {
    /// For each rank, the singles below it.
    pub singles_below: Tally,
    /// The same for singles and pairs together.
    pub small_below: Tally,
    /// Plays of any kind that a bomb answers.
    pub plays: u32,
}

impl Targets {
    /// With a play that the runner is to beat now, unless it is [`Class::LEAD`].
    #[inline(always)]
    pub fn and(self, on_table: Class) -> Self {
        let below = |is: bool| Tally::below(u16::from(is) << 1 << (on_table.rank % 16));
        Self {
            singles_below: self.singles_below + below(on_table.group == Class::SINGLES),
            small_below: self.small_below + below(on_table.group <= Class::PAIRS),
            plays: self.plays + u32::from(!on_table.is_lead() & (on_table.group != Class::BOMBS)),
        }
    }
}

/// One hand, or those of both peasants.
#[derive(Clone, Copy)]
pub struct Rivals<'a> {
    /// A lone rival stands here twice.
    pub hands: [&'a Subhand; 2],
    /// Whichever of them goes out.
    pub targets: Targets,
    /// Of two rivals, the second's alone.
    pub second_targets: Option<Targets>,
    pub first_cards_above: Tally,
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
        let cards_above =
            Tally::above(once) + pairs_above + Tally::above(thrice) + Tally::above(four);
        Self {
            hands: [hand; 2],
            targets: Targets {
                singles_below: Tally::below(singles << 1),
                small_below: Tally::below(small << 1),
                plays: singles.count_ones().max(hand.fewest.saturating_sub(1 + hand.bombs).into()),
            },
            second_targets: None,
            first_cards_above: cards_above,
            bombs: hand.bombs.into(),
            cards_above,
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
        let singles_below = (self.targets.singles_below + lower).min(Tally::all(singles));
        Self { targets: Targets { singles_below, ..self.targets }, ..*self }
    }

    /// The peasants, in playing order. The second can cover a play of the first before the landlord
    /// sees it, so each card that is high enough for that, and each bomb, takes one away.
    #[inline(always)]
    pub fn two(first: &Self, second: &Self) -> Self {
        let cards = second.hands[0].cards.into();
        let covers = second.cards_above.two_ranks_up(cards) + Tally::all(second.bombs);
        let ([a, b, c], [d, e, f]) = (first.held, second.held);
        let (early, late) = (first.targets, second.targets);
        Self {
            hands: [first.hands[0], second.hands[0]],
            targets: Targets {
                singles_below: (early.singles_below - covers).min(late.singles_below),
                small_below: (early.small_below - covers).min(late.small_below),
                plays: early.plays.min(late.plays),
            },
            second_targets: Some(late),
            first_cards_above: first.cards_above,
            bombs: first.bombs + second.bombs,
            cards_above: first.cards_above + second.cards_above,
            pairs_above: first.pairs_above + second.pairs_above,
            held: [a | d, b | e, c | f],
        }
    }
}
