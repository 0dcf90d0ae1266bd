//! Counts of cards on one side of each rank, which make a largest matching one vector sum.
//!
//! The most pairs of a higher and a lower card that two sets can form is the least, over all
//! ranks, of the first set's cards above that rank plus the second's below it (König's theorem).

use std::ops::{Add, Sub};

/// A small count for each rank, and for one more past the highest.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Tally([u8; 16]);

/// [`Tally::below`] for the low byte of a set of ranks, and for the high byte.
static BELOW: [[Tally; 256]; 2] = {
    let (mut table, mut index) = ([[Tally([0; 16]); 256]; 2], 0);
    while index < 2 * 256 * 16 {
        let (half, byte, rank) = (index / (256 * 16), index / 16 % 256, index % 16);
        table[half][byte].0[rank] = (byte << (8 * half) & ((1 << rank) - 1)).count_ones() as u8;
        index += 1;
    }
    table
};

impl Tally {
    #[inline(always)]
    pub fn all(count: u32) -> Self {
        Self([count as u8; 16])
    }

    #[inline(always)]
    pub fn below(ranks: u16) -> Self {
        let [low, high] = ranks.to_le_bytes();
        BELOW[0][usize::from(low)] + BELOW[1][usize::from(high)]
    }

    #[inline(always)]
    pub fn above(ranks: u16) -> Self {
        Self::all((ranks >> 1).count_ones()) - Self::below(ranks >> 1)
    }

    /// The ranks after which it rises: the inverse of [`below`](Self::below).
    pub fn rises(self) -> u16 {
        (0..15).fold(0, |ranks, rank| ranks | u16::from(self.0[rank + 1] > self.0[rank]) << rank)
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.zip(other, u8::min)
    }

    #[inline(always)]
    pub fn least(self) -> u32 {
        self.0.into_iter().fold(u8::MAX, u8::min).into()
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        for rank in 0..16 {
            self.0[rank] = combine(self.0[rank], other.0[rank]);
        }
        self
    }
}

impl Add for Tally {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, u8::wrapping_add)
    }
}

/// Stops at zero.
impl Sub for Tally {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, u8::saturating_sub)
    }
}
