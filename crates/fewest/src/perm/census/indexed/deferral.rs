//! A numbering that defers the twists of the first pieces to the end of the index.
//!
//! A move adds to each such twist an amount that only the places of those pieces decide. So it
//! turns every word of a block alike, which is a few [shifts](super::turn).
//!
//! The twists of a track often have a sum that the rest of the state decides. To keep the index
//! free of unreachable states, the sum becomes the twist of one more piece, which never leaves its
//! place, and the twist of the track's last piece is ignored.

use std::cmp::Reverse;

use super::flips;
use super::pieces::{Numbering, tracks};
use super::turn::stride_for;
use crate::perm::space::{Space, State};

/// A smaller block is moved in less time than its links take to find.
const LEAST_BLOCK_BITS: f64 = 1536.0;

/// A track whose twists are summed.
struct Summed {
    places: Vec<usize>,
    modulus: u8,
    /// The label whose twist is ignored.
    last: u16,
    /// The label of the piece that holds the sum.
    holder: u16,
}

impl Summed {
    fn sum(&self, twists: &[u8]) -> u8 {
        let sum: usize = self.places.iter().map(|&place| usize::from(twists[place])).sum();
        (sum % usize::from(self.modulus)) as u8
    }

    fn place_of_last(&self, state: &State) -> Option<usize> {
        self.places.iter().copied().find(|&place| state.labels[place] == self.last)
    }
}

pub(super) struct Deferral {
    tracks: Vec<Summed>,
}

impl Deferral {
    /// For the `size` states that `base` reaches: how they are restated, the space of the restated
    /// ones, and its numbering. `None` if too few pieces have twists of their own to fill a word.
    pub(super) fn new(space: &Space, base: &State, size: f64) -> Option<(Self, Space, Numbering)> {
        let modulus = |track: &[usize]| space.layout.twists[track[0]];
        let is_plain = |&place: &usize| {
            let label = base.labels[place];
            space.moduli[usize::from(label)] == space.layout.twists[place]
                && base.labels.iter().filter(|&&other| other == label).count() == 1
        };
        let can_defer = |track: &[usize]| {
            let mut moves = space.moves.iter();
            track.len() > 1
                && moves.any(|m| track.iter().any(|&place| m.transform.add[place] != 0))
                && track.iter().all(is_plain)
        };
        let mut tracks = tracks(space, base);
        tracks.sort_by_cached_key(|track| {
            Reverse(can_defer(track).then(|| track.len() * usize::from(modulus(track))))
        });

        // For each piece that could be deferred: its track, its modulus, and the places left to it.
        let candidates = tracks.iter().take_while(|track| can_defer(track)).enumerate();
        let candidates = candidates.flat_map(|(number, track)| {
            (2..=track.len()).rev().map(move |places| (number, modulus(track), places))
        });
        let (mut moduli, mut words, mut best) = (Vec::new(), size, None);
        for (number, modulus, places) in candidates.take(u8::BITS as usize) {
            moduli.push(u32::from(modulus));
            words /= f64::from(modulus) * places as f64;
            let is_enough =
                |bits| words * bits as f64 >= LEAST_BLOCK_BITS || moduli == flips::MODULI;
            if stride_for(&moduli).is_some_and(is_enough) {
                best = Some((moduli.len(), number + 1));
            }
        }
        let (pieces, summed) = best?;

        let (mut restated, mut deferral) = (space.clone(), Self { tracks: Vec::new() });
        for number in 0..summed {
            let places = tracks[number].clone();
            let (modulus, last) = (modulus(&places), base.labels[places[places.len() - 1]]);
            let (place, holder) = (restated.layout.len(), restated.moduli.len());
            let track = Summed { places, modulus, last, holder: holder.try_into().ok()? };
            restated.layout.push("", 1, modulus);
            restated.moduli.push(modulus);
            restated.moduli[usize::from(last)] = 1;
            for transform in restated.moves.iter_mut().map(|m| &mut m.transform) {
                transform.src.push(place.try_into().ok()?);
                transform.add.push(track.sum(&transform.add));
            }
            tracks.push(vec![place]);
            deferral.tracks.push(track);
        }
        restated.goals = vec![deferral.restate(base)];
        let numbering = Numbering::new(&restated, &restated.goals[0], &tracks).deferring(pieces);
        Some((deferral, restated, numbering))
    }

    /// The state must have the base's pieces on each track.
    pub(super) fn restate(&self, state: &State) -> State {
        let mut restated = state.clone();
        for track in &self.tracks {
            restated.labels.push(track.holder);
            restated.twists.push(track.sum(&state.twists));
            track.place_of_last(state).into_iter().for_each(|place| restated.twists[place] = 0);
        }
        restated
    }

    /// Undoes [`restate`](Self::restate).
    pub(super) fn restore(&self, mut state: State) -> State {
        let places = state.labels.len() - self.tracks.len();
        state.labels.truncate(places);
        for (track, sum) in self.tracks.iter().zip(state.twists.split_off(places)) {
            let twist = (sum + track.modulus - track.sum(&state.twists)) % track.modulus;
            track.place_of_last(&state).into_iter().for_each(|place| state.twists[place] = twist);
        }
        state
    }
}
