//! The `slide` commands.

mod boards;

use serde::{Deserialize, Serialize};

pub use self::boards::Boards;
use self::boards::{solver, spread};
use super::batch::Spread;
use super::call::Call;
use super::error::{Error, Usage};
use super::fields::{seed_or_fresh, text_or_file};
use crate::slide::{self, Census, Prepared, Puzzle, Solution, Verdict};

/// The tables of one row are large, and may serve the next.
pub(super) const SPREAD_OF_ROWS: Spread = Spread::Within;

/// Find a shortest solution, or the reason why there is none.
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
    /// A good solution at once, on a board of any size; a time limit is spent on shortening it.
    #[cfg_attr(feature = "clap", arg(long))]
    pub any: bool,
    /// List every shortest solution, up to 10,000.
    #[cfg_attr(feature = "clap", arg(long))]
    pub all: bool,
    /// List up to this many shortest solutions.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(value_parser = clap::value_parser!(u64).range(1..)))]
    pub count: Option<u64>,
    /// Show the board after each move.
    #[cfg_attr(feature = "clap", arg(long))]
    pub steps: bool,
    /// Say how many positions the search generated.
    #[cfg_attr(feature = "clap", arg(long))]
    pub stats: bool,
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
        let &Self { any, all, count, steps, stats, .. } = self;
        if any && (all || count.is_some()) {
            return Err(Usage::Conflict {
                reason: "--any gives one solution; leave out --all and --count",
            }
            .into());
        }
        let (rules, solver) = (self.boards.rules()?, solver(call.session)?);
        let request = slide::Request { any, all, count, steps, stats };
        call.answer_each(&rules, self.boards.board.as_slice(), spread(&rules), |puzzle, limits| {
            Ok(Solved { solution: solver.solve(&puzzle, &request, limits), puzzle, any })
        })
    }
}

/// Count the positions by their distance from a board, and find the hardest start.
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
    /// List up to N of the positions farthest from the board, and N of those hardest to solve.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1"))]
    pub antipodes: Option<u64>,
    /// Count no further than this distance.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_depth: Option<u64>,
}

impl Explore {
    pub(super) fn run(&self, call: Call<Census>) -> Result<(), Error> {
        let rules = self.boards.rules()?;
        let board = self.boards.or_usual(&rules, &call);
        let spread = if rules.has_tiles() { Spread::Within } else { Spread::Across };
        call.answer_each(&rules, board.as_slice(), spread, |puzzle, limits| {
            Ok(puzzle.explore(self.max_depth, self.antipodes, limits))
        })
    }
}

/// Show how a board is read, how many positions it reaches, and whether it can be solved.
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
    pub(super) fn run(&self, call: Call<slide::Info>) -> Result<(), Error> {
        let rules = self.boards.rules()?;
        let board = self.boards.or_usual(&rules, &call);
        call.answer_each(&rules, board.as_slice(), Spread::Across, |puzzle, limits| {
            Ok(puzzle.info(limits))
        })
    }
}

/// Make random solvable boards, or levels of an exact length.
///
/// Tiles take the size of the board. Blocks are rearranged from the board given; with none,
/// Klotski and Rush Hour get new pieces.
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
    /// Only boards whose shortest solution has exactly this many moves.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub length: Option<u64>,
}

impl Scramble {
    pub(super) fn run(&self, call: Call<slide::Scramble>) -> Result<(), Error> {
        let (rules, solver, limits) = (self.boards.rules()?, solver(call.session)?, call.limits);
        let board = self.boards.board.clone().or(rules.usual_board().filter(|_| rules.has_tiles()));
        let like = board.map(|board| rules.read(&board)).transpose()?;
        let series = slide::Series {
            seed: seed_or_fresh(self.seed),
            count: self.count.unwrap_or(1),
            length: self.length,
        };
        call.answer_series(|emit| {
            Ok(solver.scramble(&rules, like.as_ref(), &series, limits, emit)?)
        })
    }
}

/// Check that some moves solve a board.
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
    /// The moves, such as "5:U 8:L"; @FILE reads them from a file.
    #[cfg_attr(feature = "clap", arg(long, value_name = "MOVES"))]
    pub solution: Option<String>,
}

impl Verify {
    pub(super) fn run(&self, call: Call<Verdict>) -> Result<(), Error> {
        let moves = self.solution.as_deref().map(text_or_file).transpose()?;
        let rules = self.boards.rules()?;
        call.answer_each(&rules, self.boards.board.as_slice(), Spread::Across, |puzzle, _| {
            Ok(puzzle.verify(moves.as_ref().ok_or(Usage::NoSolution)?)?)
        })
    }
}

/// Build and store the largest tables for tiles of a size that fit the memory.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Prepare {
    /// The size, and the rules that the tables are for.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub boards: Boards,
}

impl Prepare {
    pub(super) fn run(&self, call: Call<Prepared>) -> Result<(), Error> {
        let (rules, solver) = (self.boards.rules()?, solver(call.session)?);
        if !rules.has_tiles() {
            return Err(
                Usage::Conflict { reason: "only tiles have tables; blocks need none" }.into()
            );
        }
        let board = self.boards.or_usual(&rules, &call);
        call.answer_each(&rules, board.as_slice(), Spread::Within, |puzzle, limits| {
            Ok(solver.prepare(&puzzle, limits))
        })
    }
}
