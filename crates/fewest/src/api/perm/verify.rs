//! `perm verify`.

use serde::{Deserialize, Serialize};

use super::Rules;
use crate::api::Error;
use crate::api::batch::Spread;
use crate::api::call::Call;
use crate::api::error::Usage;
use crate::perm::Verdict;

/// Check a solution.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Verify {
    /// The puzzle and its rules.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub rules: Rules,
    /// A state, or moves that are applied to the solved state.
    #[cfg_attr(feature = "clap", arg(allow_hyphen_values = true))]
    #[cfg_attr(feature = "clap", arg(value_parser = super::positions::argument))]
    pub position: Option<String>,
    /// The moves to check.
    #[cfg_attr(feature = "clap", arg(long, value_name = "MOVES", allow_hyphen_values = true))]
    pub solution: Option<String>,
    /// How many places may differ from the goal at the end, as in Kaggle's Santa 2023.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub num_wildcards: Option<usize>,
    /// The moves lead from the solved state to the position.
    #[cfg_attr(feature = "clap", arg(long))]
    pub reach: bool,
    /// The step may be done on any side.
    #[cfg_attr(feature = "clap", arg(long))]
    pub neutral: bool,
    /// The moves are for the inverse of the position.
    #[cfg_attr(feature = "clap", arg(long))]
    pub inverse: bool,
}

impl Verify {
    pub(in crate::api) fn run(&self, call: Call<Verdict>) -> Result<(), Error> {
        if self.neutral && self.reach {
            return Err(Usage::Conflict { reason: "--reach does not take --neutral" }.into());
        }
        let wrong = self.num_wildcards.unwrap_or(0);
        if wrong > 0 && (self.neutral || self.reach || self.inverse) {
            return Err(Usage::Conflict { reason: super::ONLY_PLAIN }.into());
        }
        let solver = self.rules.solver(call.session, call.limits)?;
        call.answer_each(
            solver.puzzle(),
            self.position.as_slice(),
            Spread::Shared,
            |position, _| {
                let moves = self.solution.as_ref().ok_or(Usage::NoSolution)?;
                let position = if self.inverse { position.inverse()? } else { position };
                let verdict = match self.neutral {
                    true => solver.verify_neutral(&position, moves),
                    false => solver.verify_nearly(&position, moves, self.reach, wrong),
                };
                verdict.map_err(|error| Error::from(error).about("solution"))
            },
        )
    }
}
