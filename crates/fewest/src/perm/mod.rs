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

// From text to a checked puzzle, and back.
mod builtin;
mod definition;
mod error;
mod facelets;
mod notation;
mod pattern;
mod position;
mod positions;
mod puzzle;
mod read;
mod write;

// From a puzzle and its options to a state space, and the questions about it.
mod goals;
mod info;
mod invariants;
mod metric;
mod model;
mod options;
mod orientation;
mod solve;
mod solver;
mod verify;

// The engines, which know only the state space.
mod deep;
mod explore;
mod group;
mod quick;
mod search;
mod sequences;
mod space;
mod symmetry;
mod transform;

#[cfg(test)]
mod samples;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use builtin::{BuiltIn, built_ins};
pub use deep::TableInfo;
#[cfg(not(target_family = "wasm"))]
pub use deep::store::cache;
pub use error::Error;
pub use explore::{Census, ExploreError, ExploreOptions};
pub use group::{Fault, Obstacle};
pub use info::{Info, Orbit, SetInfo};
pub use metric::Metric;
pub use options::{Options, Request};
pub use position::{Pieces, Position};
pub use positions::{Record, Records};
pub use puzzle::Puzzle;
pub use solve::Solution;
pub use solver::{Scramble, Solver};
pub use verify::Verdict;
