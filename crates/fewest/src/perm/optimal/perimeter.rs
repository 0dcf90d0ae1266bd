//! Perimeter search keeps the states near the goals: exact layers, and Bloom filters beyond them.
//!
//! The table of distance `d` says yes to every state at that distance. With no shorter solution
//! left, a state that has `d` moves to go and gets a no is on no solution.

use std::sync::atomic::AtomicU64;

use super::bloom;
use super::codes::{Code, Coding};
use super::hasher::Hasher;
use super::layers::{Congruence, Direction, ExactLayers};
use super::walk::{Child, Course, Pruner, Walk};
use crate::perm::space::Space;
use crate::perm::space::sequences::{Automaton, Keep};
use crate::runtime::limits::Watch;
use crate::runtime::pages::{Pages, as_atomic};
use crate::runtime::simd::Simd;
use crate::runtime::threads::{self, Tickets};
use crate::{Progress, Stage};

/// Work below this many nodes is not worth starting threads for.
pub(super) const PARALLEL_NODES: f64 = 300_000.0;

/// The words of a filter that stays in the caches.
const SMALL_FILTER: usize = 1 << 13;

pub(super) struct Perimeter {
    pub(super) hasher: Hasher,
    pub(super) forward: Direction,
    pub(super) backward: Direction,
    automaton: Automaton,
    holds_nearer: bool,
    pub(super) layers: ExactLayers,
    /// By rising distance. Beside an exact layer, a filter is kept only while it is small: it is
    /// read without a branch.
    filters: Vec<(usize, Pages<u64>)>,
}

impl Perimeter {
    /// With `holds_nearer`, each table also says yes to the states that are nearer than its
    /// distance, as a search for solutions longer than the shortest needs.
    pub(super) fn new(
        classes: &Congruence,
        simd: Simd,
        holds_nearer: bool,
        bytes: usize,
    ) -> Option<Self> {
        let (space, coding): (&Space, &Coding) = (classes.space, classes.coding);
        // No memory is left after the moves themselves.
        (bytes > 0).then_some(())?;
        let along = Space { goals: space.goals[..1].to_vec(), ..space.clone() };
        let reversed = along.reversed();
        let (hasher, [forward, backward]) =
            Hasher::new([space, &reversed], coding, classes.symmetries, simd, bytes / 2)?;
        let goals = space.goals.iter().filter(|goal| space.is_legal(goal));
        Some(Self {
            layers: ExactLayers::new(
                goals.map(|goal| coding.codes(goal)),
                classes,
                &hasher,
                bytes / 2,
            )?,
            automaton: Automaton::new(&reversed, Keep::First, 0),
            backward: Direction::new(reversed, coding, backward),
            hasher,
            forward: Direction::new(along, coding, forward),
            holds_nearer,
            filters: Vec::new(),
        })
    }

    pub(super) fn refine(&mut self, effort: usize) {
        self.automaton = Automaton::new(&self.backward.space, Keep::First, effort);
    }

    /// The greatest distance that has a table.
    pub(super) fn reach(&self) -> usize {
        self.filters.last().map_or(0, |(depth, _)| *depth).max(self.layers.depth())
    }

    pub(super) fn bytes(&self) -> usize {
        let filters: usize = self.filters.iter().map(|(_, words)| size_of_val(&words[..])).sum();
        self.hasher.bytes() + self.layers.bytes() + filters
    }

    /// Drops the deepest filters until the rest fits, and says whether it does.
    pub(super) fn shrink_to(&mut self, bytes: usize) -> bool {
        while self.bytes() > bytes && self.filters.pop().is_some() {}
        self.bytes() <= bytes
    }

    /// By what share the states have grown less than the sequences, over the last two layers.
    pub(super) fn repeats(&self) -> f64 {
        let [near, far] = [self.layers.depth().saturating_sub(2), self.layers.depth()];
        let share = |depth| {
            self.layers.layer(depth).len() as f64 / self.automaton.sequences(depth).max(1.0)
        };
        1.0 - share(far) / share(near)
    }

    /// Whether sequences multiply clearly faster than the states that they lead to.
    pub(super) fn is_repetitive(&self) -> bool {
        // The first layers grow slowly only because their states are symmetric.
        self.layers.depth() >= 8 && self.repeats() > 0.12
    }

    /// The states that one entry stands for, beyond their symmetric images.
    pub(super) fn folding(&self) -> f64 {
        if self.hasher.inverts { 2.0 } else { 1.0 }
    }

    fn filter(&self, depth: usize) -> Option<&[u64]> {
        self.filters.iter().find(|(own, _)| *own == depth).map(|(_, words)| &words[..])
    }

    /// The states of the exact layers that the table of `depth` holds.
    fn held(&self, depth: usize) -> std::ops::Range<usize> {
        let layer = self.layers.layer(depth);
        if self.holds_nearer { 0..layer.end } else { layer }
    }

    /// The hashes of these states of the exact layers.
    fn hashes(&self, numbers: std::ops::Range<usize>) -> Vec<u64> {
        numbers.map(|number| self.hasher.hash(self.layers.state(number))).collect()
    }

    /// False only if the state is not exactly `depth` moves from the goals.
    pub(super) fn may_be_at(&self, state: &[Code], depth: usize) -> bool {
        match self.filter(depth).filter(|_| depth > self.layers.depth()) {
            Some(words) => bloom::may_hold(words, self.hasher.hash(state)),
            None => {
                depth > self.layers.depth()
                    || self.layers.may_hold(self.held(depth), self.hasher.hash(state))
            }
        }
    }

    /// Drops children that are not exactly `depth` moves from the goals.
    pub(super) fn prune(
        &self,
        depth: usize,
        parents: &[Code],
        children: &mut Vec<Child>,
        hashes: &mut Vec<u64>,
    ) {
        if let Some(words) = self.filter(depth) {
            self.hasher.children(&self.forward.changes, parents, children, words, hashes);
            keep_where(children, hashes, |hash| bloom::may_hold(words, hash));
        } else if depth <= self.layers.depth() {
            self.hasher.children(
                &self.forward.changes,
                parents,
                children,
                self.layers.slots(),
                hashes,
            );
            let held = self.held(depth);
            keep_where(children, hashes, |hash| self.layers.may_hold(held.clone(), hash));
        }
    }

    pub(super) fn extend_layers(
        &mut self,
        classes: &Congruence,
        bytes: usize,
        watch: &Watch,
    ) -> Option<()> {
        self.layers.extend(classes, &self.hasher, &self.backward, bytes, watch)?;
        let exact = self.layers.depth();
        self.filters.retain(|(depth, words)| *depth > exact || words.len() <= SMALL_FILTER);
        let held = self.held(exact);
        let words = held.len() / 2 + 1;
        if words <= SMALL_FILTER && self.filter(exact).is_none() {
            let mut filter = Pages::zeroed(words)?;
            bloom::insert(as_atomic(&mut filter), &self.hashes(held), true);
            let at = self.filters.partition_point(|(depth, _)| *depth < exact);
            self.filters.insert(at, (exact, filter));
        }
        Some(())
    }

    /// About how many sequences of `length` moves lead outward from the outermost exact layer.
    pub(super) fn outward_sequences(&self, length: usize) -> f64 {
        let sequences = |length| self.automaton.sequences(length);
        // The first move has one before it, which rules some out.
        let first = (sequences(2) / sequences(1).powi(2).max(1.0)).sqrt().max(0.5);
        self.layers.layer(self.layers.depth()).len() as f64 * sequences(length) * first
    }

    /// Adds the filter of `depth`, holding the end of every sequence from the exact layers to
    /// there. `None` if time or memory ran out.
    pub(super) fn add_filter(&mut self, depth: usize, words: usize, watch: &Watch) -> Option<()> {
        let mut filter = Pages::zeroed(words)?;
        let length = depth - self.layers.depth();
        let threads = if self.outward_sequences(length) < PARALLEL_NODES {
            1
        } else {
            watch.limits.threads()
        };
        let course = Course { steps: &self.backward.steps, automaton: &self.automaton };
        let moves: Vec<_> = course.children(0, Automaton::START).collect();
        let layer = self.layers.layer(self.layers.depth());
        let batch = course.batch().min(layer.len().div_ceil(16 * threads)).max(1);
        let tickets = Tickets::new(layer.len().div_ceil(batch));
        let (words, started) = (as_atomic(&mut filter), watch.elapsed());
        for number in (0..layer.end).filter(|_| self.holds_nearer) {
            watch.poll().ok()?;
            bloom::insert(words, &[self.hasher.hash(self.layers.state(number))], true);
        }
        let finished = threads::run(threads, |_| {
            let mut fill = Fill {
                perimeter: self,
                words,
                alone: threads == 1,
                hashes: Vec::new(),
                watch,
                batches: 0,
            };
            let (mut walk, mut children) = (Walk::default(), Vec::new());
            while let Some(ticket) = tickets.take() {
                let first = layer.start + ticket * batch;
                let roots = self.layers.outward(
                    first..layer.end.min(first + batch),
                    &self.backward,
                    &moves,
                    &mut children,
                );
                if !(fill.goes_on()
                    && walk.run(course, (roots, &children), length, &mut fill, |_, _| true))
                {
                    return false;
                }
                if ticket % 16 == 0 {
                    watch.report(|| {
                        Progress::of_step(
                            Stage::Tables,
                            tickets.fraction(),
                            watch.elapsed() - started,
                        )
                    });
                }
            }
            true
        });
        finished.iter().all(|&done| done).then(|| self.filters.push((depth, filter)))
    }
}

/// Without a branch on the outcome, which the processor could not predict.
#[inline]
fn keep_where(children: &mut Vec<Child>, hashes: &[u64], keep: impl Fn(u64) -> bool) {
    let (all, mut kept) = (&mut children[..hashes.len()], 0);
    for (at, &hash) in hashes.iter().enumerate() {
        all[kept] = all[at];
        kept += usize::from(keep(hash));
    }
    children.truncate(kept);
}

/// The walk that fills a filter.
struct Fill<'a> {
    perimeter: &'a Perimeter,
    words: &'a [AtomicU64],
    alone: bool,
    hashes: Vec<u64>,
    watch: &'a Watch<'a>,
    batches: u32,
}

impl Pruner for Fill<'_> {
    fn prune(&mut self, left: usize, parents: &[Code], children: &mut Vec<Child>) {
        if left == 0 || self.perimeter.holds_nearer {
            self.perimeter.hasher.children(
                &self.perimeter.backward.changes,
                parents,
                children,
                self.words,
                &mut self.hashes,
            );
            bloom::insert(self.words, &self.hashes, self.alone);
        }
        if left == 0 {
            children.clear();
        }
    }

    fn accepts(&mut self, _: &[Code]) -> bool {
        false
    }

    fn goes_on(&mut self) -> bool {
        self.batches = self.batches.wrapping_add(1);
        !(self.batches.is_multiple_of(64) && self.watch.expired())
    }
}
