//! Choosing sub-puzzles to fit the memory.
//!
//! Every pair of abstractions is first judged by its size alone. The few largest that fit a budget
//! are grown while there is room, and then compared by a forecast of the search.

use rustc_hash::FxHashSet;

use super::abstraction::{self, Abstraction};
use super::byte_space::ByteSpace;
use super::forecast::Spheres;
use super::key::{self, Factor};
use super::plan::{CoordinateSize, TablePlan};

/// Each budget is this many times the one before, so that tables stored under one memory cap are
/// found again under another.
const BUDGET_STEP: usize = 8;
/// With its steps, this gives 3G: a little more than the best table that 4G of memory can hold.
const FIRST_BUDGET: usize = 768 << 10;
/// The classes of a coordinate then take 32 MB, about what a last-level cache holds.
const MAX_VALUES: f64 = (1 << 23) as f64;
/// The largest few tell the most, and each one more adds to the time of planning.
const MAX_FAMILIES: usize = 8;
/// Every pair is judged, and 600 squared takes some milliseconds.
const MAX_PARTS_OFFERED: usize = 600;
/// Candidates for each budget that get a forecast, at about a millisecond each.
const SHORTLIST: usize = 6;
/// Where states multiply faster than this, four distances cover nearly all of them.
const STEEP_GROWTH: f64 = 5.5;

/// An abstraction that can be a part of a coordinate.
struct Component {
    abstraction: Abstraction,
    claims: u128,
    filled: usize,
    symmetries: u128,
    idle: u64,
    extent: CoordinateSize,
}

/// Some parts, each in the outer or the inner coordinate.
#[derive(Clone)]
struct Candidate {
    sides: [Vec<usize>; 2],
    score: f64,
}

struct Chooser<'a> {
    model: &'a ByteSpace,
    parts: Vec<Component>,
    /// The sets of moves that the symmetries turn into each other.
    conjugates: Vec<u64>,
    planes: usize,
}

/// Plans of rising size and strength, none of which needs more than `bytes`.
pub(super) fn tiers(model: &ByteSpace, bytes: usize) -> Vec<TablePlan> {
    let growth = Spheres::count(model, <[u8]>::to_vec).growth();
    let planes = if growth > STEEP_GROWTH { 2 } else { 4 };
    let mut conjugates: Vec<_> = (0..model.moves.len()).map(|m| model.conjugates(1 << m)).collect();
    conjugates.sort_unstable();
    conjugates.dedup();
    let chooser = Chooser { model, parts: parts(model), conjugates, planes };
    let steps = std::iter::successors(Some(FIRST_BUDGET), |budget| budget.checked_mul(BUDGET_STEP));
    let mut budgets: Vec<_> = steps.clone().take_while(|&budget| budget < bytes).collect();
    let below = budgets.len();
    // The next budget's plan may leave enough of it unused. Failing that, `bytes` gets its own.
    budgets.extend(steps.skip(below).take(1).chain([bytes]));

    let mut plans: Vec<TablePlan> = Vec::new();
    for (shortlist, &budget) in chooser.shortlists(&budgets).into_iter().zip(&budgets) {
        let plan = |candidate| {
            let Candidate { sides, .. } = chooser.grown(candidate, budget);
            let abstractions = |side: &Vec<usize>| -> Vec<_> {
                side.iter().map(|&part| chooser.parts[part].abstraction.clone()).collect()
            };
            let share = chooser.filled_share(sides.iter().flatten());
            let plan =
                TablePlan::new(model, sides.each_ref().map(abstractions), share, planes, growth)?;
            (plan.bytes <= budget).then(|| (plan.forecast.reach(), plan))
        };
        // Of equals, the last is taken.
        let best = shortlist.into_iter().rev().filter_map(plan).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((reach, plan)) = best.filter(|(_, plan)| plan.bytes <= bytes) else { continue };
        if plans.last().is_none_or(|last| reach > last.forecast.reach() + 0.05) {
            plans.push(plan);
        }
        if budget >= bytes {
            break;
        }
    }
    plans
}

fn parts(model: &ByteSpace) -> Vec<Component> {
    let mut families: Vec<_> = (0..model.families.len()).collect();
    families.sort_by_key(|&family| std::cmp::Reverse(model.families[family].codes()));
    families.truncate(MAX_FAMILIES);
    let mut parts = Vec::new();
    for &family in &families {
        // Of abstractions that agree in size, symmetries and idle moves, one is enough.
        let mut seen = FxHashSet::default();
        let part = |offer: abstraction::Offer| {
            let abstraction::Offer { abstraction, claims, filled } = offer;
            let values = key::count_states(model, &abstraction);
            let factors = (values <= MAX_VALUES).then(|| Factor::split(model, &abstraction))??;
            let (extent, symmetries) =
                (CoordinateSize::new(values, &factors), abstraction.symmetries(model));
            let idle = abstraction.idle_moves(model);
            seen.insert((claims, symmetries, idle, values as u64)).then_some(Component {
                abstraction,
                claims,
                filled,
                symmetries,
                idle,
                extent,
            })
        };
        let mut own: Vec<_> =
            abstraction::offers(model, family).into_iter().filter_map(part).collect();
        own.sort_by_key(|part| std::cmp::Reverse(part.symmetries.count_ones()));
        own.truncate(MAX_PARTS_OFFERED / families.len());
        parts.extend(own);
    }
    parts
}

impl Chooser<'_> {
    /// For each budget, the best pairs by size.
    fn shortlists(&self, budgets: &[usize]) -> Vec<Vec<Candidate>> {
        let mut shortlists = vec![Vec::<Candidate>::new(); budgets.len()];
        let all: Vec<_> = (0..self.parts.len()).collect();
        let sides = || all.chunks(1).chain([&[][..]]);
        for (outer, inner) in sides().flat_map(|outer| sides().map(move |inner| (outer, inner))) {
            let Some((score, bytes)) = self.judge(outer, inner) else { continue };
            for (list, _) in shortlists.iter_mut().zip(budgets).filter(|(_, b)| bytes <= **b as f64)
            {
                if list.len() == SHORTLIST && score <= list[SHORTLIST - 1].score {
                    continue;
                }
                // An equal score is most likely the same sub-puzzle, seen from another side.
                if list.iter().all(|other| (other.score - score).abs() > 1e-9) {
                    let place = list.partition_point(|other| other.score > score);
                    list.insert(
                        place,
                        Candidate { sides: [outer.to_vec(), inner.to_vec()], score },
                    );
                    list.truncate(SHORTLIST);
                }
            }
        }
        shortlists
    }

    /// Adds the part that helps most for as long as one fits.
    fn grown(&self, candidate: Candidate, budget: usize) -> Candidate {
        let mut best = candidate.clone();
        for (part, side) in (0..self.parts.len()).flat_map(|part| [(part, 0), (part, 1)]) {
            let mut sides = candidate.sides.clone();
            sides[side].push(part);
            if let Some((score, bytes)) = self.judge(&sides[0], &sides[1])
                && bytes <= budget as f64
                && score > best.score
            {
                best = Candidate { sides, score };
            }
        }
        if best.score > candidate.score { self.grown(best, budget) } else { best }
    }

    /// A score and the bytes needed, if the parts can be combined.
    fn judge(&self, outer: &[usize], inner: &[usize]) -> Option<(f64, f64)> {
        let all = self.model.symmetries.len();
        let (mut claims, mut symmetries, mut idle) = (0, u128::MAX >> (128 - all), u64::MAX);
        let mut extents = [CoordinateSize::NONE; 2];
        for (extent, side) in extents.iter_mut().zip([outer, inner]) {
            for part in side.iter().map(|&part| &self.parts[part]) {
                *extent = extent.times(part.extent);
                if claims & part.claims != 0
                    || extent.values > MAX_VALUES
                    || extent.bits > u32::BITS
                {
                    return None;
                }
                claims |= part.claims;
                symmetries &= part.symmetries;
                idle &= part.idle;
            }
        }
        let symmetries = symmetries.count_ones() as usize;
        let [rows, columns] = extents.map(|extent| extent.values);
        let states = rows * columns * self.filled_share(outer.iter().chain(inner));
        let views = (all / symmetries).min(8) as f64;
        // Moves that are idle in some view can be ruled out as a solution's last.
        let covered =
            self.conjugates.iter().filter(|&set| set & idle != 0).fold(0, |all, set| all | set);
        let covered = f64::from(covered.count_ones()) / self.model.moves.len() as f64;
        // A small outer coordinate keeps its classes in the processor's cache.
        let score = (states * views.sqrt() * (1.0 + covered)).ln() - 1e-8 * rows;
        let rows = (rows / symmetries as f64).ceil();
        Some((score, CoordinateSize::bytes(extents, self.model, rows, symmetries, self.planes)))
    }

    /// The share of the combinations of values that do not put two pieces in one place.
    fn filled_share<'a>(&self, parts: impl Iterator<Item = &'a usize> + Clone) -> f64 {
        let parts = parts.map(|&part| &self.parts[part]);
        let mut share = 1.0;
        for (index, part) in parts.clone().enumerate() {
            let family = part.abstraction.family;
            let earlier =
                parts.clone().take(index).filter(|other| other.abstraction.family == family);
            let taken: usize = earlier.map(|other| other.filled).sum();
            let places = self.model.families[family].places.len();
            for placed in (0..part.filled).filter(|_| taken > 0) {
                share *= (places - taken - placed) as f64 / (places - placed) as f64;
            }
        }
        share
    }
}
