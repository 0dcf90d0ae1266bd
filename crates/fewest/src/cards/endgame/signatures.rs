//! Node signatures: fixed proofs must expand exactly the recorded positions, on one thread.
//!
//! Weaker pruning still gives right answers, so only these numbers show it. A commit that changes
//! one says why.

use super::solver::Solver;
use super::state::State;
use crate::Limits;
use crate::cards::{Rules, read_hands};
use crate::runtime::simd::Simd;

/// Whether the first hand wins on lead, the nodes of the proof, and the turns of self-play.
fn signature(hands: &[&str]) -> (bool, u64, u64) {
    let (parsed, players) = (read_hands(hands).unwrap(), hands.len());
    let hands = std::array::from_fn(|seat| parsed.get(seat).copied().unwrap_or_default());
    let start = State { hands, players, landlord: 0, turn: 0, last: None };
    let limits = Limits::default().with_threads(1).with_memory(256 << 20);
    let on_level = |simd| {
        let mut solver = Solver::new(&start, &Rules::RLCARD, &limits.watch()).unwrap();
        solver.simd = simd;
        (solver.mover_wins(&start, &limits.watch()).unwrap(), solver.nodes, solver.trained)
    };
    let signatures: Vec<_> = Simd::all().map(on_level).collect();
    assert!(signatures.iter().all(|other| *other == signatures[0]), "{signatures:?}");
    signatures[0]
}

#[test]
fn two_players_by_the_matching_bound() {
    assert_eq!(signature(&["33456799TJJKKA2w", "4455678TTJQQKA2W"]), (true, 384, 0));
}

#[test]
fn two_players_with_a_network() {
    assert_eq!(
        signature(&["344445677789TTJJQQKAAA", "33356678899TTJJQQ222wW"]),
        (false, 137_242, 10_922)
    );
}

#[test]
fn three_players_in_the_static_order() {
    let hands = ["34567899TJJQQKAAw", "4569JQKKAA222W", "4566889TTTJQK2"];
    assert_eq!(signature(&hands), (true, 4545, 0));
}

#[test]
fn three_players_with_a_network() {
    let hands = ["333445899JJQQA2wW", "45667789TJKKA2", "6677889TTJQKKA"];
    assert_eq!(signature(&hands), (true, 25_928, 24_576));
    let hands = ["44556678999TQAAA2", "33455778TTJJK2", "36689JJQQKK2wW"];
    assert_eq!(signature(&hands), (false, 18_236, 8192));
}
