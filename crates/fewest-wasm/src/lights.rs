//! Questions about a toggle puzzle.

use fewest::Limits;
use fewest::lights::{Board, Options, Puzzle, Rules, games};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::refusal::Refusal;
use crate::{Reply, kept, reply};

/// Each cell becomes an element of the page.
const MAX_CELLS: usize = 10_000;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub(crate) enum Question {
    Games,
    Read { game: Game },
    Solve { game: Game },
    Explore { game: Game },
    Scramble { game: Game, seed: u32 },
}

/// A board under its rules, and the buttons that have been pressed on it.
#[derive(Deserialize)]
pub(crate) struct Game {
    options: Options,
    board: String,
    pressed: Vec<usize>,
}

impl Question {
    pub(crate) fn answer(self, limits: &Limits) -> Reply {
        match self {
            Self::Games => reply(games()),
            Self::Read { game } => game.with_puzzle(|puzzle| describe(puzzle, limits)),
            Self::Solve { game } => game.with_puzzle(|puzzle| solve(puzzle, limits)),
            Self::Explore { game } => game.with_puzzle(|puzzle| reply(puzzle.explore(limits))),
            Self::Scramble { game, seed } => {
                game.with_puzzle(|puzzle| reply(puzzle.scramble(seed.into(), 0, None, limits)))
            }
        }
    }
}

impl Game {
    fn with_puzzle(self, work: impl FnOnce(&Puzzle) -> Reply) -> Reply {
        let answer = |rules: &mut Rules| {
            let start = rules.read(&self.board)?;
            check_size(start.board())?;
            work(&self.pressed.iter().try_fold(start, |puzzle, &button| puzzle.press(button))?)
        };
        kept::with(self.options, |options| Ok(Rules::new(options)?), answer)
    }
}

fn check_size(board: &Board) -> Result<(), Refusal> {
    if board.rows().saturating_mul(board.columns()) <= MAX_CELLS {
        return Ok(());
    }
    Err(Refusal::new(
        "board",
        format!("this page draws up to {MAX_CELLS} cells; `fewest lights solve` takes far more"),
        format!("本页最多绘制 {MAX_CELLS} 个格子；更大的棋盘请用 `fewest lights solve`"),
    ))
}

/// The rows of a board, with `None` at the holes.
fn grid(board: &Board) -> Vec<Vec<Option<u32>>> {
    let row = |row| (0..board.columns()).map(|column| board.get(row, column)).collect();
    (0..board.rows()).map(row).collect()
}

fn describe(puzzle: &Puzzle, limits: &Limits) -> Reply {
    let listed_buttons = (!puzzle.has_buttons_on_board()).then(|| puzzle.info(limits).buttons);
    Ok(json!({
        "text": puzzle.board().to_string(),
        "cells": grid(puzzle.board()),
        "colors": puzzle.board().colors(),
        "solved": puzzle.is_solved(),
        "listed_buttons": listed_buttons,
    }))
}

/// The program's answer, with its boards as grids and the board's sum under each certificate.
fn solve(puzzle: &Puzzle, limits: &Limits) -> Reply {
    let solution = puzzle.solve(limits);
    let cells = grid(puzzle.board()).concat();
    let certificate = |board: &Board| {
        let weights = grid(board);
        let term = |(weight, &cell): (Option<u32>, _)| weight.zip(cell).map(|(w, c)| w * c);
        let terms = weights.concat().into_iter().zip(&cells).filter_map(term);
        json!({ "sum": terms.map(u64::from).sum::<u64>(), "weights": weights })
    };
    let mut answer = json!(solution);
    answer["presses"] = json!(solution.presses.as_ref().map(grid));
    answer["certificates"] = solution.certificates.iter().map(certificate).collect::<Value>();
    Ok(answer)
}
