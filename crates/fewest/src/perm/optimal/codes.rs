//! States as one small number a place, and moves as short lists of pieces carried between places.

use rustc_hash::FxHashMap;

use super::walk::Child;
use crate::perm::space::{Space, State};

/// A piece with its twist, numbered within its set.
pub(super) type Code = u16;

/// The numbering of codes.
pub(super) struct Coding {
    /// For each label, its code when untwisted.
    first_code: Vec<Code>,
    /// For each set, the label and twist of each code.
    pieces: Vec<Vec<(u16, u8)>>,
    set_of: Vec<usize>,
}

impl Coding {
    pub(super) fn new(space: &Space) -> Self {
        let mut coding = Self {
            first_code: vec![0; space.moduli.len()],
            pieces: Vec::new(),
            set_of: Vec::new(),
        };
        for (number, set) in space.layout.sets.iter().enumerate() {
            let mut labels = space.goals[0].labels[set.places.clone()].to_vec();
            labels.sort_unstable();
            labels.dedup();
            let mut pieces = Vec::new();
            for label in labels {
                coding.first_code[usize::from(label)] = pieces.len() as Code;
                pieces.extend((0..space.moduli[usize::from(label)]).map(|twist| (label, twist)));
            }
            coding.pieces.push(pieces);
            coding.set_of.resize(set.places.end, number);
        }
        coding
    }

    pub(super) fn places(&self) -> usize {
        self.set_of.len()
    }

    pub(super) fn code(&self, label: u16, twist: u8) -> Code {
        self.first_code[usize::from(label)] + Code::from(twist)
    }

    pub(super) fn codes(&self, state: &State) -> Vec<Code> {
        state
            .labels
            .iter()
            .zip(&state.twists)
            .map(|(&label, &twist)| self.code(label, twist))
            .collect()
    }

    /// The label and twist of each code that this place can hold.
    pub(super) fn pieces(&self, place: usize) -> &[(u16, u8)] {
        &self.pieces[self.set_of[place]]
    }

    /// What each code of this place becomes when twisted by `add`.
    pub(super) fn twisted<'a>(
        &'a self,
        space: &'a Space,
        place: usize,
        add: u8,
    ) -> impl Iterator<Item = Code> + 'a {
        self.pieces(place).iter().map(move |&(label, twist)| {
            let modulus = u16::from(space.moduli[usize::from(label)]);
            self.code(label, ((u16::from(twist) + u16::from(add)) % modulus) as u8)
        })
    }
}

struct Carry {
    from: u16,
    to: u16,
    /// Where its table starts in [`CodedMoves::twisted`].
    table: u32,
}

/// A move may not start with one of these codes at this place.
struct Guard {
    place: usize,
    codes: std::ops::Range<usize>,
}

/// The moves of a space, on codes.
pub(super) struct CodedMoves {
    pub(super) places: usize,
    has_bans: bool,
    /// For each move: the pieces that it only moves, as `[from, to]`, and those that it twists.
    carries: Vec<(Vec<[u16; 2]>, Vec<Carry>)>,
    twisted: Vec<Code>,
    guards: Vec<Vec<Guard>>,
    /// For each move, pairs of guards: it may not start where both apply, as it would part a bond.
    partings: Vec<Vec<[Guard; 2]>>,
}

impl CodedMoves {
    pub(super) fn new(space: &Space, coding: &Coding) -> Self {
        let mut steps = Self {
            places: coding.places(),
            has_bans: !space.bans.is_empty(),
            carries: Vec::new(),
            twisted: Vec::new(),
            guards: Vec::new(),
            partings: Vec::new(),
        };
        let mut tables = FxHashMap::default();
        for transform in space.moves.iter().map(|m| &m.transform) {
            let (plain, twisted): (Vec<_>, Vec<_>) = transform
                .support()
                .into_iter()
                .partition(|&to| transform.add[usize::from(to)] == 0);
            let plain = plain.into_iter().map(|to| [transform.src[usize::from(to)], to]);
            let carries = twisted.into_iter().map(|to| {
                let (place, add) = (usize::from(to), transform.add[usize::from(to)]);
                let table = *tables.entry((coding.set_of[place], add)).or_insert_with(|| {
                    let start = steps.twisted.len() as u32;
                    steps.twisted.extend(coding.twisted(space, place, add));
                    start
                });
                Carry { from: transform.src[place], to, table }
            });
            steps.carries.push((plain.collect(), carries.collect()));
            let guards = space.bans.iter().filter_map(|ban| {
                let place = usize::from(transform.src[usize::from(ban.place)]);
                let first = usize::from(coding.code(ban.label, 0));
                let belongs = coding.pieces(place).get(first) == Some(&(ban.label, 0));
                let codes = first..first + usize::from(space.moduli[usize::from(ban.label)]);
                (belongs && place != usize::from(ban.place)).then_some(Guard { place, codes })
            });
            steps.guards.push(guards.collect());
            let mut partings = Vec::new();
            for bond in &space.bans.bonds {
                let guard = |pair: &[u16; 2], side: usize| {
                    let first = usize::from(coding.code(bond.labels[side], 0));
                    let twists = usize::from(space.moduli[usize::from(bond.labels[side])]);
                    Guard { place: pair[side].into(), codes: first..first + twists }
                };
                let from = |pair: &[u16; 2]| pair.map(|place| transform.src[usize::from(place)]);
                let parts = |pair: &&[u16; 2]| bond.places.iter().all(|to| from(to) != **pair);
                partings
                    .extend(bond.places.iter().filter(parts).map(|p| [guard(p, 0), guard(p, 1)]));
            }
            steps.partings.push(partings);
        }
        steps
    }

    /// Appends to `out` the state after a move.
    #[inline]
    pub(super) fn apply(&self, state: &[Code], index: u16, out: &mut Vec<Code>) {
        let start = out.len();
        out.extend_from_slice(state);
        let (next, twisted) = (&mut out[start..][..state.len()], &self.twisted[..]);
        let (plain, carries) = &self.carries[usize::from(index)];
        for &[from, to] in plain {
            next[usize::from(to)] = state[usize::from(from)];
        }
        for carry in carries {
            let code = state[usize::from(carry.from)];
            next[usize::from(carry.to)] = twisted[carry.table as usize + usize::from(code)];
        }
    }

    /// Drops the children of legal states that are illegal themselves.
    pub(super) fn drop_illegal(&self, parents: &[Code], children: &mut Vec<Child>) {
        if self.has_bans {
            children.retain(|child| {
                let state = &parents[usize::from(child.parent) * self.places..];
                let passes = |guard: &Guard| !guard.codes.contains(&state[guard.place].into());
                self.guards[usize::from(child.index)].iter().all(passes)
                    && self.partings[usize::from(child.index)]
                        .iter()
                        .all(|pair| pair.iter().any(passes))
            });
        }
    }
}
