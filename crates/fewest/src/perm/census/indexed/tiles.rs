//! Moves inside a block with AVX-512, up to a thousand states at a time.
//!
//! The last digits, up to eight states, make a *cell*, and up to 128 cells a *tile*. A move takes a
//! tile to a tile and a cell to a cell. So once each cell has a byte of its own, one shuffle of
//! bytes puts them all in place. The bits of a cell have at most eight orders, each the product of
//! some of three *turns*, and a turn is one masked instruction for 64 cells.

use std::arch::x86_64::*;
use std::array::from_fn;
use std::iter::zip;

use bytemuck::{cast, cast_slice, cast_slice_mut, pod_read_unaligned};

use super::blocks::BlockLink;
use super::steps::{DigitStep, ShortStep, StepTable};
use crate::runtime::simd::{Avx512, avx512};

const LANES: usize = 64;
const TURNS: usize = 3;
/// A tile of fewer words is moved as fast a word at a time.
const LEAST_WORDS: usize = 5;

/// The image of each bit of a cell.
type BitOrder = [u8; 8];

/// What one carry does to a tile: for each cell, where it goes and which turns it takes.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct TileMove {
    cells: [[u8; LANES]; 2],
    turns: [[u64; TURNS]; 2],
}

/// Gives each of 64 cells a byte. The bits above the cell's are of no meaning.
struct Spread {
    /// The byte of the tile at which the vector is read.
    start: usize,
    /// The bytes for each eight cells, and each cell's first bit among them.
    bytes: [u8; LANES],
    shifts: [u8; LANES],
}

/// Makes 32 bytes of a tile, each from two cells.
struct Pack {
    cells: [u8; LANES],
    /// Which of those exist.
    mask: u64,
    shifts: [u16; LANES / 2],
}

pub(super) struct TileMoves {
    proof: Avx512,
    /// The states in a cell.
    cell: usize,
    /// The bytes in a tile, and the tiles in a block.
    bytes: usize,
    count: usize,
    /// For each carry and tile, the byte at which the tile's image begins, and its move.
    entries: Vec<ShortStep>,
    moves: Vec<TileMove>,
    /// Each turn as a matrix of bits.
    matrices: [i64; TURNS],
    /// For each set of turns, their product.
    products: [BitOrder; 1 << TURNS],
    /// The first bit of each cell, and the cell of each bit.
    starts: Vec<usize>,
    owners: Vec<u8>,
    spreads: [Spread; 2],
    packs: Vec<Pack>,
}

impl TileMoves {
    /// `levels` are those of a block, whose words have `width` states. `None` if they make no good
    /// tile, or its tables would take more than `most_bytes`.
    pub(super) fn new(
        proof: Avx512,
        levels: &[StepTable],
        width: usize,
        most_bytes: usize,
    ) -> Option<Self> {
        let size = |cut: usize| StepTable::states(&levels[cut..]);
        let cell_cut = (0..levels.len()).find(|&cut| size(cut) <= 8)?;
        let cell = size(cell_cut);
        let cut = (0..cell_cut).find(|&cut| size(cut) <= 2 * LANES * cell)?;
        let (cells, words, count) = (size(cut) / cell, size(cut) / width, size(0) / size(cut));
        let table_bytes = levels[cut].carries() * size_of::<TileMove>()
            + levels[0].carries() * count * size_of::<ShortStep>();
        if words < LEAST_WORDS || table_bytes > most_bytes || levels[cut].carries() > 1 << 16 {
            return None;
        }

        let (stride, in_word) = (width.next_multiple_of(8), width / cell);
        let starts: Vec<_> =
            (0..cells).map(|at| at / in_word * stride + at % in_word * cell).collect();
        let bytes = words * stride / 8;
        let (low, high) = starts.split_at(cells.min(LANES));
        let spreads = [Spread::new(low, cell, bytes)?, Spread::new(high, cell, bytes)?];
        let packs = (0..bytes).step_by(LANES / 2).map(|first| Pack::new(&starts, cell, first));
        let packs = packs.collect::<Option<_>>()?;

        let order = |images: &[ShortStep]| {
            from_fn(|bit| images.get(bit).map_or(bit as u8, |to| to.offset as u8))
        };
        let orders: Vec<_> =
            StepTable::merge(&levels[cell_cut..], 0, 1).chunks(cell).map(order).collect();
        let (products, choices) = factorise(&orders)?;
        let moves = TileMove::all(proof, &levels[cut..], cell_cut - cut, &choices);
        let entries = StepTable::merge(&levels[..cut], levels[0].carries(), bytes);
        let mut owners = vec![0; 8 * bytes];
        zip(&starts, 0usize..).for_each(|(&start, at)| owners[start..][..cell].fill(at as u8));
        Some(Self {
            proof,
            cell,
            bytes,
            count,
            entries,
            moves,
            matrices: from_fn(|turn| i64::from_be_bytes(products[1 << turn].map(|bit| 1 << bit))),
            products,
            starts,
            owners,
            spreads,
            packs,
        })
    }

    #[inline]
    pub(super) fn image(&self, carry: u32, bit: usize) -> usize {
        let (tile, bit) = (bit / self.owners.len(), bit % self.owners.len());
        let entry = self.entries[carry as usize * self.count + tile];
        let (by, at) = (&self.moves[usize::from(entry.carry)], usize::from(self.owners[bit]));
        let append = |set: usize, mask: &u64| 2 * set + (mask >> (at % LANES) & 1) as usize;
        let order = self.products[by.turns[at / LANES].iter().rev().fold(0, append)];
        8 * usize::from(entry.offset)
            + self.starts[usize::from(by.cells.as_flattened()[at])]
            + usize::from(order[bit - self.starts[at]])
    }

    /// As [`WordMoves::pull`](super::words::WordMoves::pull).
    #[inline(always)]
    pub(super) fn pull(&self, bitmap: &[u64], len: usize, links: &[BlockLink], out: &mut [u64]) {
        pull(self.proof, self, cast_slice(bitmap), 8 * len, links, cast_slice_mut(out));
    }
}

impl TileMove {
    /// One for each carry. The first `cut` of `levels` choose the cell, and `choices` has the set
    /// of turns for each carry that leaves them.
    fn all(proof: Avx512, levels: &[StepTable], cut: usize, choices: &[u8]) -> Vec<Self> {
        let (top, len) = (&levels[0], StepTable::states(&levels[1..cut]));
        let rest = StepTable::merge(&levels[1..cut], levels[1].carries(), 1);
        let parts = rest.iter().map(|to| (to.offset as u8, choices[usize::from(to.carry)]));
        let (rest_cells, rest_sets): (Vec<_>, Vec<_>) = parts.unzip();
        let tile_move = |steps: &[DigitStep]| {
            let (mut cells, mut sets) = ([0; 2 * LANES], [0; 2 * LANES]);
            for ((cells, sets), step) in
                zip(zip(cells.chunks_mut(len), sets.chunks_mut(len)), steps)
            {
                let (row, first) = (step.carry as usize * len, step.digit as u8 * len as u8);
                zip(cells, &rest_cells[row..][..len]).for_each(|(to, cell)| *to = first + cell);
                sets.copy_from_slice(&rest_sets[row..][..len]);
            }
            let [low, high] = cast(sets);
            Self { cells: cast(cells), turns: [masks(proof, low), masks(proof, high)] }
        };
        top.steps.chunks(top.radix).map(tile_move).collect()
    }
}

impl Spread {
    /// For cells that start at these bits of a tile of `bytes`.
    fn new(starts: &[usize], cell: usize, bytes: usize) -> Option<Self> {
        // Reading past the tile would wait for a cache line that is not needed.
        let start = starts.first().map_or(0, |bit| bit / 8).min(bytes.saturating_sub(LANES));
        let mut spread = Self { start, bytes: [0; LANES], shifts: [0; LANES] };
        for (group, starts) in starts.chunks(8).enumerate() {
            let (first, end) = (starts[0] / 8, starts[starts.len() - 1] + cell);
            (end <= 8 * (first + 8).min(start + LANES)).then_some(())?;
            for at in 0..8 {
                spread.bytes[8 * group + at] = (first - start + at) as u8;
                spread.shifts[8 * group + at] = starts.get(at).map_or(0, |s| s - 8 * first) as u8;
            }
        }
        Some(spread)
    }
}

impl Pack {
    /// For the bytes from `first` on. `None` if one of them has parts of three cells.
    fn new(starts: &[usize], cell: usize, first: usize) -> Option<Self> {
        let mut pack = Self { cells: [0; LANES], mask: 0, shifts: [0; LANES / 2] };
        for (at, bit) in (8 * first..).step_by(8).take(LANES / 2).enumerate() {
            let from = starts.partition_point(|start| start + cell <= bit);
            let parts = from..starts.partition_point(|&start| start < bit + 8);
            (parts.len() <= 2).then_some(())?;
            for (lane, part) in (2 * at..).zip(parts) {
                pack.cells[lane] = part as u8;
                pack.mask |= 1 << lane;
                pack.shifts[at] = (bit - starts[from]) as u16;
            }
        }
        Some(pack)
    }
}

/// Takes three of the orders as turns. Returns the product of each set of them, and the set that
/// makes each order.
fn factorise(orders: &[BitOrder]) -> Option<([BitOrder; 1 << TURNS], Vec<u8>)> {
    let count = Some(orders.len()).filter(|&count| count <= 1 << TURNS)?;
    (0..count.pow(TURNS as u32)).find_map(|number| {
        let turns: [BitOrder; TURNS] =
            from_fn(|turn| orders[number / count.pow(turn as u32) % count]);
        let products: [BitOrder; 1 << TURNS] = from_fn(|set| {
            let taken = (0..TURNS).filter(|turn| set >> turn & 1 == 1);
            let follow =
                |order: BitOrder, turn: usize| turns[turn].map(|bit| order[usize::from(bit)]);
            taken.fold(from_fn(|bit| bit as u8), follow)
        });
        let choice = |order| Some(products.iter().position(|product| product == order)? as u8);
        Some((products, orders.iter().map(choice).collect::<Option<_>>()?))
    })
}

avx512! {
    /// For each turn, the cells whose sets have it.
    fn masks(_: Avx512, sets: [u8; LANES]) -> [u64; TURNS] {
        from_fn(|turn| _mm512_test_epi8_mask(cast(sets), _mm512_set1_epi8(1 << turn)))
    }

    fn pull(_: Avx512, tiles: &TileMoves, bitmap: &[u8], len: usize, links: &[BlockLink], out: &mut [u8]) {
        let turns: [_; TURNS] = from_fn(|turn| _mm512_set1_epi64(tiles.matrices[turn]));
        let load = |spread: &Spread| (spread.start % (2 * LANES), cast(spread.bytes), cast(spread.shifts));
        let spreads = [load(&tiles.spreads[0]), load(&tiles.spreads[1])];
        let (entries, moves) = (&tiles.entries[..], &tiles.moves[..]);
        for tile in 0..tiles.count {
            let (first, mut sums) = (tile * tiles.bytes, [_mm512_setzero_si512(); 2]);
            for link in links {
                let entry = entries[link.carry as usize * tiles.count + tile];
                let source = &bitmap[link.block * len + usize::from(entry.offset)..][..3 * LANES];
                let spread = |(start, bytes, shifts): (usize, _, _)| {
                    let groups = _mm512_permutexvar_epi8(bytes, pod_read_unaligned(&source[start..][..LANES]));
                    _mm512_multishift_epi64_epi8(shifts, groups)
                };
                let (by, low, high) = (&moves[usize::from(entry.carry)], spread(spreads[0]), spread(spreads[1]));
                for (half, sum) in sums.iter_mut().enumerate() {
                    let mut cells = _mm512_permutex2var_epi8(low, cast(by.cells[half]), high);
                    for (&mask, turn) in zip(&by.turns[half], turns) {
                        cells = _mm512_mask_gf2p8affine_epi64_epi8::<0>(cells, mask, cells, turn);
                    }
                    *sum = _mm512_or_si512(*sum, cells);
                }
            }
            // Each store spills into the next tile, which is written after it.
            if tiles.cell == 8 {
                out[first..][..2 * LANES].copy_from_slice(cast_slice(&sums));
                continue;
            }
            let states = _mm512_set1_epi8(((1 << tiles.cell) - 1) as i8);
            let [low, high] = [_mm512_and_si512(sums[0], states), _mm512_and_si512(sums[1], states)];
            let weights = _mm512_set1_epi16((1u16 << (8 + tiles.cell) | 1) as i16);
            for (pack, first) in tiles.packs.iter().zip((first..).step_by(LANES / 2)) {
                let pairs = _mm512_maskz_permutex2var_epi8(pack.mask, low, cast(pack.cells), high);
                let bits = _mm512_srlv_epi16(_mm512_maddubs_epi16(weights, pairs), cast(pack.shifts));
                let bytes: [u8; LANES / 2] = cast(_mm512_cvtepi16_epi8(bits));
                out[first..][..LANES / 2].copy_from_slice(&bytes);
            }
        }
    }
}
