//! What the searches of one space share, and when more of it is worth building.
//!
//! Nothing is built until searching without it has cost about as much as building it would, over
//! all the questions so far. So a shallow position pays for no table, and a batch for large ones.
//! Costs are in nodes: children generated and hashed.

use std::sync::OnceLock;

use super::codes::{Code, Coding};
use super::gaps::Gaps;
use super::layers::Congruence;
use super::perimeter::Perimeter;
use super::walk::Child;
use crate::perm::pattern_db::PatternDbs;
use crate::perm::space::Space;
use crate::perm::space::sequences::{Automaton, Keep};
use crate::perm::space::symmetry::{self, Symmetry};
use crate::runtime::limits::Watch;
use crate::runtime::simd::Simd;

/// A child that is stored and compared exactly costs this many that are only hashed.
pub(super) const EXACT_COST: f64 = 5.0;
/// Up to this much work, exact layers are all that is built.
const SMALL_WORK: f64 = 60_000.0;
/// Beyond that they keep the filling of filters free of repeats. So they get about the share of
/// the work that repeats take, within these bounds.
const EXACT_SHARES: [f64; 2] = [0.02, 0.15];
/// Their share where sequences are repetitive.
const REPETITIVE_SHARE: f64 = 0.7;
/// Search that must have been done for each node of a new filter. More questions usually follow.
const BREAK_EVEN: f64 = 0.4;
/// Each filter costs at least this many times the one before, so that together they cost little.
const GROWTH: f64 = 3.5;
/// With four bits set in one word, this lets about 1% of other states through.
const BITS_WANTED: f64 = 14.0;
/// With fewer bits an entry, a filter lets through too much to be worth filling.
const BITS_NEEDED: f64 = 3.5;
/// Products spent on the automaton: tens of milliseconds, and past that it outgrows the cache.
const MAX_EFFORT: usize = 40_000;
/// Finding redundant stretches holds up to this much for each product, the automata included.
const BYTES_AN_EFFORT: usize = 1000;
/// The copies of a move that the puzzle, the search and the perimeter hold, for each place.
const BYTES_A_MOVED_PLACE: usize = 64;
/// This share of the work so far counts towards a first pattern database, as a batch that has
/// taken long is likely to go on. If it does not, the whole takes half as long again.
const CREDITED_SHARE: f64 = 0.5;
/// Roughly, on one thread. It only decides which tables are used.
const NODE_SECONDS: f64 = 12e-9;

/// The work of all searches, done or about to be.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub(super) nodes: f64,
    /// The nodes at the edge of the tables' reach, which are what a deeper table would save.
    pub(super) edge_nodes: f64,
    /// The length now searched for. No deeper table can help with it.
    pub(super) length: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Upgrade {
    Analyse,
    Refine { effort: usize },
    Layer { cost: f64 },
    Filter(FilterPlan),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct FilterPlan {
    pub(super) depth: usize,
    pub(super) words: usize,
    pub(super) cost: f64,
}

/// The memory that pattern databases may take; the rest keeps shallow passes quick.
pub(crate) fn pattern_db_bytes(watch: &Watch) -> usize {
    watch.table_bytes() / 16 * 15
}

pub(super) struct Tables {
    simd: Simd,
    /// See [`Perimeter::new`].
    pub(super) holds_nearer: bool,
    effort: usize,
    first: Automaton,
    all: OnceLock<Automaton>,
    /// Empty until the space is analysed.
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) gaps: Option<Gaps>,
    pub(super) perimeter: Option<Perimeter>,
    /// Planned when a pass is first large enough; `None` inside if the space allows none.
    databases: Option<Option<PatternDbs>>,
    /// The memory given up to the pattern databases.
    ceded: usize,
    /// Sequences outgrow states, and no gap bound cuts them short; once seen, it stays set.
    pub(super) is_repetitive: bool,
    layers_cost: f64,
    last_filter_cost: f64,
    /// The edge nodes that had been searched when the reach last grew.
    paid: f64,
    /// The nodes that have been searched, as last noted, and those that went into tables.
    pub(super) searched: f64,
    pub(super) building_cost: f64,
    moves_bytes: usize,
    /// The memory that did not suffice for another layer, and for another filter.
    outgrown: [usize; 2],
}

impl Tables {
    pub(super) fn new(space: &Space, simd: Simd) -> Self {
        Self {
            simd,
            holds_nearer: false,
            effort: 0,
            first: Automaton::new(space, Keep::First, 0),
            all: OnceLock::new(),
            symmetries: Vec::new(),
            gaps: None,
            perimeter: None,
            databases: None,
            ceded: 0,
            is_repetitive: false,
            layers_cost: 0.0,
            last_filter_cost: 0.0,
            paid: 0.0,
            searched: 0.0,
            building_cost: 0.0,
            moves_bytes: space.moves.len() * space.layout.len() * BYTES_A_MOVED_PLACE,
            outgrown: [0; 2],
        }
    }

    pub(super) fn automaton(&self, space: &Space, keep: Keep) -> &Automaton {
        match keep {
            Keep::First => &self.first,
            Keep::All => self.all.get_or_init(|| Automaton::new(space, keep, self.effort)),
        }
    }

    pub(super) fn reach(&self) -> usize {
        self.perimeter.as_ref().map_or(0, Perimeter::reach)
    }

    /// Drops children that cannot be solved in `left` moves. The last two are only buffers.
    #[inline]
    pub(super) fn prune(
        &self,
        (left, reach): (usize, usize),
        parents: &[Code],
        children: &mut Vec<Child>,
        (hashes, sides): (&mut Vec<u64>, &mut Vec<Code>),
    ) {
        // Within the tables' reach, and where most states have few enough gaps, counting is no gain.
        if let Some(gaps) = self.gaps.as_ref().filter(|g| left >= reach && left + 1 < g.ceiling()) {
            gaps.prune(left, parents, children, sides);
        }
        if let Some(perimeter) = self.perimeter.as_ref().filter(|_| left <= reach) {
            perimeter.prune(left, parents, children, hashes);
        }
    }

    fn bytes(&self, watch: &Watch) -> usize {
        watch
            .table_bytes()
            .saturating_sub(self.ceded + self.moves_bytes + self.frontier_bytes(watch))
    }

    /// The memory kept for the frontiers of all questions.
    pub(super) fn frontier_bytes(&self, watch: &Watch) -> usize {
        let bytes = watch.table_bytes().saturating_sub(self.ceded);
        let unused = bytes.saturating_sub(self.perimeter.as_ref().map_or(0, Perimeter::bytes));
        if self.is_repetitive { unused.min(bytes / 5 * 2) } else { 0 }
    }

    /// The memory for a list of solutions: what the perimeter leaves, and at least a quarter. The
    /// frontier is gone by the time that their names are made.
    pub(super) fn solution_bytes(&self, watch: &Watch) -> usize {
        let held = self.moves_bytes + self.perimeter.as_ref().map_or(0, Perimeter::bytes);
        let left =
            if self.has_pattern_dbs() { 0 } else { watch.table_bytes().saturating_sub(held) };
        left.max(watch.table_bytes() / 4)
    }

    /// Whether pattern databases have taken over a pass.
    pub(super) fn has_pattern_dbs(&self) -> bool {
        self.ceded > 0
    }

    /// What a pass is expected to cost at best, with the share that is charged of any filter that would shorten it.
    pub(super) fn least_nodes(
        &self,
        space: &Space,
        length: usize,
        survival: f64,
        watch: &Watch,
    ) -> f64 {
        let pass = |reach| {
            self.automaton(space, Keep::First).sequences(length.saturating_sub(reach)) * survival
        };
        #[cfg(test)]
        let pass = |reach| pass(reach) + crate::perm::testing::EXTRA_NODES.get();
        let now = pass(self.reach());
        let Some(perimeter) = self.perimeter.as_ref().filter(|_| now > SMALL_WORK) else {
            return now;
        };
        let filters = self.possible_filters(perimeter, length, self.bytes(watch), watch);
        filters.map(|filter| filter.cost * BREAK_EVEN + pass(filter.depth)).fold(now, f64::min)
    }

    /// The pattern databases, with room made for them, if they should beat a pass of `nodes`.
    pub(super) fn pattern_dbs_if_faster(
        &mut self,
        space: &Space,
        coding: &Coding,
        keep: Keep,
        length: usize,
        nodes: f64,
        watch: &Watch,
    ) -> Option<(&mut PatternDbs, &Automaton)> {
        self.symmetries.first()?;
        let plan = || PatternDbs::new(space, &self.symmetries, pattern_db_bytes(watch));
        let databases = self.databases.get_or_insert_with(plan).as_mut()?;
        let node_seconds = NODE_SECONDS / watch.limits.threads() as f64;
        databases.credit((self.searched + self.building_cost) * CREDITED_SHARE * node_seconds);
        if databases.seconds(length, watch) >= nodes * node_seconds {
            return None;
        }
        databases.race(nodes * node_seconds, watch);
        self.ceded = databases.most_bytes(watch).min(pattern_db_bytes(watch));
        let left = watch.table_bytes() - self.ceded;
        if self.perimeter.as_mut().is_some_and(|perimeter| !perimeter.shrink_to(left)) {
            (self.perimeter, self.layers_cost, self.last_filter_cost) = (None, 0.0, 0.0);
            self.perimeter = Perimeter::new(
                &Congruence { space, coding, symmetries: &self.symmetries },
                self.simd,
                self.holds_nearer,
                left,
            );
        }
        Some((
            databases,
            match keep {
                Keep::First => &self.first,
                Keep::All => self.all.get_or_init(|| Automaton::new(space, keep, self.effort)),
            },
        ))
    }

    /// What is worth building now.
    pub(super) fn next_step(
        &self,
        space: &Space,
        demand: Demand,
        watch: &Watch,
    ) -> Option<Upgrade> {
        if self.symmetries.is_empty() {
            let (moves, places) = (space.moves.len() as f64, space.layout.len() as f64);
            return (demand.nodes >= moves * (moves + places.min(200.0)))
                .then_some(Upgrade::Analyse);
        }
        // A product costs about 25 nodes in each direction, and they get a tenth of the work.
        let most = MAX_EFFORT.min(watch.table_bytes() / BYTES_AN_EFFORT).max(20);
        let effort = ((demand.nodes / 500.0) as usize).min(most);
        if effort >= (self.effort * 8).clamp(20, most) && self.effort < most / 2 {
            return Some(Upgrade::Refine { effort });
        }
        let perimeter =
            self.perimeter.as_ref().filter(|perimeter| !perimeter.layers.is_complete())?;
        let bytes = self.bytes(watch);
        let filter = self.next_filter(perimeter, demand, bytes, watch);
        let work = demand.edge_nodes + filter.map_or(0.0, |filter| filter.cost);
        self.next_layer(perimeter, work, demand.length, bytes).or(filter.map(Upgrade::Filter))
    }

    fn next_layer(
        &self,
        perimeter: &Perimeter,
        work: f64,
        length: usize,
        bytes: usize,
    ) -> Option<Upgrade> {
        let (layers, children) = (&perimeter.layers, perimeter.outward_sequences(1));
        let cost = children * EXACT_COST + 20.0;
        let usual = perimeter.repeats().clamp(EXACT_SHARES[0], EXACT_SHARES[1]);
        let share = if self.is_repetitive { REPETITIVE_SHARE } else { usual };
        let allowed = (work * EXACT_COST).min(SMALL_WORK) + work * share;
        let outermost = layers.layer(layers.depth());
        let before = layers.layer(layers.depth().saturating_sub(1)).len().max(1);
        let new_states = children.min(outermost.len().pow(2) as f64 / before as f64 * 1.5);
        let fits = layers.bytes_to_hold(outermost.end + new_states as usize)
            <= Self::layer_bytes(perimeter, bytes, self.is_repetitive);
        let wanted = layers.depth() < length && self.layers_cost + cost <= allowed;
        (wanted && fits && bytes > self.outgrown[0]).then_some(Upgrade::Layer { cost })
    }

    /// A byte in a filter reaches much further than one in a layer, so layers get a small part.
    fn layer_bytes(perimeter: &Perimeter, bytes: usize, is_repetitive: bool) -> usize {
        (bytes / if is_repetitive { 2 } else { 6 })
            .min(bytes.saturating_sub(perimeter.bytes() - perimeter.layers.bytes()))
    }

    fn next_filter(
        &self,
        perimeter: &Perimeter,
        demand: Demand,
        bytes: usize,
        watch: &Watch,
    ) -> Option<FilterPlan> {
        if demand.edge_nodes * EXACT_COST < SMALL_WORK {
            return None;
        }
        let mut choice = None;
        for filter in self.possible_filters(perimeter, demand.length, bytes, watch) {
            if filter.cost * BREAK_EVEN > demand.edge_nodes - self.paid {
                return None;
            }
            choice = Some(filter);
            if filter.cost >= self.last_filter_cost * GROWTH {
                break;
            }
        }
        choice
    }

    /// The deeper filters that the memory and the time left allow, the nearest first.
    fn possible_filters(
        &self,
        perimeter: &Perimeter,
        length: usize,
        bytes: usize,
        watch: &Watch,
    ) -> impl Iterator<Item = FilterPlan> {
        let bytes = if bytes > self.outgrown[1] { bytes } else { 0 };
        // Huge pages round each table up.
        let free_bits =
            8.0 * bytes.saturating_sub(perimeter.bytes() + (bytes / 8).min(4 << 20)) as f64;
        // An unfinished filter is lost, and each question of a batch would begin it again.
        let seconds = watch
            .limits
            .time_limit()
            .map(|limit| limit.saturating_sub(watch.elapsed()).as_secs_f64());
        let most = seconds
            .map_or(f64::INFINITY, |s| s * watch.limits.threads() as f64 / NODE_SECONDS / 2.0);
        let (exact, reach, mut cost) = (perimeter.layers.depth(), perimeter.reach(), 0.0);
        let plan = move |depth| {
            let ends = perimeter.outward_sequences(depth - exact);
            let entries = ends / perimeter.folding();
            cost += ends;
            let words = ((entries * BITS_WANTED).min(free_bits) / 64.0) as usize + 1;
            (entries * BITS_NEEDED < free_bits && cost <= most).then_some(FilterPlan {
                depth,
                words,
                cost,
            })
        };
        (exact + 1..=length).map_while(plan).filter(move |filter| filter.depth > reach)
    }

    /// `searched` is the number of edge nodes really searched so far.
    pub(super) fn take(
        &mut self,
        step: Upgrade,
        space: &Space,
        coding: &Coding,
        searched: f64,
        watch: &Watch,
    ) {
        let bytes = self.bytes(watch);
        if let Upgrade::Analyse = step {
            self.symmetries = symmetry::find_until(space, || watch.expired());
            self.gaps = Gaps::find(space, coding);
        }
        if let Upgrade::Layer { cost } | Upgrade::Filter(FilterPlan { cost, .. }) = step {
            self.building_cost += cost;
        }
        let classes = Congruence { space, coding, symmetries: &self.symmetries };
        match (step, &mut self.perimeter) {
            (Upgrade::Analyse, perimeter) => {
                *perimeter = Perimeter::new(&classes, self.simd, self.holds_nearer, bytes)
            }
            (Upgrade::Refine { effort }, perimeter) => {
                (self.effort, self.all) = (effort, OnceLock::new());
                // A list brings its own.
                if !self.holds_nearer {
                    self.first = Automaton::new(space, Keep::First, effort);
                }
                perimeter.iter_mut().for_each(|perimeter| perimeter.refine(effort));
            }
            (Upgrade::Layer { cost }, Some(perimeter)) => {
                match perimeter.extend_layers(
                    &classes,
                    Self::layer_bytes(perimeter, bytes, self.is_repetitive),
                    watch,
                ) {
                    Some(()) => {
                        self.layers_cost += cost;
                        let is_bounded = self
                            .gaps
                            .as_ref()
                            .is_some_and(|gaps| gaps.ceiling() > perimeter.reach() + 2);
                        self.is_repetitive |= perimeter.is_repetitive() && !is_bounded;
                    }
                    None if watch.expired() => {}
                    None => self.outgrown[0] = bytes,
                }
            }
            (Upgrade::Filter(FilterPlan { depth, words, cost }), Some(perimeter)) => {
                match perimeter.add_filter(depth, words, watch) {
                    Some(()) => (self.last_filter_cost, self.paid) = (cost, searched),
                    None if watch.expired() => {}
                    None => self.outgrown[1] = bytes,
                }
            }
            (_, None) => {}
        }
    }
}
