//! Where a group's tiles and the blank can stand, whichever tile is which.
//!
//! A *cohort* is a set of cells for the tiles, with a region of the other cells for the blank. In
//! steps the other groups' tiles move for free, so the blank roams all the cells that it can reach
//! without moving this group's. In slides every move counts, and each cell is a region.

use crate::runtime::bits::ones;
use crate::runtime::budget::Budget;
use crate::runtime::pages::{HUGE_PAGE, Pages, prefetch_far};
use crate::runtime::stop::Stop;
use crate::slide::grid::Grid;

/// A set of cells, a bit for each.
pub(super) type Cells = u64;

/// A record's first bytes hold the number of the set's first cohort.
const FIRST_BYTES: usize = 4;

pub(super) struct Cohorts {
    pub(super) grid: Grid,
    /// A set's rank is the sum of one entry for its low cells and one for its high cells.
    low: Vec<u32>,
    high: Vec<u32>,
    low_cells: usize,
    /// By rank: the first cohort, then for each cell a byte that numbers its region.
    records: Pages<u8>,
    /// The tiles' cells and the blank's region. In steps, sets that are an even number of steps
    /// from the first set come before the others.
    pub(super) list: Vec<(Cells, Cells)>,
    /// How many come first.
    pub(super) even: usize,
    black: Cells,
    not_first_column: Cells,
    not_last_column: Cells,
}

impl Cohorts {
    pub(super) fn new(
        grid: Grid,
        tiles: usize,
        slides: bool,
        budget: &Budget,
        poll: impl Fn() -> Result<(), Stop>,
    ) -> Result<Self, Stop> {
        let (cells, low_cells) = (grid.cells(), grid.cells() / 2);
        let choose = binomials(cells);
        let sets = choose[cells][tiles] as usize;
        // The combinatorial number system: the i-th cell of a set adds (cell choose i).
        let rank = |set: Cells, before: usize| -> u32 {
            ones(set)
                .zip(before + 1..)
                .map(|(cell, i)| choose[cell][i.min(cells)] as u32)
                .fold(0, u32::wrapping_add)
        };
        let high_rank = |set: Cells| {
            let before = tiles.checked_sub(set.count_ones() as usize);
            before.map_or(0, |before| rank(set << low_cells, before))
        };
        let low_rank =
            |set: Cells| if set.count_ones() as usize > tiles { 0 } else { rank(set, 0) };
        let those = |keep: &dyn Fn(usize, usize) -> bool| {
            let kept = |&cell: &usize| keep(cell / grid.columns, cell % grid.columns);
            (0..cells).filter(kept).fold(0, |set, cell| set | 1 << cell)
        };
        budget.take(size_of::<u32>() << (cells - low_cells + 1))?;
        let mut this = Self {
            grid,
            low: (0..1 << low_cells).map(low_rank).collect(),
            high: (0..1 << (cells - low_cells)).map(high_rank).collect(),
            low_cells,
            records: scattered(sets * (FIRST_BYTES + cells), budget)?,
            list: Vec::new(),
            even: 0,
            black: those(&|row, column| (row + column) % 2 == 1),
            not_first_column: those(&|_, column| column > 0),
            not_last_column: those(&|_, column| column + 1 < grid.columns),
        };
        for odd in [false, true] {
            this.even = this.list.len();
            for (count, set) in subsets(tiles).take(sets).enumerate() {
                if count % (1 << 16) == 0 {
                    poll()?;
                }
                if (!slides && this.is_odd(set)) == odd {
                    this.add_regions(set, slides, budget)?;
                }
            }
        }
        Ok(this)
    }

    fn add_regions(&mut self, set: Cells, slides: bool, budget: &Budget) -> Result<(), Stop> {
        let (record, first) = (self.index().record(set), self.list.len());
        let number = u32::try_from(first).map_err(|_| Stop::Memory)?;
        self.records[record..][..FIRST_BYTES].copy_from_slice(&number.to_le_bytes());
        let mut open = !set & ((1 << self.grid.cells()) - 1);
        while open != 0 {
            let mut region = open & open.wrapping_neg();
            while !slides && self.around(region) & open & !region != 0 {
                region |= self.around(region) & open;
            }
            let regions = &mut self.records[record + FIRST_BYTES..];
            ones(region).for_each(|cell| regions[cell] = (self.list.len() - first) as u8);
            budget.reserve(&mut self.list, 1)?;
            self.list.push((set, region));
            open ^= region;
        }
        Ok(())
    }

    /// The cells beside some cells, and perhaps some below the board.
    #[inline(always)]
    pub(super) fn around(&self, cells: Cells) -> Cells {
        let sideways = (cells & self.not_first_column) >> 1 | (cells & self.not_last_column) << 1;
        sideways | cells >> self.grid.columns | cells << self.grid.columns
    }

    /// Every step of one of the tiles changes this.
    pub(super) fn is_odd(&self, set: Cells) -> bool {
        (set & self.black).count_ones() % 2 == 1
    }

    #[inline(always)]
    pub(super) fn index(&self) -> Index<'_> {
        let (low_cells, stride) =
            (self.low_cells, FIRST_BYTES + self.grid.rows * self.grid.columns);
        Index { low: &self.low, high: &self.high, records: &self.records, low_cells, stride }
    }
}

/// What it takes to number a cohort: first the set's record, then the blank's place in that.
#[derive(Clone, Copy)]
pub(super) struct Index<'a> {
    low: &'a [u32],
    high: &'a [u32],
    records: &'a [u8],
    low_cells: usize,
    stride: usize,
}

impl Index<'_> {
    #[inline(always)]
    pub(super) fn record(&self, set: Cells) -> usize {
        let (low, high) = (set & ((1 << self.low_cells) - 1), set >> self.low_cells);
        (self.low[low as usize] + self.high[high as usize]) as usize * self.stride
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, record: usize, blank: usize) {
        prefetch_far(self.records, record);
        prefetch_far(self.records, record + FIRST_BYTES + blank);
    }

    #[inline(always)]
    pub(super) fn finish(&self, record: usize, blank: usize) -> usize {
        let (first, regions) = self.records[record..].split_first_chunk().expect("a whole record");
        u32::from_le_bytes(*first) as usize + usize::from(regions[blank])
    }

    #[inline(always)]
    pub(super) fn number(&self, set: Cells, blank: usize) -> usize {
        self.finish(self.record(set), blank)
    }
}

/// Zeroed items that are looked up at random. Unless they are few, they get a whole huge page.
pub(super) fn scattered<T: bytemuck::Pod>(len: usize, budget: &Budget) -> Result<Pages<T>, Stop> {
    let huge = HUGE_PAGE / size_of::<T>();
    budget.pages(if len > huge / 8 && budget.left() > 16 * HUGE_PAGE { len.max(huge) } else { len })
}

/// A tile of `set` steps from one cell to an open one: the set after that, and the tile's places in
/// the order before and after.
#[inline(always)]
pub(super) fn step(set: Cells, from: usize, to: usize) -> (Cells, usize, usize) {
    let after = set ^ (1 << from | 1 << to);
    let place = |set: Cells, cell: usize| (set & ((1 << cell) - 1)).count_ones() as usize;
    (after, place(set, from), place(after, to))
}

fn binomials(cells: usize) -> Vec<Vec<u64>> {
    let mut choose = vec![vec![0; cells + 1]; cells + 1];
    for n in 0..=cells {
        choose[n][0] = 1;
        for k in 1..=n {
            choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
        }
    }
    choose
}

/// The words with `count` bits set, rising (Gosper's rule).
fn subsets(count: usize) -> impl Iterator<Item = Cells> {
    std::iter::successors(Some((1 << count) - 1), |&set: &Cells| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> (2 + set.trailing_zeros()))
    })
}
