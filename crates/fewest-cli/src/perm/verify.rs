//! `fewest perm verify`.

use fewest::perm::Verdict;
use serde::Serialize;

use super::{PositionArgument, PuzzleArguments, counted};
use crate::batch::Spread;
use crate::common::Common;
use crate::reply::{Exit, Failure, Reply};

const EXAMPLES: &str = "\
Examples:
  fewest perm verify 3x3x3 \"R U R'\" --solution \"R U' R'\"
  fewest perm verify magic-squares --reach \"2 6 8 4 5 7 3 1\" --solution BCABCCB

The exit status is 1 if the moves are no solution.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    rules: PuzzleArguments,
    #[command(flatten)]
    position: PositionArgument,
    /// The moves to check
    #[arg(long, value_name = "MOVES")]
    solution: String,
    /// The moves lead from the solved state to the position
    #[arg(long)]
    reach: bool,
}

pub fn run(arguments: Arguments, common: &Common) -> Result<Exit, Failure> {
    let solver = match arguments.rules.solver() {
        Ok(solver) => solver,
        Err(failure) => return super::refuse(common, failure),
    };
    let position = &arguments.position;
    super::answer_positions(common, solver.puzzle(), position, Spread::Shared, |position, _| {
        Ok(Checked(solver.verify(&position, &arguments.solution, arguments.reach)?))
    })
}

#[derive(Serialize)]
pub struct Checked(Verdict);

impl Reply for Checked {
    fn exit(&self) -> Exit {
        if self.0.valid { Exit::Answered } else { Exit::Refuted }
    }

    fn write_text(&self, out: &mut String) {
        *out += &match &self.0.reason {
            Some(reason) => format!("not a solution: {reason}\n"),
            None => {
                format!("a valid solution of {}\n", counted(self.0.length.unwrap_or(0), "move"))
            }
        };
    }
}
