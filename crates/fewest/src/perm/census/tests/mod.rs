mod scale;

use std::collections::HashSet;
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use web_time::Instant;

use super::choice::count;
use super::driver::Tally;
use super::hashed::{Hashed, SymmetryClasses};
use super::indexed::IndexPlan;
use super::layers::{Layers, Meter, starts};
use super::quota::Quota;
use super::ranked::{Arrangements, Ranked};
use super::{Census, ExploreError, ExploreOptions};
use crate::Limits;
use crate::perm::space::transform::{Layout, Transform};
use crate::perm::space::{Ban, Move, Space, State};
use crate::perm::testing::{distances_from_goals, random_moves, random_space, random_state};
use crate::runtime::budget::Budget;
use crate::runtime::simd::Simd;
use crate::runtime::stop::Stop;

fn budget() -> Budget {
    Budget::new(1 << 30)
}

/// The counts and the last layer, by the naive search.
fn oracle(space: &Space) -> (Vec<u64>, HashSet<State>) {
    let distances = distances_from_goals(space);
    let diameter = *distances.values().max().unwrap();
    let mut counts = vec![0; diameter + 1];
    distances.values().for_each(|&distance| counts[distance] += 1);
    (
        counts,
        distances.into_iter().filter(|&(_, d)| d == diameter).map(|(state, _)| state).collect(),
    )
}

/// Runs a method to the end, moving it through its saved form after `reload_at` layers.
fn finish<L: Layers>(
    space: &Space,
    threads: usize,
    reload_at: usize,
    new: impl Fn() -> L,
) -> (Vec<u64>, HashSet<State>) {
    let limits = Limits::default().with_threads(threads);
    let watch = &limits.watch();
    let meter = Meter { watch, started: Instant::now(), distance: 0, counted: 0, expected: None };
    let (mut layers, mut counts) = (new(), vec![starts(space).len() as u64]);
    layers.begin().unwrap();
    loop {
        if counts.len() == reload_at {
            let (mut bytes, encoding) = (Vec::new(), layers.encoding());
            layers.save(&mut bytes).unwrap();
            layers = new();
            assert_eq!(layers.encoding(), encoding);
            layers.load(&mut &bytes[..]).unwrap();
        }
        match layers.advance(&meter).unwrap() {
            0 => {
                return (
                    counts,
                    layers
                        .last_layer(Quota { limit: usize::MAX, seed: None }, watch)
                        .unwrap()
                        .into_iter()
                        .collect(),
                );
            }
            size => counts.push(size),
        }
    }
}

/// Pancakes with these labels.
fn pancakes(labels: &[u16]) -> Space {
    let mut layout = Layout::default();
    layout.push("P", labels.len(), 1);
    let flip = |size: usize| {
        let mut transform = Transform::identity(labels.len());
        transform.src[..size].reverse();
        Move { name: format!("F{size}"), transform, generator: size }
    };
    let goal = State { labels: labels.to_vec(), twists: vec![0; labels.len()] };
    let moduli = vec![1; usize::from(labels[labels.len() - 1]) + 1];
    Space {
        layout,
        moduli,
        moves: (2..=labels.len()).map(flip).collect(),
        goals: vec![goal],
        bans: Default::default(),
    }
}

fn distinct_pancakes(count: u16) -> Space {
    pancakes(&Vec::from_iter(0..count))
}

const PANCAKE_10: [u64; 12] =
    [1, 9, 72, 575, 3963, 22825, 106461, 377863, 919365, 1309756, 814678, 73232];

fn run(space: &Space, options: &ExploreOptions, limits: &Limits) -> Tally {
    count(space, options, None, &limits.watch()).unwrap()
}

#[test]
fn every_method_agrees_with_the_naive_search() {
    let limits = Limits::default();
    let (watch, mut ranked_spaces) = (&limits.watch(), 0);
    for seed in 0..400 {
        let space = &random_space(seed);
        let (wanted, reload_at) = (oracle(space), seed as usize % 8);
        let hashed = || Hashed::new(space, None, 0.0, 1, budget()).unwrap();
        assert_eq!(finish(space, 1, reload_at, hashed), wanted, "hashed, seed {seed}");
        let plan = IndexPlan::new(space, usize::MAX, watch);
        if space.bans.is_empty() {
            assert_eq!(plan.size, wanted.0.iter().sum::<u64>() as f64, "survey, seed {seed}");
        }
        for simd in Simd::all() {
            let indexed = || plan.build(usize::MAX, simd, budget(), watch).unwrap();
            assert_eq!(finish(space, 1, reload_at, indexed), wanted, "{simd:?}, seed {seed}");
        }
        if let Some(all) = Arrangements::new(space) {
            let ranked = || Ranked::new(&all, budget()).unwrap();
            assert_eq!(finish(space, 1, reload_at, ranked), wanted, "ranked, seed {seed}");
            ranked_spaces += 1;
        }
    }
    assert!(ranked_spaces > 20);
}

#[test]
fn methods_agree_on_larger_spaces_with_threads() {
    let limits = Limits::default();
    let watch = &limits.watch();
    let mut banned = pancakes(&[0, 0, 0, 1, 1, 2, 2, 3, 4, 5]);
    banned.bans = vec![Ban { place: 3, label: 5 }, Ban { place: 9, label: 1 }].into();
    let mut one_way = pancakes(&[0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2]);
    one_way.moves.truncate(3);
    one_way.moves[0].transform.src.rotate_left(1);
    let mut many_moves = distinct_pancakes(8);
    many_moves.moves = (many_moves.moves.iter())
        .flat_map(|a| {
            many_moves.moves.iter().map(|b| a.transform.then(&b.transform, &many_moves.layout))
        })
        .map(|transform| Move { name: String::new(), transform, generator: 0 })
        .collect();
    for space in &[banned, one_way, many_moves] {
        let wanted = finish(space, 3, 6, || Hashed::new(space, None, 0.0, 3, budget()).unwrap());
        let plan = IndexPlan::new(space, usize::MAX, watch);
        for simd in Simd::all() {
            assert_eq!(
                finish(space, 3, 6, || plan.build(usize::MAX, simd, budget(), watch).unwrap()),
                wanted
            );
        }
        if let Some(all) = Arrangements::new(space) {
            assert_eq!(finish(space, 3, 6, || Ranked::new(&all, budget()).unwrap()), wanted);
        }
    }
}

/// Different pieces in sets of these sizes and twists, with random moves and goals.
fn twisted_space(sets: &[(usize, u8)], seed: u64) -> Space {
    let (rng, mut layout) = (&mut ChaCha8Rng::seed_from_u64(seed), Layout::default());
    sets.iter().for_each(|&(size, twists)| layout.push("", size, twists));
    let (moves, moduli) = (random_moves(&layout, rng), layout.twists.clone());
    let goal = State { labels: (0..layout.len() as u16).collect(), twists: vec![0; layout.len()] };
    let mut space = Space { layout, moduli, moves, goals: vec![goal], bans: Default::default() };
    space.goals[0] = random_state(&space, rng);
    if seed.is_multiple_of(3) {
        space.goals.push(space.after(&space.goals[0], 0));
        space.goals.dedup();
    }
    space
}

#[test]
fn deferred_twists_change_no_count_and_no_state() {
    let limits = Limits::default();
    let (watch, mut deferred) = (&limits.watch(), [0; 7]);
    let shapes: [&[(usize, u8)]; 7] = [
        &[(7, 3)],
        &[(5, 2), (5, 2)],
        &[(6, 3)],
        &[(5, 4), (3, 1)],
        &[(4, 5), (4, 1)],
        &[(4, 3), (3, 3), (4, 1)],
        &[(4, 3), (3, 2), (4, 1)],
    ];
    for (seed, (shape, sets)) in (0..70).zip(shapes.iter().enumerate().cycle()) {
        let space = &twisted_space(sets, seed);
        let plan = IndexPlan::new(space, usize::MAX, watch);
        let build = |simd| plan.build_deferring(usize::MAX, simd, budget(), watch);
        if build(Simd::best()).is_some() {
            let plain = || plan.build(usize::MAX, Simd::best(), budget(), watch).unwrap();
            let wanted = finish(space, 1, 0, plain);
            for simd in Simd::all() {
                let found = finish(space, 1, 0, || build(simd).unwrap());
                assert!(found == wanted, "{simd:?}, seed {seed}");
            }
            deferred[shape] += 1;
        }
    }
    assert!(!deferred.contains(&0), "{deferred:?}");
}

#[test]
fn threads_share_a_sweep() {
    let outcome =
        run(&distinct_pancakes(10), &ExploreOptions::default(), &Limits::default().with_threads(3));
    assert_eq!((outcome.counts, outcome.stop), (PANCAKE_10.to_vec(), None));
}

#[test]
fn a_depth_is_bounded_until_it_is_the_diameter() {
    for seed in 0..60 {
        let space = &random_space(seed);
        let (wanted, _) = oracle(space);
        for depth in [0, wanted.len() / 2, wanted.len() - 1, wanted.len()] {
            let options =
                ExploreOptions { max_depth: Some(depth), antipodes: 1, ..Default::default() };
            let outcome = run(space, &options, &Limits::default());
            let is_whole = depth + 1 >= wanted.len();
            assert_eq!(outcome.counts, wanted[..wanted.len().min(depth + 1)], "seed {seed}");
            assert_eq!(outcome.stop, (!is_whole).then_some(Stop::MaxDepth), "seed {seed}");
            assert_eq!(outcome.antipodes.len(), usize::from(is_whole));
        }
    }
}

#[test]
fn too_little_memory_gives_a_true_start_and_the_need_is_enough() {
    let (space, options) = (distinct_pancakes(10), ExploreOptions::default());
    let outcome = run(&space, &options, &Limits::default().with_memory(6 << 20));
    assert_eq!(outcome.stop, Some(Stop::Memory));
    assert!(outcome.counts.len() > 3 && PANCAKE_10.starts_with(&outcome.counts));
    let needed = Census::new(outcome, |_| String::new()).memory_needed.unwrap();
    assert_eq!(
        run(&space, &options, &Limits::default().with_memory(needed.parse().unwrap())).counts,
        PANCAKE_10
    );
}

#[test]
fn no_time_gives_only_the_goals() {
    let limits = Limits::default().with_time_limit(Duration::ZERO);
    let outcome = run(&distinct_pancakes(10), &ExploreOptions::default(), &limits);
    assert_eq!((outcome.counts, outcome.stop), (vec![1], Some(Stop::Time)));
}

#[test]
fn a_checkpoint_carries_over_between_limits() {
    let folder = tempfile::tempdir().unwrap();
    let space = distinct_pancakes(10);
    let to = |max_depth| ExploreOptions {
        max_depth,
        antipodes: 3,
        checkpoint: Some(folder.path().join("saved")),
        ..Default::default()
    };
    let (small, large) = (Limits::default().with_memory(6 << 20), Limits::default());
    assert_eq!(run(&space, &to(Some(2)), &small).counts, PANCAKE_10[..3]);
    assert_eq!(run(&space, &to(Some(3)), &small).counts, PANCAKE_10[..4]);
    assert_eq!(run(&space, &to(Some(8)), &large).counts, PANCAKE_10[..9]);
    // The small cap could never count this far by itself.
    assert_eq!(run(&space, &to(None), &small).counts, PANCAKE_10[..9]);
    assert_eq!(run(&space, &to(Some(1)), &large).counts, PANCAKE_10[..2]);
    let (whole, again) = (run(&space, &to(None), &large), run(&space, &to(None), &large));
    assert_eq!((&whole.counts[..], whole.stop, whole.antipodes.len()), (&PANCAKE_10[..], None, 3));
    assert_eq!((again.counts, again.stop, again.antipodes), (whole.counts, None, whole.antipodes));
}

#[test]
fn a_wrong_checkpoint_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let options =
        ExploreOptions { max_depth: Some(2), checkpoint: Some(path.clone()), ..Default::default() };
    let (space, limits) = (distinct_pancakes(5), Limits::default());
    run(&space, &options, &limits);
    let whole = std::fs::read(&path).unwrap();
    let refusal = |space: &Space, bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        let error = count(space, &options, None, &limits.watch()).err().unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
        error
    };
    assert!(matches!(refusal(&distinct_pancakes(6), &whole), ExploreError::OtherPuzzle { .. }));
    for at in 0..whole.len() {
        assert!(matches!(refusal(&space, &whole[..at]), ExploreError::Damaged { .. }));
        let mut changed = whole.clone();
        changed[at] ^= 4;
        match (at, refusal(&space, &changed)) {
            (..16, ExploreError::NotACheckpoint { .. })
            | (16..24, ExploreError::OtherVersion { .. })
            | (24.., ExploreError::Damaged { .. }) => {}
            (_, error) => panic!("byte {at}: {error}"),
        }
    }
}

#[test]
fn the_chart_has_a_bar_for_each_distance_and_keeps_the_title_as_text() {
    let outcome = run(&distinct_pancakes(4), &ExploreOptions::default(), &Limits::default());
    let svg = Census::new(outcome, |_| String::new()).to_svg("<script>&\u{1}");
    assert!(svg.contains("&lt;script&gt;&amp; <") && !svg.contains("<script"));
    assert!(svg.contains("<title>distance 3: 11</title>"));
    assert_eq!(svg.matches("<title>distance").count(), 5);
}
