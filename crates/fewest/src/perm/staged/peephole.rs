//! Replacing stretches of a solution by shorter ones from a table of all short sequences.
//!
//! The table goes by hashes, so the caller replays the result.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::perm::group::{prepend, transform_bytes};
use crate::perm::space::transform::Transform;
use crate::perm::space::{Space, State};
use crate::runtime::limits::Watch;
use crate::runtime::work::Work;

/// All of the 3x3x3's sequences of up to four moves fit.
const MOST_ENTRIES: usize = 50_000;
/// About a hundredth of a second.
const MOST_STEPS: usize = 12_000_000;
/// Of a longer solution, only the end is checked.
const LONGEST_WATCHED: usize = 10_000;

pub(super) struct Peephole {
    /// For each transform near the identity, the entry of a shortest sequence that makes it.
    known: FxHashMap<u64, usize>,
    entries: Vec<Shortcut>,
}

struct Shortcut {
    length: usize,
    last: usize,
    before: usize,
}

impl Peephole {
    /// As large a table as is quickly made.
    pub(super) fn new(space: &Space, work: &mut Work) -> Self {
        let identity = Transform::identity(space.layout.len());
        let mut this = Self {
            known: [(hash(&identity), 0)].into_iter().collect(),
            entries: vec![Shortcut { length: 0, last: 0, before: 0 }],
        };
        this.fill(space, identity, work);
        this
    }

    fn fill(&mut self, space: &Space, identity: Transform, work: &mut Work) -> Option<()> {
        let steps = 2 * space.layout.len() + 48;
        let mut queue = std::collections::VecDeque::from([(0, identity)]);
        let mut products = 0..MOST_STEPS / steps;
        while self.entries.len() < MOST_ENTRIES {
            let (before, transform) = queue.pop_front()?;
            for (last, step) in space.moves.iter().enumerate() {
                products.next().and(work.spend(steps))?;
                let next = transform.then(&step.transform, &space.layout);
                if let std::collections::hash_map::Entry::Vacant(slot) =
                    self.known.entry(hash(&next))
                {
                    work.hold(transform_bytes(&space.layout))?;
                    queue.push_back((*slot.insert(self.entries.len()), next));
                    self.entries.push(Shortcut {
                        length: self.entries[before].length + 1,
                        last,
                        before,
                    });
                }
            }
        }
        Some(())
    }

    /// Shortens `moves` until nothing more is gained or the work is spent.
    pub(super) fn shorten(
        &self,
        space: &Space,
        mut moves: Vec<usize>,
        work: &mut Work,
    ) -> Vec<usize> {
        while let Some(shorter) = self.pass(space, &moves, work).filter(|m| m.len() < moves.len()) {
            moves = shorter;
        }
        moves
    }

    /// The best way to cut `moves` into stretches and replace each.
    fn pass(&self, space: &Space, moves: &[usize], work: &mut Work) -> Option<Vec<usize>> {
        let window = 2 * self.entries.last()?.length + 6;
        // For each prefix: its least length, where its last stretch starts, and that one's entry.
        let mut best = vec![(0, 0, None)];
        for end in 1..=moves.len() {
            work.spend(window * (2 * space.layout.len() + 16))?;
            let mut choice = (best[end - 1].0 + 1, end - 1, None);
            let mut stretch = Transform::identity(space.layout.len());
            for start in (0..end).rev().take(window) {
                prepend(&space.moves[moves[start]].transform, &mut stretch, &space.layout);
                if let Some(&entry) = self.known.get(&hash(&stretch)) {
                    let length = best[start].0 + self.entries[entry].length;
                    if length < choice.0 {
                        choice = (length, start, Some(entry));
                    }
                }
            }
            best.push(choice);
        }
        let (mut end, mut reversed) = (moves.len(), Vec::new());
        while end > 0 {
            let (_, start, entry) = best[end];
            let back = std::iter::successors(entry, |&entry| Some(self.entries[entry].before));
            reversed.extend(back.take_while(|&entry| entry != 0).map(|e| self.entries[e].last));
            reversed.extend(entry.is_none().then_some(moves[start]));
            end = start;
        }
        reversed.reverse();
        Some(reversed)
    }
}

/// The moves up to the first goal on their way, or `None` if they meet none legally.
pub(super) fn up_to_goal(
    space: &Space,
    start: &State,
    mut moves: Vec<usize>,
    watch: &Watch,
) -> Option<Vec<usize>> {
    if moves.len() > LONGEST_WATCHED && space.bans.is_empty() {
        let (layout, mut product) = (&space.layout, Transform::identity(space.layout.len()));
        for run in moves.chunk_by(usize::eq).rev() {
            watch.poll().ok()?;
            match &space.moves[run[0]].transform {
                step if run.len() > 32 => {
                    prepend(&step.power(run.len() as i64, layout), &mut product, layout)
                }
                step => run.iter().for_each(|_| prepend(step, &mut product, layout)),
            }
        }
        return space.goals.contains(&start.after(&product, &space.moduli)).then_some(moves);
    }
    let mut state = start.clone();
    let mut made = 0;
    while !space.goals.contains(&state) {
        state = Some(space.after(&state, *moves.get(made)?)).filter(|next| space.is_legal(next))?;
        made += 1;
    }
    moves.truncate(made);
    Some(moves)
}

fn hash(transform: &Transform) -> u64 {
    xxh3_64_with_seed(bytemuck::cast_slice(&transform.src), xxh3_64(&transform.add))
}
