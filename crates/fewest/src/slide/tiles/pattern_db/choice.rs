//! Which tables to have. Larger ones are built once the searches for a goal, over the whole batch,
//! are about to cost as much as building them; stored ones are charged only for their loading.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::partition::ladder;
use super::table::Table;
use super::{Databases, MAX_CELLS, Plan};
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::runtime::store;
use crate::slide::tiles::Board;

/// Costs are counted in nodes of the search, as measured on the 4×4 and 5×5 boards. Building is
/// charged a third of its time, since more boards tend to follow and the tables are stored.
const NODES_FOR_A_WORD: f64 = 0.3;
const NODES_FOR_A_COHORT: f64 = 6.0;
const NODES_FOR_A_STORED_WORD: f64 = 0.005;
const NODES_FOR_A_STORED_COHORT: f64 = 0.3;
/// Numbering the arrangements, and the automaton.
const NODES_TO_START: f64 = 20_000.0;
pub(in crate::slide::tiles) const NODES_A_SECOND: f64 = 1e7;
/// Goals whose tables are kept at once.
const MAX_GOALS: usize = 16;

impl Plan {
    fn cost(&self, watch: &Watch) -> f64 {
        let costs = self.patterns().map(|pattern| {
            let (cohorts, words) = pattern.size();
            let (word, cohort) = match store::peek(watch.limits, &Table::key(pattern)) {
                Some(_) => (NODES_FOR_A_STORED_WORD, NODES_FOR_A_STORED_COHORT),
                None => (NODES_FOR_A_WORD, NODES_FOR_A_COHORT),
            };
            cohorts * (words * word + cohort) * if pattern.slides { 2.0 } else { 1.0 }
        });
        NODES_TO_START + costs.sum::<f64>()
    }

    /// The tables, the cohorts, and the working copy of the largest table while it is filled.
    fn bytes(&self) -> f64 {
        let bytes = self.patterns().map(|pattern| {
            let (cohorts, words) = pattern.size();
            (cohorts * words * if pattern.slides { 8.0 } else { 4.0 }, cohorts * 48.0)
        });
        let (tables, cohorts): (Vec<f64>, Vec<f64>) = bytes.unzip();
        let largest = |sizes: &[f64]| sizes.iter().copied().fold(0.0, f64::max);
        tables.iter().sum::<f64>() + largest(&tables) + largest(&cohorts)
    }

    /// The length of the needless paths to leave out. Two steps more cost six times as much to find,
    /// and 14 left only a tenth fewer nodes than 12 on the 5×5 board.
    pub(super) fn path_length(&self) -> usize {
        let (cohorts, words) = self.groups[0].0.size();
        match cohorts * words {
            ..1e5 => 6,
            ..4e6 => 8,
            _ => 12,
        }
    }
}

/// What is known of one goal in one metric.
struct Entry {
    goal: Board,
    slides: bool,
    nodes: f64,
    databases: Option<Arc<Databases>>,
    /// The plans that are larger than that, each with its cost. Found when first worth asking for.
    plans: Option<Vec<(Arc<Plan>, f64)>>,
}

/// The tables that a batch shares.
#[derive(Default)]
pub(in crate::slide) struct Shelf {
    /// The one used last is last.
    entries: Mutex<Vec<Entry>>,
    building: Mutex<()>,
}

impl Shelf {
    /// The entries, with this goal's last.
    fn open(&self, goal: &Board, slides: bool) -> MutexGuard<'_, Vec<Entry>> {
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = match entries.iter().position(|e| e.slides == slides && e.goal == *goal) {
            Some(place) => entries.remove(place),
            None => Entry { goal: goal.clone(), slides, nodes: 0.0, databases: None, plans: None },
        };
        if entries.len() == MAX_GOALS {
            entries.remove(0);
        }
        entries.push(entry);
        entries
    }

    fn with<R>(&self, goal: &Board, slides: bool, work: impl FnOnce(&mut Entry) -> R) -> R {
        work(self.open(goal, slides).last_mut().expect("it was just put there"))
    }

    /// The memory that all the tables take.
    pub(in crate::slide) fn bytes(&self) -> usize {
        let entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        entries.iter().flat_map(|entry| &entry.databases).map(|databases| databases.bytes).sum()
    }

    /// Counts nodes towards the goal's next tables.
    pub(in crate::slide::tiles) fn charge(&self, goal: &Board, slides: bool, nodes: f64) {
        self.with(goal, slides, |entry| entry.nodes += nodes);
    }

    /// The tables for a search that has just taken `spent` nodes and expects to take `expected`.
    pub(in crate::slide::tiles) fn databases(
        &self,
        goal: &Board,
        slides: bool,
        (spent, expected): (f64, f64),
        watch: &Watch,
    ) -> Result<Option<Arc<Databases>>, Stop> {
        let seconds = watch.limits.time_limit().map(|limit| limit.saturating_sub(watch.elapsed()));
        let affordable =
            seconds.map_or(f64::INFINITY, |left| left.as_secs_f64() / 6.0 * NODES_A_SECOND);
        let worth = self.with(goal, slides, |entry| {
            entry.nodes += spent;
            (entry.nodes + expected).min(affordable)
        });
        if worth >= NODES_TO_START && may_have_tables(goal) {
            // While one thread builds, the others search with what there is.
            if let Ok(_building) = self.building.try_lock() {
                self.grow(goal, slides, worth, watch)?;
            }
        }
        Ok(self.with(goal, slides, |entry| entry.databases.clone()))
    }

    /// Has the largest tables that fit. Returns the sizes of a partition's groups, and the bytes;
    /// or `None` if no limits would allow this goal a table.
    pub(in crate::slide) fn largest(
        &self,
        goal: &Board,
        slides: bool,
        watch: &Watch,
    ) -> Result<Option<(Vec<usize>, usize)>, Stop> {
        let databases = self.databases(goal, slides, (0.0, f64::INFINITY), watch)?;
        if databases.is_none() && may_have_tables(goal) && !ladder(goal, slides).is_empty() {
            let fits = |(plan, _): &(Arc<Plan>, f64)| plan.bytes() <= watch.table_bytes() as f64;
            let is_late =
                |entry: &mut Entry| entry.plans.as_ref().is_none_or(|p| p.iter().any(fits));
            return Err(if self.with(goal, slides, is_late) { Stop::Time } else { Stop::Memory });
        }
        Ok(databases.map(|databases| (databases.sizes.clone(), databases.bytes)))
    }

    /// Builds the largest tables that cost at most `worth` and fit.
    fn grow(&self, goal: &Board, slides: bool, worth: f64, watch: &Watch) -> Result<(), Stop> {
        let all_plans = || {
            let plan = |partitions| Plan::new(goal, partitions, slides);
            let mut plans: Vec<Plan> = ladder(goal, slides).into_iter().filter_map(plan).collect();
            plans.dedup();
            let priced = |plan: Plan| (plan.cost(watch), plan);
            plans.into_iter().map(priced).map(|(cost, plan)| (Arc::new(plan), cost)).collect()
        };
        loop {
            let chosen = self.with(goal, slides, |entry| {
                let old = entry.databases.clone();
                let room = |plan: &Plan| {
                    let held = old.as_ref().map_or(0, |old| old.bytes - old.shared_with(plan));
                    watch.table_bytes().saturating_sub(held)
                };
                let plans = entry.plans.get_or_insert_with(all_plans);
                let fits = |(plan, cost): &(Arc<Plan>, f64)| {
                    *cost <= worth && plan.bytes() <= room(plan) as f64
                };
                let place = plans.iter().rposition(fits)?;
                let plan = plans.remove(place).0;
                Some((place, room(&plan), plan, old))
            });
            let Some((place, room, plan, old)) = chosen else {
                return Ok(());
            };
            let room = self.make_room(goal, slides, room, plan.bytes());
            let built = Databases::new(goal, &plan, old.as_deref(), room, watch);
            self.with(goal, slides, |entry| {
                let plans = entry.plans.get_or_insert_default();
                let place = place.min(plans.len());
                match built {
                    Ok(built) => {
                        plans.drain(..place);
                        entry.databases = Some(Arc::new(built));
                    }
                    Err(Stop::Memory) => {}
                    Err(stop) => {
                        plans.insert(place, (plan.clone(), plan.cost(watch)));
                        return Err(stop);
                    }
                }
                Ok(())
            })?;
        }
    }

    /// Drops other goals' tables until `needed` bytes of the `room` are free. Returns how many are.
    fn make_room(&self, goal: &Board, slides: bool, room: usize, needed: f64) -> usize {
        let mut entries = self.open(goal, slides);
        loop {
            let others = entries[..entries.len() - 1].iter().flat_map(|entry| &entry.databases);
            let free = room.saturating_sub(others.map(|databases| databases.bytes).sum());
            if free as f64 >= needed || entries.len() == 1 {
                return free;
            }
            entries.remove(0);
        }
    }
}

fn may_have_tables(goal: &Board) -> bool {
    goal.grid.cells() <= MAX_CELLS && !goal.grid.is_line()
}
