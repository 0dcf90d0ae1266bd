//! Sharing the time between the search for a proof and the search for a good solution.

use super::any::{FIRST_WORK, Shortener};
use super::crossings::Crossings;
use super::ida_star::{Heuristic, IdaStar};
use super::pattern_db::{NODES_A_SECOND, Shelf};
use super::solvability::Obstacle;
use super::{Path, Tiles};
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::slide::moves::{Move, Piece};
use crate::slide::solve::{BYTES_A_MOVE, Outcome, Wanted};
use crate::{Limits, Progress, Stage};

/// The nodes that `any` spends on a proof, which is enough for a board of ten cells.
const NODES_FOR_ANY: u64 = 150_000;
/// On a larger board than this, an iteration may take for ever with no warning from the one before.
const MAX_PREDICTABLE_CELLS: usize = 25;
const NODES_BEFORE_GIVING_UP: u64 = 20_000_000;
/// No proof closes a wider gap, in steps, between the bound and a beam's solution.
const WIDEST_GAP: usize = 70;

impl Tiles {
    /// Returns the nodes too.
    pub(in crate::slide) fn solve(
        &self,
        slides: bool,
        wanted: Wanted,
        shelf: &Shelf,
        watch: &Watch,
    ) -> (Outcome, u64) {
        if let Some(Obstacle { reason, swap }) = self.board.obstacle(&self.goal) {
            return (
                Outcome::Impossible { reason: reason + self.other_goal(), swap, states: None },
                0,
            );
        }
        if self.board.grid.is_line() {
            let outcome = match Shortener::new(&self.board, &self.goal, slides, watch) {
                Ok(only) => Outcome::Shortest(vec![self.moves(&only.best)], Some(1_u8.into())),
                Err(stop) => Outcome::Bounded { best: None, lower_bound: 0, stop: Some(stop) },
            };
            return (outcome, 0);
        }
        let mut search = IdaStar::new(&self.board, &self.goal, slides, shelf);
        let (mut shortener, mut beams) = (None, 0);
        let limit = if let Wanted::All(count) = wanted { count } else { 1 };
        let (is_any, has_time) =
            (matches!(wanted, Wanted::Any), watch.limits.time_limit().is_some());
        let mut allowance = match self.board.tiles.len() {
            _ if is_any => NODES_FOR_ANY,
            ..=MAX_PREDICTABLE_CELLS => u64::MAX,
            _ => NODES_BEFORE_GIVING_UP,
        };
        let stop = loop {
            // One more than is listed shows that the list is not complete.
            let (mut found, stop) = search.run(
                if limit == 1 && !matches!(wanted, Wanted::All(_)) { 1 } else { limit + 1 },
                allowance,
                watch,
            );
            if !found.is_empty() {
                let number = (stop.is_none() && found.len() <= limit).then(|| found.len().into());
                let each = (found[0].len() * BYTES_A_MOVE).max(1);
                let room = || watch.table_bytes().saturating_sub(shelf.bytes());
                found.truncate(if limit == 1 { 1 } else { limit.min(room() / each).max(1) });
                return (
                    Outcome::Shortest(found.iter().map(|path| self.moves(path)).collect(), number),
                    search.nodes,
                );
            }
            let first = || Shortener::new(&self.board, &self.goal, slides, watch);
            let shortener = match shortener.get_or_insert_with(first) {
                Ok(shortener) => shortener,
                Err(later) => break stop.filter(|&stop| stop != Stop::OutOfReach).or(Some(*later)),
            };
            if beams == 0 && stop != Some(Stop::Cancelled) {
                // The first beam is so quick that it may overrun the time limit.
                let limits = Limits::default().with_memory(watch.limits.memory());
                beams += usize::from(
                    shortener.improve(FIRST_WORK, shelf.bytes(), &limits.watch()).is_ok(),
                );
            }
            if stop != Some(Stop::OutOfReach) || allowance == u64::MAX {
                break stop;
            }
            let gap = shortener.best.len() - search.bound;
            let is_provable = gap <= WIDEST_GAP >> usize::from(slides);
            if is_any && (gap == 0 || !has_time) {
                break None;
            } else if is_provable && !is_any {
                allowance = u64::MAX;
            } else if !has_time || !shortener.can_improve() {
                break stop.filter(|_| !is_any);
            } else {
                let work = FIRST_WORK.saturating_mul(1 << beams.min(30));
                let progress = Progress::new(Stage::Search);
                let (best, lower_bound) =
                    (Some(shortener.best.len() as u64), Some(search.bound as u64));
                watch.report(|| Progress { best, lower_bound, ..progress });
                match shortener.improve(work, shelf.bytes(), watch) {
                    Err(Stop::Memory) if is_provable => allowance = u64::MAX,
                    Err(stop) => break Some(stop),
                    Ok(()) => allowance = if is_provable { work as u64 } else { 0 },
                }
                beams += 1;
            }
        };
        let best = shortener.and_then(Result::ok).map(|shortener| self.moves(&shortener.best));
        let outcome = match best {
            Some(best) if best.len() == search.bound => Outcome::Shortest(vec![best], None),
            best => Outcome::Bounded { best, lower_bound: search.bound, stop },
        };
        (outcome, search.nodes)
    }

    /// A lower bound that takes no search.
    pub(in crate::slide) fn lower_bound(&self, slides: bool) -> usize {
        Crossings { goal: &self.goal, slides }.estimate(&self.board)
    }

    /// A list of numbers does not say where its blank belongs, so a refusal may be a wrong guess.
    fn other_goal(&self) -> &'static str {
        let mut other = self.goal.clone();
        other.tiles.rotate_right(1);
        let is_blank_last = other.tiles.iter().copied().eq(0..other.tiles.len() as u16);
        if is_blank_last && self.board.can_reach(&other) {
            " As it is, it can reach the goal blank-first."
        } else {
            ""
        }
    }

    fn moves(&self, path: &Path) -> Vec<Move> {
        let (mut board, mut blank) = (self.board.clone(), self.board.blank());
        let moves = path.iter().map(|&cell| {
            let (cell, grid) = (usize::from(cell), board.grid);
            let (tile, way) = (board.tiles[cell], grid.direction(blank, cell));
            let pushed = grid.ray(blank, way).take_while(|&other| other != cell);
            let equals = pushed.filter(|&other| board.tiles[other] == tile).count();
            board.slide(std::mem::replace(&mut blank, cell), cell);
            Move::one_way(Piece::Tile(tile, equals as u16), way.opposite())
        });
        moves.collect()
    }
}

impl IdaStar<'_> {
    /// Iterates until it has solutions, or would pass `allowance` more nodes, or has a limit.
    pub(super) fn run(
        &mut self,
        wanted: usize,
        allowance: u64,
        watch: &Watch,
    ) -> (Vec<Path>, Option<Stop>) {
        let end = self.nodes.saturating_add(allowance);
        loop {
            let left = end.saturating_sub(self.nodes);
            if self.expected >= left as f64 {
                return (Vec::new(), Some(Stop::OutOfReach));
            }
            if let Err(stop) = self.prepare(watch).and_then(|()| watch.poll()) {
                return (Vec::new(), Some(stop));
            }
            let hour = 3600.0 * NODES_A_SECOND * watch.limits.threads() as f64;
            if self.expected > hour && watch.limits.time_limit().is_none() {
                return (Vec::new(), Some(Stop::OutOfReach));
            }
            let (found, stop) = self.iterate(wanted, left, watch);
            if !found.is_empty() || stop.is_some() {
                return (found, stop);
            }
        }
    }
}
