//! Random solvable boards, and levels of an exact length.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::bitset::{BitSet, MAX_BITS, with_words};
use super::blocks::{BlockGraph, Layout};
use super::breadth_first::{Graph, Layers, Node};
use super::error::{Cause, Error, Field};
use super::explore::{Reach, count, exhaust, with_graph};
use super::puzzle::{Pieces, Puzzle};
use super::rules::{Game, Rules};
use super::solve::Solver;
use super::tiles::TileGraph;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::runtime::work::Work;
use crate::{Limits, Stage, Status};

/// Tiles are drawn from a breadth-first search if it needs no more positions: all of 2×5.
const MOST_TILE_POSITIONS: usize = 1_900_000;
/// A random layout with more positions is too open to be hard, and slow to count.
const MOST_LAYOUT_POSITIONS: usize = 100_000;
/// With no time limit, the layouts that are tried without finding a harder one.
const PATIENCE: usize = 4000;
/// The most boards that are kept for a series. A longer one goes round again.
const MOST_DRAWN: usize = 100_000;

/// What is wanted of [`Solver::scramble`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Series {
    /// The same seed gives the same boards.
    pub seed: u64,
    /// How many.
    pub count: u64,
    /// The length that each one's shortest solution must have.
    pub length: Option<u64>,
}

/// One board of [`Solver::scramble`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Scramble {
    /// [`Status::Exact`] with a board, [`Status::Impossible`] if there is none, or
    /// [`Status::Bounded`] if none was found.
    pub status: Status,
    /// The board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
    /// The length of its shortest solution, proved, if one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// Why there is no board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) enum NoBoard {
    Stopped(Stop),
    Unsolvable,
    /// No board needs more than this.
    AtMost(usize),
    /// The hardest that was found needs this.
    StuckAt(usize),
}

impl From<Stop> for NoBoard {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl Scramble {
    fn new(board: Result<String, NoBoard>, length: Option<u64>) -> Self {
        let (status, reason) = match board {
            Ok(board) => {
                return Self { status: Status::Exact, board: Some(board), length, reason: None };
            }
            Err(NoBoard::Stopped(stop)) => (Status::Bounded, stop.reason()),
            Err(NoBoard::Unsolvable) => (
                Status::Impossible,
                "The board cannot be solved, nor can any that it leads to.".to_owned(),
            ),
            Err(NoBoard::AtMost(most)) => {
                (Status::Impossible, format!("The hardest of these boards has length {most}."))
            }
            Err(NoBoard::StuckAt(most)) => {
                (Status::Bounded, format!("The hardest board that was found has length {most}."))
            }
        };
        Self { status, board: None, length: None, reason: Some(reason) }
    }
}

/// Up to `wanted` different positions, drawn evenly from those that can be reached from the graph's
/// start and need `length` moves or, with no length, any but none.
fn draw<const W: usize>(
    graph: &dyn Graph<W>,
    (length, wanted): (Option<usize>, usize),
    positions: usize,
    random: &mut ChaCha8Rng,
    watch: &Watch,
) -> Result<Vec<String>, NoBoard> {
    let (reach, (mask, goal)) = (Reach { positions, ..Reach::ALL }, graph.goal());
    let solved = if mask == !BitSet::EMPTY {
        vec![goal]
    } else {
        count(graph, (reach, 0), &mut Vec::new(), watch)?.0
    };
    if solved.is_empty() {
        return Err(NoBoard::Unsolvable);
    }
    let mut layers = Layers::new(graph, &solved, length.is_none(), watch.table_bytes())?;
    let mut depths = match length {
        Some(length) => length..=length,
        None => exhaust(&mut layers, reach, watch, |_| Ok(()))
            .map(|()| layers.depth().min(1)..=layers.depth())?,
    };
    while layers.depth() < *depths.end() {
        if layers.total() > positions {
            return Err(Stop::Memory.into());
        } else if !layers.advance(Stage::Count, watch)? {
            return Err(NoBoard::AtMost(layers.depth()));
        }
    }
    let sizes = depths.clone().map(|depth| layers.layer(depth).len());
    let mut pool = layers.budget.vector::<&Node<W>>(sizes.sum())?;
    pool.extend(depths.by_ref().flat_map(|depth| layers.layer(depth)));
    let (mut drawn, mut work) = (Vec::new(), Work::unlimited(watch));
    // From the front, so that a longer series begins with the same boards.
    for place in 0..wanted.min(pool.len()) {
        let other = random.random_range(place as u64..pool.len() as u64) as usize;
        pool.swap(place, other);
        let board = graph.text(pool[place].position);
        work.step(board.len())?;
        if layers.budget.take(board.capacity() + 3 * size_of::<String>()).is_err() && place > 0 {
            break;
        }
        drawn.push(board);
    }
    Ok(drawn)
}

impl Rules {
    /// A board of new pieces. They are changed a few at a time, and kept unless that makes the
    /// hardest start easier, until some start needs `length` moves.
    fn new_level(
        &self,
        first: Layout,
        length: Option<usize>,
        random: &mut ChaCha8Rng,
        watch: &Watch,
    ) -> Result<String, NoBoard> {
        let (mut layout, mut reached, mut highest, mut tries) = (first, 0, 0, 0);
        loop {
            watch.poll()?;
            tries += 1;
            if tries > PATIENCE && watch.limits.time_limit().is_none() {
                return Err(NoBoard::StuckAt(highest));
            }
            let changed = layout.changed(random);
            let Ok(puzzle) = self.blocks(changed.board.clone()) else { continue };
            let drawn = with_graph!(puzzle, graph => draw(graph, (length, 1), MOST_LAYOUT_POSITIONS, random, watch));
            match drawn {
                Ok(mut boards) => {
                    let board = boards.swap_remove(0);
                    if length.is_some() || self.read(&board).is_ok_and(|puzzle| !puzzle.is_solved())
                    {
                        return Ok(board);
                    }
                }
                // Now and then a step down leads off a peak.
                Err(NoBoard::AtMost(most)) if most + tries / 100 % 4 * 2 >= reached => {
                    (layout, reached) = (changed, most)
                }
                Err(_) => {}
            }
            if reached > highest {
                (highest, tries) = (reached, 0);
            }
        }
    }
}

impl Solver {
    /// Makes a series of solvable boards, for as long as `emit` wants more.
    ///
    /// Tiles have the size of the board `like`. Blocks are positions that can be reached from it.
    /// With no such board, Klotski and Rush Hour get new pieces.
    pub fn scramble(
        &self,
        rules: &Rules,
        like: Option<&Puzzle>,
        &Series { seed, count, length }: &Series,
        limits: &Limits,
        emit: &mut dyn FnMut(Scramble) -> bool,
    ) -> Result<(), Error> {
        let moves = length.map(|length| usize::try_from(length).unwrap_or(usize::MAX));
        let mut series =
            |make: &mut dyn FnMut(u64, &mut ChaCha8Rng, &Watch) -> Result<String, NoBoard>| {
                for index in 0..count {
                    let mut random = ChaCha8Rng::seed_from_u64(seed);
                    random.set_stream(index);
                    let board = make(index, &mut random, &limits.watch());
                    if board.is_err() | !emit(Scramble::new(board, length)) {
                        break;
                    }
                }
            };
        let Some(puzzle) = like else {
            let grid = rules.size.map(|(size, _)| size).or(rules.game.usual_size());
            let grid = grid.filter(|_| rules.game != Game::Tiles && rules.has_usual_goal());
            let layout = |random: &mut ChaCha8Rng| Layout::new(rules.game, grid?, random);
            let trial = layout(&mut ChaCha8Rng::seed_from_u64(seed))
                .ok_or(Cause::NeedsBoard.of(Field::Board))?;
            rules.read(&trial.board.to_string())?;
            series(&mut |_, random, watch| {
                rules.new_level(
                    layout(random).unwrap_or_else(|| trial.clone()),
                    moves,
                    random,
                    watch,
                )
            });
            return Ok(());
        };

        let (wanted, random) =
            ((moves, count.min(MOST_DRAWN as u64) as usize), &mut ChaCha8Rng::seed_from_u64(seed));
        let from_pool = |pool: &Result<Vec<String>, NoBoard>, index: u64| {
            pool.as_ref()
                .map(|pool| pool[(index % pool.len() as u64) as usize].clone())
                .map_err(|&why| why)
        };
        let most = if puzzle.game == Game::Tiles { MOST_TILE_POSITIONS } else { usize::MAX };
        let pool = match &puzzle.pieces {
            Pieces::Tiles(tiles) if moves.is_none() || tiles.bits() > MAX_BITS => {
                Err(Stop::Memory.into())
            }
            _ => with_graph!(puzzle, graph => draw(graph, wanted, most, random, &limits.watch())),
        };
        series(&mut |index, random, watch| match (&puzzle.pieces, &pool, moves) {
            (Pieces::Tiles(tiles), _, None) => Ok(tiles.goal.shuffled(random).to_string()),
            (Pieces::Tiles(tiles), Err(NoBoard::Stopped(Stop::Memory)), Some(moves)) => {
                Ok(tiles.goal.needing(moves, puzzle.slides(), &self.0, random, watch)?.to_string())
            }
            _ => from_pool(&pool, index),
        });
        Ok(())
    }
}
