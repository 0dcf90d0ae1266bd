//! Families of Cayley graphs: rows and rings of numbered pieces.

use std::ops::Range;

use crate::perm::puzzle::definition::{Definition, Role};
use crate::perm::puzzle::error::{Error, Limit};
use crate::perm::puzzle::read::{gens, lists};
use crate::perm::space::transform::Transform;

/// A row of pieces with its moves, under construction. Places count from 0, and in the names of moves from 1.
struct Graph {
    definition: Definition,
    size: usize,
}

impl Graph {
    fn new(size: usize, least: usize, twists: usize) -> Result<Self, Error> {
        if size < least {
            return Err(Error::expected(format!("N of at least {least}"), &size.to_string()));
        }
        Ok(Self { definition: lists::one_set(size, twists, None)?, size })
    }

    /// Refuses a family that is too large before any of its moves is made.
    fn with_room_for(self, moves: impl Fn(usize) -> usize) -> Result<Self, Error> {
        Limit::MOVES.check(moves(self.size)).map(|()| self)
    }

    fn add(&mut self, name: &str, edit: impl FnOnce(&mut Transform)) -> Result<(), Error> {
        let mut transform = Transform::identity(self.size);
        edit(&mut transform);
        self.definition.add_move(name, transform, Role::Move).map(drop)
    }

    fn swap(&mut self, name: &str, a: usize, b: usize) -> Result<(), Error> {
        self.add(name, |transform| transform.src.swap(a, b))
    }

    /// Reverses a run, and turns its pieces over if they have two sides.
    fn reverse(&mut self, name: &str, run: Range<usize>) -> Result<(), Error> {
        let twist = self.definition.layout.twists[0] - 1;
        self.add(name, |transform| {
            transform.src[run.clone()].reverse();
            transform.add[run].fill(twist);
        })
    }

    /// Swaps the first `count` pairs of neighbours from place `first` on.
    fn swap_pairs(&mut self, name: &str, first: usize, count: usize) -> Result<(), Error> {
        self.add(name, |transform| {
            transform.src[first..].chunks_exact_mut(2).take(count).for_each(<[_]>::reverse);
        })
    }

    fn shift(&mut self, name: &str, left: usize) -> Result<(), Error> {
        self.add(name, |transform| transform.src.rotate_left(left))
    }
}

pub(super) fn magic_squares() -> Result<Definition, Error> {
    let moves = "A = (1,8)(2,7)(3,6)(4,5)\nB = (1,2,3,4)(5,8,7,6)\nC = (2,3,6,7)";
    Ok(Definition { grid: vec![vec![0, 1, 2, 3], vec![7, 6, 5, 4]], ..gens::read(moves)? })
}

pub(super) fn pancakes(size: usize, burnt: bool) -> Result<Definition, Error> {
    let least = if burnt { 1 } else { 2 };
    let mut row = Graph::new(size, least, 1 + usize::from(burnt))?.with_room_for(|n| n)?;
    (least..=size).try_for_each(|count| row.reverse(&format!("F{count}"), 0..count))?;
    Ok(row.definition)
}

pub(super) fn ring(size: usize, window: usize, both_ways: bool) -> Result<Definition, Error> {
    let mut row = Graph::new(size, 2, 1)?;
    if !(2..=size).contains(&window) {
        return Err(Error::expected(format!("K from 2 to {size}"), &window.to_string()));
    }
    row.shift("L", 1)?;
    if both_ways {
        row.shift("R", size - 1)?;
    }
    row.reverse("X", 0..window)?;
    Ok(row.definition)
}

pub(super) fn neighbour_swaps(size: usize, in_a_ring: bool) -> Result<Definition, Error> {
    let mut row = Graph::new(size, 2, 1)?.with_room_for(|n| n - 1)?;
    for place in 0..size - usize::from(!in_a_ring) {
        row.swap(&format!("S{}", place + 1), place, (place + 1) % size)?;
    }
    Ok(row.definition)
}

pub(super) fn star(size: usize) -> Result<Definition, Error> {
    let mut row = Graph::new(size, 2, 1)?.with_room_for(|n| n - 1)?;
    (1..size).try_for_each(|place| row.swap(&format!("S{}", place + 1), 0, place))?;
    Ok(row.definition)
}

pub(super) fn transpositions(size: usize) -> Result<Definition, Error> {
    let mut row = Graph::new(size, 2, 1)?.with_room_for(|n| n * (n - 1) / 2)?;
    for a in 0..size {
        (a + 1..size).try_for_each(|b| row.swap(&format!("T{}_{}", a + 1, b + 1), a, b))?;
    }
    Ok(row.definition)
}

pub(super) fn reversals(size: usize, signed: bool) -> Result<Definition, Error> {
    let least = if signed { 1 } else { 2 };
    let mut row =
        Graph::new(size, least, 1 + usize::from(signed))?.with_room_for(|n| n * (n - 1) / 2)?;
    for start in 0..size {
        for end in start + least..=size {
            row.reverse(&format!("R{}_{end}", start + 1), start..end)?;
        }
    }
    Ok(row.definition)
}

pub(super) fn rapaport_m1(size: usize) -> Result<Definition, Error> {
    let mut row = Graph::new(size, 2, 1)?.with_room_for(|n| n - 1)?;
    for (letter, first) in [('A', 0), ('B', 1)] {
        for count in 1..=(size - first) / 2 {
            row.swap_pairs(&format!("{letter}{count}"), first, count)?;
        }
    }
    Ok(row.definition)
}

pub(super) fn rapaport_m2(size: usize) -> Result<Definition, Error> {
    let mut row = Graph::new(size, 3, 1)?;
    row.swap("X", 0, 1)?;
    row.swap_pairs("A", 0, size)?;
    row.swap_pairs("B", 1, size)?;
    Ok(row.definition)
}
