//! Where a piece can go, and with which twists.

use num_integer::gcd;

use super::State;
use super::transform::{Layout, Transform, subtract};

/// The orbits of a group on places.
///
/// A piece that goes from place `a` to place `b` is twisted by `offsets[b] - offsets[a]` plus a
/// multiple of its orbit's step, and every such multiple occurs.
#[derive(Clone, Debug)]
pub(crate) struct Orbits {
    /// The places of each orbit, rising; orbits are in the order of their first places.
    pub(crate) places: Vec<Vec<usize>>,
    /// For each orbit, a divisor of its number of twists.
    pub(crate) steps: Vec<u8>,
    /// For each place, its orbit.
    pub(crate) of: Vec<usize>,
    pub(crate) offsets: Vec<u8>,
}

impl Orbits {
    pub(crate) fn new<'a>(
        layout: &Layout,
        generators: impl IntoIterator<Item = &'a Transform> + Clone,
    ) -> Self {
        let (mut of, mut offsets) = (vec![usize::MAX; layout.len()], vec![0; layout.len()]);
        let (mut places, mut steps, mut unseen) = (Vec::new(), Vec::new(), layout.len());
        for (first, &twists) in layout.twists.iter().enumerate() {
            if of[first] != usize::MAX {
                continue;
            }
            of[first] = places.len();
            let (mut orbit, mut step, mut next) = (vec![first], twists, 0);
            // With every place met and every twist free, nothing is left to learn.
            while let Some(&place) = orbit.get(next).filter(|_| orbit.len() < unseen || step > 1) {
                next += 1;
                for generator in generators.clone() {
                    let from = usize::from(generator.src[place]);
                    let offset = subtract(offsets[place], generator.add[place], twists);
                    if of[from] == usize::MAX {
                        (of[from], offsets[from]) = (places.len(), offset);
                        orbit.push(from);
                    } else if step > 1 {
                        step = gcd(step, offset.abs_diff(offsets[from]));
                    }
                }
            }
            orbit.sort_unstable();
            unseen -= orbit.len();
            places.push(orbit);
            steps.push(step);
        }
        Self { places, steps, of, offsets }
    }

    pub(crate) fn step_at(&self, place: usize) -> u8 {
        self.steps[self.of[place]]
    }

    /// What the piece at `place` keeps wherever it goes: its label and, in the low byte, the part
    /// of its twist that no move changes.
    pub(crate) fn kind(&self, state: &State, place: usize, moduli: &[u8]) -> u32 {
        let (label, step) = (state.labels[place], self.step_at(place));
        let kept = if step == 1 { 1 } else { gcd(step, moduli[usize::from(label)]) };
        let twist = match kept {
            1 => 0,
            _ => subtract(state.twists[place] % kept, self.offsets[place] % kept, kept),
        };
        u32::from(label) << 8 | u32::from(twist)
    }

    /// A hash of the kinds in each orbit. States that differ in it cannot reach each other.
    pub(crate) fn fingerprint(&self, state: &State, moduli: &[u8]) -> u64 {
        let term = |place: usize| {
            let key = (self.of[place] as u64) << 32 | u64::from(self.kind(state, place, moduli));
            let mixed = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(27)
        };
        (0..self.of.len()).map(term).fold(0, u64::wrapping_add)
    }
}
