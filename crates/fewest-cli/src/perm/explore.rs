//! `fewest perm explore`.

use std::fmt::Write;
use std::path::PathBuf;

use fewest::perm::{Census, ExploreOptions};
use serde::Serialize;

use super::PuzzleArguments;
use crate::batch;
use crate::common::Common;
use crate::reply::{Exit, Failure, Reply};

const EXAMPLES: &str = "\
Examples:
  fewest perm explore magic-squares
  fewest perm explore 2x2x2 --metric qtm --antipodes 3 --plot growth.svg
  fewest perm explore 3x3x3 --max-depth 5
  fewest perm explore pancake:13 --checkpoint pancake13.ckpt";

/// The characters in the longest bar.
const BAR_WIDTH: u128 = 40;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArguments,
    /// Count no further than this distance
    #[arg(long, value_name = "N")]
    max_depth: Option<usize>,
    /// List up to N of the hardest positions, as `solve --reach` reads them
    #[arg(long, value_name = "N")]
    antipodes: Option<usize>,
    /// Draw the counts as a bar chart
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Save the count here as it goes, and resume from here
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

pub fn run(arguments: Arguments, common: &Common) -> Result<Exit, Failure> {
    let answer = explore(&arguments, common);
    let chart = arguments.plot.as_ref().zip(answer.as_ref().ok());
    let plotted = chart.map(|(path, Answer(census))| {
        std::fs::write(path, census.to_svg(&arguments.puzzle.puzzle.to_string_lossy()))
            .map_err(|error| Failure::new(format!("cannot write {}: {error}", path.display())))
    });
    // The counts may have taken hours, so they are shown even if the chart could not be saved.
    let exit = batch::answer_one(common, answer)?;
    plotted.transpose().map(|_| exit)
}

fn explore(arguments: &Arguments, common: &Common) -> Result<Answer, Failure> {
    super::forbid_input(common)?;
    if arguments.plot.is_some() && arguments.plot == arguments.checkpoint {
        return Err(Failure::new("--plot and --checkpoint name the same file"));
    }
    let mut options = ExploreOptions::default();
    options.max_depth = arguments.max_depth;
    options.antipodes = arguments.antipodes.unwrap_or(0);
    options.checkpoint.clone_from(&arguments.checkpoint);
    Ok(Answer(arguments.puzzle.solver()?.explore(&options, &super::limits(common))?))
}

#[derive(Serialize)]
#[serde(transparent)]
struct Answer(Census);

impl Reply for Answer {
    fn exit(&self) -> Exit {
        self.0.status.into()
    }

    fn write_text(&self, out: &mut String) {
        let Census { states, counts, .. } = &self.0;
        let most = counts.iter().copied().max().unwrap_or(0).max(1);
        let width = most.to_string().len().max("states".len());
        // Writing to a string cannot fail.
        let mut line = |text: String| writeln!(out, "{}", text.trim_end()).unwrap_or(());
        line(format!("distance  {:>width$}", "states"));
        for (distance, &count) in counts.iter().enumerate() {
            line(format!("{distance:>8}  {count:>width$}  {}", bar(count, most)));
        }
        let states = format!("{states} state{}", if *states == 1 { "" } else { "s" });
        let (distance, mean) = (counts.len() - 1, self.0.mean.unwrap_or(0.0));
        match &self.0.reason {
            None => line(format!("exact: {states}, diameter {distance}, mean distance {mean:.3}")),
            Some(reason) => {
                line(format!("bounded: {states} within distance {distance}"));
                line(reason.clone());
            }
        }
        if !self.0.antipodes.is_empty() {
            line(format!(
                "hardest positions ({} of {}):",
                self.0.antipodes.len(),
                counts[distance]
            ));
            self.0.antipodes.iter().cloned().for_each(line);
        }
    }
}

/// A bar in eighths of a character, at least one of them for a count above zero.
fn bar(count: u64, most: u64) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (8 * BAR_WIDTH * u128::from(count)).div_ceil(most.into()) as usize;
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}
