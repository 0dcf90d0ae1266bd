//! What presses do to a board. This is the plain move code that every answer is replayed through.

use std::convert::Infallible;

use rustc_hash::FxHashSet;

use super::bits;
use super::board::Shape;
use super::error::{Cause, Error, Field};
use super::input::{MAX_CELLS, MAX_LINKS, within};
use super::ring::{Ring, Vector};

const PLUS: [(i16, i16); 5] = [(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)];

/// The cells that each button changes.
#[derive(Debug)]
pub(super) enum Effects {
    /// A button on each cell, with these offsets in reading order.
    Stencil { offsets: Vec<(i16, i16)>, torus: bool },
    /// A button on each cell, for its whole row and column.
    RowCol,
    /// Each button's distinct cells, rising. With `on_board`, button i lies on place i.
    Buttons { lists: Vec<Vec<u32>>, on_board: bool },
}

impl Effects {
    /// Whether this is classic Lights Out on some rectangle, which is solved a row at a time.
    pub(super) fn is_plain_plus(&self, shape: &Shape, ring: Ring) -> bool {
        let plus = matches!(self, Self::Stencil { offsets, torus: false } if *offsets == PLUS);
        plus && ring.is_binary() && shape.holes.is_none()
    }

    /// The outline of the buttons.
    pub(super) fn panel(&self, shape: &Shape) -> Shape {
        match self {
            Self::Buttons { lists, on_board: false } => Shape::full(1, lists.len()),
            _ => shape.clone(),
        }
    }

    /// The most cells that one press changes, or more.
    pub(super) fn reach(&self, shape: &Shape) -> usize {
        match self {
            Self::Stencil { offsets, .. } => offsets.len(),
            Self::RowCol => shape.rows + shape.columns - 1,
            Self::Buttons { lists, .. } => lists.iter().map(Vec::len).max().unwrap_or(0),
        }
    }

    /// The size of the equations that describe the effects, or more.
    pub(super) fn links(&self, shape: &Shape) -> usize {
        match self {
            Self::Stencil { offsets, .. } => shape.places().saturating_mul(offsets.len()),
            Self::RowCol => shape.places().saturating_mul(5),
            Self::Buttons { lists, .. } => lists.iter().map(Vec::len).sum(),
        }
    }

    /// Checks that a board is within the limits and has every cell that a button names.
    pub(super) fn check(&self, shape: &Shape, ring: Ring) -> Result<(), Error> {
        if self.is_plain_plus(shape, ring) {
            return Ok(());
        }
        within(shape.places(), MAX_CELLS, "cells for these rules")
            .and_then(|()| within(self.links(shape), MAX_LINKS, "for cells times stencil size"))
            .map_err(|cause| cause.of(Field::Board))?;
        let Self::Buttons { lists, .. } = self else { return Ok(()) };
        let last = shape.places() - 1;
        for (button, cells) in lists.iter().enumerate() {
            for cell in cells.iter().map(|&cell| cell as usize) {
                if cell > last {
                    return Err(Cause::MissingCell { button, cell, last }.of(Field::Buttons));
                } else if shape.is_hole(cell) {
                    return Err(Cause::ButtonOnHole { button, cell }.of(Field::Buttons));
                }
            }
        }
        Ok(())
    }

    /// Calls `link(button, cell)` once for each cell that each button changes.
    pub(super) fn for_each_link(&self, shape: &Shape, mut link: impl FnMut(usize, usize)) {
        let Ok(()) = self.try_for_each_link::<Infallible>(shape, |button, cell| {
            link(button, cell);
            Ok(())
        });
    }

    /// The same, until `link` fails.
    pub(super) fn try_for_each_link<E>(
        &self,
        shape: &Shape,
        mut link: impl FnMut(usize, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let (rows, columns) = (shape.rows as isize, shape.columns as isize);
        let (offsets, torus): (Vec<_>, _) = match self {
            // A stencil may be far larger than the board, so only what differs there is listed.
            Self::Stencil { offsets, torus: false } => {
                let all = offsets.iter().map(|&(r, c)| (isize::from(r), isize::from(c)));
                (all.filter(|(r, c)| r.abs() < rows && c.abs() < columns).collect(), false)
            }
            // On a narrow torus two offsets can meet, and their cell changes only once.
            Self::Stencil { offsets, torus: true } => {
                let fold = |at: i16, side: isize| i32::from(at).rem_euclid(side as i32) as isize;
                let mut distinct = FxHashSet::default();
                for &(r, c) in offsets {
                    distinct.insert((fold(r, rows), fold(c, columns)));
                }
                let mut distinct = Vec::from_iter(distinct);
                distinct.sort_unstable();
                (distinct, true)
            }
            Self::RowCol => {
                let row = (0..columns).map(|column| (0, column));
                (row.chain((1..rows).map(|row| (row, 0))).collect(), true)
            }
            Self::Buttons { lists, .. } => {
                for (button, cells) in lists.iter().enumerate() {
                    cells.iter().try_for_each(|&cell| link(button, cell as usize))?;
                }
                return Ok(());
            }
        };
        let wrap = |at: isize, side: isize| if torus && at >= side { at - side } else { at };
        for button in shape.cells() {
            let (row, column) = shape.row_and_column(button);
            for (down, right) in &offsets {
                let row = wrap(row as isize + down, rows);
                let column = wrap(column as isize + right, columns);
                if (0..rows).contains(&row) && (0..columns).contains(&column) {
                    let cell = (row * columns + column) as usize;
                    if !shape.is_hole(cell) {
                        link(button, cell)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// What these presses add to each cell.
    pub(super) fn change(&self, shape: &Shape, ring: Ring, presses: &[u64]) -> Vector {
        self.symmetric_product(shape, ring, presses).unwrap_or_else(|| {
            let mut sums = vec![0; shape.places()];
            self.for_each_link(shape, |button, cell| {
                add_to(&mut sums[cell], presses, button, ring)
            });
            ring.pack(sums.into_iter())
        })
    }

    /// What each button adds to the sum of the cells, weighted by `weights`.
    pub(super) fn weigh(&self, shape: &Shape, ring: Ring, weights: &[u64]) -> Vector {
        self.symmetric_product(shape, ring, weights).unwrap_or_else(|| {
            let mut sums = vec![0; self.panel(shape).places()];
            self.for_each_link(shape, |button, cell| {
                add_to(&mut sums[button], weights, cell, ring)
            });
            ring.pack(sums.into_iter())
        })
    }

    /// Shortcuts for the two kinds of puzzle that have too many links to follow one by one. In
    /// both, a changes b exactly when b changes a, so one product serves presses and weights.
    fn symmetric_product(&self, shape: &Shape, ring: Ring, values: &[u64]) -> Option<Vector> {
        if self.is_plain_plus(shape, ring) {
            Some(plus_product(shape, values))
        } else {
            matches!(self, Self::RowCol).then(|| row_col_product(shape, ring, values))
        }
    }
}

#[inline]
fn add_to(sum: &mut u32, values: &[u64], index: usize, ring: Ring) {
    *sum += ring.get(values, index);
    *sum -= if *sum >= ring.k { ring.k } else { 0 };
}

fn plus_product(shape: &Shape, values: &[u64]) -> Vector {
    let (rows, columns) = shape.size();
    let mut product = vec![0; values.len()];
    let mut row = vec![0; columns.div_ceil(64)];
    let mut beside = row.clone();
    for index in 0..rows {
        bits::copy_from(&mut row, values, index * columns, columns);
        beside.fill(0);
        bits::xor_neighbours(&mut beside, &row, columns);
        bits::xor_at(&mut product, index * columns, &beside);
        for near in index.saturating_sub(1)..rows.min(index + 2) {
            bits::xor_at(&mut product, near * columns, &row);
        }
    }
    product
}

fn row_col_product(shape: &Shape, ring: Ring, values: &[u64]) -> Vector {
    let (mut rows, mut columns) = (vec![0; shape.rows], vec![0; shape.columns]);
    for cell in shape.cells() {
        let (row, column) = shape.row_and_column(cell);
        add_to(&mut rows[row], values, cell, ring);
        add_to(&mut columns[column], values, cell, ring);
    }
    let mut product = ring.zero(shape.places());
    for cell in shape.cells() {
        let (row, column) = shape.row_and_column(cell);
        let counted_twice = ring.negate(ring.get(values, cell));
        ring.set(&mut product, cell, (rows[row] + columns[column] + counted_twice) % ring.k);
    }
    product
}
