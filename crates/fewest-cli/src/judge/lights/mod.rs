//! The contest problems that the `lights` engine answers.

mod buttons;
mod grids;

use fewest::api::Error;
use fewest::lights::{Options, Puzzle, Rules, Solution};
use fewest::{Limits, Status};

use super::{Format, Words, skip_case};
use crate::reply::{self, Exit};

type Judge = fn(&mut Words, &Limits) -> Result<Exit, Error>;

const fn format(name: &'static str, about: &'static str, answer: Judge) -> Format {
    Format { name, aliases: &[], about, answer }
}

pub const FORMATS: &[Format] = &[
    format("poj1753", "Flip Game", grids::flip_game),
    format("poj3279", "Fliptile", grids::fliptile),
    format("poj1222", "Extended Lights Out", grids::extended_lights_out),
    format("poj2965", "The Pilots Brothers' refrigerator", grids::refrigerator),
    format("poj1681", "Painter's Problem", grids::painter),
    format("uva10309", "Turn the Lights Off", grids::turn_the_lights_off),
    format("poj1166", "The Clocks", buttons::clocks),
    format("poj1830", "The switch problem", buttons::switches),
    format("p2962", "Lights, from USACO November 2009", buttons::graph),
    format("aoc2025-10a", "Advent of Code 2025, day 10, part 1", buttons::machines),
];

/// The most cases in one input.
const MAX_CASES: usize = 1_000_000_000;

/// Why a case has no answer.
enum Fault {
    /// The case is bad, but the next one can be found.
    Case(Error),
    /// The input is bad, and there is no telling where the next case starts.
    Input(Error),
    /// A limit was reached, which these formats have no way to say.
    Limit(String),
}

impl<E: Into<Error>> From<E> for Fault {
    fn from(failure: E) -> Self {
        Self::Input(failure.into())
    }
}

fn rules(set: impl FnOnce(&mut Options)) -> Result<Rules, fewest::lights::Error> {
    let mut options = Options::default();
    set(&mut options);
    Rules::new(&options)
}

/// A proved answer: optimal or impossible.
fn solve(puzzle: &Puzzle, limits: &Limits) -> Result<Solution, Fault> {
    match puzzle.solve(limits) {
        Solution { status: Status::Bounded, reason, .. } => {
            Err(Fault::Limit(reason.unwrap_or_default()))
        }
        solution => Ok(solution),
    }
}

fn length_or(solution: &Solution, none: &str) -> String {
    solution.length.map_or(none.to_owned(), |length| length.to_string()) + "\n"
}

/// Prints one case's answer, or says why there is none.
fn send(answer: Result<String, Fault>) -> Result<Exit, Error> {
    match answer {
        Ok(text) => reply::print(text.as_bytes()).map(|()| Exit::Answered),
        Err(Fault::Case(failure)) => Ok(skip_case(&failure)),
        Err(Fault::Input(failure)) => Err(failure),
        Err(Fault::Limit(reason)) => {
            reply::warn(&format!("error: no proof within the limits. {reason}"));
            Ok(Exit::Limit)
        }
    }
}

/// Answers an input that starts with its number of cases; `case` gets each one's, from 1.
fn counted_cases(
    words: &mut Words,
    mut case: impl FnMut(&mut Words, usize) -> Result<String, Fault>,
) -> Result<Exit, Error> {
    words.skip_title(has_digit)?;
    let mut exit = Exit::Answered;
    for number in 1..=words.number("the number of cases", 0..=MAX_CASES)? {
        exit = exit.max(send(case(words, number))?);
    }
    words.finish().map(|()| exit)
}

fn has_digit(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
}

/// Reads `count` numbers below `colors` as the digits of a row.
fn digits(words: &mut Words, what: &str, count: usize, colors: usize) -> Result<String, Error> {
    let digit = |_| Ok(char::from(b'0' + words.number(what, 0..=colors - 1)? as u8));
    (0..count).map(digit).collect()
}
