//! Training the network by self-play (Watkins's Q(λ)). The rates were tuned for small proofs.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::deal::Position;
use super::network::{Network, chance};
use super::successors::Board;
use crate::runtime::simd::{Simd, dispatch};

/// How often the side that seems to lose, and the one that seems to win, plays at random. A proof
/// meets every play of the loser, but mostly the winner's best.
const EXPLORATION: [f32; 2] = [0.5, 0.15];
/// How far the end of a game counts against the network's own guess one turn on.
const LAMBDA: f32 = 0.9;
/// A win that is a turn further off counts for less, since its proof is larger.
const DISCOUNT: f32 = 0.988;
const FIRST_RATE: f32 = 0.025;
/// The learning rate falls with the square root of the turns played, in units of this many.
const SLOWING_TURNS: f32 = 1e6;

/// Some games from one position, between two poolings of the threads' networks.
pub struct Epoch<'a> {
    pub board: Board<'a>,
    pub root: Position,
    /// About how many turns to play.
    pub turns: u64,
    /// How many were played in earlier epochs.
    pub trained: u64,
    pub simd: Simd,
}

/// A position of a game of self-play.
struct Visit {
    position: Position,
    /// The landlord's chance after the choice that looked best.
    outlook: f32,
    /// Whether that choice was the one made.
    followed: bool,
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
        let board = self.board;
        let rate = FIRST_RATE / (1.0 + self.trained as f32 / SLOWING_TURNS).sqrt();
        let mut random = ChaCha8Rng::seed_from_u64(self.trained + thread as u64);
        let (mut visits, mut choices, mut played) = (Vec::new(), Vec::new(), 0);
        while played < self.turns {
            let (mut position, mut slot) = (self.root, board.slot(&self.root));
            let landlord_wins = loop {
                played += 1;
                if let Some(winner) = board.deal.winner_by_bound(&position) {
                    break winner;
                }
                choices.clear();
                board.list(&position, slot, board.table.get(slot), &mut choices);
                let wins = board.sift(&position, &mut choices, 0).is_some();
                if choices.is_empty() {
                    break wins == position.side();
                }
                network.score(board.deal, &position, &mut choices, 0.0);
                let better = |best: usize, index: usize| {
                    if choices[index].score > choices[best].score { index } else { best }
                };
                let best = (1..choices.len()).fold(0, better);
                let score = choices[best].score;
                let explores = random.random::<f32>() < EXPLORATION[usize::from(score > 0.0)];
                let made = if explores { random.random_range(0..choices.len()) } else { best };
                let outlook = chance(if position.side() { score } else { -score });
                visits.push(Visit { position, outlook, followed: made == best });
                (position, slot) = (choices[made].next, choices[made].slot);
            };
            let mut target = f32::from(u8::from(landlord_wins));
            network.learn(board.deal, &position, target, rate);
            while let Some(Visit { position, outlook, followed }) = visits.pop() {
                target = if followed { outlook + LAMBDA * (target - outlook) } else { outlook };
                target = 0.5 + DISCOUNT * (target - 0.5);
                network.learn(board.deal, &position, target, rate);
            }
        }
    }
}
