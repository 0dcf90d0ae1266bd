//! Hands and plays as people type them.

use std::str::FromStr;

use super::hand::{BIG_JOKER, LETTERS, SMALL_JOKER};
use super::rules::look_up;
use super::{Error, Hand, Kind, Play, Rules};
use crate::text;

const TEN: u8 = 7;
const BOTH: &[u8] = &[SMALL_JOKER, BIG_JOKER];

/// Spellings of more than one character, each before those that it starts with.
const WORDS: [(&str, &[u8]); 14] = [
    ("10", &[TEN]),
    ("大小王", BOTH),
    ("王炸", BOTH),
    ("双王", BOTH),
    ("小王", &[SMALL_JOKER]),
    ("小鬼", &[SMALL_JOKER]),
    ("小", &[SMALL_JOKER]),
    ("大王", &[BIG_JOKER]),
    ("大鬼", &[BIG_JOKER]),
    ("大", &[BIG_JOKER]),
    ("黑桃", &[]),
    ("红桃", &[]),
    ("梅花", &[]),
    ("方块", &[]),
];
/// Separators, brackets and suits.
const IGNORED: &str = ",;+[](){}\"'♠♥♦♣♤♡♢♧";
const WHICH_JOKER: &str = "it may be either joker; write w for the small one and W for the big";

impl FromStr for Hand {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text::clean(text);
        let mut counts = [0; 15];
        let mut rest = &*text;
        while let Some(first) = rest.chars().next() {
            if let Some((word, ranks)) = WORDS.iter().find(|(word, _)| rest.starts_with(word)) {
                ranks.iter().for_each(|&rank| counts[usize::from(rank)] += 1);
                rest = &rest[word.len()..];
                continue;
            }
            let before = &text[..text.len() - rest.len()];
            refuse_ambiguous(before, rest)?;
            if let Some(rank) = rank_of(first) {
                counts[usize::from(rank)] += 1;
            } else if !first.is_whitespace() && !IGNORED.contains(first) {
                return Err(Error::NotACard { found: first, place: before.chars().count() + 1 });
            }
            rest = &rest[first.len_utf8()..];
        }
        match Self::from_counts(counts) {
            Ok(hand) if hand.is_empty() => Err(Error::Empty),
            Err(Error::TooMany { card: card @ ('w' | 'W'), count: 2, .. })
                if text.matches(card).count() == 2 =>
            {
                let why = "the deck has one of each joker; write wW for the small and the big";
                Err(Error::Ambiguous { found: format!("{card}{card}"), why })
            }
            other => other,
        }
    }
}

fn rank_of(letter: char) -> Option<u8> {
    match letter.to_ascii_uppercase() {
        'W' => LETTERS.find(letter).map(|rank| rank as u8),
        '0' => Some(TEN),
        'Y' | 'X' | 'B' => Some(SMALL_JOKER),
        'Z' | 'D' | 'R' => Some(BIG_JOKER),
        upper => LETTERS.find(upper).map(|rank| rank as u8),
    }
}

fn refuse_ambiguous(before: &str, rest: &str) -> Result<(), Error> {
    let starts = |word: &str| rest.get(..2).is_some_and(|two| two.eq_ignore_ascii_case(word));
    let is_letter = |c: char| c.is_ascii_alphanumeric();
    let (length, why) = if rest.starts_with('1') {
        (1, "it is an ace in some tools and a ten in others; write A, or 10")
    } else if starts("BJ") {
        (2, WHICH_JOKER)
    } else if starts("RJ") && !before.ends_with(is_letter) && !rest[2..].starts_with(is_letter) {
        (2, "it may be the red joker, or that and a jack; write W, or WJ")
    } else if rest.starts_with(['王', '鬼']) {
        ('王'.len_utf8(), WHICH_JOKER)
    } else {
        return Ok(());
    };
    Err(Error::Ambiguous { found: rest[..length].to_owned(), why })
}

/// Reads the hands of one question. Where there are several, an error says which is at fault.
pub fn read_hands(texts: &[impl AsRef<str>]) -> Result<Vec<Hand>, Error> {
    let placed = |index: usize, cause| match texts.len() {
        1 => cause,
        _ => Error::InHand { seat: index + 1, cause: Box::new(cause) },
    };
    let hands = texts.iter().enumerate();
    hands.map(|(index, text)| text.as_ref().parse().map_err(|cause| placed(index, cause))).collect()
}

/// What a player typed for a turn.
pub(super) enum Typed {
    Pass,
    Cards(Hand, Option<Kind>),
}

impl FromStr for Typed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text::clean(text);
        let word = text.trim().to_ascii_lowercase();
        if ["pass", "p", "过", "過", "不出", "不要", "要不起"].contains(&word.as_str()) {
            return Ok(Self::Pass);
        }
        let Some((name, cards)) = text.split_once(':') else {
            return Ok(Self::Cards(text.parse()?, None));
        };
        let kind = look_up(name, "a type of play", Kind::ALL.map(|kind| (kind.name(), kind)))?;
        Ok(Self::Cards(cards.parse()?, Some(kind)))
    }
}

impl Rules {
    /// Reads a play: its cards, or `TYPE:CARDS` to choose between two readings.
    pub fn read_play(&self, text: &str) -> Result<Play, Error> {
        match text.parse()? {
            Typed::Pass => Err(Error::PassAsPlay),
            Typed::Cards(cards, kind) => self.choose_reading(cards, kind, None),
        }
    }

    /// The only reading of some cards that is of this kind and beats `last`, where those are given.
    pub(super) fn choose_reading(
        &self,
        cards: Hand,
        kind: Option<Kind>,
        last: Option<Play>,
    ) -> Result<Play, Error> {
        let kinds = Kind::ALL.into_iter().filter(|&each| kind.is_none_or(|kind| kind == each));
        let mut readings: Vec<_> = kinds.filter_map(|kind| self.reading(cards, kind)).collect();
        let Some(&play) = readings.first() else {
            return Err(
                kind.map_or(Error::NotAPlay { cards }, |kind| Error::NotOfKind { cards, kind })
            );
        };
        if let Some(last) = last {
            readings.retain(|play| play.beats(last));
            if readings.is_empty() {
                return Err(Error::DoesNotBeat { play, last });
            }
        }
        match readings[..] {
            [first, second, ..] => {
                Err(Error::TwoReadings { cards, first: first.kind, second: second.kind })
            }
            _ => Ok(readings[0]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_hands_read_as_clean_ones() {
        for (typed, clean) in [
            ("小王 2 2 A A K K Q J J 10 9 8 7 6 5 5", "556789TJJQKKAA22w"),
            ("2AAJ7755610", "55677TJAA2"),
            ("0 t T 10", "TTTT"),
            ("888q", "888Q"),
            ("３，４、Ｊ　１０", "34TJ"),
            ("[\"♠3\", '♥\u{fe0f}3', 方块A]", "33A"),
            ("YZ", "wW"),
            ("D X", "wW"),
            ("JBR", "JwW"),
            ("RJJ", "JJW"),
            ("王炸3", "3wW"),
            ("大 小鬼", "wW"),
        ] {
            assert_eq!(typed.parse::<Hand>().unwrap().to_string(), clean, "{typed}");
        }
    }

    #[test]
    fn a_refusal_names_the_card() {
        for (typed, message) in [
            ("3 1 4", "`1` is ambiguous"),
            ("J 11", "`1` is ambiguous"),
            ("3 BJ", "`BJ` is ambiguous"),
            ("3 rj", "`rj` is ambiguous"),
            ("w3w", "`ww` is ambiguous"),
            ("WW", "`WW` is ambiguous"),
            ("王", "`王` is ambiguous"),
            ("YX", "2 cards of rank w"),
            ("77777777777777777", "17 cards of rank 7"),
            ("小王é", "`é` at place 3"),
            (" , ", "empty"),
        ] {
            let error = typed.parse::<Hand>().unwrap_err().to_string();
            assert!(error.contains(message), "{typed}: {error}");
        }
    }

    #[test]
    fn a_type_chooses_between_readings() {
        assert!(matches!(Rules::HOUSE.read_play("33334444"), Err(Error::TwoReadings { .. })));
        let play = Rules::HOUSE.read_play("Four_Pairs：33334444").unwrap();
        assert_eq!((play.kind, play.rank), (Kind::FourPairs, 1));
        assert!(matches!(Rules::HOUSE.read_play("pair:3"), Err(Error::NotOfKind { .. })));
        assert_eq!(Rules::HOUSE.read_play("不出"), Err(Error::PassAsPlay));
    }
}
