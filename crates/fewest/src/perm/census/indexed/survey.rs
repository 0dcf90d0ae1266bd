//! A quick estimate of a space's size and shape, by the random Schreier–Sims method.
//!
//! It can only fall short, and seldom does. It chooses the method and words the notices; no count
//! rests on it.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::blocks::word_widths;
use super::orbit::{BasicOrbit, Transversal};
use super::pieces::{Numbering, Point, identity, product, tracks, without_first};
use crate::perm::census::layers::distinct_moves;
use crate::perm::census::row_set::RowSet;
use crate::perm::space::{Space, State};
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;

/// Random elements for each orbit. They miss a part of it about once in 2^16 times.
const SAMPLES: usize = 16;
/// Orbits that take more than this belong to a space that no memory holds.
const MAX_BYTES: usize = 128 << 20;
/// Of the levels squared times the pieces, which is the work of sifting.
const MAX_WORK: usize = 1 << 22;
/// How many tracks are tried as the last one.
const MAX_ORDERS: usize = 6;

pub(super) struct Survey<'a> {
    space: &'a Space,
    pub(super) pieces: Numbering,
    orbits: Vec<BasicOrbit>,
    /// False if it gave up, so that the size is only a lower bound.
    pub(super) is_complete: bool,
}

impl<'a> Survey<'a> {
    /// Surveys the states that `base` reaches, in the order of pieces that makes the widest words.
    pub(super) fn new(space: &'a Space, base: &'a State, most_bytes: usize, watch: &Watch) -> Self {
        let (tracks, bytes) = (tracks(space, base), (most_bytes / 2).min(MAX_BYTES));
        let mut best = Self::in_order(space, Numbering::new(space, base, &tracks), bytes, watch);
        for last in (0..tracks.len()).rev().take(MAX_ORDERS).skip(1) {
            let is_costly = best.orbits.iter().any(|orbit| orbit.len() > 4096);
            let is_worthwhile = (1e5..1e15).contains(&best.size()) && best.word_width() < 48;
            if !best.is_complete || is_costly || !is_worthwhile {
                break;
            }
            let mut tracks = tracks.clone();
            tracks[last..].rotate_left(1);
            let other = Self::in_order(space, Numbering::new(space, base, &tracks), bytes, watch);
            if other.is_complete && other.word_width() > best.word_width() {
                best = other;
            }
        }
        best
    }

    fn in_order(space: &'a Space, pieces: Numbering, bytes: usize, watch: &Watch) -> Self {
        let mut survey = Self { space, pieces, orbits: Vec::new(), is_complete: false };
        survey.is_complete = survey.find_orbits(Budget::new(bytes), watch).is_ok();
        survey
    }

    fn find_orbits(&mut self, budget: Budget, watch: &Watch) -> Result<(), Stop> {
        let mut random = ProductReplacement::new(self.space, &self.pieces, &budget, watch)?;
        let mut samples = Vec::new();
        for coordinate in &self.pieces.coordinates {
            // An orbit is made from the samples, so the next one needs fresh ones.
            for _ in samples.len()..SAMPLES {
                let mut sample = random.next();
                samples.extend(self.sift(&mut sample).then_some(sample));
            }
            let start = coordinate.pieces.start;
            let mut generators = RowSet::new(self.pieces.len() - start, &budget)?;
            for sample in samples.iter().filter(|sample| coordinate.is_next_for(sample)) {
                generators.intern(&without_first(start, sample), &budget)?;
            }
            let (orbit, images) = BasicOrbit::new(
                &self.pieces,
                coordinate,
                &generators,
                Transversal::Reachable,
                &budget,
                watch,
            )?;
            images.release(&budget);
            generators.release(&budget);
            if orbit.len() > 1 {
                self.orbits.push(orbit);
                samples.clear();
            }
            if self.orbits.len().pow(2) * self.pieces.len() > MAX_WORK || self.size() > 1e290 {
                return Err(Stop::Memory);
            }
        }
        Ok(())
    }

    fn sift(&self, element: &mut [Point]) -> bool {
        self.orbits.iter().all(|orbit| orbit.sift(element).is_some())
    }

    pub(super) fn size(&self) -> f64 {
        self.radices().map(|radix| radix as f64).product()
    }

    pub(super) fn radices(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.orbits.iter().map(BasicOrbit::len)
    }

    /// The states that a word would hold.
    pub(super) fn word_width(&self) -> usize {
        word_widths(self.radices()).last().map_or(1, |(_, width)| width)
    }

    /// Whether `state` is among the states surveyed.
    pub(super) fn contains(&self, state: &State) -> bool {
        let is_solved = |element: &mut [Point]| {
            self.sift(element) && self.pieces.are_home(0..element.len(), element)
        };
        self.pieces.with_element(state, |element| is_solved(element).then_some(())).is_some()
    }
}

/// Random elements of the group, by product replacement. The seed is fixed.
struct ProductReplacement<'a> {
    twists: &'a [u32],
    elements: Vec<Vec<Point>>,
    running: Vec<Point>,
    rng: ChaCha8Rng,
}

impl<'a> ProductReplacement<'a> {
    fn new(
        space: &Space,
        pieces: &'a Numbering,
        budget: &Budget,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        let moves = distinct_moves(space);
        let count = moves.len().max(10) + 2;
        budget.take(count * pieces.len() * size_of::<Point>())?;
        let running = identity(pieces.len());
        let mut elements: Vec<_> = moves.into_iter().map(|m| pieces.element(m)).collect();
        elements.resize(count, running.clone());
        let rng = ChaCha8Rng::seed_from_u64(0);
        let mut random = Self { twists: &pieces.twists, elements, running, rng };
        for _ in 0..count {
            watch.poll()?;
            (0..16).for_each(|_| random.stir());
        }
        Ok(random)
    }

    fn stir(&mut self) {
        let count = self.elements.len() as u32;
        let target = self.rng.random_range(0..count);
        let other = ((target + self.rng.random_range(1..count)) % count) as usize;
        let replacement =
            product(&self.elements[target as usize], &self.elements[other], self.twists);
        self.running = product(&self.running, &replacement, self.twists);
        self.elements[target as usize] = replacement;
    }

    fn next(&mut self) -> Vec<Point> {
        self.stir();
        self.running.clone()
    }
}
