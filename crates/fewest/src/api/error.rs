//! Errors of every engine in one form: a code with fields, and a message in English.

use std::fmt::{self, Display};
use std::io;

use serde::Serialize;
use serde_json::{Map, Value};

/// Bad input or usage. It serialises to the program's `error` object.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "status", rename = "error")]
#[non_exhaustive]
pub struct Error {
    /// The place and the cause, for a person.
    pub message: String,
    /// A stable word for the kind of error, such as `not_a_card`.
    pub code: Box<str>,
    /// The line of a batch, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The argument or flag at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<Box<str>>,
    /// The values that the message is made of, by name; which there are depends on the code.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub details: Box<Map<String, Value>>,
}

impl Error {
    /// An error with no details.
    pub fn new(code: &str, message: impl Display) -> Self {
        let (code, message) = (code.into(), message.to_string());
        Self { code, message, line: None, field: None, details: Box::default() }
    }

    /// The error for a panic that was caught. Its code is `internal`.
    pub fn of_panic(panic: &(dyn std::any::Any + Send)) -> Self {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
        Usage::Internal { reason: text.unwrap_or("a panic").to_owned() }.into()
    }

    /// Names the line of a batch, unless a more exact one is known.
    #[must_use]
    pub fn at(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }

    /// Names the argument or flag, unless a more exact one is known.
    pub(super) fn about(mut self, field: &str) -> Self {
        self.field.get_or_insert_with(|| field.into());
        self
    }

    /// Whether a limit is at fault, and not the input. The answer is then `bounded`.
    pub(super) fn is_stop(&self) -> bool {
        self.code == Self::from(crate::perm::Error::PastMemory).code
    }

    /// The system would not `verb`, such as `read`, a file.
    pub fn file(verb: &'static str, path: impl Display, error: &io::Error) -> Self {
        Usage::File { verb, path: path.to_string(), reason: error.to_string() }.into()
    }

    /// The code is the name of the innermost variant. The details are its fields, and those of
    /// the variants that wrap it as their `cause` to say where it lies.
    fn coded(error: &(impl Serialize + Display)) -> Self {
        Self::unwrapped(serde_json::to_value(error).unwrap_or_default(), error.to_string())
    }

    fn unwrapped(mut value: Value, message: String) -> Self {
        let mut error = Self::new("", message);
        loop {
            let mut fields = match value {
                Value::String(code) => return Self { code: code.into(), ..error },
                Value::Object(variant) if variant.len() == 1 => {
                    let (code, content) = variant.into_iter().next().unwrap_or_default();
                    error.code = code.into();
                    match content {
                        Value::Object(fields) => fields,
                        unnamed => [("value".to_owned(), unnamed)].into_iter().collect(),
                    }
                }
                Value::Object(fields) => fields,
                _ => return error,
            };
            value = fields.remove("cause").unwrap_or_default();
            if let Some(Value::String(field)) = fields.remove("field") {
                error.field = Some(field.into());
            }
            error.details.extend(fields.into_iter().filter(|(_, value)| !value.is_null()));
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

macro_rules! coded {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::coded(&error)
            }
        }
    )*};
}

coded!(
    Usage,
    crate::perm::Error,
    crate::perm::ExploreError,
    crate::perm::TableError,
    crate::lights::Error,
    crate::slide::Error,
    crate::cards::Error
);

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Usage::Json { reason: error.to_string().replace(" at line 1 ", " at ") }.into()
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new("unreadable", error)
    }
}

/// What can be wrong with a request as a whole, or with the form of a batch.
#[derive(Debug, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub(super) enum Usage {
    #[error("{reason}")]
    Json { reason: String },
    #[error("there is no command `{name}`")]
    UnknownCommand { name: String },
    #[error("there is no option `{name}`; choose from {known}")]
    UnknownField { name: String, known: String },
    #[error("{name}: {reason}")]
    BadValue { name: String, reason: String },
    #[error("{reason}")]
    Conflict { reason: &'static str },
    #[error("cannot {verb} {path}: {reason}")]
    File { verb: &'static str, path: String, reason: String },
    #[error("give {wanted}, or a batch with --input")]
    NoQuestion { wanted: &'static str },
    #[error("give {wanted} or --input, not both")]
    QuestionAndBatch { wanted: &'static str },
    #[error("this command reads no questions; leave out --input")]
    NoBatch,
    #[error("give the solution to check, with --solution")]
    NoSolution,
    #[error("give the shape of the boards, such as off:5x5, or a --game")]
    NoShape,
    #[error("this takes {wanted}, not {found}{advice}")]
    WrongCount { wanted: &'static str, found: usize, advice: &'static str },
    #[error("a search with `{name}` cannot be split; run it on one machine")]
    Unsplittable { name: String },
    #[error("cannot tell which columns are the question (found: {found}); name them {wanted}")]
    NoQuestionColumn { wanted: String, found: String },
    #[error("two columns are named `{name}`")]
    RepeatedColumn { name: String },
    #[error(
        "the row has {found} cells, but the header names {expected}; \
         put quotes around a cell that holds the separator"
    )]
    TooManyCells { expected: usize, found: usize },
    #[error("the cell of the question is empty")]
    EmptyCell,
    #[error("the request gave no answer")]
    NoAnswer,
    #[error("internal error, please report it: {reason}")]
    Internal { reason: String },
}
