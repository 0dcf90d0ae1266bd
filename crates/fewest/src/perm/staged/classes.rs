//! The symmetries of a phase as they act on its coordinates, which make a table that much smaller.
//!
//! A symmetry is known here only by what it does to the moves. That settles what it does to a
//! coordinate: value 0 stays, and the value after a move goes to that after the move's image.

use super::coordinates::CosetCoordinate;
use crate::perm::space::symmetry::MAX_SYMMETRIES;
use crate::runtime::work::Work;

/// What each move of a phase becomes.
pub(super) type MoveMap = Vec<u8>;

/// An entry of [`Classes::of`] has the symmetry in its low bits.
const SYMMETRY_BITS: u32 = MAX_SYMMETRIES.ilog2();
/// A symmetry that does not act on a coordinate fails at most values, so this many are tried.
const CHECKED_VALUES: usize = 4096;
const NONE: u32 = u32::MAX;

/// The classes of the joint values of some coordinates, and the images of one more.
#[derive(Clone, Copy)]
pub(super) struct Classes<'a> {
    /// For each joint value, its class and the symmetry that takes it to the first of the class.
    of: &'a [u32],
    /// For each symmetry, a row with the image of each value of the other coordinate.
    images: &'a [u32],
    row: usize,
}

impl<'a> Classes<'a> {
    /// `numbers` are those of [`Reduction`].
    #[inline(always)]
    pub(super) fn new(numbers: &'a [u32], joint_values: usize, row: usize) -> Self {
        let (of, images) = numbers.split_at(joint_values);
        Self { of, images, row }
    }

    #[inline(always)]
    fn class_and_symmetry(self, joint: usize) -> (usize, usize) {
        let both = self.of[joint] as usize;
        (both >> SYMMETRY_BITS, both % (1 << SYMMETRY_BITS))
    }

    pub(super) fn images(self, symmetry: usize) -> &'a [u32] {
        &self.images[symmetry * self.row..][..self.row]
    }

    /// Where the row of a joint value's class starts, and where in it each value is found.
    pub(super) fn row(self, joint: usize) -> (usize, &'a [u32]) {
        let (class, symmetry) = self.class_and_symmetry(joint);
        (class * self.row, self.images(symmetry))
    }

    #[inline(always)]
    pub(super) fn index(self, joint: usize, value: u32) -> usize {
        let (class, symmetry) = self.class_and_symmetry(joint);
        class * self.row + self.images[symmetry * self.row + value as usize] as usize
    }
}

/// What it takes to fill a table by classes.
pub(super) struct Reduction {
    /// The class of each joint value, and then the rows of images.
    pub(super) numbers: Vec<u32>,
    /// The first joint value of each class.
    pub(super) firsts: Vec<u32>,
    /// Each class, with each symmetry but the identity that keeps its first value.
    pub(super) stabilisers: Vec<(usize, usize)>,
}

impl Reduction {
    /// `maps` is a group with the identity first. Those that act on `inner` and on `outer` count.
    pub(super) fn new(
        inner: &CosetCoordinate,
        outer: &[&CosetCoordinate],
        maps: &[MoveMap],
        work: &mut Work,
    ) -> Option<Self> {
        let mut acting = Vec::new();
        for map in maps {
            if let Some(row) = images(&[inner], map) {
                acting.extend(images(outer, map).map(|joint| (row, joint)));
            }
            work.spend(8 * map.len() * acting.first()?.1.len())?;
        }
        let (mut numbers, mut firsts, mut stabilisers) = (Vec::new(), Vec::new(), Vec::new());
        for value in 0..acting[0].1.len() {
            let all = acting.iter().map(|(_, joint)| joint[value] as usize).zip(0..);
            let (first, symmetry) = all.clone().min()?;
            if first == value {
                let kept = all.skip(1).filter(|&(image, _)| image == value);
                stabilisers.extend(kept.map(|(_, symmetry)| (firsts.len(), symmetry as usize)));
                numbers.push((firsts.len() as u32) << SYMMETRY_BITS);
                firsts.push(value as u32);
            } else {
                numbers.push(numbers[first] | symmetry);
            }
        }
        numbers.extend(acting.iter().flat_map(|(row, _)| row));
        Some(Self { numbers, firsts, stabilisers })
    }
}

/// The joint value after a move. The first coordinate is the lowest digit.
#[inline]
pub(super) fn joint_after(coordinates: &[&CosetCoordinate], joint: usize, step: usize) -> usize {
    let (mut rest, mut scale, mut after) = (joint, 1, 0);
    for coordinate in coordinates {
        after += scale * coordinate.row((rest % coordinate.size()) as u32)[step] as usize;
        (rest, scale) = (rest / coordinate.size(), scale * coordinate.size());
    }
    after
}

/// The image of each joint value, if the symmetry acts on them. One that the moves do not reach
/// is its own image.
pub(super) fn images(coordinates: &[&CosetCoordinate], map: &[u8]) -> Option<Vec<u32>> {
    let size = coordinates.iter().map(|coordinate| coordinate.size()).product();
    let after = |joint: u32, step: usize| joint_after(coordinates, joint as usize, step) as u32;
    let (mut images, mut met, mut done) = (vec![NONE; size], vec![0], 0);
    images[0] = 0;
    while let Some(&value) = met.get(done).filter(|_| met.len() < size || done < CHECKED_VALUES) {
        done += 1;
        for (step, &other) in map.iter().enumerate() {
            let next = after(value, step) as usize;
            if images[next] == NONE {
                images[next] = after(images[value as usize], other.into());
                met.push(next as u32);
            } else if done <= CHECKED_VALUES {
                (images[next] == after(images[value as usize], other.into())).then_some(())?;
            }
        }
    }
    images.iter_mut().zip(0..).filter(|(image, _)| **image == NONE).for_each(|(i, own)| *i = own);
    Some(images)
}
