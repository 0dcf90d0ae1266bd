//! A solution soon, with no claim that it is shortest.
//!
//! Small groups are solved in [stages], the rest by the [general] method or by [peel]ing. All of
//! them are steered by hashes and chance, so each solution is replayed before it is kept.

mod alphabet;
mod coordinates;
mod cycles;
mod general;
mod peel;
mod seeds;
mod shorten;
mod sifter;
mod stages;
mod subgroups;
#[cfg(test)]
mod tests;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use self::alphabet::{Alphabet, Word};
use self::general::General;
use self::shorten::Shortener;
use self::stages::Stages;
use super::group::{Budget, Group};
use super::space::{Space, State};
use super::transform::Transform;
use crate::limits::Watch;

/// The routes to a goal that the stages try, when there is more than one.
const ROUTES: usize = 8;
/// Chosen stages that fail this often more than they succeed are given up for the batch.
const PATIENCE: i32 = 2;

/// How long to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// The first solution, or none if that would take more than a second or two.
    First,
    /// Some hundredths of a second more, to shorten it.
    Brief,
    /// Until the time limit.
    UntilLimit,
}

impl Effort {
    /// The steps allowed for one method's tables, and for its first solution.
    fn patience(self) -> u64 {
        if self == Self::First { 1_000_000_000 } else { 30_000_000_000 }
    }

    /// The steps allowed after the first solution.
    fn polish(self, watch: &Watch) -> u64 {
        match self {
            Self::First => 2_000_000,
            Self::UntilLimit if watch.limits.time_limit().is_some() => u64::MAX,
            _ => 20_000_000,
        }
    }
}

/// A list of subgroups to solve through that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ViaError {
    /// A generator is not a power of any move in use.
    #[error("move {position} of subgroup {subgroup} is not a power of one of the moves in use")]
    #[non_exhaustive]
    NotAMove {
        /// Which list, from 1.
        subgroup: usize,
        /// Which of its moves, from 1.
        position: usize,
    },
}

/// A table that is built on first use, and not tried twice with the same allowance.
struct Lazy<T> {
    table: Option<T>,
    failed_with: u64,
}

impl<T> Lazy<T> {
    const UNTRIED: Self = Self { table: None, failed_with: 0 };

    fn get(
        &mut self,
        steps: u64,
        watch: &Watch,
        build: impl FnOnce(&mut Budget) -> Option<T>,
    ) -> Option<&mut T> {
        if self.table.is_none() && self.failed_with < steps && !watch.expired() {
            self.table = build(&mut Budget::new(steps, watch));
            self.failed_with = if watch.expired() { self.failed_with } else { steps };
        }
        self.table.as_mut()
    }
}

/// A position, and all that does not change while it is solved.
struct Question<'a> {
    space: &'a Space,
    alphabet: &'a Alphabet,
    group: &'a Group,
    state: &'a State,
    watch: &'a Watch<'a>,
}

/// The quick solver of one space, with the tables that a batch shares.
pub(crate) struct Quick {
    space: Space,
    alphabet: Alphabet,
    tables: Tables,
}

struct Tables {
    /// The user's subgroups, if any.
    via: Vec<Vec<Word>>,
    stages: Lazy<Stages>,
    stage_credit: i32,
    peeling: Lazy<Vec<usize>>,
    general: Lazy<General>,
    shortener: Lazy<Shortener>,
}

impl Quick {
    /// `via` has the generators of each subgroup to pass through, largest first. Without any,
    /// they are chosen from the moves.
    pub(crate) fn new(space: &Space, via: &[Vec<Transform>]) -> Result<Self, ViaError> {
        let alphabet = Alphabet::new(space);
        let spell_list = |(list, subgroup): (&Vec<Transform>, usize)| {
            let spell = |(generator, position)| {
                subgroups::spell(&alphabet, generator)
                    .ok_or(ViaError::NotAMove { subgroup, position })
            };
            list.iter().zip(1..).map(spell).collect()
        };
        let tables = Tables {
            via: via.iter().zip(1..).map(spell_list).collect::<Result<_, _>>()?,
            stages: Lazy::UNTRIED,
            stage_credit: PATIENCE,
            peeling: Lazy::UNTRIED,
            general: Lazy::UNTRIED,
            shortener: Lazy::UNTRIED,
        };
        Ok(Self { space: space.clone(), alphabet, tables })
    }

    /// Moves that solve `state`. `None` if there are none, if states can be illegal, or if the
    /// effort or the limits do not suffice.
    pub(crate) fn solve(
        &mut self,
        group: &Group,
        state: &State,
        effort: Effort,
        watch: &Watch,
    ) -> Option<Vec<usize>> {
        let Self { space, alphabet, tables } = self;
        if !space.bans.is_empty() || space.goals.contains(state) {
            return space.is_solved_by(state, &[]).then(Vec::new);
        }
        let question = &Question { space, alphabet, group, state, watch };
        let rng = &mut ChaCha8Rng::seed_from_u64(0);
        let mut routes: Vec<Transform> = Vec::new();
        for _ in 0..ROUTES {
            let (_, route) = group.route(state, None, rng, watch)?;
            routes.extend((!routes.contains(&route)).then_some(route));
        }
        let mut best = Best { question, moves: None };
        tables.peel(&mut best, &routes[0]);
        // The stages' tables may not be ready in time, and the general method's are smaller.
        if tables.stages.table.is_none() && watch.limits.time_limit().is_some() {
            tables.solve_generally(&mut best, Effort::First, rng);
        }
        if !tables.solve_in_stages(&mut best, &routes, effort, rng) {
            tables.solve_generally(&mut best, effort, rng);
        }
        best.moves
    }
}

/// The shortest solution so far.
struct Best<'a> {
    question: &'a Question<'a>,
    moves: Option<Vec<usize>>,
}

impl Best<'_> {
    fn length(&self) -> Option<usize> {
        self.moves.as_ref().map(Vec::len)
    }

    /// Keeps `moves` if they are a solution and the shortest yet.
    fn offer(&mut self, moves: Vec<usize>) {
        let solution = shorten::up_to_goal(self.question.space, self.question.state, moves);
        self.moves = self.moves.take().into_iter().chain(solution).min_by_key(Vec::len);
    }
}

impl Tables {
    const PEEL_STEPS: u64 = 500_000_000;
    const SHORTEN_STEPS: u64 = 100_000_000;
    const CHOSEN_STAGE_STEPS: u64 = 400_000_000;

    fn peel(&mut self, best: &mut Best, route: &Transform) -> Option<()> {
        let &Question { alphabet, watch, .. } = best.question;
        let order = self.peeling.get(Self::PEEL_STEPS, watch, |budget| {
            peel::order(&alphabet.all().map(|l| alphabet.transform(l)).collect::<Vec<_>>(), budget)
        })?;
        let word = peel::solve(alphabet, order, route, &mut Budget::new(Self::PEEL_STEPS, watch))?;
        Self::offer(&mut self.shortener, best, &word)
    }

    /// Says whether the stages gave a solution that the general method is unlikely to beat.
    fn solve_in_stages(
        &mut self,
        best: &mut Best,
        routes: &[Transform],
        effort: Effort,
        rng: &mut ChaCha8Rng,
    ) -> bool {
        let &Question { alphabet, group, watch, .. } = best.question;
        let is_chosen = self.via.is_empty();
        let steps = if is_chosen { Self::CHOSEN_STAGE_STEPS } else { effort.patience() / 4 };
        let stages = self.stages.get(2 * steps, watch, |budget| {
            let chosen = is_chosen.then(|| subgroups::choose(alphabet, group, rng, budget, watch));
            Stages::new(alphabet, &chosen.unwrap_or_else(|| Some(self.via.clone()))?, budget, watch)
        });
        let word = stages.filter(|_| self.stage_credit > 0).and_then(|stages| {
            let budget = &mut Budget::new(steps, watch);
            let word = stages.solve(alphabet, routes, effort.polish(watch), budget, watch);
            self.stage_credit += if word.is_some() { 1 } else { -i32::from(!watch.expired()) };
            word
        });
        if word.is_none() && !is_chosen && !watch.expired() {
            watch.notice(
                "the steps between the subgroups are too large; solving without them".into(),
            );
        }
        word.and_then(|word| Self::offer(&mut self.shortener, best, &word)).is_some()
    }

    fn solve_generally(
        &mut self,
        best: &mut Best,
        effort: Effort,
        rng: &mut ChaCha8Rng,
    ) -> Option<()> {
        let question @ &Question { alphabet, group, watch, .. } = best.question;
        // With a solution in hand, large tables are not worth waiting for.
        let patience =
            if best.moves.is_some() { Effort::First.patience() / 4 } else { effort.patience() };
        let general = self.general.get(patience, watch, |budget| {
            General::by_cycles(alphabet, group, rng, &mut budget.part(patience), watch)
                .or_else(|| General::by_sifting(alphabet, group, rng, budget, watch))
        })?;
        let budget = &mut Budget::new(patience, watch);
        let mut shortest = general.solve(question, rng, budget)?;
        Self::offer(&mut self.shortener, best, &shortest);
        budget.allow(effort.polish(watch));
        let mut next_improvement = 0;
        while let Some(word) = general.solve(question, rng, budget) {
            if alphabet.cost(&word) < alphabet.cost(&shortest) {
                Self::offer(&mut self.shortener, best, &word);
                shortest = word;
            }
            budget.best = best.length();
            // Half the time goes to the chain's words, and half to trying again.
            if budget.spent() >= next_improvement {
                let before = budget.spent();
                general.improve(alphabet, rng, budget);
                next_improvement = 2 * budget.spent() - before;
            }
        }
        Some(())
    }

    /// Offers a word, shortened if there is time.
    fn offer(shortener: &mut Lazy<Shortener>, best: &mut Best, word: &[u16]) -> Option<()> {
        let &Question { space, alphabet, watch, .. } = best.question;
        let moves = alphabet.spell(word)?;
        let build = |budget: &mut Budget| Some(Shortener::new(space, budget));
        if let Some(shortener) = shortener.get(Self::SHORTEN_STEPS, watch, build) {
            let budget = &mut Budget::new(Self::SHORTEN_STEPS, watch);
            let shorter = shortener.shorten(space, moves.clone(), budget);
            if shorter.len() < moves.len() {
                best.offer(shorter);
            }
        }
        if best.length().is_none_or(|length| moves.len() < length) {
            best.offer(moves);
        }
        best.moves.as_ref().map(drop)
    }
}
