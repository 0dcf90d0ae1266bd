//! Choosing a method of counting, and driving it layer by layer.

use std::time::Duration;

use web_time::Instant;

use super::budget::{Budget, Stop, check_time};
use super::census::Shortage;
use super::checkpoint::{Checkpoint, Saved};
use super::hashed::Hashed;
use super::indexed::Plan;
use super::layers::{Layers, Meter, Method, starts};
use super::ranked::{Arrangements, Ranked};
use super::{ExploreError, ExploreOptions};
use crate::limits::Watch;
use crate::perm::space::{Space, State};
use crate::simd::Simd;

/// The memory of one count, in the answer and in its text.
const BYTES_A_LAYER: usize = 160;
/// Between two checkpoints, the search gets this many times as long as the first took to write.
const WORK_PER_SAVE: u32 = 4;
/// What the tables of any tower may take, beside their share for each state.
const SMALL_TABLES: f64 = (4 << 20) as f64;

/// What a census found.
pub(super) struct Outcome {
    pub(super) counts: Vec<u64>,
    /// `None` if the counts are complete.
    pub(super) stop: Option<Stop>,
    pub(super) antipodes: Vec<State>,
    pub(super) shortage: Option<Shortage>,
}

pub(super) fn count(
    space: &Space,
    options: &ExploreOptions,
    watch: &Watch,
) -> Result<Outcome, ExploreError> {
    let checkpoint = options.checkpoint.as_deref().map(|path| Checkpoint::new(path, space));
    let saved = checkpoint.as_ref().map(Checkpoint::open).transpose()?.flatten();
    let resumes_by = saved.as_ref().map(|saved| Method::of(saved.encoding));
    let counts =
        saved.as_ref().map_or(vec![starts(space).len() as u64], |saved| saved.counts.clone());

    let memory = watch.table_bytes();
    let arrangements = Arrangements::new(space);
    // A tower is far faster than ranking, but only while its tables stay small.
    let tower_share = arrangements.as_ref().map(|all| SMALL_TABLES + all.size() as f64 / 8.0);
    let plan = Plan::new(space, tower_share, watch);
    let mut run = Run {
        options,
        watch,
        stored_layers: saved.as_ref().map_or(0, |saved| saved.counts.len()),
        checkpoint,
        saved,
        next_save: Duration::ZERO,
        expected: (plan.is_complete && space.bans.is_empty()).then_some(plan.size),
        outcome: Outcome {
            counts,
            stop: Some(Stop::Memory),
            antipodes: Vec::new(),
            shortage: None,
        },
    };
    let hashed = |bytes| Hashed::new(space, watch.limits.threads(), Budget::new(bytes));
    let may_use = |method| resumes_by.is_none_or(|by| by == method || by == Method::Hashed);
    let ranked = arrangements.as_ref().filter(|all| all.bytes() <= memory as u64);
    let tower_fits = plan.is_complete && plan.least_bytes <= memory as f64;

    // Few states may be wanted or legal, and then a hash set is done before an index is built.
    let share = if space.bans.is_empty() { options.max_depth.map(|_| 0.1) } else { Some(0.5) };
    let trial_bytes = share.map(|share| share * plan.bytes).filter(|&bytes| bytes > SMALL_TABLES);
    if let Some(bytes) = trial_bytes.filter(|_| tower_fits && resumes_by.is_none()) {
        run.finish_with(hashed(memory.min(bytes as usize)))?;
    }
    if run.is_open() && tower_fits && may_use(Method::Indexed) {
        let tables = tower_share.filter(|_| ranked.is_some());
        let tables = tables.unwrap_or(16.0 * SMALL_TABLES + 8.0 * plan.bytes) as usize;
        run.finish_with(plan.build(tables, Simd::best(), Budget::new(memory), watch))?;
    }
    if let Some(all) = ranked.filter(|_| run.is_open() && may_use(Method::Ranked)) {
        run.finish_with(Ranked::new(all, Budget::new(memory)))?;
    }
    if run.is_open() {
        let shortage = Shortage::new(&plan, arrangements.as_ref(), space, watch);
        if let Some(shortage) = shortage.filter(|_| !watch.expired()) {
            watch.notice(format!("{shortage}; counting as far as fits"));
            run.outcome.shortage = Some(shortage);
        }
        drop(arrangements);
        if may_use(Method::Hashed) {
            run.finish_with(hashed(memory))?;
        }
    }
    let mut outcome = run.outcome;
    if let Some(depth) = options.max_depth.filter(|&depth| outcome.counts.len() - 1 > depth) {
        outcome.counts.truncate(depth + 1);
        outcome.antipodes.clear();
        outcome.stop = Some(Stop::MaxDepth);
    }
    Ok(outcome)
}

struct Run<'a> {
    options: &'a ExploreOptions,
    watch: &'a Watch<'a>,
    checkpoint: Option<Checkpoint<'a>>,
    /// The checkpoint that was there at the start, until its method takes it up.
    saved: Option<Saved>,
    /// The counts that the file has.
    stored_layers: usize,
    next_save: Duration,
    /// The states that the census should find.
    expected: Option<f64>,
    /// Its counts are the most that any method has reached.
    outcome: Outcome,
}

impl Run<'_> {
    /// Whether another method might get further.
    fn is_open(&self) -> bool {
        let is_deep_enough =
            self.options.max_depth.is_some_and(|depth| self.outcome.counts.len() - 1 > depth);
        self.outcome.stop == Some(Stop::Memory) && !is_deep_enough
    }

    fn finish_with(&mut self, layers: Result<impl Layers, Stop>) -> Result<(), ExploreError> {
        self.outcome.stop = match layers {
            Ok(mut layers) => self.drive(&mut layers)?,
            Err(stop) => Some(stop),
        };
        Ok(())
    }

    fn drive(&mut self, layers: &mut dyn Layers) -> Result<Option<Stop>, ExploreError> {
        let mut distance = 0;
        if let Some(checkpoint) = &self.checkpoint
            && let Some(saved) = self
                .saved
                .take_if(|saved| Method::of(saved.encoding) == Method::of(layers.encoding()))
        {
            distance = saved.counts.len() - 1;
            match checkpoint.restore(saved, layers) {
                Err(ExploreError::Read { source, .. })
                    if source.kind() == std::io::ErrorKind::OutOfMemory =>
                {
                    return Ok(Some(Stop::Memory));
                }
                restored => restored?,
            }
        }
        let mut counted: u64 = self.outcome.counts[..=distance].iter().sum();
        loop {
            let is_last = self.options.max_depth.is_some_and(|depth| distance >= depth);
            let stop =
                check_time(self.watch).and_then(|()| layers.budget().take(BYTES_A_LAYER)).err();
            self.save(layers, distance, is_last || stop.is_some())?;
            let stop = if is_last && !self.may_be_complete(distance, counted) {
                Some(Stop::MaxDepth)
            } else {
                stop
            };
            if stop.is_some() {
                return Ok(stop);
            }
            let (watch, expected) = (self.watch, self.expected);
            match layers.advance(&Meter {
                watch,
                started: Instant::now(),
                distance,
                counted,
                expected,
            }) {
                Ok(0) => break,
                Ok(_) if is_last => return Ok(Some(Stop::MaxDepth)),
                Ok(size) => {
                    (distance, counted) = (distance + 1, counted + size);
                    self.outcome
                        .counts
                        .extend((distance == self.outcome.counts.len()).then_some(size));
                }
                Err(stop) => return Ok(Some(stop)),
            }
        }
        self.save(layers, distance, true)?;
        self.outcome.antipodes = layers.last_layer(self.options.antipodes);
        Ok(None)
    }

    /// Whether to look one layer past the greatest depth, which may prove that there is none.
    fn may_be_complete(&self, distance: usize, counted: u64) -> bool {
        let counts = &self.outcome.counts;
        let is_shrinking = distance == 0 || counts[distance] <= counts[distance - 1];
        self.expected.map_or(is_shrinking || counted < 1 << 16, |size| counted as f64 >= size)
    }

    fn save(
        &mut self,
        layers: &dyn Layers,
        distance: usize,
        is_due: bool,
    ) -> Result<(), ExploreError> {
        let Some(checkpoint) = self.checkpoint.as_ref().filter(|_| distance >= self.stored_layers)
        else {
            return Ok(());
        };
        let started = self.watch.elapsed();
        if is_due || started >= self.next_save {
            checkpoint.save(&self.outcome.counts[..=distance], layers)?;
            let ended = self.watch.elapsed();
            (self.stored_layers, self.next_save) =
                (distance + 1, ended + (ended - started) * WORK_PER_SAVE);
        }
        Ok(())
    }
}
