//! A state space as the engines see it: moves, concrete goals and forbidden placements.
//!
//! Names, notation, metrics and wildcards are settled before this point. A partial goal arrives
//! as identical pieces and ignored twists, so two states are the same exactly when they are equal.

mod bans;
pub(super) mod inversion;
pub(super) mod orbits;
pub(super) mod ranking;
pub(super) mod sequences;
pub(super) mod symmetry;
pub(super) mod transform;

use rustc_hash::FxHashSet;

pub(crate) use self::bans::{Ban, Bans, Bond};
use self::orbits::Orbits;
use self::transform::{Layout, Transform};

/// The label and twist of the piece at each place.
///
/// Labels count from 0 through the whole puzzle: identical pieces share one, and two sets never
/// do. A twist is always reduced by its label's modulus.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct State {
    pub(crate) labels: Vec<u16>,
    pub(crate) twists: Vec<u8>,
}

impl State {
    /// The state after `transform`; `moduli` is [`Space::moduli`].
    pub(crate) fn after(&self, transform: &Transform, moduli: &[u8]) -> Self {
        let mut next = self.clone();
        self.write_after(transform, moduli, &mut next);
        next
    }

    /// The same, written over a state of the same size.
    pub(crate) fn write_after(&self, transform: &Transform, moduli: &[u8], next: &mut Self) {
        for (place, (&from, &add)) in transform.src.iter().zip(&transform.add).enumerate() {
            let (label, twist) = (self.labels[usize::from(from)], self.twists[usize::from(from)]);
            let (sum, modulus) =
                (u16::from(twist) + u16::from(add), moduli[usize::from(label)].into());
            next.labels[place] = label;
            next.twists[place] = if sum < modulus { sum } else { sum % modulus } as u8;
        }
    }

    /// The state whose pieces are the images of this one's, each a place, a label and a twist.
    pub(crate) fn mapped(&self, image: impl Fn(usize, u16, u8) -> (usize, u16, u8)) -> Self {
        let mut mapped = self.clone();
        for place in 0..self.labels.len() {
            let (to, label, twist) = image(place, self.labels[place], self.twists[place]);
            (mapped.labels[to], mapped.twists[to]) = (label, twist);
        }
        mapped
    }
}

/// One step of cost 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move {
    pub(crate) name: String,
    pub(crate) transform: Transform,
    /// Moves that are powers of one move of the definition share this number.
    pub(crate) generator: usize,
}

/// Everything that decides the distance of a state.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Space {
    pub(crate) layout: Layout,
    /// For each label, the modulus of its twist: a divisor of its set's twists, 1 if ignored.
    pub(crate) moduli: Vec<u8>,
    /// In the order that breaks ties. They need not have inverses, nor differ from each other.
    pub(crate) moves: Vec<Move>,
    /// At least one; all different, all with the same pieces. They need not reach each other.
    pub(crate) goals: Vec<State>,
    pub(crate) bans: Bans,
}

impl Space {
    pub(crate) fn after(&self, state: &State, index: usize) -> State {
        state.after(&self.moves[index].transform, &self.moduli)
    }

    pub(crate) fn is_legal(&self, state: &State) -> bool {
        self.bans.allow(&state.labels)
    }

    /// Whether `word` leads from `start` to a goal through legal states only.
    pub(crate) fn is_solved_by(&self, start: &State, word: &[usize]) -> bool {
        let legal = |state: State| self.is_legal(&state).then_some(state);
        let step = |state: State, &index: &usize| legal(self.after(&state, index));
        let end = legal(start.clone()).and_then(|start| word.iter().try_fold(start, step));
        end.is_some_and(|end| self.goals.contains(&end))
    }

    /// Whether solvable states can differ at this place.
    pub(crate) fn varies_at(&self, place: usize) -> bool {
        let piece = |goal: &State| (goal.labels[place], goal.twists[place]);
        self.moves.iter().any(|m| !m.transform.fixes(place))
            || self.goals.iter().any(|goal| piece(goal) != piece(&self.goals[0]))
    }

    pub(crate) fn orbits(&self) -> Orbits {
        Orbits::new(&self.layout, self.moves.iter().map(|m| &m.transform))
    }

    /// The space in which every move is undone instead of made.
    pub(crate) fn reversed(&self) -> Self {
        let mut reversed = self.clone();
        reversed.moves.iter_mut().for_each(|m| m.transform = m.transform.inverse(&self.layout));
        reversed
    }

    /// Whether the inverse of every move is a move.
    pub(crate) fn has_inverses(&self) -> bool {
        let all: FxHashSet<_> = self.moves.iter().map(|m| &m.transform).collect();
        self.moves.iter().all(|m| all.contains(&m.transform.inverse(&self.layout)))
    }

    /// Whether a state tells everything about the transform that made it: no two pieces are
    /// alike and no twist is ignored.
    pub(crate) fn has_distinct_pieces(&self) -> bool {
        let labels = &self.goals[0].labels;
        labels.iter().collect::<FxHashSet<_>>().len() == labels.len()
            && (labels.iter().zip(&self.layout.twists))
                .all(|(&label, &twists)| self.moduli[usize::from(label)] == twists)
    }
}
