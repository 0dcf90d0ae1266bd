//! One sub-puzzle, with all that can be said about its table before it is built.

use std::fmt;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashSet;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use super::abstraction::{Abstraction, numbered};
use super::byte_space::{ByteSpace, PointSymmetry};
use super::forecast::{SearchForecast, Spheres};
use super::key::{self, Factor, Weights};
use super::table::GROUP;

/// Raise this with any change to which entry a state has, or to what an entry holds.
const TABLE_VERSION: u32 = 1;
/// Not counting the inverted ones.
const MAX_VIEWS: usize = 8;
/// For the batches of the search.
pub(super) const SPARE_BYTES: f64 = (1 << 18) as f64;

/// A table that a deep search may build.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TableInfo {
    /// What the sub-puzzle keeps of each set.
    pub sub_puzzle: String,
    /// About how much memory it takes.
    pub bytes: u64,
    /// The number of symmetries that it is reduced by.
    pub symmetries: usize,
    /// The number of ways in which a state is looked up.
    pub views: usize,
}

impl fmt::Display for TableInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { sub_puzzle, bytes, symmetries, views } = self;
        let megabytes = bytes.div_ceil(1 << 20);
        write!(f, "{megabytes}M, symmetries {symmetries}, views {views}: {sub_puzzle}")
    }
}

/// The size of a coordinate.
#[derive(Clone, Copy)]
pub(super) struct CoordinateSize {
    pub(super) values: f64,
    /// Of its key.
    pub(super) bits: u32,
    /// The keys of all its factors.
    keys: f64,
    /// No factor has more values than this.
    largest: f64,
}

impl CoordinateSize {
    pub(super) const NONE: Self = Self { values: 1.0, bits: 0, keys: 0.0, largest: 0.0 };

    pub(super) fn new(values: f64, factors: &[Factor]) -> Self {
        let keys = factors.iter().map(|factor| factor.keys as f64).sum();
        Self {
            values,
            bits: factors.iter().map(Factor::bits).sum(),
            keys,
            largest: values.min(keys),
        }
    }

    pub(super) fn times(self, other: Self) -> Self {
        Self {
            values: self.values * other.values,
            bits: self.bits + other.bits,
            keys: self.keys + other.keys,
            largest: self.largest.max(other.largest),
        }
    }

    /// The most memory in use while a table with these coordinates is built.
    pub(super) fn bytes(
        [outer, inner]: [Self; 2],
        model: &ByteSpace,
        rows: f64,
        symmetries: usize,
        planes: usize,
    ) -> f64 {
        let (width, moves) = (model.width as f64, model.moves.len() as f64);
        let groups = rows * (inner.values / GROUP as f64).ceil();
        let table = groups * (GROUP / 8 * planes + 1) as f64;
        let index =
            4.0 * (outer.keys + inner.keys + outer.values) + rows * (width + 4.0 * moves + 2.0);
        let maps = inner.values * (4.0 * symmetries as f64 + 5.0) + 4.0 * moves * inner.largest;
        // Numbering a factor's values is over before the table is touched.
        let numbering = outer.largest.max(inner.largest) * width + 4.0 * inner.keys;
        table.max(numbering) + index + maps + SPARE_BYTES
    }
}

pub(super) struct TablePlan {
    pub(super) outer: Vec<Factor>,
    pub(super) inner: Vec<Factor>,
    /// The symmetries that keep both coordinates: a group, the identity first.
    kept: Vec<usize>,
    /// A symmetry for each different sub-puzzle that they make of this one, the identity first.
    pub(super) views: Vec<usize>,
    pub(super) planes: usize,
    extents: [CoordinateSize; 2],
    /// About how many rows there are.
    rows: f64,
    /// About what share of the entries a state can have.
    pub(super) filled_share: f64,
    pub(super) bytes: usize,
    pub(super) forecast: SearchForecast,
    pub(super) info: TableInfo,
}

impl TablePlan {
    /// `growth` is that of the whole puzzle. `None` if an abstraction is too fine for a key.
    pub(super) fn new(
        model: &ByteSpace,
        sides: [Vec<Abstraction>; 2],
        filled_share: f64,
        planes: usize,
        growth: f64,
    ) -> Option<Self> {
        let (mut factors, mut extents) = ([Vec::new(), Vec::new()], [CoordinateSize::NONE; 2]);
        for (side, abstractions) in sides.iter().enumerate() {
            for abstraction in abstractions {
                let own = Factor::split(model, abstraction)?;
                extents[side] = extents[side]
                    .times(CoordinateSize::new(key::count_states(model, abstraction), &own));
                factors[side].extend(own);
            }
        }
        let abstractions = sides.concat();
        let keeping =
            abstractions.iter().fold(!0, |bits, abstraction| bits & abstraction.symmetries(model));
        let mut kept: Vec<_> =
            (0..model.symmetries.len()).filter(|s| keeping >> s & 1 == 1).collect();
        if !model.is_subgroup(&kept) {
            kept.truncate(1);
        }
        let views = views(model, &abstractions);
        let all_views = views.len() * if model.inversion.is_some() { 2 } else { 1 };

        let [outer, inner] = factors;
        let weights = [&outer, &inner].map(|factors| Weights::plain(model, factors));
        let keys = |state: &[u8]| weights.each_ref().map(|weights| weights.key(0, state));
        let idle =
            abstractions.iter().fold(!0, |bits, abstraction| bits & abstraction.idle_moves(model));
        let states = extents[0].values * extents[1].values * filled_share;
        let spheres = Spheres::count(model, keys);
        let forecast = SearchForecast::new(model, &spheres, states, idle, views.len(), growth);

        let rows = (extents[0].values * class_share(model, &outer, &kept)).ceil();
        let bytes = CoordinateSize::bytes(extents, model, rows, kept.len(), planes) as usize;
        let sub_puzzle = describe(model, &abstractions);
        let info =
            TableInfo { sub_puzzle, bytes: bytes as u64, symmetries: kept.len(), views: all_views };
        Some(Self {
            outer,
            inner,
            kept,
            views,
            planes,
            extents,
            rows,
            filled_share,
            bytes,
            forecast,
            info,
        })
    }

    pub(super) fn symmetries<'a>(
        &self,
        model: &'a ByteSpace,
    ) -> impl Iterator<Item = &'a PointSymmetry> {
        self.kept.iter().map(|&index| &model.symmetries[index])
    }

    /// The memory needed with the true sizes of the coordinates.
    pub(super) fn true_bytes(&self, model: &ByteSpace, rows: usize, columns: usize) -> usize {
        let extents =
            [self.extents[0], CoordinateSize { values: columns as f64, ..self.extents[1] }];
        CoordinateSize::bytes(extents, model, rows as f64, self.kept.len(), self.planes) as usize
    }

    /// The share of the entries that may have the lowest code, behind which only floors are known.
    pub(super) fn merged_share(&self) -> f64 {
        if self.planes == 2 { 0.08 } else { 0.001 }
    }

    /// About how many entries the fill makes every move from.
    pub(super) fn expanded_entries(&self) -> f64 {
        let share = if self.planes == 2 { 0.4 } else { 1.0 };
        self.rows * self.extents[1].values * self.filled_share * share
    }

    /// About how many states are made and numbered to set up the coordinates.
    pub(super) fn indexed_states(&self, model: &ByteSpace) -> f64 {
        let [outer, inner] = self.extents;
        (self.rows + outer.largest + inner.largest) * model.moves.len() as f64 + outer.values
    }

    /// Stands for everything that the table's words depend on.
    pub(super) fn key(&self, model: &ByteSpace) -> [u8; 16] {
        let mut hasher = Xxh3::new();
        hasher.write(b"sub-puzzle");
        (TABLE_VERSION, self.planes, self.filled_share.to_bits()).hash(&mut hasher);
        (&model.moves, &model.goals, &self.outer, &self.inner).hash(&mut hasher);
        model.families.iter().for_each(|family| family.places.hash(&mut hasher));
        self.symmetries(model).for_each(|symmetry| symmetry.points.hash(&mut hasher));
        hasher.digest128().to_le_bytes()
    }
}

fn views(model: &ByteSpace, abstractions: &[Abstraction]) -> Vec<usize> {
    let mut seen = FxHashSet::default();
    let is_new = |&index: &usize| {
        let recoloured = model.families.iter().map(|family| {
            numbered((0..family.codes()).map(|code| {
                let (place, code) = model.symmetries[index].points.get(family.places.start, code);
                let here = abstractions
                    .iter()
                    .filter(|c| model.families[c.family].places.contains(&place));
                here.fold(0u128, |classes, c| classes.rotate_left(8) ^ u128::from(c.classes[code]))
            }))
        });
        seen.insert(recoloured.collect::<Vec<_>>())
    };
    let all: Vec<_> = (0..model.symmetries.len()).filter(is_new).collect();
    all.iter().copied().step_by(all.len().div_ceil(MAX_VIEWS)).collect()
}

/// About how many classes there are for each value: by Burnside's lemma, the share of the
/// symmetries that fix a random one.
fn class_share(model: &ByteSpace, factors: &[Factor], kept: &[usize]) -> f64 {
    const WARM_UP: usize = 200;
    const SAMPLES: usize = 300;
    let looks: Vec<_> = kept.iter().map(|&index| model.symmetries[index].points.clone()).collect();
    let weights = Weights::new(model, factors, &looks);
    let (mut state, mut next) = (model.goals[0].clone(), model.goals[0].clone());
    let mut fixed = 0;
    for step in 0..WARM_UP + SAMPLES {
        let random = xxhash_rust::xxh3::xxh3_64(&(step as u64).to_le_bytes());
        model.moves[(random % model.moves.len() as u64) as usize].apply(&state, &mut next);
        std::mem::swap(&mut state, &mut next);
        if step >= WARM_UP {
            let key = weights.key(0, &state);
            fixed += (0..kept.len()).filter(|&look| weights.key(look, &state) == key).count();
        }
    }
    fixed as f64 / (SAMPLES * kept.len()) as f64
}

/// Such as `CORNER 4t+4t, EDGE 8+4t`: the pieces of each colour, with `t` where twists count.
fn describe(model: &ByteSpace, abstractions: &[Abstraction]) -> String {
    let families = model.families.iter().enumerate().filter_map(|(index, family)| {
        let own: Vec<_> =
            abstractions.iter().filter(|abstraction| abstraction.family == index).collect();
        let classes = |code| own.iter().map(|c| c.classes[code]).collect::<Vec<u8>>();
        let both =
            Abstraction { family: index, classes: numbered((0..family.codes()).map(classes)) };
        let mut colours = both.colours(model);
        colours.sort_by_key(|colour| std::cmp::Reverse((colour.count, colour.classes.len())));
        let text = |colour: &super::abstraction::Colour| {
            format!("{}{}", colour.count, if colour.classes.len() > 1 { "t" } else { "" })
        };
        let colours: Vec<_> = colours.iter().map(text).collect();
        (!own.is_empty()).then(|| format!("{} {}", family.name, colours.join("+")))
    });
    families.collect::<Vec<_>>().join(", ")
}
