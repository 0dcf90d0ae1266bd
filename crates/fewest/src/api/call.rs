//! One run of a command: where its questions come from, and where its answers go.

use std::sync::LazyLock;
use std::{io, iter};

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::batch::{self, Spread, Task};
use super::commands::{Answer, Request};
use super::error::{Error, Usage};
use super::session::Session;
use super::table::Rows;
use crate::Limits;
use crate::text::{self, Line, Lines};

/// The questions of [`Session::run_batch`].
#[non_exhaustive]
pub enum Input<'a> {
    /// The request's own question, or the series that it makes.
    Own,
    /// A file, which may be read ahead.
    File(Lines<'a>),
    /// Lines that may be slow to come: each question is answered before the next is waited for.
    Stream(Lines<'a>),
    /// Questions that are already apart, or the error that stands in the place of each.
    Rows(Box<dyn Iterator<Item = Result<Row, Error>> + Send + 'a>),
}

/// One question of a batch.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Row {
    /// Its line, from 1.
    pub line: Option<usize>,
    /// A name that comes back in its reply.
    pub id: Option<String>,
    /// The position, the board, or each hand.
    pub question: Vec<String>,
    /// Flags that hold for this row in place of the request's, as in its JSON form.
    pub flags: Map<String, Value>,
    /// Why the row cannot be answered, if that is known already.
    pub fault: Option<Error>,
}

/// An answer or an error, with its place in the batch. It serialises to the program's JSON.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reply {
    /// The line at which the question starts, from 1.
    pub line: Option<usize>,
    /// The name that the question came with.
    pub id: Option<String>,
    /// The answer, or why there is none.
    pub answer: Result<Answer, Error>,
}

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Flat<'a> {
            #[serde(flatten)]
            answer: Option<&'a Answer>,
            #[serde(flatten)]
            error: Option<&'a Error>,
            #[serde(skip_serializing_if = "Option::is_none")]
            id: Option<&'a str>,
        }
        let (answer, error) = (self.answer.as_ref().ok(), self.answer.as_ref().err());
        Flat { answer, error, id: self.id.as_deref() }.serialize(serializer)
    }
}

/// How one kind of question is read: a position, a board, some hands.
pub(super) trait Reader: Sync {
    type Question: Send;

    /// What a message asks for: `a position`.
    fn wanted(&self) -> &'static str;

    /// Reads the arguments of a request, or the cells of a row.
    fn read(&self, cells: &[String]) -> Result<Self::Question, Error>;

    /// Reads a file that has no columns.
    fn read_lines<'a>(
        &'a self,
        lines: Lines<'a>,
    ) -> impl Iterator<Item = Entry<Self::Question>> + Send + 'a;

    /// Whether a batch that begins with this question should give each all threads and memory.
    fn is_large(&self, _question: &Self::Question) -> bool {
        false
    }
}

/// One thing found in a file of questions.
pub(super) enum Entry<Q> {
    Question {
        line: Option<usize>,
        question: Result<Q, Error>,
    },
    /// A question that its file gives a name.
    Named {
        line: usize,
        id: String,
        question: Result<Q, Error>,
    },
    Title {
        line: usize,
    },
}

/// The entries of a file that has one question a line. Blank lines and `#` and `//` comments are
/// passed over; `is_data` is that of [`text::is_title`].
pub(super) fn line_entries<Q>(
    lines: impl Iterator<Item = io::Result<Line>>,
    read: impl Fn(&str) -> Result<Q, Error>,
    is_data: impl Fn(&str) -> bool,
) -> impl Iterator<Item = Entry<Q>> {
    let mut is_first = true;
    lines.filter_map(move |line| {
        let line = match line {
            Ok(line) => line,
            Err(error) => return Some(Entry::Question { line: None, question: Err(error.into()) }),
        };
        let text = line.text.split("//").next().unwrap_or_default();
        let text = text.split('#').next().unwrap_or_default().trim();
        if text.trim_matches([',', ';', '\t', ' ']).is_empty() {
            return None;
        }
        let question = read(text);
        if std::mem::take(&mut is_first) && question.is_err() && text::is_title(text, &is_data) {
            return Some(Entry::Title { line: line.number });
        }
        Some(Entry::Question { line: Some(line.number), question })
    })
}

pub(super) enum Source<'a> {
    Input(Input<'a>),
    /// The rows of a table, and whether they may be read ahead.
    Table(Rows<'a>, bool),
    /// The question of a row that has flags of its own, and so a request of its own.
    Cells(&'a [String]),
}

pub(super) struct Context<'a, 'i> {
    pub(super) session: &'a Session,
    pub(super) request: &'a Request,
    pub(super) source: Source<'i>,
    pub(super) limits: &'a Limits,
    pub(super) deliver: &'a mut (dyn FnMut(Reply) -> bool + Send),
}

/// What a command is run with. It ends by calling one of the `answer` methods.
pub(super) struct Call<'a, 'i, A> {
    pub(super) session: &'a Session,
    pub(super) limits: &'a Limits,
    context: Context<'a, 'i>,
    wrap: fn(A) -> Answer,
}

/// A question on its way to an engine.
enum Pending<Q> {
    Read(Q),
    Row(Box<Row>),
}

/// An engine, ready for questions.
type Engine<'a, Q> = dyn Fn(Q, &Limits) -> Result<Answer, Error> + Sync + 'a;

impl<'a, 'i, A> Call<'a, 'i, A> {
    pub(super) fn new(context: Context<'a, 'i>, wrap: fn(A) -> Answer) -> Self {
        Self { session: context.session, limits: context.limits, context, wrap }
    }

    pub(super) fn is_batch(&self) -> bool {
        !matches!(self.context.source, Source::Input(Input::Own))
    }

    /// For a command with no question and one answer.
    pub(super) fn answer(self, work: impl FnOnce() -> Result<A, Error>) -> Result<(), Error> {
        self.answer_series(|emit| work().map(|answer| _ = emit(answer)))
    }

    /// For a command with no question and any number of answers. `emit` says whether to go on.
    pub(super) fn answer_series(
        self,
        work: impl FnOnce(&mut (dyn FnMut(A) -> bool + Send)) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.refuse_batch()?;
        let (Context { deliver, limits, .. }, wrap) = (self.context, self.wrap);
        work(&mut |answer| {
            deliver(Reply { line: None, id: None, answer: Ok(wrap(answer)) })
                && !limits.is_cancelled()
        })
    }

    /// For a command that answers the question in `own`, or else each question of a batch.
    pub(super) fn answer_each<R: Reader>(
        self,
        reader: &R,
        own: &[String],
        spread: Spread,
        work: impl Fn(R::Question, &Limits) -> Result<A, Error> + Sync,
    ) -> Result<(), Error> {
        let wrap = self.wrap;
        self.context
            .answer_each(reader, own, spread, &|question, limits| work(question, limits).map(wrap))
    }

    /// Runs `work` with a call that delivers only the answers that `keep` accepts, in their order.
    pub(super) fn keeping(
        self,
        mut keep: impl FnMut(&Answer) -> bool + Send,
        work: impl FnOnce(Call<A>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Context { session, request, source, limits, deliver } = self.context;
        let deliver =
            &mut |reply: Reply| !reply.answer.as_ref().map_or(true, &mut keep) || deliver(reply);
        work(Call::new(Context { session, request, source, limits, deliver }, self.wrap))
    }

    fn refuse_batch(&self) -> Result<(), Error> {
        if self.is_batch() { Err(Usage::NoBatch.into()) } else { Ok(()) }
    }
}

impl Context<'_, '_> {
    fn answer_each<R: Reader>(
        self,
        reader: &R,
        own: &[String],
        mut spread: Spread,
        work: &Engine<R::Question>,
    ) -> Result<(), Error> {
        let Self { session, request, source, limits, deliver } = self;
        let wanted = reader.wanted();
        let mut answer_one = |cells: &[String]| {
            if cells.is_empty() {
                return Err(Usage::NoQuestion { wanted }.into());
            }
            let answer = Ok(work(reader.read(cells)?, limits)?);
            deliver(Reply { line: None, id: None, answer });
            Ok(())
        };
        let may_read_ahead =
            !matches!(source, Source::Input(Input::Stream(_)) | Source::Table(_, false))
                && !session.activity.is_one_lane;
        let mut tasks: Box<dyn Iterator<Item = _> + Send> = match source {
            Source::Input(Input::Own) => return answer_one(own),
            _ if !own.is_empty() => return Err(Usage::QuestionAndBatch { wanted }.into()),
            Source::Cells(cells) => return answer_one(cells),
            Source::Input(Input::Rows(rows)) | Source::Table(rows, _) => {
                Box::new(rows.map(|row| row_task(row, |row| Pending::Row(row.into()))))
            }
            Source::Input(Input::File(lines) | Input::Stream(lines)) => {
                Box::new(reader.read_lines(lines).filter_map(|entry| entry_task(entry, limits)))
            }
        };

        // A large question, or the only one, gets all the threads and memory.
        let mut ahead: Vec<_> = tasks.next().into_iter().collect();
        let is_large = |task: &Task<_>| match &task.question {
            Ok(Pending::Read(question)) => reader.is_large(question),
            _ => false,
        };
        if ahead.iter().any(is_large) {
            spread = Spread::Within;
        } else if may_read_ahead {
            ahead.extend(tasks.next());
            spread = if ahead.len() < 2 { Spread::Within } else { spread };
        }

        let fields = LazyLock::new(|| request.fields());
        let work = |asked, limits: &Limits| match asked {
            Pending::Read(question) => work(question, limits),
            Pending::Row(row) if row.flags.is_empty() => work(reader.read(&row.question)?, limits),
            Pending::Row(row) => session.run_row(request, &fields, *row, limits),
        };
        let tasks = &mut iter::chain(ahead, tasks);
        batch::run(tasks, spread, limits, &session.activity, &work, deliver);
        Ok(())
    }
}

pub(super) fn row_task<Q>(row: Result<Row, Error>, ask: fn(Row) -> Q) -> Task<Q> {
    match row {
        Ok(Row { line, id, fault: Some(fault), .. }) => Task { line, id, question: Err(fault) },
        Ok(mut row) => Task { line: row.line, id: row.id.take(), question: Ok(ask(row)) },
        Err(error) => Task { line: error.line, id: None, question: Err(error) },
    }
}

fn entry_task<Q>(entry: Entry<Q>, limits: &Limits) -> Option<Task<Pending<Q>>> {
    match entry {
        Entry::Question { line, question } => {
            Some(Task { line, id: None, question: question.map(Pending::Read) })
        }
        Entry::Named { line, id, question } => {
            Some(Task { line: Some(line), id: Some(id), question: question.map(Pending::Read) })
        }
        Entry::Title { line } => {
            limits.watch().notice(format!("line {line} is read as a title"));
            None
        }
    }
}
