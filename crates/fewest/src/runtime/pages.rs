//! Large zeroed tables, on huge pages where the system has them.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU64;

use bytemuck::Pod;

/// Larger tables are rounded up to a multiple of this.
pub(crate) const HUGE_PAGE: usize = 2 << 20;

/// A zeroed slice whose memory is taken as it is touched and returned when it is dropped.
/// It starts on a cache line.
pub(crate) struct Pages<T> {
    block: system::Block,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Pod> Pages<T> {
    /// `None` when the system refuses the memory.
    pub(crate) fn zeroed(len: usize) -> Option<Self> {
        Some(Self {
            block: system::Block::zeroed(len.checked_mul(size_of::<T>())?)?,
            len,
            items: PhantomData,
        })
    }
}

impl<T> Pages<T> {
    /// Takes all of a small table's memory now, which is quicker than a fault for each page.
    pub(crate) fn populate(&self) {
        #[cfg(target_os = "linux")]
        self.block.populate();
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.block.bytes()[..self.len * size_of::<T>()])
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.block.bytes_mut()[..self.len * size_of::<T>()])
    }
}

/// Lets several threads write to words that are otherwise read plainly.
pub(crate) fn as_atomic(words: &mut [u64]) -> &[AtomicU64] {
    assert!(words.as_ptr().cast::<AtomicU64>().is_aligned());
    // SAFETY: the types have one size, the alignment was just checked, and the exclusive borrow
    // rules out plain access for as long as the atomics live.
    unsafe { std::slice::from_raw_parts(words.as_mut_ptr().cast(), words.len()) }
}

/// Starts loading the cache line of `items[index]`. An index out of range is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    prefetch_into::<true>(items.as_ptr().wrapping_add(index).cast());
}

/// The same, but only into the second-level cache, which can have more loads under way. Over a
/// table of 46 MB that halved the time of a random look-up on Zen 5.
#[inline(always)]
pub(crate) fn prefetch_far<T>(items: &[T], index: usize) {
    prefetch_into::<false>(items.as_ptr().wrapping_add(index).cast());
}

/// A table of words that can only be prefetched, whether they are plain or atomic.
#[derive(Clone, Copy)]
pub(crate) struct Prefetcher<'a> {
    start: *const u64,
    len: usize,
    table: PhantomData<&'a ()>,
}

impl<'a> Prefetcher<'a> {
    pub(crate) fn new<T>(words: &'a [T]) -> Self {
        const { assert!(size_of::<T>() == size_of::<u64>()) };
        Self { start: words.as_ptr().cast(), len: words.len(), table: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.len
    }

    /// As [`prefetch_far`].
    #[inline(always)]
    pub(crate) fn fetch(self, index: usize) {
        prefetch_into::<false>(self.start.wrapping_add(index).cast());
    }
}

#[inline(always)]
fn prefetch_into<const FIRST_LEVEL: bool>(address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch never faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};
        if FIRST_LEVEL {
            _mm_prefetch::<_MM_HINT_T0>(address)
        } else {
            _mm_prefetch::<_MM_HINT_T1>(address)
        }
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, whatever the address, and changes no register or memory.
    unsafe {
        use std::arch::asm;
        if FIRST_LEVEL {
            asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
        } else {
            asm!("prfm pldl2keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
        }
    }
    let _ = address;
}

#[cfg(not(target_family = "wasm"))]
mod system {
    use memmap2::MmapMut;

    use super::HUGE_PAGE;

    pub(super) struct Block(MmapMut);

    impl Block {
        pub(super) fn zeroed(bytes: usize) -> Option<Self> {
            if bytes < HUGE_PAGE {
                return MmapMut::map_anon(bytes.max(1)).ok().map(Self);
            }
            // Linux aligns a mapping to huge pages only if its length is a multiple of one.
            let map = MmapMut::map_anon(bytes.checked_next_multiple_of(HUGE_PAGE)?).ok()?;
            // Only a hint: small pages work too, more slowly.
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
            Some(Self(map))
        }

        #[cfg(target_os = "linux")]
        pub(super) fn populate(&self) {
            if self.0.len() < HUGE_PAGE {
                let _ = self.0.advise(memmap2::Advice::PopulateWrite);
            }
        }

        #[inline]
        pub(super) fn bytes(&self) -> &[u8] {
            &self.0
        }

        #[inline]
        pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
            &mut self.0
        }
    }
}

#[cfg(target_family = "wasm")]
mod system {
    const LINE: usize = 64;

    pub(super) struct Block {
        bytes: Vec<u8>,
        start: usize,
    }

    impl Block {
        pub(super) fn zeroed(len: usize) -> Option<Self> {
            let len = len.checked_add(LINE)?;
            let mut bytes = Vec::new();
            bytes.try_reserve_exact(len).ok()?;
            bytes.resize(len, 0);
            let start = bytes.as_ptr().addr().wrapping_neg() % LINE;
            Some(Self { bytes, start })
        }

        #[inline]
        pub(super) fn bytes(&self) -> &[u8] {
            &self.bytes[self.start..]
        }

        #[inline]
        pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
            &mut self.bytes[self.start..]
        }
    }
}
