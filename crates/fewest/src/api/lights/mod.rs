//! The `lights` commands.

mod boards;
mod presses;

use serde::{Deserialize, Serialize};

pub use self::boards::Boards;
pub use self::presses::Presses;
use super::batch::Spread;
use super::call::Call;
use super::error::{Error, Usage};
use super::fields::{seed_or_fresh, text_or_file};
use crate::lights::{self, Census, Difficulty, Puzzle, Solution, Verdict};

pub(super) const SPREAD_OF_ROWS: Spread = Spread::Across;

/// Find the fewest presses, or the reason why there is no solution.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Solve {
    /// The board and its rules.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub boards: Boards,
    /// Return any solution, at once.
    #[cfg_attr(feature = "clap", arg(long))]
    pub any: bool,
    /// Count and list every solution with the fewest presses.
    #[cfg_attr(feature = "clap", arg(long))]
    pub all: bool,
    /// As --all, but list only the first N.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub count: Option<u64>,
}

/// The answer to [`Solve`].
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Solved {
    /// What was found and proved.
    #[serde(flatten)]
    pub solution: Solution,
    /// The board under its rules.
    #[serde(skip)]
    pub puzzle: Puzzle,
    /// Whether any solution was asked for, so that an unproved one is a full answer.
    #[serde(skip)]
    pub any: bool,
}

impl Solve {
    pub(super) fn run(&self, call: Call<Solved>) -> Result<(), Error> {
        let all = self.all || self.count.is_some();
        if all && self.any {
            let reason = "ask for the solutions with the fewest presses or for any one, not both";
            return Err(Usage::Conflict { reason }.into());
        }
        let (rules, any) = (self.boards.rules(call.session)?, self.any);
        call.answer_each(&*rules, self.boards.board.as_slice(), Spread::Across, |puzzle, limits| {
            let solution = if all {
                puzzle.solve_all(self.count, limits)
            } else if any {
                puzzle.solve_any(limits)
            } else {
                puzzle.solve(limits)
            };
            Ok(Solved { solution, puzzle, any })
        })
    }
}

/// Count the solvable boards of a shape by their fewest presses.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Explore {
    /// The board and its rules.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub boards: Boards,
}

impl Explore {
    pub(super) fn run(&self, call: Call<Census>) -> Result<(), Error> {
        let rules = self.boards.rules(call.session)?;
        let shape = self.boards.shape(&rules, &call);
        call.answer_each(&*rules, shape.as_slice(), Spread::Across, |puzzle, limits| {
            Ok(puzzle.explore(limits))
        })
    }
}

/// Show the rank, the share of boards that are solvable and the quiet patterns.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Info {
    /// The board and its rules.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub boards: Boards,
}

impl Info {
    pub(super) fn run(&self, call: Call<lights::Info>) -> Result<(), Error> {
        let rules = self.boards.rules(call.session)?;
        let shape = self.boards.shape(&rules, &call);
        call.answer_each(&*rules, shape.as_slice(), Spread::Across, |puzzle, limits| {
            Ok(puzzle.info(limits))
        })
    }
}

/// Make random solvable boards of a shape, none of them twice.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Scramble {
    /// The board and its rules.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub boards: Boards,
    /// How many boards (default: 1).
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(value_parser = clap::value_parser!(u64).range(1..)))]
    pub count: Option<u64>,
    /// The same seed gives the same boards (default: a new one each time).
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
    /// Only boards whose shortest solution has this many presses, or a number in a range: 3-8.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", visible_alias = "length"))]
    pub presses: Option<Presses>,
    /// Only boards that have just one solution with the fewest presses.
    #[cfg_attr(feature = "clap", arg(long))]
    pub unique: bool,
}

/// One answer to [`Scramble`].
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Scrambled {
    /// The board that was made.
    #[serde(flatten)]
    pub scramble: lights::Scramble,
    /// Whether boards of one row, on neighbouring lines of a file, would be read as one board.
    #[serde(skip)]
    pub rows_run_on: bool,
}

impl Scramble {
    pub(super) fn run(&self, call: Call<Scrambled>) -> Result<(), Error> {
        if call.is_batch() {
            let reason = "scramble takes one shape, as in off:5x5; leave out --input";
            return Err(Usage::Conflict { reason }.into());
        }
        let rules = self.boards.rules(call.session)?;
        let shape = self.boards.shape(&rules, &call).ok_or(Usage::NoShape)?;
        let (shape, seed) = (rules.read(&shape)?, seed_or_fresh(self.seed));
        let presses = self.presses.as_ref().map(Presses::range).transpose()?;
        let mut series = shape.series(seed, Difficulty { presses, unique: self.unique });
        let (limits, rows_run_on) = (call.limits, shape.has_buttons_on_board());
        call.answer_series(|emit| {
            let boards = (0..self.count.unwrap_or(1)).map_while(|_| series.next(limits));
            _ = boards.map(|scramble| Scrambled { scramble, rows_run_on }).all(emit);
            Ok(())
        })
    }
}

/// Check that some presses solve a board.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Verify {
    /// The board and its rules.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub boards: Boards,
    /// How often each button is pressed, written like a board; @FILE reads it from a file.
    #[cfg_attr(feature = "clap", arg(long, value_name = "PRESSES"))]
    pub solution: Option<String>,
}

impl Verify {
    pub(super) fn run(&self, call: Call<Verdict>) -> Result<(), Error> {
        let presses = self.solution.as_deref().map(text_or_file).transpose()?;
        let rules = self.boards.rules(call.session)?;
        call.answer_each(&*rules, self.boards.board.as_slice(), Spread::Across, |puzzle, _| {
            Ok(puzzle.verify(presses.as_ref().ok_or(Usage::NoSolution)?)?)
        })
    }
}
