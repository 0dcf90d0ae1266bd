//! The `cache` commands.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::batch::Spread;
use super::call::Call;
use super::error::Error;
use crate::Status;
use crate::perm::cache::{self, StoredTable};

pub(super) const SPREAD_OF_ROWS: Spread = Spread::Across;

/// Show the stored tables, the one used last first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[non_exhaustive]
pub struct List {}

/// Remove the stored tables; they are built again when a search needs them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[non_exhaustive]
pub struct Clear {}

/// The tables that are there, or that were removed.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Tables {
    /// Always `Exact`.
    pub status: Status,
    /// Where they are stored.
    pub folder: String,
    /// Their size in all.
    pub bytes: u64,
    /// Each of them.
    pub tables: Vec<StoredTable>,
    /// Whether they are gone now.
    #[serde(skip)]
    pub removed: bool,
}

impl List {
    pub(super) fn run(&self, call: Call<Tables>) -> Result<(), Error> {
        call.answer(|| tables("read", cache::list))
    }
}

impl Clear {
    pub(super) fn run(&self, call: Call<Tables>) -> Result<(), Error> {
        call.answer(|| Ok(Tables { removed: true, ..tables("clear", cache::clear)? }))
    }
}

fn tables(
    verb: &'static str,
    visit: fn(&Path) -> io::Result<Vec<StoredTable>>,
) -> Result<Tables, Error> {
    let homeless =
        || Error::new("no_cache", "there is no cache folder; name one with FEWEST_CACHE");
    let path = cache::default_folder().ok_or_else(homeless)?;
    let folder = path.display().to_string();
    let tables = visit(&path).map_err(|error| Error::file(verb, &folder, &error))?;
    let bytes = tables.iter().map(|table| table.bytes).sum();
    Ok(Tables { status: Status::Exact, folder, bytes, tables, removed: false })
}
