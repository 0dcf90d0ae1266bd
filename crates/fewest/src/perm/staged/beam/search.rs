//! The beam of one stage: at each length, only the nodes that the tables like best are kept.

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::keys::{self, KeyLanes};
use super::stage::Stage;
use super::stickers::push_after;
use super::table::Buckets;
use crate::runtime::limits::Watch;
use crate::runtime::simd::Simd;
use crate::runtime::threads::{self, Tickets};

/// The parents that a thread takes at a time: some tenths of a millisecond.
const SHARE: usize = 512;
/// A missing key is in the table's unfinished last layer, or more likely in the next.
const BEYOND: f64 = 1.2;
/// One coset may fill a beam's width divided by this. More would crowd out other cosets, but many
/// of its nodes are wanted, as they become different arrivals.
const LEAST_COSETS: usize = 4;
/// In a candidate, in place of a move: the node comes from the stage before.
const ENTERS: u64 = 0xff;

/// The last move of a node, and the link of its parent. A start has only its number.
#[derive(Clone, Copy)]
pub(super) enum Ancestry {
    Start(u32),
    Move { parent: u32, stage: u8, step: u8 },
}

/// Nodes of one length.
#[derive(Default)]
pub(super) struct Layer {
    pub(super) nodes: Vec<u8>,
    pub(super) links: Vec<u32>,
}

/// Layers of rising length, from `first`.
pub(super) struct Arrivals {
    pub(super) first: usize,
    pub(super) layers: Vec<Layer>,
}

pub(super) struct Search<'a> {
    pub(super) stage: &'a Stage,
    pub(super) number: u8,
    pub(super) width: usize,
    /// How many lengths after the first arrivals are still collected.
    pub(super) slack: usize,
    /// No node gets this long.
    pub(super) bound: usize,
    pub(super) watch: &'a Watch<'a>,
}

/// The links so far, and how many nodes of each coset have been kept.
type Past<'a> = (&'a [Ancestry], &'a FxHashMap<u32, u32>);

/// A table, and what each of its answers adds to a node's score.
struct Guide<'a> {
    formulas: &'a [usize],
    buckets: Buckets<'a>,
    scores: [u32; 128],
}

/// The best candidates so far. Each is a score, a parent and a move, so they sort by score.
struct BestSoFar {
    best: Vec<u64>,
    most: usize,
    threshold: u64,
}

impl BestSoFar {
    fn new(most: usize) -> Self {
        Self { best: Vec::new(), most, threshold: u64::MAX }
    }

    #[inline(always)]
    fn offer(&mut self, score: u32, parent: usize, step: u64) {
        let candidate = u64::from(score) << 40 | (parent as u64) << 8 | step;
        if candidate < self.threshold {
            self.best.push(candidate);
            if self.best.len() == 2 * self.most {
                self.trim();
            }
        }
    }

    fn trim(&mut self) {
        if self.best.len() > self.most {
            self.threshold = *self.best.select_nth_unstable(self.most).1;
            self.best.truncate(self.most);
        }
    }
}

impl Search<'_> {
    fn most_copies(&self) -> u32 {
        self.width.div_ceil(LEAST_COSETS) as u32
    }

    /// The nodes that reach the subgroup from `entries`; `None` if none do, or the time is up.
    ///
    /// The tables may miss a parity or the like, so `is_inside` has the last word.
    pub(super) fn run(
        &self,
        mut entries: Arrivals,
        links: &mut Vec<Ancestry>,
        mut is_inside: impl FnMut(&[u8]) -> bool,
    ) -> Option<Arrivals> {
        let (stage, size) = (self.stage, self.stage.stickers.width());
        let guides = self.guides()?;
        let horizons = stage.patterns.iter().filter_map(|p| Some(p.table.get()?.horizon()));
        // A beam whose best score has not fallen for this long is going round in circles.
        let patience = 2 * horizons.max()? + 8;
        let (mut beam, mut seen) = (Layer::default(), FxHashSet::default());
        let (mut arrivals, mut arrived) = (Arrivals { first: 0, layers: Vec::new() }, 0);
        let (whole, mut copies) = (guides.last()?.formulas, FxHashMap::<u32, u32>::default());
        let mut record = (u64::MAX, entries.first);
        for length in entries.first..self.bound {
            let entering = entries.layers.get_mut(length - entries.first).map(std::mem::take);
            let mut entering = entering.unwrap_or_default();
            entering.nodes.chunks_exact_mut(size).for_each(|node| stage.admit(node));
            let candidates = self.select(&guides, &beam, &entering, (links, &copies))?;
            record = record.min((candidates.first().map_or(u64::MAX, |best| best >> 40), length));

            let (mut next, mut inside, mut node) = (Layer::default(), Layer::default(), Vec::new());
            for (count, candidate) in candidates.into_iter().enumerate() {
                if next.links.len() == self.width || count % 4096 == 4095 && self.watch.expired() {
                    break;
                }
                let (parent, step) = ((candidate >> 8) as u32 as usize, candidate as u8);
                node.clear();
                if u64::from(step) == ENTERS {
                    node.extend(&entering.nodes[parent * size..][..size]);
                } else {
                    let image = &stage.moves[usize::from(step)];
                    push_after(&mut node, &beam.nodes[parent * size..][..size], image);
                }
                if !seen.insert(xxh3_64(&node)) {
                    continue;
                }
                let is_done = candidate >> 40 == 0 && is_inside(&node);
                if !is_done {
                    let copies = copies.entry(stage.keys.one(whole, &node)).or_default();
                    if *copies >= self.most_copies() {
                        continue;
                    }
                    *copies += 1;
                }
                let layer = if is_done { &mut inside } else { &mut next };
                layer.nodes.extend(&node);
                if u64::from(step) == ENTERS {
                    layer.links.push(entering.links[parent]);
                } else {
                    layer.links.push(links.len() as u32);
                    links.push(Ancestry::Move {
                        parent: beam.links[parent],
                        stage: self.number,
                        step,
                    });
                }
            }
            beam = next;
            arrived += inside.links.len();
            if arrived > 0 {
                arrivals.first = length - arrivals.layers.len();
                arrivals.layers.push(inside);
            }
            let is_dry =
                beam.links.is_empty() && length + 1 >= entries.first + entries.layers.len();
            if is_dry
                || arrivals.layers.len() > self.slack
                || arrived >= self.width
                || arrived == 0 && length > record.1 + patience
            {
                break;
            }
        }
        (arrived > 0).then_some(arrivals)
    }

    /// A distance counts squared: with one table solved and another far off, a node is farther
    /// from the goal than with both halfway.
    fn guides(&self) -> Option<Vec<Guide<'_>>> {
        let mut guides = Vec::new();
        for pattern in &self.stage.patterns {
            let table = pattern.table.get()?;
            let score = |answer: usize| {
                let distance = match answer {
                    0 => table.horizon() as f64 + BEYOND,
                    _ => answer as f64 - 1.0,
                };
                (8.0 * distance * distance) as u32
            };
            let (formulas, buckets) = (&pattern.formulas[..], table.buckets());
            guides.push(Guide { formulas, buckets, scores: std::array::from_fn(score) });
        }
        Some(guides)
    }

    /// The best of the beam's children and of the nodes that enter, in order. There are thrice as
    /// many as the beam takes, since many will turn out to be the same.
    fn select(
        &self,
        guides: &[Guide],
        beam: &Layer,
        entering: &Layer,
        past: Past,
    ) -> Option<Vec<u64>> {
        let tickets = Tickets::new(beam.links.len().div_ceil(SHARE));
        let threads = match beam.links.len() / (2 * SHARE) {
            0 => 1,
            shares => shares.min(self.watch.limits.threads()),
        };
        let parts = threads::run(threads, |_| {
            let mut selection = BestSoFar::new(3 * self.width);
            while let Some(ticket) = tickets.take().filter(|_| !self.watch.expired()) {
                let parents = ticket * SHARE..beam.links.len().min((ticket + 1) * SHARE);
                Simd::best().run(
                    #[inline(always)]
                    || self.expand(guides, beam, parents, past, &mut selection),
                );
            }
            selection
        });
        let mut all = parts.into_iter().reduce(|mut all, part| {
            all.best.extend(part.best);
            all.trim();
            all
        })?;
        for (at, node) in entering.nodes.chunks_exact(self.stage.stickers.width()).enumerate() {
            let score = |guide: &Guide| {
                guide.scores[guide.buckets.get(self.stage.keys.one(guide.formulas, node))]
            };
            all.offer(guides.iter().map(score).sum(), at, ENTERS);
        }
        all.trim();
        all.best.sort_unstable();
        (!self.watch.expired()).then_some(all.best)
    }

    #[inline(always)]
    fn expand(
        &self,
        guides: &[Guide],
        beam: &Layer,
        parents: std::ops::Range<usize>,
        (links, copies): Past,
        selection: &mut BestSoFar,
    ) {
        /// Enough look-ups at a time to hide the wait for memory.
        const BATCH: usize = 192;
        let (stage, size) = (self.stage, self.stage.stickers.width());
        let (chunks, formulas) = (stage.keys.chunks, guides[guides.len() - 1].formulas);
        let mut parts = vec![KeyLanes::default(); formulas.len() * chunks];
        let mut sums = vec![KeyLanes::default(); chunks];
        // The children that wait for their look-ups, and for each guide their keys.
        let (mut children, mut keys) = (Vec::new(), vec![Vec::new(); guides.len()]);
        let mut scores = Vec::new();
        for parent in parents.clone() {
            let node = &beam.nodes[parent * size..][..size];
            let last = match links[beam.links[parent] as usize] {
                Ancestry::Move { stage, step, .. } if stage == self.number => Some(step),
                _ => None,
            };
            let steps = stage.after(last);
            for &step in steps {
                children.push((parent, step, 0));
            }
            parts.fill(KeyLanes::default());
            for (formula, part) in parts.chunks_exact_mut(chunks).enumerate() {
                stage.keys.add_all(formula, node, part);
            }
            for (guide, keys) in guides.iter().zip(&mut keys) {
                for (chunk, sum) in sums.iter_mut().enumerate() {
                    let mut total = KeyLanes::default();
                    for &formula in guide.formulas {
                        keys::add(&mut total, &parts[formula * chunks + chunk]);
                    }
                    *sum = total;
                }
                for &step in steps {
                    let key = sums.as_flattened()[usize::from(step)];
                    guide.buckets.prefetch(key);
                    keys.push(key);
                }
            }
            // The last table's keys tell cosets apart, and a child in its parent's coset is marked as no move.
            let (cosets, first) = (sums.as_flattened(), children.len() - steps.len());
            for child in &mut children[first..] {
                child.2 = cosets[usize::from(child.1)];
                child.1 = if child.2 == cosets[stage.moves.len()] { ENTERS as u8 } else { child.1 };
            }
            if children.len() * guides.len() >= BATCH || parent + 1 == parents.end {
                scores.resize(children.len(), 0);
                for (guide, keys) in guides.iter().zip(&mut keys) {
                    for (score, key) in scores.iter_mut().zip(keys.drain(..)) {
                        *score += guide.scores[guide.buckets.get(key)];
                    }
                }
                for ((parent, step, coset), score) in children.drain(..).zip(scores.drain(..)) {
                    let is_wanted = u64::from(score) <= selection.threshold >> 40
                        && u64::from(step) != ENTERS
                        && copies
                            .get(&coset)
                            .is_none_or(|&kept| score == 0 || kept < self.most_copies());
                    if is_wanted {
                        selection.offer(score, parent, step.into());
                    }
                }
            }
        }
    }
}
