//! Solutions of a given length, whether or not there are shorter ones.
//!
//! The tables are those of the search for a shortest solution, but the perimeter's table of
//! distance `d` also says yes to every nearer state. Symmetries only fold the tables: no sequence
//! is passed over for being the image of another.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::Engine;
use super::codes::Code;
use super::pass::EDGE;
use super::tables::Tables;
use super::walk::{Child, Course, Pruner, Walk};
use crate::perm::space::sequences::{Automaton, Keep};
use crate::perm::space::{Space, State};
use crate::runtime::limits::Watch;
use crate::runtime::simd::Simd;

/// Tables are built for this many lengths ahead; more would hold the first solutions back.
const LOOK_AHEAD: usize = 2;
/// Tables are built as if more work followed. Where the end is known, so much of the work counts.
const ENDING_SHARE: f64 = 0.15;

/// Lists the solutions in one space, keeping its tables between questions and threads.
pub(crate) struct Lister {
    pub(crate) space: Arc<Space>,
    engine: Engine,
}

/// What a pass is expected to take.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outlook {
    /// The sequences that lead from one start to the perimeter.
    pub(crate) sequences: f64,
    /// The seconds for each start, if pattern databases are to do the work.
    pub(crate) database_seconds: Option<f64>,
}

/// What the tables say of a start and a length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Prospect {
    /// It has no solution of any length.
    Never,
    /// It has too many gaps, as most states then have, so the next pass will be small.
    TooFar,
    NotNow,
    Open,
}

/// The words of `length` moves from `start` that the automaton accepts in its state `rule`.
#[derive(Clone, Copy)]
pub(crate) struct Stretch<'a> {
    pub(crate) start: &'a State,
    pub(crate) automaton: &'a Automaton,
    pub(crate) rule: u32,
    pub(crate) length: usize,
}

/// One thread's buffers, and the work that it has done.
#[derive(Default)]
pub(crate) struct WalkBuffers {
    walk: Walk,
    hashes: Vec<u64>,
    sides: Vec<Code>,
    batches: u32,
    pub(crate) nodes: u64,
    pub(crate) edge_nodes: u64,
}

impl Lister {
    pub(crate) fn new(space: Arc<Space>) -> Self {
        let engine = Engine::new(&space, Simd::best());
        engine.write().holds_nearer = true;
        Self { space, engine }
    }

    /// Builds the tables that a pass justifies. It has this many `starts`, and from each the share
    /// `survival` of the sequences is expected to get as far as the perimeter. `last` is the length
    /// of the last pass, if all up to that one are sure to come.
    pub(crate) fn prepare(
        &self,
        (automaton, length, last): (&Automaton, usize, Option<usize>),
        (starts, survival): (f64, f64),
        watch: &Watch,
    ) -> Outlook {
        let Self { space, engine } = self;
        let outside = |tables: &Tables| length.saturating_sub(tables.reach());
        let sequences = |tables: &Tables| automaton.sequences(outside(tables));
        let tables = engine.read();
        let usual = tables.automaton(space, Keep::First).sequences(outside(&tables));
        let weight = starts * survival * sequences(&tables) / usual.max(1.0);
        let nodes = tables.least_nodes(space, length, weight, watch);
        drop(tables);
        let each = nodes / starts.max(1.0);
        if let Some(mut tables) = engine.for_pattern_dbs(each, nodes - each)
            && let Some((databases, _)) = tables.pattern_dbs_if_faster(
                space,
                &engine.coding,
                Keep::First,
                length,
                each,
                watch,
            )
        {
            return Outlook {
                sequences: 0.0,
                database_seconds: Some(databases.seconds(length, watch)),
            };
        }
        let farthest = last.map_or(length, |last| last.clamp(length, length + LOOK_AHEAD));
        let share = if last == Some(farthest) { ENDING_SHARE } else { 1.0 };
        let coming = |tables: &Tables| {
            let pass = |length: usize| automaton.sequences(length.saturating_sub(tables.reach()));
            starts * survival * share * (length..=farthest).map(pass).sum::<f64>()
        };
        Outlook {
            sequences: sequences(&engine.grow(space, length, coming, watch)),
            database_seconds: None,
        }
    }

    pub(crate) fn prospect(&self, start: &State, length: usize) -> Prospect {
        let (tables, codes) = (self.engine.read(), self.engine.coding.codes(start));
        if tables.gaps.as_ref().is_some_and(|gaps| gaps.lower_bound(&codes) > length) {
            return Prospect::TooFar;
        } else if let Some(perimeter) = &tables.perimeter {
            let layers = &perimeter.layers;
            if layers.is_complete() && !perimeter.may_be_at(&codes, layers.depth()) {
                return Prospect::Never;
            } else if !perimeter.may_be_at(&codes, length) {
                return Prospect::NotNow;
            }
        }
        let is_odd = self.engine.parity.as_ref().map(|parity| parity.needs_odd_length(start));
        if is_odd == Some(length.is_multiple_of(2)) { Prospect::NotNow } else { Prospect::Open }
    }

    /// Passes the solutions to `found` in move order, until it returns false. Returns false if
    /// `goes_on` ended the walk. The length is at least 1.
    pub(crate) fn walk(
        &self,
        stretch: Stretch,
        scratch: &mut WalkBuffers,
        goes_on: &dyn Fn() -> bool,
        found: &mut dyn FnMut(Vec<usize>) -> bool,
    ) -> bool {
        let (engine, tables) = (&self.engine, &*self.engine.read());
        let course = Course { steps: &engine.steps, automaton: stretch.automaton };
        let children: Vec<_> = course.children(0, stretch.rule).collect();
        let (mut walk, before) = (std::mem::take(&mut scratch.walk), scratch.edge_nodes);
        let roots = (&engine.coding.codes(stretch.start)[..], &children[..]);
        let bounds = &mut Bounds { engine, tables, reach: tables.reach(), scratch, goes_on };
        let finished = walk.run(course, roots, stretch.length, bounds, |_, word| found(word));
        let nodes = std::mem::take(&mut walk.nodes);
        engine.nodes.fetch_add(nodes + 1, Relaxed);
        engine.edge_nodes.fetch_add(scratch.edge_nodes - before + 1, Relaxed);
        (scratch.walk, scratch.nodes) = (walk, scratch.nodes + nodes);
        finished
    }

    /// The solutions in move order, or only the first, by the pattern databases on all threads.
    /// `None` if a limit is reached or there is no table to be had.
    pub(crate) fn by_databases(
        &self,
        Stretch { start, automaton, rule, length }: Stretch,
        all: bool,
        watch: &Watch,
    ) -> Option<Vec<Vec<usize>>> {
        let (space, coding, mut tables) = (&self.space, &self.engine.coding, self.engine.write());
        let (databases, _) =
            tables.pattern_dbs_if_faster(space, coding, Keep::First, length, f64::MAX, watch)?;
        databases.search(&automaton.starting_at(rule, space.moves.len()), start, length, all, watch)
    }
}

struct Bounds<'a> {
    engine: &'a Engine,
    tables: &'a Tables,
    reach: usize,
    scratch: &'a mut WalkBuffers,
    goes_on: &'a dyn Fn() -> bool,
}

impl Pruner for Bounds<'_> {
    fn prune(&mut self, left: usize, parents: &[Code], children: &mut Vec<Child>) {
        let WalkBuffers { hashes, sides, edge_nodes, .. } = &mut *self.scratch;
        if left <= self.reach + EDGE {
            *edge_nodes += children.len() as u64;
        }
        self.tables.prune((left, self.reach), parents, children, (hashes, sides));
    }

    fn accepts(&mut self, state: &[Code]) -> bool {
        self.engine.goals.contains(state)
    }

    fn goes_on(&mut self) -> bool {
        self.scratch.batches = self.scratch.batches.wrapping_add(1);
        !self.scratch.batches.is_multiple_of(64) || (self.goes_on)()
    }
}
