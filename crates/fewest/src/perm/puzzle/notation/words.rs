//! The words of a sequence: moves by their names, and by the other ways in which people spell them.

use super::{Parser, Turn, is_delimiter, is_small_face, layers, suffix};
use crate::perm::puzzle::definition::Role;
use crate::perm::puzzle::error::{Error, Limit};

impl Parser<'_> {
    /// One move with its power, or several written without spaces.
    pub(super) fn word(&mut self) -> Result<(), Error> {
        let ends = |&(at, c): &(usize, char)| {
            is_delimiter(c)
                || c == '#'
                || ["//", "/*"].iter().any(|s| self.rest[at..].starts_with(s))
        };
        let end = self.rest.char_indices().find(ends).map_or(self.rest.len(), |(at, _)| at);
        let word;
        (word, self.rest) = self.rest.split_at(end);
        let start = self.turns.len();
        self.check_repeat(word)?;
        // Full stops join the moves of Santa 2023, and mark pauses in a recorded solve.
        if !self.run(word)? {
            for part in word.split('.').filter(|part| !part.is_empty()) {
                let (start, inverted) = (self.turns.len(), part.strip_prefix('-'));
                let name = inverted.filter(|name| !name.is_empty()).unwrap_or(part);
                if !(self.run(name)?
                    || self.layers(name)?
                    || self.other_case(name)?
                    || self.inverted(name)?)
                {
                    return Err(self.unknown(part));
                }
                self.repeat(start, if inverted.is_some() { -1 } else { 1 })?;
            }
        }
        if !self.is_quoted && self.turns.len() > start && self.eat('"') {
            let is_layers = super::is_layers(self.definition, word);
            let first = if is_layers { start } else { self.turns.len() - 1 };
            self.turns[first..].iter_mut().for_each(|turn| turn.power *= 2);
        }
        Ok(())
    }

    /// Reads a word if it is made of the puzzle's names.
    fn run(&mut self, word: &str) -> Result<bool, Error> {
        let (mut left, start) = (word, self.turns.len());
        while !left.is_empty() {
            let Some((turn, rest)) = self.leading_turn(left)? else {
                self.turns.truncate(start);
                return Ok(false);
            };
            self.check_small(turn)?;
            self.turns.push(turn);
            Limit::SEQUENCE.check(self.turns.len())?;
            left = rest;
        }
        let turns @ [_, _, ..] = &self.turns[start..] else { return Ok(true) };
        // `Rx` is more likely a slip than a move and a rotation.
        if turns.iter().any(|turn| self.definition.moves[turn.index].role != Role::Move) {
            return Err(self.unknown(word));
        }
        if turns.iter().any(|turn| self.is_two_names(turn.index)) {
            return Err(Error::Ambiguous { word: word.to_owned() });
        }
        Ok(true)
    }

    /// Reads a wide move or a range as the single layers that it turns.
    fn layers(&mut self, word: &str) -> Result<bool, Error> {
        let Some((turns, rest)) = layers::expand(self.definition, word) else { return Ok(false) };
        let (power, "") = suffix::power(rest)? else { return Ok(false) };
        if is_small_face(self.definition, &word[..word.len() - rest.len()])
            && layers::is_rotation(self.definition, &turns)
        {
            return Err(whole_or_face(word));
        }
        self.turns.extend(turns.into_iter().map(|turn| Turn { power: turn.power * power, ..turn }));
        Limit::SEQUENCE.check(self.turns.len()).map(|()| true)
    }

    /// Reads a move in the wrong letter case, if no other has those letters. A small face is a
    /// wide move, even where the puzzle has none.
    fn other_case(&mut self, word: &str) -> Result<bool, Error> {
        let (name, rest) = word.split_at(word.find(['\'', '`', '^']).unwrap_or(word.len()));
        for name in [name, name.trim_end_matches(|c: char| c.is_ascii_digit())] {
            let mut names = self.definition.moves.iter().map(|m| &m.name);
            let mut alike = || names.find(|other| other.eq_ignore_ascii_case(name));
            if let (Some(other), None) = (alike(), alike())
                && other != name
                && !is_small_face(self.definition, name)
            {
                self.is_folded = true;
                return self
                    .run(&format!("{other}{}{rest}", &word[name.len()..word.len() - rest.len()]));
            }
        }
        Ok(false)
    }

    /// Reads `Ri` as `R'`.
    fn inverted(&mut self, word: &str) -> Result<bool, Error> {
        let name =
            word.strip_suffix('i').filter(|name| self.definition.move_index.contains_key(*name));
        name.map_or(Ok(false), |name| self.run(&format!("{name}'")))
    }

    /// Nobody turns a whole cube three times or more: after moves, `x6` is likely to repeat them.
    fn check_repeat(&self, word: &str) -> Result<(), Error> {
        let (names, moves) = (&self.definition.move_index, &self.definition.moves);
        match word.strip_prefix(['x', 'X']).and_then(|times| times.parse::<u32>().ok()) {
            Some(times @ 3..)
                if !self.turns.is_empty()
                    && !names.contains_key(word)
                    && names.get("x").is_some_and(|&x| moves[x].role != Role::Move) =>
            {
                let first = format!("to repeat moves, write `(…){times}`");
                Err(Error::two_readings(word, first, format!("for the move, `x^{times}`")))
            }
            _ => Ok(()),
        }
    }

    /// On the 2x2x2 a wide move turns the whole cube, which nobody who types `r` means.
    fn check_small(&self, turn: Turn) -> Result<(), Error> {
        let named = &self.definition.moves[turn.index];
        let is_whole = named.role == Role::Alias
            && named.order.is_some()
            && is_small_face(self.definition, &named.name)
            && layers::is_rotation(self.definition, &[Turn { power: 1, ..turn }]);
        if is_whole { Err(whole_or_face(&named.name)) } else { Ok(()) }
    }

    fn unknown(&self, word: &str) -> Error {
        Error::unknown("move", word, self.definition.moves.iter().map(|m| m.name.as_str()))
    }

    /// The moves whose names begin `text`, longest first, with the rest of the text.
    fn leading_names<'t>(&self, text: &'t str) -> impl Iterator<Item = (usize, &'t str)> {
        (1..=text.len().min(Limit::NAME.most)).rev().filter_map(move |length| {
            let (name, rest) = text.split_at_checked(length)?;
            Some((*self.definition.move_index.get(name)?, rest))
        })
    }

    fn leading_turn<'t>(&self, text: &'t str) -> Result<Option<(Turn, &'t str)>, Error> {
        let is_digit = |c: char| c.is_ascii_digit();
        for (index, after_name) in self.leading_names(text) {
            let (power, rest) = suffix::power(after_name)?;
            // `F12` on ten pancakes is a mistake, not a power of `F1`.
            let base = &self.definition.moves[index];
            let is_joined = base.name.ends_with(is_digit) && after_name.starts_with(is_digit);
            let is_proper = (2..base.order.unwrap_or(u64::MAX)).contains(&power.unsigned_abs());
            if !is_joined || is_proper {
                return Ok(Some((Turn { index, power }, rest)));
            }
        }
        Ok(None)
    }

    /// Whether a name, like the megaminx's `FR`, is also two moves run together.
    fn is_two_names(&self, index: usize) -> bool {
        let mut names = self.leading_names(&self.definition.moves[index].name);
        names.any(|(_, rest)| self.leading_names(rest).next().is_some())
    }
}

fn whole_or_face(word: &str) -> Error {
    let first = format!("for the face, write `{}`", word.to_uppercase());
    Error::two_readings(word, first, "for two layers, which are the whole puzzle, x, y or z")
}
