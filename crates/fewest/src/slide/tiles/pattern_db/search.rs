//! One iteration of IDA*, in which the deepest nodes of the stack are expanded together.

use super::batch::{BATCH, Batch, Child, EACH_SUM, Lookup, Placed, Slack, WITHIN};
use super::{Databases, MAX_CELLS};
use crate::runtime::simd::Simd;
use crate::slide::tiles::ida_star::{Heuristic, Walk};
use crate::slide::tiles::{Board, Path};

/// The nodes that are added to the trail between two sweeps, so that it stays in the cache.
const TRAIL: usize = 1 << 14;
/// A sum with more slack than this does not fit its byte, and is too weak to cut anything.
const MOST_SLACK: usize = 240;

/// A node's place in the tree. Until it is expanded it also has some words: a [`Placed`] for each
/// group, then two of [`Slack`], then the tiles as bytes.
#[derive(Clone, Copy, Default)]
struct Node {
    parent: u32,
    state: u32,
    depth: u16,
    blank: u8,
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
    fn search<const SLIDES: bool>(
        &self,
        (root, blank): (Vec<u64>, usize),
        batch: &mut Batch,
        walk: &mut Walk,
    ) {
        let (width, slacks) = (root.len(), self.groups.len());
        let tiles = size_of::<u64>() * slacks + size_of::<Slack>();
        let pending = match SLIDES {
            true => self.groups.len() as Slack,
            false => (0..self.sums.len()).map(|sum| 1 << (8 * sum)).sum(),
        };
        // Every node on the way to one that waits, and those that wait. Their words are the stack.
        let mut trail = vec![Node { state: walk.state, blank: blank as u8, ..Node::default() }];
        let (mut waiting, mut stack, mut longest_trail) = (vec![0_u32], root, TRAIL);
        let (mut nodes, mut kept, mut slots) = ([Node::default(); BATCH], [0; BATCH], [0; BATCH]);
        let mut fresh = Vec::new();

        while !waiting.is_empty() {
            if trail.len() > longest_trail {
                sweep(&mut trail, &mut waiting);
                longest_trail = TRAIL + 2 * trail.len();
            }
            let (mut first, mut count) = (waiting.len(), 0);
            while first > 0 && count + if SLIDES { MAX_CELLS } else { 4 } <= BATCH {
                first -= 1;
                let (parent, own) = (waiting[first], &stack[first * width..][..width]);
                let Node { state, blank: from, depth, .. } = trail[parent as usize];
                let (words, depth) = ((first * width) as u32, depth + 1);
                let slack = if SLIDES {
                    let extra = if usize::from(depth) > walk.extra_from { walk.extra } else { 0 };
                    (walk.bound + extra + 1 - usize::from(depth)) as Slack
                } else {
                    Slack::from(own[slacks]) | Slack::from(own[slacks + 1]) << 64
                };
                let own = &bytemuck::cast_slice::<u64, u8>(own)[tiles..];
                for next in walk.automaton.moves(state) {
                    let (blank, tile) = (next.cell as u8, own[next.cell as usize]);
                    nodes[count % BATCH] = Node { parent, state: next.state, depth, blank };
                    batch.children[count % BATCH] =
                        Child { slack, pending, words, blank, from, tile };
                    count += 1;
                }
            }
            waiting.truncate(first);
            if !walk.count(count) {
                return;
            }
            batch.look_up::<SLIDES>(count, &stack);

            // Backwards, so that the last parent's children are expanded first.
            let mut within = 0;
            for child in (0..count.min(BATCH)).rev() {
                (kept[within % BATCH], slots[child]) = (child as u8, 0);
                within += usize::from(batch.children[child].is_within::<SLIDES>());
            }
            // The first slot takes the changes of the children that are dropped.
            fresh.resize(width, 0);
            for child in kept[..within].iter().map(|&child| usize::from(child)) {
                let (node, Child { mut slack, words, from, tile, .. }) =
                    (nodes[child], batch.children[child]);
                let depth = usize::from(node.depth);
                if depth >= walk.depth {
                    if !walk.arrive(path_to(&trail, node)) {
                        return;
                    } else if depth == walk.depth + walk.extra {
                        continue;
                    }
                }
                slots[child] = fresh.len();
                fresh.extend_from_slice(&stack[words as usize..][..width]);
                if !SLIDES {
                    if depth == walk.extra_from {
                        slack += EACH_SUM * (walk.extra / 2) as Slack;
                    }
                    let own = &mut fresh[slots[child]..];
                    (own[slacks], own[slacks + 1]) = (slack as u64, (slack >> 64) as u64);
                    bytemuck::cast_slice_mut(own)[tiles + usize::from(from)] = tile;
                }
                walk.automaton.prefetch(node.state);
                waiting.push(trail.len() as u32);
                trail.push(node);
            }
            for change in batch.changes() {
                fresh[slots[usize::from(change.child)] + usize::from(change.group)] =
                    change.placed.0;
            }
            stack.truncate(first * width);
            stack.extend_from_slice(&fresh[width..]);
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

fn total(placed: &[Placed], sum: &[usize]) -> usize {
    sum.iter().map(|&group| usize::from(placed[group].distance())).sum()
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
        let (placed, sums) = (self.place(board), if self.slides { &[] } else { &self.sums[..] });
        let (mut slack, mut cutting) = (WITHIN, 0);
        for (number, sum) in sums.iter().enumerate() {
            let Some(own) = walk.bound.checked_sub(total(&placed, sum)) else { return };
            if own <= MOST_SLACK {
                slack += (own as Slack / 2) << (8 * number);
                cutting |= 1 << (8 * number);
            }
        }
        let lookups = self.groups.iter().enumerate().map(|(number, group)| {
            let own = sums.iter().enumerate().filter(|(_, sum)| sum.contains(&number));
            let sums: Slack = own.map(|(sum, _)| 1 << (8 * sum)).sum();
            let cell_map = std::array::from_fn(|cell| group.cell_map.get(cell).map_or(0, |&to| to));
            let entries = group.table.entries();
            Lookup { entries, group: number, cell_map, sums, cutting: sums & cutting }
        });
        let lookups: Vec<Lookup> = lookups.collect();
        // The search knows a tile by the cell that it starts in.
        let owners = board.tiles.iter().map(|tile| {
            let has_tile = |&&group: &&usize| self.groups[group].classes.contains_key(tile);
            let owner = |sum: usize| sums.get(sum)?.iter().find(has_tile).copied();
            std::array::from_fn(|sum| &lookups[owner(sum).unwrap_or(0)])
        });
        let batch = &mut Batch::new(&lookups, owners.collect(), self.columns);

        let tiles = (0..board.tiles.len() as u8).step_by(8);
        let tiles = tiles.map(|first| u64::from_ne_bytes(std::array::from_fn(|i| first + i as u8)));
        let words = placed.iter().map(|group| group.0).chain([slack as u64, (slack >> 64) as u64]);
        let root = (words.chain(tiles).collect(), board.blank());
        Simd::best().run(
            #[inline(always)]
            || match self.slides {
                true => self.search::<true>(root, batch, walk),
                false => self.search::<false>(root, batch, walk),
            },
        );
    }
}
