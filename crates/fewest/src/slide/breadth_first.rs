//! Breadth-first search on packed positions.
//!
//! Every move can be taken back, so a new position can only repeat one of the last three layers.
//! The hash table chains its entries newest first and stops at the first older one. So it stays as
//! small as those layers, which for the classic puzzles is within the first cache.

use std::hint::select_unpredictable;

use super::bitset::BitSet;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::{Progress, Stage};

/// About so many children are made before any is looked up, of at most half as many parents.
const BATCH: usize = 512;
/// Room for a classic puzzle, so that its nodes are not copied to fresh pages as they grow.
const FIRST_BYTES: usize = 1 << 20;
const POLL_EVERY: usize = 1 << 15;
/// Heads of chains for each position of the last layers. Fewer make a look-up hard to predict.
const HEADS_EACH: usize = 8;

/// A position as a graph makes it.
#[derive(Clone, Copy)]
pub(super) struct Node<const W: usize> {
    pub(super) position: BitSet<W>,
    pub(super) parent: u32,
    /// The graph's own note of the move that led here; 0 for none.
    pub(super) last: u32,
}

impl<const W: usize> Node<W> {
    pub(super) fn root(position: BitSet<W>) -> Self {
        Self { position, parent: 0, last: 0 }
    }

    #[inline(always)]
    fn meets(&self, (mask, wanted): (BitSet<W>, BitSet<W>)) -> bool {
        !(self.position & mask ^ wanted).any()
    }
}

pub(super) trait Graph<const W: usize> {
    /// Adds the children of some nodes, which are numbered from `first`. A child may be left out
    /// only if, given the last move, a search is sure to reach it as soon in another way.
    fn expand(&self, nodes: &[Node<W>], first: u32, children: &mut Vec<Node<W>>);

    /// The memory that its own tables take.
    fn bytes(&self) -> usize {
        0
    }

    fn start(&self) -> BitSet<W>;

    /// A position is solved if the bits of the first set are those of the second.
    fn goal(&self) -> (BitSet<W>, BitSet<W>);

    /// The position as a board.
    fn text(&self, position: BitSet<W>) -> String;

    fn neighbours(&self, position: BitSet<W>) -> Vec<BitSet<W>> {
        let mut children = Vec::new();
        self.expand(&[Node::root(position)], 0, &mut children);
        children.iter().map(|child| child.position).collect()
    }
}

pub(super) struct Layers<'a, const W: usize> {
    graph: &'a dyn Graph<W>,
    goal: (BitSet<W>, BitSet<W>),
    /// The nodes from number `first` on. Number 0 is never used, and ends every chain.
    nodes: Vec<Node<W>>,
    /// For each of them, the one before it with the same hash.
    chains: Vec<u32>,
    first: usize,
    /// Where each layer starts, and where the last one ends.
    starts: Vec<usize>,
    heads: Vec<u32>,
    keeps_all: bool,
    /// Whether a layer may end once it has a solved position.
    pub(super) stops_when_solved: bool,
    children: Vec<Node<W>>,
    pub(super) budget: Budget,
    /// The parents in the next batch, and the children made since the last poll.
    batch: usize,
    unpolled: usize,
}

impl<'a, const W: usize> Layers<'a, W> {
    /// The roots must all differ. Unless it `keeps_all`, only the last layers can be looked at.
    pub(super) fn new(
        graph: &'a dyn Graph<W>,
        roots: &[BitSet<W>],
        keeps_all: bool,
        bytes: usize,
    ) -> Result<Self, Stop> {
        let budget = Budget::new(bytes);
        budget.take(graph.bytes())?;
        let room = (FIRST_BYTES.min(budget.left() / 4) / size_of::<Node<W>>()).max(roots.len());
        let (mut nodes, mut chains) = (budget.vector(room)?, budget.vector(room)?);
        nodes.extend(roots.iter().copied().map(Node::root));
        chains.resize(roots.len(), 0);
        let (starts, heads, children) = (vec![1, 1 + roots.len()], Vec::new(), Vec::new());
        Ok(Self {
            graph,
            goal: graph.goal(),
            nodes,
            chains,
            first: 1,
            starts,
            heads,
            keeps_all,
            stops_when_solved: false,
            children,
            budget,
            batch: 1,
            unpolled: 0,
        })
    }

    /// The distance of the last layer.
    pub(super) fn depth(&self) -> usize {
        self.starts.len() - 2
    }

    pub(super) fn total(&self) -> usize {
        self.starts[self.depth() + 1] - 1
    }

    pub(super) fn layer(&self, depth: usize) -> &[Node<W>] {
        &self.nodes[self.starts[depth] - self.first..self.starts[depth + 1] - self.first]
    }

    /// The solved positions of the last layer.
    pub(super) fn solved(&self) -> impl Iterator<Item = &Node<W>> {
        self.layer(self.depth()).iter().filter(|node| node.meets(self.goal))
    }

    /// The first positions of the last layer, as boards.
    pub(super) fn texts(&self, count: usize) -> Vec<String> {
        self.layer(self.depth())
            .iter()
            .take(count)
            .map(|node| self.graph.text(node.position))
            .collect()
    }

    /// The positions from a root to a node.
    pub(super) fn path_to(&self, node: &Node<W>) -> Vec<BitSet<W>> {
        let parent =
            |node: &&Node<W>| self.nodes.get((node.parent as usize).checked_sub(self.first)?);
        let mut path: Vec<_> =
            std::iter::successors(Some(node), parent).map(|n| n.position).collect();
        path.reverse();
        path
    }

    /// Adds a layer, unless it would be empty.
    pub(super) fn advance(&mut self, stage: Stage, watch: &Watch) -> Result<bool, Stop> {
        let depth = self.depth();
        let (oldest, start, end) =
            (self.starts[depth.saturating_sub(1)], self.starts[depth], self.starts[depth + 1]);
        if !self.keeps_all && oldest - self.first > end - oldest {
            self.nodes.drain(..oldest - self.first);
            self.chains.drain(..oldest - self.first);
            self.first = oldest;
        }
        let mut next = start;
        while next < end {
            if self.unpolled >= POLL_EVERY {
                self.unpolled = 0;
                watch.poll()?;
                watch.report(|| Progress {
                    lower_bound: Some(depth as u64),
                    ..Progress::new(stage)
                });
            }
            self.children.clear();
            let parents = &self.nodes[next - self.first..end.min(next + self.batch) - self.first];
            self.graph.expand(parents, next as u32, &mut self.children);
            let made = self.children.len().max(1);
            next += parents.len();
            self.unpolled += parents.len() + made;
            self.batch = (BATCH * parents.len() / made).clamp(1, BATCH / 2);
            self.make_room(oldest, watch)?;
            let known = self.nodes.len();
            self.add_children(oldest);
            if self.stops_when_solved && self.nodes[known..].iter().any(|new| new.meets(self.goal))
            {
                break;
            }
        }
        let grown = self.first + self.nodes.len();
        self.starts.extend((grown > end).then_some(grown));
        Ok(grown > end)
    }

    fn make_room(&mut self, oldest: usize, watch: &Watch) -> Result<(), Stop> {
        let most = self.first + self.nodes.len() + self.children.len();
        u32::try_from(most).map_err(|_| Stop::Memory)?;
        self.budget.reserve(&mut self.nodes, self.children.len())?;
        self.budget.reserve(&mut self.chains, self.children.len())?;
        // A table that has left the caches gains little from being sparse.
        let wanted = ((most - oldest) * HEADS_EACH).min((most - oldest).max(1 << 18));
        if wanted > self.heads.len() {
            let size = wanted.next_power_of_two().max(1 << 10);
            self.budget.release(std::mem::take(&mut self.heads));
            self.heads = self.budget.vector(size)?;
            self.heads.resize(size, 0);
            for index in oldest - self.first..self.nodes.len() {
                if (index + 1).is_multiple_of(POLL_EVERY) {
                    watch.poll()?;
                }
                let head = &mut self.heads[slot(self.nodes[index].position, size)];
                self.chains[index] = std::mem::replace(head, (self.first + index) as u32);
            }
        }
        Ok(())
    }

    fn add_children(&mut self, oldest: usize) {
        let (first, mut count, size) = (self.first, self.nodes.len(), self.heads.len());
        self.nodes.extend_from_slice(&self.children);
        self.chains.resize(self.nodes.len(), 0);
        let (nodes, heads) = (&mut self.nodes[..], &mut self.heads[..]);
        let chains = &mut self.chains[..nodes.len()];
        // No branch could guess which children are new. So each is written and only a new one is
        // counted, and the first link of a chain, which is mostly the last, is always looked at.
        for child in &self.children {
            let head = &mut heads[slot(child.position, size)];
            let (mut other, is_old) = (*head as usize, |node: usize| node < oldest);
            let is_same = |node: usize| !(nodes[node - first].position ^ child.position).any();
            let link = other.max(oldest);
            let mut is_known = is_same(link);
            other =
                select_unpredictable(is_known | is_old(other), 0, chains[link - first] as usize);
            while !is_old(other) && !is_known {
                (is_known, other) = (is_same(other), chains[other - first] as usize);
            }
            (nodes[count], chains[count]) = (*child, *head);
            *head = select_unpredictable(is_known, *head, (first + count) as u32);
            count += usize::from(!is_known);
        }
        self.nodes.truncate(count);
        self.chains.truncate(count);
    }
}

#[inline(always)]
fn slot<const W: usize>(position: BitSet<W>, size: usize) -> usize {
    (position.mixed() >> (64 - size.trailing_zeros())) as usize
}
