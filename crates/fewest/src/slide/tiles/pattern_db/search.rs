//! One iteration of IDA*, a batch of nodes at a time.
//!
//! A look-up misses the cache twice, for its cohort and for its entry. So the deepest nodes of the
//! stack are expanded together, and each miss is started for all their children before any is
//! waited for. A sum is only taken for the children that the sums before it have let through.

use std::ops::Range;

use super::cohorts::step;
use super::table::Entries;
use super::{Databases, MAX_CELLS};
use crate::runtime::pages::prefetch;
use crate::runtime::simd::Simd;
use crate::slide::tiles::ida_star::{Heuristic, Walk};
use crate::slide::tiles::{Board, Path};

/// The children in a batch: enough to hide the memory's latency, and numbered by a byte.
const BATCH: usize = 256;
/// The nodes that are added to the trail between two sweeps, so that it stays in the cache.
const TRAIL: usize = 1 << 14;

/// A group's cells, its arrangement and its distance, from the low bits up.
#[derive(Clone, Copy, Default)]
struct Placed(u64);

impl Placed {
    #[inline(always)]
    fn new(set: u64, arrangement: usize, distance: u8) -> Self {
        Self(set | (arrangement as u64) << MAX_CELLS | u64::from(distance) << 56)
    }

    #[inline(always)]
    fn set(self) -> u64 {
        self.0 & ((1 << MAX_CELLS) - 1)
    }

    #[inline(always)]
    fn arrangement(self) -> usize {
        usize::from((self.0 >> MAX_CELLS) as u16)
    }

    #[inline(always)]
    fn distance(self) -> u8 {
        (self.0 >> 56) as u8
    }
}

/// A node's place in the tree. Until it is expanded it also has some words: a [`Placed`] for each
/// group, then each sum's slack, which is how far it may yet rise, then the tiles as bytes.
#[derive(Clone, Copy, Default)]
struct Node {
    parent: u32,
    state: u32,
    /// Where its parent's words start in the batch.
    words: u16,
    depth: u16,
    blank: u8,
    /// Where the blank was, and the tile that has taken its place.
    from: u8,
    tile: u8,
}

/// A look-up under way.
#[derive(Clone, Copy)]
struct Probe<'a> {
    lookup: &'a Lookup<'a>,
    /// First the set's record, then the table's word.
    address: usize,
    set: u64,
    arrangement: u16,
    distance: u8,
    blank: u8,
    slack: i32,
}

struct Lookup<'a> {
    entries: Entries<'a>,
    group: usize,
    cell_map: [u8; 256],
}

/// What a move does to a sum.
#[derive(Clone, Copy, Default)]
struct Change {
    placed: Placed,
    group: u32,
    slack: i32,
}

struct Sum<'a> {
    /// By tile: the group that its move changes.
    owners: [&'a Lookup<'a>; 256],
    changes: [Change; BATCH],
}

struct Batch<'a> {
    parents: Vec<u64>,
    children: [Node; BATCH],
    /// The children that are still within the bound.
    alive: [u8; BATCH],
    count: usize,
    probes: [Probe<'a>; BATCH],
}

impl<'a> Batch<'a> {
    /// Keeps the children that a sum lets through. Its slack is word `slack` of a node.
    #[inline(always)]
    fn filter<const SLIDES: bool>(&mut self, sum: &mut Sum<'a>, slack: usize, columns: usize) {
        let (count, parents) = (self.count.min(BATCH), &self.parents[..]);
        for place in 0..count {
            let child = &self.children[usize::from(self.alive[place])];
            let (lookup, words) = (sum.owners[usize::from(child.tile)], usize::from(child.words));
            let Lookup { entries: Entries { index, shifts, .. }, cell_map, .. } = lookup;
            let placed = Placed(parents[words + lookup.group]);
            let (mut set, mut arrangement) = (placed.set(), placed.arrangement());
            let blank = cell_map[usize::from(child.blank)];
            let (mut open, last) =
                (usize::from(cell_map[usize::from(child.from)]), usize::from(blank));
            loop {
                let stride = if open.abs_diff(last) < columns { 1 } else { columns };
                let cell = if !SLIDES {
                    last
                } else if last > open {
                    open + stride
                } else {
                    open - stride
                };
                if !SLIDES || set >> cell & 1 == 1 {
                    let (after, from, to) = step(set, cell, open);
                    (set, arrangement) = (after, shifts.apply(arrangement, from, to));
                }
                if cell == last {
                    break;
                }
                open = cell;
            }
            let (address, distance) = (index.record(set), placed.distance());
            index.prefetch(address, last);
            let (arrangement, slack) = (arrangement as u16, parents[words + slack] as i32);
            self.probes[place] =
                Probe { lookup, address, set, arrangement, distance, blank, slack };
        }
        for probe in &mut self.probes[..count] {
            let entries = &probe.lookup.entries;
            let cohort = entries.index.finish(probe.address, probe.blank.into());
            probe.address = entries.word(SLIDES, cohort, probe.arrangement.into());
            prefetch(entries.bits, probe.address);
            if SLIDES {
                prefetch(entries.bits, probe.address + entries.shifts.word_count);
            }
        }
        let mut kept = 0;
        for place in 0..count {
            let Probe { lookup, address, set, arrangement, distance: before, slack, .. } =
                self.probes[place];
            let distance = lookup.entries.beside(SLIDES, address, arrangement.into(), before);
            let (child, slack) =
                (self.alive[place], slack - 1 + i32::from(before) - i32::from(distance));
            let placed = Placed::new(set, arrangement.into(), distance);
            sum.changes[usize::from(child)] = Change { placed, group: lookup.group as u32, slack };
            self.alive[kept % BATCH] = child;
            kept += usize::from(slack >= 0);
        }
        self.count = kept;
    }
}

impl Databases {
    fn place(&self, board: &Board) -> Vec<Placed> {
        let placed = self.groups.iter().map(|group| {
            let cells = group.cell_map.iter().map(|&cell| usize::from(cell)).zip(&board.tiles);
            let own = cells.filter_map(|(cell, tile)| Some((cell, *group.classes.get(tile)?)));
            let (set, arrangement) = group.table.geometry.locate(own.collect());
            let blank = group.cell_map[board.blank()].into();
            Placed::new(set, arrangement, group.table.distance(set, blank, arrangement))
        });
        placed.collect()
    }

    #[inline(always)]
    fn search<'a, const SLIDES: bool>(
        &self,
        (mut stack, blank): (Vec<u64>, usize),
        sums: &mut [Sum<'a>],
        batch: &mut Batch<'a>,
        walk: &mut Walk,
    ) {
        let (width, slacks) = (stack.len(), self.groups.len());
        let tiles = size_of::<u64>() * (slacks + sums.len());
        // Every node on the way to one that waits, and those that wait. Their words are the stack.
        let mut trail = vec![Node { state: walk.state, blank: blank as u8, ..Node::default() }];
        let mut waiting = vec![0_u32];
        let mut longest_trail = TRAIL;

        while !waiting.is_empty() {
            if trail.len() > longest_trail {
                sweep(&mut trail, &mut waiting);
                longest_trail = TRAIL + 2 * trail.len();
            }
            // The children are listed from the end, so that the last parent's are expanded first.
            let (bytes, mut first) = (bytemuck::cast_slice::<u64, u8>(&stack), waiting.len());
            let mut count = 0;
            while first > 0
                && count + if SLIDES { MAX_CELLS } else { 4 } <= BATCH
                && waiting.len() - first < BATCH
            {
                first -= 1;
                let (parent, own) = (waiting[first], &bytes[8 * first * width + tiles..]);
                let Node { state, blank: from, depth, .. } = trail[parent as usize];
                let (words, depth) = (((waiting.len() - 1 - first) * width) as u16, depth + 1);
                for next in walk.automaton.moves(state) {
                    let (state, blank, tile) =
                        (next.state, next.cell as u8, own[next.cell as usize]);
                    count += 1;
                    batch.children[(BATCH - count) % BATCH] =
                        Node { parent, state, words, depth, blank, from, tile };
                }
            }
            let last_words = (waiting.len() - 1 - first) * width;
            for place in 0..count {
                let child = (BATCH - count + place) as u8;
                let words = &mut batch.children[usize::from(child)].words;
                (*words, batch.alive[place % BATCH]) = (last_words as u16 - *words, child);
            }
            batch.count = count;
            batch.parents.clear();
            batch.parents.extend_from_slice(&stack[first * width..]);
            stack.truncate(first * width);
            waiting.truncate(first);
            if !walk.count(count) {
                return;
            }

            for (number, sum) in sums.iter_mut().enumerate() {
                batch.filter::<SLIDES>(sum, slacks + number, self.columns);
            }

            for &child in &batch.alive[..batch.count] {
                let node = batch.children[usize::from(child)];
                let depth = usize::from(node.depth);
                if depth >= walk.depth {
                    if !walk.arrive(path_to(&trail, node)) {
                        return;
                    } else if depth == walk.depth + walk.extra {
                        continue;
                    }
                }
                let extra = if depth == walk.extra_from { walk.extra as u64 } else { 0 };
                let start = stack.len();
                stack.extend_from_slice(&batch.parents[usize::from(node.words)..][..width]);
                let own = &mut stack[start..];
                for (number, sum) in sums.iter().enumerate() {
                    let Change { placed, group, slack } = sum.changes[usize::from(child)];
                    (own[group as usize], own[slacks + number]) = (placed.0, slack as u64 + extra);
                }
                if !SLIDES {
                    bytemuck::cast_slice_mut(own)[tiles + usize::from(node.from)] = node.tile;
                }
                waiting.push(trail.len() as u32);
                trail.push(node);
            }
        }
    }
}

/// Drops the nodes that lead to none that waits. A parent comes before its children.
fn sweep(trail: &mut Vec<Node>, waiting: &mut [u32]) {
    let mut numbers = vec![0_u32; trail.len()];
    waiting.iter().for_each(|&node| numbers[node as usize] = 1);
    for node in (0..trail.len()).rev() {
        if numbers[node] != 0 {
            numbers[trail[node].parent as usize] = 1;
        }
    }
    let mut kept = 0;
    for node in 0..trail.len() {
        if numbers[node] != 0 {
            numbers[node] = kept as u32;
            trail[kept] = Node { parent: numbers[trail[node].parent as usize], ..trail[node] };
            kept += 1;
        }
    }
    trail.truncate(kept);
    waiting.iter_mut().for_each(|node| *node = numbers[*node as usize]);
}

fn total(placed: &[Placed], sum: &Range<usize>) -> usize {
    placed[sum.clone()].iter().map(|group| usize::from(group.distance())).sum()
}

fn path_to(trail: &[Node], node: Node) -> Path {
    let nodes = std::iter::successors(Some(node), |node| Some(trail[node.parent as usize]));
    let mut path: Path = nodes.take(node.depth.into()).map(|node| node.blank.into()).collect();
    path.reverse();
    path
}

impl Heuristic for Databases {
    fn estimate(&self, board: &Board) -> usize {
        let placed = self.place(board);
        self.sums.iter().map(|sum| total(&placed, sum)).max().unwrap_or(0)
    }

    fn walk(&self, board: &Board, walk: &mut Walk) {
        let lookups = self.groups.iter().enumerate().map(|(number, group)| Lookup {
            entries: group.table.entries(),
            group: number,
            cell_map: std::array::from_fn(|cell| group.cell_map.get(cell).copied().unwrap_or(0)),
        });
        let lookups: Vec<Lookup> = lookups.collect();
        // The search knows a tile by the cell that it starts in.
        let sums = self.sums.iter().map(|groups| {
            let mut owners = [&lookups[groups.start]; 256];
            for (owner, tile) in owners.iter_mut().zip(&board.tiles) {
                let group =
                    groups.clone().find(|&group| self.groups[group].classes.contains_key(tile));
                *owner = &lookups[group.unwrap_or(groups.start)];
            }
            Sum { owners, changes: [Change::default(); BATCH] }
        });
        let mut sums: Vec<Sum> = sums.collect();
        let lookup = &lookups[0];
        let probe =
            Probe { lookup, address: 0, set: 0, arrangement: 0, distance: 0, blank: 0, slack: 0 };
        let (children, probes) = ([Node::default(); BATCH], [probe; BATCH]);
        let batch =
            &mut Batch { parents: Vec::new(), children, alive: [0; BATCH], count: 0, probes };

        let placed = self.place(board);
        let slacks = self
            .sums
            .iter()
            .map(|sum| (walk.bound as u64).wrapping_sub(total(&placed, sum) as u64));
        let tiles = (0..board.tiles.len() as u8).step_by(8);
        let tiles = tiles.map(|first| u64::from_ne_bytes(std::array::from_fn(|i| first + i as u8)));
        let root = (
            placed.iter().map(|group| group.0).chain(slacks).chain(tiles).collect(),
            board.blank(),
        );
        Simd::best().run(
            #[inline(always)]
            || match self.slides {
                true => self.search::<true>(root, &mut sums, batch, walk),
                false => self.search::<false>(root, &mut sums, batch, walk),
            },
        );
    }
}
