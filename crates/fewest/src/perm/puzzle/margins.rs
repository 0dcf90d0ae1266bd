//! What stands around the positions of a file: titles, names, numbers and times.

use super::definition::{Definition, Role};
use super::error::{Error, Limit};
use super::{notation, pattern};
use crate::text;

/// What parts the cells of a table.
pub(super) const CELL_MARKS: [char; 3] = ['\t', ',', ';'];

/// The name, the mark and the rest of `Sune: R U …`, `Sune = R U …` or a row of two cells.
pub(super) fn split_name(line: &str) -> Option<(&str, char, &str)> {
    let is_cell = |&at: &usize| {
        let rest = &line[at + 1..];
        let is_quoted = rest.starts_with('"') && rest.ends_with('"');
        let is_prose = rest.starts_with(' ') && !line[at..].starts_with('\t');
        !is_prose && (is_quoted || !rest.contains(&line[at..=at]))
    };
    let cell = || line.find('\t').or_else(|| line.find(CELL_MARKS)).filter(is_cell);
    // Between sets, a colon may follow the name's cell.
    let at = cell().into_iter().chain(line.find([':', '='])).min()?;
    let (name, rest) = (line[..at].trim().trim_matches('"'), &line[at + 1..]);
    let is_whole = !name.contains(['[', '(']) && !rest.trim().is_empty();
    is_whole.then_some((name, char::from(line.as_bytes()[at]), rest))
}

/// Refuses moves whose first word stands in a cell of its own, as a name would.
pub(super) fn check_cells(line: &str) -> Result<(), Error> {
    let Some((first, rest)) = line.split_once(CELL_MARKS) else { return Ok(()) };
    let is_tab = line[first.len()..].starts_with('\t');
    let is_word =
        first.chars().all(char::is_alphanumeric) && first.starts_with(char::is_alphabetic);
    let is_last_cell = is_tab && !rest.contains('\t');
    let has_sequence = rest.split(CELL_MARKS).any(|cell| cell.trim().contains(' '));
    if (is_tab || !rest.starts_with(' ')) && is_word && (has_sequence || is_last_cell) {
        let first = "for a name and its moves, add a header such as `name,scramble`";
        return Err(Error::two_readings(line, first, "for moves alone, separate them by spaces"));
    }
    Ok(())
}

/// Timers export their scrambles as `1. R U …`, or with the time as `1. 12.34 R U …`.
pub(super) fn without_numbering(line: &str) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    let rest = line.trim_start_matches(is_digit);
    let numbered = rest.strip_prefix(['.', ')']).filter(|rest| rest.starts_with([' ', '\t']));
    let Some(rest) = numbered.filter(|_| rest.len() < line.len()) else { return line };
    let is_time = |word: &str| {
        let time = word.trim_start_matches("DNF").trim_matches(['(', ')', '+']);
        time.contains('.') && time.split([':', '.']).all(|part| part.parse::<u32>().is_ok())
    };
    let timed = rest.trim_start().split_once([' ', '\t']).filter(|(word, _)| is_time(word));
    timed.map_or(rest, |(_, moves)| moves)
}

/// Whether a line is the program's own `12 solutions; …` beside a list.
pub(super) fn is_tally(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    if !rest.starts_with(" s") {
        return false;
    }
    let words = rest.split([';', ':']).next().unwrap_or_default().trim_end_matches('s');
    rest.len() < line.len() && matches!(words, " solution" | " shortest solution")
}

/// Whether a first line that cannot be read is prose rather than a mistyped position.
pub(super) fn is_title(definition: &Definition, line: &str) -> bool {
    let is_in_a_name = |c: char| definition.names(Role::Move).any(|name| name.contains(c));
    let is_data = |word: &str| {
        let start = || word.chars().take(Limit::NAME.most);
        let (letters, length) = (start().filter(|&c| is_in_a_name(c)).count(), start().count());
        word.contains(|c: char| c.is_ascii_digit() || "'([".contains(c))
            || 2 * letters > length
            || length <= 3 && word.starts_with(is_in_a_name)
            || notation::parse(definition, word).is_ok()
    };
    // A name may have moves after it.
    let is_moves = |word: &&str| notation::parse(definition, word).is_ok_and(|t| !t.is_empty());
    let ending: Vec<_> = line.split([' ', '\t', ',']).rev().take(2).take_while(is_moves).collect();
    !pattern::is_meant(line)
        && ending.len() < 2
        && !ending.iter().any(|word| word.contains('\''))
        && !line.split([' ', '\t', ',', ';']).next().is_some_and(is_data)
        && text::is_title(line, is_data)
}
