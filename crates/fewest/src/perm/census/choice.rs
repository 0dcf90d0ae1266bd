//! Choosing the method of counting: the fastest that fits.

use super::driver::{Driver, Tally};
use super::hashed::{Hashed, SymmetryClasses};
#[cfg(not(target_family = "wasm"))]
use super::indexed::segments::Disk;
use super::indexed::segments::{Carrier, Cluster, Segmented, Segments, stop_for};
use super::indexed::{IndexPlan, table_bytes};
use super::layers::Method;
use super::ranked::{Arrangements, Ranked};
use super::shortage::Shortage;
use super::{ExploreError, ExploreOptions};
use crate::perm::space::Space;
use crate::runtime::budget::Budget;
use crate::runtime::limits::Watch;
use crate::runtime::simd::Simd;

/// Memory that is too little to be worth saving.
const SMALL_BYTES: f64 = (4 << 20) as f64;
/// What reading and compiling a puzzle leave on the heap for each place, as measured on `lrx:16384`.
const BYTES_A_PLACE: usize = 448;
/// What the puzzle's own copies of a move take, for each place.
const BYTES_A_MOVED_PLACE: usize = 24;
/// A hash set holds three layers, at 14 bytes or more a class. Even the slowest growth of the
/// built-in families puts a hundredth of the classes into three layers.
const LEAST_HASHED_BYTES_A_CLASS: f64 = 0.14;

/// Counts here, or with a `carrier` on its cluster.
pub(crate) fn count(
    space: &Space,
    options: &ExploreOptions,
    carrier: Option<&dyn Carrier>,
    watch: &Watch,
) -> Result<Tally, ExploreError> {
    options.check(carrier.is_some())?;
    let mut outcome = choose(space, options, carrier, watch)?;
    if let Some(at) = options.at.filter(|_| outcome.states_at.is_none()) {
        if at >= outcome.counts.len() {
            outcome.states_at = outcome.stop.is_none().then(Vec::new);
        } else if options.checkpoint.is_some() || options.disk.is_some() {
            // The count was resumed beyond that distance.
            let (max_depth, antipodes, checkpoint, disk) = (Some(at), 0, None, None);
            let start =
                ExploreOptions { max_depth, antipodes, checkpoint, disk, ..options.clone() };
            let again = choose(space, &start, carrier, watch)?;
            outcome.stop = outcome.stop.or(again.stop.filter(|_| again.states_at.is_none()));
            outcome.states_at = again.states_at;
        }
    }
    Ok(outcome)
}

fn choose(
    space: &Space,
    options: &ExploreOptions,
    carrier: Option<&dyn Carrier>,
    watch: &Watch,
) -> Result<Tally, ExploreError> {
    #[cfg(not(target_family = "wasm"))]
    let disk = options.disk.as_deref().map(Disk::open).transpose()?;
    let mut driver = Driver::new(space, options, watch)?;
    let puzzle_bytes =
        space.layout.len() * (BYTES_A_PLACE + space.moves.len() * BYTES_A_MOVED_PLACE);
    let memory = watch.table_bytes() - puzzle_bytes.min(watch.table_bytes() / 4 * 3);

    if !space.bans.bonds.is_empty() {
        // Bandaging leaves so few of the arrangements that no index would pay.
        if options.disk.is_some() || carrier.is_some() {
            watch.notice("a bandaged puzzle is counted here, in memory".into());
        }
        let budget = Budget::new(memory);
        let classes = SymmetryClasses::new(space, Simd::best(), &budget);
        driver.attempt(Hashed::new(space, classes, 0.0, watch.limits.threads(), budget))?;
        return Ok(driver.finish());
    }

    // A chain is far faster than ranking, but only while its tables stay small.
    let arrangements = Arrangements::new(space);
    let chain_share = arrangements.as_ref().map(|all| all.size() as f64).map(|size| {
        (SMALL_BYTES + size / 8.0 + 2.0 * table_bytes(size, space.moves.len())) as usize
    });
    let ranked = arrangements.as_ref().filter(|all| all.bytes() <= memory as u64);
    let plan = IndexPlan::new(space, memory.min(chain_share.unwrap_or(memory)), watch);
    let chain_fits = plan.is_complete && plan.least_bytes <= memory as f64;
    let has_bans = !space.bans.is_empty();
    driver.expected = (plan.is_complete && !has_bans).then_some(plan.size);

    #[cfg(not(target_family = "wasm"))]
    if let Some(mut disk) = disk.filter(|_| plan.is_complete && driver.wants(Method::Disk)) {
        disk.check_room(plan.least_size() / 4.0)?;
        let budget = Budget::new(memory);
        let segments = Segments::new(&plan, Disk::segment_bytes(&plan), &budget, watch);
        segments.iter().try_for_each(|segments| disk.lay_out(segments))?;
        driver.attempt(segments.map(|segments| Segmented::new(segments, disk, budget, watch)))?;
    }
    if let Some(carrier) = carrier.filter(|_| plan.is_complete && driver.wants(Method::Indexed)) {
        let (budget, bytes) = (Budget::new(memory), Cluster::segment_bytes(&plan, carrier));
        driver.attempt(Segments::new(&plan, bytes, &budget, watch).and_then(|segments| {
            let cluster = Cluster::open(carrier, &segments, bytes);
            Ok(Segmented::new(segments, cluster.map_err(|e| stop_for(e, watch))?, budget, watch))
        }))?;
    }
    if driver.is_open() && watch.poll().is_ok() && (carrier.is_some() || options.disk.is_some()) {
        let site = if carrier.is_some() {
            "that fits the workers' memory"
        } else {
            "that a disk can hold in this memory"
        };
        watch.notice(format!("the space has no index {site}; counting in this process's memory"));
    }

    // When few states are legal or wanted, a hash set is done before an index would be built.
    let index_bytes = chain_fits.then_some(plan.bytes).or(ranked.map(|all| all.bytes() as f64));
    // The trial gets a share of the index's memory, which bounds the time that it can waste.
    let share = if has_bans { Some(0.5) } else { options.max_depth.map(|_| 0.1) };
    let trial = share.zip(index_bytes).map(|(share, bytes)| share * bytes);
    let hashed = |classes, budget| {
        Hashed::new(space, classes, plan.least_size(), watch.limits.threads(), budget)
    };
    if let Some(bytes) = trial.filter(|&bytes| bytes > SMALL_BYTES && driver.wants(Method::Hashed))
    {
        let budget = Budget::new(memory.min(bytes as usize));
        driver.attempt(hashed(SymmetryClasses::new(space, Simd::best(), &budget), budget))?;
    }
    if chain_fits && driver.wants(Method::Indexed) {
        let tables = ranked.and(chain_share).unwrap_or(plan.generous_bytes());
        let (simd, budget) = (Simd::best(), || Budget::new(memory));
        let is_saved = options.checkpoint.is_some() || options.disk.is_some();
        let quick = (!is_saved).then(|| plan.build_deferring(tables, simd, budget(), watch));
        let layers = quick.flatten().map_or_else(|| plan.build(tables, simd, budget(), watch), Ok);
        driver.attempt(layers)?;
    }
    if let Some(all) = ranked.filter(|_| driver.wants(Method::Ranked)) {
        driver.attempt(Ranked::new(all, Budget::new(memory)))?;
    }
    if !driver.is_open() || watch.poll().is_err() {
        return Ok(driver.finish());
    }

    // A hash set may yet finish, so the space is called too large only once that is ruled out.
    let mut shortage = Shortage::new(&plan, arrangements.as_ref(), space, watch);
    drop(arrangements);
    let budget = Budget::new(memory);
    let classes = SymmetryClasses::new(space, Simd::best(), &budget);
    let order = classes.as_ref().map_or(1, |classes| classes.order) as f64;
    let is_hopeless = plan.least_size() / order * LEAST_HASHED_BYTES_A_CLASS > memory as f64;
    if let Some(shortage) = shortage.take_if(|_| is_hopeless) {
        driver.announce(shortage);
    }
    if driver.wants(Method::Hashed) {
        driver.attempt(hashed(classes, budget))?;
    }
    if let Some(shortage) = shortage.filter(|_| driver.is_open()) {
        driver.explain(shortage);
    }
    Ok(driver.finish())
}
