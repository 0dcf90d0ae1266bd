//! Tables whose cells are separated by tabs, commas or semicolons.

use std::io::{self, Cursor, Read};

use csv::{ReaderBuilder, StringRecord};

use super::names::{self, Roles, Schema};
use super::{Form, is_blank, passed_over};
use crate::api::call::Row;
use crate::api::error::{Error, Usage};
use crate::text::{Line, Lines};

/// The first line of a table.
pub(super) struct Header {
    line: Line,
    delimiter: u8,
    names: Vec<String>,
    roles: Roles,
}

fn reader<R: Read>(delimiter: u8, source: R) -> csv::Reader<R> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(source)
}

fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let record = reader(delimiter, line.as_bytes()).records().flatten().next().unwrap_or_default();
    let mut cells: Vec<_> = record.iter().map(|cell| cell.trim().to_owned()).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// The delimiter that parts a line into the most cells, and those cells.
fn split(line: &str) -> (u8, Vec<String>) {
    let present = [b';', b',', b'\t'].into_iter().filter(|&byte| line.contains(char::from(byte)));
    let splits = present.map(|delimiter| (delimiter, cells(line, delimiter)));
    let most = splits.max_by_key(|(_, cells)| cells.len());
    most.unwrap_or_else(|| (b'\t', vec![line.trim().trim_matches('"').to_owned()]))
}

impl Header {
    /// `None` unless the line is made of names, one of which is known.
    pub(super) fn read(line: &Line, schema: &Schema) -> Option<Self> {
        /// No header is longer, and a line may be a whole board.
        const MAX_BYTES: usize = 1 << 16;
        if line.text.len() > MAX_BYTES || !line.text.contains(char::is_alphabetic) {
            return None;
        }
        let (delimiter, names) = split(&line.text);
        let roles = schema.roles(&names.iter().map(String::as_str).collect::<Vec<_>>());
        let is_name = |name: &String| !name.starts_with(|c: char| c.is_ascii_digit());
        let is_known = |column: usize| names[column].contains(char::is_alphabetic);
        let is_table = !roles.question.is_empty()
            || names.len() > 1
                && names.iter().all(is_name)
                && (!roles.flags.is_empty()
                    || roles.id.is_some_and(|id| is_known(id) || names[1].len() > 2));
        is_table.then(|| Self { line: line.clone(), delimiter, names, roles })
    }

    pub(super) fn open<'a>(
        mut self,
        lines: Lines<'a>,
        schema: &Schema,
        note: impl Fn(String),
    ) -> Result<Form<'a>, Error> {
        if self.names.len() == 1 {
            // The commas of a lone column belong to its questions.
            return Ok(Form::Plain(lines));
        }
        self.settle(schema, note).map_err(|error| error.at(self.line.number))?;
        let (has_flags, splits) = (!self.roles.flags.is_empty(), schema.takes_several());
        let mut reader =
            reader(self.delimiter, Feed { lines, text: Cursor::default(), first: None });
        let mut record = StringRecord::new();
        let rows = std::iter::from_fn(move || {
            loop {
                let outcome = reader.read_record(&mut record);
                let line = reader.get_mut().first.take();
                match outcome {
                    Ok(false) => return None,
                    // Files that were joined repeat their header.
                    Ok(true) if record.iter().eq(&self.names) => {}
                    Ok(true) => return Some(Ok(self.row(&record, line, splits))),
                    Err(error) => return Some(Err(io::Error::from(error).into())),
                }
            }
        });
        Ok(Form::Table { rows: Box::new(rows), has_flags })
    }

    /// Decides which columns are the question, where none is named so.
    fn settle(&mut self, schema: &Schema, note: impl Fn(String)) -> Result<(), Error> {
        let Self { names, roles, .. } = self;
        let named = |columns: &[usize]| -> Vec<&str> {
            columns.iter().map(|&column| names[column].as_str()).collect()
        };
        let mut used = roles.question.iter().chain(roles.flags.iter().map(|(column, _)| column));
        let is_repeated = |&&column: &&usize| {
            let name = names::plain(&names[column]);
            names.iter().filter(|other| names::plain(other) == name).count() > 1
        };
        if let Some(&column) = used.find(is_repeated) {
            return Err(Usage::RepeatedColumn { name: names[column].clone() }.into());
        }
        if roles.question.is_empty() {
            let moves = roles.flags.iter().position(|(_, flag)| flag.name == "moves");
            roles.question = match moves {
                None => std::mem::take(&mut roles.unknown),
                Some(index) if roles.unknown.is_empty() => vec![roles.flags.remove(index).0],
                // These may be a name and its algorithm, or a position and the moves allowed.
                Some(index) => {
                    roles.unknown.push(roles.flags[index].0);
                    return Err(schema.no_question(&named(&roles.unknown)));
                }
            };
            let is_label = |name: &&str| name.ends_with(|c: char| c.is_ascii_digit());
            let found = named(&roles.question);
            // A state may have a column for each place: `p1`, `p2`, `p3`.
            let is_spread = schema.takes_moves() && found.len() > 2 && found.iter().all(is_label);
            if !schema.takes(found.len()) && !is_spread {
                return Err(schema.no_question(&found));
            }
        }
        let mut others = named(&[&roles.spare[..], &roles.unknown].concat());
        others.retain(|name| !name.is_empty());
        if !others.is_empty() {
            note(passed_over(&others));
        }
        Ok(())
    }

    fn row(&self, record: &StringRecord, line: Option<usize>, splits: bool) -> Row {
        let cell = |column: usize| record.get(column).map_or("", unguarded);
        let filled = |column: usize| Some(cell(column)).filter(|cell| !cell.is_empty());
        let id = self.roles.id.and_then(filled).map(str::to_owned);
        let mut question: Vec<_> = self.roles.question.iter().map(|&c| cell(c).into()).collect();
        if let (&[hands], true) = (&self.roles.question[..], splits) {
            question = names::several(cell(hands));
        }
        while question.pop_if(|cell: &mut String| cell.is_empty()).is_some() {}
        let flags = self.roles.flags.iter();
        let flags =
            flags.filter_map(|(c, flag)| Some((flag.name.clone(), flag.value(filled(*c)?))));
        let (expected, found) = (self.names.len(), record.len());
        let fault = match (expected..found).any(|column| filled(column).is_some()) {
            true => Some(Usage::TooManyCells { expected, found }),
            false => question.is_empty().then_some(Usage::EmptyCell),
        };
        Row { line, id, question, flags: flags.collect(), fault: fault.map(Error::from) }
    }
}

/// A cell without the `'` that keeps a spreadsheet from taking it for a formula.
fn unguarded(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
}

/// Refuses a line of unknown names above a row of as many cells, unless those can only be one
/// question: passed over as a title, it would let an id or a remark join the question.
pub(super) fn check_title(title: &Line, first: &Line, schema: &Schema) -> Result<(), Error> {
    let (delimiter, names) = split(&title.text);
    if names.len() < 2 || schema.takes(names.len()) || title.text.contains(", ") {
        return Ok(());
    }
    let cells = cells(&first.text, delimiter);
    let is_spread = cells.len() > 2 && cells.iter().all(|cell| cell.chars().count() <= 3);
    if cells.len() != names.len() || is_spread {
        return Ok(());
    }
    Err(schema.no_question(&names.iter().map(String::as_str).collect::<Vec<_>>()).at(title.number))
}

/// Hands the CSV reader one line at a time, so that it never waits for more than it needs.
struct Feed<'a> {
    lines: Lines<'a>,
    text: Cursor<String>,
    /// The line at which the record that is being read began.
    first: Option<usize>,
}

impl Read for Feed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.text.position() == self.text.get_ref().len() as u64 {
            let Some(line) = self.lines.next().transpose()? else { return Ok(0) };
            if self.first.is_some() || !is_blank(&line.text) {
                self.first.get_or_insert(line.number);
                self.text = Cursor::new(line.text + "\n");
            }
        }
        self.text.read(buffer)
    }
}
