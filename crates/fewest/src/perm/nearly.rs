//! Goals that allow some wrong places, as the wildcards of Kaggle's Santa 2023 do.
//!
//! The engines' tables know only exact goals. Their solution is cut where it first comes near
//! enough, and a breadth-first search looks for a shorter one as far as it can.

use rustc_hash::FxHashSet;

use super::compile::options::Request;
use super::puzzle::error::Error;
use super::puzzle::position::Position;
use super::solve::Solution;
use super::solver::Solver;
use super::space::State;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::{Limits, Status};

/// The places that the breadth-first search may move and compare: about a second's work.
const MAX_CELLS: usize = 1 << 26;
const TOO_FAR: &str = "with wildcards, only short solutions can be proved shortest";

impl Solver {
    pub(super) fn check_nearly(&self, wrong: usize) -> Result<(), Error> {
        if wrong > 0 && self.goal.whole_group.is_some() {
            return Err(Error::Conflict { reason: "a subgroup has no wrong places to count" });
        }
        Ok(())
    }

    /// In how many places a state differs from the nearest goal.
    pub(super) fn wrong_places(&self, state: &State) -> usize {
        self.parts().iter().map(|part| part.model.wrong_places(state)).min().unwrap_or(usize::MAX)
    }

    /// As [`solve`](Self::solve), where `wrong` places may differ from the goal at the end.
    pub(crate) fn solve_nearly(
        &self,
        position: &Position,
        request: &Request,
        wrong: usize,
        limits: &Limits,
    ) -> Result<Solution, Error> {
        self.check_nearly(wrong)?;
        let (watch, names) = (limits.watch(), self.moves());
        let solved = |status, moves: Option<Vec<String>>| Solution {
            length: moves.as_ref().map(Vec::len),
            moves,
            ..Solution::bare(status)
        };
        let start = self.state_of(position)?;
        let (least, reason) = match self.nearest(start, wrong, request.max_depth, &watch) {
            Ok(Some(word)) => {
                let moves = word.into_iter().map(|step| names[step].clone());
                return Ok(solved(Status::Optimal, Some(moves.collect())));
            }
            Ok(None) => {
                let reason = Some(self.no_sequence());
                return Ok(Solution { reason, ..Solution::bare(Status::Impossible) });
            }
            Err(stopped) => stopped,
        };
        let left = limits.time_limit().map(|limit| limit.saturating_sub(watch.elapsed()));
        let limits = left.into_iter().fold(limits.clone(), Limits::with_time_limit);
        let exact = Request { max_depth: None, preview: false, ..*request };
        let mut moves = self.solve(position, &exact, &limits)?.moves;
        if let Some(moves) = &mut moves {
            let (mut reached, mut done) = (position.clone(), 0);
            while done < moves.len() && self.wrong_places(&reached.state) > wrong {
                (reached, done) = (reached.after(&moves[done])?, done + 1);
            }
            moves.truncate(done);
        }
        let moves = moves.filter(|moves| request.max_depth.is_none_or(|most| moves.len() <= most));
        Ok(match moves.as_ref().is_some_and(|moves| moves.len() == least) {
            true => solved(Status::Optimal, moves),
            false => Solution {
                lower_bound: Some(least),
                reason: Some(reason),
                ..solved(Status::Bounded, moves)
            },
        })
    }

    /// The first shortest word that comes near enough, or `None` if there is none. When it has to
    /// stop, the least length that is still possible, and why it stopped.
    fn nearest(
        &self,
        start: &State,
        wrong: usize,
        max_depth: Option<usize>,
        watch: &Watch,
    ) -> Result<Option<Vec<usize>>, (usize, String)> {
        let definition = &self.puzzle.0;
        let is_legal = |state: &State| definition.broken_ban(state).is_none();
        let steps: Vec<_> =
            self.model.steps.iter().map(|turn| turn.transform(definition)).collect();
        let places = start.labels.len();
        let goals: usize = self.parts().iter().map(|part| part.space().goals.len()).sum();
        if !is_legal(start) || self.wrong_places(start) <= wrong {
            return Ok(is_legal(start).then(Vec::new));
        }
        let mut seen = FxHashSet::from_iter([self.look(start)]);
        let (mut layer, mut cells) = (vec![(start.clone(), Vec::new())], 0);
        for depth in 1.. {
            if layer.is_empty() {
                break;
            } else if max_depth.is_some_and(|most| depth > most) {
                return Err((depth, Stop::MaxDepth.to_string()));
            }
            for (state, word) in std::mem::take(&mut layer) {
                // A state is kept twice, and each of its lists has a head and some slack.
                let bytes = (seen.len() + steps.len()) * (6 * places + 8 * depth + 400);
                let room = watch.poll().and(watch.fits(bytes as f64));
                room.map_err(|stop| (depth, stop.to_string()))?;
                for (step, transform) in steps.iter().enumerate() {
                    // Allocating a state costs about as much as a hundred of its places.
                    cells += places * goals.max(1) + 100;
                    if cells > MAX_CELLS {
                        return Err((depth, TOO_FAR.to_owned()));
                    }
                    let next = state.after(transform, &definition.moduli);
                    if is_legal(&next) && seen.insert(self.look(&next)) {
                        let word = [&word[..], &[step]].concat();
                        if self.wrong_places(&next) <= wrong {
                            return Ok(Some(word));
                        }
                        layer.push((next, word));
                    }
                }
            }
        }
        Ok(None)
    }

    /// A state without what neither the goal nor the rules tell apart.
    fn look(&self, state: &State) -> State {
        let is_whole = self.split.is_none() && self.space().bans.is_empty();
        if is_whole { self.model.coloured(state) } else { state.clone() }
    }
}
