//! Rules, boards, level packs and presses. Sections of the input are separated by NUL.
#![no_main]

use std::time::Duration;

use fewest::Limits;
use fewest::lights::{Options, Rules};
use fewest::text::Lines;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut sections = text.split('\0');
    let mut next = || sections.next().filter(|section| !section.is_empty()).map(str::to_owned);
    let (board, presses) = (next().unwrap_or_default(), next().unwrap_or_default());
    let mut options = Options::default();
    options.colors = next().and_then(|colors| colors.parse().ok());
    (options.goal, options.stencil, options.buttons) = (next(), next(), next());
    (options.torus, options.game) = (next().is_some(), next());
    let Ok(rules) = Rules::new(&options) else { return };
    rules.read_pack(Lines::new(board.as_bytes())).for_each(drop);
    let Ok(puzzle) = rules.read(&board) else { return };
    if puzzle.board().rows() * puzzle.board().columns() > 100 {
        return;
    }
    drop(puzzle.verify(&presses));
    let limits = Limits::default().with_threads(1).with_time_limit(Duration::from_millis(5));
    if let Some(presses) = puzzle.solve(&limits).presses {
        assert!(puzzle.verify(&presses.to_string()).unwrap().valid);
    }
});
