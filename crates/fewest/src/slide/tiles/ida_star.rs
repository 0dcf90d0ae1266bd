//! IDA* (Korf, 1985): depth-first searches with a rising bound on the length.
//!
//! The last iteration costs most, and can often be saved. Few paths get far, so it costs little to
//! allow those that do the next length too. If one of them reaches the goal and the iteration finds
//! nothing shorter, it is the answer.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::automaton::Automaton;
use super::crossings::Crossings;
use super::pattern_db::{Databases, Shelf};
use super::{Board, Path};
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::runtime::threads::{self, Tickets};
use crate::{Progress, Stage};

/// Paths are allowed the next length from this depth plus a fifth of the bound. On 4×4 and 5×5 boards
/// that adds under a tenth to an iteration.
const EXTRA_FROM: usize = 22;
/// An iteration that is expected to take more nodes is cut into subtrees, for threads and progress.
const SPLIT_ABOVE: f64 = 4e6;
/// The nodes to leave in a subtree, since each starts with a walk through every table.
const SUBTREE_NODES: f64 = 1e5;
const MAX_SUBTREES: f64 = 4096.0;
const POLL_EVERY: u64 = 1 << 14;

/// A lower bound on the moves that a board needs. If it were too high, a solution that is called
/// shortest might not be.
pub(super) trait Heuristic: Sync {
    fn estimate(&self, board: &Board) -> usize;

    /// Calls [`Walk::arrive`] with each path of `walk.depth` moves, at least one, along which the
    /// moves made and the estimate never add up to more than `walk.bound`.
    fn walk(&self, board: &Board, walk: &mut Walk);
}

pub(super) struct Walk<'a> {
    pub(super) automaton: &'a Automaton,
    pub(super) state: u32,
    pub(super) bound: usize,
    pub(super) depth: usize,
    /// A heuristic may allow this many more moves to the paths that reach the depth `extra_from`.
    pub(super) extra: usize,
    pub(super) extra_from: usize,
    /// Those made since the last poll.
    nodes: u64,
    arrive: &'a mut dyn FnMut(Path) -> bool,
    poll: &'a dyn Fn(u64) -> bool,
}

impl Walk<'_> {
    /// Returns whether to go on.
    pub(super) fn arrive(&mut self, path: Path) -> bool {
        (self.arrive)(path)
    }

    /// Counts some nodes, and returns whether to go on.
    #[inline(always)]
    pub(super) fn count(&mut self, nodes: usize) -> bool {
        self.nodes += nodes as u64;
        self.nodes < POLL_EVERY || (self.poll)(std::mem::take(&mut self.nodes))
    }
}

/// The search for one solvable board, an iteration at a time.
pub(super) struct IdaStar<'a> {
    board: &'a Board,
    crossings: Crossings<'a>,
    shelf: &'a Shelf,
    databases: Option<Arc<Databases>>,
    /// The automaton that keeps every shortest solution.
    plain: Option<Result<Automaton, Stop>>,
    /// No solution is shorter.
    pub(super) bound: usize,
    pub(super) nodes: u64,
    /// The nodes of the last iteration, and those that the next is expected to take.
    last: f64,
    pub(super) expected: f64,
}

impl<'a> IdaStar<'a> {
    pub(super) fn new(board: &'a Board, goal: &'a Board, slides: bool, shelf: &'a Shelf) -> Self {
        let crossings = Crossings { goal, slides };
        let bound = crossings.estimate(board);
        let (databases, plain) = (None, None);
        Self {
            board,
            crossings,
            shelf,
            databases,
            plain,
            bound,
            nodes: 0,
            last: 0.0,
            expected: 0.0,
        }
    }

    /// Takes up better tables if they are now worth their cost.
    pub(super) fn prepare(&mut self, watch: &Watch) -> Result<(), Stop> {
        let Crossings { goal, slides } = self.crossings;
        let databases = self.shelf.databases(goal, slides, (self.last, self.expected), watch)?;
        if let Some(new) = &databases
            && !self.databases.as_ref().is_some_and(|old| Arc::ptr_eq(old, new))
        {
            self.bound = self.bound.max(new.estimate(self.board));
            (self.databases, self.last, self.expected) = (databases, 0.0, self.last);
        }
        Ok(())
    }

    /// Up to `wanted` solutions of `bound` moves. If there are none, the bound rises.
    /// Solutions that were found before a limit or `allowance` nodes are returned with the stop.
    pub(super) fn iterate(
        &mut self,
        wanted: usize,
        allowance: u64,
        watch: &Watch,
    ) -> (Vec<Path>, Option<Stop>) {
        let Crossings { goal, slides } = self.crossings;
        if self.board == goal {
            return (vec![Vec::new()], None);
        }
        let automaton = match &self.databases {
            Some(databases) if wanted == 1 => &databases.automaton,
            _ => match self.plain.get_or_insert_with(|| Automaton::plain(goal.grid, slides, watch))
            {
                Ok(plain) => &*plain,
                Err(stop) => return (Vec::new(), Some(*stop)),
            },
        };
        let heuristic: &dyn Heuristic = match &self.databases {
            Some(databases) => &**databases,
            None => &self.crossings,
        };
        let (board, bound, nodes) = (self.board, self.bound, AtomicU64::new(0));
        // Each step changes the colour of the blank's cell, as on a chessboard.
        let rise = if slides { 1 } else { 2 };
        let extra = if wanted == 1 { rise } else { 0 };
        let iteration = Iteration {
            board,
            goal,
            heuristic,
            automaton,
            bound,
            extra,
            longer: OnceLock::new(),
            nodes,
            allowance,
            watch,
        };
        let subtrees =
            if self.expected > SPLIT_ABOVE { self.expected / SUBTREE_NODES } else { 1.0 };
        let (mut found, stop) = iteration.run(subtrees.min(MAX_SUBTREES) as usize, wanted);

        let nodes = iteration.nodes.into_inner();
        let growth = if self.last > 0.0 { nodes as f64 / self.last } else { f64::INFINITY };
        // An iteration takes four to seven times as many nodes as the one before it.
        (self.last, self.expected) = (nodes as f64, nodes as f64 * growth.clamp(1.0, 6.0));
        self.nodes += nodes;
        if found.is_empty() && stop.is_none() {
            self.bound += rise;
            found.extend(iteration.longer.into_inner());
        }
        (found, stop)
    }
}

impl Drop for IdaStar<'_> {
    fn drop(&mut self) {
        self.shelf.charge(self.crossings.goal, self.crossings.slides, self.last);
    }
}

struct Iteration<'a> {
    board: &'a Board,
    goal: &'a Board,
    heuristic: &'a dyn Heuristic,
    automaton: &'a Automaton,
    bound: usize,
    extra: usize,
    /// A solution with the extra moves.
    longer: OnceLock<Path>,
    nodes: AtomicU64,
    allowance: u64,
    watch: &'a Watch<'a>,
}

impl Iteration<'_> {
    /// Goes through the paths of `depth` moves in all that begin with `prefix`.
    fn walk(
        &self,
        prefix: &[u16],
        depth: usize,
        may_go_on: &dyn Fn() -> bool,
        mut arrive: impl FnMut(Path) -> bool,
    ) {
        let follow = |state, &cell: &u16| {
            let next = self.automaton.moves(state).iter().find(|next| next.cell == u32::from(cell));
            next.expect("the automaton gave this path").state
        };
        let extra_from = (EXTRA_FROM + self.bound / 5).saturating_sub(prefix.len());
        let is_wanted = depth == self.bound && extra_from > 0 && self.longer.get().is_none();
        let mut walk = Walk {
            extra: if is_wanted { self.extra } else { 0 },
            extra_from,
            automaton: self.automaton,
            state: prefix.iter().fold(self.automaton.start(self.board.blank()), follow),
            bound: self.bound - prefix.len(),
            depth: depth - prefix.len(),
            nodes: 0,
            arrive: &mut |rest| arrive([prefix, &rest].concat()),
            poll: &|nodes| {
                self.nodes.fetch_add(nodes, Relaxed);
                may_go_on()
            },
        };
        if walk.depth > 0 {
            self.heuristic.walk(&self.board.after(prefix), &mut walk);
        }
        self.nodes.fetch_add(walk.nodes, Relaxed);
    }

    /// The beginnings of all paths: at least `count`, if there are so many of up to half the length.
    fn prefixes(&self, count: usize) -> Vec<Path> {
        let (mut prefixes, mut depth) = (vec![Vec::new()], 0);
        while (1..count).contains(&prefixes.len()) && depth < self.bound.min(200) / 2 {
            depth += 1;
            prefixes.clear();
            self.walk(&[], depth, &|| true, |path| {
                prefixes.push(path);
                true
            });
        }
        prefixes
    }

    fn run(&self, subtrees: usize, wanted: usize) -> (Vec<Path>, Option<Stop>) {
        let (prefixes, watch, started) =
            (self.prefixes(subtrees), self.watch, self.watch.elapsed());
        let (tickets, found) = (Tickets::new(prefixes.len()), Mutex::new(Vec::new()));
        // The subtrees before this one hold all the solutions that are wanted.
        let enough = AtomicUsize::new(usize::MAX);
        let poll = || match self.nodes.load(Relaxed) > self.allowance {
            true => Err(Stop::OutOfReach),
            false => watch.poll(),
        };
        let stops = threads::run(watch.limits.threads().min(prefixes.len()), |_| {
            while let Some(ticket) = tickets.take().filter(|&ticket| ticket < enough.load(Relaxed))
            {
                let may_go_on = || {
                    watch.report(|| Progress {
                        lower_bound: Some(self.bound as u64),
                        ..Progress::of_step(
                            Stage::Search,
                            tickets.fraction(),
                            watch.elapsed() - started,
                        )
                    });
                    poll().is_ok() && ticket < enough.load(Relaxed)
                };
                let mut own = Vec::new();
                self.walk(&prefixes[ticket], self.bound, &may_go_on, |path| {
                    match self.board.after(&path) == *self.goal {
                        true if path.len() == self.bound => own.push((ticket, path)),
                        true => _ = self.longer.set(path),
                        false => {}
                    }
                    own.len() < wanted
                });
                let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
                found.append(&mut own);
                if found.len() >= wanted {
                    found.sort_by_key(|&(ticket, _)| ticket);
                    found.truncate(wanted);
                    enough.fetch_min(found[wanted - 1].0, Relaxed);
                }
                poll()?;
            }
            Ok(())
        });
        let mut found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        found.sort_by_key(|&(ticket, _)| ticket);
        (found.into_iter().map(|(_, path)| path).collect(), stops.into_iter().find_map(Result::err))
    }
}
