//! Zobrist keys of features, for all the children of a node at once.
//!
//! A key is a sum over pieces of numbers that depend on where the piece lies. Those numbers are
//! stored for every move side by side, so a few vector additions give a key for each child.

#![allow(clippy::needless_range_loop, reason = "unlike iterators, these loops are always inlined")]

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::features::{Feature, Mark, Parity};
use super::stickers::{Image, MOST_STICKERS, Stickers};

const LANES: usize = 16;
pub(super) type KeyLanes = [u32; LANES];

/// A byte of the node, and where in [`BeamKeys::rows`] the numbers for its values start.
type ByteTerm = (usize, usize);

/// The sum of some terms and of some products of two.
#[derive(Default)]
struct Formula {
    terms: Vec<ByteTerm>,
    products: Vec<[ByteTerm; 2]>,
    /// Each pair flips some bits of one more term if its first number is the greater.
    inversions: Vec<([ByteTerm; 2], u32)>,
}

pub(super) struct BeamKeys {
    /// The lanes of a row: one for each move, then one for no move.
    pub(super) chunks: usize,
    moves: usize,
    rows: Vec<KeyLanes>,
    formulas: Vec<Formula>,
    shared: FxHashMap<(usize, u8, u8), usize>,
}

impl BeamKeys {
    pub(super) fn new(moves: usize) -> Self {
        let (rows, formulas, shared) = Default::default();
        Self { chunks: (moves + 1).div_ceil(LANES), moves, rows, formulas, shared }
    }

    pub(super) fn len(&self) -> usize {
        self.formulas.len()
    }

    pub(super) fn add_feature(&mut self, stickers: &Stickers, moves: &[Image], feature: &Feature) {
        let salt = 2 * self.len();
        let mut term = |salt, mark: &Mark| (mark.piece, self.marked(stickers, moves, salt, mark));
        let mut formula = Formula::default();
        match feature {
            Feature::Colour { marks, .. } => {
                formula.terms.extend(marks.iter().map(|m| term(salt, m)))
            }
            Feature::Pairs { marks, .. } => {
                formula
                    .products
                    .extend(marks.iter().map(|[a, b]| [term(salt, a), term(salt + 1, b)]));
            }
        }
        self.formulas.push(formula);
    }

    pub(super) fn add_parities(&mut self, stickers: &Stickers, moves: &[Image]) {
        let rows = self.add_rows(moves, |byte| random([usize::MAX, byte, 0]));
        let terms = vec![(stickers.width() - 1, rows)];
        self.formulas.push(Formula { terms, ..Formula::default() });
    }

    /// No move changes these by a fixed amount, so their inversions are counted.
    pub(super) fn add_signs(&mut self, moves: &[Image], signs: &[Parity]) {
        let (rows, mut formula) = (self.add_rows(moves, |byte| byte as u32), Formula::default());
        for (number, orbits) in signs.iter().enumerate() {
            let bits = random([usize::MAX, number, 1]);
            for pieces in orbits {
                for (at, &later) in pieces.iter().enumerate() {
                    let pair = |&earlier: &usize| ([(earlier, rows), (later, rows)], bits);
                    formula.inversions.extend(pieces[..at].iter().map(pair));
                }
            }
        }
        self.formulas.push(formula);
    }

    fn marked(&mut self, stickers: &Stickers, moves: &[Image], salt: usize, mark: &Mark) -> usize {
        let name = (salt, mark.shift, mark.modulus);
        if let Some(&rows) = self.shared.get(&name) {
            return rows;
        }
        let number = |byte: usize| {
            let &(place, twist) = stickers.all.get(byte).unwrap_or(&(MOST_STICKERS, 0));
            random([salt, place, ((twist + mark.shift) % mark.modulus).into()])
        };
        let rows = self.add_rows(moves, number);
        self.shared.insert(name, rows);
        rows
    }

    fn add_rows(&mut self, moves: &[Image], number: impl Fn(usize) -> u32) -> usize {
        let (start, numbers): (_, [u32; 256]) = (self.rows.len(), std::array::from_fn(number));
        self.rows.resize(start + 256 * self.chunks, [0; LANES]);
        for (byte, row) in self.rows[start..].chunks_exact_mut(self.chunks).enumerate() {
            let after = moves.iter().map(|image| usize::from(image[byte])).chain([byte]);
            row.as_flattened_mut().iter_mut().zip(after).for_each(|(lane, to)| *lane = numbers[to]);
        }
        start
    }

    /// Adds to `keys` a formula's value after each move.
    #[inline(always)]
    pub(super) fn add_all(&self, formula: usize, node: &[u8], keys: &mut [KeyLanes]) {
        let Formula { terms, products, inversions } = &self.formulas[formula];
        for (chunk, keys) in keys.iter_mut().enumerate() {
            let mut sum = *keys;
            for &term in terms {
                add(&mut sum, self.row(node, term, chunk));
            }
            for &[a, b] in products {
                let (a, b) = (self.row(node, a, chunk), self.row(node, b, chunk));
                for lane in 0..LANES {
                    sum[lane] = sum[lane].wrapping_add(a[lane].wrapping_mul(b[lane]));
                }
            }
            let mut flipped = KeyLanes::default();
            for &([a, b], bits) in inversions {
                let (a, b) = (self.row(node, a, chunk), self.row(node, b, chunk));
                for lane in 0..LANES {
                    flipped[lane] ^= if a[lane] as i32 > b[lane] as i32 { bits } else { 0 };
                }
            }
            add(&mut sum, &flipped);
            *keys = sum;
        }
    }

    #[inline(always)]
    fn row(&self, node: &[u8], (byte, rows): ByteTerm, chunk: usize) -> &KeyLanes {
        &self.rows[rows + usize::from(node[byte]) * self.chunks + chunk]
    }

    /// The sum of some formulas for the node itself.
    #[inline(always)]
    pub(super) fn one(&self, formulas: &[usize], node: &[u8]) -> u32 {
        let (lanes, lane) = (self.rows.as_flattened(), self.moves);
        let number = |&(byte, rows): &ByteTerm| {
            lanes[(rows + usize::from(node[byte]) * self.chunks) * LANES + lane]
        };
        let mut sum = 0u32;
        for Formula { terms, products, inversions } in formulas.iter().map(|&f| &self.formulas[f]) {
            let inverted = inversions.iter().filter(|([a, b], _)| number(a) > number(b));
            sum = sum.wrapping_add(inverted.fold(0, |flipped, (_, bits)| flipped ^ bits));
            let products = products.iter().map(|[a, b]| number(a).wrapping_mul(number(b)));
            sum = terms.iter().map(number).chain(products).fold(sum, u32::wrapping_add);
        }
        sum
    }
}

#[inline(always)]
pub(super) fn add(sum: &mut KeyLanes, more: &KeyLanes) {
    for lane in 0..LANES {
        sum[lane] = sum[lane].wrapping_add(more[lane]);
    }
}

/// The same on every platform, as stored tables depend on it.
fn random(words: [usize; 3]) -> u32 {
    xxh3_64(words.map(|word| (word as u32).to_le_bytes()).as_flattened()) as u32
}
