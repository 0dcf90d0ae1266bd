//! Breadth-first search over a hash set of whole states.
//!
//! It needs nothing of the space, and its memory follows the states found, not the states that
//! exist. So it serves spaces that are too large or too irregular to index. Where the space has
//! symmetry, it holds one state of each class, and counts it for them all.

mod classes;
mod distances;
mod listing;
mod packing;

use std::io::{self, Read, Write};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use self::classes::ImageScratch;
pub(super) use self::classes::SymmetryClasses;
pub(super) use self::distances::Listed;
use self::packing::{PackedMove, Packing};
use super::layers::{Layers, Meter, Method, read_word, read_words, starts, write_words};
use super::quota::Quota;
use super::row_set::{RowSet, hash};
use crate::perm::space::{Space, State};
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::runtime::threads::{self, Tickets};

/// The words that a thread gathers for a stripe before it takes the lock.
const BATCH_WORDS: usize = 1024;
/// The words of children that one ticket makes.
const TICKET_WORDS: usize = 1 << 16;

/// The states whose hashes fall in one range, oldest first.
struct Stripe {
    states: RowSet<u64>,
    /// Where the layer before the last begins.
    previous: usize,
    last: Range<usize>,
}

pub(super) struct Hashed<'a> {
    packing: Packing<&'a Space>,
    classes: Option<SymmetryClasses>,
    moves: Vec<PackedMove>,
    /// With inverses, a neighbour of the last layer is at most one layer older.
    has_inverses: bool,
    /// The space has at least this many states.
    least_size: f64,
    stripes: Vec<Mutex<Stripe>>,
    threads: usize,
    budget: Budget,
}

fn lock(stripe: &Mutex<Stripe>) -> MutexGuard<'_, Stripe> {
    stripe.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Hashed<'a> {
    pub(super) fn new(
        space: &'a Space,
        classes: Option<SymmetryClasses>,
        least_size: f64,
        threads: usize,
        budget: Budget,
    ) -> Result<Self, Stop> {
        let packing = Packing::new(space);
        // Batches may take a quarter of the memory, which can mean fewer threads.
        let batch_bytes = 8 * (BATCH_WORDS + packing.width);
        let stripes = (4 * threads).clamp(16, 256);
        let threads = threads.min(budget.left() / 4 / (stripes * batch_bytes)).max(1);
        let stripes = stripes.min(16 * threads);
        budget.take(threads * stripes * batch_bytes)?;
        let stripe = |_| {
            let states = RowSet::new(packing.width, &budget)?;
            Ok(Mutex::new(Stripe { states, previous: 0, last: 0..0 }))
        };
        let stripes = (0..stripes).map(stripe).collect::<Result<_, _>>()?;
        let moves = PackedMove::all(space, &budget)?;
        let has_inverses = space.has_inverses();
        let search =
            Self { packing, classes, moves, has_inverses, least_size, stripes, threads, budget };
        for start in starts(space) {
            search.insert(&mut search.packing.pack(start), &mut ImageScratch::default())?;
        }
        search.close_layer();
        Ok(search)
    }

    #[inline]
    fn stripe_of(&self, key: &[u64]) -> usize {
        // These bits of the hash are the last that a row set would use.
        (usize::from((hash(key) >> 28) as u16) * self.stripes.len()) >> 16
    }

    /// Turns a key into the one that stands for its class, and returns the states in that class.
    #[inline]
    fn reduce(&self, key: &mut [u64], scratch: &mut ImageScratch) -> u64 {
        let reduce = |classes: &SymmetryClasses| {
            classes.order as u32 / classes.reduce(&self.packing, key, scratch) as u32
        };
        self.classes.as_ref().map_or(1, reduce).into()
    }

    /// The states that the last layer stands for.
    fn weigh_last_layer(&self, meter: &Meter) -> Result<u64, Stop> {
        let tickets = Tickets::new(self.stripes.len());
        let classes: usize = self.stripes.iter().map(|stripe| lock(stripe).last.len()).sum();
        let sizes = threads::run(self.threads.min(classes / TICKET_WORDS), |_| {
            let (mut size, mut key, mut scratch) =
                (0, vec![0; self.packing.width], ImageScratch::default());
            while let Some(stripe) = tickets.take().map(|stripe| lock(&self.stripes[stripe])) {
                for number in stripe.last.clone() {
                    if number % TICKET_WORDS == TICKET_WORDS - 1 {
                        meter.tick(1.0)?;
                    }
                    key.copy_from_slice(stripe.states.row(number));
                    size += self.reduce(&mut key, &mut scratch);
                }
            }
            Ok(size)
        });
        sizes.into_iter().sum()
    }

    fn insert(&self, key: &mut [u64], scratch: &mut ImageScratch) -> Result<(), Stop> {
        self.reduce(key, scratch);
        lock(&self.stripes[self.stripe_of(key)]).states.intern(key, &self.budget).map(drop)
    }

    /// Makes the states added since the last call the last layer, unless there are none.
    fn close_layer(&self) -> u64 {
        let stripes = || self.stripes.iter().map(lock);
        let added: u64 =
            stripes().map(|stripe| (stripe.states.len() - stripe.last.end) as u64).sum();
        for mut stripe in stripes().filter(|_| added > 0) {
            stripe.previous = stripe.last.start;
            stripe.last = stripe.last.end..stripe.states.len();
        }
        added
    }

    /// Drops layers that no move can return to, once they are most of a stripe.
    fn forget_old_layers(&self) {
        for mut stripe in self.stripes.iter().map(lock) {
            let old = stripe.previous;
            if old > BATCH_WORDS && old > stripe.states.len() / 2 {
                stripe.states.forget(old);
                stripe.previous = 0;
                stripe.last = stripe.last.start - old..stripe.last.end - old;
            }
        }
    }

    /// Whether the space is still growing freely, at a rate that is sure to outrun the memory.
    ///
    /// Growth slows only as the space fills, so while the next layer is under a thousandth of it,
    /// the last ratio predicts that layer. The margins cover a ratio that falls by a third and
    /// the old layers that would be freed.
    fn is_hopeless(&self) -> bool {
        let total =
            |part| self.stripes.iter().map(|s| self.part(&lock(s), part).len() as f64).sum::<f64>();
        let (previous, last) = (total(1), total(2));
        let next = last * last / previous.max(1.0);
        let next_bytes = next * (8 * self.packing.width + 5) as f64;
        let held_bytes = last * (8 * self.packing.width) as f64;
        let order = self.classes.as_ref().map_or(1, |classes| classes.order) as f64;
        previous > 1000.0
            && 1000.0 * next * order < self.least_size
            && next_bytes > 1.5 * self.budget.left() as f64 + 2.0 * held_bytes
    }

    /// Adds the children of every run of parents that `next` hands out.
    fn expand(
        &self,
        mut next: impl FnMut() -> Result<Option<(usize, Range<usize>)>, Stop>,
    ) -> Result<(), Stop> {
        let mut batches = vec![Vec::new(); self.stripes.len()];
        let flush = |stripe: usize, batch: &mut Vec<u64>| {
            lock(&self.stripes[stripe]).states.extend(batch, &self.budget).map(|()| batch.clear())
        };
        let (mut codes, mut child) = (Vec::new(), vec![0; self.packing.width]);
        let scratch = &mut ImageScratch::default();
        while let Some((stripe, numbers)) = next()? {
            let mut parents = lock(&self.stripes[stripe]).states.rows(numbers).to_vec();
            // A state's inverse is in its class, but has other neighbours than its images.
            if let Some(classes) = &self.classes
                && let Some(inverse) = classes.inverse
            {
                for first in (0..parents.len()).step_by(self.packing.width) {
                    classes.read(&self.packing, &parents[first..], scratch);
                    classes.image(inverse, scratch, &mut child);
                    parents.extend_from_slice(&child);
                }
            }
            for parent in parents.chunks_exact(self.packing.width) {
                self.packing.spread(parent, &mut codes);
                for packed in &self.moves {
                    child.copy_from_slice(parent);
                    self.packing.apply(packed, &codes, &mut child);
                    if self.packing.is_legal(&child) {
                        self.reduce(&mut child, scratch);
                        let stripe = self.stripe_of(&child);
                        batches[stripe].extend(child.iter().copied());
                        if batches[stripe].len() >= BATCH_WORDS {
                            flush(stripe, &mut batches[stripe])?;
                        }
                    }
                }
            }
        }
        let mut waiting = batches.iter_mut().enumerate().filter(|(_, batch)| !batch.is_empty());
        waiting.try_for_each(|(stripe, batch)| flush(stripe, batch))
    }

    /// The stored states in three parts: old layers, the layer before the last, and the last.
    fn part(&self, stripe: &Stripe, part: usize) -> Range<usize> {
        let first = if self.has_inverses { stripe.previous } else { 0 };
        let bounds = [first, stripe.previous, stripe.last.start, stripe.last.end];
        bounds[part]..bounds[part + 1]
    }
}

impl Layers for Hashed<'_> {
    fn advance(&mut self, meter: &Meter) -> Result<u64, Stop> {
        if self.is_hopeless() {
            return Err(Stop::Memory);
        }
        if self.has_inverses {
            self.forget_old_layers();
        }
        let run = (TICKET_WORDS / self.packing.width / self.moves.len().max(1)).max(1);
        let mut jobs = Vec::new();
        for (index, stripe) in self.stripes.iter().enumerate() {
            let last = lock(stripe).last.clone();
            jobs.extend(last.clone().step_by(run).map(|at| (index, at..last.end.min(at + run))));
        }
        let (tickets, stopped) = (Tickets::new(jobs.len()), OnceLock::new());
        let parents: usize = jobs.iter().map(|(_, numbers)| numbers.len()).sum();
        threads::run(self.threads.min(parents / run), |_| {
            let next = || {
                meter.tick(tickets.fraction())?;
                Ok(tickets.take().filter(|_| stopped.get().is_none()).map(|job| jobs[job].clone()))
            };
            if let Err(stop) = self.expand(next) {
                stopped.get_or_init(|| stop);
            }
        });
        let added = stopped.into_inner().map_or_else(|| Ok(self.close_layer()), Err)?;
        if added > 0 && self.classes.is_some() { self.weigh_last_layer(meter) } else { Ok(added) }
    }

    fn last_layer(&self, quota: Quota, watch: &Watch) -> Result<Vec<State>, Stop> {
        self.select(quota, watch)
    }

    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn encoding(&self) -> u64 {
        self.classes.as_ref().map_or(0, SymmetryClasses::digest) << 2 | Method::Hashed as u64
    }

    /// Plain states are reduced to their classes as they are read.
    fn can_load(&self, encoding: u64) -> bool {
        encoding == self.encoding() || encoding == Method::Hashed as u64
    }

    fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        let stripes: Vec<_> = self.stripes.iter().map(lock).collect();
        for part in 0..3 {
            let count = stripes.iter().map(|stripe| self.part(stripe, part).len() as u64).sum();
            write_words(out, &[count])?;
            for stripe in &stripes {
                write_words(out, stripe.states.rows(self.part(stripe, part)))?;
            }
        }
        Ok(())
    }

    fn load(&mut self, input: &mut dyn Read) -> io::Result<()> {
        for mut stripe in self.stripes.iter().map(lock) {
            let starts = stripe.states.len();
            stripe.states.forget(starts);
            stripe.last = 0..0;
        }
        let (mut key, mut scratch) = (vec![0; self.packing.width], ImageScratch::default());
        for _part in 0..3 {
            for _ in 0..read_word(input)? {
                read_words(input, &mut key)?;
                if !self.packing.is_valid(&key) {
                    return Err(io::ErrorKind::InvalidData.into());
                }
                self.insert(&mut key, &mut scratch).map_err(|_| io::ErrorKind::OutOfMemory)?;
            }
            self.close_layer();
        }
        Ok(())
    }
}
