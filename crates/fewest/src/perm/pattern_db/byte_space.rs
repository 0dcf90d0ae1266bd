//! A space in the form that tables work on: a byte for each place that can change.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::pieces::PieceSpace;
use super::points::{ByteMove, PointMap};
use crate::perm::space::inversion::Inversion;
use crate::perm::space::symmetry;
use crate::perm::space::transform::{Transform, subtract};
use crate::perm::space::{Ban, Space, State};
use crate::runtime::bits::ones;

// Sets of moves, of places and of symmetries are each the bits of one number.
const MAX_MOVES: usize = 64;
const MAX_PLACES: usize = 128;
const MAX_SYMMETRIES: usize = 128;
pub(super) const MAX_CODES: usize = 256;
/// Every goal is mapped by every symmetry while the tables are planned.
const MAX_GOALS: usize = 1024;

/// Places that keep their pieces among themselves. A code says which piece and with what twist.
pub(super) struct Family {
    /// That of its set.
    pub(super) name: String,
    pub(super) places: Range<usize>,
    pub(super) twists: u8,
    pub(super) pieces: Vec<PieceKind>,
    /// For each code, its index in `pieces`.
    piece_of: Vec<usize>,
    pub(super) keeps_twist_sum: bool,
}

/// One label.
pub(super) struct PieceKind {
    label: u16,
    /// One for each twist.
    pub(super) codes: Range<usize>,
    /// How many there are in the family.
    pub(super) count: usize,
}

impl Family {
    pub(super) fn codes(&self) -> usize {
        self.piece_of.len()
    }

    /// The code of the same piece, twisted further.
    pub(super) fn turn(&self, code: impl Into<usize>, by: u8) -> usize {
        let code = code.into();
        let codes = &self.pieces[self.piece_of[code]].codes;
        codes.start + (code - codes.start + usize::from(by)) % codes.len()
    }

    fn code(&self, label: u16, twist: u8) -> Option<usize> {
        let piece = self.pieces.iter().find(|piece| piece.label == label)?;
        Some(self.turn(piece.codes.start, twist))
    }

    fn label_and_twist(&self, code: usize) -> (u16, u8) {
        let piece = &self.pieces[self.piece_of[code]];
        (piece.label, (code - piece.codes.start) as u8)
    }
}

pub(super) struct PointSymmetry {
    pub(super) points: PointMap,
    /// What each move becomes.
    pub(super) moves: Vec<usize>,
    /// What each goal becomes. With the moves, that settles what it does to solvable states.
    goals: Vec<usize>,
}

pub(super) struct ByteSpace {
    /// The number of places.
    pub(super) width: usize,
    /// The most codes that a family has.
    pub(super) stride: usize,
    pub(super) families: Vec<Family>,
    family_of: Vec<usize>,
    /// For each place, its number in the space.
    pub(super) origins: Vec<usize>,
    first_goal: State,
    bans: Vec<Ban>,
    /// Places, each with codes that are illegal there.
    pub(super) banned: Vec<(usize, Range<usize>)>,
    /// Sorted.
    pub(super) goals: Vec<Vec<u8>>,
    pub(super) moves: Vec<ByteMove>,
    pub(super) undos: Vec<ByteMove>,
    /// A group, the identity first.
    pub(super) symmetries: Vec<PointSymmetry>,
    /// Takes a state to its inverse, if that is as far from the goal.
    pub(super) inversion: Option<PointMap>,
    pub(super) pieces: PieceSpace,
}

impl ByteSpace {
    /// `None` if the space is too large, or if nothing in it can change.
    pub(super) fn new(space: &Space, symmetries: &[symmetry::Symmetry]) -> Option<Self> {
        let fits = space.bans.bonds.is_empty()
            && (1..=MAX_MOVES).contains(&space.moves.len())
            && (1..=MAX_SYMMETRIES).contains(&symmetries.len())
            && space.goals.len() <= MAX_GOALS;
        let mut model = Self::lay_out(space, fits.then(|| group_places(space))??)?;
        model.goals = space.goals.iter().filter_map(|goal| model.codes(goal)).collect();
        model.goals.sort();
        let place_of: FxHashMap<_, _> = model.origins.iter().copied().zip(0..).collect();
        let banned = |ban: &Ban| {
            let &place = place_of.get(&ban.place.into())?;
            let piece = model.family_at(place).pieces.iter().find(|p| p.label == ban.label)?;
            Some((place, piece.codes.clone()))
        };
        model.banned = space.bans.iter().filter_map(banned).collect();

        // A map of points, from what it does to a place, label and twist of the space.
        let lift = |image: &dyn Fn(usize, u16, u8) -> (usize, u16, u8)| {
            PointMap::new(model.width, model.stride, |place, code| {
                let family = model.family_at(place);
                let (label, twist) = family.label_and_twist(code.min(family.codes() - 1));
                let (to, label, twist) = image(model.origins[place], label, twist);
                let to = place_of[&to];
                let image =
                    model.family_at(to).code(label, twist).expect("pieces keep to families");
                (to, if code < family.codes() { image } else { code })
            })
        };
        let undo = |step: &Transform| {
            lift(&|place, label, twist| {
                let twist = subtract(twist, step.add[place], space.layout.twists[place]);
                (step.src[place].into(), label, twist)
            })
        };
        let undos: Vec<_> = space.moves.iter().map(|m| undo(&m.transform)).collect();

        let inversion = Inversion::keeping_distances(space)
            .map(|inversion| lift(&|place, label, twist| inversion.piece(place, label, twist)));
        let symmetry = |symmetry: &symmetry::Symmetry| {
            let points = lift(&|place, label, twist| symmetry.piece(space, place, label, twist));
            let step = ByteMove::new(&points);
            let goals =
                model.goals.iter().map(|goal| model.goals.binary_search(&step.applied(goal)));
            let moves = symmetry.moves.iter().map(|&index| index.into()).collect();
            Some(PointSymmetry { goals: goals.collect::<Result<_, _>>().ok()?, points, moves })
        };
        let model = Self {
            symmetries: symmetries.iter().map(symmetry).collect::<Option<_>>()?,
            moves: undos.iter().map(|undo| ByteMove::new(&undo.inverse())).collect(),
            undos: undos.iter().map(ByteMove::new).collect(),
            inversion,
            ..model
        };
        Some(Self { pieces: PieceSpace::new(space, &model)?, ..model })
    }

    fn lay_out(space: &Space, groups: Vec<Vec<usize>>) -> Option<Self> {
        let (mut families, mut family_of) = (Vec::new(), Vec::new());
        for group in &groups {
            let (mut pieces, mut piece_of) = (Vec::<PieceKind>::new(), Vec::new());
            for label in group.iter().map(|&place| space.goals[0].labels[place]) {
                if let Some(piece) = pieces.iter_mut().find(|piece| piece.label == label) {
                    piece.count += 1;
                } else {
                    let start = piece_of.len();
                    piece_of.resize(
                        start + usize::from(space.moduli[usize::from(label)]),
                        pieces.len(),
                    );
                    pieces.push(PieceKind { label, codes: start..piece_of.len(), count: 1 });
                }
            }
            let set = space.layout.sets.iter().find(|set| set.places.contains(&group[0]))?;
            let keeps_twist_sum = space.moves.iter().all(|m| {
                let sum: usize = group.iter().map(|&p| usize::from(m.transform.add[p])).sum();
                sum.is_multiple_of(set.twists.into())
            });
            let places = family_of.len()..family_of.len() + group.len();
            family_of.resize(places.end, families.len());
            let (name, twists) = (set.name.clone(), set.twists);
            families.push(Family { name, places, twists, pieces, piece_of, keeps_twist_sum });
        }
        Some(Self {
            width: family_of.len(),
            stride: families.iter().map(Family::codes).max().filter(|&codes| codes <= MAX_CODES)?,
            families,
            family_of,
            origins: groups.concat(),
            first_goal: space.goals[0].clone(),
            bans: space.bans.to_vec(),
            banned: Vec::new(),
            goals: Vec::new(),
            moves: Vec::new(),
            undos: Vec::new(),
            symmetries: Vec::new(),
            inversion: None,
            pieces: PieceSpace::default(),
        })
    }

    pub(super) fn family_at(&self, place: usize) -> &Family {
        &self.families[self.family_of[place]]
    }

    /// The moves that some symmetry makes of these.
    pub(super) fn conjugates(&self, moves: u64) -> u64 {
        let images =
            ones(moves).flat_map(|step| self.symmetries.iter().map(move |s| s.moves[step]));
        images.fold(moves, |set, step| set | 1 << step)
    }

    /// `None` if the state is illegal, or has a piece that no move could take home.
    pub(super) fn encode(&self, state: &State) -> Option<Vec<u8>> {
        let piece = |state: &State, place: usize| (state.labels[place], state.twists[place]);
        let mut still = (0..state.labels.len()).filter(|place| !self.origins.contains(place));
        let possible = still.all(|place| piece(state, place) == piece(&self.first_goal, place))
            && self.bans.iter().all(|ban| state.labels[usize::from(ban.place)] != ban.label);
        possible.then(|| self.codes(state))?
    }

    /// The same as [`encode`](Self::encode), in the form that the search takes.
    pub(super) fn locate(&self, state: &State) -> Option<Vec<u8>> {
        self.pieces.locate(self, &self.encode(state)?)
    }

    fn codes(&self, state: &State) -> Option<Vec<u8>> {
        let code = |(place, &origin): (usize, &usize)| {
            Some(self.family_at(place).code(state.labels[origin], state.twists[origin])? as u8)
        };
        self.origins.iter().enumerate().map(code).collect()
    }

    /// Whether these symmetries are closed under composition, as they act on solvable states.
    pub(super) fn is_subgroup(&self, members: &[usize]) -> bool {
        let chain = |a: &[usize], b: &[usize]| a.iter().map(|&i| b[i]).collect::<Vec<_>>();
        let members = members.iter().map(|&index| &self.symmetries[index]);
        let known: FxHashSet<_> = members.map(|s| (s.moves.clone(), s.goals.clone())).collect();
        let has = |a: &(Vec<_>, Vec<_>), b: &(Vec<_>, Vec<_>)| {
            known.contains(&(chain(&a.0, &b.0), chain(&a.1, &b.1)))
        };
        known.iter().all(|a| known.iter().all(|b| has(a, b)))
    }
}

/// The places of each family. One that no move touches and on which the goals agree is in none.
fn group_places(space: &Space) -> Option<Vec<Vec<usize>>> {
    let mut left: Vec<_> =
        (0..space.layout.len()).filter(|&place| space.varies_at(place)).collect();
    if left.len() > MAX_PLACES {
        return None;
    }
    let mut groups = Vec::new();
    while !left.is_empty() {
        let (mut group, mut labels) = (vec![left.remove(0)], FxHashSet::default());
        let mut next = 0;
        while let Some(&place) = group.get(next) {
            labels.extend(space.goals.iter().map(|goal| goal.labels[place]));
            group.extend(left.extract_if(.., |&mut other| {
                space.moves.iter().any(|m| usize::from(m.transform.src[place]) == other)
                    || space.goals.iter().any(|goal| labels.contains(&goal.labels[other]))
            }));
            next += 1;
        }
        group.sort_unstable();
        groups.push(group);
    }
    Some(groups)
}
