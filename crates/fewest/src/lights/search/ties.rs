//! Every least solution, once the least weight is known.
//!
//! The parts share no button, so a least solution is any choice of a least word in each. Their
//! number is a product, and only the first few of them need be put together.

use num_bigint::BigUint;

use super::job::Job;
use super::{Attempt, Coset, FIRST_EFFORT, GIVE_UP_AFTER, GROWTH, ONE_HOUR, Part, Search, advance};
use crate::Limits;
use crate::lights::algebra::System;
use crate::lights::ring::{Ring, Vector};
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;
use crate::runtime::work::Work;

/// The least solutions, by goal and then as text.
#[derive(Default)]
pub(in crate::lights) struct Ties {
    /// Their number, unless a limit stopped the search.
    pub(in crate::lights) count: Option<BigUint>,
    /// The first of them or, after a stop, some of them.
    pub(in crate::lights) listed: Vec<Vector>,
}

impl Ties {
    /// How many can be put together and replayed after a stop, with no delay that anyone notices.
    pub(in crate::lights) fn sample(system: &System) -> usize {
        ((1 << 22) / system.shape.places().max(system.panel.places())).clamp(1, 1000)
    }
}

/// How many to list, given their number.
pub(in crate::lights) type Wanted<'a> = &'a dyn Fn(&BigUint) -> usize;

impl Search<'_> {
    /// Fills in `ties` as far as the limits allow.
    pub(super) fn ties(&mut self, wanted: Wanted, ties: &mut Ties) -> Result<(), Stop> {
        // Another goal may have been left when it could at best draw level.
        self.slack = 1;
        self.run()?;
        let (best, mut count, mut stop) = (self.best(), BigUint::ZERO, None);
        let mut goals = Vec::new();
        for goal in self.goals.iter().filter(|goal| goal.weight() == best) {
            let mut choices = Vec::new();
            for (part, coset) in self.parts.iter().zip(&goal.cosets) {
                let job = Job::new(part, coset, u64::MAX, self.watch).collecting();
                stop = stop.or_else(|| exhaust(&job, coset).err());
                choices.push(job.into_collected());
            }
            count += choices.iter().map(Vec::len).product::<BigUint>();
            goals.push((goal, choices));
        }
        let wanted = wanted(&count);
        ties.count = stop.is_none().then_some(count);
        let mut list = |wanted: usize, watch: &Watch| {
            let mut listed = Vec::new();
            for (goal, choices) in &mut goals {
                let room = wanted - listed.len();
                listed.extend(combine(self.system.ring, goal, self.parts, choices, room, watch)?);
            }
            Ok(listed)
        };
        let outcome = stop.map_or_else(|| list(wanted, self.watch), Err);
        let stop = outcome.as_ref().err().copied();
        let sample = wanted.min(Ties::sample(self.system));
        ties.listed = outcome.or_else(|_| list(sample, &Limits::default().watch()))?;
        stop.map_or(Ok(()), Err)
    }
}

/// Runs the methods until they have offered every word as light as the coset's, which is least.
fn exhaust(job: &Job, coset: &Coset) -> Result<(), Stop> {
    let mut effort = FIRST_EFFORT;
    while coset.weight > 0 && !job.is_settled() {
        let outlook = advance(job, effort)?;
        job.poll(None)?;
        let unlimited = job.watch.limits.time_limit().is_none();
        if unlimited && effort >= GIVE_UP_AFTER && outlook > ONE_HOUR && !job.is_settled() {
            return Err(Stop::OutOfReach);
        }
        effort *= GROWTH;
    }
    Ok(())
}

/// The first `room` solutions that take one of its `choices` in each part.
fn combine(
    ring: Ring,
    goal: &Attempt,
    parts: &[Part],
    choices: &mut [Vec<Vector>],
    room: usize,
    watch: &Watch,
) -> Result<Vec<Vector>, Stop> {
    let mut first = goal.start.presses.clone();
    let mut open = Vec::new();
    for (part, words) in parts.iter().zip(choices) {
        if words.len() > room.max(1) {
            words.select_nth_unstable_by(room, |a, b| ring.compare(a, b));
            words.truncate(room + 1);
        }
        words.sort_unstable_by(|a, b| ring.compare(a, b));
        part.place(words[0].clone(), &mut first);
        if words.len() > 1 {
            open.push((part, words));
        }
    }
    let (mut listed, mut work) = (vec![first], Work::unlimited(watch));
    let tidy = |listed: &mut Vec<Vector>| {
        listed.sort_by(|a, b| ring.compare(a, b));
        listed.truncate(room);
    };
    for (part, words) in open {
        let mut longer = Vec::new();
        for (rank, word) in (1..).zip(&*words) {
            // The order is monotone in both, so solution i with word j is at best number i · j.
            for presses in listed.iter().take(room / rank) {
                work.step(presses.len() + part.len)?;
                let mut presses = presses.clone();
                part.place(word.clone(), &mut presses);
                longer.push(presses);
            }
            if longer.len() / 2 >= room {
                tidy(&mut longer);
            }
        }
        tidy(&mut longer);
        listed = longer;
    }
    listed.truncate(room);
    Ok(listed)
}
