//! Blocks of any shape, among walls.

mod best_first;
mod board;
mod graph;
mod layouts;
mod placements;
mod solve;
mod straights;

use std::sync::Arc;

pub(super) use board::{Board, EMPTY, WALL, is_lengthwise};
pub(super) use graph::BlockGraph;
pub(super) use layouts::Layout;
use placements::Placements;

/// A board and a goal of one size. The goal has only the pieces that matter.
#[derive(Clone, Debug)]
pub(super) struct Blocks {
    pub(super) board: Board,
    pub(super) goal: Board,
    /// Whether pieces only go along their length.
    pub(super) lanes: bool,
    pub(super) placements: Arc<Placements>,
}

impl Blocks {
    pub(super) fn new(board: Board, goal: Board, lanes: bool) -> Self {
        let placements = Arc::new(Placements::new(&board, &goal, lanes));
        Self { board, goal, lanes, placements }
    }
}
