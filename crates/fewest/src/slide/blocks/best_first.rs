//! A solution for a board that has too many positions to go through. The search looks first where
//! the goal's pieces are near their places and have little in their way. Most moves change neither,
//! so a position is put last unless some piece in it lies where none has lain at that estimate
//! (best-first width search, Lipovetzky and Geffner, 2017).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::BlockGraph;
use super::placements::Placements;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::slide::bitset::BitSet;
use crate::slide::breadth_first::Graph;

/// A step of a goal piece counts for more than the pieces that are usually in the way of the next.
const FOR_A_STEP: usize = 4;

/// A move from a position that was taken up. The least comes first.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    is_stale: bool,
    cost: u16,
    moves: u32,
    parent: u32,
    from: u16,
    to: u16,
}

/// The steps from each placement to `goal`, on an empty board.
fn distances(placements: &Placements, goal: usize) -> Vec<Option<usize>> {
    let (mut distances, mut queue) = (vec![None; placements.len()], VecDeque::from([(goal, 0)]));
    while let Some((placement, distance)) = queue.pop_front() {
        if distances[placement].is_none() {
            distances[placement] = Some(distance);
            queue.extend(
                placements.list[placement].next.iter().flatten().map(|&next| (next, distance + 1)),
            );
        }
    }
    distances
}

/// The positions from the start to the goal or, if there is no way, how many can be reached.
pub(super) fn best_first<const W: usize>(
    graph: &BlockGraph<W>,
    watch: &Watch,
) -> Result<Result<Vec<BitSet<W>>, usize>, Stop> {
    let placements = &*graph.blocks.placements;
    // By placement: its steps from the goal, and the placements that would stop the next one.
    let mut guides = vec![(0, BitSet::<W>::EMPTY); placements.len()];
    for &goal in &placements.goal {
        let distances = distances(placements, goal);
        for (from, distance) in
            distances.iter().enumerate().filter(|(_, distance)| distance.is_some())
        {
            let nearer = placements.list[from]
                .next
                .iter()
                .flatten()
                .find(|&&next| distances[next] < *distance);
            let obstacles =
                nearer.map_or(BitSet::EMPTY, |&next| graph.overlaps[next] & !BitSet::bit(from));
            guides[from] = (distance.unwrap_or(0), obstacles);
        }
    }
    let estimate = |position: BitSet<W>| {
        let mut cost = 0;
        position.for_each(|piece| {
            cost += FOR_A_STEP * guides[piece].0;
            (position & guides[piece].1).for_each(|_| cost += 1);
        });
        cost
    };

    let (budget, (mask, goal), start) =
        (Budget::new(watch.table_bytes()), graph.goal(), graph.start());
    budget.take(graph.bytes())?;
    // Most positions are never taken up, so until then one is kept only as its move.
    let (mut taken, mut seen) = (Vec::<(BitSet<W>, u32)>::new(), FxHashSet::default());
    let mut met: FxHashMap<u16, BitSet<W>> = FxHashMap::default();
    let (mut open, mut most_open) = (BinaryHeap::from([Reverse(Waiting::default())]), 0);
    while let Some(Reverse(Waiting { moves, parent, from, to, .. })) = open.pop() {
        let moved = BitSet::bit(from.into()) ^ BitSet::bit(to.into());
        let position = taken.get(parent as usize).map_or(start, |parent| parent.0 ^ moved);
        if !seen.insert(position) {
            continue;
        }
        // The set may be half empty, and it and the heap are copied as they grow.
        budget.take(3 * size_of_val(&position))?;
        budget.reserve(&mut taken, 1)?;
        let number = u32::try_from(taken.len()).map_err(|_| Stop::Memory)?;
        taken.push((position, parent));
        if position & mask == goal {
            let parent = |&node: &u32| (node > 0).then(|| taken[node as usize].1);
            let back = std::iter::successors(Some(number), parent);
            return Ok(Ok(straighten(graph, back.map(|node| taken[node as usize].0).collect())));
        }
        watch.poll()?;
        for child in graph.neighbours(position).into_iter().filter(|child| !seen.contains(child)) {
            let cost = estimate(child).min(u16::MAX.into()) as u16;
            let met = met.entry(cost).or_insert(BitSet::EMPTY);
            let (from, to) =
                ((position & !child).lowest() as u16, (child & !position).lowest() as u16);
            let is_stale = !(child & !*met).any();
            open.push(Reverse(Waiting {
                is_stale,
                cost,
                moves: moves + 1,
                parent: number,
                from,
                to,
            }));
            *met |= child;
        }
        budget.take(2 * open.len().saturating_sub(most_open) * size_of::<Waiting>())?;
        most_open = most_open.max(open.len());
    }
    Ok(Err(taken.len()))
}

/// Turns a path round, and leaves out every stretch that one move can replace.
fn straighten<const W: usize>(graph: &BlockGraph<W>, back: Vec<BitSet<W>>) -> Vec<BitSet<W>> {
    let places: FxHashMap<_, usize> = back.iter().copied().zip(0..).collect();
    let onward = |&place: &usize| {
        let near =
            graph.neighbours(back[place]).into_iter().filter_map(|next| places.get(&next).copied());
        near.min().filter(|_| place > 0)
    };
    std::iter::successors(Some(back.len() - 1), onward).map(|place| back[place]).collect()
}
