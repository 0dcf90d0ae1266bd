//! Counts of cards on one side of each rank, which make a largest matching one vector sum.
//!
//! The most pairs of a higher and a lower card that two sets can form is the least, over all
//! ranks, of the first set's cards above that rank plus the second's below it (König's theorem).

use std::ops::{Add, Sub};

#[cfg(not(target_arch = "x86_64"))]
use self::portable as lanes;
#[cfg(target_arch = "x86_64")]
use self::sse2 as lanes;

/// A small count for each rank, and for one more past the highest.
#[derive(Clone, Copy)]
pub struct Tally(lanes::Counts);

#[repr(align(16))]
struct Table([[[u8; 16]; 256]; 2]);

/// [`Tally::below`] for the low byte of a set of ranks, and for the high byte.
static BELOW: Table = {
    let (mut table, mut index) = ([[[0; 16]; 256]; 2], 0);
    while index < 2 * 256 * 16 {
        let (half, byte, rank) = (index / (256 * 16), index / 16 % 256, index % 16);
        table[half][byte][rank] = (byte << (8 * half) & ((1 << rank) - 1)).count_ones() as u8;
        index += 1;
    }
    Table(table)
};

impl Tally {
    #[inline(always)]
    pub fn all(count: u32) -> Self {
        Self(lanes::all(count as u8))
    }

    #[inline(always)]
    pub fn below(ranks: u16) -> Self {
        let part = |half: usize, byte: u8| Self(bytemuck::cast(BELOW.0[half][usize::from(byte)]));
        part(0, ranks as u8) + part(1, (ranks >> 8) as u8)
    }

    #[inline(always)]
    pub fn above(ranks: u16) -> Self {
        Self::all((ranks >> 1).count_ones()) - Self::below(ranks >> 1)
    }

    /// From the cards [`above`](Self::above) each rank, of `all`, those of at least the rank before.
    #[inline(always)]
    pub fn two_ranks_up(self, all: u32) -> Self {
        let rest = Self::all(all) - self;
        Self::all(all) - Self(lanes::two_up(rest.0))
    }

    #[inline(always)]
    pub fn at(self, rank: u32) -> u32 {
        bytemuck::cast_ref::<_, [u8; 16]>(&self.0)[rank as usize % 16].into()
    }

    /// The lowest rank whose count is not zero.
    #[inline(always)]
    pub fn first_rank(self) -> Option<u32> {
        let counts = u128::from_le_bytes(bytemuck::cast(self.0));
        (counts != 0).then(|| counts.trailing_zeros() / 8)
    }

    /// The ranks after which it rises: the inverse of [`below`](Self::below).
    pub fn rises(self) -> u16 {
        let counts: [u8; 16] = bytemuck::cast(self.0);
        (0..15).fold(0, |ranks, rank| ranks | u16::from(counts[rank + 1] > counts[rank]) << rank)
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(lanes::min(self.0, other.0))
    }

    /// The least count of each.
    #[inline(always)]
    pub fn least([a, b, c]: [Self; 3]) -> [u32; 3] {
        lanes::least([a.0, b.0, c.0])
    }
}

impl Add for Tally {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(lanes::add(self.0, other.0))
    }
}

/// Stops at zero.
impl Sub for Tally {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(lanes::sub(self.0, other.0))
    }
}

#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable {
    use std::array::from_fn;

    pub type Counts = [u8; 16];

    #[inline(always)]
    pub fn all(count: u8) -> Counts {
        [count; 16]
    }

    #[inline(always)]
    pub fn add(a: Counts, b: Counts) -> Counts {
        from_fn(|rank| a[rank].wrapping_add(b[rank]))
    }

    #[inline(always)]
    pub fn sub(a: Counts, b: Counts) -> Counts {
        from_fn(|rank| a[rank].saturating_sub(b[rank]))
    }

    #[inline(always)]
    pub fn min(a: Counts, b: Counts) -> Counts {
        from_fn(|rank| a[rank].min(b[rank]))
    }

    #[inline(always)]
    pub fn two_up(counts: Counts) -> Counts {
        from_fn(|rank| rank.checked_sub(2).map_or(0, |lower| counts[lower]))
    }

    #[inline(always)]
    pub fn least(all: [Counts; 3]) -> [u32; 3] {
        from_fn(|at| all[at].into_iter().fold(u8::MAX, u8::min).into())
    }
}

/// Left to itself, the compiler takes these vectors apart, which doubles the time of a search.
#[cfg(target_arch = "x86_64")]
mod sse2 {
    use std::arch::x86_64::*;

    pub type Counts = __m128i;

    macro_rules! sse2 {
        ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
            #[inline(always)]
            pub fn $name($($argument: $type),*) -> $result {
                // SAFETY: SSE2 is part of x86-64.
                unsafe { $body }
            }
        )*};
    }

    sse2! {
        fn all(count: u8) -> Counts { _mm_set1_epi8(count as i8) }
        fn add(a: Counts, b: Counts) -> Counts { _mm_add_epi8(a, b) }
        fn sub(a: Counts, b: Counts) -> Counts { _mm_subs_epu8(a, b) }
        fn min(a: Counts, b: Counts) -> Counts { _mm_min_epu8(a, b) }
        fn two_up(counts: Counts) -> Counts { _mm_slli_si128::<2>(counts) }
        fn least(all: [Counts; 3]) -> [u32; 3] {
            // Each step halves the counts of each, and keeps the three side by side.
            let [a, b, c] = all;
            let ab = min(_mm_unpacklo_epi8(a, b), _mm_unpackhi_epi8(a, b));
            let cc = min(_mm_unpacklo_epi8(c, c), _mm_unpackhi_epi8(c, c));
            let four = min(_mm_unpacklo_epi16(ab, cc), _mm_unpackhi_epi16(ab, cc));
            let two = min(four, _mm_srli_si128::<8>(four));
            let least = _mm_cvtsi128_si32(min(two, _mm_srli_si128::<4>(two))) as u32;
            [least & 255, least >> 8 & 255, least >> 16 & 255]
        }
    }

    #[test]
    fn it_agrees_with_the_portable_code() {
        use bytemuck::cast;
        use rand::{RngExt, SeedableRng};

        use super::portable;

        let random = &mut rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..1000 {
            let [a, b, c]: [portable::Counts; 3] = random.random();
            let (x, y) = (cast(a), cast(b));
            let found: [portable::Counts; 5] =
                cast([all(a[0]), add(x, y), sub(x, y), min(x, y), two_up(x)]);
            let both = [portable::add, portable::sub, portable::min].map(|both| both(a, b));
            assert_eq!(
                found[..],
                [&[portable::all(a[0])], &both[..], &[portable::two_up(a)]].concat()
            );
            assert_eq!(least([x, y, cast(c)]), portable::least([a, b, c]));
        }
    }
}
