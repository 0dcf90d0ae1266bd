//! Choosing the digits that make a block, and the way to move its states.

use super::word_widths;
use crate::perm::census::indexed::bits::BitMoves;
use crate::perm::census::indexed::chain::ChainAction;
use crate::perm::census::indexed::flips::{self, FlipMoves};
use crate::perm::census::indexed::steps::{ShortStep, StepTable};
#[cfg(target_arch = "x86_64")]
use crate::perm::census::indexed::tiles::TileMoves;
use crate::perm::census::indexed::twists::TwistMoves;
#[cfg(target_arch = "x86_64")]
use crate::perm::census::indexed::wide_words::WideMoves;
use crate::perm::census::indexed::words::{self, WordMoves};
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

pub(super) enum Inner {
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

/// How a chain's last levels make a block.
pub(super) struct Plan {
    /// The levels that are left to choose the block.
    pub(super) cut: usize,
    pub(super) inner: Inner,
    /// As in [`Blocks`](super::Blocks).
    pub(super) states: usize,
    pub(super) width: usize,
    pub(super) stride: usize,
}

impl Plan {
    pub(super) fn for_twists(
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

    pub(super) fn new(levels: &[StepTable], simd: Simd, budget: &Budget) -> Result<Self, Stop> {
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
