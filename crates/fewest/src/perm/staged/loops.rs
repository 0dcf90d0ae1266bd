//! Quick solutions with illegal states: first to the goal's shape, then by short loops from it.
//!
//! The loops are the moves of a puzzle with no illegal state. They may miss a parity, so many
//! random ways to the shape are tried, and the shortest that they can finish are taken.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::shapes::Shapes;
use super::{Effort, Quick, QuickQuestion};
use crate::perm::group::Group;
use crate::perm::space::transform::Transform;
use crate::perm::space::{Move, Space, State};
use crate::runtime::limits::Watch;
use crate::runtime::work::Work;

/// The short loops must make at least one in so many of all loops.
const MOST_INDEX: u32 = 8;
const LONGEST_LOOP: usize = 12;
/// The ways to the goal's shape that a round tries, and how many of them it finishes.
const WAYS: usize = 600;
const FINISHED: usize = 6;

pub(super) struct Loops {
    shapes: Shapes,
    /// The puzzle of the loops, and the moves of each.
    quick: Quick,
    group: Group,
    words: Vec<Vec<usize>>,
    moves: FxHashMap<Transform, usize>,
}

impl Loops {
    pub(super) fn new(space: &Space, work: &mut Work, watch: &Watch) -> Option<Self> {
        let (shapes, layout) = (Shapes::new(space, watch)?, &space.layout);
        let moves: FxHashMap<_, _> =
            space.moves.iter().map(|m| m.transform.clone()).zip(0..).collect();
        let all = Group::generated(layout, &shapes.some_loops(space)).order(watch)?;
        let (mut kept, mut words) = (Vec::new(), Vec::new());
        let mut group = Group::generated(layout, &kept);
        for length in 1.. {
            if group.order(watch)? * MOST_INDEX >= all && length > 1 {
                break;
            }
            (length <= LONGEST_LOOP).then_some(())?;
            shapes.each_loop(0, length, &mut Vec::new(), &mut |word| {
                work.spend(8 * (word.len() + 16) * layout.len())?;
                if group.order(watch)? == all {
                    return Some(());
                }
                let back = |&step: &usize| moves[&space.moves[step].transform.inverse(layout)];
                if length == 1 || !group.contains(&product(space, word), watch) {
                    for word in [word.to_vec(), word.iter().rev().map(back).collect()] {
                        if !kept.contains(&product(space, &word)) {
                            kept.push(product(space, &word));
                            words.push(word);
                        }
                    }
                    group = Group::generated(layout, &kept);
                }
                Some(())
            })?;
        }
        let step = |(generator, transform)| Move { name: String::new(), transform, generator };
        let steps = kept.into_iter().enumerate().map(step).collect();
        let inner = Space { moves: steps, bans: Default::default(), ..space.clone() };
        Some(Self {
            quick: Quick::through(&inner, &[]),
            group: Group::new(&inner),
            shapes,
            words,
            moves,
        })
    }

    /// One round, which gives another solution each time.
    pub(super) fn solve(
        &self,
        &QuickQuestion { space, state, watch, .. }: &QuickQuestion,
        rng: &mut ChaCha8Rng,
    ) -> Option<Vec<usize>> {
        let start = self.shapes.number(space, state)?;
        let mut ways: Vec<(Vec<usize>, State)> = Vec::new();
        for way in 0..WAYS {
            let detour = rng.random_range(0..=(way as u32 / 16).min(8));
            let word = self.merged(space, self.shapes.way_home(start, detour as usize, rng));
            let end = state.after(&product(space, &word), &space.moduli);
            ways.push((word, end));
        }
        ways.sort_by_key(|way| way.0.len());
        ways.dedup_by(|a, b| a.1 == b.1);
        let is_open = |way: &&(_, State)| self.group.route(&way.1, None, rng, watch).is_some();
        let finish = |(word, end): &(Vec<usize>, State)| {
            let loops = self.quick.solve(&self.group, end, Effort::First.into(), watch)?;
            let rest = loops.iter().flat_map(|&at| &self.words[at]);
            Some(self.merged(space, word.iter().chain(rest).copied().collect()))
        };
        ways.iter().filter(is_open).take(FINISHED).filter_map(finish).min_by_key(Vec::len)
    }

    /// Neighbours that are one move or none, as that. No new state is met, so it stays legal.
    fn merged(&self, space: &Space, moves: Vec<usize>) -> Vec<usize> {
        let mut word: Vec<usize> = Vec::new();
        for step in moves {
            word.push(step);
            while let [.., a, b] = word[..] {
                let both = product(space, &[a, b]);
                let one = self.moves.get(&both).copied();
                if one.is_none() && !both.is_identity() {
                    break;
                }
                word.truncate(word.len() - 2);
                word.extend(one.filter(|_| !both.is_identity()));
            }
        }
        word
    }
}

fn product(space: &Space, word: &[usize]) -> Transform {
    let then =
        |all: Transform, &step: &usize| all.then(&space.moves[step].transform, &space.layout);
    word.iter().fold(Transform::identity(space.layout.len()), then)
}
