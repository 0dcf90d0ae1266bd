//! Settling and scoring the choices of a position by the [matching bound](super::matching_bound).

use super::deal::{Class, Deal, Position};
use super::network::Hint;
use super::rivals::Rivals;
use super::static_win::under_and_over;
use super::subhand::Subhand;
use super::successors::Choice;

impl Deal {
    /// In a game of two: of the choices from `start` on, keeps and scores those that the bound
    /// leaves open; or keeps none, and returns one that it proves to win.
    #[inline(always)]
    pub fn bound_two(
        &self,
        position: &Position,
        choices: &mut Vec<Choice>,
        start: usize,
    ) -> Option<Choice> {
        let (mover, other) = (position.turn, 1 - position.turn);
        let rival = Rivals::one(self.hand(position, other));
        for index in start..choices.len() {
            let choice = choices[index];
            let margin = self.margin(&choice.next, mover, &rival);
            if margin > 0 {
                choices.truncate(start);
                return Some(choice);
            }
            choices[index].score = margin as f32;
        }
        let mut kept = start;
        for index in start..choices.len() {
            let mut choice = choices[index];
            let left = self.hand(&choice.next, mover);
            let margin = self.margin(&choice.next, other, &Rivals::one(left));
            choice.score += tie_break(position, &choice, left, &rival) - margin as f32;
            choices[kept] = choice;
            kept += usize::from(margin <= 0);
        }
        choices.truncate(kept);
        None
    }

    /// The same in a game of three, by the bound for one `side`.
    #[inline(always)]
    pub fn bound_three(
        &self,
        position: &Position,
        side: bool,
        choices: &mut Vec<Choice>,
        start: usize,
    ) -> Option<Choice> {
        let mover = position.turn;
        // Only the mover's hand differs from one choice to the next.
        let fixed = match (side, mover) {
            (true, 0) => self.peasants(position),
            (true, _) => Rivals::one(self.hand(position, 3 - mover)),
            (false, _) => Rivals::one(self.hand(position, 0)),
        };
        let mut kept = start;
        for index in start..choices.len() {
            let (next, changed) = (&choices[index].next, &mut None);
            let rivals = if side == position.side() {
                &fixed
            } else {
                let moved = Rivals::one(self.hand(next, mover));
                changed.insert(match mover {
                    0 => moved,
                    1 => Rivals::two(&moved, &fixed),
                    _ => Rivals::two(&fixed, &moved),
                })
            };
            let margin =
                if side { self.margin(next, 0, rivals) } else { self.peasant_margin(next, rivals) };
            if margin <= 0 {
                choices[kept] = choices[index];
                choices[kept].hint = Hint::of_margin(side, margin);
                kept += 1;
            } else if side == position.side() {
                let winner = choices[index];
                choices.truncate(start);
                return Some(winner);
            }
        }
        choices.truncate(kept);
        None
    }
}

/// What the margins miss of a choice's worth, in their unit. The weights were fitted to give small
/// proofs on random deals.
#[inline(always)]
fn tie_break(position: &Position, choice: &Choice, left: &Subhand, rival: &Rivals) -> f32 {
    let burden = |hand: &Subhand| 1.1 * f32::from(hand.fewest) + 0.24 * f32::from(hand.cards);
    let stoppers = (left.held[0] & !under_and_over(rival.held[0]).0).count_ones();
    let cost = match choice.step.map(|step| step.class) {
        None => 0.45,
        Some(class) if !position.last.is_lead() => 0.03 * f32::from(class.rank),
        Some(Class { group: Class::SINGLES, rank }) => 0.29 * f32::from(rank) + 2.4,
        Some(class) => 0.29 * f32::from(class.rank),
    };
    // A play that cannot be answered is as good later, and may then be needed.
    let unanswered = u8::from(choice.next.turn == position.turn);
    burden(rival.hands[0]) - burden(left) + 1.2 * (stoppers as f32 - f32::from(unanswered)) - cost
}
