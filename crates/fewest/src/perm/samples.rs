//! Real puzzles for the engines' tests.

use super::space::{Move, Space, State};
use super::{metric, read};

/// The space of a `.tws` text under a metric (`htm`, `qtm`, `given`) and a list of moves (empty
/// for all), with the states of a scramble file or of a move sequence on each line.
pub(crate) fn load(
    puzzle: &str,
    metric: &str,
    moves: &str,
    positions: &str,
) -> (Space, Vec<State>) {
    let definition = &read::definition(puzzle).unwrap();
    let generators = match moves {
        "" => metric::usual(definition),
        list => metric::listed(definition, list).unwrap(),
    };
    let steps = metric::steps(definition, &generators, metric.parse().unwrap()).unwrap();
    let moves = steps.iter().map(|turn| Move {
        name: turn.name(definition),
        transform: turn.transform(definition),
        generator: generators.iter().position(|g| g.index == turn.index).unwrap(),
    });
    let space = Space {
        layout: definition.layout.clone(),
        moduli: definition.moduli.clone(),
        moves: moves.collect(),
        goals: vec![definition.solved.clone()],
        bans: definition.bans.clone(),
    };
    (space, read::scrambles(definition, positions).unwrap())
}
