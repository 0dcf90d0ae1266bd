//! What people and solvers write after moves: a power, a number of repeats, a length.

use super::{before_comment, is_delimiter};
use crate::perm::puzzle::definition::{Definition, Role};
use crate::perm::puzzle::error::Error;

const PRIMES: [char; 2] = ['\'', '`'];
const UNITS: [&str; 13] =
    ["f", "q", "s", "h", "htm", "qtm", "stm", "etm", "ftm", "obtm", "move", "moves", "turns"];

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

fn amount(digits: &str) -> Result<i64, Error> {
    digits.parse::<u32>().map(i64::from).map_err(|_| Error::expected("a smaller power", digits))
}

/// Splits off a leading `2`, `'`, `2'`, `'2`, `''` or `^-2`. The power is 1 if there is none.
pub(super) fn power(text: &str) -> Result<(i64, &str), Error> {
    for (mark, power) in [("''", 2), ("²", 2), ("³", 3), ("⁻¹", -1)] {
        if let Some(rest) = text.strip_prefix(mark) {
            return Ok((power, rest));
        }
    }
    let caret = text.strip_prefix('^').filter(|rest| {
        rest.strip_prefix('-').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit())
    });
    let negative = caret.map_or(text.strip_prefix(PRIMES), |rest| rest.strip_prefix('-'));
    let (digits, rest) = split_digits(negative.or(caret).unwrap_or(text));
    let power = if digits.is_empty() { 1 } else { amount(digits)? };
    Ok(match (negative, rest.strip_prefix(PRIMES)) {
        (Some(_), _) => (-power, rest),
        (None, Some(rest)) => (-power, rest),
        (None, None) => (power, rest),
    })
}

/// Splits off the `x6` or `*6` that repeats a group. The number is 1 if there is none.
pub(super) fn repeats<'t>(definition: &Definition, text: &'t str) -> Result<(i64, &'t str), Error> {
    let signed = text.trim_start_matches(' ');
    let Some(number) = signed.strip_prefix(['*', 'x', 'X']) else { return Ok((1, text)) };
    let (digits, rest) = split_digits(number.trim_start_matches(' '));
    let written = &signed[..signed.len() - rest.len()];
    let ends_word = rest.is_empty() || rest.starts_with(is_delimiter);
    if digits.is_empty() || !ends_word || definition.move_index.contains_key(written) {
        return Ok((1, text));
    }
    let times = amount(digits)?;
    // Nobody turns a cube more than twice in one go, and x3 is rare enough to need its space.
    let most = if signed.len() < text.len() { 3 } else { 2 };
    let is_turn = |&index: &usize| definition.moves[index].role != Role::Rotation || times <= most;
    if number.starts_with(digits) && definition.move_index.get(&written[..1]).is_some_and(is_turn) {
        let first = format!("to repeat the brackets, write `){times}`");
        let second = format!("for the move, `{}^{times}`", &written[..1]);
        return Err(Error::two_readings(written, first, second));
    }
    Ok((times, rest))
}

/// Splits off the `3`, `3x` or `3*` before a group, as in `3x(R U)`. The number is 1 if there is none.
pub(super) fn repeats_before<'t>(
    definition: &Definition,
    text: &'t str,
) -> Result<(i64, &'t str), Error> {
    let (digits, signed) = split_digits(text);
    let rest = signed.strip_prefix(['*', 'x', 'X']).map_or(signed, str::trim_start);
    let is_name = || definition.move_index.contains_key(text[..text.len() - rest.len()].trim());
    let is_repeat = !digits.is_empty() && rest.starts_with(['(', '[']) && !is_name();
    Ok(if is_repeat { (amount(digits)?, rest) } else { (1, text) })
}

/// A length in brackets at the end of a line, such as `(21f*)` or `(4 moves, optimal)`.
pub(super) struct Length<'t> {
    pub(super) moves: usize,
    pub(super) inside: &'t str,
    pub(super) has_unit: bool,
    pub(super) rest: &'t str,
}

pub(super) fn length(text: &str) -> Option<Length<'_>> {
    let (inside, rest) = text.strip_prefix(['(', '['])?.split_once([')', ']'])?;
    let (digits, units) = split_digits(inside);
    let moves = digits.parse().ok()?;
    let is_unit =
        |word: &str| word.is_empty() || UNITS.iter().any(|u| u.eq_ignore_ascii_case(word));
    let is_length = units.trim_start().starts_with("move")
        || units.split(|c: char| c.is_ascii_digit() || " ,*/".contains(c)).all(is_unit);
    let ends_line = before_comment(rest.lines().next().unwrap_or_default()).is_empty();
    let has_unit = units.contains(char::is_alphabetic);
    (is_length && ends_line).then_some(Length { moves, inside, has_unit, rest })
}
