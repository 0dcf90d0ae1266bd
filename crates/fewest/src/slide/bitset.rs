//! Sets of bits of a fixed size, for packed positions.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use crate::runtime::bits::ones;

/// The most bits that [`with_words!`] provides for.
pub(super) const MAX_BITS: usize = 1024;

/// Evaluates an expression with a constant that is enough words for some bits.
macro_rules! with_words {
    ($bits:expr, $words:ident => $body:expr) => {
        with_words!($bits, $words => $body, 1 2 4 16)
    };
    ($bits:expr, $words:ident => $body:expr, $($count:literal)*) => {
        match $bits {
            $(bits if bits <= 64 * $count => {
                const $words: usize = $count;
                $body
            })*
            _ => unreachable!("the size was checked"),
        }
    };
}

pub(super) use with_words;

/// As [`std::array::from_fn`], which a build without link-time optimisation does not inline.
#[inline(always)]
fn from_fn<const W: usize>(word: impl Fn(usize) -> u64) -> [u64; W] {
    let mut words = [0; W];
    for (index, own) in words.iter_mut().enumerate() {
        *own = word(index);
    }
    words
}

/// `64 * W` bits, the lowest word first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BitSet<const W: usize>([u64; W]);

impl<const W: usize> BitSet<W> {
    pub(super) const EMPTY: Self = Self([0; W]);

    /// The number `value`, moved up by `shift` bits.
    #[inline(always)]
    pub(super) fn field(value: u64, shift: usize) -> Self {
        Self(from_fn(|word| if word == 0 { value } else { 0 })) << shift
    }

    #[inline(always)]
    pub(super) fn bit(bit: usize) -> Self {
        Self(from_fn(|word| u64::from(W == 1 || word == bit / 64) << (bit % 64)))
    }

    pub(super) fn of(bits: impl IntoIterator<Item = usize>) -> Self {
        bits.into_iter().fold(Self::EMPTY, |set, bit| set | Self::bit(bit))
    }

    /// The number in the `width` bits from `shift` up.
    #[inline(always)]
    pub(super) fn read(self, shift: usize, width: usize) -> u64 {
        (self >> shift).0[0] & ((1 << width) - 1)
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline(always)]
    pub(super) fn words(self) -> [u64; W] {
        self.0
    }

    /// The first bit of a set that is not empty.
    #[inline(always)]
    pub(super) fn lowest(self) -> usize {
        let mut lowest = 0;
        for (index, &word) in self.0.iter().enumerate().rev() {
            let own = 64 * index + word.trailing_zeros() as usize;
            lowest = std::hint::select_unpredictable(word != 0, own, lowest);
        }
        lowest
    }

    /// The bits below `count`.
    pub(super) fn below(count: usize) -> Self {
        Self(from_fn(|word| ((1_u128 << count.saturating_sub(64 * word).min(64)) - 1) as u64))
    }

    #[inline(always)]
    pub(super) fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, &word) in self.0.iter().enumerate() {
            for bit in ones(word) {
                visit(64 * index + bit);
            }
        }
    }

    pub(super) fn bits(self) -> Vec<usize> {
        let mut bits = Vec::new();
        self.for_each(|bit| bits.push(bit));
        bits
    }

    /// A hash whose high bits are its best. The multiplier is 2^64 over the golden ratio.
    #[inline(always)]
    pub(super) fn mixed(self) -> u64 {
        self.0.iter().fold(0, |hash: u64, &word| {
            let joined = hash ^ word;
            (joined ^ joined >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }
}

impl<const W: usize> std::hash::Hash for BitSet<W> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.mixed());
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl<const W: usize> $operator for BitSet<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const W: usize> BitOrAssign for BitSet<W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> Not for BitSet<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|word| !self.0[word]))
    }
}

/// Shifts are by less than `64 * W`.
impl<const W: usize> Shl<usize> for BitSet<W> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, shift: usize) -> Self {
        let (words, bits) = (shift / 64 % W, shift % 64);
        let source = |word: usize, back: usize| word.checked_sub(back).map_or(0, |at| self.0[at]);
        Self(from_fn(|word| {
            source(word, words) << bits | source(word, words + 1) >> 1 >> (63 - bits)
        }))
    }
}

impl<const W: usize> Shr<usize> for BitSet<W> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, shift: usize) -> Self {
        let (words, bits) = (shift / 64 % W, shift % 64);
        let source = |word: usize| self.0.get(word).copied().unwrap_or(0);
        Self(from_fn(|word| {
            source(word + words) >> bits | source(word + words + 1) << 1 << (63 - bits)
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_words_act_as_one_number() {
        let number = 0x8123_4567_89ab_cdef_0fed_cba9_8765_4320_u128;
        let set = |number: u128| BitSet([number as u64, (number >> 64) as u64]);
        for shift in 0..128 {
            assert_eq!(set(number) << shift, set(number << shift));
            assert_eq!(set(number) >> shift, set(number >> shift));
            assert_eq!(BitSet::of(set(number << shift).bits()), set(number << shift));
        }
    }
}
