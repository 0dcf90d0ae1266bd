//! A puzzle under fixed rules, with the engines that answer questions about it.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::compile::Model;
use super::compile::options::{Options, Request};
use super::compile::target::{Goal, Target};
use super::draw::Urn;
use super::enumerate::ListPlan;
use super::group::Group;
use super::puzzle::Puzzle;
use super::puzzle::error::Error;
use super::puzzle::position::Position;
use super::shortest::Shortest;
use super::solve::{QuickEngine, Solution};
use super::space::transform::Transform;
use super::space::{Space, State};
use super::staged::Subgroup;
use super::union::Split;
use super::via;
use crate::Status;

/// A puzzle with its moves, metric and goal fixed.
///
/// Tables are built when a question needs them and kept for the next. Several threads may ask
/// at once, and then share the tables and the memory cap.
pub struct Solver {
    pub(super) puzzle: Puzzle,
    pub(super) options: Options,
    pub(super) goal: Arc<Goal>,
    /// Of the whole goal, or of its first part if it is [split](Self::parts).
    pub(super) model: Model,
    pub(super) split: Option<Split>,
    /// The subgroups on the way of a quick solution.
    pub(super) stages: Vec<Subgroup<Transform>>,
    group: OnceLock<Group>,
    pub(super) urns: OnceLock<Vec<Urn>>,
    /// Only one space has tables at a time, so that together they never pass the memory cap.
    engines: RwLock<Option<Engines>>,
    /// The tables of lists, which take the place of the engines'.
    pub(super) plan: Mutex<Option<Arc<ListPlan>>>,
}

/// The engines that keep tables for one space.
pub(super) struct Engines {
    space: Arc<Space>,
    pub(super) searcher: Shortest,
    pub(super) quick: QuickEngine,
}

impl Solver {
    /// Checks the options against the puzzle. No table is built yet.
    pub fn new(puzzle: &Puzzle, options: &Options) -> Result<Self, Error> {
        let lists = options.moves.iter().chain(&options.via);
        let puzzle = &puzzle.adapted(lists, options.goals.first(), options.face_order.as_ref())?;
        Self::for_goal(puzzle, options, &Arc::new(Goal::new(&puzzle.0, options)?))
    }

    /// A solver for some of a goal's targets, if they stand for at most `most` states.
    pub(super) fn for_targets(
        puzzle: &Puzzle,
        options: &Options,
        (goal, targets): (&Arc<Goal>, &[Target]),
        most: usize,
    ) -> Result<Self, Error> {
        let model = Model::new(&puzzle.0, options, targets, most)?;
        let stages = via::subgroups(&puzzle.0, &model, options)?;
        let (puzzle, options, goal) = (puzzle.clone(), options.clone(), goal.clone());
        let (split, group, urns, engines, plan) = Default::default();
        Ok(Self { puzzle, options, goal, model, split, stages, group, urns, engines, plan })
    }

    /// The puzzle. It also reads positions in the goal's colours and the chosen order of faces.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The moves of cost 1, in the order that decides which solution is first.
    pub fn moves(&self) -> Vec<String> {
        self.space().moves.iter().map(|step| step.name.clone()).collect()
    }

    /// What a user might not expect of these moves, such as that slices are among them.
    pub fn notes(&self) -> &[String] {
        if self.options.moves.is_some() { &[] } else { &self.puzzle.0.notes }
    }

    /// The space of the positions that are held like the goal.
    pub(super) fn space(&self) -> &Arc<Space> {
        &self.model.home
    }

    pub(super) fn group(&self) -> &Group {
        self.group.get_or_init(|| Group::new(self.space()))
    }

    /// A position that a state of [`space`](Self::space) stands for.
    pub(super) fn position_at(&self, state: &State) -> Position {
        Position::new(&self.puzzle, self.model.lift(&self.puzzle.0, state))
    }

    pub(super) fn state_of<'a>(&self, position: &'a Position) -> Result<&'a State, Error> {
        if self.puzzle.has_states_of(&position.puzzle) {
            Ok(&position.state)
        } else {
            Err(Error::OtherPuzzle)
        }
    }

    /// The answer without its moves, if a table of the whole space has been built and holds it.
    pub(crate) fn known_length(&self, position: &Position, request: &Request) -> Option<Solution> {
        let slot = self.engines.read().unwrap_or_else(PoisonError::into_inner);
        let engines =
            slot.as_ref().filter(|_| !request.reach && self.goal.whole_group.is_none())?;
        let (space, state) =
            self.model.locate(&self.puzzle.0, self.state_of(position).ok()?).ok()?;
        let length = (engines.space == space).then(|| engines.searcher.known_length(&state))??;
        let solution = Solution { length: Some(length), ..Solution::bare(Status::Optimal) };
        request.max_depth.is_none_or(|most| length <= most).then_some(solution)
    }

    pub(super) fn drop_engines(&self) {
        *self.engines.write().unwrap_or_else(PoisonError::into_inner) = None;
    }

    /// Calls `work` with the engines of a space, which take the place of any other space's.
    pub(super) fn with_engines<R>(
        &self,
        space: &Arc<Space>,
        work: impl FnOnce(&Engines) -> R,
    ) -> R {
        let fits = |slot: &Option<Engines>| slot.as_ref().is_some_and(|e| e.space == *space);
        let mut slot: RwLockReadGuard<_> =
            self.engines.read().unwrap_or_else(PoisonError::into_inner);
        if !fits(&slot) {
            drop(slot);
            *self.plan.lock().unwrap_or_else(PoisonError::into_inner) = None;
            let mut writable = self.engines.write().unwrap_or_else(PoisonError::into_inner);
            if !fits(&writable) {
                let searcher = Shortest::new(space.clone());
                *writable =
                    Some(Engines { space: space.clone(), searcher, quick: Default::default() });
            }
            slot = RwLockWriteGuard::downgrade(writable);
        }
        work(slot.as_ref().expect("the slot was filled above"))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solver");
        fields.field("puzzle", &self.puzzle).field("options", &self.options).finish_non_exhaustive()
    }
}
