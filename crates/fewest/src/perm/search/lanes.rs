//! The hot loop: the hashes of many children, each from its parent's byte lanes.
//!
//! A state's lanes are the sum of one table row for each place. Its hash is a sum over the lanes
//! too, so it does not depend on their order. Every instruction set gives the same hash.

use std::ops::Range;

use super::cells::Cell;
use super::walk::Child;
use crate::simd::{Level, Simd};

/// The row `block + state[place]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub(super) place: u32,
    pub(super) block: u32,
}

/// How a move changes the lanes, as ranges of [`Sums::terms`] over the parent's cells.
#[derive(Clone, Debug)]
pub(super) struct Change {
    /// The powers of a move share this range, so it is summed once for them all.
    pub(super) minus: Range<u32>,
    pub(super) plus: Range<u32>,
}

/// Everything that the loop reads.
#[derive(Clone, Copy)]
pub(super) struct Sums<'a> {
    /// The lanes in a row: 32, 64 or 128.
    pub(super) width: usize,
    pub(super) rows: &'a [u8],
    /// The first `places` of them make up a whole state.
    pub(super) terms: &'a [Term],
    pub(super) places: usize,
    pub(super) changes: &'a [Change],
}

/// The children to hash.
pub(super) struct Batch<'a> {
    pub(super) parents: &'a [Cell],
    pub(super) children: &'a [Child],
    pub(super) hashes: &'a mut [u64],
}

/// The word of a table that a hash belongs to, by its high bits.
#[inline(always)]
pub(super) fn slot(hash: u64, words: usize) -> usize {
    ((u128::from(hash) * words as u128) >> 64) as usize
}

pub(super) fn hash_children(simd: Simd, sums: Sums, batch: Batch) {
    match simd.level() {
        // SAFETY: a `Simd` of this level exists only if the processor has it.
        #[cfg(target_arch = "x86_64")]
        Level::Avx512 => unsafe { x86::with_avx512(sums, batch) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => unsafe { x86::with_avx2(sums, batch) },
        _ => match sums.width {
            32 => run::<[u8; 16], 2>(sums, batch),
            64 => run::<[u8; 16], 4>(sums, batch),
            _ => run::<[u8; 16], 8>(sums, batch),
        },
    }
}

/// Some byte lanes. Two 32-bit sums over the lanes are gathered in a `Digest`.
trait Vector: bytemuck::Pod {
    type Digest;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn digest(self) -> Self::Digest;
    fn merge(a: Self::Digest, b: Self::Digest) -> Self::Digest;
    fn total(digest: Self::Digest) -> u64;
}

/// A lane `x` adds `u·w` and `w·w` to the sums, where `u = x·SPREAD` and `w = u·u`
/// in 16 bits: what the multiply-add instructions do well.
const SPREAD: i16 = 0x6b3d;

#[inline(always)]
fn run<V: Vector, const N: usize>(sums: Sums, batch: Batch)
where
    [V; N]: bytemuck::Pod,
{
    let rows: &[[V; N]] = bytemuck::cast_slice(sums.rows);
    let terms = |range: &Range<u32>| &sums.terms[range.start as usize..range.end as usize];
    let mut hashes = batch.hashes.iter_mut();
    for family in batch.children.chunk_by(|a, b| a.parent == b.parent) {
        let state = &batch.parents[usize::from(family[0].parent) * sums.places..][..sums.places];
        let whole = sum::<V, N, true>([V::zeroed(); N], rows, &sums.terms[..sums.places], state);
        let (mut taken, mut rest) = (0, whole);
        for (child, hash) in family.iter().zip(&mut hashes) {
            let change = &sums.changes[usize::from(child.index)];
            if change.minus.start != taken {
                taken = change.minus.start;
                rest = sum::<V, N, false>(whole, rows, terms(&change.minus), state);
            }
            let lanes = sum::<V, N, true>(rest, rows, terms(&change.plus), state);
            let mut digest = lanes[0].digest();
            for vector in &lanes[1..] {
                digest = V::merge(digest, vector.digest());
            }
            let mixed = V::total(digest).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            *hash = mixed ^ (mixed >> 32);
        }
    }
}

#[inline(always)]
fn sum<V: Vector, const N: usize, const ADD: bool>(
    mut lanes: [V; N],
    rows: &[[V; N]],
    terms: &[Term],
    state: &[Cell],
) -> [V; N] {
    for term in terms {
        let row = &rows[term.block as usize + usize::from(state[term.place as usize])];
        for part in 0..N {
            lanes[part] = if ADD { lanes[part].add(row[part]) } else { lanes[part].sub(row[part]) };
        }
    }
    lanes
}

impl Vector for [u8; 16] {
    type Digest = [i32; 2];

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        std::array::from_fn(|lane| self[lane].wrapping_add(other[lane]))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        std::array::from_fn(|lane| self[lane].wrapping_sub(other[lane]))
    }

    #[inline(always)]
    fn digest(self) -> [i32; 2] {
        self.iter().fold([0; 2], |sums, &lane| {
            let u = i16::from(lane).wrapping_mul(SPREAD);
            let w = u.wrapping_mul(u);
            Self::merge(sums, [i32::from(u) * i32::from(w), i32::from(w) * i32::from(w)])
        })
    }

    #[inline(always)]
    fn merge(a: [i32; 2], b: [i32; 2]) -> [i32; 2] {
        [a[0].wrapping_add(b[0]), a[1].wrapping_add(b[1])]
    }

    #[inline(always)]
    fn total([low, high]: [i32; 2]) -> u64 {
        u64::from(high.cast_unsigned()) << 32 | u64::from(low.cast_unsigned())
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Batch, SPREAD, Sums, Vector, run};

    crate::simd::avx512! {
        pub(super) fn with_avx512(sums: Sums, batch: Batch) {
            match sums.width {
                32 => run::<__m256i, 1>(sums, batch),
                64 => run::<__m512i, 1>(sums, batch),
                _ => run::<__m512i, 2>(sums, batch),
            }
        }
    }

    crate::simd::avx2! {
        pub(super) fn with_avx2(sums: Sums, batch: Batch) {
            match sums.width {
                32 => run::<__m256i, 1>(sums, batch),
                64 => run::<__m256i, 2>(sums, batch),
                _ => run::<__m256i, 4>(sums, batch),
            }
        }
    }

    /// The trait is private, and only the two functions above use it at these types.
    macro_rules! vector {
        ($type:ty, $add8:ident, $sub8:ident, $splat:ident, $and:ident, $shift:ident,
         $multiply:ident, $multiply_add:ident, $add32:ident, $total:ident) => {
            impl Vector for $type {
                type Digest = [Self; 2];

                #[inline(always)]
                fn add(self, other: Self) -> Self {
                    // SAFETY: reached only from a function compiled for this instruction set.
                    unsafe { $add8(self, other) }
                }

                #[inline(always)]
                fn sub(self, other: Self) -> Self {
                    // SAFETY: as in `add`.
                    unsafe { $sub8(self, other) }
                }

                #[inline(always)]
                fn digest(self) -> [Self; 2] {
                    // SAFETY: as in `add`.
                    unsafe {
                        let even = $multiply($and(self, $splat(0xff)), $splat(SPREAD));
                        let odd = $multiply($shift::<8>(self), $splat(SPREAD));
                        let even_w = $multiply(even, even);
                        let odd_w = $multiply(odd, odd);
                        [
                            $add32($multiply_add(even, even_w), $multiply_add(odd, odd_w)),
                            $add32($multiply_add(even_w, even_w), $multiply_add(odd_w, odd_w)),
                        ]
                    }
                }

                #[inline(always)]
                fn merge(a: [Self; 2], b: [Self; 2]) -> [Self; 2] {
                    // SAFETY: as in `add`.
                    unsafe { [$add32(a[0], b[0]), $add32(a[1], b[1])] }
                }

                #[inline(always)]
                fn total([low, high]: [Self; 2]) -> u64 {
                    // SAFETY: as in `add`.
                    unsafe { $total(low, high) }
                }
            }
        };
    }

    vector! {
        __m256i, _mm256_add_epi8, _mm256_sub_epi8, _mm256_set1_epi16, _mm256_and_si256,
        _mm256_srli_epi16, _mm256_mullo_epi16, _mm256_madd_epi16,
        _mm256_add_epi32, total_256
    }

    vector! {
        __m512i, _mm512_add_epi8, _mm512_sub_epi8, _mm512_set1_epi16, _mm512_and_si512,
        _mm512_srli_epi16, _mm512_mullo_epi16, _mm512_madd_epi16,
        _mm512_add_epi32, total_512
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn total_256(low: __m256i, high: __m256i) -> u64 {
        total_pairs(_mm256_add_epi32(
            _mm256_unpacklo_epi32(low, high),
            _mm256_unpackhi_epi32(low, high),
        ))
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    fn total_512(low: __m512i, high: __m512i) -> u64 {
        let pairs =
            _mm512_add_epi32(_mm512_unpacklo_epi32(low, high), _mm512_unpackhi_epi32(low, high));
        total_pairs(_mm256_add_epi32(
            _mm512_castsi512_si256(pairs),
            _mm512_extracti64x4_epi64::<1>(pairs),
        ))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn total_pairs(pairs: __m256i) -> u64 {
        let two =
            _mm_add_epi32(_mm256_castsi256_si128(pairs), _mm256_extracti128_si256::<1>(pairs));
        _mm_cvtsi128_si64(_mm_add_epi32(two, _mm_unpackhi_epi64(two, two))).cast_unsigned()
    }
}
