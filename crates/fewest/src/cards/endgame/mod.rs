//! Open-hand endgames for two or three players.
//!
//! [`Game`] holds the rules of turn-taking in plain code. The solver behind it is a depth-first
//! search (`and_or`) over numbered sub-hands (`deal`), with a `transposition` table and tests for
//! wins that need no search (`static_win`, `matching_bound`). A hard deal also gets tables of one
//! peasant's `solo` wins, and a `network`, trained by `self_play`, that orders the moves and guesses
//! which lines need no proof yet. The landlord's clear wins are proved under a `handicap`.

mod and_or;
mod answer;
mod deal;
mod dominance;
mod game;
mod handicap;
mod margins;
mod matching_bound;
#[cfg(test)]
mod minimax;
mod network;
mod retrograde;
mod rivals;
mod score;
mod self_play;
mod shut_out;
#[cfg(test)]
mod signatures;
mod solo;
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
