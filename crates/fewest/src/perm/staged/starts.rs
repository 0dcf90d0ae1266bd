//! Other questions with solutions as short: a position seen through a symmetry, or inverted.
//!
//! A chain of subgroups favours some directions, so each of these meets it differently.

use rand_chacha::ChaCha8Rng;

use super::QuickQuestion;
use super::alphabet::{Alphabet, Letter, Word};
use super::chain::ChainSteps;
use crate::perm::space::Space;
use crate::perm::space::symmetry::{self, Symmetry};
use crate::perm::space::transform::Transform;

/// An element to bring to the identity.
#[derive(Clone)]
pub(super) struct SymmetricStart {
    pub(super) element: Transform,
    view: usize,
    is_inverted: bool,
}

/// A symmetry, with the letter that each letter was.
pub(super) type View = (Symmetry, Vec<Letter>);

/// One symmetry for each chain that they make of a chain.
pub(super) struct Views(Vec<View>);

/// Every symmetry, the identity first.
pub(super) fn symmetries(space: &Space, alphabet: &Alphabet) -> Vec<View> {
    let with_letters = |symmetry: Symmetry| {
        let mut back: Vec<_> = alphabet.all().collect();
        for (step, &image) in symmetry.moves.iter().enumerate() {
            if let (Some(from), Some(to)) = (alphabet.of(step), alphabet.of(image.into())) {
                back[usize::from(to)] = from;
                back[usize::from(alphabet.inverse(to))] = alphabet.inverse(from);
            }
        }
        (symmetry, back)
    };
    symmetry::find(space).into_iter().map(with_letters).collect()
}

impl Views {
    pub(super) fn new(symmetries: Vec<View>, alphabet: &Alphabet, stages: &[ChainSteps]) -> Self {
        let (mut views, mut chains) = (Vec::new(), Vec::new());
        for (symmetry, back) in symmetries {
            let moves = |steps: &ChainSteps| {
                let key = |word: &Word| {
                    let letter = back[usize::from(word[0])];
                    (letter.min(alphabet.inverse(letter)), word.len())
                };
                let mut keys: Vec<_> = steps.list.iter().map(|step| key(&step.word)).collect();
                keys.sort_unstable();
                keys
            };
            let chain: Vec<_> = stages.iter().map(moves).collect();
            if !chains.contains(&chain) {
                chains.push(chain);
                views.push((symmetry, back));
            }
        }
        Self(views)
    }

    /// Up to about `most` starts, for each view towards each of `goals`; `None` is any goal.
    pub(super) fn starts(
        &self,
        &QuickQuestion { space, alphabet, group, state, watch }: &QuickQuestion,
        (goals, may_invert): (&[Option<usize>], bool),
        most: usize,
        rng: &mut ChaCha8Rng,
    ) -> Vec<SymmetricStart> {
        let mut starts: Vec<SymmetricStart> = Vec::new();
        let states: Vec<_> = self.0.iter().map(|view| view.0.apply(space, state)).collect();
        for &goal in goals {
            for (view, state) in states.iter().enumerate() {
                if starts.len() >= most {
                    return starts;
                }
                let Some((_, route)) = group.route(state, goal, rng, watch) else { continue };
                // What solves a route's inverse is the route; what solves the route is its inverse.
                let element = route.inverse(&alphabet.layout);
                if starts.iter().all(|start| start.element != element) {
                    starts.push(SymmetricStart { element, view, is_inverted: false });
                    starts.extend(may_invert.then_some(SymmetricStart {
                        element: route,
                        view,
                        is_inverted: true,
                    }));
                }
            }
        }
        starts
    }

    /// The solution of the position, from one of a start.
    pub(super) fn finish(
        &self,
        alphabet: &Alphabet,
        start: &SymmetricStart,
        word: &[Letter],
    ) -> Word {
        let word: Word = word.iter().map(|&l| self.0[start.view].1[usize::from(l)]).collect();
        alphabet.join(&[&if start.is_inverted { alphabet.undo(&word) } else { word }])
    }
}
