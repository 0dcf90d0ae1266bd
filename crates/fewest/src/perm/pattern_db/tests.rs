use std::collections::HashMap;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::perm::samples;
use crate::perm::space::sequences::Keep;
use crate::perm::space::symmetry;
use crate::perm::testing::{distances_to_goals, first_solution, random_space, random_state};
use crate::runtime::simd::Simd;
use crate::{Cancel, Limits};

/// A plan of abstractions picked at random, with a liking for symmetric ones. Most are far weaker
/// than what would be chosen, so the search has work to do.
fn random_plan(model: &ByteSpace, rng: &mut ChaCha8Rng) -> TablePlan {
    let offers = (0..model.families.len()).flat_map(|family| abstraction::offers(model, family));
    let mut abstractions: Vec<_> = offers.map(|offer| offer.abstraction).collect();
    let symmetric = |abstraction: &abstraction::Abstraction| abstraction.symmetries(model) > 1;
    if rng.random_bool(0.7) && abstractions.iter().any(symmetric) {
        abstractions.retain(symmetric);
    }
    abstractions.retain(|abstraction| key::count_states(model, abstraction) < 400.0);
    let sides = [rng.random_range(0..=1), rng.random_range(1..=2)]
        .map(|parts| abstractions.sample(rng, parts).cloned().collect());
    TablePlan::new(model, sides, 1.0, *[2, 4].choose(rng).unwrap(), 2.0).unwrap()
}

fn build(model: &ByteSpace, plan: &TablePlan, threads: usize) -> (Index, PatternDb) {
    let limits = Limits::default().with_threads(threads);
    let (index, neighbours) = Index::new(model, plan, &limits.watch()).unwrap();
    let table = fill::fill(model, plan, &index, &neighbours, &limits.watch()).unwrap();
    (index, table)
}

fn models(seeds: std::ops::Range<u64>) -> impl Iterator<Item = (u64, Space, ByteSpace)> {
    seeds.filter_map(|seed| {
        let space = random_space(seed);
        ByteSpace::new(&space, &symmetry::find(&space)).map(|model| (seed, space, model))
    })
}

fn sorted(distances: &HashMap<State, usize>) -> Vec<&State> {
    let mut states: Vec<_> = distances.keys().collect();
    states.sort();
    states
}

#[test]
fn tables_hold_the_distances_of_their_sub_puzzles_and_never_overestimate() {
    let (mut reduced, mut inverted, mut merged) = (0, 0, 0);
    for (seed, space, model) in models(0..150) {
        let plan = random_plan(&model, &mut ChaCha8Rng::seed_from_u64(seed));
        let (index, table) = build(&model, &plan, 1);

        let entry = |view, state: &[u8]| index.entry(&model, view, state).unwrap();
        let distances = distances_to_goals(&space);
        // A sub-puzzle's state is as near as the nearest whole state that looks like it.
        let mut nearest = HashMap::new();
        for (state, &distance) in &distances {
            let state = model.encode(state).unwrap();
            for view in &index.views {
                assert!(table.bound(entry(view, &state)) <= distance, "seed {seed}");
            }
            let least = nearest.entry(entry(&index.views[0], &state)).or_insert(distance);
            *least = distance.min(*least);
        }
        let table::Scale { base, beyond } = table.scale;
        for (&entry, &distance) in nearest.iter().filter(|_| space.bans.is_empty()) {
            if distance > base.into() {
                assert_eq!(table.bound(entry), distance.min(beyond.into()), "seed {seed}");
            }
        }
        reduced += usize::from(plan.info.symmetries > 1);
        inverted += usize::from(model.inversion.is_some());
        merged += usize::from(base > 0);
    }
    assert!(reduced.min(inverted).min(merged) >= 15, "{reduced}, {inverted}, {merged}");
}

/// The shortest solutions that the automaton accepts, in move order.
fn shortest(
    (space, automaton, distances): (&Space, &Automaton, &HashMap<State, usize>),
    state: &State,
    rule: u32,
) -> Vec<Vec<usize>> {
    let Some(left) = distances[state].checked_sub(1) else { return vec![Vec::new()] };
    let mut words = Vec::new();
    for edge in automaton.edges(rule) {
        let next = space.after(state, edge.index.into());
        if distances.get(&next) == Some(&left) {
            let rests = shortest((space, automaton, distances), &next, edge.state);
            words.extend(rests.iter().map(|rest| [&[edge.index.into()], &rest[..]].concat()));
        }
    }
    words
}

#[test]
fn any_table_gives_the_first_shortest_solution_or_all_of_them() {
    for (seed, space, model) in models(150..350) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (index, table) = build(&model, &random_plan(&model, rng), 1);
        let limits = Limits::default().with_threads(rng.random_range(1..=3));
        let watch = limits.watch();
        let distances = distances_to_goals(&space);
        for (keep, all) in [(Keep::First, false), (Keep::All, true)] {
            let automaton = Automaton::new(&space, keep, rng.random_range(0..300));
            let (tree, pool) = (Tree::new(&model, (&index, &table), &automaton), Mutex::default());
            let mut search = Iteration::new(tree, all, (0, 1 << 20), &pool, &watch);
            search.openings = *[1, 5, 100].choose(rng).unwrap();
            search.tree.simd = *Simd::all().collect::<Vec<_>>().choose(rng).unwrap();
            search.tree.least_views = rng.random_range(1..=3);
            search.batch = *[1, 30, 10_000].choose(rng).unwrap();
            let mut states = sorted(&distances);
            states.retain(|&state| automaton.sequences(distances[state]) < 2e5);
            for &state in states.sample(rng, 4) {
                let run = |depth| search.run(model.locate(state).unwrap(), depth).unwrap();
                let wanted = match keep {
                    Keep::All => {
                        shortest((&space, &automaton, &distances), state, Automaton::START)
                    }
                    Keep::First => vec![first_solution(&space, &distances, state).unwrap()],
                };
                assert_eq!(run(distances[state]), wanted, "seed {seed}");
                assert!((0..distances[state]).all(|depth| run(depth).is_empty()), "seed {seed}");
            }
        }
    }
}

#[test]
fn solutions_longer_than_the_shortest_are_all_found() {
    let (limits, mut found) = (Limits::default().with_threads(1), 0);
    for (seed, space, model) in models(410..470) {
        let (rng, watch) = (&mut ChaCha8Rng::seed_from_u64(seed), limits.watch());
        let (index, table) = build(&model, &random_plan(&model, rng), 1);
        let (automaton, pool) = (Automaton::new(&space, Keep::All, 0), Mutex::default());
        let tree = Tree::new(&model, (&index, &table), &automaton);
        let mut search = Iteration::new(tree, true, (0, 1 << 20), &pool, &watch);
        search.openings = 1;
        let start = space.after(&space.goals[0], 0);
        let Some(located) = model.locate(&start) else { continue };
        let mut words = vec![(Vec::new(), Automaton::START)];
        while (1..1000).contains(&words.len()) && words[0].0.len() < 12 {
            let solving = words.iter().filter(|(word, _)| space.is_solved_by(&start, word));
            let wanted: Vec<_> = solving.map(|(word, _)| word.clone()).collect();
            found += wanted.len();
            assert_eq!(search.run(located.clone(), words[0].0.len()), Some(wanted), "seed {seed}");
            let longer = words.iter().flat_map(|(word, rule)| {
                let edges = automaton.edges(*rule).iter();
                edges.map(move |edge| ([word, &[edge.index.into()][..]].concat(), edge.state))
            });
            words = longer.collect();
        }
    }
    assert!(found > 200, "{found}");
}

#[test]
fn chosen_tables_solve_any_arrangement_that_has_a_solution() {
    let limits = Limits::default().with_threads(1);
    for seed in 350..410 {
        let space = random_space(seed);
        let Some(mut deep) = PatternDbs::new(&space, &symmetry::find(&space), 4 << 20) else {
            continue;
        };
        let (distances, automaton) =
            (distances_to_goals(&space), Automaton::new(&space, Keep::First, 300));
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        for state in (0..6).map(|_| random_state(&space, rng)) {
            let mut depths = 0..=distances.get(&state).copied().unwrap_or(6);
            let found = depths.find_map(|depth| {
                deep.search(&automaton, &state, depth, false, &limits.watch()).unwrap().pop()
            });
            assert_eq!(found, first_solution(&space, &distances, &state), "seed {seed}");
        }
    }
}

fn cube(
    metric: &str,
    moves: &str,
    positions: &str,
    bytes: usize,
) -> (Space, Vec<State>, PatternDbs) {
    let (space, states) = samples::load("3x3x3", metric, moves, positions);
    let deep = PatternDbs::new(&space, &symmetry::find(&space), bytes).unwrap();
    (space, states, deep)
}

#[test]
fn the_cube_gets_a_table_with_three_axes_in_either_metric() {
    for metric in ["htm", "qtm"] {
        let (_, _, deep) = cube(metric, "", "", 3 << 30);
        let plan = &deep.tiers.last().unwrap().plan;
        assert!((2 << 30..3 << 30).contains(&plan.bytes), "{}", plan.info);
        assert_eq!((plan.info.symmetries, plan.info.views), (16, 6), "{}", plan.info);
    }
}

#[test]
fn a_table_is_the_same_on_any_threads_and_solves_a_cube() {
    let scramble = "R U F' D2 L B' R2 U' F L2 D' B";
    let (space, states, deep) = cube("htm", "", scramble, 8 << 20);
    let plan = &deep.tiers.last().unwrap().plan;
    let (index, table) = build(&deep.model, plan, 3);
    assert!(table.words() == build(&deep.model, plan, 1).1.words());

    let (limits, automaton) =
        (Limits::default().with_threads(2), Automaton::new(&space, Keep::First, 0));
    let watch = limits.watch();
    let (tree, pool) = (Tree::new(&deep.model, (&index, &table), &automaton), Mutex::default());
    let search = Iteration::new(tree, false, (0, 1 << 20), &pool, &watch);
    let run = |depth| search.run(deep.model.locate(&states[0]).unwrap(), depth).unwrap();
    assert!(run(11).is_empty());
    let names: Vec<_> = run(12)[0].iter().map(|&step| &space.moves[step].name[..]).collect();
    assert_eq!(names.join(" "), "B' D L2 F' U R2 B L' D2 F U' R'");
}

#[test]
fn a_stored_table_is_used_for_its_own_puzzle_only() {
    let folder = tempfile::tempdir().unwrap();
    let limits = Limits::default().with_cache(folder.path());
    let watch = limits.watch();
    let (mut space, _, deep) = cube("htm", "U,R", "", 1 << 20);
    // No fill would give these words, so they can only come from the store.
    let marked = vec![1; deep.obtain(0, f64::INFINITY, &watch).unwrap().1.words().len()];
    store::save(&watch, &deep.tiers[0].key, "", &marked);
    assert!(
        cube("htm", "U,R", "", 1 << 20).2.obtain(0, f64::INFINITY, &watch).unwrap().1.words()
            == marked
    );

    space.goals.push(space.after(&space.goals[0], 0));
    let other_goal = PatternDbs::new(&space, &symmetry::find(&space), 1 << 20).unwrap();
    for other in [other_goal, cube("qtm", "U,R", "", 1 << 20).2, cube("htm", "U,F", "", 1 << 20).2]
    {
        assert_ne!(other.tiers[0].key, deep.tiers[0].key);
    }
}

#[test]
fn a_prepared_table_is_the_one_that_a_search_loads() {
    let folder = tempfile::tempdir().unwrap();
    let limits = Limits::default().with_cache(folder.path());
    let (_, _, deep) = cube("htm", "U,R", "", 1 << 20);
    let largest = deep.tiers.last().unwrap();
    assert_eq!(deep.prepare(&limits.watch()), Ok(largest.plan.info.clone()));
    assert!(store::load(&limits.watch(), &largest.key).is_some());
    let late = limits.with_time_limit(std::time::Duration::ZERO);
    assert_eq!(deep.prepare(&late.watch()), Err(Stop::Time));
}

#[test]
fn a_search_that_loses_its_race_gives_up_and_is_forecast_to_take_longer() {
    let (space, states, mut deep) = cube("htm", "", "R U F' D2 L B' R2 U' F L2 D' B", 1 << 20);
    let (limits, automaton) = (Limits::default(), Automaton::new(&space, Keep::First, 0));
    let watch = &limits.watch();
    deep.correction = 1e-9;
    deep.race(0.01, watch);
    assert_eq!(deep.search(&automaton, &states[0], 16, true, watch), None);
    assert!(deep.seconds(16, watch) > 0.01);
}

#[test]
fn a_cancelled_search_proves_nothing() {
    let (space, states, mut deep) = cube("htm", "", "R U F' D2 L B' R2 U' F L2 D' B", 1 << 20);
    let (cancel, automaton) = (Cancel::default(), Automaton::new(&space, Keep::First, 0));
    let thrown = cancel.clone();
    let limits = Limits::default().with_cancel(cancel).on_progress(move |progress| {
        if progress.stage == crate::Stage::Search {
            thrown.cancel();
        }
    });
    assert_eq!(deep.search(&automaton, &states[0], 20, true, &limits.watch()), None);
    assert!(deep.held.is_some());
}
