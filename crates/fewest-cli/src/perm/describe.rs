//! `fewest perm info` and `list`.

use fewest::Status;
use fewest::perm::{BuiltIn, Info, Puzzle, built_ins};
use serde::Serialize;

use super::{PuzzleArguments, counted};
use crate::batch;
use crate::common::Common;
use crate::reply::{Exit, Failure, Reply};

const EXAMPLES: &str = "\
Examples:
  fewest perm info 3x3x3
  fewest perm info 3x3x3 --moves U,R
  fewest perm info skewb --definition > skewb.tws";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    rules: PuzzleArguments,
    /// Print the puzzle as a .tws file
    #[arg(long, conflicts_with_all = ["metric", "moves", "goal"])]
    definition: bool,
}

pub fn info(arguments: Arguments, common: &Common) -> Result<Exit, Failure> {
    super::forbid_input(common)?;
    if arguments.definition {
        let puzzle = Puzzle::open(&arguments.rules.puzzle).map_err(Failure::from);
        let written = puzzle.map(|p| Written { status: Status::Exact, definition: p.definition() });
        return batch::answer_one(common, written);
    }
    let facts = arguments.rules.solver().map(|solver| Facts(solver.info(&super::limits(common))));
    batch::answer_one(common, facts)
}

pub fn list(common: &Common) -> Result<Exit, Failure> {
    super::forbid_input(common)?;
    batch::answer_one(common, Ok(Listing { status: Status::Exact, puzzles: built_ins() }))
}

#[derive(Serialize)]
struct Written {
    status: Status,
    definition: String,
}

impl Reply for Written {
    fn exit(&self) -> Exit {
        self.status.into()
    }

    fn write_text(&self, out: &mut String) {
        *out += &self.definition;
    }
}

#[derive(Serialize)]
struct Facts(Info);

impl Reply for Facts {
    fn exit(&self) -> Exit {
        self.0.status.into()
    }

    fn write_text(&self, out: &mut String) {
        let info = &self.0;
        let sets = info.sets.iter().map(|set| match set.twists {
            1 => format!("{} ({})", set.name, counted(set.pieces, "piece")),
            twists => format!("{} ({}, {twists} twists)", set.name, counted(set.pieces, "piece")),
        });
        let orbits =
            info.orbits.iter().map(|orbit| format!("{} of {}", orbit.places.len(), orbit.set));
        let rows = [
            ("puzzle", info.name.clone()),
            ("sets", sets.collect::<Vec<_>>().join(", ")),
            ("orbits", orbits.collect::<Vec<_>>().join(", ")),
            ("metric", info.metric.to_string()),
            ("moves", info.moves.join(" ")),
            ("rotations", info.rotations.join(" ")),
            ("order", info.order.clone().unwrap_or("not found within the limits".into())),
            ("states", info.states.clone().unwrap_or_default()),
            ("goals", info.goals.to_string()),
            ("symmetries", info.symmetries.to_string()),
        ];
        let tables = info.tables.iter().map(|table| ("table", table.to_string()));
        let filled = rows.into_iter().chain(tables).filter(|(_, value)| !value.is_empty());
        out.extend(filled.map(|(name, value)| format!("{name:11} {value}\n")));
    }
}

#[derive(Serialize)]
struct Listing {
    status: Status,
    puzzles: Vec<BuiltIn>,
}

impl Reply for Listing {
    fn exit(&self) -> Exit {
        self.status.into()
    }

    fn write_text(&self, out: &mut String) {
        let mut row = |name: &str, metric: &str, moves: &str, about: &str| {
            *out += format!("{name:16} {metric:7} {moves:30} {about}").trim_end();
            out.push('\n');
        };
        row("puzzle", "metric", "moves", "");
        for puzzle in &self.puzzles {
            row(puzzle.name, &puzzle.metric.to_string(), puzzle.moves, puzzle.about);
        }
    }
}
