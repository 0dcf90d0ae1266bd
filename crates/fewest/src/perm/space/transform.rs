//! Places, and the plain arithmetic of moves on them. Fast code is checked against this.

use std::ops::Range;

/// Places whose pieces can change places and have the same number of twists.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Set {
    pub(crate) name: String,
    pub(crate) places: Range<usize>,
    pub(crate) twists: u8,
}

/// The places of a puzzle, numbered from 0 through all its sets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub(crate) sets: Vec<Set>,
    /// For each place, its set's number of twists.
    pub(crate) twists: Vec<u8>,
}

impl Layout {
    pub(crate) fn push(&mut self, name: impl Into<String>, size: usize, twists: u8) {
        let start = self.len();
        self.sets.push(Set { name: name.into(), places: start..start + size, twists });
        self.twists.resize(start + size, twists);
    }

    pub(crate) fn len(&self) -> usize {
        self.twists.len()
    }
}

/// What a move or a sequence does: place `i` gets the piece from `src[i]`, twisted by `add[i]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Transform {
    pub(crate) src: Vec<u16>,
    pub(crate) add: Vec<u8>,
}

impl Transform {
    pub(crate) fn identity(places: usize) -> Self {
        Self { src: (0..places).map(|place| place as u16).collect(), add: vec![0; places] }
    }

    pub(crate) fn is_identity(&self) -> bool {
        (0..self.src.len()).all(|place| self.fixes(place))
    }

    /// Whether the piece at `place` stays there, untwisted.
    pub(crate) fn fixes(&self, place: usize) -> bool {
        usize::from(self.src[place]) == place && self.add[place] == 0
    }

    /// The places that it does not fix.
    pub(crate) fn support(&self) -> Vec<u16> {
        (0..self.src.len()).filter(|&place| !self.fixes(place)).map(|place| place as u16).collect()
    }

    /// This transform followed by `next`.
    pub(crate) fn then(&self, next: &Self, layout: &Layout) -> Self {
        let src = next.src.iter().map(|&from| self.src[usize::from(from)]).collect();
        let add = (next.src.iter().zip(&next.add).zip(&layout.twists))
            .map(|((&from, &add), &twists)| add_twists(self.add[usize::from(from)], add, twists))
            .collect();
        Self { src, add }
    }

    pub(crate) fn inverse(&self, layout: &Layout) -> Self {
        let mut inverse = self.clone();
        for (place, &from) in self.src.iter().enumerate() {
            inverse.src[usize::from(from)] = place as u16;
            inverse.add[usize::from(from)] = negate_twist(self.add[place], layout.twists[place]);
        }
        inverse
    }

    pub(crate) fn power(&self, exponent: i64, layout: &Layout) -> Self {
        let mut square = if exponent < 0 { self.inverse(layout) } else { self.clone() };
        let mut result = Self::identity(self.src.len());
        let mut left = exponent.unsigned_abs();
        while left > 0 {
            if left & 1 == 1 {
                result = result.then(&square, layout);
            }
            square = square.then(&square, layout);
            left >>= 1;
        }
        result
    }

    /// The least power that is the identity, or `None` past 64 bits.
    pub(crate) fn order(&self, layout: &Layout) -> Option<u64> {
        use num_integer::gcd;
        let mut seen = vec![false; self.src.len()];
        let (mut order, mut last) = (1u64, (0, 0, 0));
        for start in 0..self.src.len() {
            let (mut place, mut length, mut twist) = (start, 0, 0);
            while !std::mem::replace(&mut seen[place], true) {
                (length, twist) = (length + 1, twist + u64::from(self.add[place]));
                place = self.src[place].into();
            }
            let twists = u64::from(layout.twists[start]);
            // Neighbouring cycles are mostly alike, and dividing is slow.
            if length > 0 && (length, twist) != (1, 0) && (length, twist, twists) != last {
                last = (length, twist, twists);
                let cycle = length * twists / gcd(twist, twists);
                order = order.checked_mul(cycle / gcd(order, cycle))?;
            }
        }
        Some(order)
    }
}

/// The sum of two twists that are both below `twists`.
#[inline]
pub(crate) fn add_twists(a: u8, b: u8, twists: u8) -> u8 {
    let room = twists - b;
    if a >= room { a - room } else { a + b }
}

#[inline]
pub(crate) fn negate_twist(twist: u8, twists: u8) -> u8 {
    if twist == 0 { 0 } else { twists - twist }
}

/// The difference of two twists that are both below `twists`.
pub(crate) fn subtract(a: u8, b: u8, twists: u8) -> u8 {
    add_twists(a, negate_twist(b, twists), twists)
}

/// Sorts `keys`, and returns the parity of the permutation that did it.
pub(crate) fn sort_with_parity(keys: &mut [u32]) -> u8 {
    let mut order: Vec<u64> =
        keys.iter().zip(0..).map(|(&k, at)| u64::from(k) << 32 | at).collect();
    order.sort_unstable();
    keys.iter_mut().zip(&order).for_each(|(key, entry)| *key = (entry >> 32) as u32);
    let mut parity = 0;
    for at in 0..order.len() {
        while order[at] as u32 as usize != at {
            let home = order[at] as u32 as usize;
            order.swap(at, home);
            parity ^= 1;
        }
    }
    parity
}
