//! Pattern databases: deep searches, pruned by the exact distances of a sub-puzzle.
//!
//! A sub-puzzle paints some pieces alike and forgets some twists, so it is never further from its
//! goal than the puzzle is. [`choice`] picks sub-puzzles of rising size from the definition alone;
//! [`index`] numbers the states of one, [`fill`] finds their distances, [`store`] keeps them, and
//! [`search`] looks each state up under symmetries and on its inverse.

mod abstraction;
mod byte_space;
mod choice;
mod coordinate;
mod costs;
mod fill;
mod forecast;
mod index;
mod key;
mod lookups;
mod piece_weights;
mod pieces;
mod plan;
mod points;
mod rules;
mod search;
mod siblings;
#[cfg(test)]
mod signatures;
mod slack;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::Mutex;

use byte_space::ByteSpace;
use costs::WORTH_STORING_SECONDS;
use index::Index;
pub use plan::TableInfo;
use plan::TablePlan;
use search::{Iteration, Workspace};
use table::PatternDb;
use tree::Tree;

use super::space::sequences::Automaton;
use super::space::symmetry::Symmetry;
use super::space::{Space, State};
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::runtime::store;

/// Forecasts are mostly too hopeful.
const FIRST_CORRECTION: f64 = 2.0;
/// A search with fewer look-ups says little about the forecast.
const TELLING_PROBES: f64 = 1e5;

/// Pattern databases of rising size for one space, of which longer searches get the larger.
///
/// A larger table is built once the time lost without it would have paid for it.
pub(crate) struct PatternDbs {
    model: ByteSpace,
    tiers: Vec<Tier>,
    bytes: usize,
    /// Only one table is held at a time.
    held: Option<(usize, Index, PatternDb)>,
    workspaces: Mutex<Vec<Workspace>>,
    /// The look-ups since a table was last obtained.
    probes: f64,
    /// See [`credit`](Self::credit).
    credit: f64,
    /// How many times more look-ups the last whole search took than was forecast.
    correction: f64,
    /// See [`race`](Self::race).
    most_probes: u64,
}

struct Tier {
    plan: TablePlan,
    key: [u8; 16],
    /// It did not fit after all.
    failed: bool,
}

impl PatternDbs {
    /// `symmetries` is a group, the identity first. `None` if no table fits the space or `bytes`.
    pub(crate) fn new(space: &Space, symmetries: &[Symmetry], bytes: usize) -> Option<Self> {
        let model = ByteSpace::new(space, symmetries)?;
        let tier = |plan: TablePlan| Tier { key: plan.key(&model), plan, failed: false };
        let tiers: Vec<_> = choice::tiers(&model, bytes).into_iter().map(tier).collect();
        (!tiers.is_empty()).then_some(Self {
            model,
            tiers,
            bytes,
            held: None,
            workspaces: Mutex::default(),
            probes: 0.0,
            credit: 0.0,
            correction: FIRST_CORRECTION,
            most_probes: u64::MAX,
        })
    }

    /// The tables that a search may use, the smallest first.
    pub(crate) fn describe(&self) -> Vec<TableInfo> {
        self.tiers.iter().map(|tier| tier.plan.info.clone()).collect()
    }

    /// The solutions of `depth` moves that `automaton` accepts, in move order, or just the first.
    /// There may be shorter ones. `None` if a limit is reached, there is no table to be had, or it
    /// loses its [race](Self::race).
    pub(crate) fn search(
        &mut self,
        automaton: &Automaton,
        start: &State,
        depth: usize,
        all: bool,
        watch: &Watch,
    ) -> Option<Vec<Vec<usize>>> {
        let Some(start) = self.model.locate(start) else { return Some(Vec::new()) };
        loop {
            let (wanted, _) = self.pick(depth, watch).filter(|_| !watch.expired())?;
            if let Some((tier, index, table)) = &self.held
                && *tier == wanted
            {
                let tree = Tree::new(&self.model, (index, table), automaton);
                let sizes =
                    (size_of_val(table.words()), self.spare_bytes(&self.tiers[wanted].plan, watch));
                let mut search = Iteration::new(tree, all, sizes, &self.workspaces, watch);
                search.most_probes = self.most_probes;
                #[cfg(test)]
                super::testing::DATABASE_SEARCHES.with(|count| count.update(|count| count + 1));
                let found = search.run(start, depth);
                let probes = search.probes.into_inner() as f64;
                let forecast = self.tiers[wanted].plan.forecast.probes(depth);
                if found.as_ref().is_some_and(Vec::is_empty)
                    && probes.max(forecast) > TELLING_PROBES
                {
                    self.correction = probes.max(TELLING_PROBES) / forecast;
                } else if probes > TELLING_PROBES {
                    // A search that ended early would have taken at least as many.
                    self.correction = self.correction.max(probes / forecast);
                }
                self.probes += probes;
                return found;
            }
            (self.held, self.probes, self.workspaces) = (None, 0.0, Mutex::default());
            self.held = self
                .obtain(wanted, WORTH_STORING_SECONDS, watch)
                .map(|(index, table)| (wanted, index, table));
            self.tiers[wanted].failed = self.held.is_none() && !watch.expired();
        }
    }

    /// Builds the largest table, unless it is stored already.
    pub(crate) fn prepare(&self, watch: &Watch) -> Result<TableInfo, Stop> {
        for (number, Tier { plan, .. }) in self.tiers.iter().enumerate().rev() {
            watch.poll()?;
            if self.obtain(number, 0.0, watch).is_some() {
                return Ok(plan.info.clone());
            }
        }
        Err(watch.why_stopped())
    }

    /// Loads or fills a table, and stores it if filling takes over `worth_storing` seconds.
    fn obtain(&self, tier: usize, worth_storing: f64, watch: &Watch) -> Option<(Index, PatternDb)> {
        let (model, Tier { plan, key, .. }) = (&self.model, &self.tiers[tier]);
        let (index, neighbours) = Index::new(model, plan, watch)?;
        if plan.true_bytes(model, index.shape.rows, index.inner.len) > self.bytes {
            return None;
        }
        if let Some(table) =
            store::load(watch, key).and_then(|words| PatternDb::new(index.shape, words))
        {
            return Some((index, table));
        }
        self.announce(plan, watch);
        let table = fill::fill(model, plan, &index, &neighbours, watch)?;
        if self.fill_seconds(plan) > worth_storing {
            store::save(watch, key, &plan.info.sub_puzzle, table.words());
        }
        Some((index, table))
    }
}
