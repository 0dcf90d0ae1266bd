//! One worker's part in a count on a cluster.

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};
use std::time::Duration;

use super::cluster::{Carrier, Cluster, Instruction, Swept, garbled};
use super::{IndexedPart, Ledger, Segments, SlotPrefix, Slots};
use crate::Limits;
use crate::perm::census::indexed::IndexPlan;
use crate::perm::space::Space;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;

/// How long a shard sweeps before the leader may look at its limits.
const MOMENT: Duration = Duration::from_millis(700);

/// A share of the states of [`Solver::explore_on`](crate::perm::Solver::explore_on), and the work
/// on it. Several threads may use it at once.
pub struct Shard {
    space: Arc<Space>,
    number: usize,
    limits: Limits,
    ledger: Mutex<Option<Ledger>>,
    /// Apart from `ledger`, so that other shards can read while this one sweeps.
    held: OnceLock<Held>,
}

struct Held {
    segments: Range<usize>,
    slots: Vec<[RwLock<Box<[u64]>>; 2]>,
    /// The segment to sweep next.
    next: AtomicUsize,
}

impl std::fmt::Debug for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Shard").field("number", &self.number).finish_non_exhaustive()
    }
}

impl Shard {
    pub(in crate::perm) fn new(space: Arc<Space>, number: usize, limits: Limits) -> Self {
        Self { space, number, limits, ledger: Mutex::default(), held: OnceLock::new() }
    }

    /// The bytes of the states that it holds now.
    pub fn bytes(&self) -> usize {
        let slots = self.held.get().into_iter().flat_map(|held| held.slots.as_flattened());
        slots.map(|slot| 8 * slot.read().unwrap_or_else(PoisonError::into_inner).len()).sum()
    }

    /// Answers a message from a [`Carrier`]. `peers` reaches the count's other shards, which
    /// must be able to answer meanwhile.
    pub fn answer(&self, message: &[u8], peers: &dyn Carrier) -> io::Result<Vec<u8>> {
        let (line, record) =
            message.split_at(memchr::memchr(b'\n', message).ok_or_else(garbled)? + 1);
        let (held, watch) = (self.held.get().ok_or_else(garbled), &self.limits.watch());
        let ledger = || self.ledger.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match serde_json::from_slice(line)? {
            Instruction::Open { segment_bytes } => {
                let opened = self.open(segment_bytes, peers, watch).ok();
                let encoding = opened.as_ref().map(|opened| opened.segments.encoding());
                *ledger() = opened;
                serde_json::to_vec(&encoding)?
            }
            Instruction::Begin { summaries } => {
                ledger().as_mut().ok_or_else(garbled)?.summaries = summaries;
                held.map(|held| held.next.store(held.segments.start, Relaxed))?;
                serde_json::to_vec(&())?
            }
            Instruction::Sweep => {
                let swept = held?.sweep(ledger().as_ref().ok_or_else(garbled)?, peers, watch)?;
                serde_json::to_vec(&swept)?
            }
            Instruction::Read { extents } => {
                let (held, mut answer) = (held?, Vec::new());
                for &extent in &extents {
                    held.lend(extent, |words| {
                        answer.extend_from_slice(bytemuck::cast_slice(words))
                    })?;
                }
                answer
            }
            Instruction::Write { segment, slot } => {
                let words = record.as_chunks().0.iter().map(|&bytes| u64::from_ne_bytes(bytes));
                held?.put(segment, slot, words.collect()).map(|()| Vec::new())?
            }
        })
    }

    fn open(
        &self,
        segment_bytes: usize,
        peers: &dyn Carrier,
        watch: &Watch,
    ) -> Result<Ledger, Stop> {
        let budget = Budget::new(watch.table_bytes());
        let plan = IndexPlan::new(&self.space, budget.left(), watch);
        let segments = Segments::new(&plan, segment_bytes, &budget, watch)?;
        let own = Cluster { carrier: peers, segments: segments.count() }.share(self.number);
        let words = segments.words_before(own.end) - segments.words_before(own.start);
        budget.take(usize::try_from(2 * 8 * words).map_err(|_| Stop::Memory)?)?;
        if segments.parts.iter().map(IndexedPart::sweeper_bytes).any(|bytes| bytes > budget.left())
        {
            return Err(Stop::Memory);
        }
        let slots = own.clone().map(|_| Default::default()).collect();
        self.held.get_or_init(|| Held { next: own.start.into(), segments: own, slots });
        Ok(Ledger { segments, summaries: Vec::new(), budget })
    }
}

impl Held {
    fn slot(&self, segment: usize, slot: usize) -> io::Result<&RwLock<Box<[u64]>>> {
        let slots = self.slots.get(segment.wrapping_sub(self.segments.start));
        slots.and_then(|slots| slots.get(slot)).ok_or_else(garbled)
    }

    fn lend(&self, extent: SlotPrefix, read: impl FnOnce(&[u64])) -> io::Result<()> {
        let slot = self.slot(extent.segment, extent.slot)?;
        let record = slot.read().unwrap_or_else(PoisonError::into_inner);
        record.get(..extent.len).map(read).ok_or_else(garbled)
    }

    fn put(&self, segment: usize, slot: usize, record: Box<[u64]>) -> io::Result<()> {
        *self.slot(segment, slot)?.write().unwrap_or_else(PoisonError::into_inner) = record;
        Ok(())
    }

    fn sweep(&self, ledger: &Ledger, peers: &dyn Carrier, watch: &Watch) -> io::Result<Swept> {
        let others = Cluster { carrier: peers, segments: ledger.segments.count() };
        let step = |segment| (segment < self.segments.end).then_some(segment + 1);
        let take = || self.next.fetch_update(Relaxed, Relaxed, step).ok();
        let next = || Ok((watch.elapsed() < MOMENT).then(take).flatten());
        let gains = ledger.sweep(&Reach { held: self, others }, watch, next)?;
        let left = self.segments.end - self.next.load(Relaxed);
        Ok(Swept { gains, fraction: 1.0 - left as f64 / self.segments.len().max(1) as f64 })
    }
}

/// Every slot, as a shard reaches it.
struct Reach<'a> {
    held: &'a Held,
    others: Cluster<'a>,
}

impl Slots for Reach<'_> {
    fn read(&self, extents: &[SlotPrefix], mut out: &mut [u64]) -> io::Result<()> {
        let is_own = |extent: &SlotPrefix| self.held.segments.contains(&extent.segment);
        for extents in extents.chunk_by(|a, b| !is_own(a) && !is_own(b)) {
            let words;
            (words, out) = out.split_at_mut(extents.iter().map(|extent| extent.len).sum());
            if is_own(&extents[0]) {
                self.held.lend(extents[0], |record| words.copy_from_slice(record))?;
            } else {
                self.others.read(extents, words)?;
            }
        }
        Ok(())
    }

    fn write(&self, segment: usize, slot: usize, record: &[u64]) -> io::Result<()> {
        self.held.put(segment, slot, record.into())
    }
}
