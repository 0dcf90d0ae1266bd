//! The depth-first search of one thread.
//!
//! All threads start from the root. Each marks the large positions that it is inside, and puts off
//! those that another has marked unless they look like the winning choice (ABDADA).

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::deal::Position;
use super::expand::{Board, Choice};
use super::guide::Guide;
use super::subhand::Step;
use super::table::{Record, Slot};
use crate::limits::Watch;
use crate::simd::Simd;
use crate::{Progress, Stage};

const POLL_EVERY: u64 = 1 << 12;
/// Positions with fewer cards are too quick to be worth sharing out.
const SHARED_CARDS: u8 = 18;
const MARKS: usize = 1 << 12;

/// The result of a position for the player on turn.
#[derive(Clone, Copy)]
pub enum Outcome {
    /// By this play, or by a pass.
    Wins(Option<Step>),
    Loses,
}

/// What the threads of one search share.
pub struct Team<'a> {
    pub board: Board<'a>,
    pub guide: Option<&'a Guide>,
    pub watch: &'a Watch<'a>,
    pub simd: Simd,
    /// The nodes that each thread may expand.
    pub budget: u64,
    pub stop: AtomicBool,
    /// Empty when there is one thread.
    pub marks: Vec<AtomicU64>,
}

impl Team<'_> {
    pub fn marks_for(threads: usize) -> Vec<AtomicU64> {
        (0..if threads > 1 { MARKS } else { 0 }).map(|_| AtomicU64::new(0)).collect()
    }

    /// One thread's search: the outcome, unless it was stopped, and the nodes that it expanded.
    pub fn search(&self, root: &Position) -> (Option<Outcome>, u64) {
        let mut search = Search { team: self, choices: Vec::new(), nodes: 0 };
        let outcome = search.solve(root, self.board.slot(root), false);
        self.stop.store(true, Relaxed);
        let outcome = outcome.map(|outcome| outcome.expect("the root is always expanded"));
        (outcome, search.nodes)
    }
}

struct Search<'a> {
    team: &'a Team<'a>,
    /// The open choices of every position on the path.
    choices: Vec<Choice>,
    nodes: u64,
}

/// What a look at a position shows.
enum Look {
    /// Whether the landlord wins.
    Known(bool),
    Wins(Option<Step>),
    /// Its open choices are on the stack, the most promising last.
    Open,
}

impl Search<'_> {
    #[inline(always)]
    fn look(&mut self, position: &Position, slot: Slot, may_be_known: bool) -> Look {
        let Team { board, guide, .. } = self.team;
        if may_be_known && let Some(winner) = board.known(position, slot) {
            return Look::Known(winner);
        }
        let start = self.choices.len();
        if let Some(choice) = board.expand(position, slot, &mut self.choices) {
            return Look::Wins(choice.step);
        }
        let choices = &mut self.choices[start..];
        if choices.len() > 1 {
            board.score(*guide, position, choices);
            choices.sort_unstable_by(|a, b| a.score.total_cmp(&b.score));
        }
        Look::Open
    }

    /// `None` if stopped. An `Err` says whether the player on turn wins, which was known already.
    fn solve(
        &mut self,
        position: &Position,
        slot: Slot,
        may_be_known: bool,
    ) -> Option<Result<Outcome, bool>> {
        let (start, nodes_before) = (self.choices.len(), self.nodes);
        let look = super::dispatch!(self.team.simd, fn(search: &mut Search = self, position: &Position = position, slot: Slot = slot, may_be_known: bool = may_be_known) -> Look {
            search.look(position, slot, may_be_known)
        });
        let outcome = match look {
            Look::Known(winner) => return Some(Err(winner == position.side())),
            Look::Wins(step) => Outcome::Wins(step),
            Look::Open => self.try_choices(position, start)?,
        };
        let record = match outcome {
            Outcome::Wins(Some(step)) => Some(Record::winning(step.class)),
            Outcome::Wins(None) if self.choices.len() > start => None,
            Outcome::Wins(None) if matches!(look, Look::Wins(_)) => None,
            _ => Record::losing(position.last),
        };
        self.choices.truncate(start);
        if let Some(record) = record {
            self.team.board.table.add(slot, position.turn, record, self.nodes - nodes_before);
        }
        self.count_node()?;
        Some(Ok(outcome))
    }

    /// Tries the choices from `start` on. Those that it did not get to stay on the stack.
    #[inline(always)]
    fn try_choices(&mut self, position: &Position, start: usize) -> Option<Outcome> {
        let mut put_off = 0;
        let mut is_first = true;
        while self.choices.len() > start {
            let choice = self.choices.pop()?;
            let mark = self.mark_of(&choice.next);
            let left = self.choices.len() - start;
            if let Some((mark, name)) = mark {
                let is_favourite = is_first && choice.score >= 0.0;
                if mark.load(Relaxed) == name && !is_favourite && left > put_off {
                    self.choices.insert(start, choice);
                    put_off += 1;
                    is_first = false;
                    continue;
                }
                mark.store(name, Relaxed);
            }
            let result = self.solve(&choice.next, choice.slot, !is_first);
            if let Some((mark, _)) = mark {
                mark.store(0, Relaxed);
            }
            is_first = false;
            let next_wins =
                result?.map_or_else(|wins| wins, |outcome| matches!(outcome, Outcome::Wins(_)));
            if next_wins == (choice.next.side() == position.side()) {
                return Some(Outcome::Wins(choice.step));
            }
        }
        Some(Outcome::Loses)
    }

    fn count_node(&mut self) -> Option<()> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_EVERY) {
            let Team { watch, stop, budget, .. } = self.team;
            watch.report(|| Progress::new(Stage::Search));
            if self.nodes >= *budget || stop.load(Relaxed) || watch.expired() {
                return None;
            }
        }
        Some(())
    }
}

impl<'a> Search<'a> {
    /// Where a thread says that it is inside this position, and with what word.
    #[inline(always)]
    fn mark_of(&self, position: &Position) -> Option<(&'a AtomicU64, u64)> {
        let Team { board: Board { deal, .. }, marks, .. } = self.team;
        if marks.is_empty()
            || (0..3).map(|player| deal.hand(position, player).cards).sum::<u8>() < SHARED_CARDS
        {
            return None;
        }
        let Position { last, turn, passed, .. } = *position;
        let situation = u32::from_le_bytes([last.group, last.rank, turn, passed.into()]);
        let name = (deal.key(position.hands) ^ u64::from(situation) << 38)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Some((&marks[(name >> 52) as usize % MARKS], name))
    }
}
