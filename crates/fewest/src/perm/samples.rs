//! Real puzzles for the engines' tests.

use super::space::{Space, State};
use super::{Options, Puzzle, Solver};
use crate::text::Lines;

/// The space of a built-in or of a definition's text under a metric and a list of moves (empty
/// for all), with the states of a file of positions.
pub(crate) fn load(
    puzzle: &str,
    metric: &str,
    moves: &str,
    positions: &str,
) -> (Space, Vec<State>) {
    let puzzle = Puzzle::built_in(puzzle).or_else(|_| Puzzle::from_definition(puzzle)).unwrap();
    let moves = (!moves.is_empty()).then(|| moves.to_owned());
    let options = Options { metric: Some(metric.parse().unwrap()), moves, ..Options::default() };
    let solver = Solver::new(&puzzle, &options).unwrap();
    let states = puzzle.positions(Lines::new(positions.as_bytes())).map(|record| {
        let position = record.position.unwrap().unwrap();
        solver.model.locate(&puzzle.0, &position.state).unwrap().1
    });
    (Space::clone(solver.space()), states.collect())
}
