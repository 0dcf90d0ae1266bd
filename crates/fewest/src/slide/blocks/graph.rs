//! The moves of blocks, on sets of placements.
//!
//! Two moves that pass no common cell can be made in either order, so they are only tried with the
//! lower placement first. Nothing is lost: if a position is left out after one parent's last move,
//! it has another parent whose move to it starts from a higher placement, and that cannot go on.

use super::Blocks;
use super::placements::Placements;
use crate::slide::bitset::BitSet;
use crate::slide::breadth_first::{Graph, Node};
use crate::slide::grid::Direction;
use crate::slide::moves::{Metric, Move, Piece};

/// A step or a slide.
struct Straight<const W: usize> {
    from: u16,
    to: u16,
    /// Its direction as a bit, and the directions in which its piece need not go on.
    way: u8,
    barred: u8,
    /// The cells that it passes, modulo 64. Cells that fall together only make it prune less.
    cells: u64,
    /// The placements that are in its way.
    obstacles: BitSet<W>,
    /// The placements from which a move may be worth trying next.
    awake: BitSet<W>,
}

pub(in crate::slide) struct BlockGraph<'a, const W: usize> {
    pub(super) blocks: &'a Blocks,
    placements: &'a Placements,
    turns_corners: bool,
    /// By placement: those that share a cell with it.
    pub(super) overlaps: Vec<BitSet<W>>,
    /// By direction: the placements that have a step that way.
    has_step: [BitSet<W>; 4],
    /// By placement and direction: the other placements whose step that way it stops.
    stops: Vec<[BitSet<W>; 4]>,
    /// The first is no move. The others are in the order of their `from`.
    straights: Vec<Straight<W>>,
    starts: Vec<usize>,
}

impl<'a, const W: usize> BlockGraph<'a, W> {
    pub(in crate::slide) fn new(blocks: &'a Blocks, metric: Metric) -> Self {
        let placements = &*blocks.placements;
        let (list, none) = (&placements.list, BitSet::<W>::EMPTY);
        let longest = if metric == Metric::Steps { 1 } else { usize::MAX };
        let turns_corners = metric == Metric::Moves && !blocks.lanes;
        // By cell: the placements that cover it, that step onto it, and that can pass it.
        let cells = blocks.board.cells.len();
        let (mut covers, mut enters, mut passes) =
            (vec![none; cells], vec![[none; 4]; cells], vec![none; cells]);
        let mut has_step = [none; 4];
        for (from, placement) in list.iter().enumerate() {
            let bit = BitSet::bit(from);
            placement.cells.iter().for_each(|&cell| covers[cell] |= bit);
            for way in Direction::ALL {
                for (length, to) in placements.ray(from, way).take(longest).enumerate() {
                    list[to].cells.iter().for_each(|&cell| passes[cell] |= bit);
                    if length == 0 {
                        has_step[way as usize] |= bit;
                        list[to].cells.iter().for_each(|&cell| enters[cell][way as usize] |= bit);
                    }
                }
            }
        }
        let over = |from: usize, of_cell: &dyn Fn(usize) -> BitSet<W>| {
            list[from].cells.iter().fold(none, |all, &cell| all | of_cell(cell))
        };
        let overlaps: Vec<_> =
            (0..list.len()).map(|from| over(from, &|cell| covers[cell])).collect();
        let passing: Vec<_> =
            (0..list.len()).map(|from| over(from, &|cell| passes[cell])).collect();
        let stops =
            |from| std::array::from_fn(|way| over(from, &|c| enters[c][way]) & !BitSet::bit(from));
        let folded =
            |from: usize| list[from].cells.iter().fold(0, |all, cell| all | 1 << (cell % 64));

        let first =
            Straight { from: 0, to: 0, way: 0, barred: 0, cells: 0, obstacles: none, awake: !none };
        let (mut straights, mut starts) = (vec![first], vec![1]);
        for from in (0..list.len()).filter(|_| !turns_corners) {
            for way in Direction::ALL {
                let (mut cells, mut obstacles) = (folded(from), none);
                let mut awake = !BitSet::below(from) | passing[from];
                let back = 1 << way.opposite() as u8;
                let barred = if longest == 1 { back } else { back | 1 << way as u8 };
                for to in placements.ray(from, way).take(longest) {
                    (cells, obstacles) = (cells | folded(to), obstacles | overlaps[to]);
                    awake |= passing[to];
                    let is_spent =
                        (0..4).all(|way| barred >> way & 1 == 1 || list[to].next[way].is_none());
                    straights.push(Straight {
                        from: from as u16,
                        to: to as u16,
                        way: 1 << way as u8,
                        barred,
                        cells,
                        obstacles: obstacles & !BitSet::bit(from),
                        awake: if is_spent { awake & !BitSet::bit(to) } else { awake },
                    });
                }
            }
            starts.push(straights.len());
        }
        let stops = (0..list.len()).map(stops).collect();
        Self { blocks, placements, turns_corners, overlaps, has_step, stops, straights, starts }
    }

    /// The pieces that have room for a step.
    #[inline(always)]
    fn free_pieces(&self, position: BitSet<W>) -> BitSet<W> {
        let (mut stopped, all) = ([BitSet::EMPTY; 4], &self.stops[..]);
        position.for_each(
            #[inline(always)]
            |piece| {
                let ([a, b, c, d], stops) = (stopped, &all[piece]);
                stopped = [a | stops[0], b | stops[1], c | stops[2], d | stops[3]];
            },
        );
        let open = |way: usize| self.has_step[way] & !stopped[way];
        position & (open(0) | open(1) | open(2) | open(3))
    }

    fn expand_straight(&self, nodes: &[Node<W>], first: u32, children: &mut Vec<Node<W>>) {
        // Each stage writes every candidate and counts the good ones, so it has no branch to miss.
        let mut movers = Vec::with_capacity(4 * nodes.len());
        for (parent, node) in nodes.iter().enumerate() {
            let awake = self.free_pieces(node.position) & self.straights[node.last as usize].awake;
            awake.for_each(|from| movers.push((parent as u32, from as u32)));
        }
        let mut count = children.len();
        for (parent, from) in movers {
            let Node { position, last, .. } = nodes[parent as usize];
            let (last, from) = (&self.straights[last as usize], from as usize);
            let own = self.starts[from]..self.starts[from + 1];
            if children.len() < count + own.len() {
                children.resize(count + own.len() + nodes.len(), Node::root(position));
            }
            let barred = if from == usize::from(last.to) { last.barred } else { 0 };
            let (is_higher, others) =
                (from >= usize::from(last.from), position ^ BitSet::bit(from));
            for (number, straight) in (own.start as u32..).zip(&self.straights[own]) {
                let after = others ^ BitSet::bit(straight.to.into());
                children[count] = Node { position: after, parent: first + parent, last: number };
                let is_wanted =
                    (is_higher | (straight.cells & last.cells != 0)) & (straight.way & barred == 0);
                count += usize::from(is_wanted & !(position & straight.obstacles).any());
            }
        }
        children.truncate(count);
    }

    /// Visits the placements that a piece can reach, nearest first, each with the one before it.
    #[inline(always)]
    fn flood(
        &self,
        others: BitSet<W>,
        from: usize,
        queue: &mut Vec<usize>,
        mut visit: impl FnMut(usize, usize),
    ) {
        let (mut seen, mut done) = (BitSet::bit(from), 0);
        queue.clear();
        queue.push(from);
        while let Some(&here) = queue.get(done) {
            done += 1;
            for next in &self.placements.list[here].next {
                let next = next.unwrap_or(here);
                if !(others & self.overlaps[next] | seen & BitSet::bit(next)).any() {
                    seen |= BitSet::bit(next);
                    queue.push(next);
                    visit(here, next);
                }
            }
        }
    }

    /// The moves between the positions of a path that starts from the board given.
    pub(super) fn moves(&self, path: &[BitSet<W>]) -> Vec<Move> {
        let (mut pieces, list) = (self.placements.pieces.clone(), &self.placements.list);
        let moves = path.windows(2).map(|pair| {
            let (from, to) = ((pair[0] & !pair[1]).bits()[0], (pair[1] & !pair[0]).bits()[0]);
            let piece =
                pieces.iter_mut().find(|piece| piece.1 == from).expect("a piece lies there");
            piece.1 = to;
            // The flood finds a shortest way, which for a slide is the straight one.
            let (mut links, mut ways, mut end) = (Vec::new(), Vec::new(), to);
            self.flood(pair[0] & pair[1], from, &mut Vec::new(), |a, b| links.push((a, b)));
            for &(before, after) in links.iter().rev() {
                if after == end {
                    ways.insert(
                        0,
                        self.blocks
                            .board
                            .grid
                            .direction(list[before].cells[0], list[after].cells[0]),
                    );
                    end = before;
                }
            }
            Move { piece: Piece::Block(piece.0), ways: ways.into() }
        });
        moves.collect()
    }
}

impl<const W: usize> Graph<W> for BlockGraph<'_, W> {
    fn expand(&self, nodes: &[Node<W>], first: u32, children: &mut Vec<Node<W>>) {
        if !self.turns_corners {
            return self.expand_straight(nodes, first, children);
        }
        // Here `last` is one more than the placement of the piece that has just had its move.
        let mut queue = Vec::new();
        for (parent, &Node { position, last, .. }) in (first..).zip(nodes) {
            let spent = last.checked_sub(1).map_or(BitSet::EMPTY, |to| BitSet::bit(to as usize));
            (self.free_pieces(position) & !spent).for_each(|from| {
                let others = position ^ BitSet::bit(from);
                self.flood(others, from, &mut queue, |_, to| {
                    children.push(Node {
                        position: others | BitSet::bit(to),
                        parent,
                        last: to as u32 + 1,
                    });
                });
            });
        }
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.straights[..]) + size_of_val(&self.stops[..]) * 5 / 4
    }

    fn start(&self) -> BitSet<W> {
        BitSet::of(self.placements.pieces.iter().map(|&(_, placement)| placement))
    }

    fn goal(&self) -> (BitSet<W>, BitSet<W>) {
        let goal = BitSet::of(self.placements.goal.iter().copied());
        // A goal with no placement lies on a wall, and no position meets it.
        (goal, if goal.any() { goal } else { !goal })
    }

    fn text(&self, position: BitSet<W>) -> String {
        let mut board = self.blocks.board.without_pieces();
        let lanes = self.blocks.lanes.then_some(board.grid.columns);
        for (letter, placement) in self.placements.name(position.bits(), lanes) {
            self.placements.list[placement]
                .cells
                .iter()
                .for_each(|&cell| board.cells[cell] = letter);
        }
        board.to_string()
    }
}
