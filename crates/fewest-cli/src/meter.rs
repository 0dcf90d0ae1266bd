//! The progress bar, drawn on standard error when that is a terminal.

use std::io::IsTerminal;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use fewest::{Progress, Stage};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

const STEPS: u64 = 1000;

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub fn show(progress: &Progress) {
    let on_terminal = std::io::stderr().is_terminal();
    if progress.stage == Stage::Notice {
        if let Some(note) = &progress.note {
            crate::reply::warn(&format!("note: {note}"));
        }
    } else if on_terminal {
        let mut bar = BAR.lock().unwrap_or_else(PoisonError::into_inner);
        let bar = bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} [{bar:20}] {wide_msg}");
            ProgressBar::new(STEPS)
                .with_style(style.expect("a fixed template").progress_chars("=> "))
        });
        bar.set_position((progress.fraction.unwrap_or(0.0) * STEPS as f64) as u64);
        bar.set_message(describe(progress));
    }
}

/// Takes the bar off the screen, so that other output starts on a clean line.
pub fn clear() {
    if let Some(bar) = BAR.lock().unwrap_or_else(PoisonError::into_inner).take() {
        bar.finish_and_clear();
    }
}

fn describe(progress: &Progress) -> String {
    let (doing, bound) = match progress.stage {
        Stage::Tables => ("building tables", "proved at least"),
        Stage::Count => ("counting", "distance"),
        _ => ("searching", "proved at least"),
    };
    let time_left = progress
        .seconds_left
        .filter(|&s| s >= 1.0)
        .and_then(|s| Duration::try_from_secs_f64(s).ok());
    let parts = [
        Some(doing.to_owned()),
        progress.lower_bound.map(|least| format!("{bound} {least}")),
        progress.best.map(|best| format!("best so far {best}")),
        time_left.map(|time| format!("about {} left in this step", HumanDuration(time))),
        progress.note.clone(),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
