//! The `perm` commands.

use crate::common::Common;
use crate::reply::{Exit, Failure};

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments, _common: &Common) -> Result<Exit, Failure> {
    Err(Failure::new("perm has no commands yet"))
}
