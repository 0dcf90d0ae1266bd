//! The `cards` commands.

mod advise;
mod hands;

use serde::{Deserialize, Serialize};

pub use self::advise::{Advise, Advised};
use self::hands::Hands;
pub use self::hands::is_cards;
use super::batch::Spread;
use super::call::{Call, Reader};
use super::error::Error;
use crate::cards::{self, Game, Hand, Play, Setup, View};

pub(super) const SPREAD_OF_ROWS: Spread = Spread::Across;

/// Which plays are allowed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Rules {
    /// rlcard (the default), douzero, house (the freer kickers of phone games), noip or duet.
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub rules: Option<String>,
    /// Allow more kickers: both-jokers, four-equal, adjacent-trio, body-rank, four-as-pairs, all.
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    pub allow: Vec<String>,
    /// Ban types: trio-single, trio-pair, four-two (four-singles, four-pairs), plane-singles,
    /// plane-pairs.
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    pub ban: Vec<String>,
    /// Make the cards of one or two ranks wild (癞子).
    #[cfg_attr(feature = "clap", arg(long, value_name = "RANKS"))]
    pub wild: Option<String>,
}

impl Rules {
    fn read(&self) -> Result<cards::Rules, Error> {
        let about = |field| move |error| Error::from(error).about(field);
        let named = self.rules.as_deref().unwrap_or("rlcard").parse::<cards::Rules>();
        let allowed = named.map_err(about("rules"))?.allow(&self.allow.join(","));
        let banned = allowed.map_err(about("allow"))?.ban(&self.ban.join(","));
        banned
            .map_err(about("ban"))?
            .wild(self.wild.as_deref().unwrap_or_default())
            .map_err(about("wild"))
    }
}

/// Who wins with open hands, and how.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Endgame {
    /// Two or three hands in playing order; the first is to play.
    #[cfg_attr(feature = "clap", arg(value_name = "HAND"))]
    pub hands: Vec<String>,
    /// The play to beat: its cards, or TYPE:CARDS.
    #[cfg_attr(feature = "clap", arg(long, value_name = "PLAY"))]
    pub last: Option<String>,
    /// Which hand made that play (default: the last).
    #[cfg_attr(feature = "clap", arg(long, value_name = "2|3"))]
    pub by: Option<u8>,
    /// Which hand plays alone (default: 1).
    #[cfg_attr(feature = "clap", arg(long, value_name = "1|2|3"))]
    pub landlord: Option<u8>,
    /// List every winning play.
    #[cfg_attr(feature = "clap", arg(long))]
    pub all: bool,
    /// Play for the score: each bomb and the rocket double the stake.
    #[cfg_attr(feature = "clap", arg(long))]
    pub score: bool,
    /// The rules.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub rules: Rules,
}

/// The answer to [`Endgame`].
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Solved {
    /// What was proved.
    #[serde(flatten)]
    pub answer: cards::Endgame,
    /// The game that it is about.
    #[serde(skip)]
    pub view: View,
}

impl Endgame {
    /// The game that the request sets up, to be played turn by turn.
    pub fn game(&self) -> Result<Game, Error> {
        self.game_of(&Hands::ENDGAME.read(&self.hands)?.hands, self.rules.read()?)
    }

    fn game_of(&self, hands: &[Hand], rules: cards::Rules) -> Result<Game, Error> {
        let last = read_last(self.last.as_deref(), &rules)?;
        let (by, landlord) = (self.by.map(usize::from), self.landlord.map(usize::from));
        Game::new(hands, &Setup { rules, last, by, landlord })
            .map_err(|error| Error::from(error).about("hands"))
    }

    pub(super) fn run(&self, call: Call<Solved>) -> Result<(), Error> {
        let rules = self.rules.read()?;
        call.answer_each(&Hands::ENDGAME, &self.hands, Spread::Across, |question, limits| {
            let mut game = self.game_of(&question.hands, rules)?;
            let answer = match (self.score, self.all) {
                (true, all) => game.score(all, limits),
                (false, true) => game.solve_all(limits),
                (false, false) => game.solve(limits),
            };
            Ok(Solved { answer, view: game.view() })
        })
    }
}

/// The fewest plays that empty a hand.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Plays {
    /// The hand.
    pub hand: Vec<String>,
    /// The rules.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub rules: Rules,
}

impl Plays {
    pub(super) fn run(&self, call: Call<cards::Plays>) -> Result<(), Error> {
        let rules = self.rules.read()?;
        call.answer_each(&Hands::ONE, &self.hand, Spread::Shared, |question, limits| {
            Ok(cards::plays(question.hands[0], &rules, limits)?)
        })
    }
}

/// Every legal play, with its type.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Moves {
    /// The hand.
    pub hand: Vec<String>,
    /// The play to beat: its cards, or TYPE:CARDS.
    #[cfg_attr(feature = "clap", arg(long, value_name = "PLAY"))]
    pub last: Option<String>,
    /// The rules.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub rules: Rules,
}

impl Moves {
    pub(super) fn run(&self, call: Call<cards::Moves>) -> Result<(), Error> {
        let rules = self.rules.read()?;
        call.answer_each(&Hands::ONE_AND_LAST, &self.hand, Spread::Shared, |question, _| {
            let last = read_last(question.last.as_deref().or(self.last.as_deref()), &rules)?;
            Ok(cards::moves(question.hands[0], last, &rules)?)
        })
    }
}

/// The rounds by which two partners win the duet.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Duet {
    /// The leader's 17 cards, then the follower's.
    #[cfg_attr(feature = "clap", arg(value_name = "HAND"))]
    pub hands: Vec<String>,
}

impl Duet {
    pub(super) fn run(&self, call: Call<cards::Duet>) -> Result<(), Error> {
        call.answer_each(&Hands::DUET, &self.hands, Spread::Shared, |question, _| {
            Ok(cards::duet(question.hands[0], question.hands[1])?)
        })
    }
}

/// How many leader hands win the duet with a follower's hand.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct DuetCount {
    /// The follower's 17 cards.
    pub hand: Vec<String>,
}

impl DuetCount {
    pub(super) fn run(&self, call: Call<cards::DuetCount>) -> Result<(), Error> {
        call.answer_each(&Hands::ONE, &self.hand, Spread::Shared, |question, _| {
            Ok(cards::duet_count(question.hands[0])?)
        })
    }
}

fn read_last(text: Option<&str>, rules: &cards::Rules) -> Result<Option<Play>, Error> {
    let is_none = |text: &str| {
        ["-", "none", "null"].contains(&text.trim().to_ascii_lowercase().as_str())
            || cards::read_cards(text).is_ok_and(Hand::is_empty)
    };
    let play = text.filter(|text| !is_none(text)).map(|text| rules.read_play(text));
    play.transpose().map_err(|error| {
        let message = format!("the last play: {error}");
        Error { message, ..Error::from(error).about("last") }
    })
}
