//! The layout of a bitmap, a bit for each state, and how a move acts on it.
//!
//! The first digits of an index choose a *block*, the next a *word* in it and the last a bit. A
//! move takes a whole block to a block and a whole word to a word, so the first digits are worked
//! out once for thousands of states, and one shuffle moves all the states of a word.

use std::io::{self, Read, Write};
use std::ops::Range;

use super::bits::BitMoves;
use super::chain::{ChainAction, ShortStep, StepTable};
use super::flips::{self, FlipMoves};
use super::lookahead::{LINE, Lookahead};
use super::odometer::Odometer;
#[cfg(target_arch = "x86_64")]
use super::tiles::TileMoves;
use super::turn::stride_for;
use super::twists::TwistMoves;
#[cfg(target_arch = "x86_64")]
use super::wide_words::WideMoves;
use super::words::{self, WordMoves};
use crate::perm::census::layers::{read_words, write_words};
use crate::runtime::bits::{count_ones, is_set, ones, set};
use crate::runtime::budget::Budget;
use crate::runtime::simd::Simd;
use crate::runtime::stop::Stop;

/// A block grows until it has this many words or bits, to spread its overhead.
const GOOD_WORDS: usize = 64;
const GOOD_BITS: usize = 2048;
/// The same for words of twists, which move faster.
const GOOD_TWIST_BITS: usize = 8192;
/// Below this, padding and flags would weigh on the memory of a state.
const LEAST_BITS: usize = 256;
/// The entries of a block's table: what stays in the cache, and the most for [`LEAST_BITS`].
const GOOD_ENTRIES: usize = 1 << 18;
const MOST_ENTRIES: usize = 1 << 22;
/// Following a move from one state costs about as much as moving this many of a block at once.
const STATES_FOR_A_LOOK: u64 = 512;

/// The ways to make a word of the last digits, narrowest first: how many digits, and how many
/// states. A word takes whole bytes, of which it must fill three quarters.
pub(super) fn word_widths(
    radices: impl DoubleEndedIterator<Item = usize>,
) -> impl Iterator<Item = (usize, usize)> {
    let widths = radices.rev().scan(1usize, |width, radix| {
        *width = width.saturating_mul(radix);
        (*width <= 64).then_some(*width)
    });
    (1..).zip(widths).filter(|&(_, width)| 4 * width >= 3 * width.next_multiple_of(8))
}

/// Where a move takes a block, and the carry that then acts inside it.
#[derive(Clone, Copy, Default)]
pub(super) struct BlockLink {
    pub(super) block: usize,
    pub(super) carry: u32,
    /// The set of turns that it gives the deferred twists.
    pub(super) turns: u16,
    /// Moves of one class always have the same turns, and those of class 0 have none.
    pub(super) class: u16,
}

/// Where the first whole cache line of `words` begins. A store that spans two is far slower.
#[inline(always)]
fn first_line(words: &[u64]) -> usize {
    words.as_ptr().addr().wrapping_neg() / 8 % LINE
}

/// One thread's room to grow a block in.
pub(super) struct Workspace {
    closed: Vec<u64>,
    spare: Vec<u64>,
    reached: Vec<u64>,
}

impl Workspace {
    /// The block that was grown last, and then words of no meaning.
    #[inline(always)]
    pub(super) fn reached(&self) -> &[u64] {
        &self.reached[first_line(&self.reached)..]
    }
}

enum Inner {
    #[cfg(target_arch = "x86_64")]
    Tiles(Box<TileMoves>),
    #[cfg(target_arch = "x86_64")]
    Wide(WideMoves),
    Words(WordMoves),
    Twists(TwistMoves),
    Flips(FlipMoves),
    Bits(BitMoves),
}

impl Inner {
    /// The first `cut` of `levels` choose the word, and the rest the bit.
    fn of_words(
        levels: &[StepTable],
        cut: usize,
        simd: Simd,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let bytes = WordMoves::bytes(levels, cut);
        budget.take(bytes)?;
        #[cfg(target_arch = "x86_64")]
        if let Some(moves) = match (simd, StepTable::states(&levels[cut..])) {
            (Simd::Avx512(proof), width) => {
                TileMoves::new(proof, levels, width, bytes).map(Box::new).map(Self::Tiles)
            }
            (Simd::Avx2(proof), width) => {
                WideMoves::new(proof, levels, width, bytes).map(Self::Wide)
            }
            (Simd::Portable, _) => None,
        } {
            return Ok(moves);
        }
        Ok(Self::Words(WordMoves::new(levels, cut, simd)))
    }
}

pub(super) struct Blocks {
    /// The levels that choose the block.
    action: ChainAction,
    inner: Inner,
    /// The carry that leaves each state of a block where it is, if there is one.
    still: Option<u32>,
    pub(super) count: usize,
    pub(super) simd: Simd,
    /// The states in a block.
    pub(super) states: usize,
    /// The `u64`s that a block takes.
    pub(super) len: usize,
    /// The states in a word and the bits that it takes; without words, those of a block.
    pub(super) width: usize,
    stride: usize,
    /// The bits of a block that stand for states.
    pub(super) whole: Vec<u64>,
}

/// How a chain's last levels make a block.
struct Plan {
    /// The levels that are left to choose the block.
    cut: usize,
    inner: Inner,
    /// As in [`Blocks`].
    states: usize,
    width: usize,
    stride: usize,
}

impl Plan {
    fn for_twists(
        action: &ChainAction,
        stride: usize,
        simd: Simd,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (levels, width) = (&action.levels, action.deferred.iter().product::<u32>() as usize);
        let (mut cut, mut words, are_flips) = (levels.len(), 1, action.deferred == flips::MODULI);
        while let Some(level) = levels[..cut].last().filter(|_| words * stride < GOOD_TWIST_BITS) {
            let grown = level.radix.saturating_mul(words);
            let fits = grown.saturating_mul(stride) <= 64 * words::MAX_WORDS
                && grown * level.carries() <= GOOD_ENTRIES;
            let can_turn = are_flips || TwistMoves::can_turn_within(words, stride);
            if !(fits && (can_turn || level.turns.is_empty())) {
                break;
            }
            (cut, words) = (cut - 1, grown);
        }
        let carries = levels.get(cut).ok_or(Stop::Memory)?.carries();
        budget.take(2 * carries * words * size_of::<ShortStep>())?;
        let inner = if are_flips {
            Inner::Flips(FlipMoves::new(&levels[cut..], simd))
        } else {
            Inner::Twists(TwistMoves::new(&levels[cut..], &action.deferred, stride))
        };
        Ok(Self { cut, inner, states: words * width, width, stride })
    }

    fn new(levels: &[StepTable], simd: Simd, budget: &Budget) -> Result<Self, Stop> {
        let word = word_widths(levels.iter().map(|level| level.radix))
            .map(|(digits, width)| (levels.len() - digits, width))
            .filter(|&(cut, _)| levels[cut].carries() <= words::MAX_SHUFFLES)
            .last()
            // Words are read from a bitmap as bytes.
            .filter(|_| cfg!(target_endian = "little"));
        let (word_cut, width) = word.unwrap_or((levels.len(), 1));
        let (mut cut, mut units) = (word_cut, 1usize);
        while let Some(level) = cut.checked_sub(1).map(|above| &levels[above]) {
            let grown = units.saturating_mul(level.radix);
            let entries = grown.saturating_mul(level.carries());
            let wanted = if word.is_some() { GOOD_WORDS } else { GOOD_BITS };
            let is_better = units < wanted && entries <= GOOD_ENTRIES;
            let is_needed = units * width < LEAST_BITS && entries <= MOST_ENTRIES;
            let fits = word.is_none() || grown <= words::MAX_WORDS;
            if !(fits && (is_better || is_needed || units * width == 1)) {
                break;
            }
            (cut, units) = (cut - 1, grown);
        }
        let states = units * width;
        let (inner, width, stride) = if word.is_some() {
            let inner = Inner::of_words(&levels[cut..], word_cut - cut, simd, budget)?;
            (inner, width, width.next_multiple_of(8))
        } else {
            (Inner::Bits(BitMoves::new(&levels[cut..], budget)?), states, states)
        };
        Ok(Self { cut, inner, states, width, stride })
    }
}

impl Blocks {
    pub(super) fn new(mut action: ChainAction, simd: Simd, budget: &Budget) -> Result<Self, Stop> {
        let Plan { cut, inner, states, width, stride } = match stride_for(&action.deferred) {
            Some(stride) => Plan::for_twists(&action, stride, simd, budget)?,
            None => Plan::new(&action.levels, simd, budget)?,
        };
        let still = StepTable::identity(&action.levels[cut..]);
        action.levels.drain(cut..).for_each(|level| budget.release(level.steps));
        let mut radices = action.levels.iter().map(|level| level.radix);
        let count = radices.try_fold(1, usize::checked_mul).ok_or(Stop::Memory)?;
        let len = (states / width * stride).div_ceil(64);
        let mut whole = vec![0; len];
        let blocks = Self {
            action,
            inner,
            still,
            count,
            simd,
            states,
            len,
            width,
            stride,
            whole: Vec::new(),
        };
        blocks.set_run(&mut whole, 0..states as u64);
        Ok(Self { whole, ..blocks })
    }

    pub(super) fn moves(&self) -> usize {
        self.action.forward.len()
    }

    /// The bit of a bitmap that stands for an index.
    #[inline]
    pub(super) fn address(&self, index: u64) -> u64 {
        if self.bits() == (self.states / self.width * self.stride) as u64 {
            return index / self.width as u64 * self.stride as u64 + index % self.width as u64;
        }
        let (block, state) = (index / self.states as u64, (index % self.states as u64) as usize);
        block * self.bits() + (state / self.width * self.stride + state % self.width) as u64
    }

    pub(super) fn index(&self, address: u64) -> u64 {
        let (block, bit) = (address / self.bits(), (address % self.bits()) as usize);
        block * self.states as u64 + (bit / self.stride * self.width + bit % self.stride) as u64
    }

    pub(super) fn block_of(&self, address: u64) -> usize {
        (address / self.bits()) as usize
    }

    fn bits(&self) -> u64 {
        64 * self.len as u64
    }

    /// Appends the addresses that the moves lead to from `address`.
    pub(super) fn successors(&self, address: u64, odometer: &mut Odometer, out: &mut Vec<u64>) {
        odometer.seek(self.block_of(address));
        let bit = (address % self.bits()) as usize;
        out.extend(odometer.links().iter().map(|&link| self.image(link, bit)));
    }

    /// The address that a link takes a bit of its block to.
    #[inline(always)]
    fn image(&self, link: BlockLink, bit: usize) -> u64 {
        let bit = match &self.inner {
            #[cfg(target_arch = "x86_64")]
            Inner::Tiles(moves) => moves.image(link.carry, bit),
            #[cfg(target_arch = "x86_64")]
            Inner::Wide(moves) => moves.image(link.carry, bit),
            Inner::Words(moves) => moves.image(link.carry, bit),
            Inner::Twists(moves) => moves.image(link, bit),
            Inner::Flips(moves) => moves.image(link, bit),
            Inner::Bits(moves) => moves.image(link.carry, bit),
        };
        link.block as u64 * self.bits() + bit as u64
    }

    /// Writes to `out` the open states that a link takes to `bitmap`, trying them one by one.
    fn look_back(&self, bitmap: &[u64], links: &[BlockLink], closed: &[u64], out: &mut [u64]) {
        out[..self.len].fill(0);
        let open = self.whole.iter().zip(closed).map(|(whole, closed)| whole & !closed);
        for (at, open) in open.enumerate().filter(|&(_, open)| open != 0) {
            for bit in ones(open).map(|bit| 64 * at + bit) {
                if links.iter().any(|&link| is_set(bitmap, self.image(link, bit))) {
                    set(out, bit as u64);
                }
            }
        }
    }

    pub(super) fn workspace(&self) -> Workspace {
        let lines = |words: usize| vec![0; words + LINE];
        let (spare, reached) =
            (lines(TwistMoves::room(self.len) + words::SLACK), lines(self.len + words::SLACK));
        Workspace { closed: vec![0; self.len], spare, reached }
    }

    /// Writes to `out` the union of the links' sources: as they are where the carry moves nothing,
    /// and else as `pull` writes them, for a batch of links at a time.
    #[inline(always)]
    fn in_batches(
        &self,
        bitmap: &[u64],
        links: &[BlockLink],
        spare: &mut [u64],
        out: &mut [u64],
        mut pull: impl FnMut(&[BlockLink], &mut [u64]),
    ) {
        let add = |out: &mut [u64], more: &[u64]| {
            out[..self.len].iter_mut().zip(more).for_each(|(word, more)| *word |= more);
        };
        for (number, links) in links.chunks(words::BATCH).enumerate() {
            let (mut moving, mut count, mut still) = ([BlockLink::default(); words::BATCH], 0, 0);
            for (at, link) in links.iter().enumerate() {
                let is_still = Some(link.carry) == self.still;
                moving[count % words::BATCH] = *link;
                (count, still) =
                    (count + usize::from(!is_still), still | u64::from(is_still) << at);
            }
            match (count, number) {
                (0, 0) => out.fill(0),
                (0, _) => {}
                _ => pull(&moving[..count], if number == 0 { out } else { spare }),
            }
            if count > 0 && number > 0 {
                add(out, spare);
            }
            ones(still).for_each(|at| add(out, &bitmap[links[at].block * self.len..]));
        }
    }

    /// Writes to `room.reached` a block's `seen` states, and the legal ones that one of the backward `links`
    /// takes to a state of `bitmap`. Returns how many it gained, and whether none is left to gain.
    #[inline(always)]
    pub(super) fn grow(
        &self,
        bitmap: &[u64],
        [links, coming]: [&[BlockLink]; 2],
        seen: &[u64],
        illegal: Option<&[u64]>,
        room: &mut Workspace,
    ) -> (u64, bool) {
        let Workspace { closed, spare, reached: out, .. } = room;
        let firsts = [first_line(spare), first_line(out)];
        let (spare, out) = (&mut spare[firsts[0]..], &mut out[firsts[1]..]);
        let mut ahead = Lookahead::new(bitmap, self.len, coming);
        let closed = illegal.map_or(seen, |illegal| {
            closed
                .iter_mut()
                .zip(seen.iter().zip(illegal))
                .for_each(|(word, (a, b))| *word = a | b);
            closed
        });
        let open = self.states as u64 - count_ones(closed);
        if open == 0 {
            return (0, true);
        }
        match &self.inner {
            _ if open <= self.states as u64 / STATES_FOR_A_LOOK => {
                // The next block is likely to need as little of its sources.
                ahead = Lookahead::new(bitmap, self.len, &[]);
                self.look_back(bitmap, links, closed, out);
            }
            #[cfg(target_arch = "x86_64")]
            Inner::Tiles(moves) => moves.pull(bitmap, self.len, links, out),
            #[cfg(target_arch = "x86_64")]
            Inner::Wide(moves) => self.in_batches(
                bitmap,
                links,
                spare,
                out,
                #[inline(always)]
                |links, out| moves.pull(bitmap, self.len, links, &mut ahead, out),
            ),
            Inner::Words(moves) => self.in_batches(
                bitmap,
                links,
                spare,
                out,
                #[inline(always)]
                |links, out| moves.pull(bitmap, self.len, links, &mut ahead, out),
            ),
            Inner::Twists(moves) => moves.pull(bitmap, self.len, links, &mut ahead, spare, out),
            Inner::Flips(moves) => moves.pull(bitmap, self.len, links, &mut ahead, out),
            Inner::Bits(moves) => moves.pull(bitmap, links, closed, &mut out[..self.len]),
        }
        ahead.finish();
        out[self.len - 1] &= self.whole[self.len - 1];
        let mut gained = 0;
        for (word, (seen, closed)) in out.iter_mut().zip(seen.iter().zip(closed)) {
            gained += u64::from((*word & !closed).count_ones());
            *word = *word & !closed | seen;
        }
        (gained, gained == open)
    }

    /// The numbers of blocks that the last digits make, rising. A move keeps such a run together.
    pub(super) fn runs(&self) -> impl Iterator<Item = usize> {
        self.action.levels.iter().rev().scan(1, |run, level| {
            *run *= level.radix;
            Some(*run)
        })
    }

    /// Sets the bits of a run of indices.
    pub(super) fn set_run(&self, bitmap: &mut [u64], mut run: Range<u64>) {
        let width = self.width as u64;
        while !run.is_empty() {
            let address = self.address(run.start);
            let count = (run.end - run.start).min(width - run.start % width).min(64 - address % 64);
            bitmap[(address / 64) as usize] |= u64::MAX >> (64 - count) << (address % 64);
            run.start += count;
        }
    }

    /// Block by block and bitmap by bitmap: 0 if empty, 1 if whole, or 2 and then the bits.
    pub(super) fn save(&self, seen: &[u64], older: &[u64], out: &mut dyn Write) -> io::Result<()> {
        for block in seen.chunks(self.len).zip(older.chunks(self.len)).flat_map(<[_; 2]>::from) {
            if block.iter().all(|&word| word == 0) {
                out.write_all(&[0])?;
            } else if block == self.whole {
                out.write_all(&[1])?;
            } else {
                out.write_all(&[2])?;
                write_words(out, block)?;
            }
        }
        Ok(())
    }

    pub(super) fn load(
        &self,
        seen: &mut [u64],
        older: &mut [u64],
        input: &mut dyn Read,
    ) -> io::Result<()> {
        let pairs = seen.chunks_mut(self.len).zip(older.chunks_mut(self.len));
        for block in pairs.flat_map(<[_; 2]>::from) {
            let mut form = [0];
            input.read_exact(&mut form)?;
            match form[0] {
                0 => block.fill(0),
                1 => block.fill(u64::MAX),
                _ => read_words(input, block)?,
            }
            block.iter_mut().zip(&self.whole).for_each(|(word, whole)| *word &= whole);
        }
        Ok(())
    }

    pub(super) fn forward(&self) -> Odometer<'_> {
        Odometer::new(&self.action.levels, &self.action.forward)
    }

    pub(super) fn backward(&self) -> Odometer<'_> {
        Odometer::new(&self.action.levels, &self.action.backward)
    }
}
