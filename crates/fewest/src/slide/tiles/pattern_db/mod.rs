//! Pattern databases for tiles, and the search that they guide.
//!
//! In steps a move shifts one tile, so the distances of disjoint groups add up (Korf and Felner,
//! 2002). The tables know the blank's region as well (Clausecker and Reinefeld, 2019). In slides a
//! move may shift tiles of several groups, so only the greatest distance counts.

mod arrangements;
mod choice;
mod cohorts;
mod fill;
mod partition;
mod search;
mod table;

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(super) use self::choice::NODES_A_SECOND;
pub(in crate::slide) use self::choice::Shelf;
use self::partition::{Pattern, partitions};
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
    /// Runs of groups whose distances add up. The bound is the greatest sum.
    sums: Vec<Range<usize>>,
}

impl Plan {
    fn new(goal: &Board, size: usize, slides: bool) -> Option<Self> {
        let (mut groups, mut sums) = (Vec::new(), Vec::new());
        for mut partition in partitions(goal, size, slides) {
            let start = groups.len();
            partition.sort_by_key(|group| std::cmp::Reverse(group.len()));
            groups.extend(partition.iter().map(|group| Pattern::of(goal, group, slides)));
            if slides {
                sums.extend((start..groups.len()).map(|group| group..group + 1));
            } else {
                sums.push(start..groups.len());
            }
        }
        (!groups.is_empty()).then_some(Self { groups, sums })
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
    sums: Vec<Range<usize>>,
    columns: usize,
    slides: bool,
    bytes: usize,
    pub(super) automaton: Automaton,
}

impl Databases {
    fn new(goal: &Board, plan: &Plan, bytes: usize, watch: &Watch) -> Result<Self, Stop> {
        let (budget, slides) = (Budget::new(bytes), plan.groups[0].0.slides);
        // First, since finding it takes memory that the tables can then have.
        let automaton = Automaton::new(goal.grid, slides, plan.path_length(), bytes, watch)?;
        budget.take(automaton.bytes())?;
        let mut tables: FxHashMap<&Pattern, Arc<Table>> = FxHashMap::default();
        for pattern in plan.patterns() {
            let geometry = match tables.iter().find(|(other, _)| other.copies() == pattern.copies())
            {
                Some((_, table)) => table.geometry.clone(),
                None => Arc::new(Geometry::new(pattern, &budget, watch)?),
            };
            tables.insert(pattern, Arc::new(Table::new(pattern, geometry, &budget, watch)?));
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
            columns: goal.grid.columns,
            slides,
            bytes: bytes - budget.left(),
            automaton,
        })
    }
}
