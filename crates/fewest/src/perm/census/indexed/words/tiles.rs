//! Moves inside a block with AVX-512, up to a thousand states at a time.
//!
//! The last digits, up to eight states, make a *cell*, and up to 128 cells a *tile*. A move takes a
//! tile to a tile and a cell to a cell. So once each cell has a byte of its own, one shuffle of
//! bytes puts them all in place. The bits of a cell have at most eight orders, each the product of
//! some of three *turns*, and a turn is one masked instruction for 64 cells.

use std::arch::x86_64::*;
use std::array::from_fn;

use bytemuck::{cast, pod_read_unaligned};

use super::Entry;
use crate::perm::census::indexed::blocks::Link;
use crate::perm::census::indexed::chain::{Level, Step};
use crate::runtime::simd::{Avx512, avx512};

const LANES: usize = 64;
const TURNS: usize = 3;
/// A tile of fewer words is moved as fast a word at a time.
const LEAST_WORDS: usize = 5;

/// The image of each bit of a cell.
type Order = [u8; 8];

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

pub(super) struct Tiles {
    proof: Avx512,
    /// The states in a cell.
    cell: usize,
    /// The cells and the bytes in a tile, and the tiles in a block.
    cells: usize,
    bytes: usize,
    count: usize,
    /// For each carry, the entries of a block.
    entries: Vec<Entry>,
    moves: Vec<TileMove>,
    /// Each as a matrix of bits.
    turns: [u64; TURNS],
    spreads: [Spread; 2],
    packs: Vec<Pack>,
}

impl Tiles {
    /// `levels` are those of a block, whose words have `width` states. `None` if they make no good
    /// tile, or its tables would take more than `most_bytes`.
    pub(super) fn new(
        proof: Avx512,
        levels: &[Level],
        width: usize,
        most_bytes: usize,
    ) -> Option<Self> {
        let size = |cut: usize| Level::states(&levels[cut..]);
        let cell_cut = (0..levels.len()).find(|&cut| size(cut) <= 8)?;
        let cell = size(cell_cut);
        let cut = (0..cell_cut).find(|&cut| size(cut) <= 2 * LANES * cell)?;
        let (cells, words, count) = (size(cut) / cell, size(cut) / width, size(0) / size(cut));
        let table_bytes = levels[cut].carries() * size_of::<TileMove>()
            + levels[0].carries() * count * size_of::<Entry>();
        if words < LEAST_WORDS || table_bytes > most_bytes || levels[cut].carries() > 1 << 16 {
            return None;
        }

        let (stride, in_word) = (width.next_multiple_of(8), width / cell);
        let starts: Vec<_> =
            (0..cells).map(|at| at / in_word * stride + at % in_word * cell).collect();
        let (low, high) = starts.split_at(cells.min(LANES));
        let spreads = [Spread::new(low, cell)?, Spread::new(high, cell)?];
        let bytes = words * stride / 8;
        let packs = (0..bytes).step_by(LANES / 2).map(|first| Pack::new(&starts, cell, first));
        let packs = packs.collect::<Option<_>>()?;

        let order = |carry| {
            let images = Level::images(&levels[cell_cut..], carry);
            from_fn(|bit| images.get(bit).map_or(bit as u8, |step| step.digit as u8))
        };
        let orders: Vec<_> = (0..levels[cell_cut].carries() as u32).map(order).collect();
        let (turns, choices) = factorise(&orders)?;
        let tile_move = |carry| {
            let mut made = TileMove { cells: [[0; LANES]; 2], turns: [[0; TURNS]; 2] };
            for (at, step) in Level::images(&levels[cut..cell_cut], carry).iter().enumerate() {
                made.cells[at / LANES][at % LANES] = step.digit as u8;
                for (turn, mask) in made.turns[at / LANES].iter_mut().enumerate() {
                    *mask |= (choices[step.carry as usize] >> turn & 1) << (at % LANES);
                }
            }
            made
        };
        let moves = (0..levels[cut].carries() as u32).map(tile_move).collect();
        let mut entries = Vec::with_capacity(levels[0].carries() * count);
        for carry in 0..levels[0].carries() as u32 {
            let mut push = |step| entries.push(Entry::new(step, bytes));
            Level::walk(&levels[..cut], Step { digit: 0, carry }, &mut push);
        }
        let turns = turns.map(|turn| u64::from_be_bytes(turn.map(|bit| 1 << bit)));
        Some(Self { proof, cell, cells, bytes, count, entries, moves, turns, spreads, packs })
    }

    /// As [`WordMoves::pull`](super::WordMoves::pull), for blocks of `len` bytes.
    #[inline(always)]
    pub(super) fn pull(&self, bitmap: &[u8], len: usize, links: &[Link], out: &mut [u8]) {
        pull(self.proof, self, bitmap, len, links, out);
    }
}

impl Spread {
    /// For cells that start at these bits.
    fn new(starts: &[usize], cell: usize) -> Option<Self> {
        let start = starts.first().map_or(0, |bit| bit / 8);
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

/// Three of the orders, and for each order the set of those whose product it is.
fn factorise(orders: &[Order]) -> Option<([Order; TURNS], Vec<u64>)> {
    let count = Some(orders.len()).filter(|&count| count <= 1 << TURNS)?;
    (0..count.pow(TURNS as u32)).find_map(|number| {
        let turns: [Order; TURNS] = from_fn(|turn| orders[number / count.pow(turn as u32) % count]);
        let products: [Order; 1 << TURNS] = from_fn(|set| {
            let taken = (0..TURNS).filter(|turn| set >> turn & 1 == 1);
            let follow = |order: Order, turn: usize| turns[turn].map(|bit| order[usize::from(bit)]);
            taken.fold(from_fn(|bit| bit as u8), follow)
        });
        let choice = |order| Some(products.iter().position(|product| product == order)? as u64);
        Some((turns, orders.iter().map(choice).collect::<Option<_>>()?))
    })
}

avx512! {
    fn pull(_: Avx512, tiles: &Tiles, bitmap: &[u8], len: usize, links: &[Link], out: &mut [u8]) {
        let (is_wide, is_packed) = (tiles.cells > LANES, tiles.cell < 8);
        let turns = tiles.turns.map(|matrix| _mm512_set1_epi64(matrix as i64));
        let (zero, out_len) = (_mm512_setzero_si512(), tiles.bytes * tiles.count);
        for (tile, first) in (0..out_len).step_by(tiles.bytes).enumerate() {
            let mut sums = [zero; 2];
            for link in links {
                let entry = tiles.entries[link.carry as usize * tiles.count + tile];
                let source = &bitmap[link.block * len + usize::from(entry.offset)..][..3 * LANES];
                let spread = |spread: &Spread| {
                    let bytes = pod_read_unaligned(&source[spread.start % (2 * LANES)..][..LANES]);
                    if !is_packed {
                        return bytes;
                    }
                    let groups = _mm512_permutexvar_epi8(cast(spread.bytes), bytes);
                    _mm512_multishift_epi64_epi8(cast(spread.shifts), groups)
                };
                let by = &tiles.moves[usize::from(entry.shuffle)];
                let mut add = |half: usize, mut cells| {
                    for (&mask, turn) in by.turns[half].iter().zip(turns) {
                        cells = _mm512_mask_gf2p8affine_epi64_epi8::<0>(cells, mask, cells, turn);
                    }
                    sums[half] = _mm512_or_si512(sums[half], cells);
                };
                let low = spread(&tiles.spreads[0]);
                if is_wide {
                    let high = spread(&tiles.spreads[1]);
                    add(0, _mm512_permutex2var_epi8(low, cast(by.cells[0]), high));
                    add(1, _mm512_permutex2var_epi8(low, cast(by.cells[1]), high));
                } else {
                    add(0, _mm512_permutexvar_epi8(cast(by.cells[0]), low));
                }
            }
            // Each store spills into the next tile, which is written after it.
            if !is_packed {
                out[first..][..2 * LANES].copy_from_slice(bytemuck::cast_slice(&sums));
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
