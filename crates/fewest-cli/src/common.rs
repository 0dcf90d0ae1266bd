//! The flags that every command takes.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use fewest::{Cancel, Limits};

use crate::meter;

const LEAST_MEMORY: u64 = 16 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Everywhere")]
pub struct Common {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Answer a batch of questions from a file; - is standard input
    #[arg(long, global = true, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Cap on the whole process, such as 512M or 2G [default: 3/4 of what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = memory)]
    memory: Option<u64>,
    /// Time allowed for each question
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Neither read nor write stored tables (FEWEST_CACHE names their folder)
    #[arg(long, global = true)]
    pub no_cache: bool,
}

impl Common {
    /// The limits that the flags ask for, with progress shown and Ctrl-C as the cancel switch.
    pub fn limits(&self) -> Limits {
        self.quiet_limits().with_cancel(interrupt().clone()).on_progress(meter::show)
    }

    /// The same for output that has no way to say `bounded`: Ctrl-C simply ends the program.
    pub fn quiet_limits(&self) -> Limits {
        let mut limits = Limits::default();
        if let Some(threads) = self.threads {
            limits = limits.with_threads(threads.into());
        }
        if let Some(bytes) = self.memory {
            limits = limits.with_memory(bytes);
        }
        if let Some(limit) = self.time_limit {
            limits = limits.with_time_limit(limit);
        }
        limits
    }
}

/// The switch that Ctrl-C throws. If the work has not wound up a few seconds later, because it
/// is waiting for input perhaps, the program ends anyway.
pub fn interrupt() -> &'static Cancel {
    const GRACE: Duration = Duration::from_secs(5);
    static SWITCH: OnceLock<Cancel> = OnceLock::new();
    SWITCH.get_or_init(|| {
        let switch = Cancel::default();
        let thrown = switch.clone();
        // Without a handler Ctrl-C still ends the program, only without the bounds.
        let _ = ctrlc::set_handler(move || {
            thrown.cancel();
            if crate::batch::is_busy() {
                std::thread::sleep(GRACE);
            }
            std::process::exit(130);
        });
        switch
    })
}

fn memory(text: &str) -> Result<u64, String> {
    match fewest::parse_size(text) {
        Ok(bytes) if bytes >= LEAST_MEMORY => Ok(bytes),
        Ok(_) => Err("the least is 16M; a size needs its unit, as in 512M".into()),
        Err(error) => Err(error.to_string()),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = fewest::text::clean(text).trim().trim_end_matches('s').parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("give a number of seconds, such as 10 or 0.5")
}
