//! The subgroups to solve through: those that the user lists, or a choice made from the moves.

use num_traits::ToPrimitive;
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::alphabet::{Alphabet, Letter, Word};
use super::chain::{SMALL_ORDER, Subgroup};
use crate::perm::group::Group;
use crate::perm::space::orbits::Orbits;
use crate::perm::space::transform::Transform;
use crate::perm::space::{Move, Space, State};
use crate::runtime::limits::Watch;
use crate::runtime::work::Work;

/// Sizes are in bits. The most cosets in a phase: Kociemba's second has 34.2 bits.
const PHASE_BITS: f64 = 35.5;
/// The most in a stage of a beam search, beyond which narrow beams often lose their way.
const STAGE_BITS: f64 = 38.0;
/// A smaller group is one stage.
const SPLIT_BITS: f64 = 20.0;
/// Up to this size, a beam search is worth its tables even without a time limit.
const SMALL_BITS: f64 = 80.0;
/// A larger group is left to factorisation.
const GROUP_BITS: f64 = 400.0;
/// How many more cosets a stage may have than its coordinates tell apart.
const HIDDEN_BITS: f64 = 3.0;
/// With more ways than this to choose powers of the moves, a few are grown at random instead.
const MOST_CANDIDATES: usize = 4_096;
const GROWN_CANDIDATES: usize = 200;
const MOST_PLACES: usize = 256;

/// A word for `generator`, if it is a power of a letter.
pub(super) fn spell(alphabet: &Alphabet, generator: &Transform) -> Option<Word> {
    let mut powers = vec![Transform::identity(alphabet.layout.len()); alphabet.letters.len()];
    if generator.is_identity() {
        return Some(Vec::new());
    }
    let mut live: Vec<Letter> = alphabet.all().collect();
    for exponent in 1..=1_000 {
        for &letter in &live {
            let power = &mut powers[usize::from(letter)];
            *power = power.then(alphabet.transform(letter), &alphabet.layout);
            if power == generator {
                return Some(vec![letter; exponent]);
            }
        }
        live.retain(|&letter| !powers[usize::from(letter)].is_identity());
    }
    None
}

pub(super) fn is_small(group: &Group, watch: &Watch) -> bool {
    group.order(watch).is_some_and(|order| order.bits() as f64 <= SMALL_BITS)
}

/// One subgroup, or none if the group is tiny.
pub(super) fn for_two_phases(
    alphabet: &Alphabet,
    group: &Group,
    rng: &mut ChaCha8Rng,
    work: &mut Work,
    watch: &Watch,
) -> Option<Vec<Subgroup<Word>>> {
    let layout = &alphabet.layout;
    let is_small = |order: num_bigint::BigUint| order.bits() as f64 <= 2.0 * PHASE_BITS;
    (layout.len() <= MOST_PLACES && is_small(group.order(watch)?)).then_some(())?;
    let Transform { src: labels, add: twists } = Transform::identity(layout.len());
    let distinct = Space {
        layout: layout.clone(),
        moduli: layout.twists.clone(),
        moves: Vec::new(),
        goals: vec![State { labels, twists }],
        bans: Default::default(),
    };
    let (chain, last_bits) = choose(&distinct, alphabet, PHASE_BITS, rng, work, watch)?;
    (chain.len() < 2 && last_bits <= PHASE_BITS).then_some(chain)
}

pub(super) fn for_beam(
    space: &Space,
    alphabet: &Alphabet,
    rng: &mut ChaCha8Rng,
    work: &mut Work,
    watch: &Watch,
) -> Option<Vec<Subgroup<Word>>> {
    (space.layout.len() <= MOST_PLACES).then_some(())?;
    let space = Space { moves: Vec::new(), goals: space.goals[..1].into(), ..space.clone() };
    // A last stage that is too large still does better than one stage for everything.
    choose(&space, alphabet, STAGE_BITS, rng, work, watch).map(|(chain, _)| chain)
}

/// The subgroups below the whole group, largest first, and the size of the last. Each takes from
/// every family of moves some power of it, or nothing. Sizes are the states that the goal of
/// `space` reaches.
fn choose(
    space: &Space,
    alphabet: &Alphabet,
    stage_bits: f64,
    rng: &mut ChaCha8Rng,
    work: &mut Work,
    watch: &Watch,
) -> Option<(Vec<Subgroup<Word>>, f64)> {
    let mut firsts: Vec<Letter> = alphabet.all().collect();
    firsts.sort_by_key(|&letter| {
        let symbol = &alphabet.letters[usize::from(letter)];
        (symbol.family, std::cmp::Reverse(symbol.order))
    });
    firsts.dedup_by_key(|letter| alphabet.letters[usize::from(*letter)].family);
    let mut current: Vec<Word> = firsts.into_iter().map(|letter| vec![letter]).collect();
    let all = current.iter().map(|word| alphabet.product(word)).collect();
    let mut bits = state_bits(space, all, watch).filter(|&bits| bits <= GROUP_BITS)?;
    let mut chosen = Vec::new();
    while bits > if chosen.is_empty() { SPLIT_BITS } else { stage_bits } {
        let Some(next) =
            best_subgroup((space, alphabet), &current, [bits, stage_bits], rng, work, watch)
        else {
            break;
        };
        (current, bits) = next;
        chosen.push(Subgroup { generators: current.clone(), extras: Vec::new() });
    }
    Some((chosen, bits))
}

/// The subgroup that ends the descent in two even stages, or else goes furthest, and its size.
fn best_subgroup(
    (space, alphabet): (&Space, &Alphabet),
    generators: &[Word],
    [bits, stage_bits]: [f64; 2],
    rng: &mut ChaCha8Rng,
    work: &mut Work,
    watch: &Watch,
) -> Option<(Vec<Word>, f64)> {
    let layout = &alphabet.layout;
    let powers = |word: &Word| {
        let order = alphabet.product(word).order(layout).unwrap_or(1);
        let exponents = (1..order.min(SMALL_ORDER)).filter(|&e| order.is_multiple_of(e));
        exponents.map(|e| word.repeat(e as usize)).map(|w| (alphabet.product(&w), w)).collect()
    };
    let options: Vec<Vec<(Transform, Word)>> = generators.iter().map(powers).collect();
    let transforms = |picks: &[usize]| -> Vec<Transform> {
        options.iter().zip(picks).filter_map(|(o, &pick)| Some(o.get(pick)?.0.clone())).collect()
    };
    let whole = orbit_bits(space, &transforms(&vec![0; options.len()]));
    let count = options.iter().fold(1usize, |count, o| count.saturating_mul(o.len() + 1));
    let mut ranked = Vec::new();
    for mut number in 0..if count > MOST_CANDIDATES { GROWN_CANDIDATES } else { count } {
        let mut size = |picks: &[usize]| {
            work.spend(16 * options.len() * layout.len())?;
            Some(orbit_bits(space, &transforms(picks)))
        };
        let digit = |option: &Vec<_>| {
            let digit = number % (option.len() + 1);
            number /= option.len() + 1;
            digit
        };
        let picks: Vec<_> = if count > MOST_CANDIDATES {
            let most = whole - rng.random_range(0.5..1.0) * stage_bits.min(0.7 * bits);
            grow(options.iter().map(Vec::len).collect(), rng, |picks| Some(size(picks)? <= most))?
        } else {
            options.iter().map(digit).collect()
        };
        let index = whole - size(&picks)?;
        if (1.0..=stage_bits).contains(&index) && index < bits {
            let ends = bits - index <= stage_bits;
            let score = if ends { index.max(bits - index) } else { 2.0 * stage_bits - index };
            ranked.push(((score * 64.0) as u32, picks.iter().sum::<usize>(), picks, index));
        }
    }
    ranked.sort_by_key(|candidate| (candidate.0, candidate.1));
    ranked.into_iter().take(64).find_map(|(_, _, picks, index)| {
        let left = state_bits(space, transforms(&picks), watch)?;
        let words = options.iter().zip(picks).filter_map(|(o, pick)| Some(o.get(pick)?.1.clone()));
        (left > 0.5 && (0.5..=index + HIDDEN_BITS).contains(&(bits - left)))
            .then(|| (words.collect(), left))
    })
}

/// From picking nothing, takes on powers in random order for as long as the subgroup `fits`.
fn grow(
    nothing: Vec<usize>,
    rng: &mut ChaCha8Rng,
    mut fits: impl FnMut(&[usize]) -> Option<bool>,
) -> Option<Vec<usize>> {
    let of_family = |(family, &count): (usize, &usize)| (0..count).map(move |pick| (family, pick));
    let mut offers: Vec<_> = nothing.iter().enumerate().flat_map(of_family).collect();
    offers.shuffle(rng);
    let mut picks = nothing;
    for (family, pick) in offers {
        let before = picks[family];
        picks[family] = pick.min(before);
        if pick < before && !fits(&picks)? {
            picks[family] = before;
        }
    }
    Some(picks)
}

fn state_bits(space: &Space, generators: Vec<Transform>, watch: &Watch) -> Option<f64> {
    watch.poll().ok()?;
    let step = |(generator, transform)| Move { name: String::new(), transform, generator };
    let moves = generators.into_iter().enumerate().map(step).collect();
    Some(Group::new(&Space { moves, ..space.clone() }).state_count(watch)?.to_f64()?.log2())
}

/// The same for the largest group with the same orbits.
fn orbit_bits(space: &Space, generators: &[Transform]) -> f64 {
    let (orbits, goal) = (Orbits::new(&space.layout, generators), &space.goals[0]);
    let of_orbit = |(places, &step): (&Vec<usize>, &u8)| {
        let of_piece = |(at, &place): (usize, &usize)| {
            let label = goal.labels[place];
            let alike = places[..=at].iter().filter(|&&other| goal.labels[other] == label).count();
            let modulus = space.moduli[usize::from(label)];
            let twists = modulus / num_integer::gcd(modulus, step);
            ((at + 1) as f64 * f64::from(twists) / alike as f64).log2()
        };
        places.iter().enumerate().map(of_piece).sum::<f64>()
    };
    orbits.places.iter().zip(&orbits.steps).map(of_orbit).sum()
}
