//! `perm prepare`.

use serde::{Deserialize, Serialize};

use super::Rules;
use crate::api::Error;
use crate::api::call::Call;
use crate::perm::{Prepared, Solver};

/// Build and store the largest table that fits the memory, so that deep searches start at once.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Prepare {
    /// The puzzle and its rules.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub rules: Rules,
    /// The tables of quick solutions and scrambles instead.
    #[cfg_attr(feature = "clap", arg(long))]
    pub any: bool,
}

impl Prepare {
    pub(in crate::api) fn run(&self, call: Call<Prepared>) -> Result<(), Error> {
        let (session, limits) = (call.session, call.limits);
        let prepare = if self.any { Solver::prepare_quick } else { Solver::prepare };
        call.answer(|| Ok(prepare(&*self.rules.solver(session, limits)?, limits)))
    }
}
