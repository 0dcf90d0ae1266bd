//! Node signatures: fixed searches must do exactly the recorded work, on one thread.
//!
//! Weaker pruning still gives right answers, so only these numbers show it. A commit that changes
//! one says why.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::{Outcome, Query, Searcher};
use crate::Limits;
use crate::perm::samples;
use crate::runtime::simd::Simd;

/// The length of the solutions, the nodes visited, and the distance that the tables came to reach.
fn signature(puzzle: &str, metric: &str, position: &str, all: bool) -> (usize, u64, usize) {
    let (space, states) = samples::load(puzzle, metric, "", position);
    let space = Arc::new(space);
    let limits = Limits::default().with_threads(1).with_memory(64 << 20);
    let on_level = |simd| {
        let searcher = Searcher { simd, ..Searcher::new(space.clone()) };
        let request = Query { all, ..Query::default() };
        let Outcome::Solved(solutions) = searcher.shortest(&states[0], request, &limits.watch())
        else {
            panic!("{puzzle} was not solved");
        };
        let engine = searcher.engine.get().unwrap();
        (solutions[0].len(), engine.nodes.load(Relaxed), engine.read().reach())
    };
    let signatures: Vec<_> = Simd::all().map(on_level).collect();
    assert!(signatures.iter().all(|other| *other == signatures[0]), "{signatures:?}");
    signatures[0]
}

#[test]
fn meeting_in_the_middle() {
    let scramble = "R U F' D2 L B' R2 U' F L2 D'";
    assert_eq!(signature("3x3x3", "htm", scramble, false), (11, 492_277, 6));
}

#[test]
fn listing_all_solutions() {
    assert_eq!(signature("2x2x2", "qtm", "R U2 F' R2 U F2 R' U F R2 U'", true), (11, 6_407, 6));
}

#[test]
fn the_gap_bound() {
    let stack = "17 3 22 9 14 1 20 6 11 24 4 18 8 13 23 2 16 10 21 5 12 19 7 15";
    assert_eq!(signature("pancake:24", "given", stack, false), (24, 22_094, 2));
}

#[test]
fn a_frontier_where_sequences_repeat() {
    assert_eq!(signature("lrx:10", "given", "2 1 10 9 8 7 6 5 4 3", false), (45, 1_688_561, 26));
}
