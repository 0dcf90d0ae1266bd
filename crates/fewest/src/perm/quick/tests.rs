use super::*;
use crate::Limits;
use crate::perm::testing::{distances_to_goals, random_space, random_state};

#[test]
fn every_method_solves_small_spaces() {
    let limits = Limits::default();
    let watch = &limits.watch();
    for seed in 0..60 {
        let (mut space, rng) = (random_space(seed), &mut ChaCha8Rng::seed_from_u64(seed));
        space.bans.clear();
        let (group, distances) = (Group::new(&space), distances_to_goals(&space));
        let via = vec![vec![space.moves[0].transform.clone()]; seed as usize % 2];
        let mut quick = Quick::new(&space, &via).unwrap();
        for state in [random_state(&space, rng), group.random_state(rng, watch).unwrap()] {
            let moves = quick.solve(&group, &state, Effort::First, watch);
            assert_eq!(moves.is_some(), distances.contains_key(&state), "seed {seed}");
            assert!(moves.is_none_or(|moves| space.is_solved_by(&state, &moves)), "seed {seed}");
            if distances.get(&state).is_some_and(|&distance| distance > 0) {
                let Quick { space, alphabet, tables } = &mut quick;
                let question = &Question { space, alphabet, group: &group, state: &state, watch };
                let mut best = Best { question, moves: None };
                tables.solve_generally(&mut best, Effort::First, rng);
                assert!(best.moves.is_some(), "seed {seed}");
                assert!(tables.stage_credit > PATIENCE, "seed {seed}");
            }
        }
    }
}
