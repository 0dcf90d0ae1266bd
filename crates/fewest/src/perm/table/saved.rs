//! The file of a distance table. `docs/perm-explore.md` describes its format.

use std::io::{self, BufRead};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{DistanceTable, TableError, TableOptions, directed, stopped};
use crate::Limits;
use crate::perm::census::file::{Flaw, Format};
use crate::perm::census::{DistanceMap, fingerprint};
use crate::perm::{Options, Puzzle, Solver};
use crate::runtime::stop::Stop;

const FORMAT: Format = Format { mark: b"fewest table\r\n\0\0", version: 1 };

#[derive(Serialize, Deserialize)]
struct TableHeader {
    definition: String,
    rules: Options,
    table: TableOptions,
    counts: Vec<u64>,
    complete: bool,
    puzzle: u64,
    encoding: u64,
}

impl DistanceTable {
    /// Writes the table with its puzzle and rules. A file that is there is replaced only once the
    /// new one is whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), TableError> {
        let header = TableHeader {
            definition: self.puzzle().definition(),
            rules: self.solver.options.clone(),
            table: self.options.clone(),
            counts: self.counts().to_vec(),
            complete: self.is_complete(),
            puzzle: fingerprint(self.solver.space()),
            encoding: self.distances.encoding(),
        };
        let content = |out: &mut dyn io::Write| {
            writeln!(out, "{}", serde_json::to_string(&header)?)?;
            self.distances.save(out)
        };
        let path = path.as_ref();
        let failed = |error: io::Error| TableError::File {
            verb: "write",
            path: path.into(),
            reason: error.to_string(),
        };
        FORMAT.replace(path, content, || Ok(true)).map_err(failed)
    }

    /// Reads what [`save`](Self::save) wrote, on any machine.
    pub fn load(path: impl AsRef<Path>, limits: &Limits) -> Result<Self, TableError> {
        let path = path.as_ref().to_owned();
        Self::read(&path, limits).map_err(|flaw| match flaw {
            Flaw::Foreign => TableError::NotATable { path },
            Flaw::OtherVersion => TableError::OtherVersion { path },
            Flaw::Damaged => TableError::Damaged { path },
            Flaw::Unreadable(error) => match error.downcast::<Stop>() {
                Ok(stop) => stopped(stop),
                Err(error) => TableError::File { verb: "read", path, reason: error.to_string() },
            },
        })
    }

    fn read(path: &Path, limits: &Limits) -> Result<Self, Flaw> {
        let (mut content, mut line) = (FORMAT.open(path)?, String::new());
        content.read_line(&mut line)?;
        let header: TableHeader = serde_json::from_str(&line).map_err(|_| Flaw::Damaged)?;
        let solver = Puzzle::from_definition(&header.definition)
            .and_then(|puzzle| Solver::unsplit(&puzzle, &header.rules));
        let solver = solver.ok().filter(|solver| fingerprint(solver.space()) == header.puzzle);
        let (solver, options) = (solver.ok_or(Flaw::OtherVersion)?, header.table);
        let (space, facts) =
            (directed(solver.space(), &options), (header.counts, header.complete, header.encoding));
        let distances = DistanceMap::load(&space, facts, &mut content, &limits.watch())?;
        Ok(Self { solver, options, distances })
    }
}
