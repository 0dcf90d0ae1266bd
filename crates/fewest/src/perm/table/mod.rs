//! The distances of a puzzle's states as data: looked up, sampled, saved and loaded.

mod columns;
mod rows;
mod saved;

use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::census::DistanceMap;
use super::space::{Space, State};
use super::{Error, Position, Puzzle, Solver};
use crate::Limits;

/// The options of [`Solver::distance_table`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TableOptions {
    /// Hold only the states within this distance.
    pub max_depth: Option<usize>,
    /// Count the moves that solve a state, not those that reach it. The two differ only where
    /// some moves have no inverses.
    pub to_goal: bool,
}

/// Why a [`DistanceTable`] cannot be made, saved, loaded or asked.
#[derive(Debug, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum TableError {
    #[error("there is no table, since {reason}")]
    Stopped { reason: String },
    #[error("{} is not a distance table", path.display())]
    NotATable { path: PathBuf },
    #[error("the table {} is damaged", path.display())]
    Damaged { path: PathBuf },
    #[error("the table {} is from another version of fewest", path.display())]
    OtherVersion { path: PathBuf },
    #[error("cannot {verb} {}: {reason}", path.display())]
    File { verb: &'static str, path: PathBuf, reason: String },
    #[error("a row needs {places} labels, or those and then as many twists, not {found} numbers")]
    RowLength { places: usize, found: usize },
    #[error("row {row}, counting from 0, is no arrangement of the puzzle's pieces")]
    BadRow { row: usize },
}

/// The exact distance of every state of a puzzle, in a few bits each.
///
/// ```
/// use fewest::perm::{Options, Puzzle, Solver, TableOptions};
///
/// let (pancakes, limits) = (Puzzle::built_in("pancake:6")?, fewest::Limits::default());
/// let solver = Solver::new(&pancakes, &Options::default())?;
/// let table = solver.distance_table(&TableOptions::default(), &limits)?;
/// assert_eq!(table.distance(&pancakes.position("4 6 2 5 1 3")?)?, Some(7));
/// assert_eq!(table.distances(&[1, 0, 2, 3, 4, 5], 6, &limits)?, [1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct DistanceTable {
    solver: Solver,
    options: TableOptions,
    distances: DistanceMap,
}

impl Solver {
    /// Finds the distance of every state, as [`explore`](Self::explore) counts it.
    pub fn distance_table(
        &self,
        options: &TableOptions,
        limits: &Limits,
    ) -> Result<DistanceTable, TableError> {
        // A solver of its own does not keep this one's tables alive.
        let solver = Self::unsplit(&self.puzzle, &self.options).map_err(stopped)?;
        let (watch, space) = (&limits.watch(), directed(solver.space(), options));
        let distances = DistanceMap::build(&space, options.max_depth, watch.table_bytes(), watch);
        let distances = distances.map_err(stopped)?;
        Ok(DistanceTable { solver, options: options.clone(), distances })
    }
}

fn stopped(reason: impl fmt::Display) -> TableError {
    TableError::Stopped { reason: reason.to_string() }
}

/// The space whose moves lead away from the goals as the distances grow.
fn directed<'a>(space: &'a Space, options: &TableOptions) -> Cow<'a, Space> {
    if options.to_goal { Cow::Owned(space.reversed()) } else { Cow::Borrowed(space) }
}

impl DistanceTable {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        self.solver.puzzle()
    }

    /// The number of states at each distance from 0.
    pub fn counts(&self) -> &[u64] {
        &self.distances.counts
    }

    /// Whether the table is known to hold every state that has a distance.
    pub fn is_complete(&self) -> bool {
        self.distances.is_complete
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.distances.bytes()
    }

    /// `None` for a position that has no distance, or lies beyond the greatest depth asked for.
    pub fn distance(&self, position: &Position) -> Result<Option<usize>, Error> {
        Ok(self.locate(self.solver.state_of(position)?))
    }

    /// The distance of a state that has all of the definition's places.
    fn locate(&self, state: &State) -> Option<usize> {
        let (space, state) = self.solver.model.locate(&self.puzzle().0, state).ok()?;
        Arc::ptr_eq(&space, self.solver.space()).then(|| self.distances.distance(&state))?
    }

    /// `count` different positions at a distance, or all of them if there are fewer, in random
    /// order. Each is equally likely, and a seed gives the same ones from the same table.
    pub fn sample(&self, distance: usize, count: usize, seed: u64) -> Vec<Position> {
        let mut states = self.distances.sample(distance, count, seed);
        states.shuffle(&mut ChaCha8Rng::seed_from_u64(!seed));
        states.iter().map(|state| self.solver.position_at(state)).collect()
    }
}

impl fmt::Debug for DistanceTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("DistanceTable");
        fields.field("solver", &self.solver).field("counts", &self.counts()).finish_non_exhaustive()
    }
}
