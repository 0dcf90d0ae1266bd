//! Pattern databases for tiles, and the search that they guide.
//!
//! In steps a move shifts one tile, so the distances of disjoint groups add up (Korf and Felner,
//! 2002). The tables know the blank's region as well (Clausecker and Reinefeld, 2019), and the greatest
//! of several partitions' sums counts (Holte and others, 2004). In slides a
//! move may shift tiles of several groups, so only the greatest distance counts.

mod arrangements;
mod batch;
mod choice;
mod cohorts;
mod fill;
mod partition;
mod search;
mod table;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(super) use self::choice::NODES_A_SECOND;
pub(in crate::slide) use self::choice::Shelf;
use self::partition::{Partition, Pattern};
use self::table::{Geometry, Table};
use super::Board;
use super::automaton::Automaton;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;

/// The search keeps a set of cells, an arrangement and a distance in one word.
pub(super) const MAX_CELLS: usize = 40;

/// The groups whose tables would be used together.
#[derive(PartialEq)]
struct Plan {
    groups: Vec<(Pattern, Vec<usize>)>,
    /// The groups whose distances add up. The bound is the greatest sum.
    sums: Vec<Vec<usize>>,
    /// The sizes of the first partition's groups.
    sizes: Vec<usize>,
}

impl Plan {
    /// A group that is in several partitions is looked up once.
    fn new(goal: &Board, mut partitions: Vec<Partition>, slides: bool) -> Option<Self> {
        let (mut groups, mut sums) = (Vec::<&[usize]>::new(), Vec::new());
        for partition in &mut partitions {
            partition.sort_by_key(|group| std::cmp::Reverse(group.len()));
        }
        for partition in &partitions {
            let numbers = partition.iter().map(|group| {
                groups.iter().position(|known| known == group).unwrap_or_else(|| {
                    groups.push(group);
                    groups.len() - 1
                })
            });
            sums.push(numbers.collect());
        }
        if slides {
            sums = (0..groups.len()).map(|group| vec![group]).collect();
        }
        let groups = groups.iter().map(|group| Pattern::of(goal, group, slides)).collect();
        Some(Self { groups, sums, sizes: partitions.first()?.iter().map(Vec::len).collect() })
    }

    /// Each once.
    fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        let all = || self.groups.iter().map(|(pattern, _)| pattern);
        let is_new =
            move |&(index, pattern): &(usize, &Pattern)| !all().take(index).any(|p| p == pattern);
        all().enumerate().filter(is_new).map(|(_, pattern)| pattern)
    }
}

/// A group's table, and how the board is laid onto it.
struct Group {
    table: Arc<Table>,
    cell_map: Vec<u8>,
    /// The group's tiles, each with its class.
    classes: FxHashMap<u16, u8>,
}

/// The tables for one goal and metric.
pub(super) struct Databases {
    groups: Vec<Group>,
    sums: Vec<Vec<usize>>,
    tables: FxHashMap<Pattern, Arc<Table>>,
    sizes: Vec<usize>,
    columns: usize,
    slides: bool,
    bytes: usize,
    pub(super) automaton: Automaton,
}

impl Databases {
    /// It shares what it can with the `old` ones, and `bytes` must pay for that too.
    fn new(
        goal: &Board,
        plan: &Plan,
        old: Option<&Self>,
        bytes: usize,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        let (budget, slides) = (Budget::new(bytes), plan.groups[0].0.slides);
        let mut tables = old.map(|old| old.tables.clone()).unwrap_or_default();
        tables.retain(|old, _| plan.patterns().any(|pattern| pattern == old));
        budget.take(bytes_of(&tables))?;
        // First, since finding it takes memory that the tables can then have.
        let automaton =
            Automaton::new(goal.grid, slides, plan.path_length(), budget.left(), watch)?;
        budget.take(automaton.bytes())?;
        for pattern in plan.patterns() {
            if tables.contains_key(pattern) {
                continue;
            }
            let geometry = match tables.iter().find(|(other, _)| other.copies() == pattern.copies())
            {
                Some((_, table)) => table.geometry.clone(),
                None => Arc::new(Geometry::new(pattern, &budget, watch)?),
            };
            let table = Table::new(pattern, geometry, &budget, watch)?;
            tables.insert(pattern.clone(), Arc::new(table));
        }
        let group = |(pattern, map): &(Pattern, Vec<usize>)| {
            let class = |cell: usize| {
                let home = pattern.homes.iter().find(|home| home.0 == map[cell])?;
                Some((goal.tiles[cell], home.1))
            };
            Group {
                table: tables[pattern].clone(),
                cell_map: map.iter().map(|&cell| cell as u8).collect(),
                classes: (0..map.len()).filter_map(class).collect(),
            }
        };
        Ok(Self {
            groups: plan.groups.iter().map(group).collect(),
            sums: plan.sums.clone(),
            tables,
            sizes: plan.sizes.clone(),
            columns: goal.grid.columns,
            slides,
            bytes: bytes - budget.left(),
            automaton,
        })
    }

    /// The bytes that stay in use when a plan takes their place.
    fn shared_with(&self, plan: &Plan) -> usize {
        let mut tables = self.tables.clone();
        tables.retain(|own, _| plan.patterns().any(|pattern| pattern == own));
        bytes_of(&tables)
    }
}

/// The memory of some tables, with each geometry once.
fn bytes_of(tables: &FxHashMap<Pattern, Arc<Table>>) -> usize {
    let geometry = |table: &Arc<Table>| (Arc::as_ptr(&table.geometry), table.geometry.bytes);
    let geometries: FxHashMap<_, _> = tables.values().map(geometry).collect();
    let own = tables.values().map(|table| table.geometry.table_bytes());
    own.chain(geometries.into_values()).sum()
}
