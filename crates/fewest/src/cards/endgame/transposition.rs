//! The transposition table: proved results under exact keys, shared by the threads.
//!
//! A record is about a set of hands and one player, and says whether that player has a winning
//! play: at all, above some single, and above some pair. None of that depends on who played last
//! or who has passed, and a play that wins over one rank wins over all lower ranks, so one record
//! answers for dozens of positions. The three players' records share a cache line.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::deal::Class;
use crate::runtime::limits::Watch;
use crate::runtime::pages::{self, Pages};
use crate::runtime::threads::{self, Tickets};

const POLL_EVERY: usize = 1 << 15;
/// The words of one cache line.
const WAYS: usize = 8;
/// A key is scrambled, one to one, within this many bits.
const KEY_BITS: u32 = 50;
/// The low bits of the scrambled key that are stored. The line's place tells the others.
const TAG_BITS: u32 = 39;
const TAG_MASK: u64 = (1 << TAG_BITS) - 1;
/// With fewer lines, two keys could share both a line and a tag.
pub const LEAST_BYTES: usize = 64 << (KEY_BITS - TAG_BITS);

// A word holds, from its low end: the record, the work behind it, whether the landlord's wins in
// it may rest on a guess, the player + 1, the tag.
const RECORD_MASK: u32 = (1 << WORK_SHIFT) - 1;
const WORK_SHIFT: u32 = 18;
const MOST_WORK: u64 = 15;
const WORK: u64 = MOST_WORK << WORK_SHIFT;
const GUESSED: u64 = 1 << 22;
const PLAYER_SHIFT: u32 = 23;
const TAG_SHIFT: u32 = 25;

/// What is proved of one player's plays from one set of hands.
///
/// For singles and then pairs, two fields of four bits: plays of rank below the first have a
/// winning answer, and all plays of rank 15 minus the second, or higher, lose. Then a bit for
/// "some play wins" and one for "none does". Knowing more only ever raises a field.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Record(u32);

impl Record {
    const SOME_PLAY_WINS: u32 = 1 << 16;
    const NO_PLAY_WINS: u32 = 1 << 17;

    pub fn winning(play: Class) -> Self {
        Self(
            Self::SOME_PLAY_WINS
                | match play.group {
                    Class::SINGLES | Class::PAIRS => u32::from(play.rank) << (8 * play.group),
                    Class::BOMBS => 0x0f0f,
                    _ => 0,
                },
        )
    }

    /// No play that beats `last` wins. `None` if a record cannot say so.
    pub fn losing(last: Class) -> Option<Self> {
        match last.group {
            Class::SINGLES | Class::PAIRS => {
                Some(Self(u32::from(15 - last.rank) << (8 * last.group + 4)))
            }
            _ => last.is_lead().then_some(Self(Self::NO_PLAY_WINS | 0xf0f0)),
        }
    }

    /// Whether there is a winning play that beats `last`.
    #[inline(always)]
    pub fn has_winner(self, last: Class) -> Option<bool> {
        let (yes, no) = if last.group <= Class::PAIRS {
            (
                u32::from(last.rank) < self.0 >> (8 * last.group) & 15,
                last.rank >= self.hopeless_from(last.group),
            )
        } else {
            (last.is_lead() && self.0 & Self::SOME_PLAY_WINS != 0, self.0 & Self::NO_PLAY_WINS != 0)
        };
        (yes | no).then_some(yes)
    }

    /// Every single, or every pair, above this rank loses.
    #[inline(always)]
    pub fn hopeless_from(self, group: u8) -> u8 {
        15 - (self.0 >> (8 * group + 4) & 15) as u8
    }

    /// Whether a play of this class over `last` loses.
    #[inline(always)]
    pub fn refutes(self, play: Class, last: Class) -> bool {
        self.has_winner(last) == Some(false)
            || play.group <= Class::PAIRS && play.rank > self.hopeless_from(play.group)
    }

    /// Only what it says of winning plays, or only what it says of losing ones.
    #[inline(always)]
    pub fn only(self, winning: bool) -> Self {
        Self(
            self.0
                & if winning { Self::SOME_PLAY_WINS | 0x0f0f } else { Self::NO_PLAY_WINS | 0xf0f0 },
        )
    }

    #[inline(always)]
    pub fn merged(self, other: Self) -> Self {
        let greater = |mask: u32| (self.0 & mask).max(other.0 & mask);
        Self(
            greater(0xf)
                | greater(0xf0)
                | greater(0xf00)
                | greater(0xf000)
                | (self.0 | other.0) & 3 << 16,
        )
    }
}

type Line = [AtomicU64; WAYS];

/// The memory of a table.
pub struct Store {
    words: Pages<u64>,
    /// Whether some record may rest on a guess.
    has_guesses: bool,
}

impl Store {
    pub fn new(bytes: usize) -> Option<Self> {
        Pages::zeroed(bytes.max(LEAST_BYTES) / 64 * WAYS)
            .map(|words| Self { words, has_guesses: false })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    /// A table for proofs. `None` if the time is up before the guesses are forgotten.
    pub fn table(&mut self, watch: &Watch) -> Option<Table<'_>> {
        self.forget_guesses(watch)?;
        Some(self.lines(false))
    }

    /// `None` if the time is up first.
    pub fn forget_guesses(&mut self, watch: &Watch) -> Option<()> {
        if self.has_guesses {
            self.hints().for_each_line(watch, |_, line| {
                for place in line {
                    let word = place.load(Relaxed);
                    let guesses = Record(RECORD_MASK).only(word >> PLAYER_SHIFT & 3 == 1);
                    if word & GUESSED != 0 {
                        // Without its work, it is the first to give way.
                        place.store(word & !(GUESSED | WORK | u64::from(guesses.0)), Relaxed);
                    }
                }
            })?;
            self.has_guesses = false;
        }
        Some(())
    }

    /// A table in which only the peasants' wins are proved: the landlord's may rest on a guess.
    pub fn table_of_guesses(&mut self) -> Table<'_> {
        self.has_guesses = true;
        self.lines(true)
    }

    /// The table as it is, for a reader that only learns from it.
    pub fn hints(&mut self) -> Table<'_> {
        self.lines(self.has_guesses)
    }

    fn lines(&mut self, is_guessing: bool) -> Table<'_> {
        Table { lines: pages::as_atomic(&mut self.words).as_chunks().0, is_guessing }
    }

    /// Moves the records to a larger table, if the system grants one and the time lasts.
    pub fn grow(&mut self, bytes: usize, watch: &Watch) {
        let Some(mut larger) = Self::new(bytes) else { return };
        larger.has_guesses = self.has_guesses;
        let (table, lines) = (larger.hints(), self.words.len() / WAYS);
        let moved = self.hints().for_each_line(watch, |index, line| {
            let least_hash = ((index as u128) << KEY_BITS).div_ceil(lines as u128) as u64;
            for word in line.iter().map(|word| word.load(Relaxed)).take_while(|&word| word != 0) {
                let hash = least_hash + ((word >> TAG_SHIFT).wrapping_sub(least_hash) & TAG_MASK);
                table.put(table.slot_of_hash(hash), word);
            }
        });
        if moved.is_some() {
            *self = larger;
        }
    }
}

/// Where the records of one set of hands go.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    line: usize,
    tag: u64,
}

/// A word is read and written whole, so a race between threads can only lose a record.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    lines: &'a [Line],
    is_guessing: bool,
}

impl Table<'_> {
    /// Also starts to load the line.
    #[inline(always)]
    pub fn slot(&self, key: u64) -> Slot {
        // Odd multipliers and a shift by half the width are each one to one.
        const MASK: u64 = (1 << KEY_BITS) - 1;
        let hash = key.wrapping_mul(0x0002_78dd_e6e5_fd29) & MASK;
        let slot =
            self.slot_of_hash((hash ^ hash >> 25).wrapping_mul(0x0003_1f2b_9d4c_a6e7) & MASK);
        pages::prefetch(self.lines, slot.line);
        slot
    }

    #[inline(always)]
    fn slot_of_hash(&self, hash: u64) -> Slot {
        let line = ((u128::from(hash) * self.lines.len() as u128) >> KEY_BITS) as usize;
        Slot { line, tag: hash & TAG_MASK }
    }

    /// Quicker than [`get`](Self::get), where the answer is mostly no.
    #[inline(always)]
    pub fn has(&self, slot: Slot) -> bool {
        let words = self.lines[slot.line].iter();
        words.fold(false, |has, word| has | (word.load(Relaxed) >> TAG_SHIFT == slot.tag))
    }

    /// The record of each player.
    #[inline(always)]
    pub fn get(&self, slot: Slot) -> [Record; 3] {
        // An empty word, or one with another tag, lands in the spare first place.
        let mut found = [Record::default(); 4];
        for word in &self.lines[slot.line] {
            let word = word.load(Relaxed);
            let place = if word >> TAG_SHIFT == slot.tag { word >> PLAYER_SHIFT & 3 } else { 0 };
            found[place as usize] = Record(word as u32 & RECORD_MASK);
        }
        [found[1], found[2], found[3]]
    }

    /// Calls `visit` with each line and its place, on several threads if the table is large.
    /// `None` if the time is up first.
    fn for_each_line(&self, watch: &Watch, visit: impl Fn(usize, &Line) + Sync) -> Option<()> {
        let parts = self.lines.len().div_ceil(POLL_EVERY);
        let tickets = Tickets::new(parts);
        let finished = threads::run(watch.limits.threads().min(parts), |_| {
            while let Some(part) = tickets.take() {
                (part == 0 || !watch.expired()).then_some(())?;
                let lines = self.lines.iter().enumerate().skip(part * POLL_EVERY);
                lines.take(POLL_EVERY).for_each(|(index, line)| visit(index, line));
            }
            Some(())
        });
        finished.into_iter().collect()
    }

    /// `nodes` is what the proof cost; the cheapest record of a full line gives way.
    #[inline]
    pub fn add(&self, slot: Slot, player: u8, record: Record, nodes: u64) {
        let work = u64::from((nodes + 1).ilog2()).min(MOST_WORK);
        let is_guessed = self.is_guessing && record.only(player == 0) != Record::default();
        let guessed = if is_guessed { GUESSED } else { 0 };
        let owner = slot.tag << TAG_SHIFT | u64::from(player + 1) << PLAYER_SHIFT;
        self.put(slot, owner | guessed | work << WORK_SHIFT | u64::from(record.0));
    }

    #[inline]
    fn put(&self, slot: Slot, new: u64) {
        let line = &self.lines[slot.line];
        let (mut victim, mut least_work) = (&line[0], u64::MAX);
        for word in line {
            let old = word.load(Relaxed);
            if old == 0 {
                return word.store(new, Relaxed);
            }
            if (old ^ new) >> PLAYER_SHIFT == 0 {
                let record = Record(old as u32).merged(Record(new as u32));
                let work = (old & WORK).max(new & WORK) | (old | new) & GUESSED;
                return word.store(
                    new >> PLAYER_SHIFT << PLAYER_SHIFT | work | u64::from(record.0),
                    Relaxed,
                );
            }
            if old & WORK < least_work {
                (victim, least_work) = (word, old & WORK);
            }
        }
        victim.store(new, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_survive_growth_and_answer_for_their_own_key_only() {
        let single = |rank| Class { group: Class::SINGLES, rank };
        let key = |index: u64| index * 0x1f_3b45_9a71 % (1 << 49);
        let mut store = Store::new(0).unwrap();
        let table = store.hints();
        for index in 0..1000 {
            table.add(table.slot(key(index)), 1, Record::winning(single(4)), 1);
            table.add(table.slot(key(index)), 1, Record::losing(single(6)).unwrap(), 1);
        }
        store.grow(LEAST_BYTES * 7 / 3, &crate::Limits::default().watch());
        let table = store.hints();
        for index in 0..2000 {
            let records = table.get(table.slot(key(index)));
            let answers = [3, 4, 5, 6].map(|rank| records[1].has_winner(single(rank)));
            let wanted =
                if index < 1000 { [Some(true), None, None, Some(false)] } else { [None; 4] };
            assert_eq!((answers, records[0].has_winner(single(3))), (wanted, None));
        }
    }

    #[test]
    fn only_the_landlords_guessed_wins_are_forgotten() {
        let (limits, mut store) = (crate::Limits::default(), Store::new(0).unwrap());
        let watch = &limits.watch();
        let (wins, loses) =
            (Record::winning(Class::default()), Record::losing(Class::LEAD).unwrap());
        for (first, is_guessing) in [(0, false), (2, true)] {
            let table = if is_guessing { store.table_of_guesses() } else { store.hints() };
            for (key, record) in [(first, wins), (first + 1, loses)] {
                (0..3).for_each(|player| table.add(table.slot(key), player, record, 1));
            }
        }
        store.grow(2 * LEAST_BYTES, watch);
        let table = store.table(watch).unwrap();
        let found =
            [0, 1, 2, 3].map(|key| table.get(table.slot(key)).map(|r| r.has_winner(Class::LEAD)));
        let (yes, no) = (Some(true), Some(false));
        assert_eq!(found, [[yes; 3], [no; 3], [None, yes, yes], [no, None, None]]);
    }
}
