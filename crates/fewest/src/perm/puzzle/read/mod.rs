//! The readers of definitions and of files of positions.

mod blocks;
pub(crate) mod gens;
pub(crate) mod kpuzzle;
pub(crate) mod ksolve;
pub(crate) mod lists;
pub(crate) mod scrambles;
mod tws;

pub(crate) use blocks::{label_number, number};
pub(crate) use tws::role_by_name;

use std::io::Read;

use super::definition::{Definition, Role};
use super::error::{Error, Limit};
use super::notation::before_comment;
use crate::perm::space::transform::Set;

pub(crate) const NO_TYPES: &str = "--puzzle-type is for a table of puzzles, and this is none";

/// Reads a definition in the format that a file's extension names, or else that its text shows.
/// `puzzle_type` chooses a row of a table of puzzles.
pub(crate) fn definition(
    source: impl Read + Send,
    extension: &str,
    puzzle_type: Option<&str>,
) -> Result<Definition, Error> {
    let mut source = source.take(Limit::TEXT.most as u64 + 1);
    let text = crate::text::read_all(&mut source)?;
    if source.limit() == 0 {
        return Err(Limit::TEXT.exceeded());
    }
    let first = text.lines().map(before_comment).find(|line| !line.is_empty());
    let first = first.ok_or_else(|| Error::missing("the text is empty, so the definition"))?;
    let is_table = first.trim_start_matches('"').to_ascii_lowercase().starts_with("puzzle_type");
    let is_cycles = (first.contains('(') || first.contains(":=") || first.starts_with("gap>"))
        && !first.to_ascii_lowercase().starts_with("name ");
    let definition = match extension.to_ascii_lowercase().as_str() {
        _ if is_table => lists::table(&text, puzzle_type),
        _ if puzzle_type.is_some() => Err(Error::Conflict { reason: NO_TYPES }),
        _ if first.starts_with('{') && lists::is_dictionary(&text) => lists::dictionary(&text),
        "tws" | "def" => tws::read(&text),
        "json" => kpuzzle::read(&text),
        "gens" | "g" | "gap" => gens::read(&text),
        _ if first.starts_with('{') => kpuzzle::read(&text),
        _ if is_cycles => gens::read(&text),
        _ => tws::read(&text),
    }?;
    if definition.moves.iter().all(|m| m.role == Role::Alias) {
        return Err(Error::missing("a move"));
    }
    Ok(definition)
}

fn check_modulus(set: &Set, modulus: usize) -> Result<u8, Error> {
    if usize::from(set.twists).is_multiple_of(modulus) {
        return Ok(modulus as u8);
    }
    Err(Error::expected(format!("a divisor of {}", set.twists), &modulus.to_string()))
}
