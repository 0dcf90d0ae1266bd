//! Choosing some of the states of a layer.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::runtime::bits::ones;

/// Up to `limit` different states: with a seed any as likely as any others, and else the first.
#[derive(Clone, Copy)]
pub(super) struct Quota {
    pub(super) limit: usize,
    pub(super) seed: Option<u64>,
}

impl Quota {
    /// The ranks to take of `size` states, rising.
    pub(super) fn ranks(self, size: u64) -> Vec<u64> {
        let count = size.min(self.limit as u64);
        let Some(seed) = self.seed.filter(|_| count < size) else { return (0..count).collect() };
        // Floyd's algorithm.
        let (mut rng, mut chosen) = (ChaCha8Rng::seed_from_u64(seed), BTreeSet::new());
        for most in size - count..size {
            if !chosen.insert(rng.random_range(0..=most)) {
                chosen.insert(most);
            }
        }
        chosen.into_iter().collect()
    }
}

/// Finds the set bits of given ranks in words that arrive in order.
pub(super) struct Picker {
    /// Falling, so that the next is the last.
    ranks: Vec<u64>,
    passed: u64,
}

impl Picker {
    pub(super) fn new(quota: Quota, size: u64) -> Self {
        let mut ranks = quota.ranks(size);
        ranks.reverse();
        Self { ranks, passed: 0 }
    }

    /// Passes over `count` bits, unless one of them is wanted.
    #[inline]
    pub(super) fn skip(&mut self, count: u64) -> bool {
        let is_unwanted = self.ranks.last().is_none_or(|&rank| rank >= self.passed + count);
        self.passed += if is_unwanted { count } else { 0 };
        is_unwanted
    }

    /// The addresses of the wanted bits of some words, each of which comes with its number.
    pub(super) fn pick(&mut self, words: impl Iterator<Item = (usize, u64)>) -> Vec<u64> {
        let mut addresses = Vec::new();
        for (number, word) in words {
            if self.ranks.is_empty() {
                break;
            }
            if !self.skip(word.count_ones().into()) {
                for bit in ones(word) {
                    if self.ranks.pop_if(|rank| *rank == self.passed).is_some() {
                        addresses.push(64 * number as u64 + bit as u64);
                    }
                    self.passed += 1;
                }
            }
        }
        addresses
    }
}
