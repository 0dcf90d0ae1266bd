//! Questions about a permutation puzzle.

use fewest::Limits;
use fewest::perm::{ExploreOptions, Options, Position, Puzzle, Request, Solver, built_ins};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::refusal::Refusal;
use crate::{Reply, chinese, kept, reply};

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub(crate) enum Question {
    List,
    Describe { rules: Rules },
    Read { rules: Rules, position: String, after: Vec<String> },
    Solve { rules: Rules, position: String, reach: bool, any: bool },
    Explore { rules: Rules },
    Scramble { rules: Rules, seed: u32 },
}

/// The text of the page's fields; an empty one means the puzzle's own choice.
#[derive(Deserialize, PartialEq)]
pub(crate) struct Rules {
    /// A built-in name, or nothing for the `definition`.
    puzzle: Option<String>,
    definition: String,
    metric: String,
    moves: String,
    /// A goal on each line.
    goal: String,
}

impl Question {
    pub(crate) fn answer(self, limits: &Limits) -> Reply {
        match self {
            Self::List => reply(built_ins()),
            Self::Describe { rules } => rules.with_solver(|solver| {
                Ok(json!({
                    "name": solver.puzzle().name(),
                    "moves": solver.moves(),
                    "notes": solver.notes(),
                    "solved": picture(&solver.puzzle().solved()),
                }))
            }),
            Self::Read { rules, position, after } => rules.with_solver(|solver| {
                let start = read(solver, &position)?;
                let end = after.iter().try_fold(start, |position, name| position.after(name));
                Ok(picture(&end.map_err(Refusal::perm("position"))?))
            }),
            Self::Solve { rules, position, reach, any } => rules.with_solver(|solver| {
                let mut request = Request::default();
                (request.reach, request.any) = (reach, any);
                let solution = solver.solve(&read(solver, &position)?, &request, limits);
                let solution = solution.map_err(Refusal::perm("position"))?;
                let mut answer = json!(solution);
                answer["reason_zh"] = json!(solution.obstacle.as_ref().map(chinese::obstacle));
                Ok(answer)
            }),
            Self::Explore { rules } => rules.with_solver(|solver| {
                let census = solver.explore(&ExploreOptions::default(), limits);
                reply(census.map_err(|error| Refusal::plain("puzzle", error))?)
            }),
            Self::Scramble { rules, seed } => {
                rules.with_solver(|solver| reply(solver.scrambles(seed.into(), limits).next()))
            }
        }
    }
}

impl Rules {
    fn with_solver(self, work: impl FnOnce(&Solver) -> Reply) -> Reply {
        kept::with(self, Self::solver, |solver| work(solver))
    }

    /// Takes the options on one at a time, so that a refusal goes to the field that caused it.
    fn solver(&self) -> Result<Solver, Refusal> {
        let (puzzle, source) = match &self.puzzle {
            Some(name) => (Puzzle::built_in(name), "puzzle"),
            None => (Puzzle::from_definition(&self.definition), "definition"),
        };
        let puzzle = puzzle.map_err(Refusal::perm(source))?;
        let is_given = |text: &&str| !text.trim().is_empty();
        let mut options = Options::default();
        let metric = Some(&*self.metric).filter(is_given).map(str::parse);
        options.metric = metric.transpose().map_err(Refusal::perm("metric"))?;
        options.moves = Some(&*self.moves).filter(is_given).map(str::to_owned);
        let blamed = if options.moves.is_some() { "moves" } else { source };
        let solver = Solver::new(&puzzle, &options).map_err(Refusal::perm(blamed))?;
        options.goals = self.goal.lines().filter(is_given).map(str::to_owned).collect();
        if options.goals.is_empty() {
            return Ok(solver);
        }
        Solver::new(&puzzle, &options).map_err(Refusal::perm("goal"))
    }
}

fn read(solver: &Solver, position: &str) -> Result<Position, Refusal> {
    solver.puzzle().position(position).map_err(Refusal::perm("position"))
}

fn picture(position: &Position) -> Value {
    json!({ "state": position, "sets": position.pieces(), "facelets": position.facelets() })
}
