//! Shuffling the bits of words on x86-64: a byte lane for each bit.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Lookahead, Shuffle, Source, WordMoves};
use crate::runtime::simd::{avx2, avx512};

avx2! {
    pub(super) fn gather_avx2(
        _: Avx2,
        moves: &WordMoves,
        tables: &[[Shuffle; 2]],
        sources: &[Source],
        ahead: &mut Lookahead,
        out: &mut [u8],
    ) {
        let zero = _mm256_setzero_si256();
        let add = |sum, word: u64, shuffle: usize, half: usize| {
            let [bytes, masks]: [[__m256i; 2]; 2] = bytemuck::cast(tables[shuffle].map(|t| t.0));
            let picked = _mm256_shuffle_epi8(_mm256_set1_epi64x(word as i64), bytes[half]);
            _mm256_or_si256(sum, _mm256_and_si256(picked, masks[half]))
        };
        let finish = |sum| u64::from(!_mm256_movemask_epi8(_mm256_cmpeq_epi8(sum, zero)) as u32);
        if moves.width <= 32 {
            moves.gather(sources, ahead, out, zero, |sum, word, by| add(sum, word, by, 0), finish);
        } else {
            let add = |(low, high), word, by| (add(low, word, by, 0), add(high, word, by, 1));
            let finish = |(low, high)| finish(low) | finish(high) << 32;
            moves.gather(sources, ahead, out, (zero, zero), add, finish);
        }
    }
}

avx512! {
    pub(super) fn gather_avx512(_: Avx512, moves: &WordMoves, sources: &[Source], ahead: &mut Lookahead, out: &mut [u8]) {
        let shuffles = &moves.shuffles[..];
        // Each byte takes eight bits from the one that it wants, which ends up lowest.
        let add = |sum, word: u64, shuffle: usize| {
            // SAFETY: both types are 64 bytes of any value.
            let bits = unsafe { transmute::<Shuffle, __m512i>(shuffles[shuffle]) };
            let picked = _mm512_multishift_epi64_epi8(bits, _mm512_set1_epi64(word as i64));
            _mm512_or_si512(sum, picked)
        };
        let finish = |sum| _mm512_test_epi8_mask(sum, _mm512_set1_epi8(1));
        moves.gather(sources, ahead, out, _mm512_setzero_si512(), add, finish);
    }
}
