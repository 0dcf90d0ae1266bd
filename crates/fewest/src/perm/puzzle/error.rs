//! What can be wrong with a definition, a position or the options.

use crate::text::excerpt;

/// Bad input. The message names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message shows what its fields are")]
pub enum Error {
    /// A fault in a file.
    #[error("{path}: {cause}")]
    InFile { path: String, cause: Box<Error> },
    /// A fault on a line, counted from 1.
    #[error("line {line}: {cause}")]
    AtLine { line: usize, cause: Box<Error> },
    /// A fault in a named part, such as a move or a goal.
    #[error("{part}: {cause}")]
    InPart { part: String, cause: Box<Error> },
    /// The text could not be read at all.
    #[error("cannot be read: {reason}")]
    Unreadable { reason: String },
    /// JSON that is malformed or has the wrong shape.
    #[error("{reason}")]
    Json { reason: String },
    /// A name that is not one of the known puzzles, moves, sets, keywords or metrics.
    #[error("there is no {kind} `{name}`{}", suggestion(nearest))]
    Unknown { kind: &'static str, name: String, nearest: Option<String> },
    /// A keyword or a form that is known but not supported.
    #[error("`{name}` is not supported; {advice}")]
    Unsupported { name: String, advice: &'static str },
    /// Something else stands where this should.
    #[error("expected {expected}, but found `{found}`")]
    Expected { expected: String, found: String },
    /// Something that is needed is not there.
    #[error("{what} is missing")]
    Missing { what: String },
    /// Something that may be given only once.
    #[error("{what} is given twice")]
    Repeated { what: String },
    /// Too few or too many entries.
    #[error("expected {expected} {what}, but found {found}")]
    WrongLength { what: String, expected: usize, found: usize },
    /// A move that sends two pieces to one place.
    #[error("not a permutation: {repeated} is given twice and {missing} is missing")]
    NotPermutation { repeated: usize, missing: usize },
    /// A state whose pieces are not those of the puzzle.
    #[error("piece {surplus} of {set} is repeated too often, and piece {missing} is missing")]
    WrongPieces { set: String, surplus: u32, missing: u32 },
    /// Pieces with one label that disagree on whether their twist counts.
    #[error("piece {label} of {set} must have its twist ignored everywhere or nowhere")]
    MixedTwists { set: String, label: u32 },
    /// Facelets that no piece has.
    #[error("no piece has the colours {colours}, which stand at the place of {place}")]
    NoSuchPiece { colours: String, place: String },
    /// A word that can be split into moves in more than one way.
    #[error("`{word}` can be read in more than one way; put spaces between its moves")]
    Ambiguous { word: String },
    /// Text that fits two forms with different meanings, and how to write each.
    #[error("`{text}` can be read in two ways: {first}; {second}")]
    TwoReadings { text: String, first: String, second: String },
    /// The stickers at fault, counted from 0 as they were written.
    #[error("{cause}; check {places}{}", likely(repair))]
    Stickers { stickers: Vec<usize>, places: String, repair: Option<String>, cause: Box<Error> },
    /// Facelets that are a puzzle only with the faces in another order.
    #[error(
        "these facelets are no puzzle with the faces in the order {expected}, \
         but are one in the order {found}; add --face-order {found}"
    )]
    FaceOrder { expected: String, found: String },
    /// Derived moves that refer to each other.
    #[error("the move `{name}` is defined through moves that refer to each other")]
    Circular { name: String },
    /// A goal that no arrangement of the pieces meets.
    #[error("no arrangement of the pieces meets this goal")]
    EmptyGoal,
    /// A position that was read for another puzzle.
    #[error("the position belongs to another puzzle")]
    OtherPuzzle,
    /// Options that cannot be used together, or not on this puzzle.
    #[error("{reason}")]
    Conflict { reason: &'static str },
    /// Subgroups that a quick solution cannot go through.
    #[error("{reason}")]
    Stages { reason: String },
    /// Input past one of the stated limits.
    #[error("{what} is past the limit of {limit}")]
    TooLarge { what: &'static str, limit: usize },
    /// In a request: a puzzle that is too large to set up within its limits.
    #[error("the puzzle's moves and goals alone do not fit the memory limit")]
    PastMemory,
}

fn suggestion(nearest: &Option<String>) -> String {
    nearest.as_ref().map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

fn likely(repair: &Option<String>) -> String {
    repair.as_ref().map(|repair| format!(": most likely {repair}")).unwrap_or_default()
}

impl Error {
    /// Fails if so many bytes do not fit the limits of the request in hand.
    pub(crate) fn check_room(bytes: usize) -> Result<(), Self> {
        crate::runtime::setup::fits(bytes as f64).map_err(|_| Self::PastMemory)
    }

    /// The line of the text at which the fault lies, from 1, if it has lines.
    pub fn line(&self) -> Option<usize> {
        match self {
            Self::AtLine { line, .. } => Some(*line),
            Self::InFile { cause, .. } | Self::InPart { cause, .. } => cause.line(),
            _ => None,
        }
    }

    /// Names the line, unless a more exact one is known.
    pub(crate) fn at(self, line: usize) -> Self {
        if self.line().is_some() { self } else { Self::AtLine { line, cause: Box::new(self) } }
    }

    /// Names the part, keeping any line in front.
    pub(crate) fn within(self, part: impl Into<String>) -> Self {
        match self {
            Self::AtLine { line, cause } => cause.within(part).at(line),
            Self::PastMemory => self,
            cause => Self::InPart { part: part.into(), cause: Box::new(cause) },
        }
    }

    pub(crate) fn expected(expected: impl Into<String>, found: &str) -> Self {
        Self::Expected { expected: expected.into(), found: excerpt(found) }
    }

    pub(crate) fn two_readings(text: &str, first: impl ToString, second: impl ToString) -> Self {
        let (first, second) = (first.to_string(), second.to_string());
        Self::TwoReadings { text: excerpt(text), first, second }
    }

    pub(crate) fn missing(what: impl Into<String>) -> Self {
        Self::Missing { what: what.into() }
    }

    pub(crate) fn unknown<'a>(
        kind: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let name = excerpt(name);
        let lower = name.to_lowercase();
        let distance = |other: &&str| {
            let folded = strsim::osa_distance(&lower, &other.to_lowercase());
            let starts_apart = other.chars().next() != name.chars().next();
            (folded, strsim::osa_distance(&name, other), starts_apart)
        };
        let nearest = known.into_iter().min_by_key(distance).map(str::to_owned);
        Self::Unknown { kind, name, nearest }
    }

    pub(crate) fn check_length(what: &str, expected: usize, found: usize) -> Result<(), Self> {
        if expected == found {
            return Ok(());
        }
        Err(Self::WrongLength { what: what.to_owned(), expected, found })
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Unreadable { reason: error.to_string() }
    }
}

/// A stated limit on input.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    what: &'static str,
    pub(crate) most: usize,
}

impl Limit {
    pub(crate) const PIECES: Self = Self { what: "the number of pieces", most: 16_384 };
    pub(crate) const SETS: Self = Self { what: "the number of sets", most: 1024 };
    pub(crate) const TWISTS: Self = Self { what: "the number of twists", most: 127 };
    pub(crate) const SET_CELLS: Self = Self { what: "a set's pieces times twists", most: 65_536 };
    pub(crate) const MOVES: Self = Self { what: "the number of moves", most: 4096 };
    pub(crate) const MOVE_CELLS: Self = Self { what: "moves times pieces", most: 1 << 24 };
    pub(crate) const FACELETS: Self = Self { what: "the number of facelets", most: 6534 };
    pub(crate) const NAME: Self = Self { what: "the length of a name", most: 64 };
    pub(crate) const ORDER: Self =
        Self { what: "under the metric htm, the order of a move", most: 1000 };
    pub(crate) const NESTING: Self = Self { what: "the nesting of brackets", most: 100 };
    pub(crate) const SEQUENCE: Self =
        Self { what: "the expanded length of the moves", most: 100_000 };
    pub(crate) const ROTATIONS: Self = Self { what: "the number of orientations", most: 1000 };
    pub(crate) const GOALS: Self =
        Self { what: "the number of different states that the goal stands for", most: 100_000 };
    pub(crate) const GOAL_CELLS: Self = Self { what: "goal states times pieces", most: 1 << 23 };
    pub(crate) const GOAL_STEPS: Self =
        Self { what: "the number of steps needed to list the goal's states", most: 100_000_000 };
    pub(crate) const STATEMENTS: Self =
        Self { what: "the number of steps, with their alternatives", most: 256 };
    pub(crate) const PRODUCTS: Self = Self { what: "the number of different products", most: 1000 };
    pub(crate) const CASES: Self =
        Self { what: "the number of arrangements of one set among the cases", most: 100_000 };
    pub(crate) const CASE_STATES: Self =
        Self { what: "the number of states to sort into cases", most: 100_000_000 };
    pub(crate) const TEXT: Self = Self { what: "the size of the text in bytes", most: 64 << 20 };

    pub(crate) fn check(self, amount: usize) -> Result<(), Error> {
        if amount <= self.most { Ok(()) } else { Err(self.exceeded()) }
    }

    /// Checks moves times pieces, against the memory too.
    pub(crate) fn check_move_cells(cells: usize) -> Result<(), Error> {
        // The definition's and the engines' copies: `pancake:4096` takes 300 MB for 2^24 cells.
        const BYTES_A_CELL: usize = 20;
        Self::MOVE_CELLS.check(cells)?;
        Error::check_room(BYTES_A_CELL * cells)
    }

    pub(crate) fn exceeded(self) -> Error {
        Error::TooLarge { what: self.what, limit: self.most }
    }
}
