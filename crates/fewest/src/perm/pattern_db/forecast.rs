//! Guessing a sub-puzzle's distances, and from them the cost of a search, without its table.
//!
//! A wrong guess only costs time.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::byte_space::ByteSpace;

/// States are counted exactly until there are this many.
const COUNTED: usize = 600;
/// Longer searches are forecast as if they were this long.
const MAX_DEPTH: usize = 250;
/// Views of one state are not independent: `n` of them prune like `n` to this power.
const INDEPENDENCE: f64 = 0.85;

/// The first few numbers of states by distance.
pub(super) struct Spheres {
    sizes: Vec<f64>,
}

impl Spheres {
    /// States with the same key count as one.
    pub(super) fn count<K: Hash + Eq>(model: &ByteSpace, key: impl Fn(&[u8]) -> K) -> Self {
        let mut seen = FxHashSet::default();
        let mut sphere: Vec<u8> =
            model.goals.iter().filter(|goal| seen.insert(key(goal))).flatten().copied().collect();
        let mut sizes = vec![seen.len() as f64];
        let mut source = vec![0; model.width];
        while !sphere.is_empty() && (seen.len() < COUNTED || sizes.len() < 2) {
            for state in std::mem::take(&mut sphere).chunks(model.width) {
                for undo in &model.undos {
                    undo.apply(state, &mut source);
                    if seen.insert(key(&source)) {
                        sphere.extend_from_slice(&source);
                    }
                }
            }
            sizes.push((sphere.len() / model.width) as f64);
        }
        Self { sizes }
    }

    /// The factor from one distance to the next.
    pub(super) fn growth(&self) -> f64 {
        let last = self.sizes.len() - 1;
        // Over two steps where there are many: some puzzles alternate few choices with many.
        let steps = if last > 5 { 2 } else { 1 };
        (self.sizes[last] / self.sizes[last - steps]).powf(1.0 / steps as f64).max(1.05)
    }

    /// The number of states, if they were all counted.
    pub(super) fn total(&self) -> Option<f64> {
        (self.sizes.last() == Some(&0.0)).then(|| self.sizes.iter().sum())
    }
}

pub(super) struct SearchForecast {
    /// By the moves left: the look-ups that a random state takes, and the share of its moves that
    /// are still tried after them.
    levels: Vec<(f64, f64)>,
    growth: f64,
}

impl SearchForecast {
    /// `growth` is that of the whole puzzle. The rest describes the sub-puzzle, whose `views` do
    /// not count the inverted ones.
    pub(super) fn new(
        model: &ByteSpace,
        spheres: &Spheres,
        states: f64,
        idle: u64,
        views: usize,
        growth: f64,
    ) -> Self {
        let moves = model.moves.len() as f64;
        let idle = idle & u64::MAX >> (64 - model.moves.len());
        // The moves that are idle in some view, and in what share of the views each of them is.
        let covered = f64::from(model.conjugates(idle).count_ones());
        let idle_views = f64::from(idle.count_ones()) / covered.max(1.0);
        let ends = if model.inversion.is_some() { 2.0 } else { 1.0 };
        let all = views as f64 * ends;
        let views = all.powf(INDEPENDENCE);

        let (mut sphere, mut ball, mut nearer) = (0.0, 0.0, 0.0f64);
        let levels = (0..=MAX_DEPTH).map(|distance| {
            sphere = spheres.sizes.get(distance).copied().unwrap_or(sphere * spheres.growth());
            ball += sphere;
            // States start to repeat as the sub-puzzle fills up.
            let within = match spheres.total() {
                Some(total) => ball / total,
                None => -(-ball / states).exp_m1(),
            };
            // A solution that ends in an idle move has one move less for the sub-puzzle.
            let all_views = |share: f64| share.powf(views / ends);
            let idle_end = all_views(nearer.powf(idle_views) * within.powf(1.0 - idle_views));
            nearer = within;
            let one_end = (idle_end * covered + all_views(within) * (moves - covered)) / moves;
            ((1.0 / (1.0 - within)).min(all), one_end.powf(ends))
        });
        Self { levels: levels.collect(), growth }
    }

    /// The table look-ups that it takes to rule out a depth.
    pub(super) fn probes(&self, depth: usize) -> f64 {
        let (mut probes, mut paths, mut tried) = (1.0, 1.0, 1.0);
        for &(look_ups, passing) in self.levels[..=depth.min(MAX_DEPTH)].iter().rev() {
            probes += paths * tried * look_ups;
            (paths, tried) = ((paths * self.growth).min(1e100), passing);
        }
        probes
    }

    /// The depth, with a fraction, that a billion look-ups reach.
    pub(super) fn reach(&self) -> f64 {
        const PROBES: f64 = 1e9;
        let Some(depth) = (1..=MAX_DEPTH).find(|&depth| self.probes(depth) > PROBES) else {
            return MAX_DEPTH as f64;
        };
        let (before, after) = (self.probes(depth - 1), self.probes(depth));
        depth as f64 - (after / PROBES).ln() / (after / before).ln()
    }
}
