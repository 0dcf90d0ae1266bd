//! A solution for a board that has too many positions to go through. The search looks first where
//! the goal's pieces are near their places and have little in their way. Most moves change neither,
//! so a position is put last unless some piece in it lies where none has lain at that estimate
//! (best-first width search, Lipovetzky and Geffner, 2017).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;

use super::graph::BlockGraph;
use super::placements::Placements;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::slide::bitset::BitSet;
use crate::slide::breadth_first::Graph;

/// A step of a goal piece counts for more than the pieces that are usually in the way of the next.
const FOR_A_STEP: usize = 4;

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
    let (mut parents, mut open) = (FxHashMap::from_iter([(start, start)]), BinaryHeap::new());
    let mut met: FxHashMap<usize, BitSet<W>> = FxHashMap::default();
    open.push((Reverse((false, 0, 0)), start));
    while let Some((Reverse((_, _, moves)), position)) = open.pop() {
        if position & mask == goal {
            let back =
                std::iter::successors(Some(position), |at| (*at != start).then(|| parents[at]));
            return Ok(Ok(straighten(graph, back.collect())));
        }
        watch.poll()?;
        for child in graph.neighbours(position) {
            if let std::collections::hash_map::Entry::Vacant(entry) = parents.entry(child) {
                // Both tables may be half empty, and are copied as they grow.
                budget.take(3 * (3 * size_of_val(&child) + 16))?;
                entry.insert(position);
                let cost = estimate(child);
                let met = met.entry(cost).or_insert(BitSet::EMPTY);
                open.push((Reverse((!(child & !*met).any(), cost, moves + 1)), child));
                *met |= child;
            }
        }
    }
    Ok(Err(parents.len()))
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
