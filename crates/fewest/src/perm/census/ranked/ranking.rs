//! The rank of a key among all legal arrangements of the pieces, a byte at a time.
//!
//! A node stands for the pieces that the earlier bytes have left over, and knows for each value of
//! the next byte how many arrangements come before it.
//!
//! Unlike `space::ranking` it visits no arrangement, of which there may be 2^42.

use rustc_hash::FxHashMap;

use super::keys::{ByteKeys, KEY_BYTES};

/// With rows of up to 257 steps, the start of any row then fits [`NODE_BITS`].
const MAX_NODES: usize = 4096;
/// No ranking is this large, and an illegal key ranks at least this high.
const ILLEGAL: u64 = 1 << 42;
const NODE_BITS: u32 = 21;

/// A value of a byte that some arrangement continues with.
#[derive(Clone, Copy)]
struct Edge {
    before: u64,
    node: u16,
    value: u8,
}

struct Node {
    edges: Vec<Edge>,
    size: u64,
}

pub(super) struct Ranking {
    /// The first is the end, and the last the root.
    nodes: Vec<Node>,
    /// A row for each node. For each value it has the arrangements before that value, above
    /// [`NODE_BITS`] for the start of the next row.
    steps: Vec<u64>,
    root: usize,
    bytes: usize,
}

impl Ranking {
    /// `None` if there are too many kinds of piece, or too many arrangements.
    pub(super) fn new(keys: &ByteKeys) -> Option<Self> {
        let bans = &keys.space.bans;
        let kinds = |byte, value| {
            let pieces = keys.read(byte, value)?;
            let is_banned =
                |(place, label)| bans.iter().any(|b| (b.place.into(), b.label) == (place, label));
            let is_legal = !pieces.iter().any(|(place, piece)| is_banned((*place, piece.label)));
            is_legal.then(|| (value, pieces.iter().map(|(_, piece)| piece.kind).collect()))
        };
        let choices = |byte| (0..=u8::MAX).filter_map(|value| kinds(byte, value)).collect();
        let choices: Vec<_> = (0..keys.len()).map(choices).collect();
        let end = Node { edges: Vec::new(), size: 1 };
        let mut builder = Builder { nodes: vec![end], known: FxHashMap::default() };
        builder.node(&choices, &keys.copies)?;
        // Rows are no longer than the values in use, and odd, so that they spread over the cache.
        let values =
            (0..keys.len()).flat_map(|byte| (0..=u8::MAX).rfind(|&v| keys.read(byte, v).is_some()));
        let row = (usize::from(values.max()?) + 1) | 1;
        let mut steps = vec![ILLEGAL << NODE_BITS; builder.nodes.len() * row];
        for (node, steps) in builder.nodes.iter().zip(steps.chunks_mut(row)) {
            for edge in &node.edges {
                let next = usize::from(edge.node) * row;
                steps[usize::from(edge.value)] = edge.before << NODE_BITS | next as u64;
            }
        }
        Some(Self { root: steps.len() - row, steps, nodes: builder.nodes, bytes: keys.len() })
    }

    pub(super) fn size(&self) -> u64 {
        self.nodes[self.nodes.len() - 1].size
    }

    pub(super) fn table_bytes(&self) -> usize {
        let edges: usize = self.nodes.iter().map(|node| node.edges.capacity()).sum();
        size_of_val(&*self.steps) + edges * size_of::<Edge>()
    }

    /// The ranks of `keys` after the move that has these [`ByteKeys::tables`]. That of an illegal
    /// state is past the size.
    pub(super) fn rank_after(&self, tables: &[[u64; 256]], keys: &[u64], ranks: &mut Vec<u64>) {
        match self.bytes {
            1 => self.rank_bytes::<1>(tables, keys, ranks),
            2 => self.rank_bytes::<2>(tables, keys, ranks),
            3 => self.rank_bytes::<3>(tables, keys, ranks),
            4 => self.rank_bytes::<4>(tables, keys, ranks),
            5 => self.rank_bytes::<5>(tables, keys, ranks),
            6 => self.rank_bytes::<6>(tables, keys, ranks),
            7 => self.rank_bytes::<7>(tables, keys, ranks),
            _ => self.rank_bytes::<KEY_BYTES>(tables, keys, ranks),
        }
    }

    fn rank_bytes<const BYTES: usize>(
        &self,
        tables: &[[u64; 256]],
        keys: &[u64],
        ranks: &mut Vec<u64>,
    ) {
        let tables: &[_; BYTES] = tables.try_into().expect("a table for each byte");
        ranks.clear();
        ranks.extend(keys.iter().map(|key| {
            let parts = tables.iter().zip(key.to_le_bytes());
            let moved = parts.fold(0, |moved, (table, value)| moved | table[usize::from(value)]);
            self.rank(&moved.to_le_bytes()[..BYTES])
        }));
    }

    #[inline(always)]
    pub(super) fn rank(&self, key: &[u8]) -> u64 {
        let (mut node, mut rank) = (self.root, 0);
        for &value in key {
            let step = self.steps[node + usize::from(value)];
            (node, rank) = ((step % (1 << NODE_BITS)) as usize, rank + (step >> NODE_BITS));
        }
        rank
    }

    pub(super) fn cursor(&self) -> Cursor<'_> {
        let root = Frame { node: self.nodes.len() - 1, first: 0, key: 0 };
        Cursor { ranking: self, path: [root; KEY_BYTES + 1], depth: 0 }
    }
}

struct Builder {
    nodes: Vec<Node>,
    known: FxHashMap<Vec<u8>, u16>,
}

impl Builder {
    /// `choices` has, for each remaining byte, its legal values and the kinds that they use up.
    fn node(&mut self, choices: &[Vec<(u8, Vec<usize>)>], left: &[u8]) -> Option<u16> {
        let Some((here, later)) = choices.split_first() else { return Some(0) };
        if let Some(&known) = self.known.get(left) {
            return Some(known);
        }
        let (mut edges, mut size, mut rest) = (Vec::new(), 0, left.to_vec());
        for (value, kinds) in here {
            rest.copy_from_slice(left);
            if kinds.iter().all(|&kind| rest[kind].checked_sub(1).map(|n| rest[kind] = n).is_some())
            {
                let node = self.node(later, &rest)?;
                let below = self.nodes[usize::from(node)].size;
                edges.extend((below > 0).then_some(Edge { before: size, node, value: *value }));
                size += below;
            }
        }
        let number = self.nodes.len() as u16;
        self.nodes.push(Node { edges, size });
        self.known.insert(left.to_vec(), number);
        (size < ILLEGAL && self.nodes.len() <= MAX_NODES).then_some(number)
    }
}

#[derive(Clone, Copy)]
struct Frame {
    node: usize,
    /// The rank of the node's first arrangement.
    first: u64,
    key: u64,
}

/// Turns rising ranks into keys, keeping the bytes that they share.
pub(super) struct Cursor<'a> {
    ranking: &'a Ranking,
    path: [Frame; KEY_BYTES + 1],
    depth: usize,
}

impl Cursor<'_> {
    #[inline]
    pub(super) fn key(&mut self, rank: u64) -> u64 {
        let nodes = &self.ranking.nodes;
        while rank - self.path[self.depth].first >= nodes[self.path[self.depth].node].size {
            self.depth -= 1;
        }
        let mut frame = self.path[self.depth];
        loop {
            let (node, offset) = (&nodes[frame.node], rank - frame.first);
            let edge = if node.edges.len() as u64 == node.size {
                node.edges[offset as usize]
            } else {
                node.edges[node.edges.partition_point(|edge| edge.before <= offset) - 1]
            };
            let key = frame.key | u64::from(edge.value) << (8 * self.depth);
            if edge.node == 0 {
                return key;
            }
            frame = Frame { node: edge.node.into(), first: frame.first + edge.before, key };
            self.depth += 1;
            self.path[self.depth] = frame;
        }
    }
}
