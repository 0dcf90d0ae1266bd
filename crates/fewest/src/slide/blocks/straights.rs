//! Steps and slides, as sets: one pass over a position's pieces finds all that can be made.
//!
//! Two moves that pass no common cell can be made in either order, so they are only tried with the
//! lower placement first. Nothing is lost: if a position is left out after one parent's last move,
//! it has another parent whose move to it starts from a higher placement, and that cannot go on.

use super::placements::Placements;
use crate::slide::bitset::BitSet;
use crate::slide::breadth_first::Node;
use crate::slide::grid::Direction;

/// Moves are taken so many at a time. The classic Klotski board and most of Rush Hour have fewer.
const CHUNK: usize = 256;
type Moves = BitSet<{ CHUNK / 64 }>;

/// A step or a slide.
#[derive(Clone, Copy)]
struct Straight {
    from: u16,
    to: u16,
    /// A placement that covers what it passes between those two. If none does, the one past the
    /// last, which is in every move's way.
    middle: u16,
    /// The number of the first move from `from`.
    first: u16,
    /// Its direction's number, or 4 for no move.
    way: u8,
}

/// What a piece in one placement means for a chunk of moves.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row {
    own: Moves,
    stopped: Moves,
}

struct Chunk {
    /// By placement.
    rows: Vec<Row>,
    /// By the way of a piece's last move: those that it need not make next.
    barred: [Moves; 5],
}

pub(super) struct Straights {
    /// The first is no move. The others are in the order of their `from`.
    list: Vec<Straight>,
    chunks: Vec<Chunk>,
    /// By `n`: all but the first `n` moves of a chunk.
    later: Vec<Moves>,
}

impl Straights {
    pub(super) fn new(placements: &Placements, cells: usize, slides: bool) -> Self {
        let (all, none) = (&placements.list, Moves::EMPTY);
        let anywhere = all.len() as u16;
        let mut list = vec![Straight { from: anywhere, to: 0, middle: anywhere, first: 0, way: 4 }];
        // By chunk and cell: the moves that pass it.
        let (mut chunks, mut passes) = (Vec::new(), Vec::new());
        let mut path = Vec::new();
        for from in 0..all.len() {
            let first = list.len() as u16;
            for way in Direction::ALL {
                path.clear();
                for to in placements.ray(from, way).take(if slides { usize::MAX } else { 1 }) {
                    path.push(to);
                    let (number, bit) = (list.len() / CHUNK, Moves::bit(list.len() % CHUNK));
                    if number == chunks.len() {
                        let mut rows = vec![Row { own: none, stopped: none }; all.len() + 1];
                        rows[all.len()].stopped = !none;
                        chunks.push(Chunk { rows, barred: [none; 5] });
                        passes.push(vec![none; cells]);
                    }
                    let (chunk, passes) = (&mut chunks[number], &mut passes[number]);
                    chunk.rows[from].own |= bit;
                    chunk.barred[way.opposite() as usize] |= bit;
                    chunk.barred[way as usize] |= if slides { bit } else { none };

                    let (middle, mut is_covered) = (path[(path.len() - 1) / 2], true);
                    for cell in path.iter().flat_map(|&passed| &all[passed].cells) {
                        passes[*cell] |= bit;
                        let covers = |end: &usize| all[*end].cells.contains(cell);
                        is_covered &= path.len() < 3 || [from, middle, to].iter().any(covers);
                    }
                    let middle = if is_covered { middle as u16 } else { anywhere };
                    let (from, to, way) = (from as u16, to as u16, way as u8);
                    list.push(Straight { from, to, middle, first, way });
                }
            }
        }
        for (chunk, passes) in chunks.iter_mut().zip(passes) {
            for (row, placement) in chunk.rows.iter_mut().zip(all) {
                let through = placement.cells.iter().fold(none, |all, &cell| all | passes[cell]);
                row.stopped = through & !row.own;
            }
        }
        Self { list, chunks, later: (0..=CHUNK).map(|count| !Moves::below(count)).collect() }
    }

    pub(super) fn bytes(&self) -> usize {
        let rows = self.chunks.iter().map(|chunk| size_of_val(&chunk.rows[..]));
        size_of_val(&self.list[..]) + rows.sum::<usize>()
    }

    /// A node's `last` is the number of its move.
    #[inline(always)]
    pub(super) fn expand<const W: usize>(
        &self,
        nodes: &[Node<W>],
        first: u32,
        children: &mut Vec<Node<W>>,
    ) {
        // Words of moves, each with its parent and the number of its first move. Both loops write
        // every candidate and count the good ones, so they have no branch to miss.
        let mut words = vec![(0, 0, 0); nodes.len() * CHUNK / 64 + 1];
        for (start, chunk) in (0..).step_by(CHUNK).zip(&self.chunks) {
            let (mut kept, mut moves) = (0, 0);
            for (parent, node) in nodes.iter().enumerate() {
                for (index, word) in self.wanted(node, start, chunk).words().into_iter().enumerate()
                {
                    words[kept] = (word, parent as u32, (start + 64 * index) as u32);
                    kept += usize::from(word != 0);
                    moves += word.count_ones() as usize;
                }
            }
            let (mut next, known) = (0, children.len());
            children.resize(known + moves, Node::root(BitSet::EMPTY));
            for child in &mut children[known..] {
                let (word, parent, start) = words[next];
                let (last, rest) = (start + word.trailing_zeros(), word & (word - 1));
                words[next].0 = rest;
                next += usize::from(rest == 0);
                let Straight { from, to, .. } = self.list[last as usize];
                let moved = BitSet::bit(from.into()) | BitSet::bit(to.into());
                let position = nodes[parent as usize].position ^ moved;
                *child = Node { position, parent: first + parent, last };
            }
        }
    }

    /// The moves of a chunk that can be made, and are worth making after the node's last.
    #[inline(always)]
    fn wanted<const W: usize>(&self, node: &Node<W>, start: usize, chunk: &Chunk) -> Moves {
        let (mut own, mut stopped, rows) = (Moves::EMPTY, Moves::EMPTY, &chunk.rows[..]);
        node.position.for_each(
            #[inline(always)]
            |piece| (own, stopped) = (own | rows[piece].own, stopped | rows[piece].stopped),
        );
        let Straight { from, to, middle, first, way } = self.list[node.last as usize];
        let row = |placement: u16| &rows[usize::from(placement)];
        let higher = self.later[usize::from(first).saturating_sub(start).min(CHUNK)];
        let awake = higher | row(from).stopped | row(middle).stopped | row(to).own;
        own & !stopped & awake & !(row(to).own & chunk.barred[usize::from(way)])
    }
}
