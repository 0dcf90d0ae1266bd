//! Random small spaces, and the naive search that the engines are tested against.

use std::collections::{HashMap, VecDeque};

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::space::transform::{Layout, Transform};
use super::space::{Ban, Move, Space, State};

/// A space of at most some ten thousand states. The seed decides whether it has inverses,
/// symmetry, twists, identical pieces, ignored twists, several goals and illegal states.
pub(crate) fn random_space(seed: u64) -> Space {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let shapes: [&[(usize, u8)]; 9] = [
        &[(7, 1)],
        &[(6, 1)],
        &[(5, 2)],
        &[(4, 3)],
        &[(4, 4)],
        &[(3, 6)],
        &[(4, 1), (3, 3)],
        &[(3, 2), (4, 1), (1, 5)],
        &[(2, 4), (4, 2)],
    ];
    let mut layout = Layout::default();
    for (index, &(size, twists)) in shapes[rng.random_range(0..shapes.len())].iter().enumerate() {
        layout.push(format!("S{index}"), size, twists);
    }
    let moves = random_moves(&layout, rng);

    let mut goal = State { labels: Vec::new(), twists: vec![0; layout.len()] };
    let mut moduli = Vec::new();
    let (alike, ignored) = (rng.random_bool(0.3), rng.random_bool(0.25));
    for set in &layout.sets {
        for place in set.places.clone() {
            if place == set.places.start || !(alike && rng.random_bool(0.3)) {
                let divisor = num_integer::gcd(set.twists, rng.random_range(1..=3));
                moduli.push(if ignored && rng.random_bool(0.5) { divisor } else { set.twists });
            }
            goal.labels.push(moduli.len() as u16 - 1);
        }
    }
    if rng.random_bool(0.3) {
        goal = goal.after(&random_transform(&layout, 1.0, rng), &moduli);
    }
    let mut space = Space { layout, moduli, moves, goals: vec![goal], bans: Default::default() };
    if rng.random_bool(0.25) {
        let other = random_state(&space, rng);
        space.goals.push(other);
        space.goals.dedup();
    }
    if rng.random_bool(0.2) {
        let size = space.layout.sets[0].places.len();
        let (place, from) = (rng.random_range(0..size), rng.random_range(0..size));
        let ban = Ban { place: place as u16, label: space.goals[0].labels[from] };
        if space.goals.iter().all(|goal| goal.labels[place] != ban.label) {
            space.bans.push(ban);
        }
    }
    space
}

pub(crate) fn random_moves(layout: &Layout, rng: &mut ChaCha8Rng) -> Vec<Move> {
    let share = [0.5, 0.7, 1.0][rng.random_range(0..3)];
    let mut generators: Vec<_> =
        (0..rng.random_range(2..=3)).map(|_| random_transform(layout, share, rng)).collect();
    if rng.random_bool(0.4) {
        // Conjugates of one move by the powers of another make a symmetric puzzle.
        let turn = random_transform(layout, 1.0, rng);
        let order = turn.order(layout).unwrap() as i64;
        let copies = (2..=4).rev().find(|copies| order % copies == 0).unwrap_or(2);
        let turn = turn.power((order / copies).max(1), layout);
        generators.truncate(1);
        for copy in 1..copies as usize {
            let moved = turn.inverse(layout).then(&generators[copy - 1], layout);
            generators.push(moved.then(&turn, layout));
        }
    }
    let powers: &[i64] = [&[1][..], &[1, -1], &[1, 2, -2, -1]][rng.random_range(0..3)];
    let mut moves: Vec<Move> = Vec::new();
    for (generator, transform) in generators.iter().enumerate() {
        for &power in powers {
            let transform = transform.power(power, layout);
            let repeats = |m: &Move| m.generator == generator && m.transform == transform;
            if power == 1 || !(transform.is_identity() || moves.iter().any(repeats)) {
                moves.push(Move { name: format!("M{generator}^{power}"), transform, generator });
            }
        }
    }
    moves
}

/// Shuffles and twists about `share` of the places.
fn random_transform(layout: &Layout, share: f64, rng: &mut ChaCha8Rng) -> Transform {
    let mut transform = Transform::identity(layout.len());
    for set in &layout.sets {
        let places: Vec<_> = set.places.clone().filter(|_| rng.random_bool(share)).collect();
        let mut sources = places.clone();
        sources.shuffle(rng);
        for (place, from) in places.into_iter().zip(sources) {
            transform.src[place] = from as u16;
            transform.add[place] = rng.random_range(0..set.twists);
        }
    }
    transform
}

/// Any arrangement of the pieces, which may be unsolvable or illegal.
pub(crate) fn random_state(space: &Space, rng: &mut ChaCha8Rng) -> State {
    space.goals[0].after(&random_transform(&space.layout, 1.0, rng), &space.moduli)
}

/// The distance to a goal of every state that has one.
pub(crate) fn distances_to_goals(space: &Space) -> HashMap<State, usize> {
    let undo: Vec<_> = space.moves.iter().map(|m| m.transform.inverse(&space.layout)).collect();
    breadth_first(space, &undo)
}

/// The distance from the goals of every state that they reach.
pub(crate) fn distances_from_goals(space: &Space) -> HashMap<State, usize> {
    let steps: Vec<_> = space.moves.iter().map(|m| m.transform.clone()).collect();
    breadth_first(space, &steps)
}

fn breadth_first(space: &Space, steps: &[Transform]) -> HashMap<State, usize> {
    let mut queue: VecDeque<_> =
        space.goals.iter().filter(|g| space.is_legal(g)).cloned().collect();
    let mut distances: HashMap<_, _> = queue.iter().map(|goal| (goal.clone(), 0)).collect();
    while let Some(state) = queue.pop_front() {
        let distance = distances[&state] + 1;
        for next in steps.iter().map(|step| state.after(step, &space.moduli)) {
            if space.is_legal(&next) && !distances.contains_key(&next) {
                distances.insert(next.clone(), distance);
                queue.push_back(next);
            }
        }
    }
    distances
}

/// The first shortest solution in move order, given [`distances_to_goals`].
pub(crate) fn first_solution(
    space: &Space,
    distances: &HashMap<State, usize>,
    start: &State,
) -> Option<Vec<usize>> {
    let mut state = start.clone();
    let step = |left| {
        let closer = |&index: &usize| distances.get(&space.after(&state, index)) == Some(&left);
        let index = (0..space.moves.len()).find(closer).unwrap();
        state = space.after(&state, index);
        index
    };
    Some((0..*distances.get(start)?).rev().map(step).collect())
}

thread_local! {
    /// Added to the forecast of every pass, to make a small space seem a large one.
    pub(crate) static EXTRA_NODES: std::cell::Cell<f64> = const { std::cell::Cell::new(0.0) };
    /// The searches that pattern databases have done.
    pub(crate) static DATABASE_SEARCHES: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}
