//! Moves as people write them, made on the plain board. Every solution is replayed here.

use std::borrow::Cow;
use std::fmt;

use serde::Serialize;

use super::blocks::{Blocks, WALL, is_lengthwise};
use super::error::{Cause, Error, Field};
use super::grid::Direction;
use super::puzzle::{Pieces, Puzzle};
use super::tiles::Board;
use crate::Status;
use crate::text::{self, excerpt};

/// What counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Metric {
    /// One piece, one cell.
    Steps,
    /// One piece, any distance in a straight line. A tile pushes those between it and the blank.
    Slides,
    /// One piece along any path.
    Moves,
}

/// What a move names.
#[derive(Clone, Copy)]
pub(super) enum Piece {
    /// A tile, and how many of its equals it pushes. `2.2` is the second 2 from the blank.
    Tile(u16, u16),
    Block(char),
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tile(tile, 0) => tile.fmt(f),
            Self::Tile(tile, equals) => write!(f, "{tile}.{}", equals + 1),
            Self::Block(letter) => letter.fmt(f),
        }
    }
}

/// `PIECE:DIRECTIONS`.
pub(super) struct Move {
    pub(super) piece: Piece,
    /// None for a tile that is only named.
    pub(super) ways: Cow<'static, [Direction]>,
}

impl Move {
    /// It allocates nothing, since a large board's solution has millions.
    pub(super) fn one_way(piece: Piece, way: Direction) -> Self {
        let all: &'static [Direction] = &Direction::ALL;
        Self { piece, ways: Cow::Borrowed(&all[way as usize..][..1]) }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.piece.fmt(f)?;
        f.write_str(if self.ways.is_empty() { "" } else { ":" })?;
        self.ways.iter().try_for_each(|way| way.letter().fmt(f))
    }
}

/// The answer of [`Puzzle::verify`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Verdict {
    /// Always [`Status::Exact`].
    pub status: Status,
    /// Whether every move is legal and they reach the goal.
    pub valid: bool,
    /// The moves that could be made, counted in the metric.
    pub length: u64,
    /// The metric.
    pub metric: Metric,
    /// The board that they leave.
    pub result: String,
    /// Why it is not valid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// Makes the moves of a written solution one at a time.
struct Replay {
    puzzle: Puzzle,
    /// For tiles.
    blank: usize,
    length: u64,
}

impl Replay {
    fn new(puzzle: &Puzzle) -> Self {
        let blank = if let Pieces::Tiles(tiles) = &puzzle.pieces { tiles.board.blank() } else { 0 };
        Self { puzzle: puzzle.clone(), blank, length: 0 }
    }

    fn make(&mut self, Move { piece, ways }: &Move) -> Result<(), String> {
        let metric = self.puzzle.metric;
        match (&mut self.puzzle.pieces, *piece) {
            (Pieces::Tiles(tiles), Piece::Tile(tile, equals)) => {
                for way in ways.iter().map(|&way| Some(way)).chain(ways.is_empty().then_some(None))
                {
                    let cell = find_tile(&tiles.board, self.blank, (tile, equals), way, metric)?;
                    tiles.board.slide(std::mem::replace(&mut self.blank, cell), cell);
                    self.length += 1;
                }
            }
            (Pieces::Blocks(Blocks { board, lanes, .. }), Piece::Block(letter)) => {
                let mut after = board.clone();
                for &way in ways.iter() {
                    if *lanes && !is_lengthwise(&board.shape(letter), way) {
                        return Err(format!("{piece} only goes along its length"));
                    }
                    after.step(letter, way).map_err(|obstacle| match obstacle {
                        None => format!("{piece} would leave the board"),
                        Some(WALL) => format!("{piece} would hit a wall"),
                        Some(other) => format!("{piece} would hit {other}"),
                    })?;
                }
                *board = after;
                self.length += match metric {
                    Metric::Steps => ways.len(),
                    Metric::Slides => ways.chunk_by(Direction::eq).count(),
                    Metric::Moves => 1,
                } as u64;
            }
            _ => unreachable!("a move is read or found for its own puzzle"),
        }
        Ok(())
    }

    /// Makes written moves up to the first that cannot be made, and says why not. All are read.
    fn make_all(&mut self, moves: &str) -> Result<Option<String>, Error> {
        let (moves, start, mut fault) = (text::clean(moves), self.puzzle.clone(), None);
        for (number, next) in (1_u64..).zip(start.read_moves(&moves)) {
            let next = next.map_err(|cause| cause.of(Field::Solution))?;
            fault = fault.or_else(|| {
                let why = self.make(&next).err()?;
                Some(format!("Move {number}, {next}, cannot be made: {why}."))
            });
        }
        Ok(fault)
    }

    fn finish(mut self) -> Puzzle {
        if let Pieces::Blocks(blocks) = &mut self.puzzle.pieces {
            *blocks = Blocks::new(blocks.board.clone(), blocks.goal.clone(), blocks.lanes);
        }
        self.puzzle
    }
}

/// `2` is the first 2 from the blank, and `2.2` the second.
fn tile_and_copy(piece: &str) -> Option<(u16, u16)> {
    let (tile, copy) = piece.split_once('.').unwrap_or((piece, "1"));
    Some((tile.parse().ok()?, copy.parse::<u16>().ok()?.checked_sub(1)?))
}

/// The cell of the tile that a move names.
fn find_tile(
    board: &Board,
    blank: usize,
    (tile, equals): (u16, u16),
    way: Option<Direction>,
    metric: Metric,
) -> Result<usize, String> {
    let within = |reach: usize| {
        let ways = Direction::ALL.into_iter().filter(move |&own| way.is_none_or(|way| way == own));
        ways.filter_map(move |way| {
            board
                .grid
                .ray(blank, way.opposite())
                .take(reach)
                .filter(|&cell| board.tiles[cell] == tile)
                .nth(equals.into())
        })
    };
    let mut found = within(if metric == Metric::Slides { usize::MAX } else { 1 });
    match (found.next(), found.next(), way) {
        (Some(cell), None, _) => Ok(cell),
        (Some(_), ..) => Err(format!("more than one {tile} can move, so say which way")),
        _ if within(usize::MAX).next().is_some() => {
            Err(format!("{tile} would push other tiles, which needs the metric slides"))
        }
        (.., Some(way)) => Err(format!("{tile} has no room to go {}", way.word())),
        _ => Err(format!("{tile} is not beside the blank")),
    }
}

impl Puzzle {
    /// Checks that some moves, such as `5:U 8:L`, solve the board. A tile's number alone will do.
    pub fn verify(&self, moves: &str) -> Result<Verdict, Error> {
        let mut replay = Replay::new(self);
        let fault = replay.make_all(moves)?;
        let (length, after) = (replay.length, replay.puzzle);
        let reason =
            fault.or((!after.is_solved()).then(|| "The moves do not reach the goal.".to_owned()));
        let (valid, result) = (reason.is_none(), after.to_string());
        Ok(Verdict { status: Status::Exact, valid, length, metric: self.metric, result, reason })
    }

    /// The puzzle after some moves.
    pub fn after(&self, moves: &str) -> Result<Self, Error> {
        let mut replay = Replay::new(self);
        match replay.make_all(moves)? {
            Some(reason) => Err(Cause::IllegalMove { reason }.of(Field::Solution)),
            None => Ok(replay.finish()),
        }
    }

    /// Every move by one cell that can be made.
    pub fn steps(&self) -> Vec<String> {
        let candidates: Vec<(Piece, Direction)> = match &self.pieces {
            Pieces::Tiles(tiles) => {
                let around = tiles.board.grid.neighbours(tiles.board.blank());
                around
                    .map(|(way, cell)| (Piece::Tile(tiles.board.tiles[cell], 0), way.opposite()))
                    .collect()
            }
            Pieces::Blocks(blocks) => {
                let ways = |letter: char| Direction::ALL.map(|way| (Piece::Block(letter), way));
                blocks.board.letters().into_iter().flat_map(ways).collect()
            }
        };
        let moves = candidates.into_iter().map(|(piece, way)| Move::one_way(piece, way));
        moves
            .filter(|next| Replay::new(self).make(next).is_ok())
            .map(|next| next.to_string())
            .collect()
    }

    /// Replays a solution that an engine has found, shows `visit` the board after each move, and
    /// writes the moves out.
    pub(super) fn replay(&self, moves: &[Move], mut visit: impl FnMut(&Self)) -> Vec<String> {
        let mut replay = Replay::new(self);
        for next in moves {
            replay.make(next).expect("an engine's moves are legal");
            visit(&replay.puzzle);
        }
        assert!(
            replay.puzzle.is_solved() && replay.length == moves.len() as u64,
            "a solution must solve"
        );
        moves.iter().map(Move::to_string).collect()
    }

    fn read_moves(&self, moves: &str) -> impl Iterator<Item = Result<Move, Cause>> {
        let is_separator = |c: char| c.is_whitespace() || ",;\"'[]()".contains(c);
        let words = moves
            .lines()
            .flat_map(move |line| line.split("//").next().unwrap_or_default().split(is_separator));
        // Sorted, since a large board's solution may have millions of moves.
        let tiles =
            if let Pieces::Tiles(tiles) = &self.pieces { tiles.board.sorted() } else { Vec::new() };
        let read = move |word: &str| {
            let not_a_move = || Cause::NotAMove { text: excerpt(word) };
            let (piece, letters) = word.split_once(':').unwrap_or((word, ""));
            let ways: Vec<_> = letters
                .chars()
                .map(Direction::of_letter)
                .collect::<Option<_>>()
                .ok_or_else(not_a_move)?;
            let name = match &self.pieces {
                Pieces::Tiles(_) => {
                    let (tile, equals) = tile_and_copy(piece).ok_or_else(not_a_move)?;
                    let is_tile = tile != 0 && tiles.binary_search(&tile).is_ok();
                    is_tile.then_some(Piece::Tile(tile, equals))
                }
                Pieces::Blocks(blocks) => {
                    let letter: char =
                        piece.parse().ok().filter(|_| !ways.is_empty()).ok_or_else(not_a_move)?;
                    let is_piece = |letter: &char| {
                        letter.is_alphanumeric() && blocks.board.cells.contains(letter)
                    };
                    [letter, letter.to_ascii_uppercase()]
                        .into_iter()
                        .find(is_piece)
                        .map(Piece::Block)
                }
            };
            Ok(Move {
                piece: name.ok_or_else(|| Cause::NoSuchPiece { piece: excerpt(piece) })?,
                ways: ways.into(),
            })
        };
        words.filter(|word| !word.is_empty()).map(read)
    }
}
