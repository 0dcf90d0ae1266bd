//! The layout of a bitmap, a bit for each state, and how a move acts on it.
//!
//! The first digits of an index choose a *block*, the next a *word* in it and the last a bit. A
//! move takes a whole block to a block and a whole word to a word, so the first digits are worked
//! out once for thousands of states, and one shuffle moves all the states of a word.

mod grow;
mod plan;

use std::io::{self, Read, Write};
use std::ops::Range;

pub(super) use self::grow::Workspace;
use self::plan::{Inner, Plan};
use super::chain::ChainAction;
use super::odometer::Odometer;
use super::steps::StepTable;
use super::turn::stride_for;
use crate::perm::census::layers::{read_words, write_words};
use crate::runtime::budget::Budget;
use crate::runtime::simd::Simd;
use crate::runtime::stop::Stop;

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
