//! The resources that a question may use, and the watch that engines keep on them.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use super::stop::Stop;
use crate::{Progress, Stage};

/// Left out of the memory cap for code, stacks, input and output.
const RESERVED_BYTES: u64 = 12 << 20;
/// Tables this small fit in what is reserved.
const ALWAYS_FITS: f64 = (4 << 20) as f64;
const MAX_THREADS: usize = 1024;
const REPORT_EVERY_MS: u64 = 100;

/// A switch that stops a computation from another thread. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Asks every computation that holds this switch to end with what it has proved.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

type Listener = Arc<dyn Fn(&Progress) + Send + Sync>;

/// What one question may use. A limit that is reached gives a `bounded` answer, never a wrong one.
///
/// The default is all cores, three quarters of the free memory, no time limit and no stored tables.
///
/// ```
/// let limits = fewest::Limits::default().with_threads(1).with_memory(256 << 20);
/// assert_eq!(limits.threads(), 1);
/// ```
#[derive(Clone, Default)]
pub struct Limits {
    // The machine is only asked when an engine needs to know: small questions start faster.
    threads: Option<usize>,
    memory: Option<u64>,
    time_limit: Option<Duration>,
    cache: Option<PathBuf>,
    cancel: Cancel,
    listener: Option<Listener>,
}

impl Limits {
    /// Uses at most this many threads (from 1 to 1,024).
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads.clamp(1, MAX_THREADS));
        self
    }

    /// Keeps the whole process within this many bytes, of which 12 MiB are left for the program.
    #[must_use]
    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Gives each question this long.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// Reads and writes stored tables in this folder.
    #[must_use]
    pub fn with_cache(mut self, folder: impl Into<PathBuf>) -> Self {
        self.cache = Some(folder.into());
        self
    }

    /// Stops when this switch is thrown.
    #[must_use]
    pub fn with_cancel(mut self, cancel: Cancel) -> Self {
        self.cancel = cancel;
        self
    }

    /// Calls `listener` about ten times a second during long work, from any thread.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// The number of threads allowed.
    pub fn threads(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        self.threads.unwrap_or_else(|| {
            *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
        })
    }

    /// The memory cap in bytes.
    pub fn memory(&self) -> u64 {
        static FREE: OnceLock<u64> = OnceLock::new();
        self.memory.unwrap_or_else(|| *FREE.get_or_init(|| super::free_memory::bytes() / 4 * 3))
    }

    /// The time allowed for each question.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    /// The folder of stored tables.
    pub fn cache(&self) -> Option<&Path> {
        self.cache.as_deref()
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Starts the clock of one question.
    pub(crate) fn watch(&self) -> Watch<'_> {
        Watch {
            limits: self,
            started: Instant::now(),
            next_report_ms: AtomicU64::new(REPORT_EVERY_MS),
            has_unstored: AtomicBool::new(false),
        }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("threads", &self.threads)
            .field("memory", &self.memory)
            .field("time_limit", &self.time_limit)
            .field("cache", &self.cache)
            .finish_non_exhaustive()
    }
}

/// The limits of one running question, shared by its threads.
pub(crate) struct Watch<'a> {
    pub(crate) limits: &'a Limits,
    started: Instant,
    next_report_ms: AtomicU64,
    /// Whether a table was built and could not be stored.
    pub(crate) has_unstored: AtomicBool,
}

impl Watch<'_> {
    /// Fails when it is time to stop. It reads the clock, so hot loops ask only every few thousand
    /// steps.
    pub(crate) fn poll(&self) -> Result<(), Stop> {
        if self.limits.cancel.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.limits.time_limit.is_some_and(|limit| self.elapsed() >= limit) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// The limit that ended some work which only a limit can end.
    pub(crate) fn why_stopped(&self) -> Stop {
        self.poll().err().unwrap_or(Stop::Memory)
    }

    /// Whether [`poll`](Self::poll) fails.
    pub(crate) fn expired(&self) -> bool {
        self.poll().is_err()
    }

    /// Fails unless tables of this size fit. It is a float so that products cannot overflow.
    pub(crate) fn fits(&self, bytes: f64) -> Result<(), Stop> {
        // Asking the machine for its free memory takes longer than answering a small question.
        let fits = bytes <= ALWAYS_FITS || bytes <= self.table_bytes() as f64;
        if fits { Ok(()) } else { Err(Stop::Memory) }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The bytes that the engine's own tables may take in all.
    pub(crate) fn table_bytes(&self) -> usize {
        let cap = self.limits.memory();
        let bytes = cap.saturating_sub(RESERVED_BYTES).max(cap / 8);
        usize::try_from(bytes).unwrap_or(usize::MAX)
    }

    /// Passes a report on, unless one went out a moment ago.
    pub(crate) fn report(&self, progress: impl FnOnce() -> Progress) {
        let Some(listener) = &self.limits.listener else {
            return;
        };
        let now = self.elapsed().as_millis() as u64;
        let next = |due| (now >= due).then_some(now + REPORT_EVERY_MS);
        if self.next_report_ms.fetch_update(Relaxed, Relaxed, next).is_ok() {
            listener(&progress());
        }
    }

    /// Tells the user something once, at once.
    pub(crate) fn notice(&self, note: String) {
        if let Some(listener) = &self.limits.listener {
            listener(&Progress { note: Some(note), ..Progress::new(Stage::Notice) });
        }
    }
}

/// Text that [`parse_size`] cannot read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a size; write it like 512M or 2.5G")]
pub struct BadSize(String);

/// Reads a size such as `512M` or `2.5GB` as bytes. Units are powers of 1,024.
///
/// ```
/// assert_eq!(fewest::parse_size("1.5 GiB"), Ok(3 << 29));
/// assert!(fewest::parse_size("-1M").is_err());
/// ```
pub fn parse_size(text: &str) -> Result<u64, BadSize> {
    let bytes = parse_size::Config::new().with_binary().parse_size(crate::text::clean(text).trim());
    bytes.ok().filter(|&bytes| bytes > 0).ok_or_else(|| BadSize(text.to_owned()))
}
