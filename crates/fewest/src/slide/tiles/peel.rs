//! A solution for a board of any size, as a person would find it: an outer row or column is put
//! right and left alone, until a 2×2 square remains around the blank's home.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Path;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::runtime::work::Work;
use crate::slide::grid::Grid;
use crate::slide::solve::BYTES_A_MOVE;

/// The steps that take each cell's tile to its home, which must be possible. Up to about 35×35
/// they are found before the clock is first looked at.
pub(super) fn peel(
    grid: Grid,
    homes: Vec<usize>,
    blank: usize,
    watch: &Watch,
) -> Result<Path, Stop> {
    let mut clock = Work::unlimited(watch);
    let home = homes[blank];
    let mut cells = vec![0; homes.len()];
    homes.iter().enumerate().for_each(|(cell, &home)| cells[home] = cell);
    let (locked, visits) = (vec![false; homes.len()], vec![(0, 0); homes.len()]);
    let mut work =
        Peeling { grid, homes, cells, blank, locked, visits, searches: 0, path: Vec::new() };
    if grid.is_line() {
        work.bring_blank(|cell| cell == home, home);
        return Ok(work.path);
    }
    let (mut rows, mut columns) = (0..grid.rows, 0..grid.columns);
    let (home_row, home_column) = grid.row_and_column(home);
    while rows.len() > 2 || columns.len() > 2 {
        let before = work.path.len();
        if rows.len() >= columns.len() {
            let [outer, middle, inner] = take_line(&mut rows, home_row);
            let along = far_end_first(&columns, home_column);
            work.solve_line(
                &along
                    .map(|column| [outer, middle, inner].map(|row| grid.cell(row, column)))
                    .collect::<Vec<_>>(),
            );
        } else {
            let [outer, middle, inner] = take_line(&mut columns, home_column);
            let along = far_end_first(&rows, home_row);
            work.solve_line(
                &along
                    .map(|row| [outer, middle, inner].map(|column| grid.cell(row, column)))
                    .collect::<Vec<_>>(),
            );
        }
        clock.step(work.path.len() - before)?;
        watch.fits((work.path.len() * BYTES_A_MOVE) as f64)?;
    }
    let square: Vec<usize> = (0..grid.cells()).filter(|&cell| !work.locked[cell]).collect();
    let tiles: Vec<usize> = square.iter().copied().filter(|&cell| cell != home).collect();
    work.solve_window(&square, &tiles);
    Ok(work.path)
}

/// Takes the end line that is farther from `home` off a range. Returns it and the next two.
fn take_line(lines: &mut Range<usize>, home: usize) -> [usize; 3] {
    if home - lines.start >= lines.end - 1 - home {
        lines.start += 1;
        [lines.start - 1, lines.start, lines.start + 1]
    } else {
        lines.end -= 1;
        [lines.end, lines.end - 1, lines.end - 2]
    }
}

fn far_end_first(lines: &Range<usize>, home: usize) -> impl Iterator<Item = usize> {
    let (first, last) = (lines.start, lines.end - 1);
    lines
        .clone()
        .map(move |line| if home - first >= last - home { line } else { first + last - line })
}

/// A tile is known by its home.
struct Peeling {
    grid: Grid,
    homes: Vec<usize>,
    cells: Vec<usize>,
    blank: usize,
    locked: Vec<bool>,
    /// By cell: the last search that reached it, and from where.
    visits: Vec<(usize, usize)>,
    searches: usize,
    path: Path,
}

impl Peeling {
    fn step(&mut self, to: usize) {
        self.homes.swap(self.blank, to);
        (self.cells[self.homes[self.blank]], self.cells[self.homes[to]]) = (self.blank, to);
        self.blank = to;
        self.path.push(to as u16);
    }

    /// Takes the blank to the nearest cell that `is_wanted`. From afar it heads straight for
    /// `near`, since a search would cover the board.
    fn bring_blank(&mut self, is_wanted: impl Fn(usize) -> bool, near: usize) {
        while self.grid.distance(self.blank, near) > 3 {
            let distance = |cell| self.grid.distance(cell, near);
            let mut open = self.grid.neighbours(self.blank).filter(|&(_, cell)| !self.locked[cell]);
            match open.find(|&(_, cell)| distance(cell) < distance(self.blank)) {
                Some((_, cell)) => self.step(cell),
                None => break,
            }
        }
        self.searches += 1;
        self.visits[self.blank].0 = self.searches;
        let (mut queue, mut cell) = (VecDeque::new(), self.blank);
        while !is_wanted(cell) {
            for (_, next) in self.grid.neighbours(cell) {
                if !self.locked[next] && self.visits[next].0 != self.searches {
                    self.visits[next] = (self.searches, cell);
                    queue.push_back(next);
                }
            }
            cell = queue.pop_front().expect("the open cells are joined");
        }
        let back = std::iter::successors(Some(cell), |&cell| Some(self.visits[cell].1));
        let way: Vec<usize> = back.take_while(|&cell| cell != self.blank).collect();
        way.into_iter().rev().for_each(|cell| self.step(cell));
    }

    /// Moves a tile towards `target` until it is in one of the cells `enough`.
    fn bring_tile(&mut self, tile: usize, target: usize, enough: &[usize]) {
        while !enough.contains(&self.cells[tile]) {
            let (grid, cell) = (self.grid, self.cells[tile]);
            let is_nearer = |next| grid.distance(next, target) < grid.distance(cell, target);
            self.locked[cell] = true;
            self.bring_blank(|next| grid.distance(next, cell) == 1 && is_nearer(next), cell);
            self.locked[cell] = false;
            self.step(cell);
        }
    }

    /// Each cell of the line comes with the two that lie inwards of it.
    fn solve_line(&mut self, line: &[[usize; 3]]) {
        let (others, &[corner]) = line.split_at(line.len() - 1) else {
            unreachable!("one is left")
        };
        for &[home, ..] in others {
            self.bring_tile(home, home, &[home]);
            self.locked[home] = true;
        }
        // The corner's tile cannot get in without moving the one before it.
        let before = others[others.len() - 1];
        if self.cells[corner[0]] != corner[0] {
            let window = [before, corner].concat();
            self.bring_tile(corner[0], corner[0], &window);
            let cell = self.cells[corner[0]];
            self.locked[cell] = true;
            self.bring_blank(|cell| window.contains(&cell), corner[1]);
            self.locked[cell] = false;
            self.solve_window(&window, &[before[0], corner[0]]);
        }
        self.locked[corner[0]] = true;
    }

    /// Takes some tiles home in the fewest steps within a few cells, which hold them and the blank.
    fn solve_window(&mut self, window: &[usize], tiles: &[usize]) {
        let start: Vec<usize> = tiles.iter().map(|&tile| self.cells[tile]).collect();
        let (mut state, mut queue) = ((start, self.blank), VecDeque::new());
        let mut parents = FxHashMap::from_iter([(state.clone(), None)]);
        while state.0 != tiles {
            for (_, to) in self.grid.neighbours(state.1).filter(|(_, to)| window.contains(to)) {
                let cells = state.0.iter().map(|&cell| if cell == to { state.1 } else { cell });
                let child = (cells.collect(), to);
                parents.entry(child).or_insert_with_key(|child| {
                    queue.push_back(child.clone());
                    Some(state.clone())
                });
            }
            state = queue.pop_front().expect("the tiles can reach their homes");
        }
        let back = std::iter::successors(Some(&state), |state| parents[*state].as_ref());
        let way: Vec<usize> = back.map(|state| state.1).collect();
        way.into_iter().rev().skip(1).for_each(|cell| self.step(cell));
    }
}
