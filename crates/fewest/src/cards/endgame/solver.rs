//! Restarts: rounds of search and self-play, each longer than the last, until a position is proved.
//!
//! Most positions fall in the first round, before any self-play. A later round starts again from
//! the root with a better network, and finds all that was proved before in the table.
//!
//! A landlord's win takes far longer to prove than one of two peasants, and is wasted if they have
//! a better play. So a round first guesses that the landlord wins wherever the network is confident
//! of it. If the peasants win even so, that is a proof. If not, the guesses are forgotten, and the
//! search is repeated with fewer, and at last with none.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::Action;
use super::and_or::{Outcome, Shared};
use super::deal::{Deal, Position, SMALL_BYTES};
use super::network::Network;
use super::self_play::Epoch;
use super::solo::Solo;
use super::state::State;
use super::subhand::{Player, Step};
use super::successors::Board;
use super::transposition::{LEAST_BYTES, Store};
use crate::cards::{Hand, Rules};
use crate::runtime::limits::Watch;
use crate::runtime::pages::HUGE_PAGE;
use crate::runtime::simd::Simd;
use crate::runtime::threads;
use crate::{Progress, Stage};

/// About a millisecond of search, which settles most positions before any network is made.
const FIRST_BUDGET: u64 = 1 << 13;
/// From here on a round grows by half, so that a better network is put to use sooner.
const LONG_ROUND: u64 = 1 << 19;
/// Less work is over before a thread has paid for its start.
const WORK_PER_THREAD: u64 = 1 << 14;
/// Nodes of search for each turn of self-play; tuned for the least time. In long rounds the network
/// learns enough from the search, and the turns grow only with the square root of the nodes.
const NODES_PER_TURN: u64 = 2;
const TURNS_PER_ROOT: u64 = 120;
const MOST_SELF_PLAY: u64 = 1 << 22;
/// Two players have the matching bound to order their moves, so self-play pays later, and less.
const FIRST_TRAINED_BUDGET_OF_TWO: u64 = 1 << 17;
const NODES_PER_TURN_OF_TWO: u64 = 12;
/// Turns of self-play between looks at the clock, after which the threads pool what they learnt.
const EPOCH: u64 = 1 << 13;
/// The log-odds above which the landlord is guessed to win, pass after pass.
const TRUSTS: [f32; 4] = [1.3, 2.2, 2.9, f32::INFINITY];
/// A round goes back to the first pass unless the network gives the landlord these log-odds.
const CLEAR_ODDS: f32 = 2.0;
/// A record has 8 bytes. Some lines overflow, which costs less than fresh memory does.
const BYTES_PER_NODE: u64 = 10;

/// A proved result, and what to do about it.
pub struct Verdict {
    pub mover_wins: bool,
    /// A winning action if there is one, or else a natural one.
    pub action: Action,
}

pub struct Solver {
    deal: Deal,
    store: Store,
    network: Option<Network>,
    solo: Option<Solo>,
    pub simd: Simd,
    /// The nodes of the first round of a search.
    pub first_budget: u64,
    /// A search gives up once `nodes` has reached this.
    pub most_nodes: u64,
    /// Positions expanded so far.
    pub nodes: u64,
    /// Turns of self-play so far.
    pub trained: u64,
}

impl Solver {
    /// For positions that can follow from `start`. `None` if the limits are too tight.
    pub fn new(start: &State, rules: &Rules, watch: &Watch) -> Option<Self> {
        Some(Self {
            deal: Deal::new(start, rules, watch)?,
            store: Store::new(LEAST_BYTES)?,
            network: None,
            solo: None,
            simd: Simd::best(),
            first_budget: FIRST_BUDGET,
            most_nodes: u64::MAX,
            nodes: 0,
            trained: 0,
        })
    }

    /// `None` if a limit stopped the proof. The game must not be over.
    pub fn decide(&mut self, state: &State, watch: &Watch) -> Option<Verdict> {
        let position = self.deal.position(state);
        let (mover_wins, step) = match self.prove(&position, watch)? {
            Outcome::Wins(step) => (true, step),
            Outcome::Loses => (false, self.natural_step(&position)),
        };
        let plays = &self.deal.players[usize::from(position.turn)].plays;
        let action = step.map_or(Action::Pass, |step| Action::Play(plays[usize::from(step.play)]));
        Some(Verdict { mover_wins, action })
    }

    /// The result alone, which may be known where the winning play is not.
    pub fn mover_wins(&mut self, state: &State, watch: &Watch) -> Option<bool> {
        let position = self.deal.position(state);
        let board = Board::new(&self.deal, self.store.table(watch)?, self.solo.as_ref());
        if let Some(winner) = board.known(&position, board.slot(position.hands)) {
            return Some(winner == position.side());
        }
        Some(matches!(self.prove(&position, watch)?, Outcome::Wins(_)))
    }

    /// Whether an action wins for the player who takes it.
    pub fn action_wins(&mut self, state: &State, action: Action, watch: &Watch) -> Option<bool> {
        let next = state.after(action);
        if next.winner().is_some() {
            return Some(true);
        }
        Some(self.mover_wins(&next, watch)? == state.is_on_turn_side(next.turn))
    }

    /// The work of [`new`](Self::new), in about the unit of a node: the sub-hands, each of which
    /// has several times the plays for each wild card.
    pub fn size(start: &State, rules: &Rules) -> u64 {
        let size = |&hand: &Hand| {
            (Player::count_subhands(hand) as u64) << (2 * hand.only(rules.wild).len())
        };
        start.hands.iter().map(size).sum()
    }

    fn natural_step(&self, position: &Position) -> Option<Step> {
        self.deal.legal_steps(position).max_by_key(|&step| self.deal.static_order(Some(step)))
    }

    fn prove(&mut self, root: &Position, watch: &Watch) -> Option<Outcome> {
        let (mut budget, mut path) = (self.first_budget, Vec::new());
        let mut pass = TRUSTS.len() - 1;
        loop {
            if let Some(step) = self.solo.as_ref().and_then(|s| s.winning_step(&self.deal, root)) {
                return Some(Outcome::Wins(Some(step)));
            }
            self.make_room(budget, watch);
            if budget > self.first_budget
                && !self.deal.has_two_players()
                && let Some(network) = &self.network
                && network.odds(&self.deal, root) < CLEAR_ODDS
            {
                pass = 0;
            }
            let end = self.nodes.saturating_add(budget);
            let outcome = loop {
                let left = end.saturating_sub(self.nodes);
                let outcome = self.search(root, &mut path, left, TRUSTS[pass], watch);
                if TRUSTS[pass].is_infinite() || !outcome.is_some_and(|o| o.landlord_wins(root)) {
                    break outcome;
                }
                self.store.forget_guesses(watch)?;
                pass += 1;
            };
            if outcome.is_some() || watch.expired() || self.nodes >= self.most_nodes {
                return outcome;
            }
            budget = budget.saturating_add(if budget < LONG_ROUND { budget } else { budget / 2 });
            // In the last quarter of the time, neither tables nor self-play would pay any more.
            let is_late = |limit: Duration| watch.elapsed() > limit - limit / 4;
            if budget > LONG_ROUND && watch.limits.time_limit().is_some_and(is_late) {
                continue;
            }
            self.make_solo(budget, watch);
            if !self.deal.has_two_players() {
                self.train(
                    root,
                    (budget / NODES_PER_TURN).min(TURNS_PER_ROOT * budget.isqrt()),
                    watch,
                );
            } else if budget >= FIRST_TRAINED_BUDGET_OF_TWO {
                self.train(root, budget / NODES_PER_TURN_OF_TWO, watch);
            }
        }
    }

    /// The threads for so much work. Their copies of the network may take an eighth of the memory.
    fn threads(&self, work: u64, watch: &Watch) -> usize {
        let worthwhile = usize::try_from(work / WORK_PER_THREAD).unwrap_or(usize::MAX);
        if worthwhile < 2 {
            return 1;
        }
        let affordable = watch.table_bytes() / 8 / Network::bytes(&self.deal);
        watch.limits.threads().min(worthwhile).min(affordable).max(1)
    }

    fn search(
        &mut self,
        root: &Position,
        path: &mut Vec<Position>,
        budget: u64,
        trust: f32,
        watch: &Watch,
    ) -> Option<Outcome> {
        let threads = self.threads(budget, watch);
        let table = if trust.is_finite() {
            self.store.table_of_guesses()
        } else {
            self.store.table(watch)?
        };
        let shared = Shared {
            board: Board::new(&self.deal, table, self.solo.as_ref()),
            path,
            watch,
            simd: self.simd,
            budget: budget / threads as u64,
            trust,
            stop: AtomicBool::new(false),
            marks: Shared::marks_for(threads),
        };
        let mut reports = match threads {
            1 => vec![shared.search(root, self.network.take())],
            _ => threads::run(threads, |_| shared.search(root, self.network.clone())),
        };
        self.nodes += reports.iter().map(|report| report.nodes).sum::<u64>();
        let outcome = reports.iter().find_map(|report| report.outcome);
        *path = std::mem::take(&mut reports[0].path);
        self.network =
            Network::mean(reports.into_iter().filter_map(|report| report.network).collect());
        outcome
    }

    /// The bytes that are left for the transposition table.
    fn room(&self, watch: &Watch) -> usize {
        let networks = Network::bytes(&self.deal) * (self.threads(u64::MAX, watch) + 1);
        let solo = self.solo.as_ref().map_or(0, Solo::bytes);
        watch.table_bytes().saturating_sub(self.deal.bytes() + networks + solo)
    }

    /// Makes the tables of solo wins once a round takes as long, if half the free memory holds them.
    fn make_solo(&mut self, budget: u64, watch: &Watch) {
        if let (None, Some(work)) = (&self.solo, Solo::work(&self.deal))
            && work <= budget
        {
            let free = self.room(watch).saturating_sub(self.store.bytes());
            self.solo =
                Solo::new(&self.deal, free / 2, self.threads(work, watch), self.simd, watch);
        }
    }

    /// Grows the table for a round of `budget` nodes. The old and the new must fit side by side,
    /// so the last step takes all that is left.
    fn make_room(&mut self, budget: u64, watch: &Watch) {
        let old = self.store.bytes() as u64;
        let mut wanted = self.nodes.saturating_add(budget).saturating_mul(BYTES_PER_NODE);
        let is_a_gain = |wanted: u64| wanted > old + old / 2;
        if is_a_gain(wanted) && wanted > SMALL_BYTES {
            let room = self.room(watch) as u64;
            if wanted > room / 3 {
                // The system rounds a large table up to whole huge pages.
                let page = HUGE_PAGE as u64;
                wanted =
                    room.saturating_sub(if old < page { old } else { old.next_multiple_of(page) });
                wanted -= if wanted < page { 0 } else { wanted % page };
            }
        }
        if is_a_gain(wanted) {
            self.store.grow(wanted as usize, watch);
        }
    }

    fn train(&mut self, root: &Position, turns: u64, watch: &Watch) {
        let turns = turns.min(MOST_SELF_PLAY);
        let (threads, goal) = (self.threads(turns, watch), self.trained + turns);
        while self.trained < goal && !watch.expired() {
            let network = self.network.take().unwrap_or_else(|| Network::new(&mut self.deal));
            let board = Board::new(&self.deal, self.store.hints(), self.solo.as_ref());
            let left = (goal - self.trained) as f32 / turns as f32;
            let turns = EPOCH.min((goal - self.trained).div_ceil(threads as u64));
            let epoch =
                Epoch { board, root: *root, turns, trained: self.trained, left, simd: self.simd };
            let networks = threads::run(threads, |thread| {
                let mut network = network.clone();
                epoch.train(&mut network, thread);
                network
            });
            self.trained += turns * networks.len() as u64;
            self.network = Network::mean(networks);
            watch.report(|| Progress::new(Stage::Search));
        }
    }
}
