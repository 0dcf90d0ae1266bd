//! What the methods of counting have in common.

use std::io::{self, Read, Write};

use web_time::Instant;

use super::quota::Quota;
use crate::perm::space::transform::Transform;
use crate::perm::space::{Space, State};
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::{Progress, Stage};

/// The low two bits of [`Layers::encoding`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Hashed = 0,
    Indexed = 1,
    Ranked = 2,
    /// A chain whose bitmaps are in the files beside the checkpoint.
    Disk = 3,
}

impl Method {
    pub(super) fn of(encoding: u64) -> Self {
        match encoding % 4 {
            0 => Self::Hashed,
            1 => Self::Indexed,
            2 => Self::Ranked,
            _ => Self::Disk,
        }
    }
}

/// A breadth-first search that stands between two layers.
pub(super) trait Layers {
    /// Called in place of [`load`](Self::load), when there is nothing to resume.
    fn begin(&mut self) -> Result<(), Stop> {
        Ok(())
    }

    /// Finds the next layer and returns its size. An empty layer leaves the search as it was;
    /// after an error it is of no more use.
    fn advance(&mut self, meter: &Meter) -> Result<u64, Stop>;

    /// Some states of the last layer, the same whatever the threads.
    fn last_layer(&self, quota: Quota, watch: &Watch) -> Result<Vec<State>, Stop>;

    fn budget(&self) -> &Budget;

    /// Names the method and everything that gives meaning to the bytes of [`save`](Self::save).
    fn encoding(&self) -> u64;

    fn can_load(&self, encoding: u64) -> bool {
        encoding == self.encoding()
    }

    fn save(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Takes the place of a search that has not advanced yet.
    fn load(&mut self, input: &mut dyn Read) -> io::Result<()>;
}

/// Reports the progress of one layer.
pub(super) struct Meter<'a> {
    pub(super) watch: &'a Watch<'a>,
    pub(super) started: Instant,
    /// The distance of the last complete layer.
    pub(super) distance: usize,
    pub(super) counted: u64,
    /// The size of the space, if it is known.
    pub(super) expected: Option<f64>,
}

impl Meter<'_> {
    /// Says that this share of the layer is done, and fails if the time is up.
    pub(super) fn tick(&self, fraction: f64) -> Result<(), Stop> {
        self.watch.report(|| {
            let seconds = self.started.elapsed().as_secs_f64();
            let share = |size| format!(" ({:.1}%)", 100.0 * self.counted as f64 / size);
            let share = self.expected.map(share).unwrap_or_default();
            Progress {
                lower_bound: Some(self.distance as u64),
                fraction: Some(fraction),
                seconds_left: (fraction > 0.0).then(|| seconds * (1.0 - fraction) / fraction),
                note: Some(format!("{} states{share}", self.counted)),
                ..Progress::new(Stage::Count)
            }
        });
        self.watch.poll()
    }
}

/// The different moves that change something, in an order that their names do not affect.
pub(super) fn distinct_moves(space: &Space) -> Vec<&Transform> {
    let mut moves: Vec<_> = space.moves.iter().map(|m| &m.transform).collect();
    moves.retain(|transform| !transform.is_identity());
    moves.sort_unstable_by_key(|transform| (&transform.src, &transform.add));
    moves.dedup();
    moves
}

/// The legal goals, which are the layer at distance 0.
pub(super) fn starts(space: &Space) -> Vec<&State> {
    let mut starts: Vec<_> = space.goals.iter().filter(|goal| space.is_legal(goal)).collect();
    starts.sort_unstable();
    starts
}

pub(super) fn write_words(out: &mut dyn Write, words: &[u64]) -> io::Result<()> {
    if cfg!(target_endian = "little") {
        return out.write_all(bytemuck::cast_slice(words));
    }
    words.iter().try_for_each(|word| out.write_all(&word.to_le_bytes()))
}

pub(super) fn read_words(input: &mut dyn Read, words: &mut [u64]) -> io::Result<()> {
    input.read_exact(bytemuck::cast_slice_mut(words))?;
    words.iter_mut().for_each(|word| *word = u64::from_le(*word));
    Ok(())
}

pub(super) fn read_word(input: &mut dyn Read) -> io::Result<u64> {
    let mut word = [0];
    read_words(input, &mut word).map(|()| word[0])
}

/// A checksum of numbers that is the same on every platform.
pub(super) fn digest(numbers: impl IntoIterator<Item = u64>) -> u64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    numbers.into_iter().for_each(|number| hasher.update(&number.to_le_bytes()));
    hasher.digest()
}
