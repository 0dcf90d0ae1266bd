//! Symmetry, the disk, a cluster and the table of distances, each against the naive search.

use std::collections::HashSet;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::super::indexed::segments::{Disk, Segmented, Segments};
use super::super::{Carrier, DistanceMap, Shard};
use super::*;
use crate::perm::samples;
use crate::perm::testing::random_state;

fn noting(notes: &Arc<Mutex<Vec<String>>>, limits: Limits) -> Limits {
    let notes = notes.clone();
    limits.on_progress(move |report| {
        notes
            .lock()
            .unwrap()
            .extend(report.note.clone().filter(|_| report.stage == crate::Stage::Notice));
    })
}

#[test]
fn classes_weigh_what_the_states_do() {
    let (mut symmetric, mut inverted) = (0, 0);
    for seed in 0..400 {
        let space = &random_space(seed);
        let Some(classes) = SymmetryClasses::new(space, Simd::Portable, &budget()) else {
            continue;
        };
        symmetric += usize::from(classes.order > 2);
        inverted += usize::from(space.has_inverses() && space.has_distinct_pieces());
        let simd = Simd::all().take(1 + seed as usize % 3).last().unwrap();
        let new = || {
            Hashed::new(space, SymmetryClasses::new(space, simd, &budget()), 0.0, 1, budget())
                .unwrap()
        };
        assert_eq!(finish(space, 1, seed as usize % 8, new), oracle(space), "seed {seed}");
    }
    assert!(symmetric > 30 && inverted > 30, "{symmetric} and {inverted}");
    let options = ExploreOptions { max_depth: Some(5), ..ExploreOptions::default() };
    let cube = samples::load("3x3x3", "htm", "", "").0;
    let outcome = run(&cube, &options, &Limits::default().with_memory(16 << 20));
    assert_eq!(outcome.counts, [1, 18, 243, 3240, 43239, 574908]);
}

/// Spaces of many blocks, with twists, identical pieces, bans, one-way moves and separate goals.
fn larger_space(number: u64) -> Space {
    let mut space = match number % 4 {
        0 => distinct_pancakes(8),
        1 => samples::load("burnt-pancake:6", "given", "", "").0,
        2 => pancakes(&[0, 0, 0, 1, 1, 2, 3, 4, 5]),
        _ => distinct_pancakes(9),
    };
    if number % 4 == 3 {
        space.moves.pop();
        space.goals.push(random_state(&space, &mut ChaCha8Rng::seed_from_u64(2)));
    }
    if number >= 4 {
        space.moves[0].transform.src[..4].rotate_left(1);
        space.bans.push(Ban { place: 2, label: space.goals[0].labels[5] });
    }
    space
}

fn in_memory(space: &Space) -> (Vec<u64>, HashSet<State>) {
    finish(space, 1, 0, || Hashed::new(space, None, 0.0, 1, budget()).unwrap())
}

#[test]
fn a_count_on_disk_agrees_with_one_in_memory() {
    let limits = Limits::default();
    let watch = &limits.watch();
    for (number, space) in (0..8).map(larger_space).chain((0..40).map(random_space)).enumerate() {
        let (folder, plan) =
            (tempfile::tempdir().unwrap(), IndexPlan::new(&space, usize::MAX, watch));
        let new = || {
            let segments = Segments::new(&plan, 3000 * (number % 2), &budget(), watch).unwrap();
            // The search that this one replaces has the lock.
            _ = std::fs::remove_file(folder.path().join("census.lock"));
            let mut disk = Disk::open(folder.path()).unwrap();
            disk.lay_out(&segments).unwrap();
            Segmented::new(segments, disk, budget(), watch)
        };
        let reload_at = if number % 4 == 0 { 4 } else { 0 };
        assert_eq!(finish(&space, 2, reload_at, new), in_memory(&space), "space {number}");
    }
}

#[test]
fn a_disk_that_fails_loses_nothing() {
    let (folder, space) = (tempfile::tempdir().unwrap(), distinct_pancakes(10));
    let to = |max_depth| ExploreOptions {
        max_depth,
        disk: Some(folder.path().into()),
        ..Default::default()
    };
    let (limits, states) = (Limits::default(), folder.path().join("census.1"));
    assert_eq!(run(&space, &to(Some(4)), &limits).counts, PANCAKE_10[..5]);

    let lock = Disk::open(folder.path()).unwrap();
    let refusal = |space: &Space| count(space, &to(None), None, &limits.watch()).err().unwrap();
    assert!(matches!(refusal(&space), ExploreError::FolderInUse { .. }));
    drop(lock);

    // Distance 5 goes to the second slot.
    #[cfg(target_os = "linux")]
    {
        std::fs::remove_file(&states).unwrap();
        std::os::unix::fs::symlink("/dev/full", &states).unwrap();
        let outcome = run(&space, &to(None), &limits);
        assert_eq!((&outcome.counts[..], outcome.stop), (&PANCAKE_10[..5], Some(Stop::Storage)));
        std::fs::remove_file(&states).unwrap();
    }
    let outcome = run(&space, &ExploreOptions { at: Some(2), ..to(None) }, &limits);
    assert_eq!((&outcome.counts[..], outcome.states_at.unwrap().len()), (&PANCAKE_10[..], 72));

    std::fs::write(&states, vec![1; 1 << 20]).unwrap();
    assert!(matches!(refusal(&space), ExploreError::Damaged { .. }));
    std::fs::remove_file(folder.path().join("census.ckpt")).unwrap();
    assert!(matches!(refusal(&distinct_pancakes(19)), ExploreError::DiskTooSmall { .. }));
}

/// Shards in this process, which fail after some messages.
struct Local {
    shards: Vec<Shard>,
    messages_left: AtomicUsize,
}

impl Local {
    fn new(space: &Space, shards: usize, messages: usize) -> Self {
        let shard =
            |number| Shard::new(space.clone().into(), number, Limits::default().with_threads(1));
        Self { shards: (0..shards).map(shard).collect(), messages_left: messages.into() }
    }
}

impl Carrier for Local {
    fn shards(&self) -> usize {
        self.shards.len()
    }

    fn send(&self, shards: Range<usize>, message: &[u8]) -> io::Result<Vec<Vec<u8>>> {
        let left = self.messages_left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1));
        left.map_err(|_| io::Error::other("a worker is lost"))?;
        self.shards[shards].iter().map(|shard| shard.answer(message, self)).collect()
    }
}

#[test]
fn a_cluster_agrees_with_one_process_and_shares_its_checkpoints() {
    let limits = Limits::default();
    for (number, space) in (0..8).map(larger_space).chain((0..12).map(random_space)).enumerate() {
        let folder = tempfile::tempdir().unwrap();
        let checkpoint = (number % 3 == 0).then(|| folder.path().join("saved"));
        let options = ExploreOptions { antipodes: usize::MAX, checkpoint, ..Default::default() };
        let on = |cluster: &Local| count(&space, &options, Some(cluster), &limits.watch()).unwrap();
        let wanted = in_memory(&space);
        let sound = Local::new(&space, 2, usize::MAX);
        count(&space, &ExploreOptions::default(), Some(&sound), &limits.watch()).unwrap();
        let cut = on(&Local::new(&space, 2, (usize::MAX - sound.messages_left.into_inner()) / 2));
        assert!(wanted.0.starts_with(&cut.counts), "space {number}");
        assert!(number > 7 || cut.stop == Some(Stop::Storage), "space {number}");
        for whole in [on(&Local::new(&space, 3, usize::MAX)), run(&space, &options, &limits)] {
            assert_eq!(
                (whole.counts, HashSet::from_iter(whole.antipodes)),
                wanted,
                "space {number}"
            );
        }
    }
}

#[test]
fn a_table_has_the_distance_of_every_state() {
    let limits = Limits::default();
    for seed in 0..200 {
        let (space, rng) = (&random_space(seed), &mut ChaCha8Rng::seed_from_u64(seed));
        let max_depth = (seed % 4 == 0).then_some(3);
        let mut wanted = distances_from_goals(space);
        wanted.retain(|_, distance| max_depth.is_none_or(|depth| *distance <= depth));
        let built = DistanceMap::build(space, max_depth, 1 << 28, &limits.watch()).unwrap();
        let (mut bytes, facts) = (Vec::new(), (built.counts.clone(), true, built.encoding()));
        built.save(&mut bytes).unwrap();
        let table = DistanceMap::load(space, facts, &mut &bytes[..], &limits.watch()).unwrap();
        for state in wanted.keys().cloned().chain((0..200).map(|_| random_state(space, rng))) {
            assert_eq!(table.distance(&state), wanted.get(&state).copied(), "seed {seed}");
        }
        for (distance, &size) in table.counts.iter().enumerate() {
            let sample = HashSet::<_>::from_iter(table.sample(distance, 9, seed));
            assert_eq!(sample.len() as u64, size.min(9), "seed {seed}");
            assert!(sample.iter().all(|state| wanted[state] == distance), "seed {seed}");
        }
    }
}

#[test]
fn every_state_at_a_distance_is_as_likely_in_a_sample() {
    let limits = Limits::default();
    let watch = &limits.watch();
    let meter = Meter { watch, started: Instant::now(), distance: 0, counted: 0, expected: None };
    // Its classes at distance 2 have from 3 to 48 states.
    let space = &samples::load("3x3x3", "qtm", "", "").0;
    let mut hashed =
        Hashed::new(space, SymmetryClasses::new(space, Simd::best(), &budget()), 0.0, 1, budget())
            .unwrap();
    let plan = &distinct_pancakes(12).clone();
    let small = &Space { moves: plan.moves[..7].to_vec(), ..plan.clone() };
    let mut indexed = IndexPlan::new(small, usize::MAX, watch)
        .build(usize::MAX, Simd::best(), budget(), watch)
        .unwrap();
    for layers in [&mut hashed as &mut dyn Layers, &mut indexed] {
        let size = (0..2).map(|_| layers.advance(&meter).unwrap()).last().unwrap();
        let mut times = std::collections::HashMap::<_, u64>::new();
        for seed in 0..10 * size {
            let sample = layers.last_layer(Quota { limit: 10, seed: Some(seed) }, watch).unwrap();
            HashSet::<_>::from_iter(sample)
                .into_iter()
                .for_each(|state| *times.entry(state).or_default() += 1);
        }
        assert_eq!((times.len() as u64, times.values().sum::<u64>()), (size, 100 * size));
        assert!(times.values().all(|times| (55..150).contains(times)), "{:?}", times.values());
    }
}

#[test]
fn a_space_that_finishes_is_not_called_too_large() {
    let notes = Arc::default();
    let limits = noting(&notes, Limits::default().with_memory(16 << 20));
    // All but four pieces have to stay where they are, so that few of the 20! arrangements are legal.
    let mut space = distinct_pancakes(20);
    space.bans = (0..19).map(|place| Ban { place, label: 19 }).collect::<Vec<_>>().into();
    space.bans.extend((4..19).flat_map(|label| (0..label).map(move |place| Ban { place, label })));
    assert_eq!(run(&space, &ExploreOptions::default(), &limits).counts, [1, 3, 6, 11, 3]);
    assert_eq!(*notes.lock().unwrap(), [""; 0]);
    assert_eq!(
        run(&distinct_pancakes(12), &ExploreOptions::default(), &limits).stop,
        Some(Stop::Memory)
    );
    assert!(notes.lock().unwrap()[0].contains("too large"));
}

#[test]
fn a_checkpoint_that_cannot_be_written_costs_one_note() {
    let (folder, notes) = (tempfile::tempdir().unwrap(), Arc::default());
    let options =
        ExploreOptions { checkpoint: Some(folder.path().join("no/saved")), ..Default::default() };
    let outcome = run(&distinct_pancakes(10), &options, &noting(&notes, Limits::default()));
    assert_eq!((&outcome.counts[..], outcome.stop), (&PANCAKE_10[..], None));
    let notes = notes.lock().unwrap();
    assert!(notes.len() == 1 && notes[0].contains("cannot write"), "{notes:?}");
}

#[test]
fn counts_side_by_side_leave_one_whole_checkpoint() {
    let (folder, space) = (tempfile::tempdir().unwrap(), distinct_pancakes(10));
    let checkpoint = Some(folder.path().join("saved"));
    std::fs::write(folder.path().join("saved.partial-00000000deadbeef"), "of a killed count")
        .unwrap();
    let options = ExploreOptions { checkpoint, ..Default::default() };
    let counts = |_| run(&space, &options, &Limits::default().with_threads(1)).counts;
    assert_eq!(crate::runtime::threads::run(4, counts), [PANCAKE_10; 4]);
    assert_eq!(counts(0), PANCAKE_10);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_table_keeps_bandaged_pieces_together() {
    let (mut space, limits) = (distinct_pancakes(5), Limits::default());
    let places = (0..4).flat_map(|place| [[place, place + 1], [place + 1, place]]).collect();
    space.bans.bonds.push(crate::perm::space::Bond { labels: [0, 1], places });
    let table = DistanceMap::build(&space, None, 1 << 28, &limits.watch()).unwrap();
    assert_eq!(table.counts, oracle(&space).0);
    assert!(table.counts.iter().sum::<u64>() <= 48);
}
