//! A file of boards, read as it arrives.

use std::collections::VecDeque;
use std::io;

use super::boards::is_blank;
use super::headings::{heading, label};
use super::sheet::{Sheet, delimiter};
use super::{is_flip_id, lists, without_comment};
use crate::lights::error::{Cause, Error, Field, excerpt};
use crate::lights::{Puzzle, Rules};
use crate::text::Line;

/// One thing found in a file of boards.
#[derive(Debug)]
#[non_exhaustive]
pub enum Entry {
    /// A board, good or bad.
    Board {
        /// The line on which it starts or, if a row is at fault, that row's line.
        line: usize,
        /// The puzzle, or what is wrong with it.
        puzzle: Result<Puzzle, Error>,
    },
    /// A title above the first board.
    Title {
        /// Its line.
        line: usize,
    },
}

/// The boards of a file; see [`Rules::read_pack`].
pub struct Pack<I> {
    rules: Rules,
    lines: I,
    /// A line that was read too early.
    held: Option<Line>,
    /// The rest of a list of boards, each with its line.
    listed: VecDeque<(usize, String)>,
    /// A heading that waits for its board, with its line.
    heading: Option<(usize, String)>,
    name: Option<String>,
    at_start: bool,
    /// Whether the last line was a row of blank cells, and whether an earlier board wrote its zeros.
    after_gap: bool,
    writes_zeros: bool,
}

/// A board written a row to a line: the line to report, and the rows or their first fault.
type Gathered = (usize, Result<Sheet, Error>);

impl<I> Pack<I> {
    pub(in crate::lights) fn new(rules: Rules, lines: I) -> Self {
        Self {
            rules,
            lines,
            held: None,
            listed: VecDeque::new(),
            heading: None,
            name: None,
            at_start: true,
            after_gap: false,
            writes_zeros: false,
        }
    }

    /// The name of the last entry's board. A title has one if it also names the first board.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    fn is_whole_board(&self, text: &str) -> bool {
        self.rules.has_listed_buttons()
            || memchr::memchr2(b'/', b':', text.as_bytes()).is_some()
            || is_flip_id(text)
            || text.starts_with('[') && lists::depth(text) > 0
            || lists::items(text).is_some_and(|rows| rows.len() > 1 || rows[0].starts_with('['))
    }

    fn finish(&mut self, (line, mut sheet): Gathered) -> Entry {
        if let Ok(sheet) = &mut sheet {
            sheet.is_beside_gap |= self.after_gap && !self.writes_zeros;
            self.writes_zeros |= sheet.is_strict();
        }
        let board = sheet.and_then(Sheet::finish);
        Entry::Board { line, puzzle: board.and_then(|board| self.rules.puzzle(board)) }
    }

    /// The error for a heading that no board follows.
    fn stray_heading(&mut self) -> Option<Entry> {
        let (line, name) = self.heading.take()?;
        Some(Entry::Board {
            line,
            puzzle: Err(Cause::NoBoardBelow(excerpt(&name)).of(Field::Board)),
        })
    }
}

impl<I: Iterator<Item = io::Result<Line>>> Pack<I> {
    fn line(&mut self) -> io::Result<Option<Line>> {
        self.held.take().map(Ok).or_else(|| self.lines.next()).transpose()
    }

    fn entry(&mut self) -> io::Result<Option<Entry>> {
        self.name = None;
        if let Some((line, text)) = self.listed.pop_front() {
            return Ok(Some(Entry::Board { line, puzzle: self.rules.read(&text) }));
        }
        let mut rows: Option<Gathered> = None;
        while let Some(line) = self.line()? {
            let padded = without_comment(&line.text);
            let text = padded.trim();
            if is_blank(text) && !text.starts_with('[') {
                if !is_blank(&line.text) {
                    continue;
                }
                self.after_gap = line.tabs > 0 || delimiter(text).is_some();
                if rows.is_some() {
                    break;
                }
                continue;
            }
            let (first, colors) = (std::mem::take(&mut self.at_start), self.rules.ring().k);
            let after_gap = std::mem::take(&mut self.after_gap);
            // Among the rows of a board that has no name, a word is more likely a faulty row.
            let may_be_heading = rows.is_none() || self.name.is_some();
            let heading = heading(text, colors).filter(|_| may_be_heading);
            let labelled = label(text).filter(|_| heading.is_none());
            let board = labelled.map_or(text, |(_, rest)| rest);
            let is_whole = heading.is_none() && self.is_whole_board(board);
            let is_named = heading.is_some() || labelled.is_some();
            if rows.is_some() && (is_named || is_whole) {
                self.held = Some(line);
                break;
            }
            if let Some(name) = heading {
                if first {
                    return self.title(line.number, name).map(Some);
                }
                let stray = self.stray_heading();
                self.heading = Some((line.number, name.to_owned()));
                if stray.is_some() {
                    return Ok(stray);
                }
                continue;
            }
            if rows.is_none() {
                let heading = self.heading.take().map(|(_, name)| name);
                self.name = labelled.map(|(name, _)| name.to_owned()).or(heading);
            }
            if is_whole {
                return self.whole_board(line.number, board).map(Some);
            }
            let fresh = || {
                let mut sheet = Sheet::new(self.rules.ring(), Field::Board);
                sheet.is_beside_gap = after_gap && !self.writes_zeros;
                (line.number, Ok(sheet))
            };
            let row = if labelled.is_some() { board } else { padded };
            if let (_, Ok(sheet)) = rows.get_or_insert_with(fresh)
                && let Err(error) = match line.tabs {
                    0 => sheet.push(row),
                    tabs => sheet.push(&(row.to_owned() + &"\t".repeat(tabs))),
                }
            {
                rows = Some((line.number, Err(error)));
            }
        }
        Ok(rows.map(|rows| self.finish(rows)).or_else(|| self.stray_heading()))
    }

    /// The first line also names the first board if that follows at once and is written as rows,
    /// or if it ends like `Level 1`.
    fn title(&mut self, line: usize, name: &str) -> io::Result<Entry> {
        self.held = self.line()?;
        let below = self.held.as_ref().map_or("", |line| without_comment(&line.text).trim());
        let is_prose = heading(below, self.rules.ring().k).is_some() || label(below).is_some();
        let is_numbered = name.ends_with(|c: char| c.is_ascii_digit());
        if !is_blank(below) && !is_prose && (is_numbered || !self.is_whole_board(below)) {
            self.name = Some(name.to_owned());
            self.heading = Some((line, name.to_owned()));
        }
        Ok(Entry::Title { line })
    }

    /// A board on one line, or a list in brackets, which goes on until they are closed.
    fn whole_board(&mut self, line: usize, text: &str) -> io::Result<Entry> {
        if !text.starts_with('[') {
            return Ok(Entry::Board { line, puzzle: self.rules.read(text) });
        }
        let opened = |text: &str| text.bytes().take_while(|&byte| byte == b'[').count();
        let (mut list, mut depth) = (text.to_owned(), lists::depth(text));
        while depth > 0
            && let Some(next) = self.line()?
        {
            let more = without_comment(&next.text).trim();
            // A line that begins as this one did is the next question, so a bracket is missing.
            let is_next_list = opened(more) >= opened(text).max(2) && text.len() > opened(text);
            if is_next_list || more.contains('/') && !more.contains(['"', '\'']) {
                self.held = Some(next);
                break;
            }
            depth += lists::depth(more);
            list = list + " " + more;
        }
        let mut boards =
            lists::items(&list).and_then(|items| lists::boards(&items, self.rules.ring().k));
        let rest = boards.as_mut().map(|boards| boards.split_off(1)).unwrap_or_default();
        self.listed.extend(rest.into_iter().map(|board| (line, board.to_owned())));
        let puzzle = self.rules.read(boards.map_or(&*list, |boards| boards[0]));
        Ok(Entry::Board { line, puzzle })
    }
}

impl<I: Iterator<Item = io::Result<Line>>> Iterator for Pack<I> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        self.entry().transpose()
    }
}
