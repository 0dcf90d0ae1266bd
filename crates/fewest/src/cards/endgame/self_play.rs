//! Training the network by self-play: the chances by Watkins's Q(λ), and the sizes of proofs by
//! Retrace(λ). The winner's proof needs that of one choice, and the loser's those of all. The rates
//! were tuned for small proofs.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::deal::Position;
use super::network::{Hint, Lesson, Network, chance};
use super::successors::{Board, Choice};
use super::transposition::{Record, Slot};
use crate::runtime::simd::{Simd, dispatch};

/// How often a choice is made blindly.
const EXPLORATION: f32 = 0.09;
/// The side that seems to win makes a choice e times less often for each so much of merit.
const TEMPERATURE: f32 = 0.35;
/// How often the other side picks a choice by the size of its refutation, and not the best.
const BY_SIZE: f32 = 0.35;
/// How far the end of a game counts against the network's own guess one turn on.
const LAMBDA: f32 = 0.93;
/// A win that is a turn further off counts for less, since there is more to go wrong.
const DISCOUNT: f32 = 0.995;
/// The share of a choice's proof that is new, and not a transposition.
const FRESH: f32 = 0.87;
/// What a size grows by when the game turns against the side that seemed to win.
const UPSET: f32 = 2.0;
/// More than any proof that could be finished.
const MOST_SIZE: f32 = 25.0;
/// For the chances, and for the sizes.
const FIRST_RATES: [f32; 2] = [0.067, 0.011];
/// The learning rates fall with the square root of the turns played, in units of this many.
/// Within a round they fall to zero, so that the search gets a network that has settled.
const SLOWING_TURNS: f32 = 4e5;

/// Some games from one position, between two poolings of the threads' networks.
pub struct Epoch<'a> {
    pub board: Board<'a>,
    pub root: Position,
    /// About how many turns to play.
    pub turns: u64,
    /// How many were played in earlier epochs.
    pub trained: u64,
    /// The share of this round's turns that is still to be played.
    pub left: f32,
    pub simd: Simd,
}

/// A position of a game of self-play.
struct Visit {
    position: Position,
    hint: Hint,
    /// The landlord's chance after the choice that looked best.
    outlook: f32,
    /// Whether that choice was the one made.
    followed: bool,
    /// The size of a proof for the side that seemed to win, from those of the choices.
    size: f32,
    /// That of the choice made, and how far an error in it carries over.
    next_size: f32,
    trace: f32,
}

impl Visit {
    /// Makes one of the scored `choices`.
    #[inline(always)]
    fn choose(
        position: Position,
        hint: Hint,
        choices: &[Choice],
        weights: &mut Vec<f32>,
        random: &mut ChaCha8Rng,
    ) -> (Self, Choice) {
        let most = |of: fn(&Choice) -> f32| {
            let better = |a: usize, b: usize| if of(&choices[b]) > of(&choices[a]) { b } else { a };
            (1..choices.len()).fold(0, better)
        };
        let likeliest = most(|choice| choice.score);
        let score = choices[likeliest].score;
        let is_winning = score > 0.0;
        let best = if is_winning { most(Choice::merit) } else { likeliest };
        let top = choices[best].merit();
        let log_weight = |choice: &Choice| {
            if is_winning { (choice.merit() - top) / TEMPERATURE } else { choice.sizes[1] }
        };
        weights.clear();
        weights.extend(choices.iter().map(|choice| log_weight(choice).min(MOST_SIZE).exp()));
        let total: f32 = weights.iter().sum();
        let made = match random.random::<f32>() {
            draw if draw < EXPLORATION => random.random_range(0..choices.len()),
            draw if is_winning || draw < EXPLORATION + BY_SIZE => {
                let mut left = total * random.random::<f32>();
                let reaches = |weight: &f32| {
                    left -= weight;
                    left <= 0.0
                };
                weights.iter().position(reaches).unwrap_or(best)
            }
            _ => best,
        };
        let is_best = f32::from(u8::from(made == best));
        // The nodes below, and the share of the choice made in them, over its chance to be made.
        let (nodes, ratio) = if is_winning {
            (FRESH * choices[best].sizes[0].min(MOST_SIZE).exp(), is_best)
        } else {
            let share = weights[made] / total;
            let blind = EXPLORATION / choices.len() as f32;
            let chance = blind + BY_SIZE * share + (1.0 - EXPLORATION - BY_SIZE) * is_best;
            (FRESH * total, (share / chance).min(1.0))
        };
        let visit = Self {
            position,
            hint,
            outlook: chance(position.for_mover(score)),
            followed: made == best,
            size: nodes.ln_1p(),
            next_size: choices[made].sizes[usize::from(!is_winning)],
            trace: LAMBDA * ratio * nodes / (1.0 + nodes),
        };
        (visit, choices[made])
    }

    /// Its lesson, from that of the position after it.
    #[inline(always)]
    fn lesson(&self, next: Lesson) -> Lesson {
        let (outlook, side) = (self.outlook, self.outlook > 0.5);
        let chance = outlook + if self.followed { LAMBDA * (next.chance - outlook) } else { 0.0 };
        let error = if side == next.side { next.size - self.next_size } else { UPSET };
        let size = (self.size + self.trace * error).clamp(0.0, MOST_SIZE);
        Lesson { chance: 0.5 + DISCOUNT * (chance - 0.5), side, size, ..next }
    }
}

impl Board<'_> {
    /// Sets `choices` to those whose result is unknown. With none, says whether the mover wins.
    #[inline(always)]
    fn open_choices(
        &self,
        position: &Position,
        slot: Slot,
        odds: f32,
        choices: &mut Vec<Choice>,
    ) -> bool {
        choices.clear();
        self.list(position, slot, self.table.get(slot), choices);
        self.sift_by_bound(position, odds, choices, 0).is_some()
            || self.sift_by_records(position, Record::default(), choices, 0).is_some()
    }
}

impl Epoch<'_> {
    /// Each thread plays other games.
    pub fn train(&self, network: &mut Network, thread: usize) {
        dispatch!(self.simd, fn(
            epoch: &Epoch = self,
            network: &mut Network = network,
            thread: usize = thread
        ) -> () {
            epoch.play_games(network, thread)
        })
    }

    #[inline(always)]
    fn play_games(&self, network: &mut Network, thread: usize) {
        let deal = self.board.deal;
        let slowing = (1.0 + self.trained as f32 / SLOWING_TURNS).sqrt();
        let [rate, size_rate] = FIRST_RATES.map(|rate| rate * self.left / slowing);
        let random = &mut ChaCha8Rng::seed_from_u64(self.trained + thread as u64);
        let (mut visits, mut choices, mut weights) = (Vec::new(), Vec::new(), Vec::new());
        // Every game starts with the same choices, and has more of them than it will again.
        let (mut first_choices, root_slot) = (Vec::new(), self.board.slot(self.root.hands));
        let mut played = 0;
        while played < self.turns {
            let (mut position, mut slot) = (self.root, root_slot);
            let (mut odds, mut hint, mut game) = (0.0, Hint::default(), self.board);
            let side = loop {
                played += 1;
                if game.wants_handicap(odds) {
                    game.handicap = true;
                    slot = game.slot(position.hands);
                }
                let wins = if visits.is_empty() && !first_choices.is_empty() {
                    choices.clone_from(&first_choices);
                    false
                } else {
                    game.for_odds(odds).open_choices(&position, slot, odds, &mut choices)
                };
                if first_choices.is_empty() {
                    first_choices.clone_from(&choices);
                }
                if choices.is_empty() {
                    break wins == position.side();
                }
                network.score::<2>(deal, &position, &mut choices, 0.0);
                let (visit, made) = Visit::choose(position, hint, &choices, &mut weights, random);
                visits.push(visit);
                odds = position.for_mover(made.score);
                (position, slot, hint) = (made.next, made.slot, made.hint);
            };
            let chance = f32::from(u8::from(side));
            let mut lesson = Lesson { chance, rate, side, size: 0.0, size_rate };
            network.learn::<2>(deal, &position, hint, lesson);
            while let Some(visit) = visits.pop() {
                lesson = visit.lesson(lesson);
                network.learn::<2>(deal, &visit.position, visit.hint, lesson);
            }
        }
    }
}
