//! What each table would cost in time and memory, and so which one to use.

use super::plan::{self, TablePlan};
use super::{PatternDbs, TELLING_PROBES, Tier, lookups};
use crate::runtime::limits::Watch;
use crate::runtime::store;

// Rough times on one thread. They only decide which table is used, and when.
const PROBE_SECONDS: f64 = 25e-9;
const FILL_SECONDS: f64 = 3e-9;
const INDEX_SECONDS: f64 = 30e-9;
const LOAD_SECONDS_A_BYTE: f64 = 0.2e-9;
/// A table that takes longer than this to fill is stored.
pub(super) const WORTH_STORING_SECONDS: f64 = 1.5;
/// A build that keeps the user waiting for longer than this is announced.
const WORTH_ANNOUNCING_SECONDS: f64 = 15.0;
/// A stored table will serve other runs, so one run is charged only this share of its build.
/// Loading one is charged the same: whoever has stored a table is likely to need it.
const STORED_COST_SHARE: f64 = 0.25;
/// The other method's time is a forecast too, and the least that it can take.
const PATIENCE: f64 = 2.0;

impl PatternDbs {
    /// About how long a [`search`](Self::search) of this depth takes, with what it is charged for
    /// a new table. Infinite if there is no table to be had.
    pub(crate) fn seconds(&self, depth: usize, watch: &Watch) -> f64 {
        self.pick(depth, watch).map_or(f64::INFINITY, |(_, seconds)| seconds)
    }

    /// Notes the time that other methods have taken so far, which a first table need not earn again.
    pub(crate) fn credit(&mut self, seconds: f64) {
        self.credit = if self.held.is_some() { 0.0 } else { seconds };
    }

    /// Notes what another method would take for the next search. That one is given up when it has
    /// clearly taken longer, since a forecast can be a hundred times too hopeful.
    pub(crate) fn race(&mut self, seconds: f64, watch: &Watch) {
        let probes = PATIENCE * seconds * watch.limits.threads() as f64 / PROBE_SECONDS;
        self.most_probes = probes.max(TELLING_PROBES) as u64;
    }

    /// The tier to use, and the seconds that it is charged.
    pub(super) fn pick(&self, depth: usize, watch: &Watch) -> Option<(usize, f64)> {
        let threads = watch.limits.threads() as f64;
        let probe = PROBE_SECONDS / threads;
        let time_left =
            watch.limits.time_limit().map(|limit| limit.saturating_sub(watch.elapsed()));
        let held = self.held.as_ref().map(|(tier, ..)| *tier);
        let cost = |number: usize| {
            let Tier { plan, key, failed } = &self.tiers[number];
            let search = plan.forecast.probes(depth) * self.correction * probe;
            if held == Some(number) {
                return Some((number, search, 1.25 * (search + self.probes * probe)));
            }
            let index = plan.indexed_states(&self.model) * INDEX_SECONDS;
            let fill = self.fill_seconds(plan);
            let (work, share) = match store::peek(watch.limits, key) {
                Some(bytes) => (bytes as f64 * LOAD_SECONDS_A_BYTE, STORED_COST_SHARE),
                None if watch.limits.cache().is_some() && fill > WORTH_STORING_SECONDS => {
                    (fill, STORED_COST_SHARE)
                }
                None => (fill, 1.0),
            };
            let setup = index + work / threads;
            // A table that is not finished is lost, so the smallest is the only one to risk it.
            let in_time =
                number == 0 || time_left.is_none_or(|left| 2.0 * setup < left.as_secs_f64());
            // In the comparison, a table that the credit pays for keeps a fifth of its cost.
            let seconds = (setup * share - self.credit).max(0.0) + search;
            (in_time && !failed).then_some((
                number,
                seconds,
                seconds + (setup * share + search) / 4.0,
            ))
        };
        let costs = (held.unwrap_or(0)..self.tiers.len()).filter_map(cost);
        costs.min_by(|a, b| a.2.total_cmp(&b.2)).map(|(number, seconds, _)| (number, seconds))
    }

    pub(super) fn fill_seconds(&self, plan: &TablePlan) -> f64 {
        plan.expanded_entries() * self.model.moves.len() as f64 * FILL_SECONDS
    }

    /// The memory for the batches of a search with this table.
    pub(super) fn spare_bytes(&self, plan: &TablePlan, watch: &Watch) -> usize {
        // A sorted batch takes about 20 bytes a leaf, and a few are full at once.
        let each = if plan.bytes > lookups::SORTED_BYTES { plan.bytes / 8 } else { 2 << 20 };
        let wanted = each.saturating_mul(watch.limits.threads());
        wanted.min(self.bytes - plan.bytes) + plan::SPARE_BYTES as usize
    }

    /// The most memory that a table and its searches take.
    pub(crate) fn most_bytes(&self, watch: &Watch) -> usize {
        let each =
            self.tiers.iter().map(|tier| tier.plan.bytes + self.spare_bytes(&tier.plan, watch));
        each.max().unwrap_or(0)
    }

    pub(super) fn announce(&self, plan: &TablePlan, watch: &Watch) {
        let seconds = self.fill_seconds(plan) / watch.limits.threads() as f64;
        if seconds > WORTH_ANNOUNCING_SECONDS {
            let (megabytes, minutes) =
                (plan.info.bytes.div_ceil(1 << 20), (seconds / 60.0).round());
            let time =
                if minutes < 2.0 { "a minute".to_owned() } else { format!("{minutes} minutes") };
            let place = match watch.limits.cache() {
                Some(folder) => format!("it will be stored in {}", folder.display()),
                None => "it will not be stored".to_owned(),
            };
            watch.notice(format!(
                "building a table of {megabytes}M, which takes roughly {time}; {place}"
            ));
        }
    }
}
