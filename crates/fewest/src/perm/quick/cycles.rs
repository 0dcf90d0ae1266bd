//! Solving an orbit three pieces at a time.
//!
//! Every 3-cycle of the orbit gets a word by conjugating the seeds. Each one that is needed is
//! inserted at the point of the solution where it adds the fewest letters.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::alphabet::{Alphabet, Letter, Word};
use super::seeds::Seeds;
use crate::perm::group::{Budget, subtract};
use crate::perm::transform::{Transform, add_twists, negate_twist};

/// The most entries in the table of one orbit, which has (places × twists)³ ÷ twists.
const MOST_ENTRIES: usize = 1 << 24;
const INSERTION_POINTS: usize = 200;
/// How many of the cheapest insertions are tried for what they cancel.
const TRIED: usize = 48;
const CONTEXT: usize = 8;
const UNSEEN: u16 = u16::MAX;

/// A place of the orbit, by its index there, and a twist.
type Token = (u16, u8);
/// A piece goes from each token to the next, and from the last to the first.
type Cycle = [Token; 3];
/// For each place of the orbit, where its piece goes and the twist that it gains.
type Motion = Vec<Token>;

pub(super) struct Cycles {
    pub(super) disturb_others: bool,
    places: Vec<usize>,
    twists: u8,
    motions: Vec<Motion>,
    /// For each cycle, the length of its word and the letter that conjugates a shorter one to it.
    table: Vec<(u16, Letter)>,
    seeds: FxHashMap<usize, Word>,
}

impl Cycles {
    pub(super) fn fits(places: usize, twists: u8) -> bool {
        (places as u64).pow(3) * u64::from(twists).pow(2) <= MOST_ENTRIES as u64
    }

    pub(super) fn new(
        alphabet: &Alphabet,
        places: &[usize],
        seeds: &Seeds,
        budget: &mut Budget,
    ) -> Option<Self> {
        let twists = alphabet.layout.twists[places[0]];
        let size = places.len().pow(3) * usize::from(twists).pow(2);
        budget.hold(8 * size)?;
        let mut this = Self {
            disturb_others: seeds.disturb_others,
            places: places.to_vec(),
            twists,
            motions: Vec::new(),
            table: vec![(UNSEEN, 0); size],
            seeds: FxHashMap::default(),
        };
        this.motions = alphabet.all().map(|l| this.motion(alphabet.transform(l))).collect();
        let by_length = this.sow(alphabet, &seeds.words)?;
        this.spread(by_length, budget)?;
        Some(this)
    }

    /// Enters the seeds, their inverses and their rotations; returns the cycles by word length.
    fn sow(&mut self, alphabet: &Alphabet, words: &[Word]) -> Option<Vec<Vec<Cycle>>> {
        let mut by_length = vec![Vec::new(); words.iter().map(Vec::len).max()? + 1];
        for mut word in words.iter().flat_map(|word| [word.clone(), alphabet.undo(word)]) {
            let follow = |token| word.iter().fold(token, |t, &letter| self.carry(t, letter));
            let first = (0..self.places.len() as u16).map(|p| (p, 0)).find(|&t| follow(t) != t)?;
            let mut cycle = [first, follow(first), follow(follow(first))];
            for _ in 0..word.len().min(16) {
                let index = self.index(cycle);
                if word.len() < usize::from(self.table[index].0) {
                    self.table[index] = (word.len() as u16, Letter::MAX);
                    self.seeds.insert(index, word.clone());
                    by_length[word.len()].push(cycle);
                }
                cycle = self.conjugate(cycle, word[0]);
                word.rotate_left(1);
            }
        }
        Some(by_length)
    }

    /// Breadth-first search by conjugation, which adds two letters.
    fn spread(&mut self, mut by_length: Vec<Vec<Cycle>>, budget: &mut Budget) -> Option<()> {
        let acts = |motion: &Motion| motion.iter().zip(0..).any(|(&to, from)| to != (from, 0));
        let letters = (0..).zip(&self.motions).filter(|(_, motion)| acts(motion));
        let letters: Vec<Letter> = letters.map(|(letter, _)| letter).collect();
        let mut length = 0;
        while length < by_length.len().min(usize::from(UNSEEN) - 2) {
            for cycle in std::mem::take(&mut by_length[length]) {
                budget.spend(8 * letters.len())?;
                for &letter in &letters {
                    let next = self.conjugate(cycle, letter);
                    let index = self.index(next);
                    if length + 2 < usize::from(self.table[index].0) {
                        self.table[index] = (length as u16 + 2, letter);
                        by_length.resize(by_length.len().max(length + 3), Vec::new());
                        by_length[length + 2].push(next);
                    }
                }
            }
            length += 1;
        }
        Some(())
    }

    /// Adds to `word` what makes it do `rest` to this orbit as well. `rest` must be even in each
    /// cell, with twists that add up to nothing.
    pub(super) fn solve(
        &self,
        alphabet: &Alphabet,
        word: &mut Word,
        rest: &Transform,
        rng: &mut ChaCha8Rng,
        budget: &mut Budget,
    ) -> Option<()> {
        let mut rest = self.motion(rest);
        while rest.iter().zip(0..).any(|(&to, from)| to != (from, 0)) {
            let mut useful = self.useful(&rest);
            useful.shuffle(rng);
            useful.truncate(4 * self.places.len());
            let cycle = self.insert_best(alphabet, word, &useful, budget)?;
            let before = cycle.map(|(place, _)| rest[usize::from(place)]);
            for (at, (to, twist)) in before.into_iter().enumerate() {
                let (from, next) = (cycle[at], cycle[(at + 1) % 3]);
                let gained = subtract(next.1, from.1, self.twists);
                rest[usize::from(next.0)] = (to, subtract(twist, gained, self.twists));
            }
        }
        Some(())
    }

    /// The cycles that solve two pieces; failing that one; failing that, that stir twisted ones.
    fn useful(&self, rest: &Motion) -> Vec<Cycle> {
        let onward = |(place, twist): Token| {
            let (to, gain) = rest[usize::from(place)];
            (to, add_twists(twist, gain, self.twists))
        };
        let everywhere = (0..rest.len() as u16).map(|place| (place, 0));
        let unsolved: Vec<Token> = everywhere.clone().filter(|&a| onward(a) != a).collect();
        let twisted = |place: u16| (0..self.twists).map(move |twist| (place, twist));
        let exists = |&[a, b, c]: &Cycle| {
            a.0 != b.0 && b.0 != c.0 && c.0 != a.0 && self.table[self.index([a, b, c])].0 != UNSEEN
        };
        let with_third = |a: Token, b: Token, thirds: &[Token]| -> Vec<Cycle> {
            thirds.iter().flat_map(|c| twisted(c.0)).map(|c| [a, b, c]).filter(exists).collect()
        };
        let two = unsolved.iter().map(|&a| [a, onward(a), onward(onward(a))]);
        let mut cycles: Vec<Cycle> = two.filter(exists).collect();
        if cycles.is_empty() {
            cycles = unsolved.iter().flat_map(|&a| with_third(a, onward(a), &unsolved)).collect();
        }
        for thirds in [unsolved.clone(), everywhere.collect()] {
            if cycles.is_empty() {
                let seconds = unsolved.iter().flat_map(|b| twisted(b.0));
                cycles = seconds.flat_map(|b| with_third(unsolved[0], b, &thirds)).collect();
            }
        }
        cycles
    }

    /// Inserts into `word` what has the effect of one of `cycles` at its end, and says which.
    fn insert_best(
        &self,
        alphabet: &Alphabet,
        word: &mut Word,
        cycles: &[Cycle],
        budget: &mut Budget,
    ) -> Option<Cycle> {
        let (mut moved, mut options, mut least) = (cycles.to_vec(), Vec::new(), UNSEEN - 2);
        for at in (0..=word.len()).rev().take(INSERTION_POINTS) {
            budget.spend(12 * cycles.len())?;
            for (which, cycle) in moved.iter_mut().enumerate() {
                let length = self.table[self.index(*cycle)].0;
                if length <= least + 2 {
                    least = least.min(length);
                    options.push((length, which, at, *cycle));
                }
                if at > 0 {
                    *cycle = self.conjugate(*cycle, alphabet.inverse(word[at - 1]));
                }
            }
        }
        options.sort_unstable();
        let trial = |&(_, which, at, cycle): &(u16, usize, usize, Cycle)| {
            let around = at.saturating_sub(CONTEXT)..word.len().min(at + CONTEXT);
            let (before, after) = (&word[around.start..at], &word[at..around.end]);
            let joined = alphabet.join(&[before, &self.word(alphabet, cycle), after]);
            let added = i128::from(alphabet.cost(&joined))
                - i128::from(alphabet.cost(&word[around.clone()]));
            (added, which, around, joined)
        };
        let (_, which, around, joined) =
            options.iter().take(TRIED).map(trial).min_by_key(|t| t.0)?;
        budget.spend(TRIED * (16 * joined.len() + 128))?;
        word.splice(around, joined);
        Some(cycles[which])
    }

    fn word(&self, alphabet: &Alphabet, mut cycle: Cycle) -> Word {
        let mut setup = Vec::new();
        while let (_, letter @ ..Letter::MAX) = self.table[self.index(cycle)] {
            setup.push(alphabet.inverse(letter));
            cycle = self.conjugate(cycle, alphabet.inverse(letter));
        }
        [&setup[..], &self.seeds[&self.index(cycle)], &alphabet.undo(&setup)].concat()
    }

    fn motion(&self, element: &Transform) -> Motion {
        let mut motion = vec![(0, 0); self.places.len()];
        for (to, &place) in self.places.iter().enumerate() {
            let from = self.places.partition_point(|&p| p < usize::from(element.src[place]));
            motion[from] = (to as u16, element.add[place]);
        }
        motion
    }

    #[inline]
    fn carry(&self, (place, twist): Token, letter: Letter) -> Token {
        let (to, gain) = self.motions[usize::from(letter)][usize::from(place)];
        (to, add_twists(twist, gain, self.twists))
    }

    #[inline]
    fn conjugate(&self, [a, b, c]: Cycle, letter: Letter) -> Cycle {
        [self.carry(a, letter), self.carry(b, letter), self.carry(c, letter)]
    }

    /// The same for all ways of writing one cycle.
    #[inline]
    fn index(&self, [a, b, c]: Cycle) -> usize {
        let [a, b, c] = match (a.0 < b.0 && a.0 < c.0, b.0 < c.0) {
            (true, _) => [a, b, c],
            (_, true) => [b, c, a],
            _ => [c, a, b],
        };
        let (places, twists) = (self.places.len(), usize::from(self.twists));
        let base = negate_twist(a.1, self.twists);
        [b, c].iter().fold(usize::from(a.0), |index, &(place, twist)| {
            let twist = usize::from(add_twists(twist, base, self.twists));
            (index * places + usize::from(place)) * twists + twist
        })
    }
}
