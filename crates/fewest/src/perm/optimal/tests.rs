//! The search against plain breadth-first search, on random small spaces.

use std::collections::{BTreeSet, HashMap};

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::gaps::Gaps;
use super::hasher::Hasher;
use super::tables::{FilterPlan, Upgrade};
use super::walk::Child;
use super::*;
use crate::Limits;
use crate::perm::space::symmetry;
use crate::perm::space::transform::{Layout, Transform};
use crate::perm::space::{Ban, Move};
use crate::perm::testing::{
    EXTRA_NODES, distances_to_goals, first_solution, random_space, random_state,
};

fn searcher(space: &Space, simd: Simd) -> Searcher {
    Searcher { simd, ..Searcher::new(Arc::new(space.clone())) }
}

fn sample(distances: &HashMap<State, usize>, count: usize, rng: &mut ChaCha8Rng) -> Vec<State> {
    let mut states: Vec<_> = distances.keys().cloned().collect();
    states.sort();
    states.sample(rng, count).cloned().collect()
}

fn expected(space: &Space, distances: &HashMap<State, usize>, start: &State) -> Outcome {
    first_solution(space, distances, start)
        .map_or(Outcome::Exhausted, |moves| Outcome::Solved(vec![moves]))
}

/// Every shortest solution in move order, or `None` if there are more than some hundreds.
fn all_solutions(
    space: &Space,
    distances: &HashMap<State, usize>,
    start: &State,
) -> Option<Vec<Vec<usize>>> {
    let mut paths = vec![(start.clone(), Vec::new())];
    for left in (0..distances[start]).rev() {
        let longer = paths.iter().flat_map(|(state, moves)| {
            (0..space.moves.len())
                .map(move |index| (space.after(state, index), [&moves[..], &[index]].concat()))
        });
        paths = longer.filter(|(state, _)| distances.get(state) == Some(&left)).collect();
        if paths.len() > 400 {
            return None;
        }
    }
    Some(paths.into_iter().map(|(_, moves)| moves).collect())
}

/// Everything that swapping commuting neighbours makes of a sequence.
fn reorderings(space: &Space, moves: &[usize]) -> BTreeSet<Vec<usize>> {
    let product = |a: usize, b: usize| {
        space.moves[a].transform.then(&space.moves[b].transform, &space.layout)
    };
    let (mut seen, mut open) = (BTreeSet::from([moves.to_vec()]), vec![moves.to_vec()]);
    while let Some(moves) = open.pop() {
        for at in (1..moves.len())
            .filter(|&at| product(moves[at - 1], moves[at]) == product(moves[at], moves[at - 1]))
        {
            let mut swapped = moves.clone();
            swapped.swap(at - 1, at);
            open.extend(seen.insert(swapped.clone()).then_some(swapped));
        }
    }
    seen
}

#[test]
fn finds_the_first_shortest_solution_or_proves_none() {
    let levels: Vec<_> = Simd::all().collect();
    let limits = Limits::default().with_threads(1).with_memory(64 << 20);
    for seed in 0..240 {
        let (space, rng) = (random_space(seed), &mut ChaCha8Rng::seed_from_u64(seed));
        let distances = distances_to_goals(&space);
        let searcher = searcher(&space, levels[seed as usize % levels.len()]);
        let mut starts = sample(&distances, 5, rng);
        starts.push(random_state(&space, rng));
        for start in &starts {
            let outcome = searcher.shortest(start, Query::default(), &limits.watch());
            assert_eq!(outcome, expected(&space, &distances, start), "seed {seed}");
        }
    }
}

#[test]
fn lists_all_solutions_in_one_order_each() {
    let limits = Limits::default().with_threads(1).with_memory(256 << 20);
    let mut several = 0;
    for seed in 300..420 {
        let (space, rng) = (random_space(seed), &mut ChaCha8Rng::seed_from_u64(seed));
        let (distances, searcher) = (distances_to_goals(&space), searcher(&space, Simd::best()));
        for start in sample(&distances, 4, rng).iter().filter(|start| distances[start] <= 12) {
            let Some(mut wanted) = all_solutions(&space, &distances, start) else { continue };
            let mut seen = BTreeSet::new();
            wanted.retain(|moves| {
                !seen.contains(moves) && (seen.extend(reorderings(&space, moves)), true).1
            });
            several += usize::from(wanted.len() > 1);
            let outcome =
                searcher.shortest(start, Query { all: true, max_depth: None }, &limits.watch());
            assert_eq!(outcome, Outcome::Solved(wanted), "seed {seed}");
        }
    }
    assert!(several > 50);
}

/// Small spaces never grow filters or threads by themselves, so this builds them by force.
#[test]
fn filters_and_split_passes_lose_nothing() {
    let levels: Vec<_> = Simd::all().collect();
    let limits = Limits::default().with_threads(3).with_memory(64 << 20);
    let watch = &limits.watch();
    for seed in 500..680 {
        let (space, rng) = (random_space(seed), &mut ChaCha8Rng::seed_from_u64(seed));
        let distances = distances_to_goals(&space);
        let engine = Engine::new(&space, levels[seed as usize % levels.len()]);
        let filter =
            |depth| Upgrade::Filter(FilterPlan { depth, words: 1 << (seed % 12), cost: 0.0 });
        for step in [
            Upgrade::Analyse,
            Upgrade::Refine { effort: 10 << (seed % 8) },
            Upgrade::Layer { cost: 0.0 },
            filter(2),
            filter(4),
        ] {
            engine.write().take(step, &space, &engine.coding, 0.0, watch);
        }
        let tables = engine.read();
        for (state, &distance) in distances.iter().filter(|(_, distance)| **distance <= 4) {
            assert!(
                tables.perimeter.as_ref().unwrap().may_be_at(&engine.coding.codes(state), distance),
                "seed {seed}"
            );
        }
        let mut starts = sample(&distances, 3, rng);
        let is_symmetric = |state: &&State| {
            tables.symmetries[1..].iter().any(|s| s.apply(&space, state) == **state)
        };
        starts.extend(
            distances
                .keys()
                .filter(is_symmetric)
                .max_by_key(|&state| (distances[state], state))
                .cloned(),
        );
        for start in starts.iter().filter(|start| (1..=10).contains(&distances[start])) {
            let mut question = Deepening::new(&space, &engine, start, Keep::First, watch);
            let findings = question.pass(&tables, distances[start], true);
            assert_eq!(
                Outcome::Solved(findings.solutions),
                expected(&space, &distances, start),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn pattern_databases_take_over_and_change_no_answer() {
    let (limits, mut taken_over) = (Limits::default().with_threads(2).with_memory(16 << 20), 0);
    for seed in 1200..1260 {
        let (space, rng) = (random_space(seed), &mut ChaCha8Rng::seed_from_u64(seed));
        let distances = distances_to_goals(&space);
        let [plain, forced] = [(); 2].map(|()| searcher(&space, Simd::best()));
        for start in sample(&distances, 4, rng).iter().filter(|start| distances[start] <= 14) {
            let [first, all] = [false, true].map(|all| Query { all, max_depth: None });
            EXTRA_NODES.set(0.0);
            let listed = plain.shortest(start, all, &limits.watch());
            EXTRA_NODES.set(1e12);
            let outcome = forced.shortest(start, first, &limits.watch());
            assert_eq!(outcome, expected(&space, &distances, start), "seed {seed}");
            if matches!(listed, Outcome::Solved(_)) {
                assert_eq!(forced.shortest(start, all, &limits.watch()), listed, "seed {seed}");
            }
        }
        taken_over += usize::from(forced.engine.get().is_some_and(|e| e.read().has_pattern_dbs()));
    }
    EXTRA_NODES.set(0.0);
    assert!(taken_over > 30, "only {taken_over} spaces got a pattern database");
}

#[test]
fn passes_from_a_frontier_find_the_first_solution() {
    let limits = Limits::default().with_threads(2).with_memory(64 << 20);
    let (watch, mut used) = (&limits.watch(), 0);
    for seed in 700..1100 {
        let (space, rng) = (random_space(seed), &mut ChaCha8Rng::seed_from_u64(seed));
        let (distances, engine) = (distances_to_goals(&space), Engine::new(&space, Simd::best()));
        engine.write().take(Upgrade::Analyse, &space, &engine.coding, 0.0, watch);
        engine.write().is_repetitive = true;
        for start in
            sample(&distances, 3, rng).iter().filter(|start| (8..60).contains(&distances[start]))
        {
            let mut question = Deepening::new(&space, &engine, start, Keep::First, watch);
            assert!(question.pass(&engine.read(), distances[start] - 1, true).solutions.is_empty());
            let findings = question.pass(&engine.read(), distances[start], true);
            assert_eq!(
                Outcome::Solved(findings.solutions),
                expected(&space, &distances, start),
                "seed {seed}"
            );
            used += usize::from(question.frontier.is_some());
        }
    }
    assert!(used > 50, "only {used} passes had a frontier");
}

/// Reversals of `length` places from each of `starts`, with the places in a shuffled order.
fn reversals(
    size: usize,
    twists: u8,
    spans: impl Iterator<Item = (usize, usize)>,
    seed: Option<u64>,
) -> Space {
    let mut layout = Layout::default();
    layout.push("P", size, twists);
    let mut row: Vec<_> = (0..size).collect();
    seed.inspect(|&seed| row.shuffle(&mut ChaCha8Rng::seed_from_u64(seed)));
    let reverse = |(generator, (start, length)): (usize, (usize, usize))| {
        let mut transform = Transform::identity(size);
        for step in 0..length {
            let to = row[(start + step) % size];
            (transform.src[to], transform.add[to]) =
                (row[(start + length - 1 - step) % size] as u16, twists - 1);
        }
        Move { name: format!("F{generator}"), transform, generator }
    };
    let goal = State { labels: (0..size as u16).collect(), twists: vec![0; size] };
    Space {
        moves: spans.enumerate().map(reverse).collect(),
        layout,
        moduli: vec![twists; size],
        goals: vec![goal],
        bans: Default::default(),
    }
}

#[test]
fn the_gap_bound_is_found_and_never_overestimates() {
    let mut alike = reversals(7, 1, (2..=7).map(|length| (0, length)), None);
    alike.goals[0].labels = vec![0, 0, 1, 2, 2, 3, 4];
    let spaces = [
        (reversals(7, 1, (2..=7).map(|length| (0, length)), None), 7),
        (reversals(7, 1, (2..=7).map(|length| (7 - length, length)), None), 7),
        (reversals(5, 2, (1..=5).map(|length| (0, length)), None), 5),
        (reversals(7, 1, (0..7).map(|start| (start, 3)), None), 4),
        (alike, 7),
    ];
    let limits = Limits::default().with_threads(1).with_memory(64 << 20);
    for (space, ceiling) in spaces {
        let coding = Coding::new(&space);
        let (gaps, distances) = (Gaps::find(&space, &coding).unwrap(), distances_to_goals(&space));
        assert_eq!(gaps.ceiling(), ceiling);
        assert!(
            distances
                .iter()
                .all(|(state, &distance)| gaps.lower_bound(&coding.codes(state)) <= distance)
        );
        for start in sample(&distances, 20, &mut ChaCha8Rng::seed_from_u64(1)) {
            let outcome =
                searcher(&space, Simd::best()).shortest(&start, Query::default(), &limits.watch());
            assert_eq!(outcome, expected(&space, &distances, &start));
        }
    }
}

#[test]
fn the_gap_bound_does_not_need_the_places_in_order() {
    for seed in 0..5 {
        let space = reversals(30, 1, (2..=30).map(|length| (0, length)), Some(seed));
        assert_eq!(Gaps::find(&space, &Coding::new(&space)).map(|gaps| gaps.ceiling()), Some(30));
    }
}

#[test]
fn every_instruction_set_hashes_alike_and_as_from_scratch() {
    // Rings have twice their size in symmetries, which covers every width of row.
    for size in [5, 15, 17, 31, 33, 63, 65, 130] {
        let space = reversals(size, 2, (0..size).map(|start| (start, 4)), None);
        let (coding, symmetries) = (Coding::new(&space), symmetry::find(&space));
        let start = random_state(&space, &mut ChaCha8Rng::seed_from_u64(7));
        let children: Vec<_> =
            (0..size as u16).map(|index| Child { index, ..Child::default() }).collect();
        let mut portable = None;
        for simd in Simd::all() {
            let (hasher, [changes, _]) =
                Hasher::new([&space; 2], &coding, &symmetries, simd, 1 << 30).unwrap();
            let hash = |state: &State| hasher.hash(&coding.codes(state));
            let mut hashes = Vec::new();
            hasher.children(&changes, &coding.codes(&start), &children, &[0u64], &mut hashes);
            assert_eq!(
                hashes,
                (0..size).map(|index| hash(&space.after(&start, index))).collect::<Vec<_>>()
            );
            assert_eq!(hashes.iter().collect::<BTreeSet<_>>().len(), size);
            assert_eq!(portable.get_or_insert(hashes.clone()), &hashes);
        }
    }
}

#[test]
fn a_start_hemmed_in_by_illegal_states_is_impossible() {
    // Every flip takes the top pancake away, and this one may lie only there and at the bottom.
    let mut space = reversals(16, 1, (2..=15).map(|length| (0, length)), None);
    space.bans = (1..15).map(|place| Ban { place, label: 15 }).collect::<Vec<_>>().into();
    let mut start = space.goals[0].clone();
    start.labels.swap(0, 15);
    let limits = Limits::default().with_threads(1).with_memory(64 << 20);
    let request = Query { all: false, max_depth: Some(200) };
    let outcome = searcher(&space, Simd::best()).shortest(&start, request, &limits.watch());
    assert_eq!(outcome, Outcome::Exhausted);
}

#[test]
fn a_limit_gives_a_true_lower_bound() {
    let space = reversals(16, 1, (0..16).map(|start| (start, 4)), None);
    let start = [0, 5, 9, 2, 7, 12]
        .iter()
        .fold(space.goals[0].clone(), |state, &index| space.after(&state, index));
    let (searcher, limits) = (searcher(&space, Simd::best()), Limits::default());
    let request = |max_depth| Query { all: false, max_depth: Some(max_depth) };
    assert_eq!(
        searcher.shortest(&start, request(5), &limits.watch()),
        Outcome::Stopped { lower_bound: 6 }
    );
    assert!(matches!(searcher.shortest(&start, request(6), &limits.watch()), Outcome::Solved(_)));
    let limits = limits.with_time_limit(std::time::Duration::ZERO);
    assert_eq!(
        searcher.shortest(&start, request(6), &limits.watch()),
        Outcome::Stopped { lower_bound: 1 }
    );
}

#[test]
fn a_list_too_long_for_the_memory_keeps_what_was_found() {
    let space = reversals(7, 1, (0..6).map(|start| (start, 2)), None);
    let start = State { labels: (0..7).rev().collect(), twists: vec![0; 7] };
    let limits = Limits::default().with_threads(1).with_memory(16 << 20);
    let query = Query { all: true, max_depth: None };
    let outcome = searcher(&space, Simd::best()).shortest(&start, query, &limits.watch());
    let Outcome::Partial(solutions) = outcome else { panic!("all were listed") };
    assert!(solutions.len() > 100 && solutions.iter().all(|word| word.len() == 21));
}
