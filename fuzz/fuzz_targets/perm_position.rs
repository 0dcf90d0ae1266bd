//! States, facelets, move sequences, scramble files, goals, move lists and built-in names.
#![no_main]

use std::sync::LazyLock;

use fewest::perm::{Options, Puzzle, Solver};
use fewest::text::Lines;

static PUZZLES: LazyLock<[Puzzle; 5]> = LazyLock::new(|| {
    ["magic-squares", "3x3x3", "burnt-pancake:4", "pyraminx", "4x4x4"]
        .map(|name| Puzzle::built_in(name).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let puzzle = &PUZZLES[usize::from(choice / 4) % PUZZLES.len()];
    let text = String::from_utf8_lossy(bytes).into_owned();
    let mut options = Options::default();
    match choice % 4 {
        0 => {
            let records = puzzle.positions(Lines::new(bytes));
            for position in records.filter_map(|record| record.position?.ok()) {
                let printed = position.to_string();
                assert_eq!(puzzle.position(&printed).expect(&printed), position);
            }
            return;
        }
        1 => return drop(Puzzle::built_in(&text)),
        2 => options.goals = text.lines().map(str::to_owned).collect(),
        _ => options.moves = Some(text),
    }
    drop(Solver::new(puzzle, &options));
});
