//! The states around one start, each once, for puzzles where many sequences meet.
//!
//! With few moves and long solutions, sequences multiply much faster than states do, through
//! relations too long for the automaton. A pass then sets out from a whole layer of states. Those
//! stand in the order of their first shortest sequences, so solutions still come in move order.

use std::ops::Range;

use super::codes::Code;
use super::layers::{Congruence, ExactLayers};
use super::perimeter::Perimeter;
use super::walk::Child;
use crate::runtime::limits::Watch;

pub(super) struct Frontier {
    layers: ExactLayers,
    /// The layer that the next pass sets out from.
    depth: usize,
    is_full: bool,
}

impl Frontier {
    /// `classes` must have no symmetry but the identity.
    pub(super) fn new(
        start: &[Code],
        classes: &Congruence,
        perimeter: &Perimeter,
        bytes: usize,
    ) -> Option<Self> {
        let layers =
            ExactLayers::new([start.to_vec()].into_iter(), classes, &perimeter.hasher, bytes)?;
        Some(Self { layers, depth: 0, is_full: false })
    }

    /// Moves out to `depth`, or as far as the limits allow, and returns the states that it added.
    pub(super) fn advance(
        &mut self,
        depth: usize,
        classes: &Congruence,
        perimeter: &Perimeter,
        bytes: usize,
        watch: &Watch,
    ) -> usize {
        let before = self.states().end;
        while self.layers.depth() < depth && !self.is_full {
            self.is_full = self
                .layers
                .extend(classes, &perimeter.hasher, &perimeter.forward, bytes, watch)
                .is_none();
        }
        self.depth = depth.min(self.layers.depth());
        self.states().end.saturating_sub(before)
    }

    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    /// The numbers of the states that a pass sets out from.
    pub(super) fn states(&self) -> Range<usize> {
        self.layers.layer(self.depth)
    }

    /// Those states, and in `children` the ones of `moves` that lead on from them.
    pub(super) fn roots(
        &self,
        numbers: Range<usize>,
        perimeter: &Perimeter,
        moves: &[Child],
        children: &mut Vec<Child>,
    ) -> &[Code] {
        self.layers.outward(numbers, &perimeter.forward, moves, children)
    }

    /// The first shortest sequence from the start to a state.
    pub(super) fn moves_to(&self, number: usize, perimeter: &Perimeter) -> Vec<usize> {
        self.layers.moves_to(number, &perimeter.hasher, &perimeter.backward.steps)
    }
}
