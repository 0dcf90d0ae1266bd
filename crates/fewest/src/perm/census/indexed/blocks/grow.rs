//! Finding the next layer of one block, from the blocks that lead to it.

use std::iter::zip;

use super::plan::Inner;
use super::{BlockLink, Blocks};
use crate::perm::census::indexed::lookahead::{LINE, Lookahead};
use crate::perm::census::indexed::twists::TwistMoves;
use crate::perm::census::indexed::words;
use crate::runtime::bits::{count_ones, is_set, ones, set};

/// Following a move from one state costs about as much as moving this many of a block at once.
const STATES_FOR_A_LOOK: u64 = 512;

/// Where the first whole cache line of `words` begins. A store that spans two is far slower.
#[inline(always)]
fn first_line(words: &[u64]) -> usize {
    words.as_ptr().addr().wrapping_neg() / 8 % LINE
}

/// One thread's room to grow a block in.
pub(in crate::perm::census::indexed) struct Workspace {
    closed: Vec<u64>,
    spare: Vec<u64>,
    reached: Vec<u64>,
}

impl Workspace {
    /// The block that was grown last, and then words of no meaning.
    #[inline(always)]
    pub(in crate::perm::census::indexed) fn reached(&self) -> &[u64] {
        &self.reached[first_line(&self.reached)..]
    }
}

impl Blocks {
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

    pub(in crate::perm::census::indexed) fn workspace(&self) -> Workspace {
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

    /// Writes to `room` a block's `seen` states, and the legal ones that one of the backward
    /// `links` takes to a state of `bitmap`. Returns how many it gained, and whether none is left to
    /// gain. Meanwhile it loads the sources of the `coming` links.
    #[inline(always)]
    pub(in crate::perm::census::indexed) fn grow(
        &self,
        bitmap: &[u64],
        [links, coming]: [&[BlockLink]; 2],
        seen: &[u64],
        illegal: Option<&[u64]>,
        room: &mut Workspace,
    ) -> (u64, bool) {
        let Workspace { closed, spare, reached: out } = room;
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
        // Most blocks show in their first words that they have more than a few states left.
        let few = self.states as u64 / STATES_FOR_A_LOOK;
        let mut runs = self.whole.chunks(LINE).zip(closed.chunks(LINE));
        let open = runs.try_fold(0, |open, (whole, closed)| {
            Some(open + count_ones(whole) - count_ones(closed)).filter(|&open| open <= few)
        });
        if open == Some(0) {
            return (0, true);
        }
        match &self.inner {
            _ if open.is_some() => {
                // The next block is likely to need as little of its sources.
                ahead = Lookahead::new(bitmap, self.len, &[]);
                self.look_back(bitmap, links, closed, out);
            }
            #[cfg(target_arch = "x86_64")]
            Inner::Tiles(moves) => {
                ahead.finish();
                moves.pull(bitmap, self.len, links, out);
            }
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
            Inner::Bits(moves) => {
                ahead.finish();
                moves.pull(bitmap, links, closed, &mut out[..self.len]);
            }
        }
        ahead.finish();
        out[self.len - 1] &= self.whole[self.len - 1];
        let (mut gained, mut left) = (0, 0);
        for ((word, whole), (seen, closed)) in zip(zip(out, &self.whole), zip(seen, closed)) {
            left |= whole & !(*word | closed);
            gained += u64::from((*word & !closed).count_ones());
            *word = *word & !closed | seen;
        }
        (gained, left == 0)
    }
}
