//! What the searches of one space share, and when more of it is worth building.
//!
//! Nothing is built until searching without it has cost about as much as building it would, over
//! all the questions so far. So a shallow position pays for no table, and a batch for large ones.
//! Costs are in nodes: children generated and hashed.

use std::sync::OnceLock;

use super::cells::Coding;
use super::gaps::Gaps;
use super::layers::Classes;
use super::near::Near;
use crate::limits::Watch;
use crate::perm::sequences::{Automaton, Keep};
use crate::perm::space::Space;
use crate::perm::symmetry::{self, Symmetry};
use crate::simd::Simd;

/// A child that is stored and compared exactly costs this many that are only hashed.
const EXACT_COST: f64 = 5.0;
/// Up to this much work, exact layers are all that is built.
const SMALL_WORK: f64 = 60_000.0;
/// Beyond that they get this share of it: they keep the filling of filters free of repeats.
const EXACT_SHARE: f64 = 0.15;
/// Search that must have been done for each node of a new filter. More questions usually follow.
const RENT: f64 = 0.4;
/// Each filter costs at least this many times the one before, so that together they cost little.
const GROWTH: f64 = 3.5;
const BITS_WANTED: f64 = 14.0;
/// With fewer bits an entry, a filter lets through too much to be worth filling.
const BITS_NEEDED: f64 = 3.5;
const MAX_EFFORT: usize = 40_000;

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
pub(super) enum Step {
    Analyse,
    Refine { effort: usize },
    Layer { cost: f64 },
    Filter { depth: usize, words: usize, cost: f64 },
}

pub(super) struct Tables {
    simd: Simd,
    effort: usize,
    first: Automaton,
    all: OnceLock<Automaton>,
    /// Empty until the space is analysed.
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) gaps: Option<Gaps>,
    pub(super) near: Option<Near>,
    layers_cost: f64,
    last_filter_cost: f64,
    /// The edge nodes that had been searched when the reach last grew.
    paid: f64,
    /// The memory that did not suffice for another layer, and for another filter.
    outgrown: [usize; 2],
}

impl Tables {
    pub(super) fn new(space: &Space, simd: Simd) -> Self {
        Self {
            simd,
            effort: 0,
            first: Automaton::new(space, Keep::First, 0),
            all: OnceLock::new(),
            symmetries: Vec::new(),
            gaps: None,
            near: None,
            layers_cost: 0.0,
            last_filter_cost: 0.0,
            paid: 0.0,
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
        self.near.as_ref().map_or(0, Near::reach)
    }

    /// What is worth building now.
    pub(super) fn next_step(&self, space: &Space, demand: Demand, watch: &Watch) -> Option<Step> {
        if self.symmetries.is_empty() {
            let (moves, places) = (space.moves.len() as f64, space.layout.len() as f64);
            return (demand.nodes >= moves * (moves + places.min(200.0))).then_some(Step::Analyse);
        }
        let effort = ((demand.nodes / 150.0) as usize).min(MAX_EFFORT);
        if effort >= (self.effort * 8).clamp(20, MAX_EFFORT) && self.effort < MAX_EFFORT {
            return Some(Step::Refine { effort });
        }
        let near = self.near.as_ref().filter(|near| !near.layers.is_complete())?;
        let bytes = watch.table_bytes();
        let filter = self.next_filter(near, demand, bytes);
        let work = demand.edge_nodes
            + if let Some(Step::Filter { cost, .. }) = filter { cost } else { 0.0 };
        self.next_layer(near, work, demand.length, bytes).or(filter)
    }

    fn next_layer(&self, near: &Near, work: f64, length: usize, bytes: usize) -> Option<Step> {
        let (layers, children) = (&near.layers, near.outward_sequences(1));
        let cost = children * EXACT_COST + 20.0;
        let allowed = (work * EXACT_COST).min(SMALL_WORK) + work * EXACT_SHARE;
        let outermost = layers.layer(layers.depth());
        let before = layers.layer(layers.depth().saturating_sub(1)).len().max(1);
        let new_states = children.min(outermost.len().pow(2) as f64 / before as f64 * 1.5);
        let fits = layers.bytes_to_hold(outermost.end + new_states as usize)
            <= Self::layer_bytes(near, bytes);
        let wanted = layers.depth() < length && self.layers_cost + cost <= allowed;
        (wanted && fits && bytes > self.outgrown[0]).then_some(Step::Layer { cost })
    }

    /// A byte in a filter reaches much further than one in a layer, so layers get a small part.
    fn layer_bytes(near: &Near, bytes: usize) -> usize {
        (bytes / 6).min(bytes.saturating_sub(near.bytes() - near.layers.bytes()))
    }

    fn next_filter(&self, near: &Near, demand: Demand, bytes: usize) -> Option<Step> {
        if demand.edge_nodes * EXACT_COST < SMALL_WORK || bytes <= self.outgrown[1] {
            return None;
        }
        // Huge pages round each table up.
        let free_bits = 8.0 * bytes.saturating_sub(near.bytes() + (bytes / 8).min(4 << 20)) as f64;
        let (mut cost, mut choice) = (0.0, None);
        for depth in near.layers.depth() + 1..=demand.length {
            let ends = near.outward_sequences(depth - near.layers.depth());
            let entries = ends / near.folding();
            cost += ends;
            if entries * BITS_NEEDED > free_bits {
                break;
            }
            if depth > near.reach() {
                if cost * RENT > demand.edge_nodes - self.paid {
                    return None;
                }
                let words = ((entries * BITS_WANTED).min(free_bits) / 64.0) as usize + 1;
                choice = Some(Step::Filter { depth, words, cost });
                if cost >= self.last_filter_cost * GROWTH {
                    break;
                }
            }
        }
        choice
    }

    /// `searched` is the number of edge nodes really searched so far.
    pub(super) fn take(
        &mut self,
        step: Step,
        space: &Space,
        coding: &Coding,
        searched: f64,
        watch: &Watch,
    ) {
        let bytes = watch.table_bytes();
        if std::env::var_os("TRACE").is_some() {
            eprintln!("{:?} {step:?}", watch.elapsed());
        }
        if let Step::Analyse = step {
            self.symmetries = symmetry::find(space);
            self.gaps = Gaps::find(space, coding);
        }
        let classes = Classes { space, coding, symmetries: &self.symmetries };
        match (step, &mut self.near) {
            (Step::Analyse, near) => *near = Near::new(&classes, self.simd, bytes),
            (Step::Refine { effort }, near) => {
                (self.effort, self.all) = (effort, OnceLock::new());
                self.first = Automaton::new(space, Keep::First, effort);
                near.iter_mut().for_each(|near| near.refine(effort));
            }
            (Step::Layer { cost }, Some(near)) => {
                match near.extend_layers(&classes, Self::layer_bytes(near, bytes), watch) {
                    Some(()) => self.layers_cost += cost,
                    None if watch.expired() => {}
                    None => self.outgrown[0] = bytes,
                }
            }
            (Step::Filter { depth, words, cost }, Some(near)) => {
                match near.add_filter(depth, words, watch) {
                    Some(()) => (self.last_filter_cost, self.paid) = (cost, searched),
                    None if watch.expired() => {}
                    None => self.outgrown[1] = bytes,
                }
            }
            (_, None) => {}
        }
    }
}
