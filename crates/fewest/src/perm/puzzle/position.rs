//! A state of a puzzle, in all the forms in which it is written.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::Puzzle;
use super::definition::Definition;
use super::error::{Error, Limit};
use super::notation::{self, before_comment};
use super::read::ksolve::Asked;
use super::read::{kpuzzle, scrambles};
use super::write::joined;
use super::{facelets, goal, pattern};
use crate::perm::space::State;

/// An arrangement of a puzzle's pieces, which need not be solvable.
///
/// It prints, and serialises, as the text of its state, which [`Puzzle::position`] reads back.
#[derive(Clone)]
pub struct Position {
    pub(crate) puzzle: Puzzle,
    pub(crate) state: State,
    /// The text that it was read from. If that is moves, undoing them is a solution.
    text: Option<Arc<str>>,
    pub(crate) asked: Option<Box<Asked>>,
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (&self.puzzle, &self.state) == (&other.puzzle, &other.state)
    }
}

impl Eq for Position {}

/// The pieces of one set, place by place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pieces {
    /// The name of the set.
    pub set: String,
    /// How many twists a piece of this set can have.
    pub twist_count: u8,
    /// The label at each place, from 1.
    pub labels: Vec<u32>,
    /// The twist at each place, from 0.
    pub twists: Vec<u8>,
}

impl Position {
    pub(crate) fn new(puzzle: &Puzzle, state: State) -> Self {
        Self { puzzle: puzzle.clone(), state, text: None, asked: None }
    }

    pub(crate) fn written_as(self, text: &str) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    /// Text that may be the moves which make it, less the frame of a scramble file's entry.
    pub(crate) fn moves(&self) -> Option<&str> {
        let text = self.text.as_deref()?.trim();
        match scrambles::Keyword::begun_by(text) {
            Some(scrambles::Keyword::Moves) => Some(text.split_once('\n')?.1.rsplit_once('\n')?.0),
            _ => Some(text),
        }
    }

    /// The position after a sequence of moves.
    ///
    /// ```
    /// let sheet = fewest::perm::Puzzle::built_in("magic-squares")?.solved();
    /// assert_eq!(sheet.after("A")?.to_string(), "8 7 6 5 4 3 2 1");
    /// # Ok::<(), fewest::perm::Error>(())
    /// ```
    pub fn after(&self, moves: &str) -> Result<Self, Error> {
        let state = after(&self.puzzle.0, &self.state, &crate::text::clean(moves))?;
        Ok(Self::new(&self.puzzle, state))
    }

    /// The states on the way of some moves, both ends included. They start at this position, or
    /// with `reach` they end at it.
    pub fn steps(&self, moves: &[String], reach: bool) -> Result<Vec<Self>, Error> {
        let undo = |later: Self, name| later.after(&format!("({name})'"));
        let to_undo = if reach { moves } else { &[] };
        let mut states = vec![to_undo.iter().rev().try_fold(self.clone(), undo)?];
        for (done, name) in moves.iter().enumerate() {
            states.push(states[done].after(name)?);
        }
        Ok(states)
    }

    /// The labels and twists, set by set.
    pub fn pieces(&self) -> Vec<Pieces> {
        let definition = &self.puzzle.0;
        let sets = definition.layout.sets.iter().map(|set| Pieces {
            set: set.name.clone(),
            twist_count: set.twists,
            labels: set.places.clone().map(|p| definition.number(self.state.labels[p])).collect(),
            twists: self.state.twists[set.places.clone()].to_vec(),
        });
        sets.collect()
    }

    /// The colour of each sticker as a face's letter, if the puzzle has facelets. A cube's faces
    /// come in the order URFDLB, unless a solver's options say otherwise.
    pub fn facelets(&self) -> Option<String> {
        let definition = &self.puzzle.0;
        definition
            .facelets
            .as_ref()
            .map(|facelets| facelets.write(definition, &self.state, &facelets.order))
    }

    /// Lines of text that show the position: a flat puzzle's rows, a cube's net, or else the state.
    pub fn drawing(&self) -> String {
        let definition = &self.puzzle.0;
        if definition.grid.is_empty() {
            let cube = definition.facelets.as_ref().filter(|f| f.faces == "URFDLB");
            let net = cube.and_then(|cube| net(&cube.write(definition, &self.state, &cube.faces)));
            return net.unwrap_or_else(|| self.to_string());
        }
        let piece = |&place: &usize| pattern::write_piece(definition, &self.state, place);
        let width = definition.grid.iter().flatten().map(|p| piece(p).len()).max().unwrap_or(0);
        let row =
            |row: &Vec<usize>| joined(row.iter().map(|p| format!("{:>width$}", piece(p))), " ");
        joined(definition.grid.iter().map(row), "\n")
    }
}

impl Puzzle {
    /// What some moves do to pieces that are all told apart: each place's label is the place in
    /// its set that the piece comes from, and its twist is the one gained on the way.
    ///
    /// ```
    /// let action = fewest::perm::Puzzle::from_definition("A = (1,2,3)")?.action("A")?;
    /// assert_eq!(action[0].labels, [3, 1, 2]);
    /// # Ok::<(), fewest::perm::Error>(())
    /// ```
    pub fn action(&self, moves: &str) -> Result<Vec<Pieces>, Error> {
        let turns = notation::parse(&self.0, &crate::text::clean(moves))?;
        let transform = notation::transform(&self.0, &turns);
        let sets = self.0.layout.sets.iter().map(|set| {
            let source = |place: usize| u32::from(transform.src[place]) - set.places.start as u32;
            Pieces {
                set: set.name.clone(),
                twist_count: set.twists,
                labels: set.places.clone().map(|place| source(place) + 1).collect(),
                twists: transform.add[set.places.clone()].to_vec(),
            }
        });
        Ok(sets.collect())
    }
}

/// A cube unfolded: U above and D below the F of L F R B.
fn net(facelets: &str) -> Option<String> {
    let side = (facelets.len() / 6).isqrt();
    let row = |face: usize, row: usize| &facelets[(face * side + row) * side..][..side];
    let alone = |face| (0..side).map(move |r| format!("{:side$} {}", "", row(face, r)));
    let belt = (0..side).map(|r| [4, 2, 1, 5].map(|face| row(face, r)).join(" "));
    (6 * side * side == facelets.len()).then(|| joined(alone(0).chain(belt).chain(alone(3)), "\n"))
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&pattern::write_state(&self.puzzle.0, &self.state))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

fn after(definition: &Definition, state: &State, moves: &str) -> Result<State, Error> {
    let turns = notation::parse(definition, moves)?;
    definition.after_turns(state, &turns)
}

pub(crate) fn without_comments(text: &str) -> String {
    let lines = text.split(['\n', '\r']).map(before_comment);
    joined(lines.filter(|line| !line.is_empty()), "\n")
}

/// Moves may have names such as `(1,2)`, which the solutions are written in.
pub(super) fn has_bracketed_moves(definition: &Definition) -> bool {
    definition.moves.iter().any(|m| m.name.starts_with('('))
}

/// Reads cleaned text as a state if it is one, and otherwise as moves from the solved state.
pub(crate) fn read(definition: &Definition, text: &str) -> Result<State, Error> {
    Limit::TEXT.check(text.len())?;
    if let Some(json) = kpuzzle::object(text) {
        return kpuzzle::pattern(definition, &json);
    }
    let bare = without_comments(text);
    let as_moves = || after(definition, &definition.solved, text);
    if let Some(entry) = scrambles::Keyword::begun_by(&bare) {
        return as_moves().or_else(|_| scrambles::read(definition, entry, text, 1));
    }
    if pattern::is_meant(&bare) && !definition.dialect.is_sequence(&bare) {
        if has_bracketed_moves(definition)
            && let Ok(state) = as_moves()
        {
            return Ok(state);
        }
        return pattern::read_state(definition, &bare).or_else(|error| match as_moves() {
            Err(Error::Unknown { .. } | Error::Expected { .. } | Error::Missing { .. }) => {
                Err(error)
            }
            outcome => outcome,
        });
    }
    if let Some(colours) = goal::colour_words(definition, &bare)? {
        return goal::in_colours(definition, &colours);
    }
    facelets::read(definition, bare.trim_matches('"'), as_moves)
}
