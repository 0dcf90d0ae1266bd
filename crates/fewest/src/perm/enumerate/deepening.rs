//! The passes of one list: each cost in turn, and for each cost each length.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::horizon;
use super::pass::{Hit, ListPass};
use super::plan::{ListPlan, Start, lock};
use crate::perm::optimal::{Outlook, Prospect, least_order};
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;

/// A pass of fewer nodes, some milliseconds, is not split.
const SMALL_PASS: f64 = 300_000.0;
/// Enough parts to keep the threads level, and to pass solutions on soon after they are found.
const MOST_PARTS: usize = 1000;
/// The work for pattern databases is split into parts of about this many seconds.
const PART_SECONDS: f64 = 10.0;
/// From this length on, or after a pass this large among illegal states, a list is checked once
/// for being finite.
const LONG: usize = 24;
const MANY_NODES: u64 = 2_000_000;

/// Which solutions are wanted.
pub(super) struct Range {
    pub(super) min_length: usize,
    /// Longer ones are not part of the list.
    pub(super) max_length: usize,
    /// Longer ones are, but are not to be looked for.
    pub(super) max_depth: usize,
    /// What may be spent beyond the least cost; of all solutions, or only of those long enough.
    pub(super) slack: Option<usize>,
    pub(super) slack_counts_short_ones: bool,
    pub(super) count: usize,
}

/// Why a list ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    /// It has all that the range holds.
    Whole,
    /// It has all solutions of any length.
    Exhausted,
    /// No more are wanted.
    Enough,
    Stopped(Stop),
}

pub(super) struct Passes<'a> {
    plan: &'a ListPlan,
    starts: &'a [Start],
    watch: &'a Watch<'a>,
    /// The starts that are not known to have no solution.
    open: Vec<usize>,
    /// The share of all sequences that got as far as the tables in the last pass, and its work.
    survival: f64,
    nodes: u64,
    /// The length of the last pass, once all up to it are sure to come.
    last: Option<usize>,
    /// No solution of the lengths that are searched is shorter.
    pub(super) lower_bound: usize,
}

impl<'a> Passes<'a> {
    pub(super) fn new(plan: &'a ListPlan, starts: &'a [Start], watch: &'a Watch) -> Self {
        let open = (0..starts.len()).collect();
        Self { plan, starts, watch, open, survival: 1.0, nodes: 0, last: None, lower_bound: 0 }
    }

    pub(super) fn run(&mut self, range: &Range, emit: &mut (dyn FnMut(Hit) -> bool + Send)) -> End {
        let costs = || self.plan.spelling.costs.iter().copied();
        let (least, most) = (costs().min().unwrap_or(1), costs().max().unwrap_or(1));
        let unit = costs().fold(0, num_integer::gcd).max(1);
        let (mut left, mut cheapest, mut longest) = (range.count, None::<usize>, None);
        // Whether a length of the range was passed over, which spoils the order from then on.
        let mut is_cut = false;
        for cost in (0usize..).step_by(unit) {
            let lengths = cost.div_ceil(most)..=cost / least;
            if cheapest.is_none() {
                self.lower_bound = *lengths.start();
            }
            let is_dear = cheapest.zip(range.slack).is_some_and(|(c, slack)| cost - c > slack);
            let is_over = is_dear || *lengths.start() > range.max_length;
            let has_bans = self.starts.iter().any(|s| !s.engine.lister.space.bans.is_empty());
            let is_long = *lengths.end() >= LONG || has_bans && self.nodes > MANY_NODES;
            if longest.is_none() && is_long && !(is_over && cheapest.is_some()) {
                longest = Some(horizon::longest(self.starts, &self.plan.spelling, self.watch));
            }
            let last = longest.flatten().unwrap_or(usize::MAX);
            let end = if self.open.is_empty() || *lengths.start() > last {
                Some(End::Exhausted)
            } else {
                is_over.then_some(End::Whole)
            };
            let is_past = end.is_none() && *lengths.start() > range.max_depth;
            if let Some(end) = end.or(is_past.then_some(End::Whole)) {
                return if is_cut || is_past { End::Stopped(Stop::MaxDepth) } else { end };
            }
            for length in lengths.take_while(|&length| length <= range.max_length.min(last)) {
                let is_short = length < range.min_length;
                if length > range.max_depth {
                    is_cut = true;
                    break;
                } else if is_short
                    && length > 0
                    && !(range.slack_counts_short_ones && cheapest.is_none())
                {
                    continue;
                }
                let by_slack =
                    cheapest.zip(range.slack).map(|(c, slack)| c.saturating_add(slack) / least);
                let bound = range.max_length.min(by_slack.unwrap_or(usize::MAX));
                let is_known = bound < usize::MAX && range.count == usize::MAX && least == most;
                self.last = is_known.then_some(bound.min(range.max_depth));
                let mut goes_on = true;
                let passed =
                    self.pass((length, cost), if is_short { 1 } else { left }, &mut |hit| {
                        if !is_short || range.slack_counts_short_ones {
                            cheapest.get_or_insert(cost);
                        }
                        if !is_short {
                            left -= 1;
                            goes_on = emit(hit) && left > 0;
                        }
                        goes_on && !is_short
                    });
                if !goes_on {
                    return if is_cut { End::Stopped(Stop::MaxDepth) } else { End::Enough };
                } else if let Err(stop) = passed {
                    return End::Stopped(stop);
                }
            }
        }
        unreachable!("the costs do not run out")
    }

    fn pass(
        &mut self,
        (length, cost): (usize, usize),
        wanted: usize,
        emit: &mut (dyn FnMut(Hit) -> bool + Send),
    ) -> Result<(), Stop> {
        let (starts, spelling, watch) = (self.starts, &self.plan.spelling, self.watch);
        let lister = |number: usize| &starts[number].engine.lister;
        if length == 0 {
            let mut solved = self.open.clone();
            solved.retain(|&number| lister(number).space.goals.contains(&starts[number].state));
            solved.dedup_by_key(|number| starts[*number].hold);
            self.open.retain(|&n| solved.iter().all(|&s| starts[s].hold != starts[n].hold));
            solved.into_iter().all(|number| emit((Vec::new(), number)));
            return Ok(());
        }
        watch.poll()?;
        let least = spelling.costs.iter().min().unwrap_or(&1);
        let automaton = &*self.plan.automaton(cost - length * least);
        let mut outlooks: Vec<(usize, Outlook)> = Vec::new();
        let (mut live, mut sequences, mut seconds) = (Vec::new(), 0.0, 0.0);
        let mut is_too_far = false;
        for number in self.open.clone() {
            let is_alike =
                |other: usize| Arc::ptr_eq(&starts[other].engine, &starts[number].engine);
            let known =
                outlooks.iter().position(|&(other, _)| is_alike(other)).unwrap_or_else(|| {
                    let alike = self.open.iter().filter(|&&other| is_alike(other)).count() as f64;
                    // A pass that finds the one solution that is wanted ends early.
                    let alike = if wanted == 1 { alike / 2.0 } else { alike };
                    let outlook = lister(number).prepare(
                        (automaton, length, self.last),
                        (alike, self.survival),
                        watch,
                    );
                    outlooks.push((number, outlook));
                    outlooks.len() - 1
                });
            let outlook = outlooks[known].1;
            match lister(number).prospect(&starts[number].state, length) {
                Prospect::Never => self.open.retain(|&other| other != number),
                Prospect::TooFar => is_too_far = true,
                Prospect::NotNow => {}
                Prospect::Open => {
                    live.push((number, outlook.database_seconds.is_some()));
                    sequences += outlook.sequences;
                    seconds += outlook.database_seconds.unwrap_or(0.0);
                }
            }
        }
        if live.is_empty() {
            self.survival = if is_too_far { 0.0 } else { self.survival };
            return Ok(());
        }

        let expected = (sequences * self.survival).max(3.0 * self.nodes as f64);
        let (parts, threads) = match (seconds > 0.0, expected < SMALL_PASS) {
            // Pattern databases share out their own work. One solution needs no early word.
            (true, _) if wanted == 1 && live.len() == 1 => (1, 1),
            (true, _) if wanted == 1 => (2, 1),
            (true, _) => (((seconds / PART_SECONDS) as usize).clamp(1, MOST_PARTS / 10), 1),
            (false, true) => (1, 1),
            (false, false) => {
                (((expected / 20_000.0) as usize).min(MOST_PARTS), watch.limits.threads())
            }
        };
        let _turn = (threads > 1).then(|| lock(&self.plan.turn));
        // With illegal states, commuting moves are tried in both orders, and the first is kept.
        let (space, mut seen) = (&lister(live[0].0).space, FxHashSet::default());
        let wanted = if space.bans.is_empty() || wanted == 1 { wanted } else { usize::MAX };
        let pass = ListPass { starts, live, spelling, automaton, length, cost, wanted, watch };
        let [nodes, edge_nodes] = pass.run((parts, threads), &mut |hit| {
            let is_new = space.bans.is_empty() || seen.insert(least_order(space, hit.0.clone()));
            !is_new || emit(hit)
        })?;
        if sequences > pass.live.len() as f64 {
            self.survival = edge_nodes as f64 / sequences;
        }
        self.nodes = nodes;
        Ok(())
    }
}
