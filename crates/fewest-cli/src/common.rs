//! The flags that every command takes.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use fewest::api::{Session, Settings};
use fewest::{Cancel, Limits};

use crate::meter;

/// Never dropped: the system frees large tables faster.
pub static SESSION: LazyLock<Session> = LazyLock::new(Session::default);

#[derive(clap::Args)]
#[command(next_help_heading = "Everywhere")]
pub struct Common {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Print a table for a spreadsheet, with a row for each answer or solution
    #[arg(long, global = true, conflicts_with = "json")]
    pub csv: bool,
    /// Answer a batch of questions from a file; - is standard input
    #[arg(long, global = true, value_name = "FILE")]
    pub input: Option<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
}

impl Common {
    /// The limits that the flags ask for, with progress shown and Ctrl-C as the cancel switch.
    /// Output that has no way to say `bounded` takes the plain ones, so that Ctrl-C simply ends it.
    pub fn limits(&self) -> Limits {
        self.settings.limits().with_cancel(interrupt().clone()).on_progress(meter::show)
    }

    /// Under a small memory cap, has freed memory go back to the system. By default glibc keeps
    /// blocks of up to 32 MB for reuse, which is faster, but they count against the cap.
    pub fn fit_allocator(&self) {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        if self.settings.memory.is_some_and(|bytes| bytes < 1 << 30) {
            // SAFETY: it sets one number of the allocator's, and no other thread runs yet.
            unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10) };
        }
    }

    /// The file of questions, unless they come from standard input.
    pub fn input_file(&self) -> Option<&Path> {
        self.input.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// For the commands that always read lines.
    pub fn input_or_stdin(&self) -> &Path {
        self.input.as_deref().unwrap_or(Path::new("-"))
    }
}

/// The switch that Ctrl-C throws. If the work has not wound up a few seconds later, the program
/// ends anyway.
pub fn interrupt() -> &'static Cancel {
    const GRACE: Duration = Duration::from_secs(5);
    static SWITCH: OnceLock<Cancel> = OnceLock::new();
    SWITCH.get_or_init(|| {
        let switch = Cancel::default();
        let thrown = switch.clone();
        // Without a handler Ctrl-C still ends the program, only without the bounds.
        let _ = ctrlc::set_handler(move || {
            thrown.cancel();
            if !SESSION.is_idle() {
                std::thread::sleep(GRACE);
            }
            // Gathered answers go out meanwhile; waiting for the lock could hang on a full pipe.
            std::thread::sleep(Duration::from_millis(20));
            std::process::exit(130);
        });
        switch
    })
}
