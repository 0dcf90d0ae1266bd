//! Every sub-hand of a player's cards, numbered, with its plays and what the search asks of it.

use super::deal::{Class, Groups};
use super::network;
use super::static_win::Division;
use super::tally::Tally;
use crate::cards::generate::run_starts;
use crate::cards::hand::{RANKS, SMALL_JOKER, ranks_in};
use crate::cards::{Hand, Kind, Play, Rules};
use crate::runtime::limits::Watch;

/// Groups from this one on share a place in [`Subhand::tops`].
const LAST_TOP: u8 = 11;
pub const JOKERS: u16 = 3 << SMALL_JOKER;
const POLL_EVERY: usize = 1 << 14;

/// A play out of some sub-hand.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The number of the sub-hand that is left.
    pub rest: u32,
    /// Its place in the list of the player's plays.
    pub play: u16,
    pub class: Class,
}

/// What the search reads of a sub-hand: one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Subhand {
    /// Its steps are its plays but for singles and pairs, with the bombs last.
    pub first_step: u32,
    pub steps: u16,
    /// So many at the start waste a kicker, but only under the handicap.
    pub wasteful: u8,
    pub bombs: u8,
    pub cards: u8,
    /// The fewest plays that empty it.
    pub fewest: u8,
    /// Its class if it is one play, or else [`Class::LEAD`].
    pub whole: Class,
    /// The ranks held at least once, twice, three times and four times.
    pub held: [u16; 4],
    /// The ranks that are in none of its chains. With wild cards none count, which turns dominance
    /// off.
    pub loose: u16,
    /// For each group, a rank that it can answer no play at or above.
    tops: [u8; LAST_TOP as usize + 1],
    /// Any division of it has at least as many singles below each rank as this set has.
    pub stranded: u16,
    /// The same for singles and pairs together.
    pub small: u16,
    pub division: Division,
    /// Filled in only when a network is made.
    pub features: network::Features,
}

impl Subhand {
    /// False only if it holds no answer to a play of this class.
    #[inline(always)]
    pub fn may_answer(&self, class: Class) -> bool {
        self.tops[usize::from(class.group.min(LAST_TOP))] > class.rank
    }

    /// The ranks held exactly once (`width` 0) or twice (1).
    #[inline(always)]
    pub fn exactly(&self, width: usize) -> u16 {
        self.held[width] & !self.held[width + 1]
    }

    /// Those of them that are in no chain and no rocket. The hand would be no worse with higher
    /// cards in their place.
    #[inline(always)]
    pub fn plain(&self, width: usize) -> u16 {
        self.exactly(width) & self.loose & self.outside_rocket()
    }

    /// The ranks from which a single, or a pair, could be traded for a lower plain one without
    /// making the hand any better. The rules on kickers rule out fours, both jokers, and more than
    /// that where there is a plane.
    #[inline(always)]
    pub fn tradable(&self, width: usize) -> u16 {
        let ranks = if self.has_plane() { self.exactly(width) } else { !self.held[3] };
        ranks & self.outside_rocket()
    }

    /// The ranks that would be tradable after gaining a single, or a pair.
    #[inline(always)]
    pub fn receptive(&self, width: usize) -> u16 {
        let full = self.held[if self.has_plane() { 0 } else { 2 - width }];
        let jokers = if self.held[0] & JOKERS == 0 { 0 } else { JOKERS };
        let makes_plane = self.held[1 - width] & (self.held[2] << 1 | self.held[2] >> 1);
        !(full | jokers | makes_plane)
    }

    /// Whether it may hold a chain or a plane.
    #[inline(always)]
    pub fn has_chain(&self) -> bool {
        self.held[0] & !self.loose != 0
    }

    #[inline(always)]
    fn has_plane(&self) -> bool {
        self.held[2] & self.held[2] >> 1 != 0
    }

    #[inline(always)]
    fn outside_rocket(&self) -> u16 {
        if self.held[0] & JOKERS == JOKERS { !JOKERS } else { !0 }
    }
}

/// The ranks that some rank of `from` reaches by going up without meeting one of `walls`.
#[inline(always)]
pub fn reached(from: u16, walls: u16) -> u16 {
    let (seeds, open) = (from << 1 & !walls, !walls);
    (seeds.wrapping_add(open) ^ open | seeds) & open
}

/// One player's cards and all their plays.
pub struct Player {
    pub hand: Hand,
    pub plays: Vec<Play>,
    /// The number of the empty sub-hand. The others follow in mixed radix, a digit for each rank.
    pub first: u32,
    /// What one card of each rank adds to the number of a sub-hand.
    pub strides: [u32; 16],
    /// The place in `plays` of the single, and of the pair, of each rank.
    pub small_plays: [[u16; 16]; 2],
    /// The ranks held at least once, twice, three times and four times.
    pub held: [u16; 4],
}

impl Player {
    pub fn new(hand: Hand, rules: &Rules, first: u32) -> Self {
        let (plays, mut small_plays) = (rules.plays_in(hand), [[0; 16]; 2]);
        for (index, play) in (0..=u16::MAX).zip(&plays).filter(|(_, play)| play.is_small()) {
            small_plays[usize::from(play.kind == Kind::Pair)][usize::from(play.rank)] = index;
        }
        Self { plays, small_plays, ..Self::numbering(hand, first) }
    }

    /// The same without the plays.
    pub fn numbering(hand: Hand, first: u32) -> Self {
        let strides =
            std::array::from_fn(|rank| Self::count_subhands(hand.below(rank as u8)) as u32);
        let held = [1, 2, 3, 4].map(|count| hand.ranks_with(count));
        Self { hand, plays: Vec::new(), first, strides, small_plays: [[0; 16]; 2], held }
    }

    /// In the order of their numbers.
    pub fn subhands(&self) -> impl Iterator<Item = Hand> {
        std::iter::successors(Some(Hand::default()), |&part| {
            let rank = self.hand.minus(part).cards().next()?;
            Some(part.minus(part.below(rank)).plus(Hand::of(rank, 1)))
        })
    }

    /// The ranks of which a single, or a pair, has been played on the way to a sub-hand.
    #[inline(always)]
    pub fn spent(&self, left: &Subhand, width: usize) -> u16 {
        (width..4).fold(0, |ranks, count| ranks | self.held[count] & !left.held[count - width])
    }

    pub fn count_subhands(hand: Hand) -> usize {
        (0..RANKS).map(|rank| usize::from(hand.count(rank)) + 1).product()
    }

    /// How many steps its sub-hands have in all, at most.
    pub fn count_steps(&self) -> u64 {
        let holding = |play: &Play| Self::count_subhands(self.hand.minus(play.cards)) as u64;
        self.plays.iter().filter(|play| !play.is_small()).map(holding).sum()
    }

    pub fn number(&self, part: Hand) -> u32 {
        self.first + part.cards().map(|rank| self.strides[usize::from(rank)]).sum::<u32>()
    }
}

/// A play of the whole hand, on its way to becoming steps.
#[derive(Clone, Copy)]
struct Candidate {
    play: Play,
    index: u16,
    class: Class,
    /// How much it lowers the number of a sub-hand.
    drop: u32,
    /// The ranks that it takes one card of as a kicker, and two.
    kickers: [u16; 2],
}

impl Candidate {
    /// Whether a lower kicker of this width, with none of `walls` in between, would leave a hand
    /// that is at least as good.
    fn wastes_a_kicker(&self, hand: &Subhand, left: &Subhand, width: usize, walls: u16) -> bool {
        let spent = self.kickers[width] & hand.tradable(width);
        spent & reached(left.plain(width) & hand.exactly(width), walls) != 0
    }
}

/// Appends the sub-hands of one player, and their steps.
pub struct Builder<'a> {
    pub player: &'a Player,
    /// The ranks that the player's partner starts with.
    pub partner: u16,
    pub rules: &'a Rules,
    pub groups: &'a Groups,
    pub watch: &'a Watch<'a>,
    pub subhands: &'a mut Vec<Subhand>,
    pub steps: &'a mut Vec<Step>,
}

impl Builder<'_> {
    /// `None` if a limit stopped it.
    pub fn build(mut self) -> Option<()> {
        let candidate = |(index, &play): (usize, &Play)| {
            let kickers = play.cards.without(play.body());
            Candidate {
                play,
                index: index as u16,
                class: self.groups.class(play),
                drop: self.player.number(play.cards) - self.player.first,
                kickers: [1, 2].map(|n| kickers.ranks_with(n) & !kickers.ranks_with(n + 1)),
            }
        };
        let plays = self.player.plays.iter().enumerate();
        let mut stack: Vec<_> = plays.filter(|(_, play)| !play.is_small()).map(candidate).collect();
        self.choose_counts(RANKS, Hand::default(), &mut stack, 0)
    }

    /// Visits the sub-hands that go on from `upper` in the lowest `ranks` ranks, in rising number.
    /// The plays that `upper` does not rule out are `stack[from..]`.
    fn choose_counts(
        &mut self,
        ranks: u8,
        upper: Hand,
        stack: &mut Vec<Candidate>,
        from: usize,
    ) -> Option<()> {
        let Some(rank) = ranks.checked_sub(1) else {
            self.add(upper, &stack[from..]);
            let expired = self.subhands.len().is_multiple_of(POLL_EVERY) && self.watch.expired();
            return (!expired).then_some(());
        };
        let (end, most) = (stack.len(), self.player.hand.count(rank));
        for count in 0..most {
            for index in from..end {
                if stack[index].play.cards.count(rank) <= count {
                    stack.push(stack[index]);
                }
            }
            self.choose_counts(rank, upper.plus(Hand::of(rank, count)), stack, end)?;
            stack.truncate(end);
        }
        self.choose_counts(rank, upper.plus(Hand::of(rank, most)), stack, from)
    }

    fn add(&mut self, hand: Hand, plays: &[Candidate]) {
        let held = [1, 2, 3, 4].map(|count| hand.ranks_with(count));
        let chained = in_runs(held[0], 5) | in_runs(held[1], 3) | in_runs(held[2], 2);
        let mut new = Subhand {
            first_step: self.steps.len() as u32,
            cards: hand.len() as u8,
            whole: Class::LEAD,
            held,
            loose: if self.rules.wild == 0 { !chained } else { 0 },
            division: Division::without_chains(held, self.rules),
            ..Subhand::default()
        };
        let [mut stranded, mut small] = self.count_small_plays(&mut new);
        for candidate in plays {
            let Candidate { play, class, .. } = *candidate;
            let rest = self.subhands.len() as u32 - candidate.drop;
            let left = &self.subhands[rest as usize];
            if left.cards == 0 {
                new.whole = class;
            }
            new.fewest = new.fewest.min(left.fewest + 1);
            stranded = stranded.min(Tally::below(left.stranded));
            // Of these plays, only a pair with a wild card is small.
            let pair = u16::from(class.group == Class::PAIRS) << (class.rank % 16);
            small = small.min(Tally::below(left.small) + Tally::below(pair));
            if self.groups.is_contested(class) {
                let top = &mut new.tops[usize::from(class.group.min(LAST_TOP))];
                *top = class.rank.max(*top);
            }
            let wastes = |width, walls| candidate.wastes_a_kicker(&new, left, width, walls);
            let mut is_wasteful = false;
            match play.kind {
                kind if kind.is_bomb() => new.bombs += 1,
                Kind::Straight | Kind::PairChain | Kind::Plane => {
                    new.division.consider(class, &left.division)
                }
                // A lower card may be needed to hand the partner the lead. Even the handicap makes
                // up for that only with singles.
                _ if wastes(0, self.partner) || self.partner == 0 && wastes(1, 0) => continue,
                _ => is_wasteful = wastes(0, 0),
            }
            self.steps.push(Step { rest, play: candidate.index, class });
            if is_wasteful && new.wasteful < u8::MAX {
                let steps = &mut self.steps[new.first_step as usize..];
                steps.swap(new.wasteful.into(), steps.len() - 1);
                new.wasteful += 1;
            }
        }
        (new.stranded, new.small) = (stranded.rises(), small.rises());
        new.steps = (self.steps.len() as u32 - new.first_step) as u16;
        if new.bombs > 0 {
            let bombs = usize::from(Class::BOMBS);
            new.tops =
                std::array::from_fn(|group| if group == bombs { new.tops[bombs] } else { RANKS });
        }
        self.subhands.push(new);
    }

    /// Fills in what follows from the singles and pairs of a new sub-hand, and returns the fewest
    /// singles below each rank, and the fewest of both. Some play of each division holds the lowest card, so it is enough
    /// to try that card's single and pair.
    fn count_small_plays(&self, new: &mut Subhand) -> [Tally; 2] {
        let Some(rank) = ranks_in(new.held[0]).next() else { return [Tally::all(0); 2] };
        let without = |count: u32| {
            let drop = count * self.player.strides[usize::from(rank)];
            &self.subhands[self.subhands.len() - drop as usize]
        };
        let mut stranded = Tally::below(without(1).stranded) + Tally::below(1 << rank);
        let mut small = Tally::below(without(1).small);
        new.fewest = without(1).fewest + 1;
        if new.held[1] >> rank & 1 == 1 {
            stranded = stranded.min(Tally::below(without(2).stranded));
            small = small.min(Tally::below(without(2).small));
            new.fewest = new.fewest.min(without(2).fewest + 1);
        }
        if new.fewest == 1 {
            new.whole = Class { group: new.cards - 1, rank };
        }
        for group in [Class::SINGLES, Class::PAIRS].map(usize::from) {
            new.tops[group] = new.held[group].checked_ilog2().unwrap_or(0) as u8;
        }
        [stranded, small + Tally::below(1 << rank)]
    }
}

/// The ranks that lie in a run of at least `length` of these.
fn in_runs(ranks: u16, length: u8) -> u16 {
    ranks_in(run_starts(ranks, length)).fold(0, |all, start| all | ((1 << length) - 1) << start)
}
