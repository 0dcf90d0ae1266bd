//! Moves inside a block with AVX2, several narrow words at a time.
//!
//! A byte shuffle picks from 16 bytes. Where one more digit's words fit in those, as the 120 orders
//! of five pieces do, they are one *wide word*, with one load and one entry.

use std::arch::x86_64::*;
use std::array::from_fn;
use std::iter::zip;

use bytemuck::{cast, cast_slice_mut, pod_read_unaligned};

use super::blocks::BlockLink;
use super::lookahead::Lookahead;
use super::steps::{SPARE_ENTRIES, ShortStep, StepTable};
use super::words::{BATCH, MAX_SHUFFLES, WINDOW, window};
use crate::runtime::simd::{Avx2, avx2};

const BYTES: usize = 16;
/// Wide words are made this many at a time: their sums take 12 of the 16 registers.
const GROUP: usize = 3;

/// For each bit, the byte that it comes from and its mask there. Padding has no mask.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Shuffle {
    bytes: [u8; 8 * BYTES],
    masks: [u8; 8 * BYTES],
}

pub(super) struct WideMoves {
    proof: Avx2,
    /// The bytes in a wide word, and the wide words in a block.
    bytes: usize,
    count: usize,
    /// For each carry and wide word, the byte at which its image begins, and its shuffle.
    entries: Vec<ShortStep>,
    shuffles: Vec<Shuffle>,
}

impl WideMoves {
    /// `levels` are those of a block, whose words have `width` states. `None` if they make no wide
    /// word, or its tables would take more than `most_bytes`.
    pub(super) fn new(
        proof: Avx2,
        levels: &[StepTable],
        width: usize,
        most_bytes: usize,
    ) -> Option<Self> {
        let (size, word_bytes) =
            (|cut: usize| StepTable::states(&levels[cut..]), width.div_ceil(8));
        let cut = (0..levels.len()).find(|&cut| size(cut) / width * word_bytes <= BYTES)?;
        let (bytes, count) = (size(cut) / width * word_bytes, size(0) / size(cut));
        let table_bytes = levels[cut].carries() * size_of::<Shuffle>()
            + levels[0].carries() * count * size_of::<ShortStep>();
        if bytes <= BYTES / 2 || levels[cut].carries() > MAX_SHUFFLES || table_bytes > most_bytes {
            return None;
        }
        let bit = |state: usize| state / width * 8 * word_bytes + state % width;
        let shuffle = |images: &[ShortStep]| {
            let mut shuffle = Shuffle { bytes: [0; 8 * BYTES], masks: [0; 8 * BYTES] };
            for (state, image) in images.iter().enumerate() {
                let (at, from) = (bit(state), bit(image.offset.into()));
                (shuffle.bytes[at], shuffle.masks[at]) = ((from / 8) as u8, 1 << (from % 8));
            }
            shuffle
        };
        let images = StepTable::merge(&levels[cut..], 0, 1);
        let shuffles = images.chunks(size(cut)).map(shuffle).collect();
        let mut entries = StepTable::merge(&levels[..cut], levels[0].carries(), bytes);
        entries.extend([ShortStep::default(); SPARE_ENTRIES]);
        Some(Self { proof, bytes, count, entries, shuffles })
    }

    #[inline]
    pub(super) fn image(&self, carry: u32, bit: usize) -> usize {
        let (word, bit) = (bit / (8 * self.bytes), bit % (8 * self.bytes));
        let entry = self.entries[carry as usize * self.count + word];
        let Shuffle { bytes, masks } = &self.shuffles[usize::from(entry.carry)];
        8 * (usize::from(entry.offset) + usize::from(bytes[bit]))
            + masks[bit].trailing_zeros() as usize
    }

    /// As [`WordMoves::pull`](super::words::WordMoves::pull), for at most a [`BATCH`] of links.
    #[inline(always)]
    pub(super) fn pull(
        &self,
        bitmap: &[u64],
        len: usize,
        links: &[BlockLink],
        ahead: &mut Lookahead,
        out: &mut [u64],
    ) {
        let groups = self.count.div_ceil(GROUP);
        let source = |link: &BlockLink| {
            let entries = self.entries[link.carry as usize * self.count..].as_chunks().0;
            (window(bitmap, len * link.block), &entries[..groups])
        };
        let mut sources = [source(&links[0]); BATCH];
        zip(&mut sources, links).skip(1).for_each(|(slot, link)| *slot = source(link));
        gather(self.proof, self, &sources[..links.len()], ahead, cast_slice_mut(out));
    }
}

type Source<'a> = (&'a [u8; WINDOW], &'a [[ShortStep; GROUP]]);

avx2! {
    fn gather(_: Avx2, moves: &WideMoves, sources: &[Source], ahead: &mut Lookahead, out: &mut [u8]) {
        let (zero, shuffles) = (_mm256_setzero_si256(), &moves.shuffles[..]);
        for group in 0..moves.count.div_ceil(GROUP) {
            let mut sums = [[zero; 4]; GROUP];
            for (window, entries) in sources {
                ahead.step::<1>();
                for (sum, entry) in zip(&mut sums, &entries[group]) {
                    let word = pod_read_unaligned(&window[usize::from(entry.offset)..][..BYTES]);
                    let (word, by) = (_mm256_broadcastsi128_si256(word), &shuffles[usize::from(entry.carry)]);
                    let (bytes, masks): ([__m256i; 4], [__m256i; 4]) = (cast(by.bytes), cast(by.masks));
                    *sum = from_fn(|at| {
                        let picked = _mm256_and_si256(_mm256_shuffle_epi8(word, bytes[at]), masks[at]);
                        _mm256_or_si256(sum[at], picked)
                    });
                }
            }
            // Each store spills zeros into the next words, which are written after it.
            for (word, sum) in (group * GROUP..).zip(sums) {
                let bits: [i32; 4] = from_fn(|at| !_mm256_movemask_epi8(_mm256_cmpeq_epi8(sum[at], zero)));
                let out: &mut [[u8; 4]] = out[word * moves.bytes..][..BYTES].as_chunks_mut().0;
                zip(out, bits).for_each(|(out, bits)| *out = bits.to_le_bytes());
            }
        }
    }
}
