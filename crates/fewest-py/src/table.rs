//! A table of distances. Arrays come in as buffers, and go out as the bytes of 32-bit integers.

use std::path::PathBuf;
use std::sync::Arc;

use fewest::api::Settings;
use fewest::perm::DistanceTable;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;

use crate::call::Call;
use crate::fault::{Fault, guard, json};
use crate::puzzle::Puzzle;
use crate::session::{Session, solver};
use crate::wait::{WindUp, wait_quietly};

/// The distance of every state of a puzzle.
#[pyclass(frozen, module = "fewest._native")]
pub struct Table(Arc<DistanceTable>);

#[pymethods]
impl Table {
    #[new]
    fn new(
        py: Python<'_>,
        session: &Session,
        rules: String,
        options: String,
        settings: &str,
        listener: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let session = session.0.clone();
        Call::run(py, settings, WindUp::Briefly, listener, move |call| {
            let options = serde_json::from_str(&options)?;
            Ok(Self(solver(&session, &rules)?.distance_table(&options, &call.limits)?.into()))
        })
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf, settings: &str) -> PyResult<Self> {
        Call::run(py, settings, WindUp::Briefly, None, move |call| {
            Ok(Self(DistanceTable::load(path, &call.limits)?.into()))
        })
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let table = self.0.clone();
        wait_quietly(py, move || Ok(table.save(path)?))
    }

    fn puzzle(&self) -> Puzzle {
        Puzzle(self.0.puzzle().clone())
    }

    /// The JSON of its counts, whether it is complete, and its bytes.
    fn describe(&self) -> Result<String, Fault> {
        json(&(self.0.counts(), self.0.is_complete(), self.0.bytes()))
    }

    fn distance(&self, position: &str) -> Result<Option<usize>, Fault> {
        guard(|| Ok(self.0.distance(&self.0.puzzle().position(position)?)?))
    }

    fn distances(
        &self,
        py: Python<'_>,
        rows: PyBuffer<i64>,
        width: usize,
        settings: &str,
    ) -> PyResult<Vec<u8>> {
        // No puzzle has this label, so the row is refused like any other bad one.
        let narrow = |number: i64| number.try_into().unwrap_or(i32::MIN);
        let rows: Vec<_> = rows.to_vec(py)?.into_iter().map(narrow).collect();
        let label = || {
            let limits = serde_json::from_str::<Settings>(settings)?.limits();
            Ok(bytes(self.0.distances(&rows, width, &limits)?))
        };
        Ok(py.detach(|| guard(label))?)
    }

    /// The rows, and their width.
    fn sample(
        &self,
        py: Python<'_>,
        distance: usize,
        count: usize,
        seed: u64,
    ) -> PyResult<(Vec<u8>, usize)> {
        let table = self.0.clone();
        wait_quietly(py, move || {
            let positions = table.sample(distance, count, seed);
            let rows = positions.iter().flat_map(|position| table.row(position)).collect();
            Ok((bytes(rows), table.row(&table.puzzle().solved()).len()))
        })
    }
}

fn bytes(numbers: Vec<i32>) -> Vec<u8> {
    numbers.into_iter().map(i32::to_ne_bytes).collect::<Vec<_>>().into_flattened()
}
