//! Goals, in all the forms in which they are written.
//!
//! A goal may bring colours of its own, as the states of Kaggle's Santa 2023 and the target
//! patterns of twips do: the pieces whose homes have one colour are then alike. Positions may be
//! written in those colours too.

use rustc_hash::FxHashMap;

use super::definition::{Definition, Written};
use super::error::{Error, Limit};
use super::pattern::{self, Choice, Pattern};
use super::read::kpuzzle;
use super::{notation, position};
use crate::perm::space::State;
use crate::perm::space::transform::Set;

/// The forms in which a goal may bring colours, and all others.
enum Form {
    Pieces(Vec<Written>),
    Colours(Vec<String>),
    /// The text without its comments.
    Other(String),
}

fn form(definition: &Definition, text: &str) -> Result<Form, Error> {
    if let Some(json) = kpuzzle::object(text) {
        return kpuzzle::written(definition, &json).map(Form::Pieces);
    }
    let bare = position::without_comments(text);
    Ok(colour_words(definition, &bare)?.map_or(Form::Other(bare), Form::Colours))
}

pub(crate) fn read(definition: &Definition, text: &str) -> Result<Pattern, Error> {
    let text = crate::text::clean(text);
    match form(definition, &text)? {
        Form::Pieces(pieces) => target(definition, &pieces),
        Form::Colours(colours) => {
            let labels = |set| labels_by_colour(definition, set, &definition.palette, &colours);
            let sets = definition.layout.sets.iter().map(labels).collect::<Result<Vec<_>, _>>()?;
            Ok(sets.iter().flatten().map(|labels| choices(labels, &[None])).collect())
        }
        Form::Other(bare) if pattern::is_meant(&bare) && bare.contains(['?', '|']) => {
            pattern::read_pattern(definition, &bare)
        }
        Form::Other(_) => position::read(definition, &text).map(|state| pattern::exactly(&state)),
    }
}

/// The colour that a goal gives to each place; empty if it keeps to the puzzle's labels. Faults
/// are left for [`read`] to report.
pub(super) fn palette(definition: &Definition, text: &str) -> Vec<String> {
    let mut sets = definition.layout.sets.iter();
    match form(definition, &crate::text::clean(text)) {
        Ok(Form::Colours(colours)) => colours,
        Ok(Form::Pieces(pieces)) if !sets.all(|set| has_own_labels(definition, set, &pieces)) => {
            numbers(&pieces)
        }
        _ => Vec::new(),
    }
}

/// The words of a state such as `B;A;B;C`.
pub(super) fn colour_words(
    definition: &Definition,
    text: &str,
) -> Result<Option<Vec<String>>, Error> {
    let words = text.trim_matches(['"', ';']).split(';').map(str::trim);
    let is_colour = |word: &str| {
        word.starts_with(char::is_alphabetic) && word.chars().all(char::is_alphanumeric)
    };
    let places = definition.layout.len();
    if places < 2 || words.clone().count() != places || !words.clone().all(is_colour) {
        return Ok(None);
    }
    if notation::parse(definition, text).is_ok() {
        let first = "for moves, write spaces between them";
        return Err(Error::two_readings(text, first, "for colours, use names that no move has"));
    }
    Ok(Some(words.map(str::to_owned).collect()))
}

/// A state in the colours of the goal. Which of the alike pieces stands where does not matter.
pub(super) fn in_colours(definition: &Definition, colours: &[String]) -> Result<State, Error> {
    if definition.palette.is_empty() {
        return Err(Error::missing("a goal that says where each colour belongs (--goal)"));
    }
    let mut pieces = definition.written(&definition.solved);
    for set in &definition.layout.sets {
        deal(definition, set, colours, &mut pieces)?;
    }
    definition.state(&pieces)
}

/// The state of a KPuzzle pattern, whose sets may have the labels of the puzzle or of the goal.
pub(crate) fn in_labels(definition: &Definition, mut pieces: Vec<Written>) -> Result<State, Error> {
    if definition.palette.is_empty() {
        return definition.state(&pieces);
    }
    let colours = numbers(&pieces);
    for set in &definition.layout.sets {
        if !has_own_labels(definition, set, &pieces) {
            deal(definition, set, &colours, &mut pieces)?;
        }
    }
    definition.state(&pieces).or_else(|_| {
        // A twist that only the goal ignores is still the piece's.
        pieces.iter_mut().for_each(|piece| piece.modulus = None);
        definition.state(&pieces)
    })
}

/// Gives each place of a set one of the pieces that have its colour.
fn deal(
    definition: &Definition,
    set: &Set,
    colours: &[String],
    pieces: &mut [Written],
) -> Result<(), Error> {
    let mut stock = FxHashMap::<_, Vec<_>>::default();
    for home in set.places.clone().rev() {
        stock.entry(&definition.palette[home]).or_default().push(definition.solved.labels[home]);
    }
    for place in set.places.clone() {
        let label = stock.get_mut(&colours[place]).and_then(Vec::pop).ok_or_else(|| {
            Error::expected("each colour as often as the goal has it", &colours[place])
                .within(format!("place {}", place - set.places.start + 1))
        })?;
        pieces[place].number = definition.number(label);
    }
    Ok(())
}

fn numbers(pieces: &[Written]) -> Vec<String> {
    pieces.iter().map(|piece| (piece.number - 1).to_string()).collect()
}

fn sorted(numbers: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut numbers: Vec<_> = numbers.collect();
    numbers.sort_unstable();
    numbers
}

fn has_own_labels(definition: &Definition, set: &Set, pieces: &[Written]) -> bool {
    let own = set.places.clone().map(|place| definition.number(definition.solved.labels[place]));
    sorted(own) == sorted(set.places.clone().map(|place| pieces[place].number))
}

/// For each place of a set, the labels of the pieces whose homes have the colour wanted there.
fn labels_by_colour(
    definition: &Definition,
    set: &Set,
    homes: &[String],
    wanted: &[String],
) -> Result<Vec<Vec<u16>>, Error> {
    let homes = if homes.is_empty() { wanted } else { homes };
    let (mut labels, mut colour_of) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
    for home in set.places.clone() {
        let label = definition.solved.labels[home];
        match colour_of.insert(label, &homes[home]) {
            None => labels.entry(&homes[home]).or_default().push(label),
            Some(colour) if *colour == homes[home] => {}
            Some(_) => {
                let reason = "the goal gives two colours to pieces that are alike in the puzzle";
                return Err(Error::Conflict { reason });
            }
        }
    }
    let of_place = |place: usize| labels.get(&wanted[place]).ok_or(Error::EmptyGoal);
    let all = set.places.clone().map(of_place).collect::<Result<Vec<_>, _>>()?;
    Limit::GOAL_CELLS.check(all.iter().map(|labels| labels.len()).sum())?;
    Ok(all.into_iter().cloned().collect())
}

fn choices(labels: &[u16], twists: &[Option<u8>]) -> Vec<Choice> {
    let with = |&label| twists.iter().map(move |&twist| Choice { label: Some(label), twist });
    labels.iter().flat_map(with).collect()
}

/// A KPuzzle pattern as a goal.
fn target(definition: &Definition, pieces: &[Written]) -> Result<Pattern, Error> {
    let (mut pattern, colours) = (Vec::new(), numbers(pieces));
    for (index, set) in definition.layout.sets.iter().enumerate() {
        let labels = if has_own_labels(definition, set, pieces) {
            let label = |place: usize| Ok(vec![definition.label(index, pieces[place].number)?]);
            set.places.clone().map(label).collect::<Result<_, Error>>()?
        } else {
            check_classes(definition, set, pieces)?;
            labels_by_colour(definition, set, &[], &colours)?
        };
        for (labels, piece) in labels.iter().zip(&pieces[set.places.clone()]) {
            let twists: Vec<_> = match piece.modulus.unwrap_or(set.twists) {
                1 if set.twists > 1 => vec![None],
                step => (piece.twist % step..set.twists).step_by(step.into()).map(Some).collect(),
            };
            pattern.push(choices(labels, &twists));
        }
    }
    Ok(pattern)
}

/// Where labels repeat, they name classes of pieces. If the others are the pieces' own labels in
/// another order, they could as well be meant to move.
fn check_classes(definition: &Definition, set: &Set, pieces: &[Written]) -> Result<(), Error> {
    let mut counts = FxHashMap::<_, usize>::default();
    set.places.clone().for_each(|place| *counts.entry(pieces[place].number).or_default() += 1);
    let single = set.places.clone().filter(|&place| counts[&pieces[place].number] == 1);
    let own = single.clone().map(|place| definition.number(definition.solved.labels[place]));
    let given = single.map(|place| pieces[place].number);
    if !own.clone().eq(given.clone()) && sorted(own) == sorted(given) {
        let first = "for pieces that stay at home, give each its own label";
        return Err(Error::two_readings(&set.name, first, "to move them, write a goal with `|`"));
    }
    Ok(())
}
