//! Signatures of `--any`: without a time limit its work is counted in steps, so fixed positions
//! get exactly the recorded solutions. A commit that changes one says why.

use super::{Effort, Quick};
use crate::Limits;
use crate::perm::group::Group;
use crate::perm::samples;

/// The length of the solution, and a digest of its moves.
fn signature(puzzle: &str, metric: &str, moves: &str, position: &str) -> (usize, u32) {
    let (space, states) = samples::load(puzzle, metric, moves, position);
    let limits = Limits::default().with_threads(1).with_memory(256 << 20);
    let quick = Quick::new(&space, &[]).unwrap();
    let word = quick.solve(&Group::new(&space), &states[0], Effort::Brief.into(), &limits.watch());
    let bytes: Vec<u8> = word.unwrap().iter().map(|&index| index as u8).collect();
    (bytes.len(), xxhash_rust::xxh3::xxh3_64(&bytes) as u32)
}

#[test]
fn through_subgroups() {
    let scramble = "R U F' R2 U' F U2 R' F2 U R F' U2 R2 F U' R U2 F' R' U F2 R U'";
    assert_eq!(signature("3x3x3", "htm", "U,R,F", scramble), (21, 2381013630));
}

#[test]
fn place_by_place() {
    let stack = "17 3 22 9 14 1 20 6 11 24 4 18 8 13 23 2 16 10 21 5 12 19 7 15";
    assert_eq!(signature("pancake:24", "given", "", stack), (38, 266202710));
}

#[test]
fn on_a_ring() {
    let row: Vec<_> = [2, 1].into_iter().chain((3..=30).rev()).map(|n| n.to_string()).collect();
    assert_eq!(signature("lrx:30", "given", "", &row.join(" ")), (30 * 29 / 2, 967073304));
}

#[test]
fn by_factorisation() {
    let ring = "17 3 22 9 14 1 20 6 11 24 4 18 8 13 23 2 16 10 21 5 12 19 7 15";
    assert_eq!(signature("topspin:24,10", "given", "", ring), (120, 3151870399));
}
