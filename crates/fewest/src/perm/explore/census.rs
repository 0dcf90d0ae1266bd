//! The answer of [`Solver::explore`](crate::perm::Solver::explore), and its wording.

use std::fmt;

use serde::Serialize;

use super::budget::Stop;
use super::indexed::Plan;
use super::ranked::Arrangements;
use super::run::Outcome;
use crate::Status;
use crate::limits::Watch;
use crate::perm::space::{Space, State};

/// The states of a puzzle, counted by the moves needed to reach them from a goal.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// [`Status::Exact`] if every state was counted, or else [`Status::Bounded`].
    pub status: Status,
    /// The sum of `counts`.
    pub states: u64,
    /// The greatest distance, if every state was counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diameter: Option<usize>,
    /// The greatest distance counted, if a limit stopped the count: the diameter is no less.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<usize>,
    /// The number of states at each distance from 0. Each is exact, whatever the status.
    pub counts: Vec<u64>,
    /// The mean distance, if every state was counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean: Option<f64>,
    /// As many states at the diameter as were asked for, in the text form of a position.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub antipodes: Vec<String>,
    /// What stopped the count, for a person.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// An estimate of the bytes that the whole count needs, if that is more than the cap.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_needed: Option<f64>,
}

impl Census {
    pub(super) fn new(outcome: Outcome, describe: impl Fn(&State) -> String) -> Self {
        let Outcome { counts, stop, mut antipodes, shortage } = outcome;
        let (states, distance) = (counts.iter().sum::<u64>(), counts.len() - 1);
        let moves: f64 = counts.iter().enumerate().map(|(d, &count)| d as f64 * count as f64).sum();
        let shortage = shortage.filter(|_| stop.is_some());
        let reason = stop.map(|stop| {
            let cause = match stop {
                Stop::Memory => "the next distance does not fit in memory",
                Stop::Expired => "the time ran out or the count was interrupted",
                Stop::MaxDepth => "the greatest depth asked for was reached",
            };
            shortage.map_or(cause.to_owned(), |shortage| format!("{cause}; {shortage}"))
        });
        antipodes.sort_unstable();
        Self {
            status: if stop.is_some() { Status::Bounded } else { Status::Exact },
            states,
            diameter: stop.is_none().then_some(distance),
            lower_bound: stop.map(|_| distance),
            counts,
            mean: (stop.is_none() && states > 0).then(|| moves / states as f64),
            antipodes: antipodes.iter().map(describe).collect(),
            reason,
            memory_needed: shortage.map(|shortage| shortage.needed.ceil()),
        }
    }
}

/// A space that is too large for the memory.
#[derive(Clone, Copy)]
pub(super) struct Shortage {
    /// How `states` relates to the truth: "about", "at least" or "up to".
    relation: &'static str,
    states: f64,
    needed: f64,
    allowed: u64,
}

impl Shortage {
    /// `None` if nothing shows that the space is too large.
    pub(super) fn new(
        plan: &Plan,
        all: Option<&Arrangements>,
        space: &Space,
        watch: &Watch,
    ) -> Option<Self> {
        /// What the program takes beside its tables, with some room.
        const PROGRAM_BYTES: f64 = (20 << 20) as f64;
        let (relation, states, bytes) = match all {
            Some(all) if !plan.is_complete || 1.5 * plan.bytes > all.bytes() as f64 => {
                ("up to", all.size() as f64, all.bytes() as f64)
            }
            _ if !plan.is_complete => ("at least", plan.size, plan.bytes),
            _ if space.bans.is_empty() => ("about", plan.size, plan.bytes),
            _ => ("up to", plan.size, plan.bytes),
        };
        let (needed, allowed) = (bytes + PROGRAM_BYTES, watch.limits.memory());
        (needed > allowed as f64).then_some(Self { relation, states, needed, allowed })
    }
}

impl fmt::Display for Shortage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { relation, states, needed, allowed } = *self;
        let states = if states < 1e15 { format!("{states:.0}") } else { format!("{states:.2e}") };
        write!(
            f,
            "the space is too large for {} of memory: it has {relation} {states} states, which need {}",
            size(allowed as f64, f64::round),
            size(needed, f64::ceil),
        )
    }
}

/// Bytes as `--memory` reads them, such as `1.7G`.
fn size(bytes: f64, round: fn(f64) -> f64) -> String {
    let mut value = bytes / 1024.0;
    for unit in ["K", "M", "G", "T"] {
        if value < 1024.0 {
            return format!("{}{unit}", round(value * 10.0) / 10.0);
        }
        value /= 1024.0;
    }
    format!("{bytes:.2e} bytes")
}
