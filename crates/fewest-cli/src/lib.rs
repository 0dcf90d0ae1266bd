//! The `fewest` program as a function, so that the Python package can ship it too.

mod batch;
mod cache;
mod cards;
mod common;
mod judge;
mod lights;
mod meter;
mod perm;
mod reply;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use crate::reply::{Exit, Failure};

const EXAMPLES: &str = "\
Examples:
  fewest perm solve 3x3x3 \"R U R' F2\"
  fewest perm explore magic-squares
  fewest lights solve --game flip bwwb/bbwb/bwwb/bwww
  fewest cards duet-count 556789TJJQKKAA22w
  fewest judge msquare < target.txt

Exit status: 0 answered, 1 verify says no, 2 bad input, 3 a limit was reached.";

/// An exact puzzle solver: a shortest solution, an exact count, or a proof that there is none
#[derive(Parser)]
#[command(name = "fewest", bin_name = "fewest", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(flatten)]
    common: common::Common,
    #[command(subcommand)]
    command: Command,
}

// Building every command's arguments would be much of a one-board run.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Permutation puzzles: cubes, pancakes, Magic Squares, or any that a file defines
    Perm(perm::Arguments),
    /// Toggle puzzles: Lights Out, Flip Game and their kin
    Lights(lights::Arguments),
    /// Dou Dizhu with open hands
    Cards(cards::Arguments),
    /// Answer a contest problem from standard input, in that problem's format
    Judge(judge::Arguments),
    /// List or clear the stored tables
    Cache(cache::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(fewest completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// Runs the program on a command line (its name first) and returns the exit status.
pub fn run(command_line: impl IntoIterator<Item = OsString>) -> u8 {
    let Arguments { common, command } = match Arguments::try_parse_from(command_line) {
        Ok(arguments) => arguments,
        Err(error) => {
            // With the pipe closed there is no one left to tell.
            let _ = error.print();
            return if error.use_stderr() { Exit::BadInput } else { Exit::Answered }.code();
        }
    };
    let outcome = match command {
        Command::Perm(arguments) => perm::run(arguments, &common),
        Command::Lights(arguments) => lights::run(arguments, &common),
        Command::Cards(arguments) => cards::run(arguments, &common),
        Command::Judge(arguments) => judge::run(arguments, &common),
        Command::Cache(arguments) => cache::run(arguments, &common),
        Command::Completions { shell } => completions(shell),
    };
    meter::clear();
    outcome
        .unwrap_or_else(|failure| {
            reply::warn(&format!("error: {failure}"));
            Exit::BadInput
        })
        .code()
}

fn completions(shell: clap_complete::Shell) -> Result<Exit, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "fewest", &mut script);
    reply::print(&script)?;
    Ok(Exit::Answered)
}
