//! Building a puzzle's tables ahead of time.

use std::sync::atomic::Ordering::Relaxed;

use serde::Serialize;

use super::optimal::pattern_db_bytes;
use super::pattern_db::{PatternDbs, TableInfo};
use super::solve::share_memory;
use super::solver::Solver;
use super::space::symmetry::{self, Symmetry};
use super::staged::Quick;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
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
    /// Whether the tables of quick solutions are stored now.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub quick: bool,
    /// Where tables are stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    /// When `Bounded`: what stood in the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Prepared {
    /// `build` gives the pattern databases that it made, and whether it made quick tables.
    fn by(
        limits: &Limits,
        build: impl FnOnce(&Watch) -> Result<(Vec<TableInfo>, bool), Stop>,
    ) -> Self {
        let watch = &limits.watch();
        let stored = || {
            limits.cache().ok_or("there is no cache folder to store a table in")?;
            let tables = build(watch).map_err(|stop| stop.to_string())?;
            let is_stored = !watch.has_unstored.load(Relaxed);
            is_stored.then_some(tables).ok_or("a table could not be stored".to_owned())
        };
        let (status, (tables, quick), reason) = match stored() {
            Ok(tables) => (Status::Exact, tables, None),
            Err(reason) => (Status::Bounded, Default::default(), Some(reason)),
        };
        let folder = limits.cache().map(|folder| folder.display().to_string());
        Self { status, tables, quick, folder, reason }
    }
}

impl Solver {
    /// Builds and stores the largest table that a search within these limits could use. One that
    /// is stored already is only checked.
    pub fn prepare(&self, limits: &Limits) -> Prepared {
        Prepared::by(limits, |watch| {
            let symmetries = symmetry::find_until(self.space(), || watch.expired());
            watch.poll()?;
            let table = self.pattern_dbs(&symmetries, watch).map(|all| all.prepare(watch));
            Ok((table.transpose()?.into_iter().collect(), false))
        })
    }

    /// The same for the tables of quick solutions.
    pub(crate) fn prepare_quick(&self, limits: &Limits) -> Prepared {
        let (_, for_quick) = share_memory(&limits.watch(), true);
        Prepared::by(&for_quick, |watch| {
            let quick = Quick::fits(self.space(), watch).then_some(()).and_then(|()| {
                Quick::through(self.space(), &self.stages).prepare(self.group(), watch)
            });
            Ok((Vec::new(), quick.ok_or_else(|| watch.why_stopped())?))
        })
    }

    /// The tables that a search within these limits plans.
    pub(super) fn pattern_dbs(&self, symmetries: &[Symmetry], watch: &Watch) -> Option<PatternDbs> {
        let (for_search, _) = share_memory(watch, false);
        PatternDbs::new(self.space(), symmetries, pattern_db_bytes(&for_search.watch()))
    }
}
