//! Definitions in every format: one that reads must print as a file that reads back the same.
#![no_main]

use std::time::Duration;

use fewest::perm::{Options, Puzzle, Request, Solver};
use fewest::{Limits, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = text::read_all(bytes) else { return };
    let Ok(puzzle) = Puzzle::from_definition(&text) else { return };
    let printed = puzzle.definition();
    assert_eq!(Puzzle::from_definition(&printed).expect(&printed).definition(), printed);

    // What a reader accepts must not crash an engine.
    if printed.len() > 2000 {
        return;
    }
    let Ok(solver) = Solver::new(&puzzle, &Options::default()) else { return };
    let moves: Vec<_> = solver.moves().into_iter().take(3).collect();
    let position = puzzle.solved().after(&moves.join(" "));
    let limits = Limits::default().with_threads(1).with_time_limit(Duration::from_millis(20));
    let mut request = Request::default();
    request.max_depth = Some(3);
    if let Ok(position) = position
        && let Ok(solution) = solver.solve(&position, &request, &limits)
        && let Some(moves) = solution.moves
    {
        assert!(solver.verify(&position, &moves.join(" "), false).unwrap().valid);
    }
});
