//! The clean-up that every reader shares: encodings, line ends, look-alike characters, titles.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

/// The longest line that [`Lines`] reads: twice a 10,000 × 10,000 board on one line.
const MAX_LINE_BYTES: usize = 256 << 20;

/// Replaces the characters that keyboards and word processors put in place of ASCII: full-width
/// forms, curly quotes and primes, dashes, odd spaces. Invisible ones are dropped.
///
/// ```
/// assert_eq!(fewest::text::clean("\u{feff}R’ ２，６"), "R' 2,6");
/// ```
pub fn clean(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let cleaned = text.char_indices().filter_map(|(at, c)| match c {
        '×' if is_repeat(&text[..at], &text[at + c.len_utf8()..]) => Some('*'),
        _ => plain(c),
    });
    Cow::Owned(cleaned.collect())
}

/// Whether a times sign repeats what stands before it, as in `(R U)×3`, and is not an x as in `5×5`.
fn is_repeat(before: &str, after: &str) -> bool {
    let ends_term =
        before.trim_end().ends_with(|c: char| c.is_alphabetic() || ")]）'’".contains(c));
    ends_term && after.trim_start().starts_with(char::is_numeric)
        || before.ends_with(' ') && after.starts_with(char::is_numeric)
}

fn plain(c: char) -> Option<char> {
    Some(match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' | '\u{fe0e}' | '\u{fe0f}' => {
            return None;
        }
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '‘' | '’' | '′' | 'ʼ' | '´' => '\'',
        '“' | '”' | '″' => '"',
        '‐'..='―' | '−' => '-',
        '、' => ',',
        '⟨' | '〈' => '<',
        '⟩' | '〉' => '>',
        '【' => '[',
        '】' => ']',
        '×' => 'x',
        _ if !c.is_ascii() && c.is_whitespace() => ' ',
        _ => c,
    })
}

/// The start of some input, short enough to quote.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Words a fault in a field that has rows and columns: `board, row 2, column 3: ...`.
pub(crate) fn write_fault(
    f: &mut fmt::Formatter<'_>,
    field: impl fmt::Debug,
    [row, column]: [Option<usize>; 2],
    cause: impl fmt::Display,
) -> fmt::Result {
    f.write_str(&format!("{field:?}").to_lowercase())?;
    for (name, place) in [("row", row), ("column", column)] {
        place.iter().try_for_each(|place| write!(f, ", {name} {place}"))?;
    }
    write!(f, ": {cause}")
}

/// The parts of a text between the marks that stand outside brackets, without their blanks.
pub(crate) fn split_outside_brackets(
    text: &str,
    is_mark: impl Fn(char) -> bool,
) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_between = move |c: char| {
        depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        depth == 0 && is_mark(c)
    };
    text.split(is_between).map(str::trim)
}

/// One line of input, cleaned, without its line end or trailing blanks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Its number, from 1.
    pub number: usize,
    /// Its text. Bytes that are not valid text stand as U+FFFD.
    pub text: String,
    /// The tabs among its trailing blanks: a spreadsheet's empty cells.
    pub(crate) tabs: usize,
}

/// The lines of a stream, read as they arrive: UTF-8, or UTF-16 with a BOM; LF, CRLF or CR.
///
/// ```
/// let lines = fewest::text::Lines::new(&b"\xef\xbb\xbfR U \r\n\r\nF"[..]);
/// let texts: Vec<_> = lines.map(|line| line.unwrap().text).collect();
/// assert_eq!(texts, ["R U", "", "F"]);
/// ```
pub struct Lines<'a> {
    reader: Box<dyn BufRead + Send + 'a>,
    number: usize,
    after_carriage_return: bool,
    failed: bool,
    unread: Vec<Line>,
}

impl<'a> Lines<'a> {
    /// Reads nothing until the first line is asked for.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        // A browser decodes files itself, and the decoder's tables would be a tenth of the page.
        #[cfg(not(target_family = "wasm"))]
        let source =
            encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source);
        Self {
            reader: Box::new(BufReader::with_capacity(1 << 14, source)),
            unread: Vec::new(),
            number: 0,
            after_carriage_return: false,
            failed: false,
        }
    }

    /// Makes a line the next one again.
    pub(crate) fn unread(&mut self, line: Line) {
        self.unread.push(line);
    }

    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.reader.fill_buf() {
                Ok([]) => return Ok((!line.is_empty()).then_some(line)),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let taken = end.unwrap_or(buffer.len());
            if line.len() + taken > MAX_LINE_BYTES {
                let (number, limit) = (self.number + 1, MAX_LINE_BYTES >> 20);
                return Err(io::Error::other(format!("line {number} is longer than {limit} MB")));
            }
            line.extend_from_slice(&buffer[..taken]);
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.reader.consume(taken + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(line));
            }
        }
    }
}

impl Iterator for Lines<'_> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed || !self.unread.is_empty() {
            return self.unread.pop().map(Ok);
        }
        let bytes = self.read_line().transpose()?;
        self.failed = bytes.is_err();
        self.number += 1;
        Some(bytes.map(|bytes| {
            let mut text = String::from_utf8(bytes)
                .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
            if let Cow::Owned(cleaned) = clean(&text) {
                text = cleaned;
            }
            // The frame of a Markdown block, and Excel's hint at the separator.
            if text.starts_with("```") || text.len() == 5 && text.starts_with("sep=") {
                text.clear();
            }
            // 0x1a ends the files of old DOS tools, some contest data among them.
            let end = text.trim_end_matches([' ', '\t', '\x1a']).len();
            let tabs = text.drain(end..).filter(|&c| c == '\t').count();
            Line { number: self.number, text, tabs }
        }))
    }
}

/// A whole stream as cleaned text, each line ended by `\n`.
pub fn read_all(source: impl Read + Send) -> io::Result<String> {
    let mut all = String::new();
    for line in Lines::new(source) {
        all.push_str(&line?.text);
        all.push('\n');
    }
    Ok(all)
}

/// Whether a first line that failed to read is a title or header rather than a mistyped question.
///
/// `is_data` says whether a word could be part of a question, perhaps with a slip in it. A title
/// has a word of prose before any such word, and more prose than data.
///
/// ```
/// let is_data = |word: &str| word.chars().any(|c| c.is_ascii_digit());
/// assert!(fewest::text::is_title("Targets for round 2", is_data));
/// assert!(!fewest::text::is_title("2 6 8 four 5 7 3 1", is_data));
/// assert!(!fewest::text::is_title("l 2 3 4 5 6 7 8", is_data));
/// ```
pub fn is_title(line: &str, is_data: impl Fn(&str) -> bool) -> bool {
    let (mut prose, mut data) = (0, 0);
    for word in line.split([' ', '\t', ',', ';']) {
        // A Chinese character says about as much as three letters.
        let letters: usize = word.chars().filter(|c| c.is_alphabetic()).map(char::len_utf8).sum();
        if !word.is_empty() && is_data(word) {
            data += word.len();
            if prose == 0 && word.len() > 1 {
                return false;
            }
        } else if letters >= 3 {
            prose += letters;
        }
    }
    prose > data
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_reads_alike() {
        let text = "小王 2\r\n\r\nb\rc  \nd";
        let utf16 = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(bytes).collect()
        };
        let with_bom = format!("\u{feff}{text}").into_bytes();
        for bytes in [text.into(), with_bom, utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(read_all(&bytes[..]).unwrap(), "小王 2\n\nb\nc\nd\n");
        }
    }

    #[test]
    fn a_line_end_split_across_reads_counts_once() {
        assert_eq!(read_all(b"a\r".chain(&b"\nb"[..])).unwrap(), "a\nb\n");
    }
}
