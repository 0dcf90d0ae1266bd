//! The `fewest` program as a function, so that the Python package can ship it too.

mod cache;
mod cards;
mod common;
mod judge;
mod lights;
mod meter;
mod output;
mod perm;
mod prose;
mod reply;
mod run;
mod sheet;
mod slide;
mod subcommands;
mod summary;

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use fewest::api::Error;

use crate::reply::Exit;

const EXAMPLES: &str = "\
Examples:
  fewest perm solve 3x3x3 \"R U R' F2\"
  fewest perm explore magic-squares
  fewest lights solve --game flip bwwb/bbwb/bwwb/bwww
  fewest slide solve \"1 2 3/4 0 6/7 5 8\"
  fewest cards duet-count 556789TJJQKKAA22w
  fewest judge msquare < target.txt

Exit status: 0 answered, 1 verify says no, 2 bad input, 3 a limit was reached.";

/// An exact puzzle solver: a shortest solution, an exact count, or a proof that there is none
#[derive(Parser)]
#[command(name = "fewest", bin_name = "fewest", version, after_help = EXAMPLES)]
struct Program {
    #[command(flatten)]
    common: common::Common,
    #[command(subcommand)]
    command: Group,
}

// Building every command's arguments would be much of a one-board run.
#[derive(Subcommand)]
#[command(defer = true)]
enum Group {
    /// Permutation puzzles: cubes, pancakes, Magic Squares, or any that a file defines
    Perm(perm::Arguments),
    /// Toggle puzzles: Lights Out, Flip Game and their kin
    Lights(lights::Arguments),
    /// Sliding puzzles: the 15-puzzle, Klotski, Rush Hour and their kin
    Slide(slide::Arguments),
    /// Dou Dizhu with open hands
    Cards(cards::Arguments),
    /// Answer a contest problem from standard input, in that problem's format
    Judge(judge::Arguments),
    /// List or clear the stored tables
    Cache(cache::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(fewest completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// Print the JSON Schema of every request and answer
    Schema,
}

/// Runs the program on a command line (its name first) and returns the exit status.
pub fn run(command_line: impl IntoIterator<Item = OsString>) -> u8 {
    let words: Vec<_> = command_line.into_iter().collect();
    let Program { common, command } = match Program::try_parse_from(&words) {
        Ok(arguments) => arguments,
        Err(error) if error.kind() == ErrorKind::DisplayVersion => {
            return misused(&error, &words).code();
        }
        Err(error) => return misused(&with_all_commands(&words).unwrap_or(error), &words).code(),
    };
    common.fit_allocator();
    let outcome = match command {
        Group::Perm(arguments) => perm::run(arguments, &common),
        Group::Lights(arguments) => run::run(&arguments.into(), &common),
        Group::Slide(arguments) => run::run(&arguments.into(), &common),
        Group::Cards(arguments) => cards::run(arguments, &common),
        Group::Judge(arguments) => judge::run(arguments, &common),
        Group::Cache(arguments) => run::run(&arguments.into(), &common),
        Group::Completions { shell } => completions(shell),
        Group::Schema => schema(),
    };
    meter::clear();
    let refuse = |error| {
        // A batch's output usually goes to a file, where nobody would see that none of it was run.
        if common.json && common.input.is_some() {
            reply::refuse(&error, false);
        }
        reply::refuse(&error, common.json)
    };
    let exit = outcome.unwrap_or_else(refuse);
    output::flush().map_or_else(|error| reply::refuse(&error, false), |()| exit).code()
}

/// The error of a command line once every command is built. Until then none has its description.
fn with_all_commands(words: &[OsString]) -> Option<clap::Error> {
    let mut program = Program::command();
    program.build();
    program.try_get_matches_from(words).err()
}

/// Shows the help, the version, or what is wrong with the command line.
fn misused(error: &clap::Error, words: &[OsString]) -> Exit {
    let is_flag = |word: &str| word.starts_with('-') && word.parse::<f64>().is_err();
    let word = error.get(ContextKind::InvalidArg).map(ToString::to_string);
    if let Some(word) = word.filter(|w| error.kind() == ErrorKind::UnknownArgument && !is_flag(w)) {
        // A mistyped flag may have taken the word's place.
        match Program::try_parse_from(words.iter().take_while(|other| **other != *word)) {
            Err(error) if error.kind() == ErrorKind::ValueValidation => _ = error.print(),
            _ => reply::warn(&format!(
                "error: `{word}` is left over; put each position, board and goal in quotes"
            )),
        }
    } else {
        // With the pipe closed there is no one left to tell.
        let _ = error.print();
    }
    if error.use_stderr() { Exit::BadInput } else { Exit::Answered }
}

fn completions(shell: clap_complete::Shell) -> Result<Exit, Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Program::command(), "fewest", &mut script);
    reply::print(&script)?;
    Ok(Exit::Answered)
}

fn schema() -> Result<Exit, Error> {
    reply::print(format!("{:#}\n", fewest::api::schema()).as_bytes())?;
    Ok(Exit::Answered)
}
