//! Shuffling the bytes of elements on x86-64.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Codes, Sieve};
use crate::runtime::simd::{avx2, avx512};

avx2! {
    pub(super) fn sift_avx2(_: Avx2, sieve: &Sieve, elements: &mut [Codes], addresses: &mut [u64]) {
        let (len, points) = (sieve.firsts.len(), sieve.points);
        if points <= 16 {
            let first = |codes: &Codes| cast::<[u8; 16], __m128i>(codes.0.as_chunks().0[0]);
            let shuffle = |element: &mut Codes, by: &Codes, _| {
                element.0.as_chunks_mut::<16>().0[0] = cast(_mm_shuffle_epi8(first(by), first(element)));
            };
            let same = |looks: &Codes| _mm_movemask_epi8(_mm_cmpeq_epi8(first(looks), first(&sieve.solved)));
            return sieve.sift_by(elements, addresses, shuffle, |looks| same(looks).trailing_ones() as usize >= len);
        }
        // A shuffle picks from 16 bytes, and gives 0 for an index that this pushes past 127.
        let pick = |codes: __m256i, table: &[u8; 16], first: i8| {
            let own = _mm256_xor_si256(codes, _mm256_set1_epi8(first));
            let index = _mm256_adds_epu8(own, _mm256_set1_epi8(0x70));
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(*table)), index)
        };
        let half = |codes: &mut [u8; 32], by: &Codes| {
            let (old, tables) = (cast(*codes), by.0.as_chunks().0);
            let mut new = pick(old, &tables[0], 0);
            for part in (1..tables.len()).filter(|part| 16 * part < points) {
                new = _mm256_or_si256(new, pick(old, &tables[part], 16 * part as i8));
            }
            *codes = cast(new);
        };
        let shuffle = |element: &mut Codes, by: &Codes, _| {
            let halves = element.0.as_chunks_mut().0;
            half(&mut halves[0], by);
            if len > 32 {
                half(&mut halves[1], by);
            }
        };
        let solved: [__m256i; 2] = cast(sieve.solved.0);
        let is_solved = |looks: &Codes| {
            let looks: [__m256i; 2] = cast(looks.0);
            let same = |at: usize| _mm256_movemask_epi8(_mm256_cmpeq_epi8(looks[at], solved[at])) as u32;
            (u64::from(same(1)) << 32 | u64::from(same(0))).trailing_ones() as usize >= len
        };
        sieve.sift_by(elements, addresses, shuffle, is_solved);
    }
}

avx512! {
    pub(super) fn sift_avx512(_: Avx512, sieve: &Sieve, elements: &mut [Codes], addresses: &mut [u64]) {
        let shuffle = |element: &mut Codes, by: &Codes, _| {
            element.0 = cast(_mm512_permutexvar_epi8(cast(element.0), cast(by.0)));
        };
        let (pieces, solved) = ((1 << sieve.firsts.len()) - 1, cast(sieve.solved.0));
        let is_solved = |looks: &Codes| _mm512_mask_cmpneq_epi8_mask(pieces, cast(looks.0), solved) == 0;
        sieve.sift_by(elements, addresses, shuffle, is_solved);
    }
}
