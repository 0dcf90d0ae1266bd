//! Signatures of the methods of counting. Each visits every state, so what is recorded is how it
//! numbers them: its encoding, and what it saves after a few layers. Checkpoints rely on both.

use web_time::Instant;

use super::hashed::Hashed;
use super::indexed::IndexPlan;
use super::layers::{Layers, Meter};
use super::ranked::{Arrangements, Ranked};
use crate::Limits;
use crate::perm::samples;
use crate::perm::space::Space;
use crate::runtime::budget::Budget;
use crate::runtime::simd::Simd;

const LAYERS: usize = 6;

/// The states of the first layers, the encoding, and a digest of the saved search.
fn signature(mut layers: impl Layers) -> (u64, u64, u64) {
    let limits = Limits::default().with_threads(1);
    let watch = &limits.watch();
    let meter = Meter { watch, started: Instant::now(), distance: 0, counted: 0, expected: None };
    let states = (0..LAYERS).map(|_| layers.advance(&meter).unwrap()).sum();
    let mut saved = Vec::new();
    layers.save(&mut saved).unwrap();
    (states, layers.encoding(), xxhash_rust::xxh3::xxh3_64(&saved))
}

fn budget() -> Budget {
    Budget::new(1 << 28)
}

fn pocket_cube() -> Space {
    samples::load("2x2x2", "htm", "", "").0
}

#[test]
fn hashed() {
    let space = pocket_cube();
    assert_eq!(
        signature(Hashed::new(&space, None, 0.0, 1, budget()).unwrap()),
        (62_359, 0, 17903455070269097374)
    );
}

#[test]
fn indexed() {
    let (space, limits) = (pocket_cube(), Limits::default().with_threads(1));
    let plan = IndexPlan::new(&space, usize::MAX, &limits.watch());
    for simd in Simd::all() {
        let layers = plan.build(usize::MAX, simd, budget(), &limits.watch()).unwrap();
        assert_eq!(
            signature(layers),
            (62_359, 8688507558862035813, 17330926504766114925),
            "{simd:?}"
        );
    }
}

#[test]
fn ranked() {
    let mut space = samples::load("pancake:12", "given", "", "").0;
    space.goals[0].labels.iter_mut().for_each(|label| *label /= 4);
    space.moduli.truncate(3);
    let arrangements = Arrangements::new(&space).unwrap();
    assert_eq!(
        signature(Ranked::new(&arrangements, budget()).unwrap()),
        (13_708, 2667753008765584190, 16243177618235380268)
    );
}
