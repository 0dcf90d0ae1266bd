//! The one class through which every question is asked.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use fewest::{Cancel, Limits, Progress, Stage};
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde::Deserialize;

use crate::batch::{Batch, Job, Spread, json};
use crate::fault::{Fault, guard};
use crate::wait::{wait_for, wait_quietly};
use crate::{cards, lights, perm};

/// Makes a job of a command's JSON.
pub type Commands = Box<dyn Fn(&str, &Call) -> Result<Job, Fault> + Send + Sync>;

/// An engine under fixed rules, with the tables that it has built.
#[pyclass(frozen, module = "fewest._native")]
pub struct Engine(Commands);

#[pymethods]
impl Engine {
    #[staticmethod]
    fn perm(py: Python<'_>, puzzle: &perm::Puzzle, rules: String) -> PyResult<Self> {
        let puzzle = puzzle.clone();
        wait_quietly(py, move || perm::commands(&puzzle, &rules)).map(Self)
    }

    #[staticmethod]
    fn lights(py: Python<'_>, rules: &str) -> Result<Self, Fault> {
        py.detach(|| guard(|| lights::commands(rules))).map(Self)
    }

    #[staticmethod]
    fn cards(rules: &str) -> Result<Self, Fault> {
        guard(|| cards::commands(rules)).map(Self)
    }

    /// An engine that panics on any question but the empty one, for the tests of the guard.
    #[staticmethod]
    fn faulty() -> Self {
        Self(Box::new(|_, _| {
            Ok(Job::new(Spread::Across, |question, _| {
                assert!(question.is_empty(), "{question}");
                Ok(())
            }))
        }))
    }

    /// The JSON of the answer to one question.
    fn ask(
        &self,
        py: Python<'_>,
        command: &str,
        question: &Bound<'_, PyString>,
        settings: &str,
        listener: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<String> {
        let (call, job) = self.prepare(command, settings)?;
        let (question, limits) = (question.to_string_lossy().into_owned(), call.limits.clone());
        let work = move || (job.answer)(&question, &limits);
        wait_for(py, &call.cancel, job.wind_up, work, || call.tell(listener))
    }

    /// The JSON of the answer to each question. One that is not a string is the error that
    /// stands in its place.
    fn ask_many(
        &self,
        py: Python<'_>,
        command: &str,
        questions: Vec<Bound<'_, PyAny>>,
        first_line: usize,
        settings: &str,
        listener: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Vec<String>> {
        let (call, job) = self.prepare(command, settings)?;
        let text = |question: &Bound<'_, PyAny>| match question.cast::<PyString>() {
            Ok(text) => Ok(text.to_string_lossy().into_owned()),
            Err(_) => Err(question.to_string()),
        };
        let questions = questions.iter().map(text).collect();
        let batch = Batch { questions, first_line, is_one_lane: call.is_one_lane };
        let (shared, wind_up) = (call.clone(), job.wind_up);
        let work = move || batch.answer(&job, &shared.limits, &shared.cancel, &shared.done);
        wait_for(py, &call.cancel, wind_up, work, || call.tell(listener))
    }
}

impl Engine {
    fn prepare(&self, command: &str, settings: &str) -> Result<(Arc<Call>, Job), Fault> {
        guard(|| {
            let call = Call::new(&serde_json::from_str(settings)?);
            let job = (self.0)(command, &call)?;
            Ok((Arc::new(call), job))
        })
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    threads: Option<usize>,
    memory: Option<u64>,
    time_limit: Option<f64>,
    no_cache: bool,
    one_lane: bool,
}

/// What the working threads share with the waiting one.
pub struct Call {
    pub limits: Limits,
    pub cancel: Cancel,
    is_one_lane: bool,
    done: AtomicUsize,
    /// The latest report that is not yet passed on. A notice is never replaced.
    news: Arc<Mutex<Option<Progress>>>,
}

impl Call {
    fn new(settings: &Settings) -> Self {
        let (cancel, news) = (Cancel::default(), Arc::<Mutex<Option<Progress>>>::default());
        let inbox = news.clone();
        let mut limits = Limits::default().with_cancel(cancel.clone()).on_progress(move |report| {
            let mut slot = inbox.lock().unwrap_or_else(PoisonError::into_inner);
            if slot.as_ref().is_none_or(|waiting| waiting.stage != Stage::Notice) {
                *slot = Some(report.clone());
            }
        });
        if let Some(threads) = settings.threads {
            limits = limits.with_threads(threads);
        }
        if let Some(bytes) = settings.memory {
            limits = limits.with_memory(bytes);
        }
        // A time too long to hold is no limit.
        if let Some(Ok(limit)) = settings.time_limit.map(Duration::try_from_secs_f64) {
            limits = limits.with_time_limit(limit);
        }
        if let Some(folder) =
            (!settings.no_cache).then(fewest::perm::cache::default_folder).flatten()
        {
            limits = limits.with_cache(folder);
        }
        Self { limits, cancel, is_one_lane: settings.one_lane, done: AtomicUsize::new(0), news }
    }

    /// Calls the listener with the number of questions answered, and the JSON of any new report.
    fn tell(&self, listener: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        let Some(listener) = listener else { return Ok(()) };
        let report = self.news.lock().unwrap_or_else(PoisonError::into_inner).take();
        let report = report.as_ref().map(json).transpose()?;
        listener.call1((self.done.load(Relaxed), report)).map(drop)
    }
}
