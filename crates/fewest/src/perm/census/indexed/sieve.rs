//! The addresses of many states at once, where a puzzle has at most 64 points.
//!
//! An element is then a byte for each piece, and undoing a coset representative is one shuffle of
//! those bytes. Each digit is read for a whole batch, so that no step waits for the one before.

use std::iter::zip;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::blocks::Blocks;
use super::chain::ChainIndex;
use super::pieces::{Point, follow, place, point, twist};
use crate::runtime::budget::Budget;
use crate::runtime::simd::Simd;

/// The most points, and one more than the most pieces.
pub(crate) const POINTS: usize = 64;

/// In place of the address of an element that is not in the index.
pub(super) const OUTSIDE: u64 = u64::MAX;

/// For each piece, the number of its point; or for each point, what becomes of it.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Codes(pub(crate) [u8; POINTS]);

/// Reads and solves one coordinate.
struct Mesh {
    pieces: Range<usize>,
    /// What a piece at each point adds to the key of the coordinate's value.
    keys: [u64; POINTS],
    /// The number of the value that has each key.
    numbers: FxHashMap<u64, u32>,
    /// For each value, what it adds to the address, and the inverse of its representative. A
    /// single piece has them for each point instead.
    terms: Vec<u64>,
    undo: Vec<Codes>,
}

pub(super) struct Sieve {
    meshes: Vec<Mesh>,
    /// For each place, the number of its first point.
    firsts: Vec<u8>,
    /// Two points have the same look if a piece is solved at both or at neither.
    looks: Codes,
    /// The look of each piece when it is solved.
    solved: Codes,
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only AVX2 needs to know"))]
    points: usize,
    simd: Simd,
}

impl Sieve {
    /// `None` if there are too many points, or the budget is short.
    pub(super) fn new(chain: &ChainIndex, blocks: &Blocks, budget: &Budget) -> Option<Self> {
        let pieces = &chain.pieces;
        let count: u32 = pieces.twists.iter().sum();
        (pieces.len() < POINTS && count as usize <= POINTS).then_some(())?;
        let values: usize = chain.orbits.iter().map(|orbit| orbit.len().max(POINTS)).sum();
        // Beside its representative, a value has a term and its share of a hash map.
        budget.take(values * (size_of::<Codes>() + 48)).ok()?;

        let (mut points, mut firsts) = (Vec::new(), Vec::new());
        for (place, &twists) in pieces.twists.iter().enumerate() {
            firsts.push(points.len() as u8);
            points.extend((0..twists).map(|twist| point(place, twist)));
        }
        let code = |at: Point| firsts[place(at)] + twist(at) as u8;
        let by_point = |value: &dyn Fn(Point) -> u8| {
            Codes(std::array::from_fn(|number| points.get(number).map_or(0, |&at| value(at))))
        };
        let look = |at: Point| {
            let is_alike = |&other: &usize| pieces.label(other) == pieces.label(place(at));
            let first = (0..pieces.len()).find(is_alike);
            first
                .filter(|&first| twist(at).is_multiple_of(pieces.modulus(first)))
                .map_or(u8::MAX, |first| first as u8)
        };
        let looks = by_point(&look);
        let mut solved = Codes([0; POINTS]);
        zip(&mut solved.0, &firsts).for_each(|(to, &first)| *to = looks.0[usize::from(first)]);

        let (mut meshes, mut unit) = (Vec::new(), chain.size);
        for orbit in &chain.orbits {
            unit /= orbit.len() as u64;
            let (own, modulus) = (orbit.coordinate.pieces.clone(), orbit.coordinate.modulus);
            let offset = point(own.start, 0);
            let key = |at: Point| 1u64 << code(point(place(at), twist(at) % modulus));
            let key_of = |number: usize| {
                orbit.representative(number)[..own.len()].iter().map(|at| key(at + offset)).sum()
            };
            let numbers: FxHashMap<u64, u32> = zip((0..orbit.len()).map(key_of), 0..).collect();
            let undo = |number: usize| {
                let undo = orbit.inverse_representative(number);
                let moved = |at, twists| follow(at - offset, undo, twists) + offset;
                by_point(&|at| {
                    code(if at < offset { at } else { moved(at, pieces.twists[place(at)]) })
                })
            };
            let keys = std::array::from_fn(|number| points.get(number).map_or(0, |&at| key(at)));
            // A value outside the orbit is left as it is, and so shows at the end.
            let values = match own.len() {
                1 => keys.map(|key| numbers.get(&key).map_or(0, |&number| number as usize)).into(),
                _ => Vec::from_iter(0..orbit.len()),
            };
            meshes.push(Mesh {
                keys,
                terms: values.iter().map(|&number| blocks.address(number as u64 * unit)).collect(),
                undo: values.into_iter().map(undo).collect(),
                numbers,
                pieces: own,
            });
        }
        Some(Self { meshes, firsts, looks, solved, points: points.len(), simd: blocks.simd })
    }

    #[inline]
    pub(super) fn code(&self, at: Point) -> u8 {
        self.firsts[place(at)] + twist(at) as u8
    }

    /// `None` for an element outside the index.
    pub(super) fn address(&self, element: &[Point]) -> Option<u64> {
        let (mut codes, mut address) = ([Codes([0; POINTS])], [0]);
        zip(&mut codes[0].0, element).for_each(|(code, &at)| *code = self.code(at));
        self.sift(&mut codes, &mut address);
        Some(address[0]).filter(|&address| address != OUTSIDE)
    }

    /// The same for a batch, whose elements are spoilt, with [`OUTSIDE`] for `None`.
    pub(super) fn sift(&self, elements: &mut [Codes], addresses: &mut [u64]) {
        let len = self.firsts.len();
        let is_solved = |looks: &Codes| looks.0[..len] == self.solved.0[..len];
        match self.simd {
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512(proof) => x86::sift_avx512(proof, self, elements, addresses),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2(proof) => x86::sift_avx2(proof, self, elements, addresses),
            #[cfg(target_arch = "aarch64")]
            Simd::Neon(proof) => {
                let shuffle = |element: &mut _, by: &_, _| neon::shuffle(proof, element, by, len);
                self.sift_by(elements, addresses, shuffle, is_solved);
            }
            Simd::Portable => {
                let shuffle = |element: &mut Codes, by: &Codes, first: usize| {
                    let pieces = element.0[first..len].iter_mut();
                    pieces.for_each(|code| *code = by.0[usize::from(*code) % POINTS]);
                };
                self.sift_by(elements, addresses, shuffle, is_solved);
            }
        }
    }

    /// `shuffle` need not touch the pieces before the one that it is given.
    #[inline(always)]
    fn sift_by(
        &self,
        elements: &mut [Codes],
        addresses: &mut [u64],
        shuffle: impl Fn(&mut Codes, &Codes, usize),
        is_solved: impl Fn(&Codes) -> bool,
    ) {
        addresses.fill(0);
        for mesh in &self.meshes {
            let (first, batch) = (mesh.pieces.start % POINTS, zip(&mut *elements, &mut *addresses));
            if mesh.pieces.len() == 1 {
                let (terms, undo) = (&mesh.terms[..POINTS], &mesh.undo[..POINTS]);
                for (element, address) in batch {
                    let point = usize::from(element.0[first]) % POINTS;
                    *address += terms[point];
                    shuffle(element, &undo[point], first);
                }
                continue;
            }
            for (element, address) in batch {
                let add = |key, &code: &u8| key | mesh.keys[usize::from(code) % POINTS];
                let key = element.0[mesh.pieces.clone()].iter().fold(0, add);
                let number = mesh.numbers.get(&key).map_or(0, |&number| number as usize);
                *address += mesh.terms[number];
                shuffle(element, &mesh.undo[number], first);
            }
        }
        for (element, address) in zip(elements, addresses) {
            shuffle(element, &self.looks, 0);
            *address = if is_solved(element) { *address } else { OUTSIDE };
        }
    }
}

#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::Limits;
    use crate::perm::census::indexed::IndexPlan;
    use crate::perm::group::tests::top_spin;
    use crate::perm::testing::{random_space, random_state};

    #[test]
    fn a_sieve_agrees_with_its_chain() {
        let (limits, budget) = (Limits::default(), &Budget::new(usize::MAX));
        let mut outcomes = [0; 2];
        for (seed, simd) in zip(0..300, Vec::from_iter(Simd::all()).into_iter().cycle()) {
            let (space, rng) = (&random_space(seed), &mut ChaCha8Rng::seed_from_u64(seed));
            let plan = IndexPlan::new(space, usize::MAX, &limits.watch());
            for (chain, blocks) in plan.chains(usize::MAX, simd, budget, &limits.watch()).unwrap() {
                let sieve = Sieve::new(&chain, &blocks, budget).unwrap();
                for state in (0..30).map(|_| random_state(space, rng)) {
                    let found = chain.pieces.with_element(&state, |element| sieve.address(element));
                    assert_eq!(found, chain.index(&state).map(|at| blocks.address(at)), "{seed}");
                    outcomes[usize::from(found.is_some())] += 1;
                }
            }
        }
        assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
    }

    #[test]
    fn every_instruction_set_sifts_as_many_points_as_a_sieve_takes() {
        let (limits, budget) = (Limits::default(), &Budget::new(usize::MAX));
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        for (places, simd) in
            [17, 33, 49, 63].into_iter().flat_map(|n| Simd::all().map(move |s| (n, s)))
        {
            let mut space = top_spin(places, 2);
            space.goals[0].labels.iter_mut().for_each(|label| *label = (*label).min(2));
            let plan = IndexPlan::new(&space, usize::MAX, &limits.watch());
            let (chain, blocks) =
                &plan.chains(usize::MAX, simd, budget, &limits.watch()).unwrap()[0];
            let sieve = Sieve::new(chain, blocks, budget).unwrap();
            for index in (0..50).map(|_| rng.random_range(0..chain.size)) {
                let found = chain.pieces.with_element(&chain.state(index), |e| sieve.address(e));
                assert_eq!(found, Some(blocks.address(index)), "{places} {simd:?}");
            }
        }
    }
}
