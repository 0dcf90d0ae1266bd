//! One phase of the two-phase method: a depth-first search on coordinates.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use num_traits::ToPrimitive;

use super::chain::{ChainStep, ChainSteps};
use super::coordinates::CosetCoordinate;
use super::distances::{self, PhaseTable};
use super::large_table::{LargePlan, LargeTable};
use super::starts::View;
use crate::perm::group::Group;
use crate::perm::space::transform::Transform;
use crate::runtime::limits::Watch;
use crate::runtime::work::Work;

/// What an entry of a large table takes to fill. It is built once searching has taken as much.
const STEPS_AN_ENTRY: u64 = 12;
/// A large table is not begun with less time left, as a slow machine may need it all.
const LARGE_TIME: Duration = Duration::from_secs(20);

pub(super) struct Phase {
    pub(super) moves: Vec<ChainStep>,
    /// For each move, and last for none, the moves worth making after it.
    pub(super) follows: Vec<Vec<u8>>,
    /// Those of them that leave the subgroup: a way in never ends with one that does not.
    pub(super) endings: Vec<Vec<u8>>,
    coordinates: Vec<CosetCoordinate>,
    distances: Vec<PhaseTable>,
    /// Larger tables, which only pay from the second search on.
    further: OnceLock<Vec<PhaseTable>>,
    large: OnceLock<LargeTable>,
    /// What that would be, until it has been tried. The lock is held while any table is added.
    plan: Mutex<Option<LargePlan>>,
    /// The subgroup, unless the coordinates tell all its cosets apart.
    pub(super) judge: Option<Group>,
}

/// A search's path, and for each node on it the coordinates and the children still to visit.
#[derive(Default)]
pub(super) struct Stack {
    path: Vec<u8>,
    values: Vec<u32>,
    children: Vec<u8>,
}

type Visit<'a> = dyn FnMut(&[u8], &mut Work) -> Option<()> + 'a;

impl Phase {
    pub(super) fn new(
        steps: &ChainSteps,
        symmetries: &[View],
        work: &mut Work,
        watch: &Watch,
    ) -> Option<Self> {
        let (layout, moves) = (&steps.layout, &steps.transforms());
        let coordinates = CosetCoordinate::all(layout, moves, &steps.target, work)?;
        let distances = distances::first_tables(&coordinates)
            .into_iter()
            .map(|table| PhaseTable::new(&table, &coordinates, work, watch))
            .collect::<Option<_>>()?;
        let subgroup = Group::generated(layout, &steps.target);
        let leaves: Vec<_> = moves.iter().map(|step| !subgroup.contains(step, watch)).collect();
        let follows = steps.follows(false);
        let ending =
            |list: &Vec<u8>| list.iter().copied().filter(|&s| leaves[usize::from(s)]).collect();
        let cosets = Group::generated(layout, moves).order(watch)? / subgroup.order(watch)?;
        let seen = coordinates
            .iter()
            .filter(|c| !c.is_coarse)
            .try_fold(1u64, |all, c| all.checked_mul(c.size() as u64));
        let maps = steps.maps(symmetries.iter().map(|view| &view.1[..]), &leaves);
        Some(Self {
            plan: Mutex::new(LargePlan::new(&coordinates, maps)),
            large: OnceLock::new(),
            moves: steps.list.clone(),
            endings: follows.iter().map(ending).collect(),
            judge: (seen.is_none() || seen != cosets.to_u64()).then_some(subgroup),
            follows,
            coordinates,
            distances,
            further: OnceLock::new(),
        })
    }

    /// Adds the larger tables that fit, the largest only if it is stored or `spent` steps of
    /// searching have earned it, as `u64::MAX` always does. Whether none is missing.
    pub(super) fn add_tables(&self, spent: u64, watch: &Watch, grace: &Watch) -> bool {
        let mut plan = self.plan.lock().unwrap_or_else(PoisonError::into_inner);
        let is_planned = plan.is_some();
        let has_time = watch.limits.time_limit().is_none_or(|t| t > watch.elapsed() + LARGE_TIME);
        let is_first = self.further.get().is_none();
        let stored =
            plan.as_ref().filter(|_| is_first).and_then(|p| p.load(&self.coordinates, grace));
        let is_due = |plan: &mut LargePlan| {
            let is_earned = has_time && spent / STEPS_AN_ENTRY >= plan.entries as u64;
            stored.is_some() || is_earned || spent == u64::MAX
        };
        if let Some(plan) = plan.take_if(is_due)
            && let Some(table) = stored.or_else(|| plan.build(&self.coordinates, watch))
        {
            self.large.get_or_init(|| table);
        }
        self.further.get_or_init(|| {
            let (tables, work) =
                (distances::further_tables(&self.coordinates), &mut Work::unlimited(grace));
            let wanted = tables.iter().filter(|_| self.large.get().is_none_or(|t| !t.sees_all));
            wanted
                .map_while(|table| PhaseTable::new(table, &self.coordinates, work, grace))
                .collect()
        });
        !is_planned || self.large.get().is_some()
    }

    /// The tables that are worth a look: the large one, and then the others.
    #[inline(always)]
    fn tables(&self) -> (Option<&LargeTable>, [&[PhaseTable]; 2]) {
        match self.large.get() {
            Some(large) if large.sees_all => (Some(large), [&[], &[]]),
            large => (large, [self.further.get().map_or(&[], Vec::as_slice), &self.distances]),
        }
    }

    /// Puts the coordinates of `element` in `values`; `None` if the moves cannot make it.
    pub(super) fn read(&self, element: &Transform, values: &mut Vec<u32>) -> Option<()> {
        values.clear();
        self.coordinates.iter().try_for_each(|c| c.of(element).map(|value| values.push(value)))
    }

    pub(super) fn distance(&self, values: &[u32]) -> usize {
        let (large, others) = self.tables();
        let least = large.map_or(0, |table| table.get(&self.coordinates, values));
        others.into_iter().flatten().map(|table| table.get(values)).fold(least, usize::max)
    }

    /// Calls `visit` on each way of `length` moves that brings the coordinates to 0, and that
    /// starts with `first` if that is given. `None` when it or the allowance calls a halt.
    pub(super) fn ways(
        &self,
        (values, first, length): (&[u32], Option<u8>, usize),
        stack: &mut Stack,
        work: &mut Work,
        visit: &mut Visit,
    ) -> Option<()> {
        stack.path.clear();
        if length == 0 {
            return visit(&[], work);
        }
        stack.values.resize(stack.values.len().max((length + 1) * values.len()), 0);
        stack.children.resize(stack.children.len().max(length * self.moves.len()), 0);
        stack.values[..values.len()].copy_from_slice(values);
        let all = &if length == 1 { &self.endings } else { &self.follows }[self.moves.len()];
        let steps = match first {
            Some(first) => all.chunks(1).find(|step| step[0] == first).unwrap_or_default(),
            None => all,
        };
        let Stack { path, values, children } = stack;
        self.descend(steps, length, (path, values, children), work, visit)
    }

    fn descend(
        &self,
        steps: &[u8],
        left: usize,
        (path, values, children): (&mut Vec<u8>, &mut [u32], &mut [u8]),
        work: &mut Work,
        visit: &mut Visit,
    ) -> Option<()> {
        work.spend(3 * steps.len() + 16)?;
        let (values, deeper) = values.split_at_mut(self.coordinates.len());
        let (mut kept, more) = children.split_at_mut(steps.len());
        kept.copy_from_slice(steps);
        let (large, others) = self.tables();
        if let Some(table) = large {
            let count = table.keep_nearer(left, &self.coordinates, values, kept);
            kept = &mut kept[..count];
        }
        for tables in others {
            for table in tables {
                if kept.is_empty() {
                    return Some(());
                }
                let count = table.keep_nearer(left, &self.coordinates, values, kept);
                kept = &mut kept[..count];
            }
        }
        for &step in &*kept {
            path.push(step);
            if left == 1 {
                visit(path, work)?;
            } else {
                for ((next, &value), c) in deeper.iter_mut().zip(&*values).zip(&self.coordinates) {
                    *next = c.row(value)[usize::from(step)];
                }
                let steps =
                    &if left == 2 { &self.endings } else { &self.follows }[usize::from(step)];
                self.descend(steps, left - 1, (path, deeper, more), work, visit)?;
            }
            path.pop();
        }
        Some(())
    }
}
