//! The answer of [`Solver::explore`](crate::perm::Solver::explore), and its wording.

use serde::{Deserialize, Serialize};

use super::driver::Tally;
use crate::Status;
use crate::perm::space::State;
use crate::runtime::stop::Stop;

/// The states of a puzzle, counted by the moves needed to reach them from a goal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub antipodes: Vec<String>,
    /// The states at the distance that was asked for, or a sample of them, if the count got there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states_at: Option<Vec<String>>,
    /// That distance.
    #[serde(skip)]
    pub at: Option<usize>,
    /// What stopped the count, for a person.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// An estimate of the bytes that the whole count needs, if that is more than the cap.
    /// It is in decimal digits, because it can have thousands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_needed: Option<String>,
}

impl Census {
    pub(crate) fn new(outcome: Tally, describe: impl Fn(&State) -> String) -> Self {
        let Tally { counts, stop, antipodes, states_at, shortage } = outcome;
        let (states, distance) = (counts.iter().sum::<u64>(), counts.len() - 1);
        let moves: f64 = counts.iter().enumerate().map(|(d, &count)| d as f64 * count as f64).sum();
        let shortage = shortage.filter(|_| stop.is_some());
        let reason = stop.map(|stop| {
            let cause = match stop {
                Stop::Memory => "the next distance does not fit in memory".to_owned(),
                _ => stop.to_string(),
            };
            shortage.iter().fold(cause, |cause, shortage| format!("{cause}; {shortage}"))
        });
        let texts = |mut states: Vec<State>| {
            states.sort_unstable();
            states.iter().map(&describe).collect()
        };
        Self {
            status: if stop.is_some() { Status::Bounded } else { Status::Exact },
            states,
            diameter: stop.is_none().then_some(distance),
            lower_bound: stop.map(|_| distance),
            counts,
            mean: (stop.is_none() && states > 0).then(|| moves / states as f64),
            antipodes: texts(antipodes),
            states_at: states_at.map(texts),
            at: None,
            reason,
            memory_needed: shortage.map(|shortage| shortage.needed.to_string()),
        }
    }
}
