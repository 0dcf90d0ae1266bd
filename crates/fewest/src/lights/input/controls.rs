//! Reading what the presses do: a stencil, or a list of buttons.

use super::boards::{SEPARATORS, is_blank, read_board};
use super::{MAX_BUTTONS, MAX_LINKS, number, plain_name, within, without_comment};
use crate::lights::effects::Effects;
use crate::lights::error::{Cause, Error, Field, excerpt};
use crate::lights::ring::Ring;
use crate::text;

const MAX_STENCIL_SIDE: usize = 999;

pub(in crate::lights) fn read_stencil(text: &str, torus: bool) -> Result<Effects, Error> {
    let name = plain_name(text);
    let drawing = match name.as_str() {
        "plus" | "+" => "010/111/010",
        "x" => "101/010/101",
        "king" => "111/111/111",
        "knight" => "01010/10001/00100/10001/01010",
        "row-col" | "rowcol" => return Ok(Effects::RowCol),
        _ if name.chars().all(|c| c.is_alphabetic() || c == '-')
            && !matches!(&*name, "b" | "w") =>
        {
            let known = "plus, x, king, knight, row-col or a pattern such as 010/111/010".into();
            return Err(Cause::UnknownName { name: excerpt(text), known }.of(Field::Stencil));
        }
        _ => text,
    };
    let drawn = read_board(drawing, Ring::new(2), Field::Stencil)?;
    let (rows, columns) = drawn.shape.size();
    within(rows.max(columns), MAX_STENCIL_SIDE, "cells a side")
        .map_err(|cause| cause.of(Field::Stencil))?;
    if rows % 2 == 0 || columns % 2 == 0 {
        return Err(Cause::EvenStencil(rows, columns).of(Field::Stencil));
    }
    let from_centre = |place| {
        let (row, column) = drawn.shape.row_and_column(place);
        (row as i16 - rows as i16 / 2, column as i16 - columns as i16 / 2)
    };
    let offsets = drawn.shape.cells().filter(|&place| drawn.at(place) == 1).map(from_centre);
    Ok(Effects::Stencil { offsets: offsets.collect(), torus })
}

/// Buttons end at `;` or a line end, or stand in brackets: `0,1;2`, `(0,1) (2)`, `[[0,1],[2]]`.
/// Cells may be letters instead, from A for cell 0, and then a word is a button: `AB,C`.
pub(in crate::lights) fn read_buttons(text: &str) -> Result<Effects, Error> {
    button_lists(&text::clean(text))
        .map(|lists| Effects::Buttons { lists, on_board: false })
        .map_err(|cause| cause.of(Field::Buttons))
}

fn button_lists(text: &str) -> Result<Vec<Vec<u32>>, Cause> {
    let lines = text.split(['\n', '\r']).map(without_comment);
    let mut lines: Vec<_> = lines.filter(|line| !is_blank(line) || line.contains('[')).collect();
    let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    let in_letters = !lines.iter().skip(usize::from(lines.len() > 1)).any(|line| has_digit(line));
    let is_data = |word: &str| {
        has_digit(word) || in_letters && words(word).all(|word| letter_cells(word).is_some())
    };
    if lines.len() > 1 && text::is_title(lines[0], is_data) {
        lines.remove(0);
    }
    let in_letters = !lines.iter().any(|line| has_digit(line));
    let (mut lists, mut links) = (Vec::new(), 0);
    for &line in &lines {
        let has_long_word = || words(line).any(|word| word.len() > 1);
        let buttons: Box<dyn Iterator<Item = &str>> = if line.contains(['(', '[']) {
            let enclosed = |group: &str| group.contains(['(', '[']) && group.ends_with([')', ']']);
            let groups = line.split_inclusive([')', ']']);
            Box::new(groups.filter(move |group| enclosed(group) || !is_blank(group)))
        } else if in_letters && !line.contains(';') && has_long_word() {
            Box::new(words(line))
        } else if in_letters && !line.contains(';') && lines.len() == 1 && words(line).count() > 1 {
            return Err(Cause::LoneLetters(excerpt(line)));
        } else {
            Box::new(line.trim_end_matches(SEPARATORS).split(';'))
        };
        for button in buttons {
            let cells = button_cells(button, lists.len(), in_letters)?;
            links += cells.len();
            lists.push(cells);
            within(lists.len(), MAX_BUTTONS, "buttons")?;
            within(links, MAX_LINKS, "cells in all the buttons")?;
        }
    }
    if lists.is_empty() { Err(Cause::Empty) } else { Ok(lists) }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| c == '(' || c == ')' || SEPARATORS.contains(&c)).filter(|word| !word.is_empty())
}

/// The cells of a word that has different letters of one case, as prose seldom does.
fn letter_cells(word: &str) -> Option<Vec<u32>> {
    let first = if word.starts_with(char::is_uppercase) { b'A' } else { b'a' };
    let mut seen = 0u32;
    let cell = |letter: u8| {
        let cell = letter.checked_sub(first).filter(|&cell| cell < 26 && seen >> cell & 1 == 0)?;
        seen |= 1 << cell;
        Some(cell.into())
    };
    word.bytes().map(cell).collect()
}

/// The distinct cells of one button, rising.
fn button_cells(text: &str, button: usize, in_letters: bool) -> Result<Vec<u32>, Cause> {
    let mut cells = Vec::new();
    for word in words(text) {
        let fault = || Cause::NotACellNumber { button, word: excerpt(word) };
        if in_letters {
            cells.extend(letter_cells(word).ok_or_else(fault)?);
        } else {
            cells.push(number(word).and_then(|cell| u32::try_from(cell).ok()).ok_or_else(fault)?);
        }
    }
    cells.sort_unstable();
    cells.dedup();
    Ok(cells)
}
