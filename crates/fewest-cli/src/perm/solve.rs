//! `fewest perm solve`.

use std::io::IsTerminal;

use fewest::Status;
use fewest::perm::{Error, Position, Request, Solution};
use serde::Serialize;

use super::{PositionArgument, PuzzleArguments, counted};
use crate::batch::Spread;
use crate::common::Common;
use crate::reply::{Exit, Failure, Reply};

const EXAMPLES: &str = "\
Examples:
  fewest perm solve 3x3x3 \"R U R' F2\"
  fewest perm solve magic-squares --reach --steps \"2 6 8 4 5 7 3 1\"
  fewest perm solve burnt-pancake:3 \"-2 1 3\" --all
  fewest perm solve pancake:5 \"3 5 1 4 2\" --goal \"? ? ? 4 5\"
  fewest perm scramble 3x3x3 | fewest perm solve 3x3x3 --any --input -
  fewest perm solve my-puzzle.tws --input scrambles.scr --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    rules: PuzzleArguments,
    #[command(flatten)]
    position: PositionArgument,
    /// Lead from the solved state to the position
    #[arg(long)]
    reach: bool,
    /// List every shortest solution
    #[arg(long, conflicts_with = "any")]
    all: bool,
    /// Give a solution at once, perhaps not a shortest; --time-limit is spent on shortening it
    #[arg(long)]
    any: bool,
    /// A subgroup that --any goes through, such as U,D,R2,L2,F2,B2. May be repeated, largest first
    #[arg(long, value_name = "LIST")]
    via: Vec<String>,
    /// Look no further than this many moves
    #[arg(long, value_name = "N")]
    max_depth: Option<usize>,
    /// Show the state after each move
    #[arg(long)]
    steps: bool,
}

pub fn run(arguments: Arguments, common: &Common) -> Result<Exit, Failure> {
    let solver = match arguments.rules.solver_via(arguments.via) {
        Ok(solver) => solver,
        Err(failure) => return super::refuse(common, failure),
    };
    let mut request = Request::default();
    (request.reach, request.all, request.any) = (arguments.reach, arguments.all, arguments.any);
    request.max_depth = arguments.max_depth;
    request.preview = common.input.is_none() && std::io::stderr().is_terminal();
    // Questions side by side would spend each other's time.
    let is_timed = request.any || common.quiet_limits().time_limit().is_some();
    let spread = if is_timed { Spread::Within } else { Spread::Shared };
    let position = &arguments.position;
    super::answer_positions(common, solver.puzzle(), position, spread, |position, limits| {
        let solution = solver.solve(&position, &request, limits)?;
        let moves = solution.moves.as_deref().filter(|_| arguments.steps);
        let steps = moves.map(|moves| steps(position, moves, request.reach)).transpose()?;
        Ok(Solved { solution, steps, any: request.any })
    })
}

/// The states on the way, both ends included.
fn steps(position: Position, moves: &[String], reach: bool) -> Result<Vec<Position>, Error> {
    let start = if reach { position.after(&format!("({})'", moves.join(" ")))? } else { position };
    let mut states = vec![start];
    for (done, name) in moves.iter().enumerate() {
        states.push(states[done].after(name)?);
    }
    Ok(states)
}

#[derive(Serialize)]
struct Solved {
    #[serde(flatten)]
    solution: Solution,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Position>>,
    #[serde(skip)]
    any: bool,
}

impl Reply for Solved {
    fn exit(&self) -> Exit {
        if self.any && self.solution.moves.is_some() {
            Exit::Answered
        } else {
            self.solution.status.into()
        }
    }

    fn write_text(&self, out: &mut String) {
        let Solution { status, moves, all, lower_bound, reason, .. } = &self.solution;
        let least = counted(lower_bound.unwrap_or(0), "move");
        *out += &match (status, moves) {
            (Status::Impossible, _) => {
                format!("impossible: {}\n", reason.as_deref().unwrap_or_default())
            }
            (_, None) => format!("no solution found; any solution has at least {least}\n"),
            (_, Some(moves)) if moves.is_empty() => "already solved (0 moves)\n".to_owned(),
            (_, Some(moves)) => {
                let claim = match status {
                    Status::Optimal => "optimal".to_owned(),
                    _ => format!("the shortest has at least {least}"),
                };
                format!("{}  ({}, {claim})\n", moves.join(" "), counted(moves.len(), "move"))
            }
        };
        if let Some(all) = all.as_ref().filter(|all| all.iter().all(|moves| !moves.is_empty())) {
            *out += &format!("{}:\n", counted(all.len(), "shortest solution"));
            out.extend(all.iter().map(|moves| format!("  {}\n", moves.join(" "))));
        }
        if let (Some(steps), Some(moves)) = (&self.steps, moves) {
            write_steps(out, steps, moves);
        }
    }
}

fn write_steps(out: &mut String, steps: &[Position], moves: &[String]) {
    let names = || ["start"].into_iter().chain(moves.iter().map(String::as_str));
    let width = names().map(|name| name.chars().count()).max().unwrap_or(0);
    for (number, (name, state)) in names().zip(steps).enumerate() {
        let drawing = state.drawing();
        if number == 0 || drawing.contains('\n') {
            out.push('\n');
        }
        let margins = [name].into_iter().chain(std::iter::repeat(""));
        out.extend(
            margins.zip(drawing.lines()).map(|(name, row)| format!("{name:width$}  {row}\n")),
        );
    }
}
