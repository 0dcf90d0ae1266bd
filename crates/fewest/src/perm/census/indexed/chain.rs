//! An index of exactly the states that one state reaches, on which a move is a few look-ups.
//!
//! A state's digits are the values of its coordinates, each read after the earlier ones have been
//! solved by their coset representatives: a stabiliser chain. A move changes the first digit and leaves a *carry*,
//! its Schreier element, to act on the later pieces; that changes the second digit, and so on.
//! Every carry that can arise is listed, so the tables are complete by construction. Their size is
//! about the square root of the states times the moves when the pieces are distinct.

use std::ops::Range;

use super::blocks::BlockLink;
use super::orbit::{BasicOrbit, Transversal};
use super::pieces::{
    Numbering, Point, follow, identity, inverse, place, point, twist, without_first,
};
use super::steps::{DigitStep, StepTable};
use super::turn::turn_set;
use crate::perm::census::layers::{digest, distinct_moves};
use crate::perm::census::row_set::RowSet;
use crate::perm::space::{Ban, Space, State};
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::{Progress, Stage};

/// The moves on an index.
pub(super) struct ChainAction {
    pub(super) levels: Vec<StepTable>,
    /// The link of each move before any digit is read, and of each move's inverse.
    pub(super) forward: Vec<BlockLink>,
    pub(super) backward: Vec<BlockLink>,
    /// The moduli of the deferred twists, which are the last digits, the lowest first.
    pub(super) deferred: Vec<u32>,
}

/// The numbering of the states.
pub(super) struct ChainIndex {
    pub(super) pieces: Numbering,
    pub(super) orbits: Vec<BasicOrbit>,
    bans: Vec<Ban>,
    pub(super) size: u64,
}

impl ChainIndex {
    pub(super) fn new(
        space: &Space,
        pieces: Numbering,
        transversal: Transversal,
        budget: &Budget,
        watch: &Watch,
    ) -> Result<(Self, ChainAction), Stop> {
        let start_of =
            |index: usize| pieces.coordinates.get(index).map_or(pieces.len(), |f| f.pieces.start);
        let mut carries = RowSet::new(pieces.len() - start_of(0), budget)?;
        let mut intern = |element: &[Point]| {
            carries.intern(&without_first(start_of(0), element), budget).map(|number| number as u32)
        };
        let (levels, deferred) = (Vec::new(), pieces.deferred_moduli());
        let mut size: u64 = deferred.iter().product::<u32>().into();
        let mut action =
            ChainAction { levels, forward: Vec::new(), backward: Vec::new(), deferred };
        let deferring = pieces.deferring_pieces();
        let mut classes = vec![vec![0; deferring]];
        let mut link = |element: &[Point]| {
            let twists: Vec<_> = element[..deferring].iter().map(|&at| twist(at)).collect();
            let class = classes.iter().position(|known| *known == twists).unwrap_or(classes.len());
            classes.extend((class == classes.len()).then_some(twists));
            let class = class.try_into().map_err(|_| Stop::Memory)?;
            Ok(BlockLink { block: 0, carry: intern(element)?, turns: 0, class })
        };
        for transform in distinct_moves(space) {
            let element = pieces.element(transform);
            action.forward.push(link(&element)?);
            action.backward.push(link(&inverse(&element, &pieces.twists))?);
        }
        action.backward.sort_by_key(|link| link.class);
        let mut orbits = Vec::new();
        for (index, coordinate) in pieces.coordinates.iter().enumerate() {
            let (orbit, images) =
                BasicOrbit::new(&pieces, coordinate, &carries, transversal, budget, watch)?;
            let solved = start_of(index + 1) - start_of(index);
            let (mut level, next) = tabulate(&orbit, &images, &carries, solved, budget, watch)?;
            if let Ok(number) = pieces.deferred.binary_search(&coordinate.pieces.start) {
                level.turns = turns(&orbit, &carries, &action.deferred[..number], budget)?;
            }
            images.release(budget);
            std::mem::replace(&mut carries, next).release(budget);
            size = size.checked_mul(orbit.len() as u64).ok_or(Stop::Memory)?;
            action.push(level, budget);
            orbits.extend((orbit.len() > 1).then_some(orbit));
        }
        Ok((Self { pieces, orbits, bans: space.bans.to_vec(), size }, action))
    }

    /// `None` for a state outside the index.
    #[inline]
    pub(super) fn index(&self, state: &State) -> Option<u64> {
        self.pieces.with_element(state, |element| {
            let append = |index: u64, orbit: &BasicOrbit| {
                Some(index * orbit.len() as u64 + orbit.sift(element)? as u64)
            };
            let mut index = self.orbits.iter().try_fold(0, append)?;
            for &piece in self.pieces.deferred.iter().rev() {
                let twist = twist(element[piece]);
                index = index * u64::from(self.pieces.twists[piece]) + u64::from(twist);
                element[piece] -= twist;
            }
            self.pieces.are_home(0..element.len(), element).then_some(index)
        })
    }

    pub(super) fn has_bans(&self) -> bool {
        !self.bans.is_empty()
    }

    pub(super) fn state(&self, index: u64) -> State {
        let (mut element, mut unit) = (identity(self.pieces.len()), self.size);
        for orbit in &self.orbits {
            unit /= orbit.len() as u64;
            element = orbit.before((index / unit % orbit.len() as u64) as usize, &element);
        }
        for &piece in self.pieces.deferred.iter().rev() {
            let modulus = self.pieces.twists[piece];
            unit /= u64::from(modulus);
            let sum = u64::from(twist(element[piece])) + index / unit;
            element[piece] = point(place(element[piece]), (sum % u64::from(modulus)) as u32);
        }
        self.pieces.state(&element)
    }

    /// Differs between chains that number states differently.
    pub(super) fn digest(&self) -> u64 {
        let homes = self.pieces.homes.iter().map(|&home| home as u64);
        let transversal = self.orbits.iter().flat_map(|orbit| {
            let transversal = (0..orbit.len()).flat_map(|number| orbit.representative(number));
            orbit.values().iter().chain(transversal).map(|&number| number.into())
        });
        digest(homes.chain(transversal))
    }

    /// Calls `mark` with runs of indices that together are the illegal states `within` a range.
    pub(super) fn illegal_runs(
        &self,
        within: Range<u64>,
        watch: &Watch,
        mut mark: impl FnMut(Range<u64>),
    ) -> Result<(), Stop> {
        let banned_places = |piece| {
            let bans = self.bans.iter().filter(|ban| ban.label == self.pieces.label(piece));
            bans.map(|ban| usize::from(ban.place)).collect::<Vec<_>>()
        };
        let mut banned: Vec<_> = (0..self.pieces.len()).map(banned_places).collect();
        banned
            .truncate(banned.iter().rposition(|places| !places.is_empty()).map_or(0, |at| at + 1));
        let mut pending = vec![(0, 0..self.size, identity(self.pieces.len()))];
        let mut visited = 0u64;
        while let Some((depth, run, element)) = pending.pop() {
            visited += 1;
            if visited.is_multiple_of(4096) {
                watch.report(|| Progress::new(Stage::Tables));
                watch.poll()?;
            }
            // No later digit moves the pieces before its own.
            let orbit = self.orbits.get(depth);
            let placed = orbit.map_or(element.len(), |orbit| orbit.coordinate.pieces.start);
            let mut pieces = element[..placed].iter().zip(&banned);
            if pieces.any(|(&at, places)| places.contains(&self.pieces.homes[place(at)])) {
                mark(run.start.max(within.start)..run.end.min(within.end));
            } else if let Some(orbit) = orbit.filter(|_| placed < banned.len()) {
                let unit = (run.end - run.start) / orbit.len() as u64;
                let first = |digit: usize| run.start + digit as u64 * unit;
                let digits = (0..orbit.len())
                    .filter(|&d| first(d) < within.end && first(d + 1) > within.start);
                pending.extend(
                    digits.map(|d| (depth + 1, first(d)..first(d + 1), orbit.before(d, &element))),
                );
            }
        }
        Ok(())
    }
}

impl ChainAction {
    /// A digit with one value only renames the carries, which the level before it can do.
    fn push(&mut self, level: StepTable, budget: &Budget) {
        if level.radix > 1 || !level.turns.is_empty() {
            return self.levels.push(level);
        }
        let rename = |carry: &mut u32| *carry = level.step(*carry, 0).carry;
        match self.levels.last_mut() {
            Some(last) => last.steps.iter_mut().map(|step| &mut step.carry).for_each(rename),
            None => (self.forward.iter_mut().chain(&mut self.backward))
                .for_each(|link| rename(&mut link.carry)),
        }
        budget.release(level.steps);
    }
}

/// The level of one orbit, and the carries that leave it, without their first `solved` pieces.
fn tabulate(
    orbit: &BasicOrbit,
    images: &[u32],
    carries: &RowSet<Point>,
    solved: usize,
    budget: &Budget,
    watch: &Watch,
) -> Result<(StepTable, RowSet<Point>), Stop> {
    let (twists, offset) = (&orbit.twists[solved..], point(solved, 0));
    let mut next = RowSet::new(twists.len(), budget)?;
    let mut steps = budget.vector(images.len())?;
    let mut outgoing = vec![0; twists.len()];
    for number in 0..carries.len() {
        let incoming = carries.row(number);
        for value in 0..orbit.len() {
            if steps.len() % 4096 == 0 {
                let fraction = Some(steps.len() as f64 / images.len() as f64);
                watch.report(|| Progress { fraction, ..Progress::new(Stage::Tables) });
                watch.poll()?;
            }
            let digit = images[value * carries.len() + number];
            let (representative, undo) = (
                &orbit.representative(value)[solved..],
                orbit.inverse_representative(digit as usize),
            );
            for ((to, &at), &twists) in outgoing.iter_mut().zip(representative).zip(twists) {
                *to = follow(follow(at, incoming, twists), undo, twists) - offset;
            }
            steps.push(DigitStep { digit, carry: next.intern(&outgoing, budget)? as u32 });
        }
    }
    Ok((StepTable { radix: orbit.len(), steps, turns: Vec::new() }, next))
}

/// The [`StepTable::turns`] of a deferred piece, after those with the `earlier` moduli. Its
/// representatives have no twists, so a step's twist is its carry's.
fn turns(
    orbit: &BasicOrbit,
    carries: &RowSet<Point>,
    earlier: &[u32],
    budget: &Budget,
) -> Result<Vec<u16>, Stop> {
    let mut turns = budget.vector(carries.len() * orbit.len())?;
    for carry in (0..carries.len()).map(|number| carries.row(number)) {
        let places = (0..orbit.len()).map(|value| place(orbit.representative(value)[0]));
        turns.extend(places.map(|place| turn_set(earlier, twist(carry[place]))));
    }
    Ok(turns)
}
