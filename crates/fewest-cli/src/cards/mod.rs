//! The `cards` commands.

mod play;
mod questions;
mod text;

use fewest::cards::{self, Error, Game, Play, Rules, Setup};

use crate::batch::Spread;
use crate::common::Common;
use crate::reply::{Exit, Failure};
pub use questions::is_cards;
use questions::{Shape, answer};

const EXAMPLES: &str = "\
Examples:
  fewest cards endgame 3455KK 345522
  fewest cards plays 33344455789TJ
  fewest cards moves 33445667789JJQQKKAAW --last TTJJQQ
  fewest cards duet-count 556789TJJQKKAA22w

Cards, low to high: 3456789TJQKA2wW. Also read: 10, 小王 大王, suits, commas and spaces.
In a batch, the hands of one question are separated by tabs.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Who wins with open hands, and how
    #[command(after_help = "\
Examples:
  fewest cards endgame 3455KK 345522 --all
  fewest cards endgame 3455KK 345522 --play
  fewest cards endgame 77TT 5K22 6JAw --landlord 3 --last 4
  fewest cards endgame 33345AW QK222w --rules house --ban trio-pair,four-two")]
    Endgame(EndgameArguments),
    /// The fewest plays that empty a hand
    #[command(after_help = "\
Examples:
  fewest cards plays 33344455789TJ
  fewest cards plays \"3 3 3 3 小王 大王\" --rules noip")]
    Plays {
        /// The hand
        hand: Vec<String>,
        #[command(flatten)]
        rules: RuleArguments,
    },
    /// Every legal play, with its type
    #[command(after_help = "\
Examples:
  fewest cards moves 333444wW
  fewest cards moves 33445667789JJQQKKAAW --last TTJJQQ

In a batch, a second column gives that line's play to beat; - is none.")]
    Moves {
        /// The hand
        hand: Vec<String>,
        /// The play to beat: its cards, or TYPE:CARDS
        #[arg(long, value_name = "PLAY")]
        last: Option<String>,
        #[command(flatten)]
        rules: RuleArguments,
    },
    /// The rounds by which two partners win the duet
    #[command(after_help = "Example:\n  fewest cards duet 44445556789TJQKwW 666789TJQKAAAA222")]
    Duet {
        /// The leader's 17 cards, then the follower's
        #[arg(value_name = "HAND")]
        hands: Vec<String>,
    },
    /// How many leader hands win the duet with a follower's hand
    #[command(after_help = "\
Examples:
  fewest cards duet-count 556789TJJQKKAA22w
  fewest cards duet-count --input examples/cards/followers.txt")]
    DuetCount {
        /// The follower's 17 cards
        hand: Vec<String>,
    },
}

#[derive(clap::Args)]
struct EndgameArguments {
    /// Two or three hands in playing order; the first is to play
    #[arg(value_name = "HAND")]
    hands: Vec<String>,
    /// The play to beat: its cards, or TYPE:CARDS
    #[arg(long, value_name = "PLAY")]
    last: Option<String>,
    /// Which hand made that play [default: the last]
    #[arg(long, value_name = "2|3", value_parser = clap::value_parser!(u8).range(2..=3))]
    by: Option<u8>,
    /// Which hand plays alone [default: 1]
    #[arg(long, value_name = "1|2|3", value_parser = clap::value_parser!(u8).range(1..=3))]
    landlord: Option<u8>,
    /// List every winning play
    #[arg(long)]
    all: bool,
    /// Play it out: type each of the opponent's plays, and get the winning reply
    #[arg(long, conflicts_with = "all")]
    play: bool,
    #[command(flatten)]
    rules: RuleArguments,
}

#[derive(clap::Args)]
struct RuleArguments {
    /// rlcard, house (the freer kickers of phone games), noip or duet
    #[arg(long, value_name = "NAME", default_value = "rlcard")]
    rules: String,
    /// Allow more kickers: both-jokers, four-equal, adjacent-trio, body-rank, four-as-pairs, all
    #[arg(long, value_name = "LIST")]
    allow: Vec<String>,
    /// Ban types: trio-single, trio-pair, four-two (four-singles, four-pairs), plane-singles,
    /// plane-pairs
    #[arg(long, value_name = "LIST")]
    ban: Vec<String>,
}

impl RuleArguments {
    fn read(&self) -> Result<Rules, Error> {
        self.rules.parse::<Rules>()?.allow(&self.allow.join(","))?.ban(&self.ban.join(","))
    }
}

pub fn run(arguments: Arguments, common: &Common) -> Result<Exit, Failure> {
    match arguments.command {
        Command::Endgame(arguments) => endgame(&arguments, common),
        Command::Plays { hand, rules } => {
            let rules = rules.read()?;
            answer(common, Shape::HAND, &hand, Spread::Shared, |question, limits| {
                Ok(cards::plays(question.hands[0], &rules, limits)?)
            })
        }
        Command::Moves { hand, last, rules } => {
            let rules = rules.read()?;
            answer(common, Shape::HAND_AND_LAST, &hand, Spread::Shared, |question, _| {
                let last = read_last(question.last.as_deref().or(last.as_deref()), &rules)?;
                Ok(cards::moves(question.hands[0], last, &rules)?)
            })
        }
        Command::Duet { hands } => {
            answer(common, Shape::DUET, &hands, Spread::Shared, |question, _| {
                Ok(cards::duet(question.hands[0], question.hands[1])?)
            })
        }
        Command::DuetCount { hand } => {
            answer(common, Shape::HAND, &hand, Spread::Shared, |question, _| {
                Ok(cards::duet_count(question.hands[0])?)
            })
        }
    }
}

fn endgame(arguments: &EndgameArguments, common: &Common) -> Result<Exit, Failure> {
    let rules = arguments.rules.read()?;
    let start = |hands: &[cards::Hand]| -> Result<Game, Failure> {
        let mut setup = Setup::default();
        setup.rules = rules;
        setup.last = read_last(arguments.last.as_deref(), &rules)?;
        setup.by = arguments.by.map(usize::from);
        setup.landlord = arguments.landlord.map(usize::from);
        Ok(Game::new(hands, &setup)?)
    };
    if arguments.play {
        let game = Shape::ENDGAME
            .read_arguments(&arguments.hands)
            .and_then(|question| start(&question.hands));
        return play::run(game, common);
    }
    answer(common, Shape::ENDGAME, &arguments.hands, Spread::Across, |question, limits| {
        let mut game = start(&question.hands)?;
        let answer = if arguments.all { game.solve_all(limits) } else { game.solve(limits) };
        Ok(text::Solved { answer, view: game.view() })
    })
}

fn read_last(text: Option<&str>, rules: &Rules) -> Result<Option<Play>, Failure> {
    let play = text.filter(|text| text.trim() != "-").map(|text| rules.read_play(text)).transpose();
    play.map_err(|error| Failure::new(format!("the last play: {error}")))
}
