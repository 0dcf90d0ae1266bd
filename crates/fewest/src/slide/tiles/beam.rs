//! Beam search: breadth first, but only the most promising boards of each layer are kept.

use super::Path;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::slide::bitset::BitSet;
use crate::slide::grid::{Direction, Grid};

/// The table of costs grows with the square of this.
pub(super) const MAX_CELLS: usize = 900;

const POLL_EVERY: u32 = 1 << 12;

/// The weights of [`Guide`], in steps. They were tuned on random 5×5 and 10×10 boards.
const FOR_THE_SQUARE: f64 = 2.0;
const FOR_A_CONFLICT: f64 = 3.0;
const FOR_A_RING: f64 = 0.3;

/// How far a board seems from the goal. A tile is known by its home.
///
/// A tile's cost grows faster than its distance, since a far tile takes longer for each cell when it
/// has to be fetched alone. It is also higher for homes far from the blank's, so that what is left
/// for the end lies together.
pub(super) struct Guide {
    grid: Grid,
    slides: bool,
    /// By tile and cell.
    costs: Vec<i32>,
    /// By tile: the cost of standing the wrong way round with another in their row or column.
    conflicts: Vec<i32>,
    lines: Vec<[u16; 2]>,
    /// By cell and direction. The edge is `u16::MAX`.
    next: Vec<[u16; 4]>,
    blank: u16,
}

#[derive(Clone, Copy)]
struct Candidate {
    cost: i32,
    parent: u32,
    hash: u64,
    blank: u16,
    way: Option<Direction>,
}

impl Guide {
    pub(super) fn new(grid: Grid, blank_home: usize, slides: bool) -> Self {
        let cells = grid.cells();
        let weight = |home: usize| {
            let ((row, column), (end_row, end_column)) =
                (grid.row_and_column(home), grid.row_and_column(blank_home));
            8.0 * (1.0 + FOR_A_RING * row.abs_diff(end_row).max(column.abs_diff(end_column)) as f64)
        };
        let cost = |(home, cell): (usize, usize)| {
            let ((row, column), (to_row, to_column)) =
                (grid.row_and_column(cell), grid.row_and_column(home));
            let (down, across) = (row.abs_diff(to_row) as f64, column.abs_diff(to_column) as f64);
            (weight(home) * (down + across + FOR_THE_SQUARE * (down * down + across * across)))
                as i32
        };
        let step = |cell, way| grid.step(cell, way).map_or(u16::MAX, |next| next as u16);
        Self {
            grid,
            slides,
            costs: (0..cells * cells).map(|entry| cost((entry / cells, entry % cells))).collect(),
            conflicts: (0..cells).map(|home| (weight(home) * FOR_A_CONFLICT) as i32).collect(),
            lines: (0..cells)
                .map(|cell| [cell / grid.columns, cell % grid.columns].map(|line| line as u16))
                .collect(),
            next: (0..cells).map(|cell| Direction::ALL.map(|way| step(cell, way))).collect(),
            blank: blank_home as u16,
        }
    }

    /// The cost of a tile's conflicts, were it in this cell, along its row (axis 0) or column.
    #[inline(always)]
    fn conflicts(&self, board: &[u16], tile: u16, cell: usize, axis: usize) -> i32 {
        let (home, here) = (self.lines[usize::from(tile)], self.lines[cell]);
        if home[axis] != here[axis] {
            return 0;
        }
        let Grid { rows, columns } = self.grid;
        let (stride, count) = if axis == 0 { (1, columns) } else { (columns, rows) };
        let (first, mut cost) = (cell - stride * usize::from(here[1 - axis]), 0);
        for place in 0..count {
            let other = board[first + place * stride];
            let is_rival = (self.lines[usize::from(other)][axis] == home[axis])
                & (other != self.blank)
                & (other != tile);
            let is_conflict = is_rival & ((other < tile) != (first + place * stride < cell));
            cost += i32::from(is_conflict)
                * (self.conflicts[usize::from(tile)] + self.conflicts[usize::from(other)]);
        }
        cost
    }

    /// The tile in `cell` steps into the blank. Returns the change in cost and in hash.
    #[inline(always)]
    fn step(&self, board: &mut [u16], blank: usize, cell: usize, way: Direction) -> (i32, u64) {
        let (tile, axis) = (board[cell], usize::from(!way.is_vertical()));
        let row = usize::from(tile) * board.len();
        let cost = |cell| self.costs[row + cell] + self.conflicts(board, tile, cell, axis);
        let change = cost(blank) - cost(cell);
        board.swap(blank, cell);
        let hash = |cell| {
            BitSet::<1>::field(BitSet::<1>::field((row + cell + 1) as u64, 0).mixed(), 0).mixed()
        };
        (change, hash(blank) ^ hash(cell))
    }

    /// The moves to the goal, or else to the best board that was seen before the beam got stuck.
    pub(super) fn search(
        &self,
        homes: &[usize],
        width: usize,
        held: usize,
        watch: &Watch,
    ) -> Result<Path, Stop> {
        let (cells, budget) = (homes.len(), Budget::new(watch.table_bytes()));
        budget.take(held + size_of_val(&self.costs[..]))?;
        let start: Vec<u16> = homes.iter().map(|&home| home as u16).collect();
        let blank = start.iter().position(|&tile| tile == self.blank).expect("there is a blank");
        let own_cost = |cell: usize| {
            let conflicts = |axis| self.conflicts(&start, start[cell], cell, axis);
            2 * i64::from(self.costs[homes[cell] * cells + cell])
                + i64::from(conflicts(0) + conflicts(1))
        };
        let cost = ((0..cells).filter(|&cell| cell != blank).map(own_cost).sum::<i64>() / 2) as i32;

        let most = width * if self.slides { self.grid.rows + self.grid.columns } else { 4 };
        let (mut boards, mut next) = (budget.vector(width * cells)?, budget.vector(width * cells)?);
        let (mut layer, mut children) = (budget.vector(most)?, budget.vector::<Candidate>(most)?);
        // Boards that were met lately. To forget one, or mistake one, only changes the beam.
        let mut seen = budget.pages::<u32>((16 * most).next_power_of_two().max(1 << 14))?;
        let (seen_mask, seen) = (seen.len() - 1, &mut seen[..]);
        let mut trail = vec![(0_u32, blank as u16)];
        boards.extend_from_slice(&start);
        layer.push(Candidate { cost, parent: 0, hash: 0, blank: blank as u16, way: None });

        let (mut best, mut stale) = ((cost, 0), 0);
        while best.0 > 0 && stale < 8 * (self.grid.rows + self.grid.columns) && !layer.is_empty() {
            children.clear();
            for (parent, (node, board)) in
                (0..).zip(layer.iter().zip(boards.chunks_exact_mut(cells)))
            {
                if parent % POLL_EVERY == 0 {
                    watch.poll()?;
                }
                self.expand(node, parent, board, |child| {
                    let (slot, tag) =
                        (&mut seen[(child.hash >> 32) as usize & seen_mask], child.hash as u32 | 1);
                    if std::mem::replace(slot, tag) != tag {
                        children.push(child);
                    }
                });
            }
            if children.len() > width {
                children.select_nth_unstable_by_key(width, |child| (child.cost, child.hash));
                children.truncate(width);
            }
            let first = trail.len() - layer.len();
            budget.reserve(&mut trail, children.len())?;
            u32::try_from(trail.len() + children.len()).map_err(|_| Stop::Memory)?;
            next.clear();
            stale += 1;
            for child in &children {
                let (parent, end) = (child.parent as usize, next.len());
                next.extend_from_slice(&boards[parent * cells..][..cells]);
                self.slide(
                    &mut next[end..],
                    layer[parent].blank,
                    child.blank,
                    child.way.expect("a move"),
                );
                if child.cost < best.0 {
                    (best, stale) = ((child.cost, trail.len()), 0);
                }
                trail.push(((first + parent) as u32, child.blank));
            }
            std::mem::swap(&mut boards, &mut next);
            std::mem::swap(&mut layer, &mut children);
        }
        let back = std::iter::successors(Some(best.1), |&node| Some(trail[node].0 as usize));
        let mut path: Path = back.take_while(|&node| node > 0).map(|node| trail[node].1).collect();
        path.reverse();
        Ok(path)
    }

    #[inline(always)]
    fn slide(&self, board: &mut [u16], mut blank: u16, to: u16, way: Direction) {
        while blank != to {
            let cell = self.next[usize::from(blank)][way as usize];
            board.swap(blank.into(), cell.into());
            blank = cell;
        }
    }

    #[inline(always)]
    fn expand(
        &self,
        node: &Candidate,
        parent: u32,
        board: &mut [u16],
        mut visit: impl FnMut(Candidate),
    ) {
        for way in Direction::ALL {
            if node.way == Some(way.opposite()) || self.slides && node.way == Some(way) {
                continue;
            }
            let mut child = Candidate { parent, way: Some(way), ..*node };
            while let cell = self.next[usize::from(child.blank)][way as usize]
                && cell != u16::MAX
            {
                let (cost, hash) = self.step(board, child.blank.into(), cell.into(), way);
                child = Candidate {
                    cost: child.cost + cost,
                    hash: child.hash ^ hash,
                    blank: cell,
                    ..child
                };
                visit(child);
                if !self.slides {
                    break;
                }
            }
            self.slide(board, child.blank, node.blank, way.opposite());
        }
    }
}
