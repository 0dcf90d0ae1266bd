//! Moves inside a block, a word at a time: the hot loop of a census.

use super::blocks::BlockLink;
use super::lookahead::Lookahead;
use super::steps::{SPARE_ENTRIES, ShortStep, StepTable};
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use crate::runtime::simd;
use crate::runtime::simd::Simd;

/// At 64 bytes each, this many stay in the second cache.
pub(super) const MAX_SHUFFLES: usize = 1024;
/// So that a word's offset in its block fits 16 bits.
pub(super) const MAX_WORDS: usize = 8192;
/// The bytes that any such offset can reach. A window of this size needs no bounds checks.
pub(super) const WINDOW: usize = 8 * MAX_WORDS + 32;
/// The `u64`s that must follow the last block of a bitmap, and a block that is being written.
pub(super) const MARGIN: usize = WINDOW / 8;
pub(super) const SLACK: usize = 24;
/// Words are made this many at a time: their sums take 12 of AVX2's 16 registers.
const GROUP: usize = 6;
/// Links are taken this many at a time, which keeps their list on the stack.
pub(super) const BATCH: usize = 32;
/// The portable tables of one shuffle, which are the largest.
const SHUFFLE_BYTES: usize = 8 * 256 * 8;

/// Bit `i` of a word goes to bit `self.0[i]`. Past the width it is 255.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Shuffle([u8; 64]);

enum Shuffler {
    /// For each shuffle and each byte of the source, what each value of it contributes.
    Portable(Vec<[u64; 256]>),
    /// For each shuffle, the byte that each bit comes from and its mask there.
    #[cfg(target_arch = "x86_64")]
    Avx2(simd::Avx2, Vec<[Shuffle; 2]>),
    #[cfg(target_arch = "x86_64")]
    Avx512(simd::Avx512),
    /// As for AVX2.
    #[cfg(target_arch = "aarch64")]
    Neon(simd::Neon, Vec<[Shuffle; 2]>),
}

pub(super) struct WordMoves {
    width: usize,
    bytes: usize,
    /// The words in a block.
    words: usize,
    /// For each carry and word, the byte at which the word's image begins, and its shuffle.
    entries: Vec<ShortStep>,
    shuffles: Vec<Shuffle>,
    shuffler: Shuffler,
}

impl WordMoves {
    /// The memory of the tables on any processor, so that what fits does not depend on it.
    pub(super) fn bytes(levels: &[StepTable], cut: usize) -> usize {
        let (words, width) = (StepTable::states(&levels[..cut]), StepTable::states(&levels[cut..]));
        levels[cut].carries() * SHUFFLE_BYTES / 8 * width.div_ceil(8)
            + levels[0].carries() * words * size_of::<ShortStep>()
    }

    /// The first `cut` of `levels` choose the word, and the rest the bit.
    pub(super) fn new(levels: &[StepTable], cut: usize, simd: Simd) -> Self {
        let (word_levels, bit_levels) = levels.split_at(cut);
        let (words, width) = (StepTable::states(word_levels), StepTable::states(bit_levels));
        let bytes = width.div_ceil(8);
        let shuffle = |images: &[ShortStep]| {
            Shuffle(std::array::from_fn(|bit| {
                images.get(bit).map_or(u8::MAX, |to| to.offset as u8)
            }))
        };
        let shuffles: Vec<_> =
            StepTable::merge(bit_levels, 0, 1).chunks(width).map(shuffle).collect();
        let mut entries = StepTable::merge(word_levels, levels[0].carries(), bytes);
        entries.extend([ShortStep::default(); SPARE_ENTRIES]);
        let shuffler = match simd {
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512(proof) => Shuffler::Avx512(proof),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2(proof) => Shuffler::Avx2(proof, shuffles.iter().map(split).collect()),
            #[cfg(target_arch = "aarch64")]
            Simd::Neon(proof) => Shuffler::Neon(proof, shuffles.iter().map(split).collect()),
            Simd::Portable => {
                Shuffler::Portable(shuffles.iter().flat_map(|s| byte_tables(s, bytes)).collect())
            }
        };
        Self { width, bytes, words, entries, shuffles, shuffler }
    }

    #[inline]
    pub(super) fn image(&self, carry: u32, bit: usize) -> usize {
        let (word, bit) = (bit / (8 * self.bytes), bit % (8 * self.bytes));
        let entry = self.entries[carry as usize * self.words + word];
        8 * usize::from(entry.offset) + usize::from(self.shuffles[usize::from(entry.carry)].0[bit])
    }

    /// Writes to `out` the states that some link takes to one of `bitmap`, whose blocks have `len`
    /// `u64`s. What follows the last word is of no meaning. It takes at most a [`BATCH`] of links.
    pub(super) fn pull(
        &self,
        bitmap: &[u64],
        len: usize,
        links: &[BlockLink],
        ahead: &mut Lookahead,
        out: &mut [u64],
    ) {
        let source = |link: &BlockLink| Source {
            window: window(bitmap, len * link.block),
            entries: self.entries[link.carry as usize * self.words..].as_chunks().0,
        };
        let mut sources = [source(&links[0]); BATCH];
        sources.iter_mut().zip(links).skip(1).for_each(|(slot, link)| *slot = source(link));
        self.dispatch(&sources[..links.len()], ahead, bytemuck::cast_slice_mut(out));
    }

    fn dispatch(&self, sources: &[Source], ahead: &mut Lookahead, out: &mut [u8]) {
        match &self.shuffler {
            Shuffler::Portable(tables) => match self.bytes {
                1 => self.gather_portably::<1>(tables, sources, ahead, out),
                2 => self.gather_portably::<2>(tables, sources, ahead, out),
                3 => self.gather_portably::<3>(tables, sources, ahead, out),
                4 => self.gather_portably::<4>(tables, sources, ahead, out),
                5 => self.gather_portably::<5>(tables, sources, ahead, out),
                6 => self.gather_portably::<6>(tables, sources, ahead, out),
                7 => self.gather_portably::<7>(tables, sources, ahead, out),
                _ => self.gather_portably::<8>(tables, sources, ahead, out),
            },
            #[cfg(target_arch = "x86_64")]
            Shuffler::Avx2(proof, tables) => {
                x86::gather_avx2(*proof, self, tables, sources, ahead, out)
            }
            #[cfg(target_arch = "x86_64")]
            Shuffler::Avx512(proof) => x86::gather_avx512(*proof, self, sources, ahead, out),
            #[cfg(target_arch = "aarch64")]
            Shuffler::Neon(proof, tables) => {
                neon::gather(*proof, self, tables, sources, ahead, out)
            }
        }
    }

    fn gather_portably<const BYTES: usize>(
        &self,
        tables: &[[u64; 256]],
        sources: &[Source],
        ahead: &mut Lookahead,
        out: &mut [u8],
    ) {
        let (tables, _) = tables.as_chunks::<BYTES>();
        let add = |sum, word: u64, shuffle: usize| {
            let parts = tables[shuffle].iter().zip(word.to_le_bytes());
            parts.fold(sum, |sum, (table, byte)| sum | table[usize::from(byte)])
        };
        self.gather(sources, ahead, out, 0, add, |sum| sum);
    }

    /// Writes each word as the union of its sources' words, shuffled. `add` takes one more source
    /// word into a running sum of any form, and `finish` turns that into bits.
    #[inline(always)]
    fn gather<Sum: Copy>(
        &self,
        sources: &[Source],
        ahead: &mut Lookahead,
        out: &mut [u8],
        zero: Sum,
        add: impl Fn(Sum, u64, usize) -> Sum,
        finish: impl Fn(Sum) -> u64,
    ) {
        let mask = u64::MAX >> (64 - self.width);
        for group in 0..self.words.div_ceil(GROUP) {
            let mut sums = [zero; GROUP];
            for source in sources {
                ahead.step::<1>();
                for (sum, entry) in sums.iter_mut().zip(&source.entries[group]) {
                    let bytes = source.window[usize::from(entry.offset)..].first_chunk();
                    let word = u64::from_le_bytes(*bytes.expect("the window covers any offset"));
                    *sum = add(*sum, word, entry.carry.into());
                }
            }
            // Each store spills zeros into the next words, which are written after it.
            for (word, sum) in (group * GROUP..).zip(sums) {
                out[word * self.bytes..][..8].copy_from_slice(&(finish(sum) & mask).to_le_bytes());
            }
        }
    }
}

/// All the bytes that an offset can reach from the block at `start`.
#[inline(always)]
pub(super) fn window(bitmap: &[u64], start: usize) -> &[u8; WINDOW] {
    bytemuck::cast_slice(&bitmap[start..]).first_chunk().expect("a bitmap has a margin")
}

#[derive(Clone, Copy)]
struct Source<'a> {
    window: &'a [u8; WINDOW],
    entries: &'a [[ShortStep; GROUP]],
}

fn byte_tables(shuffle: &Shuffle, bytes: usize) -> impl Iterator<Item = [u64; 256]> {
    let mut origins = [0u64; 256];
    shuffle.0.iter().enumerate().for_each(|(bit, &image)| origins[usize::from(image)] = 1 << bit);
    (0..bytes).map(move |byte| {
        let mut table = [0; 256];
        for value in 1..256usize {
            table[value] =
                table[value & (value - 1)] | origins[8 * byte + value.trailing_zeros() as usize];
        }
        table
    })
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn split(shuffle: &Shuffle) -> [Shuffle; 2] {
    [Shuffle(shuffle.0.map(|bit| bit / 8 % 8)), Shuffle(shuffle.0.map(|bit| 1 << (bit % 8)))]
}

#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "x86_64")]
mod x86;
