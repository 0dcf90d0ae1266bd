//! A value network: a guess at who wins a position, learnt for the deal at hand.
//!
//! A proof stays small only if the winning side's first try is nearly always right. No fixed rule
//! of thumb manages that in a hard deal, but within one deal a small network soon does. It
//! only steers the search: a bad guess costs time, and never changes an answer.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::deal::{Class, Deal, Position};
use super::subhand::{Player, Subhand};
use super::successors::Choice;
use crate::cards::Hand;

/// Hidden units: a row is four AVX-512 vectors, so a sum of rows stays in registers.
const WIDTH: usize = 64;
const LANES: usize = 16;
/// The ranks at which a hand is cut into parts, each with a row for every way it can be held.
const CUTS: [u8; 5] = [0, 4, 8, 11, 15];
/// A hand also has a row for its fewest plays and its further cards, each capped by these.
const MOST_PLAYS: usize = 10;
const SIZES: usize = 8;
/// Singles and pairs by rank, bombs, other plays in three bands of rank, and the lead.
const SITUATIONS: usize = 2 * 15 + 1 + 3 + 1;

/// Log-odds for each point by which one side's division is the weaker.
const PRIOR: f32 = 0.2;
/// The output weights are shared by all positions, so they learn more slowly than the rows.
const OUTPUT_RATE: f32 = 0.1;

/// The rows that stand for a sub-hand: one for each part, and one for its size.
pub type Features = [u16; CUTS.len()];

/// The numbering of one player's rows.
#[derive(Clone, Copy)]
struct Rows {
    hand: Hand,
    first: Features,
    end: usize,
}

impl Rows {
    fn of(players: &[Player; 3]) -> [Self; 3] {
        let mut end = 0;
        players.each_ref().map(|&Player { hand, .. }| {
            let first = std::array::from_fn(|part| {
                let first = end as u16;
                end += CUTS.get(part + 1).map_or(MOST_PLAYS * SIZES, |&cut| {
                    (CUTS[part]..cut).map(|rank| usize::from(hand.count(rank)) + 1).product()
                });
                first
            });
            Self { hand, first, end }
        })
    }

    fn features(&self, subhand: &Subhand) -> Features {
        let digit = |row, rank| {
            let count: u16 = subhand.held.iter().map(|ranks| ranks >> rank & 1).sum();
            row * (usize::from(self.hand.count(rank)) + 1) + usize::from(count)
        };
        let spare = usize::from(subhand.cards - subhand.fewest).min(SIZES - 1);
        let size = usize::from(subhand.fewest).min(MOST_PLAYS - 1) * SIZES + spare;
        std::array::from_fn(|part| {
            let row = CUTS.get(part + 1).map_or(size, |&end| (CUTS[part]..end).fold(0, digit));
            self.first[part] + row as u16
        })
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; WIDTH]);

impl Row {
    const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for index in 0..WIDTH {
            self.0[index] += other.0[index];
        }
    }

    /// The weighted sum of its positive entries.
    #[inline(always)]
    fn output(&self, weights: &Self) -> f32 {
        let mut sums = [0.0; LANES];
        for (values, weights) in
            self.0.as_chunks::<LANES>().0.iter().zip(weights.0.as_chunks::<LANES>().0)
        {
            for lane in 0..LANES {
                sums[lane] += positive(values[lane]) * weights[lane];
            }
        }
        let eight: [f32; 8] = std::array::from_fn(|lane| sums[lane] + sums[lane + 8]);
        let four: [f32; 4] = std::array::from_fn(|lane| eight[lane] + eight[lane + 4]);
        (four[0] + four[2]) + (four[1] + four[3])
    }
}

#[inline(always)]
fn positive(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

#[inline(always)]
pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// One hidden layer: the sum of a position's rows, cut off at zero and weighed by who is on turn.
/// Its output is the log-odds that the landlord wins.
#[derive(Clone)]
pub struct Network {
    /// The rows of the hands, then of the situations, then the weights for each player on turn.
    rows: Vec<Row>,
    situations: usize,
}

impl Network {
    /// Also gives the sub-hands their features, which most deals never need.
    pub fn new(deal: &mut Deal) -> Self {
        let numbering = Rows::of(&deal.players);
        for (player, rows) in deal.players.iter().zip(&numbering) {
            let subhands = &mut deal.subhands[player.first as usize..];
            for subhand in &mut subhands[..Player::count_subhands(player.hand)] {
                subhand.features = rows.features(subhand);
            }
        }
        let situations = numbering[2].end;
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut row = |scale: f32| Row(std::array::from_fn(|_| random.random_range(-scale..scale)));
        let mut rows = Vec::with_capacity(Self::bytes(deal) / size_of::<Row>());
        rows.extend((0..situations + 6 * SITUATIONS).map(|_| row(0.05)));
        rows.extend([row(0.5); 3]);
        Self { rows, situations }
    }

    pub fn bytes(deal: &Deal) -> usize {
        (Rows::of(&deal.players)[2].end + 6 * SITUATIONS + 3) * size_of::<Row>()
    }

    /// The mean of networks that started as one and were trained apart.
    pub fn mean(mut networks: Vec<Self>) -> Option<Self> {
        let (share, mut mean) = (1.0 / networks.len() as f32, networks.pop()?);
        if networks.is_empty() {
            return Some(mean);
        }
        for (index, row) in mean.rows.iter_mut().enumerate() {
            networks.iter().for_each(|network| row.add(&network.rows[index]));
            row.0 = row.0.map(|sum| sum * share);
        }
        Some(mean)
    }

    #[inline(always)]
    fn situation(&self, position: &Position) -> usize {
        let Class { group, rank } = position.last;
        let last = match group {
            Class::SINGLES | Class::PAIRS => 15 * group + rank,
            Class::BOMBS => 30,
            _ if position.last.is_lead() => 34,
            _ => 31 + rank / 5,
        };
        let player = 2 * position.turn + u8::from(position.passed);
        self.situations + usize::from(player) * SITUATIONS + usize::from(last)
    }

    #[inline(always)]
    fn weights(&self, position: &Position) -> usize {
        self.rows.len() - 3 + usize::from(position.turn)
    }

    /// A rule of thumb for the network to correct: the hand with less to shed wins.
    #[inline(always)]
    fn prior(&self, deal: &Deal, position: &Position) -> f32 {
        let burden = |player| deal.hand(position, player).division.cost;
        let peasants = if deal.has_two_players() { burden(1) } else { burden(1).min(burden(2)) };
        PRIOR * f32::from(peasants - burden(0))
    }

    #[inline(always)]
    fn add_hand(&self, sum: &mut Row, deal: &Deal, position: &Position, player: u8) {
        for row in deal.hand(position, player).features {
            sum.add(&self.rows[usize::from(row)]);
        }
    }

    /// The log-odds that the landlord wins.
    pub fn odds(&self, deal: &Deal, position: &Position) -> f32 {
        self.hidden(deal, position).output(&self.rows[self.weights(position)])
            + self.prior(deal, position)
    }

    #[inline(always)]
    fn hidden(&self, deal: &Deal, position: &Position) -> Row {
        let mut sum = self.rows[self.situation(position)];
        for player in 0..3 {
            self.add_hand(&mut sum, deal, position, player);
        }
        sum
    }

    /// Scores each choice by the log-odds that it wins for the player who makes it, plus the
    /// share `kept` of the score that it had.
    #[inline(always)]
    pub fn score(&self, deal: &Deal, position: &Position, choices: &mut [Choice], kept: f32) {
        let mut others = Row::ZERO;
        for other in [1, 2] {
            self.add_hand(&mut others, deal, position, (position.turn + other) % 3);
        }
        for Choice { next, score, .. } in choices {
            let mut sum = others;
            self.add_hand(&mut sum, deal, next, position.turn);
            sum.add(&self.rows[self.situation(next)]);
            let odds = sum.output(&self.rows[self.weights(next)]) + self.prior(deal, next);
            *score = kept * *score + if position.side() { odds } else { -odds };
        }
    }

    /// One step of gradient descent on the cross-entropy, towards a chance that the landlord wins.
    #[inline(always)]
    pub fn learn(&mut self, deal: &Deal, position: &Position, target: f32, rate: f32) {
        let (situation, weights) = (self.situation(position), self.weights(position));
        let (sum, prior) = (self.hidden(deal, position), self.prior(deal, position));
        let weights = &mut self.rows[weights];
        let push = rate * (target - chance(sum.output(weights) + prior));
        let mut change = Row::ZERO;
        for index in 0..WIDTH {
            change.0[index] = if sum.0[index] > 0.0 { push * weights.0[index] } else { 0.0 };
            weights.0[index] += OUTPUT_RATE * push * positive(sum.0[index]);
        }
        self.rows[situation].add(&change);
        for player in 0..3 {
            for row in deal.hand(position, player).features {
                self.rows[usize::from(row)].add(&change);
            }
        }
    }
}
