//! Kociemba's two-phase method, for any subgroup.
//!
//! Ever longer ways into the subgroup are each finished inside it, with what is left of the best
//! length so far as the bound. As in min2phase, there are more short ways to choose from with
//! several [starts](super::starts), and with pre-moves: moves put before the position, which come
//! last in the solution.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use num_traits::ToPrimitive;
use rand_chacha::ChaCha8Rng;

use super::alphabet::{Alphabet, Word};
use super::chain::ChainSteps;
use super::phase::{Phase, Stack};
use super::starts::{self, SymmetricStart, Views};
use super::{Effort, QuickQuestion};
use crate::perm::group::{Group, prepend};
use crate::perm::space::Space;
use crate::perm::space::transform::Transform;
use crate::runtime::limits::Watch;
use crate::runtime::threads::{self, Tickets};
use crate::runtime::work::Work;

const DEEPEST: usize = 100;
/// The routes to a goal that are tried, when there is more than one.
const ROUTES: usize = 8;
/// A good solution is this much longer than counting says that most must be: 21 on the 3x3x3.
const GOOD: f64 = 1.2;
/// While there is no solution, a tenth more moves are accepted each time the steps double from here.
const PATIENCE: u64 = 4_000_000;
/// What the second phase may spend on one way, at least; it grows with the work done so far.
const LEAST_SHARE: u64 = 400_000;
/// After so many steps, more threads are worth starting.
const LONG: u64 = 2_000_000;
/// The ways that are still tried after a good solution. On the 3x3x3 they save a tenth of a move.
const MORE_PROBES: u64 = 8;
/// Making a root takes a small part of a probe's time, so their number grows with the probes. The
/// 3x3x3's first pre-moves fit the number at the start.
const FREE_ROOTS: u64 = 128;
const MOST_ROOTS: usize = 20_000;

pub(super) struct TwoPhase {
    /// With one, the first phase does it all.
    phases: Vec<Phase>,
    views: Views,
    /// The cost of a good solution, and the mean cost of a move of the last phase.
    good: f64,
    last_cost: f64,
    /// Beyond the length that counting gives it, a last phase costs more than it is likely to gain.
    last_length: usize,
    /// The steps of all searches so far.
    spent: AtomicU64,
}

/// Where a first phase begins: elements with the same coordinates, each with its pre-moves.
struct Root {
    start: usize,
    values: Vec<u32>,
    variants: Vec<(Transform, Vec<u8>)>,
}

/// One search, shared by its threads.
struct Descent<'a> {
    engine: &'a TwoPhase,
    alphabet: &'a Alphabet,
    watch: &'a Watch<'a>,
    starts: Vec<SymmetricStart>,
    effort: Effort,
    /// The best solution and its cost.
    best: Mutex<Option<Word>>,
    cost: AtomicU64,
    spent: AtomicU64,
    /// The steps at which to stop.
    allowed: AtomicU64,
    /// The ways into the subgroup so far, and the number at which to stop. Unlike the steps, these
    /// do not depend on the tables.
    probes: AtomicU64,
    most_probes: AtomicU64,
}

impl TwoPhase {
    pub(super) fn new(
        (space, alphabet, group): (&Space, &Alphabet, &Group),
        chain: &[ChainSteps],
        work: &mut Work,
        watch: &Watch,
    ) -> Option<Self> {
        let symmetries = starts::symmetries(space, alphabet);
        let phase = |steps| Phase::new(steps, &symmetries, work, watch);
        let phases: Vec<_> = chain.iter().map(phase).collect::<Option<_>>()?;
        let mean_cost = |phase: &Phase| {
            let costs = phase.moves.iter().map(|step| alphabet.cost(&step.word) as f64);
            (costs.sum::<f64>() / phase.moves.len() as f64).max(1.0)
        };
        let last = Group::generated(&alphabet.layout, &chain.last()?.transforms());
        let last_order = last.order(watch)?.to_f64()?;
        let least = counting_bound(&phases[0], group.order(watch)?.to_f64()?);
        Some(Self {
            good: (GOOD * least * mean_cost(&phases[0])).ceil(),
            last_cost: mean_cost(phases.last()?),
            last_length: counting_bound(phases.last()?, last_order).round() as usize,
            views: Views::new(symmetries, alphabet, chain),
            phases,
            spent: AtomicU64::new(0),
        })
    }

    /// The best solution that the effort finds, if the first takes at most `allowed` steps. It is
    /// sought by the clock of `grace`, and bettered by that of the question.
    pub(super) fn solve(
        &self,
        question: &QuickQuestion,
        (effort, allowed): (Effort, u64),
        grace: &Watch,
        rng: &mut ChaCha8Rng,
    ) -> Option<Word> {
        let &QuickQuestion { space, alphabet, watch, .. } = question;
        let spent = self.spent.load(Relaxed);
        if spent > 0 {
            self.add_tables(spent, watch, grace);
        }
        let routes = if space.goals.len() == 1 && space.has_distinct_pieces() { 1 } else { ROUTES };
        let patient = QuickQuestion { watch: grace, ..*question };
        let starts = self.views.starts(&patient, (&vec![None; routes], true), 2 * ROUTES, rng);
        let (best, spent, probes) = Default::default();
        let (cost, most_probes) = match effort {
            Effort::Below { cost, probes } => (cost, probes),
            _ => (u64::MAX, u64::MAX),
        };
        let [cost, allowed, most_probes] = [cost, allowed, most_probes].map(AtomicU64::new);
        let descent = Descent {
            engine: self,
            alphabet,
            watch,
            starts,
            effort,
            best,
            cost,
            spent,
            allowed,
            probes,
            most_probes,
        };
        // A small group may run out of ways before the bound is loose enough.
        for good in [self.good + f64::from(effort == Effort::Loose), f64::MAX] {
            if descent.run(good, grace).is_none() || descent.has_solution() {
                break;
            }
        }
        self.spent.fetch_add(descent.spent.into_inner() + 1, Relaxed);
        descent.best.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Loads the larger tables that are stored, and builds those that `spent` steps of searching
    /// have earned. Whether all are there now.
    pub(super) fn add_tables(&self, spent: u64, watch: &Watch, grace: &Watch) -> bool {
        self.phases.iter().filter(|phase| !phase.add_tables(spent, watch, grace)).count() == 0
    }
}

/// The length, with a fraction, at which there are as many sequences as the group has elements.
fn counting_bound(phase: &Phase, order: f64) -> f64 {
    let mut counts = vec![0.0; phase.follows.len()];
    counts[phase.moves.len()] = 1.0;
    let mut total = 1.0;
    for length in 0..DEEPEST {
        let mut next = vec![0.0; counts.len()];
        for (follows, count) in phase.follows.iter().zip(counts) {
            follows.iter().for_each(|&step| next[usize::from(step)] += count);
        }
        let more = total + next.iter().sum::<f64>();
        if more > order {
            return length as f64 + (order / total).ln() / (more / total).ln();
        }
        (counts, total) = (next, more);
    }
    DEEPEST as f64
}

impl Descent<'_> {
    fn has_solution(&self) -> bool {
        self.cost.load(Relaxed) < u64::MAX
    }

    /// Only solutions that cost less than this are wanted.
    fn bound(&self, good: f64) -> u64 {
        if self.has_solution() {
            return self.cost.load(Relaxed);
        }
        let doublings = (2 * self.spent.load(Relaxed) / PATIENCE).max(1).ilog2();
        (good * (1.0 + 0.1 * f64::from(doublings)) + 1.0) as u64
    }

    /// `None` if the steps or the time ran out.
    fn run(&self, good: f64, grace: &Watch) -> Option<()> {
        let first = &self.engine.phases[0];
        let root = |(start, SymmetricStart { element, .. }): (usize, &SymmetricStart)| {
            let mut values = Vec::new();
            first.read(element, &mut values)?;
            Some(Root { start, values, variants: vec![(element.clone(), Vec::new())] })
        };
        // The roots with no pre-move, with one, and so on.
        let mut layers: Vec<Vec<_>> =
            vec![self.starts.iter().enumerate().filter_map(root).collect()];
        for length in 0..DEEPEST {
            if length as u64 >= self.bound(good) {
                break;
            }
            let more = layers[layers.len() - 1].len() * first.moves.len();
            if self.engine.phases.len() > 1
                && layers.len() < length
                && more <= MOST_ROOTS
                && self.watch.fits(512.0 * more as f64).is_ok()
                && more as u64 <= FREE_ROOTS + 4 * self.probes.load(Relaxed)
            {
                layers.push(self.with_pre_moves(&layers[layers.len() - 1]));
            }
            // The shallow searches come first, as they are the quickest to find a way.
            let mut jobs = Vec::new();
            for (pre_moves, roots) in layers.iter().enumerate().rev() {
                let left = length - pre_moves;
                for root in roots.iter().filter(|root| first.distance(&root.values) <= left) {
                    if pre_moves == 0 && left > 0 && self.spent.load(Relaxed) > LONG {
                        jobs.extend((0..first.moves.len()).map(|s| (root, Some(s as u8), left)));
                    } else {
                        jobs.push((root, None, left));
                    }
                }
            }
            let is_long = self.has_solution() && self.allowed.load(Relaxed) == u64::MAX;
            let is_long = is_long && self.spent.load(Relaxed) > LONG;
            let tickets = Tickets::new(jobs.len());
            let ends = threads::run(if is_long { self.watch.limits.threads() } else { 1 }, |_| {
                let mut stacks = <[Stack; 2]>::default();
                std::iter::from_fn(|| tickets.take())
                    .try_for_each(|ticket| self.search(jobs[ticket], good, &mut stacks, grace))
            });
            ends.into_iter().collect::<Option<()>>()?;
        }
        Some(())
    }

    /// The roots with one more pre-move. The solution's last phase ends with a move of the
    /// subgroup, so the first pre-move is none.
    fn with_pre_moves(&self, roots: &[Root]) -> Vec<Root> {
        let (phase, layout) = (&self.engine.phases[0], &self.alphabet.layout);
        let mut longer: Vec<Root> = Vec::new();
        for root in roots {
            let since = longer.len();
            for (_, pre_moves) in &root.variants {
                let steps = match pre_moves.last() {
                    Some(&last) => &phase.follows[usize::from(last)],
                    None => &phase.endings[phase.moves.len()],
                };
                for &step in steps {
                    // A new pre-move is the solution's last, so it lies next to the position.
                    let mut made = self.starts[root.start].element.clone();
                    let pre_moves = [&pre_moves[..], &[step]].concat();
                    for &step in pre_moves.iter().rev() {
                        made = phase.moves[usize::from(step)].transform.then(&made, layout);
                    }
                    let mut values = Vec::new();
                    phase.read(&made, &mut values);
                    match longer[since..].iter_mut().find(|other| other.values == values) {
                        Some(other) => other.variants.push((made, pre_moves)),
                        None => {
                            longer.push(Root { values, variants: vec![(made, pre_moves)], ..*root })
                        }
                    }
                }
            }
        }
        longer
    }

    fn search(
        &self,
        (root, first, length): (&Root, Option<u8>, usize),
        good: f64,
        [outer, inner]: &mut [Stack; 2],
        grace: &Watch,
    ) -> Option<()> {
        let (mut counted, mut values) = (0, Vec::new());
        let mut made = Transform::identity(self.alphabet.layout.len());
        let mut account = |work: &mut Work| {
            let more = work.spent() - std::mem::replace(&mut counted, work.spent());
            let spent = self.spent.fetch_add(more, Relaxed) + more;
            work.best = self.has_solution().then(|| self.cost.load(Relaxed) as usize);
            (spent < self.allowed.load(Relaxed)).then_some(())
        };
        let has_solution = self.has_solution();
        let left = self.allowed.load(Relaxed).saturating_sub(self.spent.load(Relaxed));
        let watch = if has_solution { self.watch } else { grace };
        let work = &mut Work::new(left, watch);
        watch.poll().ok()?;
        let visit = &mut |path: &[u8], work: &mut Work| {
            for variant in &root.variants {
                let share = &mut work.part(LEAST_SHARE + self.spent.load(Relaxed) / 4);
                let way = (root.start, variant, path);
                self.finish(way, good, (&mut made, &mut values, inner), share);
                work.spend(share.spent() as usize);
            }
            if !has_solution && self.has_solution() {
                self.watch.poll().ok()?;
                work.allow(self.allowed.load(Relaxed).saturating_sub(self.spent.load(Relaxed)));
            }
            let probes = self.probes.fetch_add(1, Relaxed);
            account(work).filter(|()| probes < self.most_probes.load(Relaxed))
        };
        self.engine.phases[0].ways((&root.values, first, length), outer, work, visit)?;
        account(work)
    }

    /// Goes on from `path`, a way into the subgroup for one variant of a root.
    fn finish(
        &self,
        (start, (element, pre_moves), path): (usize, &(Transform, Vec<u8>), &[u8]),
        good: f64,
        (made, values, stack): (&mut Transform, &mut Vec<u32>, &mut Stack),
        work: &mut Work,
    ) -> Option<()> {
        let (alphabet, first) = (self.alphabet, &self.engine.phases[0]);
        work.spend((path.len() + 8) * alphabet.layout.len());
        let moves = |path: &'_ [u8]| {
            path.iter().map(|&step| &first.moves[usize::from(step)]).collect::<Vec<_>>()
        };
        made.src.iter_mut().zip(0..).for_each(|(src, place)| *src = place);
        made.add.fill(0);
        for &step in path.iter().rev() {
            prepend(&first.moves[usize::from(step)].transform, made, &alphabet.layout);
        }
        prepend(element, made, &alphabet.layout);
        let offer = |middle: Word| {
            let letters =
                |path| moves(path).into_iter().flat_map(|s| s.word.clone()).collect::<Word>();
            let word = [letters(path), middle, letters(pre_moves)].concat();
            self.offer(self.engine.views.finish(alphabet, &self.starts[start], &word), good);
        };
        let Some(second) = self.engine.phases.get(1) else {
            return made.is_identity().then(|| offer(Vec::new()));
        };
        let cost = |&step: &u8| alphabet.cost(&first.moves[usize::from(step)].word);
        let cost = path.iter().chain(pre_moves).map(cost).fold(1, u64::saturating_add);
        let left = self.bound(good).checked_sub(cost)?;
        let most = ((left as f64 / self.engine.last_cost).round() as usize).min(DEEPEST);
        let is_strict = good < f64::MAX && self.spent.load(Relaxed) < PATIENCE;
        let most = if is_strict { most.min(self.engine.last_length) } else { most };
        second.read(made, values)?;
        let least = Some(second.distance(values)).filter(|&least| least <= most)?;
        first
            .judge
            .as_ref()
            .is_none_or(|subgroup| subgroup.contains(made, self.watch))
            .then_some(())?;
        let visit = &mut |path: &[u8], _: &mut Work| {
            let steps = path.iter().map(|&step| &second.moves[usize::from(step)]);
            let word: Word = steps.flat_map(|step| step.word.clone()).collect();
            if !made.then(&alphabet.product(&word), &alphabet.layout).is_identity() {
                return Some(());
            }
            offer(word);
            None
        };
        (least..=most)
            .try_for_each(|length| second.ways((values, None, length), stack, work, visit))
    }

    fn offer(&self, word: Word, good: f64) {
        let cost = self.alphabet.cost(&word);
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if best.is_none() && !matches!(self.effort, Effort::Below { .. }) {
            let polish = self.effort.polish(self.watch);
            self.allowed.store(self.spent.load(Relaxed).saturating_add(polish), Relaxed);
            if polish < u64::MAX && cost as f64 <= good && self.engine.phases.len() > 1 {
                self.most_probes.store(
                    self.probes.load(Relaxed)
                        + if self.effort == Effort::Loose { 0 } else { MORE_PROBES },
                    Relaxed,
                );
            }
        }
        if cost < self.cost.load(Relaxed) {
            self.cost.store(cost, Relaxed);
            *best = Some(word);
        }
    }
}
