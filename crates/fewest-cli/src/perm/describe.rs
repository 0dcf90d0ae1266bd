//! The answers of `perm info` and `list`.

use fewest::api::perm::{Described, Listed};
use fewest::perm::Info;

use crate::prose::counted;
use crate::reply::{Exit, Reply};

pub const EXAMPLES: &str = "\
Examples:
  fewest perm info 3x3x3
  fewest perm info 3x3x3 --moves U,R
  fewest perm info skewb --definition > skewb.tws";

impl Reply for Described {
    fn exit(&self) -> Exit {
        if let Self::Facts(info) = self { info.exit() } else { Exit::Answered }
    }

    fn write_text(&self, out: &mut String) {
        if let Self::Facts(info) = self {
            info.write_text(out);
        } else if let Self::Definition { definition, .. } = self {
            *out += definition;
        }
    }
}

impl Reply for Info {
    fn exit(&self) -> Exit {
        self.status.into()
    }

    fn write_text(&self, out: &mut String) {
        let info = self;
        let sets = info.sets.iter().map(|set| match set.twists {
            1 => format!("{} ({})", set.name, counted(set.pieces, "piece")),
            twists => format!("{} ({}, {twists} twists)", set.name, counted(set.pieces, "piece")),
        });
        let orbits =
            info.orbits.iter().map(|orbit| format!("{} of {}", orbit.places.len(), orbit.set));
        let unknown = info.reason.as_ref().map(|reason| format!("not found: {reason}"));
        let rows = [
            ("puzzle", info.name.clone()),
            ("sets", sets.collect::<Vec<_>>().join(", ")),
            ("orbits", orbits.collect::<Vec<_>>().join(", ")),
            ("metric", info.metric.to_string()),
            ("moves", info.moves.join(" ")),
            ("rotations", info.rotations.join(" ")),
            ("steps", info.steps.join(" ")),
            ("order", info.order.clone().or(unknown).unwrap_or_default()),
            ("states", info.states.clone().unwrap_or_default()),
            ("goals", info.goals.to_string()),
            ("symmetries", info.symmetries.to_string()),
        ];
        let tables = info.tables.iter().map(|table| ("table", table.to_string()));
        let filled = rows.into_iter().chain(tables).filter(|(_, value)| !value.is_empty());
        out.extend(filled.map(|(name, value)| format!("{name:11} {value}\n")));
    }
}

impl Reply for Listed {
    fn exit(&self) -> Exit {
        self.status.into()
    }

    fn write_text(&self, out: &mut String) {
        let mut row = |name: &str, metric: &str, moves: &str, about: &str| {
            *out += format!("{name:19} {metric:7} {moves:30} {about}").trim_end();
            out.push('\n');
        };
        row("puzzle", "metric", "moves", "");
        for puzzle in &self.puzzles {
            row(puzzle.name, &puzzle.metric.to_string(), puzzle.moves, puzzle.about);
        }
    }
}
