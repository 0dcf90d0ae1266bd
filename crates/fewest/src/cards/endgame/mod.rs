//! Open-hand endgames for two or three players.
//!
//! [`Game`] holds the rules of turn-taking in plain code. The solver behind it is a depth-first
//! search (`and_or`) over numbered sub-hands (`deal`), with a `transposition` table and tests for
//! wins that need no search (`static_win`, `matching_bound`). For a hard deal a value `network`,
//! trained by `self_play`, orders the moves, and guesses which lines need no proof yet.

mod and_or;
mod answer;
mod deal;
mod dominance;
mod game;
mod margins;
mod matching_bound;
mod network;
mod rivals;
mod score;
mod self_play;
#[cfg(test)]
mod signatures;
mod solver;
mod state;
mod static_win;
mod subhand;
mod successors;
mod tally;
#[cfg(test)]
mod tests;
mod transposition;

pub use answer::{Action, Endgame, Turn, View};
pub use game::{Game, Setup};
pub(super) use solver::Solver;
pub(super) use state::State;
