//! Dividing the tiles into groups, one for each pattern database.
//!
//! A database knows only how its own tiles obstruct one another, and tiles that end up side by
//! side do so most. So groups are compact. A group is given as its tiles' home cells, and equal
//! tiles are always in one group.

use std::cmp::Reverse;
use std::fmt;

use super::arrangements::{Arrangements, multinomial};
use super::batch::MAX_SUMS;
use crate::slide::grid::Grid;
use crate::slide::tiles::Board;

pub(super) type Partition = Vec<Vec<usize>>;

/// With more tiles the arrangements outgrow a `u16`; with fewer a table says little.
const SIZES: std::ops::RangeInclusive<usize> = 4..=8;
/// How many partitions are used together, each with its reflection.
const WIDTHS: [usize; 3] = [1, 3, MAX_SUMS / 2];

/// Partitions for steps with the blank's home in a corner, by side and largest group. Groups of one
/// shape in like places share a table.
///
/// The first sixes of the 5×5 board are from Korf and Felner, "Disjoint pattern database
/// heuristics" (2002). Of 313 compact partitions, the others cut the most nodes for their look-ups
/// from that one's searches of 100 random boards.
const DRAWN: &[(usize, usize, &str)] = &[
    (4, 5, ".aaa bbaa bbcc bccc"),
    (4, 6, ".aab aabb aabb cccb"),
    (4, 7, ".aaa aaaa bbbb cbbb"),
    (4, 8, ".aaa aaaa bbbb bbbb"),
    (5, 6, ".aabb aaabb ccabb ccddd ccddd"),
    (5, 6, ".aabb aaabb accbb ccddd ccddd"),
    (5, 6, ".abbb aabbb aaccc adccc ddddd"),
    (5, 6, ".abbc aabbc aabbc addcc ddddc"),
    (5, 6, ".abbb aabbb accdd accdd accdd"),
    (5, 6, ".abcc aabcc abbcc abbdd adddd"),
];

/// Sets of partitions, from the weakest to the strongest.
///
/// Past three groups, a sum is only much better for having fewer: on the 5×5 board 7-7-7-3 left
/// two to seven times the nodes of 6-6-6-6. Where larger groups would be no fewer, there are more
/// partitions instead.
pub(super) fn ladder(goal: &Board, slides: bool) -> Vec<Vec<Partition>> {
    let (mut ladder, mut last) = (Vec::new(), None);
    for size in SIZES.filter(|&size| size < goal.grid.cells()) {
        let own = partitions(goal, size, WIDTHS[0], slides);
        let Some(groups) = own.first().map(Vec::len) else { continue };
        match last {
            Some((smaller, as_many)) if !slides && groups > 3 && groups >= as_many => {
                let wider = WIDTHS[1..].iter().filter(|_| smaller + 1 == size);
                ladder.extend(wider.map(|&width| partitions(goal, smaller, width, slides)));
            }
            _ => {
                ladder.push(own);
                last = Some((size, groups));
            }
        }
    }
    ladder
}

/// Up to twice `width` partitions into groups whose tables are no larger than that of `size`
/// different tiles. There are none if some tile has too many copies for that.
fn partitions(goal: &Board, size: usize, width: usize, slides: bool) -> Vec<Partition> {
    let (grid, blank, symmetries) = (goal.grid, goal.blank(), goal.grid.symmetries());
    let mut found =
        if slides || goal.has_repeats() { Vec::new() } else { drawn(grid, blank, size) };
    // A square's last four symmetries exchange rows and columns. One that keeps the blank's home
    // gives a second partition that needs no tables of its own.
    let mirror = symmetries.iter().skip(4).find(|map| map[blank] == blank && !goal.has_repeats());
    if found.is_empty() {
        let walks = (0..8).filter(|walk| mirror.is_none() || walk % 2 == 0);
        let walks = walks.take(if mirror.is_some() { width } else { 2 * width });
        found.extend(walks.filter_map(|walk| compact(goal, size, walk)));
    } else {
        found.truncate(width);
    }
    let mut all = Vec::new();
    for first in found {
        let second = mirror.map(|map| image(&first, map));
        for mut partition in std::iter::once(first).chain(second) {
            partition.iter_mut().for_each(|group| group.sort_unstable());
            partition.sort();
            all.extend((!all.contains(&partition)).then_some(partition));
        }
    }
    all
}

fn image(partition: &Partition, map: &[usize]) -> Partition {
    partition.iter().map(|group| group.iter().map(|&cell| map[cell]).collect()).collect()
}

fn drawn(grid: Grid, blank: usize, size: usize) -> Vec<Partition> {
    let rows = DRAWN.iter().filter(|row| (row.0, row.0, row.1) == (grid.rows, grid.columns, size));
    let map = grid.symmetries().into_iter().find(|map| map[0] == blank);
    let partition = |row: &(usize, usize, &str)| {
        let letters: Vec<u8> = row.2.bytes().filter(|&letter| letter != b' ').collect();
        let group = |letter| (0..grid.cells()).filter(|&cell| letters[cell] == letter).collect();
        Some(image(&(b'a'..=*letters.iter().max()?).map(group).collect(), map.as_ref()?))
    };
    rows.filter_map(partition).collect()
}

/// Cuts a winding walk over the board into groups, then exchanges tiles while that puts more
/// neighbours in one group. The walk goes along bands of two rows, or of two columns; the bits of
/// `way` choose which, and the corner that it starts in.
fn compact(goal: &Board, size: usize, way: usize) -> Option<Partition> {
    let by_columns = way & 1 == 1;
    let (grid, blank) = (goal.grid, goal.blank());
    let mut walk: Vec<usize> = (0..grid.cells()).filter(|&cell| cell != blank).collect();
    walk.sort_by_key(|&cell| {
        let (row, column) = grid.row_and_column(cell);
        let (across, along) = if by_columns { (column, row) } else { (row, column) };
        let last = if by_columns { grid.columns } else { grid.rows } - 1;
        let band = if way & 4 == 0 { across } else { last - across } / 2;
        (band, if band % 2 == way / 2 % 2 { along as isize } else { -(along as isize) })
    });
    if blank < grid.cells() / 2 {
        // What is left over for the last group should lie near the blank's home.
        walk.reverse();
    }
    let largest = placements(grid, &vec![1; size]);
    let fits = |copies: &[usize]| {
        let mut copies = copies.to_vec();
        copies.sort_by_key(|&count| Reverse(count));
        Arrangements::words_for(&copies).is_some() && placements(grid, &copies) <= largest
    };
    let (mut group_of, mut singles) = (vec![usize::MAX; grid.cells()], Vec::new());
    let (mut last, mut copies) = (0, Vec::new());
    for &cell in &walk {
        if group_of[cell] != usize::MAX {
            continue;
        }
        let equals: Vec<usize> = goal.cells_of(goal.tiles[cell]).collect();
        copies.push(equals.len());
        if !fits(&copies) {
            (last, copies) = (last + 1, vec![equals.len()]);
            fits(&copies).then_some(())?;
        }
        equals.iter().for_each(|&equal| group_of[equal] = last);
        singles.extend((equals.len() == 1).then_some(cell));
    }
    while exchange_once(grid, &singles, &mut group_of) {}
    let group = |number| walk.iter().copied().filter(|&cell| group_of[cell] == number).collect();
    Some((0..=last).map(group).collect())
}

/// The ways to place a group. A set of cells costs as much as a word of arrangements, however few
/// it has.
fn placements(grid: Grid, copies: &[usize]) -> f64 {
    let tiles: usize = copies.iter().sum();
    multinomial(&[tiles, grid.cells() - tiles]) * multinomial(copies).max(24.0)
}

/// Whether some exchange helped.
fn exchange_once(grid: Grid, cells: &[usize], group_of: &mut [usize]) -> bool {
    let mates = |group_of: &[usize], cell: usize| {
        grid.neighbours(cell).filter(|&(_, next)| group_of[next] == group_of[cell]).count()
    };
    for (place, &a) in cells.iter().enumerate() {
        for &b in &cells[..place] {
            let before = mates(group_of, a) + mates(group_of, b);
            group_of.swap(a, b);
            if mates(group_of, a) + mates(group_of, b) > before {
                return true;
            }
            group_of.swap(a, b);
        }
    }
    false
}

/// What a table depends on. Groups that a symmetry of the board exchanges have one pattern.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pattern {
    pub(super) grid: Grid,
    /// The tiles' homes, rising, each with its class. Equal tiles are of one class, and larger
    /// classes come first.
    pub(super) homes: Vec<(usize, u8)>,
    /// Where the blank ends.
    pub(super) blank: usize,
    pub(super) slides: bool,
}

impl Pattern {
    /// The group's pattern, and the map of cells onto it.
    pub(super) fn of(goal: &Board, group: &[usize], slides: bool) -> (Self, Vec<usize>) {
        let grid = goal.grid;
        // In steps the blank's home matters only up to the region that the group leaves it.
        let blanks = grid.region(goal.blank(), |cell| !slides && !group.contains(&cell));
        let under = |map: Vec<usize>| {
            let class = |cell: usize| {
                let equals = || goal.cells_of(goal.tiles[cell]);
                (Reverse(equals().count()), equals().map(|equal| map[equal]).min())
            };
            let mut classes: Vec<_> = group.iter().map(|&cell| class(cell)).collect();
            classes.sort_unstable();
            classes.dedup();
            let number = |cell| classes.partition_point(|&other| other < class(cell)) as u8;
            let mut homes: Vec<_> = group.iter().map(|&cell| (map[cell], number(cell))).collect();
            homes.sort_unstable();
            let blank = blanks.iter().map(|&cell| map[cell]).fold(usize::MAX, usize::min);
            (Self { grid, homes, blank, slides }, map)
        };
        let images = grid.symmetries().into_iter().map(under);
        let least = images.min_by_key(|(pattern, _)| (pattern.homes.clone(), pattern.blank));
        least.expect("the identity is a symmetry")
    }

    /// The size of each class.
    pub(super) fn copies(&self) -> Vec<usize> {
        let size = |class| self.homes.iter().filter(|home| home.1 == class).count();
        (0..).map(size).take_while(|&count| count > 0).collect()
    }

    /// About how many cohorts there are, and the words of each. The regions for a set of cells are
    /// a fit to the 4×4 and 5×5 boards.
    pub(super) fn size(&self) -> (f64, f64) {
        let (tiles, cells) = (self.homes.len(), self.grid.cells());
        let open = (cells - tiles) as f64;
        let regions =
            if self.slides { open } else { 1.0 + 7.0 * (tiles as f64 / cells as f64).powi(2) };
        let words = Arrangements::words_for(&self.copies()).unwrap_or(usize::MAX);
        (multinomial(&[tiles, cells - tiles]) * regions.min(open), words as f64)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let metric = if self.slides { "slides" } else { "steps" };
        write!(f, "{} tiles of a {} sliding board, in {metric}", self.homes.len(), self.grid)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ladder_of(rows: usize, columns: usize, blank: usize) -> Vec<Vec<Partition>> {
        let mut tiles: Vec<u16> = (0..(rows * columns) as u16).collect();
        tiles.swap(0, blank);
        ladder(&Board { grid: Grid { rows, columns }, tiles }, false)
    }

    #[test]
    fn every_partition_has_each_tile_once() {
        for (rows, columns, blank) in [(4, 4, 0), (5, 5, 0), (5, 5, 24), (5, 5, 7), (4, 6, 23)] {
            for partitions in ladder_of(rows, columns, blank) {
                assert!(partitions.len() <= MAX_SUMS);
                for mut cells in partitions.iter().map(|partition| partition.concat()) {
                    cells.push(blank);
                    cells.sort_unstable();
                    assert!(cells.into_iter().eq(0..rows * columns));
                }
            }
        }
    }

    #[test]
    fn more_partitions_take_the_place_of_groups_that_are_no_fewer() {
        let rung = |all: &Vec<Partition>| (all[0].len(), all.len());
        let rungs: Vec<_> = ladder_of(5, 5, 0).iter().map(rung).collect();
        assert_eq!(rungs, [(6, 2), (5, 2), (4, 2), (4, 6), (4, 12), (3, 2)]);
    }
}
