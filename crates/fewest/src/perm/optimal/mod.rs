//! Shortest solutions, by iterative deepening that meets tables of the goals' surroundings.
//!
//! Every length is searched in full before the next, and tables and bounds only cut off sequences
//! that cannot be solutions of that length. A sequence counts as a solution only when its end
//! equals a goal, so no hash ever decides an answer.

mod bloom;
mod codes;
mod deepening;
mod frontier;
mod gaps;
mod hasher;
mod illegal;
mod lanes;
mod layers;
mod lists;
mod parity;
mod pass;
mod perimeter;
#[cfg(test)]
mod signatures;
mod tables;
#[cfg(test)]
mod tests;
mod walk;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use rustc_hash::FxHashSet;

use super::space::sequences::Keep;
use super::space::{Space, State};
use crate::runtime::limits::Watch;
use crate::runtime::simd::Simd;
use codes::{Code, CodedMoves, Coding};
use deepening::Deepening;
pub(crate) use illegal::least_order;
pub(crate) use lists::{Lister, Outlook, Prospect, Stretch, WalkBuffers};
use parity::Parity;
use perimeter::PARALLEL_NODES;
pub(crate) use tables::pattern_db_bytes;
use tables::{Demand, Tables};

/// Pattern databases are planned once the work is a few times what planning takes.
const PATTERN_DB_NODES: f64 = 1e7;

/// What is asked about one position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Query {
    pub(crate) all: bool,
    pub(crate) max_depth: Option<usize>,
}

/// What a search proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The first shortest solution in move order, or all of them in that order.
    Solved(Vec<Vec<usize>>),
    /// Shortest solutions, but a limit was reached before they were known to be all, or the first.
    Partial(Vec<Vec<usize>>),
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

    pub(crate) fn shortest(&self, start: &State, request: Query, watch: &Watch) -> Outcome {
        self.shortest_unless(start, request, &|| false, watch)
            .unwrap_or_else(|lower_bound| Outcome::Stopped { lower_bound })
    }

    /// Frees the memory of the tables. Later questions start afresh.
    pub(crate) fn drop_tables(&self) {
        if let Some(engine) = self.engine.get() {
            *engine.write() = Tables::new(&self.space, self.simd);
            [&engine.nodes, &engine.edge_nodes].iter().for_each(|nodes| nodes.store(0, Relaxed));
        }
    }

    /// `gives_way` is asked before each length. If it says yes, that length is the error.
    pub(crate) fn shortest_unless(
        &self,
        start: &State,
        request: Query,
        gives_way: &dyn Fn() -> bool,
        watch: &Watch,
    ) -> Result<Outcome, usize> {
        let space = &*self.space;
        if !space.is_legal(start) {
            return Ok(Outcome::Exhausted);
        } else if space.goals.contains(start) {
            return Ok(Outcome::Solved(vec![Vec::new()]));
        } else if space.moves.is_empty() {
            return Ok(Outcome::Exhausted);
        } else if watch.expired() {
            return Ok(Outcome::Stopped { lower_bound: 1 });
        }
        let engine = self.engine.get_or_init(|| Engine::new(space, self.simd));
        let keep = if request.all { Keep::All } else { Keep::First };
        let mut question = Deepening::new(space, engine, start, keep, watch);
        let outcome = question.deepen(request.max_depth.unwrap_or(usize::MAX), gives_way)?;
        if let Outcome::Solved(solutions) | Outcome::Partial(solutions) = &outcome {
            assert!(
                solutions.iter().all(|moves| space.is_solved_by(start, moves)),
                "a solution failed its replay"
            );
        }
        Ok(outcome)
    }
}

/// What all the questions share.
struct Engine {
    coding: Coding,
    steps: CodedMoves,
    goals: FxHashSet<Vec<Code>>,
    parity: Option<Parity>,
    tables: RwLock<Tables>,
    nodes: AtomicU64,
    edge_nodes: AtomicU64,
}

impl Engine {
    fn new(space: &Space, simd: Simd) -> Self {
        let coding = Coding::new(space);
        Self {
            steps: CodedMoves::new(space, &coding),
            goals: space.goals.iter().map(|goal| coding.codes(goal)).collect(),
            parity: Parity::find(space),
            tables: RwLock::new(Tables::new(space, simd)),
            nodes: AtomicU64::new(0),
            edge_nodes: AtomicU64::new(0),
            coding,
        }
    }

    /// Builds whatever the search so far and the pass to come justify. `coming` gives the edge nodes
    /// that the pass is expected to have.
    fn grow(
        &self,
        space: &Space,
        length: usize,
        coming: impl Fn(&Tables) -> f64,
        watch: &Watch,
    ) -> RwLockReadGuard<'_, Tables> {
        let next_step = |tables: &Tables| {
            let coming = coming(tables);
            let [nodes, edge_nodes] =
                [&self.nodes, &self.edge_nodes].map(|done| done.load(Relaxed) as f64 + coming);
            tables.next_step(space, Demand { nodes, edge_nodes, length }, watch)
        };
        let tables = self.read();
        if next_step(&tables).is_none() {
            return tables;
        }
        drop(tables);
        let mut tables = self.write();
        while let Some(step) = next_step(&tables).filter(|_| !watch.expired()) {
            tables.take(step, space, &self.coding, self.edge_nodes.load(Relaxed) as f64, watch);
        }
        RwLockWriteGuard::downgrade(tables)
    }

    /// The tables, if pattern databases are worth a thought for a pass of `nodes`. `ahead` are the
    /// nodes of like passes that are sure to follow.
    fn for_pattern_dbs(&self, nodes: f64, ahead: f64) -> Option<RwLockWriteGuard<'_, Tables>> {
        let (tables, searched) = (self.read(), self.nodes.load(Relaxed) as f64 + ahead);
        // Smaller passes run side by side, and grow no table that matters.
        let is_large = nodes >= PARALLEL_NODES;
        let is_long = nodes + searched + tables.building_cost >= PATTERN_DB_NODES;
        (is_large && (is_long || tables.has_pattern_dbs())).then_some(())?;
        drop(tables);
        let mut tables = self.write();
        tables.searched = searched;
        Some(tables)
    }

    fn read(&self) -> RwLockReadGuard<'_, Tables> {
        self.tables.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&self) -> RwLockWriteGuard<'_, Tables> {
        self.tables.write().unwrap_or_else(PoisonError::into_inner)
    }
}
