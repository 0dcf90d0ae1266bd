//! The method that works for any group: sift the quotient, then solve the giants by 3-cycles.

use rand_chacha::ChaCha8Rng;

use super::QuickQuestion;
use super::alphabet::{Alphabet, Word};
use super::minkwitz::WordChain;
use super::setups::Setups;
use super::{commutators, insertions};
use crate::perm::group::Group;
use crate::runtime::limits::Watch;
use crate::runtime::work::Work;

/// What the search for 3-cycles may take before the whole group is sifted instead, and how much
/// more for each giant: the largest cube has 257.
const COMMUTATOR_STEPS: [u64; 2] = [1_500_000_000, 50_000_000];

pub(super) struct Factoriser {
    /// For the quotient, or for the whole group if there are no `orbits`.
    chain: WordChain,
    /// The orbits in the order of solving, and whether their 3-cycles disturb later ones.
    orbits: Vec<(Setups, bool)>,
}

impl Factoriser {
    /// For groups without giants, and those whose 3-cycles are out of reach.
    pub(super) fn by_sifting(
        alphabet: &Alphabet,
        group: &Group,
        rng: &mut ChaCha8Rng,
        work: &mut Work,
        watch: &Watch,
    ) -> Option<Self> {
        let images = alphabet.letters.iter().map(|letter| letter.transform.clone()).collect();
        let action = (alphabet.layout.clone(), images);
        let chain = WordChain::new(alphabet, action, &group.order(watch)?, rng, work)?;
        Some(Self { chain, orbits: Vec::new() })
    }

    pub(super) fn by_cycles(
        alphabet: &Alphabet,
        group: &Group,
        rng: &mut ChaCha8Rng,
        work: &mut Work,
        watch: &Watch,
    ) -> Option<Self> {
        let quotient = group.quotient();
        let fits = |cell: &Vec<usize>| {
            let orbit = &quotient.orbits.places[quotient.orbits.of[cell[0]]];
            Setups::fits(orbit.len(), alphabet.layout.twists[cell[0]])
        };
        if quotient.giants.is_empty() || !quotient.giants.iter().all(fits) {
            return None;
        }
        let steps = COMMUTATOR_STEPS[0] + COMMUTATOR_STEPS[1] * quotient.giants.len() as u64;
        let bases = commutators::find(alphabet, quotient, rng, &mut work.part(steps))?;
        let table = |bases: &commutators::BaseCycles| {
            let places = &quotient.orbits.places[bases.orbit];
            Some((Setups::new(alphabet, places, &bases.words, work)?, bases.disturb_others))
        };
        let orbits = bases.iter().map(table).collect::<Option<_>>()?;
        let images = alphabet.letters.iter().map(|l| quotient.project(&l.transform)).collect();
        let action = (quotient.layout.clone(), images);
        let chain = WordChain::new(alphabet, action, &group.quotient_order(watch)?, rng, work)?;
        Some(Self { chain, orbits })
    }

    /// Makes the words of the chain a little shorter.
    pub(super) fn improve(&mut self, alphabet: &Alphabet, rng: &mut ChaCha8Rng, work: &mut Work) {
        self.chain.improve(alphabet, rng, work);
    }

    /// A solution, and another one each time.
    pub(super) fn solve(
        &self,
        &QuickQuestion { space, alphabet, group, state, watch }: &QuickQuestion,
        rng: &mut ChaCha8Rng,
        work: &mut Work,
    ) -> Option<Word> {
        let (goal, route) = group.route(state, None, rng, watch)?;
        work.spend(64 * space.layout.len() + 1_000)?;
        if self.orbits.is_empty() {
            return self.chain.solve(alphabet, &route, 256, rng, work);
        }
        let mut word =
            self.chain.solve(alphabet, &group.quotient().project(&route), 64, rng, work)?;
        let mut rest = None;
        for (setups, disturb_others) in &self.orbits {
            if rest.is_none() {
                work.spend((word.len() + 64) * space.layout.len())?;
                let reached = state.after(&alphabet.product(&word), &space.moduli);
                rest = Some(group.route(&reached, Some(goal), rng, watch)?.1);
            }
            insertions::solve(alphabet, setups, &mut word, rest.as_ref()?, rng, work)?;
            rest.take_if(|_| *disturb_others);
        }
        Some(alphabet.join(&[&word]))
    }
}
