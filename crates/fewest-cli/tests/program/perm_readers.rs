//! Definitions and goals as other programs write them.

use serde_json::{Value, json};

use crate::common::fewest;

/// Runs `perm` in a folder with these files, whose names may stand among the words.
fn perm(files: &[(&str, &str)], words: &[&str]) -> Vec<Value> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let mut command = crate::common::command(&[&["perm", "--json"], words].concat());
    crate::common::run(command.current_dir(folder.path()), "").objects()
}

#[test]
fn gap_files_give_their_groups() {
    for (text, order) in [
        ("s := (1,2);; c := (1,2,3,4);;\nS4 := Group([s, c]);\nSize(S4);", "24"),
        ("cube := Group(\n ( 1, 2, 3)\n ( 4, 5),\n ( 1, 2) );", "12"),
        ("a := (1,2)*(2,3);\nb := (4,5);\nG := Group(a);", "3"),
        ("long := (1,2,3,4,5,6,7,8,9,1\\\n0,11);", "11"),
        ("a := (1,2,3,4);; n := 4;; G := Group(a^2, (1,2)^a * a^-1 * a);\nquit;", "8"),
        ("gap> G := Group((1,2,3),\n> (3,4));\nGroup([ (1,2,3), (3,4) ])\ngap> Size(G);\n24", "24"),
        ("return [PermList([2,3,1,4]), Inverse((1,2)*(2,3))];", "3"),
        ("r = (1234)\nf = (13)", "8"),
    ] {
        assert_eq!(perm(&[("x.g", text)], &["info", "x.g"])[0]["order"], order, "{text}");
    }
    let words = [("x.g", "a := (1,2,3,4); b := (1,2)^a; c := (a*b)^-2; d := PermList([2,3,4,1]);")];
    for (moves, same) in [("b", "(2,3)"), ("c", "(a b)2'"), ("d", "a")] {
        assert_eq!(
            perm(&words, &["solve", "x.g", moves, "--goal", same])[0]["length"],
            0,
            "{moves}"
        );
    }
    let beads = [("x.gap", "M_A:=(1,2,3,4);\nGen:=[\nM_A\n];\nip:=[[1,3],[2,4]];\n")];
    assert_eq!(perm(&beads, &["solve", "x.gap", "A A"])[0]["length"], 0);
    for text in ["a = (1,2,3)\nb = (12)", "a := (1,2); b := (2,3); G := Group(a); H := Group(b);"] {
        assert_eq!(perm(&[("x.g", text)], &["info", "x.g"])[0]["status"], "error", "{text}");
    }
}

#[test]
fn santa_tables_are_solved_row_by_row() {
    let info = "puzzle_type,allowed_moves\nring_4,\"{'t': [1, 2, 3, 0]}\"\n\
                pair_3,\"{'s0': [1, 0, 2], 's1': [0, 2, 1]}\"\n";
    let puzzles = "id,puzzle_type,solution_state,initial_state,num_wildcards\n\
                   0,ring_4,A;A;B;C,A;B;C;A,0\n1,pair_3,N0;N1;N2,N2;N1;N0,0\n2,pair_3,A;A;B,B;A;A,0\n\
                   3,pair_3,N0;N1;N2,N2;N0;N1,2\n4,pair_3,A;A;B,B;B;A,0\n";
    let files = [("info.csv", info), ("puzzles.csv", puzzles)];
    let answers = perm(&files, &["solve", "info.csv", "--input", "puzzles.csv"]);
    let moves: Value = answers.iter().map(|answer| answer["moves"].clone()).collect();
    assert_eq!(moves, json!([["t'"], ["s0", "s1", "s0"], ["s0", "s1"], ["s0"], null]));
    assert_eq!(answers[4]["code"], "expected");
    let words = ["verify", "info.csv", "--puzzle-type", "ring_4", "t.t.-t", "--solution", "-t"];
    assert_eq!(perm(&files, &words)[0]["valid"], true);
    assert!(
        perm(&files, &["info", "info.csv"])[0]["message"].to_string().contains("ring_4, pair_3")
    );
}

#[test]
fn wildcards_are_proved_or_called_bounded() {
    let ask = |words: &str| {
        let words: Vec<_> = words.split(' ').chain(["--num-wildcards", "2"]).collect();
        perm(&[], &words).remove(0)
    };
    // The least over every goal with at most two wrong places.
    let swaps = (1..=6).flat_map(|a| (a + 1..=6).map(move |b| format!("--goal=({a},{b})")));
    let goals: Vec<_> = swaps.chain(["--goal=()".to_owned()]).collect();
    for stack in ["615243", "362514", "246135", "213456"] {
        let words =
            ["solve", "pancake:6", stack].into_iter().chain(goals.iter().map(String::as_str));
        assert_eq!(
            ask(&format!("solve pancake:6 {stack}")),
            perm(&[], &words.collect::<Vec<_>>())[0]
        );
    }
    let stack = "5,9,2,12,7,1,11,4,8,3,10,6";
    let far = ask(&format!("solve pancake:12 {stack} --memory 16M"));
    assert_eq!(far["status"], "bounded", "{far}");
    assert_eq!(
        ask(&format!("verify pancake:12 {stack} --solution {}", far["moves"]))["valid"],
        true
    );
    assert_eq!(ask("verify pancake:4 2143 --solution F2")["valid"], true);
    assert_eq!(ask("verify pancake:4 2143 --solution F3")["valid"], false);
    assert_eq!(ask("solve pancake:5 12453 --moves F2")["status"], "impossible");
}

#[test]
fn a_target_pattern_makes_pieces_alike() {
    let target = r#"{"CORNER":{"pieces":[0,0,0,0,4,5,6,7],"orientationMod":[1,1,1,1,0,0,0,0]}}"#;
    let files = [("layer.json", target)];
    let solve =
        |position: &str| perm(&files, &["solve", "2x2x2", position, "--goal", "layer.json"]);
    assert_eq!(solve("R U R' U R U2 R' F")[0]["moves"], json!(["F'"]));
    let in_its_labels =
        r#"{"CORNER":{"pieces":[0,0,0,0,5,6,7,4],"orientationMod":[1,1,1,1,0,0,0,0]}}"#;
    assert_eq!(solve(in_its_labels)[0]["length"], 0, "a layer counts however it is held");
}

#[test]
fn a_group_in_a_list_of_moves_is_one_move() {
    let solve = fewest(&["perm", "solve", "3x3x3", "(R U)3 F", "--moves", "(R U), F", "--json"]);
    assert_eq!(solve.object()["moves"], json!(["F'", "(R U)3'"]));
    let words = ["verify", "3x3x3", "(R U)3 F", "--moves", "(R U), F", "--solution", "F' (R U)3'"];
    assert_eq!(perm(&[], &words)[0]["length"], 2);
    assert_eq!(perm(&[], &["info", "3x3x3", "--moves", "([R,U])"])[0]["order"], "6");
    assert_eq!(perm(&[], &["info", "3x3x3", "--moves", "[R,U]"])[0]["code"], "two_readings");
    assert_eq!(perm(&[], &["info", "3x3x3", "--moves", "R U R', F"])[0]["code"], "two_readings");
    assert_eq!(perm(&[], &["info", "4x4x4", "--moves", "2-3Rw"])[0]["order"], "4");
}

#[test]
fn faces_may_come_in_another_order() {
    let drawn = perm(&[], &["scramble", "3x3x3", "--seed", "3", "--face-order", "ulfrbd"]);
    let (facelets, state) =
        (drawn[0]["facelets"].as_str().unwrap(), drawn[0]["state"].as_str().unwrap());
    let refusal = &perm(&[], &["solve", "3x3x3", facelets])[0];
    assert!(refusal["message"].to_string().contains("--face-order ULFRBD"), "{refusal}");
    let words = ["solve", "3x3x3", facelets, "--goal", state, "--face-order", "ULFRBD"];
    assert_eq!(perm(&[], &words)[0]["length"], 0);
}
