//! The lanes on SSE2, AVX2 and AVX-512.

use std::arch::x86_64::*;

use super::packed::{self, Packed};
use super::{HashBatch, Lanes, MAX_BUNDLE, SPREAD, Sums, run};
use crate::runtime::simd::{Avx2, Avx512, avx2, avx512};

avx512! {
    pub(super) fn with_avx512(proof: Avx512, sums: Sums, batch: HashBatch) {
        match sums.width {
            16 if sums.bundle == MAX_BUNDLE => packed::run::<__m512i, 1>(proof, sums, batch),
            16 => run::<__m128i, 1>((), sums, batch),
            32 => run::<__m256i, 1>(proof.into(), sums, batch),
            64 => run::<__m512i, 1>(proof, sums, batch),
            _ => run::<__m512i, 2>(proof, sums, batch),
        }
    }
}

avx2! {
    pub(super) fn with_avx2(proof: Avx2, sums: Sums, batch: HashBatch) {
        match sums.width {
            16 if sums.bundle == MAX_BUNDLE => packed::run::<__m256i, 2>(proof, sums, batch),
            16 => run::<__m128i, 1>((), sums, batch),
            32 => run::<__m256i, 1>(proof, sums, batch),
            64 => run::<__m256i, 2>(proof, sums, batch),
            _ => run::<__m256i, 4>(proof, sums, batch),
        }
    }
}

macro_rules! vector {
    ($type:ty, $proof:ty, $add8:ident, $sub8:ident, $splat:ident, $and:ident, $shift:ident,
     $multiply:ident, $multiply_add:ident, $add32:ident, $total:ident) => {
        impl Lanes for $type {
            type Proof = $proof;
            type Digest = [Self; 2];

            #[inline(always)]
            fn add(self, other: Self, _: $proof) -> Self {
                // SAFETY: the token proves that the processor has these instructions; SSE2 needs none.
                unsafe { $add8(self, other) }
            }

            #[inline(always)]
            fn sub(self, other: Self, _: $proof) -> Self {
                // SAFETY: as in `add`.
                unsafe { $sub8(self, other) }
            }

            #[inline(always)]
            fn digest(self, _: $proof) -> [Self; 2] {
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
            fn merge(a: [Self; 2], b: [Self; 2], _: $proof) -> [Self; 2] {
                // SAFETY: as in `add`.
                unsafe { [$add32(a[0], b[0]), $add32(a[1], b[1])] }
            }

            #[inline(always)]
            fn total([low, high]: [Self; 2], _: $proof) -> u64 {
                // SAFETY: as in `add`.
                unsafe { $total(low, high) }
            }
        }
    };
}

vector! {
    __m128i, (), _mm_add_epi8, _mm_sub_epi8, _mm_set1_epi16, _mm_and_si128,
    _mm_srli_epi16, _mm_mullo_epi16, _mm_madd_epi16,
    _mm_add_epi32, total_128
}

vector! {
    __m256i, Avx2, _mm256_add_epi8, _mm256_sub_epi8, _mm256_set1_epi16, _mm256_and_si256,
    _mm256_srli_epi16, _mm256_mullo_epi16, _mm256_madd_epi16,
    _mm256_add_epi32, total_256
}

vector! {
    __m512i, Avx512, _mm512_add_epi8, _mm512_sub_epi8, _mm512_set1_epi16, _mm512_and_si512,
    _mm512_srli_epi16, _mm512_mullo_epi16, _mm512_madd_epi16,
    _mm512_add_epi32, total_512
}

macro_rules! packed {
    ($type:ty, $add32:ident, $low32:ident, $high32:ident, $high64:ident) => {
        impl Packed for $type {
            #[inline(always)]
            fn totals([low, high]: [Self; 2], _: Self::Proof) -> Self {
                // SAFETY: the token proves that the processor has these instructions.
                unsafe {
                    let pairs = $add32($low32(low, high), $high32(low, high));
                    $add32(pairs, $high64(pairs, pairs))
                }
            }
        }
    };
}

packed!(
    __m256i,
    _mm256_add_epi32,
    _mm256_unpacklo_epi32,
    _mm256_unpackhi_epi32,
    _mm256_unpackhi_epi64
);
packed!(
    __m512i,
    _mm512_add_epi32,
    _mm512_unpacklo_epi32,
    _mm512_unpackhi_epi32,
    _mm512_unpackhi_epi64
);

#[inline]
#[target_feature(enable = "sse2")]
fn total_128(low: __m128i, high: __m128i) -> u64 {
    total_two(_mm_add_epi32(_mm_unpacklo_epi32(low, high), _mm_unpackhi_epi32(low, high)))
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
    total_two(_mm_add_epi32(_mm256_castsi256_si128(pairs), _mm256_extracti128_si256::<1>(pairs)))
}

#[inline]
#[target_feature(enable = "sse2")]
fn total_two(two: __m128i) -> u64 {
    _mm_cvtsi128_si64(_mm_add_epi32(two, _mm_unpackhi_epi64(two, two))).cast_unsigned()
}
