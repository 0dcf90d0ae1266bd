//! One deal in the form that the search works on.
//!
//! The landlord is player 0. A game of two is a game of three whose last player has no cards,
//! and so always passes.

use super::state::State;
use super::static_win::Kickers;
use super::subhand::{Builder, JOKERS, Player, Step, Subhand};
use crate::cards::hand::ranks_in;
use crate::cards::{Hand, Kind, Play, Rules};
use crate::runtime::limits::Watch;

/// All that matters of a play once it lies on the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Class {
    /// Plays of one type and length form a group. The rocket is the highest of the bombs.
    pub group: u8,
    pub rank: u8,
}

impl Class {
    pub const SINGLES: u8 = 0;
    pub const PAIRS: u8 = 1;
    pub const BOMBS: u8 = 2;
    /// There is nothing to beat.
    pub const LEAD: Self = Self { group: u8::MAX, rank: 0 };

    #[inline(always)]
    pub fn is_lead(self) -> bool {
        self.group == Self::LEAD.group
    }

    /// The ranks that beat it within its group: on a lead, all.
    #[inline(always)]
    pub fn ranks_above(self) -> u16 {
        if self.is_lead() { !0 } else { !1 << self.rank }
    }

    #[inline(always)]
    pub fn beats(self, last: Self) -> bool {
        if self.group == last.group { self.rank > last.rank } else { self.group == Self::BOMBS }
    }
}

/// The groups of a deal; first those in which one player may have to answer another.
pub struct Groups {
    keys: Vec<(Kind, u8)>,
    contested: u8,
    /// With wild cards, a bomb's rank alone does not say what it beats.
    has_wilds: bool,
}

impl Groups {
    fn key(play: Play) -> (Kind, u8) {
        if play.kind.is_bomb() { (Kind::Bomb, 1) } else { (play.kind, play.length) }
    }

    fn new(players: &[Player; 3], last: Option<Play>, has_wilds: bool) -> Self {
        let mut all: Vec<_> = last.map(Self::key).into_iter().collect();
        for player in players {
            let runs = player.plays.chunk_by(|&a, &b| Self::key(a) == Self::key(b));
            all.extend(runs.map(|run| Self::key(run[0])));
        }
        all.sort_unstable();
        let mut keys = vec![(Kind::Single, 1), (Kind::Pair, 1), (Kind::Bomb, 1)];
        all.retain(|key| !keys.contains(key));
        let holders = || all.chunk_by(|a, b| a == b);
        keys.extend(holders().filter(|holders| holders.len() > 1).map(|holders| holders[0]));
        let contested = keys.len() as u8;
        keys.extend(holders().filter(|holders| holders.len() == 1).map(|holders| holders[0]));
        Self { keys, contested, has_wilds }
    }

    pub fn class(&self, play: Play) -> Class {
        let group = self.keys.iter().position(|&key| key == Self::key(play));
        let rank =
            if self.has_wilds && play.kind.is_bomb() { play.bomb_strength() } else { play.rank };
        Class { group: group.expect("a play of this deal") as u8, rank }
    }

    pub fn count(&self) -> u8 {
        self.keys.len() as u8
    }

    pub fn is_contested(&self, class: Class) -> bool {
        class.group < self.contested
    }
}

/// A moment of a game, in numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub hands: [u32; 3],
    pub last: Class,
    pub turn: u8,
    /// Whether one player has passed on `last`.
    pub passed: bool,
}

impl Position {
    /// Whether the landlord is on turn: a position's value is whether the landlord wins.
    #[inline(always)]
    pub fn side(&self) -> bool {
        self.turn == 0
    }

    /// Turns log-odds for the landlord into those for the player on turn, and back.
    #[inline(always)]
    pub fn for_mover(&self, odds: f32) -> f32 {
        if self.side() { odds } else { -odds }
    }

    #[inline(always)]
    fn next_turn(&self) -> u8 {
        if self.turn == 2 { 0 } else { self.turn + 1 }
    }
}

pub struct Deal {
    pub players: [Player; 3],
    pub subhands: Vec<Subhand>,
    pub steps: Vec<Step>,
    pub kickers: Kickers,
    /// The jokers if the two are a play, or else no rank.
    pub rocket: u16,
    /// The wild ranks. No claim without a search is made against a hand that holds one.
    pub wild: u16,
    pub groups: Groups,
    /// How many sub-hands each player has.
    pub sizes: [u64; 3],
}

impl Deal {
    /// `None` if it takes more time or memory than the limits allow.
    pub fn new(start: &State, rules: &Rules, watch: &Watch) -> Option<Self> {
        let mut count = 0;
        let players: [_; 3] = std::array::from_fn(|player| {
            let hand = hand_of(start, player);
            let first = count as u32;
            count += Player::count_subhands(hand);
            Player::new(hand, rules, first)
        });
        // Only a hand with most of eight wild cards has so many plays.
        if players.iter().any(|player| {
            player.plays.len() > usize::from(u16::MAX)
                || player.plays.iter().filter(|play| play.kind.is_bomb()).count()
                    > usize::from(u8::MAX)
        }) {
            watch.notice("these hands have too many plays with wild cards".to_owned());
            return None;
        }
        let step_count: u64 = players.iter().map(Player::count_steps).sum();
        let bytes = (count * size_of::<Subhand>()) as u64 + step_count * size_of::<Step>() as u64;
        let (mut subhands, mut steps) = (Vec::new(), Vec::new());
        if watch.fits(bytes as f64 / 7.0 * 8.0).is_err()
            || subhands.try_reserve_exact(count).is_err()
            || steps.try_reserve_exact(step_count as usize).is_err()
        {
            let megabytes = bytes / 7 * 8 / (1 << 20) + 16;
            watch.notice(format!("these hands need about {megabytes} MB of memory"));
            return None;
        }
        let groups = Groups::new(&players, start.last_play(), rules.wild != 0);
        for (player, partner) in
            players.iter().zip([Hand::default(), players[2].hand, players[1].hand])
        {
            let (partner, groups) = (partner.ranks_with(1), &groups);
            let (subhands, steps) = (&mut subhands, &mut steps);
            Builder { player, partner, rules, groups, watch, subhands, steps }.build()?;
        }
        let sizes = players.each_ref().map(|player| Player::count_subhands(player.hand) as u64);
        Some(Self {
            players,
            subhands,
            steps,
            kickers: Kickers::new(rules),
            rocket: if rules.has(Kind::Rocket) { JOKERS } else { 0 },
            wild: rules.wild,
            groups,
            sizes,
        })
    }

    #[inline(always)]
    pub fn has_two_players(&self) -> bool {
        self.players[2].hand.is_empty()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.subhands) + size_of_val(&*self.steps)
    }

    /// Those of a player's plays, in their order.
    pub fn classes(&self, player: usize) -> impl Iterator<Item = Class> {
        self.players[player].plays.iter().map(|&play| self.groups.class(play))
    }

    /// A state that play from the start of this deal has led to.
    pub fn position(&self, state: &State) -> Position {
        let player = |seat| ((seat + state.players - state.landlord) % state.players) as u8;
        let turn = player(state.turn);
        Position {
            hands: std::array::from_fn(|index| self.players[index].number(hand_of(state, index))),
            last: state.last_play().map_or(Class::LEAD, |play| self.groups.class(play)),
            turn,
            passed: state.last.is_some_and(|(_, by)| (player(by) + 1) % 3 != turn),
        }
    }

    /// Differs for any two sets of hands, even in its lowest 49 bits: one deck has fewer sets.
    #[inline(always)]
    pub fn key(&self, hands: [u32; 3]) -> u64 {
        let [a, b, c] = hands.map(u64::from);
        (a * self.sizes[1] + b) * self.sizes[2] + c
    }

    #[inline(always)]
    pub fn hand(&self, position: &Position, player: u8) -> &Subhand {
        &self.subhands[position.hands[usize::from(player)] as usize]
    }

    #[inline(always)]
    pub fn steps_of(&self, hand: &Subhand) -> &[Step] {
        &self.steps[hand.first_step as usize..][..usize::from(hand.steps)]
    }

    /// The step of a single or a pair. Those are not stored: they would be most of the list.
    #[inline(always)]
    pub fn small_step(&self, position: &Position, class: Class) -> Step {
        let (turn, rank) = (usize::from(position.turn), usize::from(class.rank));
        let (player, width) = (&self.players[turn], usize::from(class.group));
        let rest = position.hands[turn] - (player.strides[rank] << width);
        Step { rest, play: player.small_plays[width][rank], class }
    }

    /// The plays of the player on turn, but for those that waste a kicker.
    pub fn legal_steps(&self, position: &Position) -> impl Iterator<Item = Step> {
        let hand = self.hand(position, position.turn);
        let small = [Class::SINGLES, Class::PAIRS].into_iter().flat_map(|group| {
            ranks_in(hand.held[usize::from(group)]).map(move |rank| Class { group, rank })
        });
        let steps = small.map(|class| self.small_step(position, class));
        let steps = steps.chain(self.steps_of(hand).iter().copied());
        steps.filter(|step| position.last.is_lead() || step.class.beats(position.last))
    }

    #[inline(always)]
    pub fn after(&self, position: &Position, step: Step) -> Position {
        let turn = usize::from(position.turn);
        let hands =
            std::array::from_fn(
                |player| if player == turn { step.rest } else { position.hands[player] },
            );
        let next = Position { hands, last: step.class, turn: position.next_turn(), passed: false };
        if self.hand(&next, next.turn).may_answer(next.last) {
            next
        } else {
            self.after_pass(&next)
        }
    }

    /// Like [`after`](Self::after), it goes on past players who can only pass.
    #[inline(always)]
    pub fn after_pass(&self, position: &Position) -> Position {
        let mut next = Position { turn: position.next_turn(), passed: true, ..*position };
        if !position.passed {
            if self.hand(&next, next.turn).may_answer(next.last) {
                return next;
            }
            next.turn = next.next_turn();
        }
        Position { last: Class::LEAD, passed: false, ..next }
    }
}

/// Tables this small fit in any memory limit, and asking the system for it would cost more.
pub const SMALL_BYTES: u64 = 1 << 20;

fn hand_of(state: &State, player: usize) -> Hand {
    if player < state.players {
        state.hands[(state.landlord + player) % state.players]
    } else {
        Hand::default()
    }
}
