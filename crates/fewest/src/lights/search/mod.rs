//! The lightest solution: a coset leader, that is, a word of least weight among one solution plus
//! every quiet pattern.
//!
//! No one method is best, so they take turns in rounds of rising effort. [`information_sets`] and
//! [`syndromes`] raise the lower bound as far as the effort allows, and prove short answers. Each
//! of the others runs to its end, and starts once the effort nears its cost: [`gray_code`],
//! [`walsh_hadamard`] and [`carries`] try every quiet pattern, [`blocks`] the promising ones,
//! [`Distances`] every board.
//!
//! Efforts and costs are rough nanoseconds on one core with AVX-512: each `cost` formula counts its
//! method's inner steps, times the time of a step. They choose the method, never the answer.

mod blocks;
#[cfg(test)]
mod blocks_oracle;
mod carries;
mod gray_code;
mod information_sets;
mod job;
mod pairs;
mod part;
mod schedule;
#[cfg(test)]
mod signatures;
mod symmetry;
mod syndromes;
#[cfg(test)]
mod tests;
mod ties;
mod tile;
mod walsh_hadamard;

use num_traits::One;

use super::algebra::System;
use super::distances::Distances;
use super::effects::Effects;
use super::ring::Vector;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use job::Job;
pub(super) use part::Part;
pub(super) use ties::{Ties, Wanted};

/// About the cost of reading and solving a small board, so the first round is never noticed.
const FIRST_EFFORT: f64 = 2e4;
/// From round to round. All earlier rounds together then cost half as much as the last.
const GROWTH: f64 = 3.0;
/// A method that runs to its end starts when it costs this many times the round's effort. It is
/// sure to give a proof, so only a small share of its time is first bet on a short answer.
const EXHAUSTIVE_FACTOR: f64 = 30.0;
/// Without a time limit, a proof that would take over an hour is given up after a round of this
/// effort, which has found the short answers and keeps the wait to a few seconds.
const GIVE_UP_AFTER: f64 = 5e8;
const ONE_HOUR: f64 = 3.6e12;
/// Up to these sizes every solution is looked at, so that ties go to the first. That takes about a
/// millisecond, and covers the contest problems that prescribe an order.
const ORDERED_PATTERNS: u32 = 1 << 16;
const ORDERED_BUTTONS: usize = 4096;

/// Some solution for one goal, and a bound that every solution for it meets.
pub(super) struct Start {
    pub(super) presses: Vector,
    pub(super) floor: u64,
}

/// The best solution for any goal. It is proved least if its weight is the lower bound.
pub(super) struct Found {
    pub(super) presses: Vector,
    pub(super) lower_bound: u64,
    pub(super) stop: Option<Stop>,
}

/// The best of the starts, of which there must be one, with no search.
pub(super) fn lightest_start(system: &System, starts: Vec<Start>) -> Found {
    let weight = |start: &Start| system.ring.weight(&start.presses);
    let bound = |start| if system.kernel_size.is_one() { weight(start) } else { start.floor };
    let lower_bound = starts.iter().map(bound).min().expect("a start");
    let presses = starts.into_iter().min_by_key(weight).expect("a start").presses;
    Found { presses, lower_bound, stop: None }
}

/// Searches for the best solution and, if some are `wanted`, for all that are as good.
pub(super) fn least(
    system: &System,
    effects: &Effects,
    starts: Vec<Start>,
    wanted: Option<Wanted>,
    watch: &Watch,
) -> (Found, Ties) {
    let mut ties = Ties::default();
    if system.kernel_size.is_one() && wanted.is_none() {
        return (lightest_start(system, starts), ties);
    }
    let parts = if system.kernel_size.is_one() { Ok(&[][..]) } else { Part::all_of(system, watch) };
    let parts = match parts {
        Ok(parts) => parts,
        Err(stop) => return (Found { stop: Some(stop), ..lightest_start(system, starts) }, ties),
    };
    let goals = starts.into_iter().map(|start| Attempt::new(system, start, parts)).collect();
    let mut search = Search { system, effects, parts, goals, slack: 0, watch };
    let mut stop = if is_ordered(system) { search.look_at_all() } else { search.run() }.err();
    let lower_bound = search.lower_bound();
    if let Some(wanted) = wanted.filter(|_| stop.is_none()) {
        stop = search.ties(wanted, &mut ties).err();
    }
    let best = search.goals.into_iter().min_by_key(Attempt::weight).expect("a start");
    (Found { presses: best.into_presses(parts), lower_bound, stop }, ties)
}

fn is_ordered(system: &System) -> bool {
    #[cfg(test)]
    if blocks_oracle::is_forced() {
        return false;
    }
    system.kernel_size <= ORDERED_PATTERNS.into() && system.panel.places() <= ORDERED_BUTTONS
}

/// The solutions on the buttons of one part: the lightest so far, and a bound for them all.
struct Coset {
    word: Vector,
    weight: u64,
    lower_bound: u64,
}

/// The search for one goal.
struct Attempt {
    start: Start,
    /// The presses on buttons that no quiet pattern touches.
    fixed: u64,
    cosets: Vec<Coset>,
}

impl Attempt {
    fn new(system: &System, start: Start, parts: &[Part]) -> Self {
        let coset = |part: &Part| {
            let word = part.restrict(&start.presses);
            Coset { weight: system.ring.weight(&word), word, lower_bound: 0 }
        };
        let cosets: Vec<_> = parts.iter().map(coset).collect();
        let movable: u64 = cosets.iter().map(|coset| coset.weight).sum();
        Self { fixed: system.ring.weight(&start.presses) - movable, start, cosets }
    }

    fn weight(&self) -> u64 {
        self.fixed + self.cosets.iter().map(|coset| coset.weight).sum::<u64>()
    }

    fn summed_bounds(&self) -> u64 {
        self.fixed + self.cosets.iter().map(|coset| coset.lower_bound).sum::<u64>()
    }

    fn lower_bound(&self) -> u64 {
        self.summed_bounds().max(self.start.floor)
    }

    fn into_presses(self, parts: &[Part]) -> Vector {
        let mut presses = self.start.presses;
        parts
            .iter()
            .zip(self.cosets)
            .for_each(|(part, coset)| part.place(coset.word, &mut presses));
        presses
    }
}

struct Search<'a> {
    system: &'a System,
    effects: &'a Effects,
    parts: &'a [Part],
    goals: Vec<Attempt>,
    /// 1 if a goal is still of interest when it can at best equal another, else 0.
    slack: u64,
    watch: &'a Watch<'a>,
}

impl Search<'_> {
    fn best(&self) -> u64 {
        self.goals.iter().map(Attempt::weight).min().expect("a start")
    }

    fn lower_bound(&self) -> u64 {
        self.goals.iter().map(Attempt::lower_bound).min().expect("a start")
    }

    fn is_open(&self) -> bool {
        let ceiling = self.best() + self.slack;
        self.goals.iter().any(|goal| goal.lower_bound() < goal.weight().min(ceiling))
    }

    fn look_at_all(&mut self) -> Result<(), Stop> {
        for goal in &mut self.goals {
            for (part, coset) in self.parts.iter().zip(&mut goal.cosets) {
                let job = Job::new(part, coset, u64::MAX, self.watch).with_ties();
                let quicker = walsh_hadamard::cost(part) < gray_code::cost(part);
                let outcome =
                    if quicker { walsh_hadamard::search(&job) } else { gray_code::search(&job) };
                *coset = job.finish();
                outcome?;
            }
        }
        Ok(())
    }

    fn run(&mut self) -> Result<(), Stop> {
        let (mut effort, mut table_cost) = (FIRST_EFFORT, Distances::cost(self.system));
        while self.is_open() {
            self.watch.poll()?;
            if table_cost <= effort * GROWTH {
                match self.look_up() {
                    Err(Stop::Memory) => table_cost = f64::INFINITY,
                    outcome => return outcome,
                }
            }
            let (mut outlook, mut open) = (0.0, 0.0);
            for goal in 0..self.goals.len() {
                let (cost, cosets) = self.round(goal, effort)?;
                (outlook, open) = (outlook + cost, open + cosets);
            }
            let unlimited = self.watch.limits.time_limit().is_none();
            if unlimited && effort * open >= GIVE_UP_AFTER && table_cost.min(outlook) > ONE_HOUR {
                return Err(Stop::OutOfReach);
            }
            effort *= GROWTH;
        }
        Ok(())
    }

    /// Spends `effort` on each open coset of a goal. Returns the likely cost of finishing those
    /// that stay open, and their number.
    fn round(&mut self, index: usize, effort: f64) -> Result<(f64, f64), Stop> {
        let others = self.goals.iter().enumerate().filter(|&(other, _)| other != index);
        let rivals_bound = others.map(|(_, goal)| goal.lower_bound()).min().unwrap_or(u64::MAX);
        let mut best = self.best();
        let goal = &mut self.goals[index];
        let (mut weight, mut bounds) = (goal.weight(), goal.summed_bounds());
        let (mut outlook, mut open) = (0.0, 0.0);
        for (part, coset) in self.parts.iter().zip(&mut goal.cosets) {
            let ceiling = best + self.slack;
            if bounds.max(goal.start.floor) >= ceiling.min(weight) {
                return Ok((0.0, 0.0));
            }
            if coset.lower_bound == coset.weight {
                continue;
            }
            let (rest_weight, rest_bound) = (weight - coset.weight, bounds - coset.lower_bound);
            let floor = goal.start.floor;
            let overall = move |own_bound: u64, own_weight: u64| {
                let bound = (rest_bound + own_bound).max(floor).min(rivals_bound);
                (bound, best.min(rest_weight + own_weight))
            };
            let job = Job::new(part, coset, ceiling - rest_bound, self.watch).reporting(&overall);
            let outcome = advance(&job, effort);
            let settled = job.is_settled();
            *coset = job.finish();
            (weight, bounds) = (rest_weight + coset.weight, rest_bound + coset.lower_bound);
            best = best.min(weight);
            let cost = outcome?;
            if !settled {
                (outlook, open) = (outlook + cost, open + 1.0);
            }
        }
        Ok((outlook, open))
    }

    fn look_up(&mut self) -> Result<(), Stop> {
        let System { shape, ring, .. } = self.system;
        let distances = Distances::of(self.system, self.effects, self.watch)?;
        for goal in &mut self.goals {
            let change = self.effects.change(shape, *ring, &goal.start.presses);
            let presses = distances.presses(distances.index(&change));
            *goal = Attempt::new(
                self.system,
                Start { floor: ring.weight(&presses), presses },
                self.parts,
            );
        }
        Ok(())
    }
}

/// Works on one coset, and returns the likely cost of finishing it.
fn advance(job: &Job, effort: f64) -> Result<f64, Stop> {
    type Run = fn(&Job) -> Result<(), Stop>;
    let mut methods: [(f64, Run); 4] = [
        (gray_code::cost(job.part), gray_code::search),
        (walsh_hadamard::cost(job.part), walsh_hadamard::search),
        (carries::cost(job.part), carries::search),
        (blocks::cost(job, effort), blocks::search),
    ];
    methods.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut cheapest = f64::INFINITY;
    for (cost, method) in methods {
        if cost > effort * EXHAUSTIVE_FACTOR {
            cheapest = cost;
            break;
        }
        match method(job) {
            Err(Stop::Memory) => {}
            outcome => return outcome.map(|()| 0.0),
        }
    }
    let by_sets = information_sets::search(job, effort)?;
    Ok(cheapest.min(by_sets).min(syndromes::search(job, effort * EXHAUSTIVE_FACTOR / GROWTH)?))
}
