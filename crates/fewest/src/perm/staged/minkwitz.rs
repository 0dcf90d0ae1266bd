//! A stabiliser chain whose elements have short words, after Minkwitz.
//!
//! Short words are sifted, and take the place of any longer entry that they meet. The limit on
//! their length rises until the table is as large as the group's known order.

use num_bigint::BigUint;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::alphabet::{Alphabet, Letter, Word};
use crate::perm::group::{prepend, transform_bytes};
use crate::perm::space::transform::{Layout, Transform};
use crate::runtime::work::Work;

/// A solution has a word for each level, so longer ones would soon pass `LONGEST_SOLUTION`.
const LONGEST_WORD: usize = 20_000;

/// A word's inverse, which is what sifting multiplies by.
struct Sifter {
    undo: Transform,
    undo_word: Word,
}

struct SiftLevel {
    base: usize,
    /// The identity is left out.
    entries: Vec<Sifter>,
    index: FxHashMap<(u16, u8), usize>,
}

pub(super) struct WordChain {
    layout: Layout,
    /// What each letter does in this group, which may be a quotient of the puzzle's.
    images: Vec<Transform>,
    levels: Vec<SiftLevel>,
    /// The level and position of every entry.
    all: Vec<(usize, usize)>,
    limit: usize,
}

impl WordChain {
    pub(super) fn new(
        alphabet: &Alphabet,
        (layout, images): (Layout, Vec<Transform>),
        order: &BigUint,
        rng: &mut ChaCha8Rng,
        work: &mut Work,
    ) -> Option<Self> {
        // The table has an entry for each bit of the order, at least.
        work.has_room(transform_bytes(&layout).saturating_mul(order.bits() as usize))
            .then_some(())?;
        let bases = super::place_by_place::order(&images.iter().collect::<Vec<_>>(), work)?;
        let level = |base| SiftLevel { base, entries: Vec::new(), index: FxHashMap::default() };
        let levels = bases.into_iter().map(level).collect();
        let mut this = Self { layout, images, levels, all: Vec::new(), limit: 8 };
        for letter in alphabet.all() {
            this.sift(alphabet, this.product(&[letter]), vec![letter], work)?;
        }
        while this.size() < *order {
            let before = this.all.len();
            this.improve(alphabet, rng, work)?;
            if (this.all.len() - before) * 20 <= before {
                this.limit = (this.limit + this.limit / 4).min(LONGEST_WORD);
            }
        }
        this.improve(alphabet, rng, work)?;
        Some(this)
    }

    /// One round of sifting new words, most of them made from entries.
    pub(super) fn improve(
        &mut self,
        alphabet: &Alphabet,
        rng: &mut ChaCha8Rng,
        work: &mut Work,
    ) -> Option<()> {
        for _ in 0..(16 * self.all.len()).min(20_000) {
            let (depth, at) = self.all[rng.random_range(0..self.all.len())];
            let first = &self.levels[depth].entries[at];
            let by = alphabet.random_word(rng.random_range(1..=2), rng);
            let (layout, turn) = (&self.layout, || self.product(&by));
            let conjugate =
                || turn().inverse(layout).then(&first.undo, layout).then(&turn(), layout);
            let (element, word) = match rng.random_range(0..8) {
                0 => {
                    let word = alphabet.random_word(rng.random_range(1..=self.limit.min(24)), rng);
                    (self.product(&word), word)
                }
                1 | 2 => (conjugate(), alphabet.conjugate(&first.undo_word, &by)),
                3 => {
                    let moved = alphabet.conjugate(&first.undo_word, &by);
                    let word = alphabet.join(&[&alphabet.undo(&first.undo_word), &moved]);
                    (first.undo.inverse(layout).then(&conjugate(), layout), word)
                }
                choice => {
                    let (other, at) = self.all[rng.random_range(0..self.all.len())];
                    let entries = &self.levels[if choice < 6 { depth } else { other }].entries;
                    let second = &entries[at % entries.len()];
                    let word = alphabet.join(&[&first.undo_word, &second.undo_word]);
                    (first.undo.then(&second.undo, layout), word)
                }
            };
            work.spend(8 * self.layout.len() + 256)?;
            self.sift(alphabet, element, word, work)?;
        }
        Some(())
    }

    /// The shortest word for `element` that `tries` random beginnings give.
    pub(super) fn solve(
        &self,
        alphabet: &Alphabet,
        element: &Transform,
        tries: usize,
        rng: &mut ChaCha8Rng,
        work: &mut Work,
    ) -> Option<Word> {
        let mut best: Option<Word> = None;
        for attempt in 0..tries {
            let mut word = alphabet.random_word((attempt + 1).ilog2().min(5) as usize, rng);
            let mut rest = self.product(&word).inverse(&self.layout).then(element, &self.layout);
            for level in &self.levels {
                if !rest.fixes(level.base) {
                    let entry = &level.entries[*level.index.get(&point(&rest, level.base))?];
                    prepend(&entry.undo, &mut rest, &self.layout);
                    word.extend(alphabet.undo(&entry.undo_word));
                }
            }
            let word = alphabet.join(&[&word]);
            let steps = (self.levels.len() + 8) * (self.layout.len() + 16) + 8 * word.len();
            best = best.into_iter().chain([word]).min_by_key(|word| alphabet.cost(word));
            if work.spend(steps).is_none() || best.as_ref().is_some_and(Vec::is_empty) {
                break;
            }
        }
        best
    }

    fn sift(
        &mut self,
        alphabet: &Alphabet,
        mut element: Transform,
        mut word: Word,
        work: &mut Work,
    ) -> Option<()> {
        for (depth, level) in self.levels.iter_mut().enumerate() {
            if element.fixes(level.base) {
                continue;
            }
            if word.len() > self.limit {
                break;
            }
            work.spend(self.layout.len() + 8 * word.len() + 32)?;
            let entry =
                || Sifter { undo: element.inverse(&self.layout), undo_word: alphabet.undo(&word) };
            let Some(&at) = level.index.get(&point(&element, level.base)) else {
                work.hold(transform_bytes(&self.layout) + 2 * word.len())?;
                self.all.push((depth, level.entries.len()));
                level.index.insert(point(&element, level.base), level.entries.len());
                level.entries.push(entry());
                break;
            };
            let known = &mut level.entries[at];
            let shorter = (word.len() < known.undo_word.len()).then(entry);
            prepend(&known.undo, &mut element, &self.layout);
            word = alphabet.join(&[&known.undo_word, &word]);
            if let Some(shorter) = shorter {
                *known = shorter;
            }
        }
        Some(())
    }

    fn size(&self) -> BigUint {
        self.levels.iter().map(|level| BigUint::from(level.entries.len() + 1)).product()
    }

    fn product(&self, word: &[Letter]) -> Transform {
        let mut product = Transform::identity(self.layout.len());
        for &letter in word.iter().rev() {
            prepend(&self.images[usize::from(letter)], &mut product, &self.layout);
        }
        product
    }
}

fn point(element: &Transform, base: usize) -> (u16, u8) {
    (element.src[base], element.add[base])
}
