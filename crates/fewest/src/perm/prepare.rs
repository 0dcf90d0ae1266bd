//! Building a puzzle's pattern database ahead of time.

use serde::Serialize;

use super::optimal::pattern_db_bytes;
use super::pattern_db::{PatternDbs, TableInfo};
use super::solve::share_memory;
use super::solver::Solver;
use super::space::symmetry::{self, Symmetry};
use crate::runtime::limits::Watch;
use crate::{Limits, Status};

/// The answer to [`Solver::prepare`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Prepared {
    /// `Exact`, or `Bounded` if a table that searches would use is not stored.
    pub status: Status,
    /// What is stored now: the largest table that fits, or none if the puzzle can have none.
    pub tables: Vec<TableInfo>,
    /// Where tables are stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// When `Bounded`: what stood in the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Solver {
    /// Builds and stores the largest table that a search within these limits could use. One that
    /// is stored already is only checked.
    pub fn prepare(&self, limits: &Limits) -> Prepared {
        let watch = &limits.watch();
        let stored = || {
            limits.cache().ok_or("there is no cache folder to store a table in")?;
            let symmetries = symmetry::find_until(self.space(), || watch.expired());
            watch.poll().map_err(|stop| stop.to_string())?;
            let Some(databases) = self.pattern_dbs(&symmetries, watch) else {
                return Ok(Vec::new());
            };
            let (table, is_stored) = databases.prepare(watch).map_err(|stop| stop.to_string())?;
            is_stored.then(|| vec![table]).ok_or("the table could not be stored".to_owned())
        };
        let (status, tables, reason) = match stored() {
            Ok(tables) => (Status::Exact, tables, None),
            Err(reason) => (Status::Bounded, Vec::new(), Some(reason)),
        };
        let folder = limits.cache().map(|folder| folder.display().to_string());
        Prepared { status, tables, folder, reason }
    }

    /// The tables that a search within these limits plans.
    pub(super) fn pattern_dbs(&self, symmetries: &[Symmetry], watch: &Watch) -> Option<PatternDbs> {
        let (for_search, _) = share_memory(watch, false);
        PatternDbs::new(self.space(), symmetries, pattern_db_bytes(&for_search.watch()))
    }
}
