//! The entries of a node's children, by move tables from the node's own coordinates.
//!
//! A child's symmetry is only known once its row is. So the node's inner key is summed under all
//! symmetries side by side, and the child takes its own and makes the conjugate move on it. That
//! is some ten loads a child, where summing its keys afresh takes seventy.

use rustc_hash::FxHashMap;

use super::byte_space::{ByteSpace, PointSymmetry};
use super::coordinate::MoveTable;
use super::index::{CHUNK, Class};
use super::key::Weights;
use super::piece_weights::PieceWeights;
use super::pieces::{ChildLink, Children, SidedMove};
use crate::runtime::pages::prefetch;

/// The keys of so many symmetries fill a cache line.
const LANES: usize = 16;
/// With fewer than 2.5 children a node, summing each child's keys is faster.
const MAX_PARENTS: usize = CHUNK * 2 / 5;

/// A key for each of [`LANES`] symmetries.
pub(super) type KeysBySymmetry = [u32; LANES];

/// What one view needs for this. It does not serve the inverse, on which no move table acts.
pub(super) struct Siblings {
    /// The pieces that count, each with where the weights of its point 0 are.
    pieces: Vec<(usize, usize)>,
    /// By group of symmetries, and then by piece and point. Pieces that look alike share theirs.
    weights: Vec<Vec<KeysBySymmetry>>,
    /// By symmetry and action, the column of the move tables that the action becomes.
    columns: Vec<[u8; 256]>,
}

impl Siblings {
    /// `inner` has a way of looking for each of `symmetries`: `look`, and then that one undone.
    pub(super) fn new(
        model: &ByteSpace,
        look: &PointSymmetry,
        symmetries: &[&PointSymmetry],
        inner: &Weights,
    ) -> Self {
        let (mut pieces, mut starts) = (Vec::new(), FxHashMap::default());
        let mut weights = vec![Vec::new(); symmetries.len().div_ceil(LANES)];
        for (piece, points) in model.pieces.codes.iter().enumerate() {
            let used = points.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
            let weight = |symmetry: usize, at: Option<(u8, u8)>| {
                let at = at.filter(|_| symmetry < symmetries.len());
                at.map_or(0, |(place, code)| inner.get(symmetry, place.into(), code) as u32)
            };
            let group = |group: usize| -> Vec<KeysBySymmetry> {
                let keys = |&at| std::array::from_fn(|lane| weight(group * LANES + lane, at));
                points[..used].iter().map(keys).collect()
            };
            let own: Vec<_> = (0..weights.len()).map(group).collect();
            if own.iter().flatten().any(|keys| *keys != [0; LANES]) {
                let start = *starts.entry(own).or_insert_with_key(|own| {
                    weights.iter_mut().zip(own).for_each(|(all, own)| all.extend(own));
                    weights[0].len() - used
                });
                pieces.push((piece, start));
            }
        }
        let (moves, tables) = (model.moves.len(), model.pieces.tables());
        let mut steps = [None; 256];
        for action in (0..moves).flat_map(|step| [false, true].map(|to| SidedMove::new(step, to))) {
            let is_same = |&step: &usize| {
                model.pieces.table(SidedMove::new(step, false)) == &tables[action.index()]
            };
            steps[action.index()] = (0..moves).find(is_same).map(|step| look.moves[step]);
        }
        let columns = |symmetry: &&PointSymmetry| {
            let undone = |step| symmetry.moves.iter().position(|&image| image == step);
            steps.map(|step| step.and_then(undone).unwrap_or(moves) as u8)
        };
        Self { pieces, weights, columns: symmetries.iter().map(columns).collect() }
    }

    /// Sets the rows and columns of up to [`CHUNK`] children, unless too few share a parent.
    #[inline(always)]
    pub(super) fn find(
        &self,
        (outer_weights, [outer, inner], classes): (&PieceWeights, &[MoveTable; 2], &[u32]),
        children: Children,
        keys: &mut Vec<KeysBySymmetry>,
        [rows, columns]: [&mut [u32]; 2],
    ) -> bool {
        let (mut parents, mut families) =
            ([ChildLink::new(0, SidedMove::NONE); CHUNK], [0u8; CHUNK]);
        let (mut count, mut last) = (0usize, usize::MAX);
        for (family, link) in families.iter_mut().zip(children.links) {
            count += usize::from(std::mem::replace(&mut last, link.parent()) != link.parent());
            parents[(count - 1) % CHUNK] = ChildLink::new(link.parent(), SidedMove::NONE);
            *family = (count - 1) as u8;
        }
        if count * CHUNK > MAX_PARENTS * children.links.len() {
            return false;
        }
        let (parents, mut outer_keys) = (&parents[..count], [0; CHUNK]);
        let whole = Children { links: parents, ..children };
        outer_weights.keys(whole, (0..count).map(|_| 0), &mut outer_keys);
        let (outer, inner, conjugates) = (outer.reader(), inner.reader(), &self.columns[..]);
        let members = || families.iter().map(|&family| usize::from(family)).zip(children.links);
        let plain = &conjugates[0];
        for (row, (family, link)) in rows.iter_mut().zip(members()) {
            *row = outer(outer_keys[family % CHUNK], plain[link.action().index()]);
            // It arrives while the inner keys are summed.
            prefetch(classes, *row as usize);
        }
        let (groups, width) = (self.weights.len(), children.pieces.width);
        keys.resize(MAX_PARENTS * groups, [0; LANES]);
        for (parent, keys) in parents.iter().zip(keys.chunks_exact_mut(groups)) {
            let state = &children.states[parent.parent() * width..][..width];
            for (keys, weights) in keys.iter_mut().zip(&self.weights) {
                let mut sums = [0u32; LANES];
                for &(piece, start) in &self.pieces {
                    let weights = &weights[start + usize::from(state[piece])];
                    (0..LANES).for_each(|lane| sums[lane] += weights[lane]);
                }
                *keys = sums;
            }
        }
        let keys = keys.as_flattened();
        for ((column, row), (family, link)) in columns.iter_mut().zip(rows).zip(members()) {
            *row = classes[*row as usize];
            let symmetry = Class::from(*row).symmetry();
            let key = keys[family * groups * LANES + symmetry];
            *column = inner(key, conjugates[symmetry][link.action().index()]);
        }
        true
    }
}
