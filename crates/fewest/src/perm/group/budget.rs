//! An allowance of work and memory that also keeps an eye on the clock.

use crate::limits::Watch;
use crate::{Progress, Stage};

const STEPS_BETWEEN_POLLS: u64 = 1 << 17;

/// Work is counted in steps, each about the cost of moving one piece, so that what is given up
/// on does not depend on the machine.
pub(crate) struct Budget<'a> {
    watch: &'a Watch<'a>,
    allowed: u64,
    spent: u64,
    next_poll: u64,
    held: usize,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(allowed: u64, watch: &'a Watch<'a>) -> Self {
        Self { watch, allowed, spent: 0, next_poll: STEPS_BETWEEN_POLLS, held: 0 }
    }

    /// `None` once the allowance or the time is used up.
    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Option<()> {
        self.spent += steps as u64;
        if self.spent >= self.next_poll {
            self.poll();
        }
        (!self.is_spent()).then_some(())
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.spent > self.allowed
    }

    /// `None` once the bytes asked for pass a quarter of what tables may take.
    pub(crate) fn hold(&mut self, bytes: usize) -> Option<()> {
        self.held = self.held.saturating_add(bytes);
        // Small amounts are granted without asking the system how much memory there is.
        (self.held < 1 << 20 || self.held <= self.watch.table_bytes() / 4).then_some(())
    }

    fn poll(&mut self) {
        self.next_poll = self.spent + STEPS_BETWEEN_POLLS;
        self.watch.report(|| Progress::new(Stage::Tables));
        if self.watch.expired() {
            self.allowed = 0;
        }
    }
}
