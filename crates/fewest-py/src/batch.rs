//! Many questions on several threads, with the answers in order.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fewest::{Cancel, Limits};
use serde::Serialize;

use crate::fault::{Fault, guard};
use crate::wait::{STACK_BYTES, WindUp};

/// Each share has to hold the allowance that an engine leaves for the program.
const LEAST_SHARE: u64 = 32 << 20;

type Answerer = dyn Fn(&str, &Limits) -> Result<String, Fault> + Send + Sync;

/// A command with its options, ready to turn the text of a question into the JSON of its answer.
pub struct Job {
    pub answer: Box<Answerer>,
    pub spread: Spread,
    pub wind_up: WindUp,
}

/// How a batch uses the threads.
#[derive(Clone, Copy)]
pub enum Spread {
    /// A question on each thread, with one thread and its share of the memory.
    Across,
    /// A question on each thread, with the full limits: a shared engine keeps to them itself.
    Shared,
    /// One question at a time, since side by side they would spend each other's time.
    Within,
}

impl Job {
    pub fn new<T: Serialize>(
        spread: Spread,
        answer: impl Fn(&str, &Limits) -> Result<T, Fault> + Send + Sync + 'static,
    ) -> Self {
        let answer =
            Box::new(move |question: &str, limits: &Limits| json(&answer(question, limits)?));
        Self { answer, spread, wind_up: WindUp::Briefly }
    }
}

pub fn json(value: &impl Serialize) -> Result<String, Fault> {
    serde_json::to_string(value).map_err(|error| Fault::Internal(error.to_string()))
}

#[derive(Serialize)]
#[serde(tag = "status", rename = "error")]
struct Failure {
    message: String,
    line: usize,
}

pub struct Batch {
    /// The text of each question, or why it has none.
    pub questions: Vec<Result<String, String>>,
    /// The number of the first question.
    pub first_line: usize,
    /// Whether the caller runs a batch on each of the threads, as a Dask worker does.
    pub is_one_lane: bool,
}

impl Batch {
    /// One JSON object for each question, unless cancelled. A fault spoils only its own answer.
    pub fn answer(
        &self,
        job: &Job,
        limits: &Limits,
        cancel: &Cancel,
        done: &AtomicUsize,
    ) -> Result<Vec<String>, Fault> {
        let (lanes, limits) = self.share_out(job.spread, limits);
        let next = AtomicUsize::new(0);
        let work = || {
            let mut answers = Vec::new();
            while !cancel.is_cancelled() {
                let index = next.fetch_add(1, Relaxed);
                let Some(question) = self.questions.get(index) else { break };
                let answer = match question {
                    Ok(text) => guard(|| (job.answer)(text, &limits)).map_err(Fault::message),
                    Err(message) => Err(message.clone()),
                };
                let line = self.first_line + index;
                answers.push((index, answer.or_else(|message| json(&Failure { message, line }))?));
                done.fetch_add(1, Relaxed);
            }
            Ok::<_, Fault>(answers)
        };
        let mut answers = std::thread::scope(|scope| {
            let thread = || std::thread::Builder::new().stack_size(STACK_BYTES);
            // A refused thread only leaves more for the others.
            let others: Vec<_> =
                (1..lanes).map_while(|_| thread().spawn_scoped(scope, work).ok()).collect();
            let mut answers = work()?;
            for other in others {
                answers.extend(other.join().unwrap_or_else(|p| std::panic::resume_unwind(p))?);
            }
            Ok::<_, Fault>(answers)
        })?;
        // The stable sort merges the threads' runs, which are in order already.
        answers.sort_by_key(|&(index, _)| index);
        Ok(answers.into_iter().map(|(_, answer)| answer).collect())
    }

    /// The number of questions to answer at once, and the limits of each.
    fn share_out(&self, spread: Spread, limits: &Limits) -> (usize, Limits) {
        let threads = limits.threads();
        let alone = |lanes| limits.clone().with_threads(1).with_memory(limits.memory() / lanes);
        match (spread, self.is_one_lane) {
            (Spread::Across, true) => (1, alone(threads as u64)),
            (Spread::Within, true) => (1, alone(1)),
            (Spread::Shared, true) | (Spread::Within, false) => (1, limits.clone()),
            _ if self.questions.len() <= 1 => (1, limits.clone()),
            (Spread::Shared, false) => (threads, limits.clone()),
            (Spread::Across, false) => {
                let lanes = (limits.memory() / LEAST_SHARE).clamp(1, threads as u64);
                (lanes as usize, alone(lanes))
            }
        }
    }
}
