//! One stage of a beam search: its moves, and the tables that guide it into the next subgroup.

use std::sync::OnceLock;

use super::features::{Features, Parity, PieceClasses};
use super::keys::BeamKeys;
use super::stickers::{Image, MOST_STICKERS, Stickers};
use super::table::BeamTable;
use crate::perm::space::transform::Transform;
use crate::perm::staged::alphabet::Word;
use crate::perm::staged::chain::{ChainStep, ChainSteps};
use crate::runtime::limits::Watch;
use crate::runtime::store;
use crate::runtime::work::Work;

/// Part of a stored table's key. It changes with the keys' numbers and with the table's layout.
const VERSION: u32 = 2;
/// A table may see 32 keys for each bucket. It then holds about a tenth of them, so that most
/// nodes have a child in it.
const EXCESS_BITS: f64 = 5.0;
/// Each costs a look-up for every child.
pub(super) const MOST_TABLES: usize = 12;

/// The features that one table sees.
pub(super) struct FeatureSet {
    pub(super) formulas: Vec<usize>,
    buckets: usize,
    pub(super) table: OnceLock<BeamTable>,
}

pub(super) struct Stage {
    pub(super) stickers: Stickers,
    /// Closed under inverses.
    pub(super) moves: Vec<Image>,
    pub(super) words: Vec<Word>,
    /// For each move, and last for none, the moves that do not merge with it.
    follows: Vec<Vec<u8>>,
    pub(super) subgroup_moves: Vec<Image>,
    pub(super) keys: BeamKeys,
    parities: Vec<Parity>,
    /// Each set of identical pieces that is spread over orbits, sorted by orbit; each place's orbit.
    twins: Vec<Vec<usize>>,
    orbit_of: Vec<usize>,
    pub(super) patterns: Vec<FeatureSet>,
    /// All that the tables depend on.
    name: String,
}

/// What the stages of one puzzle have in common.
pub(super) struct Setting<'a> {
    pub(super) stickers: &'a Stickers,
    pub(super) classes: &'a PieceClasses,
    /// The most buckets in a table.
    pub(super) buckets: usize,
}

impl Stage {
    pub(super) fn new(setting: &Setting, steps: &ChainSteps) -> Self {
        let (stickers, subgroup) = (setting.stickers, &steps.target);
        let features = Features::new(stickers, setting.classes, &steps.transforms(), subgroup);
        let parities = features.parities.clone();
        let image = |step: &ChainStep| {
            let node = stickers.node(&step.transform);
            stickers.image(&step.transform, parity_bits(stickers, &parities, &node))
        };
        let moves: Vec<_> = steps.list.iter().map(image).collect();
        let mut keys = BeamKeys::new(moves.len());
        features.list.iter().for_each(|feature| keys.add_feature(stickers, &moves, feature));
        keys.add_parities(stickers, &moves);
        keys.add_signs(&moves, &features.signs);

        let common_bits = parities.len() as f64;
        let most_bits = (setting.buckets as f64).log2() + EXCESS_BITS;
        let pattern = |mut formulas: Vec<usize>| {
            // What a move does to the signs depends on where all their pieces lie.
            let signs =
                if formulas.len() == features.list.len() { features.signs.len() } else { 0 };
            let keys = (features.bits(&formulas) + common_bits + signs as f64).exp2();
            formulas.push(features.list.len());
            formulas.extend((signs > 0).then_some(features.list.len() + 1));
            let buckets = (keys.min(setting.buckets as f64) as usize).max(64);
            FeatureSet { formulas, buckets, table: OnceLock::new() }
        };
        let subgroup_moves: Vec<_> = subgroup.iter().map(|step| stickers.image(step, 0)).collect();
        let images = [moves.as_flattened(), &[0], subgroup_moves.as_flattened()].concat();
        let facts =
            (VERSION, &stickers.layout.twists, &features.list, &parities, &features.signs, images);
        let orbit_of = features.outer.of.clone();
        let mut pieces: Vec<_> = (0..orbit_of.len()).collect();
        pieces.sort_by_key(|&piece| (setting.classes[piece].0, orbit_of[piece]));
        let twins = pieces.chunk_by(|&a, &b| setting.classes[a].0 == setting.classes[b].0);
        let twins = twins.filter(|twins| orbit_of[twins[0]] != orbit_of[twins[twins.len() - 1]]);
        Self {
            twins: twins.map(<[_]>::to_vec).collect(),
            orbit_of,
            name: format!("beam {facts:?}"),
            stickers: stickers.clone(),
            words: steps.list.iter().map(|step| step.word.clone()).collect(),
            follows: steps.follows(true),
            patterns: combine(&features, steps, most_bits - common_bits)
                .into_iter()
                .map(pattern)
                .collect(),
            moves,
            subgroup_moves,
            keys,
            parities,
        }
    }

    pub(super) fn table_bytes(&self) -> usize {
        self.patterns.iter().map(|pattern| 8 * pattern.buckets).sum()
    }

    pub(super) fn solved(&self) -> Vec<u8> {
        self.stickers.node(&Transform::identity(self.stickers.width() - 1))
    }

    /// Exchanges identical pieces so that each lies in the orbit of its home, where the features
    /// look for it, and sets the last byte to the parities that this stage watches.
    pub(super) fn admit(&self, node: &mut [u8]) {
        for twins in &self.twins {
            let mut stickers: Vec<_> = twins.iter().map(|&piece| node[piece]).collect();
            stickers.sort_by_key(|&at| self.orbit_of[self.stickers.all[usize::from(at)].0]);
            twins.iter().zip(stickers).for_each(|(&piece, sticker)| node[piece] = sticker);
        }
        let bits = parity_bits(&self.stickers, &self.parities, node);
        node[node.len() - 1] = MOST_STICKERS as u8 | bits;
    }

    /// The moves worth making after `last`.
    #[inline(always)]
    pub(super) fn after(&self, last: Option<u8>) -> &[u8] {
        &self.follows[last.map_or(self.moves.len(), usize::from)]
    }

    /// Loads a table, or builds and stores it.
    pub(super) fn prepare(
        &self,
        pattern: &FeatureSet,
        work: &mut Work,
        watch: &Watch,
    ) -> Option<()> {
        if pattern.table.get().is_none() {
            let key = format!("{} {:?} {}", self.name, pattern.formulas, pattern.buckets);
            let table =
                store::load(watch, key.as_bytes()).map(BeamTable::from_words).or_else(|| {
                    let table = BeamTable::fill(self, &pattern.formulas, pattern.buckets, work)?;
                    store::save(
                        watch,
                        key.as_bytes(),
                        "a guide for quick solutions",
                        table.words(),
                    );
                    Some(table)
                })?;
            pattern.table.get_or_init(|| table);
        }
        Some(())
    }
}

fn parity_bits(stickers: &Stickers, parities: &[Parity], node: &[u8]) -> u8 {
    let is_odd = |orbits: &Parity| {
        orbits.iter().filter(|places| stickers.is_odd(node, places)).count() as u8 % 2
    };
    parities.iter().fold(0, |bits, orbits| bits << 1 | is_odd(orbits))
}

/// The features of each table. Every feature is in a few, with other company each time, and by
/// preference with those that the same moves disturb. A last table sees all of them.
fn combine(features: &Features, steps: &ChainSteps, most_bits: f64) -> Vec<Vec<usize>> {
    let all: Vec<_> = (0..features.list.len()).collect();
    if features.bits(&all) <= most_bits - 2.0 {
        return vec![all];
    }
    let disturbers = |feature: usize| -> Vec<bool> {
        let pieces = features.list[feature].pieces();
        steps.list.iter().map(|s| pieces.iter().any(|&piece| !s.transform.fixes(piece))).collect()
    };
    let disturbers: Vec<_> = all.iter().copied().map(disturbers).collect();
    let apart = |a: usize, b: usize| {
        disturbers[a].iter().zip(&disturbers[b]).filter(|(a, b)| a != b).count()
    };
    let (mut chosen, mut uses) = (Vec::<Vec<usize>>::new(), vec![0; all.len()]);
    while let Some(first) = all.iter().copied().min_by_key(|&feature| uses[feature])
        && uses[first] < 2
        && chosen.len() < MOST_TABLES
    {
        let mut table = vec![first];
        loop {
            let fits = |&other: &usize| {
                let more = [&table[..], &[other]].concat();
                !table.contains(&other)
                    && more.len() < all.len()
                    && features.bits(&more) <= most_bits
            };
            let rank = |&other: &usize| {
                let shares =
                    |earlier: &&Vec<usize>| earlier.contains(&other) && earlier.contains(&first);
                let distance: usize = table.iter().map(|&member| apart(member, other)).sum();
                let ahead = (other + all.len() - first) % all.len();
                (uses[other] + chosen.iter().filter(shares).count(), distance, ahead)
            };
            let Some(next) = all.iter().copied().filter(fits).min_by_key(rank) else { break };
            table.push(next);
        }
        table.iter().for_each(|&feature| uses[feature] += 1);
        table.sort_unstable();
        if !chosen.contains(&table) && table != all {
            chosen.push(table);
        }
    }
    chosen.push(all);
    chosen
}
