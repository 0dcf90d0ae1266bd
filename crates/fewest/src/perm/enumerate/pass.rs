//! The solutions of one length and cost, from all starts and on all threads, in move order.
//!
//! The work is split by the first few moves. A part with too many solutions is split further, and
//! a thread that is far ahead waits, so the memory does not grow with the list.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use super::plan::{Start, lock};
use super::spelling::Spelling;
use crate::perm::optimal::{Stretch, WalkBuffers};
use crate::perm::space::State;
use crate::perm::space::sequences::Automaton;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::runtime::threads::{self, Tickets};
use crate::{Progress, Stage};

/// The most solutions that a thread gathers before they are passed on.
const CHUNK: usize = 2048;

/// A solution, and the number of its start. They sort in the order of a list.
pub(super) type Hit = (Vec<usize>, usize);

/// The first moves of some sequences, and the automaton's state after them.
type Opening = (Vec<usize>, u32);

pub(super) struct ListPass<'a> {
    pub(super) starts: &'a [Start],
    /// The starts to search from, and for each whether to use pattern databases.
    pub(super) live: Vec<(usize, bool)>,
    pub(super) spelling: &'a Spelling,
    pub(super) automaton: &'a Automaton,
    pub(super) length: usize,
    pub(super) cost: usize,
    /// No more solutions than this are of use.
    pub(super) wanted: usize,
    pub(super) watch: &'a Watch<'a>,
}

impl ListPass<'_> {
    /// Splits the work into at least `parts`, if it can. Returns the nodes and the edge nodes.
    pub(super) fn run(
        &self,
        (parts, threads): (usize, usize),
        emit: &mut (dyn FnMut(Hit) -> bool + Send),
    ) -> Result<[u64; 2], Stop> {
        let mut openings = vec![(Vec::new(), Automaton::START)];
        while (1..parts).contains(&openings.len()) && openings[0].0.len() + 1 < self.length {
            openings = openings.iter().flat_map(|opening| self.longer(opening)).collect();
        }
        let (tickets, started) = (Tickets::new(openings.len()), self.watch.elapsed());
        let queue = Mutex::new(Queue { next: 0, early: BTreeMap::new(), waiting: 0, emit });
        let outlet = Outlet { queue, advanced: Condvar::new(), is_closed: AtomicBool::new(false) };
        let goes_on = || {
            self.watch.report(|| {
                let spent = self.watch.elapsed() - started;
                let step = Progress::of_step(Stage::Search, tickets.fraction(), spent);
                Progress { lower_bound: Some(self.length as u64), ..step }
            });
            !outlet.is_closed.load(Relaxed) && !self.watch.expired()
        };
        let work = threads::run(threads.min(openings.len()), |_| {
            let scratch = &mut WalkBuffers::default();
            while let Some(ticket) = tickets.take() {
                let mut put = |hits| outlet.put(ticket, hits);
                if !self.search(&openings[ticket], scratch, &goes_on, &mut put) {
                    // Only a limit ends a part early while the outlet is open.
                    return if outlet.close() { Err(()) } else { Ok([0; 2]) };
                }
                outlet.finish(ticket);
            }
            Ok([scratch.nodes, scratch.edge_nodes])
        });
        let sum = |sum: [u64; 2], part: Result<[u64; 2], ()>| {
            part.map(|p| [sum[0] + p[0], sum[1] + p[1]])
        };
        (work.into_iter().try_fold([0; 2], sum)).map_err(|()| self.watch.why_stopped())
    }

    fn longer(&self, (moves, rule): &Opening) -> impl Iterator<Item = Opening> {
        let edges = self.automaton.edges(*rule).iter();
        edges.map(|edge| ([&moves[..], &[edge.index.into()]].concat(), edge.state))
    }

    /// Puts the solutions that begin with an opening. Returns false if it was stopped.
    fn search(
        &self,
        opening: &Opening,
        scratch: &mut WalkBuffers,
        goes_on: &dyn Fn() -> bool,
        put: &mut dyn FnMut(Vec<Hit>) -> bool,
    ) -> bool {
        let (moves, rule) = opening;
        let (length, mut hits) = (self.length - moves.len(), Vec::new());
        for &(number, by_databases) in &self.live {
            let (lister, start) = (&self.starts[number].engine.lister, &self.starts[number].state);
            let legal = |state: State| lister.space.is_legal(&state).then_some(state);
            let step = |state: State, &index: &usize| legal(lister.space.after(&state, index));
            let Some(start) = moves.iter().try_fold(start.clone(), step) else { continue };
            let stretch = Stretch { start: &start, automaton: self.automaton, rule: *rule, length };
            let hit = |rest: Vec<usize>| {
                let word = [&moves[..], &rest].concat();
                self.counts_for(&word, number).then_some((word, number))
            };
            if let Some(found) =
                by_databases.then(|| self.by_databases(stretch, number, &hit)).flatten()
            {
                hits.extend(found);
                continue;
            }
            let (known, may_split) = (hits.len(), length > 1 && self.wanted > CHUNK);
            let finished = goes_on()
                && lister.walk(stretch, scratch, goes_on, &mut |rest| {
                    hits.extend(hit(rest));
                    hits.len() - known < self.wanted && !(may_split && hits.len() > CHUNK)
                });
            if !finished {
                return false;
            } else if may_split && hits.len() > CHUNK {
                drop(hits);
                return self.longer(opening).all(|part| self.search(&part, scratch, goes_on, put));
            }
        }
        hits.sort_unstable();
        hits.is_empty() || put(hits)
    }

    fn by_databases(
        &self,
        stretch: Stretch,
        number: usize,
        hit: &dyn Fn(Vec<usize>) -> Option<Hit>,
    ) -> Option<Vec<Hit>> {
        let lister = &self.starts[number].engine.lister;
        if self.wanted == 1 {
            let Some(first) = lister.by_databases(stretch, false, self.watch)?.pop() else {
                return Some(Vec::new());
            };
            if let Some(first) = hit(first) {
                return Some(vec![first]);
            }
        }
        Some(lister.by_databases(stretch, true, self.watch)?.into_iter().filter_map(hit).collect())
    }

    /// Whether the list has this word, and for this start: no shorter opening solves from any start
    /// of its hold, and this is the first from which the word does. The plain move code replays it.
    fn counts_for(&self, word: &[usize], number: usize) -> bool {
        if self.spelling.cost(word) != self.cost || !self.spelling.accepts(word) {
            return false;
        }
        let hold = self.starts[number].hold;
        self.starts.iter().enumerate().filter(|(_, start)| start.hold == hold).all(
            |(other, start)| {
                let (space, mut state) = (&start.engine.lister.space, start.state.clone());
                let mut next = state.clone();
                for &index in word {
                    if space.goals.contains(&state) {
                        return false;
                    }
                    state.write_after(&space.moves[index].transform, &space.moduli, &mut next);
                    std::mem::swap(&mut state, &mut next);
                    if !space.is_legal(&state) {
                        assert!(other != number, "a solution failed its replay");
                        return true;
                    }
                }
                let solves = space.goals.contains(&state);
                assert!(solves || other != number, "a solution failed its replay");
                !solves || other >= number
            },
        )
    }
}

/// Puts the solutions of the parts back into order.
struct Outlet<'a> {
    queue: Mutex<Queue<'a>>,
    advanced: Condvar,
    is_closed: AtomicBool,
}

struct Queue<'a> {
    /// The part whose turn it is.
    next: usize,
    /// What later parts have found, and whether they have ended.
    early: BTreeMap<usize, (Vec<Hit>, bool)>,
    waiting: usize,
    emit: &'a mut (dyn FnMut(Hit) -> bool + Send),
}

impl Outlet<'_> {
    /// Returns whether more is wanted.
    fn put(&self, part: usize, hits: Vec<Hit>) -> bool {
        let must_wait = |queue: &mut Queue| {
            queue.next != part && queue.waiting > 8 * CHUNK && !self.is_closed.load(Relaxed)
        };
        let queue = self.advanced.wait_while(lock(&self.queue), must_wait);
        let queue = &mut *queue.unwrap_or_else(PoisonError::into_inner);
        queue.waiting += hits.len();
        queue.early.entry(part).or_default().0.extend(hits);
        self.flush(queue)
    }

    fn finish(&self, part: usize) {
        let queue = &mut *lock(&self.queue);
        queue.early.entry(part).or_default().1 = true;
        self.flush(queue);
    }

    fn flush(&self, queue: &mut Queue) -> bool {
        while !self.is_closed.load(Relaxed)
            && let Some((hits, has_ended)) = queue.early.remove(&queue.next)
        {
            queue.waiting -= hits.len();
            queue.next += usize::from(has_ended);
            if !hits.into_iter().all(&mut queue.emit) {
                self.is_closed.store(true, Relaxed);
            }
            self.advanced.notify_all();
        }
        !self.is_closed.load(Relaxed)
    }

    /// Returns whether it was still open.
    fn close(&self) -> bool {
        let _queue = lock(&self.queue);
        self.advanced.notify_all();
        !self.is_closed.swap(true, Relaxed)
    }
}
