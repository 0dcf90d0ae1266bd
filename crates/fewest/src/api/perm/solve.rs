//! `perm solve`.

use serde::{Deserialize, Serialize};

use super::Rules;
use crate::api::Error;
use crate::api::batch::Spread;
use crate::api::call::{Call, Reader};
use crate::api::error::Usage;
use crate::perm::{self, Algorithm, Listing, Position, Solutions, Solver};
use crate::{Limits, Status};

/// Find a shortest solution or a list of solutions, or prove that there is none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Solve {
    /// The puzzle and its rules.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub rules: Rules,
    /// A state, or moves that are applied to the solved state.
    #[cfg_attr(feature = "clap", arg(allow_hyphen_values = true))]
    #[cfg_attr(feature = "clap", arg(value_parser = super::positions::argument))]
    pub position: Option<String>,
    /// What to find.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub search: perm::Request,
    /// Lists, free moves, costs and orientations.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub listing: Listing,
    /// How many places may differ from the goal at the end, as in Kaggle's Santa 2023.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub num_wildcards: Option<usize>,
    /// Show the state after each move.
    #[cfg_attr(feature = "clap", arg(long))]
    pub steps: bool,
    /// Give the length of the solution, and leave out its moves.
    #[cfg_attr(feature = "clap", arg(long, conflicts_with_all = ["all", "steps"]))]
    pub length_only: bool,
    /// Outside a batch, give each solution of a list as an answer of its own, as soon as it is
    /// found, and then one that says whether the list is `complete`.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[cfg_attr(feature = "schema", schemars(skip))]
    pub stream: bool,
}

/// The answer to [`Solve`].
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Solved {
    /// What was found and proved.
    #[serde(flatten)]
    pub found: Solutions,
    /// If asked for, the states on the way, both ends included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<Position>>,
    /// At the end of a stream: how many solutions came before.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    pub listed: Option<usize>,
    /// Within a stream: the solution, of which nothing more is claimed.
    #[serde(skip)]
    pub entry: Option<Algorithm>,
    /// What was asked for.
    #[serde(skip)]
    pub search: perm::Request,
    /// Whether the list is more than [`all`](perm::Request::all) the shortest solutions.
    #[serde(skip)]
    pub is_list: bool,
}

impl Solve {
    pub(in crate::api) fn run(&self, call: Call<Solved>) -> Result<(), Error> {
        if self.length_only && self.is_list() {
            return Err(Usage::Conflict { reason: "--length-only takes no list" }.into());
        }
        let wrong = self.num_wildcards.unwrap_or(0);
        let is_plain =
            !(self.search.all || self.search.reach) && self.listing == Listing::default();
        if wrong > 0 && !is_plain {
            return Err(Usage::Conflict { reason: super::ONLY_PLAIN }.into());
        }
        let (solver, limits) = (self.rules.solver(call.session, call.limits)?, call.limits);
        if let Some(position) = self.position.as_ref().filter(|_| self.stream && !call.is_batch())
            && self.is_list()
        {
            let position = solver.puzzle().read(std::slice::from_ref(position))?;
            return call.answer_series(|emit| self.run_stream(&solver, &position, limits, emit));
        }
        let mut search = self.search;
        search.preview &= !call.is_batch();
        // Questions side by side would spend each other's time.
        let is_timed = search.beam.is_some() || call.limits.time_limit().is_some();
        let spread = if is_timed { Spread::Within } else { Spread::Shared };
        call.answer_each(solver.puzzle(), self.position.as_slice(), spread, |position, limits| {
            if wrong > 0 {
                let found = solver.solve_nearly(&position, &search, wrong, limits)?;
                return self.solved(&position, found.into());
            }
            if let Some(own) = self.as_asked(&position)? {
                let solver = perm::Solver::new(&position.puzzle, &own.rules.options)?;
                let search = perm::Request { max_depth: own.search.max_depth, ..search };
                return own
                    .solved(&position, solver.list(&position, &search, &own.listing, limits)?);
            }
            let may_look_up = self.length_only && self.listing == Listing::default();
            let found = match may_look_up.then(|| solver.known_length(&position, &search)).flatten()
            {
                Some(known) => known.into(),
                None => solver.list(&position, &search, &self.listing, limits)?,
            };
            self.solved(&position, found)
        })
    }

    /// The request for an entry of a ksolve+ file, where that asks for something of its own.
    fn as_asked(&self, position: &Position) -> Result<Option<Self>, perm::Error> {
        let Some(asked) = &position.asked else { return Ok(None) };
        let mut own = self.clone();
        let options = &mut own.rules.options;
        if options.has_goal() {
            let reason = "a ksolve+ file sets its own goals, so no other may be given";
            return Err(perm::Error::Conflict { reason });
        }
        options.goals.extend(asked.goal.clone());
        options.metric = options.metric.or(asked.metric);
        own.search.max_depth = self.search.max_depth.or(asked.max_depth);
        if !self.search.any && !self.is_list() {
            own.listing.slack = asked.slack;
        }
        Ok(Some(own))
    }

    fn is_list(&self) -> bool {
        self.listing.is_list() || (self.search.all && !self.listing.is_plain())
    }

    fn run_stream(
        &self,
        solver: &Solver,
        position: &Position,
        limits: &Limits,
        emit: &mut (dyn FnMut(Solved) -> bool + Send),
    ) -> Result<(), Error> {
        let (Self { search, listing, .. }, mut listed) = (self, 0);
        let mut each = |entry: Algorithm| {
            listed += 1;
            let found = Solutions::of(Status::Exact, entry.clone(), listing);
            emit(Solved { entry: Some(entry), ..self.bare(found) })
        };
        let found = if listing.sort {
            let mut found = solver.list(position, search, listing, limits)?;
            found.take_algorithms().into_iter().all(each);
            found
        } else {
            solver.list_each(position, search, listing, limits, &mut each)?
        };
        emit(Solved { listed: Some(listed), ..self.solved(position, found)? });
        Ok(())
    }

    fn bare(&self, found: Solutions) -> Solved {
        let (search, is_list) = (self.search, self.is_list());
        Solved { found, steps: None, listed: None, entry: None, search, is_list }
    }

    pub(super) fn solved(
        &self,
        position: &Position,
        mut found: Solutions,
    ) -> Result<Solved, Error> {
        if self.length_only {
            (found.solution.moves, found.solution.all) = (None, None);
        }
        let states = |first: Algorithm| {
            let start = if self.listing.inverse { &position.inverse()? } else { position };
            start.steps(&first.turns().map(str::to_owned).collect::<Vec<_>>(), self.search.reach)
        };
        let steps = found.first().filter(|_| self.steps).map(states).transpose()?;
        Ok(Solved { steps, ..self.bare(found) })
    }
}
