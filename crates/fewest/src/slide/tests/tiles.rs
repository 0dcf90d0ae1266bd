use std::time::Duration;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::*;

fn text(tiles: &[u8], columns: usize) -> String {
    let row = |row: &[u8]| row.iter().map(|tile| format!("{tile} ")).collect::<String>() + "/";
    tiles.chunks(columns).map(row).collect()
}

fn moves(tiles: &[u8], columns: usize, slides: bool) -> Vec<Vec<u8>> {
    let (blank, mut all) = (tiles.iter().position(|&tile| tile == 0).unwrap(), Vec::new());
    let (rows, columns) = ((tiles.len() / columns) as isize, columns as isize);
    for (down, across) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
        let (mut tiles, mut row, mut column) =
            (tiles.to_vec(), blank as isize / columns, blank as isize % columns);
        while (0..rows).contains(&(row + down)) && (0..columns).contains(&(column + across)) {
            tiles.swap(
                (row * columns + column) as usize,
                ((row + down) * columns + column + across) as usize,
            );
            all.push(tiles.clone());
            (row, column) = (row + down, column + across);
            if !slides {
                break;
            }
        }
    }
    all
}

/// Columns and tiles. The goals are these in a random order.
const KINDS: [(usize, &[u8]); 10] = [
    (4, &[0, 1, 2, 2]),
    (1, &[0, 1, 2]),
    (2, &[0, 1, 2, 3]),
    (2, &[0, 1, 1, 3]),
    (3, &[0, 1, 2, 3, 4, 5]),
    (2, &[0, 1, 2, 3, 4, 5, 6, 7]),
    (4, &[0, 1, 2, 3, 4, 5, 6, 9]),
    (4, &[0, 1, 1, 3, 4, 5, 6, 7]),
    (3, &[0, 1, 1, 2, 2, 3, 3, 4, 4]),
    (4, &[0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3]),
];

#[test]
fn every_command_agrees_with_the_oracle() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for ((columns, tiles), metric) in
        KINDS.into_iter().flat_map(|kind| ["steps", "slides"].map(|m| (kind, m)))
    {
        let mut tiles = tiles.to_vec();
        tiles.shuffle(random);
        let known = oracle(vec![tiles.clone()], |tiles| moves(tiles, columns, metric == "slides"));
        let goal = text(&tiles, columns);
        let (rules, counts) = (rules("tiles", Some(&goal), metric), counts(&known));
        let solved = rules.read(&goal).unwrap();
        let length_of = |board: &str| solve(&rules.read(board).unwrap(), Request::default()).length;

        let census = solved.explore(None, Some(1), &limits());
        assert_eq!(census.counts, counts, "{goal} {metric}");
        assert_eq!(length_of(&census.hardest.unwrap()[0]), census.diameter, "{goal} {metric}");
        assert_eq!(solved.explore(Some(2), None, &limits()).counts, counts[..counts.len().min(3)]);
        assert_eq!(solved.info(&limits()).states, Some(known.len().to_string()));
        let length = census.diameter.map(|diameter| diameter / 2);
        for scramble in scrambles(&rules, Some(&goal), 2, length) {
            assert_eq!(length_of(&scramble.board.unwrap()), length);
        }

        // With no tables at first, then with small ones, then with the largest.
        let solver = Solver::default();
        for round in 0..12 {
            match round {
                4 => _ = solver.prepare(&solved, &limits().with_memory(500 << 10)),
                8 => _ = solver.prepare(&solved, &limits()),
                _ => {}
            }
            tiles.shuffle(random);
            let puzzle = rules.read(&text(&tiles, columns)).unwrap();
            let any =
                solver.solve(&puzzle, &Request { any: true, ..Request::default() }, &limits());
            if let Some(&expected) = known.get(&tiles) {
                check(&puzzle, &solver, expected);
                assert!(any.length >= Some(expected.0) && any.lower_bound <= Some(expected.0));
            } else {
                assert_eq!(any.status, Status::Impossible);
                let Some([a, b]) = any.swap.map(|swap| swap.map(|tile| tile as u8)) else {
                    continue;
                };
                let swapped = tiles
                    .iter()
                    .map(|&tile| if tile == a || tile == b { a + b - tile } else { tile });
                assert!(known.contains_key(&swapped.collect::<Vec<_>>()));
            }
        }
    }
}

#[test]
fn tables_of_every_size_and_threads_give_one_length() {
    for (goal, metric) in
        [("blank-last", "steps"), ("1 2 3 4/10 11 0 5/9 8 7 6", "steps"), ("blank-first", "slides")]
    {
        let rules = rules("tiles", Some(goal), metric);
        let (small, large) = (Solver::default(), Solver::default());
        let (solved, threads) = (rules.read("3x4").unwrap(), limits().with_threads(3));
        let few = small.prepare(&solved, &limits().with_memory(3 << 20)).groups[0];
        let many = large.prepare(&solved, &threads.clone().with_memory(15 << 20)).groups[0];
        assert!(few < many, "{few} {many}");
        for scramble in scrambles(&rules, Some("3x4"), 3, None) {
            let puzzle = rules.read(&scramble.board.unwrap()).unwrap();
            let one = small.solve(&puzzle, &Request::default(), &limits().with_memory(3 << 20));
            let other = large.solve(&puzzle, &Request::default(), &threads);
            assert_eq!((one.status, one.length), (Status::Optimal, other.length));
        }
    }
}

#[test]
fn several_partitions_give_the_lengths_of_one_in_fewer_nodes() {
    let rules = rules("tiles", None, "steps");
    let request = Request { count: Some(99), stats: true, ..Request::default() };
    let solvers = [16 << 20, 20 << 20].map(|memory| {
        let (solver, limits) = (Solver::default(), limits().with_memory(memory));
        (solver.prepare(&rules.read("4x5").unwrap(), &limits).groups[0], solver, limits)
    });
    assert_eq!((solvers[0].0, solvers[1].0), (4, 5));
    for scramble in scrambles(&rules, Some("4x5"), 2, Some(36)) {
        let board = rules.read(&scramble.board.unwrap()).unwrap();
        let [one, several] =
            solvers.each_ref().map(|(_, solver, limits)| solver.solve(&board, &request, limits));
        assert_eq!((one.length, one.shortest), (several.length, several.shortest));
        assert!(several.length == Some(36) && several.nodes < one.nodes);
    }
}

#[test]
fn stored_tables_are_used_again() {
    let folder = tempfile::tempdir().unwrap();
    let (rules, stored) =
        (rules("tiles", None, "steps"), limits().with_memory(24 << 20).with_cache(folder.path()));
    let puzzle = rules.read("15 2 1 12/8 5 6 11/4 9 10 7/3 13 14 0").unwrap();
    let run = || {
        Solver::default().solve(&puzzle, &Request { stats: true, ..Request::default() }, &stored)
    };
    let cold = run();
    assert_eq!(Solver::default().prepare(&puzzle, &stored).groups, [6, 6, 3]);
    let warm = run();
    assert!(warm.length == cold.length && warm.nodes < cold.nodes, "{warm:?} {cold:?}");
}

#[test]
fn boards_of_any_shape_get_a_solution_at_once() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    // Past the beam's limit, which leaves the peeling; then with it.
    for (rows, columns, kinds) in
        [(31, 30, 999), (4, 230, 999), (31, 31, 3), (6, 5, 99), (2, 14, 4)]
    {
        for metric in ["steps", "slides"] {
            let mut tiles: Vec<usize> = (0..rows * columns)
                .map(|cell| if cell == 0 { 0 } else { 1 + cell % kinds })
                .collect();
            tiles.shuffle(random);
            let rows: Vec<String> = tiles.chunks(columns).map(|row| format!("{row:?}")).collect();
            let (goal, any) = (rows.concat(), Request { any: true, ..Request::default() });
            let rules = rules("tiles", Some(&goal), metric);
            let puzzle = rules
                .read(scrambles(&rules, Some(&goal), 1, None)[0].board.as_ref().unwrap())
                .unwrap();
            // A solution is replayed before it is returned.
            let solution = solve(&puzzle, any);
            assert!(solution.length > solution.lower_bound && solution.status == Status::Bounded);
        }
    }
}

#[test]
fn a_limit_leaves_a_solution_and_a_bound() {
    let rules = rules("tiles", None, "steps");
    let puzzle =
        rules.read(scrambles(&rules, Some("6x6"), 1, None)[0].board.as_ref().unwrap()).unwrap();
    let solution = Solver::default().solve(
        &puzzle,
        &Request::default(),
        &limits().with_time_limit(Duration::ZERO),
    );
    assert_eq!(
        (solution.status, solution.reason.as_deref()),
        (Status::Bounded, Some("The time limit was reached."))
    );
    assert!(solution.length > solution.lower_bound && solution.lower_bound > Some(80));
}

#[test]
fn a_climb_reaches_an_exact_length() {
    let rules = rules("tiles", None, "steps");
    for scramble in scrambles(&rules, Some("4x4"), 3, Some(33)) {
        assert_eq!(
            solve(&rules.read(&scramble.board.unwrap()).unwrap(), Request::default()).length,
            Some(33)
        );
    }
    assert_eq!(scrambles(&rules, Some("2x3"), 3, Some(22))[0].status, Status::Impossible);
}

#[test]
fn the_reason_can_be_checked_by_hand() {
    let puzzle =
        rules("tiles", None, "steps").read("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0").unwrap();
    let Solution { reason, swap, .. } = solve(&puzzle, Request::default());
    assert_eq!(swap, Some([14, 15]));
    assert!(reason.unwrap().contains("1 pair of tiles out of order and the goal has 0. Adding the blank's row, 4 and 4, makes 5 and 4."));
}
