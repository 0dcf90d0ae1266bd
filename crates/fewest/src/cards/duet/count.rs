//! Counting the leader's hands without listing them.
//!
//! The hands that fit one way of the follower's are the paths of a decision diagram, whose levels
//! choose the count of each rank from the highest down. Equal nodes are shared, so the union over
//! all ways stays small, and it has exactly one path for each winning hand.

use rustc_hash::FxHashMap;

use super::HAND_SIZE;
use super::way::{Demand, Way};
use crate::cards::Hand;
use crate::cards::hand::{RANKS, ranks_in};

/// A set of hands over the ranks below some level.
type Node = u32;
const NO_HAND: Node = 0;
const EMPTY_HAND: Node = 1;

/// For each count of the highest rank, the set of what may go with it.
type Branches = [Node; 5];

/// The number of hands within `pool` that fit any of the ways.
pub fn leaders(ways: &[Way], pool: Hand) -> u64 {
    let mut diagram = Diagram::new(pool);
    let all = ways.iter().filter(|way| has_room(way, pool)).fold(NO_HAND, |all, way| {
        let fitting = diagram.meeting(way.demand(), RANKS, HAND_SIZE as u8);
        diagram.union(all, fitting)
    });
    diagram.sizes[all as usize].into()
}

/// Whether the pool has enough lower cards for each of the way's parts, taken kind by kind.
fn has_room(way: &Way, pool: Hand) -> bool {
    let fits = |bodies: u16, width| {
        let mut lowest = ranks_in(pool.ranks_with(width));
        ranks_in(bodies).all(|rank| lowest.next().is_some_and(|lower| lower < rank))
    };
    fits(way.fours, 4)
        && fits(way.fours | way.trios, 3)
        && way.singles.cards().zip(pool.cards()).all(|(rank, lower)| lower < rank)
}

/// What the pool holds below some rank.
#[derive(Clone, Copy)]
struct Supply {
    cards: u8,
    fours: u32,
    trios: u32,
}

struct Diagram {
    pool: Hand,
    supplies: [Supply; RANKS as usize + 1],
    branches: Vec<Branches>,
    sizes: Vec<u32>,
    nodes: FxHashMap<Branches, Node>,
    demands: FxHashMap<(Demand, u8), Node>,
    unions: FxHashMap<(Node, Node), Node>,
}

impl Diagram {
    fn new(pool: Hand) -> Self {
        const ROOM: usize = 1024;
        let supply = |ranks| {
            let part = pool.below(ranks as u8);
            let held = |count| part.ranks_with(count).count_ones();
            Supply { cards: part.len() as u8, fours: held(4), trios: held(3) }
        };
        Self {
            pool,
            supplies: std::array::from_fn(supply),
            branches: vec![[NO_HAND; 5]; 2],
            sizes: vec![0, 1],
            nodes: FxHashMap::with_capacity_and_hasher(ROOM, Default::default()),
            demands: FxHashMap::with_capacity_and_hasher(ROOM, Default::default()),
            unions: FxHashMap::with_capacity_and_hasher(ROOM, Default::default()),
        }
    }

    /// The hands over the lowest `ranks` ranks that meet a demand for `cards` cards.
    fn meeting(&mut self, demand: Demand, ranks: u8, cards: u8) -> Node {
        let supply = self.supplies[usize::from(ranks)];
        let (fours, bodies) = demand.bodies();
        if cards > supply.cards || fours > supply.fours || bodies > supply.trios {
            return NO_HAND;
        }
        let Some(rank) = ranks.checked_sub(1) else {
            return EMPTY_HAND;
        };
        let demand = demand.opened(rank);
        if let Some(&node) = self.demands.get(&(demand, rank)) {
            return node;
        }
        let mut branches = [NO_HAND; 5];
        for count in 0..=self.pool.count(rank) {
            for used in demand.uses(count) {
                let lower = self.meeting(demand.less(used), rank, cards - count);
                branches[usize::from(count)] = self.union(branches[usize::from(count)], lower);
            }
        }
        let node = self.node(branches);
        self.demands.insert((demand, rank), node);
        node
    }

    #[inline]
    fn union(&mut self, a: Node, b: Node) -> Node {
        let (a, b) = (a.min(b), a.max(b));
        if a == NO_HAND || a == b { b } else { self.merge(a, b) }
    }

    fn merge(&mut self, a: Node, b: Node) -> Node {
        if let Some(&node) = self.unions.get(&(a, b)) {
            return node;
        }
        let (left, right) = (self.branches[a as usize], self.branches[b as usize]);
        let node = match std::array::from_fn(|count| self.union(left[count], right[count])) {
            branches if branches == left => a,
            branches if branches == right => b,
            branches => self.node(branches),
        };
        self.unions.insert((a, b), node);
        node
    }

    fn node(&mut self, branches: Branches) -> Node {
        if branches == [NO_HAND; 5] {
            return NO_HAND;
        }
        *self.nodes.entry(branches).or_insert_with(|| {
            self.sizes.push(branches.iter().map(|&node| self.sizes[node as usize]).sum());
            self.branches.push(branches);
            self.branches.len() as Node - 1
        })
    }
}
