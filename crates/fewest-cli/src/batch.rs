//! Questions in, answers out: in input order, as they are ready, in constant memory.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use fewest::Limits;
use fewest::text::{self, Line, Lines};

use crate::common::{Common, interrupt};
use crate::reply::{self, Exit, Failure, Reply};

/// How far the threads may run ahead of the oldest unanswered question.
const WINDOW: usize = 4096;

static WAITING_FOR_INPUT: AtomicUsize = AtomicUsize::new(0);
static ANSWERING: AtomicUsize = AtomicUsize::new(0);

/// Whether there may be bounds worth waiting for after Ctrl-C.
pub fn is_busy() -> bool {
    ANSWERING.load(Relaxed) > 0 || WAITING_FOR_INPUT.load(Relaxed) == 0
}

/// A question, or the reason why it could not be read.
pub struct Question<Q> {
    /// Where it starts in a batch; `None` on the command line.
    pub line: Option<usize>,
    pub value: Result<Q, Failure>,
}

/// How a batch uses the threads.
#[derive(Clone, Copy)]
pub enum Spread {
    /// One question at a time, with all the threads and memory.
    Within,
    /// A question on each thread, with one thread and its share of the memory.
    Across,
    /// A question on each thread, with the full limits: a shared engine keeps to them itself.
    Shared,
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Lines<'static>, Failure> {
    let source: Box<dyn Read + Send> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        let cannot = |error| Failure::new(format!("cannot read {}: {error}", path.display()));
        Box::new(File::open(path).map_err(cannot)?)
    };
    Ok(Lines::new(source))
}

/// The questions of a file that has one a line. Blank lines, `#` and `//` comments and a title
/// are passed over; `is_data` is that of [`text::is_title`].
pub fn line_questions<Q>(
    lines: impl Iterator<Item = io::Result<Line>>,
    read: impl Fn(&str) -> Result<Q, Failure>,
    is_data: impl Fn(&str) -> bool,
) -> impl Iterator<Item = Question<Q>> {
    let mut first = true;
    lines.filter_map(move |line| {
        let line = match line {
            Ok(line) => line,
            Err(error) => return Some(Question { line: None, value: Err(error.into()) }),
        };
        let text = line.text.split("//").next().unwrap_or_default();
        let text = text.split('#').next().unwrap_or_default().trim();
        if text.trim_matches([',', ';', '\t', ' ']).is_empty() {
            return None;
        }
        let value = read(text);
        if std::mem::take(&mut first) && value.is_err() && text::is_title(text, &is_data) {
            note_title(line.number);
            return None;
        }
        Some(Question { line: Some(line.number), value })
    })
}

/// Says that a line was passed over, so that no question is ever lost in silence.
pub fn note_title(line: usize) {
    reply::warn(&format!("note: line {line} is read as a title"));
}

/// Answers the one question of the command line.
pub fn answer_one<R: Reply>(common: &Common, reply: Result<R, Failure>) -> Result<Exit, Failure> {
    render(common.json, None, reply).send()
}

/// Answers every question. A bad one is reported with its line, and the rest go on.
pub fn answer_all<Q, R: Reply>(
    common: &Common,
    limits: &Limits,
    spread: Spread,
    questions: impl Iterator<Item = Question<Q>> + Send,
    answer: impl Fn(Q, &Limits) -> Result<R, Failure> + Sync,
) -> Result<Exit, Failure> {
    let (workers, limits) = share_out(limits, spread);
    let intake = Mutex::new(questions.fuse().enumerate());
    let outlet = Outlet::default();
    let work = || {
        while !interrupt().is_cancelled() {
            let next = counted(&WAITING_FOR_INPUT, || lock(&intake).next());
            let Some((index, Question { line, value })) = next else { break };
            let open = counted(&ANSWERING, || {
                let reply = value.and_then(|question| answer(question, &limits));
                match reply {
                    Ok(reply) if common.json && workers == 1 => outlet.stream(&reply),
                    reply => outlet.deliver(index, render(common.json, line, reply)),
                }
            });
            if !open {
                break;
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..workers {
            // A refused thread only leaves more for the others.
            let _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let order = outlet.order.into_inner().unwrap_or_else(PoisonError::into_inner);
    match (order.failure, order.exit) {
        (Some(failure), _) => Err(failure),
        (None, exit) if interrupt().is_cancelled() => {
            Ok(exit.unwrap_or(Exit::Limit).max(Exit::Limit))
        }
        (None, Some(exit)) => Ok(exit),
        (None, None) => {
            let name = common.input.as_deref().filter(|path| *path != Path::new("-"));
            let name = name.map_or("the input".into(), Path::to_string_lossy);
            let empty = Failure::new(format!("{name} is empty: it holds no question"));
            render_failure(common.json, empty).send()
        }
    }
}

fn share_out(limits: &Limits, spread: Spread) -> (usize, Limits) {
    /// Each share has to hold the allowance that an engine leaves for the program.
    const LEAST_SHARE: u64 = 32 << 20;
    match spread {
        Spread::Within => (1, limits.clone()),
        Spread::Shared => (limits.threads(), limits.clone()),
        Spread::Across => {
            let workers = (limits.memory() / LEAST_SHARE).clamp(1, limits.threads() as u64);
            (
                workers as usize,
                limits.clone().with_threads(1).with_memory(limits.memory() / workers),
            )
        }
    }
}

fn counted<T>(counter: &AtomicUsize, action: impl FnOnce() -> T) -> T {
    counter.fetch_add(1, Relaxed);
    let result = action();
    counter.fetch_sub(1, Relaxed);
    result
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Rendered {
    text: String,
    to_stderr: bool,
    exit: Exit,
}

impl Rendered {
    fn send(self) -> Result<Exit, Failure> {
        if self.to_stderr {
            reply::warn(&self.text);
        } else {
            reply::print(self.text.as_bytes())?;
        }
        Ok(self.exit)
    }
}

fn render<R: Reply>(json: bool, line: Option<usize>, reply: Result<R, Failure>) -> Rendered {
    match reply {
        Ok(reply) => {
            let mut text = String::new();
            if json {
                text = json_line(&reply);
            } else {
                reply.write_text(&mut text);
            }
            Rendered { text, to_stderr: false, exit: reply.exit() }
        }
        Err(failure) => render_failure(json, Failure { line: failure.line.or(line), ..failure }),
    }
}

fn render_failure(json: bool, failure: Failure) -> Rendered {
    let text = if json { json_line(&failure) } else { format!("error: {failure}") };
    Rendered { text, to_stderr: !json, exit: Exit::BadInput }
}

fn json_line(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("answers have only string keys") + "\n"
}

/// Puts answers back into input order.
#[derive(Default)]
struct Outlet {
    order: Mutex<Order>,
    advanced: Condvar,
}

#[derive(Default)]
struct Order {
    next: usize,
    early: BTreeMap<usize, Rendered>,
    exit: Option<Exit>,
    failure: Option<Failure>,
}

impl Order {
    fn record(&mut self, sent: Result<Exit, Failure>) {
        self.next += 1;
        match sent {
            Ok(exit) => self.exit = self.exit.max(Some(exit)),
            Err(failure) => self.failure = Some(failure),
        }
    }
}

impl Outlet {
    /// As [`deliver`](Self::deliver), for the only worker, whose answers need not wait.
    fn stream(&self, reply: &impl Reply) -> bool {
        let mut order = lock(&self.order);
        order.record(reply::print_json(reply).map(|()| reply.exit()));
        order.failure.is_none()
    }

    /// Returns false once the output has failed.
    fn deliver(&self, index: usize, rendered: Rendered) -> bool {
        let mut guard = lock(&self.order);
        let order = &mut *guard;
        order.early.insert(index, rendered);
        let was_full = order.early.len() > WINDOW;
        while let Some(ready) = order.early.remove(&order.next) {
            order.record(ready.send());
        }
        if was_full {
            self.advanced.notify_all();
        }
        let guard = self.advanced.wait_while(guard, |order| order.early.len() >= WINDOW);
        guard.unwrap_or_else(PoisonError::into_inner).failure.is_none()
    }
}
