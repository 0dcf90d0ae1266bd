//! Beam search through a chain of subgroups, guided by pattern databases.
//!
//! Each stage keeps the best nodes of each length, and hands all that reach its subgroup to the
//! next. A wider beam takes longer in proportion, and tends to find a shorter solution.

mod features;
mod keys;
mod search;
mod stage;
mod stickers;
mod table;
mod tail;

use std::sync::{Mutex, PoisonError};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use self::features::PieceClasses;
use self::search::{Ancestry, Arrivals, Layer, Search};
use self::stage::{FeatureSet, MOST_TABLES, Setting, Stage};
use self::stickers::Stickers;
use self::tail::Tail;
use super::QuickQuestion;
use super::alphabet::{Alphabet, Word};
use super::chain::ChainSteps;
use super::starts::{self, SymmetricStart, Views};
use crate::perm::group::Group;
use crate::perm::space::{Move, Space, State};
use crate::runtime::limits::Watch;
use crate::runtime::threads::{self, Tickets};
use crate::runtime::work::Work;

/// Twice as many starts save about a quarter of a move on a cube, and each costs a route.
const MOST_STARTS: usize = 256;
/// If so many arrivals in a row are in the subgroup, the tables are taken to see all of it.
const CHECKS: usize = 24;
/// A table of 4 MB is filled in about a tenth of a second, and a stage's stay in the last cache.
const SMALL_BITS: u32 = 19;
/// Tables of 32 or 16 MB save a move on a 4x4x4, and see the parities of a 5x5x5 from afar.
const LARGE_BITS: [u32; 2] = [22, 21];
/// About 20 seconds of filling. A chain with more tables, like the megaminx's, gains little.
const LARGE_BYTES: usize = 450 << 20;
/// From this width on, a beam takes the large tables.
const WIDE: usize = 2048;
/// Later arrivals are more numerous, but their best is seldom more than a move or two ahead.
const SLACK: usize = 2;
/// The longest solution that is looked for.
const LONGEST: usize = 5_000;

pub(super) struct Beam {
    /// The stages with small tables and, if they fit, with large ones.
    tiers: Vec<Vec<Stage>>,
    /// Each stage's subgroup, as it acts on `home`.
    subgroups: Vec<Group>,
    tail: Option<Box<Tail>>,
    /// Its goal is the pieces at home, labelled by their classes.
    home: Space,
    views: Views,
    /// The goals whose identical pieces lie like those of the first.
    goals: Vec<Option<usize>>,
    /// Held while tables are built.
    preparing: Mutex<()>,
}

impl Beam {
    /// Plans the tables. `None` if the puzzle is too large.
    pub(super) fn new(
        space: &Space,
        alphabet: &Alphabet,
        chain: &[ChainSteps],
        watch: &Watch,
    ) -> Option<Self> {
        let stickers = &Stickers::new(&space.layout)?;
        let first = &classes(space, &space.goals[0]);
        let goals = (0..space.goals.len().min(MOST_STARTS))
            .filter(|&goal| classes(space, &space.goals[goal]) == *first);
        // Half of the memory is for the tables and for filling them, and half for the beam.
        let filling = 2 * (stickers.width() + 24) * watch.limits.threads().min(MOST_TABLES);
        let bucket_bytes = 8 * (MOST_TABLES + 1) * chain.len() + filling;
        let room = (watch.table_bytes() / 2 / bucket_bytes).checked_ilog2()?;
        let labels = first.iter().map(|class| class.0 as u16).collect();
        let home = Space {
            layout: space.layout.clone(),
            moduli: first.iter().map(|class| class.1).collect(),
            moves: Vec::new(),
            goals: vec![State { labels, twists: vec![0; first.len()] }],
            bans: Default::default(),
        };
        let subgroup = |steps: &ChainSteps| {
            let step = |(generator, transform)| Move { name: String::new(), transform, generator };
            let moves = steps.target.iter().cloned().enumerate().map(step).collect();
            Group::new(&Space { moves, ..home.clone() })
        };
        let tail = chain[1..].last().and_then(|steps| Tail::new(&home, alphabet, steps, watch));
        watch.poll().ok()?;
        let staged = &chain[..chain.len() - usize::from(tail.is_some())];
        let tier = |bits: u32| -> Vec<_> {
            let setting = Setting { stickers, classes: first, buckets: 1 << bits };
            staged.iter().map(|steps| Stage::new(&setting, steps)).collect()
        };
        let large = |bits: u32| {
            let spare = (watch.table_bytes() / 2).checked_sub(bucket_bytes << SMALL_BITS)?;
            let most = spare.checked_sub(filling << bits)?.min(LARGE_BYTES);
            Some(tier(bits))
                .filter(|tier| tier.iter().map(Stage::table_bytes).sum::<usize>() <= most)
        };
        let large = LARGE_BITS.into_iter().find_map(large);
        Some(Self {
            tiers: [tier(room.min(SMALL_BITS))].into_iter().chain(large).collect(),
            subgroups: staged.iter().map(subgroup).collect(),
            tail: tail.map(Box::new),
            home,
            views: Views::new(starts::symmetries(space, alphabet), alphabet, chain),
            goals: goals.map(Some).collect(),
            preparing: Mutex::default(),
        })
    }

    fn stages(&self, width: usize) -> &[Stage] {
        &self.tiers[if width < WIDE { 0 } else { self.tiers.len() - 1 }]
    }

    /// The tables that a beam of this width still lacks.
    fn missing(&self, width: usize) -> impl Iterator<Item = (&Stage, &FeatureSet)> {
        let all = self.stages(width).iter().flat_map(|s| s.patterns.iter().map(move |p| (s, p)));
        all.filter(|(_, pattern)| pattern.table.get().is_none())
    }

    pub(super) fn is_ready(&self, width: usize) -> bool {
        self.missing(width).next().is_none()
    }

    /// Loads or builds the tables for a width. One that is begun in time is finished by the clock
    /// of `grace`.
    pub(super) fn prepare(&self, width: usize, watch: &Watch, grace: &Watch) -> Option<()> {
        let _alone = self.preparing.lock().unwrap_or_else(PoisonError::into_inner);
        let all: Vec<_> = self.missing(width).collect();
        let tickets = Tickets::new(all.len());
        threads::run(all.len().min(MOST_TABLES).min(watch.limits.threads()), |_| {
            while let Some(ticket) = tickets.take().filter(|_| !watch.expired()) {
                let (stage, pattern) = all[ticket];
                stage.prepare(pattern, &mut Work::unlimited(grace), grace);
            }
        });
        self.is_ready(width).then_some(())
    }

    /// The tables for every width, and the largest of the last stage.
    pub(super) fn prepare_all(&self, watch: &Watch) -> Option<()> {
        [1, WIDE].into_iter().try_for_each(|width| self.prepare(width, watch, watch))?;
        self.tail.as_ref().map_or(Some(()), |tail| tail.prepare(watch))
    }

    /// The widest beam that fits the memory, for solutions of up to this length.
    pub(super) fn widest(&self, length: usize, watch: &Watch) -> usize {
        // A link and two hashes for each length, and a few layers of nodes and of candidates.
        let nodes = 8 * self.tiers[0][0].stickers.width() + 64 * watch.limits.threads();
        (watch.table_bytes() / 2 / (64 * length + nodes)).min(u32::MAX as usize / 4 / length.max(1))
    }

    pub(super) fn starts(
        &self,
        question: &QuickQuestion,
        rng: &mut ChaCha8Rng,
    ) -> Vec<SymmetricStart> {
        let space = question.space;
        self.views.starts(question, (&self.goals, space.has_distinct_pieces()), MOST_STARTS, rng)
    }

    /// A solution of fewer than about `bound` moves, if a beam of this width finds one.
    pub(super) fn solve(
        &self,
        &QuickQuestion { alphabet, watch, .. }: &QuickQuestion,
        starts: &[SymmetricStart],
        width: usize,
        bound: Option<usize>,
    ) -> Option<Word> {
        let stages = self.stages(width);
        let stickers = &stages[0].stickers;
        let nodes = starts.iter().flat_map(|start| stickers.node(&start.element)).collect();
        let layer = Layer { nodes, links: (0..starts.len() as u32).collect() };
        let mut links: Vec<_> = layer.links.iter().copied().map(Ancestry::Start).collect();
        let mut arrivals = Arrivals { first: 0, layers: vec![layer] };
        // Moves may still merge where two stages meet.
        let bound = bound.map_or(LONGEST, |bound| (bound + stages.len() - 1).min(LONGEST));
        let rng = &mut ChaCha8Rng::seed_from_u64(0);
        let state =
            |node: &[u8]| self.home.goals[0].after(&stickers.element(node), &self.home.moduli);
        for (number, (stage, subgroup)) in (0..=u8::MAX).zip(stages.iter().zip(&self.subgroups)) {
            let is_last = usize::from(number) + 1 == stages.len() && self.tail.is_none();
            let slack = if is_last { 0 } else { SLACK };
            let mut checks = Some(CHECKS);
            let is_inside = |node: &[u8]| {
                let is_inside =
                    checks == Some(0) || subgroup.route(&state(node), None, rng, watch).is_some();
                checks = checks.filter(|_| is_inside).map(|left| left.saturating_sub(1));
                is_inside
            };
            let search = Search { stage, number, width, slack, bound, watch };
            arrivals = search.run(arrivals, &mut links, is_inside)?;
        }
        let word = |mut link: u32, mut reversed: Word| {
            reversed.reverse();
            loop {
                match links[link as usize] {
                    Ancestry::Move { parent, stage, step } => {
                        let words = &stages[usize::from(stage)].words;
                        reversed.extend(words[usize::from(step)].iter().rev());
                        link = parent;
                    }
                    Ancestry::Start(start) => {
                        reversed.reverse();
                        return self.views.finish(alphabet, &starts[start as usize], &reversed);
                    }
                }
            }
        };
        if let Some(tail) = &self.tail {
            return tail
                .finish(&arrivals, state, width, watch)
                .map(|(link, rest)| word(link, rest));
        }
        let words = arrivals.layers[0].links.iter().map(|&link| word(link, Word::new()));
        words.min_by_key(|word| alphabet.cost(word))
    }
}

/// Pieces are identical if the goal shows the same label and twist at their homes.
fn classes(space: &Space, goal: &State) -> PieceClasses {
    let look = |place: usize| (goal.labels[place], goal.twists[place]);
    let class = |place: usize| {
        let first = (0..place).find(|&other| look(other) == look(place)).unwrap_or(place);
        let modulus = space.moduli[usize::from(goal.labels[place])];
        (first, num_integer::gcd(modulus, space.layout.twists[place]))
    };
    (0..goal.labels.len()).map(class).collect()
}
