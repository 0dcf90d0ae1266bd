//! The memory that a census may still take, and the reasons why it stops early.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytemuck::Pod;

use crate::limits::Watch;
use crate::pages::Pages;

/// Why a census ended before the space did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Memory,
    /// The time limit or the cancel switch.
    Expired,
    MaxDepth,
}

pub(super) fn check_time(watch: &Watch) -> Result<(), Stop> {
    if watch.expired() { Err(Stop::Expired) } else { Ok(()) }
}

/// Bytes that are paid before they are allocated. Threads share it.
pub(super) struct Budget(AtomicUsize);

impl Budget {
    pub(super) fn new(bytes: usize) -> Self {
        Self(AtomicUsize::new(bytes))
    }

    pub(super) fn left(&self) -> usize {
        self.0.load(Relaxed)
    }

    pub(super) fn take(&self, bytes: usize) -> Result<(), Stop> {
        let paid = self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(bytes));
        paid.map(drop).map_err(|_| Stop::Memory)
    }

    pub(super) fn give_back(&self, bytes: usize) {
        self.0.fetch_add(bytes, Relaxed);
    }

    pub(super) fn pages<T: Pod>(&self, len: usize) -> Result<Pages<T>, Stop> {
        self.take(len.saturating_mul(size_of::<T>()))?;
        Pages::zeroed(len).ok_or(Stop::Memory)
    }

    /// Makes room for `extra` more items, growing by at least a quarter.
    pub(super) fn reserve<T>(&self, items: &mut Vec<T>, extra: usize) -> Result<(), Stop> {
        if items.capacity() - items.len() < extra {
            let extra = extra.max(items.len() / 4);
            let growth = items.len().saturating_add(extra) - items.capacity();
            self.take(growth.saturating_mul(size_of::<T>()))?;
            items.try_reserve_exact(extra).map_err(|_| Stop::Memory)?;
        }
        Ok(())
    }

    /// Drops a vector that grew by [`reserve`](Self::reserve).
    pub(super) fn release<T>(&self, items: Vec<T>) {
        self.give_back(items.capacity() * size_of::<T>());
    }
}
