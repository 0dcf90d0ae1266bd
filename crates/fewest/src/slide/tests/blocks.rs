use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

/// Each piece as its cells, rising. The goal's pieces come first; the others are sorted.
type Position = Vec<Vec<(i32, i32)>>;

struct Table {
    rows: i32,
    columns: i32,
    walls: Vec<(i32, i32)>,
    lanes: bool,
    named: usize,
}

impl Table {
    fn is_floor(&self, cell: (i32, i32)) -> bool {
        (0..self.rows).contains(&cell.0)
            && (0..self.columns).contains(&cell.1)
            && !self.walls.contains(&cell)
    }

    fn moves(&self, position: &Position, metric: &str) -> Vec<Position> {
        let mut all = Vec::new();
        for (index, piece) in position.iter().enumerate() {
            let is_free = |&cell: &(i32, i32)| {
                self.is_floor(cell)
                    && (piece.contains(&cell)
                        || !position.iter().any(|other| other.contains(&cell)))
            };
            let mut reached = vec![(piece.clone(), None)];
            let mut done = 0;
            while let Some((cells, last)) = reached.get(done).cloned() {
                done += 1;
                for way in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                    let may_go = last.is_none()
                        || metric == "moves"
                        || metric == "slides" && last == Some(way);
                    let in_lane = !self.lanes || (piece[0].0 == piece[1].0) == (way.0 == 0);
                    let next: Vec<_> =
                        cells.iter().map(|cell| (cell.0 + way.0, cell.1 + way.1)).collect();
                    if may_go
                        && in_lane
                        && next.iter().all(is_free)
                        && reached.iter().all(|seen| seen.0 != next)
                    {
                        reached.push((next, Some(way)));
                    }
                }
            }
            for (cells, _) in reached.split_off(1) {
                let mut child = position.clone();
                child[index] = cells;
                child[self.named..].sort();
                all.push(child);
            }
        }
        all
    }

    fn text(&self, pieces: &[Vec<(i32, i32)>]) -> String {
        let letter = |cell| match pieces.iter().position(|piece| piece.contains(&cell)) {
            Some(index) => (b'A' + index as u8) as char,
            None if self.is_floor(cell) => '.',
            None => '#',
        };
        (0..self.rows)
            .map(|row| {
                (0..self.columns).map(|column| letter((row, column))).collect::<String>() + "/"
            })
            .collect()
    }
}

const SHAPES: [&[(i32, i32)]; 9] = [
    &[(0, 0), (0, 1)],
    &[(0, 0), (1, 0)],
    &[(0, 0), (0, 1), (0, 2)],
    &[(0, 0), (1, 0), (2, 0)],
    &[(0, 0)],
    &[(0, 0)],
    &[(0, 0), (0, 1), (1, 0), (1, 1)],
    &[(0, 0), (1, -1), (1, 0)],
    &[(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)],
];

fn random_board(random: &mut ChaCha8Rng, lanes: bool) -> (Table, Position) {
    let (rows, columns) =
        if lanes { (5, 5) } else { (random.random_range(2..5), random.random_range(3..5)) };
    let cell =
        |random: &mut ChaCha8Rng| (random.random_range(0..rows), random.random_range(0..columns));
    let walls = (0..random.random_range(0..2)).map(|_| cell(random)).collect();
    let (table, mut position) =
        (Table { rows, columns, walls, lanes, named: random.random_range(1..3) }, Position::new());
    let spare = if lanes { 9 } else { 4 };
    for _ in 0..200 {
        let (shape, at) = (SHAPES[random.random_range(0..if lanes { 4 } else { 9 })], cell(random));
        let piece: Vec<_> = shape.iter().map(|offset| (at.0 + offset.0, at.1 + offset.1)).collect();
        let fits =
            piece.iter().all(|&cell| table.is_floor(cell) && !position.concat().contains(&cell));
        if fits && position.concat().len() + piece.len() + spare <= (rows * columns) as usize + 1 {
            position.push(piece);
        }
    }
    (table, position)
}

#[test]
fn every_command_agrees_with_the_oracle() {
    let (random, mut seen) = (&mut ChaCha8Rng::seed_from_u64(3), [0, 0]);
    for round in 0..120 {
        let (table, mut start) = random_board(random, round % 3 == 0);
        if start.len() < table.named {
            continue;
        }
        start[table.named..].sort();
        // The goal's pieces go a little way from where they are.
        let (down, across) =
            (random.random_range(-1..2) * i32::from(!table.lanes), random.random_range(-2..3));
        let mut goal = start[..table.named].to_vec();
        goal[0].iter_mut().for_each(|cell| *cell = (cell.0 + down, cell.1 + across));
        let covered = goal.concat();
        if !covered.iter().all(|&cell| {
            table.is_floor(cell) && covered.iter().filter(|&&other| other == cell).count() == 1
        }) {
            continue;
        }
        for metric in ["steps", "slides", "moves"] {
            let next = |position: &Position| table.moves(position, metric);
            let known = oracle(vec![start.clone()], next);
            let rules = rules(
                if table.lanes { "rush-hour" } else { "blocks" },
                Some(&table.text(&goal)),
                metric,
            );
            let puzzle = rules.read(&table.text(&start)).unwrap();
            let solved: Vec<_> =
                known.keys().filter(|position| position[..table.named] == goal).cloned().collect();
            let census = puzzle.explore(None, Some(1), &limits());
            assert_eq!(
                (&census.counts, census.solved),
                (&counts(&known), Some(solved.len() as u64)),
                "{puzzle} {metric}"
            );
            seen[usize::from(solved.is_empty())] += 1;

            let Some(length) = solved.iter().map(|position| known[position].0).min() else {
                let solution = solve(&puzzle, Request::default());
                assert_eq!(
                    (solution.status, solution.states),
                    (Status::Impossible, Some(known.len() as u64))
                );
                continue;
            };
            let paths =
                solved.iter().map(|position| known[position]).filter(|entry| entry.0 == length);
            check(&puzzle, &Solver::default(), (length, paths.map(|entry| entry.1).sum()));
            let hardest = Some(counts(&oracle(solved, next)).len() as u64 - 1);
            let length_of =
                |board: &str| solve(&rules.read(board).unwrap(), Request::default()).length;
            assert_eq!(
                (census.hardest_length, length_of(&census.hardest.unwrap()[0])),
                (hardest, hardest)
            );
            let level = scrambles(&rules, Some(&puzzle.to_string()), 1, hardest).remove(0);
            assert_eq!(length_of(&level.board.unwrap()), hardest);
        }
    }
    assert!(seen[0] > 30 && seen[1] > 30, "{seen:?}");
}

#[test]
fn new_levels_have_the_length_asked_for() {
    for (game, metric, length) in [("klotski", "moves", 30), ("rush-hour", "slides", 10)] {
        let rules = rules(game, None, metric);
        for level in scrambles(&rules, None, 2, Some(length)) {
            assert_eq!(
                solve(&rules.read(&level.board.unwrap()).unwrap(), Request::default()).length,
                Some(length)
            );
        }
    }
}

#[test]
fn an_open_board_is_solved_when_it_cannot_be_counted() {
    let goal = "......../".repeat(6) + "......AA/......AA";
    let board = "AA.B.C../AA.B.CD./EE.FF..G/.H..I..G/.H.JJ.K./L..M..K./L.NN.O../..P..OQQ";
    let puzzle = rules("blocks", Some(&goal), "steps").read(board).unwrap();
    let solution =
        Solver::default().solve(&puzzle, &Request::default(), &limits().with_memory(64 << 20));
    assert_eq!(solution.status, Status::Bounded);
    assert!(solution.length >= Some(12) && solution.lower_bound > Some(2), "{solution:?}");
}

#[test]
fn a_wall_on_the_exit_makes_a_board_impossible() {
    let puzzle = rules("rush-hour", None, "slides")
        .read("....../....../AA...#/....../....../......")
        .unwrap();
    assert_eq!(solve(&puzzle, Request::default()).states, Some(4));
}

#[test]
fn verify_names_the_move_that_fails() {
    let puzzle = rules("klotski", None, "slides").read("BAAC/BAAC/DEEF/DGHF/I..J").unwrap();
    let verdict = puzzle.verify("g:dr, I:R A:D").unwrap();
    assert_eq!(
        (verdict.valid, verdict.length, &*verdict.result),
        (false, 3, "BAAC/BAAC/DEEF/D.HF/.IGJ")
    );
    assert_eq!(verdict.reason.unwrap(), "Move 3, A:D, cannot be made: A would hit E.");
    assert_eq!(puzzle.steps(), ["G:D", "H:D", "I:R", "J:L"]);
}
