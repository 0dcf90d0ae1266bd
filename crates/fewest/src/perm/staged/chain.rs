//! A chain of subgroups as the searches take it: the moves of each stage, and where it leads.

use rustc_hash::FxHashSet;

use super::alphabet::{Alphabet, Letter, Word, commute};
use crate::perm::space::transform::{Layout, Transform};

/// A move's number fits a byte, with one value to spare.
const MOST_MOVES: usize = 255;
/// A generator up to this order has all its powers as moves of a stage.
pub(super) const SMALL_ORDER: u64 = 6;

/// A subgroup on the way to the goal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Subgroup<T> {
    pub(crate) generators: Vec<T>,
    /// Moves outside it that may be used once it is reached.
    pub(crate) extras: Vec<T>,
}

/// A move of a stage.
#[derive(Clone)]
pub(super) struct ChainStep {
    pub(super) transform: Transform,
    pub(super) word: Word,
}

/// The moves of a stage, closed under inverses, and the generators of the subgroup that ends it.
#[derive(Clone)]
pub(super) struct ChainSteps {
    pub(super) list: Vec<ChainStep>,
    pub(super) target: Vec<Transform>,
    pub(super) layout: Layout,
}

/// The stages from the whole group through `subgroups`; `None` if there are too many moves.
pub(super) fn stages(alphabet: &Alphabet, subgroups: &[Subgroup<Word>]) -> Option<Vec<ChainSteps>> {
    (alphabet.letters.len() <= MOST_MOVES).then_some(())?;
    let letter =
        |letter| ChainStep { transform: alphabet.transform(letter).clone(), word: vec![letter] };
    let mut list = alphabet.all().map(letter).collect();
    let mut stages = Vec::new();
    for Subgroup { generators, extras } in subgroups.iter().chain([&Subgroup::default()]) {
        let target = generators.iter().map(|word| alphabet.product(word)).collect();
        let next = powers(alphabet, generators.iter().chain(extras));
        (next.len() <= MOST_MOVES).then_some(())?;
        let layout = alphabet.layout.clone();
        stages.push(ChainSteps { list: std::mem::replace(&mut list, next), target, layout });
    }
    Some(stages)
}

/// The powers of these words that make good moves.
fn powers<'a>(alphabet: &Alphabet, generators: impl Iterator<Item = &'a Word>) -> Vec<ChainStep> {
    let mut steps: Vec<ChainStep> = Vec::new();
    for generator in generators {
        let order = alphabet.product(generator).order(&alphabet.layout).unwrap_or(u64::MAX);
        for exponent in 1..=(order / 2).min(64) as usize {
            let forwards = generator.repeat(exponent);
            for word in [alphabet.undo(&forwards), forwards] {
                let transform = alphabet.product(&word);
                let letter = alphabet.find(&transform);
                let is_wanted = letter.is_some() || exponent == 1 || order <= SMALL_ORDER;
                if is_wanted && steps.iter().all(|known| known.transform != transform) {
                    steps.push(ChainStep { transform, word: letter.map_or(word, |l| vec![l]) });
                }
            }
        }
    }
    steps
}

impl ChainSteps {
    pub(super) fn transforms(&self) -> Vec<Transform> {
        self.list.iter().map(|step| step.transform.clone()).collect()
    }

    /// The different maps of the moves that these maps of the letters make, if they keep the set
    /// of moves that `leave` the subgroup.
    pub(super) fn maps<'a>(
        &self,
        symmetries: impl Iterator<Item = &'a [Letter]>,
        leave: &[bool],
    ) -> Vec<Vec<u8>> {
        let mut maps = Vec::new();
        for map in symmetries.filter_map(|letters| self.map(letters)) {
            let keeps = map.iter().zip(leave).all(|(&to, &own)| leave[usize::from(to)] == own);
            maps.extend(Some(map).filter(|map| keeps && !maps.contains(map)));
        }
        maps
    }

    /// What each move becomes when its letters become these; `None` if one is then no move.
    fn map(&self, letters: &[Letter]) -> Option<Vec<u8>> {
        let image = |step: &ChainStep| {
            let word = step.word.iter().map(|&letter| letters[usize::from(letter)]);
            self.list.iter().position(|other| word.clone().eq(other.word.iter().copied()))
        };
        self.list.iter().map(|step| image(step).map(|at| at as u8)).collect()
    }

    /// For each move, and last for none, the moves that do not merge with it. Those that commute
    /// with it come in one order, unless `both_orders` are wanted.
    pub(super) fn follows(&self, both_orders: bool) -> Vec<Vec<u8>> {
        let known: FxHashSet<_> = self.list.iter().map(|step| &step.transform).collect();
        let count = self.list.len();
        let is_useful = |a: usize, b: usize| {
            let (first, second) = (&self.list[a].transform, &self.list[b].transform);
            let both = first.then(second, &self.layout);
            !(both.is_identity()
                || known.contains(&both)
                || !both_orders && b < a && commute(first, second, &self.layout))
        };
        let after = |a| (0..count).filter(move |&b| a == count || is_useful(a, b)).map(|b| b as u8);
        (0..=count).map(|a| after(a).collect()).collect()
    }
}
