//! Questions about Dou Dizhu hands.

use fewest::Limits;
use fewest::cards::{Error, Game, Hand, Rules, Setup, duet, duet_count, plays};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::refusal::Refusal;
use crate::{Reply, kept, reply};

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub(crate) enum Question {
    Hand { text: String },
    View { deal: Deal, played: Vec<String> },
    Endgame { deal: Deal, played: Vec<String>, all: bool },
    Count { follower: String },
    Duet { leader: String, follower: String },
    Plays { hand: String, rules: String },
}

/// How an endgame starts.
#[derive(Deserialize, PartialEq)]
pub(crate) struct Deal {
    hands: Vec<String>,
    rules: String,
    last: Option<String>,
    by: Option<usize>,
    landlord: Option<usize>,
}

impl Question {
    pub(crate) fn answer(self, limits: &Limits) -> Reply {
        match self {
            Self::Hand { text } => reply(read(&text, "hand")?),
            Self::View { deal, played } => deal.with_game(&played, |game| view(game)),
            Self::Endgame { deal, played, all } => deal.with_game(&played, |game| {
                reply(if all { game.solve_all(limits) } else { game.solve(limits) })
            }),
            Self::Count { follower } => {
                reply(duet_count(read(&follower, "follower")?).map_err(Refusal::cards("follower"))?)
            }
            Self::Duet { leader, follower } => {
                let answer = duet(read(&leader, "leader")?, read(&follower, "follower")?);
                reply(answer.map_err(Refusal::cards("leader"))?)
            }
            Self::Plays { hand, rules } => {
                let answer = plays(read(&hand, "hand")?, &read_rules(&rules)?, limits);
                reply(answer.map_err(Refusal::cards("hand"))?)
            }
        }
    }
}

impl Deal {
    fn with_game(self, played: &[String], work: impl FnOnce(&mut Game) -> Reply) -> Reply {
        kept::with(self, Self::game, |game| {
            while game.undo().is_some() {}
            for play in played {
                game.play(play).map_err(Refusal::cards("played"))?;
            }
            work(game)
        })
    }

    fn game(&self) -> Result<Game, Refusal> {
        let hands = (1..).zip(&self.hands).map(|(seat, text)| read(text, &format!("hand{seat}")));
        let hands = hands.collect::<Result<Vec<_>, _>>()?;
        let mut setup = Setup::default();
        (setup.rules, setup.by, setup.landlord) =
            (read_rules(&self.rules)?, self.by, self.landlord);
        let last = self.last.as_ref().map(|last| setup.rules.read_play(last));
        setup.last = last.transpose().map_err(Refusal::cards("last"))?;
        Game::new(&hands, &setup).map_err(|error| {
            let seat = match &error {
                Error::TooLarge { hand, .. } => hands.iter().position(|held| held == hand),
                _ => None,
            };
            let field = seat.map_or("hands".to_owned(), |seat| format!("hand{}", seat + 1));
            Refusal::cards(&field)(error)
        })
    }
}

fn read(hand: &str, field: &str) -> Result<Hand, Refusal> {
    hand.parse().map_err(Refusal::cards(field))
}

fn read_rules(name: &str) -> Result<Rules, Refusal> {
    name.parse().map_err(Refusal::cards("rules"))
}

/// The game as it stands, and all that the player on turn may do.
fn view(game: &Game) -> Reply {
    let options = game.options().into_iter();
    let options = options.map(|action| json!({ "play": action, "type": action.type_name() }));
    let mut view = json!(game.view());
    view["options"] = options.collect::<Value>();
    Ok(view)
}
