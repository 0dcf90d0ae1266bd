//! The two-phase method's tables: distances to a subgroup, as far as a few coordinates show them.

use xxhash_rust::xxh3::xxh3_64;

use super::classes::joint_after;
use super::coordinates::CosetCoordinate;
use crate::runtime::limits::Watch;
use crate::runtime::pages::Pages;
use crate::runtime::store::{self, Words};
use crate::runtime::work::Work;

/// Part of a stored table's key.
const VERSION: u32 = 1;
/// Kociemba's pairs of coordinates fit, and are filled in some hundredths of a second.
const USUAL_ENTRIES: usize = 1_500_000;
/// The 3x3x3's twists times its flips fit.
const MOST_ENTRIES: usize = 4_500_000;
/// Each costs a look-up at the nodes that the others let through.
const MOST_TABLES: usize = 8;
/// A smaller table is filled as soon as it is read.
const LEAST_STORED: usize = 500_000;
/// An entry is one more than its distance, so that fresh memory is all unseen.
pub(super) const UNSEEN: u8 = 0;

/// Some coordinates read as one number: each, and what its value is multiplied by.
pub(super) struct Joint(Vec<(usize, usize)>);

pub(super) struct PhaseTable {
    joint: Joint,
    entries: Words,
}

/// The coordinates of the first tables: each is in one, with the largest others that fit.
pub(super) fn first_tables(coordinates: &[CosetCoordinate]) -> Vec<Vec<usize>> {
    let fine = || (0..coordinates.len()).filter(|&at| !coordinates[at].is_coarse);
    let mut tables: Vec<Vec<usize>> = Vec::new();
    for first in fine() {
        if tables.len() < MOST_TABLES && !tables.iter().any(|table| table.contains(&first)) {
            let mut table = vec![first];
            for other in fine().filter(|&other| other != first) {
                table.push(other);
                if size(&table, coordinates) > USUAL_ENTRIES {
                    table.pop();
                }
            }
            tables.push(table);
        }
    }
    tables
}

/// The two largest pairs that are too large for a first table.
pub(super) fn further_tables(coordinates: &[CosetCoordinate]) -> Vec<Vec<usize>> {
    let pairs = (0..coordinates.len()).flat_map(|b| (0..b).map(move |a| vec![a, b]));
    let is_telling = |pair: &Vec<usize>| {
        let [a, b] = [0, 1].map(|at| &coordinates[pair[at]]);
        (USUAL_ENTRIES..=MOST_ENTRIES).contains(&size(pair, coordinates))
            && !(a.places == b.places && (a.is_coarse || b.is_coarse))
    };
    let mut pairs: Vec<_> = pairs.filter(is_telling).collect();
    pairs.sort_by_key(|pair| std::cmp::Reverse(size(pair, coordinates)));
    pairs.truncate(2);
    pairs
}

/// All that the table of some coordinates depends on.
pub(super) fn key(table: &[usize], coordinates: &[CosetCoordinate]) -> String {
    let digest = |&at: &usize| {
        (coordinates[at].size(), xxh3_64(bytemuck::cast_slice(&coordinates[at].after)))
    };
    format!("two-phase {VERSION} {:?}", table.iter().map(digest).collect::<Vec<_>>())
}

pub(super) fn size(table: &[usize], coordinates: &[CosetCoordinate]) -> usize {
    table.iter().fold(1, |size, &at| size.saturating_mul(coordinates[at].size()))
}

impl PhaseTable {
    /// Loads the table of some coordinates, or builds and stores it.
    pub(super) fn new(
        table: &[usize],
        coordinates: &[CosetCoordinate],
        work: &mut Work,
        watch: &Watch,
    ) -> Option<Self> {
        let (joint, size) = (Joint::new(table, coordinates), size(table, coordinates));
        work.hold(size)?;
        let key = key(table, coordinates);
        let is_stored = size >= LEAST_STORED;
        if let Some(entries) = is_stored.then(|| store::load(watch, key.as_bytes())).flatten() {
            return Some(Self { joint, entries });
        }
        let mut words = Pages::<u64>::zeroed(size.div_ceil(8))?;
        let first = &coordinates[table[0]];
        let others: Vec<_> = table[1..].iter().map(|&at| &coordinates[at]).collect();
        let same: Vec<_> = (0..first.size() as u32).collect();
        let after = |row, step| (joint_after(&others, row, step) * first.size(), &same[..]);
        let entries = &mut bytemuck::cast_slice_mut(&mut words)[..size];
        fill(entries, first, after, |_| 0, work)?;
        if is_stored {
            store::save(watch, key.as_bytes(), "a table of the two-phase search", &words);
        }
        Some(Self { joint, entries: Box::new(words) })
    }

    #[inline]
    fn entries(&self) -> &[u8] {
        bytemuck::cast_slice(&self.entries)
    }

    #[inline]
    pub(super) fn get(&self, values: &[u32]) -> usize {
        distance(self.entries()[self.joint.value(values)])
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
        let entries = self.entries();
        self.joint.keep_nearer(bound, coordinates, values, steps, |joint, _| entries[joint])
    }
}

impl Joint {
    /// The first of `parts` is the lowest digit.
    pub(super) fn new(parts: &[usize], coordinates: &[CosetCoordinate]) -> Self {
        Self((0..parts.len()).map(|at| (parts[at], size(&parts[..at], coordinates))).collect())
    }

    #[inline]
    pub(super) fn value(&self, values: &[u32]) -> usize {
        self.0.iter().map(|&(part, scale)| values[part] as usize * scale).sum()
    }

    /// As [`PhaseTable::keep_nearer`], where `entry` gets the joint value after a step, and the step.
    #[inline(always)]
    pub(super) fn keep_nearer(
        &self,
        bound: usize,
        coordinates: &[CosetCoordinate],
        values: &[u32],
        steps: &mut [u8],
        entry: impl Fn(usize, usize) -> u8,
    ) -> usize {
        let row = |part: usize| coordinates[part].row(values[part]);
        match self.0[..] {
            [(a, _)] => {
                let a = row(a);
                keep(bound, steps, |step| entry(a[step] as usize, step))
            }
            [(a, _), (b, scale)] => {
                let (a, b) = (row(a), row(b));
                keep(bound, steps, |step| entry(a[step] as usize + b[step] as usize * scale, step))
            }
            _ => keep(bound, steps, |step| {
                let terms = self.0.iter().map(|&(part, scale)| row(part)[step] as usize * scale);
                entry(terms.sum(), step)
            }),
        }
    }
}

#[inline(always)]
pub(super) fn distance(entry: u8) -> usize {
    entry.wrapping_sub(1).into()
}

/// Without branches, so that the look-ups overlap.
#[inline(always)]
fn keep(bound: usize, steps: &mut [u8], entry: impl Fn(usize) -> u8) -> usize {
    let mut kept = 0;
    for at in 0..steps.len() {
        let step = steps[at];
        steps[kept] = step;
        kept += usize::from(distance(entry(step.into())) < bound);
    }
    kept
}

/// Breadth-first, looking back from the unseen entries once those are the fewer.
///
/// A row has an entry for each value of `first`. `after` gives, for a row and a move, the start of
/// the next row and where in it each value lies. `close` enters what follows from a finished
/// level by symmetry, and counts it.
pub(super) fn fill<'a>(
    entries: &mut [u8],
    first: &CosetCoordinate,
    after: impl Fn(usize, usize) -> (usize, &'a [u32]),
    close: impl Fn(&mut [u8]) -> usize,
    work: &mut Work,
) -> Option<()> {
    let (size, moves) = (first.size(), first.row(0).len());
    let column = |step| (0..size as u32).map(|value| first.row(value)[step]).collect();
    let columns: Vec<Vec<u32>> = (0..moves).map(column).collect();
    let (mut unseen, mut layer, mut chosen) = (entries.len() - 1, 1, vec![0; size + 1]);
    entries[0] = 1;
    for level in 1..u8::MAX {
        let backwards = unseen < 4 * layer;
        work.fraction = Some(1.0 - unseen as f64 / entries.len() as f64);
        layer = 0;
        for (number, start) in (0..entries.len()).step_by(size).enumerate() {
            let (wanted, mut count) = (if backwards { UNSEEN } else { level }, 0);
            for (first, part) in (0..).step_by(64).zip(entries[start..][..size].chunks(64)) {
                if part.iter().fold(false, |any, &entry| any | (entry == wanted)) {
                    for (at, &entry) in (first..).zip(part) {
                        (chosen[count], count) = (at, count + usize::from(entry == wanted));
                    }
                }
            }
            work.spend(size / 32 + count * moves + 8)?;
            let mut chosen: &mut [u32] = &mut chosen[..count];
            // One move at a time, whose look-ups all fall in one row.
            for (step, column) in columns.iter().enumerate() {
                if chosen.is_empty() {
                    break;
                }
                let (to, places) = after(number, step);
                let next = |at: u32| to + places[column[at as usize] as usize] as usize;
                if backwards {
                    let mut left = 0;
                    for index in 0..chosen.len() {
                        let at = chosen[index];
                        let is_next = entries[next(at)] == level;
                        entries[start + at as usize] = if is_next { level + 1 } else { UNSEEN };
                        (chosen[left], left) = (at, left + usize::from(!is_next));
                    }
                    layer += chosen.len() - left;
                    chosen = &mut chosen[..left];
                } else {
                    for &at in &*chosen {
                        let entry = &mut entries[next(at)];
                        layer += usize::from(*entry == UNSEEN);
                        *entry = entry.wrapping_sub(1).min(level) + 1;
                    }
                }
            }
        }
        layer += close(entries);
        unseen -= layer;
        if layer == 0 || unseen == 0 {
            break;
        }
    }
    work.fraction = None;
    Some(())
}
