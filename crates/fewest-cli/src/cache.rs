//! The `cache` commands.

use std::fmt::Write;

use fewest::Status;
use fewest::perm::cache::{self, StoredTable};
use serde::Serialize;

use crate::batch;
use crate::common::Common;
use crate::reply::{Exit, Failure, Reply};

const EXAMPLES: &str = "\
Examples:
  fewest cache list
  fewest cache clear
  FEWEST_CACHE=/data/tables fewest cache list --json

Long searches store their tables in the folder that FEWEST_CACHE names, or else in your cache
folder. They take at most FEWEST_CACHE_SIZE (default 16G); those used longest ago make room.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::Subcommand)]
enum Command {
    /// Show the stored tables, the one used last first
    #[command(after_help = EXAMPLES)]
    List,
    /// Remove the stored tables; they are built again when a search needs them
    #[command(after_help = EXAMPLES)]
    Clear,
}

/// The tables that are there, or that were removed.
#[derive(Serialize)]
struct Listing {
    status: Status,
    folder: String,
    bytes: u64,
    tables: Vec<StoredTable>,
    #[serde(skip)]
    command: Command,
}

impl Reply for Listing {
    fn exit(&self) -> Exit {
        Exit::Answered
    }

    fn write_text(&self, out: &mut String) {
        // Writing to a string cannot fail.
        for table in &self.tables {
            let description = table.description.as_deref().unwrap_or("unfinished or unreadable");
            let description = description.replace(char::is_control, " ");
            let _ = writeln!(out, "{:>7}  {}  {description}", megabytes(table.bytes), table.file);
        }
        let (count, size, folder) = (self.tables.len(), megabytes(self.bytes), &self.folder);
        let tables = if count == 1 { "table" } else { "tables" };
        let _ = match self.command {
            _ if count == 0 => writeln!(out, "no tables in {folder}"),
            Command::List => writeln!(out, "{count} {tables}, {size}, in {folder}"),
            Command::Clear => writeln!(out, "removed {count} {tables}, {size}, from {folder}"),
        };
    }
}

fn megabytes(bytes: u64) -> String {
    format!("{}M", bytes.div_ceil(1 << 20))
}

pub fn run(Arguments { command }: Arguments, common: &Common) -> Result<Exit, Failure> {
    batch::answer_one(common, listing(command, common))
}

fn listing(command: Command, common: &Common) -> Result<Listing, Failure> {
    if common.input.is_some() {
        return Err(Failure::new("this command reads no questions; leave out --input"));
    }
    let homeless = || Failure::new("there is no cache folder; name one with FEWEST_CACHE");
    let path = cache::default_folder().ok_or_else(homeless)?;
    let (verb, tables) = match command {
        Command::List => ("read", cache::list(&path)),
        Command::Clear => ("clear", cache::clear(&path)),
    };
    let folder = path.display().to_string();
    let tables =
        tables.map_err(|error| Failure::new(format!("cannot {verb} {folder}: {error}")))?;
    let bytes = tables.iter().map(|table| table.bytes).sum();
    Ok(Listing { status: Status::Exact, folder, bytes, tables, command })
}
