//! Any solution soon: how the time is shared between a glance for the shortest and the quick methods.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::Question;
use crate::Limits;
use crate::perm::optimal::Outcome;
use crate::perm::staged::{Effort, Quick, Wish};

/// How long a request for any solution looks for a shortest one, at least.
const GLANCE: Duration = Duration::from_millis(30);
/// A shorter glance would prove next to nothing.
const LEAST_GLANCE: Duration = Duration::from_millis(2);
/// After so many glances in a row have failed, a batch is taken to be out of their reach.
const MISSES: usize = 8;

/// What the quick solutions of one space share.
#[derive(Default)]
pub(in crate::perm) struct QuickEngine {
    quick: OnceLock<Quick>,
    /// The depth at which the last glance that failed was stopped, or 0.
    reach: AtomicUsize,
    /// The glances that have failed since one succeeded.
    misses: AtomicUsize,
}

impl Question<'_> {
    /// What the glance found or proved, and a solution if it found none.
    ///
    /// Once a glance has failed, later positions get their quick solution first. Its length shows
    /// whether a whole glance is worth it, which on a batch of random cubes would take all the time.
    pub(super) fn any(
        &self,
        for_search: &Limits,
        for_quick: &Limits,
    ) -> (Outcome, Option<Vec<usize>>) {
        let (limit, QuickEngine { reach, misses, .. }) =
            (self.watch.limits.time_limit(), &self.engines.quick);
        let mut time = limit.map_or(GLANCE, |limit| (limit / 10).max(GLANCE).min(limit / 2));
        let brief = || self.quick(Effort::Brief, None, &self.in_time_left(for_quick));
        let (earlier, mut word) = (reach.load(Relaxed), None);
        if earlier > 0 {
            word = brief();
            let longest = earlier + if misses.load(Relaxed) < MISSES { earlier / 2 } else { 2 };
            if word.as_ref().is_some_and(|word| word.len() > longest) {
                time = time.min(self.watch.elapsed() / 2);
            }
        }
        let outcome = if time < LEAST_GLANCE && word.is_some() {
            Outcome::Stopped { lower_bound: 1 }
        } else {
            misses.fetch_add(1, Relaxed);
            self.search(&for_search.clone().with_time_limit(time).watch())
        };
        let Outcome::Stopped { lower_bound } = outcome else {
            misses.store(0, Relaxed);
            return (outcome, None);
        };
        reach.fetch_max(lower_bound, Relaxed);
        if earlier == 0 {
            word = brief();
        }
        let is_open = word.as_ref().is_none_or(|word| word.len() > lower_bound);
        if limit.is_some() && self.request.beam.is_none() && is_open {
            let limits = self.in_time_left(for_quick);
            let better = self.quick(Effort::UntilLimit, word.as_deref(), &limits);
            word = word.into_iter().chain(better).min_by_key(Vec::len);
        }
        (outcome, word)
    }

    /// A quick solution, no longer than `known` or than the moves that gave the position, undone.
    pub(super) fn quick(
        &self,
        effort: Effort,
        known: Option<&[usize]>,
        limits: &Limits,
    ) -> Option<Vec<usize>> {
        let (watch, start) = (limits.watch(), self.starts.first()?);
        let known = match known {
            Some(word) => Some(word.iter().map(|&step| (step, false)).collect()),
            None => self.solver.retrace(self.position, self.request.reach),
        };
        if self.engines.quick.quick.get().is_none() && !Quick::fits(self.space, &watch) {
            return None;
        }
        let quick = self
            .engines
            .quick
            .quick
            .get_or_init(|| Quick::through(self.space, &self.solver.stages));
        let wish = Wish { effort, known: known.as_deref(), beam: self.request.beam };
        let word =
            self.solver.with_group(self.space, |group| quick.solve(group, start, wish, &watch));
        word.filter(|word| self.allows(word.len()))
    }
}
