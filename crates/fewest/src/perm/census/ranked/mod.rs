//! Breadth-first search over all arrangements of a few kinds of identical piece, in three bits each.
//!
//! Such a space has no small steps to build a chain from, so every state is moved and ranked on its
//! own. Once most states are seen, it is the others that look for a neighbour.

mod keys;
mod ranking;

use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use self::keys::ByteKeys;
use self::ranking::Ranking;
use super::buffer::Buffer;
use super::layers::{
    Layers, Meter, Method, digest, distinct_moves, read_words, starts, write_words,
};
use super::quota::{Picker, Quota};
use crate::perm::space::{Space, State};
use crate::runtime::bits::{count_ones, is_set, ones, set};
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::pages::{as_atomic, prefetch};
use crate::runtime::stop::Stop;
use crate::runtime::threads::{self, Tickets};

/// The `u64`s of a bitmap that a thread takes at a time.
const CHUNK: usize = 1024;
/// The states that go through each move together.
const BATCH: usize = 256;

/// The arrangements of a space's pieces, in order.
pub(super) struct Arrangements<'a> {
    keys: ByteKeys<'a>,
    ranking: Ranking,
}

impl<'a> Arrangements<'a> {
    /// `None` unless the space has identical pieces, of few enough kinds.
    pub(super) fn new(space: &'a Space) -> Option<Self> {
        let keys =
            ByteKeys::new(space).filter(|keys| keys.copies.iter().any(|&copies| copies > 1))?;
        Some(Self { ranking: Ranking::new(&keys)?, keys })
    }

    pub(super) fn size(&self) -> u64 {
        self.ranking.size()
    }

    /// The memory that a search needs.
    pub(super) fn bytes(&self) -> u64 {
        3 * 8 * self.size().div_ceil(64) + self.table_bytes() as u64
    }

    fn table_bytes(&self) -> usize {
        let moves = 2 * self.keys.space.moves.len();
        self.ranking.table_bytes() + moves * self.keys.len() * size_of::<[u64; 256]>()
    }
}

pub(super) struct Ranked<'a> {
    arrangements: &'a Arrangements<'a>,
    forward: Vec<Vec<[u64; 256]>>,
    backward: Vec<Vec<[u64; 256]>>,
    /// The states within one move less than the current distance, within it, and within one more.
    older: Buffer<u64>,
    seen: Buffer<u64>,
    next: Buffer<u64>,
    found: u64,
    last_size: u64,
    budget: Budget,
}

impl<'a> Ranked<'a> {
    pub(super) fn new(arrangements: &'a Arrangements<'a>, budget: Budget) -> Result<Self, Stop> {
        let Arrangements { keys, ranking } = arrangements;
        budget.take(arrangements.table_bytes())?;
        let len = usize::try_from(ranking.size().div_ceil(64)).map_err(|_| Stop::Memory)?;
        let bitmap = || Buffer::zeroed(len, &budget);
        let (older, mut seen, next) = (bitmap()?, bitmap()?, bitmap()?);
        let (moves, starts) = (distinct_moves(keys.space), starts(keys.space));
        let forward = moves.iter().map(|m| keys.tables(m)).collect();
        let backward = moves.iter().map(|m| keys.tables(&m.inverse(&keys.space.layout))).collect();
        for start in &starts {
            set(&mut seen, ranking.rank(&keys.pack(start).to_le_bytes()[..keys.len()]));
        }
        let found = starts.len() as u64;
        Ok(Self {
            arrangements,
            forward,
            backward,
            older,
            seen,
            next,
            found,
            last_size: found,
            budget,
        })
    }
}

/// One thread's batch of states.
struct Batch<'a> {
    ranking: &'a Ranking,
    next: &'a [AtomicU64],
    keys: Vec<u64>,
    ranks: Vec<u64>,
    neighbours: Vec<u64>,
    added: u64,
}

impl Batch<'_> {
    fn add(&mut self, rank: u64) {
        let before = self.next[(rank / 64) as usize].fetch_or(1 << (rank % 64), Relaxed);
        self.added += !before >> (rank % 64) & 1;
    }

    /// Adds the states that the batch leads to.
    fn push(&mut self, moves: &[Vec<[u64; 256]>]) {
        let next = self.next;
        for tables in moves {
            self.ranking.rank_after(tables, &self.keys, &mut self.neighbours);
            self.neighbours.iter().for_each(|&rank| prefetch(next, (rank / 64) as usize));
            // Filtered without a branch, which could not be predicted.
            let mut kept = 0;
            for at in 0..self.neighbours.len() {
                let rank = self.neighbours[at];
                let index = usize::try_from(rank / 64).ok();
                let word =
                    index.and_then(|index| next.get(index)).map_or(u64::MAX, |w| w.load(Relaxed));
                self.neighbours[kept] = rank;
                kept += (!word >> (rank % 64) & 1) as usize;
            }
            (0..kept).for_each(|at| self.add(self.neighbours[at]));
        }
    }

    /// Adds those states of the batch that one of the inverse moves takes into `seen`.
    fn pull(&mut self, inverses: &[Vec<[u64; 256]>], seen: &[u64]) {
        let size = self.ranking.size();
        for tables in inverses {
            self.ranking.rank_after(tables, &self.keys, &mut self.neighbours);
            self.neighbours.iter().for_each(|&rank| prefetch(seen, (rank / 64) as usize));
            let mut kept = 0;
            for (at, &neighbour) in self.neighbours.iter().enumerate() {
                let (rank, is_found) =
                    (self.ranks[at], neighbour < size && is_set(seen, neighbour));
                // Only this thread has this word of the bitmap.
                let word = &self.next[(rank / 64) as usize];
                word.store(word.load(Relaxed) | u64::from(is_found) << (rank % 64), Relaxed);
                (self.keys[kept], self.ranks[kept]) = (self.keys[at], rank);
                kept += usize::from(!is_found);
            }
            self.added += (self.keys.len() - kept) as u64;
            self.keys.truncate(kept);
        }
    }
}

impl Layers for Ranked<'_> {
    fn advance(&mut self, meter: &Meter) -> Result<u64, Stop> {
        let ranking = &self.arrangements.ranking;
        let (size, len) = (ranking.size(), self.seen.len());
        let goes_back = size - self.found < 2 * self.last_size;
        self.next.copy_from_slice(&self.seen);
        let (older, seen, next) = (&*self.older, &*self.seen, as_atomic(&mut self.next));
        let tickets = Tickets::new(len.div_ceil(CHUNK));
        let threads = meter.watch.limits.threads().min((self.last_size >> 12) as usize);
        let sizes = threads::run(threads, |_| {
            let (keys, ranks, neighbours) = Default::default();
            let mut batch = Batch { ranking, next, keys, ranks, neighbours, added: 0 };
            let mut cursor = ranking.cursor();
            while let Some(ticket) = tickets.take() {
                meter.tick(tickets.fraction())?;
                let end = len.min((ticket + 1) * CHUNK);
                for at in ticket * CHUNK..end {
                    let word = if goes_back { !seen[at] } else { seen[at] & !older[at] };
                    let ranks = ones(word).map(|bit| 64 * at as u64 + bit as u64);
                    batch.ranks.extend(ranks.take_while(|&rank| rank < size));
                    if batch.ranks.len() >= BATCH || (at + 1 == end && !batch.ranks.is_empty()) {
                        batch.keys.clear();
                        batch.keys.extend(batch.ranks.iter().map(|&rank| cursor.key(rank)));
                        if goes_back {
                            batch.pull(&self.backward, seen);
                        } else {
                            batch.push(&self.forward);
                        }
                        batch.ranks.clear();
                    }
                }
            }
            Ok(batch.added)
        });
        let added = sizes.into_iter().sum::<Result<u64, Stop>>()?;
        if added > 0 {
            std::mem::swap(&mut self.older, &mut self.seen);
            std::mem::swap(&mut self.seen, &mut self.next);
            (self.found, self.last_size) = (self.found + added, added);
        }
        Ok(added)
    }

    fn last_layer(&self, quota: Quota, _: &Watch) -> Result<Vec<State>, Stop> {
        let mut cursor = self.arrangements.ranking.cursor();
        let words = self.seen.iter().zip(&*self.older).map(|(seen, older)| seen & !older);
        let ranks = Picker::new(quota, self.last_size).pick(words.enumerate()).into_iter();
        Ok(ranks.map(|rank| self.arrangements.keys.unpack(cursor.key(rank))).collect())
    }

    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn encoding(&self) -> u64 {
        digest(self.forward.iter().flatten().flatten().copied()) << 2 | Method::Ranked as u64
    }

    fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        write_words(out, &self.seen)?;
        write_words(out, &self.older)
    }

    fn load(&mut self, input: &mut dyn Read) -> io::Result<()> {
        read_words(input, &mut self.seen)?;
        read_words(input, &mut self.older)?;
        let mut spare_bits = self.arrangements.size()..64 * self.seen.len() as u64;
        self.found = count_ones(&self.seen);
        self.last_size = self.found.saturating_sub(count_ones(&self.older));
        if spare_bits.any(|bit| is_set(&self.seen, bit)) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        Ok(())
    }
}
