//! Shuffling the bits of words on AArch64: a byte lane for each bit.

use std::arch::aarch64::*;

use super::{Lookahead, Shuffle, Source, WordMoves};
use crate::runtime::simd::Neon;

pub(super) fn gather(
    _: Neon,
    moves: &WordMoves,
    tables: &[[Shuffle; 2]],
    sources: &[Source],
    ahead: &mut Lookahead,
    out: &mut [u8],
) {
    // SAFETY: the token proves that the processor has NEON.
    unsafe {
        if moves.width <= 32 {
            gather_vectors::<2>(moves, tables, sources, ahead, out);
        } else {
            gather_vectors::<4>(moves, tables, sources, ahead, out);
        }
    }
}

#[target_feature(enable = "neon")]
fn gather_vectors<const N: usize>(
    moves: &WordMoves,
    tables: &[[Shuffle; 2]],
    sources: &[Source],
    ahead: &mut Lookahead,
    out: &mut [u8],
) {
    let add = |sums: [uint8x16_t; N], word: u64, shuffle: usize| {
        let [bytes, masks]: [[uint8x16_t; 4]; 2] = bytemuck::cast(tables[shuffle].map(|t| t.0));
        let word = vreinterpretq_u8_u64(vdupq_n_u64(word));
        std::array::from_fn(|at| {
            vorrq_u8(sums[at], vandq_u8(vqtbl1q_u8(word, bytes[at]), masks[at]))
        })
    };
    let finish = |sums: [uint8x16_t; N]| {
        // Each lane that is not 0 gets the value of its bit, and each eight are added up.
        let values = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
        let bits = |at: usize| vandq_u8(vtstq_u8(sums[at % N], sums[at % N]), values);
        let fours = vpaddq_u8(vpaddq_u8(bits(0), bits(1)), vpaddq_u8(bits(2), bits(3)));
        vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)))
    };
    moves.gather(sources, ahead, out, [vdupq_n_u8(0); N], add, finish);
}
