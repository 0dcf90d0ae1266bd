//! The commands of Dou Dizhu. Tabs separate the hands of a question.

use fewest::cards::{self, Game, Hand, Play, Rules, Setup};
use serde::Deserialize;

use crate::batch::{Job, Spread};
use crate::engine::Commands;
use crate::fault::Fault;

#[derive(Deserialize)]
struct RuleNames {
    rules: String,
    allow: String,
    ban: String,
}

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "kebab-case")]
enum Command {
    Duet,
    DuetCount,
    Plays,
    /// The play to beat may follow the hand.
    Moves,
    /// The play to beat, or `-`, follows the hands.
    Endgame {
        by: Option<usize>,
        landlord: Option<usize>,
        all: bool,
    },
}

pub fn commands(names: &str) -> Result<Commands, Fault> {
    let RuleNames { rules, allow, ban } = serde_json::from_str(names)?;
    let rules = rules.parse::<Rules>()?.allow(&allow)?.ban(&ban)?;
    Ok(Box::new(move |command, _| Ok(job(rules, serde_json::from_str(command)?))))
}

fn job(rules: Rules, command: Command) -> Job {
    match command {
        Command::Duet => Job::new(Spread::Shared, |question, _| match read_hands(question)?[..] {
            [leader, follower] => Ok(cards::duet(leader, follower)?),
            ref hands => Err(Fault::Input(format!("this takes two hands, not {}", hands.len()))),
        }),
        Command::DuetCount => {
            Job::new(Spread::Shared, |hand, _| Ok(cards::duet_count(hand.parse()?)?))
        }
        Command::Plays => Job::new(Spread::Shared, move |hand, limits| {
            Ok(cards::plays(hand.parse()?, &rules, limits)?)
        }),
        Command::Moves => Job::new(Spread::Shared, move |question, _| {
            let (hand, last) = take_last(question, &rules)?;
            Ok(cards::moves(hand.parse()?, last, &rules)?)
        }),
        Command::Endgame { by, landlord, all } => {
            Job::new(Spread::Across, move |question, limits| {
                let (hands, last) = take_last(question, &rules)?;
                let mut setup = Setup::default();
                (setup.rules, setup.last, setup.by, setup.landlord) = (rules, last, by, landlord);
                let mut game = Game::new(&read_hands(hands)?, &setup)?;
                Ok(if all { game.solve_all(limits) } else { game.solve(limits) })
            })
        }
    }
}

fn read_hands(text: &str) -> Result<Vec<Hand>, Fault> {
    Ok(cards::read_hands(&text.split('\t').collect::<Vec<_>>())?)
}

/// Parts the last field, which is the play to beat, from the hands.
fn take_last<'a>(question: &'a str, rules: &Rules) -> Result<(&'a str, Option<Play>), Fault> {
    let (hands, last) = question.rsplit_once('\t').unwrap_or((question, "-"));
    let play = Some(last).filter(|last| last.trim() != "-").map(|last| rules.read_play(last));
    Ok((hands, play.transpose().map_err(|e| Fault::Input(format!("the last play: {e}")))?))
}
