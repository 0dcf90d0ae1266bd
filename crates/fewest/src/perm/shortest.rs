//! Shortest solutions by search or, once that has cost enough, from a table of the whole space.
//!
//! The answers are the same either way, except that only the table can always prove that illegal
//! states cut a position off.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::census::DistanceMap;
use super::optimal::{Outcome, Query, Searcher};
use super::space::{Space, State};
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;

/// Surveying a space takes some milliseconds, which a shorter search would notice.
const SURVEY_AFTER_SECONDS: f64 = 0.05;
/// What a table takes for each state on one thread: between those of `pancake:10` and `lrx:12`.
const STATE_SECONDS: f64 = 10e-9;
/// The table is built when searches have taken this share of its time. So a hard position costs
/// at most about a third more than the table, and an easy one 4.3 times its search.
const BREAK_EVEN: f64 = 0.3;

pub(super) struct Shortest {
    space: Arc<Space>,
    searcher: Searcher,
    /// The time that all finished searches took.
    spent_micros: AtomicU64,
    /// The seconds that the table would take on one thread; infinite if it does not fit.
    cost: Mutex<Option<f64>>,
    /// Distances to the goals.
    table: OnceLock<DistanceMap>,
}

impl Shortest {
    pub(super) fn new(space: Arc<Space>) -> Self {
        let (spent_micros, cost, table) = Default::default();
        Self { searcher: Searcher::new(space.clone()), space, spent_micros, cost, table }
    }

    /// The length of a shortest solution, if there is one and the table has been built.
    pub(super) fn known_length(&self, state: &State) -> Option<usize> {
        self.table.get()?.distance(state)
    }

    pub(super) fn shortest(&self, start: &State, query: Query, watch: &Watch) -> Outcome {
        loop {
            if let Some(table) = self.table.get() {
                return self.read(table, start, query, watch);
            }
            let started = watch.elapsed();
            let own = || (watch.elapsed() - started).as_micros() as u64;
            let gives_way = || self.is_table_due(self.spent_micros.load(Relaxed) + own(), watch);
            let outcome = self.searcher.shortest_unless(start, query, &gives_way, watch);
            self.spent_micros.fetch_add(own(), Relaxed);
            match outcome {
                Ok(outcome) => return outcome,
                Err(lower_bound) if self.build(watch).is_err() && watch.expired() => {
                    return Outcome::Stopped { lower_bound };
                }
                Err(_) => {}
            }
        }
    }

    fn is_table_due(&self, spent_micros: u64, watch: &Watch) -> bool {
        let spent = spent_micros as f64 / 1e6;
        if spent < SURVEY_AFTER_SECONDS {
            return false;
        }
        let mut cost = self.cost.lock().unwrap_or_else(PoisonError::into_inner);
        if cost.is_none() {
            let forecast = DistanceMap::forecast(&self.space, watch.table_bytes(), watch);
            let seconds = forecast.map_or(f64::INFINITY, |size| size.states * STATE_SECONDS);
            *cost = (!watch.expired()).then_some(seconds);
        }
        let seconds = cost.unwrap_or(f64::INFINITY) / watch.limits.threads() as f64;
        // An unfinished table is lost.
        let is_in_time = |limit: std::time::Duration| {
            2.0 * seconds < limit.saturating_sub(watch.elapsed()).as_secs_f64()
        };
        spent >= BREAK_EVEN * seconds && watch.limits.time_limit().is_none_or(is_in_time)
    }

    /// Other questions wait meanwhile, at their next length.
    fn build(&self, watch: &Watch) -> Result<(), Stop> {
        let mut cost = self.cost.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(seconds) = cost.filter(|cost| cost.is_finite() && self.table.get().is_none())
        else {
            return Ok(());
        };
        self.searcher.drop_tables();
        let built = DistanceMap::build(&self.space.reversed(), None, watch.table_bytes(), watch);
        *cost = Some(match built {
            // Searches that are under way give way at once.
            Ok(_) => 0.0,
            Err(Stop::Memory) => f64::INFINITY,
            Err(_) => 4.0 * seconds,
        });
        built.map(|table| _ = self.table.set(table))
    }

    fn read(&self, table: &DistanceMap, start: &State, query: Query, watch: &Watch) -> Outcome {
        let Some(length) = table.distance(start) else { return Outcome::Exhausted };
        if let Some(most) = query.max_depth.filter(|&most| most < length) {
            return Outcome::Stopped { lower_bound: most + 1 };
        } else if query.all {
            let left = watch.limits.memory().saturating_sub(table.bytes() as u64);
            let mut limits = watch.limits.clone().with_memory(left);
            if let Some(limit) = limits.time_limit() {
                limits = limits.with_time_limit(limit.saturating_sub(watch.elapsed()));
            }
            return self.searcher.shortest(start, query, &limits.watch());
        }
        let (space, mut state) = (&*self.space, start.clone());
        let step = |left| {
            let mut children =
                (0..space.moves.len()).map(|index| (index, space.after(&state, index)));
            let nearer = children.find(|(_, child)| table.distance(child) == Some(left));
            let (index, child) = nearer.expect("a state has a child that is nearer to the goals");
            state = child;
            index
        };
        let word: Vec<_> = (0..length).rev().map(step).collect();
        assert!(space.is_solved_by(start, &word), "a solution failed its replay");
        Outcome::Solved(vec![word])
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::Limits;
    use crate::perm::testing::{distances_to_goals, first_solution, random_space, random_state};

    #[test]
    fn the_table_takes_over_and_gives_the_first_shortest_solution_or_proves_none() {
        let (limits, mut tabulated) = (Limits::default().with_threads(1).with_memory(64 << 20), 0);
        for seed in 0..80 {
            let (space, rng) =
                (random_space(seed), &mut rand_chacha::ChaCha8Rng::seed_from_u64(seed));
            let (distances, engine) =
                (distances_to_goals(&space), Shortest::new(space.clone().into()));
            engine.spent_micros.store(1 << 40, Relaxed);
            for start in (0..8).map(|_| random_state(&space, rng)) {
                let wanted = first_solution(&space, &distances, &start);
                let wanted = wanted.map_or(Outcome::Exhausted, |word| Outcome::Solved(vec![word]));
                let outcome = engine.shortest(&start, Query::default(), &limits.watch());
                assert_eq!(outcome, wanted, "seed {seed}");
            }
            tabulated += usize::from(engine.table.get().is_some());
        }
        assert!(tabulated > 60, "only {tabulated} spaces were tabulated");
    }
}
