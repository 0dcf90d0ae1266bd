//! Finding the hands of a question on the command line, or on a line of a batch.

use fewest::Limits;
use fewest::cards::{Hand, read_hands};

use crate::batch::{self, Spread};
use crate::common::Common;
use crate::reply::{Exit, Failure, Reply};

/// What may stand between hands, the strongest first. The last three also stand between cards.
const BETWEEN_HANDS: [&str; 8] = ["\t", "|", "/", " vs ", " v ", ";", ",", " "];

pub struct Question {
    pub hands: Vec<Hand>,
    /// The play to beat, where a line of a batch has its own.
    pub last: Option<String>,
}

/// What a command takes.
#[derive(Clone, Copy)]
pub struct Shape {
    wanted: &'static str,
    fewest_hands: usize,
    most_hands: usize,
    takes_last: bool,
}

impl Shape {
    pub const HAND: Self =
        Self { wanted: "one hand", fewest_hands: 1, most_hands: 1, takes_last: false };
    pub const HAND_AND_LAST: Self = Self { takes_last: true, ..Self::HAND };
    pub const DUET: Self =
        Self { wanted: "two hands", fewest_hands: 2, most_hands: 2, ..Self::HAND };
    pub const ENDGAME: Self = Self { wanted: "two or three hands", most_hands: 3, ..Self::DUET };

    pub fn read_arguments(self, words: &[String]) -> Result<Question, Failure> {
        if words.is_empty() {
            return Err(Failure::new(format!("give {}, or a batch with --input", self.wanted)));
        }
        if self.most_hands == 1 {
            return self.read_fields(&[&words.join(" ")], "");
        }
        let fields: Vec<_> = words.iter().map(String::as_str).collect();
        self.read_fields(&fields, "; put quotes around a hand that has spaces")
    }

    fn read_line(self, line: &str) -> Result<Question, Failure> {
        let separators = if self.most_hands == 1 { &BETWEEN_HANDS[..1] } else { &BETWEEN_HANDS };
        let mut splits = separators.iter().map(|separator| split(line, separator));
        let mut fields = splits.find(|fields| fields.len() > 1).unwrap_or_else(|| vec![line]);
        // A spreadsheet may hold a card in each cell.
        let is_one_card = |field: &&str| field.parse::<Hand>().is_ok_and(|hand| hand.len() == 1);
        let may_be_columns =
            line.contains('\t') && fields.len() <= self.most_hands + usize::from(self.takes_last);
        if !may_be_columns && fields.len() > 2 && fields.iter().all(is_one_card) {
            fields = vec![line];
        }
        let last = (self.takes_last && fields.len() == 2).then(|| fields.remove(1).to_owned());
        Ok(Question { last, ..self.read_fields(&fields, "; tabs separate hands")? })
    }

    fn read_fields(self, fields: &[&str], advice: &str) -> Result<Question, Failure> {
        if !(self.fewest_hands..=self.most_hands).contains(&fields.len()) {
            let (wanted, found) = (self.wanted, fields.len());
            return Err(Failure::new(format!("this takes {wanted}, not {found}{advice}")));
        }
        Ok(Question { hands: read_hands(fields)?, last: None })
    }
}

/// The fields of a line. A separator inside quotes or brackets belongs to its hand.
fn split<'a>(line: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut fields, mut start, mut depth, mut quoted) = (Vec::new(), 0, 0_usize, false);
    for (at, c) in line.char_indices() {
        match c {
            '"' => quoted = !quoted,
            '[' | '(' => depth += 1,
            ']' | ')' => depth = depth.saturating_sub(1),
            _ if at >= start && depth == 0 && !quoted && line[at..].starts_with(separator) => {
                fields.push(line[start..at].trim());
                start = at + separator.len();
            }
            _ => {}
        }
    }
    fields.push(line[start..].trim());
    // An empty cell between two hands is an empty hand, but blanks may be doubled.
    if separator == " " {
        fields.retain(|field| !field.is_empty());
    }
    while fields.last().is_some_and(|field| field.is_empty()) {
        fields.pop();
    }
    fields
}

/// Whether a word could be cards, perhaps with a slip or two among them.
pub fn is_cards(word: &str) -> bool {
    let is_card = |c: &char| c.is_ascii_digit() || "TJQKAtjqkawW小大王鬼".contains(*c);
    let (cards, all) = (word.chars().filter(is_card).count(), word.chars().count());
    3 * cards >= 2 * all && word.contains(|c: char| !c.is_ascii_lowercase())
        || word.parse::<Hand>().is_ok()
}

/// Answers the question of the command line, or each of the batch.
pub fn answer<R: Reply>(
    common: &Common,
    shape: Shape,
    words: &[String],
    spread: Spread,
    solve: impl Fn(Question, &Limits) -> Result<R, Failure> + Sync,
) -> Result<Exit, Failure> {
    let limits = common.limits();
    let Some(path) = &common.input else {
        let reply = shape.read_arguments(words).and_then(|question| solve(question, &limits));
        return batch::answer_one(common, reply);
    };
    if !words.is_empty() {
        return Err(Failure::new("give the hands or --input, not both"));
    }
    let questions =
        batch::line_questions(batch::open(path)?, |line| shape.read_line(line), is_cards);
    batch::answer_all(common, &limits, spread, questions, solve)
}
