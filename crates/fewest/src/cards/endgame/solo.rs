//! Tables of the positions that one peasant, the *runner*, wins alone, while the partner passes.
//!
//! A partner who has the lead does no harm: whatever the landlord answers could have been led.

use super::deal::{Class, Deal, Position};
use super::retrograde::{Layout, Plan, Row};
use super::subhand::Step;
use crate::runtime::limits::Watch;
use crate::runtime::pages::{self, Pages};
use crate::runtime::simd::{Simd, dispatch};
use crate::runtime::threads::{self, Tickets};

/// So many pairs of sub-hands are filled in in the time of one node of search.
const PAIRS_PER_NODE: u64 = 700;
/// Without wild cards, a class has a lower rank.
const RANKS_PER_GROUP: usize = 16;

/// The table of one runner.
struct Duels {
    first_hand: u32,
    rows: Vec<Row>,
    /// For each class, the runner's that beat it.
    answers: Vec<u64>,
    words: Pages<u64>,
}

pub struct Solo {
    /// The place in a plane of each of the landlord's sub-hands.
    bits: Vec<u32>,
    width: usize,
    runners: [Duels; 2],
}

impl Solo {
    /// About as many nodes of search take as long as [`new`](Self::new). `None` for a game of two,
    /// and with wild cards, whose plays are too many.
    pub fn work(deal: &Deal) -> Option<u64> {
        let [landlord, first, second] = deal.sizes;
        (!deal.has_two_players() && deal.wild == 0)
            .then_some(landlord * (first + second) / PAIRS_PER_NODE)
    }

    /// `None` if they need more than `most_bytes`, or the time is up.
    pub fn new(
        deal: &Deal,
        most_bytes: usize,
        threads: usize,
        simd: Simd,
        watch: &Watch,
    ) -> Option<Self> {
        let layout = Layout::new(deal.players[0].hand);
        let plans = [Plan::new(deal, &layout, 1)?, Plan::new(deal, &layout, 2)?];
        if plans[0].bytes() + plans[1].bytes() > most_bytes as u64 {
            return None;
        }
        let fill = |runner: usize| {
            dispatch!(simd, fn(
                plan: &Plan = &plans[runner],
                watch: &Watch = watch
            ) -> Option<Pages<u64>> {
                plan.fill(watch)
            })
        };
        let (tickets, mut tables) = (Tickets::new(2), [None, None]);
        let filled = threads::run(threads.min(2), |_| {
            std::iter::from_fn(|| tickets.take()).map(|at| (at, fill(at))).collect::<Vec<_>>()
        });
        filled.into_iter().flatten().for_each(|(runner, words)| tables[runner] = words);
        let duels = |runner: usize, plan: Plan, words| {
            let classes = (0..deal.groups.count()).flat_map(|group| {
                (0..RANKS_PER_GROUP as u8).map(move |rank| Class { group, rank })
            });
            let answers = classes.map(|class| plan.ladder.beating(class)).collect();
            Duels { first_hand: deal.players[runner].first, rows: plan.rows, answers, words }
        };
        let ([first, second], [first_words, second_words]) = (plans, tables);
        Some(Self {
            runners: [duels(1, first, first_words?), duels(2, second, second_words?)],
            bits: deal.players[0].subhands().map(|hand| layout.bit(hand)).collect(),
            width: layout.width(),
        })
    }

    pub fn bytes(&self) -> usize {
        let bytes = |duels: &Duels| size_of_val(&*duels.words) + size_of_val(&*duels.rows);
        self.runners.iter().map(bytes).sum::<usize>() + size_of_val(&*self.bits)
    }

    /// Starts to load what [`peasants_win`](Self::peasants_win) reads.
    #[inline(always)]
    pub fn prefetch(&self, position: &Position) {
        for runner in [1, 2] {
            let (words, index) = self.word(position, runner);
            pages::prefetch(words, index);
        }
    }

    /// False says nothing.
    #[inline(always)]
    pub fn peasants_win(&self, position: &Position) -> bool {
        self.wins(position, 1) | self.wins(position, 2)
    }

    #[inline(always)]
    fn wins(&self, position: &Position, runner: u8) -> bool {
        let (words, index) = self.word(position, runner);
        words[index] >> (self.bits[position.hands[0] as usize] % 64) & 1 == 1
    }

    #[inline(always)]
    fn word(&self, position: &Position, runner: u8) -> (&[u64], usize) {
        let duels = &self.runners[usize::from(runner - 1)];
        let row = duels.rows[(position.hands[usize::from(runner)] - duels.first_hand) as usize];
        let Position { last, turn, passed, .. } = *position;
        let plane = if last.is_lead() {
            row.lead_plane(turn == runner)
        } else if turn == runner || (turn == 1 && !passed) {
            let class = usize::from(last.group) * RANKS_PER_GROUP + usize::from(last.rank);
            row.plane(duels.answers[class])
        } else {
            // The landlord has passed on the runner's play, or may do no worse than lead.
            row.lead_plane(turn == 1)
        };
        let word = self.bits[position.hands[0] as usize] as usize / 64;
        (&duels.words, (row.first_plane + plane) * self.width + word)
    }

    /// A play with which the peasant on turn goes on to win alone. A search would not see it at
    /// once, since the tables have no plane for the landlord's answers.
    pub fn winning_step(&self, deal: &Deal, position: &Position) -> Option<Step> {
        let runner = Some(position.turn).filter(|_| !position.side())?;
        let wins = |step: &Step| {
            let hands = deal.after(position, *step).hands;
            let leading = Position { hands, last: Class::LEAD, turn: runner, passed: false };
            let answering = Position { hands, last: step.class, turn: 0, passed: runner == 1 };
            let fails = |answer| self.wins(&deal.after(&answering, answer), runner);
            deal.hand(&leading, runner).cards == 0
                || self.wins(&leading, runner) && deal.legal_steps(&answering).all(fails)
        };
        deal.legal_steps(position).filter(wins).max_by_key(|&step| deal.static_order(Some(step)))
    }
}
