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

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use self::features::PieceClasses;
use self::search::{Ancestry, Arrivals, Layer, Search};
use self::stage::{MOST_TABLES, Setting, Stage};
use self::stickers::Stickers;
use self::tail::Tail;
use super::QuickQuestion;
use super::alphabet::{Alphabet, Word};
use super::chain::ChainSteps;
use super::starts::{SymmetricStart, Views};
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
const BUCKET_BITS: u32 = 19;
/// Later arrivals are more numerous, but their best is seldom more than a move or two ahead.
const SLACK: usize = 2;
/// The longest solution that is looked for.
const LONGEST: usize = 5_000;

pub(super) struct Beam {
    /// Each stage, and its subgroup as it acts on `solved`.
    stages: Vec<(Stage, Group)>,
    tail: Option<Box<Tail>>,
    /// Its goal is the pieces at home, labelled by their classes.
    home: Space,
    views: Views,
    /// The goals whose identical pieces lie like those of the first.
    goals: Vec<Option<usize>>,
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
        let setting = Setting { stickers, classes: first, buckets: 1 << room.min(BUCKET_BITS) };
        let labels = first.iter().map(|class| class.0 as u16).collect();
        let home = Space {
            layout: space.layout.clone(),
            moduli: first.iter().map(|class| class.1).collect(),
            moves: Vec::new(),
            goals: vec![State { labels, twists: vec![0; first.len()] }],
            bans: Default::default(),
        };
        let stage = |steps: &ChainSteps| {
            let step = |(generator, transform)| Move { name: String::new(), transform, generator };
            let moves = steps.target.iter().cloned().enumerate().map(step).collect();
            let subgroup = Group::new(&Space { moves, ..home.clone() });
            (Stage::new(&setting, steps), subgroup)
        };
        let tail = chain[1..].last().and_then(|steps| Tail::new(&home, alphabet, steps, watch));
        watch.poll().ok()?;
        Some(Self {
            stages: chain[..chain.len() - usize::from(tail.is_some())].iter().map(stage).collect(),
            tail: tail.map(Box::new),
            home,
            views: Views::new(space, alphabet, chain),
            goals: goals.map(Some).collect(),
        })
    }

    pub(super) fn is_ready(&self) -> bool {
        self.stages.iter().flat_map(|stage| &stage.0.patterns).all(|p| p.table.get().is_some())
    }

    /// Loads or builds the tables. One that is begun in time is finished by the clock of `grace`.
    pub(super) fn prepare(&self, watch: &Watch, grace: &Watch) -> Option<()> {
        let of = |(stage, _): &'_ (Stage, Group)| 0..stage.patterns.len();
        let mut all = Vec::new();
        for stage in &self.stages {
            let missing = of(stage).filter(|&at| stage.0.patterns[at].table.get().is_none());
            all.extend(missing.map(|at| (&stage.0, at)));
        }
        let tickets = Tickets::new(all.len());
        threads::run(all.len().min(MOST_TABLES).min(watch.limits.threads()), |_| {
            while let Some(ticket) = tickets.take().filter(|_| !watch.expired()) {
                let (stage, at) = all[ticket];
                stage.prepare(&stage.patterns[at], &mut Work::new(u64::MAX, grace), grace);
            }
        });
        self.is_ready().then_some(())
    }

    /// The widest beam that fits the memory, for solutions of up to this length.
    pub(super) fn widest(&self, length: usize, watch: &Watch) -> usize {
        // A link and two hashes for each length, and a few layers of nodes and of candidates.
        let nodes = 8 * self.stages[0].0.stickers.width() + 64 * watch.limits.threads();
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
        let stickers = &self.stages[0].0.stickers;
        let nodes = starts.iter().flat_map(|start| stickers.node(&start.element)).collect();
        let layer = Layer { nodes, links: (0..starts.len() as u32).collect() };
        let mut links: Vec<_> = layer.links.iter().copied().map(Ancestry::Start).collect();
        let mut arrivals = Arrivals { first: 0, layers: vec![layer] };
        // Moves may still merge where two stages meet.
        let bound = bound.map_or(LONGEST, |bound| (bound + self.stages.len() - 1).min(LONGEST));
        let rng = &mut ChaCha8Rng::seed_from_u64(0);
        let state =
            |node: &[u8]| self.home.goals[0].after(&stickers.element(node), &self.home.moduli);
        for (number, (stage, subgroup)) in (0..=u8::MAX).zip(&self.stages) {
            let is_last = usize::from(number) + 1 == self.stages.len() && self.tail.is_none();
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
                        let words = &self.stages[usize::from(stage)].0.words;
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
