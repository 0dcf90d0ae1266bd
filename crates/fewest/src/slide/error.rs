//! Bad input: which field, where in it, and why.

use std::fmt;

use serde::Serialize;

use super::grid::Grid;

/// The piece of input that an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Field {
    /// The board.
    Board,
    /// [`Options::game`](super::Options::game).
    Game,
    /// [`Options::goal`](super::Options::goal).
    Goal,
    /// [`Options::metric`](super::Options::metric).
    Metric,
    /// [`Options::size`](super::Options::size).
    Size,
    /// The moves to be checked or made.
    Solution,
}

/// Input that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[non_exhaustive]
pub struct Error {
    /// The input at fault.
    pub field: Field,
    /// The row within it, from 1.
    pub row: Option<usize>,
    /// The column within that row, from 1.
    pub column: Option<usize>,
    /// What is wrong.
    pub cause: Cause,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::write_fault(f, self.field, [self.row, self.column], &self.cause)
    }
}

/// What is wrong with a piece of input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes it and its fields")]
pub enum Cause {
    #[error("it is empty")]
    Empty,
    #[error("it is past the limit of {limit} {what}")]
    TooLarge { what: &'static str, limit: usize },
    #[error("it has {found} cells, but row 1 has {expected}")]
    Ragged { found: usize, expected: usize },
    #[error("it is {}x{}, but {other} is {}x{}", found.0, found.1, expected.0, expected.1)]
    OtherSize { found: (usize, usize), other: &'static str, expected: (usize, usize) },
    #[error(
        "a flat list of {cells} cells has no plain shape: is one missing or stray? Otherwise join \
         the rows with / (end a single row with it), or give --size"
    )]
    NoShape { cells: usize },
    #[error("`{text}` is neither a board nor the name of one below it")]
    NoBoardBelow { text: String },
    #[error("`{text}` is not a size; write rows x columns, as in 4x4")]
    NotASize { text: String },
    #[error("`{name}` is not one of {known}")]
    UnknownName { name: String, known: String },

    #[error("`{text}` is not a tile; write numbers up to 65535, and 0, _ or x for the blank")]
    NotATile { text: String },
    #[error("a board of letters needs --game: klotski, rush-hour or blocks")]
    NeedsGame,
    #[error("it has no blank; write it as 0, _ or x")]
    NoBlank,
    #[error("this is a second blank; for several empty cells, use --game blocks")]
    SecondBlank,
    #[error("the goal has no tile {tile}, and {missing} is missing")]
    StrayTile { tile: u16, missing: u16 },
    #[error(
        "there is one {tile} too many, and {missing} is missing; repeated tiles need a --goal with the same"
    )]
    ExtraTile { tile: u16, missing: u16 },

    #[error(
        "`{text}` is not a cell; write one letter for each piece, . for empty and # for a wall"
    )]
    NotACell { text: String },
    #[error("piece {piece} is in two parts; give each piece a letter of its own")]
    SplitPiece { piece: char },
    #[error(
        "piece {piece} is not a car, which is a straight line of two cells or more; a wall is # or x"
    )]
    NotACar { piece: char },
    #[error("Rush Hour needs a car A that lies across; or give a --goal")]
    NoGoalCar,
    #[error("Klotski needs one 2x2 piece and an even number of columns; or give a --goal")]
    NoGoalSquare,
    #[error("give a --goal: a board that places the pieces that matter")]
    NeedsGoal,
    #[error("give a size such as 4x4, a board, or --game klotski or rush-hour with its own goal")]
    NeedsBoard,
    #[error("it places no piece")]
    NoPieces,
    #[error("the board has no piece {piece}")]
    NoSuchPiece { piece: String },
    #[error("piece {piece} has another shape on the board")]
    OtherShape { piece: char },
    #[error("the goal and the board disagree about a wall here")]
    OtherWall,
    #[error("`{text}` is not a Klotski code: its pieces do not fit the board")]
    BadCode { text: String },

    #[error("`{text}` is not a move; write the piece and the way that it goes, as in 5:U or C:DL")]
    NotAMove { text: String },
    #[error("{reason}")]
    IllegalMove { reason: String },
}

impl Cause {
    pub(super) fn of(self, field: Field) -> Error {
        Error { field, row: None, column: None, cause: self }
    }

    pub(super) fn at(self, field: Field, grid: Grid, cell: usize) -> Error {
        let (row, column) = grid.row_and_column(cell);
        Error { field, row: Some(row + 1), column: Some(column + 1), cause: self }
    }

    pub(super) fn other_size(found: Grid, other: &'static str, expected: Grid) -> Self {
        Self::OtherSize {
            found: (found.rows, found.columns),
            other,
            expected: (expected.rows, expected.columns),
        }
    }
}
