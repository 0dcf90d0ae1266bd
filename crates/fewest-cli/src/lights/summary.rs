//! The last word on a level pack: how many boards are impossible, and which.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use fewest::Status;
use fewest::lights::Solution;

use super::Place;
use super::draw::paragraph;
use crate::reply::{self, Failure};

/// Only the first impossible boards are named, so that a batch of any length fits in memory.
const MAX_NAMED: usize = 1000;

#[derive(Default)]
pub struct Summary(Mutex<Counts>);

#[derive(Default)]
struct Counts {
    solvable: usize,
    undecided: usize,
    impossible: usize,
    named: BTreeSet<Place>,
}

impl Summary {
    pub fn count(&self, place: Place, solution: &Solution) {
        let mut counts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if solution.length.is_some() {
            counts.solvable += 1;
        } else if solution.status == Status::Impossible {
            counts.impossible += 1;
            counts.named.insert(place);
            if counts.named.len() > MAX_NAMED {
                counts.named.pop_last();
            }
        } else {
            counts.undecided += 1;
        }
    }

    /// Under `--json` it goes to standard error, which leaves one object for each question.
    pub fn print(self, json: bool) -> Result<(), Failure> {
        let Counts { solvable, undecided, impossible, named } =
            self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let total = solvable + undecided + impossible;
        if total < 2 {
            return Ok(());
        }
        let mut text = format!("{total} boards: {solvable} solvable, {impossible} impossible");
        text += &if undecided > 0 { format!(", {undecided} undecided.\n") } else { ".\n".into() };
        if impossible > 0 {
            let name = |place: &Place| format!("{} (line {})", place.board, place.line);
            let mut names: Vec<_> = named.iter().map(name).collect();
            if impossible > named.len() {
                names.push(format!("and {} more", impossible - named.len()));
            }
            paragraph(&format!("Impossible: {}.", names.join(", ")), &mut text);
        }
        if json {
            reply::warn(text.trim_end());
            return Ok(());
        }
        reply::print(text.as_bytes())
    }
}
