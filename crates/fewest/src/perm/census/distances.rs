//! The distance of every state from the goals, kept for look-up.

use std::io::{self, Read, Write};

use web_time::Instant;

use super::hashed::Listed;
use super::indexed::{IndexPlan, Labelled};
use super::layers::{Meter, Method, read_words, starts, write_words};
use super::quota::{Picker, Quota};
use crate::perm::space::{Space, State};
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;

/// The bitmaps that most tables need beside the census's: 7 hold distances up to 126.
const USUAL_DIGITS: f64 = 7.0;

pub(crate) struct DistanceMap {
    store: Store,
    /// The states at each distance.
    pub(crate) counts: Vec<u64>,
    /// Whether no state lies beyond those distances.
    pub(crate) is_complete: bool,
    bytes: usize,
    encoding: u64,
}

enum Store {
    /// One for each group of goals that reach each other.
    Indexed(Vec<Labelled>),
    Listed(Listed),
}

/// What a table of a whole space would take.
pub(crate) struct TableSize {
    /// Illegal states are counted too.
    pub(crate) states: f64,
    pub(crate) bytes: f64,
}

impl TableSize {
    fn of(plan: &IndexPlan) -> Option<Self> {
        let bytes = plan.bytes * (1.0 + USUAL_DIGITS / 2.0);
        plan.is_complete.then_some(Self { states: plan.size, bytes })
    }
}

impl DistanceMap {
    /// `None` unless the space has an index that fits in `bytes`.
    pub(crate) fn forecast(space: &Space, bytes: usize, watch: &Watch) -> Option<TableSize> {
        TableSize::of(&IndexPlan::new(space, bytes, watch))
            .filter(|size| size.bytes <= bytes as f64)
    }

    /// Follows the moves away from the goals, as far as `max_depth`.
    pub(crate) fn build(
        space: &Space,
        max_depth: Option<usize>,
        bytes: usize,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        let plan = IndexPlan::new(space, bytes, watch);
        // A few layers of a large space are listed sooner than the space is indexed.
        let trial = max_depth.and(TableSize::of(&plan)).map(|size| size.bytes as usize / 16);
        let listed = |bytes| Self::listed(space, max_depth, bytes, watch);
        let mut table = trial.map_or(Err(Stop::Memory), |trial| listed(bytes.min(trial)));
        let is_short = |table: &Result<Self, Stop>| matches!(table, Err(Stop::Memory));
        if is_short(&table) && plan.is_complete && 2.0 * plan.least_bytes <= bytes as f64 {
            table = Self::indexed(space, &plan, max_depth, bytes, watch);
        }
        let is_hopeless = max_depth.is_none() && plan.least_size() * 12.0 > bytes as f64;
        if is_short(&table) && !is_hopeless { listed(bytes) } else { table }
    }

    fn indexed(
        space: &Space,
        plan: &IndexPlan,
        max_depth: Option<usize>,
        bytes: usize,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        let mut search = plan.labelling(Budget::new(bytes), watch)?;
        let first = starts(space).len() as u64;
        let counts = count_layers(first, max_depth, watch, |meter| search.advance(meter))?;
        let is_complete = max_depth.is_none_or(|depth| counts.len() <= depth)
            || counts.iter().sum::<u64>() as f64 == plan.size;
        let (parts, encoding, left) = search.finish();
        Ok(Self {
            store: Store::Indexed(parts),
            counts,
            is_complete,
            bytes: bytes - left,
            encoding,
        })
    }

    fn listed(
        space: &Space,
        max_depth: Option<usize>,
        bytes: usize,
        watch: &Watch,
    ) -> Result<Self, Stop> {
        let budget = Budget::new(bytes);
        let mut list = Listed::new(space, &budget)?;
        let first = list.advance(&budget, &meter(&[], 0, watch))?;
        let counts = count_layers(first, max_depth, watch, |meter| list.advance(&budget, meter))?;
        let is_complete = max_depth.is_none_or(|depth| counts.len() <= depth);
        let (store, bytes) = (Store::Listed(list), bytes - budget.left());
        Ok(Self { store, counts, is_complete, bytes, encoding: Method::Hashed as u64 })
    }

    /// `None` for a state that the goals do not reach within the distances counted.
    #[inline]
    pub(crate) fn distance(&self, state: &State) -> Option<usize> {
        match &self.store {
            Store::Indexed(parts) => parts.iter().find_map(|part| part.distance(state)),
            Store::Listed(list) => list.distance(state),
        }
    }

    /// The index, if one holds all the states.
    pub(crate) fn only_part(&self) -> Option<&Labelled> {
        match &self.store {
            Store::Indexed(parts) if parts.len() == 1 => parts.first(),
            _ => None,
        }
    }

    /// The memory that the table holds.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Up to `count` different states at a distance, drawn evenly.
    pub(crate) fn sample(&self, distance: usize, count: usize, seed: u64) -> Vec<State> {
        let Some(&size) = self.counts.get(distance) else { return Vec::new() };
        let quota = Quota { limit: count, seed: Some(seed) };
        match &self.store {
            Store::Indexed(parts) => {
                let picker = &mut Picker::new(quota, size);
                parts.iter().flat_map(|part| part.select(distance, picker)).collect()
            }
            Store::Listed(list) => list.select(distance, quota),
        }
    }

    /// Names the method and the numbering of the states that [`save`](Self::save) uses.
    pub(crate) fn encoding(&self) -> u64 {
        self.encoding
    }

    pub(crate) fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.store {
            Store::Indexed(parts) => (parts.iter().flat_map(|part| &part.digits.bitmaps))
                .try_for_each(|bitmap| write_words(out, bitmap)),
            Store::Listed(list) => {
                (0..self.counts.len()).try_for_each(|layer| write_words(out, list.layer(layer)))
            }
        }
    }

    /// Reads what [`save`](Self::save) wrote. Its kind of error is `Unsupported` for another
    /// numbering, and it wraps a [`Stop`] for a limit.
    pub(crate) fn load(
        space: &Space,
        (counts, is_complete, encoding): (Vec<u64>, bool, u64),
        input: &mut dyn Read,
        watch: &Watch,
    ) -> io::Result<Self> {
        let budget = Budget::new(watch.table_bytes());
        let store = if Method::of(encoding) == Method::Hashed {
            let mut list = Listed::new(space, &budget).map_err(io::Error::other)?;
            for &count in &counts {
                let len = usize::try_from(count).unwrap_or(usize::MAX).saturating_mul(list.width());
                let mut keys = budget.vector(len).map_err(io::Error::other)?;
                keys.resize(len, 0);
                read_words(input, &mut keys)?;
                if list.push_layer(&keys, &budget).map_err(io::Error::other)? != count {
                    return Err(io::ErrorKind::InvalidData.into());
                }
                budget.release(keys);
            }
            Store::Listed(list)
        } else {
            let plan = IndexPlan::new(space, budget.left(), watch);
            let blank = plan.blank_labels(counts.len(), &budget, watch);
            let (mut parts, own) = blank.map_err(io::Error::other)?;
            if own != encoding {
                return Err(io::ErrorKind::Unsupported.into());
            }
            let mut bitmaps = parts.iter_mut().flat_map(|part| &mut part.digits.bitmaps);
            bitmaps.try_for_each(|bitmap| read_words(input, bitmap))?;
            Store::Indexed(parts)
        };
        Ok(Self {
            store,
            counts,
            is_complete,
            bytes: watch.table_bytes() - budget.left(),
            encoding,
        })
    }
}

fn meter<'a>(counts: &[u64], counted: u64, watch: &'a Watch) -> Meter<'a> {
    let distance = counts.len().saturating_sub(1);
    Meter { watch, started: Instant::now(), distance, counted, expected: None }
}

fn count_layers(
    first: u64,
    max_depth: Option<usize>,
    watch: &Watch,
    mut advance: impl FnMut(&Meter) -> Result<u64, Stop>,
) -> Result<Vec<u64>, Stop> {
    let (mut counts, mut counted) = (vec![first], first);
    while max_depth.is_none_or(|depth| counts.len() <= depth) {
        match advance(&meter(&counts, counted, watch))? {
            0 => break,
            size => {
                counts.push(size);
                counted += size;
            }
        }
    }
    Ok(counts)
}
