//! One step ahead of a position: the choices that are worth a search, and how good each looks.

use std::cmp::Reverse;

use super::deal::{Class, Deal, Position};
use super::network::{Hint, Network};
use super::solo::Solo;
use super::subhand::{Step, Subhand, reached};
use super::transposition::{Record, Slot, Table};
use crate::cards::hand::ranks_in;
use crate::runtime::pages;

/// Log-odds added to the network's for each point of the matching bound's margin. Blending the two
/// orders halves the time of the hardest two-player deals.
const MARGIN_WEIGHT: f32 = 0.25;
/// Below these log-odds a player's choices are not worth a look of the network.
const HOPELESS: f32 = -2.4;
/// Of clear wins among three players, a pass has a larger proof than the network thinks. Both are
/// log-odds, tuned for small proofs.
const CLEAR_WIN: f32 = 0.7;
const PASS_COST: f32 = 0.3;
/// The log-odds that are worth a proof e times as large.
const SIZE_WEIGHT: f32 = 0.6;
/// With these log-odds for the landlord, the tables of solo wins are seldom worth a cache miss.
const NO_SOLO: f32 = 2.5;
/// Above these log-odds the landlord first tries to win under the handicap.
const HANDICAP_ODDS: f32 = 1.3;

/// A play or a pass, and where it leads.
#[derive(Clone, Copy)]
pub struct Choice {
    /// `None` is the pass.
    pub step: Option<Step>,
    pub next: Position,
    pub slot: Slot,
    /// Higher is better for the player who chooses.
    pub score: f32,
    /// A guess at the logarithm of the nodes in a proof that it wins, and in one that it loses.
    pub sizes: [f32; 2],
    pub hint: Hint,
}

impl Choice {
    #[inline(always)]
    fn new(step: Option<Step>, next: Position, slot: Slot) -> Self {
        Self { step, next, slot, score: 0.0, sizes: [0.0; 2], hint: Hint::default() }
    }

    /// The higher, the sooner it is tried.
    #[inline(always)]
    pub fn merit(&self) -> f32 {
        self.score - SIZE_WEIGHT * self.sizes[0]
    }
}

/// All that a thread needs to look at positions.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub deal: &'a Deal,
    pub table: Table<'a>,
    pub solo: Option<&'a Solo>,
    /// Whether the game is that of the [handicap](super::handicap), which has records of its own.
    pub handicap: bool,
}

impl<'a> Board<'a> {
    pub fn new(deal: &'a Deal, table: Table<'a>, solo: Option<&'a Solo>) -> Self {
        Self { deal, table, solo, handicap: false }
    }

    /// The board for the choices of a position with these log-odds for the landlord.
    #[inline(always)]
    pub fn for_odds(self, odds: f32) -> Self {
        Self { solo: self.solo.filter(|_| odds < NO_SOLO), ..self }
    }

    /// Whether to change to the handicap now. Two players, and those with wild cards, would gain
    /// no dominance by it.
    #[inline(always)]
    pub fn wants_handicap(&self, odds: f32) -> bool {
        !self.handicap
            && odds > HANDICAP_ODDS
            && !self.deal.has_two_players()
            && self.deal.wild == 0
    }

    #[inline(always)]
    pub fn slot(&self, hands: [u32; 3]) -> Slot {
        self.table.slot(self.deal.key(hands) << 1 | u64::from(self.handicap))
    }

    /// Whether the landlord wins, if that is known without a search.
    #[inline(always)]
    pub fn known(&self, position: &Position, slot: Slot) -> Option<bool> {
        if let Some(solo) = self.solo
            && solo.peasants_win(position)
        {
            return Some(false);
        }
        self.judge(position, self.table.get(slot))
    }

    /// The same, given the records of its hands.
    #[inline(always)]
    pub fn judge(&self, position: &Position, records: [Record; 3]) -> Option<bool> {
        let mut position = *position;
        // The sides that may yet have a winning answer, of those that pass on the way.
        let mut in_doubt = [false; 2];
        let winner = loop {
            let has_winner = records[usize::from(position.turn)].has_winner(position.last);
            if position.last.is_lead() {
                // A peasant's static win is a solo win, and those have been looked up.
                let may_be_static = position.side() || self.solo.is_none();
                if has_winner.is_none() && !(may_be_static && self.deal.is_static_win(&position)) {
                    return None;
                }
                break (has_winner != Some(false)) == position.side();
            }
            if has_winner == Some(true)
                || self.deal.hand(&position, position.turn).whole.beats(position.last)
            {
                break position.side();
            }
            in_doubt[usize::from(position.side())] |= has_winner.is_none();
            if in_doubt == [true; 2] {
                return None;
            }
            position = self.deal.after_pass(&position);
        };
        (!in_doubt[usize::from(!winner)]).then_some(winner)
    }

    /// Appends the choices that no other is proved as good as, and starts to load their records.
    #[inline(always)]
    pub fn list(
        &self,
        position: &Position,
        slot: Slot,
        records: [Record; 3],
        choices: &mut Vec<Choice>,
    ) {
        let record = records[usize::from(position.turn)];
        let (hand, last) = (self.deal.hand(position, position.turn), position.last);
        if record.has_winner(last) != Some(false) {
            for group in Class::SINGLES..=Class::PAIRS {
                if last.is_lead() || last.group == group {
                    self.list_small(position, group, record, choices);
                }
            }
            let steps = self.deal.steps_of(hand);
            let only_bombs =
                last.group <= Class::BOMBS && (last.group != Class::PAIRS || self.deal.wild == 0);
            let first = match only_bombs {
                true => steps.len() - usize::from(hand.bombs),
                false => usize::from(self.handicap) * usize::from(hand.wasteful),
            };
            for &step in &steps[first..] {
                if last.is_lead() || step.class.beats(last) {
                    choices.push(self.choice(position, step));
                }
            }
        }
        if !last.is_lead() {
            choices.push(Choice::new(None, self.deal.after_pass(position), slot));
        }
    }

    /// The same for its singles, or its pairs.
    #[inline(always)]
    fn list_small(
        &self,
        position: &Position,
        group: u8,
        record: Record,
        choices: &mut Vec<Choice>,
    ) {
        let hand = self.deal.hand(position, position.turn);
        let open: u16 = !(!1 << record.hopeless_from(group));
        let ranks = if !self.handicap || position.side() {
            self.useful_ranks(position, hand, group)
        } else if group == Class::PAIRS {
            hand.held[1] & position.last.ranks_above()
        } else {
            return self.deal.underplays(
                position,
                #[inline(always)]
                |step| {
                    if open >> step.class.rank & 1 == 1 {
                        choices.push(self.choice(position, step));
                    }
                },
            );
        };
        for rank in ranks_in(ranks & open) {
            let step = self.deal.small_step(position, Class { group, rank });
            choices.push(self.choice(position, step));
        }
    }

    /// Of the choices from `start` on, keeps those that the bound of three leaves open; or keeps
    /// none, and returns one that goes out or that it proves to win. `odds` are the log-odds that
    /// the landlord wins.
    #[inline(always)]
    pub fn sift_by_bound(
        &self,
        position: &Position,
        odds: f32,
        choices: &mut Vec<Choice>,
        start: usize,
    ) -> Option<Choice> {
        let hand = self.deal.hand(position, position.turn);
        let empty = self.deal.players[usize::from(position.turn)].first;
        let goes_out = |choice: &&Choice| choice.step.is_some_and(|step| step.rest == empty);
        if hand.fewest == 1
            && let Some(&choice) = choices[start..].iter().find(goes_out)
        {
            choices.truncate(start);
            return Some(choice);
        }
        // It seldom holds for the side that seems to lose, or adds to the tables of solo wins.
        for side in [true, false] {
            let is_hopeful = if side { odds >= 0.0 } else { odds <= 0.0 && self.solo.is_none() };
            if is_hopeful
                && !self.deal.has_two_players()
                && let Some(winner) = self.deal.bound_three(position, side, choices, start)
            {
                return Some(winner);
            }
        }
        None
    }

    /// The same by the table, and by the mover's `record`. With two players the bound follows, and
    /// scores the choices.
    #[inline(always)]
    pub fn sift_by_records(
        &self,
        position: &Position,
        record: Record,
        choices: &mut Vec<Choice>,
        start: usize,
    ) -> Option<Choice> {
        let mut kept = start;
        for index in start..choices.len() {
            let choice = choices[index];
            if choice.step.is_some_and(|step| record.refutes(step.class, position.last)) {
                continue;
            }
            match self.known(&choice.next, choice.slot) {
                Some(winner) if winner == position.side() => {
                    choices.truncate(start);
                    return Some(choice);
                }
                Some(_) => {}
                None => {
                    let mover = self.deal.hand(&choice.next, choice.next.turn);
                    pages::prefetch(&self.deal.steps, mover.first_step as usize);
                    choices[kept] = choice;
                    kept += 1;
                }
            }
        }
        choices.truncate(kept);
        if self.deal.has_two_players() {
            self.deal.bound_two(position, choices, start)
        } else {
            None
        }
    }

    #[inline(always)]
    fn choice(&self, position: &Position, step: Step) -> Choice {
        pages::prefetch(&self.deal.subhands, step.rest as usize);
        let next = self.deal.after(position, step);
        if let Some(solo) = self.solo {
            solo.prefetch(&next);
        }
        Choice::new(Some(step), next, self.slot(next.hands))
    }

    /// The ranks of the singles, or of the pairs, that beat the last play and may be the best.
    ///
    /// Of two ranks with no other player's card in between, the lower shuts out as much as the
    /// higher does. If it is in no chain, playing it leaves a hand that is at least as good.
    #[inline(always)]
    fn useful_ranks(&self, position: &Position, hand: &Subhand, group: u8) -> u16 {
        let (width, legal) = (usize::from(group), position.last.ranks_above());
        let held = |player, width: usize| self.deal.hand(position, player).held[width];
        let walls = match position.turn {
            0 => held(1, width) | held(2, width),
            peasant => held(0, width) | held(3 - peasant, 0),
        };
        let needless = reached(hand.plain(width) & legal, walls) & hand.tradable(width);
        hand.held[width] & legal & !needless
    }

    /// Scores the choices of a position, and puts the best last. `odds` are the log-odds that the
    /// landlord wins it.
    #[inline(always)]
    pub fn order(
        &self,
        network: Option<&Network>,
        position: &Position,
        odds: f32,
        choices: &mut [Choice],
    ) {
        let own_odds = position.for_mover(odds);
        match network {
            // All will be tried, and a low card's result carries over to higher ones.
            _ if choices.len() < 2 || own_odds < HOPELESS => {
                choices.sort_unstable_by_key(|c| Reverse(c.step.map_or(u8::MAX, |s| s.class.rank)));
                return choices.iter_mut().for_each(|choice| choice.score = own_odds);
            }
            Some(network) => {
                network.score::<1>(self.deal, position, choices, MARGIN_WEIGHT);
                let pass = choices.last_mut().filter(|c| c.step.is_none() && c.score > CLEAR_WIN);
                if let Some(pass) = pass.filter(|_| !self.deal.has_two_players()) {
                    pass.score = CLEAR_WIN.max(pass.score - PASS_COST);
                }
            }
            // The matching bound has scored them.
            None if self.deal.has_two_players() => {}
            None => {
                for choice in &mut *choices {
                    choice.score = self.deal.static_order(choice.step).into();
                }
            }
        }
        choices.sort_unstable_by(|a, b| a.merit().total_cmp(&b.merit()));
    }
}

impl Deal {
    /// The order of play before anything is learnt: leave the fewest plays, spend the lowest cards,
    /// and pass last. A play weighs 16, more than any rank, so ranks only break ties.
    #[inline(always)]
    pub fn static_order(&self, step: Option<Step>) -> i16 {
        step.map_or(i16::MIN, |step| {
            -16 * i16::from(self.subhands[step.rest as usize].fewest) - i16::from(step.class.rank)
        })
    }
}
