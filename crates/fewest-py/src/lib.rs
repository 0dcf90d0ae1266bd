//! The native module `fewest._native`, under the typed package in `python/fewest`.
//!
//! The seam is text. Options go in as JSON, questions as the strings that the program reads, and
//! answers come out as the program's JSON. So both show the same fields, a batch makes one Python
//! object for each answer, and all that a Dask worker needs is a few strings.

mod batch;
mod cards;
mod column;
mod engine;
mod fault;
mod lights;
mod perm;
mod wait;

/// The engines of fewest. This module is private: use `fewest.perm`, `.lights` and `.cards`.
#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::column::column;
    #[pymodule_export]
    use crate::engine::Engine;
    use crate::fault::{Fault, guard};
    #[pymodule_export]
    use crate::perm::Puzzle;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `fewest` program on a command line, and returns its exit status.
    #[pyfunction]
    fn run_program(py: Python<'_>, command_line: Vec<OsString>) -> Result<u8, Fault> {
        let status = py.detach(|| guard(|| Ok(fewest_cli::run(command_line))));
        // Only a Rust `main` flushes at exit. With the pipe closed there is no one left to tell.
        let _ = std::io::stdout().flush();
        status
    }

    /// The bytes of a size such as `512M`.
    #[pyfunction]
    fn parse_size(text: &str) -> Result<u64, Fault> {
        guard(|| Ok(fewest::parse_size(text)?))
    }

    /// The text of a file, read as the program reads it.
    #[pyfunction]
    fn read_text(py: Python<'_>, path: PathBuf) -> Result<String, Fault> {
        let cannot = |error| Fault::Input(format!("cannot read {}: {error}", path.display()));
        let read = || std::fs::File::open(&path).and_then(fewest::text::read_all).map_err(cannot);
        py.detach(|| guard(read))
    }

    /// The built-in puzzles, as JSON.
    #[pyfunction]
    fn built_ins() -> Result<String, Fault> {
        crate::batch::json(&fewest::perm::built_ins())
    }
}
