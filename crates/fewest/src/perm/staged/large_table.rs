//! One table of a phase that sees as much as the symmetries make fit.
//!
//! For the 3x3x3's first phase that is everything, so its search never takes a wrong turn.

use super::classes::{self, Classes, MoveMap, Reduction};
use super::coordinates::CosetCoordinate;
use super::distances::{self, Joint, UNSEEN};
use crate::runtime::limits::Watch;
use crate::runtime::pages::Pages;
use crate::runtime::store::{self, Words};
use crate::runtime::work::Work;

/// Kociemba's first phase fits, with 16 symmetries. It is filled in a few seconds.
const MOST_ENTRIES: usize = 150_000_000;
/// The first tables do as well as one that is smaller than this.
const LEAST_ENTRIES: usize = 20_000_000;
/// The classes of so many joint values still stay in the last cache.
const MOST_JOINT_VALUES: usize = 1 << 21;
/// The words before the classes: the coordinate of the rows, and where the entries start.
const HEADER: usize = 2;

/// A table that could be built.
pub(super) struct LargePlan {
    parts: Vec<usize>,
    maps: Vec<MoveMap>,
    /// About as many as it will have.
    pub(super) entries: usize,
}

pub(super) struct LargeTable {
    /// The coordinate of the rows.
    inner: usize,
    /// The other coordinates.
    outer: Joint,
    joint_values: usize,
    /// Whether other tables of the phase see nothing that this one does not.
    pub(super) sees_all: bool,
    words: Words,
}

impl LargePlan {
    /// The largest coordinates that fit, if that is worth while. `maps` keep the subgroup.
    pub(super) fn new(coordinates: &[CosetCoordinate], maps: Vec<MoveMap>) -> Option<Self> {
        let mut parts = Vec::new();
        for at in (0..coordinates.len()).filter(|&at| !coordinates[at].is_coarse) {
            parts.push(at);
            if distances::size(&parts, coordinates) / maps.len() > MOST_ENTRIES
                || distances::size(&parts[1..], coordinates) > MOST_JOINT_VALUES
            {
                parts.pop();
            }
        }
        let size = distances::size(&parts, coordinates);
        (size >= LEAST_ENTRIES).then_some(Self { parts, entries: size / maps.len(), maps })
    }

    fn key(&self, coordinates: &[CosetCoordinate]) -> String {
        format!("{} by {:?}", distances::key(&self.parts, coordinates), self.maps)
    }

    pub(super) fn load(&self, all: &[CosetCoordinate], watch: &Watch) -> Option<LargeTable> {
        let key = self.key(all);
        let bytes = store::peek(watch.limits, key.as_bytes())?;
        Work::unlimited(watch).hold(usize::try_from(bytes).ok()?)?;
        Some(self.table(all, store::load(watch, key.as_bytes())?))
    }

    /// Builds and stores the table.
    pub(super) fn build(&self, all: &[CosetCoordinate], watch: &Watch) -> Option<LargeTable> {
        let work = &mut Work::unlimited(watch);
        work.has_room(self.entries).then_some(())?;
        let acting = |&at: &usize| {
            self.maps.iter().filter(|map| classes::images(&[&all[at]], map).is_some()).count()
        };
        let inner = self.parts.iter().copied().rev().max_by_key(acting)?;
        let outer: Vec<_> = self.others(inner).into_iter().map(|at| &all[at]).collect();
        let Reduction { numbers, firsts, stabilisers } =
            Reduction::new(&all[inner], &outer, &self.maps, work)?;
        let (row, start) = (all[inner].size(), HEADER + numbers.len().div_ceil(2));
        let size = Some(firsts.len() * row).filter(|&size| size <= 2 * MOST_ENTRIES)?;
        work.hold(size)?;

        let mut words = Pages::<u64>::zeroed(start + size.div_ceil(8))?;
        words[..HEADER].copy_from_slice(&[inner as u64, start as u64]);
        bytemuck::cast_slice_mut(&mut words[HEADER..])[..numbers.len()].copy_from_slice(&numbers);
        let joint_values = distances::size(&self.others(inner), all);
        let classes = Classes::new(&numbers, joint_values, row);
        let after = |class: usize, step: usize| {
            classes.row(classes::joint_after(&outer, firsts[class] as usize, step))
        };
        // Where a symmetry keeps the first value of a class, its row holds some states twice.
        let close = |entries: &mut [u8]| {
            let mut count = 0;
            for &(class, symmetry) in &stabilisers {
                let entries = &mut entries[class * row..][..row];
                for (value, &image) in classes.images(symmetry).iter().enumerate() {
                    if entries[value] == UNSEEN {
                        entries[value] = entries[image as usize];
                        count += usize::from(entries[value] != UNSEEN);
                    }
                }
            }
            count
        };
        let entries = &mut bytemuck::cast_slice_mut(&mut words[start..])[..size];
        distances::fill(entries, &all[inner], after, close, work)?;
        let label = "a large table of the two-phase search";
        store::save(watch, self.key(all).as_bytes(), label, &words);
        Some(self.table(all, Box::new(words)))
    }

    fn others(&self, inner: usize) -> Vec<usize> {
        self.parts.iter().copied().filter(|&at| at != inner).collect()
    }

    fn table(&self, all: &[CosetCoordinate], words: Words) -> LargeTable {
        let others = self.others(words[0] as usize);
        LargeTable {
            inner: words[0] as usize,
            outer: Joint::new(&others, all),
            joint_values: distances::size(&others, all),
            sees_all: self.parts.len() == all.iter().filter(|c| !c.is_coarse).count(),
            words,
        }
    }
}

impl LargeTable {
    #[inline(always)]
    fn parts(&self, coordinates: &[CosetCoordinate]) -> (Classes<'_>, &[u8]) {
        let words = &**self.words;
        let (numbers, entries) = words.split_at(words[1] as usize);
        let (numbers, row) = (bytemuck::cast_slice(&numbers[HEADER..]), &coordinates[self.inner]);
        (Classes::new(numbers, self.joint_values, row.size()), bytemuck::cast_slice(entries))
    }

    #[inline]
    pub(super) fn get(&self, coordinates: &[CosetCoordinate], values: &[u32]) -> usize {
        let (classes, entries) = self.parts(coordinates);
        distances::distance(entries[classes.index(self.outer.value(values), values[self.inner])])
    }

    /// Moves to the front of `steps` those that lead to a distance below `bound`, and counts them.
    #[inline(always)]
    pub(super) fn keep_nearer(
        &self,
        bound: usize,
        coordinates: &[CosetCoordinate],
        values: &[u32],
        steps: &mut [u8],
    ) -> usize {
        let (classes, entries) = self.parts(coordinates);
        let inner = coordinates[self.inner].row(values[self.inner]);
        let entry = |joint, step: usize| entries[classes.index(joint, inner[step])];
        self.outer.keep_nearer(bound, coordinates, values, steps, entry)
    }
}

#[cfg(test)]
mod tests {
    use super::super::alphabet::Alphabet;
    use super::super::chain::{self, Subgroup};
    use super::super::distances::PhaseTable;
    use super::super::starts;
    use super::*;
    use crate::Limits;
    use crate::perm::group::Group;
    use crate::perm::samples;

    /// Kociemba's first phase has three coordinates: twists, flips and the slice. Only half of its
    /// symmetries act on the flips alone.
    #[test]
    fn a_table_by_classes_has_the_distances_of_the_plain_one() {
        let folder = tempfile::tempdir().unwrap();
        let limits = Limits::default().with_cache(folder.path());
        let (watch, (space, _)) = (&limits.watch(), samples::load("3x3x3", "htm", "", ""));
        let (alphabet, work) = (Alphabet::new(&space), &mut Work::unlimited(watch));
        let word = |name| {
            let step = space.moves.iter().position(|step| step.name == name).unwrap();
            vec![alphabet.of(step).unwrap()]
        };
        let generators = ["U", "D", "F2", "B2", "R2", "L2"].map(word).into();
        let via = [Subgroup { generators, extras: Vec::new() }];
        let steps = &chain::stages(&alphabet, &via).unwrap()[0];
        let (moves, subgroup) =
            (steps.transforms(), Group::generated(&steps.layout, &steps.target));
        let leave: Vec<_> = moves.iter().map(|step| !subgroup.contains(step, watch)).collect();
        let symmetries = starts::symmetries(&space, &alphabet);
        let maps = steps.maps(symmetries.iter().map(|view| &view.1[..]), &leave);
        assert_eq!(maps.len(), 16);

        let all = CosetCoordinate::all(&steps.layout, &moves, &steps.target, work).unwrap();
        let of_size = |size| all.iter().position(|c| c.size() == size && !c.is_coarse).unwrap();
        for [a, b] in [[2187, 495], [2048, 495]].map(|sizes| sizes.map(of_size)) {
            let plan = LargePlan { parts: vec![a, b], maps: maps.clone(), entries: 0 };
            let built = plan.build(&all, watch).unwrap();
            assert!(built.parts(&all).1.len() < distances::size(&[a, b], &all) / 5);
            let loaded = plan.load(&all, watch).unwrap();
            let plain = PhaseTable::new(&[a, b], &all, work, watch).unwrap();
            let mut values = vec![0; all.len()];
            for joint in 0..distances::size(&[a, b], &all) {
                (values[a], values[b]) = ((joint / 495) as u32, (joint % 495) as u32);
                assert_eq!(loaded.get(&all, &values), plain.get(&values), "{values:?}");
            }
        }
    }
}
