//! Answers and failures on their way to the user.

use std::fmt;
use std::io::{self, BufWriter, StdoutLock, Write};

use fewest::Status;
use serde::Serialize;

use crate::meter;

/// How a command ended. Of several outcomes the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered,
    /// `verify` says no.
    Refuted,
    Limit,
    BadInput,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Refuted => 1,
            Self::BadInput => 2,
            Self::Limit => 3,
        }
    }
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        if status == Status::Bounded { Self::Limit } else { Self::Answered }
    }
}

/// An answer that can be shown as JSON or to a person.
pub trait Reply: Serialize {
    fn exit(&self) -> Exit;

    /// Appends whole lines.
    fn write_text(&self, out: &mut String);
}

/// Bad input or usage. `?` makes one from any error.
#[derive(Debug, Serialize)]
#[serde(tag = "status", rename = "error")]
pub struct Failure {
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
}

impl Failure {
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), line: None }
    }

    /// Names the line of the input, unless a more exact one is known.
    pub fn at(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

/// Writes to standard output at once. A closed pipe ends the program quietly.
pub fn print(bytes: &[u8]) -> Result<(), Failure> {
    print_with(|out| out.write_all(bytes))
}

/// Prints a line of JSON as it is made, since an answer can be as large as a board.
pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print_with(|out| {
        serde_json::to_writer(&mut *out, value)?;
        out.write_all(b"\n")
    })
}

fn print_with(
    write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>,
) -> Result<(), Failure> {
    meter::clear();
    let mut stdout = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        written => {
            written.map_err(|error| Failure::new(format!("cannot write the answer: {error}")))
        }
    }
}

/// Writes a line to standard error, with the control characters of quoted input made harmless.
pub fn warn(line: &str) {
    meter::clear();
    let line = line.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}");
    // With standard error closed there is no one left to tell.
    let _ = writeln!(io::stderr(), "{line}");
}
