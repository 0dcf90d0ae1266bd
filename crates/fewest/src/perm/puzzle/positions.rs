//! A file of positions, read as it arrives.

use std::io;

use serde_json::Value;

use super::Puzzle;
use super::definition::find_set;
use super::error::{Error, Limit};
use super::margins::{CELL_MARKS, check_cells, is_tally, is_title, split_name, without_numbering};
use super::notation::before_comment;
use super::pattern;
use super::position::{self, Position};
use super::read::kpuzzle;
use super::read::ksolve::{self, Asked};
use super::read::scrambles::{self, Keyword};
use crate::perm::space::State;
use crate::text::{self, Line, Lines};

/// Those of the 2x2x2. No move's name is that long.
const LEAST_FACELETS: usize = 24;

/// One item of a file of positions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The line, from 1, at which it starts or at which its fault lies.
    pub line: usize,
    /// The position, or why it cannot be read. `None` is a title above the first position.
    pub position: Option<Result<Position, Error>>,
    /// The name that stands before it, as in `Sune: R U R' U R U2 R'`.
    pub name: Option<String>,
}

/// The records of a stream; see [`Puzzle::positions`].
pub struct Records<'a> {
    puzzle: Puzzle,
    lines: Lines<'a>,
    last_line: usize,
    has_begun: bool,
    name: Option<String>,
    /// Whether an earlier line had a name in a cell of its own.
    has_name_cells: bool,
    has_bracketed_moves: bool,
    /// What the lines of a ksolve+ file have asked for so far.
    asked: Asked,
}

impl<'a> Records<'a> {
    pub(crate) fn new(puzzle: Puzzle, lines: Lines<'a>) -> Self {
        Self {
            has_bracketed_moves: position::has_bracketed_moves(&puzzle.0),
            puzzle,
            lines,
            last_line: 0,
            has_begun: false,
            name: None,
            has_name_cells: false,
            asked: Asked::default(),
        }
    }

    /// The next line that holds more than a comment or separators.
    fn next_line(&mut self) -> io::Result<Option<Line>> {
        for line in &mut self.lines {
            self.last_line += 1;
            let line = line?;
            self.last_line = line.number;
            let text = before_comment(&line.text).trim_matches([',', ';', '\t', ' ']);
            if !text.is_empty() && !is_tally(text) {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// Joins lines, keeping their numbering, until `is_last` accepts one or a block begins.
    fn gather(
        &mut self,
        first: &Line,
        mut is_last: impl FnMut(&str) -> bool,
    ) -> Result<String, Error> {
        let (mut text, mut number) = (first.text.clone(), first.number);
        let mut is_whole = is_last(&first.text);
        while !is_whole && let Some(line) = self.next_line()? {
            if Keyword::begun_by(&line.text).is_some() {
                self.lines.unread(line);
                break;
            }
            Limit::TEXT.check(text.len() + line.text.len() + (line.number - number))?;
            text.extend((number..line.number).map(|_| '\n'));
            text.push_str(&line.text);
            (number, is_whole) = (line.number, is_last(&line.text));
        }
        Ok(text)
    }

    fn json(&mut self, first: &Line) -> Result<State, Error> {
        let mut open = 0;
        let text = self.gather(first, |line| {
            open += line.matches('{').count() as isize - line.matches('}').count() as isize;
            open <= 0
        })?;
        kpuzzle::pattern(&self.puzzle.0, &text).map_err(|error| match error {
            Error::AtLine { line, cause } => cause.at(first.number + line.max(1) - 1),
            error => error,
        })
    }

    /// The kind of scramble-file entry that a line begins. `Scramble list` may also be a title.
    fn entry(&mut self, line: &Line) -> Result<Option<Keyword>, Error> {
        let entry = Keyword::begun_by(&line.text);
        if entry != Some(Keyword::Pieces { first: 1 }) || self.has_begun {
            return Ok(entry);
        }
        let Some(next) = self.next_line()? else { return Ok(entry) };
        let is_block = scrambles::continues_block(&self.puzzle.0, before_comment(&next.text));
        self.lines.unread(next);
        Ok(entry.filter(|_| is_block))
    }

    /// The next line, where each position of a JSON list counts as one.
    fn next_item(&mut self) -> Result<Option<Line>, Error> {
        let Some(mut line) = self.next_line()? else { return Ok(None) };
        if line.text.trim() == "[" {
            let mut open = 0;
            line.text = self.gather(&line, |line| {
                open += line.matches('[').count() as isize - line.matches(']').count() as isize;
                open <= 0
            })?;
        }
        let list =
            line.text.trim_start().starts_with('[').then(|| serde_json::from_str(&line.text));
        let items: Vec<Value> = list.and_then(Result::ok).unwrap_or_default();
        // A list of moves, of labels or of a grid's rows is one position.
        let is_position = |item: &Value| match item {
            Value::String(text) => text.trim().contains(' ') || text.len() >= LEAST_FACELETS,
            Value::Array(_) => position::read(&self.puzzle.0, &item.to_string()).is_ok(),
            _ => false,
        };
        if !items.iter().any(is_position) {
            return Ok(Some(line));
        }
        for item in items.iter().rev() {
            let text = item.as_str().map_or_else(|| item.to_string(), str::to_owned);
            // As a line, an empty sequence would be passed over.
            let text = if text.trim().is_empty() { "()".into() } else { text::clean(&text).into() };
            self.lines.unread(Line { text, number: line.number, tabs: 0 });
        }
        Ok(self.next_line()?)
    }

    /// The position, if the line holds only labels and nothing else can be meant.
    fn plain(&self, line: &Line) -> Option<Position> {
        let definition = &self.puzzle.0;
        let is_plain = self.asked == Asked::default() && !self.has_bracketed_moves;
        let state = is_plain.then(|| pattern::read_labels(definition, &line.text))??;
        Some(Position::new(&self.puzzle, state))
    }

    /// The state that starts on this line, or `None` for a title.
    fn state(&mut self, line: &Line) -> Result<Option<Position>, Error> {
        let puzzle = self.puzzle.clone();
        let asked = self.asked.clone();
        let with_goal = |state, text: &str, goal| {
            let mut position = Position::new(&puzzle, state).written_as(text);
            let asked = Asked { goal, ..asked.clone() };
            position.asked = (asked != Asked::default()).then(|| asked.into());
            Some(position)
        };
        let found = |state, text: &str| with_goal(state, text, None);
        if line.text.trim_start().starts_with('{') {
            return self.json(line).map(|state| Some(Position::new(&puzzle, state)));
        }
        if let Some(entry) = self.entry(line)? {
            let is_last = |text: &str| {
                entry == Keyword::Compact || before_comment(text).eq_ignore_ascii_case("end")
            };
            let text = self.gather(line, is_last)?;
            return match scrambles::read(&puzzle.0, entry, &text, line.number) {
                Err(_) if text.contains('?') && entry == (Keyword::Pieces { first: 1 }) => {
                    let (state, goal) = ksolve::open_scramble(&puzzle.0, &text, line.number)?;
                    Ok(with_goal(state, &text, Some(goal)))
                }
                state => Ok(found(state?, &text)),
            };
        }
        let (definition, text) = (&self.puzzle.0, without_numbering(before_comment(&line.text)));
        let whole = position::read(definition, text);
        if (whole.is_err() || self.has_name_cells)
            && let Some((name, mark, rest)) = split_name(text)
            && find_set(&definition.layout, name).is_err()
            && let Ok(state) = position::read(definition, rest)
        {
            self.has_name_cells |= CELL_MARKS.contains(&mark);
            self.name = Some(name.to_owned());
            return Ok(found(state, rest));
        }
        let error = match whole {
            Ok(state) => return check_cells(text).map(|()| found(state, text)),
            Err(error) => error,
        };
        match scrambles::refusal(text) {
            Some(refusal) => Err(refusal),
            None if !self.has_begun && is_title(definition, text) => Ok(None),
            None => Err(error),
        }
    }
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let (mut line, mut state) = loop {
            match self.next_item().transpose()? {
                Ok(line) if let Some(plain) = self.plain(&line) => {
                    break (line.number, Ok(Some(plain)));
                }
                Ok(line) => match self.asked.set(&line.text) {
                    Ok(true) => self.has_begun = true,
                    Ok(false) => break (line.number, self.state(&line)),
                    Err(error) => break (line.number, Err(error)),
                },
                Err(error) => break (self.last_line, Err(error)),
            }
        };
        if let Err(Error::AtLine { line: exact, cause }) = state {
            (line, state) = (exact, Err(*cause));
        }
        self.has_begun = true;
        Some(Record { line, name: self.name.take(), position: state.transpose() })
    }
}
