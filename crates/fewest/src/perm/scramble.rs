//! Random positions, and the moves that make them.

use std::sync::OnceLock;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::compile::options::Request;
use super::group::Group;
use super::puzzle::position::Position;
use super::puzzle::random_moves::RandomMoves;
use super::solver::Solver;
use super::space::Space;
use super::space::sequences::commute;
use super::staged::{Effort, Quick, Shapes};
use crate::runtime::limits::Watch;
use crate::{Limits, Status};

/// The draws in a row that may be too easy. The 2x2x2's hardest states are one in 1,400.
const MOST_DRAWS: usize = 100_000;

/// What [`Solver::scrambles_with`] is to give. The default is any state, without its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ScrambleOptions {
    /// Give the moves that make each state from the solved one.
    #[cfg_attr(feature = "clap", arg(long))]
    pub as_moves: bool,
    /// Keep only states that need at least this many moves to solve.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub min_length: Option<usize>,
}

/// A random position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Scramble {
    /// `Exact`; `Impossible` if the moves reach no state that meets the goal; or `Bounded` if a
    /// limit was reached before a position could be drawn.
    pub status: Status,
    /// The position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<Position>,
    /// Its facelets, if the puzzle has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facelets: Option<String>,
    /// If asked for, moves that make it from the solved state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<String>>,
    /// True if the moves were drawn and not the state, so that not all states are equally likely.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub random_moves: Option<bool>,
    /// Why there is no position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// Why a draw has failed.
type Failure = (Status, String);

impl Solver {
    /// An endless series of positions, each equally likely among those that the moves reach.
    /// With a goal in the options, they are those that meet it. A seed gives the same series on
    /// every machine.
    ///
    /// A puzzle with illegal states and very many shapes gets the ends of long random walks instead.
    pub fn scrambles<'a>(
        &'a self,
        seed: u64,
        limits: &'a Limits,
    ) -> impl Iterator<Item = Scramble> + Send + 'a {
        self.scrambles_with(seed, &ScrambleOptions::default(), limits)
    }

    /// The same with options. For moves, a puzzle whose definition asks for it gets random moves.
    ///
    /// ```
    /// use fewest::perm::{Options, Puzzle, ScrambleOptions, Solver};
    ///
    /// let stack = Puzzle::built_in("pancake:6")?;
    /// let (solver, limits) = (Solver::new(&stack, &Options::default())?, Default::default());
    /// let mut options = ScrambleOptions::default();
    /// options.as_moves = true;
    /// let scramble = solver.scrambles_with(1, &options, &limits).next().unwrap();
    /// assert_eq!(stack.position(&scramble.moves.unwrap().join(" ")).ok(), scramble.state);
    /// # Ok::<(), fewest::perm::Error>(())
    /// ```
    pub fn scrambles_with<'a>(
        &'a self,
        seed: u64,
        options: &ScrambleOptions,
        limits: &'a Limits,
    ) -> impl Iterator<Item = Scramble> + Send + use<'a> {
        let (plain, shapes, maker) = Default::default();
        let scrambler = Scrambler { solver: self, options: *options, plain, shapes, maker };
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        std::iter::repeat_with(move || {
            scrambler.next(&mut rng, &limits.watch()).unwrap_or_else(|(status, reason)| Scramble {
                status,
                state: None,
                facelets: None,
                moves: None,
                random_moves: None,
                reason: Some(reason),
            })
        })
    }
}

struct Scrambler<'a> {
    solver: &'a Solver,
    options: ScrambleOptions,
    /// The solver without its goal, if it has one.
    plain: OnceLock<Option<Solver>>,
    shapes: OnceLock<Option<(Shapes, Group)>>,
    maker: OnceLock<Maker>,
}

/// Solves to the one solved state, however many count as finished, with the moves made backwards.
struct Maker {
    quick: Quick,
    group: Group,
    /// For each of its moves, the solver's move that undoes it.
    undo: Vec<usize>,
}

fn stopped(watch: &Watch) -> Failure {
    (Status::Bounded, watch.why_stopped().to_string())
}

impl Scrambler<'_> {
    fn plain(&self) -> &Solver {
        let Solver { puzzle, options, .. } = self.solver;
        let make =
            || options.has_goal().then(|| Solver::new(puzzle, &options.without_goal()).ok())?;
        self.plain.get_or_init(make).as_ref().unwrap_or(self.solver)
    }

    fn next(&self, rng: &mut ChaCha8Rng, watch: &Watch) -> Result<Scramble, Failure> {
        let Solver { puzzle, options, .. } = self.solver;
        let is_usual = self.options.as_moves && !options.has_goal() && options.moves.is_none();
        for _ in 0..MOST_DRAWS {
            let recipe = puzzle.0.random_moves.as_ref().filter(|_| is_usual);
            let drawn = recipe.map(|recipe| self.random_moves(recipe, rng));
            let position = match &drawn {
                Some(moves) => (puzzle.solved().after(&moves.join(" ")))
                    .map_err(|error| (Status::Bounded, error.to_string()))?,
                None => self.position(rng, watch)?,
            };
            if self.is_hard_enough(&position, watch)? {
                let random_moves = drawn.is_some().then_some(true);
                let moves = match drawn {
                    None if self.options.as_moves => Some(self.moves_to(&position, watch)?),
                    drawn => drawn,
                };
                let (facelets, state) = (position.facelets(), Some(position));
                return Ok(Scramble {
                    status: Status::Exact,
                    state,
                    facelets,
                    moves,
                    random_moves,
                    reason: None,
                });
            }
        }
        Err((Status::Bounded, format!("none of {MOST_DRAWS} random states needs that many moves")))
    }

    fn position(&self, rng: &mut ChaCha8Rng, watch: &Watch) -> Result<Position, Failure> {
        let (solver, space) = (self.solver, self.solver.space());
        if !space.bans.is_empty() && !solver.options.has_goal() {
            let shapes = self.shapes.get_or_init(|| {
                let shapes = Shapes::new(space, watch)?;
                shapes.loops(space, watch).map(|loops| (shapes, loops))
            });
            watch.poll().map_err(|_| stopped(watch))?;
            if let Some((shapes, loops)) = shapes {
                let state = shapes.random_state((space, loops), rng, watch);
                return state.map(|state| solver.position_at(&state)).ok_or_else(|| stopped(watch));
            }
        }
        match solver.draw(rng, watch) {
            Ok(state) => Ok(Position::new(&solver.puzzle, state)),
            Err(Status::Bounded) => Err(stopped(watch)),
            Err(status) => Err((status, "the moves reach no state that meets the goal".into())),
        }
    }

    fn is_hard_enough(&self, position: &Position, watch: &Watch) -> Result<bool, Failure> {
        let Some(least @ 1..) = self.options.min_length else { return Ok(true) };
        watch.poll().map_err(|_| stopped(watch))?;
        let left = watch.limits.time_limit().map(|limit| limit.saturating_sub(watch.elapsed()));
        let limits = left.into_iter().fold(watch.limits.clone(), Limits::with_time_limit);
        let request = Request { max_depth: Some(least - 1), ..Request::default() };
        let answer = self.plain().solve(position, &request, &limits).map_err(|_| stopped(watch))?;
        match (answer.moves, answer.lower_bound) {
            (None, Some(bound)) if bound < least => Err(stopped(watch)),
            (moves, _) => Ok(moves.is_none()),
        }
    }

    fn moves_to(&self, position: &Position, watch: &Watch) -> Result<Vec<String>, Failure> {
        let (solver, definition) = (self.plain(), &position.puzzle.0);
        let (space, failure) = (solver.space(), || match watch.poll() {
            Ok(()) => (Status::Bounded, "no moves were found that make the state".to_owned()),
            Err(_) => stopped(watch),
        });
        Quick::fits(space, watch).then_some(()).ok_or_else(|| stopped(watch))?;
        let Maker { quick, group, undo } = self.maker.get_or_init(|| Maker::new(solver));
        let (_, state) = solver.model.locate(definition, &position.state).map_err(|_| failure())?;
        let solution =
            quick.solve(group, &state, Effort::Loose.into(), watch).ok_or_else(failure)?;
        let moves: Vec<_> = solution.iter().rev().map(|&step| undo[step]).collect();
        let made =
            moves.iter().fold(space.goals[0].clone(), |made, &step| space.after(&made, step));
        (made == state).then_some(()).ok_or_else(failure)?;
        Ok(moves.iter().map(|&step| space.moves[step].name.clone()).collect())
    }

    fn random_moves(&self, recipe: &RandomMoves, rng: &mut ChaCha8Rng) -> Vec<String> {
        let mut any = |count: usize| rng.random_range(0..count as u32) as usize;
        if !recipe.slots.is_empty() {
            let slots = (0..recipe.count).flat_map(|_| &recipe.slots);
            return slots.map(|choices| choices[any(choices.len())].clone()).collect();
        }
        // No move shares its generator with one that it could be moved next to.
        let (space, mut word) = (self.solver.space(), Vec::<usize>::new());
        for step in (0..100 * recipe.count).map(|_| any(space.moves.len())) {
            let mut near = word.iter().rev().take_while(|&&before| commute(space, before, step));
            let is_new = near.all(|&b| space.moves[b].generator != space.moves[step].generator);
            word.extend(is_new.then_some(step));
            if word.len() == recipe.count {
                break;
            }
        }
        word.iter().map(|&step| space.moves[step].name.clone()).collect()
    }
}

impl Maker {
    fn new(solver: &Solver) -> Self {
        let forwards =
            Space { goals: solver.space().goals[..1].into(), ..Space::clone(solver.space()) };
        let backwards = forwards.reversed();
        let numbers: rustc_hash::FxHashMap<_, _> =
            forwards.moves.iter().enumerate().map(|(at, step)| (&step.transform, at)).collect();
        let undo = backwards.moves.iter().map(|step| numbers.get(&step.transform).copied());
        // With inverses the moves stay as they are, and so share the stored tables of `solve`.
        let (space, undo) = match undo.collect() {
            Some(undo) => (&forwards, undo),
            None => (&backwards, (0..backwards.moves.len()).collect()),
        };
        Self { quick: Quick::through(space, &solver.stages), group: Group::new(space), undo }
    }
}
