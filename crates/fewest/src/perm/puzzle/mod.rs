//! A puzzle, and the ways to get one.

mod adapt;
pub(super) mod bandage;
pub(super) mod builtin;
mod cycle_notation;
pub(super) mod definition;
pub(super) mod dialect;
pub(super) mod error;
pub(super) mod facelets;
pub(super) mod goal;
mod margins;
pub(super) mod metric;
pub(super) mod notation;
pub(super) mod pattern;
pub(super) mod position;
pub(super) mod positions;
pub(super) mod random_moves;
pub(super) mod read;
pub(super) mod stages;
pub(super) mod steps;
pub(super) mod vocabulary;
pub(super) mod write;

use std::fmt;
use std::sync::Arc;

use self::definition::Definition;
use self::error::Error;
use self::position::Position;
use self::positions::Records;
use crate::text::{Lines, clean};

/// A checked definition: pieces, a solved state and named moves. Clones are cheap.
#[derive(Clone, PartialEq, Eq)]
pub struct Puzzle(pub(crate) Arc<Definition>);

impl Puzzle {
    /// One of the puzzles of [`built_ins`](super::built_ins), such as `3x3x3` or `pancake:12`.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        builtin::named(&clean(name)).map(Arc::new).map(Self)
    }

    /// Reads a definition as `.tws`, KPuzzle JSON, `.gens`, GAP or named lists, whichever the text is.
    ///
    /// ```
    /// let puzzle = fewest::perm::Puzzle::from_definition("A = (1,2,3)\nB = (3,4)")?;
    /// assert_eq!(puzzle.position("A B")?.to_string(), "3 1 4 2");
    /// # Ok::<(), fewest::perm::Error>(())
    /// ```
    pub fn from_definition(text: &str) -> Result<Self, Error> {
        read::definition(text.as_bytes(), "", None).map(Arc::new).map(Self)
    }

    /// A puzzle whose moves are named lists: place `i` gets the piece from place `list[i]`,
    /// counting from 0.
    ///
    /// `solved` gives the label at each place, from 1, and may repeat labels; without it they
    /// are 1, 2, 3, …. The metric is [`Given`](super::Metric::Given).
    pub fn from_permutations(
        moves: &[(String, Vec<usize>)],
        solved: Option<&[u32]>,
    ) -> Result<Self, Error> {
        read::lists::from_lists(moves, solved).map(Arc::new).map(Self)
    }

    /// The built-in puzzle of this name, or else the definition in this file.
    #[cfg(not(target_family = "wasm"))]
    pub fn open(name_or_path: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        Self::open_type(name_or_path.as_ref(), None)
    }

    /// As [`open`](Self::open), for a file that may be a table of several types of puzzle.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn open_type(path: &std::path::Path, wanted: Option<&str>) -> Result<Self, Error> {
        let name = path.to_string_lossy();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        if !name.contains(std::path::is_separator) {
            match Self::built_in(&name) {
                Err(_) if !extension.is_empty() || path.is_file() => {}
                Ok(_) if wanted.is_some() => {
                    return Err(Error::Conflict { reason: read::NO_TYPES });
                }
                built_in => return built_in,
            }
        }
        std::fs::File::open(path)
            .map_err(Error::from)
            .and_then(|file| read::definition(file, &extension, wanted))
            .map(|definition| Self(Arc::new(definition)))
            .map_err(|cause| Error::InFile { path: name.into_owned(), cause: Box::new(cause) })
    }

    /// The name that the definition gives.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The text of a `.tws` file that reads back as this puzzle.
    pub fn definition(&self) -> String {
        self.0.to_string()
    }

    /// The names of the steps that can be a goal.
    pub fn steps(&self) -> Vec<String> {
        steps::names(&self.0)
    }

    /// The solved state.
    pub fn solved(&self) -> Position {
        Position::new(self, self.0.solved.clone())
    }

    /// Reads a state (`3 1 2`, `CORNER: 2+1 1 …`, facelets, a KPuzzle pattern, an entry of a
    /// scramble file) or else a sequence of moves, which is applied to the solved state.
    pub fn position(&self, text: &str) -> Result<Position, Error> {
        let text = clean(text);
        Ok(Position::new(self, position::read(&self.0, &text)?).written_as(&text))
    }

    /// The positions of a stream: one a line, the blocks of a twsearch scramble file, or KPuzzle
    /// patterns. Blank lines and comments are passed over, and a fault spoils only its own record.
    pub fn positions<'a>(&self, lines: Lines<'a>) -> Records<'a> {
        Records::new(self.clone(), lines)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Puzzle").field(&self.name()).finish()
    }
}
