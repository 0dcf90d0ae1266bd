//! Node signatures of IDA* with pattern databases, and the digest of a stored table.
//!
//! Weaker pruning still gives right answers, so only these numbers show it. A commit that changes
//! one says why.

use super::PatternDbs;
use crate::Limits;
use crate::perm::samples;
use crate::perm::space::sequences::{Automaton, Keep};
use crate::perm::space::symmetry;

/// The length of the solution, the entries of the table that found it, and the look-ups there.
fn signature(puzzle: &str, moves: &str, position: &str) -> (usize, usize, u64) {
    let (space, states) = samples::load(puzzle, "htm", moves, position);
    let mut deep = PatternDbs::new(&space, &symmetry::find(&space), 8 << 20).unwrap();
    let automaton = Automaton::new(&space, Keep::First, 0);
    let limits = Limits::default().with_threads(1);
    let solves = |&depth: &usize| {
        !deep.search(&automaton, &states[0], depth, false, &limits.watch()).unwrap().is_empty()
    };
    let length = (0..).find(solves).unwrap();
    (length, deep.held.unwrap().1.shape.entries(), deep.probes as u64)
}

#[test]
fn a_group_with_symmetries_and_inverses() {
    assert_eq!(
        signature("3x3x3", "", "R U F' D2 L B' R2 U' F L2 D' B U2"),
        (13, 8_861_440, 152_234)
    );
}

#[test]
fn a_subgroup_with_few_moves() {
    let scramble = "R U R2 U' R U2 R' U R2 U2 R U' R' U2 R2 U R' U'";
    assert_eq!(signature("3x3x3", "U,R", scramble), (16, 824_064, 462));
}

/// A stored table is found by its key and then trusted. So if the words below change while the
/// key does not, raise `plan::TABLE_VERSION`; only then record the new pair.
#[test]
fn a_stored_table_changes_only_with_its_key() {
    let (space, _) = samples::load("3x3x3", "htm", "", "");
    let deep = PatternDbs::new(&space, &symmetry::find(&space), 1 << 20).unwrap();
    let (_, table) = deep.obtain(0, f64::INFINITY, &Limits::default().watch()).unwrap();
    let bytes: Vec<u8> = table.words().iter().flat_map(|word| word.to_le_bytes()).collect();
    let key = u128::from_le_bytes(deep.tiers[0].key);
    assert_eq!(
        (key, xxhash_rust::xxh3::xxh3_64(&bytes)),
        (161696233904314123125632353782178023900, 1355138931816133691)
    );
}
