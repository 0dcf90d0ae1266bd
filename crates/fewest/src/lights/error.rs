//! Bad input: which field, where in it, and why.

use std::fmt;

use serde::Serialize;

pub(super) use crate::text::excerpt;

/// The piece of input that an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Field {
    /// The board or Flip game ID.
    Board,
    /// [`Options::goal`](super::Options::goal).
    Goal,
    /// [`Options::stencil`](super::Options::stencil).
    Stencil,
    /// [`Options::colors`](super::Options::colors).
    Colors,
    /// [`Options::buttons`](super::Options::buttons).
    Buttons,
    /// [`Options::game`](super::Options::game).
    Game,
    /// The presses to be checked or made.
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

impl Error {
    pub(super) fn in_row(self, row: usize) -> Self {
        Self { row: Some(row + 1), ..self }
    }

    pub(super) fn in_cell(self, row: usize, column: usize) -> Self {
        Self { column: Some(column + 1), ..self.in_row(row) }
    }
}

/// What is wrong with a piece of input. Buttons and cells are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes it and its fields")]
pub enum Cause {
    #[error("it is empty")]
    Empty,
    #[error("`{0}` is not a cell; write digits, b and w, or # and ., and _ for a hole")]
    NotACell(String),
    #[error("{value} is too high for {colors} colours (0 to {}); see --colors", colors - 1)]
    BeyondColors { value: String, colors: u32 },
    #[error(
        "`{0}` could be one cell or several; write a row's cells all together or all apart \
         (apart past ten colours), and join rows with /"
    )]
    Grouped(String),
    #[error("it has {found} cells, but row 1 has {expected}")]
    Ragged { found: usize, expected: usize },
    #[error("`{0}` is not a size; write rows x columns, as in on:5x5")]
    NotASize(String),
    #[error("it is past the limit of {limit} {what}")]
    TooLarge { what: &'static str, limit: usize },
    #[error("it is {}x{}, but the board is {}x{}", found.0, found.1, expected.0, expected.1)]
    OtherSize { found: (usize, usize), expected: (usize, usize) },
    #[error("it has {found} {what}, but {expected} are needed")]
    OtherCount { what: &'static str, found: usize, expected: usize },
    #[error("the board has a cell here, not a hole")]
    MisplacedHole,
    #[error("a hole cannot be pressed")]
    PressedHole,
    #[error("there is no button {0}")]
    NoSuchButton(usize),
    #[error("`{name}` is not one of {known}")]
    UnknownName { name: String, known: String },
    #[error("{found} is not from 2 to {limit}")]
    ColorsOutOfRange { found: u32, limit: u32 },
    #[error("a drawn stencil needs odd sides, so that it has a centre; this one is {0}x{1}")]
    EvenStencil(usize, usize),
    #[error(
        "button {button} (from 0) has `{word}`, which is not a cell's number or different cells' letters"
    )]
    NotACellNumber { button: usize, word: String },
    #[error("button {button} names cell {cell}, but the cells are 0 to {last} (both count from 0)")]
    MissingCell { button: usize, cell: usize, last: usize },
    #[error("button {button} names cell {cell}, which is a hole (both count from 0)")]
    ButtonOnHole { button: usize, cell: usize },
    #[error("they take the place of a stencil, so leave out --stencil and --torus")]
    ButtonsWithStencil,
    #[error("this game's buttons differ from puzzle to puzzle; give them with --buttons")]
    NeedsButtons,
    #[error(
        "a Flip ID with # holds only that program's random seed; \
         copy the one with a colon (Game, Specific)"
    )]
    FlipSeed,
    #[error("a Flip ID is WxH:MATRIX,GRID in hex digits")]
    NotAFlipId,
    #[error("`{0}` in a Flip ID is not a hex digit")]
    NotHex(char),
    #[error("this cell is blank, but others are written as 0; write 0 here, or _ for a hole")]
    BlankCell,
    #[error(
        "a blank row or column at its edge could be cells of 0 or lie outside the board; \
         write the zeros, or remove it"
    )]
    BlankEdge,
    #[error(
        "its spaces could be cells of 0 or only keep cells apart; write 0 or . for those cells"
    )]
    SpacesAsCells,
    #[error("it is a list of {0} boards, where one is wanted; give such a list with --input")]
    SeveralBoards(usize),
    #[error("its brackets do not make a list of rows, such as [[1,0],[0,1]]")]
    Brackets,
    #[error("`{0}` is not a row of cells, and if it is a name, no board follows it")]
    NoBoardBelow(String),
    #[error(
        "`{0}` could be one button or one for each letter; join the letters, or put ; between buttons"
    )]
    LoneLetters(String),
}

impl Cause {
    pub(super) fn of(self, field: Field) -> Error {
        Error { field, row: None, column: None, cause: self }
    }
}
