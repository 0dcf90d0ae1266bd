//! Strings of bits laid side by side, so that one more can be compared with all of them at once.

/// The strings in a tile: enough to fill eight of the widest registers.
pub(super) const WIDTH: usize = 64;

/// Entry i holds word i of each string.
#[derive(Clone)]
pub(super) struct Tile(Vec<Across>);

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Across([u64; WIDTH]);

impl Tile {
    pub(super) fn new(words: usize) -> Self {
        Self(vec![Across([0; WIDTH]); words])
    }

    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, string: &[u64]) {
        self.0.iter_mut().zip(string).for_each(|(across, &word)| across.0[index] = word);
    }

    /// For each string of the tile, the set bits in its combination with `string`.
    #[inline(always)]
    pub(super) fn count(&self, string: &[u64], combine: impl Fn(u64, u64) -> u64) -> [u64; WIDTH] {
        let mut counts = [0u64; WIDTH];
        for (&word, across) in string.iter().zip(&self.0) {
            for (count, &other) in counts.iter_mut().zip(&across.0) {
                *count = count.wrapping_add(combine(word, other).count_ones().into());
            }
        }
        counts
    }
}
