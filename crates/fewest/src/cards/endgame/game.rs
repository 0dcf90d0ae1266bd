//! A game that can be solved, played on and taken back.

use super::score::{Scorer, is_bomb};
use super::solver::{Solver, Verdict};
use super::state::State;
use super::{Action, Endgame, Turn, View};
use crate::cards::{Error, Hand, Play, Rules};
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::{Limits, Status};

/// The solver numbers every sub-hand, and 25 cards can have two million.
const MOST_CARDS: usize = 25;

/// How a game starts, apart from the hands. Seats are the numbers of the hands, from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// Which sets of cards are plays.
    pub rules: Rules,
    /// A play that the first hand has to beat or pass on. It is not counted against the deck.
    pub last: Option<Play>,
    /// Who made that play; by default the last hand.
    pub by: Option<usize>,
    /// Who of three plays alone; by default the first hand.
    pub landlord: Option<usize>,
}

/// An endgame with open hands. What is proved about it is kept from turn to turn.
///
/// ```
/// use fewest::cards::{Game, Setup};
///
/// let limits = fewest::Limits::default();
/// let mut game = Game::new(&["3AA2".parse()?, "4KK".parse()?], &Setup::default())?;
/// game.play("3")?;
/// assert!(game.play("KK").is_err());
/// game.play("K")?;
/// assert!(game.best_reply(&limits).is_some_and(|turn| turn.seat == 1));
/// game.undo();
/// assert_eq!(game.view().history.len(), 2);
/// # Ok::<(), fewest::cards::Error>(())
/// ```
pub struct Game {
    rules: Rules,
    state: State,
    /// Each turn so far, with the state before it.
    past: Vec<(State, Action)>,
    solver: Option<Solver>,
}

impl Game {
    /// A game of two or three hands, in playing order. The first is to play.
    pub fn new(hands: &[Hand], setup: &Setup) -> Result<Self, Error> {
        let players = hands.len();
        if !(2..=3).contains(&players) {
            return Err(Error::Players { found: players });
        }
        Hand::check_deal(hands)?;
        if let Some(&hand) = hands.iter().find(|hand| hand.len() > MOST_CARDS) {
            return Err(Error::TooLarge { hand, most: MOST_CARDS });
        }
        hands.iter().try_for_each(|&hand| setup.rules.check_wild_size(hand))?;
        let (landlord, by) = (setup.landlord.unwrap_or(1), setup.by.unwrap_or(players));
        if !(1..=players).contains(&landlord) {
            return Err(Error::Landlord { seat: landlord, players });
        }
        if !(2..=players).contains(&by) {
            return Err(Error::By { seat: by, players });
        }
        if setup.by.is_some() && setup.last.is_none() {
            return Err(Error::ByWithoutLast { seat: by });
        }
        let state = State {
            hands: std::array::from_fn(|seat| hands.get(seat).copied().unwrap_or_default()),
            players,
            landlord: landlord - 1,
            turn: 0,
            last: setup.last.map(|play| (play, by - 1)),
        };
        Ok(Self { rules: setup.rules, state, past: Vec::new(), solver: None })
    }

    /// The game as it stands.
    pub fn view(&self) -> View {
        let state = &self.state;
        View {
            hands: state.hands[..state.players].to_vec(),
            turn: state.turn + 1,
            landlord: state.landlord + 1,
            last: state.last_play(),
            by: state.last.map(|(_, by)| by + 1),
            winner: state.winner().map(|seat| seat + 1),
            history: self.past.iter().map(|&(state, action)| turn(&state, action)).collect(),
        }
    }

    /// All that the player on turn may do, the pass last. Nothing once the game is over.
    pub fn options(&self) -> Vec<Action> {
        self.state.options(&self.rules)
    }

    /// Takes the turn as typed: a pass, or what [`Rules::read_play`] reads. An illegal one changes
    /// nothing.
    pub fn play(&mut self, text: &str) -> Result<Turn, Error> {
        if self.state.winner().is_some() {
            return Err(Error::GameOver);
        }
        let Self { rules, state, .. } = self;
        let action = rules.read_action(text, state.last_play(), |cards| state.check_held(cards))?;
        self.act(action)
    }

    /// Takes the turn, if the action is legal.
    pub fn act(&mut self, action: Action) -> Result<Turn, Error> {
        let before = self.state;
        self.state = before.checked_after(action, &self.rules)?;
        self.past.push((before, action));
        Ok(turn(&before, action))
    }

    /// Takes back the last turn, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Turn> {
        let (before, action) = self.past.pop()?;
        self.state = before;
        Some(turn(&before, action))
    }

    /// Takes the turn with a play that wins, or with a natural one if none does. `None`, and no
    /// change, if the game is over or a limit stops the proof.
    pub fn best_reply(&mut self, limits: &Limits) -> Option<Turn> {
        let verdict = self.decide(&self.state.clone(), &limits.watch())?;
        Some(self.act(verdict.action).expect("the solver's plays are legal"))
    }

    /// Whether the side that is to play wins, with one winning play and a sample line.
    pub fn solve(&mut self, limits: &Limits) -> Endgame {
        self.answer(&limits.watch())
    }

    /// The same with every winning play.
    pub fn solve_all(&mut self, limits: &Limits) -> Endgame {
        let watch = limits.watch();
        let Endgame { mut status, mut plays, line, .. } = self.answer(&watch);
        let (state, first) = (self.state, plays.first().copied());
        for action in
            self.options().into_iter().filter(|&action| first.is_some_and(|f| f != action))
        {
            match self.solver(&watch).and_then(|solver| solver.action_wins(&state, action, &watch))
            {
                Some(wins) => plays.extend(wins.then_some(action)),
                None => status = Status::Bounded,
            }
        }
        self.endgame(status, plays, line, &watch)
    }

    /// The result with its `score`, when each bomb and the rocket double the stake. The plays (all
    /// of them, or one) and the line are the best for that score.
    ///
    /// ```
    /// use fewest::cards::{Game, Setup};
    ///
    /// let mut game = Game::new(&["3333wW".parse()?, "45".parse()?], &Setup::default())?;
    /// assert_eq!(game.score(false, &fewest::Limits::default()).score, Some(4));
    /// # Ok::<(), fewest::cards::Error>(())
    /// ```
    pub fn score(&mut self, all: bool, limits: &Limits) -> Endgame {
        let watch = limits.watch();
        let plain = self.answer(&watch);
        if plain.status == Status::Bounded {
            return plain;
        }
        let wins = plain.status == Status::Win;
        match self.play_for_bombs(wins, all, &watch) {
            Ok((bombs, plays, line)) => Endgame {
                score: Some(if wins { 1 } else { -1 } << bombs),
                ..self.endgame(plain.status, plays, line, &watch)
            },
            Err(_) => self.endgame(Status::Bounded, plain.plays, plain.line, &watch),
        }
    }

    /// The bombs to come, the winning plays that keep to them, and a line that does.
    fn play_for_bombs(
        &mut self,
        wins: bool,
        all: bool,
        watch: &Watch,
    ) -> Result<(u8, Vec<Action>, Vec<Turn>), Stop> {
        let (start, rules) = (self.state, self.rules);
        let solver = self.solver(watch).ok_or(Stop::Memory)?;
        let mut scorer = Scorer::new(solver, &rules, watch, wins == (start.turn == start.landlord));
        let bombs = scorer.bombs(&start)?;
        let (mut state, mut to_come, mut plays, mut line) = (start, bombs, Vec::new(), Vec::new());
        while state.winner().is_none() {
            let mut best = Vec::new();
            for action in scorer.options(&state) {
                if (best.is_empty() || (all && wins && line.is_empty()))
                    && scorer.keeps(&state, action, to_come)?
                {
                    best.push(action);
                }
            }
            let action = *best.first().expect("some play keeps the value");
            if wins && line.is_empty() {
                plays = best;
            }
            line.push(turn(&state, action));
            state = state.checked_after(action, &rules).expect("a legal play");
            to_come =
                to_come.checked_sub(is_bomb(action).into()).expect("no more bombs than proved");
        }
        assert_eq!(
            (to_come, state.winner().map(|seat| start.is_on_turn_side(seat))),
            (0, Some(wins))
        );
        Ok((bombs, plays, line))
    }

    fn answer(&mut self, watch: &Watch) -> Endgame {
        let (start, mut state) = (self.state, self.state);
        let mut wins = start.winner().map(|seat| start.is_on_turn_side(seat));
        let mut line = Vec::new();
        while let Some(verdict) = self.decide(&state, watch) {
            let says = verdict.mover_wins == start.is_on_turn_side(state.turn);
            assert_eq!(*wins.get_or_insert(says), says, "the result holds along the line");
            line.push(turn(&state, verdict.action));
            state = state.checked_after(verdict.action, &self.rules).expect("a legal play");
        }
        assert!(state.winner().is_none_or(|seat| wins == Some(start.is_on_turn_side(seat))));
        let status =
            wins.map_or(Status::Bounded, |wins| if wins { Status::Win } else { Status::Lose });
        let first = line.first().filter(|_| status == Status::Win).map(|turn| turn.action);
        self.endgame(status, first.into_iter().collect(), line, watch)
    }

    fn endgame(
        &self,
        status: Status,
        mut plays: Vec<Action>,
        line: Vec<Turn>,
        watch: &Watch,
    ) -> Endgame {
        let order = |play: Play| (play.cards.listing_order(), play.kind, play.rank);
        plays.sort_by_key(|action| (*action == Action::Pass, action.play().map(order)));
        let is_bounded = status == Status::Bounded;
        Endgame {
            status,
            lower_bound: is_bounded.then_some(plays.len()),
            reason: is_bounded.then(|| watch.why_stopped().reason()),
            score: None,
            types: plays.iter().map(|action| action.type_name()).collect(),
            stands_for: self.rules.meanings(plays.iter().map(|action| action.play())),
            plays,
            line,
        }
    }

    fn decide(&mut self, state: &State, watch: &Watch) -> Option<Verdict> {
        if state.winner().is_some() {
            return None;
        }
        self.solver(watch)?.decide(state, watch)
    }

    fn solver(&mut self, watch: &Watch) -> Option<&mut Solver> {
        if self.solver.is_none() {
            let start = self.past.first().map_or(&self.state, |(state, _)| state);
            self.solver = Solver::new(start, &self.rules, watch);
        }
        self.solver.as_mut()
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Game").field("rules", &self.rules).field("view", &self.view()).finish()
    }
}

fn turn(before: &State, action: Action) -> Turn {
    Turn { seat: before.turn + 1, action }
}
