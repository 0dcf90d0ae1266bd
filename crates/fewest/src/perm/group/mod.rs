//! The group of the moves: its order, its orbits, random states, and which states can be solved.
//!
//! Most of a puzzle lies in [giants](giants), where only a parity and a sum of twists matter. What
//! is left, the [quotient](quotient), is small, and gets a [stabiliser chain](chain).

mod backtrack;
mod chain;
mod diagnosis;
mod giants;
mod obstacle;

mod quotient;
#[cfg(test)]
pub(super) mod tests;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use num_bigint::BigUint;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use self::backtrack::{Backtrack, Decision};
use self::chain::Chain;
pub(crate) use self::chain::{prepend, transform_bytes};
pub use self::obstacle::{Fault, Obstacle};

pub(crate) use self::quotient::Quotient;
use self::quotient::Summaries;
use super::space::transform::{Layout, Transform};
use super::space::{Ban, Bans, Move, Space, State};
use crate::runtime::limits::Watch;
use crate::runtime::work::Work;

/// What a check before a search may spend on the chain, once: some tenths of a second.
const CHECK_CHAIN_STEPS: u64 = 400_000_000;
/// What it may spend on each position, when identical pieces leave many ways to try.
const CHECK_STEPS: u64 = 10_000_000;
/// What counting states or finding a route may spend on those ways.
const SEARCH_STEPS: u64 = 200_000_000;
/// The length of the walk that stands in for a uniform choice when states can be illegal.
const WALK_STEPS: usize = 5_000;
/// Each place of the prefix costs a level of the chain, even if it turns out to add nothing.
const LONGEST_PREFIX: usize = 256;

/// What the check needs to know of a goal.
#[derive(Debug)]
struct GoalSummary {
    fingerprint: u64,
    summary: Option<State>,
}

/// The group of a space's moves, and its action on that space's states.
#[derive(Debug)]
pub(crate) struct Group {
    layout: Layout,
    moduli: Vec<u8>,
    generators: Vec<Transform>,
    goals: Vec<State>,
    bans: Bans,
    /// The inverse of each move if states can be illegal, and otherwise nothing.
    undo: Vec<Transform>,
    quotient: Quotient,
    summaries: Option<Summaries>,
    targets: Vec<GoalSummary>,
    backtrack: OnceLock<Backtrack>,
    chain_is_slow: AtomicBool,
}

impl Group {
    pub(crate) fn new(space: &Space) -> Self {
        let generators = essential_moves(space);
        let quotient = Quotient::new(&space.layout, &generators);
        let summaries = Summaries::new(&quotient, &space.goals, &space.moduli);
        let target = |goal: &State| GoalSummary {
            fingerprint: quotient.orbits.fingerprint(goal, &space.moduli),
            summary: summaries.as_ref().and_then(|summaries| summaries.of(&quotient, goal)),
        };
        let undo = space.moves.iter().filter(|_| !space.bans.is_empty());
        Self {
            layout: space.layout.clone(),
            moduli: space.moduli.clone(),
            generators,
            goals: space.goals.clone(),
            bans: space.bans.clone(),
            undo: undo.map(|step| step.transform.inverse(&space.layout)).collect(),
            targets: space.goals.iter().map(target).collect(),
            quotient,
            summaries,
            backtrack: OnceLock::new(),
            chain_is_slow: AtomicBool::new(false),
        }
    }

    /// The group of these transforms, acting on distinct pieces.
    pub(crate) fn generated(layout: &Layout, generators: &[Transform]) -> Self {
        let identity = Transform::identity(layout.len());
        let step = |(generator, transform)| Move { name: String::new(), transform, generator };
        Self::new(&Space {
            layout: layout.clone(),
            moduli: layout.twists.clone(),
            moves: generators.iter().cloned().enumerate().map(step).collect(),
            goals: vec![State { labels: identity.src, twists: identity.add }],
            bans: Default::default(),
        })
    }

    /// The places that can exchange pieces; a place that never does is an orbit by itself.
    pub(crate) fn orbits(&self) -> &[Vec<usize>] {
        &self.quotient.orbits.places
    }

    pub(crate) fn quotient(&self) -> &Quotient {
        &self.quotient
    }

    /// The order, with all pieces told apart. `None` when time or memory runs out.
    pub(crate) fn order(&self, watch: &Watch) -> Option<BigUint> {
        Some(self.quotient_order(watch)? * self.quotient.kernel_order())
    }

    pub(crate) fn quotient_order(&self, watch: &Watch) -> Option<BigUint> {
        Some(self.backtrack(u64::MAX, watch)?.chain.order())
    }

    /// The number of states that the first goal reaches. `None` when states can be illegal, or
    /// when identical pieces make it slow to find.
    pub(crate) fn state_count(&self, watch: &Watch) -> Option<BigUint> {
        let summaries = self.summaries.as_ref().filter(|_| self.bans.is_empty())?;
        let summary = self.targets[0].summary.as_ref()?;
        let work = &mut Work::new(SEARCH_STEPS, watch);
        let count = self.backtrack(u64::MAX, watch)?.orbit(summary, &summaries.moduli, work)?;
        Some(count * self.quotient.kernel_orbit(&self.goals[0], &self.moduli))
    }

    /// A state drawn uniformly from those that the first goal reaches.
    ///
    /// When states can be illegal it is the end of a long walk backwards from that goal through
    /// legal states: always solvable, and near to uniform if the moves have inverses and mix well.
    pub(crate) fn random_state(&self, rng: &mut ChaCha8Rng, watch: &Watch) -> Option<State> {
        if !self.bans.is_empty() {
            return Some(self.walk(rng));
        }
        let mut image = Transform::identity(self.quotient.layout.len());
        for level in self.backtrack(u64::MAX, watch)?.chain.levels().iter().rev() {
            let choice = rng.random_range(0..level.transversal.len() as u32);
            prepend(&level.transversal[choice as usize], &mut image, &self.quotient.layout);
        }
        Some(self.goals[0].after(&self.quotient.lift_at_random(&image, rng), &self.moduli))
    }

    /// Why `state` has no solution, if that can be proved quickly.
    pub(crate) fn obstacle(&self, state: &State, watch: &Watch) -> Option<Obstacle> {
        if let Some(ban) = self.broken_ban(state) {
            let (set, place) = self.name(ban.place.into());
            return Some(Obstacle::Illegal { set, place });
        }
        if !self.chain_is_slow.load(Relaxed) && self.backtrack(CHECK_CHAIN_STEPS, watch).is_none() {
            self.chain_is_slow.store(!watch.expired(), Relaxed);
        }
        let decision = self.decide(state, 0..self.goals.len(), &mut Work::new(CHECK_STEPS, watch));
        (decision == Decision::No).then(|| self.diagnose(state, watch))
    }

    /// Whether `element` is in a group made by [`Self::generated`], as far as a check can tell.
    pub(crate) fn contains(&self, element: &Transform, watch: &Watch) -> bool {
        self.backtrack(u64::MAX, watch);
        let state = State { labels: element.src.clone(), twists: element.add.clone() };
        matches!(self.decide(&state, 0..1, &mut Work::new(CHECK_STEPS, watch)), Decision::Yes(_))
    }

    /// Whether `state` reaches the goal of this number, if nothing is illegal. `None` if that cannot
    /// be told within the limits.
    pub(crate) fn reaches(&self, state: &State, goal: usize, watch: &Watch) -> Option<bool> {
        self.backtrack(u64::MAX, watch)?;
        match self.decide(state, goal..goal + 1, &mut Work::new(SEARCH_STEPS, watch)) {
            Decision::Yes(_) => Some(true),
            Decision::No => Some(false),
            Decision::Unknown => None,
        }
    }

    /// A goal, `goal` if given, and an element that takes `state` there; `rng` picks among many.
    pub(crate) fn route(
        &self,
        state: &State,
        goal: Option<usize>,
        rng: &mut ChaCha8Rng,
        watch: &Watch,
    ) -> Option<(usize, Transform)> {
        self.backtrack(u64::MAX, watch)?;
        let first = goal.unwrap_or_else(|| rng.random_range(0..self.goals.len() as u32) as usize);
        let goals = (first..self.goals.len()).chain(0..first).take(goal.map_or(usize::MAX, |_| 1));
        let work = &mut Work::new(SEARCH_STEPS, watch);
        let Decision::Yes((goal, factors)) = self.decide(state, goals, work) else {
            return None;
        };
        let mut image = Transform::identity(self.quotient.layout.len());
        factors.into_iter().for_each(|factor| prepend(factor, &mut image, &self.quotient.layout));
        let ends = [state, &self.goals[goal]];
        Some((goal, self.quotient.lift_between(&image, ends, &self.moduli, rng)?))
    }

    /// The first of `goals` that `state` reaches if nothing is illegal, and the factors of the way
    /// there in the quotient.
    fn decide(
        &self,
        state: &State,
        goals: impl Iterator<Item = usize>,
        work: &mut Work,
    ) -> Decision<(usize, Vec<&Transform>)> {
        let fingerprint = self.quotient.orbits.fingerprint(state, &self.moduli);
        let mut goals = goals.filter(|&g| self.targets[g].fingerprint == fingerprint).peekable();
        if goals.peek().is_none() {
            return Decision::No;
        }
        let Some(summaries) = &self.summaries else { return Decision::Unknown };
        let Some(summary) = summaries.of(&self.quotient, state) else { return Decision::No };
        let Some(backtrack) = self.backtrack.get() else { return Decision::Unknown };
        for goal in goals {
            let Some(wanted) = &self.targets[goal].summary else { return Decision::Unknown };
            match backtrack.find(0, [&summary, wanted], &summaries.moduli, work) {
                Decision::Yes(factors) => return Decision::Yes((goal, factors)),
                Decision::No => {}
                Decision::Unknown => return Decision::Unknown,
            }
        }
        Decision::No
    }

    /// The quotient's chain, built on first use if that takes at most `steps`.
    fn backtrack(&self, steps: u64, watch: &Watch) -> Option<&Backtrack> {
        if let Some(backtrack) = self.backtrack.get() {
            return Some(backtrack);
        }
        let layout = &self.quotient.layout;
        // The few generators of most puzzles are projected even when the time is up.
        let work = &mut Work::unlimited(watch);
        let project = |generator: &Transform| {
            work.spend(generator.src.len()).map(|()| self.quotient.project(generator))
        };
        let images = self.generators.iter().map(project).collect::<Option<Vec<_>>>()?;
        let prefix = self.telling_places(&images);
        let chain = Chain::new(layout, &images, &prefix, &mut Work::new(steps, watch))?;
        Some(self.backtrack.get_or_init(|| Backtrack::new(chain, layout)))
    }

    /// The moving places of the quotient, those that leave a backtrack search the fewest choices
    /// first. With distinct pieces any order will do, and the list is empty.
    fn telling_places(&self, images: &[Transform]) -> Vec<usize> {
        let (Some(summaries), Some(goal)) = (&self.summaries, &self.targets[0].summary) else {
            return Vec::new();
        };
        let mut copies = vec![0; summaries.moduli.len()];
        goal.labels.iter().for_each(|&label| copies[usize::from(label)] += 1);
        let choices = |&place: &usize| {
            let label = usize::from(goal.labels[place]);
            copies[label]
                * usize::from(self.quotient.layout.twists[place] / summaries.moduli[label])
        };
        let moves = |&place: &usize| images.iter().any(|image| !image.fixes(place));
        let mut places: Vec<_> = (0..goal.labels.len()).filter(moves).collect();
        places.sort_by_key(choices);
        let any_choice = places.last().is_some_and(|place| choices(place) > 1);
        places.truncate(if any_choice { LONGEST_PREFIX } else { 0 });
        places
    }

    fn broken_ban(&self, state: &State) -> Option<&Ban> {
        self.bans.iter().find(|ban| state.labels[usize::from(ban.place)] == ban.label)
    }

    /// Staying put in place of an illegal step, and now and then anyway, favours no state.
    fn walk(&self, rng: &mut ChaCha8Rng) -> State {
        let mut state = self.goals[0].clone();
        for _ in 0..WALK_STEPS {
            let step = self.undo.get(rng.random_range(0..=self.undo.len() as u32) as usize);
            let next = step.map(|step| state.after(step, &self.moduli));
            state = next.filter(|next| self.bans.allow(&next.labels)).unwrap_or(state);
        }
        state
    }
}

/// The moves, less those that are seen to be powers of the first move of their generator.
pub(crate) fn essential_moves(space: &Space) -> Vec<Transform> {
    let mut kept = Vec::new();
    for family in space.moves.chunk_by(|a, b| a.generator == b.generator) {
        let first = &family[0].transform;
        let next = |power: &Transform| Some(power.then(first, &space.layout));
        let powers = std::iter::successors(Some(first.clone()), next).skip(1);
        let powers: rustc_hash::FxHashSet<_> = powers.take(family.len() - 1).collect();
        let needed = family.iter().map(|step| &step.transform);
        kept.extend(needed.filter(|&step| step == first || !powers.contains(step)).cloned());
    }
    kept
}
