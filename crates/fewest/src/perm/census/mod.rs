//! Counting every state of a puzzle by its distance from the goals.
//!
//! All three methods are breadth-first searches, and [`choice`] chooses among them: [`indexed`] for a
//! space that has a chain of small steps, as every group has; [`ranked`] for a few kinds of
//! identical piece; and [`hashed`] for the rest, and for what is too large to finish.

mod answer;
mod buffer;
mod checkpoint;
mod choice;
mod distances;
mod driver;
pub(super) mod file;
mod hashed;
mod indexed;
mod layers;
mod plot;
mod quota;
mod ranked;
mod row_set;
mod shortage;
#[cfg(test)]
mod signatures;
#[cfg(test)]
mod tests;

use std::io;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use self::answer::Census;
pub(super) use self::checkpoint::fingerprint;
pub(crate) use self::choice::count;
pub(crate) use self::distances::DistanceMap;
pub use self::indexed::segments::{Carrier, Shard};
pub(crate) use self::indexed::{Codes, Labelled, POINTS};

/// The options of [`Solver::explore`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct ExploreOptions {
    /// Count no further than this distance.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_depth: Option<usize>,
    /// List up to this many of the hardest positions, as `solve --reach` reads them.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t))]
    pub antipodes: usize,
    /// Save the count in this file as it goes, and resume from it.
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub checkpoint: Option<PathBuf>,
    /// Keep the states in files in this folder, so that the count can outgrow memory and resume.
    #[cfg_attr(feature = "clap", arg(long, value_name = "FOLDER"))]
    pub disk: Option<PathBuf>,
    /// List the states at this distance.
    #[cfg_attr(feature = "clap", arg(long, value_name = "D"))]
    pub at: Option<usize>,
    /// List only this many of those states, drawn evenly.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub sample: Option<usize>,
    /// The same seed draws the same sample.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
}

impl ExploreOptions {
    fn check(&self, is_on_cluster: bool) -> Result<(), ExploreError> {
        let has_disk = self.disk.is_some();
        let conflicts = [
            (
                self.sample.is_some() && self.at.is_none(),
                "--sample needs --at, the distance to draw from",
            ),
            (self.at > self.max_depth && self.max_depth.is_some(), "--at lies beyond --max-depth"),
            (
                has_disk && self.checkpoint.is_some(),
                "the folder of --disk is a checkpoint already; leave out --checkpoint",
            ),
            (has_disk && is_on_cluster, "a count is kept on a disk or on a cluster, not both"),
            (has_disk && cfg!(target_family = "wasm"), "there is no disk here"),
        ];
        let conflict = conflicts.into_iter().find(|&(is_there, _)| is_there);
        conflict.map_or(Ok(()), |(_, reason)| Err(ExploreError::Conflict { reason }))
    }
}

/// Why [`Solver::explore`] gave no answer. A checkpoint that is refused is left as it is.
#[derive(Debug, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ExploreError {
    /// A count starts from every state of the goal, and there are too many.
    #[error("{cause}")]
    Goal {
        /// The limit that they pass.
        cause: super::Error,
    },
    /// The file is something else.
    #[error("{} is not a checkpoint, or its start is damaged; name a file that does not exist yet", path.display())]
    NotACheckpoint {
        /// The checkpoint.
        path: PathBuf,
    },
    /// The checkpoint is cut short or fails its checksum.
    #[error("the checkpoint {} is damaged; remove it to start again", path.display())]
    Damaged {
        /// The checkpoint.
        path: PathBuf,
    },
    /// The checkpoint is in a format that this version does not read.
    #[error("the checkpoint {} is from another version of fewest, or damaged", path.display())]
    OtherVersion {
        /// The checkpoint.
        path: PathBuf,
    },
    /// The checkpoint counts another space.
    #[error("the checkpoint {} is from another puzzle, or from other moves, metric or goals", path.display())]
    OtherPuzzle {
        /// The checkpoint.
        path: PathBuf,
    },
    /// The system could not read the checkpoint.
    #[error("cannot read the checkpoint {}: {source}", path.display())]
    Read {
        /// The checkpoint.
        path: PathBuf,
        /// What the system said.
        #[serde(skip)]
        source: io::Error,
    },
    /// The system could not write the checkpoint.
    #[error("cannot write the checkpoint {}: {source}", path.display())]
    Write {
        /// The checkpoint.
        path: PathBuf,
        /// What the system said.
        #[serde(skip)]
        source: io::Error,
    },
    /// The options contradict each other.
    #[error("{reason}")]
    Conflict {
        /// How.
        reason: &'static str,
    },
    /// The system could not make or use the folder of a count on disk.
    #[error("cannot use the folder {}: {source}", path.display())]
    Folder {
        /// The folder.
        path: PathBuf,
        /// What the system said.
        #[serde(skip)]
        source: io::Error,
    },
    /// Another count has the folder.
    #[error("another count is using the folder {}", path.display())]
    FolderInUse {
        /// The folder.
        path: PathBuf,
    },
    /// The count would fill the disk.
    #[error("the count needs {needed} in {}, which has {free} free", path.display())]
    DiskTooSmall {
        /// The folder.
        path: PathBuf,
        /// The size of the files, such as `1.5G`.
        needed: String,
        /// The room for them.
        free: String,
    },
}
