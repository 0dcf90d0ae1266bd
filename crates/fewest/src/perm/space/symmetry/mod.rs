//! The symmetries of a space, found from its moves alone.
//!
//! A symmetry renames places, twists and labels so that moves become moves, goals become goals
//! and illegal states stay illegal. It therefore keeps every distance. Mirrors count too.

mod geometry;
mod images;

use rustc_hash::{FxHashMap, FxHashSet};

use super::transform::Transform;
use super::{Ban, Space, State};
use geometry::Geometry;
use images::Images;

/// Of a larger group, a subgroup is returned.
pub(crate) const MAX_SYMMETRIES: usize = 128;
/// Each candidate is checked against every goal, which past this many costs more than it saves.
const MAX_GOALS: usize = 4096;

/// The piece `label` with twist `t` at `place` becomes the piece `labels[label]` at
/// `places[place]`, with twist `units[place] * t + offsets[place] + label_offsets[label]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub(crate) places: Vec<u16>,
    /// 1, or for a mirror usually one less than the number of twists.
    pub(crate) units: Vec<u8>,
    pub(crate) offsets: Vec<u8>,
    pub(crate) labels: Vec<u16>,
    pub(crate) label_offsets: Vec<u8>,
    /// What each move becomes; of several equal moves, always the first.
    pub(crate) moves: Vec<u16>,
}

impl Symmetry {
    /// The place, label and twist that a piece gets.
    pub(crate) fn piece(
        &self,
        space: &Space,
        place: usize,
        label: u16,
        twist: u8,
    ) -> (usize, u16, u8) {
        let label = usize::from(label);
        let twist = u32::from(self.units[place]) * u32::from(twist)
            + u32::from(self.offsets[place])
            + u32::from(self.label_offsets[label]);
        (
            self.places[place].into(),
            self.labels[label],
            (twist % u32::from(space.moduli[label])) as u8,
        )
    }

    pub(crate) fn apply(&self, space: &Space, state: &State) -> State {
        state.mapped(|place, label, twist| self.piece(space, place, label, twist))
    }

    /// The transform that does to images what `transform` does to states.
    fn conjugate(&self, space: &Space, transform: &Transform) -> Transform {
        let mut image = transform.clone();
        for (place, &from) in transform.src.iter().enumerate() {
            let (from, to) = (usize::from(from), usize::from(self.places[place]));
            let twists = u32::from(space.layout.twists[place]);
            let add = u32::from(self.units[place]) * u32::from(transform.add[place])
                + u32::from(self.offsets[place])
                + (twists - u32::from(self.offsets[from]));
            (image.src[to], image.add[to]) = (self.places[from], (add % twists) as u8);
        }
        image
    }

    /// This symmetry followed by `next`, but for the label offsets: see [`Self::aim_at`].
    fn then(&self, next: &Self, space: &Space) -> Self {
        let chain =
            |first: &[u16], second: &[u16]| first.iter().map(|&i| second[usize::from(i)]).collect();
        let mut both = Self {
            places: chain(&self.places, &next.places),
            labels: chain(&self.labels, &next.labels),
            moves: chain(&self.moves, &next.moves),
            ..self.clone()
        };
        for (place, &via) in self.places.iter().enumerate() {
            let (via, twists) = (usize::from(via), u32::from(space.layout.twists[place]));
            let unit = u32::from(next.units[via]);
            both.units[place] = (unit * u32::from(self.units[place]) % twists) as u8;
            both.offsets[place] = ((unit * u32::from(self.offsets[place])
                + u32::from(next.offsets[via]))
                % twists) as u8;
        }
        both
    }

    /// Sets the label offsets so that the first goal's twists become those of `goal`.
    fn aim_at(&mut self, space: &Space, goal: &State) {
        let first = &space.goals[0];
        for (place, &label) in first.labels.iter().enumerate() {
            self.label_offsets[usize::from(label)] = 0;
            let (to, _, twist) = self.piece(space, place, label, first.twists[place]);
            let modulus = u16::from(space.moduli[usize::from(label)]);
            let offset = (u16::from(goal.twists[to]) + modulus - u16::from(twist)) % modulus;
            self.label_offsets[usize::from(label)] = offset as u8;
        }
    }
}

/// A symmetry with the numbers of the goals that it makes of the goals. Those and its moves
/// decide what it does to every solvable state.
#[derive(Clone)]
struct Member {
    symmetry: Symmetry,
    goals: Vec<u16>,
}

/// A group of symmetries, the identity first. It is closed as it acts on solvable states.
pub(crate) fn find(space: &Space) -> Vec<Symmetry> {
    find_until(space, || false)
}

/// The same, or the subgroup that has been found when `is_late` says so.
pub(crate) fn find_until(space: &Space, is_late: impl Fn() -> bool) -> Vec<Symmetry> {
    let checker = Checker::new(space);
    let mut group = vec![checker.identity()];
    if space.goals.len() <= MAX_GOALS && space.bans.bonds.is_empty() && !is_late() {
        let geometry = Geometry::new(space);
        let mut images = Images::new(space, &checker.first_equal);
        let mut generators = Vec::new();
        // The stabilisers of ever fewer base moves: one new symmetry for each new image is enough.
        for level in (0..images.base().len()).rev() {
            for image in images.candidates(level) {
                let base = images.base();
                let known = |member: &Member| {
                    let of = |index: usize| usize::from(member.symmetry.moves[index]);
                    of(base[level]) == image
                        && base[..level].iter().all(|&index| of(index) == index)
                };
                if group.len() > MAX_SYMMETRIES / 2 || group.iter().any(known) || is_late() {
                    continue;
                }
                let realise = |base: &[usize], images: &[usize]| {
                    (!is_late()).then(|| geometry.realise(base, images, |s| checker.check(s)))?
                };
                if let Some(member) = images.extend(level, image, realise) {
                    generators.push(member);
                    match closure(space, &group[0], &generators) {
                        Some(larger) => group = larger,
                        None => drop(generators.pop()),
                    }
                }
            }
        }
    }
    group.into_iter().map(|member| member.symmetry).collect()
}

fn closure(space: &Space, identity: &Member, generators: &[Member]) -> Option<Vec<Member>> {
    let key = |member: &Member| (member.symmetry.moves.clone(), member.goals.clone());
    let mut seen = FxHashSet::from_iter([key(identity)]);
    let mut group = vec![identity.clone()];
    let mut done = 0;
    while done < group.len() {
        for generator in generators {
            let goals: Vec<u16> =
                group[done].goals.iter().map(|&g| generator.goals[usize::from(g)]).collect();
            let mut symmetry = group[done].symmetry.then(&generator.symmetry, space);
            symmetry.aim_at(space, &space.goals[usize::from(goals[0])]);
            let product = Member { symmetry, goals };
            if seen.insert(key(&product)) {
                group.push(product);
            }
        }
        if group.len() > MAX_SYMMETRIES {
            return None;
        }
        done += 1;
    }
    Some(group)
}

/// The definition of a symmetry, which every candidate has to pass in full.
struct Checker<'a> {
    space: &'a Space,
    moves: FxHashMap<&'a Transform, u16>,
    first_equal: Vec<u16>,
    goals: FxHashMap<&'a State, u16>,
}

impl<'a> Checker<'a> {
    fn new(space: &'a Space) -> Self {
        let mut moves = FxHashMap::default();
        let first = |(index, m): (usize, &'a super::Move)| {
            *moves.entry(&m.transform).or_insert(index as u16)
        };
        let first_equal = space.moves.iter().enumerate().map(first).collect();
        let goals = space.goals.iter().take(MAX_GOALS).zip(0..).collect();
        Self { space, moves, first_equal, goals }
    }

    fn identity(&self) -> Member {
        let (places, labels) = (self.space.layout.len(), self.space.moduli.len());
        let count = |length: usize| (0..length).map(|index| index as u16).collect();
        let symmetry = Symmetry {
            places: count(places),
            units: vec![1; places],
            offsets: vec![0; places],
            labels: count(labels),
            label_offsets: vec![0; labels],
            moves: self.first_equal.clone(),
        };
        Member { symmetry, goals: count(self.goals.len()) }
    }

    /// Fills in the candidate's moves, if it is a symmetry.
    fn check(&self, mut symmetry: Symmetry) -> Option<Member> {
        let space = self.space;
        let image = |ban: &Ban| Ban {
            place: symmetry.places[usize::from(ban.place)],
            label: symmetry.labels[usize::from(ban.label)],
        };
        if !space.bans.iter().all(|ban| space.bans.contains(&image(ban))) {
            return None;
        }
        let goals =
            space.goals.iter().map(|goal| self.goals.get(&symmetry.apply(space, goal)).copied());
        let goals = goals.collect::<Option<_>>()?;
        let moves = space
            .moves
            .iter()
            .map(|m| self.moves.get(&symmetry.conjugate(space, &m.transform)).copied());
        symmetry.moves = moves.collect::<Option<_>>()?;
        Some(Member { symmetry, goals })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::perm::testing::{distances_to_goals, random_space};

    #[test]
    fn symmetries_keep_distances_and_form_a_group() {
        let mut symmetric = 0;
        for seed in 0..150 {
            let space = random_space(seed);
            let group = find(&space);
            symmetric += usize::from(group.len() > 1);
            let distances = distances_to_goals(&space);
            let mut states: Vec<_> = distances.keys().collect();
            states.sort();
            for &state in states.iter().step_by(states.len() / 10 + 1) {
                let class = |state: &State| {
                    group.iter().map(|s| s.apply(&space, state)).collect::<FxHashSet<_>>()
                };
                for symmetry in &group {
                    let image = symmetry.apply(&space, state);
                    assert_eq!(distances.get(&image), distances.get(state), "seed {seed}");
                    assert_eq!(class(&image), class(state), "seed {seed}");
                    for (index, &renamed) in symmetry.moves.iter().enumerate() {
                        let moved = symmetry.apply(&space, &space.after(state, index));
                        assert_eq!(moved, space.after(&image, renamed.into()), "seed {seed}");
                    }
                }
            }
        }
        assert!(symmetric > 30, "only {symmetric} spaces had a symmetry");
    }
}
