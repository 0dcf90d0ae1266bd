//! Move sequences as cubers write them: powers, groups, commutators, conjugates and comments.

mod layers;
mod suffix;
mod words;

use std::collections::BTreeMap;

use super::definition::Definition;
use super::error::{Error, Limit};
use crate::perm::space::transform::Transform;

/// A power of one of the definition's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Turn {
    pub(crate) index: usize,
    pub(crate) power: i64,
}

impl Turn {
    pub(crate) fn transform(self, definition: &Definition) -> Transform {
        let base = &definition.moves[self.index];
        match self.reduced(definition).power {
            1 => base.transform.clone(),
            power => base.transform.power(power, &definition.layout),
        }
    }

    /// The same turn with the power nearest to 0, positive at a tie.
    pub(crate) fn reduced(self, definition: &Definition) -> Self {
        let order = definition.moves[self.index].order.and_then(|order| i64::try_from(order).ok());
        let Some(order) = order.filter(|&order| order > 1) else { return self };
        let power = self.power.rem_euclid(order);
        Self { power: if power > order / 2 { power - order } else { power }, ..self }
    }

    /// `U`, `U2` or `U'`; or `U^2` where that would read back as another move.
    pub(crate) fn name(self, definition: &Definition) -> String {
        let base = &definition.moves[self.index].name;
        if let Some(name) = definition.dialect.name(base, self.power) {
            return name;
        }
        let usual = match self.power {
            1 => return base.clone(),
            -1 => format!("{base}'"),
            ..=-2 => format!("{base}{}'", self.power.unsigned_abs()),
            power => format!("{base}{power}"),
        };
        let reads_back = parse(definition, &usual).is_ok_and(|turns| {
            turns == [self] || transform(definition, &turns) == self.transform(definition)
        });
        if reads_back { usual } else { format!("{base}^{}", self.power) }
    }
}

/// Whether a character ends a word.
pub(crate) fn is_delimiter(c: char) -> bool {
    c.is_whitespace() || "()[],:;\"".contains(c)
}

/// The text of one line before any `#` or `//` comment.
pub(crate) fn before_comment(line: &str) -> &str {
    let is_comment = |&at: &usize| line[at..].starts_with('#') || line[at..].starts_with("//");
    line[..memchr::memchr2_iter(b'#', b'/', line.as_bytes()).find(is_comment).unwrap_or(line.len())]
        .trim()
}

/// Expands a sequence into its turns.
pub(crate) fn parse(definition: &Definition, text: &str) -> Result<Vec<Turn>, Error> {
    // A list of strings is no commutator.
    let list =
        text.trim_start().starts_with('[').then(|| serde_json::from_str::<Vec<String>>(text));
    let list = list.and_then(Result::ok).map(|moves| moves.join(" "));
    let rest = list.as_deref().unwrap_or(text);
    let rest = &definition.dialect.to_plain(rest.strip_prefix("already solved").unwrap_or(rest))?;
    let (turns, dropped, is_quoted, is_folded) = Default::default();
    let mut parser = Parser { definition, rest, turns, dropped, is_quoted, is_folded };
    loop {
        parser.sequence(0)?;
        // Outside brackets a comma only separates moves.
        if !parser.eat(',') {
            break;
        }
    }
    if !parser.rest.is_empty() {
        return Err(Error::expected("a move", parser.rest));
    }
    // Where some names were typed small, the faces may have been too.
    let small = |turn: &&Turn| is_small_face(definition, &definition.moves[turn.index].name);
    match parser.turns.iter().find(small) {
        Some(turn) if parser.is_folded && !text.contains(char::is_uppercase) => {
            let name = &definition.moves[turn.index].name;
            Err(Error::two_readings(name, "for the face, write it large", "else the other moves"))
        }
        _ => Ok(parser.turns),
    }
}

/// Whether a name is `r` or the like, on a puzzle whose faces are `R` and the like.
fn is_small_face(definition: &Definition, name: &str) -> bool {
    let is_named = |name: &str| definition.move_index.contains_key(name);
    matches!(name, "u" | "r" | "f" | "d" | "l" | "b")
        && is_named(&name.to_uppercase())
        && ["U", "R"].into_iter().all(is_named)
}

/// Whether a word is a wide move or a range that the puzzle has no name for.
pub(super) fn is_layers(definition: &Definition, word: &str) -> bool {
    layers::expand(definition, word).is_some()
}

pub(crate) fn transform(definition: &Definition, turns: &[Turn]) -> Transform {
    /// Enough for the turns of a repeated group, in a few megabytes at most.
    const KEPT_POWERS: usize = 64;
    let (layout, mut powers) = (&definition.layout, BTreeMap::new());
    let then = |all: Transform, turn: &Turn| {
        if turn.power == 1 {
            return all.then(&definition.moves[turn.index].transform, layout);
        }
        if powers.len() > KEPT_POWERS {
            powers.clear();
        }
        all.then(powers.entry(*turn).or_insert_with(|| turn.transform(definition)), layout)
    };
    turns.iter().fold(Transform::identity(layout.len()), then)
}

struct Parser<'a> {
    definition: &'a Definition,
    rest: &'a str,
    turns: Vec<Turn>,
    /// The turns that a power of 0 took away again. They count towards the limit.
    dropped: usize,
    /// Whether a `"` closes a quotation, and so is no double prime.
    is_quoted: bool,
    /// Whether a name was found only in another letter case.
    is_folded: bool,
}

impl Parser<'_> {
    fn eat(&mut self, c: char) -> bool {
        self.rest.strip_prefix(c).map(|rest| self.rest = rest).is_some()
    }

    fn close(&mut self, c: char) -> Result<(), Error> {
        match self.eat(c) {
            true => Ok(()),
            false if self.rest.is_empty() => Err(Error::missing(format!("the closing `{c}`"))),
            false => Err(Error::expected(format!("`{c}`"), self.rest)),
        }
    }

    fn skip_blanks(&mut self) -> Result<(), Error> {
        loop {
            self.rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() || c == ';');
            if self.eat('"') {
                self.is_quoted ^= true;
            } else if self.rest.starts_with('#') || self.rest.starts_with("//") {
                self.rest = self.rest.split_once(['\n', '\r']).map_or("", |(_, rest)| rest);
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                self.rest = comment.split_once("*/").ok_or(Error::missing("the closing `*/`"))?.1;
            } else {
                return Ok(());
            }
        }
    }

    /// Reads up to a closing bracket, a comma, a colon or the end.
    fn sequence(&mut self, depth: usize) -> Result<(), Error> {
        Limit::NESTING.check(depth)?;
        loop {
            self.skip_blanks()?;
            let (start, (before, rest)) =
                (self.turns.len(), suffix::repeats_before(self.definition, self.rest)?);
            if self.name_in_brackets()? || depth == 0 && self.length() {
                continue;
            }
            self.rest = rest;
            if self.eat('(') {
                self.sequence(depth + 1)?;
                self.close(')')?;
            } else if self.eat('[') {
                self.brackets(depth + 1)?;
            } else if self.rest.is_empty() || self.rest.starts_with(is_delimiter) {
                return Ok(());
            } else {
                self.word()?;
                continue;
            }
            let (power, rest) = suffix::power(self.rest)?;
            self.repeat(start, power)?;
            let times;
            (times, self.rest) = suffix::repeats(self.definition, rest)?;
            self.repeat(start, times)?;
            self.repeat(start, before)?;
        }
    }

    /// Reads a move whose name has brackets, such as `(0,1)`, if one stands here.
    fn name_in_brackets(&mut self) -> Result<bool, Error> {
        let Some(opening) = self.rest.get(..1).filter(|c| matches!(*c, "(" | "[")) else {
            return Ok(false);
        };
        let mut names = self.definition.moves.iter().enumerate().rev();
        let found =
            names.find(|(_, m)| m.name.starts_with(opening) && self.rest.starts_with(&m.name));
        let Some((index, named)) = found else { return Ok(false) };
        let power;
        (power, self.rest) = suffix::power(&self.rest[named.name.len()..])?;
        self.turns.push(Turn { index, power });
        Limit::SEQUENCE.check(self.turns.len()).map(|()| true)
    }

    /// Passes over a solver's count of the moves, if one stands here.
    fn length(&mut self) -> bool {
        // On a large cube `(3f)` is also a move.
        let counts = |length: &suffix::Length| {
            length.moves == self.turns.len() && (length.has_unit || length.moves > 0)
                || length.has_unit && !self.turns.is_empty() && !self.is_move(length.inside)
        };
        suffix::length(self.rest).filter(counts).map(|length| self.rest = length.rest).is_some()
    }

    fn is_move(&self, word: &str) -> bool {
        !word.contains(is_delimiter) && parse(self.definition, word).is_ok()
    }

    /// `[A, B]` is A B A' B', and `[A: B]` is A B A'.
    fn brackets(&mut self, depth: usize) -> Result<(), Error> {
        let inside = self.rest.split_once(']').map_or("", |(inside, _)| inside);
        if inside.get(..1).is_some_and(|face| is_small_face(self.definition, face))
            && suffix::power(&inside[1..])?.1.is_empty()
        {
            let first = "for a rotation, write x, y or z";
            let second = "for a wide move, leave out the brackets";
            return Err(Error::two_readings(&format!("[{inside}]"), first, second));
        }
        let start = self.turns.len();
        self.sequence(depth)?;
        let middle = self.turns.len();
        let is_commutator = self.eat(',');
        if is_commutator || self.eat(':') {
            self.sequence(depth)?;
            let end = self.turns.len();
            for part in [start..middle, if is_commutator { middle..end } else { end..end }] {
                let copy = self.turns.len();
                self.turns.extend_from_within(part);
                self.repeat(copy, -1)?;
            }
        }
        self.close(']')
    }

    /// Raises the turns from `start` on to a power.
    fn repeat(&mut self, start: usize, power: i64) -> Result<(), Error> {
        let length = self.turns.len() - start;
        let times = usize::try_from(power.unsigned_abs()).unwrap_or(usize::MAX);
        let end = start.saturating_add(length.saturating_mul(times));
        self.dropped += self.turns.len().saturating_sub(end);
        Limit::SEQUENCE.check(end.saturating_add(self.dropped))?;
        if power < 0 {
            self.turns[start..].reverse();
            self.turns[start..].iter_mut().for_each(|turn| turn.power = -turn.power);
        }
        self.turns.truncate(end);
        while self.turns.len() < end {
            self.turns.extend_from_within(start..start + length);
        }
        Ok(())
    }
}
