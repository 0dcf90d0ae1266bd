//! Trying the methods in turn, and keeping their tables from one position to the next.

use std::sync::{Mutex, OnceLock, PoisonError, RwLock};
use std::time::Duration;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::abelian::Abelian;
use super::alphabet::{Alphabet, Letter, Word};
use super::beam::Beam;
use super::chain::{self, Subgroup};
use super::factorisation::Factoriser;
use super::loops::Loops;
use super::peephole::{self, Peephole};
use super::ring::Ring;
use super::two_phase::TwoPhase;
use super::{Effort, QuickQuestion, place_by_place, subgroups};
use crate::runtime::limits::Watch;
use crate::runtime::threads::{self, Tickets};
use crate::runtime::work::Work;

/// Half a second: where this method fails, it only delays the others.
const PLACE_BY_PLACE_STEPS: u64 = 500_000_000;
/// A tenth of a second, as it saves only a few moves in a hundred.
const PEEPHOLE_STEPS: u64 = 100_000_000;
/// For the two-phase tables, and for the first solution. The 3x3x3 needs a third and a hundredth.
const TWO_PHASE_STEPS: [u64; 2] = [600_000_000, 60_000_000];
/// For finding short loops. Square-1 needs a tenth.
const LOOP_STEPS: u64 = 300_000_000;
/// How long a table may take that is begun near the time limit. If it were dropped instead, no
/// position of a batch with a short limit would ever get it.
const TABLE_GRACE: Duration = Duration::from_secs(1);
/// The first beam. It takes some hundredths of a second, and each after it is twice as wide.
const NARROWEST: usize = 256;
/// Without a time limit, no wider beam is tried for a first solution.
const WIDEST_BRIEF: usize = 1 << 13;

/// A table that is built on first use, and not tried twice with the same allowance.
struct Lazy<T> {
    table: OnceLock<T>,
    failed_with: Mutex<u64>,
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { table: OnceLock::new(), failed_with: Mutex::new(0) }
    }
}

impl<T> Lazy<T> {
    fn get(
        &self,
        steps: u64,
        watch: &Watch,
        build: impl FnOnce(&mut Work) -> Option<T>,
    ) -> Option<&T> {
        let mut failed_with = self.failed_with.lock().unwrap_or_else(PoisonError::into_inner);
        if self.table.get().is_none() && *failed_with < steps && !watch.expired() {
            match build(&mut Work::new(steps, watch)) {
                Some(table) => return Some(self.table.get_or_init(|| table)),
                None if watch.expired() => {}
                None => *failed_with = steps,
            }
        }
        self.table.get()
    }
}

#[derive(Default)]
pub(super) struct Methods {
    /// The subgroups that the user or the definition names, if any.
    via: Vec<Subgroup<Word>>,
    abelian: Option<Abelian>,
    two_phase: Lazy<TwoPhase>,
    loops: Lazy<Box<Loops>>,
    beam: Lazy<Beam>,
    ring: OnceLock<Option<Ring>>,
    place_order: Lazy<Vec<usize>>,
    factoriser: Lazy<RwLock<Factoriser>>,
    peephole: Lazy<Peephole>,
}

/// The work on one position.
struct Attempt<'a> {
    methods: &'a Methods,
    question: &'a QuickQuestion<'a>,
    effort: Effort,
    /// The shortest solution so far.
    best: Option<Vec<usize>>,
}

impl Methods {
    pub(super) fn new(via: Vec<Subgroup<Word>>, alphabet: &Alphabet) -> Self {
        Self { via, abelian: Abelian::new(alphabet), ..Self::default() }
    }

    /// `known` is a solution to do better than, and `width` asks for that beam and no other.
    pub(super) fn solve(
        &self,
        question: &QuickQuestion,
        effort: Effort,
        known: Option<&[Letter]>,
        width: Option<usize>,
    ) -> Option<Vec<usize>> {
        let mut attempt = Attempt { methods: self, question, effort, best: None };
        known.map(|word| attempt.offer_shortened(word));
        if let Effort::Below { .. } = effort {
            return attempt.two_phase().and(attempt.best);
        }
        if !question.space.bans.is_empty() {
            attempt.by_loops();
            return attempt.best;
        }
        attempt.place_by_place();
        let ring = self.ring.get_or_init(|| Ring::new(question.alphabet)).as_ref();
        let mut ring = ring.filter(|_| width.is_none() && self.via.is_empty());
        // On a small ring tables may do better, so they get the time.
        let large = ring.take_if(|_| !subgroups::is_small(question.group, question.watch));
        if large.and_then(|ring| attempt.on_ring(ring, effort)).is_some() {
            return attempt.best;
        }
        let is_searched = self.abelian.is_none() || width.is_some() || !self.via.is_empty();
        let is_solved = is_searched
            && (width.is_none() && attempt.two_phase().is_some() || attempt.beams(width).is_some());
        if !is_solved {
            attempt.factorise(effort, effort.polish(question.watch));
        }
        ring.map(|ring| attempt.on_ring(ring, effort));
        attempt.best
    }

    /// Builds and stores the largest tables that solving may use. Whether there are any, or `None`
    /// if a limit stops that.
    pub(super) fn prepare(&self, question: &QuickQuestion) -> Option<bool> {
        let watch = question.watch;
        if !question.space.bans.is_empty() || self.abelian.is_some() && self.via.is_empty() {
            return Some(false);
        }
        if let Some((engine, _)) = self.two_phase(question, watch) {
            return engine.add_tables(u64::MAX, watch, watch).then_some(true);
        }
        match self.beam(question, watch) {
            Some(beam) => beam.prepare_all(watch).map(|()| true),
            None => (!watch.expired()).then_some(false),
        }
    }

    /// The engine, and the steps allowed for its first solution.
    fn two_phase(&self, question: &QuickQuestion, grace: &Watch) -> Option<(&TwoPhase, u64)> {
        let (&QuickQuestion { space, alphabet, group, .. }, via) = (question, &self.via);
        let [building, first] = match via.len() {
            0 => TWO_PHASE_STEPS,
            1 => TWO_PHASE_STEPS.map(|steps| 2 * steps),
            _ => return None,
        };
        let engine = self.two_phase.get(building, grace, |work| {
            let chosen = || {
                let work = &mut work.part(building);
                subgroups::for_two_phases(alphabet, group, &mut rng(), work, grace)
            };
            let via = if via.is_empty() { &chosen()? } else { via };
            TwoPhase::new((space, alphabet, group), &chain::stages(alphabet, via)?, work, grace)
        })?;
        Some((engine, first))
    }

    fn beam(&self, question: &QuickQuestion, grace: &Watch) -> Option<&Beam> {
        let (&QuickQuestion { space, alphabet, watch, .. }, via) = (question, &self.via);
        self.beam.get(Effort::First.allowance(), watch, |work| {
            let mut chosen = || subgroups::for_beam(space, alphabet, &mut rng(), work, watch);
            let via = if via.is_empty() { &chosen().unwrap_or_default() } else { via };
            watch.poll().ok()?;
            Beam::new(space, alphabet, &chain::stages(alphabet, via)?, grace)
        })
    }
}

/// Each method has its own series, so that none depends on how far another got.
pub(super) fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(0)
}

impl Attempt<'_> {
    fn length(&self) -> Option<usize> {
        self.best.as_ref().map(Vec::len)
    }

    fn with_grace<R>(watch: &Watch, work: impl FnOnce(&Watch) -> R) -> R {
        let left = |limit: Duration| limit.saturating_sub(watch.elapsed()).max(TABLE_GRACE);
        match watch.limits.time_limit().map(left) {
            Some(limit) => work(&watch.limits.clone().with_time_limit(limit).watch()),
            None => work(watch),
        }
    }

    fn place_by_place(&mut self) -> Option<()> {
        let &QuickQuestion { alphabet, group, state, watch, .. } = self.question;
        let order = self.methods.place_order.get(PLACE_BY_PLACE_STEPS, watch, |work| {
            let moves: Vec<_> = alphabet.all().map(|letter| alphabet.transform(letter)).collect();
            place_by_place::order(&moves, work)
        })?;
        let (_, route) = group.route(state, None, &mut rng(), watch)?;
        let work = &mut Work::new(PLACE_BY_PLACE_STEPS, watch);
        self.offer_shortened(&place_by_place::solve(alphabet, order, &route, work)?)
    }

    /// One try, and if that succeeds as many more as the effort allows.
    fn on_ring(&mut self, ring: &Ring, effort: Effort) -> Option<()> {
        let &QuickQuestion { alphabet, group, state, watch, .. } = self.question;
        let (_, route) = group.route(state, None, &mut rng(), watch)?;
        let first = &mut Work::new(Effort::First.allowance(), watch);
        self.offer_shortened(&ring.solve(alphabet, &route, 0, first)?);
        let (polish, tickets) = (effort.polish(watch), Tickets::new(usize::MAX / 2));
        let threads = if polish == u64::MAX { watch.limits.threads() } else { 1 };
        let found = threads::run(threads, |_| {
            let (mut work, mut best) = (Work::new(polish, watch), None::<(usize, Word)>);
            work.best = self.length();
            while let Some(ticket) = tickets.take().filter(|_| !work.is_spent()) {
                let word = ring.solve(alphabet, &route, ticket as u64 + 1, &mut work);
                best = best.into_iter().chain(word.map(|word| (word.len(), word))).min();
            }
            best
        });
        found.into_iter().flatten().min().map(|(_, word)| self.offer_shortened(&word));
        Some(())
    }

    fn by_loops(&mut self) -> Option<()> {
        let (question @ &QuickQuestion { space, watch, .. }, rng) = (self.question, &mut rng());
        let loops = Self::with_grace(watch, |grace| {
            self.methods
                .loops
                .get(LOOP_STEPS, grace, |work| Loops::new(space, work, grace).map(Box::new))
        })?;
        loop {
            self.offer(loops.solve(question, rng)?)?;
            (self.effort.polish(watch) == u64::MAX).then_some(())?;
        }
    }

    fn two_phase(&mut self) -> Option<()> {
        let question @ &QuickQuestion { alphabet, watch, .. } = self.question;
        let word = Self::with_grace(watch, |grace| {
            let (engine, first) = self.methods.two_phase(question, grace)?;
            engine.solve(question, (self.effort, first), grace, &mut rng())
        })?;
        self.offer(alphabet.spell(&word)?)
    }

    /// Ever wider beams, or the one asked for. `None` if they leave time for factorisation.
    fn beams(&mut self, asked: Option<usize>) -> Option<()> {
        let question @ &QuickQuestion { alphabet, group, watch, .. } = self.question;
        let via = &self.methods.via;
        let is_timed = self.effort.polish(watch) == u64::MAX;
        // A chain that nobody named may not work, and its tables take a second or more.
        let is_wanted = asked.is_some() || is_timed || !via.is_empty();
        let is_wanted = is_wanted || self.best.is_none() && subgroups::is_small(group, watch);
        let is_ready = self.methods.beam.table.get().is_some_and(|beam| beam.is_ready(NARROWEST));
        if !is_wanted
            || asked.is_none() && self.is_below_counting()
            || self.effort == Effort::First && !is_ready
        {
            return None;
        }
        if watch.limits.time_limit().is_some() {
            // The first beam may not be done in time.
            self.factorise(Effort::First, 0);
        }
        let beam = Self::with_grace(watch, |grace| self.methods.beam(question, grace))?;
        let starts = beam.starts(question, &mut rng());
        let (mut width, mut is_best) = (asked.unwrap_or(NARROWEST), false);
        loop {
            let widest = beam.widest(self.length().unwrap_or(100), watch);
            if asked.is_some_and(|asked| asked > widest) {
                watch.notice(format!("the memory allows a beam of only {widest}"));
            }
            let (before, allowed) = (self.length(), width.min(widest).max(1));
            if Self::with_grace(watch, |grace| beam.prepare(allowed, watch, grace)).is_none() {
                return is_best.then_some(());
            }
            if let Some(word) = beam.solve(question, &starts, allowed, before) {
                self.offer_shortened(&word);
                is_best |= before.is_none_or(|before| alphabet.cost(&word) <= before as u64 + 2);
            }
            let is_last = asked.is_some() || !is_timed && (is_best || width >= WIDEST_BRIEF);
            if is_last || width >= widest || watch.expired() || !is_timed && self.is_short(width) {
                return is_best.then_some(());
            }
            if !is_best {
                // About as long as the beam took.
                self.factorise(Effort::First, 20_000 * width as u64);
            }
            width *= 2;
        }
    }

    /// Whether the solution is so much shorter than most positions allow that no chain will beat it.
    fn is_below_counting(&self) -> bool {
        self.over_counting().is_some_and(|ratio| 1.5 * ratio < 1.0)
    }

    /// The solution's length over that at which there are as many sequences as elements.
    fn over_counting(&self) -> Option<f64> {
        let &QuickQuestion { alphabet, group, watch, .. } = self.question;
        let bits = self.length()? as f64 * (alphabet.letters.len() as f64).log2();
        Some(bits / group.order(watch)?.bits() as f64)
    }

    /// Whether a solution is known that beams as narrow as this have had their chance to beat.
    fn is_short(&self, width: usize) -> bool {
        // A named chain takes less than twice what counting gives, once a beam gets through it.
        let is_long = || self.over_counting().is_some_and(|ratio| ratio > 3.0);
        self.best.is_some() && width >= 2 * NARROWEST && (self.methods.via.is_empty() || !is_long())
    }

    /// A first solution within the effort's allowance, then `polish` more steps.
    fn factorise(&mut self, effort: Effort, polish: u64) -> Option<()> {
        let question @ &QuickQuestion { alphabet, group, watch, .. } = self.question;
        // With a solution in hand, large tables are not worth waiting for.
        let allowance =
            if self.best.is_some() { Effort::First.allowance() / 4 } else { effort.allowance() };
        let factoriser = self.methods.factoriser.get(allowance, watch, |work| {
            let rng = &mut rng();
            Factoriser::by_cycles(alphabet, group, rng, &mut work.part(allowance), watch)
                .or_else(|| Factoriser::by_sifting(alphabet, group, rng, work, watch))
                .map(RwLock::new)
        })?;
        let (work, rng) =
            (&mut Work::new(allowance, watch), &mut ChaCha8Rng::seed_from_u64(polish));
        let solve = |rng: &mut _, work: &mut Work| {
            factoriser.read().unwrap_or_else(PoisonError::into_inner).solve(question, rng, work)
        };
        let mut shortest = solve(rng, work)?;
        self.offer_shortened(&shortest);
        work.allow(polish);
        // Half the time goes to the chain's words, but only under a time limit: they outlast the
        // position, and other answers must not depend on the order of a batch.
        let mut next_improvement = if self.effort.polish(watch) == u64::MAX { 0 } else { u64::MAX };
        while let Some(word) = solve(rng, work) {
            if alphabet.cost(&word) < alphabet.cost(&shortest) {
                self.offer_shortened(&word);
                shortest = word;
            }
            work.best = self.length();
            if work.spent() >= next_improvement {
                let before = work.spent();
                factoriser
                    .write()
                    .unwrap_or_else(PoisonError::into_inner)
                    .improve(alphabet, rng, work);
                next_improvement = 2 * work.spent() - before;
            }
        }
        Some(())
    }

    /// Keeps `moves` if they are a solution and the shortest yet. `None` if they are no solution.
    fn offer(&mut self, moves: Vec<usize>) -> Option<()> {
        let &QuickQuestion { space, state, watch, .. } = self.question;
        let solution = peephole::up_to_goal(space, state, moves, watch)?;
        self.best = self.best.take().into_iter().chain([solution]).min_by_key(Vec::len);
        Some(())
    }

    /// Offers a word, and what is left of it after a peephole pass if there is time.
    fn offer_shortened(&mut self, word: &[Letter]) -> Option<()> {
        let &QuickQuestion { space, alphabet, watch, .. } = self.question;
        // With illegal states, the order of commuting moves matters.
        let abelian = self.methods.abelian.filter(|_| space.bans.is_empty());
        let collected = abelian.map(|abelian| abelian.collect(alphabet, word));
        let moves = alphabet.spell(collected.as_deref().unwrap_or(word))?;
        if self.length().is_none_or(|length| moves.len() < length) {
            self.offer(moves.clone())?;
        }
        let build = |work: &mut Work| Some(Peephole::new(space, work)).filter(|_| !work.is_spent());
        let peephole = self.methods.peephole.get(PEEPHOLE_STEPS, watch, build)?;
        let shorter = peephole.shorten(space, moves, &mut Work::new(PEEPHOLE_STEPS, watch));
        self.length().is_some_and(|length| shorter.len() < length).then(|| self.offer(shorter))?
    }
}
