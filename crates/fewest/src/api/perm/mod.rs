//! The `perm` commands.

mod alg;
mod cases;
mod describe;
mod explore;
mod positions;
mod prepare;
mod rules;
mod scramble;
mod solve;
mod split;
mod verify;

pub use alg::{Alg, Find};
pub use cases::Cases;
pub use describe::{Described, Info, List, Listed};
pub use explore::Explore;
pub use prepare::Prepare;
pub use rules::{PuzzleSource, Rules};
pub use scramble::Scramble;
pub use solve::{Solve, Solved};
pub use split::{Part, Round, Split};
pub use verify::Verify;

use super::batch::Spread;

/// The tables of one row are large, and may serve the next.
pub(super) const SPREAD_OF_ROWS: Spread = Spread::Within;

const ONLY_PLAIN: &str = "--num-wildcards is for one plain solution, from the position to the goal";
