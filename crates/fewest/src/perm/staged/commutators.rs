//! Finding short words that cycle three pieces of an orbit.
//!
//! Two elements that both move exactly one place of an orbit have such a commutator. The moves
//! and their conjugates often do; if not, powers and commutators give elements that move less.

use std::collections::BTreeMap;
use std::iter::zip;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::alphabet::{Alphabet, Letter, Word};
use crate::perm::group::Quotient;
use crate::perm::space::transform::Transform;
use crate::runtime::work::Work;

/// With more orbits than this, only 3-cycles that disturb no other orbit are collected.
const MOST_TRACKED_ORBITS: usize = 8;
/// Several words for one cycle give an insertion more chances to cancel.
const WORDS_KEPT: usize = 16;
/// Keeps the lengths of conjugates far inside the 16 bits that the table of setups has for them.
const LONGEST_WORD: usize = 3_000;
/// Finding the slices takes the square of the letters. The largest cube has 288.
const MOST_SLICED: usize = 512;
/// A few milliseconds, which small puzzles can always spare for shorter words.
const LEAST_STEPS: u64 = 2_000_000;

/// The 3-cycles of one orbit. They leave alone all that is solved before it.
pub(super) struct BaseCycles {
    pub(super) orbit: usize,
    pub(super) words: Vec<Word>,
    pub(super) disturb_others: bool,
}

/// The base cycles of each orbit that is made of giants, in the order in which to solve them.
pub(super) fn find(
    alphabet: &Alphabet,
    quotient: &Quotient,
    rng: &mut ChaCha8Rng,
    work: &mut Work,
) -> Option<Vec<BaseCycles>> {
    let mut search = CommutatorSearch::new(alphabet, quotient);
    let (start, letters) = (work.spent(), alphabet.letters.len());
    let mut enough = u64::MAX;
    for round in 0usize.. {
        for sample in 0..(4 * letters * letters).clamp(1_000, 100_000) {
            search.try_commutator(round, rng, work)?;
            if round > 1 && sample % (8 + alphabet.layout.len() / 8) == 0 {
                search.try_power(round, rng, work)?;
            }
        }
        // The first words found are seldom the shortest, so the search goes on as long again.
        let spent = work.spent() - start;
        if enough == u64::MAX && search.plan().is_some() {
            enough = (2 * spent).max(LEAST_STEPS);
        }
        if spent >= enough {
            break;
        }
    }
    search.plan()
}

/// A word and the places that it disturbs, less those that can only turn on the spot.
struct Operand {
    word: Word,
    support: Vec<u16>,
    touches: Vec<bool>,
}

struct CommutatorSearch<'a> {
    alphabet: &'a Alphabet,
    quotient: &'a Quotient,
    /// The orbits made of giants.
    orbits: Vec<usize>,
    /// For each place, its index in `orbits`, or their number if it is in none.
    class: Vec<usize>,
    /// One for each letter, itself or its slice; then those that were found.
    operands: Vec<Operand>,
    /// Where in `operands` the shortest word is with a given size of support and orbits touched.
    shapes: BTreeMap<(usize, u64), usize>,
    /// The shortest words for each orbit and set of other orbits disturbed.
    found: BTreeMap<(usize, u8), Vec<Word>>,
}

impl<'a> CommutatorSearch<'a> {
    fn new(alphabet: &'a Alphabet, quotient: &'a Quotient) -> Self {
        let mut orbits: Vec<_> = quotient.giants.iter().map(|c| quotient.orbits.of[c[0]]).collect();
        orbits.dedup();
        let class = |orbit| orbits.binary_search(orbit).unwrap_or(orbits.len());
        let class = quotient.orbits.of.iter().map(class).collect();
        let (operands, shapes, found) = Default::default();
        let mut search = Self { alphabet, quotient, orbits, class, operands, shapes, found };
        search.operands =
            alphabet.all().map(|l| search.operand(vec![l], alphabet.transform(l))).collect();
        alphabet.all().for_each(|letter| search.record(&[letter], alphabet.transform(letter)));
        if search.orbits.len() > MOST_TRACKED_ORBITS && alphabet.letters.len() <= MOST_SLICED {
            let slices: Vec<_> = alphabet.all().map(|letter| search.slice(letter)).collect();
            for (own, slice) in zip(&mut search.operands, slices) {
                if let Some(slice) = slice {
                    *own = slice;
                }
            }
        }
        search
    }

    /// A wide move less the widest move that is a part of it. Short 3-cycles that disturb
    /// no other orbit are made of these.
    fn slice(&self, wide: Letter) -> Option<Operand> {
        let (alphabet, whole) = (self.alphabet, self.alphabet.transform(wide));
        let support = |letter: Letter| &self.operands[usize::from(letter)].support;
        let is_part = |&letter: &Letter| {
            let part = alphabet.transform(letter);
            let agrees = |p: usize| (part.src[p], part.add[p]) == (whole.src[p], whole.add[p]);
            support(letter).len() < support(wide).len()
                && support(letter).iter().all(|&place| agrees(place.into()))
        };
        let part = alphabet.all().filter(is_part).max_by_key(|&letter| support(letter).len())?;
        let word = vec![wide, alphabet.inverse(part)];
        let element = alphabet.product(&word);
        Some(self.operand(word, &element))
    }

    fn operand(&self, word: Word, element: &Transform) -> Operand {
        let orbits = &self.quotient.orbits;
        let touches = |place| !element.fixes(place) && orbits.places[orbits.of[place]].len() > 1;
        let touches: Vec<bool> = (0..element.src.len()).map(touches).collect();
        let support = (0..touches.len()).filter(|&p| touches[p]).map(|p| p as u16).collect();
        Operand { word, support, touches }
    }

    /// A letter, or a found operand that tends to move little.
    fn pick(&self, rng: &mut ChaCha8Rng) -> &Operand {
        let letters = self.alphabet.letters.len();
        if self.operands.len() == letters || rng.random_bool(0.4) {
            return &self.operands[rng.random_range(0..letters)];
        }
        let mut draw = || &self.operands[rng.random_range(letters..self.operands.len())];
        std::cmp::min_by_key(draw(), draw(), |operand| {
            operand.support.len().pow(2) * operand.word.len()
        })
    }

    fn try_commutator(
        &mut self,
        round: usize,
        rng: &mut ChaCha8Rng,
        work: &mut Work,
    ) -> Option<()> {
        let alphabet = self.alphabet;
        let (a, b) = (self.pick(rng), self.pick(rng));
        let by = alphabet.random_word(rng.random_range(0..=2 + round.min(40) / 2), rng);
        work.spend(a.support.len() * (by.len() + 2) + self.orbits.len() + 128)?;
        let mut shared = vec![0; self.orbits.len() + 1];
        for &place in &a.support {
            let onward =
                |at: u16, &l: &u16| alphabet.transform(alphabet.inverse(l)).src[usize::from(at)];
            let place = usize::from(by.iter().fold(place, onward));
            shared[self.class[place]] += usize::from(b.touches[place]);
        }
        let (total, length) =
            (shared.iter().sum::<usize>(), 2 * (a.word.len() + 2 * by.len() + b.word.len()));
        let is_base = shared[self.orbits.len()] == 0
            && (0..self.orbits.len()).any(|orbit| {
                shared[orbit] == 1
                    && self.key(orbit, &shared).is_some_and(|k| self.wants(k, length))
            });
        let is_operand = round > 1 && total > 0 && 3 * total <= a.support.len() + b.support.len();
        if length <= LONGEST_WORD
            && (is_base || is_operand && rng.random_ratio(1, 8 + length as u32))
        {
            let word = alphabet.commutator(&alphabet.conjugate(&a.word, &by), &b.word);
            work.spend((word.len() + 16) * alphabet.layout.len())?;
            let element = alphabet.product(&word);
            self.record(&word, &element);
            if round > 1 {
                self.adopt(word, &element);
            }
        }
        Some(())
    }

    /// Raises a random word to the powers that leave only its cycles of one kind.
    fn try_power(&mut self, round: usize, rng: &mut ChaCha8Rng, work: &mut Work) -> Option<()> {
        let (alphabet, layout) = (self.alphabet, &self.alphabet.layout);
        let word = alphabet.random_word(rng.random_range(1..=4 + round.min(20)), rng);
        work.spend((word.len() + 16) * layout.len())?;
        let element = alphabet.product(&word);
        let order = element.order(layout).unwrap_or(1);
        for exponent in
            [2, 3, 5].into_iter().filter(|&p| order.is_multiple_of(p)).map(|p| order / p)
        {
            if exponent <= (LONGEST_WORD / word.len().max(1)) as u64 {
                work.spend(32 * layout.len() + 8 * exponent as usize * word.len())?;
                let word = alphabet.join(&vec![&word[..]; exponent as usize]);
                let power = element.power(exponent as i64, layout);
                self.record(&word, &power);
                self.adopt(word, &power);
            }
        }
        Some(())
    }

    /// Keeps a word as an operand unless one of its shape, or a smaller one, is as short.
    fn adopt(&mut self, word: Word, element: &Transform) {
        let operand = self.operand(word, element);
        let bit = |&place: &u16| 1u64 << (self.class[usize::from(place)] % 64);
        let (size, touched) =
            (operand.support.len(), operand.support.iter().map(bit).fold(0, |a, b| a | b));
        let is_better = |(shape, &at): (&(usize, u64), &usize)| {
            shape.1 == touched && self.operands[at].word.len() <= operand.word.len()
        };
        if size == 0 || self.shapes.range(..=(size, touched)).any(is_better) {
            return;
        }
        match self.shapes.get(&(size, touched)) {
            Some(&at) => self.operands[at] = operand,
            None if self.shapes.len() < 1_000 => {
                self.shapes.insert((size, touched), self.operands.len());
                self.operands.push(operand);
            }
            None => {}
        }
    }

    /// Keeps a word as a base cycle of each orbit in which it is a 3-cycle.
    fn record(&mut self, word: &[u16], element: &Transform) {
        let mut moved = vec![Vec::new(); self.orbits.len() + 1];
        for place in (0..element.src.len()).filter(|&place| !element.fixes(place)) {
            moved[self.class[place]].push(place);
        }
        let counts: Vec<_> = moved.iter().map(Vec::len).collect();
        for (orbit, places) in moved[..self.orbits.len()].iter().enumerate() {
            let is_cycle =
                places.len() == 3 && places.iter().all(|&p| usize::from(element.src[p]) != p);
            if let Some(key) = is_cycle.then(|| self.key(orbit, &counts)).flatten()
                && self.wants(key, word.len())
                && self.quotient.project(element).is_identity()
            {
                let words = self.found.entry(key).or_default();
                if !words.iter().any(|known| known == word) {
                    words.insert(words.partition_point(|w| w.len() <= word.len()), word.to_vec());
                    words.truncate(WORDS_KEPT);
                }
            }
        }
    }

    fn key(&self, orbit: usize, counts: &[usize]) -> Option<(usize, u8)> {
        let mut others =
            (0..self.orbits.len()).filter(|&other| other != orbit && counts[other] > 0);
        if self.orbits.len() > MOST_TRACKED_ORBITS {
            return others.next().is_none().then_some((orbit, 0));
        }
        Some((orbit, others.fold(0, |mask, other| mask | 1 << other)))
    }

    fn wants(&self, key: (usize, u8), length: usize) -> bool {
        let words = self.found.get(&key).map_or(&[][..], Vec::as_slice);
        words.get(WORDS_KEPT - 1).is_none_or(|worst| length < worst.len())
            && words.first().is_none_or(|best| length <= best.len() + 4)
    }

    /// From the last orbit back: each time the one with the shortest words that spoil only later
    /// orbits.
    fn plan(&self) -> Option<Vec<BaseCycles>> {
        let (mut left, mut later): (Vec<_>, u8) = ((0..self.orbits.len()).collect(), 0);
        let mut plan = Vec::new();
        while !left.is_empty() {
            let usable = |orbit| {
                self.found
                    .range((orbit, 0)..=(orbit, later))
                    .filter(move |(k, _)| k.1 & !later == 0)
            };
            let shortest = |at: usize| Some((usable(left[at]).map(|(_, w)| w[0].len()).min()?, at));
            let orbit = left.remove((0..left.len()).filter_map(shortest).min()?.1);
            plan.push(BaseCycles {
                orbit: self.orbits[orbit],
                words: usable(orbit).flat_map(|(_, words)| words.clone()).collect(),
                disturb_others: usable(orbit).any(|(key, _)| key.1 != 0),
            });
            later |= 1u8.checked_shl(orbit as u32).unwrap_or(0);
        }
        plan.reverse();
        Some(plan)
    }
}
