//! The search tree, a batch of nodes at a time: making children, and pruning them.
//!
//! A view whose bound equals the moves left is *tight*. It rules out its idle moves as the last of
//! the solution, or as the first if it looks at the inverse. Where states form a group, a node is
//! inverted whenever that leaves it fewer moves to try, and its moves are then the solution's last.

use std::hint::select_unpredictable;

use super::byte_space::ByteSpace;
use super::index::{CHUNK, Index, View};
use super::lookups::{BYTES_A_LOOKUP, Lookups};
use super::pieces::{ChildLink, Children, PieceSpace, SidedMove};
use super::rules::MoveRules;
use super::slack::Slack;
use super::table::PatternDb;
use crate::perm::space::sequences::Automaton;
use crate::runtime::bits::ones;
use crate::runtime::simd::Simd;

/// The verdict of a look-up whose bound is more than the moves left; any other is the slack.
const TOO_FAR: u8 = 4;

/// A node that is not written down: a move from a parent in the same batch.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    link: ChildLink,
    slack: Slack,
}

#[derive(Clone, Copy)]
struct Parent {
    /// The moves left for the end of the solution at which its children are not made.
    far_end: u64,
    /// The automaton's state after the moves chosen from the front.
    rule: u32,
    /// What it was in the batch before.
    link: ChildLink,
    /// The number of the opening that it lies under.
    opening: u32,
}

/// Nodes with the same number of moves left, in the order of their openings.
#[derive(Default)]
pub(super) struct NodeBatch {
    parents: Vec<Parent>,
    states: Vec<u8>,
    pub(super) leaves: Vec<Leaf>,
}

/// How to make a batch.
#[derive(Clone, Copy)]
pub(super) struct Growth {
    /// No more parents are taken once there are this many leaves, or this many bytes.
    pub(super) leaves: usize,
    pub(super) bytes: usize,
    /// Whether the leaves that it starts from are the openings themselves.
    pub(super) from_openings: bool,
    pub(super) last_opening: usize,
    pub(super) may_invert: bool,
}

impl NodeBatch {
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.parents[..])
            + self.states.len()
            + self.leaves.len() * (size_of::<Leaf>() + BYTES_A_LOOKUP)
    }

    pub(super) fn opening(&self, leaf: Leaf) -> usize {
        self.parents[leaf.link.parent()].opening as usize
    }

    /// The moves that lead to a leaf of the last of these batches.
    pub(super) fn word<'a>(
        batches: impl DoubleEndedIterator<Item = &'a Self>,
        leaf: Leaf,
    ) -> Vec<usize> {
        let (mut link, mut front, mut back) = (leaf.link, Vec::new(), Vec::new());
        for batch in batches.rev() {
            match link.action() {
                SidedMove::NONE => {}
                action if action.is_inverted() => back.push(action.step()),
                action => front.push(action.step()),
            }
            link = batch.parents[link.parent()].link;
        }
        front.into_iter().rev().chain(back).collect()
    }
}

pub(super) struct Tree<'a> {
    model: &'a ByteSpace,
    pieces: &'a PieceSpace,
    index: &'a Index,
    table: &'a PatternDb,
    pub(super) rules: MoveRules,
    pub(super) simd: Simd,
    /// So many views are always looked up together, as far as there are any.
    pub(super) least_views: usize,
    /// By set of tight views, the moves that are not ruled out.
    open: [u64; 256],
    /// By move, the views of the inverse in which it is idle.
    idle_views: [u16; 64],
}

impl<'a> Tree<'a> {
    pub(super) fn new(
        model: &'a ByteSpace,
        (index, table): (&'a Index, &'a PatternDb),
        automaton: &Automaton,
    ) -> Self {
        let (mut open, mut idle_views) = ([u64::MAX >> (64 - model.moves.len()); 256], [0; 64]);
        for view in &index.views {
            if view.bit < 8 {
                let tight = open.iter_mut().enumerate().filter(|(set, _)| set >> view.bit & 1 == 1);
                tight.for_each(|(_, moves)| *moves &= !view.idle);
            } else {
                ones(view.idle).for_each(|step| idle_views[step] |= 1 << view.bit);
            }
        }
        let rules = MoveRules::new(automaton, model.moves.len());
        Self {
            model,
            pieces: &model.pieces,
            index,
            table,
            rules,
            simd: Simd::best(),
            least_views: 1,
            open,
            idle_views,
        }
    }

    /// The batch of the start alone.
    pub(super) fn root(&self, state: Vec<u8>) -> NodeBatch {
        let link = ChildLink::new(0, SidedMove::NONE);
        let parent = Parent { far_end: !0, rule: Automaton::START, link, opening: 0 };
        let leaves = vec![Leaf { link, slack: Slack::UNKNOWN }];
        NodeBatch { parents: vec![parent], states: state, leaves }
    }

    #[inline(always)]
    fn parent_state<'b>(&self, states: &'b [u8], link: ChildLink) -> &'b [u8] {
        &states[link.parent() * self.pieces.width..][..self.pieces.width]
    }

    /// Replaces `to` by the children of the next leaves of `from`, which it takes off `unexpanded`.
    pub(super) fn expand(
        &self,
        from: &NodeBatch,
        unexpanded: &mut std::ops::Range<usize>,
        to: &mut NodeBatch,
        growth: Growth,
    ) {
        self.simd.run(
            #[inline(always)]
            || self.expand_inline(from, unexpanded, to, growth),
        );
    }

    #[inline(always)]
    fn expand_inline(
        &self,
        from: &NodeBatch,
        unexpanded: &mut std::ops::Range<usize>,
        to: &mut NodeBatch,
        growth: Growth,
    ) {
        let Self { pieces, rules, .. } = self;
        let may_invert = growth.may_invert && self.model.inversion.is_some();
        to.parents.clear();
        to.states.clear();
        to.leaves.clear();
        while to.leaves.len() < growth.leaves
            && to.parents.len() < ChildLink::PARENTS
            && to.bytes() <= growth.bytes
            && let Some(at) = unexpanded.next()
        {
            let Leaf { link, mut slack } = from.leaves[at];
            let (action, parent) = (link.action(), from.parents[link.parent()]);
            let opening = if growth.from_openings { at as u32 } else { parent.opening };
            if opening as usize > growth.last_opening {
                unexpanded.start = unexpanded.end;
                break;
            }
            let (rule, near_end) = match action {
                _ if action == SidedMove::NONE || action.is_inverted() => {
                    (parent.rule, rules.next_to(action))
                }
                _ => {
                    let rule = rules.after(parent.rule, action.step());
                    (rule, rules.allowed[rule as usize])
                }
            };
            let [far_open, near_open] = slack.tight().map(|views| self.open[usize::from(views)]);
            let (mut near_end, mut far_end) = (near_end & near_open, parent.far_end & far_open);
            let invert = may_invert && far_end.count_ones() < near_end.count_ones();
            if invert {
                (near_end, far_end) = (far_end, near_end);
                slack = slack.inverted();
            }
            let start = to.states.len();
            pieces.append(self.parent_state(&from.states, link), action, invert, &mut to.states);
            for (piece, banned) in &pieces.bans {
                let point = usize::from(to.states[start + piece]);
                let after = |step| usize::from(pieces.table(SidedMove::new(step, false))[point]);
                let illegal = ones(near_end).filter(|&step| banned.contains(&after(step)));
                near_end = illegal.fold(near_end, |moves, step| moves & !(1 << step));
            }
            let (number, inverted) = (to.parents.len(), action.is_inverted() != invert);
            to.parents.push(Parent { far_end, rule, link, opening });
            // A counted loop reserves its room once.
            to.leaves.extend((0..near_end.count_ones()).map(|_| {
                let step = near_end.trailing_zeros() as usize % 64;
                near_end &= near_end - 1;
                let slack = slack.inherited(self.idle_views[step]);
                Leaf { link: ChildLink::new(number, SidedMove::new(step, inverted)), slack }
            }));
        }
    }

    /// Keeps the leaves that may have a solution in `left` moves, and counts the look-ups. Each
    /// view sees only what the views before it have let through.
    pub(super) fn prune(&self, batch: &mut NodeBatch, left: usize, lookups: &mut Lookups) -> u64 {
        if left == 0 {
            let (mut codes, goals) = (vec![0; self.model.width], &self.model.goals);
            batch.leaves.retain(|leaf| {
                let state = self.parent_state(&batch.states, leaf.link);
                self.pieces.write_codes(state, leaf.link.action(), &mut codes);
                goals.binary_search(&codes).is_ok()
            });
        }
        if left == 0 || left > self.table.scale.beyond.into() {
            return 0;
        }
        let slack = |bound: usize| left.checked_sub(bound).map_or(TOO_FAR, |s| s.min(3) as u8);
        let (verdicts, mut count) = (std::array::from_fn(slack), 0);
        let mut views = &self.index.views[..];
        while !views.is_empty() && !batch.leaves.is_empty() {
            let nodes = batch.leaves.len();
            let alike = views.iter().take_while(|view| view.bit / 8 == views[0].bit / 8).count();
            let together = lookups.views_at_once(self.table, left, nodes).max(self.least_views);
            let round = views.split_off(..together.min(alike).min(3)).unwrap_or_default();
            lookups.start(self.table, nodes * round.len());
            let mut starts = [0; 4];
            for (at, view) in round.iter().enumerate() {
                let asked = self.simd.run(
                    #[inline(always)]
                    || self.find(batch, view, lookups),
                );
                starts[at + 1] = starts[at] + asked;
            }
            let verdicts = self.simd.run(
                #[inline(always)]
                || lookups.read(self.table, left, &verdicts),
            );
            let own = |at: usize| (round[at].bit, &verdicts[starts[at]..starts[at + 1]]);
            self.simd.run(
                #[inline(always)]
                || match round.len() {
                    1 => self.judge(batch, [0].map(own)),
                    2 => self.judge(batch, [0, 1].map(own)),
                    _ => self.judge(batch, [0, 1, 2].map(own)),
                },
            );
            count += verdicts.len() as u64;
            if round[0].bit == 0 {
                let share = batch.leaves.len() as f32 / nodes as f32;
                lookups.note_passing(left, share.powf(1.0 / round.len() as f32));
            }
        }
        count
    }

    /// Asks for the entries of the leaves whose slack in a view is not known, and counts them.
    #[inline(always)]
    fn find(&self, batch: &NodeBatch, view: &View, lookups: &mut Lookups) -> usize {
        let (mut links, mut entries) = ([ChildLink::new(0, SidedMove::NONE); CHUNK], [0; CHUNK]);
        let (bit, mut asked) = (view.bit, 0);
        for leaves in batch.leaves.chunks(CHUNK) {
            let mut unknown = 0;
            if bit < 8 {
                links.iter_mut().zip(leaves).for_each(|(link, leaf)| *link = leaf.link);
                unknown = leaves.len();
            } else {
                for leaf in leaves {
                    links[unknown % CHUNK] = leaf.link;
                    unknown += usize::from(leaf.slack.is_unknown(bit));
                }
            }
            let children =
                Children { pieces: self.pieces, states: &batch.states, links: &links[..unknown] };
            self.index.find(view, children, &mut lookups.keys, &mut entries[..unknown]);
            lookups.extend(self.table, &entries[..unknown]);
            asked += unknown;
        }
        asked
    }

    /// Notes each leaf's slack in some views of one kind, each given by its bit and its verdicts.
    /// Drops the leaf if it has none, or if no move is left.
    #[inline(always)]
    fn judge<const N: usize>(&self, batch: &mut NodeBatch, views: [(u32, &[u16]); N]) {
        let (open, parents) = (&self.open, &batch.parents[..]);
        let marks: [[u32; 8]; N] =
            views.map(|(bit, _)| std::array::from_fn(|slack| Slack::mark(bit, slack as u32)));
        // Neither loop branches on a verdict, which the processor could not predict.
        let (leaves, mut kept) = (&mut batch.leaves[..], 0);
        if views[0].0 < 8 {
            let verdicts = views.map(|(_, verdicts)| &verdicts[..leaves.len()]);
            for at in 0..leaves.len() {
                let (Leaf { link, mut slack }, mut all) = (leaves[at], 0);
                for view in 0..N {
                    slack = slack.marked(marks[view][usize::from(verdicts[view][at] % 8)]);
                    all |= verdicts[view][at];
                }
                let moves = parents[link.parent()].far_end & open[usize::from(slack.tight()[0])];
                leaves[kept] = Leaf { link, slack };
                kept += usize::from((all < TOO_FAR.into()) & (moves != 0));
            }
        } else {
            let mut read = [0; N];
            for at in 0..leaves.len() {
                let (Leaf { link, mut slack }, mut all) = (leaves[at], 0);
                for view in 0..N {
                    let (bit, verdicts) = views[view];
                    let (is_unknown, next) = (slack.is_unknown(bit), verdicts.get(read[view]));
                    let verdict = select_unpredictable(is_unknown, *next.unwrap_or(&3), 3);
                    slack = slack.marked(marks[view][usize::from(verdict % 8)]);
                    all |= verdict;
                    read[view] += usize::from(is_unknown);
                }
                let moves = self.rules.next_to(link.action()) & open[usize::from(slack.tight()[1])];
                leaves[kept] = Leaf { link, slack };
                kept += usize::from((all < TOO_FAR.into()) & (moves != 0));
            }
        }
        batch.leaves.truncate(kept);
    }
}
