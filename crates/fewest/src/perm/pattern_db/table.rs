//! The distances of a sub-puzzle, in two or four bits each.
//!
//! Nearly all of a sub-puzzle lies at a few distances, so an entry only tells those apart. Code 0
//! is "further than any", code 1 "`base` or nearer", and each higher code one move more. Behind
//! code 1 stands a floor: the least distance in the entry's group of 256.
//!
//! The codes of 64 entries are a block of one word for each bit. The floors, a byte each that is
//! one more than the distance, follow the last block, and the last word holds the [`Scale`].

use crate::runtime::pages::prefetch_far;
use crate::runtime::store::Words;

pub(super) const BLOCK: usize = 64;
pub(super) const GROUP: usize = 256;
/// A line is prefetched this many look-ups before it is read, to cover the time of a miss.
const AHEAD: usize = 64;

/// The size of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub(super) rows: usize,
    /// A multiple of [`GROUP`].
    pub(super) row_entries: usize,
    /// The bits of an entry.
    pub(super) planes: usize,
}

impl Shape {
    /// `None` if the entries cannot be counted in a `usize`.
    pub(super) fn new(rows: usize, columns: usize, planes: usize) -> Option<Self> {
        let row_entries = columns.checked_next_multiple_of(GROUP)?;
        rows.checked_mul(row_entries).map(|_| Self { rows, row_entries, planes })
    }

    pub(super) fn entries(&self) -> usize {
        self.rows * self.row_entries
    }

    /// The word where the floors start.
    pub(super) fn floors(&self) -> usize {
        self.entries() / BLOCK * self.planes
    }

    pub(super) fn words(&self) -> usize {
        self.floors() + (self.entries() / GROUP).div_ceil(8) + 1
    }
}

/// What the codes mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scale {
    /// The greatest distance with code 1.
    pub(super) base: u8,
    /// The least distance that code 0 can stand for.
    pub(super) beyond: u8,
}

impl Scale {
    pub(super) fn word(self) -> u64 {
        u16::from_le_bytes([self.base, self.beyond]).into()
    }
}

pub(super) struct PatternDb {
    shape: Shape,
    pub(super) scale: Scale,
    words: Words,
}

impl PatternDb {
    /// `None` if there are not as many words as the shape has.
    pub(super) fn new(shape: Shape, words: Words) -> Option<Self> {
        let [base, beyond, ..] = words.last()?.to_le_bytes();
        (words.len() == shape.words()).then_some(Self {
            shape,
            scale: Scale { base, beyond },
            words,
        })
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.words
    }

    pub(super) fn entries(&self) -> usize {
        self.shape.entries()
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, entries: &[usize]) {
        let words = self.words();
        for entry in entries {
            prefetch_far(words, entry / BLOCK * self.shape.planes);
        }
    }

    /// Replaces entries, counted from `first`, by what `verdicts` says of their bounds. Those are
    /// as good as the table's wherever they reach `left`.
    #[inline(always)]
    pub(super) fn read(
        &self,
        first: usize,
        entries: &mut [u32],
        left: usize,
        verdicts: &[u8; 256],
    ) {
        match self.shape.planes {
            2 => self.read_planes::<2>(first, entries, left, verdicts),
            _ => self.read_planes::<4>(first, entries, left, verdicts),
        }
    }

    #[inline(always)]
    fn read_planes<const PLANES: usize>(
        &self,
        first: usize,
        entries: &mut [u32],
        left: usize,
        verdicts: &[u8; 256],
    ) {
        let (words, Scale { base, beyond }) = (self.words(), self.scale);
        let blocks = &words.as_chunks::<PLANES>().0[first / BLOCK..];
        let floors = &words[self.shape.floors()..];
        let by_code: [u8; 16] = std::array::from_fn(|code| match code {
            0 => verdicts[usize::from(beyond)],
            1 => verdicts[0],
            _ => verdicts[usize::from(base.saturating_add(code as u8 - 1))],
        });
        // A floor lies in another cache line, but only matters when very few moves are left.
        let floored = if left <= base.into() { 1 } else { usize::MAX };
        let read = |entry: u32| {
            let mut code = 0;
            for (plane, bits) in blocks[entry as usize / BLOCK].iter().enumerate() {
                code |= ((bits >> (entry % 64) & 1) as usize) << plane;
            }
            if code != floored {
                return by_code[code];
            }
            let group = (first + entry as usize) / GROUP;
            verdicts[usize::from(((floors[group / 8] >> (group % 8 * 8)) as u8).saturating_sub(1))]
        };
        let prefetch = |entry: u32| {
            prefetch_far(blocks, entry as usize / BLOCK);
            if floored == 1 {
                prefetch_far(floors, (first + entry as usize) / GROUP / 8);
            }
        };
        entries.iter().take(AHEAD).for_each(|&entry| prefetch(entry));
        let last = entries.len().saturating_sub(AHEAD);
        for at in 0..last {
            prefetch(entries[at + AHEAD]);
            entries[at] = read(entries[at]).into();
        }
        entries[last..].iter_mut().for_each(|entry| *entry = read(*entry).into());
    }

    /// The entry's state needs at least this many moves.
    #[cfg(test)]
    pub(super) fn bound(&self, entry: usize) -> usize {
        let mut entries = [(entry % BLOCK) as u32];
        self.read(
            entry - entry % BLOCK,
            &mut entries,
            0,
            &std::array::from_fn(|bound| bound as u8),
        );
        entries[0] as usize
    }
}
