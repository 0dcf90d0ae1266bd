//! Words of [deferred](super::deferral) twists, and adding to one twist in all of them at once.
//!
//! A *turn* adds one amount to one piece's twist. A state's image then lies a fixed way ahead, or a
//! fixed way behind if its twist wraps round. So a turn is two shifts and two masks.

use std::array::from_fn;
use std::iter::zip;

use bytemuck::{cast_slice, pod_read_unaligned};

use crate::runtime::bits::set;

/// The `u64`s of the widest word. Words are turned in runs of this many.
pub(super) const RUN: usize = 4;
const RUN_BYTES: usize = 8 * RUN;

/// Runs are worked on this many at a time, in registers.
pub(super) const GROUP: usize = 6;

pub(super) type Run = [u64; RUN];
pub(super) type Group = [Run; GROUP];

/// The bits that a word of twists with these moduli takes. `None` unless it fills three quarters
/// of 32, 64, 128 or 256, and its turns fit a set.
pub(super) fn stride_for(moduli: &[u32]) -> Option<usize> {
    (count_turns(moduli) <= u16::BITS).then_some(())?;
    let width = moduli.iter().product::<u32>() as usize;
    let stride = width.next_power_of_two();
    ((32..=64 * RUN).contains(&stride) && 4 * width >= 3 * stride).then_some(stride)
}

fn count_turns(moduli: &[u32]) -> u32 {
    moduli.iter().map(|modulus| modulus - 1).sum()
}

/// The set of one turn, or of none: `amount` more on the piece after those with these moduli.
pub(super) fn turn_set(earlier: &[u32], amount: u32) -> u16 {
    if amount == 0 { 0 } else { 1 << (count_turns(earlier) + amount - 1) }
}

#[derive(Clone, Copy)]
pub(super) struct Turn {
    ahead: usize,
    behind: usize,
    /// The states whose images lie ahead, and behind.
    plain: Run,
    wrapping: Run,
}

impl Turn {
    /// The turns in the order of a set's bits. The first piece's twist is a word's lowest digit.
    pub(super) fn all(moduli: &[u32], stride: usize) -> Vec<Self> {
        let (mut all, mut unit) = (Vec::new(), 1);
        let width = moduli.iter().product::<u32>() as usize;
        for &modulus in moduli {
            let period = unit * modulus as usize;
            for ahead in (unit..period).step_by(unit) {
                let mut masks = [[0; RUN]; 2];
                for first in (0..64 * RUN).step_by(stride) {
                    for (bit, phase) in zip(first..first + width, (0..period).cycle()) {
                        set(&mut masks[usize::from(phase + ahead >= period)], bit as u64);
                    }
                }
                let [plain, wrapping] = masks;
                all.push(Self { ahead, behind: period - ahead, plain, wrapping });
            }
            unit = period;
        }
        all
    }

    /// How far the image of this bit of a run lies from it.
    #[inline(always)]
    pub(super) fn distance(&self, bit: usize) -> isize {
        let is_plain = self.plain[bit / 64 % RUN] >> (bit % 64) & 1 == 1;
        if is_plain { self.ahead as isize } else { -(self.behind as isize) }
    }

    /// The group in which each state has the bit that its image has in `runs[1..]`. The run before
    /// the group and the one after it are read, but do not count.
    #[inline(always)]
    pub(super) fn pull(&self, runs: &[Run]) -> Group {
        let bytes: &[u8] = cast_slice(&runs[..GROUP + 2]);
        // The 64 bits from any bit on are in two loads, a byte apart.
        let read = |run: usize, bit: usize| -> Run {
            let (first, by) = (run * RUN_BYTES + bit / 8, bit % 8);
            let low: Run = pod_read_unaligned(&bytes[first..][..RUN_BYTES]);
            let high: Run = pod_read_unaligned(&bytes[first + 1..][..RUN_BYTES]);
            from_fn(|at| low[at] >> by | high[at] << (8 - by))
        };
        let (front, back) =
            (64 * RUN + self.ahead % (64 * RUN), 64 * RUN - self.behind % (64 * RUN));
        let mut group = [[0; RUN]; GROUP];
        for (run, out) in group.iter_mut().enumerate() {
            let (front, back) = (read(run, front), read(run, back));
            *out = from_fn(|at| front[at] & self.plain[at] | back[at] & self.wrapping[at]);
        }
        group
    }

    /// The same in place.
    #[inline(always)]
    pub(super) fn apply(&self, runs: &mut [Run]) {
        let turned = self.pull(runs);
        runs[1..][..GROUP].copy_from_slice(&turned);
    }
}
