//! The depth-first search of one thread.
//!
//! All threads start from the root. Each marks the large positions that it is inside, and puts off
//! those that another has marked unless they look like the winning choice (ABDADA).

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::deal::{Deal, Position};
use super::dominance::Neighbours;
use super::network::{Hint, Lesson, Network};
use super::subhand::Step;
use super::successors::{Board, Choice};
use super::transposition::{Record, Slot};
use crate::runtime::limits::Watch;
use crate::runtime::simd::{Simd, dispatch};
use crate::{Progress, Stage};

/// A few tenths of a millisecond between looks at the clock.
const POLL_EVERY: u64 = 1 << 11;
/// Positions with fewer cards are too quick to be worth sharing out.
const SHARED_CARDS: u8 = 18;
/// With these log-odds, a first choice among three players is worth the work of all threads.
const SURE_ODDS: f32 = 0.5;
/// Far more marks than the threads have open positions, so that two seldom share one.
const MARK_BITS: u32 = 12;
/// The network learns from each proof of at least this size.
const LEAST_NODES_TO_LEARN: u64 = 5;
/// Beyond these log-odds a proof is quicker than a look at the neighbours.
const PLAIN_ODDS: f32 = 3.5;
/// Below these log-odds the landlord gives up on a win under the handicap.
const GIVE_UP_ODDS: f32 = -1.8;
/// The merit by which the last round's choice may be behind the best, and still go first.
const RESUME_MARGIN: f32 = 0.7;
/// Lower than in self-play: the positions of one proof are much alike.
const LEARNING_RATE: f32 = 0.0035;
/// Small enough that the largest proof still counts as a win by 2 to 1.
const DOUBT_PER_DOUBLING: f32 = 0.007;

/// The result of a position for the player on turn.
#[derive(Clone, Copy)]
pub enum Outcome {
    /// By this play, or by a pass.
    Wins(Option<Step>),
    Loses,
}

impl Outcome {
    #[inline(always)]
    fn of(landlord_wins: bool, position: &Position) -> Self {
        if landlord_wins == position.side() { Self::Wins(None) } else { Self::Loses }
    }

    #[inline(always)]
    pub fn landlord_wins(self, position: &Position) -> bool {
        matches!(self, Self::Wins(_)) == position.side()
    }
}

/// What one thread's search came to.
pub struct Report {
    /// `None` if it was stopped.
    pub outcome: Option<Outcome>,
    pub nodes: u64,
    pub network: Option<Network>,
    /// The positions that it was inside when it was stopped, the deepest first.
    pub path: Vec<Position>,
}

/// What the threads of one search share.
pub struct Shared<'a> {
    pub board: Board<'a>,
    /// Where the last round was stopped, the deepest position first.
    pub path: &'a [Position],
    pub watch: &'a Watch<'a>,
    pub simd: Simd,
    /// The nodes that each thread may expand.
    pub budget: u64,
    /// The log-odds above which the landlord is guessed to win; infinite for a proof.
    pub trust: f32,
    pub stop: AtomicBool,
    /// Empty when there is one thread.
    pub marks: Vec<AtomicU64>,
}

impl Shared<'_> {
    pub fn marks_for(threads: usize) -> Vec<AtomicU64> {
        (0..if threads > 1 { 1 << MARK_BITS } else { 0 }).map(|_| AtomicU64::new(0)).collect()
    }

    /// One thread's search.
    pub fn search(&self, root: &Position, network: Option<Network>) -> Report {
        let mut search = Search {
            shared: self,
            board: self.board,
            network,
            choices: Vec::new(),
            nodes: 0,
            ahead: self.path,
            path: Vec::new(),
        };
        let outcome =
            search.solve(root, self.board.slot(root.hands), Arrival::Root, 0.0, Hint::default());
        self.stop.store(true, Relaxed);
        Report { outcome, nodes: search.nodes, network: search.network, path: search.path }
    }

    /// Where a thread says that it is inside this position, and with what word.
    #[inline(always)]
    fn mark_of(&self, position: &Position) -> Option<(&AtomicU64, u64)> {
        let deal = self.board.deal;
        let cards = |player| deal.hand(position, player).cards;
        if self.marks.is_empty() || cards(0) + cards(1) + cards(2) < SHARED_CARDS {
            return None;
        }
        let Position { last, turn, passed, .. } = *position;
        let situation = u32::from_le_bytes([last.group, last.rank, turn, passed.into()]);
        let name = deal.key(position.hands) ^ u64::from(situation) << 38;
        let name = name.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Some((&self.marks[(name >> (64 - MARK_BITS)) as usize], name))
    }
}

/// How the search came to a position.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrival {
    Root,
    Play,
    Pass,
}

struct Search<'a> {
    shared: &'a Shared<'a>,
    /// The shared one, or that under the handicap.
    board: Board<'a>,
    /// Its own copy, which learns from each proof.
    network: Option<Network>,
    /// The open choices of every position on the path, the most promising of each last.
    choices: Vec<Choice>,
    nodes: u64,
    /// What is left of the last round's path, for as long as the search follows it.
    ahead: &'a [Position],
    path: Vec<Position>,
}

impl Search<'_> {
    /// `None` if stopped. Only away from the root may it win without saying how. `odds` are the
    /// network's log-odds for the landlord in a game of three, or else 0.
    fn solve(
        &mut self,
        position: &Position,
        slot: Slot,
        arrival: Arrival,
        odds: f32,
        hint: Hint,
    ) -> Option<Outcome> {
        if odds > self.shared.trust {
            return Some(Outcome::of(true, position));
        }
        // Under the handicap the peasants' wins prove nothing, so they need no proof.
        if self.board.handicap && odds < GIVE_UP_ODDS {
            return Some(Outcome::of(false, position));
        }
        if self.board.wants_handicap(odds) {
            let outcome = self.solve_with_handicap(position, slot, odds, hint)?;
            if outcome.landlord_wins(position) {
                return Some(outcome);
            }
        }
        let (start, nodes_before) = (self.choices.len(), self.nodes);
        self.count_node()?;
        let (outcome, no_play_wins) = match self.open(position, slot, arrival, odds) {
            Some(Outcome::Wins(Some(step))) => (Outcome::Wins(Some(step)), false),
            Some(known) => return Some(known),
            None => {
                self.resume_path(start);
                let Some(outcome) = self.try_choices(position, start) else {
                    self.path.extend((arrival != Arrival::Root).then_some(*position));
                    return None;
                };
                (outcome, self.choices.len() == start)
            }
        };
        self.choices.truncate(start);
        let record = match outcome {
            Outcome::Wins(Some(step)) => Some(Record::winning(step.class)),
            _ => Record::losing(position.last).filter(|_| no_play_wins),
        };
        let nodes = self.nodes - nodes_before;
        if let Some(record) = record {
            self.board.table.add(slot, position.turn, record, nodes);
        }
        if nodes >= LEAST_NODES_TO_LEARN {
            self.learn(position, hint, outcome.landlord_wins(position), nodes);
        }
        Some(outcome)
    }

    /// A win of the landlord also goes into the records of the real game, at `slot`.
    fn solve_with_handicap(
        &mut self,
        position: &Position,
        slot: Slot,
        odds: f32,
        hint: Hint,
    ) -> Option<Outcome> {
        let nodes_before = self.nodes;
        self.board.handicap = true;
        let outcome =
            self.solve(position, self.board.slot(position.hands), Arrival::Play, odds, hint);
        self.board.handicap = false;
        let record = match (outcome?, position.side()) {
            (Outcome::Wins(Some(step)), true) => Some(Record::winning(step.class)),
            (Outcome::Loses, false) => Record::losing(position.last),
            _ => None,
        };
        if let Some(record) = record {
            self.board.table.add(slot, position.turn, record, self.nodes - nodes_before);
        }
        outcome
    }

    /// Corrects the network just where the search is using it. The larger a proof was, the less
    /// clear a win it is taken for.
    fn learn(&mut self, position: &Position, hint: Hint, landlord_wins: bool, nodes: u64) {
        let Some(network) = &mut self.network else { return };
        let doubt = DOUBT_PER_DOUBLING * (nodes.ilog2() + 1) as f32;
        let chance = if landlord_wins { 1.0 - doubt } else { doubt };
        // Sizes are left to self-play: a count of nodes leaves out whatever the table knew.
        let lesson = Lesson { chance, rate: LEARNING_RATE, ..Lesson::default() };
        dispatch!(self.shared.simd, fn(
            network: &mut Network = network,
            deal: &Deal = self.board.deal,
            position: &Position = position,
            hint: Hint = hint,
            lesson: Lesson = lesson
        ) -> () {
            network.learn::<1>(deal, position, hint, lesson)
        });
    }

    /// Stacks the open choices of a position, unless its outcome is plain without a search.
    #[inline(always)]
    fn open(
        &mut self,
        position: &Position,
        slot: Slot,
        arrival: Arrival,
        odds: f32,
    ) -> Option<Outcome> {
        dispatch!(self.shared.simd, fn(
            board: &Board = &self.board.for_odds(odds),
            network: Option<&Network> = self.network.as_ref(),
            choices: &mut Vec<Choice> = &mut self.choices,
            position: &Position = position,
            known: (Slot, Arrival, f32) = (slot, arrival, odds)
        ) -> Option<Outcome> {
            let (slot, arrival, odds) = known;
            let (start, mover) = (choices.len(), usize::from(position.turn));
            let is_root = arrival == Arrival::Root;
            let own = board.table.get(slot);
            if !is_root && let Some(winner) = board.judge(position, own) {
                return Some(Outcome::of(winner, position));
            }
            // After a pass the hands are the same, and their neighbours have just been read.
            let mut neighbours = Neighbours::default();
            if arrival == Arrival::Play && odds.abs() < PLAIN_ODDS {
                board.find_neighbours(position, odds, &mut neighbours);
            }
            // The bound goes first, while the records load.
            board.list(position, slot, own, choices);
            if let Some(winner) = board.sift_by_bound(position, odds, choices, start) {
                return Some(Outcome::Wins(winner.step));
            }
            let records = board.inherit(&neighbours, slot, own);
            if records != own && let Some(winner) = board.judge(position, records) {
                choices.truncate(start);
                return Some(Outcome::of(winner, position));
            }
            let winner = board.sift_by_records(position, records[mover], choices, start);
            board.order(network, position, odds, &mut choices[start..]);
            winner.map(|choice| Outcome::Wins(choice.step))
        })
    }

    /// Goes on with the half-done proof of the last round, unless another choice now looks much
    /// better. Otherwise each round would start anew on another of several that are equally good.
    #[inline(always)]
    fn resume_path(&mut self, start: usize) {
        let Some((next, deeper)) = self.ahead.split_last() else { return };
        self.ahead = &[];
        let choices = &mut self.choices[start..];
        if let Some(index) = choices.iter().position(|choice| choice.next == *next)
            && choices[index].merit() + RESUME_MARGIN >= choices[choices.len() - 1].merit()
        {
            choices[index..].rotate_left(1);
            self.ahead = deeper;
        }
    }

    /// Tries the choices from `start` on. Those that it did not get to stay on the stack.
    #[inline(always)]
    fn try_choices(&mut self, position: &Position, start: usize) -> Option<Outcome> {
        let (shared, count, mut put_off) = (self.shared, self.choices.len(), 0);
        let sure = if self.board.deal.has_two_players() { 0.0 } else { SURE_ODDS };
        while self.choices.len() > start {
            let is_first = self.choices.len() == count && put_off == 0;
            let choice = self.choices.pop()?;
            let mark = shared.mark_of(&choice.next);
            if let Some((mark, name)) = mark {
                let may_wait =
                    !(is_first && choice.score >= sure) && self.choices.len() - start > put_off;
                if may_wait && mark.load(Relaxed) == name {
                    self.choices.insert(start, choice);
                    put_off += 1;
                    continue;
                }
                mark.store(name, Relaxed);
            }
            let arrival = if choice.step.is_some() { Arrival::Play } else { Arrival::Pass };
            let odds = match self.network {
                Some(_) if !self.board.deal.has_two_players() => position.for_mover(choice.score),
                _ => 0.0,
            };
            let outcome = self.solve(&choice.next, choice.slot, arrival, odds, choice.hint)?;
            self.ahead = &[];
            if let Some((mark, _)) = mark {
                mark.store(0, Relaxed);
            }
            if outcome.landlord_wins(&choice.next) == position.side() {
                return Some(Outcome::Wins(choice.step));
            }
        }
        Some(Outcome::Loses)
    }

    #[inline(always)]
    fn count_node(&mut self) -> Option<()> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_EVERY) {
            let Shared { watch, stop, budget, .. } = self.shared;
            watch.report(|| Progress::new(Stage::Search));
            if self.nodes >= *budget || stop.load(Relaxed) || watch.expired() {
                return None;
            }
        }
        Some(())
    }
}
