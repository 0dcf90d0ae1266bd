//! A growing slice that is paid for from a [`Budget`].

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

use crate::runtime::budget::Budget;
use crate::runtime::pages::Pages;
use crate::runtime::stop::Stop;

/// Larger buffers bypass the allocator, which would keep freed memory and so break the cap.
const SMALL_BYTES: usize = 32 << 10;

enum Room<T> {
    Small(Vec<T>),
    Large(Pages<T>),
}

pub(super) struct Buffer<T> {
    room: Room<T>,
    len: usize,
}

impl<T: Pod> Buffer<T> {
    pub(super) fn new() -> Self {
        Self { room: Room::Small(Vec::new()), len: 0 }
    }

    pub(super) fn zeroed(len: usize, budget: &Budget) -> Result<Self, Stop> {
        let mut buffer = Self::new();
        buffer.reserve(len, budget)?;
        if let Room::Large(pages) = &buffer.room {
            pages.populate();
        }
        Ok(Self { len, ..buffer })
    }

    #[inline]
    fn room(&self) -> &[T] {
        match &self.room {
            Room::Small(items) => items,
            Room::Large(items) => items,
        }
    }

    #[inline]
    fn room_mut(&mut self) -> &mut [T] {
        match &mut self.room {
            Room::Small(items) => items,
            Room::Large(items) => items,
        }
    }

    #[inline]
    pub(super) fn reserve(&mut self, extra: usize, budget: &Budget) -> Result<(), Stop> {
        if self.room().len() - self.len < extra { self.grow(extra, budget) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, extra: usize, budget: &Budget) -> Result<(), Stop> {
        // Doubling copies least, but near the cap the unused half would be missed.
        let is_roomy = budget.left() / 64 > size_of_val(self.room());
        let len =
            self.len.saturating_add(extra.max(if is_roomy { self.len } else { self.len / 8 }));
        let room = if len <= SMALL_BYTES / size_of::<T>() {
            budget.take(len * size_of::<T>())?;
            Room::Small(vec![T::zeroed(); len])
        } else {
            Room::Large(budget.pages(len)?)
        };
        let old = std::mem::replace(self, Self { room, len: self.len });
        self.copy_from_slice(&old);
        old.release(budget);
        Ok(())
    }

    /// Appends items for which room was reserved.
    #[inline]
    pub(super) fn append(&mut self, items: &[T]) {
        let start = self.len;
        self.len += items.len();
        // The rows are so short that a loop beats a call to `memcpy`.
        match (&mut self[start..], items) {
            ([a], [x]) => *a = *x,
            ([a, b], [x, y]) => (*a, *b) = (*x, *y),
            (room, _) => room.copy_from_slice(items),
        }
    }

    pub(super) fn remove_first(&mut self, count: usize) {
        self.copy_within(count.., 0);
        self.len -= count;
    }

    pub(super) fn release(self, budget: &Budget) {
        budget.give_back(size_of_val(self.room()));
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.room()[..self.len]
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        let len = self.len;
        &mut self.room_mut()[..len]
    }
}
