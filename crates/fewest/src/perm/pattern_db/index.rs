//! From a state to its entry in a table.
//!
//! The outer coordinate, reduced by symmetry, picks a row. The symmetry that takes it to the row's
//! own value is applied to the whole state, whose inner coordinate then picks the column.

use super::byte_space::ByteSpace;
use super::coordinate::{KeyCoordinate, MoveTable};
use super::key::Weights;
use super::piece_weights::PieceWeights;
use super::pieces::{ChildLink, Children, SidedMove};
use super::plan::TablePlan;
use super::points::PointMap;
use super::siblings::{KeysBySymmetry, Siblings};
use super::table::Shape;
use crate::perm::space::ranking;
use crate::runtime::limits::Watch;
use crate::runtime::pages::Pages;

/// The states whose entries are found together: about as many lines as can be under way at once.
pub(super) const CHUNK: usize = 64;
const SYMMETRY_BITS: u32 = 7;
const UNSEEN: u32 = u32::MAX;
/// Moves between looks at the clock: about a millisecond.
const POLL_EVERY: usize = 1 << 15;

/// A row, and the symmetry (counted among the plan's) that takes the row's own state to this one.
#[derive(Clone, Copy)]
pub(super) struct Class(u32);

impl From<u32> for Class {
    #[inline(always)]
    fn from(word: u32) -> Self {
        Self(word)
    }
}

impl Class {
    #[inline(always)]
    pub(super) fn row(self) -> usize {
        (self.0 >> SYMMETRY_BITS) as usize
    }

    #[inline(always)]
    pub(super) fn symmetry(self) -> usize {
        (self.0 & ((1 << SYMMETRY_BITS) - 1)) as usize
    }
}

/// A way to look a state up: under one symmetry, and as it is or inverted.
pub(super) struct View {
    outer: PieceWeights,
    /// One way of looking for each symmetry of the plan.
    inner: PieceWeights,
    siblings: Option<Siblings>,
    /// Its number among the plain views, or 8 more than that among the inverted ones.
    pub(super) bit: u32,
    /// The moves that do nothing to the sub-puzzle as a solution's last move or, in an inverted
    /// view, as its first. Such a solution is longer than the table says.
    pub(super) idle: u64,
}

pub(super) struct Index {
    outer: KeyCoordinate,
    pub(super) inner: KeyCoordinate,
    /// Of the outer and the inner coordinate, if both are small enough.
    move_tables: Option<[MoveTable; 2]>,
    /// By outer coordinate.
    classes: Pages<u32>,
    /// The first looks at the state as it is.
    pub(super) views: Vec<View>,
    pub(super) shape: Shape,
}

impl Index {
    /// Also returns, by row and move, the class that the move leads to.
    /// `None` if it is stopped or too large.
    pub(super) fn new(
        model: &ByteSpace,
        plan: &TablePlan,
        watch: &Watch,
    ) -> Option<(Self, Vec<Class>)> {
        let outer = KeyCoordinate::new(model, &plan.outer);
        let inner = KeyCoordinate::new(model, &plan.inner);
        if outer.len.max(inner.len) >= 1 << (u32::BITS - SYMMETRY_BITS) {
            return None;
        }
        let symmetries: Vec<_> = plan.symmetries(model).map(|s| s.points.clone()).collect();
        let (classes, neighbours) = classify(model, plan, &outer, &symmetries, watch)?;
        let shape = Shape::new(neighbours.len() / model.moves.len(), inner.len, plan.planes)?;

        let move_tables = MoveTable::new(model, &plan.outer, &outer)
            .and_then(|outer| Some([outer, MoveTable::new(model, &plan.inner, &inner)?]));
        let kept: Vec<_> = plan.symmetries(model).collect();
        let reducers: Vec<_> = symmetries.iter().map(PointMap::inverse).collect();
        let turned = plan.views.iter().map(|&index| &model.symmetries[index].points);
        let plain = turned.clone().cloned().zip(0..);
        let inverted = (model.inversion.iter())
            .flat_map(|inversion| turned.clone().map(|look| inversion.then(look)).zip(8..));
        let view = |(look, bit): (PointMap, u32)| {
            let reduced: Vec<_> = reducers.iter().map(|reducer| look.then(reducer)).collect();
            let outer = Weights::new(model, &plan.outer, &[look]);
            let inner = Weights::new(model, &plan.inner, &reduced);
            let keys = |state: &[u8]| (outer.key(0, state), inner.key(0, state));
            let goals: Vec<_> = model.goals.iter().map(|goal| keys(goal)).collect();
            let is_idle = |&index: &usize| {
                let mut sources = model.goals.iter().map(|goal| model.undos[index].applied(goal));
                sources.all(|source| goals.contains(&keys(&source)))
            };
            let idle = (0..model.moves.len()).filter(is_idle).fold(0, |bits, m| bits | 1 << m);
            let plain = plan.views.get(bit as usize).filter(|_| move_tables.is_some());
            let siblings =
                plain.map(|&at| Siblings::new(model, &model.symmetries[at], &kept, &inner));
            let outer = PieceWeights::new(&model.pieces, &outer, 1);
            let inner = PieceWeights::new(&model.pieces, &inner, reduced.len());
            View { outer, inner, siblings, bit, idle }
        };
        let views = plain.chain(inverted).map(view).collect();
        Some((Self { outer, inner, move_tables, classes, views, shape }, neighbours))
    }

    /// Sets `entries` to those of up to [`CHUNK`] children. `keys` is only a buffer.
    #[inline(always)]
    pub(super) fn find(
        &self,
        view: &View,
        children: Children,
        keys: &mut Vec<KeysBySymmetry>,
        entries: &mut [usize],
    ) {
        let mut buffers = [[0; CHUNK]; 2];
        let [rows, columns] = buffers.each_mut().map(|buffer| &mut buffer[..entries.len()]);
        let classes = &self.classes[..];
        let is_found = match (&view.siblings, &self.move_tables) {
            (Some(siblings), Some(tables)) => {
                siblings.find((&view.outer, tables, classes), children, keys, [rows, columns])
            }
            _ => false,
        };
        if !is_found {
            view.outer.keys(children, (0..entries.len()).map(|_| 0), rows);
            // In loops of their own, many of these loads are under way at once.
            self.outer.renumber(rows);
            rows.iter_mut().for_each(|row| *row = classes[*row as usize]);
            view.inner.keys(children, rows.iter().map(|&row| Class(row).symmetry()), columns);
            self.inner.renumber(columns);
        }
        for (entry, (&row, &column)) in entries.iter_mut().zip(rows.iter().zip(&*columns)) {
            *entry = Class(row).row() * self.shape.row_entries + column as usize;
        }
    }

    /// The entry of a state that is given place by place. `None` if it has other pieces.
    pub(super) fn entry(&self, model: &ByteSpace, view: &View, codes: &[u8]) -> Option<usize> {
        let (state, mut entry) = (model.pieces.locate(model, codes)?, [0]);
        let links = &[ChildLink::new(0, SidedMove::NONE)];
        self.find(
            view,
            Children { pieces: &model.pieces, states: &state, links },
            &mut Vec::new(),
            &mut entry,
        );
        Some(entry[0])
    }
}

/// Sorts the outer values that the goals reach into classes, and finds each row's neighbours.
fn classify(
    model: &ByteSpace,
    plan: &TablePlan,
    outer: &KeyCoordinate,
    symmetries: &[PointMap],
    watch: &Watch,
) -> Option<(Pages<u32>, Vec<Class>)> {
    let weights = Weights::new(model, &plan.outer, symmetries);
    let mut classes = Pages::zeroed(outer.len)?;
    classes.fill(UNSEEN);
    let mut neighbours = Vec::new();
    let apply = |state: &[u8], step: usize, next: &mut [u8]| model.moves[step].apply(state, next);
    let meet = |state: &[u8], step: Option<usize>, row: u32| {
        let value = outer.number(weights.key(0, state));
        let is_new = classes[value] == UNSEEN;
        // Backwards, so that the row's own value is left with the identity.
        for symmetry in (0..symmetries.len()).rev().take_while(|_| is_new) {
            classes[outer.number(weights.key(symmetry, state))] =
                row << SYMMETRY_BITS | symmetry as u32;
        }
        neighbours.extend(step.map(|_| Class(classes[value])));
        (neighbours.len() % POLL_EVERY != 0 || !watch.expired()).then_some(is_new)
    };
    ranking::breadth_first(&model.goals, model.moves.len(), apply, meet)?;
    // Only a state with no solution has another value, and any row is right for that.
    classes.iter_mut().filter(|class| **class == UNSEEN).for_each(|class| *class = 0);
    Some((classes, neighbours))
}
