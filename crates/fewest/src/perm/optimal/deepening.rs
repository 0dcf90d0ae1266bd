//! The deepening of one question: for each length, which tables to build and which search to run.

use std::sync::RwLockReadGuard;
use std::sync::atomic::Ordering::Relaxed;

use super::codes::Code;
use super::frontier::Frontier;
use super::illegal::{is_cut_off, one_order_each};
use super::layers::Congruence;
use super::pass::{Findings, Pass};
use super::perimeter::PARALLEL_NODES;
use super::tables::{EXACT_COST, Tables};
use super::walk::{Course, Walk};
use super::{Engine, Outcome};
use crate::perm::space::sequences::Keep;
use crate::perm::space::symmetry::Symmetry;
use crate::perm::space::{Space, State};
use crate::runtime::limits::Watch;

/// The frontier stops this many sequences short of the tables: the last layers would cost more
/// to keep than their repeats cost to search.
const SEQUENCES_PAST_FRONTIER: f64 = 40.0;

/// After a pass this large or this long, a start that illegal states might cut off is checked.
const CUT_OFF_NODES: u64 = 2_000_000;
/// A start with few legal moves has small passes, however long they get.
const CUT_OFF_LENGTH: usize = 48;

pub(super) struct Deepening<'a> {
    space: &'a Space,
    engine: &'a Engine,
    start: &'a State,
    codes: Vec<Code>,
    keep: Keep,
    watch: &'a Watch<'a>,
    walk: Walk,
    pub(super) frontier: Option<Frontier>,
    /// The share of all sequences that got as far as the tables in the last pass.
    survival: f64,
    /// The work of the last pass.
    nodes: u64,
}

impl<'a> Deepening<'a> {
    pub(super) fn new(
        space: &'a Space,
        engine: &'a Engine,
        start: &'a State,
        keep: Keep,
        watch: &'a Watch,
    ) -> Self {
        let codes = engine.coding.codes(start);
        Self {
            space,
            engine,
            start,
            codes,
            keep,
            watch,
            walk: Walk::default(),
            frontier: None,
            survival: 1.0,
            nodes: 0,
        }
    }

    pub(super) fn deepen(
        &mut self,
        max_length: usize,
        gives_way: &dyn Fn() -> bool,
    ) -> Result<Outcome, usize> {
        let parity = self.engine.parity.as_ref().map(|parity| parity.needs_odd_length(self.start));
        let mut may_be_cut_off = !self.space.bans.is_empty();
        for length in (1..).filter(|length| parity.is_none_or(|odd| odd == (length % 2 == 1))) {
            if length > max_length || self.watch.expired() {
                return Ok(Outcome::Stopped { lower_bound: length });
            } else if gives_way() {
                return Err(length);
            }
            let Some(findings) = self.try_length(length) else { return Ok(Outcome::Exhausted) };
            if findings.stopped && findings.solutions.is_empty() {
                return Ok(Outcome::Stopped { lower_bound: length });
            } else if findings.stopped {
                return Ok(Outcome::Partial(one_order_each(self.space, findings.solutions)));
            } else if !findings.solutions.is_empty() {
                return Ok(Outcome::Solved(one_order_each(self.space, findings.solutions)));
            } else if (self.nodes > CUT_OFF_NODES || length > CUT_OFF_LENGTH)
                && std::mem::take(&mut may_be_cut_off)
                && is_cut_off(self.space, self.start, self.watch)
            {
                return Ok(Outcome::Exhausted);
            }
        }
        unreachable!("the lengths do not run out")
    }

    /// The solutions of this length, or `None` if there is none of any length.
    fn try_length(&mut self, length: usize) -> Option<Findings> {
        if let Some(findings) = self.try_pattern_dbs(length) {
            return Some(findings);
        }
        let tables = self.grow(length);
        let perimeter = tables.perimeter.as_ref();
        if perimeter.is_some_and(|perimeter| {
            perimeter.layers.is_complete() && length >= perimeter.layers.depth()
        }) {
            return None;
        } else if tables.gaps.as_ref().is_some_and(|gaps| gaps.lower_bound(&self.codes) > length) {
            self.survival = 0.0;
            return Some(Findings::default());
        } else if perimeter.is_some_and(|perimeter| !perimeter.may_be_at(&self.codes, length)) {
            return Some(Findings::default());
        }
        let expected = self.expected_edge_nodes(&tables, length).max(self.nodes as f64 * 3.0);
        if expected < PARALLEL_NODES || self.watch.limits.threads() == 1 {
            return Some(self.pass(&tables, length, expected >= PARALLEL_NODES));
        }
        drop(tables);
        Some(self.pass(&self.engine.write(), length, true))
    }

    /// Hands the pass to the pattern databases, if they are expected to be faster.
    fn try_pattern_dbs(&mut self, length: usize) -> Option<Findings> {
        let (space, watch) = (self.space, self.watch);
        let tables = self.engine.read();
        let nodes = tables.least_nodes(space, length, self.survival, watch);
        drop(tables);
        let mut tables = self.engine.for_pattern_dbs(nodes, 0.0)?;
        let (databases, automaton) = tables.pattern_dbs_if_faster(
            space,
            &self.engine.coding,
            self.keep,
            length,
            nodes,
            watch,
        )?;
        self.frontier = None;
        match databases.search(automaton, self.start, length, self.keep == Keep::All, watch) {
            Some(solutions) => Some(Findings { solutions, ..Findings::default() }),
            None => watch.expired().then(|| Findings { stopped: true, ..Findings::default() }),
        }
    }

    fn expected_edge_nodes(&self, tables: &Tables, length: usize) -> f64 {
        tables.automaton(self.space, self.keep).sequences(length.saturating_sub(tables.reach()))
            * self.survival
    }

    pub(super) fn pass(&mut self, tables: &Tables, length: usize, is_large: bool) -> Findings {
        let (space, engine, keep, watch) = (self.space, self.engine, self.keep, self.watch);
        let course = Course { steps: &engine.steps, automaton: tables.automaton(space, keep) };
        let pass =
            Pass { course, tables, goals: &engine.goals, length, keep, watch, kept: 0.into() };
        let added = self.advance_frontier(tables, length);
        let mut findings = if let (Some(frontier), Some(perimeter)) =
            (&self.frontier, &tables.perimeter)
        {
            pass.run_from(frontier, perimeter, if is_large { watch.limits.threads() } else { 1 })
        } else if is_large {
            let keeps_start = |symmetry: &&Symmetry| {
                keep == Keep::First && symmetry.apply(space, self.start) == *self.start
            };
            pass.run_shared(
                &self.codes,
                tables.symmetries.iter().filter(keeps_start).collect(),
                watch.limits.threads(),
            )
        } else {
            pass.run_alone(&self.codes, &mut self.walk)
        };
        findings.edge_nodes += (2.0 * added as f64 * EXACT_COST) as u64;
        if length > tables.reach() {
            self.survival = findings.edge_nodes as f64
                / course.automaton.sequences(length - tables.reach()).max(1.0);
        }
        self.nodes = findings.nodes + 1;
        engine.nodes.fetch_add(self.nodes, Relaxed);
        engine.edge_nodes.fetch_add(findings.edge_nodes + 1, Relaxed);
        findings
    }

    /// Starts or extends the frontier where that pays, and returns the states added.
    fn advance_frontier(&mut self, tables: &Tables, length: usize) -> usize {
        let (Some(perimeter), Keep::First) = (&tables.perimeter, self.keep) else { return 0 };
        let automaton = tables.automaton(self.space, self.keep);
        let is_far = |moves: &usize| automaton.sequences(*moves) >= SEQUENCES_PAST_FRONTIER;
        let to_tables = length.saturating_sub(tables.reach());
        let depth = to_tables - (1..to_tables).find(is_far).unwrap_or(to_tables);
        let classes = Congruence {
            space: self.space,
            coding: &self.engine.coding,
            symmetries: &tables.symmetries[..1],
        };
        // Each thread may be at a question of its own.
        let bytes = tables.frontier_bytes(self.watch) / self.watch.limits.threads();
        if self.frontier.is_none() && depth > 4 && bytes > 0 {
            self.frontier = Frontier::new(&self.codes, &classes, perimeter, bytes);
        }
        let advance = |frontier: &mut Frontier| {
            frontier.advance(depth, &classes, perimeter, bytes, self.watch)
        };
        self.frontier.as_mut().map_or(0, advance)
    }

    fn grow(&self, length: usize) -> RwLockReadGuard<'a, Tables> {
        // Only half, because a pass that finds a solution ends early.
        let coming = |tables: &Tables| self.expected_edge_nodes(tables, length) / 2.0;
        self.engine.grow(self.space, length, coming, self.watch)
    }
}
