//! The oracle of the tests, and their random games.

use rustc_hash::FxHashMap;

use super::Action;
use super::state::State;
use crate::cards::hand::SMALL_JOKER;
use crate::cards::testing::Dealer;
use crate::cards::{Hand, Kind, Play, Rules};

/// Minimax over every legal action, remembering only whole states.
pub struct Minimax {
    plays: Vec<Vec<Action>>,
    /// For each seat, the singles that another may be played as, once they are gone.
    stand_ins: [Vec<Play>; 3],
    pub known: FxHashMap<State, bool>,
}

impl Minimax {
    pub fn new(start: &State, rules: &Rules) -> Self {
        let plays = |&hand| {
            rules.plays_in(hand).into_iter().map(Action::Play).chain([Action::Pass]).collect()
        };
        let plays = start.hands.iter().map(plays).collect();
        Self { plays, stand_ins: Default::default(), known: FxHashMap::default() }
    }

    /// For the game of the [handicap](super::handicap).
    pub fn with_handicap(start: &State, rules: &Rules) -> Self {
        let stand_ins = std::array::from_fn(|seat| {
            let plays = rules.plays_in(start.hands[seat]).into_iter();
            plays.filter(|play| seat != start.landlord && play.kind == Kind::Single).collect()
        });
        Self { stand_ins, ..Self::new(start, rules) }
    }

    fn underplays(&self, state: &State) -> Vec<State> {
        let (hand, mut all) = (state.hands[state.turn], Vec::new());
        let has_plane = hand.ranks_with(3) & hand.ranks_with(3) >> 1 != 0;
        let is_tradable = |&card: &u8| match hand.count(card) {
            1 => card < SMALL_JOKER || hand.count(SMALL_JOKER) + hand.count(SMALL_JOKER + 1) == 1,
            count => count < 4 && !has_plane,
        };
        for &play in &self.stand_ins[state.turn] {
            if !hand.contains(play.cards) && state.last_play().is_none_or(|last| play.beats(last)) {
                for card in hand.cards().filter(|&card| card > play.rank).filter(is_tradable) {
                    let mut swapped = *state;
                    swapped.hands[state.turn] = hand.minus(Hand::of(card, 1)).plus(play.cards);
                    all.push(swapped.after(Action::Play(play)));
                }
            }
        }
        all
    }

    pub fn landlord_wins(&mut self, state: State) -> bool {
        if let Some(seat) = state.winner() {
            return seat == state.landlord;
        }
        if let Some(&wins) = self.known.get(&state) {
            return wins;
        }
        let side = state.turn == state.landlord;
        let mover_wins =
            (0..self.plays[state.turn].len()).any(|index| {
                let action = self.plays[state.turn][index];
                let is_legal = action.play().map_or(state.last.is_some(), |play| {
                    state.hands[state.turn].contains(play.cards)
                        && state.last_play().is_none_or(|last| play.beats(last))
                });
                is_legal && self.landlord_wins(state.after(action)) == side
            }) || self.underplays(&state).into_iter().any(|next| !self.landlord_wins(next));
        self.known.insert(state, mover_wins == side);
        mover_wins == side
    }
}

pub fn random_start(dealer: &mut Dealer, rules: &Rules, sizes: &[usize]) -> State {
    let (hands, players) = (dealer.deal(sizes), sizes.len());
    let leads = rules.plays_in(dealer.deal(&[8])[0]);
    let last = (leads[dealer.below(leads.len())], 1 + dealer.below(players - 1));
    State {
        hands: std::array::from_fn(|seat| hands.get(seat).copied().unwrap_or_default()),
        players,
        landlord: dealer.below(players),
        turn: 0,
        last: (dealer.below(3) == 0).then_some(last),
    }
}
