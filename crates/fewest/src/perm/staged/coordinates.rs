//! Small numbers that say how far an element is from a subgroup.
//!
//! Pieces are coloured by the subgroup's orbits, and twists are counted only as far as the
//! subgroup keeps them. Each coordinate watches a few colours, or the twists, of one orbit.

use num_integer::gcd;
use rustc_hash::FxHashMap;

use crate::perm::space::orbits::Orbits;
use crate::perm::space::ranking;
use crate::perm::space::transform::{Layout, Transform, add_twists};
use crate::runtime::work::Work;

/// Colours are gathered in one coordinate up to this many values.
const USUAL_VALUES: f64 = 50_000.0;
/// A single colour with more values than this is not watched.
const MOST_VALUES: f64 = 800_000.0;

/// A colour, its modulus, and a twist below that.
type Facelet = [u8; 3];
const BLANK: Facelet = [0, 1, 0];

/// Value 0 is that of the subgroup.
pub(super) struct CosetCoordinate {
    pub(super) places: Vec<usize>,
    /// For each place of the puzzle, how its own piece looks.
    solved: Vec<Facelet>,
    values: FxHashMap<u64, u32>,
    /// The value after a move is at `value * moves + move`.
    pub(super) after: Vec<u32>,
    moves: usize,
    /// Whether it only shows a part of what another of the same orbit does.
    pub(super) is_coarse: bool,
}

impl CosetCoordinate {
    /// The coordinates for going by `moves` into the group of `subgroup`.
    pub(super) fn all(
        layout: &Layout,
        moves: &[Transform],
        subgroup: &[Transform],
        work: &mut Work,
    ) -> Option<Vec<Self>> {
        let (outer, inner) = (Orbits::new(layout, moves), Orbits::new(layout, subgroup));
        let mut all = Vec::new();
        for (places, &step) in outer.places.iter().zip(&outer.steps) {
            for solved in colourings(places, step, &inner) {
                let half = first_half(&solved).map(|half| Self::new(places, half, moves, work));
                all.extend(half.flatten().map(|half| Self { is_coarse: true, ..half }));
                let coordinate = Self::new(places, solved, moves, work)?;
                all.extend((coordinate.size() > 1).then_some(coordinate));
            }
        }
        all.sort_by_key(|coordinate| std::cmp::Reverse(coordinate.size()));
        Some(all)
    }

    fn new(
        places: &[usize],
        solved: Vec<Facelet>,
        moves: &[Transform],
        work: &mut Work,
    ) -> Option<Self> {
        let arrival = |step: &Transform, place: usize| {
            (places.partition_point(|&p| p < usize::from(step.src[place])), step.add[place])
        };
        let arrivals: Vec<Vec<_>> =
            moves.iter().map(|step| places.iter().map(|&p| arrival(step, p)).collect()).collect();
        let apply = |before: &[Facelet], step: usize, next: &mut [Facelet]| {
            for (next, &(from, add)) in next.iter_mut().zip(&arrivals[step]) {
                *next = twisted(before[from], add);
            }
        };
        let (mut values, mut after) = (FxHashMap::default(), Vec::new());
        let meet = |next: &[Facelet], step: Option<usize>, rank: u32| {
            let key = places.iter().zip(next).fold(0, |key, (&place, &s)| key ^ term(place, s));
            let value = *values.entry(key).or_insert(rank);
            after.extend(step.map(|_| value));
            work.spend(2 * places.len() + 16)?;
            if value == rank {
                work.hold(4 * moves.len() + 3 * places.len() + 32)?;
            }
            Some(value == rank)
        };
        let seed = places.iter().map(|&place| solved[place]).collect();
        ranking::breadth_first(&[seed], moves.len(), apply, meet)?;
        Some(Self {
            places: places.to_vec(),
            solved,
            values,
            after,
            moves: moves.len(),
            is_coarse: false,
        })
    }

    pub(super) fn size(&self) -> usize {
        self.values.len()
    }

    /// The value after each move.
    #[inline(always)]
    pub(super) fn row(&self, value: u32) -> &[u32] {
        &self.after[value as usize * self.moves..][..self.moves]
    }

    /// `None` if the stage's moves cannot make `element`.
    pub(super) fn of(&self, element: &Transform) -> Option<u32> {
        let at = |place: usize| {
            term(place, twisted(self.solved[usize::from(element.src[place])], element.add[place]))
        };
        self.values.get(&self.places.iter().fold(0, |key, &place| key ^ at(place))).copied()
    }
}

/// Of many colours, only where the first half of them lie: few enough values to join a large
/// coordinate in a table.
fn first_half(solved: &[Facelet]) -> Option<Vec<Facelet>> {
    let half =
        Some(solved.iter().map(|sticker| sticker[0]).max()? / 2).filter(|&half| half >= 3)?;
    Some(
        solved.iter().map(|s| if (1..=half).contains(&s[0]) { [1, 1, 0] } else { BLANK }).collect(),
    )
}

#[inline]
fn twisted([colour, modulus, twist]: Facelet, add: u8) -> Facelet {
    let add = if add < modulus {
        add
    } else if modulus == 1 {
        0
    } else {
        add % modulus
    };
    [colour, modulus, add_twists(twist, add, modulus)]
}

/// A sticker's part in the hash of a value.
#[inline]
fn term(place: usize, [colour, _, twist]: Facelet) -> u64 {
    let word = (place as u64 + 1) << 16 | u64::from(colour) << 8 | u64::from(twist);
    let mixed = word.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(27)
}

/// The solved looks of the coordinates of one orbit, whose twists change by multiples of `step`.
fn colourings(places: &[usize], step: u8, inner: &Orbits) -> Vec<Vec<Facelet>> {
    let blank = vec![BLANK; inner.of.len()];
    let sticker = |colour: u8, modulus: u8, p: usize| [colour, modulus, inner.offsets[p] % modulus];
    let twist_values =
        |modulus: u8, count: usize| f64::from(modulus / gcd(modulus, step)).powi(count as i32);
    let mut all = Vec::new();

    let modulus = inner.step_at(places[0]);
    let twists_apart = places.iter().all(|&place| inner.step_at(place) == modulus)
        && twist_values(modulus, places.len() - 1) <= MOST_VALUES / 4.0;
    if twists_apart {
        all.push(blank.clone());
        places.iter().for_each(|&place| all[0][place] = sticker(0, modulus, place));
    }

    let mut classes = places.to_vec();
    classes.sort_by_key(|&place| (inner.places[inner.of[place]].len(), inner.of[place]));
    // The coordinate being gathered: its number of values, places still blank, and last colour.
    let (mut values, mut free, mut colour) = (f64::INFINITY, 0, 0);
    for class in classes.chunk_by(|&a, &b| inner.of[a] == inner.of[b]) {
        let modulus = if twists_apart { 1 } else { inner.step_at(class[0]) };
        let among = |free: usize| {
            let ways = (0..class.len()).map(|i| free.saturating_sub(i) as f64 / (i + 1) as f64);
            ways.product::<f64>() * twist_values(modulus, class.len())
        };
        if among(places.len()) > MOST_VALUES {
            continue;
        }
        if free < class.len() || values * among(free) > USUAL_VALUES {
            all.push(blank.clone());
            (values, free, colour) = (1.0, places.len(), 0);
        }
        (values, free, colour) = (values * among(free), free - class.len(), colour + 1);
        let last = all.len() - 1;
        class.iter().for_each(|&place| all[last][place] = sticker(colour, modulus, place));
    }
    all
}
