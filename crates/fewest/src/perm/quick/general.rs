//! The method that works for any group: sift the quotient, then solve the cells by 3-cycles.

use rand_chacha::ChaCha8Rng;

use super::Question;
use super::alphabet::{Alphabet, Word};
use super::cycles::Cycles;
use super::seeds;
use super::sifter::Sifter;
use crate::limits::Watch;
use crate::perm::group::{Budget, Group};

/// What the hunt for 3-cycles may take before the whole group is sifted instead.
const SEED_STEPS: u64 = 1_500_000_000;

pub(super) struct General {
    /// For the quotient, or for the whole group if there are no `cycles`.
    sifter: Sifter,
    cycles: Vec<Cycles>,
}

impl General {
    /// For groups without cells, and those whose 3-cycles are out of reach.
    pub(super) fn by_sifting(
        alphabet: &Alphabet,
        group: &Group,
        rng: &mut ChaCha8Rng,
        budget: &mut Budget,
        watch: &Watch,
    ) -> Option<Self> {
        let images = alphabet.letters.iter().map(|letter| letter.transform.clone()).collect();
        let action = (alphabet.layout.clone(), images);
        let sifter = Sifter::new(alphabet, action, &group.order(watch)?, rng, budget)?;
        Some(Self { sifter, cycles: Vec::new() })
    }

    pub(super) fn by_cycles(
        alphabet: &Alphabet,
        group: &Group,
        rng: &mut ChaCha8Rng,
        budget: &mut Budget,
        watch: &Watch,
    ) -> Option<Self> {
        let quotient = group.quotient();
        let fits = |cell: &Vec<usize>| {
            let orbit = &quotient.orbits.places[quotient.orbits.of[cell[0]]];
            Cycles::fits(orbit.len(), alphabet.layout.twists[cell[0]])
        };
        if quotient.cells.is_empty() || !quotient.cells.iter().all(fits) {
            return None;
        }
        let seeds = seeds::find(alphabet, quotient, rng, &mut budget.part(SEED_STEPS))?;
        let table = |seeds: &seeds::Seeds| {
            Cycles::new(alphabet, &quotient.orbits.places[seeds.orbit], seeds, budget)
        };
        let cycles = seeds.iter().map(table).collect::<Option<_>>()?;
        let images = alphabet.letters.iter().map(|l| quotient.project(&l.transform)).collect();
        let action = (quotient.layout.clone(), images);
        let sifter = Sifter::new(alphabet, action, &group.quotient_order(watch)?, rng, budget)?;
        Some(Self { sifter, cycles })
    }

    /// Makes the words of the chain a little shorter.
    pub(super) fn improve(
        &mut self,
        alphabet: &Alphabet,
        rng: &mut ChaCha8Rng,
        budget: &mut Budget,
    ) {
        self.sifter.improve(alphabet, rng, budget);
    }

    /// A solution, and another one each time.
    pub(super) fn solve(
        &self,
        &Question { space, alphabet, group, state, watch }: &Question,
        rng: &mut ChaCha8Rng,
        budget: &mut Budget,
    ) -> Option<Word> {
        let (goal, route) = group.route(state, None, rng, watch)?;
        budget.spend(64 * space.layout.len() + 1_000)?;
        if self.cycles.is_empty() {
            return self.sifter.solve(alphabet, &route, 256, rng, budget);
        }
        let mut word =
            self.sifter.solve(alphabet, &group.quotient().project(&route), 64, rng, budget)?;
        let mut rest = None;
        for cycles in &self.cycles {
            if rest.is_none() {
                budget.spend((word.len() + 64) * space.layout.len())?;
                let reached = state.after(&alphabet.product(&word), &space.moduli);
                rest = Some(group.route(&reached, Some(goal), rng, watch)?.1);
            }
            cycles.solve(alphabet, &mut word, rest.as_ref()?, rng, budget)?;
            rest.take_if(|_| cycles.disturb_others);
        }
        Some(alphabet.join(&[&word]))
    }
}
