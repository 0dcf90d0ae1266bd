//! Moves inside a block whose words hold [deferred](super::deferral) twists.
//!
//! A link puts whole words in their places, and then gives the block its [turns](super::turn).
//! Links that twist alike are joined first, and turned once.

use std::iter::zip;
use std::ops::BitOr;

use bytemuck::{Pod, cast_slice_mut, pod_read_unaligned};

use super::blocks::BlockLink;
use super::lookahead::Lookahead;
use super::steps::{SPARE_ENTRIES, StepTable};
use super::turn::{GROUP, Group, RUN, Run, Turn};
use super::words::{WINDOW, window};
use crate::runtime::bits::ones;

pub(super) struct TwistMoves {
    /// The bits that a word takes, and the words in a block.
    stride: usize,
    words: usize,
    /// For each carry and word, the byte at which the word's image begins.
    offsets: Vec<u16>,
    /// For each carry and group of words, the turns of the pieces whose places are digits inside
    /// the block. Empty if there is no such piece.
    inner_turns: Vec<u16>,
    /// For each of those pieces, all its turns.
    inner_pieces: Vec<u16>,
    turns: Vec<Turn>,
}

impl TwistMoves {
    /// Whether a block may have a digit with turns above this many words.
    pub(super) fn can_turn_within(words: usize, stride: usize) -> bool {
        stride == 64 * RUN && words.is_multiple_of(GROUP)
    }

    /// `levels` choose the word, which takes `stride` bits.
    pub(super) fn new(levels: &[StepTable], moduli: &[u32], stride: usize) -> Self {
        let entries = StepTable::merge(levels, levels[0].carries(), stride / 8).into_iter();
        let offsets = entries.map(|entry| entry.offset).chain([0; SPARE_ENTRIES]).collect();
        let (words, turns) = (StepTable::states(levels), Turn::all(moduli, stride));
        let pieces = levels.iter().map(|level| level.turns.iter().fold(0, |all, set| all | set));
        let inner_pieces = Vec::from_iter(pieces.filter(|&all| all != 0));
        let mut inner_turns = Vec::new();
        if !inner_pieces.is_empty() {
            inner_turns.extend(StepTable::merge_turns(levels).into_iter().step_by(GROUP));
        }
        Self { stride, words, offsets, inner_turns, inner_pieces, turns }
    }

    #[inline]
    pub(super) fn image(&self, link: BlockLink, bit: usize) -> usize {
        let (word, bit) = (bit >> self.stride.trailing_zeros(), bit & (self.stride - 1));
        let entry = link.carry as usize * self.words + word;
        let turns = link.turns | self.inner_turns.get(entry / GROUP).unwrap_or(&0);
        let turned =
            |to: usize, turn: usize| to.wrapping_add_signed(self.turns[turn].distance(bit));
        ones(turns.into()).fold(8 * usize::from(self.offsets[entry]) + bit, turned)
    }

    /// The `u64`s that [`pull`](Self::pull) needs for blocks of `len`: whole groups, and a run on
    /// both sides.
    pub(super) fn room(len: usize) -> usize {
        len.next_multiple_of(GROUP * RUN) + 2 * RUN
    }

    /// As [`WordMoves::pull`](super::words::WordMoves::pull).
    #[inline(always)]
    pub(super) fn pull(
        &self,
        bitmap: &[u64],
        len: usize,
        links: &[BlockLink],
        ahead: &mut Lookahead,
        room: &mut [u64],
        out: &mut [u64],
    ) {
        let groups = len.div_ceil(GROUP * RUN);
        let out = &mut out.as_chunks_mut::<RUN>().0.as_chunks_mut::<GROUP>().0[..groups];
        let joined: &mut [Run] = room[..Self::room(len)].as_chunks_mut().0;
        if links[0].class != 0 {
            out.fill([[0; RUN]; GROUP]);
        }
        for links in links.chunk_by(|a, b| a.class == b.class) {
            let BlockLink { carry, turns, class, .. } = links[0];
            let target = if class == 0 { out.as_flattened_mut() } else { &mut joined[1..] };
            let target = cast_slice_mut(target);
            match self.stride {
                32 => self.join::<u32, 1>(bitmap, len, links, ahead, target),
                64 => self.join::<u64, 1>(bitmap, len, links, ahead, target),
                128 => self.join::<u64, 2>(bitmap, len, links, ahead, target),
                _ => self.join::<u64, RUN>(bitmap, len, links, ahead, target),
            }
            if class == 0 {
                continue;
            }
            for &piece in &self.inner_pieces {
                let sets = &self.inner_turns[carry as usize * groups..][..groups];
                for group in apart(groups) {
                    if let Some(turn) = ones((sets[group] & piece).into()).next() {
                        self.turns[turn].apply(&mut joined[group * GROUP..]);
                    }
                }
            }
            for turn in ones((turns & turns.wrapping_sub(1)).into()) {
                let turn = self.turns[turn];
                for group in apart(groups) {
                    ahead.step::<3>();
                    turn.apply(&mut joined[group * GROUP..]);
                }
            }
            // The last turn is made on the way to `out`.
            let Some(turn) = ones(turns.into()).next() else {
                zip(&mut *out, joined[1..].as_chunks().0).for_each(|(out, more)| add(out, more));
                continue;
            };
            let turn = self.turns[turn];
            for (group, out) in out.iter_mut().enumerate() {
                ahead.step::<3>();
                add(out, &turn.pull(&joined[group * GROUP..]));
            }
        }
    }

    /// Writes each word, of `N` parts, as the union of its sources' words.
    #[inline(always)]
    fn join<Part, const N: usize>(
        &self,
        bitmap: &[u64],
        len: usize,
        links: &[BlockLink],
        ahead: &mut Lookahead,
        out: &mut [u8],
    ) where
        Part: Pod + BitOr<Output = Part>,
        [Part; N]: Pod,
    {
        let groups = self.words.div_ceil(GROUP);
        let out = &mut cast_slice_mut::<_, [Part; N]>(out).as_chunks_mut::<GROUP>().0[..groups];
        for (number, links) in links.chunks(3).enumerate() {
            let (first, last) = (links[0], links[links.len() - 1]);
            let first = self.source(bitmap, len, first, groups);
            if number == 0 && links.len() == 1 {
                join_words::<_, N, 1, false>([first], ahead, out);
                continue;
            }
            let middle = self.source(bitmap, len, links[links.len() / 2], groups);
            let sources = [first, middle, self.source(bitmap, len, last, groups)];
            match (number, links.len()) {
                (0, 2) => join_words::<_, N, 2, false>([first, middle], ahead, out),
                (0, _) => join_words::<_, N, 3, false>(sources, ahead, out),
                _ => join_words::<_, N, 3, true>(sources, ahead, out),
            }
        }
    }

    #[inline(always)]
    fn source<'a>(
        &'a self,
        bitmap: &'a [u64],
        len: usize,
        link: BlockLink,
        groups: usize,
    ) -> Source<'a> {
        let offsets = self.offsets[link.carry as usize * self.words..].as_chunks().0;
        (window(bitmap, len * link.block), &offsets[..groups])
    }
}

/// The groups of a block in an order that keeps neighbours apart. A turn reads past both ends of
/// its group, and would wait for a store that was just made there.
#[inline(always)]
fn apart(groups: usize) -> impl Iterator<Item = usize> {
    (0..groups).map(
        move |at| if 2 * at < groups { 2 * at } else { 2 * at + 1 - groups.next_multiple_of(2) },
    )
}

#[inline(always)]
fn add(group: &mut Group, more: &Group) {
    zip(group.as_flattened_mut(), more.as_flattened()).for_each(|(word, more)| *word |= more);
}

type Source<'a> = (&'a [u8; WINDOW], &'a [[u16; GROUP]]);

/// Writes the unions of the sources' words to `out`, or adds them if `JOIN`.
#[inline(always)]
fn join_words<Part, const N: usize, const LINKS: usize, const JOIN: bool>(
    sources: [Source; LINKS],
    ahead: &mut Lookahead,
    out: &mut [[[Part; N]; GROUP]],
) where
    Part: Pod + BitOr<Output = Part>,
    [Part; N]: Pod,
{
    for (group, words) in out.iter_mut().enumerate() {
        for (at, word) in words.iter_mut().enumerate() {
            if at * size_of_val(word) % 96 == 0 {
                ahead.step::<LINKS>();
            }
            let mut sum = if JOIN { *word } else { [Part::zeroed(); N] };
            for (window, offsets) in &sources {
                let bytes = &window[usize::from(offsets[group][at])..][..size_of_val(word)];
                let more: [Part; N] = pod_read_unaligned(bytes);
                zip(&mut sum, more).for_each(|(part, more)| *part = *part | more);
            }
            *word = sum;
        }
    }
}
