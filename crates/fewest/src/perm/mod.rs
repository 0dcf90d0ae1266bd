//! Permutation puzzles: cubes, pancakes, Magic Squares, or any that a definition describes.
//!
//! Text becomes a [`Puzzle`] and its [`Position`]s. A [`Solver`] fixes the moves, the metric and
//! the goal, and keeps its tables from one question to the next.
//!
//! ```
//! use fewest::perm::{Options, Puzzle, Request, Solver};
//!
//! let cube = Puzzle::built_in("3x3x3")?;
//! let solver = Solver::new(&cube, &Options::default())?;
//! let position = cube.position("R U R' F2")?;
//! let solution = solver.solve(&position, &Request::default(), &fewest::Limits::default())?;
//! assert_eq!(solution.moves.unwrap(), ["F2", "R", "U'", "R'"]);
//! # Ok::<(), fewest::perm::Error>(())
//! ```

// From text to a state space, and the engines, which know only that space.
mod census;
mod compile;
mod group;
mod optimal;
mod pattern_db;
mod puzzle;
mod space;
mod staged;

// The questions that a `Solver` answers.
mod alg;
mod cases;
mod cycles;
mod draw;
mod enumerate;
mod explore;
mod find;
mod info;
mod nearly;
mod prepare;
mod retrace;
mod scramble;
mod shortest;
mod solve;
mod solver;
mod table;
mod union;
mod verify;
mod via;

#[cfg(test)]
mod samples;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

#[cfg(not(target_family = "wasm"))]
pub use crate::runtime::store::cache;
pub use alg::{Alg, Lengths};
pub use cases::{Case, CaseOptions};
pub use census::{Carrier, Census, ExploreError, ExploreOptions, Shard};
pub use compile::options::{Options, Request};
pub use cycles::Cycle;
pub use enumerate::{Algorithm, Details, Listing, Solutions};
pub use find::Found;
pub use group::{Fault, Obstacle};
pub use info::{Info, Orbit, SetInfo};
pub use pattern_db::TableInfo;
pub use prepare::Prepared;
pub use puzzle::Puzzle;
pub use puzzle::builtin::{BuiltIn, built_ins};
pub use puzzle::error::Error;
pub use puzzle::metric::Metric;
pub use puzzle::position::{Pieces, Position};
pub use puzzle::positions::{Record, Records};
pub use scramble::{Scramble, ScrambleOptions};
pub use solve::Solution;
pub use solver::Solver;
pub use table::{DistanceTable, TableError, TableOptions};
pub use verify::Verdict;
