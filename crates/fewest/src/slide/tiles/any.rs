//! Good solutions without a proof: a beam search, and peeling for whatever that leaves.

use super::beam::{Guide, MAX_CELLS};
use super::peel::peel;
use super::solvability::is_even;
use super::{Board, Path};
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;

/// The boards that the first beam looks at in all, which takes about a twentieth of a second.
pub(super) const FIRST_WORK: usize = 500_000;

pub(super) struct Shortener<'a> {
    board: &'a Board,
    slides: bool,
    /// Where each cell's tile is to go.
    homes: Vec<usize>,
    guide: Option<Guide>,
    pub(super) best: Path,
}

impl<'a> Shortener<'a> {
    /// The board must be solvable. It has a first solution at once.
    pub(super) fn new(
        board: &'a Board,
        goal: &Board,
        slides: bool,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        let homes = assign_homes(board, goal);
        let has_guide = board.tiles.len() <= MAX_CELLS && !board.grid.is_line();
        let guide = has_guide.then(|| Guide::new(board.grid, goal.blank(), slides));
        let mut this = Self { board, slides, homes, guide, best: Vec::new() };
        this.best = this.finish(Vec::new(), watch)?;
        Ok(this)
    }

    pub(super) fn can_improve(&self) -> bool {
        self.guide.is_some()
    }

    /// Runs a beam that looks at about `work` boards, beside tables of `held` bytes.
    pub(super) fn improve(&mut self, work: usize, held: usize, watch: &Watch) -> Result<(), Stop> {
        if let Some(guide) = &self.guide {
            let width = (work / self.best.len().max(self.homes.len())).max(1);
            let path = self.finish(guide.search(&self.homes, width, held, watch)?, watch)?;
            if path.len() < self.best.len() {
                self.best = path;
            }
        }
        Ok(())
    }

    /// Solves what a path leaves, and joins the moves that merge or cancel.
    fn finish(&self, mut path: Path, watch: &Watch) -> Result<Path, Stop> {
        let (grid, start) = (self.board.grid, self.board.blank());
        let named = Board { grid, tiles: self.homes.iter().map(|&home| home as u16).collect() };
        let blank = path.last().map_or(start, |&cell| cell.into());
        path.extend(peel(
            grid,
            named.after_from(start, &path).tiles.into_iter().map(usize::from).collect(),
            blank,
            watch,
        )?);
        let mut cells = vec![start as u16];
        for cell in path {
            let is_vertical = |a: u16, b: u16| grid.direction(a.into(), b.into()).is_vertical();
            match cells[..] {
                [.., before, _] if before == cell => _ = cells.pop(),
                [.., before, last]
                    if self.slides && is_vertical(before, last) == is_vertical(last, cell) =>
                {
                    cells.pop();
                    cells.push(cell);
                }
                _ => cells.push(cell),
            }
        }
        Ok(cells.split_off(1))
    }
}

/// Shares the homes out among equal tiles so that the ways are short and the parity is right.
fn assign_homes(board: &Board, goal: &Board) -> Vec<usize> {
    let (grid, mut homes, cells) = (board.grid, board.homes(goal), board.cells_by_tile());
    if grid.is_line() || !board.has_repeats() {
        return homes;
    }
    let growth = |homes: &[usize], (a, b): (usize, usize)| {
        let cost = |cell, home| grid.distance(cell, home).pow(2) as isize;
        cost(a, homes[b]) + cost(b, homes[a]) - cost(a, homes[a]) - cost(b, homes[b])
    };
    // Equal tiles that are far apart in reading order are not compared, so that a huge class is quick.
    let pairs = || {
        let classes = cells.chunk_by(|&a, &b| board.tiles[a] == board.tiles[b]);
        let from = |class: &'_ [usize]| -> Vec<_> {
            let later =
                |first: usize| class[first + 1..].iter().take(128).map(move |&b| (class[first], b));
            (0..class.len()).flat_map(later).collect()
        };
        classes.flat_map(from)
    };
    for _ in 0..4 {
        for pair in pairs() {
            if growth(&homes, pair) < 0 {
                homes.swap(pair.0, pair.1);
            }
        }
    }
    if !is_even(board, &homes) {
        let (a, b) = pairs().min_by_key(|&pair| growth(&homes, pair)).expect("some tile repeats");
        homes.swap(a, b);
    }
    homes
}
