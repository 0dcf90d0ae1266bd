//! Batches with columns, JSON Lines and CSV output, which all commands share.

use serde_json::{Value, json};

use crate::common::{Run, fewest, fewest_with_input};

fn batch(command: &str, input: &str) -> Run {
    let words: Vec<_> = command.split(' ').chain(["--json", "--input", "-"]).collect();
    fewest_with_input(&words, input)
}

fn column(run: &Run, field: &str) -> Value {
    run.objects().iter().map(|object| object[field].clone()).collect()
}

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    for table in [
        "id\tscramble\nF\tR U\nU\t[R, U]\n",
        "\u{feff}Scramble,Name\r\nR U,F\r\n,\r\n\"[R, U]\",U\r\n",
        "Round two\n\n\"LEVEL\";\"Turns\";\nF;R U;\n// hard\nU;[R, U];",
        "note,case,alg\neasy,F,R U\nnote,case,alg\n\"two\nlines\",U,R U R' U'\n",
        "id,moves\nF,R U\nU,R U R' U'\n",
        "{\"id\":\"F\",\"position\":\"R U\"}\n\n{\"Name\":\"U\",\"scramble\":[\"[R,U]\"]}\n",
        "[\n {\"id\": \"F\",\n \"alg\": \"R U\"},\n {\"id\": \"U\", \"alg\": \"[R,U]\"}\n]",
        "F: R U\nU: [R, U]\n",
        "```\nF = R U\nU = [R, U]\n```\n",
    ] {
        let run = batch("perm solve 3x3x3", table);
        assert_eq!(column(&run, "length"), json!([2, 4]), "{table}\n{}", run.stdout);
        assert_eq!(column(&run, "id"), json!(["F", "U"]), "{table}");
    }
}

#[test]
fn positions_without_a_header_stay_apart_from_their_names_and_each_other() {
    for text in [
        "7,R U\n8,F2\n",
        "Ua;\"R U\"\nE;F2\n",
        "T\tR U\nE\tF2\n",
        "1. 12.34   R U\n2. DNF(1:02.50)   F2\n",
        "[\"R U\", \"F2\"]",
        "[\n  \"R U\",\n  \"F2\"\n]\n",
        "[[\"R\", \"U\"], [\"F2\"]]",
        "2 solutions; the list is complete\n  R U  (2 moves)\n  F2  (1 move)\n",
    ] {
        assert_eq!(column(&batch("perm solve 3x3x3", text), "length"), json!([2, 1]), "{text}");
    }
    assert_eq!(
        column(&batch("perm solve pancake:3", "[[2,1,3],[1,2,3]]"), "length"),
        json!([1, 0])
    );
    assert_eq!(batch("perm solve 3x3x3", "[\"R\", \"U\"]").object()["length"], 2);
}

#[test]
fn a_column_sets_its_flag_for_its_row() {
    let table = "position,Metric,moves,max-depth,reach\nR2,,,,\nR2,qtm,,,\nR2 U2,,\"U,R\",1.0,\nR,,,,TRUE\n";
    let run = batch("perm solve 3x3x3", table);
    assert_eq!(column(&run, "moves"), json!([["R2"], ["R", "R"], null, ["R"]]));

    let run = batch("cards endgame", "hand2,hand1,last\n4,33,\n4,33,55\n");
    assert_eq!(column(&run, "status"), json!(["win", "lose"]));
    let run =
        batch("cards endgame", "{\"hands\":[\"33\",\"4\"],\"last\":\"55\"}\n{\"hands\":\"33 4\"}");
    assert_eq!(column(&run, "status"), json!(["lose", "win"]));
    let run = batch("lights solve", "level,board,goal\na,000/000/000,on\nb,\"010\n111\n010\",\n");
    assert_eq!(column(&run, "length"), json!([5, 1]));
    let run = batch("perm verify 3x3x3", "scramble\tsolution\nR U\tU' R'\nR U\tR' U'\n");
    assert_eq!(column(&run, "valid"), json!([true, false]));
}

#[test]
fn no_column_joins_the_question_or_is_dropped_in_silence() {
    let run = batch("cards endgame", "No.\tme\tthem\n9\t35\t46\n");
    assert_eq!((column(&run, "status"), column(&run, "id")), (json!(["lose"]), json!(["9"])));
    let run = batch("perm solve 3x3x3", "id,scramble,author\n1,R,Ann\n2,U,Bo\n");
    assert_eq!(run.stderr.matches("author").count(), 1, "{}", run.stderr);

    for (table, code) in [
        ("id,first,second\n1,R,U\n", "no_question_column"),
        ("family\tturns\nF\tR\n", "no_question_column"),
        ("scramble,Scramble\nR,U\n", "repeated_column"),
        ("id,scramble\n1,R,U\n", "too_many_cells"),
        ("id,scramble\n1,\n", "empty_cell"),
        ("F\tR U\n", "two_readings"),
        ("E\tF2\n", "two_readings"),
        ("Perm\tMoves\nF\tR U\n", "no_question_column"),
        ("{\"id\":1,\"turns\":\"R\"}\n", "no_question_column"),
        ("position,max_depth\nR,deep\n", "bad_value"),
    ] {
        assert_eq!(batch("perm solve 3x3x3", table).object()["code"], code, "{table}");
    }
}

#[test]
fn a_bad_row_keeps_its_id_and_line_and_spoils_no_other() {
    let run = batch("perm solve 3x3x3", "name,position\na,R\n\nb,R Q\nc,U2\n");
    assert_eq!(column(&run, "status"), json!(["optimal", "error", "optimal"]));
    assert_eq!((&run.objects()[1]["id"], &run.objects()[1]["line"]), (&json!("b"), &json!(4)));
}

#[test]
fn one_commands_output_is_the_next_ones_input() {
    for form in [&["--json"][..], &["--csv"], &[]] {
        let made =
            |words: &str| fewest(&[&words.split(' ').collect::<Vec<_>>(), form].concat()).stdout;
        let boards = made("lights scramble off:4x4 --presses 3 --count 2 --seed 5");
        assert_eq!(column(&batch("lights solve", &boards), "length"), json!([3, 3]), "{boards}");
        let states = made("perm scramble burnt-pancake:3 --count 9 --seed 5");
        let run = batch("perm solve burnt-pancake:3", &states);
        assert_eq!(column(&run, "status"), json!(vec!["optimal"; 9]), "{states}");
        let solution = made("perm solve 3x3x3 RUF");
        assert_eq!(batch("perm solve 3x3x3", &solution).object()["moves"], json!(["R", "U", "F"]));
    }
    for form in ["--json", "--csv"] {
        let hardest = fewest(&["perm", "explore", "pancake:5", "--antipodes", "2", form]).stdout;
        assert_eq!(column(&batch("perm solve pancake:5", &hardest), "length"), json!([5, 5]));
    }
}

#[test]
fn users_text_stays_text() {
    let table = "id,position\n=1+1,R2 L2\n\u{1b}[2J,Q\n";
    let run = fewest_with_input(&["perm", "solve", "3x3x3", "--csv", "--input", "-"], table);
    let rows: Vec<_> = run.stdout.lines().collect();
    assert_eq!(rows[..2], ["id,status,length,moves,reason,other", "'=1+1,optimal,2,R2 L2,,"]);
    assert!(rows[2].starts_with("\u{fffd}[2J,error,,,there is no move"), "{}", rows[2]);
    let run = fewest_with_input(&["perm", "solve", "3x3x3", "--input", "-"], "id,alg\n\u{1b}c,R\n");
    assert_eq!(run.stdout, "\u{fffd}c: R'  (1 move, optimal)\n");
}

#[test]
fn a_long_batch_is_printed_whole() {
    let run = batch("perm solve pancake:3", &"2 1 3\n".repeat(5000));
    assert_eq!((run.code, run.stdout.lines().count()), (0, 5000));
}
