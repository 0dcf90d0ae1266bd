//! A short cut from rows to a table's sieve, past the states that they stand for.

use std::iter::zip;

use super::DistanceTable;
use crate::perm::census::{Codes, Labelled, POINTS};

/// Enough rows to overlap their cache misses, and few enough for the first cache.
pub(super) const BATCH: usize = 64;
/// The numbers from `-POINTS` to `POINTS`, and one for all others.
const NUMBERS: usize = 2 * POINTS + 2;

/// What the numbers in one place's columns mean.
struct Column {
    /// For rows that count from 1 and from 0, and each number: the set of pieces that have that
    /// label on the place's track.
    pieces: [[u64; NUMBERS]; 2],
    /// The point of a piece with each twist, of which there are `twists`.
    points: [u8; POINTS],
    twists: usize,
}

pub(super) struct Columns<'a> {
    part: &'a Labelled,
    columns: Vec<Column>,
}

impl<'a> Columns<'a> {
    /// For rows of `width` numbers. `None` unless the table has one sieve, for all of the places.
    pub(super) fn new(table: &'a DistanceTable, width: usize) -> Option<Self> {
        let (part, definition) = (table.distances.only_part()?, &table.puzzle().0);
        let (colours, solved) = (table.solver.model.colours()?, &definition.solved.labels);
        let seat = |place: usize, label: u16| {
            Some((part.kind(place, colours[usize::from(label)])?, label))
        };

        // The pieces of a kind are shared out among its labels as in the solved state.
        let mut seats: Vec<_> =
            zip(0.., solved).map(|(place, &label)| seat(place, label)).collect::<Option<_>>()?;
        seats.sort_unstable_by_key(|(pieces, label)| (pieces.start, *label));
        zip(&seats, 0..).all(|((pieces, _), piece)| pieces.contains(&piece)).then_some(())?;

        let mut columns = Vec::new();
        for set in &definition.layout.sets {
            for place in set.places.clone() {
                let mut points = [0; POINTS];
                for twist in 0..set.twists {
                    *points.get_mut(usize::from(twist))? = part.code(place, twist)?;
                }
                let mut pieces = [[0; NUMBERS]; 2];
                for (piece, own) in seats.iter().enumerate() {
                    let number = definition.number(own.1) as usize;
                    if (1..=POINTS).contains(&number) && seat(place, own.1).as_ref() == Some(own) {
                        pieces[0][POINTS + number] |= 1 << piece;
                        pieces[1][POINTS + number - 1] |= 1 << piece;
                        if set.twists == 2 && width == solved.len() {
                            pieces[0][POINTS - number] |= 1 << piece;
                        }
                    }
                }
                columns.push(Column { pieces, points, twists: set.twists.into() });
            }
        }
        Some(Self { part, columns })
    }

    /// For each of up to [`BATCH`] rows, its distance if it has one; or `None` for a row that does
    /// not plainly have the pieces of the solved state on their tracks.
    pub(super) fn distances(&self, rows: &[i32], width: usize) -> [Option<Option<usize>>; BATCH] {
        let (mut elements, mut are_read) = ([Codes([0; POINTS]); BATCH], [false; BATCH]);
        for (row, (element, is_read)) in
            zip(rows.chunks_exact(width), zip(&mut elements, &mut are_read))
        {
            *is_read = self.read(row, element);
        }
        let mut distances = [None; BATCH];
        self.part.distances(&mut elements, &mut distances);
        std::array::from_fn(|row| are_read[row].then_some(distances[row]))
    }

    /// Whether each place found a piece that no earlier one had taken.
    #[inline(always)]
    fn read(&self, row: &[i32], element: &mut Codes) -> bool {
        let (numbers, twists) = row.split_at(self.columns.len());
        let has_zero = numbers.iter().fold(false, |has_zero, &number| has_zero | (number == 0));
        // No puzzle here has a last piece, so a place that finds none writes to that.
        let mut left = (1u64 << numbers.len()) - 1;
        let mut put = |column: &Column, number: i32, twist: usize| {
            let number = (number.wrapping_add(POINTS as i32) as u32 as usize).min(NUMBERS - 1);
            let free = column.pieces[usize::from(has_zero)][number] & left;
            left ^= free & free.wrapping_neg();
            element.0[(free | 1 << (POINTS - 1)).trailing_zeros() as usize] = column.points[twist];
        };
        let places = zip(&self.columns, numbers);
        if twists.is_empty() {
            places.for_each(|(column, &number)| put(column, number, usize::from(number < 0)));
        } else {
            for ((column, &number), &twist) in zip(places, twists) {
                if (twist as usize) < column.twists {
                    put(column, number, twist as usize);
                }
            }
        }
        left == 0
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::Limits;
    use crate::perm::{Options, Puzzle, Solver, TableOptions};

    const BEADS: &str = "Set P 6 2\nSolved\nP\n1 1 2 2 3 1\nEnd\n\
        Move A\nP\n2 3 4 1 5 6\n1 0 0 0 0 0\nEnd\nMove B\nP\n1 3 2 4 6 5\nEnd\n";

    #[test]
    fn the_short_cut_reads_rows_as_a_single_one_is_read() {
        let (limits, rng) = (&Limits::default(), &mut ChaCha8Rng::seed_from_u64(1));
        let cases = [
            ("pancake:7", None, None),
            ("pancake:7", Some("F2 F3 F5"), None),
            ("pancake:7", None, Some("1 2 3 ? ? ? ?")),
            ("burnt-pancake:5", None, None),
            ("2x2x2", Some("U R"), None),
            (BEADS, None, None),
        ];
        for (name, moves, goal) in cases {
            let puzzle = Puzzle::built_in(name).or_else(|_| Puzzle::from_definition(name)).unwrap();
            let (moves, goals) =
                (moves.map(Into::into), goal.into_iter().map(Into::into).collect());
            let solver =
                Solver::new(&puzzle, &Options { moves, goals, ..Options::default() }).unwrap();
            let table = solver.distance_table(&TableOptions::default(), limits).unwrap();
            let (places, mut taken) = (puzzle.0.layout.len(), 0);
            let sample =
                (0..table.counts().len()).flat_map(|distance| table.sample(distance, 40, 1));
            for mut row in sample.map(|position| table.row(&position)) {
                let shift = rng.random_range(0..2);
                row[..places].iter_mut().for_each(|number| *number += shift);
                let at = rng.random_range(0..row.len());
                match rng.random_range(0..8) {
                    0 => row.swap(at % places, 0),
                    1 => row[at] = rng.random_range(-9..9),
                    2 => row[at] = [i32::MIN, i32::MAX, 64, 256 + row[at]][at % 4],
                    3 | 4 => {
                        let twists = row.split_off(places);
                        zip(&mut row, twists)
                            .for_each(|(number, twist)| *number *= 1 - 2 * twist.min(1));
                    }
                    _ => {}
                }
                let found = Columns::new(&table, row.len()).unwrap().distances(&row, row.len())[0];
                let wanted = table.distances(&row, row.len(), limits).ok();
                let batch = table.distances(&row.repeat(BATCH + 1), row.len(), limits).ok();
                assert_eq!(batch, wanted.map(|one| one.repeat(BATCH + 1)), "{name} {row:?}");
                taken += usize::from(found.is_some());
            }
            assert!(taken > 20, "{name}: {taken}");
        }
    }
}
