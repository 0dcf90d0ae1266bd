//! Rows as a spreadsheet saves them, where a cell may be left blank.
//!
//! On a board that writes no 0, blank cells are the zeros. On one that does, they can only be a
//! margin. A blank outer row or column on a board of the first kind could be either, and is refused.

use super::boards::{RowReader, SEPARATORS, is_blank};
use crate::lights::board::{Board, DIGIT_COLORS};
use crate::lights::error::{Cause, Error, Field};
use crate::lights::ring::Ring;

/// A board whose rows are still arriving.
pub(super) struct Sheet {
    reader: RowReader,
    ring: Ring,
    field: Field,
    /// Whether blank cells are known not to be zeros.
    is_strict: bool,
    /// Until then, the rows from the first with a blank cell on.
    held: Vec<String>,
    /// The blank cells at the start of the first row.
    margin: Option<usize>,
    /// Whether some row has spaces between its cells, and whether some row has none.
    spacings: [bool; 2],
    /// Whether a row of blank cells was taken for the gap between this board and another.
    pub(super) is_beside_gap: bool,
}

impl Sheet {
    pub(super) fn new(ring: Ring, field: Field) -> Self {
        Self {
            reader: RowReader::new(ring, field),
            ring,
            field,
            is_strict: false,
            held: Vec::new(),
            margin: None,
            spacings: [false; 2],
            is_beside_gap: false,
        }
    }

    pub(super) fn is_strict(&self) -> bool {
        self.is_strict
    }

    pub(super) fn push(&mut self, row: &str) -> Result<(), Error> {
        let plain = in_digits(row);
        let row = plain.as_deref().unwrap_or(row);
        if !self.is_strict {
            if !self.could_leave_zeros_blank(row) {
                self.is_strict = true;
                std::mem::take(&mut self.held).iter().try_for_each(|row| self.push_full(row))?;
            } else if !self.held.is_empty() || fields(row).any(str::is_empty) {
                self.held.push(row.to_owned());
                return Ok(());
            }
        }
        self.push_full(row)
    }

    pub(super) fn finish(mut self) -> Result<Board, Error> {
        let (held, has_full_rows) = (&self.held, self.reader.rows() > 0);
        let edge = |cell: fn(&str) -> Option<&str>| held.iter().all(|row| cell(row) == Some(""));
        let has_blank_edge = held.last().is_some_and(|last| {
            let sides = edge(|row| fields(row).next()) || edge(|row| fields(row).last());
            is_blank(last) || !has_full_rows && (is_blank(&held[0]) || sides)
        });
        if has_blank_edge || self.is_beside_gap && !self.is_strict {
            return Err(Cause::BlankEdge.of(self.field));
        }
        for row in held {
            let cells: Vec<_> =
                fields(row).map(|it| if it.is_empty() { "0" } else { it }).collect();
            self.reader.push(&cells.join(" "))?;
        }
        let board = self.reader.finish()?;
        let is_all_lit = || board.shape.cells().all(|cell| board.at(cell) > 0);
        if self.spacings == [true; 2] && is_all_lit() {
            return Err(Cause::SpacesAsCells.of(self.field));
        }
        Ok(board)
    }

    fn could_leave_zeros_blank(&self, row: &str) -> bool {
        let is_zero = |cell: &str| cell.bytes().all(|byte| b"0.wW".contains(&byte));
        let is_one_cell = |cell: &str| {
            !cell.contains(SEPARATORS) && (cell.len() == 1 || self.ring.k > DIGIT_COLORS)
        };
        delimiter(row).is_some()
            && fields(row).all(|cell| cell.is_empty() || is_one_cell(cell) && !is_zero(cell))
    }

    /// Takes a row that may have blank cells only as the board's margin.
    fn push_full(&mut self, row: &str) -> Result<(), Error> {
        let cells = row.trim_matches(SEPARATORS);
        if cells.is_empty() {
            return Ok(());
        }
        let blank = |column| Cause::BlankCell.of(self.field).in_cell(self.reader.rows(), column);
        let inner = delimiter(cells);
        if let Some(mark) = inner.or_else(|| delimiter(row).filter(|_| cells.len() == 1)) {
            let margin = row.split(char::from(mark)).take_while(|cell| is_blank(cell)).count();
            if *self.margin.get_or_insert(margin) != margin {
                return Err(blank(0));
            }
            // Splitting is slow, and only needed if a delimiter is not followed by a cell.
            let pairs = cells.bytes().zip(cells.bytes().skip(1));
            let is_odd = |(a, b)| (a == mark) & ((b == mark) | (b == b' ') | (b == b'"'));
            if pairs.fold(false, |any, pair| any | is_odd(pair))
                && let Some(column) = fields(cells).position(str::is_empty)
            {
                return Err(blank(column));
            }
        }
        if inner.is_none() && cells.len() > 1 {
            self.spacings[usize::from(cells.contains(' '))] = true;
        }
        self.reader.push(cells)
    }
}

/// A row with digits for its cells, if it has them as `TRUE` and `FALSE`, as `1.0`, or as `x`.
pub(super) fn in_digits(row: &str) -> Option<String> {
    let digits = |word: &str| match word.get(..6).unwrap_or(word).to_ascii_lowercase().as_str() {
        "true" => Some(1),
        "false" => Some(0),
        "x" => delimiter(row).map(|_| 1),
        start if start.starts_with(|c: char| c.is_ascii_digit()) && start.contains(['.', 'e']) => {
            word.parse::<f64>().ok().filter(|number| number.fract() == 0.0).map(|n| n as u64)
        }
        _ => None,
    };
    // A row of one word has its cells together. Most rows end here, before they are copied.
    let first = row.trim_start_matches(SEPARATORS).bytes().take(32);
    let first: String = first.map(char::from).take_while(|c| !SEPARATORS.contains(c)).collect();
    digits(&first).filter(|_| row.trim_matches([' ', '"', '\'']).contains(SEPARATORS))?;
    let cell = |part: &str| {
        let word = part.trim_end_matches(SEPARATORS);
        let number = if word.is_empty() { String::new() } else { digits(word)?.to_string() };
        Some(number + &part[word.len()..])
    };
    row.split_inclusive(SEPARATORS).map(cell).collect()
}

pub(super) fn delimiter(row: &str) -> Option<u8> {
    memchr::memchr3(b'\t', b',', b';', row.as_bytes()).map(|at| row.as_bytes()[at])
}

fn fields(row: &str) -> impl Iterator<Item = &str> {
    let mark = delimiter(row).map_or('\t', char::from);
    row.split(mark).map(|cell| cell.trim_matches([' ', '"']))
}
