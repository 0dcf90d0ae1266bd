//! Keys of recoloured states that are sums of one weight for each place.
//!
//! Such a sum can be taken of a state's image under any map of points, a symmetry or the inverse,
//! by permuting the weights. So looking at a state from another side costs nothing extra.

use std::ops::Range;

use super::abstraction::{Abstraction, Colour};
use super::byte_space::{ByteSpace, MAX_CODES};
use super::points::PointMap;

/// The keys of one factor are looked up in an array, which this keeps small.
const MAX_KEYS: f64 = (1 << 21) as f64;
/// Holds the weights of four places, whatever their codes.
const WINDOW: usize = 4 * MAX_CODES;

/// Something about one family that moves act on by itself, such as where the pieces of a colour
/// are, or the twist at each place.
#[derive(Clone, Debug, Hash)]
pub(super) struct Factor {
    family: usize,
    digits: DigitKind,
    /// Every key is below this.
    pub(super) keys: usize,
}

#[derive(Clone, Debug, Hash)]
enum DigitKind {
    /// A digit for each place, which says what is there.
    ByPlace { radix: u64, of_code: Vec<u8> },
    /// A digit for each of a few pieces, which says where it is. A code weighs `.0 * place + .1`.
    ByPiece(Vec<(u64, u64)>),
}

impl Factor {
    /// Factors that together tell an abstraction's states apart, or `None` if it is too fine.
    pub(super) fn split(model: &ByteSpace, abstraction: &Abstraction) -> Option<Vec<Self>> {
        let colours = abstraction.colours(model);
        if colours.len() == 1 || common_twists(&colours) == 1 {
            return Some(vec![Self::whole(model, abstraction)?]);
        }
        let twist = |class: &u8| {
            colours.iter().find_map(|colour| colour.classes.iter().position(|c| c == class))
        };
        let classes = abstraction.classes.iter().filter_map(twist).map(|t| t as u8).collect();
        let twists = Abstraction { family: abstraction.family, classes };
        let places = abstraction.untwisted(&colours, |_| true);
        Some(vec![Self::whole(model, &places)?, Self::whole(model, &twists)?])
    }

    fn whole(model: &ByteSpace, abstraction: &Abstraction) -> Option<Self> {
        let places = model.families[abstraction.family].places.len();
        let mut colours = abstraction.colours(model);
        let radix: usize = colours.iter().map(|colour| colour.classes.len()).sum();
        let by_place = (radix as f64).powi(places as i32);

        let untwisted = (0..colours.len()).filter(|&index| colours[index].classes.len() == 1);
        let background = untwisted.max_by_key(|&index| colours[index].count);
        if let Some(index) = background {
            colours.remove(index);
        }
        let by_piece = if colours.iter().all(|colour| colour.count == 1) {
            colours.iter().map(|colour| (places * colour.classes.len()) as f64).product()
        } else {
            f64::INFINITY
        };

        let keys = by_place.min(by_piece);
        (keys <= MAX_KEYS).then(|| {
            let digits = if by_place <= by_piece {
                DigitKind::ByPlace { radix: radix as u64, of_code: abstraction.classes.clone() }
            } else {
                let (mut of_class, mut unit) = (vec![(0, 0); radix], 1);
                for colour in &colours {
                    let twists = colour.classes.len() as u64;
                    for (&class, twist) in colour.classes.iter().zip(0..) {
                        of_class[usize::from(class)] = (unit * twists, unit * twist);
                    }
                    unit *= twists * places as u64;
                }
                DigitKind::ByPiece(
                    abstraction.classes.iter().map(|&c| of_class[usize::from(c)]).collect(),
                )
            };
            Self { family: abstraction.family, digits, keys: keys.round() as usize }
        })
    }

    /// The width of its field in a sum of several factors' keys.
    pub(super) fn bits(&self) -> u32 {
        self.keys.next_power_of_two().ilog2()
    }

    fn weight(&self, model: &ByteSpace, place: usize, code: usize) -> u64 {
        let places = &model.families[self.family].places;
        if !places.contains(&place) {
            return 0;
        }
        let place = place - places.start;
        match &self.digits {
            DigitKind::ByPlace { radix, of_code } => {
                u64::from(of_code[code]) * radix.pow(place as u32)
            }
            DigitKind::ByPiece(of_code) => of_code[code].0 * place as u64 + of_code[code].1,
        }
    }
}

/// The number of twists if all the colours have the same, and otherwise 1.
fn common_twists(colours: &[Colour]) -> usize {
    let twists = colours[0].classes.len();
    if colours.iter().all(|colour| colour.classes.len() == twists) { twists } else { 1 }
}

/// How many states an abstraction has, if the moves reach all that keep the sum of the twists.
pub(super) fn count_states(model: &ByteSpace, abstraction: &Abstraction) -> f64 {
    let colours = abstraction.colours(model);
    let (mut states, mut placed) = (1.0, 0.0);
    for colour in &colours {
        for alike in 1..=colour.count {
            placed += 1.0;
            states *= placed / alike as f64 * colour.classes.len() as f64;
        }
    }
    let balanced = model.families[abstraction.family].keeps_twist_sum && model.goals.len() == 1;
    (if balanced { states / common_twists(&colours) as f64 } else { states }).round()
}

/// Sums the keys of some factors side by side, for each of several ways to look at a state.
pub(super) struct Weights {
    /// The places that count.
    places: Range<usize>,
    stride: usize,
    /// By way of looking, place and code; and then a window of padding.
    weights: Vec<u64>,
}

impl Weights {
    pub(super) fn plain(model: &ByteSpace, factors: &[Factor]) -> Self {
        Self::new(model, factors, std::slice::from_ref(&model.symmetries[0].points))
    }

    pub(super) fn new(model: &ByteSpace, factors: &[Factor], looks: &[PointMap]) -> Self {
        let weight = |look: &PointMap, place: usize, code: usize| {
            if code >= model.family_at(place).codes() {
                return 0;
            }
            let (place, code) = look.get(place, code);
            factors.iter().rev().fold(0, |sum, f| sum << f.bits() | f.weight(model, place, code))
        };
        let counts = |&place: &usize| {
            let seen = |look: &PointMap| look.get(place, 0).0;
            let has = |f: &Factor, place| model.families[f.family].places.contains(&place);
            looks.iter().any(|look| factors.iter().any(|factor| has(factor, seen(look))))
        };
        let start = (0..model.width).find(counts).unwrap_or(0);
        let places = start..(0..model.width).rfind(counts).map_or(0, |last| last + 1);
        let mut weights = Vec::with_capacity(looks.len() * places.len() * model.stride + WINDOW);
        for look in looks {
            for place in places.clone() {
                weights.extend((0..model.stride).map(|code| weight(look, place, code)));
            }
        }
        weights.resize(weights.len() + WINDOW, 0);
        Self { places, stride: model.stride, weights }
    }

    pub(super) fn get(&self, look: usize, place: usize, code: u8) -> u64 {
        if !self.places.contains(&place) {
            return 0;
        }
        let row = look * self.places.len() + place - self.places.start;
        self.weights[row * self.stride + usize::from(code)]
    }

    #[inline(always)]
    pub(super) fn key(&self, look: usize, state: &[u8]) -> u64 {
        // No stride is greater. Knowing that, the compiler checks one index for four places.
        let stride = self.stride.min(WINDOW / 4);
        let (fours, rest) = state[self.places.clone()].as_chunks::<4>();
        let (mut row, mut sum) = (look * self.places.len() * stride, 0);
        for codes in fours {
            let window = &self.weights[row..row + WINDOW];
            let weight = |place: usize| window[place * stride + usize::from(codes[place])];
            sum += weight(0) + weight(1) + weight(2) + weight(3);
            row += 4 * stride;
        }
        for &code in rest {
            sum += self.weights[row + usize::from(code)];
            row += stride;
        }
        sum
    }
}
