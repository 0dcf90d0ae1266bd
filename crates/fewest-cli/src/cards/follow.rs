//! Following a game with hidden hands: the user types every turn, and gets advice on their own.

use fewest::api::Error;
use fewest::api::cards::{Advise, Advised};
use serde::Serialize;

use super::play::{Entry, converse, nothing_to_undo};
use crate::common::Common;
use crate::meter;
use crate::reply::{Exit, Reply};

const TAKE_ADVICE: [&str; 3] = ["ok", "yes", "好"];

#[derive(Serialize)]
struct Followed(Advised);

pub fn run(request: &Advise, common: &Common) -> Result<Exit, Error> {
    let limits = common.settings.limits().on_progress(meter::show);
    let (mut tracker, mut best) = (request.tracker()?, None);
    converse(common, |entry| {
        match entry {
            Entry::Start => {}
            Entry::Undo => _ = tracker.undo().ok_or_else(nothing_to_undo)?,
            Entry::Turn(text) => match best {
                Some(action) if TAKE_ADVICE.contains(&text.to_ascii_lowercase().as_str()) => {
                    _ = tracker.act(action)?;
                }
                _ => _ = tracker.play(text)?,
            },
        }
        let answer = request.answer(&tracker, &limits);
        best = answer.advice.plays.first().copied();
        Ok((answer.table.winner.is_some(), Followed(answer)))
    })
}

impl Reply for Followed {
    fn exit(&self) -> Exit {
        Exit::Answered
    }

    fn write_text(&self, out: &mut String) {
        let Advised { advice, table, .. } = &self.0;
        self.0.write_text(out);
        if table.winner.is_some() {
            return;
        }
        let [next, previous] = table.left;
        *out += &format!(
            "  you hold {}; the others {next} and {previous} of {}\n",
            table.hand, table.unseen
        );
        *out += &match advice.plays.first() {
            Some(best) => {
                format!("  type your turn, or ok for {}, or undo, or quit\n", best.spelled())
            }
            None => format!("  type the turn of hand {}, or undo, or quit\n", table.turn),
        };
    }
}
