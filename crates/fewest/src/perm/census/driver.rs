//! Driving a method of counting layer by layer, with its limits and checkpoints.

use std::time::Duration;

use web_time::Instant;

use super::checkpoint::{Checkpoint, Saved};
use super::layers::{Layers, Meter, Method, starts};
use super::quota::Quota;
use super::shortage::Shortage;
use super::{ExploreError, ExploreOptions};
use crate::perm::space::{Space, State};
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;

/// The memory of one count, in the answer and in its text.
const BYTES_A_LAYER: usize = 160;
/// The same for a state that is listed, and for each of its places.
const BYTES_A_STATE: usize = 160;
const BYTES_A_PLACE: usize = 24;
/// What listed states may take of the memory that is set aside for the program.
const FREE_LIST_BYTES: usize = 2 << 20;
/// Between two checkpoints, the search gets this many times as long as the first took to write.
const WORK_PER_SAVE: u32 = 4;

/// What a census found.
pub(crate) struct Tally {
    pub(super) counts: Vec<u64>,
    /// `None` if the counts are complete.
    pub(super) stop: Option<Stop>,
    pub(super) antipodes: Vec<State>,
    pub(super) states_at: Option<Vec<State>>,
    pub(super) shortage: Option<Shortage>,
}

pub(super) struct Driver<'a> {
    options: &'a ExploreOptions,
    max_depth: Option<usize>,
    watch: &'a Watch<'a>,
    places: usize,
    checkpoint: Option<Checkpoint>,
    /// The checkpoint that was there at the start, until its method takes it up.
    saved: Option<Saved>,
    /// The counts that the file has.
    stored_layers: usize,
    next_save: Duration,
    /// Whether the last write failed, so that the user has been told.
    is_failing: bool,
    /// The states that the census should find, if that is known.
    pub(super) expected: Option<f64>,
    /// Its counts are the most that any method has reached.
    outcome: Tally,
}

impl<'a> Driver<'a> {
    pub(super) fn new(
        space: &Space,
        options: &'a ExploreOptions,
        watch: &'a Watch<'a>,
    ) -> Result<Self, ExploreError> {
        let in_folder = options.disk.as_ref().map(|folder| folder.join("census.ckpt"));
        let path = in_folder.or_else(|| options.checkpoint.clone());
        let checkpoint = path.map(|path| Checkpoint::new(path, space));
        let saved = checkpoint.as_ref().map(Checkpoint::open).transpose()?.flatten();
        let counts = saved.as_ref().map(|saved| saved.counts.clone());
        let stored_layers = counts.as_ref().map_or(0, Vec::len);
        let counts = counts.unwrap_or_else(|| vec![starts(space).len() as u64]);
        let stop = Some(Stop::Memory);
        Ok(Self {
            options,
            max_depth: options.max_depth,
            watch,
            places: space.layout.len(),
            checkpoint,
            saved,
            stored_layers,
            next_save: Duration::ZERO,
            is_failing: false,
            expected: None,
            outcome: Tally { counts, stop, antipodes: Vec::new(), states_at: None, shortage: None },
        })
    }

    /// Whether all methods so far ran out of memory, so that another might get further.
    pub(super) fn is_open(&self) -> bool {
        self.outcome.stop == Some(Stop::Memory) && self.excess_depth().is_none()
    }

    /// Whether to try `method` now. Only a hash set's checkpoint is worth starting again for: it
    /// holds few states, and is not replaced until another method has passed it.
    pub(super) fn wants(&self, method: Method) -> bool {
        let saved_by = self.saved.as_ref().map(|saved| Method::of(saved.encoding));
        self.is_open() && saved_by.is_none_or(|by| by == method || by == Method::Hashed)
    }

    /// The greatest depth asked for, if a checkpoint has counts beyond it.
    fn excess_depth(&self) -> Option<usize> {
        self.max_depth.filter(|&depth| self.outcome.counts.len() - 1 > depth)
    }

    /// Tells the user before the count that it cannot finish. It then ends at the states asked for.
    pub(super) fn announce(&mut self, shortage: Shortage) {
        let is_ending = self.max_depth.is_none() && self.options.at.is_some();
        let extent = if is_ending { "the distance asked for" } else { "fits" };
        self.watch.notice(format!("{shortage}; counting as far as {extent}"));
        self.max_depth = self.max_depth.or(self.options.at);
        self.outcome.shortage = Some(shortage);
    }

    /// Tells the user why the memory ran out.
    pub(super) fn explain(&mut self, shortage: Shortage) {
        self.watch.notice(format!("{shortage}; counted as far as fits"));
        self.outcome.shortage = Some(shortage);
    }

    pub(super) fn attempt(
        &mut self,
        layers: Result<impl Layers, Stop>,
    ) -> Result<(), ExploreError> {
        self.outcome.stop = match layers {
            Ok(mut layers) => {
                self.resume(&mut layers)?.and_then(|from| self.drive(&mut layers, from))
            }
            Err(stop) => Err(stop),
        }
        .err();
        Ok(())
    }

    pub(super) fn finish(mut self) -> Tally {
        if let Some(depth) = self.excess_depth() {
            self.outcome.counts.truncate(depth + 1);
            self.outcome.stop = Some(Stop::MaxDepth);
        } else if self.is_open()
            && let Err(stop) = self.watch.poll()
        {
            self.outcome.stop = Some(stop);
        }
        self.outcome
    }

    fn drive(&mut self, layers: &mut dyn Layers, from: usize) -> Result<(), Stop> {
        let (mut distance, mut counted) = (from, self.outcome.counts[..=from].iter().sum::<u64>());
        let (watch, expected, options) = (self.watch, self.expected, self.options);
        loop {
            let is_last = self.max_depth.is_some_and(|depth| distance >= depth);
            let may_go_on = watch.poll().and_then(|()| layers.budget().take(BYTES_A_LAYER));
            self.save(layers, distance, is_last || may_go_on.is_err())?;
            // On a disk, a layer that was cut short may have overwritten the one before the last.
            if options.at == Some(distance)
                && (distance > from || from == 0 || options.disk.is_none())
            {
                let seed = options.sample.map(|_| options.seed.unwrap_or(0));
                let quota = Quota { limit: options.sample.unwrap_or(usize::MAX), seed };
                let what = format!("states at distance {distance}");
                self.outcome.states_at = Some(self.list(layers, distance, quota, &what)?);
            }
            if is_last && !self.may_be_complete(distance, counted) {
                return Err(Stop::MaxDepth);
            }
            let meter = Meter { watch, started: Instant::now(), distance, counted, expected };
            match may_go_on.and_then(|()| layers.advance(&meter))? {
                0 => break,
                _ if is_last => return Err(Stop::MaxDepth),
                size => {
                    (distance, counted) = (distance + 1, counted + size);
                    let counts = &mut self.outcome.counts;
                    counts.extend((distance == counts.len()).then_some(size));
                }
            }
        }
        self.save(layers, distance, true)?;
        let quota = Quota { limit: options.antipodes, seed: None };
        self.outcome.antipodes = self.list(layers, distance, quota, "antipodes")?;
        Ok(())
    }

    /// The distance at which `layers` now stands.
    fn resume(&mut self, layers: &mut dyn Layers) -> Result<Result<usize, Stop>, ExploreError> {
        let method = Method::of(layers.encoding());
        match (&self.checkpoint, self.saved.take_if(|saved| Method::of(saved.encoding) == method)) {
            (Some(checkpoint), Some(saved)) => checkpoint.restore(saved, layers, self.watch),
            _ => Ok(layers.begin().map(|()| 0)),
        }
    }

    /// Whether to look one layer past the greatest depth, which may prove that there is none.
    fn may_be_complete(&self, distance: usize, counted: u64) -> bool {
        let counts = &self.outcome.counts;
        let is_cheap =
            distance == 0 || counts[distance] <= counts[distance - 1] || counted < 1 << 12;
        self.expected.map_or(is_cheap, |size| counted as f64 >= size)
    }

    /// A count in memory goes on if this fails. One on a disk is saved after every layer, and
    /// cannot: the next layer would overwrite what the last checkpoint refers to.
    fn save(&mut self, layers: &dyn Layers, distance: usize, is_due: bool) -> Result<(), Stop> {
        let Some(checkpoint) = &self.checkpoint else { return Ok(()) };
        let is_needed =
            self.options.disk.is_some() && Method::of(layers.encoding()) == Method::Disk;
        let started = self.watch.elapsed();
        if distance < self.stored_layers || !(is_due || is_needed || started >= self.next_save) {
            return Ok(());
        }
        let written = checkpoint.save(&self.outcome.counts[..=distance], layers);
        let ended = self.watch.elapsed();
        self.next_save = ended + (ended - started) * WORK_PER_SAVE;
        let was_failing = std::mem::replace(&mut self.is_failing, written.is_err());
        match written {
            Ok(()) => self.stored_layers = distance + 1,
            Err(error) if is_needed => {
                self.watch.notice(error.to_string());
                return Err(Stop::Storage);
            }
            Err(error) if !was_failing => self.watch.notice(format!("{error}; the count goes on")),
            Err(_) => {}
        }
        Ok(())
    }

    fn list(
        &self,
        layers: &dyn Layers,
        distance: usize,
        quota: Quota,
        what: &str,
    ) -> Result<Vec<State>, Stop> {
        let available = self.outcome.counts[distance].try_into().unwrap_or(usize::MAX);
        let (wanted, each) =
            (quota.limit.min(available), BYTES_A_STATE + BYTES_A_PLACE * self.places);
        let limit = wanted.min(layers.budget().left().saturating_add(FREE_LIST_BYTES) / each);
        if limit < wanted {
            self.watch.notice(format!("only {limit} {what} fit in memory"));
        }
        layers.budget().take((limit * each).saturating_sub(FREE_LIST_BYTES))?;
        if limit == 0 {
            Ok(Vec::new())
        } else {
            layers.last_layer(Quota { limit, ..quota }, self.watch)
        }
    }
}
