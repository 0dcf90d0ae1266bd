//! Solving an orbit three pieces at a time.
//!
//! Each 3-cycle is inserted at the point of the solution where it adds the fewest letters.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::alphabet::{Alphabet, LONGEST_SOLUTION, Word};
use super::setups::{Motion, Setups, Sticker, ThreeCycle, is_still};
use crate::perm::space::transform::{Transform, add_twists, subtract};
use crate::runtime::work::Work;

/// Only the end of a long word is tried, which keeps the work linear in its length.
const INSERTION_POINTS: usize = 200;
/// How many of the cheapest insertions are tried for what they cancel.
const TRIED: usize = 48;
/// How many letters on each side may cancel.
const CONTEXT: usize = 8;

/// Adds to `word` what makes it do `rest` to the orbit of `setups` as well. `rest` must be even
/// in each cell, with twists that add up to nothing.
pub(super) fn solve(
    alphabet: &Alphabet,
    setups: &Setups,
    word: &mut Word,
    rest: &Transform,
    rng: &mut ChaCha8Rng,
    work: &mut Work,
) -> Option<()> {
    let mut rest = setups.motion(rest);
    while !is_still(&rest) {
        let mut useful = useful(setups, &rest);
        work.spend(16 * (useful.len() + rest.len()))
            .filter(|()| (word.len() as u64) < LONGEST_SOLUTION)?;
        useful.shuffle(rng);
        useful.truncate(4 * rest.len());
        let cycle = insert_best(alphabet, setups, word, &useful, work)?;
        let before = cycle.map(|(place, _)| rest[usize::from(place)]);
        for (at, (to, twist)) in before.into_iter().enumerate() {
            let (from, next) = (cycle[at], cycle[(at + 1) % 3]);
            let gained = subtract(next.1, from.1, setups.twists);
            rest[usize::from(next.0)] = (to, subtract(twist, gained, setups.twists));
        }
    }
    Some(())
}

/// The cycles that solve two pieces; failing that, one; failing that, those that stir up pieces
/// which are only twisted.
fn useful(setups: &Setups, rest: &Motion) -> Vec<ThreeCycle> {
    let onward = |(place, twist): Sticker| {
        let (to, gain) = rest[usize::from(place)];
        (to, add_twists(twist, gain, setups.twists))
    };
    let everywhere = (0..rest.len() as u16).map(|place| (place, 0));
    let unsolved: Vec<Sticker> = everywhere.clone().filter(|&a| onward(a) != a).collect();
    let twisted = |place: u16| (0..setups.twists).map(move |twist| (place, twist));
    let exists = |&[a, b, c]: &ThreeCycle| {
        a.0 != b.0 && b.0 != c.0 && c.0 != a.0 && setups.length([a, b, c]).is_some()
    };
    let with_third = |a: Sticker, b: Sticker, thirds: &[Sticker]| -> Vec<ThreeCycle> {
        thirds.iter().flat_map(|c| twisted(c.0)).map(|c| [a, b, c]).filter(exists).collect()
    };
    let two = unsolved.iter().map(|&a| [a, onward(a), onward(onward(a))]);
    let mut cycles: Vec<ThreeCycle> = two.filter(exists).collect();
    for thirds in [unsolved.clone(), everywhere.collect()] {
        let enough = 16 * rest.len();
        if cycles.is_empty() {
            let one = unsolved.iter().flat_map(|&a| with_third(a, onward(a), &thirds));
            cycles = one.take(enough).collect();
        }
        if cycles.is_empty() {
            let seconds = unsolved.iter().flat_map(|b| twisted(b.0));
            cycles =
                seconds.flat_map(|b| with_third(unsolved[0], b, &thirds)).take(enough).collect();
        }
    }
    cycles
}

/// Inserts into `word` what has the effect of one of `cycles` at its end, and says which.
fn insert_best(
    alphabet: &Alphabet,
    setups: &Setups,
    word: &mut Word,
    cycles: &[ThreeCycle],
    work: &mut Work,
) -> Option<ThreeCycle> {
    // Words from a table of pairs are so long that the search would gain next to nothing.
    let (points, tried) = if setups.is_by_pairs() { (1, 1) } else { (INSERTION_POINTS, TRIED) };
    let (mut moved, mut options, mut least) = (cycles.to_vec(), Vec::new(), usize::MAX - 2);
    for at in (0..=word.len()).rev().take(points) {
        work.spend(12 * cycles.len())?;
        for (which, cycle) in moved.iter_mut().enumerate() {
            if let Some(length) = setups.length(*cycle).filter(|&length| length <= least + 2) {
                least = least.min(length);
                options.push((length, which, at, *cycle));
            }
            if at > 0 {
                *cycle = setups.conjugate(*cycle, alphabet.inverse(word[at - 1]));
            }
        }
    }
    options.sort_unstable();
    let trial = |&(_, which, at, cycle): &(usize, usize, usize, ThreeCycle)| {
        let around = at.saturating_sub(CONTEXT)..word.len().min(at + CONTEXT);
        let (before, after) = (&word[around.start..at], &word[at..around.end]);
        let joined = alphabet.join(&[before, &setups.word(alphabet, cycle)?, after]);
        let cost = |word| i128::from(alphabet.cost(word));
        Some((cost(&joined) - cost(&word[around.clone()]), which, around, joined))
    };
    let trials = options.iter().take(tried).filter_map(trial);
    let (_, which, around, joined) = trials.min_by_key(|trial| trial.0)?;
    work.spend(tried * (16 * joined.len() + 128))?;
    word.splice(around, joined);
    Some(cycles[which])
}
