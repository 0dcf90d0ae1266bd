use std::collections::BTreeSet;

use super::beam::Beam;
use super::factorisation::Factoriser;
use super::ring::Ring;
use super::two_phase::TwoPhase;
use super::*;
use crate::Limits;
use crate::perm::group::tests::{large_space, top_spin};
use crate::perm::samples;
use crate::perm::testing::{distances_to_goals, random_space, random_state};
use crate::runtime::work::Work;

fn solves(space: &Space, alphabet: &Alphabet, state: &State, word: Option<Vec<u16>>) -> bool {
    word.and_then(|word| alphabet.spell(&word)).is_some_and(|m| space.is_solved_by(state, &m))
}

/// Solves a random state by factorisation alone.
fn factorises(space: &Space, by_cycles: bool, limits: &Limits) -> bool {
    let (alphabet, group, watch) = (&Alphabet::new(space), &Group::new(space), &limits.watch());
    let (rng, work) = (&mut ChaCha8Rng::seed_from_u64(1), &mut Work::new(1 << 31, watch));
    let build = if by_cycles { Factoriser::by_cycles } else { Factoriser::by_sifting };
    let Some(factoriser) = build(alphabet, group, rng, work, watch) else { return false };
    let state = &group.random_state(rng, watch).unwrap();
    let word = factoriser.solve(&QuickQuestion { space, alphabet, group, state, watch }, rng, work);
    word.is_some_and(|word| {
        space.goals.contains(&state.after(&alphabet.product(&word), &space.moduli))
    })
}

#[test]
fn a_solution_comes_exactly_when_there_is_one() {
    let limits = Limits::default();
    let watch = &limits.watch();
    for seed in 0..60 {
        let (mut space, rng) = (random_space(seed), &mut ChaCha8Rng::seed_from_u64(seed));
        space.bans.clear();
        let (group, distances) = (Group::new(&space), distances_to_goals(&space));
        let quick = Quick::new(&space, &[]).unwrap();
        for state in [random_state(&space, rng), group.random_state(rng, watch).unwrap()] {
            let moves = quick.solve(&group, &state, Effort::First.into(), watch);
            assert_eq!(moves.is_some(), distances.contains_key(&state), "seed {seed}");
            assert!(moves.is_none_or(|moves| space.is_solved_by(&state, &moves)), "seed {seed}");
        }
    }
}

#[test]
fn each_method_alone_solves_small_spaces() {
    let limits = Limits::default().with_memory(16 << 20);
    let (watch, mut found) = (&limits.watch(), 0);
    for seed in 0..60 {
        let (mut space, rng) = (random_space(seed), &mut ChaCha8Rng::seed_from_u64(seed));
        space.bans.clear();
        assert!(factorises(&space, false, &limits), "seed {seed}");
        let (space, alphabet, group) = (&space, &Alphabet::new(&space), &Group::new(&space));
        let first = || alphabet.all().take(1).map(|letter| vec![letter]);
        let via =
            [first().chain(alphabet.all().last().map(|l| vec![l])).collect(), first().collect()];
        let via = via.map(|generators| Subgroup { generators, extras: Vec::new() });
        let stages = |from: usize| chain::stages(alphabet, &via[from..]).unwrap();
        let state = &group.random_state(rng, watch).unwrap();
        let question = &QuickQuestion { space, alphabet, group, state, watch };

        let (chain, work) = (stages(1 + seed as usize % 2), &mut Work::new(1 << 30, watch));
        let two_phase = TwoPhase::new((space, alphabet, group), &chain, work, watch).unwrap();
        let word = two_phase.solve(question, (Effort::First, 1 << 30), watch, rng);
        assert!(solves(space, alphabet, state, word), "seed {seed}");

        let beam = Beam::new(space, alphabet, &stages(seed as usize % 3), watch).unwrap();
        beam.prepare(4_000, watch, watch).unwrap();
        let word = beam.solve(question, &beam.starts(question, rng), 4_000, None);
        found += usize::from(word.is_some());
        assert!(word.is_none() || solves(space, alphabet, state, word), "seed {seed}");
    }
    // A beam may come up empty, and factorisation then answers.
    assert!(found >= 57, "{found} of 60");
}

/// The first of these stages keeps the centres in bars, which no one orbit shows.
#[test]
fn beams_get_through_the_last_stages_of_a_large_cube() {
    let moves = "U D F2 B2 R2 L2 Uw2 Dw2 Rw2 Lw2 Fw2 Bw2";
    let (space, _) = samples::load("5x5x5", "htm", &moves.replace(' ', ","), "");
    let (limits, rng) = (Limits::default().with_memory(128 << 20), &mut methods::rng());
    let (space, alphabet, group) = (&space, &Alphabet::new(&space), &Group::new(&space));
    let word = |name| {
        let step = space.moves.iter().position(|step| step.name == name).unwrap();
        vec![alphabet.of(step).unwrap()]
    };
    let via = ["U D F2 B2 R2 L2 Rw2 Lw2 Fw2 Bw2", "U D F2 B2 R2 L2"]
        .map(|list| Subgroup { generators: list.split(' ').map(word).collect(), extras: vec![] });
    let watch = &limits.watch();
    let beam = Beam::new(space, alphabet, &chain::stages(alphabet, &via).unwrap(), watch).unwrap();
    beam.prepare(1_000, watch, watch).unwrap();
    for _ in 0..4 {
        let state = &group.random_state(rng, watch).unwrap();
        let question = &QuickQuestion { space, alphabet, group, state, watch };
        let word = beam.solve(question, &beam.starts(question, rng), 1_000, None);
        assert!(word.as_ref().is_some_and(|word| word.len() < 50));
        assert!(solves(space, alphabet, state, word));
    }
}

#[test]
fn a_chain_is_found_although_its_last_stage_is_large() {
    let (space, limits) = (samples::load("megaminx", "htm", "U,F,R", "").0, Limits::default());
    let (alphabet, watch) = (&Alphabet::new(&space), &limits.watch());
    let work = &mut Work::unlimited(watch);
    let chain = subgroups::for_beam(&space, alphabet, &mut methods::rng(), work, watch).unwrap();
    assert_eq!(chain.iter().map(|subgroup| subgroup.generators.len()).collect::<Vec<_>>(), [2]);
}

#[test]
fn a_ring_with_a_swap_is_solved_whichever_ways_it_turns() {
    let limits = Limits::default();
    let (watch, rng) = (&limits.watch(), &mut methods::rng());
    for places in 8..40 {
        let mut space = top_spin(places, 2);
        space.moves.extend(space.reversed().moves.into_iter().take(places % 2));
        let (alphabet, group) = (&Alphabet::new(&space), Group::new(&space));
        let state = &group.random_state(rng, watch).unwrap();
        let (_, route) = group.route(state, None, rng, watch).unwrap();
        let (ring, work) = (Ring::new(alphabet).unwrap(), &mut Work::unlimited(watch));
        let word = ring.solve(alphabet, &route, places as u64 % 4, work).unwrap();
        assert!(word.len() < places * places, "{places}: {}", word.len());
        assert!(solves(&space, alphabet, state, Some(word)), "{places}");
    }
}

#[test]
fn shapes_and_loops_draw_every_legal_state_and_no_other() {
    let limits = Limits::default();
    let (watch, rng) = (&limits.watch(), &mut ChaCha8Rng::seed_from_u64(1));
    let mut space = top_spin(6, 3);
    space.moves.extend(space.reversed().moves);
    space.bans.push(crate::perm::space::Ban { place: 4, label: 1 });
    let shapes = Shapes::new(&space, watch).unwrap();
    let loops = shapes.loops(&space, watch).unwrap();
    let legal: BTreeSet<_> = distances_to_goals(&space).into_keys().collect();
    let draws = (0..30 * legal.len()).map(|_| shapes.random_state((&space, &loops), rng, watch));
    assert_eq!(draws.flatten().collect::<BTreeSet<_>>(), legal);
}

#[test]
fn three_cycles_solve_cells_with_twists_and_blocks() {
    let has_giants = |space: &Space| !Group::new(space).quotient().giants.is_empty();
    for seed in (0..24).filter(|&seed| has_giants(&large_space(seed))) {
        assert!(factorises(&large_space(seed), true, &Limits::default()), "seed {seed}");
    }
}

#[test]
fn wide_moves_give_their_slices_to_three_cycles() {
    let (space, limits) = (samples::load("8x8x8", "htm", "", "").0, Limits::default());
    let (group, watch) = (Group::new(&space), &limits.watch());
    let state = group.random_state(&mut methods::rng(), watch).unwrap();
    let moves = Quick::through(&space, &[]).solve(&group, &state, Effort::First.into(), watch);
    assert!(moves.as_ref().unwrap().len() < 1_500, "{:?}", moves.map(|moves| moves.len()));
}

#[test]
fn a_table_of_pairs_serves_when_memory_is_short() {
    let mut twisted = top_spin(60, 2);
    (twisted.layout.twists, twisted.moduli) = (vec![3; 60], vec![3; 60]);
    twisted.moves[1].transform.add[0] = 1;
    for space in [top_spin(100, 4), top_spin(100, 3), twisted] {
        assert!(factorises(&space, true, &Limits::default().with_memory(16 << 20)));
    }
}

#[test]
fn stickers_fold_into_pieces() {
    // Each of 9 pieces gets 3 stickers, and all of them a copy.
    let mut space = top_spin(9, 2);
    space.moves[1].transform.add[0] = 1;
    for step in &mut space.moves {
        let Transform { src, add } = &step.transform;
        let sticker = |at: usize| {
            (at / 27 * 27 + (at + usize::from(add[at / 3 % 9])) % 3) as u16 + 3 * src[at / 3 % 9]
        };
        step.transform = Transform { src: (0..54).map(sticker).collect(), add: vec![0; 54] };
    }
    let space = Space { moves: space.moves, ..top_spin(54, 2) };
    let (group, limits) = (Group::new(&space), Limits::default());
    let quick = Quick::new(&space, &[]).unwrap();
    assert_eq!(quick.alphabet.layout.twists, [3; 9]);
    let state = group.random_state(&mut ChaCha8Rng::seed_from_u64(1), &limits.watch()).unwrap();
    let moves = quick.solve(&group, &state, Effort::First.into(), &limits.watch()).unwrap();
    assert!(space.is_solved_by(&state, &moves));
}

#[test]
fn a_subgroup_must_be_made_of_moves() {
    let space = top_spin(9, 4);
    let (turn, flip) = (&space.moves[0].transform, &space.moves[1].transform);
    let generators = vec![turn.power(3, &space.layout), turn.then(flip, &space.layout)];
    let via = [Subgroup { generators, extras: Vec::new() }];
    let error = Quick::new(&space, &via).err();
    assert_eq!(error, Some(ViaError::NotAMove { subgroup: 1, position: 2 }));
}
