//! Running requests, and what is kept from one to the next.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::batch::{self, Activity};
use super::call::{Context, Input, Reply, Row, Source, row_task};
use super::commands::{Answer, Request};
use super::error::{Error, Usage};
use super::fields::Fields;
use super::table::{self, Form};
use crate::runtime::setup;
use crate::{Limits, Status};

/// Runs requests. It keeps the solver of the last one, with its tables, for the next one that has
/// the same puzzle and rules. Several threads may use it at once.
#[derive(Debug, Default)]
pub struct Session {
    /// One slot serves all the engines, so that their tables never add up past the memory cap.
    pub(super) solver: Kept,
    pub(super) puzzle: Kept,
    pub(super) activity: Activity,
}

impl Session {
    /// A session for a caller that runs a batch on each of the threads, as a worker of a cluster
    /// does. Each batch then answers one question at a time, with its share of the limits.
    pub fn one_lane() -> Self {
        let mut session = Self::default();
        session.activity.is_one_lane = true;
        session
    }

    /// Answers the request's own question. Of a series, such as scrambles, it gives the first.
    pub fn run(&self, request: &Request, limits: &Limits) -> Result<Answer, Error> {
        self.run_on(request, Source::Input(Input::Own), limits)
    }

    /// Answers every question of `input`, on all the threads that `limits` allow.
    ///
    /// `deliver` gets the replies in input order, each as soon as it is ready, and returns whether
    /// to go on. A bad question spoils only its own reply; the error returned is one that no
    /// question survives. Notes, such as that a line was passed over, go to the progress listener.
    pub fn run_batch(
        &self,
        request: &Request,
        input: Input,
        limits: &Limits,
        deliver: &mut (dyn FnMut(Reply) -> bool + Send),
    ) -> Result<(), Error> {
        let is_file = matches!(input, Input::File(_));
        let source = match input {
            Input::File(lines) | Input::Stream(lines) => match table::open(lines, request, limits)?
            {
                Form::Plain(lines) if is_file => Source::Input(Input::File(lines)),
                Form::Plain(lines) => Source::Input(Input::Stream(lines)),
                Form::Table { rows, has_flags: false } => Source::Table(rows, is_file),
                // The request need not be whole without the rows' flags.
                Form::Table { rows, has_flags: true } => {
                    let tasks = &mut rows.map(|row| row_task(row, |row| row));
                    let (fields, spread) = (request.fields(), request.spread_of_rows());
                    let work = |row, limits: &Limits| self.run_row(request, &fields, row, limits);
                    batch::run(tasks, spread, limits, &self.activity, &work, deliver);
                    return Ok(());
                }
            },
            input => Source::Input(input),
        };
        self.dispatch(request, source, limits, deliver)
    }

    /// Whether a batch is only waiting for input, so that stopping now would lose nothing.
    pub fn is_idle(&self) -> bool {
        self.activity.is_idle()
    }

    /// Answers a row under its own flags, and for the rest the request's `fields`.
    pub(super) fn run_row(
        &self,
        request: &Request,
        fields: &Fields,
        mut row: Row,
        limits: &Limits,
    ) -> Result<Answer, Error> {
        let mut limits = limits.clone();
        if let Some(seconds) = row.flags.remove("time_limit") {
            let limit = seconds.as_f64().and_then(|s| Duration::try_from_secs_f64(s).ok());
            let (name, reason) = ("time_limit".into(), "expected a number of seconds".into());
            limits = limits.with_time_limit(limit.ok_or(Usage::BadValue { name, reason })?);
        }
        let mut fields = fields.clone();
        fields.extend(row.flags);
        let request = Request::from_fields(request.command(), fields)?;
        self.run_on(&request, Source::Cells(&row.question), &limits)
    }

    fn dispatch(
        &self,
        request: &Request,
        source: Source,
        limits: &Limits,
        deliver: &mut (dyn FnMut(Reply) -> bool + Send),
    ) -> Result<(), Error> {
        // Whoever passes rows counts on a reply for each, or an error.
        let may_reply_once = !matches!(source, Source::Input(Input::Rows(_)));
        let context = Context { session: self, request, source, limits, deliver };
        match setup::within(limits, || request.dispatch(context)) {
            Err(error) if error.is_stop() && may_reply_once => {
                let stopped = Stopped { status: Status::Bounded, reason: error.message };
                deliver(Reply { line: None, id: None, answer: Ok(Answer::Stopped(stopped)) });
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn run_on(&self, request: &Request, source: Source, limits: &Limits) -> Result<Answer, Error> {
        let mut first = None;
        let deliver = &mut |reply: Reply| {
            first = Some(reply.answer);
            false
        };
        self.dispatch(request, source, limits, deliver)?;
        first.unwrap_or_else(|| Err(Usage::NoAnswer.into()))
    }
}

/// The answer of a command that a limit stopped while its puzzle was set up.
#[derive(Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Stopped {
    /// Always `bounded`.
    pub status: Status,
    /// Which limit.
    pub reason: String,
}

/// The value that was made last, with the key that it was made for.
#[derive(Debug, Default)]
pub(super) struct Kept(Mutex<Option<Box<dyn Any + Send>>>);

impl Kept {
    pub(super) fn get<K, V>(
        &self,
        key: &K,
        make: impl FnOnce() -> Result<V, Error>,
    ) -> Result<Arc<V>, Error>
    where
        K: Clone + PartialEq + Send + 'static,
        V: Send + Sync + 'static,
    {
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let last = slot.as_ref().and_then(|kept| kept.downcast_ref::<(K, Arc<V>)>());
        if let Some((_, value)) = last.filter(|(made_for, _)| made_for == key) {
            return Ok(value.clone());
        }
        // The old tables go first.
        *slot = None;
        let value = Arc::new(make()?);
        *slot = Some(Box::new((key.clone(), value.clone())));
        Ok(value)
    }
}
