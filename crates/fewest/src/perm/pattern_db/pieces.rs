//! States as the search holds them: for each piece, the point where it is.
//!
//! A point is a place with a twist. A move is then one table from points to points, so the key
//! of a child is summed straight from its parent, and most children are never written down.
//! Identical pieces are told apart, which no key and no goal can see.

use std::ops::Range;

use super::byte_space::ByteSpace;
use crate::perm::space::Space;
use crate::perm::space::transform::{Transform, add_twists};

/// What a move does to each point.
type PointTable = [u8; 256];

/// Fills a state up to a multiple of four pieces. No move touches it.
const NO_POINT: u8 = u8::MAX;
/// The points of a family that the fastest sums provide for.
pub(super) const USUAL_STRIDE: usize = 24;

/// A move on a state as it is, or on an inverted one; or standing still.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct SidedMove(u8);

impl SidedMove {
    pub(super) const NONE: Self = Self(128);

    /// On an inverted state the move is undone, which makes it the solution's last.
    #[inline(always)]
    pub(super) fn new(step: usize, inverted: bool) -> Self {
        Self(step as u8 | u8::from(inverted) << 6)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub(super) fn step(self) -> usize {
        usize::from(self.0 & 63)
    }

    #[inline(always)]
    pub(super) fn is_inverted(self) -> bool {
        self.0 & 64 != 0
    }
}

/// A state that is not written down: the number of its parent, and the action that makes it.
#[derive(Clone, Copy)]
pub(super) struct ChildLink(u32);

impl ChildLink {
    /// A parent's number has 24 bits.
    pub(super) const PARENTS: usize = 1 << 24;

    #[inline(always)]
    pub(super) fn new(parent: usize, action: SidedMove) -> Self {
        Self((parent as u32) << 8 | u32::from(action.0))
    }

    #[inline(always)]
    pub(super) fn parent(self) -> usize {
        (self.0 >> 8) as usize
    }

    #[inline(always)]
    pub(super) fn action(self) -> SidedMove {
        SidedMove(self.0 as u8)
    }
}

/// Some links, and the states of their parents end to end.
#[derive(Clone, Copy)]
pub(super) struct Children<'a> {
    pub(super) pieces: &'a PieceSpace,
    pub(super) states: &'a [u8],
    pub(super) links: &'a [ChildLink],
}

/// Piece `i` is the one at place `i` in the first goal.
#[derive(Default)]
pub(super) struct PieceSpace {
    /// The bytes of a state.
    pub(super) width: usize,
    /// No family has more points.
    pub(super) stride: usize,
    /// For each place, its points, one for each twist.
    points: Vec<Range<usize>>,
    /// For each piece and each of its points, the place and the code there.
    pub(super) codes: Vec<[Option<(u8, u8)>; 256]>,
    actions: Vec<PointTable>,
    /// For each piece and point, the piece and point that they make in the inverse state.
    inverses: Vec<[(u8, u8); 256]>,
    /// Pieces, each with points where it may not be.
    pub(super) bans: Vec<(usize, Range<usize>)>,
}

impl PieceSpace {
    /// `None` if there are too many points for a byte.
    pub(super) fn new(space: &Space, bytes: &ByteSpace) -> Option<Self> {
        let (mut points, mut codes, mut stride) =
            (Vec::<Range<usize>>::new(), Vec::new(), USUAL_STRIDE);
        for family in &bytes.families {
            let twists = family.pieces.iter().map(|kind| kind.codes.len());
            let twists = twists.fold(1, num_integer::lcm);
            let first = points.last().map_or(0, |last| last.end);
            let starts = (first..).step_by(twists).take(family.places.len());
            points.extend(starts.map(|start| start..start + twists));
            stride = stride.max(twists * family.places.len());
            if first + twists * family.places.len() > NO_POINT.into() {
                return None;
            }
            for piece in family.places.clone() {
                let mut own = [None; 256];
                for place in family.places.clone() {
                    for (point, twist) in points[place].clone().zip(0..) {
                        let code = family.turn(bytes.goals[0][piece], twist);
                        own[point] = Some((place as u8, code as u8));
                    }
                }
                codes.push(own);
            }
        }
        let mut pieces = Self {
            width: bytes.width.next_multiple_of(4),
            stride,
            points,
            codes,
            actions: vec![std::array::from_fn(|point| point as u8); 256],
            inverses: Vec::new(),
            bans: Vec::new(),
        };
        for (step, named) in space.moves.iter().enumerate() {
            pieces.add_move(step, &named.transform, &bytes.origins);
        }
        if let Some(inversion) = &bytes.inversion {
            let inverse = |at: Option<(u8, u8)>| {
                let (place, code) = at?;
                let (place, code) = inversion.get(place.into(), code.into());
                pieces.placements(bytes, place, code as u8).next()
            };
            let of_piece = |own: &[_; 256]| own.map(|at| inverse(at).unwrap_or_default());
            pieces.inverses = pieces.codes.iter().map(of_piece).collect();
        }
        for (place, banned) in &bytes.banned {
            let alike = pieces.placements(bytes, *place, banned.start as u8);
            let bans = alike.map(|(piece, _)| (piece.into(), pieces.points[*place].clone()));
            pieces.bans = bans.chain(pieces.bans.clone()).collect();
        }
        Some(pieces)
    }

    fn add_move(&mut self, step: usize, transform: &Transform, origins: &[usize]) {
        for (to, &origin) in origins.iter().enumerate() {
            let from = origins.iter().position(|&from| from == usize::from(transform.src[origin]));
            let from = self.points[from.expect("pieces keep to families")].clone();
            let twists = from.len() as u8;
            for (point, twist) in from.zip(0..) {
                let twist = add_twists(twist, transform.add[origin] % twists, twists);
                let image = self.points[to].start + usize::from(twist);
                self.actions[SidedMove::new(step, false).index()][point] = image as u8;
                self.actions[SidedMove::new(step, true).index()][image] = point as u8;
            }
        }
    }

    /// The pieces that can show this code at this place, each with a point at which it does.
    fn placements(
        &self,
        bytes: &ByteSpace,
        place: usize,
        code: u8,
    ) -> impl Iterator<Item = (u8, u8)> {
        bytes.family_at(place).places.clone().filter_map(move |piece| {
            let shows = |&point: &usize| self.codes[piece][point] == Some((place as u8, code));
            Some((piece as u8, self.points[place].clone().find(shows)? as u8))
        })
    }

    /// `None` if a family of the state does not have the pieces of the goals.
    pub(super) fn locate(&self, bytes: &ByteSpace, codes: &[u8]) -> Option<Vec<u8>> {
        let mut state = vec![NO_POINT; self.width];
        for (place, &code) in codes.iter().enumerate() {
            let is_free = |&(piece, _): &(u8, u8)| state[usize::from(piece)] == NO_POINT;
            let (piece, point) = self.placements(bytes, place, code).find(is_free)?;
            state[usize::from(piece)] = point;
        }
        Some(state)
    }

    /// Writes the code at each place after `action`.
    pub(super) fn write_codes(&self, state: &[u8], action: SidedMove, codes: &mut [u8]) {
        for (own, &point) in self.codes.iter().zip(state) {
            if let Some((place, code)) = own[usize::from(self.table(action)[usize::from(point)])] {
                codes[usize::from(place)] = code;
            }
        }
    }

    #[inline(always)]
    pub(super) fn tables(&self) -> &[PointTable; 256] {
        self.actions.first_chunk().expect("there is a table for every byte")
    }

    #[inline(always)]
    pub(super) fn table(&self, action: SidedMove) -> &PointTable {
        &self.actions[action.index()]
    }

    /// Appends the state after `action`, or the inverse of that.
    #[inline(always)]
    pub(super) fn append(&self, state: &[u8], action: SidedMove, invert: bool, out: &mut Vec<u8>) {
        let (table, start) = (self.table(action), out.len());
        let moved = state.iter().map(|&point| table[usize::from(point)]);
        if !invert {
            return out.extend(moved);
        }
        out.extend_from_slice(state);
        let inverse = &mut out[start..];
        for (images, point) in self.inverses.iter().zip(moved) {
            let (piece, point) = images[usize::from(point)];
            inverse[usize::from(piece)] = point;
        }
    }
}
