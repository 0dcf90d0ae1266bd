//! Permutation puzzles, and the commands of their solver.

use std::path::PathBuf;
use std::sync::Arc;

use fewest::perm::{self, ExploreOptions, Options, Position, Request, Solution, Solver};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

use crate::batch::{Job, Spread, json};
use crate::engine::{Call, Commands};
use crate::fault::{Fault, guard};
use crate::wait::{WindUp, wait_quietly};

/// A checked definition.
#[pyclass(frozen, module = "fewest._native")]
#[derive(Clone)]
pub struct Puzzle(perm::Puzzle);

#[pymethods]
impl Puzzle {
    #[staticmethod]
    fn open(py: Python<'_>, name_or_path: PathBuf) -> PyResult<Self> {
        wait_quietly(py, move || Ok(perm::Puzzle::open(name_or_path)?)).map(Self)
    }

    #[staticmethod]
    fn from_definition(py: Python<'_>, text: String) -> PyResult<Self> {
        wait_quietly(py, move || Ok(perm::Puzzle::from_definition(&text)?)).map(Self)
    }

    #[staticmethod]
    fn from_permutations(
        py: Python<'_>,
        moves: Vec<(String, Vec<usize>)>,
        solved: Option<Vec<u32>>,
    ) -> PyResult<Self> {
        wait_quietly(py, move || Ok(perm::Puzzle::from_permutations(&moves, solved.as_deref())?))
            .map(Self)
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn definition(&self, py: Python<'_>) -> Result<String, Fault> {
        py.detach(|| guard(|| Ok(self.0.definition())))
    }

    /// The text of the state that some moves make of a position.
    fn after(&self, py: Python<'_>, position: &str, moves: &str) -> Result<String, Fault> {
        py.detach(|| guard(|| Ok(self.0.position(position)?.after(moves)?.to_string())))
    }

    /// The texts of the states on the way of a solution, both ends included.
    fn steps(&self, position: &str, moves: Vec<String>, reach: bool) -> Result<Vec<String>, Fault> {
        guard(|| {
            let states = steps(self.0.position(position)?, &moves, reach)?;
            Ok(states.iter().map(Position::to_string).collect())
        })
    }

    /// The JSON of a position's facelets, drawing and pieces.
    fn describe(&self, position: &str) -> Result<String, Fault> {
        guard(|| {
            let position = self.0.position(position)?;
            json(&(position.facelets(), position.drawing(), position.pieces()))
        })
    }
}

fn steps(position: Position, moves: &[String], reach: bool) -> Result<Vec<Position>, Fault> {
    let undo = |later: Position, name| later.after(&format!("({name})'"));
    let mut states =
        vec![if reach { moves.iter().rev().try_fold(position, undo)? } else { position }];
    for (done, name) in moves.iter().enumerate() {
        states.push(states[done].after(name)?);
    }
    Ok(states)
}

#[derive(Deserialize)]
struct Rules {
    metric: Option<String>,
    moves: Option<String>,
    goals: Vec<String>,
    via: Vec<String>,
}

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "lowercase")]
enum Command {
    Solve {
        reach: bool,
        all: bool,
        any: bool,
        max_depth: Option<usize>,
        steps: bool,
    },
    Verify {
        solution: String,
        reach: bool,
    },
    /// The question is the title of the chart.
    Explore {
        max_depth: Option<usize>,
        antipodes: usize,
        checkpoint: Option<PathBuf>,
    },
    Scramble {
        count: usize,
        seed: u64,
    },
    Info,
    Moves,
}

#[derive(Serialize)]
struct Solved {
    #[serde(flatten)]
    solution: Solution,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Position>>,
}

pub fn commands(puzzle: &Puzzle, rules: &str) -> Result<Commands, Fault> {
    let Rules { metric, moves, goals, via } = serde_json::from_str(rules)?;
    let mut options = Options::default();
    options.metric = metric.map(|name| name.parse()).transpose()?;
    (options.moves, options.goals, options.via) = (moves, goals, via);
    let solver = Arc::new(Solver::new(&puzzle.0, &options)?);
    Ok(Box::new(move |command, call| Ok(job(solver.clone(), serde_json::from_str(command)?, call))))
}

fn job(solver: Arc<Solver>, command: Command, call: &Call) -> Job {
    let (is_timed, cancel) = (call.limits.time_limit().is_some(), call.cancel.clone());
    match command {
        Command::Solve { reach, all, any, max_depth, steps: with_steps } => {
            let mut request = Request::default();
            (request.reach, request.all, request.any) = (reach, all, any);
            request.max_depth = max_depth;
            let spread = if any || is_timed { Spread::Within } else { Spread::Shared };
            Job::new(spread, move |text, limits| {
                let position = solver.puzzle().position(text)?;
                let solution = solver.solve(&position, &request, limits)?;
                let moves = solution.moves.as_deref().filter(|_| with_steps);
                let steps = moves.map(|moves| steps(position, moves, reach)).transpose()?;
                Ok(Solved { solution, steps })
            })
        }
        Command::Verify { solution, reach } => Job::new(Spread::Shared, move |text, _| {
            Ok(solver.verify(&solver.puzzle().position(text)?, &solution, reach)?)
        }),
        Command::Explore { max_depth, antipodes, checkpoint } => {
            let wind_up = if checkpoint.is_some() { WindUp::Fully } else { WindUp::Briefly };
            let mut options = ExploreOptions::default();
            (options.max_depth, options.antipodes) = (max_depth, antipodes);
            options.checkpoint = checkpoint;
            let job = Job::new(Spread::Within, move |title, limits| {
                let census = solver.explore(&options, limits)?;
                Ok((json(&census)?, census.to_svg(title)))
            });
            Job { wind_up, ..job }
        }
        Command::Scramble { count, seed } => Job::new(Spread::Within, move |_, limits| {
            let mut drawn = Vec::new();
            for scramble in solver.scrambles(seed, limits).take(count) {
                drawn.push(json(&scramble)?);
                if scramble.state.is_none() || cancel.is_cancelled() {
                    break;
                }
            }
            Ok(drawn)
        }),
        Command::Info => Job::new(Spread::Within, move |_, limits| Ok(solver.info(limits))),
        Command::Moves => Job::new(Spread::Within, move |_, _| Ok(solver.moves())),
    }
}
