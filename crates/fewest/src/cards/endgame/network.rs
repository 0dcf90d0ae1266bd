//! A network that guesses who wins a position and how large the proof is, learnt for one deal.
//!
//! A proof stays small only if the winning side's first try is nearly always right, and the easiest
//! of its wins. No fixed rule of thumb manages that in a hard deal, but within one deal a small
//! network soon does. It only steers the search: a bad guess costs time, and never changes an answer.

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

/// The part of each hand, from the ace up, that also has a row together with the other two hands'.
const TOP: usize = 3;
/// The margins that are told apart, for each side.
const MARGINS: u8 = 7;
const HINTS: usize = 1 + 2 * MARGINS as usize;
/// The log-odds, then the size of a proof for the peasants, and for the landlord.
const OUTPUTS: usize = 3;

/// Log-odds for each point by which one side's division is the weaker.
const PRIOR: f32 = 0.2;
/// The weights of the odds, and of a size, are shared by all positions, so they learn more slowly
/// than the rows.
const OUTPUT_RATES: [f32; 2] = [0.03, 0.06];

/// The rows that stand for a sub-hand: one for each part, and one for its size.
pub type Features = [u16; CUTS.len()];

/// What the matching bound made of a position that it did not settle, if it was asked.
#[derive(Clone, Copy, Default)]
pub struct Hint(u8);

impl Hint {
    #[inline(always)]
    pub fn of_margin(side: bool, margin: i32) -> Self {
        Self(1 + u8::from(side) * MARGINS + (-margin).clamp(0, i32::from(MARGINS) - 1) as u8)
    }
}

/// What a position is to be taken for, and how fast.
#[derive(Clone, Copy, Default)]
pub struct Lesson {
    /// That the landlord wins.
    pub chance: f32,
    pub rate: f32,
    /// The side whose win has a proof of that size.
    pub side: bool,
    /// The logarithm of the nodes.
    pub size: f32,
    pub size_rate: f32,
}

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

    fn tops(&self) -> usize {
        usize::from(self.first[TOP + 1] - self.first[TOP])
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
#[derive(Clone)]
pub struct Network {
    /// The rows of the hands, the situations, the hints and the top cards, then the weights.
    rows: Vec<Row>,
    numbering: [Rows; 3],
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
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut row = |scale: f32| Row(std::array::from_fn(|_| random.random_range(-scale..scale)));
        let count = Self::bytes(deal) / size_of::<Row>();
        let mut rows = Vec::with_capacity(count);
        rows.extend((0..numbering[2].end + 6 * SITUATIONS).map(|_| row(0.04)));
        rows.resize(count - 3 * OUTPUTS, Row::ZERO);
        rows.extend([[(); OUTPUTS].map(|()| row(0.5)); 3].as_flattened());
        Self { rows, numbering }
    }

    pub fn bytes(deal: &Deal) -> usize {
        let numbering = Rows::of(&deal.players);
        let tops: usize = numbering.iter().map(Rows::tops).product();
        (numbering[2].end + 6 * SITUATIONS + 3 * HINTS + tops + 3 * OUTPUTS) * size_of::<Row>()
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

    /// The rows of a position that belong to no one hand.
    #[inline(always)]
    fn shared_rows(&self, deal: &Deal, position: &Position, hint: Hint) -> [usize; 3] {
        let Class { group, rank } = position.last;
        let last = match group {
            Class::SINGLES | Class::PAIRS => 15 * group + rank,
            Class::BOMBS => 30,
            _ if position.last.is_lead() => 34,
            _ => 31 + rank / 5,
        };
        let mut top = 0;
        for (player, rows) in (0..).zip(&self.numbering) {
            let part = deal.hand(position, player).features[TOP] - rows.first[TOP];
            top = top * rows.tops() + usize::from(part);
        }
        let (turn, situations) = (usize::from(position.turn), self.numbering[2].end);
        let hints = situations + 6 * SITUATIONS;
        [
            situations + (2 * turn + usize::from(position.passed)) * SITUATIONS + usize::from(last),
            hints + turn * HINTS + usize::from(hint.0),
            hints + 3 * HINTS + top,
        ]
    }

    /// The first of the rows that weigh the outputs.
    #[inline(always)]
    fn weights(&self, position: &Position) -> usize {
        self.rows.len() - OUTPUTS * (3 - usize::from(position.turn))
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
        let sum = self.hidden(deal, position, Hint::default(), self.others(deal, position));
        sum.output(&self.rows[self.weights(position)]) + self.prior(deal, position)
    }

    /// The sum for the players who are not on turn, and who is. It serves all of that player's choices.
    #[inline(always)]
    fn others(&self, deal: &Deal, position: &Position) -> (Row, u8) {
        let mut sum = Row::ZERO;
        for other in [1, 2] {
            self.add_hand(&mut sum, deal, position, (position.turn + other) % 3);
        }
        (sum, position.turn)
    }

    #[inline(always)]
    fn hidden(&self, deal: &Deal, position: &Position, hint: Hint, others: (Row, u8)) -> Row {
        let (mut sum, mover) = others;
        self.add_hand(&mut sum, deal, position, mover);
        for row in self.shared_rows(deal, position, hint) {
            sum.add(&self.rows[row]);
        }
        sum
    }

    /// Scores each choice by the log-odds that it wins for the player who makes it, plus the
    /// share `kept` of the score that it had, and fills in its first `PROOFS` sizes.
    #[inline(always)]
    pub fn score<const PROOFS: usize>(
        &self,
        deal: &Deal,
        position: &Position,
        choices: &mut [Choice],
        kept: f32,
    ) {
        let (others, side) = (self.others(deal, position), usize::from(position.side()));
        for Choice { next, score, sizes, hint, .. } in choices {
            let sum = self.hidden(deal, next, *hint, others);
            let weights = &self.rows[self.weights(next)..][..OUTPUTS];
            let odds = sum.output(&weights[0]) + self.prior(deal, next);
            *score = kept * *score + position.for_mover(odds);
            for (proof, size) in sizes[..PROOFS].iter_mut().enumerate() {
                *size = sum.output(&weights[1 + (side ^ proof)]);
            }
        }
    }

    /// One step of gradient descent: on the cross-entropy of the chance, and with two `LESSONS`
    /// on the squared error of the size.
    #[inline(always)]
    pub fn learn<const LESSONS: usize>(
        &mut self,
        deal: &Deal,
        position: &Position,
        hint: Hint,
        lesson: Lesson,
    ) {
        let sum = self.hidden(deal, position, hint, self.others(deal, position));
        let (first, prior) = (self.weights(position), self.prior(deal, position));
        let outputs = [first, first + 1 + usize::from(lesson.side)];
        let pushes = [
            lesson.rate * (lesson.chance - chance(sum.output(&self.rows[outputs[0]]) + prior)),
            lesson.size_rate * (lesson.size - sum.output(&self.rows[outputs[1]])),
        ];
        let mut change = Row::ZERO;
        for output in 0..LESSONS {
            let (weights, push) = (&mut self.rows[outputs[output]], pushes[output]);
            for index in 0..WIDTH {
                change.0[index] += if sum.0[index] > 0.0 { push * weights.0[index] } else { 0.0 };
                weights.0[index] += OUTPUT_RATES[output] * push * positive(sum.0[index]);
            }
        }
        for row in self.shared_rows(deal, position, hint) {
            self.rows[row].add(&change);
        }
        for player in 0..3 {
            for row in deal.hand(position, player).features {
                self.rows[usize::from(row)].add(&change);
            }
        }
    }
}
