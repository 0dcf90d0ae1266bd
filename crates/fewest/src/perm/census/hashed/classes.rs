//! One state for each class under the symmetries of a space, and under inversion where that
//! keeps distances.
//!
//! A symmetry, like inversion, turns each piece at each place into one piece at one place. So a
//! hash that is a sum over the places can be looked up for all images of a state at once, one image
//! in each lane of a vector. The representative is the image with the least hash, and of several
//! the least key. The hash thus only decides which member stands for the class.

use std::iter::zip;

use super::packing::Packing;
use crate::perm::census::layers::digest;
use crate::perm::census::row_set::hash;
use crate::perm::space::inversion::Inversion;
use crate::perm::space::{Space, symmetry};
use crate::runtime::bits::ones;
use crate::runtime::budget::Budget;
use crate::runtime::simd::Simd;

const LANES: usize = 32;
/// Holds the megaminx's 240 images. Larger tables would be slower than the states that they save.
const MOST_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Hashes([u16; LANES]);

/// What one piece adds to a key.
#[derive(Clone, Copy, Default)]
pub(super) struct KeyPart {
    pub(super) word: u8,
    pub(super) shift: u8,
    pub(super) code: u16,
}

pub(in crate::perm::census) struct SymmetryClasses {
    /// The images of a state: under each symmetry, and then those of its inverse.
    pub(in crate::perm::census) order: usize,
    /// The image that is the inverse, if it is one of them.
    pub(super) inverse: Option<usize>,
    /// For each place, the row of its code 0.
    first_rows: Vec<u32>,
    rows: usize,
    /// For each [`LANES`] images, and each row.
    hashes: Vec<Hashes>,
    /// For each image, and each row.
    parts: Vec<KeyPart>,
    simd: Simd,
}

/// One thread's room for the rows and the images of a state.
#[derive(Default)]
pub(super) struct ImageScratch {
    rows: Vec<u32>,
    sums: Vec<Hashes>,
    image: Vec<u64>,
}

impl SymmetryClasses {
    /// `None` if the space has no symmetry, or its tables would be too large.
    pub(in crate::perm::census) fn new(space: &Space, simd: Simd, budget: &Budget) -> Option<Self> {
        let packing = Packing::new(space);
        let places = space.layout.len();
        let rows: usize = (0..places).map(|place| packing.codes(place)).sum();
        let bytes = |order: usize| {
            rows * (order.div_ceil(LANES) * size_of::<Hashes>() + order * size_of::<KeyPart>())
        };
        if bytes(2) > MOST_BYTES || rows > u16::MAX.into() || packing.width > u8::MAX.into() {
            return None;
        }
        let symmetries = symmetry::find(space);
        let inversion = Inversion::keeping_distances(space);
        let order = symmetries.len() * if inversion.is_some() { 2 } else { 1 };
        (order > 1 && bytes(order) <= MOST_BYTES.min(budget.left() / 2)).then_some(())?;
        budget.take(bytes(order)).ok()?;

        let mut hashes = vec![Hashes::default(); order.div_ceil(LANES) * rows];
        let (mut parts, mut first_rows) = (vec![KeyPart::default(); order * rows], vec![0]);
        for place in 0..places {
            let first = first_rows[place] as usize;
            first_rows.push((first + packing.codes(place)) as u32);
            for (code, label, twist) in packing.pieces(place) {
                let piece = (place, label, twist);
                let forms =
                    [piece, inversion.as_ref().map_or(piece, |i| i.piece(place, label, twist))];
                // Spare lanes repeat the first, so that they never hold a lesser hash.
                for lane in 0..order.next_multiple_of(LANES) {
                    let image = if lane < order { lane } else { 0 };
                    let (place, label, twist) = forms[image / symmetries.len()];
                    let symmetry = &symmetries[image % symmetries.len()];
                    let (to, label, twist) = symmetry.piece(space, place, label, twist);
                    let mixed = hash(&[to as u64, label.into(), twist.into()]);
                    hashes[lane / LANES * rows + first + code].0[lane % LANES] = mixed as u16;
                    parts[image * rows + first + code] = packing.part(to, label, twist);
                }
            }
        }
        let inverse = inversion.map(|_| symmetries.len());
        Some(Self { order, inverse, first_rows, rows, hashes, parts, simd })
    }

    /// Differs between tables that choose other representatives.
    pub(super) fn digest(&self) -> u64 {
        let parts = self.parts.iter().map(|part| [part.word.into(), part.shift.into(), part.code]);
        let hashes = self.hashes.iter().map(|hashes| hash(&hashes.0));
        digest(parts.map(|part| hash(&part)).chain(hashes))
    }

    /// Takes up the state whose images are wanted next.
    #[inline(always)]
    pub(super) fn read(&self, packing: &Packing<&Space>, key: &[u64], scratch: &mut ImageScratch) {
        packing.spread(key, &mut scratch.rows);
        zip(&mut scratch.rows, &self.first_rows).for_each(|(row, first)| *row += first);
    }

    /// One image of the state that was [`read`](Self::read).
    #[inline(always)]
    pub(super) fn image(&self, image: usize, scratch: &ImageScratch, key: &mut [u64]) {
        let parts = &self.parts[image * self.rows..][..self.rows];
        let parts = scratch.rows.iter().map(|&row| parts[row as usize]);
        let bits = |part: KeyPart| u64::from(part.code) << part.shift;
        // The short keys are gathered in registers.
        match key {
            [only] => *only = parts.map(bits).sum(),
            [low, high] => {
                let (mut both, mut second) = (0, 0);
                for part in parts {
                    both ^= bits(part);
                    second ^= bits(part) * u64::from(part.word);
                }
                (*low, *high) = (both ^ second, second);
            }
            _ => {
                key.fill(0);
                parts.for_each(|part| key[usize::from(part.word)] |= bits(part));
            }
        }
    }

    /// Turns a key into the representative of its class. Returns how many images are that one:
    /// the class has `order` states divided by it.
    pub(super) fn reduce(
        &self,
        packing: &Packing<&Space>,
        key: &mut [u64],
        scratch: &mut ImageScratch,
    ) -> usize {
        self.simd.run(
            #[inline(always)]
            || {
                self.read(packing, key, scratch);
                let least = self.sum_hashes(scratch);
                let mut other = std::mem::take(&mut scratch.image);
                other.resize(key.len(), 0);
                let mut ties = 0;
                for (first, sums) in (0..).step_by(LANES).zip(&scratch.sums) {
                    let is_least = |lane: usize| u32::from(sums.0[lane] == least) << lane;
                    let lanes = (0..LANES).map(is_least).fold(0, |lanes, lane| lanes | lane);
                    for image in ones(lanes.into()).map(|lane| first + lane) {
                        if ties == 0 {
                            self.image(image, scratch, key);
                            ties = 1;
                        } else if image < self.order {
                            self.image(image, scratch, &mut other);
                            if other[..] < *key {
                                key.copy_from_slice(&other);
                                ties = 0;
                            }
                            ties += usize::from(other == *key);
                        }
                    }
                }
                scratch.image = other;
                ties
            },
        )
    }

    /// Finds the hash of every image, and returns the least.
    #[inline(always)]
    fn sum_hashes(&self, scratch: &mut ImageScratch) -> u16 {
        scratch.sums.resize(self.order.div_ceil(LANES), Hashes::default());
        let mut least = [u16::MAX; LANES];
        for (chunk, out) in scratch.sums.iter_mut().enumerate() {
            let (table, mut sums) = (&self.hashes[chunk * self.rows..][..self.rows], [0u16; LANES]);
            for &row in &scratch.rows {
                let hashes = &table[row as usize].0;
                sums = std::array::from_fn(|lane| sums[lane].wrapping_add(hashes[lane]));
            }
            least = std::array::from_fn(|lane| least[lane].min(sums[lane]));
            out.0 = sums;
        }
        least.into_iter().fold(u16::MAX, u16::min)
    }
}
