//! Recolourings of one family's pieces: the parts that sub-puzzles are made of.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::model::{Family, Model};

/// The subgroups looked at for one family.
const MAX_SUBGROUPS: usize = 800;
/// Past this many places, not even two colours fit the key of a factor.
const MAX_COLOURED_PLACES: usize = 21;
const MAX_RUN_START: usize = 10;
const MAX_RUN: usize = 6;

/// Says which codes of a family look alike. Twisting two codes that do keeps them alike, so moves
/// act on the recoloured puzzle and no state is further from the goal there than it really is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Colouring {
    pub(super) family: usize,
    /// For each code, numbered in order of first appearance.
    pub(super) classes: Vec<u8>,
}

/// Pieces that look alike but for their twist.
pub(super) struct Colour {
    /// Indices into the family's pieces.
    pub(super) pieces: Vec<usize>,
    /// The places that they fill.
    pub(super) count: usize,
    /// The classes that one of them passes through as it is twisted.
    pub(super) classes: Vec<u8>,
}

/// A colouring on offer.
pub(super) struct Offer {
    pub(super) colouring: Colouring,
    /// A bit for each piece that it tells something about; offers that share none add up.
    pub(super) claims: u128,
    /// The places that those pieces fill.
    pub(super) filled: usize,
}

/// Numbers the different keys in order of first appearance.
pub(super) fn numbered<K: PartialEq>(keys: impl IntoIterator<Item = K>) -> Vec<u8> {
    let mut seen = Vec::new();
    let number = |key| {
        seen.iter().position(|other| *other == key).unwrap_or_else(|| {
            seen.push(key);
            seen.len() - 1
        }) as u8
    };
    keys.into_iter().map(number).collect()
}

impl Colouring {
    pub(super) fn colours(&self, model: &Model) -> Vec<Colour> {
        let mut colours: Vec<Colour> = Vec::new();
        for (index, piece) in model.families[self.family].pieces.iter().enumerate() {
            let cycle = &self.classes[piece.codes.clone()];
            if let Some(colour) = colours.iter_mut().find(|c| c.classes.contains(&cycle[0])) {
                colour.pieces.push(index);
                colour.count += piece.count;
            } else {
                let period =
                    (1..cycle.len()).find(|&t| cycle[t] == cycle[0]).unwrap_or(cycle.len());
                let classes = cycle[..period].to_vec();
                colours.push(Colour { pieces: vec![index], count: piece.count, classes });
            }
        }
        colours
    }

    /// The same, with twists ignored in the colours whose numbers `ignored` picks.
    pub(super) fn untwisted(&self, colours: &[Colour], ignored: impl Fn(usize) -> bool) -> Self {
        let merged = |class: &u8| {
            let found = colours.iter().position(|colour| colour.classes.contains(class));
            found.filter(|&index| ignored(index)).map_or(*class, |index| colours[index].classes[0])
        };
        Self { family: self.family, classes: numbered(self.classes.iter().map(merged)) }
    }

    /// A bit for each symmetry that only renames the classes.
    pub(super) fn symmetries(&self, model: &Model) -> u128 {
        let family = &model.families[self.family];
        let keeps_at = |index: usize, place: usize| {
            let mut renamed = [None; 256];
            self.classes.iter().enumerate().all(|(code, &class)| {
                let (place, image) = model.symmetries[index].points.get(place, code);
                family.places.contains(&place)
                    && *renamed[usize::from(class)].get_or_insert(self.classes[image])
                        == self.classes[image]
            })
        };
        let keeps = |&index: &usize| family.places.clone().all(|place| keeps_at(index, place));
        (0..model.symmetries.len()).filter(keeps).fold(0, |bits, index| bits | 1 << index)
    }

    /// A bit for each move that leaves the first goal looking the same.
    pub(super) fn idle_moves(&self, model: &Model) -> u64 {
        let (goal, mut moved) = (&model.goals[0], model.goals[0].clone());
        let class = |code: u8| self.classes[usize::from(code)];
        let is_idle = |&step: &usize| {
            model.moves[step].apply(goal, &mut moved);
            model.families[self.family].places.clone().all(|p| class(goal[p]) == class(moved[p]))
        };
        (0..model.moves.len()).filter(is_idle).fold(0, |bits, step| bits | 1 << step)
    }

    /// The finest colouring that is coarser than both.
    fn join(&self, other: &Self) -> Self {
        let mut firsts = [None; 256];
        let alike = other.classes.iter().enumerate();
        self.merging(alike.map(|(code, &c)| (code, *firsts[usize::from(c)].get_or_insert(code))))
    }

    fn merging(&self, pairs: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut classes = self.classes.clone();
        for (a, b) in pairs {
            let (from, to) = (classes[a], classes[b]);
            if from != to {
                classes
                    .iter_mut()
                    .for_each(|class| *class = if *class == from { to } else { *class });
            }
        }
        Self { family: self.family, classes: numbered(classes) }
    }
}

/// The colourings worth trying for one family.
pub(super) fn offers(model: &Model, index: usize) -> Vec<Offer> {
    let family = &model.families[index];
    let plain = Colouring { family: index, classes: numbered(0..family.codes()) };
    let by_move = distinct(model.moves.iter().map(|step| {
        let (goal, moved) = (&model.goals[0], step.applied(&model.goals[0]));
        let twisted =
            |place: usize, by| (family.turn(goal[place], by), family.turn(moved[place], by));
        let places = family.places.clone();
        plain.merging(places.flat_map(|place| (0..family.twists).map(move |by| twisted(place, by))))
    }));
    // A twist that no move can spoil follows from where the piece is.
    let whole = by_move.iter().fold(plain.clone(), |all, one| all.join(one));
    let twists_tell = whole.colours(model).iter().all(|colour| colour.classes.len() == 1);

    let claim = |pieces: std::ops::Range<usize>| Offer {
        colouring: plain.clone(),
        claims: pieces.clone().fold(0, |bits, piece| bits | 1 << (family.places.start + piece)),
        filled: family.pieces[pieces].iter().map(|piece| piece.count).sum(),
    };
    let mut offers = Vec::new();
    let mut offer = |colouring: &Colouring, claim: Offer, partly: bool| {
        let colours = colouring.colours(model);
        let mut variants = vec![colouring.untwisted(&colours, |_| true)];
        if twists_tell && family.twists > 1 {
            variants.push(colouring.clone());
            for one in (0..colours.len()).filter(|_| partly && colours.len() <= 3) {
                variants.push(colouring.untwisted(&colours, |colour| colour == one));
                variants.push(colouring.untwisted(&colours, |colour| colour != one));
            }
        }
        offers.extend(variants.into_iter().map(|colouring| Offer { colouring, ..claim }));
    };
    let pieces = family.pieces.len();
    if family.places.len() <= MAX_COLOURED_PLACES {
        offer(&plain, claim(0..pieces), false);
        subgroups(&by_move).iter().for_each(|orbits| offer(orbits, claim(0..pieces), true));
    }
    for start in 0..pieces.min(MAX_RUN_START + 1) {
        for end in start + 1..=pieces.min(start + MAX_RUN) {
            offer(&run(family, index, start..end), claim(start..end), false);
        }
    }
    let mut seen = FxHashSet::default();
    offers.retain(|offer| {
        offer.colouring.classes.iter().any(|&class| class > 0)
            && seen.insert((offer.colouring.clone(), offer.claims))
    });
    offers
}

/// Colourings by the orbits of the subgroups that sets of moves generate, small sets first.
fn subgroups(by_move: &[Colouring]) -> Vec<Colouring> {
    let mut found = by_move.to_vec();
    let mut seen: FxHashSet<_> = found.iter().cloned().collect();
    let mut next = 0;
    while next < found.len() && found.len() < MAX_SUBGROUPS {
        for one in by_move {
            let joined = found[next].join(one);
            if !seen.contains(&joined) {
                seen.insert(joined.clone());
                found.push(joined);
            }
        }
        next += 1;
    }
    found
}

/// Follows a run of neighbouring pieces, and paints the rest in one colour.
fn run(family: &Family, index: usize, pieces: std::ops::Range<usize>) -> Colouring {
    let codes = family.pieces[pieces.start].codes.start..family.pieces[pieces.end - 1].codes.end;
    let classes = numbered((0..family.codes()).map(|code| codes.contains(&code).then_some(code)));
    Colouring { family: index, classes }
}

/// The different items, in order of first appearance.
fn distinct<T: Clone + Eq + Hash>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = FxHashSet::default();
    items.filter(|item| seen.insert(item.clone())).collect()
}
