//! Rounds of search and practice, each twice as long as the last, until a position is proved.
//!
//! Most positions fall in the first round, before any practice. A later round starts again from
//! the root with a better guide, and finds all that was proved before in the table.

use std::sync::atomic::AtomicBool;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::Action;
use super::deal::{Deal, Position, SMALL_BYTES};
use super::expand::Board;
use super::guide::Guide;
use super::search::{Outcome, Team};
use super::state::State;
use super::subhand::Step;
use super::table::{LEAST_BYTES, Store};
use crate::cards::Rules;
use crate::limits::Watch;
use crate::simd::Simd;
use crate::{Progress, Stage, threads};

const FIRST_BUDGET: u64 = 1 << 13;
/// Shorter rounds are over before a thread has paid for its start.
const THREADED_BUDGET: u64 = 1 << 16;
/// Turns of practice between looks at the clock, after which the threads pool what they learnt.
const LESSON: u64 = 1 << 16;
const BYTES_PER_NODE: u64 = 12;

/// A proved result, and what to do about it.
pub struct Verdict {
    pub mover_wins: bool,
    /// A winning action if there is one, or else a natural one.
    pub action: Action,
}

pub struct Solver {
    deal: Deal,
    store: Store,
    guide: Option<Guide>,
    pub simd: Simd,
    /// The nodes of the first round of a search.
    pub first_budget: u64,
    /// Positions expanded so far.
    pub nodes: u64,
    /// Turns practised so far.
    practised: u64,
}

impl Solver {
    /// For positions that can follow from `start`. `None` if the limits are too tight.
    pub fn new(start: &State, rules: &Rules, watch: &Watch) -> Option<Self> {
        Some(Self {
            deal: Deal::new(start, rules, watch)?,
            store: Store::new(LEAST_BYTES)?,
            guide: None,
            simd: Simd::best(),
            first_budget: FIRST_BUDGET,
            nodes: 0,
            practised: 0,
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
        let board = Board { deal: &self.deal, table: self.store.table() };
        if let Some(winner) = board.known(&position, board.slot(&position)) {
            return Some(winner == position.side());
        }
        Some(matches!(self.prove(&position, watch)?, Outcome::Wins(_)))
    }

    fn natural_step(&self, position: &Position) -> Option<Step> {
        let steps = self.deal.steps_of(self.deal.hand(position, position.turn)).iter().copied();
        let legal = steps.filter(|step| position.last.is_lead() || step.class.beats(position.last));
        legal.max_by_key(|&step| self.deal.naturalness(Some(step)))
    }

    fn prove(&mut self, root: &Position, watch: &Watch) -> Option<Outcome> {
        let mut budget = self.first_budget.max(self.nodes / 2);
        loop {
            if let Some(outcome) = self.search(root, budget, watch) {
                return Some(outcome);
            }
            if watch.expired() {
                return None;
            }
            budget = budget.saturating_mul(2);
            self.make_room(budget, watch);
            self.practise(root, (budget as f32 * 0.5).min(4e6) as u64, watch);
        }
    }

    fn threads(budget: u64, watch: &Watch) -> usize {
        if budget < THREADED_BUDGET { 1 } else { watch.limits.threads() }
    }

    fn search(&mut self, root: &Position, budget: u64, watch: &Watch) -> Option<Outcome> {
        let threads = Self::threads(budget, watch);
        let team = Team {
            board: Board { deal: &self.deal, table: self.store.table() },
            guide: self.guide.as_ref(),
            watch,
            simd: self.simd,
            budget: budget / threads as u64,
            stop: AtomicBool::new(false),
            marks: Team::marks_for(threads),
        };
        let results = threads::run(threads, |_| team.search(root));
        self.nodes += results.iter().map(|(_, nodes)| nodes).sum::<u64>();
        results.into_iter().find_map(|(outcome, _)| outcome)
    }

    /// Grows the table for a round of `budget` nodes. The old and the new must fit side by side,
    /// so the last step is taken early, while the old one is small.
    fn make_room(&mut self, budget: u64, watch: &Watch) {
        let (old, needed) =
            (self.store.bytes() as u64, (self.nodes + budget).saturating_mul(BYTES_PER_NODE));
        if needed <= old {
            return;
        }
        let mut wanted = needed.saturating_mul(2);
        if wanted > SMALL_BYTES {
            let guides = self.guide.as_ref().map_or(0, Guide::bytes) * (watch.limits.threads() + 1);
            let room = (watch.table_bytes().saturating_sub(self.deal.bytes() + guides) as u64)
                .saturating_sub(old);
            if wanted > room / 4 {
                wanted = room;
            }
        }
        if wanted > old {
            self.store.grow(wanted as usize);
        }
    }

    fn practise(&mut self, root: &Position, turns: u64, watch: &Watch) {
        let (threads, goal) = (Self::threads(turns, watch), self.practised + turns);
        let board = Board { deal: &self.deal, table: self.store.table() };
        while self.practised < goal && !watch.expired() {
            let guide = self.guide.take().unwrap_or_else(|| Guide::new(board.deal));
            let lesson = LESSON.min((goal - self.practised).div_ceil(threads as u64));
            let rate = 0.05 / (1.0 + self.practised as f32 / 1e6).sqrt();
            let guides = threads::run(threads, |thread| {
                let mut random = ChaCha8Rng::seed_from_u64(self.practised + thread as u64);
                let mut guide = guide.clone();
                guide.practise(board, root, lesson, rate, &mut random, self.simd);
                guide
            });
            self.practised += lesson * guides.len() as u64;
            self.guide = Guide::mean(guides);
            watch.report(|| Progress::new(Stage::Search));
        }
    }
}
