//! A solution soon, with no claim that it is shortest.
//!
//! Small groups are solved by the [two_phase] method, larger ones by a [beam] search through a
//! [chain] of subgroups, and the rest as a [ring], by [factorisation] or [place_by_place]. All of
//! them are steered by hashes and chance, so each solution is replayed before it is kept.

mod abelian;
mod alphabet;
mod beam;
mod block_system;
mod chain;
mod classes;
mod commutators;
mod coordinates;
mod distances;
mod factorisation;
mod insertions;
mod large_table;
mod loops;
mod methods;
mod minkwitz;
mod peephole;
mod phase;
mod place_by_place;
mod projection;
mod ring;
mod setups;
mod shapes;
#[cfg(test)]
mod signatures;
mod starts;
mod subgroups;
#[cfg(test)]
mod tests;
mod two_phase;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use self::alphabet::Alphabet;
use self::block_system::BlockSystem;
pub(crate) use self::chain::Subgroup;
use self::methods::Methods;
use self::projection::Projection;
pub(crate) use self::shapes::Shapes;
use super::group::{Group, transform_bytes};
use super::space::transform::Transform;
use super::space::{Space, State};
use crate::Limits;
use crate::runtime::limits::Watch;

/// How long to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// The first solution, or none if that would take more than a second or two.
    First,
    /// The same as `Brief`, but two phases may take one more move for a fraction of the time.
    Loose,
    /// Some hundredths of a second more, to shorten it.
    Brief,
    /// Until the time limit.
    UntilLimit,
    /// By the two-phase method only: the best below this cost that so many probes find.
    Below { cost: u64, probes: u64 },
}

impl Effort {
    /// The steps allowed for one method's tables, and for its first solution. A step is about a
    /// nanosecond.
    fn allowance(self) -> u64 {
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

/// What is asked of a quick solution.
#[derive(Clone, Copy)]
pub(crate) struct Wish<'a> {
    pub(crate) effort: Effort,
    /// A solution to do better than: moves of the space, and whether each is made backwards.
    pub(crate) known: Option<&'a [(usize, bool)]>,
    /// The width of the one beam search to make.
    pub(crate) beam: Option<usize>,
}

impl From<Effort> for Wish<'_> {
    fn from(effort: Effort) -> Self {
        Self { effort, known: None, beam: None }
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

/// A position, and all that does not change while it is solved.
#[derive(Clone, Copy)]
struct QuickQuestion<'a> {
    space: &'a Space,
    alphabet: &'a Alphabet,
    group: &'a Group,
    state: &'a State,
    watch: &'a Watch<'a>,
}

/// The quick solver of one space, with the tables that a batch shares.
pub(crate) struct Quick {
    space: Space,
    /// The space and its group without what the goals cannot see, if there is any such thing.
    projected: Option<(Space, Group)>,
    /// If that is a space of stickers, the same moves on pieces.
    folded: Option<(BlockSystem, Space, Group)>,
    /// For the last of these spaces, which is the one that the methods work on.
    alphabet: Alphabet,
    methods: Methods,
}

impl Quick {
    /// `via` has the subgroups to pass through, largest first. Without any, they are chosen from
    /// the moves.
    pub(crate) fn new(space: &Space, via: &[Subgroup<Transform>]) -> Result<Self, ViaError> {
        let with_group = |space: Space| {
            let group = Group::new(&space);
            (space, group)
        };
        // Pieces that no goal sees may still be in the way.
        let is_free = space.bans.is_empty();
        let projection = is_free.then(|| Projection::new(space)).flatten();
        let projected = projection.as_ref().map(|projection| with_group(projection.space(space)));
        let seen = projected.as_ref().map_or(space, |(space, _)| space);
        let alphabet = Alphabet::new(seen);
        let spell_list = |list: &[Transform], subgroup: usize, first: usize| {
            let spell = |(generator, position)| {
                let projected = projection.as_ref().map(|p| p.transform(generator));
                subgroups::spell(&alphabet, projected.as_ref().unwrap_or(generator))
                    .ok_or(ViaError::NotAMove { subgroup, position })
            };
            list.iter().zip(first..).map(spell).collect::<Result<Vec<_>, _>>()
        };
        let spell = |(Subgroup { generators, extras }, number): (&Subgroup<Transform>, usize)| {
            Ok(Subgroup {
                generators: spell_list(generators, number, 1)?,
                extras: spell_list(extras, number, generators.len() + 1)?,
            })
        };
        let via: Vec<_> = via.iter().zip(1..).map(spell).collect::<Result<_, _>>()?;
        let methods = Methods::new(if is_free { via } else { Vec::new() }, &alphabet);
        let folded = is_free.then(|| BlockSystem::new(seen)).flatten().map(|blocks| {
            let (space, group) = with_group(blocks.space(seen));
            (blocks, space, group)
        });
        // Folding keeps the group, and so the numbers of the letters.
        let alphabet = folded.as_ref().map_or(alphabet, |(_, space, _)| Alphabet::new(space));
        Ok(Self { space: space.clone(), projected, folded, alphabet, methods })
    }

    /// The same, but a definition's subgroups need not suit the goal that was asked for.
    pub(crate) fn through(space: &Space, via: &[Subgroup<Transform>]) -> Self {
        Self::new(space, via)
            .or_else(|_| Self::new(space, &[]))
            .expect("only a subgroup is refused")
    }

    /// Whether there is memory for the copies of the moves that [`Self::new`] makes.
    pub(crate) fn fits(space: &Space, watch: &Watch) -> bool {
        watch.fits(5.0 * (space.moves.len() * transform_bytes(&space.layout)) as f64).is_ok()
    }

    /// Builds and stores the largest tables that solving may use. Whether there are any, or `None`
    /// if a limit stops that.
    pub(crate) fn prepare(&self, group: &Group, watch: &Watch) -> Option<bool> {
        let seen = self.projected.as_ref().map_or((&self.space, group), |(s, g)| (s, g));
        let (space, group) = self.folded.as_ref().map_or(seen, |(_, s, g)| (s, g));
        let (alphabet, state) = (&self.alphabet, &space.goals[0]);
        self.methods.prepare(&QuickQuestion { space, alphabet, group, state, watch })
    }

    /// Moves that solve `state`. `None` if there are none, or if the effort or the limits do not
    /// suffice.
    pub(crate) fn solve(
        &self,
        group: &Group,
        state: &State,
        wish: Wish,
        watch: &Watch,
    ) -> Option<Vec<usize>> {
        let Self { space: whole, projected, folded, alphabet, methods } = self;
        if whole.goals.contains(state) {
            return whole.is_solved_by(state, &[]).then(Vec::new);
        }
        let letter = |&(step, is_backwards): &(usize, bool)| {
            alphabet.of(step).map(|l| if is_backwards { alphabet.inverse(l) } else { l })
        };
        let known = wish.known.map(|steps| steps.iter().filter_map(letter).collect::<Vec<_>>());
        let known = known.map(|word| alphabet.join(&[&word]));
        let (space, group) = projected.as_ref().map_or((whole, group), |(s, g)| (s, g));
        let solve = |space, group, state: &State| {
            let question = QuickQuestion { space, alphabet, group, state, watch };
            methods.solve(&question, wish.effort, known.as_deref(), wish.beam)
        };
        let Some((blocks, folded, folded_group)) = folded else {
            let moves = solve(space, group, state)?;
            // The methods replay what they find, on the space that they are given.
            let is_replayed = projected.is_none();
            return if is_replayed { Some(moves) } else { self.replayed(state, moves) };
        };
        let route = group.route(state, None, &mut ChaCha8Rng::seed_from_u64(0), watch);
        let found =
            route.and_then(|route| solve(folded, folded_group, &blocks.solved_by(&route.1)));
        // With identical pieces, the known moves need not follow that route.
        let all = found.into_iter().chain(known.and_then(|word| alphabet.spell(&word)));
        all.filter_map(|moves| self.replayed(state, moves)).min_by_key(Vec::len)
    }

    /// This is done even when the time is up: it takes no longer than the first replay did.
    fn replayed(&self, state: &State, moves: Vec<usize>) -> Option<Vec<usize>> {
        peephole::up_to_goal(&self.space, state, moves, &Limits::default().watch())
    }
}
