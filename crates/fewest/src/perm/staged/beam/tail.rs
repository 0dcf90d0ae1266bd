//! The last stage of a chain by the two-phase method, where it is too large for a beam.

use super::search::Arrivals;
use crate::perm::group::Group;
use crate::perm::space::{Move, Space, State};
use crate::perm::staged::alphabet::{Alphabet, Word};
use crate::perm::staged::chain::ChainSteps;
use crate::perm::staged::{Effort, Quick};
use crate::runtime::limits::Watch;
use crate::runtime::threads::{self, Tickets};

/// The sizes, in bits, of a last stage that is left to the two-phase method.
const BITS: std::ops::RangeInclusive<u64> = 48..=71;

pub(super) struct Tail {
    quick: Quick,
    group: Group,
    words: Vec<Word>,
}

impl Tail {
    /// `whole` has the layout and the goal.
    pub(super) fn new(
        whole: &Space,
        alphabet: &Alphabet,
        steps: &ChainSteps,
        watch: &Watch,
    ) -> Option<Self> {
        let words: Vec<_> = steps.list.iter().map(|step| step.word.clone()).collect();
        let step = |(transform, word): (_, &Word)| {
            let generator = alphabet.letters[usize::from(word[0])].family;
            Move { name: String::new(), transform, generator }
        };
        let moves = steps.transforms().into_iter().zip(&words).map(step).collect();
        let space = Space { moves, ..whole.clone() };
        let group = Group::new(&space);
        BITS.contains(&group.state_count(watch)?.bits()).then_some(())?;
        let quick = Quick::through(&space, &[]);
        // This builds the tables, and shows whether they work.
        let state = group.random_state(&mut crate::perm::staged::methods::rng(), watch)?;
        quick.solve(
            &group,
            &state,
            Effort::Below { cost: u32::MAX.into(), probes: 16 }.into(),
            watch,
        )?;
        Some(Self { quick, group, words })
    }

    pub(super) fn prepare(&self, watch: &Watch) -> Option<()> {
        self.quick.prepare(&self.group, watch).map(drop)
    }

    /// The link of the arrival that ends soonest, and its remaining moves. The work is about that
    /// of a stage of this width.
    pub(super) fn finish(
        &self,
        arrivals: &Arrivals,
        state: impl Fn(&[u8]) -> State + Sync,
        width: usize,
        watch: &Watch,
    ) -> Option<(u32, Word)> {
        let mut entries = Vec::new();
        for (extra, layer) in (0..).zip(&arrivals.layers).filter(|(_, l)| !l.links.is_empty()) {
            let nodes = layer.nodes.chunks_exact(layer.nodes.len() / layer.links.len());
            entries.extend(nodes.zip(&layer.links).map(|(node, &link)| (extra, node, link)));
        }
        entries.truncate(width / 64 + 1);
        let probes = width as u64 / 2 / entries.len() as u64 + 16;
        let solve = |at: usize, effort: Effort| {
            let moves =
                self.quick.solve(&self.group, &state(entries[at].1), effort.into(), watch)?;
            Some((entries[at].0 + moves.len() as u64, at, moves))
        };
        let mut best = solve(0, Effort::Brief)?;
        // The bound changes only between rounds, so that the threads change no answer.
        for round in (0..entries.len()).step_by(16) {
            let tickets = Tickets::new(16.min(entries.len() - round));
            let found = threads::run(watch.limits.threads().min(entries.len() - round), |_| {
                let ats = std::iter::from_fn(|| tickets.take()).map(|ticket| round + ticket);
                let below = |at: usize| Effort::Below {
                    cost: best.0.saturating_sub(entries[at].0),
                    probes,
                };
                ats.filter_map(|at| solve(at, below(at))).min()
            });
            best = found.into_iter().flatten().fold(best, Ord::min);
        }
        Some((
            entries[best.1].2,
            best.2.iter().flat_map(|&step| self.words[step].clone()).collect(),
        ))
    }
}
