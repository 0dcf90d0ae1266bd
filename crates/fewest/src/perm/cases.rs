//! The cases of a step: the states that meet an earlier step, one for each class that the goal and
//! the free moves cannot tell apart.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::compile::goals::{Colouring, GoalList};
use super::compile::holds::{Holds, free_moves};
use super::compile::options::Options;
use super::compile::subgroup::acting_on;
use super::compile::target::Goal;
use super::group::{Group, essential_moves};
use super::puzzle::definition::Definition;
use super::puzzle::error::{Error, Limit};
use super::puzzle::pattern::{self, Choice, Pattern};
use super::puzzle::position::Position;
use super::solver::Solver;
use super::space::State;
use super::space::transform::Transform;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::{Limits, Status};

/// Which cases [`Solver::cases`] lists.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct CaseOptions {
    /// What is already done: a step, or steps and pieces as for --keep (default: nothing).
    #[cfg_attr(feature = "clap", arg(long, value_name = "STEP"))]
    pub from: Option<String>,
    /// States that differ by these moves at the start are one case.
    #[cfg_attr(feature = "clap", arg(long, value_name = "MOVES"))]
    pub before: Option<String>,
    /// So are states whose solutions differ by these moves at the end.
    #[cfg_attr(feature = "clap", arg(long, value_name = "MOVES"))]
    pub after: Option<String>,
}

/// One case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Case {
    /// `Exact`; or `Bounded`, with no state, if a limit ends the list here.
    pub status: Status,
    /// Its number, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// A state of it that the moves reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<Position>,
    /// When `Bounded`: which limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Solver {
    /// Passes each case that is not yet finished to `each`, until that returns false. The order
    /// and the states are the same on every run.
    pub fn cases(
        &self,
        options: &CaseOptions,
        limits: &Limits,
        each: &mut dyn FnMut(Case) -> bool,
    ) -> Result<(), Error> {
        let mut count = 0;
        let stop = self.each_case(options, &limits.watch(), &mut |state| {
            count += 1;
            let (id, state) = (count.to_string(), Position::new(&self.puzzle, state));
            each(Case { status: Status::Exact, id: Some(id), state: Some(state), reason: None })
        })?;
        if let Err(stop) = stop {
            let reason = Some(stop.to_string());
            each(Case { status: Status::Bounded, id: None, state: None, reason });
        }
        Ok(())
    }

    fn each_case(
        &self,
        options: &CaseOptions,
        watch: &Watch,
        each: &mut dyn FnMut(State) -> bool,
    ) -> Result<Result<(), Stop>, Error> {
        let definition = &*self.puzzle.0;
        if !definition.bans.is_empty() {
            return Err(Error::Conflict {
                reason: "a puzzle with illegal states has no case sets",
            });
        }
        let before = free_moves(definition, options.before.as_deref(), "before")?;
        let after = free_moves(definition, options.after.as_deref(), "after")?;
        let from = self.starting_patterns(options.from.as_deref())?;
        let goals = self.goal.targets.iter().flat_map(|target| target.patterns.iter().cloned());
        let patterns: Vec<_> = from.iter().cloned().chain(goals).collect();
        let moves = essential_moves(self.space()).iter().map(|m| self.model.widen(m)).collect();
        let states =
            Reachable::new(definition, Colouring::new(definition, &patterns, |_| true), moves);

        let holds = Holds::new(definition)?;
        let alike = holds.keeping(definition, &self.goal);
        let classifiers: Vec<_> =
            self.parts().iter().map(|part| part.model.classifier(definition, &after)).collect();
        let class = |state: &State| classifiers.iter().map(|of| of(state)).collect::<Vec<_>>();
        let class_bytes = classifiers.len() * (3 * definition.layout.len() + 128);
        let mut seen = FxHashSet::default();
        let mut visit = |coloured: &State| {
            if seen.contains(&class(&states.colouring.example(definition, coloured.clone()))) {
                return Ok(true);
            }
            let Some(state) = states.reached(coloured, watch)? else { return Ok(true) };
            let mut is_finished = false;
            for first in &before {
                let turned = state.after(&first.transform, &definition.moduli);
                let ends = after.iter().map(|a| turned.after(&a.transform, &definition.moduli));
                is_finished |= { ends }.any(|end| self.is_finished(&end));
                seen.insert(class(&holds.as_held(definition, turned, &alike)));
            }
            if seen.len() * class_bytes > watch.table_bytes() / 2 {
                return Err(Stop::Memory);
            }
            Ok(is_finished || each(state))
        };
        for pattern in &from {
            match states.each_fitting(pattern, watch, &mut visit)? {
                Ok(true) => {}
                ended => return Ok(ended.map(drop)),
            }
        }
        Ok(Ok(()))
    }

    fn starting_patterns(&self, from: Option<&str>) -> Result<Vec<Pattern>, Error> {
        let definition = &self.puzzle.0;
        let Some(from) = from.map(str::trim) else {
            return Ok(vec![vec![
                vec![Choice { label: None, twist: None }];
                definition.layout.len()
            ]]);
        };
        let plain = self.options.without_goal();
        let as_step = Goal::new(definition, &Options { step: Some(from.into()), ..plain.clone() });
        let goal = as_step.or_else(|error| {
            let as_pieces = Goal::new(definition, &Options { keep: Some(from.into()), ..plain });
            if from.contains([' ', ',', '&']) { as_pieces } else { as_pieces.map_err(|_| error) }
        });
        let targets = goal.map_err(|error| error.within("the step to start from"))?.targets;
        Ok(targets.into_iter().flat_map(|target| target.patterns).collect())
    }
}

/// The coloured states that the moves reach from the solved one.
struct Reachable<'a> {
    definition: &'a Definition,
    colouring: Colouring,
    moves: Vec<Transform>,
    solved: State,
    group: Group,
}

impl<'a> Reachable<'a> {
    fn new(definition: &'a Definition, colouring: Colouring, moves: Vec<Transform>) -> Self {
        let solved = colouring.apply(&definition.solved);
        let group = acting_on(definition, &moves, (&solved, &colouring.moduli));
        Self { definition, colouring, moves, solved, group }
    }

    /// A state of the definition that has these colours and that the moves reach, if there is one.
    fn reached(&self, coloured: &State, watch: &Watch) -> Result<Option<State>, Stop> {
        let undecided = || watch.why_stopped();
        if !self.group.reaches(coloured, 0, watch).ok_or_else(undecided)? {
            return Ok(None);
        }
        let rng = &mut ChaCha8Rng::seed_from_u64(0);
        let (_, home) = self.group.route(coloured, Some(0), rng, watch).ok_or_else(undecided)?;
        let Definition { solved, layout, moduli, .. } = self.definition;
        Ok(Some(solved.after(&home.inverse(layout), moduli)))
    }

    /// For each set, its arrangements that fit the pattern and that the moves can make of it.
    fn arrangements(&self, pattern: &Pattern, watch: &Watch) -> Result<Vec<Vec<State>>, Error> {
        let definition = self.definition;
        let of_set = |places: std::ops::Range<usize>| {
            let mut own = pattern::exactly(&definition.solved);
            own[places.clone()].clone_from_slice(&pattern[places.clone()]);
            let within = |step: &Transform| {
                let mut own = Transform::identity(definition.layout.len());
                own.src[places.clone()].copy_from_slice(&step.src[places.clone()]);
                own.add[places.clone()].copy_from_slice(&step.add[places.clone()]);
                own
            };
            let moves: Vec<_> = self.moves.iter().map(within).collect();
            // What no move touches stays solved, whatever the pattern leaves open.
            for place in places.filter(|&place| moves.iter().all(|step| step.fixes(place))) {
                let solved = &definition.solved;
                let (label, twist) = (Some(solved.labels[place]), Some(solved.twists[place]));
                let fits = |c: &Choice| c.label.or(label) == label && c.twist.or(twist) == twist;
                let is_met = own[place].iter().any(fits);
                own[place] = is_met.then_some(Choice { label, twist }).into_iter().collect();
            }
            let mut list = GoalList::default();
            (list.insert_matches(definition, &self.colouring, &own, usize::MAX)).map_err(
                |error| if error == Error::PastMemory { error } else { Limit::CASES.exceeded() },
            )?;
            let group = acting_on(definition, &moves, (&self.solved, &self.colouring.moduli));
            list.states
                .retain(|state| watch.expired() || group.reaches(state, 0, watch) != Some(false));
            Ok(list.states)
        };
        definition.layout.sets.iter().map(|set| of_set(set.places.clone())).collect()
    }

    /// Visits at least the reachable states that fit a pattern, while `visit` says to go on.
    fn each_fitting(
        &self,
        pattern: &Pattern,
        watch: &Watch,
        visit: &mut dyn FnMut(&State) -> Result<bool, Stop>,
    ) -> Result<Result<bool, Stop>, Error> {
        let lists = self.arrangements(pattern, watch)?;
        let count = lists.iter().map(Vec::len).fold(1, usize::saturating_mul);
        if let Err(stop) = watch.poll() {
            return Ok(Err(stop));
        }
        Limit::CASE_STATES.check(count)?;
        let mut state = self.solved.clone();
        for mut number in 0..count {
            for (set, list) in self.definition.layout.sets.iter().zip(&lists).rev() {
                let (own, places) = (&list[number % list.len()], set.places.clone());
                state.labels[places.clone()].copy_from_slice(&own.labels[places.clone()]);
                state.twists[places.clone()].copy_from_slice(&own.twists[places]);
                number /= list.len();
            }
            match watch.poll().and_then(|()| visit(&state)) {
                Ok(true) => {}
                ended => return Ok(ended),
            }
        }
        Ok(Ok(true))
    }
}
