//! Shortest solutions for blocks, by breadth-first search.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::Blocks;
use super::best_first::best_first;
use super::graph::BlockGraph;
use crate::Stage;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::runtime::work::Work;
use crate::slide::bitset::{BitSet, with_words};
use crate::slide::breadth_first::{Graph, Layers};
use crate::slide::moves::Metric;
use crate::slide::solve::{BYTES_A_MOVE, Outcome, Wanted};

/// The positions that `any` goes through for a proof, before it heads straight for the goal.
const POSITIONS_FOR_ANY: usize = 1 << 20;

impl Blocks {
    /// Returns the number of positions that were met too.
    pub(in crate::slide) fn solve(
        &self,
        metric: Metric,
        wanted: Wanted,
        watch: &Watch,
    ) -> (Outcome, u64) {
        with_words!(self.placements.len(), W => BlockGraph::<W>::new(self, metric).solve(wanted, watch))
    }
}

impl<const W: usize> BlockGraph<'_, W> {
    fn solve(&self, wanted: Wanted, watch: &Watch) -> (Outcome, u64) {
        let is_any = matches!(wanted, Wanted::Any);
        let (mut lower_bound, mut nodes) = (0, 0);
        let most = if is_any { POSITIONS_FOR_ANY } else { usize::MAX };
        let mut stop = match self.search(wanted, most, (&mut lower_bound, &mut nodes), watch) {
            Ok(outcome) => return (outcome, nodes),
            Err(stop) => Some(stop),
        };
        let mut best = None;
        if matches!(stop, Some(Stop::OutOfReach | Stop::Memory)) {
            match best_first(self, watch) {
                Ok(Ok(path)) => best = Some(self.moves(&path)),
                Ok(Err(states)) => return (impossible(states), nodes),
                Err(later) if is_any => stop = Some(later),
                Err(_) => {}
            }
        }
        if is_any && best.is_some() {
            stop = None;
            if watch.limits.time_limit().is_some() {
                match self.search(wanted, usize::MAX, (&mut lower_bound, &mut nodes), watch) {
                    Ok(outcome) => return (outcome, nodes),
                    Err(later) => stop = Some(later),
                }
            }
        }
        match best {
            Some(best) if best.len() == lower_bound => (Outcome::Shortest(vec![best], None), nodes),
            best => (Outcome::Bounded { best, lower_bound, stop }, nodes),
        }
    }

    fn search(
        &self,
        wanted: Wanted,
        most: usize,
        (lower_bound, nodes): (&mut usize, &mut u64),
        watch: &Watch,
    ) -> Result<Outcome, Stop> {
        let mut layers = Layers::new(self, &[self.start()], true, watch.table_bytes())?;
        layers.stops_when_solved = !matches!(wanted, Wanted::All(_));
        loop {
            *nodes = layers.total() as u64;
            if let Some(node) = layers.solved().next() {
                let first = || Outcome::Shortest(vec![self.moves(&layers.path_to(node))], None);
                let all = if let Wanted::All(count) = wanted {
                    self.all(&layers, count, watch).ok()
                } else {
                    None
                };
                return Ok(all.unwrap_or_else(first));
            }
            *lower_bound = (layers.depth() + 1).max(*lower_bound);
            if layers.total() > most {
                return Err(Stop::OutOfReach);
            } else if !layers.advance(Stage::Search, watch)? {
                return Ok(impossible(layers.total()));
            }
        }
    }

    /// Counts the shortest solutions backwards from the last layer, and lists the first.
    fn all(&self, layers: &Layers<W>, count: usize, watch: &Watch) -> Result<Outcome, Stop> {
        // A table may be half empty and is copied as it grows, and a number has its own memory.
        let entry = 3 * size_of::<(BitSet<W>, BigUint)>() + 32;
        let (mut work, budget) = (Work::unlimited(watch), &layers.budget);
        budget.take(layers.solved().count() * entry)?;
        let solved = layers.solved().map(|node| (node.position, BigUint::from(1_u8)));
        // By distance from the goal: the positions on a shortest solution, with their ways on.
        let mut ways: Vec<FxHashMap<_, _>> = vec![solved.collect()];
        for depth in (0..layers.depth()).rev() {
            let mut near: FxHashMap<_, BigUint> = FxHashMap::default();
            for (&position, onwards) in &ways[ways.len() - 1] {
                let (known, neighbours) = (near.len(), self.neighbours(position));
                work.step(16 * neighbours.len())?;
                neighbours.into_iter().for_each(|next| *near.entry(next).or_default() += onwards);
                budget.take((near.len() - known) * entry)?;
            }
            let mut before = FxHashMap::default();
            for node in layers.layer(depth) {
                work.step(4)?;
                if let Some((position, onwards)) = near.remove_entry(&node.position) {
                    budget.take(entry)?;
                    before.insert(position, onwards);
                }
            }
            budget.give_back((near.len() + before.len()) * entry);
            ways.push(before);
        }
        // Each move also has its own list of directions.
        let count = count.min(budget.left() / ((layers.depth() + 1) * (BYTES_A_MOVE + 32))).max(1);
        let (mut all, mut path, mut stack) = (Vec::new(), Vec::new(), vec![(0, self.start())]);
        while let Some((depth, position)) = stack.pop().filter(|_| all.len() < count) {
            path.truncate(depth);
            path.push(position);
            match layers.depth() - depth {
                0 => {
                    all.push(self.moves(&path));
                    if watch.expired() {
                        break;
                    }
                }
                left => {
                    let onwards = self.neighbours(position).into_iter().rev();
                    stack.extend(
                        onwards
                            .filter(|next| ways[left - 1].contains_key(next))
                            .map(|next| (depth + 1, next)),
                    );
                }
            }
        }
        Ok(Outcome::Shortest(all, ways[layers.depth()].remove(&self.start())))
    }
}

fn impossible(states: usize) -> Outcome {
    let reason = match states {
        1 => "No piece can move, and the board does not meet the goal.".to_owned(),
        _ => format!("Only {states} positions can be reached, and none of them meets the goal."),
    };
    Outcome::Impossible { reason, swap: None, states: Some(states as u64) }
}
