//! A space renumbered so that its pieces can be pinned down one kind after another.
//!
//! Places are numbered in the order of their pieces in one base state, with twists measured from
//! that state. So a state and a move take the same form: the [`Point`] that each piece goes to.

use std::cmp::Reverse;
use std::ops::Range;

use crate::perm::space::transform::Transform;
use crate::perm::space::{Space, State};

/// A place in the high half and a twist in the low half.
pub(super) type Point = u32;

#[inline]
pub(super) fn point(place: usize, twist: u32) -> Point {
    (place as u32) << 16 | twist
}

#[inline]
pub(super) fn place(point: Point) -> usize {
    (point >> 16) as usize
}

#[inline]
pub(super) fn twist(point: Point) -> u32 {
    point & 0xffff
}

/// Where `element` takes a piece that is at `from` and has this many twists.
#[inline]
pub(super) fn follow(from: Point, element: &[Point], twists: u32) -> Point {
    let to = element[place(from)] + twist(from);
    if twist(to) >= twists { to - twists } else { to }
}

pub(super) fn identity(len: usize) -> Vec<Point> {
    (0..len).map(|place| point(place, 0)).collect()
}

/// `first` followed by `second`.
pub(super) fn product(first: &[Point], second: &[Point], twists: &[u32]) -> Vec<Point> {
    first.iter().zip(twists).map(|(&from, &twists)| follow(from, second, twists)).collect()
}

pub(super) fn inverse(element: &[Point], twists: &[u32]) -> Vec<Point> {
    let mut inverse = element.to_vec();
    for (from, &to) in element.iter().enumerate() {
        inverse[place(to)] = point(from, (twists[from] - twist(to)) % twists[from]);
    }
    inverse
}

/// What `element` does to the later pieces, which it must leave among themselves.
pub(super) fn without_first(count: usize, element: &[Point]) -> Vec<Point> {
    element[count..].iter().map(|at| at - point(count, 0)).collect()
}

/// One thing to pin down about a kind of piece: its places or, once those are home, its twists.
#[derive(Clone)]
pub(super) struct ChainCoordinate {
    pub(super) pieces: Range<usize>,
    /// 1 for the places.
    pub(super) modulus: u32,
}

impl ChainCoordinate {
    /// Whether `element` leaves the earlier pieces among themselves, and these too for a twist.
    pub(super) fn is_next_for(&self, element: &[Point]) -> bool {
        let keeps = |end: usize| element[..end].iter().all(|&at| place(at) < end);
        keeps(self.pieces.start) && (self.modulus == 1 || keeps(self.pieces.end))
    }
}

/// The groups of places that the moves mix, in the order that suits most puzzles: those with
/// illegal pieces, then those with identical pieces, then the rest by size.
pub(crate) fn tracks(space: &Space, base: &State) -> Vec<Vec<usize>> {
    let is_free = |place: usize| space.bans.iter().all(|ban| ban.label != base.labels[place]);
    let mut copies = vec![0; space.moduli.len()];
    let mut keyed = Vec::new();
    for mut track in space.orbits().places {
        let label = |place: usize| usize::from(base.labels[place]);
        track.iter().for_each(|&place| copies[label(place)] += 1);
        // Scarce kinds come last: they end the chain in small steps, which make full words.
        track.sort_by_cached_key(|&p| (is_free(p), Reverse(copies[label(p)]), label(p), p));
        let is_distinct = track.iter().all(|&place| copies[label(place)] == 1);
        track.iter().for_each(|&place| copies[label(place)] = 0);
        keyed.push(((is_free(track[0]), is_distinct, track.len(), track[0]), track));
    }
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, track)| track).collect()
}

/// The pieces that share a label and a track.
#[derive(Clone)]
struct Lookalikes {
    pieces: Range<usize>,
    track: usize,
    /// The kind before it that has the same label.
    namesake: Option<usize>,
}

#[derive(Clone)]
pub(super) struct Numbering {
    base: State,
    moduli: Vec<u8>,
    /// The space's number for each place.
    pub(super) homes: Vec<usize>,
    /// The number here for each place of the space.
    numbers: Vec<usize>,
    /// For each place, the modulus of twists on its track.
    pub(super) twists: Vec<u32>,
    kinds: Vec<Lookalikes>,
    /// For each label, its last kind.
    kind_of: Vec<Option<usize>>,
    pub(super) coordinates: Vec<ChainCoordinate>,
    /// The pieces whose twists are [deferred](super::deferral), and so have no coordinate.
    pub(super) deferred: Vec<usize>,
    /// The ways to arrange and twist the pieces on their tracks, reachable or not.
    pub(super) arrangements: f64,
    /// For each place of the space, its track.
    track_of: Vec<usize>,
}

impl Numbering {
    pub(super) fn new(space: &Space, base: &State, tracks: &[Vec<usize>]) -> Self {
        let homes = tracks.concat();
        let (mut numbers, mut track_of) = (vec![0; homes.len()], vec![0; homes.len()]);
        homes.iter().enumerate().for_each(|(number, &home)| numbers[home] = number);
        let modulus = |home: usize| u32::from(space.moduli[usize::from(base.labels[home])]);
        let (mut twists, mut kinds, mut coordinates) = (Vec::new(), Vec::new(), Vec::new());
        let (mut arrangements, mut kind_of) = (1.0, vec![None; space.moduli.len()]);
        for (index, track) in tracks.iter().enumerate() {
            track.iter().for_each(|&home| track_of[home] = index);
            let (mut start, end) = (twists.len(), twists.len() + track.len());
            twists.resize(end, track.iter().map(|&home| modulus(home)).fold(1, num_integer::lcm));
            let is_twisted =
                space.moves.iter().any(|m| track.iter().any(|&home| m.transform.add[home] != 0));
            for kind in track.chunk_by(|&a, &b| base.labels[a] == base.labels[b]) {
                let (pieces, modulus) = (start..start + kind.len(), modulus(kind[0]));
                // The last kind of a track has the places that are left.
                if pieces.end < end {
                    coordinates.push(ChainCoordinate { pieces: pieces.clone(), modulus: 1 });
                }
                if modulus > 1 {
                    coordinates.push(ChainCoordinate { pieces: pieces.clone(), modulus });
                }
                for copy in 0..kind.len() {
                    let ways = (end - start - copy) * if is_twisted { modulus as usize } else { 1 };
                    arrangements = arrangements * ways as f64 / (copy + 1) as f64;
                }
                start = pieces.end;
                let namesake = kind_of[usize::from(base.labels[kind[0]])].replace(kinds.len());
                kinds.push(Lookalikes { pieces, track: index, namesake });
            }
        }
        let (base, moduli) = (base.clone(), space.moduli.clone());
        Self {
            base,
            moduli,
            homes,
            numbers,
            twists,
            kinds,
            kind_of,
            coordinates,
            deferred: Vec::new(),
            arrangements,
            track_of,
        }
    }

    /// Defers the first `count` twists, each of which must be that of a single piece.
    pub(super) fn deferring(mut self, count: usize) -> Self {
        let twists = self.coordinates.extract_if(.., |coordinate| coordinate.modulus > 1);
        self.deferred = twists.take(count).map(|coordinate| coordinate.pieces.start).collect();
        self
    }

    pub(super) fn deferred_moduli(&self) -> Vec<u32> {
        self.deferred.iter().map(|&piece| self.twists[piece]).collect()
    }

    /// The number of pieces on the tracks that have deferred twists, which are the first.
    pub(super) fn deferring_pieces(&self) -> usize {
        let track = |piece: usize| self.track_of[self.homes[piece]];
        let is_among =
            |piece| self.deferred.last().is_some_and(|&last| track(piece) <= track(last));
        (0..self.len()).take_while(|&piece| is_among(piece)).count()
    }

    pub(super) fn len(&self) -> usize {
        self.homes.len()
    }

    pub(super) fn label(&self, piece: usize) -> u16 {
        self.base.labels[self.homes[piece]]
    }

    pub(super) fn modulus(&self, piece: usize) -> u32 {
        self.moduli[usize::from(self.label(piece))].into()
    }

    /// The kind of a piece that has this label at this place of the space, and its pieces.
    #[inline]
    pub(super) fn kind(&self, home: usize, label: u16) -> Option<(usize, Range<usize>)> {
        let mut kind = (*self.kind_of.get(usize::from(label))?)?;
        while self.kinds[kind].track != self.track_of[home] {
            kind = self.kinds[kind].namesake?;
        }
        Some((kind, self.kinds[kind].pieces.clone()))
    }

    /// Whether `element` leaves these pieces looking as they do in the base.
    #[inline]
    pub(super) fn are_home(&self, mut pieces: Range<usize>, element: &[Point]) -> bool {
        pieces.all(|piece| {
            let at = element[piece];
            at == point(piece, 0)
                || self.label(place(at)) == self.label(piece)
                    && twist(at).is_multiple_of(self.modulus(piece))
        })
    }

    /// The point of a piece that has this twist at this place of the space.
    #[inline]
    pub(super) fn point_at(&self, home: usize, twist: u32) -> Point {
        let (number, base) = (self.numbers[home], u32::from(self.base.twists[home]));
        let twists = self.twists[number];
        let sum = twist + twists - base;
        point(
            number,
            if sum < twists {
                sum
            } else if sum == twists {
                0
            } else {
                sum % twists
            },
        )
    }

    pub(super) fn element(&self, transform: &Transform) -> Vec<Point> {
        let mut element = vec![0; self.len()];
        for (to, (&from, &add)) in transform.src.iter().zip(&transform.add).enumerate() {
            let twist = u32::from(self.base.twists[usize::from(from)]) + u32::from(add);
            element[self.numbers[usize::from(from)]] = self.point_at(to, twist);
        }
        element
    }

    /// Calls `work` with an element that makes `state` from the base, unless a piece is on the
    /// wrong track.
    #[inline(always)]
    pub(super) fn with_element<R>(
        &self,
        state: &State,
        work: impl FnOnce(&mut [Point]) -> Option<R>,
    ) -> Option<R> {
        // A look-up in a table is too short for an allocation.
        let (mut small, mut large, len) = ([0; 64], Vec::new(), self.len() + self.kinds.len());
        let room = small.get_mut(..len).unwrap_or_else(|| {
            large.resize(len, 0);
            &mut large
        });
        let (element, placed) = room.split_at_mut(self.len());
        for (home, (&label, &twist)) in state.labels.iter().zip(&state.twists).enumerate() {
            let (kind, mut pieces) = self.kind(home, label)?;
            let piece = pieces.nth(placed[kind] as usize)?;
            element[piece] = self.point_at(home, twist.into());
            placed[kind] += 1;
        }
        work(element)
    }

    pub(super) fn state(&self, element: &[Point]) -> State {
        let mut state = self.base.clone();
        for (piece, &to) in element.iter().enumerate() {
            let (home, label) = (self.homes[place(to)], self.label(piece));
            let modulus = self.modulus(piece);
            state.labels[home] = label;
            state.twists[home] = ((twist(to) + u32::from(self.base.twists[home])) % modulus) as u8;
        }
        state
    }
}
