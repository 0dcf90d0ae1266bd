//! Shuffling the bytes of elements on AArch64.

use std::arch::aarch64::{uint8x16x4_t, vqtbl4q_u8};

use bytemuck::cast;

use super::Codes;
use crate::runtime::simd::Neon;

/// Takes each of the first `len` pieces, and perhaps a few bytes more, through `by`.
#[inline(always)]
pub(super) fn shuffle(_: Neon, element: &mut Codes, by: &Codes, len: usize) {
    let [a, b, c, d] = cast::<_, [_; 4]>(by.0);
    for codes in &mut element.0.as_chunks_mut::<16>().0[..len.div_ceil(16)] {
        // SAFETY: the token proves that the processor has NEON.
        *codes = cast(unsafe { vqtbl4q_u8(uint8x16x4_t(a, b, c, d), cast(*codes)) });
    }
}
