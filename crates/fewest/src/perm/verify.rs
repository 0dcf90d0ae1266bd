//! Checking a solution that someone else found.

use serde::Serialize;

use super::compile::holds::Holds;
use super::puzzle::definition::Role;
use super::puzzle::error::{Error, Limit};
use super::puzzle::metric::Metric;
use super::puzzle::notation::{self, Turn};
use super::puzzle::position::Position;
use super::solver::Solver;
use super::space::State;
use crate::Status;

/// The answer to [`Solver::verify`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Verdict {
    /// Always `Exact`.
    pub status: Status,
    /// Whether the moves are a solution.
    pub valid: bool,
    /// When valid: their cost in the metric. A rotation costs nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    /// When not valid: why.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Solver {
    /// Checks that `moves` lead from the position to the goal, or with `reach` from the goal to
    /// the position, by allowed moves and through legal states.
    ///
    /// Unless the options choose the moves, any that the puzzle names is allowed.
    pub fn verify(&self, position: &Position, moves: &str, reach: bool) -> Result<Verdict, Error> {
        self.verify_nearly(position, moves, reach, 0)
    }

    /// As [`verify`](Self::verify), where `wrong` places may differ from the goal.
    pub(crate) fn verify_nearly(
        &self,
        position: &Position,
        moves: &str,
        reach: bool,
        wrong: usize,
    ) -> Result<Verdict, Error> {
        self.check_nearly(wrong)?;
        let state = self.state_of(position)?;
        let turns = notation::parse(&self.puzzle.0, &crate::text::clean(moves))
            .map_err(|error| error.within("the solution"))?;
        let mut steps = Vec::new();
        let mut outcome = Ok(());
        for turn in turns {
            let Some((step, times)) = self.in_steps(turn) else {
                let (name, metric) = (turn.name(&self.puzzle.0), self.model.metric);
                outcome = Err(format!("{name} is not one of the moves under the metric {metric}"));
                break;
            };
            Limit::SEQUENCE.check(steps.len().saturating_add(times))?;
            steps.extend(std::iter::repeat_n(step, times));
        }
        let reason = outcome.and_then(|()| self.replay(state, &steps, reach, wrong)).err();
        let costs = |step: &&Turn| {
            self.puzzle.0.moves[step.index].role != Role::Rotation
                || self.model.steps.contains(step)
        };
        let length = reason.is_none().then(|| steps.iter().filter(costs).count());
        Ok(Verdict { status: Status::Exact, valid: reason.is_none(), length, reason })
    }

    /// As [`verify`](Self::verify), where the goal may be met in the colours of any orientation.
    pub fn verify_neutral(&self, position: &Position, moves: &str) -> Result<Verdict, Error> {
        let (definition, verdict) = (&self.puzzle.0, self.verify(position, moves, false)?);
        for hold in Holds::new(definition)?.all.iter().filter(|_| !verdict.valid) {
            let state = hold.renaming.apply(&position.state, &definition.moduli);
            let verdict = self.verify(&Position::new(&position.puzzle, state), moves, false)?;
            if verdict.valid {
                return Ok(verdict);
            }
        }
        Ok(verdict)
    }

    /// A turn as the fewest repeats of one step of cost 1.
    fn in_steps(&self, turn: Turn) -> Option<(Turn, usize)> {
        let (metric, reduced) = (self.model.metric, turn.reduced(&self.puzzle.0));
        let unit = |power| Turn { power, ..turn }.reduced(&self.puzzle.0);
        let steps = match (&self.options.moves, metric) {
            (Some(_), _) => {
                self.model.steps.iter().filter(|s| s.index == turn.index).copied().collect()
            }
            (None, Metric::Htm | Metric::Stm) => vec![reduced],
            (None, Metric::Qtm) => vec![unit(1), unit(-1)],
            (None, Metric::Given) => vec![unit(1)],
        };
        if reduced.power == 0 && metric != Metric::Given {
            return Some((reduced, 0));
        }
        // Where there are no inverses, B3 is three moves and B' is none.
        let power = if metric == Metric::Given { turn.power } else { reduced.power };
        let repeats = |step: Turn| {
            if step == reduced && (metric != Metric::Given || power.abs() == 1) {
                return Some((step, 1));
            }
            let times =
                power.checked_div(step.power).filter(|times| times * step.power == power)?;
            Some((step, usize::try_from(times).ok()?))
        };
        steps.into_iter().filter_map(repeats).min_by_key(|&(_, times)| times)
    }

    fn replay(
        &self,
        position: &State,
        steps: &[Turn],
        reach: bool,
        wrong: usize,
    ) -> Result<(), String> {
        let definition = &self.puzzle.0;
        let legal = |state: State, done: usize| match definition.broken_ban(&state) {
            Some(rule) => Err(format!("the state after {done} of the moves is illegal: {rule}")),
            None => Ok(state),
        };
        // What reaches a position is undone from there.
        let mut state = legal(position.clone(), if reach { steps.len() } else { 0 })?;
        for count in 1..=steps.len() {
            let done = if reach { steps.len() - count } else { count };
            let turn = if reach {
                Turn { power: -steps[done].power, ..steps[done] }
            } else {
                steps[done - 1]
            };
            state = legal(state.after(&turn.transform(definition), &definition.moduli), done)?;
        }
        if self.is_finished(&state) || wrong > 0 && self.wrong_places(&state) <= wrong {
            return Ok(());
        }
        let end = Position::new(&self.puzzle, state);
        Err(match reach {
            true => format!("the moves lead to the position from {end}, not from the goal"),
            false => format!("the moves lead to {end}, not to the goal"),
        })
    }
}
