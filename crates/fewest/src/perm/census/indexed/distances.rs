//! The distance of every state of a chain, in a bitmap for each binary digit.
//!
//! After each layer, the states found so far are added, modulo 2, to the one bitmap in which the
//! Gray codes of this distance and the next differ. So a layer costs one pass over one bitmap, and
//! a state's bits end up as the Gray code of its distance, plus that of the number of layers.

use std::iter::zip;
use std::ops::Range;

use super::blocks::Blocks;
use super::chain::ChainIndex;
use super::sieve::{Codes, OUTSIDE, Sieve};
use super::{IndexPlan, Indexed, encoding};
use crate::perm::census::buffer::Buffer;
use crate::perm::census::layers::{Layers, Meter};
use crate::perm::census::quota::Picker;
use crate::perm::space::State;
use crate::runtime::bits::is_set;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::simd::Simd;
use crate::runtime::stop::Stop;

#[derive(Default)]
pub(in crate::perm::census) struct GrayBitmaps {
    pub(in crate::perm::census) bitmaps: Vec<Buffer<u64>>,
    layers: usize,
}

fn gray(number: usize) -> usize {
    number ^ number >> 1
}

impl GrayBitmaps {
    /// Zeroed bitmaps of `len` words, enough for this many layers.
    fn widen(&mut self, layers: usize, len: usize, budget: &Budget) -> Result<(), Stop> {
        while layers >> self.bitmaps.len() > 0 {
            self.bitmaps.push(Buffer::zeroed(len, budget)?);
        }
        self.layers = layers;
        Ok(())
    }

    #[inline]
    fn distance(&self, address: u64) -> Option<usize> {
        let append = |code, bitmap: &Buffer<u64>| 2 * code + usize::from(is_set(bitmap, address));
        self.decode(self.bitmaps.iter().rev().fold(0, append))
    }

    /// The distance of a state that has these bits.
    #[inline]
    fn decode(&self, code: usize) -> Option<usize> {
        let undo = |number: usize, shift: u32| number ^ number >> shift;
        (code != 0).then(|| [1, 2, 4, 8, 16].into_iter().fold(code ^ gray(self.layers), undo))
    }

    /// Takes the states within the next distance.
    fn record(&mut self, seen: &[u64], budget: &Budget) -> Result<(), Stop> {
        self.widen(self.layers + 1, seen.len(), budget)?;
        let bitmap = &mut self.bitmaps[self.layers.trailing_zeros() as usize];
        bitmap.iter_mut().zip(seen).for_each(|(word, seen)| *word ^= seen);
        Ok(())
    }
}

/// The states that one group of goals reaches, with their distances.
pub(crate) struct Labelled {
    chain: ChainIndex,
    blocks: Blocks,
    sieve: Option<Sieve>,
    pub(in crate::perm::census) digits: GrayBitmaps,
}

impl Labelled {
    fn new(chain: ChainIndex, blocks: Blocks, digits: GrayBitmaps, budget: &Budget) -> Self {
        Self { sieve: Sieve::new(&chain, &blocks, budget), chain, blocks, digits }
    }

    #[inline]
    pub(in crate::perm::census) fn distance(&self, state: &State) -> Option<usize> {
        self.digits.distance(match &self.sieve {
            Some(sieve) => {
                self.chain.pieces.with_element(state, |element| sieve.address(element))?
            }
            None => self.blocks.address(self.chain.index(state)?),
        })
    }

    /// The pieces among which is one that has this label at this place.
    pub(crate) fn kind(&self, place: usize, label: u16) -> Option<Range<usize>> {
        self.chain.pieces.kind(place, label).map(|(_, pieces)| pieces)
    }

    /// What stands in [`Codes`] for a piece with this twist at this place. `None` without a sieve.
    pub(crate) fn code(&self, place: usize, twist: u8) -> Option<u8> {
        Some(self.sieve.as_ref()?.code(self.chain.pieces.point_at(place, twist.into())))
    }

    /// As [`distance`](Self::distance), for a batch in the form that [`code`](Self::code) gives.
    #[inline]
    pub(crate) fn distances<const N: usize>(
        &self,
        elements: &mut [Codes; N],
        out: &mut [Option<usize>; N],
    ) {
        let mut addresses = [OUTSIDE; N];
        self.sieve.iter().for_each(|sieve| sieve.sift(elements, &mut addresses));
        // These loads do not wait for each other, so their cache misses overlap.
        let mut codes = [0; N];
        for bitmap in self.digits.bitmaps.iter().rev().map(|bitmap| &**bitmap) {
            for (code, &at) in zip(&mut codes, &addresses) {
                let word = bitmap.get((at / 64) as usize).unwrap_or(&0);
                *code = 2 * *code + (word >> (at % 64) & 1) as usize;
            }
        }
        zip(out, codes).for_each(|(out, code)| *out = self.digits.decode(code));
    }

    /// The states that `picker` wants of those at a distance that was counted.
    pub(in crate::perm::census) fn select(
        &self,
        distance: usize,
        picker: &mut Picker,
    ) -> Vec<State> {
        let code = gray(distance) ^ gray(self.digits.layers);
        let word = |at: usize| {
            let digits = self.digits.bitmaps.iter().enumerate();
            let agree = digits
                .map(|(digit, bitmap)| bitmap[at] ^ (code as u64 >> digit & 1).wrapping_sub(1));
            (at, agree.fold(u64::MAX, |all, word| all & word))
        };
        let addresses = picker.pick((0..self.blocks.count * self.blocks.len).map(word));
        addresses.into_iter().map(|address| self.chain.state(self.blocks.index(address))).collect()
    }
}

/// A search that records each layer.
pub(in crate::perm::census) struct Labelling {
    search: Indexed,
    digits: Vec<GrayBitmaps>,
}

impl Labelling {
    pub(in crate::perm::census) fn advance(&mut self, meter: &Meter) -> Result<u64, Stop> {
        let size = self.search.advance(meter)?;
        if size > 0 {
            self.record()?;
        }
        Ok(size)
    }

    fn record(&mut self) -> Result<(), Stop> {
        let mut parts = self.digits.iter_mut().zip(&self.search.tables);
        parts.try_for_each(|(digits, (table, _))| digits.record(table.seen(), &self.search.budget))
    }

    /// Also returns their encoding, and the bytes that are left of the budget.
    pub(in crate::perm::census) fn finish(self) -> (Vec<Labelled>, u64, usize) {
        let (encoding, Indexed { tables, budget, .. }) = (self.search.encoding(), self.search);
        let indices = tables.into_iter().map(|(table, _)| table.into_index(&budget));
        let parts = zip(indices, self.digits)
            .map(|((chain, blocks), digits)| Labelled::new(chain, blocks, digits, &budget));
        (parts.collect(), encoding, budget.left())
    }
}

impl IndexPlan<'_> {
    pub(in crate::perm::census) fn labelling(
        &self,
        budget: Budget,
        watch: &Watch,
    ) -> Result<Labelling, Stop> {
        let search = self.build(self.generous_bytes(), Simd::best(), budget, watch)?;
        let digits = search.tables.iter().map(|_| GrayBitmaps::default()).collect();
        let mut labelling = Labelling { search, digits };
        labelling.record().map(|()| labelling)
    }

    /// Zeroed bitmaps for a table of this many layers, and their encoding.
    pub(in crate::perm::census) fn blank_labels(
        &self,
        layers: usize,
        budget: &Budget,
        watch: &Watch,
    ) -> Result<(Vec<Labelled>, u64), Stop> {
        if !self.is_complete {
            return Err(watch.poll().err().unwrap_or(Stop::Memory));
        }
        let mut parts = Vec::new();
        for (chain, blocks) in self.chains(usize::MAX, Simd::best(), budget, watch)? {
            let mut digits = GrayBitmaps::default();
            digits.widen(layers, blocks.count.saturating_mul(blocks.len), budget)?;
            parts.push(Labelled::new(chain, blocks, digits, budget));
        }
        let encoding = encoding(parts.iter().map(|part| (&part.chain, &part.blocks)));
        Ok((parts, encoding))
    }
}
