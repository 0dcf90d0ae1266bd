//! The value of a game in which each bomb doubles the stake.
//!
//! Any win beats any loss, so the winner is the same as without a stake. That side then wants as
//! many bombs played as it can have and still win, and the other side as few. The search asks
//! whether the winner can have so many, and leaves who wins to the solver.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Action;
use super::solver::Solver;
use super::state::State;
use crate::cards::{Hand, Rules};
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;

const POLL_EVERY: u64 = 1 << 8;
/// The solver's table may take all but a share of the memory, and a map that grows needs its old
/// and its new room at once. So the map is emptied when its entries are this fraction of the whole.
const MEMORY_SHARE: usize = 32;

pub struct Scorer<'a> {
    solver: &'a mut Solver,
    rules: &'a Rules,
    watch: &'a Watch<'a>,
    landlord_wins: bool,
    /// For some states, a number of bombs that the winner can have, and one that it cannot.
    known: FxHashMap<State, (Option<u8>, u8)>,
    nodes: u64,
}

impl<'a> Scorer<'a> {
    pub fn new(
        solver: &'a mut Solver,
        rules: &'a Rules,
        watch: &'a Watch,
        landlord_wins: bool,
    ) -> Self {
        Self { solver, rules, watch, landlord_wins, known: FxHashMap::default(), nodes: 0 }
    }

    /// The bombs that are still to come with best play, from a state that the winner wins.
    pub fn bombs(&mut self, state: &State) -> Result<u8, Stop> {
        let mut bombs = 0;
        while self.can_have(state, bombs + 1)? {
            bombs += 1;
        }
        Ok(bombs)
    }

    /// Whether an action keeps the value of a state in which so many bombs are to come.
    pub fn keeps(&mut self, state: &State, action: Action, bombs: u8) -> Result<bool, Stop> {
        if self.is_winner(state, state.turn) {
            self.can_have_after(state, action, bombs)
        } else {
            Ok(!self.can_have_after(state, action, bombs + 1)?)
        }
    }

    /// The options, the likely best first: bombs for the winner, then long plays and low ones.
    pub fn options(&self, state: &State) -> Vec<Action> {
        let mut options = state.options(self.rules);
        let wants_bombs = self.is_winner(state, state.turn);
        options.sort_by_key(|&action| {
            let order = action.play().map(|play| (Reverse(play.cards.len()), play.rank));
            (is_bomb(action) != wants_bombs, order.is_none(), order)
        });
        options
    }

    fn is_winner(&self, state: &State, seat: usize) -> bool {
        (seat == state.landlord) == self.landlord_wins
    }

    fn can_have_after(&mut self, state: &State, action: Action, bombs: u8) -> Result<bool, Stop> {
        self.can_have(&state.after(action), bombs.saturating_sub(is_bomb(action).into()))
    }

    /// Whether the winner of the whole game wins from here with at least so many bombs played.
    fn can_have(&mut self, state: &State, bombs: u8) -> Result<bool, Stop> {
        if let Some(seat) = state.winner() {
            return Ok(bombs == 0 && self.is_winner(state, seat));
        }
        // The losers never have to play a bomb.
        let seats = (0..state.players).filter(|&seat| self.is_winner(state, seat));
        if usize::from(bombs) > seats.map(|seat| self.most_bombs(state.hands[seat])).sum() {
            return Ok(false);
        }
        let (can, cannot) = self.known.get(state).copied().unwrap_or((None, u8::MAX));
        if can >= Some(bombs) || cannot <= bombs {
            return Ok(bombs < cannot);
        }
        self.count_node()?;
        let is_winners_turn = self.is_winner(state, state.turn);
        let mover_wins = self.solver.mover_wins(state, self.watch);
        let wins = mover_wins.ok_or_else(|| self.watch.why_stopped())? == is_winners_turn;
        if !wins || bombs == 0 {
            return Ok(wins);
        }
        let mut has = !is_winners_turn;
        for action in self.options(state) {
            if self.can_have_after(state, action, bombs)? == is_winners_turn {
                has = is_winners_turn;
                break;
            }
        }
        self.known.insert(*state, if has { (Some(bombs), cannot) } else { (can, bombs) });
        Ok(has)
    }

    fn most_bombs(&self, hand: Hand) -> usize {
        let fours = usize::from(hand.count_ranks_with(4));
        let with_wilds = hand.only(self.rules.wild).len();
        (fours + with_wilds).min(hand.len() / 4) + usize::from(hand.contains(Hand::JOKERS))
    }

    fn count_node(&mut self) -> Result<(), Stop> {
        self.nodes += 1;
        if !self.nodes.is_multiple_of(POLL_EVERY) {
            return Ok(());
        }
        let bytes = self.known.len() * size_of::<(State, u32)>();
        if self.watch.fits((bytes * MEMORY_SHARE) as f64).is_err() {
            self.known.clear();
        }
        self.watch.poll()
    }
}

pub fn is_bomb(action: Action) -> bool {
    action.play().is_some_and(|play| play.kind.is_bomb())
}
