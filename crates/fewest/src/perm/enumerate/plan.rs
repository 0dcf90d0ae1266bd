//! What the questions of one listing share: orientations, free moves, costs and tables.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::listing::Listing;
use super::spelling::{MAX_MOVES, Power, Spelling};
use crate::perm::compile::holds::{Holds, Product, free_moves};
use crate::perm::group::Group;
use crate::perm::optimal::Lister;
use crate::perm::puzzle::error::Error;
use crate::perm::puzzle::vocabulary::Prices;
use crate::perm::solve::Impasse;
use crate::perm::solver::Solver;
use crate::perm::space::sequences::Automaton;
use crate::perm::space::transform::Transform;
use crate::perm::space::{Space, State};
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;

/// More starts than this are refused: each is searched from in every pass.
const MAX_STARTS: usize = 20_000;

/// A state from which a word is a solution if it leads to a goal of its space.
pub(super) struct Start {
    pub(super) engine: Arc<SpaceTables>,
    pub(super) state: State,
    /// The numbers of the hold, and of the free moves at either end.
    pub(super) hold: usize,
    pub(super) before: usize,
    pub(super) after: usize,
}

/// What is kept for one space.
pub(super) struct SpaceTables {
    pub(super) lister: Lister,
    group: Group,
}

pub(crate) struct ListPlan {
    key: Listing,
    /// With `neutral`: all holds, and those of them that pose different questions.
    pub(super) holds: Option<(Holds, Vec<usize>)>,
    pub(super) before: Vec<Product>,
    pub(super) after: Vec<Product>,
    pub(super) spelling: Spelling,
    /// By the cost that is allowed beyond that of the cheapest moves.
    automata: Mutex<FxHashMap<usize, Arc<Automaton>>>,
    /// The oldest first, and how many may have tables at once.
    engines: Mutex<(Vec<Arc<SpaceTables>>, usize)>,
    /// Held by the one pass that has all the threads.
    pub(super) turn: Mutex<()>,
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl ListPlan {
    /// The solver's plan for a listing, which takes the place of its other tables.
    pub(super) fn of(
        solver: &Solver,
        listing: &Listing,
        watch: &Watch,
    ) -> Result<Result<Arc<Self>, Stop>, Error> {
        let Listing { before, after, cost, neutral, .. } = listing.clone();
        let key = Listing { before, after, cost, neutral, ..Listing::default() };
        if let Some(plan) = lock(&solver.plan).as_ref().filter(|plan| plan.key == key) {
            return Ok(Ok(plan.clone()));
        }
        solver.drop_engines();
        let mut slot = lock(&solver.plan);
        if let Some(plan) = slot.as_ref().filter(|plan| plan.key == key) {
            return Ok(Ok(plan.clone()));
        }
        Ok(Self::new(solver, key, watch)?.map(|plan| slot.insert(Arc::new(plan)).clone()))
    }

    fn new(solver: &Solver, key: Listing, watch: &Watch) -> Result<Result<Self, Stop>, Error> {
        let (definition, turns) = (&*solver.puzzle.0, &solver.model.steps);
        if turns.len() > MAX_MOVES {
            return Err(Error::TooLarge {
                what: "in a list, the number of moves",
                limit: MAX_MOVES,
            });
        } else if key.has_free_moves() && !definition.bans.is_empty() {
            let reason = "free moves cannot be used on a puzzle with illegal states";
            return Err(Error::Conflict { reason });
        }
        let before = free_moves(definition, key.before.as_deref(), "before")?;
        let after = free_moves(definition, key.after.as_deref(), "after")?;
        let costs = costs(solver, key.cost.as_deref(), watch)?;
        let moves: Vec<_> = turns.iter().map(|turn| turn.transform(definition)).collect();
        let holds = key.neutral.then(|| {
            let free = |list: &[Product]| list.iter().map(|p| (p.transform.clone(), 0)).collect();
            let priced = moves.iter().cloned().zip(costs.iter().copied()).collect();
            different_holds(solver, [priced, free(&before), free(&after)])
        });
        let holds = holds.transpose()?;
        let orientations = holds.as_ref().map_or(1, |(_, different)| different.len());
        if orientations * before.len() * after.len() * solver.parts().len() > MAX_STARTS {
            let what = "orientations times free moves before and after, times goals,";
            return Err(Error::TooLarge { what, limit: MAX_STARTS });
        }

        let free = [&before, &after].map(|products| {
            let is_free =
                |&index: &usize| products[1..].iter().any(|p| p.transform == moves[index]);
            (0..moves.len()).filter(is_free).collect()
        });
        let powers: Vec<_> = (turns.iter())
            .map(|turn| Power { exponent: turn.power, order: definition.moves[turn.index].order })
            .collect();
        Ok(Spelling::new(solver.space(), costs, &powers, free, watch).map(|spelling| {
            let (automata, engines, turn) = Default::default();
            Self { key, holds, before, after, spelling, automata, engines, turn }
        }))
    }

    pub(super) fn automaton(&self, excess: usize) -> Arc<Automaton> {
        let mut automata = lock(&self.automata);
        // With costs there is one for each excess, and each is larger than the last.
        if automata.len() > 64 {
            automata.clear();
        }
        automata.entry(excess).or_insert_with(|| Arc::new(self.spelling.automaton(excess))).clone()
    }

    /// The starts that may have a solution, by their holds and free moves; and the number of spaces
    /// that share the memory. Fails with the first reason if there is no such start.
    pub(super) fn starts(
        &self,
        solver: &Solver,
        state: &State,
        reach: bool,
        watch: &Watch,
    ) -> Result<(Vec<Start>, usize), Impasse> {
        let (definition, mut located, mut impasse) = (&*solver.puzzle.0, Vec::new(), None);
        let held = match &self.holds {
            Some((holds, different)) => {
                different.iter().map(|&hold| holds.recolour(definition, state, hold)).collect()
            }
            None if reach => {
                let (space, states) = solver.pose(state, true, watch)?;
                located.extend(states.into_iter().map(|state| (space.clone(), state, [0; 3])));
                Vec::new()
            }
            None => vec![(0, state.clone())],
        };
        for (hold, state) in held {
            for (before, first) in self.before.iter().enumerate() {
                let state = state.after(&first.transform, &definition.moduli);
                for (after, last) in self.after.iter().enumerate() {
                    for part in solver.parts() {
                        match part.model.locate_before(definition, &state, last) {
                            Ok((space, state)) => {
                                located.push((space, state, [hold, before, after]))
                            }
                            Err(reason) => drop(impasse.get_or_insert(Impasse::Other(reason))),
                        }
                    }
                }
            }
        }
        let (engines, share) = self.engines_for(located.iter().map(|start| &start.0));
        let (mut starts, mut seen) = (Vec::new(), FxHashSet::default());
        for ((_, state, [hold, before, after]), engine) in located.into_iter().zip(engines) {
            if !seen.insert((hold, Arc::as_ptr(&engine), state.clone())) {
                continue;
            }
            match engine.group.obstacle(&state, watch) {
                Some(obstacle) => drop(impasse.get_or_insert(Impasse::Obstacle(obstacle))),
                None => starts.push(Start { engine, state, hold, before, after }),
            }
        }
        match impasse {
            Some(impasse) if starts.is_empty() => Err(impasse),
            _ => Ok((starts, share)),
        }
    }

    /// The engine of each space, and the number of engines that share the memory.
    fn engines_for<'a>(
        &self,
        spaces: impl Iterator<Item = &'a Arc<Space>> + Clone,
    ) -> (Vec<Arc<SpaceTables>>, usize) {
        let mut wanted: Vec<&Arc<Space>> = Vec::new();
        for space in spaces.clone() {
            if !wanted.contains(&space) {
                wanted.push(space);
            }
        }
        let (kept, most) = &mut *lock(&self.engines);
        if wanted.len() > *most {
            // Their tables were built to a larger share of the memory.
            (*kept, *most) = (Vec::new(), wanted.len());
        }
        let engine = |space: &Arc<Space>| {
            if let Some(known) = kept.iter().find(|engine| engine.lister.space == *space) {
                return known.clone();
            }
            if kept.len() == *most {
                kept.retain(|engine| wanted.contains(&&engine.lister.space));
            }
            let (lister, group) = (Lister::new(space.clone()), Group::new(space));
            kept.push(Arc::new(SpaceTables { lister, group }));
            kept[kept.len() - 1].clone()
        };
        (spaces.map(engine).collect(), *most)
    }
}

/// The cost of each of the solver's moves.
fn costs(solver: &Solver, list: Option<&str>, watch: &Watch) -> Result<Vec<usize>, Error> {
    let (definition, turns) = (&*solver.puzzle.0, &solver.model.steps);
    let prices = Prices::read(definition, &crate::text::clean(list.unwrap_or_default()))
        .map_err(|error| error.within("the costs"))?;
    for price in prices.0.iter().filter(|price| !turns.iter().any(|&turn| price.covers(turn))) {
        let name = price.turn.name(definition);
        watch.notice(format!("{name} has a cost, but is not one of the moves that are used"));
    }
    Ok(turns.iter().map(|&turn| prices.of(turn) as usize).collect())
}

/// Of holds that differ by a rotation which keeps the goal and each list of moves, the first.
fn different_holds(
    solver: &Solver,
    lists: [FxHashSet<(Transform, usize)>; 3],
) -> Result<(Holds, Vec<usize>), Error> {
    let (definition, layout) = (&*solver.puzzle.0, &solver.puzzle.0.layout);
    let holds = Holds::new(definition)?;
    if holds.all.len() == 1 || !definition.bans.is_empty() {
        let reason = "--neutral needs a puzzle that has rotations and no illegal states";
        return Err(Error::Conflict { reason });
    }
    let rotation = |hold: usize| &holds.all[hold].rotation.transform;
    let mut alike = holds.keeping(definition, &solver.goal);
    alike.retain(|&hold| {
        let image = |step: &Transform| {
            rotation(hold).inverse(layout).then(step, layout).then(rotation(hold), layout)
        };
        lists
            .iter()
            .all(|list| list.iter().all(|(step, cost)| list.contains(&(image(step), *cost))))
    });
    let (mut covered, mut different) = (FxHashSet::default(), Vec::new());
    for hold in 0..holds.all.len() {
        if !covered.contains(rotation(hold)) {
            different.push(hold);
            covered.extend(alike.iter().map(|&other| rotation(hold).then(rotation(other), layout)));
        }
    }
    Ok((holds, different))
}
