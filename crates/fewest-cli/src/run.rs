//! Running a request, and showing its replies as they come.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use fewest::api::{self, Answer, Error, Input, Request};
use fewest::text::Lines;

use crate::common::{Common, SESSION, interrupt};
use crate::reply::{self, Exit, Reply};
use crate::sheet::Csv;
use crate::summary::Summary;
use crate::{cache, cards, lights, perm, slide};

pub fn run(request: &Request, common: &Common) -> Result<Exit, Error> {
    let input = match &common.input {
        None => Input::Own,
        Some(path) if path.is_file() => Input::File(open(path)?),
        Some(path) => Input::Stream(open(path)?),
    };
    let mut printer = Printer {
        common,
        command: request.command(),
        exit: None,
        summary: Summary::default(),
        sheet: Csv::default(),
    };
    let mut written = Ok(());
    let outcome = SESSION.run_batch(request, input, &common.limits(), &mut |reply| {
        written = printer.show(reply);
        written.is_ok()
    });
    written?;
    if let Err(error) = outcome {
        // After an answer it goes to standard error, which leaves one object for each question.
        return if printer.exit.is_some() { Ok(reply::refuse(&error, false)) } else { Err(error) };
    }
    printer.summary.print(common.json || common.csv)?;
    match printer.exit {
        exit if interrupt().is_cancelled() && exit != Some(Exit::BadInput) => {
            // One answer says for itself whether it is whole.
            Ok(exit.filter(|_| common.input.is_none()).unwrap_or(Exit::Limit))
        }
        None if common.input.is_some() => {
            let name = common.input_file().map_or("the input".into(), Path::to_string_lossy);
            Err(Error::new("empty_input", format!("{name} is empty: it holds no question")))
        }
        exit => Ok(exit.unwrap_or(Exit::Answered)),
    }
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Lines<'static>, Error> {
    let source: Box<dyn Read + Send> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(|error| Error::file("read", path.display(), &error))?)
    };
    Ok(Lines::new(source))
}

struct Printer<'a> {
    common: &'a Common,
    command: &'static str,
    exit: Option<Exit>,
    summary: Summary,
    sheet: Csv,
}

impl Printer<'_> {
    fn show(&mut self, mut reply: api::Reply) -> Result<(), Error> {
        if let (Err(error), Some(path)) = (&mut reply.answer, self.common.input_file()) {
            error.message += &format!(" (in {})", path.display());
        }
        let shown = reply.answer.as_ref().map(as_reply);
        self.exit = self.exit.max(Some(shown.map_or(Exit::BadInput, Reply::exit)));
        let label = self.summary.count(&reply, shown.ok().and_then(Reply::level));
        match shown {
            _ if self.common.json => reply::print_json(&reply),
            _ if self.common.csv => reply::print(&self.sheet.rows(&reply, self.command)),
            Ok(shown) => {
                let id = || reply.id.as_ref().map(|id| format!("{id}: "));
                let mut text = label.clone().or_else(id).unwrap_or_default();
                shown.write_text(&mut text);
                text.extend(label.map(|_| '\n'));
                reply::print(text.as_bytes())
            }
            Err(error) => {
                let id = reply.id.as_ref().map_or(String::new(), |id| format!(" ({id})"));
                reply::warn(&format!("error{id}: {error}"));
                Ok(())
            }
        }
    }
}

fn as_reply(answer: &Answer) -> &dyn Reply {
    if let Answer::Stopped(stopped) = answer {
        return stopped;
    }
    let engines = [perm::reply, lights::reply, slide::reply, cards::reply, cache::reply];
    engines.iter().find_map(|reply| reply(answer)).expect("every subcommand has its row")
}
