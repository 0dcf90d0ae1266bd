//! Moves inside a block whose words hold the [deferred](super::deferral) twists of eight pieces
//! with two sides each.
//!
//! A set of turns is then a number to XOR a state's bit number with, so each word can have its own.

use std::array::from_fn;
use std::iter::zip;

use bytemuck::pod_read_unaligned;

use super::blocks::BlockLink;
use super::lookahead::Lookahead;
use super::steps::{SPARE_ENTRIES, ShortStep, StepTable};
use super::turn::{GROUP, RUN, Run};
use super::words::{WINDOW, window};
use crate::runtime::simd::Simd;

pub(super) const MODULI: [u32; 8] = [2; 8];

pub(super) struct FlipMoves {
    /// The words in a block.
    words: usize,
    /// For each carry and word, the byte at which the word's image begins, and the turns of the
    /// pieces whose places are digits inside the block.
    entries: Vec<ShortStep>,
    simd: Simd,
}

impl FlipMoves {
    /// `levels` choose the word.
    pub(super) fn new(levels: &[StepTable], simd: Simd) -> Self {
        let mut entries = StepTable::merge(levels, levels[0].carries(), size_of::<Run>());
        zip(&mut entries, StepTable::merge_turns(levels)).for_each(|(to, set)| to.carry = set);
        entries.extend([ShortStep::default(); SPARE_ENTRIES]);
        Self { words: StepTable::states(levels), entries, simd }
    }

    #[inline]
    pub(super) fn image(&self, link: BlockLink, bit: usize) -> usize {
        let entry = self.entries[link.carry as usize * self.words + bit / (64 * RUN)];
        8 * usize::from(entry.offset) + ((bit % (64 * RUN)) ^ usize::from(link.turns | entry.carry))
    }

    /// As [`WordMoves::pull`](super::words::WordMoves::pull).
    #[inline(always)]
    pub(super) fn pull(
        &self,
        bitmap: &[u64],
        len: usize,
        links: &[BlockLink],
        ahead: &mut Lookahead,
        out: &mut [u64],
    ) {
        let out = &mut out.as_chunks_mut::<RUN>().0.as_chunks_mut().0[..self.words.div_ceil(GROUP)];
        out.fill([[0; RUN]; GROUP]);
        for link in links {
            let entries = self.entries[link.carry as usize * self.words..].as_chunks().0;
            let source =
                Source { window: window(bitmap, len * link.block), entries, turns: link.turns };
            match self.simd {
                #[cfg(target_arch = "x86_64")]
                Simd::Avx2(proof) => x86::add(proof, &source, ahead, out),
                #[cfg(target_arch = "x86_64")]
                Simd::Avx512(proof) => x86::add(proof.into(), &source, ahead, out),
                _ => source.add(ahead, out, flipped),
            }
        }
    }
}

struct Source<'a> {
    window: &'a [u8; WINDOW],
    entries: &'a [[ShortStep; GROUP]],
    turns: u16,
}

impl Source<'_> {
    /// Adds its words to `out`, each as `flip` makes it for its set of turns.
    #[inline(always)]
    fn add(&self, ahead: &mut Lookahead, out: &mut [[Run; GROUP]], flip: impl Fn(Run, u8) -> Run) {
        for (words, entries) in zip(out, self.entries) {
            ahead.step::<3>();
            for (word, entry) in zip(words, entries) {
                let bytes = &self.window[usize::from(entry.offset)..][..size_of::<Run>()];
                let more = flip(pod_read_unaligned(bytes), (self.turns | entry.carry) as u8);
                *word = from_fn(|at| word[at] | more[at]);
            }
        }
    }
}

/// The word whose bit `i` is this one's bit `i ^ set`.
#[inline(always)]
fn flipped(word: Run, set: u8) -> Run {
    let mut word: Run = from_fn(|at| word[at ^ usize::from(set >> 6)]);
    for digit in 0..6 {
        // The bits whose numbers lack this binary digit trade places with those that have it.
        let (low, by) = (u64::MAX / ((1 << (1 << digit)) + 1), set & 1 << digit);
        word = from_fn(|at| word[at] >> by & low | word[at] << by & !low);
    }
    word
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{GROUP, Lookahead, Run, Source};
    use crate::runtime::simd::avx2;

    /// The shuffles that make up one set of turns.
    #[derive(Clone, Copy)]
    #[repr(align(32))]
    struct Shuffles {
        quads: [u32; 8],
        /// What a byte's low nibble adds to the new byte, and its high one.
        nibbles: [[u8; 16]; 2],
        bytes: [u8; 16],
    }

    static SHUFFLES: [Shuffles; 256] = {
        let mut all = [Shuffles { quads: [0; 8], nibbles: [[0; 16]; 2], bytes: [0; 16] }; 256];
        let mut index = 0;
        while index < 256 * 16 * 8 {
            let (set, lane, bit) = (index / 128, index / 8 % 16, index % 8);
            all[set].quads[bit] = (bit ^ set >> 5) as u32;
            all[set].bytes[lane] = (lane ^ set >> 3 & 3) as u8;
            all[set].nibbles[bit / 4][lane] |= (lane as u8 >> (bit % 4) & 1) << (bit ^ (set % 8));
            index += 1;
        }
        all
    };

    avx2! {
        pub(super) fn add(_: Avx2, source: &Source, ahead: &mut Lookahead, out: &mut [[Run; GROUP]]) {
            let twice = |bytes: [u8; 16]| _mm256_broadcastsi128_si256(cast(bytes));
            let flip = |word: Run, set: u8| {
                let by = &SHUFFLES[usize::from(set)];
                let word = _mm256_permutevar8x32_epi32(cast(word), cast(by.quads));
                let word = _mm256_shuffle_epi8(word, twice(by.bytes));
                let part = |nibbles, half: usize| {
                    _mm256_shuffle_epi8(twice(by.nibbles[half]), _mm256_and_si256(nibbles, _mm256_set1_epi8(15)))
                };
                cast(_mm256_or_si256(part(word, 0), part(_mm256_srli_epi16::<4>(word), 1)))
            };
            source.add(ahead, out, flip);
        }
    }
}
