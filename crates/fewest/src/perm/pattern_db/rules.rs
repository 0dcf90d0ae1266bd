//! The automaton of canonical sequences, as sets of moves.

use super::pieces::SidedMove;
use crate::perm::space::sequences::Automaton;
use crate::runtime::bits::ones;

pub(super) struct MoveRules {
    moves: usize,
    /// By the automaton's state.
    pub(super) allowed: Vec<u64>,
    /// By state and move.
    next: Vec<u32>,
    /// By action; see [`next_to`](Self::next_to).
    neighbours: [u64; 256],
}

impl MoveRules {
    pub(super) fn new(automaton: &Automaton, moves: usize) -> Self {
        let (mut allowed, mut next, mut states) = (Vec::new(), Vec::new(), 1);
        while allowed.len() < states {
            let (mut set, row) = (0, next.len());
            next.resize(row + moves, Automaton::START);
            for edge in automaton.edges(allowed.len() as u32) {
                set |= 1 << edge.index;
                next[row + usize::from(edge.index)] = edge.state;
                states = states.max(edge.state as usize + 1);
            }
            allowed.push(set);
        }
        let mut neighbours = [0; 256];
        let at = |step: usize, inverted: bool| SidedMove::new(step, inverted).index();
        for edge in (0..states).flat_map(|state| automaton.edges(state as u32)) {
            neighbours[at(edge.index.into(), false)] |= allowed[edge.state as usize];
        }
        for first in 0..moves {
            for second in ones(neighbours[at(first, false)]) {
                neighbours[at(second, true)] |= 1 << first;
            }
        }
        neighbours[SidedMove::NONE.index()] = allowed[Automaton::START as usize];
        Self { moves, allowed, next, neighbours }
    }

    /// The moves that may come just after this one in some state of the automaton or, if it is
    /// made on the inverse, just before it.
    #[inline(always)]
    pub(super) fn next_to(&self, action: SidedMove) -> u64 {
        self.neighbours[action.index()]
    }

    #[inline(always)]
    pub(super) fn after(&self, rule: u32, step: usize) -> u32 {
        self.next[rule as usize * self.moves + step]
    }

    pub(super) fn accepts(&self, word: &[usize]) -> bool {
        let read = |rule: u32, &step: &usize| {
            (self.allowed[rule as usize] >> step & 1 == 1).then(|| self.after(rule, step))
        };
        word.iter().try_fold(Automaton::START, read).is_some()
    }
}
