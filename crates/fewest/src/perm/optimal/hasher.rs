//! A hash that gives all symmetric images of a state the same value, with no canonical form.
//!
//! Lane `s` of a piece's row is a random byte for that piece's image under symmetry `s`. An image
//! of the state therefore has the same lanes in another order. Where a state and its inverse are
//! equally far from the goal, and lanes are to spare, the inverse gets lanes too.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::codes::{Code, Coding};
use super::lanes::{self, HashBatch, LaneChange, Sums, Term};
use super::walk::Child;
use crate::perm::space::Space;
use crate::perm::space::inversion::Inversion;
use crate::perm::space::symmetry::Symmetry;
use crate::runtime::pages::{Pages, Prefetcher, prefetch_far};
use crate::runtime::simd::Simd;

/// Rows for the whole change at a place save a subtraction, and let moves be bundled. Neighbours
/// in a search share most rows, so that pays even past the second-level cache, as on the megaminx.
const DIFFERENCE_BYTES: usize = 6 << 20;
/// Fewer byte lanes would give too many states the same hash, and fill no vector.
const MIN_WIDTH: usize = 16;
/// With more symmetries than this, lanes for the inverse cost more than they save.
const MAX_INVERTED: usize = 16;

/// Up to this size of table, a line is asked for as soon as it is known, and arrives while the
/// next children are hashed. Past it, misses of the TLB dominate, which overlap best in one loop.
const SPREAD_BYTES: usize = 512 << 20;

/// The moves of one direction of search, as changes to the lanes.
pub(super) struct Changes(Vec<LaneChange>);

/// What a block of rows stands for: for each code at a place, a row for each move of a bundle.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Block {
    /// The place where the piece arrives, and the twist that it gets.
    arrivals: Vec<(u16, u8)>,
    /// The place that it leaves, if the rows account for that too.
    from: Option<u16>,
}

pub(super) struct Hasher {
    /// Whether a state and its inverse hash alike.
    pub(super) inverts: bool,
    simd: Simd,
    width: usize,
    rows: Pages<u8>,
    bundle: usize,
    terms: Vec<Term>,
    places: usize,
    whole: Vec<Term>,
    /// The change of standing still.
    rest: Changes,
}

impl Hasher {
    /// The hasher and the changes for each of `directions`, which differ only in their moves.
    /// `None` if the rows need more than `bytes`.
    pub(super) fn new(
        directions: [&Space; 2],
        coding: &Coding,
        symmetries: &[Symmetry],
        simd: Simd,
        bytes: usize,
    ) -> Option<(Self, [Changes; 2])> {
        let space = directions[0];
        let inversion =
            Inversion::keeping_distances(space).filter(|_| symmetries.len() <= MAX_INVERTED);
        let inverts = inversion.is_some();
        let width = (symmetries.len() << usize::from(inverts)).next_power_of_two().max(MIN_WIDTH);

        // The mean number of a generator's powers, to the nearest.
        let families = space.moves.chunk_by(|a, b| a.generator == b.generator).count().max(1);
        let bundle = lanes::bundle(simd, width, (space.moves.len() + families / 2) / families);
        let (plan, changes) = [true, false].into_iter().find_map(|differences| {
            let most = if differences { DIFFERENCE_BYTES.min(bytes) } else { bytes };
            let mut plan =
                RowLayout::new(coding, if differences { bundle } else { 1 }, most / width);
            let changes = [
                plan.changes(directions[0], differences)?,
                plan.changes(directions[1], differences)?,
            ];
            Some((plan, changes))
        })?;
        let mut rows = Pages::zeroed(plan.rows * width)?;
        fill_places(space, coding, symmetries, inversion.as_ref(), &plan, &mut rows, width);
        derive_blocks(space, coding, &plan, &mut rows, width);
        let RowLayout { bundle, terms, places, .. } = plan;
        let varies = |term: &Term| space.varies_at(term.place as usize);
        let whole = (0..).zip(&places).map(|(place, &block)| Term { place, block });
        let (whole, places) = (whole.filter(varies).collect(), places.len());
        let rest = Changes(vec![LaneChange::default()]);
        Some((Self { inverts, simd, width, rows, bundle, terms, places, whole, rest }, changes))
    }

    pub(super) fn bytes(&self) -> usize {
        self.rows.len() + size_of_val(&self.terms[..])
    }

    /// Replaces `hashes` by those of `children`, and starts fetching their words of `table`.
    pub(super) fn children<T>(
        &self,
        changes: &Changes,
        parents: &[Code],
        children: &[Child],
        table: &[T],
        hashes: &mut Vec<u64>,
    ) {
        hashes.resize(children.len(), 0);
        let is_spread = size_of_val(table) <= SPREAD_BYTES;
        let early = Prefetcher::new(if is_spread { table } else { &table[..1] });
        lanes::hash_children(
            self.simd,
            self.sums(changes),
            HashBatch { parents, children, hashes, table: early },
        );
        if !is_spread {
            hashes.iter().for_each(|&hash| prefetch_far(table, lanes::slot(hash, table.len())));
        }
    }

    pub(super) fn hash(&self, state: &[Code]) -> u64 {
        let (mut hashes, children, table) = ([0], &[Child::default()], Prefetcher::new(&[0u64]));
        let batch = HashBatch { parents: state, children, hashes: &mut hashes, table };
        lanes::hash_children(self.simd, self.sums(&self.rest), batch);
        hashes[0]
    }

    fn sums<'a>(&'a self, changes: &'a Changes) -> Sums<'a> {
        let Self { width, bundle, ref rows, ref terms, places, ref whole, .. } = *self;
        Sums { width, bundle, rows, places, whole, terms, changes: &changes.0 }
    }
}

/// Which blocks of rows there are, and the terms that refer to them.
struct RowLayout<'a> {
    coding: &'a Coding,
    bundle: usize,
    /// For each place, the row of its code 0.
    places: Vec<u32>,
    /// The first row of each further block.
    blocks: FxHashMap<Block, u32>,
    rows: usize,
    max_rows: usize,
    terms: Vec<Term>,
}

impl<'a> RowLayout<'a> {
    fn new(coding: &'a Coding, bundle: usize, max_rows: usize) -> Self {
        let mut rows = 0;
        let first_row = |place| {
            rows += coding.pieces(place).len();
            (rows - coding.pieces(place).len()) as u32
        };
        let places = (0..coding.places()).map(first_row).collect();
        let (rows, max_rows) = (rows.next_multiple_of(bundle), max_rows.min(u32::MAX as usize));
        Self { coding, bundle, places, blocks: Default::default(), rows, max_rows, terms: vec![] }
    }

    fn push(&mut self, terms: impl Iterator<Item = (u16, Block)>) -> Range<u32> {
        let start = self.terms.len() as u32;
        for (place, block) in terms {
            let first = match (&block.arrivals[..], block.from) {
                (&[(to, 0)], None) => self.places[usize::from(to)],
                _ => *self.blocks.entry(block).or_insert_with(|| {
                    let first = self.rows as u32;
                    self.rows += self.coding.pieces(place.into()).len() * self.bundle;
                    first
                }),
            };
            self.terms.push(Term { place: place.into(), block: first / self.bundle as u32 });
        }
        // The loop tells ranges apart by their ends.
        if self.terms.len() as u32 == start { 0..0 } else { start..self.terms.len() as u32 }
    }

    fn changes(&mut self, space: &Space, differences: bool) -> Option<Changes> {
        let mut changes = Vec::new();
        let (mut emptied, mut minus, size) = (Vec::new(), 0..0, self.bundle);
        let families = space.moves.chunk_by(|a, b| a.generator == b.generator);
        for bundle in families.flat_map(|family| family.chunks(size)) {
            let undos: Vec<_> = bundle.iter().map(|m| m.transform.inverse(&space.layout)).collect();
            // In this order, a bundle and its reverse share their rows.
            let mut members: Vec<_> = (0..bundle.len()).collect();
            members.sort_by_key(|&member| (&undos[member].src, &undos[member].add));
            let places = 0..space.layout.len() as u16;
            let support: Vec<_> = places
                .filter(|&place| undos.iter().any(|undo| !undo.fixes(place.into())))
                .collect();
            if !differences && support != emptied {
                let stay = |&place: &u16| (place, Block { arrivals: vec![(place, 0)], from: None });
                minus = self.push(support.iter().map(stay));
                emptied.clone_from(&support);
            }
            let plus = self.push(support.iter().map(|&from| {
                let arrivals = members.iter().map(|&member| {
                    let to = undos[member].src[usize::from(from)];
                    (to, bundle[member].transform.add[usize::from(to)])
                });
                (from, Block { arrivals: arrivals.collect(), from: differences.then_some(from) })
            }));
            let first = changes.len();
            let change = LaneChange { minus: minus.clone(), plus, member: 0 };
            changes.resize(first + bundle.len(), change);
            members.iter().zip(0..).for_each(|(&member, at)| changes[first + member].member = at);
            if self.rows + self.terms.len() / 4 > self.max_rows {
                return None;
            }
        }
        (self.rows <= self.max_rows).then_some(Changes(changes))
    }

    /// The row of a code that lies at a place.
    fn row(&self, place: usize, code: Code) -> usize {
        self.places[place] as usize + usize::from(code)
    }
}

/// Fills the rows of codes lying at their places. Lanes to spare repeat the symmetries with other bytes.
fn fill_places(
    space: &Space,
    coding: &Coding,
    symmetries: &[Symmetry],
    inversion: Option<&Inversion>,
    plan: &RowLayout,
    rows: &mut [u8],
    width: usize,
) {
    let copies = width / (symmetries.len() << usize::from(inversion.is_some()));
    for place in 0..coding.places() {
        for (code, &(label, twist)) in coding.pieces(place).iter().enumerate() {
            let inverse = inversion.map(|inversion| inversion.piece(place, label, twist));
            let mut lanes =
                rows[plan.row(place, code as Code) * width..][..width].chunks_exact_mut(copies);
            for (place, label, twist) in
                [Some((place, label, twist)), inverse].into_iter().flatten()
            {
                for (symmetry, lanes) in symmetries.iter().zip(&mut lanes) {
                    let (place, label, twist) = symmetry.piece(space, place, label, twist);
                    for (part, bytes) in lanes.chunks_mut(8).enumerate() {
                        let key =
                            [place as u16, label, twist.into(), part as u16].map(u16::to_le_bytes);
                        let random = xxhash_rust::xxh3::xxh3_64(key.as_flattened());
                        bytes.copy_from_slice(&random.to_le_bytes()[..bytes.len()]);
                    }
                }
            }
        }
    }
}

fn derive_blocks(space: &Space, coding: &Coding, plan: &RowLayout, rows: &mut [u8], width: usize) {
    for (block, &first) in &plan.blocks {
        let (sources, rows) = rows.split_at_mut(first as usize * width);
        let source = |place: u16, code| &sources[plan.row(place.into(), code) * width..][..width];
        for (member, &(to, add)) in block.arrivals.iter().enumerate() {
            let rows = rows.chunks_mut(width).skip(member).step_by(plan.bundle);
            for ((twisted, code), row) in coding.twisted(space, to.into(), add).zip(0..).zip(rows) {
                row.copy_from_slice(source(to, twisted));
                if let Some(from) = block.from {
                    let lanes = row.iter_mut().zip(source(from, code));
                    lanes.for_each(|(lane, left)| *lane = lane.wrapping_sub(*left));
                }
            }
        }
    }
}
