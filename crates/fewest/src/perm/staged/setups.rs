//! A word for every 3-cycle of an orbit: a base cycle between setup moves and their undoing.

use rustc_hash::FxHashMap;

use super::alphabet::{Alphabet, Letter, Word};
use crate::perm::space::transform::{Transform, add_twists, subtract};
use crate::runtime::work::Work;

/// 32 MB at four bytes each.
const MOST_ENTRIES: u64 = 1 << 23;
const UNSEEN: u16 = u16::MAX;
/// In place of a conjugating letter: the word is one of the base cycles.
const BASE: Letter = Letter::MAX;

/// A place of the orbit, by its index there, and a twist.
pub(super) type Sticker = (u16, u8);
/// A piece goes from each sticker to the next, and from the last to the first.
pub(super) type ThreeCycle = [Sticker; 3];
/// For each place of the orbit, where its piece goes and the twist that it gains.
pub(super) type Motion = Vec<Sticker>;

pub(super) struct Setups {
    places: Vec<usize>,
    pub(super) twists: u8,
    motions: Vec<Motion>,
    /// For each cycle, the length of its word and the letter that conjugates a shorter one to it.
    table: Vec<(u16, Letter)>,
    bases: FxHashMap<usize, Word>,
    /// Empty unless the orbit is too large for an entry for each cycle. Then there is one for
    /// each pair of stickers, and this is the third that comes with them when the first has no twist.
    thirds: Vec<Sticker>,
}

impl Setups {
    pub(super) fn fits(places: usize, twists: u8) -> bool {
        (places as u64).pow(2) * u64::from(twists) <= MOST_ENTRIES
    }

    pub(super) fn new(
        alphabet: &Alphabet,
        places: &[usize],
        bases: &[Word],
        work: &mut Work,
    ) -> Option<Self> {
        let twists = alphabet.layout.twists[places[0]];
        let stickers = places.len() * usize::from(twists);
        let pairs = places.len() * stickers;
        let by_pairs =
            pairs as u64 * stickers as u64 > MOST_ENTRIES || !work.has_room(8 * pairs * stickers);
        let size = if by_pairs { pairs } else { pairs * stickers };
        // The search's queue, which takes as much again, is gone before the next orbit's turn.
        work.hold(if by_pairs { 8 * size } else { 4 * size })?;
        let mut this = Self {
            places: places.to_vec(),
            twists,
            motions: Vec::new(),
            table: vec![(UNSEEN, 0); size],
            bases: FxHashMap::default(),
            thirds: vec![(0, 0); if by_pairs { size } else { 0 }],
        };
        this.motions = alphabet.all().map(|l| this.motion(alphabet.transform(l))).collect();
        let mut by_length = Vec::new();
        for word in bases.iter().flat_map(|word| [word.clone(), alphabet.undo(word)]) {
            this.enter_base(word, &mut by_length)?;
        }
        this.spread(by_length, work)?;
        Some(this)
    }

    pub(super) fn is_by_pairs(&self) -> bool {
        !self.thirds.is_empty()
    }

    /// Enters a base cycle and the rotations of its word.
    fn enter_base(&mut self, mut word: Word, by_length: &mut Vec<Vec<ThreeCycle>>) -> Option<()> {
        let follow = |sticker| word.iter().fold(sticker, |t, &letter| self.carry(t, letter));
        let first = (0..self.places.len() as u16).map(|p| (p, 0)).find(|&t| follow(t) != t)?;
        let mut cycle = [first, follow(first), follow(follow(first))];
        for _ in 0..word.len().min(16) {
            for turned in rotations(cycle) {
                if self.enter(turned, word.len(), BASE, by_length) {
                    self.bases.insert(self.index(turned), word.clone());
                }
            }
            cycle = self.conjugate(cycle, word[0]);
            word.rotate_left(1);
        }
        Some(())
    }

    /// Breadth-first search by conjugation, which adds two letters.
    fn spread(&mut self, mut by_length: Vec<Vec<ThreeCycle>>, work: &mut Work) -> Option<()> {
        let letters = (0..).zip(&self.motions).filter(|(_, motion)| !is_still(motion));
        let letters: Vec<Letter> = letters.map(|(letter, _)| letter).collect();
        let mut length = 0;
        while length < by_length.len().min(usize::from(UNSEEN) - 2) {
            for cycle in std::mem::take(&mut by_length[length]) {
                work.spend(8 * letters.len())?;
                // A shorter word may have taken this entry since.
                if usize::from(self.table[self.index(cycle)].0) == length {
                    for &letter in &letters {
                        self.enter(
                            self.conjugate(cycle, letter),
                            length + 2,
                            letter,
                            &mut by_length,
                        );
                    }
                }
            }
            length += 1;
        }
        Some(())
    }

    /// Says whether this is the shortest word yet for the cycle's entry.
    #[inline]
    fn enter(
        &mut self,
        cycle: ThreeCycle,
        length: usize,
        letter: Letter,
        by_length: &mut Vec<Vec<ThreeCycle>>,
    ) -> bool {
        let index = self.index(cycle);
        if length >= usize::from(self.table[index].0) {
            return false;
        }
        self.table[index] = (length as u16, letter);
        if let Some(third) = self.thirds.get_mut(index) {
            *third = (cycle[2].0, subtract(cycle[2].1, cycle[0].1, self.twists));
        }
        by_length.resize(by_length.len().max(length + 1), Vec::new());
        by_length[length].push(cycle);
        true
    }

    /// The length of the word for a cycle, if the group has that cycle.
    #[inline]
    pub(super) fn length(&self, cycle: ThreeCycle) -> Option<usize> {
        if self.is_by_pairs() {
            return self.detour(cycle).map(|detour| detour.0);
        }
        self.entered_length(cycle)
    }

    pub(super) fn word(&self, alphabet: &Alphabet, cycle: ThreeCycle) -> Option<Word> {
        if !self.is_by_pairs() {
            return Some(self.entered_word(alphabet, cycle));
        }
        let (_, near, fetch) = self.detour(cycle)?;
        let fetch = fetch.map_or(Vec::new(), |fetch| self.entered_word(alphabet, fetch));
        Some([alphabet.undo(&fetch), self.entered_word(alphabet, near), fetch].concat())
    }

    /// A length, an entered cycle that shares two stickers with `cycle`, and one that takes its
    /// third sticker to the right one, if that is needed.
    fn detour(&self, cycle: ThreeCycle) -> Option<(usize, ThreeCycle, Option<ThreeCycle>)> {
        let complete = |a: Sticker, b: Sticker| {
            let (place, twist) = self.thirds[self.index([a, b, b])];
            [a, b, (place, add_twists(twist, a.1, self.twists))]
        };
        let through = |[a, b, c]: ThreeCycle| {
            let near = complete(a, b);
            let length = self.entered_length(near)?;
            if near[2] == c {
                return Some((length, near, None));
            }
            let fetch = complete(near[2], c);
            let length = length + 2 * self.entered_length(fetch)?;
            (fetch[2].0 != a.0 && fetch[2].0 != b.0).then_some((length, near, Some(fetch)))
        };
        rotations(cycle).into_iter().filter_map(through).min_by_key(|detour| detour.0)
    }

    #[inline]
    fn entered_length(&self, cycle: ThreeCycle) -> Option<usize> {
        Some(self.table[self.index(cycle)].0).filter(|&length| length != UNSEEN).map(usize::from)
    }

    fn entered_word(&self, alphabet: &Alphabet, mut cycle: ThreeCycle) -> Word {
        let mut setup = Vec::new();
        while let (_, letter) = self.table[self.index(cycle)]
            && letter != BASE
        {
            setup.push(alphabet.inverse(letter));
            cycle = self.conjugate(cycle, alphabet.inverse(letter));
        }
        [&setup[..], &self.bases[&self.index(cycle)], &alphabet.undo(&setup)].concat()
    }

    /// What an element of the group does to this orbit.
    pub(super) fn motion(&self, element: &Transform) -> Motion {
        let mut motion = vec![(0, 0); self.places.len()];
        for (to, &place) in self.places.iter().enumerate() {
            let from = self.places.partition_point(|&p| p < usize::from(element.src[place]));
            motion[from] = (to as u16, element.add[place]);
        }
        motion
    }

    #[inline]
    fn carry(&self, (place, twist): Sticker, letter: Letter) -> Sticker {
        let (to, gain) = self.motions[usize::from(letter)][usize::from(place)];
        (to, add_twists(twist, gain, self.twists))
    }

    #[inline]
    pub(super) fn conjugate(&self, [a, b, c]: ThreeCycle, letter: Letter) -> ThreeCycle {
        [self.carry(a, letter), self.carry(b, letter), self.carry(c, letter)]
    }

    /// A common twist of the stickers makes no difference, nor, in a full table, which is first.
    #[inline]
    fn index(&self, [a, b, c]: ThreeCycle) -> usize {
        let extend = |index: usize, first: Sticker, (place, twist): Sticker| {
            let twist = usize::from(subtract(twist, first.1, self.twists));
            (index * self.places.len() + usize::from(place)) * usize::from(self.twists) + twist
        };
        if self.is_by_pairs() {
            return extend(a.0.into(), a, b);
        }
        let [a, b, c] = match (a.0 < b.0 && a.0 < c.0, b.0 < c.0) {
            (true, _) => [a, b, c],
            (_, true) => [b, c, a],
            _ => [c, a, b],
        };
        extend(extend(a.0.into(), a, b), a, c)
    }
}

pub(super) fn is_still(motion: &Motion) -> bool {
    motion.iter().zip(0..).all(|(&to, from)| to == (from, 0))
}

fn rotations([a, b, c]: ThreeCycle) -> [ThreeCycle; 3] {
    [[a, b, c], [b, c, a], [c, a, b]]
}
