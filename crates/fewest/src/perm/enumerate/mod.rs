//! Many solutions, and solutions with free moves, costs or a choice of orientation.
//!
//! Each orientation, each pair of free moves and each part of a goal gives a start. All starts are
//! deepened side by side, and those of one space share its tables.

mod deepening;
mod horizon;
mod listing;
mod pass;
mod plan;
mod spelling;

use self::deepening::{End, Passes, Range};
pub use self::listing::{Algorithm, Details, Listing, Solutions};
pub(super) use self::plan::ListPlan;
use super::alg::Ease;
use super::compile::options::Request;
use super::puzzle::error::Error;
use super::puzzle::position::Position;
use super::solve::{Impasse, Solution};
use super::solver::Solver;
use super::space::State;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::{Limits, Status};

/// A list that is kept, and not passed on, may take one part in this many of the memory.
const LIST_SHARE: usize = 8;
/// What a move's name takes in a list, with the allocator's share and the list's JSON.
const NAME_BYTES: usize = 64;

impl Solver {
    /// As [`solve`](Self::solve), with what a [`Listing`] adds.
    ///
    /// A list is ordered by cost, by length and then in move order. In its solutions no neighbours
    /// merge or cancel, commuting neighbours come in one order only, and no shorter opening solves.
    ///
    /// ```
    /// use fewest::perm::{Listing, Options, Puzzle, Request, Solver};
    ///
    /// let cube = Puzzle::built_in("3x3x3")?;
    /// let (solver, mut listing) = (Solver::new(&cube, &Options::default())?, Listing::default());
    /// listing.up_to = Some(9);
    /// let sune = cube.position("R U R' U R U2 R'")?;
    /// let list = solver.list(&sune, &Request::default(), &listing, &Default::default())?;
    /// assert_eq!(list.algorithms().len(), 8);
    /// # Ok::<(), fewest::perm::Error>(())
    /// ```
    pub fn list(
        &self,
        position: &Position,
        request: &Request,
        listing: &Listing,
        limits: &Limits,
    ) -> Result<Solutions, Error> {
        if self.is_for_solve(request, listing) {
            return self.list_each(position, request, listing, limits, &mut |_| false);
        }
        let (mut all, mut room) = (Vec::new(), Some(limits.watch().table_bytes() / LIST_SHARE));
        let mut answer = self.list_each(position, request, listing, limits, &mut |entry| {
            room = room.and_then(|room| room.checked_sub((entry.moves.len() + 4) * NAME_BYTES));
            all.push(entry);
            room.is_some()
        })?;
        if (request.all || listing.is_list()) && answer.solution.status != Status::Impossible {
            if room.is_none() {
                answer.solution.status = Status::Bounded;
                answer.solution.reason = Some("the list does not fit the memory limit".into());
            }
            answer.hold(all, listing);
        }
        Ok(answer)
    }

    /// As [`list`](Self::list), but the solutions are not kept or sorted: each goes to `each` as it
    /// is found, until that returns false.
    pub fn list_each(
        &self,
        position: &Position,
        request: &Request,
        listing: &Listing,
        limits: &Limits,
        each: &mut (dyn FnMut(Algorithm) -> bool + Send),
    ) -> Result<Solutions, Error> {
        let is_adjusted = listing.has_free_moves() || listing.neutral;
        let conflict = match listing.count {
            Some(0) => Some("--count must be at least 1"),
            _ if request.any && !listing.is_plain() => {
                Some("--any takes no list, free moves, costs or --neutral")
            }
            _ if request.reach && is_adjusted => {
                Some("--reach takes neither free moves nor --neutral")
            }
            _ if listing.min_depth.zip(listing.up_to).is_some_and(|(least, most)| least > most) => {
                Some("--min-depth is greater than --up-to")
            }
            _ => None,
        };
        if let Some(reason) = conflict {
            return Err(Error::Conflict { reason });
        }
        let position = &if listing.inverse { position.inverse()? } else { position.clone() };
        let mut answer = if self.is_for_solve(request, listing) {
            let solution = self.solve(position, request, limits)?;
            let is_listed = request.all && solution.status != Status::Impossible;
            let complete = is_listed.then_some(solution.status == Status::Optimal);
            let answer =
                Solutions { solution, details: Details { complete, ..Details::default() } };
            answer.algorithms().into_iter().all(each);
            answer
        } else {
            let solver = if request.reach { self.whole()? } else { self };
            solver.enumerate(self.state_of(position)?, request, listing, limits, each)?
        };
        answer.details.inverse = listing.inverse.then_some(true);
        Ok(answer)
    }

    /// Whether the search for the shortest solutions in one space answers the question.
    fn is_for_solve(&self, request: &Request, listing: &Listing) -> bool {
        listing.is_plain() && (self.split.is_none() || request.any || request.reach)
    }

    fn enumerate(
        &self,
        state: &State,
        request: &Request,
        listing: &Listing,
        limits: &Limits,
        each: &mut (dyn FnMut(Algorithm) -> bool + Send),
    ) -> Result<Solutions, Error> {
        let (watch, is_list) = (limits.watch(), request.all || listing.is_list());
        let answer = |impasse: Impasse| Solutions::from(Solution::from(impasse));
        let plan = match ListPlan::of(self, listing, &watch)? {
            Ok(plan) => plan,
            Err(stop) => return Ok(concluded(None, (End::Stopped(stop), 0), listing, is_list)),
        };
        let starts = self.check_whole_group(state, &watch);
        let (starts, spaces) =
            match starts.and_then(|()| plan.starts(self, state, request.reach, &watch)) {
                Ok(starts) => starts,
                Err(impasse) => return Ok(answer(impasse)),
            };
        let limits = share_of(&watch, spaces);
        let watch = limits.watch();

        let ease = listing.sort.then(|| Ease::new(&self.puzzle.0)).transpose()?;
        let (mut deepening, mut first) = (Passes::new(&plan, &starts, &watch), None);
        let end = deepening.run(&range(request, listing), &mut |(word, number)| {
            let (start, name) = (&starts[number], |&i: &usize| self.space().moves[i].name.clone());
            let rotation = plan.holds.as_ref().map(|(holds, _)| &holds.all[start.hold].rotation);
            let turns = || word.iter().map(|&index| self.model.steps[index]).collect::<Vec<_>>();
            let entry = Algorithm {
                orientation: rotation.map(|rotation| rotation.names.clone()).unwrap_or_default(),
                before: plan.before[start.before].names.clone(),
                moves: word.iter().map(name).collect(),
                after: plan.after[start.after].names.clone(),
                cost: listing.cost.as_ref().map(|_| plan.spelling.cost(&word)),
                score: ease.as_ref().map(|ease| ease.score(&turns())),
            };
            first.get_or_insert_with(|| entry.clone());
            each(entry)
        });
        if end == End::Exhausted && first.is_none() && listing.min_depth.unwrap_or(0) == 0 {
            return Ok(answer(Impasse::Other(self.no_sequence())));
        }
        Ok(concluded(first, (end, deepening.lower_bound), listing, is_list))
    }
}

/// The limits of the tables of one of so many spaces, in the time that is left.
fn share_of(watch: &Watch, spaces: usize) -> Limits {
    let (limits, tables) = (watch.limits, watch.table_bytes());
    let own = (tables - tables / LIST_SHARE) / spaces.max(1);
    let left = limits.time_limit().map(|limit| limit.saturating_sub(watch.elapsed()));
    let limits = limits.clone().with_memory(limits.memory() - (tables - own) as u64);
    left.into_iter().fold(limits, Limits::with_time_limit)
}

fn range(request: &Request, listing: &Listing) -> Range {
    let Listing { up_to, slack, count, min_depth, .. } = *listing;
    let is_bounded = up_to.is_some() || slack.is_some();
    let only_shortest = request.all || (listing.sort && !is_bounded && count.is_none());
    Range {
        min_length: min_depth.unwrap_or(0),
        max_length: up_to.unwrap_or(usize::MAX),
        max_depth: request.max_depth.unwrap_or(usize::MAX),
        slack: slack.or(only_shortest.then_some(0)),
        slack_counts_short_ones: slack.is_some(),
        count: count.unwrap_or(if is_bounded || only_shortest { usize::MAX } else { 1 }),
    }
}

fn concluded(
    first: Option<Algorithm>,
    (end, lower_bound): (End, usize),
    listing: &Listing,
    is_list: bool,
) -> Solutions {
    let skips_short_ones = listing.min_depth.is_some_and(|least| least > 0);
    let stop = match end {
        End::Stopped(stop) => Some(stop),
        _ => (first.is_none() && !skips_short_ones).then_some(Stop::MaxDepth),
    };
    let status = match (stop, &first) {
        (Some(_), _) => Status::Bounded,
        (None, Some(_)) => Status::Optimal,
        (None, None) => Status::Exact,
    };
    let mut answer = match first {
        Some(first) => Solutions::of(status, first, listing),
        None => Solution::bare(status).into(),
    };
    answer.solution.lower_bound = stop.filter(|_| !skips_short_ones).map(|_| lower_bound);
    answer.solution.reason = stop.map(|stop| stop.to_string());
    answer.details.complete = is_list.then_some(matches!(end, End::Whole | End::Exhausted));
    answer
}
