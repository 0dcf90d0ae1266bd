//! The puzzle and the rules that every `perm` command starts from.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Limits;
use crate::api::error::Usage;
use crate::api::fields::text_or_file;
use crate::api::{Error, Session};
use crate::perm::{Options, Puzzle, Solver};

/// Where a puzzle comes from. As JSON it is a string, or an object with a `definition`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a name, or an object with a definition")]
#[non_exhaustive]
pub enum PuzzleSource {
    /// A built-in name, or the path of a file.
    Name(PathBuf),
    /// The text of a definition, in any of the formats of a file.
    Text {
        /// The text.
        definition: String,
    },
}

impl Default for PuzzleSource {
    fn default() -> Self {
        Self::Name(PathBuf::new())
    }
}

impl From<OsString> for PuzzleSource {
    fn from(name: OsString) -> Self {
        Self::Name(name.into())
    }
}

impl PuzzleSource {
    fn open(&self, puzzle_type: Option<&str>) -> Result<Puzzle, Error> {
        let puzzle = match self {
            #[cfg(not(target_family = "wasm"))]
            Self::Name(name) => Puzzle::open_type(name, puzzle_type),
            _ if puzzle_type.is_some() => {
                return Err(Usage::Conflict { reason: "a puzzle type needs a file" }.into());
            }
            #[cfg(target_family = "wasm")]
            Self::Name(name) => Puzzle::built_in(&name.to_string_lossy()),
            Self::Text { definition } => Puzzle::from_definition(definition),
        };
        puzzle.map_err(|error| Error::from(error).about("puzzle"))
    }
}

impl Session {
    /// Lets `name` stand for a puzzle that is already read, until a request names another.
    pub fn define(&self, name: &str, puzzle: Puzzle) {
        let rules = Rules { puzzle: PuzzleSource::Name(name.into()), ..Rules::default() };
        _ = self.puzzle.get(&rules.puzzle_key(), || Ok(puzzle));
    }
}

/// A puzzle and its rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Rules {
    /// A built-in name (see `fewest perm list`), or a .tws, .def, KPuzzle .json, .gens or GAP file.
    pub puzzle: PuzzleSource,
    /// Which puzzle of a table, such as Santa 2023's puzzle_info.csv.
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub puzzle_type: Option<String>,
    /// The moves, the metric and the goal.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub options: Options,
}

impl Rules {
    /// The puzzle, which the session keeps.
    #[doc(hidden)]
    pub fn puzzle(&self, session: &Session) -> Result<Arc<Puzzle>, Error> {
        session.puzzle.get(&self.puzzle_key(), || self.puzzle.open(self.puzzle_type.as_deref()))
    }

    fn puzzle_key(&self) -> (PuzzleSource, Option<String>) {
        (self.puzzle.clone(), self.puzzle_type.clone())
    }

    /// The session's solver for these rules, with whatever tables it has built.
    pub fn solver(&self, session: &Session, limits: &Limits) -> Result<Arc<Solver>, Error> {
        session.solver.get(self, || {
            let puzzle = self.puzzle(session)?;
            let mut options = self.options.clone();
            for goal in &mut options.goals {
                // No state or sequence ends like the name of a KPuzzle file.
                let at = if goal.ends_with(".json") && !goal.starts_with('@') { "@" } else { "" };
                *goal =
                    text_or_file(&format!("{at}{goal}")).map_err(|error| error.about("goal"))?;
            }
            let solver = Solver::new(&puzzle, &options)
                .map_err(|error| Error::from(error).about(field_at_fault(&puzzle, options)))?;
            solver.notes().iter().for_each(|note| limits.watch().notice(note.clone()));
            Ok(solver)
        })
    }
}

/// Takes the options off one at a time, until the puzzle accepts the rest.
fn field_at_fault(puzzle: &Puzzle, mut options: Options) -> &'static str {
    let is_accepted = |options: &Options| Solver::new(puzzle, options).is_ok();
    if options.face_order.take().is_some() && is_accepted(&options) {
        "face_order"
    } else if !std::mem::take(&mut options.via).is_empty() && is_accepted(&options) {
        "via"
    } else if options.keep.take().is_some() && is_accepted(&options) {
        "keep"
    } else if options.step.take().is_some() && is_accepted(&options) {
        "step"
    } else if !std::mem::take(&mut options.goals).is_empty() && is_accepted(&options) {
        "goal"
    } else if options.moves.is_some() {
        "moves"
    } else {
        "puzzle"
    }
}
