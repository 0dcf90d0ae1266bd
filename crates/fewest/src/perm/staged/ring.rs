//! Narrow beams for a ring that turns past a few local moves, such as LRX.
//!
//! Seen from the ring, a turn moves no piece but shifts the *frame* in which the local moves act.
//! A position scores the sum of the squares of the local moves that each piece alone would need.
//! That falls with each swap of two pieces which have to pass each other, so where the local move
//! is a swap the beam seldom stalls. Ties are broken by chance, and many tries beat one wide one.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::alphabet::{Alphabet, Letter, Word};
use crate::perm::space::transform::{Layout, Transform};
use crate::runtime::work::Work;

/// The orders of a turn. A frame and a place each fit a byte.
const ORDERS: RangeInclusive<u64> = 8..=256;
const MOST_PLACES: usize = 256;
/// A local move disturbs at most so many places, and there are at most so many moves.
const LOCAL: usize = 8;
const MOST_MOVES: usize = 16;
/// Every other try has the least width, every fourth twice that, and so on for some doublings.
const LEAST_WIDTH: usize = 32;
const DOUBLINGS: u32 = 5;
/// What a node that is kept takes in the links and in the set of those seen.
const NODE_BYTES: usize = 48;

pub(super) struct Ring {
    /// The powers of the turn, one for each frame.
    turns: Vec<Transform>,
    moves: Vec<RingMove>,
    /// For each piece, its score at each place.
    scores: Vec<Vec<u32>>,
}

struct RingMove {
    letter: Letter,
    /// What it adds to the frame.
    shift: usize,
    /// In each frame, the pieces that it carries, as `[from, to]`.
    carries: Vec<Vec<[usize; 2]>>,
}

/// All of a position but its pieces. Nodes sort by score, and then by chance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    score: u32,
    hash: u64,
    frame: u8,
    /// The frame in which the pieces, once they are home, show the goal.
    last_frame: u8,
    /// The row of its parent in the beam, and the move from there.
    parent: u32,
    step: u8,
}

impl Ring {
    /// `None` unless all moves are local but for the powers of one, and no piece has twists.
    pub(super) fn new(alphabet: &Alphabet) -> Option<Self> {
        let layout = &alphabet.layout;
        let is_plain = layout.len() <= MOST_PLACES && layout.twists.iter().all(|&t| t == 1);
        (is_plain && alphabet.letters.len() <= MOST_MOVES).then_some(())?;
        let turn = alphabet.letters.iter().max_by_key(|symbol| symbol.order)?;
        ORDERS.contains(&turn.order).then_some(())?;
        let turns: Vec<_> =
            (0..turn.order as i64).map(|power| turn.transform.power(power, layout)).collect();
        let ring_move = |letter: Letter| {
            let step = alphabet.transform(letter);
            if let Some(shift) = turns.iter().position(|turn| turn == step) {
                return Some(RingMove { letter, shift, carries: vec![Vec::new(); turns.len()] });
            }
            let in_frame = |turn: &Transform| {
                let seen = turn.then(step, layout).then(&turn.inverse(layout), layout);
                let carry = |to: u16| [seen.src[usize::from(to)], to].map(usize::from);
                seen.support().into_iter().map(carry).collect()
            };
            let carries = turns.iter().map(in_frame).collect();
            (step.support().len() <= LOCAL).then_some(RingMove { letter, shift: 0, carries })
        };
        let made = alphabet.all().filter(|&letter| alphabet.cost(&[letter]) == 1);
        let moves: Vec<_> = made.map(ring_move).collect::<Option<_>>()?;
        let mut sources = vec![Vec::new(); layout.len()];
        for &[from, to] in moves.iter().flat_map(|step| step.carries.iter().flatten()) {
            sources[to].push(from);
        }
        let scores = (0..layout.len()).map(|home| squared_distances(&sources, home)).collect();
        Some(Self { turns, moves, scores })
    }

    /// A word for `element`, if the try of this number finds one.
    pub(super) fn solve(
        &self,
        alphabet: &Alphabet,
        element: &Transform,
        number: u64,
        work: &mut Work,
    ) -> Option<Word> {
        let (layout, mut word, mut score) = (&alphabet.layout, Word::new(), u32::MAX);
        // Stuck with all pieces a place off, a beam is nearly done for another last frame.
        while score > 0 {
            let undone = element.inverse(layout).then(&alphabet.product(&word), layout);
            let (more, left) = self.descend(layout, &undone, number, work)?;
            (left < score).then_some(())?;
            word.extend(more);
            score = left;
        }
        Some(word)
    }

    /// The moves from `start` to the goal, or else to the least score on the way; and that score.
    fn descend(
        &self,
        layout: &Layout,
        start: &Transform,
        number: u64,
        work: &mut Work,
    ) -> Option<(Word, u32)> {
        let frames = self.turns.len();
        let (places, width) =
            (layout.len(), LEAST_WIDTH << (number + 1).trailing_zeros().min(DOUBLINGS));
        work.spend(4 * places * (places + frames))?;
        let random = |index: usize| xxh3_64_with_seed(&(index as u32).to_le_bytes(), number);
        let keys: Vec<_> = (0..places * places + frames).map(random).collect();
        let (keys, frame_keys) = keys.split_at(places * places);
        let terms = |piece: u8, place: usize| {
            (self.scores[usize::from(piece)][place], keys[usize::from(piece) * places + place])
        };

        let (mut rows, mut beam) = (Vec::new(), Vec::new());
        for (turn, last_frame) in self.turns.iter().zip(0..=u8::MAX) {
            let row: Vec<_> = turn.then(start, layout).src.iter().map(|&p| p as u8).collect();
            let all = row.iter().zip(0..).map(|(&piece, place)| terms(piece, place));
            let (score, hash) = all.fold((0, frame_keys[0]), |a, b| (a.0 + b.0, a.1 ^ b.1));
            let hash = hash ^ frame_keys[usize::from(last_frame)].rotate_left(32);
            beam.push(Node { score, hash, frame: 0, last_frame, parent: 0, step: 0 });
            rows.extend(row);
        }
        let (mut seen, mut layers) = (FxHashSet::default(), Vec::<Vec<(u32, u8)>>::new());
        let mut record = (u32::MAX, 0);
        loop {
            if let Some(row) = beam.iter().position(|n| n.score == 0 && n.frame == n.last_frame) {
                return Some((self.word(&layers, row), 0));
            }
            record = record.min((beam.iter().map(|node| node.score).min()?, layers.len()));
            // A beam that gains nothing in two whole turns is stuck.
            if layers.len() > record.1 + 2 * frames {
                return (record.0 > 0).then(|| (self.word(&layers[..record.1], 0), record.0));
            }
            work.has_room(NODE_BYTES * seen.len()).then_some(())?;
            work.spend(beam.len() * (48 * self.moves.len() + places / 8))?;

            let mut children = Vec::with_capacity(beam.len() * self.moves.len());
            for ((node, row), parent) in beam.iter().zip(rows.chunks(places)).zip(0..) {
                let frame = usize::from(node.frame);
                for (RingMove { shift, carries, .. }, step) in self.moves.iter().zip(0..) {
                    let next = (frame + shift) % frames;
                    let mut child = Node { frame: next as u8, parent, step, ..*node };
                    child.hash ^= frame_keys[frame] ^ frame_keys[next];
                    for &[from, to] in &carries[frame] {
                        let (old, new) = (terms(row[from], from), terms(row[from], to));
                        child.score = child.score + new.0 - old.0;
                        child.hash ^= old.1 ^ new.1;
                    }
                    children.push(child);
                }
            }
            children.sort_unstable();
            beam = children.into_iter().filter(|node| seen.insert(node.hash)).take(width).collect();
            rows = self.rows_of(&beam, &rows);
            layers.push(beam.iter().map(|node| (node.parent, node.step)).collect());
        }
    }

    fn rows_of(&self, beam: &[Node], parents: &[u8]) -> Vec<u8> {
        let places = self.scores.len();
        let mut rows = Vec::with_capacity(beam.len() * places);
        for node in beam {
            let (parent, start) = (&parents[node.parent as usize * places..][..places], rows.len());
            rows.extend(parent);
            for &[from, to] in &self.moves[usize::from(node.step)].carries[usize::from(node.frame)]
            {
                rows[start + to] = parent[from];
            }
        }
        rows
    }

    /// The moves that led to a row of the last layer.
    fn word(&self, layers: &[Vec<(u32, u8)>], row: usize) -> Word {
        let back = layers.iter().rev().scan(row, |row, layer| {
            let (parent, step) = layer[*row];
            *row = parent as usize;
            Some(self.moves[usize::from(step)].letter)
        });
        let mut word: Word = back.collect();
        word.reverse();
        word
    }
}

/// From each place to `home`. One that does not lead there counts as farther than any that does.
fn squared_distances(sources: &[Vec<usize>], home: usize) -> Vec<u32> {
    let far = sources.len() as u32;
    let (mut distances, mut queue) = (vec![far; sources.len()], VecDeque::from([home]));
    distances[home] = 0;
    while let Some(to) = queue.pop_front() {
        for &from in &sources[to] {
            if distances[from] == far {
                distances[from] = distances[to] + 1;
                queue.push_back(from);
            }
        }
    }
    distances.into_iter().map(|distance| distance * distance).collect()
}
