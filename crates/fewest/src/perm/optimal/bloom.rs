//! A Bloom filter with one word a state. It may wrongly say yes, which only costs time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::lanes::slot;

/// Words of four bits, drawn with a linear congruential generator.
const PATTERNS: [u64; 256] = {
    let (mut patterns, mut at, mut random) = ([0u64; 256], 0, 1u64);
    while at < patterns.len() {
        random = random.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        patterns[at] |= 1 << (random >> 58);
        at += patterns[at].count_ones() as usize / 4;
    }
    patterns
};

/// The bits of its word that a hash sets, by its low bits.
#[inline(always)]
fn bits(hash: u64) -> u64 {
    PATTERNS[hash as usize % 256].rotate_left(hash as u32 >> 8)
}

#[inline(always)]
pub(super) fn may_hold(words: &[u64], hash: u64) -> bool {
    bits(hash) & !words[slot(hash, words.len())] == 0
}

/// `alone` promises that no other thread writes, which saves the locked instruction.
pub(super) fn insert(words: &[AtomicU64], hashes: &[u64], alone: bool) {
    let word = |hash| &words[slot(hash, words.len())];
    if alone {
        for &hash in hashes {
            word(hash).store(word(hash).load(Relaxed) | bits(hash), Relaxed);
        }
    } else {
        hashes.iter().for_each(|&hash| _ = word(hash).fetch_or(bits(hash), Relaxed));
    }
}
