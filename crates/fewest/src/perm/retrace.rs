//! The moves that gave a position, undone with the moves that solutions may use.

use rustc_hash::FxHashMap;

use super::compile::orientation;
use super::puzzle::notation::{self, Turn};
use super::puzzle::position::Position;
use super::solver::Solver;
use super::space::transform::Transform;

/// A turn that is more repeats of a move than this is not spelt out.
const MOST_REPEATS: u64 = 100_000;

/// A move of the space, and whether it is made backwards.
type Signed = (usize, bool);
/// Steps, and the rotation that is owed after them.
type Rewriting = (Vec<Signed>, usize);

impl Solver {
    /// The way back from a position that was given as moves, or with `reach` the way there.
    ///
    /// A rotation is left out, and renames the moves beyond it. A wide move may be another move
    /// with a rotation, and a slice two.
    pub(super) fn retrace(&self, position: &Position, reach: bool) -> Option<Vec<Signed>> {
        let definition = &self.puzzle.0;
        let turns = notation::parse(definition, position.moves()?).ok()?;
        let mut speller = Speller { solver: self, rotations: None, known: FxHashMap::default() };
        let (mut steps, mut held) = (Vec::new(), 0);
        for turn in turns.into_iter().rev() {
            let undo = Turn { power: -turn.power, ..turn }.reduced(definition);
            let unit = Turn { power: undo.power.signum(), ..undo };
            if undo.power != 0 && speller.spell(undo, &mut held, &mut steps).is_none() {
                (undo.power.unsigned_abs() + steps.len() as u64 <= MOST_REPEATS).then_some(())?;
                (0..undo.power.abs())
                    .try_for_each(|_| speller.spell(unit, &mut held, &mut steps))?;
            }
        }
        if reach {
            steps.reverse();
            steps.iter_mut().for_each(|step| step.1 = !step.1);
        }
        Some(steps)
    }
}

struct Speller<'a> {
    solver: &'a Solver,
    rotations: Option<Rotations>,
    /// By the rotation that is owed, and the turn.
    known: FxHashMap<(usize, usize, i64), Option<Rewriting>>,
}

struct Rotations {
    all: Vec<Transform>,
    /// Each move and its inverse, on all of the definition's places.
    steps: Vec<(Transform, Signed)>,
}

impl Speller<'_> {
    /// Adds the steps that do what the rotation `held` and then `turn` do, but for a rotation.
    fn spell(&mut self, turn: Turn, held: &mut usize, steps: &mut Vec<Signed>) -> Option<()> {
        let key = (*held, turn.index, turn.power);
        if !self.known.contains_key(&key) {
            let found = self.plainly(turn).filter(|_| *held == 0).map(|step| (vec![step], 0));
            let found = found.or_else(|| self.with_rotations(turn, *held));
            self.known.insert(key, found);
        }
        let (more, owed) = self.known[&key].as_ref()?;
        steps.extend(more);
        *held = *owed;
        Some(())
    }

    fn plainly(&self, turn: Turn) -> Option<Signed> {
        let (definition, steps) = (&self.solver.puzzle.0, &self.solver.model.steps);
        let find = |power| {
            let wanted = Turn { power, ..turn }.reduced(definition);
            steps.iter().position(|&step| step == wanted)
        };
        find(turn.power).map(|at| (at, false)).or_else(|| Some((find(-turn.power)?, true)))
    }

    fn with_rotations(&mut self, turn: Turn, held: usize) -> Option<Rewriting> {
        let (definition, model) = (&self.solver.puzzle.0, &self.solver.model);
        let layout = &definition.layout;
        definition.any_orientation.then_some(())?;
        if self.rotations.is_none() {
            let forwards = model.steps.iter().map(|step| step.transform(definition)).enumerate();
            let both = |(at, step): (_, Transform)| {
                [(step.inverse(layout), (at, true)), (step, (at, false))]
            };
            let mut steps: Vec<_> = forwards.flat_map(both).collect();
            steps.sort_by_key(|step| step.1.1);
            self.rotations = Some(Rotations { all: orientation::all(definition).ok()?, steps });
        }
        let Rotations { all, steps } = self.rotations.as_ref()?;
        let wanted = all[held].then(&turn.transform(definition), layout);
        let rests: Vec<_> =
            all.iter().map(|owed| wanted.then(&owed.inverse(layout), layout)).collect();
        if let Some(owed) = rests.iter().position(Transform::is_identity) {
            return Some((Vec::new(), owed));
        }
        let one = steps.iter().find_map(|(transform, step)| {
            Some((vec![*step], rests.iter().position(|rest| rest == transform)?))
        });
        // Of two moves, the first few places rule out nearly every pair.
        let pairs = steps.iter().flat_map(|first| steps.iter().map(move |second| (first, second)));
        let two = || {
            pairs.clone().find_map(|((a, first), (b, second))| {
                let is_like = |rest: &Transform| {
                    (rest.src.iter().zip(&b.src)).all(|(&src, &via)| src == a.src[usize::from(via)])
                        && *rest == a.then(b, layout)
                };
                Some((vec![*first, *second], rests.iter().position(is_like)?))
            })
        };
        one.or_else(two)
    }
}
