//! The solver, with all its pruning, against plain minimax.

use rustc_hash::FxHashMap;

use super::deal::Deal;
use super::minimax::{Minimax, random_start};
use super::rivals::Rivals;
use super::score::is_bomb;
use super::solo::Solo;
use super::solver::Solver;
use super::state::State;
use super::{Action, Game, Setup};
use crate::cards::testing::{Dealer, every_rule_switch};
use crate::cards::{Error, Hand, Rules, read_hands};
use crate::runtime::simd::Simd;
use crate::{Limits, Status};

/// Checks the value of states all over minimax's tree, not only the first: a false pruning rule
/// seldom changes the result at the root.
fn compare_with_minimax(start: &State, rules: &Rules, states: usize) {
    let limits = Limits::default().with_threads(1);
    let (watch, mut minimax) = (limits.watch(), Minimax::new(start, rules));
    minimax.landlord_wins(*start);
    let mut solver = Solver::new(start, rules, &watch).unwrap();
    for (state, &landlord_wins) in minimax.known.iter().step_by(1 + minimax.known.len() / states) {
        let wins = landlord_wins == (state.turn == state.landlord);
        assert_eq!(solver.mover_wins(state, &watch), Some(wins), "{state:?} {rules:?}");
    }
}

/// Deals of two hands and of three in turn, with at most so many cards in each.
fn compare_uneven_deals(seed: u64, deals: usize, most_cards: [usize; 2]) {
    let mut dealer = Dealer::new(seed);
    for rules in every_rule_switch() {
        for trial in 0..deals {
            let (players, most) = (2 + trial % 2, most_cards[trial % 2]);
            let sizes: Vec<_> =
                (0..players).map(|_| 1 + dealer.below(most).max(dealer.below(most))).collect();
            compare_with_minimax(&random_start(&mut dealer, &rules, &sizes), &rules, 200);
        }
    }
}

fn compare_three_hands(seed: u64, deals: usize, cards: usize) {
    let mut dealer = Dealer::new(seed);
    for rules in every_rule_switch() {
        for _ in 0..deals {
            compare_with_minimax(&random_start(&mut dealer, &rules, &[cards; 3]), &rules, 20_000);
        }
    }
}

#[test]
fn small_deals_agree_with_minimax_under_every_rule_switch() {
    compare_uneven_deals(4, 1000, [9, 6]);
}

#[test]
fn three_hands_of_eight_agree_with_minimax() {
    compare_three_hands(9, 1, 8);
}

#[test]
#[ignore = "takes minutes"]
fn larger_deals_agree_with_minimax_under_every_rule_switch() {
    compare_uneven_deals(5, 200, [14, 9]);
}

#[test]
#[ignore = "takes minutes"]
fn three_hands_of_ten_agree_with_minimax() {
    compare_three_hands(10, 1, 10);
}

#[test]
fn deals_with_wild_cards_agree_with_minimax() {
    let mut dealer = Dealer::new(15);
    for trial in 0..150 {
        let sizes = [&[8, 7][..], &[6, 5, 4]][trial % 2];
        let mut start = State { last: None, ..random_start(&mut dealer, &Rules::RLCARD, sizes) };
        let base = [Rules::RLCARD, Rules::HOUSE, Rules::DUET][trial % 3];
        let rules = dealer.with_wilds(base, Hand::sum(&start.hands).unwrap(), 1 + trial % 5 / 4);
        start.turn = dealer.below(sizes.len());
        compare_with_minimax(&start, &rules, 200);
    }
}

/// The landlord's score by minimax over the stake itself.
fn plain_score(state: State, rules: &Rules, known: &mut FxHashMap<State, i32>) -> i32 {
    if let Some(seat) = state.winner() {
        return if seat == state.landlord { 1 } else { -1 };
    }
    if let Some(&score) = known.get(&state) {
        return score;
    }
    let after =
        |action| plain_score(state.after(action), rules, known) << u8::from(is_bomb(action));
    let scores = state.options(rules).into_iter().map(after);
    let score = if state.turn == state.landlord { scores.max() } else { scores.min() }.unwrap();
    known.insert(state, score);
    score
}

#[test]
fn scores_and_their_plays_are_those_of_minimax() {
    let (mut dealer, mut doubled) = (Dealer::new(16), 0);
    for trial in 0..300 {
        let start = random_start(&mut dealer, &Rules::RLCARD, [&[7, 5][..], &[5, 3, 2]][trial % 2]);
        let rules = dealer.with_wilds(Rules::RLCARD, start.hands[0], usize::from(trial % 5 == 0));
        let (landlord, by) = (Some(start.landlord + 1), start.last.map(|(_, by)| by + 1));
        let setup = Setup { rules, last: start.last_play(), by, landlord };
        let mut game = Game::new(&start.hands[..start.players], &setup).unwrap();
        let (answer, mut known) = (game.score(true, &Limits::default()), FxHashMap::default());
        let sign = if start.landlord == 0 { 1 } else { -1 };
        let score = sign * plain_score(start, &rules, &mut known);
        assert_eq!(answer.score, Some(score), "{start:?} {rules:?}");
        for action in game.options() {
            let after = (sign * plain_score(start.after(action), &rules, &mut known))
                << u8::from(is_bomb(action));
            assert_eq!(answer.plays.contains(&action), score > 0 && after == score);
        }
        doubled += usize::from(score.abs() > 1);
    }
    assert!(doubled > 10, "{doubled}");
}

#[test]
fn whoever_has_a_margin_wins_by_minimax() {
    let (mut dealer, limits, mut claims) = (Dealer::new(8), Limits::default(), 0);
    for rules in every_rule_switch() {
        for _ in 0..150 {
            let sizes = [6 + dealer.below(6), 5 + dealer.below(5)];
            let start = random_start(&mut dealer, &rules, &sizes);
            let mut minimax = Minimax::new(&start, &rules);
            minimax.landlord_wins(start);
            let deal = Deal::new(&start, &rules, &limits.watch()).unwrap();
            for (state, &landlord_wins) in &minimax.known {
                let (position, winner) = (deal.position(state), u8::from(!landlord_wins));
                let leads = |runner: u8| {
                    deal.margin(&position, runner, &Rivals::one(deal.hand(&position, 1 - runner)))
                        > 0
                };
                assert!(!leads(1 - winner), "{state:?} {rules:?}");
                claims += usize::from(leads(winner));
            }
        }
    }
    assert!(claims > 100_000, "only {claims} positions were decided");
}

/// Checks the bound on every state of some deals of three, and counts its claims for each side.
fn compare_bounds(seed: u64, deals: usize, most_cards: usize) -> [usize; 2] {
    let (mut dealer, limits, mut claims) = (Dealer::new(seed), Limits::default(), [0; 2]);
    for rules in every_rule_switch() {
        for trial in 0..deals {
            // Each seat in turn has the long hand.
            let sizes = [0, 1, 2].map(|seat| {
                let most = if seat == trial % 3 { most_cards + 3 } else { most_cards };
                most - dealer.below(3)
            });
            let start = random_start(&mut dealer, &rules, &sizes);
            let mut minimax = Minimax::new(&start, &rules);
            minimax.landlord_wins(start);
            let deal = Deal::new(&start, &rules, &limits.watch()).unwrap();
            for (state, &landlord_wins) in &minimax.known {
                let position = deal.position(state);
                let landlord = Rivals::one(deal.hand(&position, 0));
                let margins = [
                    deal.peasant_margin(&position, &landlord),
                    deal.margin(&position, 0, &deal.peasants(&position)),
                ];
                assert!(margins[usize::from(!landlord_wins)] <= 0, "{state:?} {rules:?}");
                claims[usize::from(landlord_wins)] += usize::from(margins.iter().any(|&m| m > 0));
            }
        }
    }
    claims
}

#[test]
fn a_margin_in_a_game_of_three_wins_by_minimax() {
    let claims = compare_bounds(17, 30, 5);
    assert!(claims.iter().all(|&count| count > 50_000), "{claims:?}");
}

#[test]
#[ignore = "takes minutes"]
fn a_margin_in_a_larger_game_of_three_wins_by_minimax() {
    let claims = compare_bounds(18, 60, 7);
    assert!(claims.iter().all(|&count| count > 1_000_000), "{claims:?}");
}

/// Checks the tables of solo wins on every state of some deals, with the plays that they name, and
/// counts the peasants' wins that they hold, and those plays.
fn compare_solo_wins(seed: u64, deals: usize, sizes: [usize; 3]) -> [usize; 2] {
    let (mut dealer, limits, mut counts) = (Dealer::new(seed), Limits::default(), [0; 2]);
    let watch = &limits.watch();
    for rules in every_rule_switch() {
        for (_, simd) in (0..deals).zip(Simd::all().collect::<Vec<_>>().into_iter().cycle()) {
            let mut start = random_start(&mut dealer, &rules, &sizes);
            // More often than not, the landlord has the long hand.
            start.landlord *= dealer.below(2);
            let mut minimax = Minimax::new(&start, &rules);
            minimax.landlord_wins(start);
            let deal = Deal::new(&start, &rules, watch).unwrap();
            let solo = Solo::new(&deal, usize::MAX, 1, simd, watch).unwrap();
            for (state, landlord_wins) in minimax.known.clone() {
                let position = deal.position(&state);
                assert!(!(landlord_wins && solo.peasants_win(&position)), "{state:?} {rules:?}");
                counts[0] += usize::from(solo.peasants_win(&position));
                if let Some(step) = solo.winning_step(&deal, &position) {
                    let play =
                        deal.players[usize::from(position.turn)].plays[usize::from(step.play)];
                    let next = state.after(Action::Play(play));
                    assert!(!minimax.landlord_wins(next), "{play} in {state:?} {rules:?}");
                    counts[1] += 1;
                }
            }
        }
    }
    counts
}

#[test]
fn a_solo_win_is_a_win_by_minimax() {
    let counts = compare_solo_wins(20, 12, [9, 5, 3]);
    assert!(counts.iter().all(|&count| count > 20_000), "{counts:?}");
}

#[test]
#[ignore = "takes minutes"]
fn a_solo_win_in_a_larger_game_is_a_win_by_minimax() {
    let counts = compare_solo_wins(21, 8, [13, 9, 4]);
    assert!(counts.iter().all(|&count| count > 100_000), "{counts:?}");
}

/// They may leave out a win that needs the landlord to lead, and what rests on it.
#[test]
fn the_tables_hold_nearly_all_wins_of_a_duel() {
    let (mut dealer, limits, rules) = (Dealer::new(22), Limits::default(), Rules::RLCARD);
    let (watch, mut wins, mut found) = (&limits.watch(), 0, 0);
    for _ in 0..40 {
        let start =
            State { landlord: 0, last: None, ..random_start(&mut dealer, &rules, &[11, 8, 1]) };
        let deal = Deal::new(&start, &rules, watch).unwrap();
        let solo = Solo::new(&deal, usize::MAX, 2, Simd::best(), watch).unwrap();
        let mut duel = State { players: 2, ..start };
        duel.hands[2] = Hand::default();
        let mut minimax = Minimax::new(&duel, &rules);
        minimax.landlord_wins(duel);
        for (state, _) in minimax.known.iter().filter(|(s, wins)| !**wins && s.last.is_none()) {
            let mut three = State { players: 3, ..*state };
            three.hands[2] = start.hands[2];
            found += usize::from(solo.peasants_win(&deal.position(&three)));
            wins += 1;
        }
    }
    assert!(wins > 5000 && 100 * found > 99 * wins, "{found} of {wins}");
}

/// The first proof here is one without a network, and so without guesses.
#[test]
fn guesses_change_no_result_and_do_not_outlast_their_search() {
    let (mut dealer, limits) = (Dealer::new(19), Limits::default().with_threads(1));
    let (watch, mut trained) = (&limits.watch(), 0);
    for _ in 0..30 {
        let start = random_start(&mut dealer, &Rules::RLCARD, &[13, 12, 11]);
        let solve = |first_budget| {
            let mut solver = Solver::new(&start, &Rules::RLCARD, watch).unwrap();
            solver.first_budget = first_budget;
            let actions = start.options(&Rules::RLCARD).into_iter().take(5);
            let wins = actions.map(|action| solver.action_wins(&start, action, watch).unwrap());
            (wins.collect::<Vec<_>>(), solver.trained)
        };
        let ((plain, none), (guessed, turns)) = (solve(1 << 21), solve(1 << 8));
        assert_eq!((guessed, none), (plain, 0), "{start:?}");
        trained += usize::from(turns > 0);
    }
    assert!(trained >= 8, "{trained}");
}

#[test]
fn all_winning_plays_are_those_of_minimax() {
    let mut dealer = Dealer::new(6);
    for rules in every_rule_switch() {
        for sizes in [&[12, 4][..], &[7, 7], &[5, 5, 4]].into_iter().cycle().take(60) {
            let start = random_start(&mut dealer, &rules, sizes);
            let (landlord, by) = (Some(start.landlord + 1), start.last.map(|(_, by)| by + 1));
            let setup = Setup { rules, last: start.last_play(), by, landlord };
            let mut game = Game::new(&start.hands[..start.players], &setup).unwrap();
            let answer = game.solve_all(&Limits::default());
            let mut minimax = Minimax::new(&start, &rules);
            for action in game.options() {
                let wins = minimax.landlord_wins(start.after(action)) == (start.landlord == 0);
                assert_eq!(answer.plays.contains(&action), wins, "{action} {start:?} {rules:?}");
            }
            assert_eq!(answer.status == Status::Lose, answer.plays.is_empty());
        }
    }
}

#[test]
fn threads_change_no_result() {
    let mut dealer = Dealer::new(7);
    for sizes in [&[12, 10, 10][..], &[17, 16]].into_iter().cycle().take(24) {
        let start = random_start(&mut dealer, &Rules::RLCARD, sizes);
        let solve = |limits: Limits, first_budget| {
            let mut solver = Solver::new(&start, &Rules::RLCARD, &limits.watch()).unwrap();
            solver.first_budget = first_budget;
            let next = start.options(&Rules::RLCARD).into_iter().map(|action| start.after(action));
            let open = next.filter(|next| next.winner().is_none()).take(4);
            open.map(|next| solver.mover_wins(&next, &limits.watch()).unwrap()).collect::<Vec<_>>()
        };
        let alone = solve(Limits::default().with_threads(1), 1 << 10);
        assert_eq!(
            solve(Limits::default().with_threads(3).with_memory(20 << 20), 1 << 16),
            alone,
            "{start:?}"
        );
    }
}

#[test]
fn an_illegal_turn_is_refused_with_its_reason_and_changes_nothing() {
    let hands = read_hands(&["3455KK", "345522"]).unwrap();
    let mut game = Game::new(&hands, &Setup::default()).unwrap();
    assert_eq!(game.play("过"), Err(Error::MustLead { seat: 1 }));
    game.play("5").unwrap();
    let before = game.view();
    for (typed, reason) in
        [("K", "lacks K"), ("34", "not a play"), ("5", "not higher"), ("22", "another type")]
    {
        assert!(game.play(typed).unwrap_err().to_string().contains(reason), "{typed}");
    }
    assert_eq!(game.view(), before);
    while game.best_reply(&Limits::default()).is_some() {}
    assert_eq!((game.view().winner, game.play("3")), (Some(1), Err(Error::GameOver)));
    while game.undo().is_some() {}
    assert_eq!(game.view().hands, hands);
}
