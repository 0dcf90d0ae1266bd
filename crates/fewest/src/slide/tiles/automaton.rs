//! Which moves of the blank are worth trying after which (Taylor and Korf, 1993).
//!
//! Two paths of the blank may leave the same board. If the later one, in order of length and then of
//! letters, is never taken, then the first of the shortest solutions is still found. An automaton
//! recognises such paths wherever they begin. Its states know the blank's cell, so edges need no care.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::pattern_db::MAX_CELLS;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::pages::prefetch;
use crate::runtime::stop::Stop;
use crate::runtime::work::Work;
use crate::slide::grid::{Direction, Grid};

/// A state is the place of its first transition times this, plus their number. So they are one
/// cache miss away. A board has at most 6 million of them, and 293 from one state.
const MAX_MOVES: usize = 512;

#[derive(Clone, Copy, Default)]
pub(super) struct Transition {
    pub(super) state: u32,
    /// Where the blank goes.
    pub(super) cell: u32,
}

pub(super) struct Automaton {
    /// By the blank's cell.
    starts: Vec<u32>,
    transitions: Vec<Transition>,
}

impl Automaton {
    /// It leaves out only steps straight back, and so keeps every shortest solution.
    pub(super) fn plain(grid: Grid, slides: bool, watch: &Watch) -> Result<Self, Stop> {
        if slides {
            // The transitions are copied as they grow, and the search needs some memory too.
            let transitions = 2 * grid.cells() * (grid.rows + grid.columns);
            watch.fits((3 * transitions * size_of::<Transition>()) as f64)?;
            return Ok(Self::for_slides(grid));
        }
        let back = |way: Direction| Path(1 << 4 | (way as u64) << 2 | way.opposite() as u64);
        let from = |start| grid.neighbours(start).map(move |(way, _)| (start, back(way)));
        Ok(Self::for_steps(grid, (0..grid.cells()).flat_map(from).collect()))
    }

    /// In steps it leaves out the needless paths of up to `length` steps, or as many as can be
    /// found in so many bytes. The board may have [`MAX_CELLS`].
    pub(super) fn new(
        grid: Grid,
        slides: bool,
        length: usize,
        bytes: usize,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        if slides || length <= 2 {
            return Self::plain(grid, slides, watch);
        }
        match needless_paths(grid, length, bytes, watch) {
            Err(Stop::Memory) => Self::new(grid, slides, length - 2, bytes, watch),
            paths => Ok(Self::for_steps(grid, paths?)),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.transitions[..])
    }

    /// Slides go across and up or down in turn.
    fn for_slides(grid: Grid) -> Self {
        let cells = grid.cells();
        Self::from_fn(cells, 3 * cells, |state| {
            let (barred, cell) = (state / cells, state % cells);
            let axis = |way: Direction| 1 + usize::from(way.is_vertical());
            let ways = Direction::ALL.into_iter().filter(|&way| axis(way) != barred);
            let slides = |way| grid.ray(cell, way).map(move |to| (axis(way) * cells + to, to));
            ways.flat_map(slides).collect()
        })
    }

    fn for_steps(grid: Grid, needless: Vec<(usize, Path)>) -> Self {
        // A trie of the needless paths, with a root for each cell, is completed as by Aho and
        // Corasick. `NONE` is an edge that the trie lacks, and `BARRED` ends a path.
        const NONE: usize = usize::MAX;
        const BARRED: usize = usize::MAX - 1;
        let mut next = vec![[NONE; 4]; grid.cells()];
        let mut cell_of: Vec<usize> = (0..grid.cells()).collect();
        for (start, path) in needless {
            let mut state = start;
            for way in path.ways().take(path.length() - 1) {
                if next[state][way as usize] == NONE {
                    next[state][way as usize] = next.len();
                    next.push([NONE; 4]);
                    cell_of.extend(grid.step(cell_of[state], way));
                }
                state = next[state][way as usize];
            }
            next[state][path.last() as usize] = BARRED;
        }
        let mut queue: VecDeque<_> = (0..grid.cells()).map(|root| (root, None::<usize>)).collect();
        while let Some((state, suffix)) = queue.pop_front() {
            for (way, cell) in grid.neighbours(cell_of[state]) {
                let shorter = suffix.map_or(cell, |suffix| next[suffix][way as usize]);
                match next[state][way as usize] {
                    NONE => next[state][way as usize] = shorter,
                    BARRED => {}
                    child => queue.push_back((child, Some(shorter))),
                }
            }
        }
        Self::from_fn(grid.cells(), next.len(), |state| {
            next[state].iter().filter(|&&to| to < BARRED).map(|&to| (to, cell_of[to])).collect()
        })
    }

    /// The states are numbered from 0, and the first ones are the starts.
    fn from_fn(cells: usize, states: usize, moves: impl Fn(usize) -> Vec<(usize, usize)>) -> Self {
        let (mut starts, mut transitions) = (Vec::new(), Vec::new());
        for state in 0..states {
            let transition = |(state, cell)| Transition { state: state as u32, cell: cell as u32 };
            let own = moves(state);
            starts.push((transitions.len() * MAX_MOVES + own.len()) as u32);
            transitions.extend(own.into_iter().map(transition));
        }
        transitions.iter_mut().for_each(|next| next.state = starts[next.state as usize]);
        Self { starts: starts[..cells].to_vec(), transitions }
    }

    pub(super) fn start(&self, blank: usize) -> u32 {
        self.starts[blank]
    }

    #[inline(always)]
    pub(super) fn moves(&self, state: u32) -> &[Transition] {
        &self.transitions[state as usize / MAX_MOVES..][..state as usize % MAX_MOVES]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, state: u32) {
        prefetch(&self.transitions, state as usize / MAX_MOVES);
    }
}

/// Two bits for each step, the last one lowest, under a leading 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Path(u64);

impl Path {
    fn length(self) -> usize {
        self.0.ilog2() as usize / 2
    }

    fn last(self) -> Direction {
        Direction::ALL[self.0 as usize & 3]
    }

    fn ways(self) -> impl Iterator<Item = Direction> {
        (0..self.length()).rev().map(move |back| Self(self.0 >> (2 * back)).last())
    }

    fn suffix(self, length: usize) -> Self {
        Self(1 << (2 * length) | self.0 & ((1 << (2 * length)) - 1))
    }
}

/// The needless paths that have no needless part, each with the cell where it starts.
fn needless_paths(
    grid: Grid,
    length: usize,
    bytes: usize,
    watch: &Watch,
) -> Result<Vec<(usize, Path)>, Stop> {
    // A board is in the set and perhaps in the queue, and both are copied as they grow.
    const BYTES_A_BOARD: usize = 6 * MAX_CELLS;
    let mut work = Work::unlimited(watch);
    // By the cell where they end.
    let mut needless = FxHashSet::default();
    let (mut found, mut seen, mut queue) = (Vec::new(), FxHashSet::default(), VecDeque::new());
    for start in 0..grid.cells() {
        let budget = Budget::new(bytes.saturating_sub(found.len() * BYTES_A_BOARD / 2));
        // Each cell holds the cell that its tile began in.
        let first: [u8; MAX_CELLS] = std::array::from_fn(|cell| cell as u8);
        seen.clear();
        seen.insert(first);
        queue.push_back((Path(1), start, first));
        while let Some((path, blank, mut board)) = queue.pop_front() {
            for (way, cell) in grid.neighbours(blank) {
                // A longer path that ends in a step straight back has that as a needless part.
                if path.length() > 1 && way == path.last().opposite() {
                    continue;
                }
                work.step(MAX_CELLS).and_then(|()| budget.take(BYTES_A_BOARD))?;
                let longer = Path(path.0 << 2 | way as u64);
                board.swap(blank, cell);
                if !seen.insert(board) {
                    needless.insert((cell, longer));
                    found.push((start, cell, longer));
                } else if longer.length() < length {
                    queue.push_back((longer, cell, board));
                }
                board.swap(blank, cell);
            }
        }
    }
    let is_least = |&(_, end, path): &(usize, usize, Path)| {
        (2..path.length()).all(|length| !needless.contains(&(end, path.suffix(length))))
    };
    Ok(found.into_iter().filter(is_least).map(|(start, _, path)| (start, path)).collect())
}
