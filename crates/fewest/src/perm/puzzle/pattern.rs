//! The text of states, and of goal patterns, which are states with wildcards.

use super::cycle_notation;
use super::definition::{Definition, Written, check_twist, find_set};
use super::error::{Error, Limit};
use super::read::{label_number, number};
use super::write::joined;
use crate::perm::space::State;

/// One thing that a place may hold; `None` stands for any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub(crate) label: Option<u16>,
    pub(crate) twist: Option<u8>,
}

/// For each place, what it may hold.
pub(crate) type Pattern = Vec<Vec<Choice>>;

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_separator = |c: char| c.is_whitespace() || ",;()[]\"".contains(c);
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether text is a state or a pattern, though perhaps a faulty one, rather than moves.
pub(crate) fn is_meant(text: &str) -> bool {
    let is_cell = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit() || "?+-".contains(c))
            && 5 * word.chars().filter(|c| c.is_alphabetic()).count() < word.len()
    };
    let cells = text.split_once(':').map_or(text, |(_, cells)| cells);
    words(cells).next().is_some_and(is_cell)
        || 2 * words(cells).filter(|word| is_cell(word)).count() > words(cells).count()
}

pub(crate) fn exactly(state: &State) -> Pattern {
    let cell = |(&label, &twist)| vec![Choice { label: Some(label), twist: Some(twist) }];
    state.labels.iter().zip(&state.twists).map(cell).collect()
}

/// Calls `read` with the set, the place and the word of each place that the text gives.
fn for_each_cell(
    definition: &Definition,
    text: &str,
    mut read: impl FnMut(usize, usize, &str) -> Result<(), Error>,
) -> Result<(), Error> {
    let layout = &definition.layout;
    let mut read_places = |places: std::ops::Range<usize>, what: &str, text: &str| {
        let rows: Vec<_> = definition.grid.iter().map(Vec::len).collect();
        let moved = cycle_notation::of_state(text, places.len(), &rows)?.map(|sources| {
            let piece = |source| write_piece(definition, &definition.solved, places.start + source);
            joined(sources.into_iter().map(piece), " ")
        });
        let text = moved.as_deref().unwrap_or(text);
        let mut cells: Vec<_> = words(text).take(Limit::PIECES.most + 1).collect();
        let set_of = |place: usize| definition.labels[usize::from(definition.solved.labels[place])];
        // Labels of one digit need no spaces.
        if cells.len() < places.len()
            && cells.iter().map(|word| word.len()).sum::<usize>() == places.len()
            && places.clone().all(|place| set_of(place).1 < 10)
            && !text.contains(['+', '-', '|'])
        {
            cells = cells.iter().flat_map(|word| word.split_inclusive(|_| true)).collect();
        }
        // One wildcard stands for a whole set of them.
        if let [word] = cells[..]
            && word.starts_with('?')
            && !word.contains("??")
        {
            cells = vec![word; places.len()];
        }
        Error::check_length(what, places.len(), cells.len())?;
        places.zip(cells).try_for_each(|(place, word)| {
            read(set_of(place).0, place, word).map_err(|error| {
                let (set, number) = definition.locate(place);
                match layout.sets.len() {
                    1 => error.within(format!("place {number}")),
                    _ => error.within(format!("place {number} of {}", set.name)),
                }
            })
        })
    };
    let Some((name, mut rest)) = text.split_once(':') else {
        let names = joined(layout.sets.iter().map(|set| format!("{}: …", set.name)), "; ");
        let what =
            if layout.sets.len() > 1 { format!("labels ({names})") } else { "labels".into() };
        return read_places(0..layout.len(), &what, text);
    };
    let (mut name, mut seen) =
        (name.trim_matches([' ', '\t', '\n', '"']), vec![false; layout.sets.len()]);
    loop {
        let index = find_set(layout, name)?;
        if std::mem::replace(&mut seen[index], true) {
            return Err(Error::Repeated { what: format!("the set {name}") });
        }
        let (places, what) = (layout.sets[index].places.clone(), format!("labels for {name}"));
        let Some((cells_and_name, after)) = rest.split_once(':') else {
            return read_places(places, &what, rest);
        };
        name = words(cells_and_name).last().unwrap_or_default();
        read_places(places, &what, cells_and_name.rsplit_once(name).map_or("", |parts| parts.0))?;
        rest = after;
    }
}

/// Reads `3`, `3+1`, `3+?`, `?`, `?+0` or, where pieces have two sides, `-3`.
fn choice(definition: &Definition, set: usize, word: &str) -> Result<Choice, Error> {
    let layout_set = &definition.layout.sets[set];
    let (label, twist) = match word.strip_prefix('-') {
        Some(label) if layout_set.twists == 2 => (label, "1"),
        _ if word == "?" => ("?", "?"),
        _ => {
            let word = word.strip_prefix('+').unwrap_or(word);
            word.split_once('+').unwrap_or((word, "0"))
        }
    };
    let label = (label != "?").then(|| definition.label(set, label_number(label, 1)?));
    let twist = (twist != "?").then(|| check_twist(layout_set, number(twist)?));
    Ok(Choice { label: label.transpose()?, twist: twist.transpose()? })
}

pub(crate) fn read_state(definition: &Definition, text: &str) -> Result<State, Error> {
    let mut pieces = definition.written(&definition.solved);
    for_each_cell(definition, text, |set, place, word| {
        let wildcard = || Error::expected("one piece (only a goal can leave it open)", word);
        if word.contains('|') {
            return Err(wildcard());
        }
        let Choice { label, twist } = choice(definition, set, word)?;
        let label = label.ok_or_else(wildcard)?;
        let ignored = (definition.moduli[usize::from(label)] == 1).then_some(0);
        let twist = twist.or(ignored).ok_or_else(wildcard)?;
        pieces[place] = Written { number: definition.number(label), twist, modulus: None };
        Ok(())
    })?;
    definition.state(&pieces)
}

/// The state, if the text is just its labels between spaces. This is what [`read_state`] makes of
/// such a line, several times sooner, which counts in a batch of millions.
pub(super) fn read_labels(definition: &Definition, text: &str) -> Option<State> {
    let Definition { solved, labels: known, .. } = definition;
    let (mut words, mut labels) =
        (text.as_bytes().split(|&byte| byte == b' '), solved.labels.clone());
    let mut surplus = vec![0i32; known.len()];
    for label in &mut labels {
        let word = words.next().filter(|word| (1..=5).contains(&word.len()))?;
        let digit = |number, &byte: &u8| Some(10 * number + char::from(byte).to_digit(10)?);
        let (number, home) = (word.iter().try_fold(0, digit)?, usize::from(*label));
        // Where a set's labels have no gaps, the place of one tells that of the others.
        let (set, own) = known[home];
        let at = (home + number as usize).checked_sub(own as usize)?;
        *label = (known.get(at) == Some(&(set, number))).then_some(at as u16)?;
        surplus[at] += 1;
        surplus[home] -= 1;
    }
    let is_whole = words.next().is_none() && surplus.iter().all(|&count| count == 0);
    is_whole.then(|| State { twists: vec![0; labels.len()], labels })
}

pub(crate) fn read_pattern(definition: &Definition, text: &str) -> Result<Pattern, Error> {
    let mut pattern = exactly(&definition.solved);
    let text = joined(text.split('|').map(str::trim), "|");
    for_each_cell(definition, &text, |set, place, word| {
        Limit::PIECES.check(word.matches('|').count())?;
        let choices = word.split('|').map(|word| choice(definition, set, word));
        let mut choices = choices.collect::<Result<Vec<_>, _>>()?;
        // In `1|2|3+?` the twist is meant for all three; in `1|1+2` it is not.
        if let (Some((others, _)), [earlier @ .., last]) = (word.rsplit_once('|'), &mut choices[..])
            && word.contains('+')
            && !others.contains(['+', '-', '?'])
            && earlier.iter().all(|choice| choice.label != last.label)
        {
            earlier.iter_mut().for_each(|choice| choice.twist = last.twist);
        }
        pattern[place] = choices;
        Ok(())
    })?;
    Ok(pattern)
}

/// The piece at one place, as `3` or `3+1`.
pub(crate) fn write_piece(definition: &Definition, state: &State, place: usize) -> String {
    match (definition.number(state.labels[place]), state.twists[place]) {
        (number, 0) => number.to_string(),
        (number, twist) => format!("{number}+{twist}"),
    }
}

pub(crate) fn write_state(definition: &Definition, state: &State) -> String {
    let sets = &definition.layout.sets;
    let texts = sets.iter().map(|set| {
        let cells = joined(set.places.clone().map(|p| write_piece(definition, state, p)), " ");
        if sets.len() == 1 { cells } else { format!("{}: {cells}", set.name) }
    });
    joined(texts, "; ")
}
