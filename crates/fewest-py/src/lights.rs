//! The commands of toggle puzzles.

use fewest::lights::{Options, Puzzle, Rules};
use serde::Deserialize;

use crate::batch::{Job, Spread};
use crate::engine::Commands;
use crate::fault::Fault;

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "lowercase")]
enum Command {
    Solve {
        any: bool,
    },
    Verify {
        solution: String,
    },
    Explore,
    Info,
    /// The question is the number of a board in the seed's series.
    Scramble {
        board: String,
        seed: u64,
        presses: Option<u64>,
    },
    /// The board's rows and number of colours, to draw it by.
    Read,
}

pub fn commands(options: &str) -> Result<Commands, Fault> {
    let rules = Rules::new(&serde_json::from_str::<Options>(options)?)?;
    Ok(Box::new(move |command, _| job(rules.clone(), serde_json::from_str(command)?)))
}

fn job(rules: Rules, command: Command) -> Result<Job, Fault> {
    let spread = Spread::Across;
    Ok(match command {
        Command::Solve { any } => Job::new(spread, move |board, limits| {
            let puzzle = rules.read(board)?;
            Ok(if any { puzzle.solve_any(limits) } else { puzzle.solve(limits) })
        }),
        Command::Verify { solution } => {
            Job::new(spread, move |board, _| Ok(rules.read(board)?.verify(&solution)?))
        }
        Command::Explore => {
            Job::new(spread, move |board, limits| Ok(shape(&rules, board)?.explore(limits)))
        }
        Command::Info => {
            Job::new(spread, move |board, limits| Ok(shape(&rules, board)?.info(limits)))
        }
        Command::Scramble { board, seed, presses } => {
            let shape = shape(&rules, &board)?;
            Job::new(spread, move |index, limits| {
                Ok(shape.scramble(seed, index.parse()?, presses, limits))
            })
        }
        Command::Read => Job::new(spread, move |board, _| {
            let puzzle = rules.read(board)?;
            Ok((puzzle.board().clone(), puzzle.board().colors()))
        }),
    })
}

/// Where only the shape matters, a game's own board stands in for none.
fn shape(rules: &Rules, board: &str) -> Result<Puzzle, Fault> {
    let board = Some(board).filter(|board| !board.is_empty()).or(rules.usual_board());
    let missing = || Fault::Input("give a board, such as 010/111/010 or on:5x5".to_owned());
    Ok(rules.read(board.ok_or_else(missing)?)?)
}
