//! A partial pattern database: the distances of the keys nearest to the goal, in a hash table.
//!
//! The table is lossy, which only makes it a slightly worse guide. A bucket is one word of four
//! entries, each nine bits of the key and seven for the distance plus one. The last word holds
//! the least distance that a missing key may have.

use rustc_hash::FxHashSet;

use super::stage::Stage;
use super::stickers::push_after;
use crate::runtime::pages::{Pages, prefetch};
use crate::runtime::simd::Simd;
use crate::runtime::store::Words;
use crate::runtime::work::Work;

const EACH_ENTRY: u64 = 0x0001_0001_0001_0001;
const DEEPEST: usize = 126;
/// Filling ends at this many entries to a bucket, when one new key in four finds its bucket full.
const LOAD: f64 = 2.5;
/// The goal's own keys are listed one by one, so a table with more is not worth having.
const MOST_GOAL_KEYS: usize = 1 << 17;

pub(super) struct BeamTable(Words);

/// A table's words, for looking up.
#[derive(Clone, Copy)]
pub(super) struct Buckets<'a>(&'a [u64]);

impl Buckets<'_> {
    /// The bucket of a key, and the key's bits in an entry.
    #[inline(always)]
    pub(super) fn slot(self, key: u32) -> (usize, u64) {
        let mixed = u64::from(key).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let bucket = (mixed * (self.0.len() as u64 - 1)) >> 32;
        (bucket as usize, (mixed & 0x1ff) << 7)
    }

    #[inline(always)]
    pub(super) fn prefetch(self, key: u32) {
        prefetch(self.0, self.slot(key).0);
    }

    /// The distance plus one, or 0 if the key is missing.
    #[inline(always)]
    pub(super) fn get(self, key: u32) -> usize {
        let (bucket, check) = self.slot(key);
        let word = self.0[bucket];
        let differences = (word ^ (check * EACH_ENTRY)) >> 7 & (0x1ff * EACH_ENTRY);
        let matches = differences.wrapping_sub(EACH_ENTRY) & (0x8000 * EACH_ENTRY);
        (word.checked_shr(matches.trailing_zeros() & !15).unwrap_or(0) & 0x7f) as usize
    }
}

impl BeamTable {
    pub(super) fn from_words(words: Words) -> Self {
        Self(words)
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.0
    }

    pub(super) fn buckets(&self) -> Buckets<'_> {
        Buckets(&self.0)
    }

    /// All the keys nearer than this are in the table, but for a few.
    pub(super) fn horizon(&self) -> usize {
        self.0[self.0.len() - 1] as usize
    }

    /// Breadth-first from the keys of the subgroup, until `buckets` are full.
    pub(super) fn fill(
        stage: &Stage,
        formulas: &[usize],
        buckets: usize,
        work: &mut Work,
    ) -> Option<Self> {
        let mut filler = BeamFiller {
            words: Pages::zeroed(buckets + 1)?,
            room: (LOAD * buckets as f64) as usize,
            found: Vec::new(),
        };
        let mut nodes = goal_nodes(stage, formulas, work)?;
        let width = stage.stickers.width();
        for (parent, node) in nodes.chunks_exact(width).enumerate() {
            filler.enter(stage.keys.one(formulas, node), 0, (parent as u32, None));
        }
        let mut depth = 0;
        while !filler.found.is_empty() && filler.room > 0 && depth < DEEPEST {
            depth += 1;
            nodes = Simd::best().run(
                #[inline(always)]
                || filler.expand(stage, formulas, &nodes, depth, work),
            )?;
        }
        filler.words[buckets] = depth as u64;
        Some(Self(Box::new(filler.words)))
    }
}

struct BeamFiller {
    words: Pages<u64>,
    room: usize,
    /// The last layer, as moves from the one before. Most of the very last is never made.
    found: Vec<(u32, Option<u8>)>,
}

impl BeamFiller {
    #[inline(always)]
    fn enter(&mut self, key: u32, depth: usize, origin: (u32, Option<u8>)) {
        let (bucket, check) = Buckets(&self.words).slot(key);
        let word = self.words[bucket];
        if word >> 48 == 0 && Buckets(&self.words).get(key) == 0 {
            let used = (64 - word.leading_zeros()).next_multiple_of(16);
            self.words[bucket] |= (check | (depth as u64 + 1)) << used;
            self.room = self.room.saturating_sub(1);
            self.found.push(origin);
        }
    }

    /// Makes the nodes of the last layer, enters their children at `depth`, and returns the nodes.
    #[inline(always)]
    fn expand(
        &mut self,
        stage: &Stage,
        formulas: &[usize],
        parents: &[u8],
        depth: usize,
        work: &mut Work,
    ) -> Option<Vec<u8>> {
        /// Enough look-ups at a time to hide the wait for memory.
        const BATCH: usize = 128;
        let width = stage.stickers.width();
        let (mut nodes, mut children) = (Vec::new(), Vec::new());
        let mut keys = vec![Default::default(); stage.keys.chunks];
        let layer = std::mem::take(&mut self.found);
        for (number, &(parent, last)) in layer.iter().enumerate() {
            let parent = &parents[parent as usize * width..][..width];
            match last {
                Some(step) => push_after(&mut nodes, parent, &stage.moves[usize::from(step)]),
                None => nodes.extend(parent),
            }
            let node = &nodes[number * width..];
            keys.fill(Default::default());
            for &formula in formulas {
                stage.keys.add_all(formula, node, &mut keys);
            }
            for &step in stage.after(last) {
                children.push((keys.as_flattened()[usize::from(step)], number as u32, step));
            }
            if children.len() >= BATCH || number + 1 == layer.len() {
                work.spend(16 * children.len())?;
                children.iter().for_each(|child| Buckets(&self.words).prefetch(child.0));
                for (key, parent, step) in children.drain(..) {
                    self.enter(key, depth, (parent, Some(step)));
                }
                if self.room == 0 {
                    break;
                }
            }
        }
        Some(nodes)
    }
}

/// A node for each key that the subgroup has.
fn goal_nodes(stage: &Stage, formulas: &[usize], work: &mut Work) -> Option<Vec<u8>> {
    let (width, mut nodes) = (stage.stickers.width(), stage.solved());
    let mut seen = FxHashSet::from_iter([stage.keys.one(formulas, &nodes)]);
    let (mut done, mut next) = (0, Vec::new());
    while done < seen.len() && seen.len() < MOST_GOAL_KEYS {
        work.spend(4 * width * stage.subgroup_moves.len())?;
        for image in &stage.subgroup_moves {
            next.clear();
            push_after(&mut next, &nodes[done * width..][..width], image);
            if seen.insert(stage.keys.one(formulas, &next)) {
                nodes.extend(&next);
            }
        }
        done += 1;
    }
    Some(nodes)
}
