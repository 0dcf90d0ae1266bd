//! A file of boards, read as it arrives.

use std::io;

use super::boards::{RowReader, SEPARATORS, is_blank, is_cell, list_row_end, whole_board};
use super::{is_flip_id, two_numbers, without_comment};
use crate::lights::error::{Error, Field};
use crate::lights::{Puzzle, Rules};
use crate::text::{self, Line};

/// One thing found in a file of boards.
#[derive(Debug)]
#[non_exhaustive]
pub enum Entry {
    /// A board, good or bad.
    Board {
        /// The line on which it starts or, if a row is at fault, that row's line.
        line: usize,
        /// The puzzle, or what is wrong with it.
        puzzle: Result<Puzzle, Error>,
    },
    /// A title above the first board.
    Title {
        /// Its line.
        line: usize,
    },
}

/// The boards of a file; see [`Rules::read_pack`].
pub struct Pack<I> {
    rules: Rules,
    lines: I,
    /// A whole board that ended the rows before it.
    held: Option<Line>,
    at_start: bool,
}

/// A board written a row to a line: the line to report, and the rows or their first fault.
type Rows = (usize, Result<RowReader, Error>);

impl<I> Pack<I> {
    pub(in crate::lights) fn new(rules: Rules, lines: I) -> Self {
        Self { rules, lines, held: None, at_start: true }
    }

    fn is_whole_board(&self, text: &str) -> bool {
        self.rules.has_listed_buttons()
            || memchr::memchr2(b'/', b':', text.as_bytes()).is_some()
            || is_flip_id(text)
            || list_row_end(text) == Some(']')
            || list_row_end(text).is_some() && text.contains("\",")
    }

    fn finish(&self, (line, reader): Rows) -> Entry {
        let board = reader.and_then(RowReader::finish);
        Entry::Board { line, puzzle: board.and_then(|board| self.rules.puzzle(board)) }
    }
}

impl<I: Iterator<Item = io::Result<Line>>> Iterator for Pack<I> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut rows: Option<Rows> = None;
        while let Some(line) = self.held.take().map(Ok).or_else(|| self.lines.next()) {
            let line = match line {
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            let text = without_comment(&line.text).trim();
            if is_blank(text) {
                if rows.is_some() && is_blank(&line.text) {
                    break;
                }
                continue;
            }
            let first = std::mem::take(&mut self.at_start);
            if first && is_title(text) {
                return Some(Ok(Entry::Title { line: line.number }));
            }
            if self.is_whole_board(text) {
                if rows.is_some() {
                    self.held = Some(line);
                    break;
                }
                let puzzle = self.rules.read(text);
                return Some(Ok(Entry::Board { line: line.number, puzzle }));
            }
            let fresh = || (line.number, Ok(RowReader::new(self.rules.ring(), Field::Board)));
            if let (_, Ok(reader)) = rows.get_or_insert_with(fresh)
                && let Err(error) = reader.push(text)
            {
                rows = Some((line.number, Err(error)));
            }
        }
        rows.map(|rows| Ok(self.finish(rows)))
    }
}

/// A line that ends in several cells is a row with a bad start, however wordy that is.
fn is_title(line: &str) -> bool {
    let words = line.rsplit(SEPARATORS).filter(|word| !word.is_empty());
    let ends_in_cells = || words.take_while(|word| word.bytes().all(is_cell)).nth(1).is_some();
    line.len() < 1000 && text::is_title(line, is_data) && !ends_in_cells()
}

/// Whether a word could be part of a board, perhaps with a slip in it.
fn is_data(word: &str) -> bool {
    let word = word.trim_matches(SEPARATORS);
    let fitting = word.bytes().filter(|&byte| is_cell(byte) || byte == b'/').count();
    let sized = word.split_once(':').is_some_and(|(_, size)| !size.is_empty());
    let mostly_cells = 2 * fitting >= word.len() && two_numbers(word).is_none();
    mostly_cells || sized || whole_board(word).is_some() || is_flip_id(word)
}
