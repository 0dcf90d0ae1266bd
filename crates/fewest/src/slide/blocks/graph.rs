//! The moves of blocks, on sets of placements.

use super::Blocks;
use super::placements::Placements;
use super::straights::Straights;
use crate::runtime::simd::Simd;
use crate::slide::bitset::BitSet;
use crate::slide::breadth_first::{Graph, Node};
use crate::slide::moves::{Metric, Move, Piece};

pub(in crate::slide) struct BlockGraph<'a, const W: usize> {
    pub(super) blocks: &'a Blocks,
    placements: &'a Placements,
    /// By placement: those that share a cell with it, and those that are a step away.
    pub(super) overlaps: Vec<BitSet<W>>,
    beside: Vec<BitSet<W>>,
    /// None if a move may turn corners.
    straights: Option<Straights>,
}

/// A piece on its way through all the placements that it can reach.
#[derive(Clone, Copy)]
struct Mover<const W: usize> {
    /// Those that are free and have not been visited, and those of them that are a step away.
    open: BitSet<W>,
    frontier: BitSet<W>,
    parent: u32,
    from: u32,
}

impl<'a, const W: usize> BlockGraph<'a, W> {
    pub(in crate::slide) fn new(blocks: &'a Blocks, metric: Metric) -> Self {
        let (placements, cells) = (&*blocks.placements, blocks.board.cells.len());
        let (list, none) = (&placements.list, BitSet::<W>::EMPTY);
        let mut covers = vec![none; cells];
        for (number, placement) in list.iter().enumerate() {
            placement.cells.iter().for_each(|&cell| covers[cell] |= BitSet::bit(number));
        }
        let over = |cells: &[usize]| cells.iter().fold(none, |all, &cell| all | covers[cell]);
        let is_straight = metric != Metric::Moves || blocks.lanes;
        Self {
            blocks,
            placements,
            overlaps: list.iter().map(|placement| over(&placement.cells)).collect(),
            beside: list.iter().map(|own| BitSet::of(own.next.into_iter().flatten())).collect(),
            straights: is_straight
                .then(|| Straights::new(placements, cells, metric != Metric::Steps)),
        }
    }

    /// A node's `last` is one more than the placement of the piece that has just had its move.
    #[inline(always)]
    fn expand_paths(&self, nodes: &[Node<W>], first: u32, children: &mut Vec<Node<W>>) {
        let (none, overlaps) = (BitSet::<W>::EMPTY, &self.overlaps[..]);
        let (beside, pieces) = (&self.beside[..overlaps.len()], self.placements.pieces.len());
        // Both loops write every candidate and count the good ones, so they have no branch to miss.
        let idle = Mover { open: none, frontier: none, parent: 0, from: 0 };
        let (mut movers, mut count) = (Vec::with_capacity(4 * nodes.len() + pieces), 0);
        for (parent, &Node { position, last, .. }) in (0..).zip(nodes) {
            if movers.len() < count + pieces {
                movers.resize(count + pieces + nodes.len(), idle);
            }
            // The placements that at least one piece overlaps, and at least two.
            let (mut once, mut twice, movers) = (none, none, &mut movers[..]);
            position.for_each(
                #[inline(always)]
                |piece| (once, twice) = (once | overlaps[piece], twice | once & overlaps[piece]),
            );
            position.for_each(
                #[inline(always)]
                |piece| {
                    let open = !(twice | position | once & !overlaps[piece]);
                    let (frontier, from) = (beside[piece] & open, piece as u32);
                    movers[count] = Mover { open, frontier, parent, from };
                    count += usize::from(frontier.any() & (from + 1 != last));
                },
            );
        }
        while count > 0 {
            let (mut kept, known) = (0, children.len());
            children.resize(known + count, Node::root(none));
            for (index, child) in children[known..].iter_mut().enumerate() {
                let Mover { open, frontier, parent, from } = movers[index];
                let to = frontier.lowest();
                let open = open ^ BitSet::bit(to);
                let frontier = (frontier | beside[to]) & open;
                movers[kept] = Mover { open, frontier, parent, from };
                kept += usize::from(frontier.any());
                let moved = BitSet::bit(from as usize) | BitSet::bit(to);
                let position = nodes[parent as usize].position ^ moved;
                *child = Node { position, parent: first + parent, last: to as u32 + 1 };
            }
            count = kept;
        }
    }

    /// The moves between the positions of a path that starts from the board given.
    pub(super) fn moves(&self, path: &[BitSet<W>]) -> Vec<Move> {
        let (mut pieces, list) = (self.placements.pieces.clone(), &self.placements.list);
        // Placements, nearest the move's end first, each with the place here of the next one.
        let mut flood = Vec::new();
        let moves = path.windows(2).map(|pair| {
            let (from, to) = ((pair[0] & !pair[1]).lowest(), (pair[1] & !pair[0]).lowest());
            let piece =
                pieces.iter_mut().find(|piece| piece.1 == from).expect("a piece lies there");
            piece.1 = to;
            // It finds a shortest way, which for a slide is the straight one.
            let (others, mut seen, mut here) = (pair[0] & pair[1], BitSet::bit(to), 0);
            flood.clear();
            flood.push((to, 0));
            while flood[here].0 != from {
                (self.beside[flood[here].0] & !seen).for_each(|next| {
                    seen |= BitSet::bit(next);
                    flood.extend((!(others & self.overlaps[next]).any()).then_some((next, here)));
                });
                here += 1;
            }
            let places = std::iter::successors(Some(here), |&place| Some(flood[place].1));
            let cell = |place: usize| list[flood[place].0].cells[0];
            let way = |place| self.blocks.board.grid.direction(cell(place), cell(flood[place].1));
            let ways = places.take_while(|&place| place > 0).map(way).collect();
            Move { piece: Piece::Block(piece.0), ways }
        });
        moves.collect()
    }
}

impl<const W: usize> Graph<W> for BlockGraph<'_, W> {
    fn expand(&self, nodes: &[Node<W>], first: u32, children: &mut Vec<Node<W>>) {
        Simd::best().run(
            #[inline(always)]
            || match &self.straights {
                Some(straights) => straights.expand(nodes, first, children),
                None => self.expand_paths(nodes, first, children),
            },
        );
    }

    fn bytes(&self) -> usize {
        2 * size_of_val(&self.overlaps[..]) + self.straights.as_ref().map_or(0, Straights::bytes)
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
