//! The `perm` commands.

mod describe;
mod explore;
mod scramble;
mod solve;
mod verify;

use std::path::PathBuf;

use fewest::Limits;
use fewest::perm::{Metric, Options, Position, Puzzle, Solver, cache};

use crate::batch::{self, Question, Spread};
use crate::common::Common;
use crate::reply::{self, Exit, Failure, Reply};

const EXAMPLES: &str = "\
Examples:
  fewest perm list
  fewest perm solve 3x3x3 \"R U R' F2\"
  fewest perm solve magic-squares --reach \"2 6 8 4 5 7 3 1\"
  fewest perm explore pancake:9
  fewest perm info my-puzzle.tws";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Find a shortest solution, or prove that there is none
    Solve(solve::Arguments),
    /// Count the states at each distance: the diameter, the mean and the hardest positions
    Explore(explore::Arguments),
    /// Show a puzzle's group order, moves, orbits and symmetries, or its definition
    Info(describe::Arguments),
    /// Draw states at random, each equally likely
    Scramble(scramble::Arguments),
    /// Check a solution
    Verify(verify::Arguments),
    /// List the built-in puzzles
    #[command(after_help = "Example:\n  fewest perm list")]
    List,
}

pub fn run(arguments: Arguments, common: &Common) -> Result<Exit, Failure> {
    match arguments.command {
        Command::Solve(arguments) => solve::run(arguments, common),
        Command::Explore(arguments) => explore::run(arguments, common),
        Command::Info(arguments) => describe::info(arguments, common),
        Command::Scramble(arguments) => scramble::run(arguments, common),
        Command::Verify(arguments) => verify::run(arguments, common),
        Command::List => describe::list(common),
    }
}

/// The puzzle and its rules.
#[derive(clap::Args)]
struct PuzzleArguments {
    /// A built-in name (see `fewest perm list`), or a .tws, .def, KPuzzle .json or .gens file
    puzzle: PathBuf,
    /// What is one move: htm (any power), qtm (a move or its inverse) or given (no inverses)
    #[arg(long)]
    metric: Option<Metric>,
    /// Use only these moves, such as U,R2
    #[arg(long, value_name = "LIST")]
    moves: Option<String>,
    /// What counts as finished: a state with ? for any piece, 3+? for any twist, 1|2 for either.
    /// May be repeated
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true)]
    goal: Vec<String>,
}

impl PuzzleArguments {
    fn solver(&self) -> Result<Solver, Failure> {
        self.solver_via(Vec::new())
    }

    fn solver_via(&self, via: Vec<String>) -> Result<Solver, Failure> {
        let mut options = Options::default();
        (options.metric, options.moves) = (self.metric, self.moves.clone());
        (options.goals, options.via) = (self.goal.clone(), via);
        let solver = Solver::new(&Puzzle::open(&self.puzzle)?, &options)?;
        solver.notes().iter().for_each(|note| reply::warn(&format!("note: {note}")));
        Ok(solver)
    }
}

#[derive(clap::Args)]
struct PositionArgument {
    /// A state, or moves that are applied to the solved state
    #[arg(allow_hyphen_values = true, value_parser = position_text)]
    position: Option<String>,
    // Taken only to say that quotes are missing.
    #[arg(hide = true, allow_negative_numbers = true)]
    more: Vec<String>,
}

/// The limits that the flags ask for, with the folder of stored tables.
fn limits(common: &Common) -> Limits {
    let folder = (!common.no_cache).then(cache::default_folder).flatten();
    folder.into_iter().fold(common.limits(), Limits::with_cache)
}

/// Reports a fault in the puzzle or its rules: as the answer, if there is only one question.
fn refuse(common: &Common, failure: Failure) -> Result<Exit, Failure> {
    if common.input.is_some() {
        return Err(failure);
    }
    batch::answer_one::<verify::Checked>(common, Err(failure))
}

/// For the commands that take no positions.
fn forbid_input(common: &Common) -> Result<(), Failure> {
    match common.input {
        Some(_) => Err(Failure::new("this command reads no positions; leave out --input")),
        None => Ok(()),
    }
}

/// Answers the position of the command line, or those of `--input`.
fn answer_positions<R: Reply>(
    common: &Common,
    puzzle: &Puzzle,
    argument: &PositionArgument,
    spread: Spread,
    answer: impl Fn(Position, &Limits) -> Result<R, Failure> + Sync,
) -> Result<Exit, Failure> {
    if let Some(word) = argument.more.first() {
        return Err(Failure::new(format!(
            "`{word}` is left over; put each position and goal in quotes"
        )));
    }
    let limits = limits(common);
    match (&argument.position, &common.input) {
        (Some(text), None) => {
            let position =
                puzzle.position(text).map_err(|error| match std::path::Path::new(text).is_file() {
                    true => {
                        Failure::new(format!("{text} is a file; read its positions with --input"))
                    }
                    false => error.into(),
                });
            batch::answer_one(common, position.and_then(|position| answer(position, &limits)))
        }
        (None, Some(path)) => {
            let place = if path.as_os_str() == "-" {
                String::new()
            } else {
                format!(" (in {})", path.display())
            };
            let questions = puzzle.positions(batch::open(path)?).filter_map(|record| {
                let Some(position) = record.position else {
                    batch::note_title(record.line);
                    return None;
                };
                let value = position.map_err(|error| Failure::new(format!("{error}{place}")));
                Some(Question { line: Some(record.line), value })
            });
            batch::answer_all(common, &limits, spread, questions, answer)
        }
        (Some(_), Some(_)) => Err(Failure::new("give a position or --input, not both")),
        (None, None) => Err(Failure::new("give a position, or a file of them with --input")),
    }
}

/// `1 move`, `2 moves`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A position may start with `-2`, a burnt pancake, but a mistyped flag is no position.
fn position_text(text: &str) -> Result<String, &'static str> {
    if text.starts_with("--") { Err("there is no such flag") } else { Ok(text.to_owned()) }
}
