//! `fewest perm scramble`.

use std::hash::{BuildHasher, RandomState};

use fewest::perm::Scramble;
use serde::Serialize;

use super::PuzzleArguments;
use crate::batch;
use crate::common::Common;
use crate::reply::{Exit, Failure, Reply};

const EXAMPLES: &str = "\
Examples:
  fewest perm scramble pancake:12 --count 10 --seed 1
  fewest perm scramble 3x3x3 --moves U,R
  fewest perm scramble 2x2x2 | fewest perm solve 2x2x2 --input -";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    rules: PuzzleArguments,
    /// How many states
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The same seed gives the same states [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(arguments: Arguments, common: &Common) -> Result<Exit, Failure> {
    let solver = match super::forbid_input(common).and_then(|()| arguments.rules.solver()) {
        Ok(solver) => solver,
        Err(failure) => return super::refuse(common, failure),
    };
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let limits = common.quiet_limits();
    for scramble in solver.scrambles(seed, &limits).take(arguments.count) {
        if batch::answer_one(common, Ok(Drawn(scramble)))? == Exit::Limit {
            return Ok(Exit::Limit);
        }
    }
    Ok(Exit::Answered)
}

#[derive(Serialize)]
struct Drawn(Scramble);

impl Reply for Drawn {
    fn exit(&self) -> Exit {
        self.0.status.into()
    }

    fn write_text(&self, out: &mut String) {
        *out += &match &self.0.state {
            Some(state) => format!("{state}\n"),
            None => "a limit was reached before a state could be drawn\n".to_owned(),
        };
    }
}
