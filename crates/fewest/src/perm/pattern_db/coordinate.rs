//! Numbering the states of a small sub-puzzle without gaps.

use super::byte_space::ByteSpace;
use super::key::{Factor, Weights};
use crate::perm::space::ranking;

/// The most entries of one factor's move table. Four then fill a second-level cache, and fit in
/// the memory that is left for the program.
const MOVE_TABLE: usize = 1 << 16;

/// Turns the key of some factors into a number. The last factor is its lowest digit.
pub(super) struct KeyCoordinate {
    digits: Vec<Digit>,
    pub(super) len: usize,
}

struct Digit {
    bits: u32,
    radix: usize,
    /// For each key, its value times the lengths of the lower digits. A key that no goal reaches
    /// counts as 0: its state has no solution, so no bound can be too high for it.
    values: Vec<u32>,
}

/// The values of one factor that the goals reach, in the order of their numbers.
struct Values {
    /// For each key, one more than its number, or 0.
    numbers: Vec<u32>,
    len: usize,
    /// By move and value, the value that the move leads from.
    sources: Vec<Vec<u32>>,
}

/// What undoing a move does to a coordinate, in two parts that each stay in the processor's cache.
pub(super) struct Undo {
    /// By the number that the higher digits make; already multiplied by `low.len()`.
    pub(super) high: Vec<u32>,
    pub(super) low: Vec<u32>,
}

/// What each move makes of a coordinate of up to two factors. The last column is for no move.
pub(super) struct MoveTable {
    /// The width of the first factor's key.
    bits: u32,
    /// For each factor: by key, the start of its row; and by row and move, its share of the number.
    factors: [[Vec<u32>; 2]; 2],
}

impl MoveTable {
    /// `None` if there are more factors, or if one has too many values.
    pub(super) fn new(model: &ByteSpace, factors: &[Factor], of: &KeyCoordinate) -> Option<Self> {
        let width = model.moves.len() + 1;
        if factors.len() > 2 || of.digits.iter().any(|digit| digit.radix * width > MOVE_TABLE) {
            return None;
        }
        let mut unit = of.len;
        let table = |at: usize| {
            let Some(factor) = factors.get(at) else { return [vec![0], vec![0; width]] };
            let Values { mut numbers, len, sources } = Values::new(model, factor, true);
            unit /= len;
            let mut shares: Vec<_> =
                (0..len * width).map(|at| (at / width * unit) as u32).collect();
            for (step, sources) in sources.iter().enumerate() {
                for (value, &source) in sources.iter().enumerate() {
                    shares[source as usize * width + step] = (value * unit) as u32;
                }
            }
            numbers.iter_mut().filter(|n| **n > 0).for_each(|n| *n = (*n - 1) * width as u32);
            [numbers, shares]
        };
        Some(Self { bits: factors.first().map_or(0, Factor::bits), factors: [0, 1].map(table) })
    }

    /// Gives the number that a key has after the move of a column.
    #[inline(always)]
    pub(super) fn reader(&self) -> impl Fn(u32, u8) -> u32 {
        let [first, second] =
            self.factors.each_ref().map(|[rows, shares]| (&rows[..], &shares[..]));
        let bits = self.bits;
        move |key, column| {
            let share = |(rows, shares): (&[u32], &[u32]), key: u32| {
                shares[rows[key as usize] as usize + usize::from(column)]
            };
            share(first, key & ((1 << bits) - 1)) + share(second, key >> bits)
        }
    }
}

impl KeyCoordinate {
    pub(super) fn new(model: &ByteSpace, factors: &[Factor]) -> Self {
        let (mut digits, mut len) = (Vec::new(), 1);
        for factor in factors.iter().rev() {
            let Values { mut numbers, len: radix, .. } = Values::new(model, factor, false);
            // Most keys are never met; writing to them would take their memory.
            numbers
                .iter_mut()
                .filter(|n| **n > 0)
                .for_each(|n| *n = (*n - 1).wrapping_mul(len as u32));
            digits.insert(0, Digit { bits: factor.bits(), radix, values: numbers });
            len = radix.saturating_mul(len);
        }
        Self { digits, len }
    }

    #[inline(always)]
    pub(super) fn number(&self, mut key: u64) -> usize {
        let mut number = 0;
        for digit in &self.digits {
            number += digit.values[(key & ((1 << digit.bits) - 1)) as usize];
            key >>= digit.bits;
        }
        number as usize
    }

    /// Replaces keys by their numbers.
    #[inline(always)]
    pub(super) fn renumber(&self, keys: &mut [u32]) {
        // The commonest cases, without the loop over the digits.
        match &self.digits[..] {
            [only] => keys.iter_mut().for_each(|key| *key = only.values[*key as usize]),
            [low, high] => {
                let (bits, low, high) = (low.bits, &low.values[..], &high.values[..]);
                for key in keys {
                    *key = low[(*key & ((1 << bits) - 1)) as usize] + high[(*key >> bits) as usize];
                }
            }
            _ => keys.iter_mut().for_each(|key| *key = self.number((*key).into()) as u32),
        }
    }
}

impl Undo {
    /// One for each move.
    pub(super) fn all(model: &ByteSpace, factors: &[Factor]) -> Vec<Self> {
        let mut undos: Vec<_> =
            model.moves.iter().map(|_| Self { high: vec![0], low: vec![0] }).collect();
        for factor in factors {
            for (undo, low) in undos.iter_mut().zip(Values::new(model, factor, true).sources) {
                let both =
                    undo.high.iter().flat_map(|high| undo.low.iter().map(move |low| high + low));
                *undo = Self { high: both.map(|number| number * low.len() as u32).collect(), low };
            }
        }
        undos
    }

    pub(super) fn apply(&self, number: u32) -> u32 {
        let radix = self.low.len() as u32;
        self.high[(number / radix) as usize] + self.low[(number % radix) as usize]
    }
}

impl Values {
    fn new(model: &ByteSpace, factor: &Factor, with_sources: bool) -> Self {
        let weights = Weights::plain(model, std::slice::from_ref(factor));
        let mut numbers = vec![0; factor.keys];
        let mut sources = vec![Vec::new(); if with_sources { model.moves.len() } else { 0 }];
        let undo = |state: &[u8], step: usize, source: &mut [u8]| {
            model.undos[step].apply(state, source);
        };
        let meet = |state: &[u8], step: Option<usize>, rank: u32| {
            let number = &mut numbers[weights.key(0, state) as usize];
            let is_new = *number == 0;
            if is_new {
                *number = rank + 1;
            }
            if let Some(sources) = step.and_then(|step| sources.get_mut(step)) {
                sources.push(*number - 1);
            }
            Some(is_new)
        };
        let len = ranking::breadth_first(&model.goals, model.moves.len(), undo, meet);
        Self { numbers, len: len.expect("nothing stops it"), sources }
    }
}
