//! States as rows of numbers, the form in which arrays hold them.

use std::iter::zip;
use std::sync::{Mutex, PoisonError};

use super::columns::{BATCH, Columns};
use super::{DistanceTable, TableError, stopped};
use crate::Limits;
use crate::perm::Position;
use crate::perm::puzzle::definition::Definition;
use crate::perm::space::State;
use crate::runtime::threads;

/// The rows that a thread takes at a time: about a millisecond's worth.
const CHUNK: usize = 1 << 13;

impl DistanceTable {
    /// The distance of each row of `width` numbers, or -1 where [`distance`](Self::distance) gives
    /// `None`.
    ///
    /// A row has the label at each place, set after set: from 0 if its least is 0, and else as in
    /// text. The twists may follow; where a piece has two, a negative label is a turned one.
    pub fn distances(
        &self,
        rows: &[i32],
        width: usize,
        limits: &Limits,
    ) -> Result<Vec<i32>, TableError> {
        let places = self.puzzle().0.layout.len();
        if ![places, 2 * places].contains(&width) || !rows.len().is_multiple_of(width) {
            return Err(TableError::RowLength { places, found: width });
        }
        let (mut out, watch) = (vec![0; rows.len() / width], limits.watch());
        let threads = limits.threads().min(out.len().div_ceil(CHUNK));
        // A few rows are read sooner than the short cut is laid out.
        let columns = (out.len() >= BATCH).then(|| Columns::new(self, width)).flatten();
        let chunks = Mutex::new(zip(rows.chunks(CHUNK * width), out.chunks_mut(CHUNK)).enumerate());
        let take = || chunks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let any_orientation = self.puzzle().0.any_orientation;
        let bad_rows = threads::run(threads, |_| {
            let mut reader = Reader::new(self);
            while let Some((number, (rows, out))) = take() {
                watch.poll().map_err(stopped)?;
                let batches = zip(rows.chunks(BATCH * width), out.chunks_mut(BATCH));
                for (first, (rows, out)) in (number * CHUNK..).step_by(BATCH).zip(batches) {
                    let found =
                        columns.as_ref().map_or([None; BATCH], |c| c.distances(rows, width));
                    for (row, (found, out)) in zip(found, out).enumerate() {
                        // A state that is not found may be one of the table's, held another way.
                        let found = found.filter(|found| found.is_some() || !any_orientation);
                        let slowly = || {
                            reader.read(&rows[row * width..][..width]).map(|()| reader.distance())
                        };
                        let Some(distance) = found.or_else(slowly) else {
                            return Ok(Some(first + row));
                        };
                        *out = distance.map_or(-1, |distance| distance as i32);
                    }
                }
            }
            Ok(None)
        });
        let bad_rows = bad_rows.into_iter().collect::<Result<Vec<_>, TableError>>()?;
        bad_rows.into_iter().flatten().min().map_or(Ok(out), |row| Err(TableError::BadRow { row }))
    }

    /// A position as a row for [`distances`](Self::distances), with twists only if the puzzle has any.
    pub fn row(&self, position: &Position) -> Vec<i32> {
        let (definition, state) = (&position.puzzle.0, &position.state);
        let has_one = definition.labels.iter().any(|&(_, number)| number == 1);
        let labels =
            state.labels.iter().map(|&label| definition.number(label) as i32 - i32::from(has_one));
        let has_twists = definition.layout.twists.iter().any(|&twists| twists > 1);
        labels
            .chain(state.twists.iter().filter(|_| has_twists).map(|&twist| twist.into()))
            .collect()
    }
}

/// One thread's means to turn rows into states.
struct Reader<'a> {
    table: &'a DistanceTable,
    definition: &'a Definition,
    /// For each set, the label of each small number.
    labels: Vec<Vec<Option<u16>>>,
    /// For each label, how many pieces have it, and how many of them the row has yet to show.
    copies: Vec<u16>,
    missing: Vec<u16>,
    /// The label in the space of each of the definition's, if the two have the same places.
    colours: Option<&'a [u16]>,
    state: State,
    coloured: State,
}

impl<'a> Reader<'a> {
    fn new(table: &'a DistanceTable) -> Self {
        let definition: &Definition = &table.puzzle().0;
        let mut labels =
            vec![vec![None; definition.layout.len() + 1]; definition.layout.sets.len()];
        for (&(set, number), label) in zip(&definition.labels, 0..) {
            labels[set].get_mut(number as usize).into_iter().for_each(|slot| *slot = Some(label));
        }
        let mut copies = vec![0; definition.labels.len()];
        definition.solved.labels.iter().for_each(|&label| copies[usize::from(label)] += 1);
        let (missing, colours) = (copies.clone(), table.solver.model.colours());
        let [state, coloured] = [(); 2].map(|()| definition.solved.clone());
        Self { table, definition, labels, copies, missing, colours, state, coloured }
    }

    #[inline]
    fn read(&mut self, row: &[i32]) -> Option<()> {
        let (numbers, twists) = row.split_at(self.state.labels.len());
        let shift =
            u32::from(numbers.iter().fold(false, |has_zero, &number| has_zero | (number == 0)));
        self.missing.copy_from_slice(&self.copies);
        for (index, (set, known)) in zip(&self.definition.layout.sets, &self.labels).enumerate() {
            for place in set.places.clone() {
                let number = numbers[place].unsigned_abs() + shift;
                let label = match known.get(number as usize) {
                    Some(&label) => label?,
                    None => self.definition.label(index, number).ok()?,
                };
                let missing = &mut self.missing[usize::from(label)];
                *missing = missing.checked_sub(1)?;
                self.state.labels[place] = label;
                if set.twists > 1 || numbers[place] < 0 || !twists.is_empty() {
                    let twist = match (twists.get(place), numbers[place] < 0) {
                        (Some(&twist), false) => u8::try_from(twist).ok()?,
                        (None, false) => 0,
                        (None, true) if set.twists == 2 && shift == 0 => 1,
                        _ => return None,
                    };
                    (twist < set.twists).then_some(())?;
                    self.state.twists[place] = twist % self.definition.moduli[usize::from(label)];
                }
            }
        }
        Some(())
    }

    /// That of the row that was read last.
    #[inline]
    fn distance(&mut self) -> Option<usize> {
        if let Some(colours) = self.colours {
            let moduli = &self.table.solver.space().moduli;
            let pieces = zip(&mut self.coloured.labels, &mut self.coloured.twists);
            for ((colour, reduced), (&label, &twist)) in
                zip(pieces, zip(&self.state.labels, &self.state.twists))
            {
                *colour = colours[usize::from(label)];
                let modulus = moduli[usize::from(*colour)];
                *reduced = if twist < modulus { twist } else { twist % modulus };
            }
            let found = self.table.distances.distance(&self.coloured);
            // The state may yet be one of the table's, held another way.
            if found.is_some() || !self.definition.any_orientation {
                return found;
            }
        }
        self.table.locate(&self.state)
    }
}
