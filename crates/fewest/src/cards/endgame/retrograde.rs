//! Backward induction over every duel of one peasant with the landlord, 64 positions to a word.
//!
//! A *plane* is a set of the landlord's sub-hands: those that the peasant beats in one situation.
//! Each of the peasant's sub-hands has a [`Row`] of planes. A play of the landlord is a shift of a
//! plane, and one of the peasant leads to an earlier row.

use super::deal::{Class, Deal};
use super::subhand::Player;
use crate::cards::{Hand, Play};
use crate::runtime::limits::Watch;
use crate::runtime::pages::Pages;

/// A few milliseconds of rows.
const POLL_EVERY: usize = 64;

/// The landlord's sub-hands as bits: some ranks number the bits of a word, and the others the words.
pub struct Layout {
    in_word: Player,
    across: Player,
}

impl Layout {
    pub fn new(landlord: Hand) -> Self {
        let size = |ranks| Player::count_subhands(landlord.only(ranks));
        let held = landlord.ranks_with(1);
        let choices = std::iter::successors(Some(held), |&set| Some(set.checked_sub(1)? & held));
        let best = choices.filter(|&ranks| size(ranks) <= 64).max_by_key(|&ranks| size(ranks));
        let part = |ranks| Player::numbering(landlord.only(ranks), 0);
        Self { in_word: part(best.unwrap_or(0)), across: part(!best.unwrap_or(0)) }
    }

    /// The words of a plane.
    pub fn width(&self) -> usize {
        Player::count_subhands(self.across.hand)
    }

    pub fn bit(&self, hand: Hand) -> u32 {
        let (low, high) = self.split(hand);
        64 * self.across.number(high) + self.in_word.number(low)
    }

    fn split(&self, hand: Hand) -> (Hand, Hand) {
        let low = hand.only(self.in_word.hand.ranks_with(1));
        (low, hand.minus(low))
    }
}

/// The classes of one player's plays that beat some other player's: rising in each group, bombs last.
/// A set of them is a word.
pub struct Ladder(Vec<Class>);

impl Ladder {
    /// `None` if they are too many for a word.
    fn new(deal: &Deal, player: usize) -> Option<Self> {
        let others: Vec<_> = [1, 2].iter().flat_map(|n| deal.classes((player + n) % 3)).collect();
        let answers = |class: &Class| others.iter().any(|&other| class.beats(other));
        let mut classes: Vec<_> = deal.classes(player).filter(answers).collect();
        classes.sort_unstable_by_key(|c| (c.group == Class::BOMBS, c.group, c.rank));
        classes.dedup();
        (classes.len() < 64).then_some(Self(classes))
    }

    fn those(&self, are: impl Fn(Class) -> bool) -> u64 {
        self.0.iter().rev().fold(0, |set, &class| set << 1 | u64::from(are(class)))
    }

    pub fn beating(&self, last: Class) -> u64 {
        self.those(|class| class.beats(last))
    }

    /// The place of the cheapest answer, or one past the end.
    fn first_beating(&self, last: Class) -> usize {
        self.0.iter().position(|class| class.beats(last)).unwrap_or(self.0.len())
    }
}

/// The planes of one sub-hand of the peasant. There is one for each class of its plays, for when
/// that is the cheapest answer; then one for the landlord's lead; then one for its own.
#[derive(Clone, Copy)]
pub struct Row {
    pub first_plane: usize,
    classes: u64,
}

impl Row {
    /// The plane of the first of `wanted` that it holds. With none, the landlord gets the lead.
    #[inline(always)]
    pub fn plane(self, wanted: u64) -> usize {
        let held = self.classes & wanted;
        (self.classes & !held & held.wrapping_sub(1)).count_ones() as usize
    }

    #[inline(always)]
    pub fn lead_plane(self, is_own: bool) -> usize {
        self.classes.count_ones() as usize + usize::from(is_own)
    }
}

/// A play of the landlord, as it acts on planes.
#[derive(Clone, Copy)]
struct Shift {
    words: usize,
    bits: u32,
    /// The bits of a word whose sub-hands lack its cards.
    lacking: u64,
    /// The peasant's classes that beat it.
    answers: u64,
    /// The first word of the plane that it leads to, in the row at hand.
    next: usize,
    /// The first word of the plane of its class, in [`Sweep::safe`].
    safe: usize,
}

impl Shift {
    /// The sub-hands of a word for which this play is no win, from those that lose after it.
    #[inline(always)]
    fn fails(&self, after: u64) -> u64 {
        after << self.bits | self.lacking
    }
}

/// A play of the peasant, as it joins two rows.
struct Link {
    cards: Hand,
    /// How many rows back it leads.
    drop: usize,
    /// Its class as a set, which is empty if that is not on the ladder.
    class: u64,
    /// The plane of [`Sweep::safe`] that says where it wins.
    safe: usize,
}

/// The rows of one peasant, before they are filled in.
pub struct Plan<'a> {
    deal: &'a Deal,
    layout: &'a Layout,
    peasant: usize,
    pub ladder: Ladder,
    landlords: Ladder,
    links: Vec<Link>,
    pub rows: Vec<Row>,
    planes: usize,
}

impl<'a> Plan<'a> {
    pub fn new(deal: &'a Deal, layout: &'a Layout, peasant: usize) -> Option<Self> {
        let (ladder, player) = (Ladder::new(deal, peasant)?, &deal.players[peasant]);
        let landlords = Ladder::new(deal, 0)?;
        let link = |(play, class): (&Play, Class)| Link {
            cards: play.cards,
            drop: (player.number(play.cards) - player.first) as usize,
            class: ladder.those(|other| other == class),
            safe: landlords.first_beating(class),
        };
        let links: Vec<_> = player.plays.iter().zip(deal.classes(peasant)).map(link).collect();
        let mut planes = 0;
        let row = |hand: Hand| {
            let held = links.iter().filter(|link| hand.contains(link.cards));
            let row = Row { first_plane: planes, classes: held.fold(0, |set, l| set | l.class) };
            planes += row.lead_plane(true) + 1;
            row
        };
        let rows = player.subhands().map(row).collect();
        Some(Self { deal, layout, peasant, ladder, landlords, links, rows, planes })
    }

    pub fn bytes(&self) -> u64 {
        8 * self.planes as u64 * self.layout.width() as u64
    }

    /// All the planes. `None` if the memory is refused or the time is up.
    #[inline(always)]
    pub fn fill(&self, watch: &Watch) -> Option<Pages<u64>> {
        let (player, width) = (&self.deal.players[self.peasant], self.layout.width());
        let mut words = Pages::zeroed(self.planes * width)?;
        let mut sweep = Sweep::new(self);
        for (index, (&row, hand)) in self.rows.iter().zip(player.subhands()).enumerate() {
            if index.is_multiple_of(POLL_EVERY) && watch.expired() {
                return None;
            }
            sweep.solve(row, &mut words[row.first_plane * width..], hand.is_empty());
            // Each larger sub-hand learns where its play to this one wins.
            let spent = player.hand.minus(hand);
            for link in self.links.iter().filter(|link| spent.contains(link.cards)) {
                let (from, class) = (self.rows[index + link.drop], link.class);
                let plane = if class == 0 { from.lead_plane(true) } else { from.plane(class) };
                let plane = &mut words[(from.first_plane + plane) * width..][..width];
                unite(plane, &sweep.safe[link.safe * width..]);
            }
        }
        Some(words)
    }
}

/// The work on one row.
struct Sweep {
    width: usize,
    /// The landlord's plays that stay within a word, and those that do not.
    inner: Vec<Shift>,
    outer: Vec<Shift>,
    /// For each word, the outer plays whose other cards it holds.
    held: Vec<Vec<u16>>,
    /// For each class of the ladder, the peasant's classes above it.
    above: Vec<u64>,
    /// For each of the landlord's classes, the plane of the next that beats it.
    safe_above: Vec<usize>,
    /// For each of the landlord's classes, where the peasant wins with a play that this is the
    /// cheapest answer to; then with a play that has no answer; then a spare plane.
    safe: Vec<u64>,
}

impl Sweep {
    fn new(plan: &Plan) -> Self {
        let Plan { deal, layout, ladder, landlords, .. } = plan;
        let (width, classes) = (layout.width(), landlords.0.len());
        let (mut inner, mut outer, mut held) = (Vec::new(), Vec::new(), vec![Vec::new(); width]);
        for (play, class) in deal.players[0].plays.iter().zip(deal.classes(0)) {
            let (low, high) = layout.split(play.cards);
            let lacking = layout.in_word.subhands().enumerate();
            let shift = Shift {
                words: layout.across.number(high) as usize,
                bits: layout.in_word.number(low),
                lacking: lacking.map(|(bit, hand)| u64::from(!hand.contains(low)) << bit).sum(),
                answers: ladder.beating(class),
                next: 0,
                safe: width * landlords.0.iter().position(|&c| c == class).unwrap_or(classes + 1),
            };
            if high.is_empty() {
                inner.push(shift);
                continue;
            }
            for (plays, hand) in held.iter_mut().zip(layout.across.subhands()) {
                plays.extend(hand.contains(high).then_some(outer.len() as u16));
            }
            outer.push(shift);
        }
        let above = ladder.0.iter().map(|&class| ladder.beating(class)).collect();
        let safe = vec![0; (classes + 2) * width];
        let safe_above = landlords.0.iter().map(|&class| landlords.first_beating(class)).collect();
        Self { width, inner, outer, held, above, safe_above, safe }
    }

    /// Completes a row, each of whose planes holds the wins by its own class, and then `safe`.
    #[inline(always)]
    fn solve(&mut self, row: Row, planes: &mut [u64], is_out: bool) {
        let (width, unanswered) = (self.width, self.safe_above.len());
        self.safe.fill(!0);
        if is_out {
            // Unless the landlord was out first.
            self.safe[unanswered * width] = !1;
        } else {
            let (answers, leads) = planes.split_at_mut(row.lead_plane(false) * width);
            let own_lead = &mut leads[width..2 * width];
            let mut classes = row.classes;
            while let Some(class) = classes.checked_ilog2() {
                classes ^= 1 << class;
                let (plane, next) = (row.plane(1 << class), row.plane(self.above[class as usize]));
                let (lower, higher) = answers.split_at_mut(next * width);
                unite(own_lead, &lower[plane * width..]);
                unite(&mut lower[plane * width..][..width], higher);
            }
            self.safe[unanswered * width..][..width].copy_from_slice(own_lead);
            self.landlord_plays(row, planes);
            let (answers, their_lead) = planes.split_at_mut(row.lead_plane(false) * width);
            answers.chunks_exact_mut(width).for_each(|plane| unite(plane, their_lead));
        }
        for (plane, &next) in self.safe_above.iter().enumerate().rev() {
            let (lower, higher) = self.safe.split_at_mut(next * width);
            let plane = &mut lower[plane * width..][..width];
            plane.iter_mut().zip(higher).for_each(|(word, other)| *word &= *other);
        }
    }

    /// Finds where every lead of the landlord fails, and where each class does. The peasant may
    /// pass, so a word depends on the earlier ones, and on its own lower bits.
    #[inline(always)]
    fn landlord_plays(&mut self, row: Row, planes: &mut [u64]) {
        let [their_lead, own_lead] = [false, true].map(|own| row.lead_plane(own) * self.width);
        for play in self.inner.iter_mut().chain(&mut self.outer) {
            play.next = row.plane(play.answers) * self.width;
        }
        let (inner, outer, safe) = (&self.inner[..], &self.outer[..], &mut self.safe[..]);
        for (word, held) in self.held.iter().enumerate() {
            // A win that needs the landlord to lead is rare, and is left out: then a win on the
            // landlord's lead is one whoever is on turn.
            let mut most = planes[own_lead + word];
            if most == 0 {
                continue;
            }
            for &play in held {
                let play = &outer[usize::from(play)];
                let left = word - play.words;
                let fails = play.fails(planes[play.next + left] | planes[their_lead + left]);
                most &= fails;
                safe[play.safe + word] &= fails;
            }
            let after = |play: &Shift, wins: u64| play.fails(planes[play.next + word] | wins);
            let mut wins = most;
            while wins != 0 {
                let fewer = inner.iter().fold(most, |all, play| all & after(play, wins));
                if std::mem::replace(&mut wins, fewer) == fewer {
                    break;
                }
            }
            inner.iter().for_each(|play| safe[play.safe + word] &= after(play, wins));
            planes[their_lead + word] = wins;
        }
    }
}

#[inline(always)]
fn unite(plane: &mut [u64], other: &[u64]) {
    plane.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}
