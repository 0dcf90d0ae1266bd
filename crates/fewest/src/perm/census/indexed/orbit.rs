//! The values that one coordinate can take while the coordinates before it stay solved.
//!
//! Elements here leave out the pieces before the coordinate's, and number the rest from 0.

use super::pieces::{
    ChainCoordinate, Numbering, Point, follow, identity, inverse, place, point, product, twist,
};
use crate::perm::census::buffer::Buffer;
use crate::perm::census::row_set::RowSet;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;

/// How to choose each value's coset representative: an element that leads to it from the solved
/// value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Transversal {
    /// A product of the generators, so that the index holds no unreachable state.
    Reachable,
    /// The one that keeps the other pieces in order, which makes far smaller tables. It wastes
    /// nothing only if every arrangement is reachable.
    Ordered,
}

impl Transversal {
    /// For a space of `size` states.
    pub(super) fn best(pieces: &Numbering, size: f64) -> Self {
        if size >= 0.99 * pieces.arrangements { Self::Ordered } else { Self::Reachable }
    }
}

pub(super) struct BasicOrbit {
    pub(super) coordinate: ChainCoordinate,
    pub(super) twists: Vec<u32>,
    /// A bit set of places, or a twist for each place. The solved value is the first.
    values: RowSet<u32>,
    /// For a single piece, the number of each place or twist: quicker than `values`.
    numbers: Vec<Option<u32>>,
    /// For each value, its representative and then the inverse of that.
    representatives: Buffer<Point>,
}

impl BasicOrbit {
    /// Also returns the image of each value under each generator, value by value.
    pub(super) fn new(
        pieces: &Numbering,
        coordinate: &ChainCoordinate,
        generators: &RowSet<Point>,
        transversal: Transversal,
        budget: &Budget,
        watch: &Watch,
    ) -> Result<(Self, Buffer<u32>), Stop> {
        let twists = pieces.twists[coordinate.pieces.start..].to_vec();
        let (len, copies, kind_twists) = (twists.len(), coordinate.pieces.len(), twists[0]);
        let mut value = vec![0; if coordinate.modulus == 1 { len.div_ceil(32) } else { copies }];
        let values = RowSet::new(value.len(), budget)?;
        let mut orbit = Self {
            coordinate: coordinate.clone(),
            twists,
            values,
            numbers: Vec::new(),
            representatives: Buffer::new(),
        };
        let solved = identity(len);
        orbit.read(solved[..copies].iter().copied(), &mut value);
        orbit.values.intern(&value, budget)?;
        orbit.push_representative(&solved, budget)?;
        if copies == 1 {
            orbit.numbers = vec![None; len.max(coordinate.modulus as usize)];
            orbit.numbers[0] = Some(0);
        }
        // Without twists in its representatives, a move that twists nothing turns no word.
        let is_deferring = pieces.deferred.last() >= Some(&coordinate.pieces.start);
        let untwisted =
            if is_deferring { pieces.deferring_pieces() - coordinate.pieces.start } else { 0 };
        let (mut images, mut row, mut from) = (Buffer::new(), Vec::new(), 0);
        while from < orbit.len() {
            if from % 64 == 0 {
                watch.poll()?;
            }
            let points = orbit.representative(from)[..copies].to_vec();
            row.clear();
            for generator in generators.rows(0..generators.len()).chunks_exact(len) {
                let key = orbit.key(follow(points[0], generator, kind_twists));
                if let Some(&Some(image)) = orbit.numbers.get(key) {
                    row.push(image);
                    continue;
                }
                orbit.read(points.iter().map(|&at| follow(at, generator, kind_twists)), &mut value);
                let known = orbit.len();
                let image = orbit.values.intern(&value, budget)?;
                if image == known {
                    let mut representative = match transversal {
                        Transversal::Reachable => {
                            product(orbit.representative(from), generator, &orbit.twists)
                        }
                        Transversal::Ordered => orbit.ordered_representative(&value),
                    };
                    representative[..untwisted].iter_mut().for_each(|at| *at -= twist(*at));
                    orbit.push_representative(&representative, budget)?;
                }
                orbit.numbers.get_mut(key).into_iter().for_each(|slot| *slot = Some(image as u32));
                row.push(image as u32);
            }
            images.reserve(row.len(), budget)?;
            images.append(&row);
            from += 1;
        }
        Ok((orbit, images))
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    pub(super) fn values(&self) -> &[u32] {
        self.values.rows(0..self.len())
    }

    #[inline]
    pub(super) fn representative(&self, number: usize) -> &[Point] {
        &self.representatives[2 * number * self.twists.len()..][..self.twists.len()]
    }

    #[inline]
    pub(super) fn inverse_representative(&self, number: usize) -> &[Point] {
        &self.representatives[(2 * number + 1) * self.twists.len()..][..self.twists.len()]
    }

    /// The number of the value that the coordinate has when its pieces are at these points.
    #[inline]
    pub(super) fn number(&self, points: &[Point]) -> Option<usize> {
        if let [only] = *points {
            return self.numbers[self.key(only)].map(|number| number as usize);
        }
        let mut value = self.values.row(0).to_vec();
        self.read(points.iter().copied(), &mut value);
        self.values.find(&value)
    }

    #[inline]
    fn key(&self, at: Point) -> usize {
        if self.coordinate.modulus == 1 {
            place(at)
        } else {
            (twist(at) % self.coordinate.modulus) as usize
        }
    }

    /// Solves this coordinate of a whole element and returns the value that it had. `None` if that
    /// is not in the orbit, or if an earlier piece is in the way; the element is then spoilt.
    #[inline]
    pub(super) fn sift(&self, element: &mut [Point]) -> Option<usize> {
        if !self.coordinate.is_next_for(element) {
            return None;
        }
        let offset = point(self.coordinate.pieces.start, 0);
        let (rest, copies) =
            (&mut element[self.coordinate.pieces.start..], self.coordinate.pieces.len());
        rest[..copies].iter_mut().for_each(|at| *at -= offset);
        let number = self.number(&rest[..copies])?;
        rest[..copies].iter_mut().for_each(|at| *at += offset);
        let undo = self.inverse_representative(number);
        for (at, &twists) in rest.iter_mut().zip(&self.twists) {
            *at = follow(*at - offset, undo, twists) + offset;
        }
        Some(number)
    }

    /// The representative of a value, followed by the whole element `outer`.
    pub(super) fn before(&self, number: usize, outer: &[Point]) -> Vec<Point> {
        let (solved, rest) = outer.split_at(self.coordinate.pieces.start);
        [solved, &product(self.representative(number), rest, &self.twists)].concat()
    }

    /// The value of the coordinate when its pieces are at these points.
    #[inline]
    fn read(&self, points: impl Iterator<Item = Point>, value: &mut [u32]) {
        match (self.coordinate.modulus, value) {
            (1, [bits]) => *bits = points.fold(0, |bits, at| bits | 1 << place(at)),
            (1, value) => {
                value.fill(0);
                points.for_each(|at| value[place(at) / 32] |= 1 << (place(at) % 32));
            }
            (modulus, value) => points.for_each(|at| value[place(at)] = twist(at) % modulus),
        }
    }

    fn ordered_representative(&self, value: &[u32]) -> Vec<Point> {
        let mut representative = identity(self.twists.len());
        if self.coordinate.modulus == 1 {
            representative.sort_by_key(|&at| value[place(at) / 32] >> (place(at) % 32) & 1 == 0);
        } else {
            representative.iter_mut().zip(value).for_each(|(at, twist)| *at += twist);
        }
        representative
    }

    fn push_representative(
        &mut self,
        representative: &[Point],
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.representatives.reserve(2 * representative.len(), budget)?;
        self.representatives.append(representative);
        self.representatives.append(&inverse(representative, &self.twists));
        Ok(())
    }
}
