//! Shortest solutions, by iterative deepening that meets tables of the goals' surroundings.
//!
//! Every length is searched in full before the next, and tables and bounds only cut off sequences
//! that cannot be solutions of that length. A sequence counts as a solution only when its end
//! equals a goal, so no hash ever decides an answer.

mod cells;
mod filter;
mod gaps;
mod hasher;
mod lanes;
mod layers;
mod near;
mod parity;
mod pass;
mod tables;
#[cfg(test)]
mod tests;
mod walk;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use rustc_hash::FxHashSet;

use super::sequences::{Keep, commute};
use super::space::{Space, State};
use crate::limits::Watch;
use crate::simd::Simd;
use cells::{Cell, Coding, Steps};
use near::PARALLEL_NODES;
use parity::Parity;
use pass::{Findings, Pass};
use tables::{Demand, Tables};
use walk::{Course, Walk};

/// After this many nodes, a start that illegal states might hem in is checked for that.
const HEMMED_IN_NODES: u64 = 2_000_000;

/// What is asked about one position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Request {
    pub(crate) all: bool,
    pub(crate) max_depth: Option<usize>,
}

/// What a search proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The first shortest solution in move order, or all of them in that order.
    Solved(Vec<Vec<usize>>),
    /// There is no solution.
    Exhausted,
    /// A limit was reached, and there is no shorter solution than this.
    Stopped { lower_bound: usize },
}

/// Searches one space, keeping its tables between questions.
///
/// Threads may ask at once. Small passes then run side by side, while a large pass or the
/// building of a table has all the threads to itself.
pub(crate) struct Searcher {
    space: Arc<Space>,
    simd: Simd,
    engine: OnceLock<Engine>,
}

impl Searcher {
    pub(crate) fn new(space: Arc<Space>) -> Self {
        Self { space, simd: Simd::best(), engine: OnceLock::new() }
    }

    pub(crate) fn shortest(&self, start: &State, request: Request, watch: &Watch) -> Outcome {
        let space = &*self.space;
        if !space.is_legal(start) {
            return Outcome::Exhausted;
        } else if space.goals.contains(start) {
            return Outcome::Solved(vec![Vec::new()]);
        } else if space.moves.is_empty() {
            return Outcome::Exhausted;
        }
        let engine = self.engine.get_or_init(|| Engine::new(space, self.simd));
        let keep = if request.all { Keep::All } else { Keep::First };
        let mut question = Question::new(space, engine, start, keep, watch);
        let outcome = question.deepen(request.max_depth.unwrap_or(usize::MAX));
        if let Outcome::Solved(solutions) = &outcome {
            assert!(
                solutions.iter().all(|moves| space.is_solved_by(start, moves)),
                "a solution failed its replay"
            );
        }
        outcome
    }
}

struct Engine {
    coding: Coding,
    steps: Steps,
    goals: FxHashSet<Vec<Cell>>,
    parity: Option<Parity>,
    tables: RwLock<Tables>,
    nodes: AtomicU64,
    edge_nodes: AtomicU64,
}

impl Engine {
    fn new(space: &Space, simd: Simd) -> Self {
        let coding = Coding::new(space);
        Self {
            steps: Steps::new(space, &coding),
            goals: space.goals.iter().map(|goal| coding.cells(goal)).collect(),
            parity: Parity::find(space),
            tables: RwLock::new(Tables::new(space, simd)),
            nodes: AtomicU64::new(0),
            edge_nodes: AtomicU64::new(0),
            coding,
        }
    }

    fn read(&self) -> RwLockReadGuard<'_, Tables> {
        self.tables.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Tables> {
        self.tables.write().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Question<'a> {
    space: &'a Space,
    engine: &'a Engine,
    start: &'a State,
    cells: Vec<Cell>,
    keep: Keep,
    watch: &'a Watch<'a>,
    walk: Walk,
    /// The share of all sequences that got as far as the tables in the last pass.
    survival: f64,
    /// The work of the last pass.
    nodes: u64,
}

impl<'a> Question<'a> {
    fn new(
        space: &'a Space,
        engine: &'a Engine,
        start: &'a State,
        keep: Keep,
        watch: &'a Watch,
    ) -> Self {
        let cells = engine.coding.cells(start);
        Self {
            space,
            engine,
            start,
            cells,
            keep,
            watch,
            walk: Walk::default(),
            survival: 1.0,
            nodes: 0,
        }
    }

    fn deepen(&mut self, max_length: usize) -> Outcome {
        let parity = self.engine.parity.as_ref().map(|parity| parity.needs_odd_length(self.start));
        let mut may_be_hemmed_in = !self.space.bans.is_empty();
        for length in (1..).filter(|length| parity.is_none_or(|odd| odd == (length % 2 == 1))) {
            if length > max_length || self.watch.expired() {
                return Outcome::Stopped { lower_bound: length };
            }
            let tables = self.grow(length);
            let near = tables.near.as_ref();
            if near.is_some_and(|near| near.layers.is_complete() && length >= near.layers.depth()) {
                return Outcome::Exhausted;
            }
            if tables.gaps.as_ref().is_some_and(|gaps| gaps.lower_bound(&self.cells) > length) {
                self.survival = 0.0;
                continue;
            } else if near.is_some_and(|near| !near.may_be_at(&self.cells, length)) {
                continue;
            }
            let is_large = self.expected_edge_nodes(&tables, length).max(self.nodes as f64 * 3.0)
                >= PARALLEL_NODES;
            let findings = if is_large && self.watch.limits.threads() > 1 {
                drop(tables);
                self.pass(&self.engine.write(), length, true)
            } else {
                self.pass(&tables, length, is_large)
            };
            if findings.stopped {
                return Outcome::Stopped { lower_bound: length };
            } else if !findings.solutions.is_empty() {
                return Outcome::Solved(one_order_each(self.space, findings.solutions));
            } else if self.nodes > HEMMED_IN_NODES
                && std::mem::take(&mut may_be_hemmed_in)
                && is_hemmed_in(self.space, self.start, self.watch)
            {
                return Outcome::Exhausted;
            }
        }
        unreachable!("the lengths do not run out")
    }

    fn expected_edge_nodes(&self, tables: &Tables, length: usize) -> f64 {
        tables.automaton(self.space, self.keep).sequences(length.saturating_sub(tables.reach()))
            * self.survival
    }

    fn pass(&mut self, tables: &Tables, length: usize, is_large: bool) -> Findings {
        let (space, engine, keep, watch) = (self.space, self.engine, self.keep, self.watch);
        let course = Course { steps: &engine.steps, automaton: tables.automaton(space, keep) };
        let pass = Pass { course, tables, goals: &engine.goals, length, keep, watch };
        let findings = if is_large {
            let keeps_start = |symmetry: &&super::symmetry::Symmetry| {
                keep == Keep::First && symmetry.apply(space, self.start) == *self.start
            };
            pass.run_shared(
                &self.cells,
                tables.symmetries.iter().filter(keeps_start).collect(),
                watch.limits.threads(),
            )
        } else {
            pass.run_alone(&self.cells, &mut self.walk)
        };
        if length > tables.reach() {
            self.survival = findings.edge_nodes as f64
                / course.automaton.sequences(length - tables.reach()).max(1.0);
        }
        self.nodes = findings.nodes + 1;
        if is_large && std::env::var_os("TRACE").is_some() {
            eprintln!(
                "{:?} pass {length} nodes {} edge {}",
                watch.elapsed(),
                findings.nodes,
                findings.edge_nodes
            );
        }
        engine.nodes.fetch_add(self.nodes, Relaxed);
        engine.edge_nodes.fetch_add(findings.edge_nodes + 1, Relaxed);
        findings
    }

    /// Builds whatever the search so far and the pass to come justify.
    fn grow(&self, length: usize) -> RwLockReadGuard<'a, Tables> {
        let engine = self.engine;
        let next_step = |tables: &Tables| {
            // Only half, because a pass that finds a solution ends early.
            let coming = self.expected_edge_nodes(tables, length) / 2.0;
            let [nodes, edge_nodes] =
                [&engine.nodes, &engine.edge_nodes].map(|done| done.load(Relaxed) as f64 + coming);
            tables.next_step(self.space, Demand { nodes, edge_nodes, length }, self.watch)
        };
        let tables = engine.read();
        if next_step(&tables).is_none() {
            return tables;
        }
        drop(tables);
        let mut tables = engine.write();
        while let Some(step) = next_step(&tables).filter(|_| !self.watch.expired()) {
            tables.take(
                step,
                self.space,
                &engine.coding,
                engine.edge_nodes.load(Relaxed) as f64,
                self.watch,
            );
        }
        RwLockWriteGuard::downgrade(tables)
    }
}

/// Whether the states that `start` reaches are few, and no goal is among them.
fn is_hemmed_in(space: &Space, start: &State, watch: &Watch) -> bool {
    let most = (watch.table_bytes() / 16).min(16 << 20) / (6 * space.layout.len() + 160);
    let (mut seen, mut open) = (FxHashSet::from_iter([start.clone()]), vec![start.clone()]);
    while let Some(state) = open.pop() {
        if seen.len() > most {
            return false;
        }
        let next = (0..space.moves.len()).map(|index| space.after(&state, index));
        open.extend(next.filter(|next| space.is_legal(next) && seen.insert(next.clone())));
    }
    !space.goals.iter().any(|goal| seen.contains(goal))
}

/// With illegal states the search has to try commuting moves in both orders; this keeps the first.
fn one_order_each(space: &Space, mut solutions: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    if !space.bans.is_empty() && solutions.len() > 1 {
        let mut seen = FxHashSet::default();
        solutions.retain(|moves| seen.insert(least_order(space, moves.clone())));
    }
    solutions
}

/// The first in move order of the sequences that swapping commuting neighbours can make.
fn least_order(space: &Space, mut moves: Vec<usize>) -> Vec<usize> {
    for done in 0..moves.len() {
        let can_lead =
            |&at: &usize| moves[done..at].iter().all(|&earlier| commute(space, earlier, moves[at]));
        if let Some(least) = (done..moves.len()).filter(can_lead).min_by_key(|&at| moves[at]) {
            moves[done..=least].rotate_right(1);
        }
    }
    moves
}
