//! Solving a puzzle, and what the answer proves.

use num_bigint::BigUint;
use serde::Serialize;

use super::moves::{Metric, Move};
use super::puzzle::{Pieces, Puzzle};
use super::tiles::Shelf;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::runtime::work::Work;
use crate::{Limits, Status};

/// The solutions that are listed unless a count is given. Blocks often have billions.
const USUAL_COUNT: u64 = 10_000;
/// A move as a string, and again on its way there.
pub(super) const BYTES_A_MOVE: usize = 128;
/// A cell of a board on the way, as a string and as a drawing.
const BYTES_A_CELL: usize = 16;

/// What is wanted of [`Solver::solve`], beyond one shortest solution.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// A good solution at once. A time limit is spent on shortening it.
    pub any: bool,
    /// Every shortest solution.
    pub all: bool,
    /// As `all`, but at most this many (default: 10,000).
    pub count: Option<u64>,
    /// The boards on the way.
    pub steps: bool,
    /// The work that the search took.
    pub stats: bool,
}

/// The answer of [`Solver::solve`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Solution {
    /// [`Status::Optimal`], [`Status::Impossible`] or [`Status::Bounded`].
    pub status: Status,
    /// The number of moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// The solution, each move as `PIECE:DIRECTIONS`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<String>>,
    /// What counts as one move.
    pub metric: Metric,
    /// When bounded: no solution is shorter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u64>,
    /// Why there is no solution, or which limit stopped the proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// For impossible tiles: two whose exchange would make the board solvable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swap: Option<[u16; 2]>,
    /// For impossible blocks: how many positions can be reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<u64>,
    /// If asked for: the shortest solutions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub all: Option<Vec<Vec<String>>>,
    /// Whether `all` has every one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    /// How many there are, if that is known, as a decimal string.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(pattern(r"^\d+$")))]
    pub shortest: Option<String>,
    /// If asked for: the boards on the way, both ends included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<String>>,
    /// If asked for: the positions that the search generated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
}

/// The answer of [`Solver::prepare`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Prepared {
    /// [`Status::Exact`], or [`Status::Bounded`] if the limits allow no tables.
    pub status: Status,
    /// The tiles in each group of the first partition. Empty if the board needs no tables.
    pub groups: Vec<usize>,
    /// The memory that the tables take.
    pub bytes: u64,
    /// When `Bounded`: the limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// What an engine is to look for.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Any,
    Shortest,
    /// At most this many.
    All(usize),
}

/// What an engine has found.
pub(super) enum Outcome {
    /// At least one shortest solution, and how many there are if that was asked and is known.
    Shortest(Vec<Vec<Move>>, Option<BigUint>),
    Impossible {
        reason: String,
        swap: Option<[u16; 2]>,
        states: Option<u64>,
    },
    /// Without a stop, no proof was asked for.
    Bounded {
        best: Option<Vec<Move>>,
        lower_bound: usize,
        stop: Option<Stop>,
    },
}

/// Solves puzzles, and keeps the tables that it builds for the next ones. Threads may share it.
#[derive(Default)]
pub struct Solver(pub(super) Shelf);

impl Solver {
    /// Finds a shortest solution, or the reason why there is none.
    pub fn solve(&self, puzzle: &Puzzle, request: &Request, limits: &Limits) -> Solution {
        let watch = &limits.watch();
        let wanted = if request.all || request.count.is_some() {
            let count = request.count.unwrap_or(USUAL_COUNT).try_into().unwrap_or(usize::MAX);
            // Few solutions have more than 200 moves.
            Wanted::All(count.min(watch.table_bytes() / (200 * BYTES_A_MOVE)).max(1))
        } else if request.any {
            Wanted::Any
        } else {
            Wanted::Shortest
        };
        let (outcome, nodes) = match &puzzle.pieces {
            Pieces::Tiles(tiles) => tiles.solve(puzzle.slides(), wanted, &self.0, watch),
            Pieces::Blocks(blocks) => blocks.solve(puzzle.metric, wanted, watch),
        };

        let mut solution = Solution::new(puzzle.metric, request.stats.then_some(nodes));
        let best = match outcome {
            Outcome::Shortest(mut all, number) => {
                solution.status = Status::Optimal;
                if matches!(wanted, Wanted::All(_)) {
                    let written = puzzle.write_all(&all, watch);
                    solution.complete = Some(number == Some(written.len().into()));
                    solution.shortest = number.map(|number| number.to_string());
                    solution.all = Some(written);
                }
                Some(all.swap_remove(0))
            }
            Outcome::Impossible { reason, swap, states } => {
                return Solution {
                    status: Status::Impossible,
                    reason: Some(reason),
                    swap,
                    states,
                    ..solution
                };
            }
            Outcome::Bounded { best, lower_bound, stop } => {
                solution.lower_bound = Some(lower_bound as u64);
                solution.reason =
                    Some(stop.map_or_else(|| "No proof was asked for.".to_owned(), Stop::reason));
                best
            }
        };
        if let Some(moves) = best {
            let held = self.0.bytes();
            solution.steps = request.steps.then(|| puzzle.boards(&moves, held, watch)).flatten();
            solution.length = Some(moves.len() as u64);
            solution.moves = Some(puzzle.replay(&moves, |_| {}));
        }
        solution
    }

    /// Builds the largest tables for the puzzle's goal and metric that fit the limits, and stores
    /// them if those name a folder. Blocks need none.
    pub fn prepare(&self, puzzle: &Puzzle, limits: &Limits) -> Prepared {
        let built = match &puzzle.pieces {
            Pieces::Tiles(tiles) => self.0.largest(&tiles.goal, puzzle.slides(), &limits.watch()),
            Pieces::Blocks(_) => Ok(None),
        };
        let (status, (groups, bytes), reason) = match built {
            Ok(tables) => (Status::Exact, tables.unwrap_or_default(), None),
            Err(stop) => (Status::Bounded, Default::default(), Some(stop.reason())),
        };
        Prepared { status, groups, bytes: bytes as u64, reason }
    }
}

/// After a limit has ended the search, these go on until their [`Work`] first polls. The steps are
/// scaled so that this is about a tenth of a second.
impl Puzzle {
    fn write_all(&self, all: &[Vec<Move>], watch: &Watch) -> Vec<Vec<String>> {
        let (mut work, mut written) = (Work::unlimited(watch), Vec::new());
        for moves in all {
            written.push(self.replay(moves, |_| {}));
            if work.step(moves.len() / 4).is_err() {
                break;
            }
        }
        written
    }

    /// The boards on the way, both ends included, if they fit beside `held` bytes.
    fn boards(&self, moves: &[Move], held: usize, watch: &Watch) -> Option<Vec<String>> {
        let (mut work, cells) = (Work::unlimited(watch), self.grid().cells());
        let bytes = moves.len() as f64 * (cells * BYTES_A_CELL + BYTES_A_MOVE) as f64;
        let mut boards = watch.fits(held as f64 + bytes).map(|()| vec![self.to_string()]);
        self.replay(moves, |board| {
            if let Ok(so_far) = &mut boards {
                so_far.push(board.to_string());
                if let Err(stop) = work.step(cells / 32) {
                    boards = Err(stop);
                }
            }
        });
        let why = |stop| if stop == Stop::Memory { "memory" } else { "time" };
        let note = |stop| format!("the boards on the way are left out, for lack of {}", why(stop));
        boards.map_err(|stop| watch.notice(note(stop))).ok()
    }
}

impl Solution {
    fn new(metric: Metric, nodes: Option<u64>) -> Self {
        Self {
            status: Status::Bounded,
            length: None,
            moves: None,
            metric,
            lower_bound: None,
            reason: None,
            swap: None,
            states: None,
            all: None,
            complete: None,
            shortest: None,
            steps: None,
            nodes,
        }
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
