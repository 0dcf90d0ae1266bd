//! One iteration of IDA*: the solutions of one length, depth first but a batch at a time.
//!
//! The first few moves, the openings, are always chosen from the front and in order, and batches
//! keep that order. So the search can stop after the first opening that has a solution.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::lookups::{Lookups, SMALL_BATCH, SORTED_BYTES};
use super::tree::{Growth, NodeBatch, Tree};
use crate::runtime::limits::Watch;
use crate::runtime::threads;
use crate::{Progress, Stage};

/// An opening is searched to its end even after a solution, so each should be a small part.
const OPENINGS: usize = 1024;
/// A sorted batch has a leaf for this many bytes of the table: six look-ups to a page of 4 KB.
const TABLE_BYTES_A_LEAF: usize = 640;
/// Larger ones gain little more, and would take seconds between looks at the clock.
const MAX_BATCH: usize = 1 << 22;
/// A thread takes openings for about this many full batches at once. Half a share is wasted when
/// there is a solution, but smaller ones leave the look-ups of the upper levels too far apart.
const BATCHES_A_SHARE: usize = 5;
/// Leaves between looks at the clock: under a millisecond.
const POLL_EVERY: usize = 1 << 14;
/// What a move of a listed solution takes, with the name that the caller will make of it.
const BYTES_A_LISTED_MOVE: usize = 64;

/// The buffers of one thread. They are kept between searches, as fresh memory is slow to get.
#[derive(Default)]
pub(super) struct Workspace {
    /// By moves left, with the most bytes that each has held.
    batches: Vec<(NodeBatch, usize)>,
    lookups: Lookups,
}

pub(super) struct Iteration<'a> {
    pub(super) tree: Tree<'a>,
    pub(super) all: bool,
    pub(super) watch: &'a Watch<'a>,
    /// The search is cut into at least this many openings.
    pub(super) openings: usize,
    /// The most leaves in a batch.
    pub(super) batch: usize,
    /// For the workspaces of all threads.
    pub(super) bytes: usize,
    pub(super) workspaces: &'a Mutex<Vec<Workspace>>,
    /// The table look-ups so far.
    pub(super) probes: AtomicU64,
    /// It gives up soon after so many.
    pub(super) most_probes: u64,
}

/// The first moves of all the solutions, and how far the threads have come with them.
struct Openings {
    /// The leaves of the last are the openings.
    batches: Vec<NodeBatch>,
    count: usize,
    /// The moves left after an opening.
    left: usize,
    taken: AtomicUsize,
    /// Later openings than this need not be searched.
    first_solved: AtomicUsize,
    started: std::time::Duration,
}

impl<'a> Iteration<'a> {
    pub(super) fn new(
        tree: Tree<'a>,
        all: bool,
        (table_bytes, bytes): (usize, usize),
        workspaces: &'a Mutex<Vec<Workspace>>,
        watch: &'a Watch<'a>,
    ) -> Self {
        let batch = if table_bytes > SORTED_BYTES {
            (table_bytes / TABLE_BYTES_A_LEAF).min(MAX_BATCH)
        } else {
            SMALL_BATCH
        };
        let probes = AtomicU64::new(0);
        Self {
            tree,
            all,
            watch,
            openings: OPENINGS,
            batch,
            bytes,
            workspaces,
            probes,
            most_probes: u64::MAX,
        }
    }

    /// The solutions of this length in move order, or just the first. `None` if it is stopped,
    /// or if they are too many for the memory.
    pub(super) fn run(&self, start: Vec<u8>, depth: usize) -> Option<Vec<Vec<usize>>> {
        let openings = &self.open(start, depth);
        let threads = self.watch.limits.threads().min(openings.count).max(1);
        let pool = || self.workspaces.lock().unwrap_or_else(PoisonError::into_inner);
        let found = threads::run(threads, |_| {
            let workspace = pool().pop().unwrap_or_default();
            let found = Vec::new();
            let mut walker = Walker { search: self, openings, workspace, unpolled: 0, found };
            let finished = walker.run();
            if finished.is_none() {
                openings.taken.store(openings.count, Relaxed);
            }
            pool().push(walker.workspace);
            finished.map(|()| walker.found)
        });
        let mut found = found.into_iter().collect::<Option<Vec<_>>>()?.concat();
        found.sort_unstable();
        found.truncate(if self.all { usize::MAX } else { 1 });
        Some(found)
    }

    fn open(&self, start: Vec<u8>, depth: usize) -> Openings {
        let (leaves, bytes, last_opening) = (usize::MAX, usize::MAX, usize::MAX);
        let growth =
            Growth { leaves, bytes, from_openings: false, last_opening, may_invert: false };
        let (mut batches, mut batch, mut left) = (Vec::new(), self.tree.root(start), depth);
        let lookups = &mut Lookups::default();
        loop {
            self.probes.fetch_add(self.tree.prune(&mut batch, left, lookups), Relaxed);
            let (count, mut next) = (batch.leaves.len(), NodeBatch::default());
            if left == 0 || !(1..self.openings).contains(&count) {
                batches.push(batch);
                let (taken, first_solved) = (0.into(), usize::MAX.into());
                let started = self.watch.elapsed();
                return Openings { batches, count, left, taken, first_solved, started };
            }
            self.tree.expand(&batch, &mut (0..count), &mut next, growth);
            batches.push(std::mem::replace(&mut batch, next));
            left -= 1;
        }
    }
}

/// One thread's part of an iteration.
struct Walker<'a> {
    search: &'a Iteration<'a>,
    openings: &'a Openings,
    workspace: Workspace,
    unpolled: usize,
    found: Vec<Vec<usize>>,
}

impl Walker<'_> {
    fn run(&mut self) -> Option<()> {
        let Openings { count, left, taken, first_solved, .. } = self.openings;
        let batches = &mut self.workspace.batches;
        batches.resize_with(batches.len().max(*left), Default::default);
        let most = count.div_ceil(self.search.watch.limits.threads());
        let (mut share, mut openings, mut leaves) = (1, 0, 1);
        self.poll()?;
        loop {
            let first = taken.fetch_add(share, Relaxed);
            if first >= first_solved.load(Relaxed).min(*count) {
                return Some(());
            }
            leaves += self.descend(first..(first + share).min(*count))?;
            openings += share as u64;
            let wanted = (self.search.batch * BATCHES_A_SHARE) as u64 * openings / leaves;
            // A few openings say little about the rest, so shares grow step by step.
            share = wanted.clamp(1, (32 * openings).min(most as u64)) as usize;
        }
    }

    /// Searches these openings, and returns the number of leaves that it made.
    fn descend(&mut self, share: Range<usize>) -> Option<u64> {
        let (search, Openings { batches: top, left: height, first_solved, .. }) =
            (self.search, self.openings);
        if *height == 0 {
            return self.record(share).map(|()| 0);
        }
        let allowance = search.bytes / search.watch.limits.threads();
        // The leaves still to be expanded, from the openings down.
        let (mut stack, mut made) = (vec![share], 0);
        while let Some(mut unexpanded) = stack.pop() {
            if unexpanded.is_empty() {
                continue;
            }
            let left = height - stack.len() - 1;
            let Workspace { batches, lookups } = &mut self.workspace;
            let held: usize = batches.iter().map(|(_, bytes)| bytes).sum();
            let (below, above) = batches.split_at_mut(left + 1);
            let (batch, bytes) = &mut below[left];
            let growth = Growth {
                leaves: search.batch,
                // Half of what is free is kept for the batches further down.
                bytes: (allowance.saturating_sub(held - *bytes) / 2)
                    .max(*bytes / 2)
                    .max(SMALL_BATCH),
                from_openings: stack.is_empty(),
                last_opening: first_solved.load(Relaxed),
                may_invert: true,
            };
            let from = if stack.is_empty() { &top[top.len() - 1] } else { &above[0].0 };
            search.tree.expand(from, &mut unexpanded, batch, growth);
            *bytes = batch.bytes().max(*bytes);
            made += batch.leaves.len() as u64;
            self.unpolled += batch.leaves.len() + 1;
            search.probes.fetch_add(search.tree.prune(batch, left, lookups), Relaxed);
            let survivors = 0..batch.leaves.len();
            stack.push(unexpanded);
            if left == 0 {
                self.record(survivors)?;
            } else {
                stack.push(survivors);
            }
            if self.unpolled >= POLL_EVERY {
                self.poll()?;
            }
        }
        Some(made)
    }

    /// Notes these leaves of the last batch, which are solved. `None` if there is no room.
    fn record(&mut self, leaves: Range<usize>) -> Option<()> {
        let (search, Openings { batches: top, left, first_solved, .. }) =
            (self.search, self.openings);
        let own = self.workspace.batches[..*left].iter().rev().map(|(batch, _)| batch);
        let batches = top.iter().chain(own);
        let last = batches.clone().next_back()?;
        for &leaf in &last.leaves[leaves] {
            let word = NodeBatch::word(batches.clone(), leaf);
            // The moves chosen from the back have only been checked in pairs.
            if !search.tree.rules.accepts(&word) {
                continue;
            }
            let bytes = self.found.len() * (word.len() + 4) * BYTES_A_LISTED_MOVE;
            self.found.push(word);
            if !search.all {
                self.found = self.found.drain(..).min().into_iter().collect();
                first_solved
                    .fetch_min(if *left == 0 { usize::MAX } else { last.opening(leaf) }, Relaxed);
            } else if bytes > search.watch.table_bytes() / 4 / search.watch.limits.threads() {
                return None;
            }
        }
        Some(())
    }

    fn poll(&mut self) -> Option<()> {
        let (watch, Openings { batches, count, left, taken, started, .. }) =
            (self.search.watch, self.openings);
        self.unpolled = 0;
        watch.report(|| {
            let done = taken.load(Relaxed).min(*count) as f64 / (*count).max(1) as f64;
            let step = Progress::of_step(Stage::Search, done, watch.elapsed() - *started);
            Progress { lower_bound: Some((batches.len() - 1 + left) as u64), ..step }
        });
        (!watch.expired() && self.search.probes.load(Relaxed) <= self.search.most_probes)
            .then_some(())
    }
}
