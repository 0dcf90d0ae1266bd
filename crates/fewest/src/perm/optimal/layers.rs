//! The states nearest some seeds, one for each symmetry class, with their exact distances.
//!
//! A state is left out only when it is proved equal to an image of one that is kept.

use super::codes::{Code, CodedMoves, Coding};
use super::hasher::{Changes, Hasher};
use super::lanes::slot;
use super::walk::Child;
use crate::perm::space::Space;
use crate::perm::space::sequences::merging_moves;
use crate::perm::space::symmetry::Symmetry;
use crate::runtime::limits::Watch;
use crate::runtime::pages::Pages;

/// A slot holds the high half of a state's hash, and its number plus one.
const TAG: u64 = !0 << 32;
/// One page of memory.
const FIRST_SLOTS: usize = 1 << 9;
const NO_MOVE: u16 = u16::MAX;

/// The moves that layers are made with: as they are, or reversed.
pub(super) struct Direction {
    pub(super) space: Space,
    pub(super) steps: CodedMoves,
    pub(super) changes: Changes,
    /// For each move, those that would merge with it and so lead no further out.
    merging: Vec<Vec<usize>>,
}

impl Direction {
    pub(super) fn new(space: Space, coding: &Coding, changes: Changes) -> Self {
        Self {
            steps: CodedMoves::new(&space, coding),
            merging: merging_moves(&space),
            space,
            changes,
        }
    }
}

pub(super) struct ExactLayers {
    places: usize,
    states: Vec<Code>,
    last_moves: Vec<u16>,
    /// Layer `d` is `bounds[d]..bounds[d + 1]`. States past the last bound are of a layer begun.
    bounds: Vec<usize>,
    /// The next state to expand.
    cursor: usize,
    slots: Pages<u64>,
}

/// Tells whether two states are images of each other.
pub(super) struct Congruence<'a> {
    pub(super) space: &'a Space,
    pub(super) coding: &'a Coding,
    pub(super) symmetries: &'a [Symmetry],
}

impl Congruence<'_> {
    fn same(&self, a: &[Code], b: &[Code]) -> bool {
        let turns_into = |symmetry: &Symmetry| {
            a.iter().enumerate().all(|(place, &code)| {
                let (label, twist) = self.coding.pieces(place)[usize::from(code)];
                let (place, label, twist) = symmetry.piece(self.space, place, label, twist);
                b[place] == self.coding.code(label, twist)
            })
        };
        a == b || self.symmetries[1..].iter().any(turns_into)
    }
}

impl ExactLayers {
    /// The layer of the seeds, or `None` if it needs more than `bytes`.
    pub(super) fn new(
        seeds: impl Iterator<Item = Vec<Code>>,
        classes: &Congruence,
        hasher: &Hasher,
        bytes: usize,
    ) -> Option<Self> {
        let mut layers = Self {
            places: classes.coding.places(),
            states: Vec::new(),
            last_moves: Vec::new(),
            bounds: vec![0],
            cursor: 0,
            slots: Pages::zeroed(FIRST_SLOTS)?,
        };
        for seed in seeds {
            layers.reserve(1, bytes)?;
            layers.states.extend(seed);
            layers.keep_if_new(classes, hasher.hash(layers.state(layers.len())), NO_MOVE);
        }
        layers.bounds.push(layers.len());
        Some(layers)
    }

    fn len(&self) -> usize {
        self.last_moves.len()
    }

    pub(super) fn state(&self, number: usize) -> &[Code] {
        &self.states[number * self.places..][..self.places]
    }

    /// The distance of the outermost whole layer.
    pub(super) fn depth(&self) -> usize {
        self.bounds.len() - 2
    }

    pub(super) fn layer(&self, depth: usize) -> std::ops::Range<usize> {
        self.bounds[depth]..self.bounds[depth + 1]
    }

    /// Whether these are all the solvable states.
    pub(super) fn is_complete(&self) -> bool {
        self.layer(self.depth()).is_empty()
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes_for(self.len(), self.slots.len())
    }

    /// The most that holding this many states can take.
    pub(super) fn bytes_to_hold(&self, states: usize) -> usize {
        self.bytes_for(states, states.saturating_mul(4))
    }

    fn bytes_for(&self, states: usize, slots: usize) -> usize {
        states.saturating_mul(2 * self.places + 2).saturating_add(slots.saturating_mul(8))
    }

    pub(super) fn slots(&self) -> &[u64] {
        &self.slots
    }

    /// False only if none of the states with these numbers has this hash.
    #[inline]
    pub(super) fn may_hold(&self, numbers: std::ops::Range<usize>, hash: u64) -> bool {
        self.find(hash, |number| numbers.contains(&number)).is_ok()
    }

    /// The slot of a matching state, or else the free slot where it would go.
    #[inline]
    fn find(&self, hash: u64, matches: impl Fn(usize) -> bool) -> Result<usize, usize> {
        let slots = &*self.slots;
        let mut at = slot(hash & TAG, slots.len());
        while slots[at] != 0 {
            if (slots[at] ^ hash) & TAG == 0 && matches((slots[at] & !TAG) as usize - 1) {
                return Ok(at);
            }
            at = (at + 1) & (slots.len() - 1);
        }
        Err(at)
    }

    /// The moves by which a state was first reached, in layers made without symmetries.
    pub(super) fn moves_to(
        &self,
        mut number: usize,
        hasher: &Hasher,
        undo: &CodedMoves,
    ) -> Vec<usize> {
        let mut moves = Vec::new();
        while self.last_moves[number] != NO_MOVE {
            let mut parent = Vec::new();
            undo.apply(self.state(number), self.last_moves[number], &mut parent);
            moves.push(self.last_moves[number].into());
            let at = self.find(hasher.hash(&parent), |known| self.state(known) == parent);
            number = (self.slots[at.expect("a state's parent is kept")] & !TAG) as usize - 1;
        }
        moves.reverse();
        moves
    }

    /// Decides about the state just appended.
    fn keep_if_new(&mut self, classes: &Congruence, hash: u64, last_move: u16) {
        let number = self.len();
        match self.find(hash, |known| classes.same(self.state(number), self.state(known))) {
            Ok(_) => self.states.truncate(number * self.places),
            Err(free) => {
                self.slots[free] = hash & TAG | (number as u64 + 1);
                self.last_moves.push(last_move);
            }
        }
    }

    fn reserve(&mut self, more: usize, bytes: usize) -> Option<()> {
        let states = self.len() + more;
        let slots = (2 * states).next_power_of_two().max(self.slots.len());
        let old_slots = if slots > self.slots.len() { self.slots.len() } else { 0 };
        if self.bytes_for(states, slots + old_slots) > bytes || states >= 1 << 30 {
            return None;
        }
        self.states.try_reserve(more * self.places).ok()?;
        if old_slots > 0 {
            let old = std::mem::replace(&mut self.slots, Pages::zeroed(slots)?);
            for &entry in old.iter().filter(|&&entry| entry != 0) {
                let (Ok(free) | Err(free)) = self.find(entry, |_| false);
                self.slots[free] = entry;
            }
        }
        Some(())
    }

    /// The given states, and in `children` the moves that may lead further out from them.
    pub(super) fn outward(
        &self,
        numbers: std::ops::Range<usize>,
        direction: &Direction,
        moves: &[Child],
        children: &mut Vec<Child>,
    ) -> &[Code] {
        children.clear();
        for (parent, &last) in self.last_moves[numbers.clone()].iter().enumerate() {
            let merging = direction.merging.get(usize::from(last)).map_or(&[][..], Vec::as_slice);
            let own = |&child: &Child| Child { parent: parent as u16, ..child };
            // The moves that merge lie close together, and the rest need no look.
            let below = |end: usize| moves.partition_point(|child| usize::from(child.index) < end);
            let (start, end) = match merging {
                [] => (0, 0),
                [.., last] => (below(merging[0]), below(last + 1)),
            };
            children.extend(moves[..start].iter().map(own));
            let is_apart = |child: &&Child| merging.binary_search(&child.index.into()).is_err();
            children.extend(moves[start..end].iter().filter(is_apart).map(own));
            children.extend(moves[end..].iter().map(own));
        }
        &self.states[numbers.start * self.places..numbers.end * self.places]
    }

    /// Adds the next layer. `None` if time or `bytes` ran out; a later call goes on from there.
    pub(super) fn extend(
        &mut self,
        classes: &Congruence,
        hasher: &Hasher,
        direction: &Direction,
        bytes: usize,
        watch: &Watch,
    ) -> Option<()> {
        let moves: Vec<_> = (0..direction.space.moves.len() as u16)
            .map(|index| Child { index, ..Child::default() })
            .collect();
        let batch = (256 / moves.len()).max(1);
        let end = self.layer(self.depth()).end;
        let (mut parents, mut children, mut hashes) = (Vec::new(), Vec::new(), Vec::new());
        while self.cursor < end {
            if watch.expired() {
                return None;
            }
            let numbers = self.cursor..end.min(self.cursor + batch);
            self.outward(numbers.clone(), direction, &moves, &mut children)
                .clone_into(&mut parents);
            direction.steps.drop_illegal(&parents, &mut children);
            self.reserve(children.len(), bytes)?;
            hasher.children(&direction.changes, &parents, &children, &self.slots, &mut hashes);
            for (child, &hash) in children.iter().zip(&hashes) {
                let parent = &parents[usize::from(child.parent) * self.places..][..self.places];
                direction.steps.apply(parent, child.index, &mut self.states);
                self.keep_if_new(classes, hash, child.index);
            }
            self.cursor = numbers.end;
        }
        self.bounds.push(self.len());
        Some(())
    }
}
