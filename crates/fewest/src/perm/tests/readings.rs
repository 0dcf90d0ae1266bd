//! Text that could be taken for another position than the one meant.

use crate::perm::{Error, Puzzle};

fn assert_same(puzzle: &Puzzle, pairs: &[(&str, &str)]) {
    for (written, meant) in pairs {
        assert_eq!(puzzle.position(written), Ok(puzzle.position(meant).unwrap()), "{written}");
    }
}

fn assert_ambiguous(puzzle: &Puzzle, texts: &[&str]) {
    for text in texts {
        let read = puzzle.position(text);
        assert!(matches!(read, Err(Error::TwoReadings { .. })), "{text}: {read:?}");
    }
}

#[test]
fn moves_as_people_and_solvers_write_them() {
    let cube = Puzzle::built_in("3x3x3").unwrap();
    #[rustfmt::skip]
    assert_same(&cube, &[
        ("(R U)x3 F", "(R U)3 F"), ("(R U) x5", "(R U)5"), ("[R, U]×2", "[R, U]2"),
        ("(R U) * 2", "(R U)2"), ("(R U) × 2", "(R U)2"), ("(R U)X4", "(R U)4"),
        ("(R U) x2'", "R U x2"), ("(R U) x F", "R U x F"),
        ("R\" U''", "R2 U2"), ("\"R U\"", "R U"), ("[\"R\", \"U\"]", "R U"),
        ("R U F2 (3f*)", "R U F2"), ("R U F2 (3f, 4q)", "R U F2"), ("R U (2f)", "R U"),
        ("R U  (2 moves, optimal)", "R U"), ("R U [2]", "R U"), ("R (2f)", "R 2f"),
        ("R.-U.F", "R U' F"), ("m2 U Y'", "M2 U y'"), ("RW", "Rw"), ("1-2Rw'", "r'"),
        ("3x(R U) F", "(R U)3 F"), ("F 2[R, U]", "F [R, U]2"), ("2* (R U)", "R U R U"),
        ("R² (R U)⁻¹", "R2 U' R'"), ("Ri U Fi", "R' U F'"), ("R x^3", "R x'"),
    ]);
    assert_ambiguous(&cube, &["(R U)x2", "(R U) x2 F", "(R U) x3", "[u'] R", "m r u"]);
    assert_ambiguous(&cube, &["R U R' U' x6", "R U (x3)", "(UF UR UB)", "(URF,UBR)(UF,UL)"]);
    assert_ambiguous(&Puzzle::built_in("2x2x2").unwrap(), &["R u", "f2"]);
    assert!(matches!(cube.position("((((R)99)99)99)"), Err(Error::TooLarge { .. })));
}

#[test]
fn wide_moves_are_made_of_single_layers() {
    let layers = "R = (1,2,3,4)\n2R = (5,6,7,8)\n3R = (9,10,11,12)\nU = (1,5,9)";
    let tower = Puzzle::from_definition(layers).unwrap();
    assert_same(
        &tower,
        &[("Rw'", "R' 2R'"), ("r2", "R2 2R2"), ("2-3Rw", "2R 3R"), ("3r", "Rw 3R")],
    );
    for unknown in ["4Rw", "Uw", "u", "3-2Rw", "0-1Rw"] {
        assert!(matches!(tower.position(unknown), Err(Error::Unknown { .. })), "{unknown}");
    }
}

#[test]
fn cycles_are_not_labels() {
    let stack = Puzzle::built_in("pancake:6").unwrap();
    #[rustfmt::skip]
    assert_same(&stack, &[
        ("(1,2)(3,4,5,6)", "2 1 6 3 4 5"), ("(2 5)", "1 5 3 4 2 6"), ("(135)(26)", "5 6 1 4 3 2"),
        ("(1,2,3,4,5,6)()", "6 1 2 3 4 5"), ("[2,1,3,4,5,6]", "2 1 3 4 5 6"),
    ]);
    assert_ambiguous(&stack, &["(1,2,3,4,6,5)", "(213456)"]);
    assert_ambiguous(&Puzzle::built_in("magic-squares").unwrap(), &["(1 2 3 4)(8 7 6 5)"]);
    assert!(stack.position("(0,1)").is_err() && stack.position("(1,2)(2,3)").is_err());
    let cube = Puzzle::built_in("2x2x2").unwrap();
    assert_same(&cube, &[("CORNER: (1,2,3,4)", "U")]);
}

#[test]
fn stickers_are_not_moves() {
    let cube = Puzzle::built_in("3x3x3").unwrap();
    let reid = "UR UB UL UF DF DR DB DL FR FL BR BL URB UBL ULF UFR DRF DFL DLB DBR";
    assert_same(&cube, &[(reid, "U"), (&reid.to_lowercase(), "U")]);
    let spaced = |letters: &str| letters.chars().flat_map(|c| [c, ' ']).collect::<String>();
    let facelets = cube.position("F R D2").unwrap().facelets().unwrap();
    assert_same(&cube, &[(&spaced(&facelets), "F R D2"), (&"R U ".repeat(25), "(R U)25")]);

    assert!(Puzzle::built_in("4x4x4").unwrap().position(&facelets).is_err());

    let plain =
        Puzzle::from_definition("U=(1,2)\nR=(2,3)\nF=(3,4)\nD=(4,5)\nL=(5,6)\nB=(6,7)").unwrap();
    for text in [&reid[3..], &spaced(&facelets[1..]), &spaced(&facelets.replacen('R', "L", 1))] {
        assert!(cube.position(text).is_err() && plain.position(text).is_err(), "{text}");
    }
}

#[test]
fn a_slip_in_the_facelets_is_located() {
    let cube = Puzzle::built_in("3x3x3").unwrap();
    let right = cube.position("R U2 B' L D F2 R'").unwrap().facelets().unwrap().into_bytes();
    for at in (0..54).filter(|at| at % 9 != 4) {
        let mut letters = right.clone();
        letters[at] = if right[at] == b'U' { b'F' } else { b'U' };
        let read = cube.position(str::from_utf8(&letters).unwrap());
        let Err(Error::Stickers { stickers, repair, .. }) = read else { panic!("{at}: {read:?}") };
        let meant = format!("{} is {}", at % 9 + 1, char::from(right[at]));
        assert!(stickers.contains(&at) && repair.unwrap().contains(&meant), "{at}: {stickers:?}");
    }
}

#[test]
fn a_line_of_labels_reads_in_a_batch_as_it_does_alone() {
    use rand::seq::{IndexedRandom, SliceRandom};
    let rng = &mut <rand_chacha::ChaCha8Rng as rand::SeedableRng>::seed_from_u64(1);
    let gaps = "Set A 4 1\nSolved\nA\n1 1 3 4\nEnd\nMove r\nA\n2 3 4 1\nEnd";
    let named = ["pancake:12", "burnt-pancake:4", "2x2x2", "3x3x3", "magic-squares"];
    let puzzles = named.map(|name| Puzzle::built_in(name).unwrap());
    for puzzle in puzzles.into_iter().chain([Puzzle::from_definition(gaps).unwrap()]) {
        for round in 0..40 {
            let mut words = Vec::new();
            for mut set in puzzle.solved().pieces() {
                set.labels.shuffle(rng);
                words.extend(set.labels.iter().map(u32::to_string));
            }
            if round % 2 == 1 {
                words[0] = (*["0", "1", "2", "02", "13", "1 1", ""].choose(rng).unwrap()).into();
            }
            let line = words.join(" ");
            let mut batch = puzzle.positions(crate::text::Lines::new(line.as_bytes()));
            assert_eq!(batch.next().unwrap().position, Some(puzzle.position(&line)), "{line}");
        }
    }
}
