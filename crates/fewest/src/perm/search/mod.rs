//! Shortest solutions.

use std::sync::Arc;

use super::sequences::{Automaton, Keep};
use super::space::{Space, State};
use crate::limits::Watch;

/// What is asked about one position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Request {
    pub(crate) all: bool,
    pub(crate) max_depth: Option<usize>,
}

/// What a search proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The first shortest solution in move order, or all of them in that order.
    Solved(Vec<Vec<usize>>),
    /// There is no solution.
    Exhausted,
    /// A limit was reached, and there is no shorter solution than this.
    Stopped { lower_bound: usize },
}

pub(crate) struct Searcher {
    space: Arc<Space>,
}

impl Searcher {
    pub(crate) fn new(space: Arc<Space>) -> Self {
        Self { space }
    }

    pub(crate) fn shortest(&self, start: &State, request: Request, watch: &Watch) -> Outcome {
        let automaton =
            Automaton::new(&self.space, if request.all { Keep::All } else { Keep::First }, 1000);
        let mut layer = vec![(start.clone(), Automaton::START, Vec::new())];
        for depth in 0.. {
            layer.retain(|node| self.space.is_legal(&node.0));
            let solved = layer.iter().filter(|node| self.space.goals.contains(&node.0));
            let words: Vec<_> = solved
                .map(|node| node.2.clone())
                .take(if request.all { usize::MAX } else { 1 })
                .collect();
            if !words.is_empty() {
                return Outcome::Solved(words);
            } else if watch.expired() || request.max_depth == Some(depth) || layer.len() > 300_000 {
                return Outcome::Stopped { lower_bound: depth + 1 };
            } else if layer.is_empty() {
                break;
            }
            let mut next = Vec::new();
            for (state, rule, word) in &layer {
                for edge in automaton.edges(*rule) {
                    let index = usize::from(edge.index);
                    next.push((
                        self.space.after(state, index),
                        edge.state,
                        [&word[..], &[index]].concat(),
                    ));
                }
            }
            layer = next;
        }
        Outcome::Exhausted
    }
}
