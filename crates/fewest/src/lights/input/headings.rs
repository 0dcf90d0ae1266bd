//! Telling the names of levels from their boards. A line that could be a mistyped board is one.

use super::boards::{SEPARATORS, is_cell, whole_board};
use super::sheet::in_digits;
use super::{is_flip_id, number, two_numbers};
use crate::text;

/// No name is longer, and a row of a large board is not worth looking through.
const MAX_NAME_BYTES: usize = 1000;

/// The name that a line holds, if it holds nothing else.
pub(super) fn heading(line: &str, colors: u32) -> Option<&str> {
    let words = || line.rsplit(SEPARATORS).filter(|word| !word.is_empty());
    // A line that ends in several cells is a row with a bad start, however wordy that is.
    let ends_in_cells = || words().take_while(|word| word.bytes().all(is_cell)).nth(1).is_some();
    let is_heading = line.len() < MAX_NAME_BYTES
        && !is_plain(line)
        && in_digits(line).is_none()
        && text::is_title(line, is_data)
        && !ends_in_cells()
        && label(line).is_none_or(|(_, rest)| rest.len() == 1 || !is_plain(rest))
        && !words().any(|word| word.contains('/') && is_data(word))
        && !is_drawing(line, colors);
    is_heading.then(|| tidy(line))
}

/// The name and the rest of `Corners: 101/000/101`, or of the same with `=` or only a space.
pub(super) fn label(line: &str) -> Option<(&str, &str)> {
    let start = &line[..line.floor_char_boundary(MAX_NAME_BYTES)];
    if is_plain(start)
        || whole_board(start).is_some()
        || is_flip_id(start)
        || start.starts_with(['[', '{'])
    {
        return None;
    }
    let has_letter = |name: &str| name.chars().any(|c| c.is_alphabetic() && !"bBwW".contains(c));
    if let Some(at) = start.find([':', '=']) {
        let (name, rest) = (&line[..at], &line[at + 1..]);
        // A colon among digits may be a slip for a slash.
        let is_name = !name.contains('/') && (has_letter(name) || rest.starts_with([' ', '\t']));
        return (is_name && !rest.trim().is_empty()).then(|| (tidy(name), rest.trim()));
    }
    let (name, last) = start.split_at(start.find('/')?).0.rsplit_once(SEPARATORS)?;
    let rest = &line[name.len() + 1..];
    let is_numbered =
        number(name.trim_end_matches(['.', ')'])).is_some() && !rest.contains(SEPARATORS);
    let is_prose = text::is_title(name, |word| word.bytes().all(is_cell));
    (last.len() > 1 && (is_numbered || is_prose))
        .then(|| (tidy(name).trim_end_matches(['.', ')']), rest))
}

/// Most lines are only cells, and need no closer look.
fn is_plain(line: &str) -> bool {
    line.bytes().all(|byte| is_cell(byte) || byte == b'/')
}

fn tidy(name: &str) -> &str {
    name.trim_matches(|c| SEPARATORS.contains(&c) || "#:=-*".contains(c))
}

/// Whether a word could be part of a board, perhaps with a slip in it.
fn is_data(word: &str) -> bool {
    let word = word.trim_matches(SEPARATORS);
    let fitting = word.bytes().filter(|&byte| is_cell(byte) || byte == b'/').count();
    let sized = word.split_once(':').is_some_and(|(_, size)| !size.is_empty());
    let mostly_cells = 2 * fitting >= word.len() && two_numbers(word).is_none();
    mostly_cells || sized || whole_board(word).is_some() || is_flip_id(word)
}

/// Whether a line is a row or a board in marks of the writer's own, such as `xox` or `on off on`.
fn is_drawing(line: &str, colors: u32) -> bool {
    let is_gap = |c| c == '/' || SEPARATORS.contains(&c);
    let mut words: Vec<_> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
    let (count, colors) = (words.len(), colors.min(4) as usize);
    let is_even = words.iter().all(|word| word.chars().count() == words[0].chars().count());
    let is_capitalised = |word: &&str| {
        word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase)
    };
    let is_word = count == 1 && (words.iter().all(is_capitalised) || !line.is_ascii());
    let mut marks: Vec<_> =
        words.iter().flat_map(|word| word.chars()).map(|c| c.to_ascii_lowercase()).collect();
    let length = marks.len();
    marks.sort_unstable();
    marks.dedup();
    words.sort_unstable();
    words.dedup();
    let has_few_marks = marks.len() <= colors && (!is_word || marks.len() < length - 1);
    is_even && (has_few_marks || line.contains('/')) || words.len() <= colors && words.len() < count
}
