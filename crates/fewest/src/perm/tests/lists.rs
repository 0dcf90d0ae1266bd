//! Lists of solutions, free moves, costs, `find` and `cases`, against trying every word on small
//! random puzzles.

use std::collections::{BTreeMap, BTreeSet};

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::perm::testing::{DATABASE_SEARCHES, EXTRA_NODES};
use crate::perm::{CaseOptions, Listing, Metric, Options, Puzzle, Request, Solver};
use crate::{Limits, Status};

const PLACES: usize = 5;

/// The label and twist at each place. With the labels 0 to 4 it is also a move.
type Cells = [(usize, usize); PLACES];
const IDENTITY: Cells = [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)];

fn then(state: &Cells, step: &Cells) -> Cells {
    step.map(|(from, twist)| (state[from].0, (state[from].1 + twist) % 2))
}

fn powers(step: &Cells) -> Vec<Cells> {
    let next = |power: &Cells| Some(then(power, step)).filter(|next| *next != IDENTITY);
    std::iter::successors(Some(IDENTITY), next).collect()
}

fn text(state: &Cells) -> String {
    state.map(|(label, twist)| format!("{}+{twist}", label + 1)).join(" ")
}

struct Move {
    name: String,
    cells: Cells,
    cost: usize,
}

struct Toy {
    solver: Solver,
    solved: Cells,
    /// Of P, Q and R.
    generators: Vec<Cells>,
    moves: Vec<Move>,
    /// Each way to finish, as the places that must be solved.
    goals: Vec<Vec<usize>>,
    /// The label 1 may not be at the first place.
    has_ban: bool,
}

fn random_move(rng: &mut ChaCha8Rng) -> Cells {
    let mut places: Vec<_> = (0..PLACES).collect();
    places.shuffle(rng);
    places.truncate(rng.random_range(2..=4));
    let mut step = IDENTITY;
    for (at, &place) in places.iter().enumerate() {
        step[place] = (places[(at + 1) % places.len()], usize::from(rng.random_bool(0.15)));
    }
    step
}

impl Toy {
    fn new(rng: &mut ChaCha8Rng, may_have_ban: bool) -> Self {
        let mut generators: Vec<_> = (0..3).map(|_| random_move(rng)).collect();
        if rng.random_bool(0.5) {
            // A swap of two pairs of places turns P into Q and keeps R, which makes a symmetry.
            let swap = [1, 0, 3, 2, 4].map(|place| (place, 0));
            generators[1] = then(&then(&swap, &generators[0]), &swap);
            generators[2] = [2, 3, 0, 1, 4].map(|place| (place, 0));
        }
        let labels = if rng.random_bool(0.3) { [0, 1, 2, 2, 3] } else { [0, 1, 2, 3, 4] };
        let row = |values: [usize; PLACES]| values.map(|value| value.to_string()).join(" ");
        let mut definition = format!("Set A 5 2\nStartState\nA\n{}\nEnd\n", row(labels));
        for (name, step) in ["P", "Q", "R"].iter().zip(&generators) {
            let (sources, twists) = (row(step.map(|cell| cell.0)), row(step.map(|cell| cell.1)));
            definition += &format!("MoveTransformation {name}\nA\n{sources}\n{twists}\nEnd\n");
        }
        let has_ban = may_have_ban && rng.random_bool(0.25);
        definition.extend(has_ban.then_some("Illegal A 1 2\n"));
        let goals: Vec<Vec<usize>> = match rng.random_range(0..4) {
            0 => vec![vec![0, 1, 4]],
            1 => vec![vec![0, 1], vec![2, 3, 4]],
            _ => vec![(0..PLACES).collect()],
        };
        for places in &goals {
            let names: Vec<_> = places.iter().map(|place| (place + 1).to_string()).collect();
            definition += &format!("Step goal {}\n", names.join(" "));
        }
        let metric = [Metric::Htm, Metric::Qtm, Metric::Given].choose(rng).copied();
        let options = Options { metric, step: Some("goal".into()), ..Options::default() };
        let puzzle = Puzzle::from_definition(&definition).unwrap();
        let solver = Solver::new(&puzzle, &options).unwrap();
        let mut toy = Self {
            solved: labels.map(|label| (label, 0)),
            moves: Vec::new(),
            solver,
            generators,
            goals,
            has_ban,
        };
        let step = |name: String| Move { cells: toy.cells(&name), name, cost: 1 };
        toy.moves = toy.solver.moves().into_iter().map(step).collect();
        toy
    }

    /// What a move such as `P2'` does.
    fn cells(&self, name: &str) -> Cells {
        let powers = powers(&self.generators[usize::from(name.as_bytes()[0] - b'P')]);
        let power: usize = name[1..].trim_end_matches('\'').parse().unwrap_or(1);
        powers[if name.ends_with('\'') { powers.len() - power } else { power }]
    }

    fn is_finished(&self, state: &Cells) -> bool {
        self.goals.iter().any(|places| places.iter().all(|&p| state[p] == self.solved[p]))
    }

    fn is_legal(&self, state: &Cells) -> bool {
        !(self.has_ban && state[0].0 == 1)
    }

    fn commute(&self, a: usize, b: usize) -> bool {
        let [a, b] = [a, b].map(|index| &self.moves[index].cells);
        then(a, b) == then(b, a)
    }

    fn merge(&self, a: usize, b: usize) -> bool {
        let [a, b] = [a, b].map(|index| &self.moves[index]);
        let product = then(&a.cells, &b.cells);
        product == IDENTITY
            || self.moves.iter().any(|m| m.cells == product && m.cost <= a.cost + b.cost)
    }

    fn cost(&self, word: &[usize]) -> usize {
        word.iter().map(|&index| self.moves[index].cost).sum()
    }

    fn after(&self, state: &Cells, word: &[usize]) -> Cells {
        word.iter().fold(*state, |state, &index| then(&state, &self.moves[index].cells))
    }

    fn names(&self, word: &[usize]) -> Vec<String> {
        word.iter().map(|&index| self.moves[index].name.clone()).collect()
    }

    /// Whether the last move may follow the others.
    fn may_end(&self, word: &[usize]) -> bool {
        let Some((&last, rest)) = word.split_last() else { return true };
        let mut within_reach = rest.iter().rev().scan(true, |passes, &earlier| {
            std::mem::replace(passes, self.commute(earlier, last)).then_some(earlier)
        });
        let family = |index: usize| self.moves[index].name.as_bytes()[0];
        let run = word.rsplit(|&index| family(index) != family(last)).next().unwrap();
        // The least cost and length of each power of the last move's family.
        let mut best = BTreeMap::from([(IDENTITY, (0, 0))]);
        for _ in 0..8 * usize::from(run.len() > 1) {
            for (state, (cost, length)) in best.clone() {
                for step in self.moves.iter().filter(|m| m.name.as_bytes()[0] == family(last)) {
                    let own = (cost + step.cost, length + 1);
                    let known = best.entry(then(&state, &step.cells)).or_insert(own);
                    *known = own.min(*known);
                }
            }
        }
        !within_reach.any(|a| self.merge(a, last) || (self.commute(a, last) && last < a))
            && (run.len() == 1 || best[&self.after(&IDENTITY, run)] == (self.cost(run), run.len()))
    }

    /// Every solution of at most `depth` moves that begins with `word`.
    fn solutions(
        &self,
        starts: &[Cells],
        free: &[Vec<Cells>; 2],
        (word, depth): (&mut Vec<usize>, usize),
        found: &mut Vec<Vec<usize>>,
    ) {
        if starts.iter().any(|start| free[1].iter().any(|a| self.is_finished(&then(start, a)))) {
            let is_free = |end: usize, at: usize, others: &[usize]| {
                free[end].contains(&self.moves[word[at]].cells)
                    && others.iter().all(|&other| self.commute(word[at], other))
            };
            let is_spare = |at| is_free(0, at, &word[..at]) || is_free(1, at, &word[at + 1..]);
            return found.extend((!(0..word.len()).any(is_spare)).then(|| word.clone()));
        }
        for index in (0..self.moves.len()).filter(|_| depth > 0) {
            let next: Vec<_> = starts.iter().map(|start| self.after(start, &[index])).collect();
            word.push(index);
            if next.iter().all(|state| self.is_legal(state)) && self.may_end(word) {
                self.solutions(&next, free, (word, depth - 1), found);
            }
            word.pop();
        }
    }

    /// The first of the words that trading commuting neighbours makes.
    fn least_order(&self, word: &[usize]) -> Vec<usize> {
        let (mut all, mut open) = (BTreeSet::new(), vec![word.to_vec()]);
        while let Some(word) = open.pop() {
            for at in (1..word.len()).filter(|&at| self.commute(word[at - 1], word[at])) {
                let mut traded = word.clone();
                traded.swap(at - 1, at);
                open.extend(all.insert(traded.clone()).then_some(traded));
            }
            all.insert(word);
        }
        all.pop_first().unwrap()
    }

    /// About as deep as has some thousands of words.
    fn depth(&self) -> usize {
        (9.0 / (self.moves.len() as f64 - 0.7).ln()) as usize
    }
}

fn limits(seed: u64) -> Limits {
    Limits::default().with_threads(1 + seed as usize % 3).with_memory(64 << 20)
}

#[test]
fn a_list_holds_every_solution_in_order() {
    let listed = check_lists(0..100);
    assert!(listed > 1000, "only {listed} solutions");
}

#[test]
fn so_does_a_list_from_pattern_databases() {
    EXTRA_NODES.set(1e12);
    let listed = check_lists(100..125);
    EXTRA_NODES.set(0.0);
    let searches = DATABASE_SEARCHES.get();
    assert!(listed > 200 && searches > 100, "only {listed} solutions of {searches} searches");
}

/// Returns the number of solutions that were listed.
fn check_lists(seeds: std::ops::Range<u64>) -> usize {
    let mut listed = 0;
    for seed in seeds {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (mut toy, mut listing) = (Toy::new(rng, true), Listing::default());
        if rng.random_bool(0.3) {
            toy.moves.iter_mut().filter(|m| m.name.starts_with('Q')).for_each(|m| m.cost = 2);
            toy.moves.iter_mut().filter(|m| m.name == "P2").for_each(|m| m.cost = 3);
            let has_half_turn = toy.moves.iter().any(|m| m.name == "P2");
            listing.cost = Some(if has_half_turn { "Q=2, P2=3" } else { "Q=2" }.into());
        }
        let free = [&mut listing.before, &mut listing.after].map(|flag| {
            *flag = (!toy.has_ban && rng.random_bool(0.3)).then(|| "R".to_owned());
            powers(if flag.is_some() { &toy.generators[2] } else { &IDENTITY })
        });
        // The second position is symmetric wherever the puzzle is.
        let word: Vec<_> = (0..4).map(|_| rng.random_range(0..toy.moves.len())).collect();
        let states = [toy.after(&toy.solved, &word), then(&toy.solved, &toy.generators[2])];
        for state in states.into_iter().filter(|state| toy.is_legal(state)) {
            let position = toy.solver.puzzle().position(&text(&state)).unwrap();
            let starts: Vec<_> = free[0].iter().map(|first| then(&state, first)).collect();
            let mut due = Vec::new();
            toy.solutions(&starts, &free, (&mut Vec::new(), toy.depth()), &mut due);
            due.sort_by_key(|word| (toy.cost(word), word.len(), word.clone()));
            let list = |change: &dyn Fn(&mut Listing)| {
                let mut listing = listing.clone();
                listing.up_to = Some(toy.depth());
                change(&mut listing);
                let list = toy.solver.list(&position, &Request::default(), &listing, &limits(seed));
                let list = list.unwrap();
                let number =
                    |name: &String| toy.moves.iter().position(|m| m.name == *name).unwrap();
                let words = list.algorithms().into_iter().map(|entry| {
                    let end =
                        entry.turns().fold(state, |state, name| then(&state, &toy.cells(name)));
                    assert!(toy.is_finished(&end), "seed {seed}: {entry}");
                    entry.moves.iter().map(number).collect::<Vec<_>>()
                });
                (words.collect::<Vec<_>>(), list)
            };
            let (words, whole) = list(&|_| {});
            let is_impossible = whole.solution.status == Status::Impossible;
            assert!(whole.details.complete == Some(true) || is_impossible, "seed {seed}");
            listed += words.len();
            if toy.has_ban {
                // Some more may be needed here, since merging moves could pass an illegal state.
                let classes: BTreeSet<_> = words.iter().map(|w| toy.least_order(w)).collect();
                assert_eq!(classes.len(), words.len(), "seed {seed}");
                assert!(due.iter().all(|word| classes.contains(word)), "seed {seed}");
                due = words;
            } else {
                assert_eq!(words, due, "seed {seed}, {position}");
            }
            let cheapest = due.first().map_or(0, |word| toy.cost(word));
            let those = |is_kept: &dyn Fn(&Vec<usize>) -> bool| -> Vec<_> {
                due.iter().filter(|word| is_kept(word)).cloned().collect()
            };
            assert_eq!(list(&|l| l.count = Some(3)).0, due[..due.len().min(3)], "seed {seed}");
            assert_eq!(list(&|l| l.min_depth = Some(3)).0, those(&|w| w.len() >= 3), "seed {seed}");
            let near = those(&|word| toy.cost(word) <= cheapest + 1);
            assert_eq!(list(&|l| l.slack = Some(1)).0, near, "seed {seed}");
        }
    }
    listed
}

#[test]
fn a_count_ends_with_a_finite_list() {
    // Two reflections of a pentagon: the only ways are round it, in either direction.
    let puzzle = Puzzle::from_definition("A = (1,2)(3,5)\nB = (2,5)(3,4)").unwrap();
    let (solver, mut listing) =
        (Solver::new(&puzzle, &Options::default()).unwrap(), Listing::default());
    listing.count = Some(100);
    let position = puzzle.position("A B A").unwrap();
    let list = solver.list(&position, &Request::default(), &listing, &limits(0)).unwrap();
    let lengths: Vec<_> = list.algorithms().iter().map(|entry| entry.moves.len()).collect();
    assert_eq!((lengths, list.details.complete), (vec![3, 7], Some(true)));
}

#[test]
fn find_gives_the_first_word_for_each_small_effect() {
    for seed in 0..40 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (toy, pieces) = (Toy::new(rng, true), rng.random_range(1..=6));
        let metric = Some(toy.solver.info(&limits(0)).metric);
        let options = Options { metric, ..Options::default() };
        let solver = Solver::new(toy.solver.puzzle(), &options).unwrap();
        let (mut seen, mut due) = (BTreeSet::from([toy.solved]), Vec::new());
        let mut layer = vec![(toy.solved, Vec::new())];
        for _ in 0..7 {
            let children = layer.iter().flat_map(|(state, word): &(Cells, Vec<usize>)| {
                (0..toy.moves.len()).map(|i| (toy.after(state, &[i]), [&word[..], &[i]].concat()))
            });
            layer =
                children.filter(|(state, _)| toy.is_legal(state) && seen.insert(*state)).collect();
            let moved = |state: &Cells| (0..PLACES).filter(|&p| state[p] != toy.solved[p]).count();
            due.extend(layer.iter().filter(|(s, _)| moved(s) <= pieces).map(|(_, w)| toy.names(w)));
        }
        let mut found = Vec::new();
        let mut each = |entry: crate::perm::Found| {
            found.push(entry.moves.unwrap());
            true
        };
        solver.find(7, pieces, &limits(seed), &mut each).unwrap();
        assert_eq!(found, due, "seed {seed}");
    }
}

/// All the states that the generators reach.
fn reachable(toy: &Toy) -> BTreeSet<Cells> {
    let (mut all, mut open) = (BTreeSet::from([toy.solved]), vec![toy.solved]);
    while let Some(state) = open.pop() {
        open.extend(
            toy.generators.iter().map(|g| then(&state, g)).filter(|next| all.insert(*next)),
        );
    }
    all
}

#[test]
fn each_unsolved_state_is_one_case() {
    for seed in 0..40 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let toy = Toy::new(rng, false);
        let mut options = CaseOptions::default();
        (options.from, options.before) = (Some("1 & Oriented 2".into()), Some("R".into()));
        let first = powers(&toy.generators[2]);
        // What each goal sees: where its pieces are, and how they are twisted.
        let seen = |state: &Cells| -> Vec<_> {
            let is_wanted =
                |places: &[usize], label| places.iter().any(|&p| toy.solved[p].0 == label);
            toy.goals.iter().map(|g| state.map(|c| is_wanted(g, c.0).then_some(c))).collect()
        };
        let class =
            |state: &Cells| first.iter().map(|free| seen(&then(state, free))).min().unwrap();
        let mut states = reachable(&toy);
        states.retain(|state| state[0] == toy.solved[0] && state[1].1 == 0);
        states.retain(|state| !first.iter().any(|free| toy.is_finished(&then(state, free))));
        let class_of: BTreeMap<_, _> = (states.iter())
            .map(|s| (toy.solver.puzzle().position(&text(s)).unwrap().to_string(), class(s)))
            .collect();
        let mut found = Vec::new();
        let mut each = |case: crate::perm::Case| {
            found.push(class_of[&case.state.unwrap().to_string()].clone());
            true
        };
        toy.solver.cases(&options, &limits(0), &mut each).unwrap();
        found.sort();
        let due: BTreeSet<_> = class_of.into_values().collect();
        assert_eq!(found, Vec::from_iter(due), "seed {seed}");
    }
}

#[test]
fn a_subgroup_is_met_by_its_states_and_no_others() {
    for seed in 0..60 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut toy = Toy::new(rng, false);
        let (puzzle, mut options) = (toy.solver.puzzle().clone(), Options::default());
        options.keep = Some("Subgroup P Q2".into());
        let solver = Solver::new(&puzzle, &options).unwrap();
        toy.generators = vec![toy.generators[0], then(&toy.generators[1], &toy.generators[1])];
        let members = reachable(&toy);
        let others = (0..100).map(|_| (0..4).fold(toy.solved, |s, _| then(&s, &random_move(rng))));
        for state in members.iter().copied().take(100).chain(others) {
            let verdict =
                solver.verify(&puzzle.position(&text(&state)).unwrap(), "", false).unwrap();
            assert_eq!(verdict.valid, members.contains(&state), "seed {seed}: {}", text(&state));
        }
    }
}
