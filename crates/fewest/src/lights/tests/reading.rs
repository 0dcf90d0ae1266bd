//! Boards, buttons and level packs as people write them.

use super::*;
use crate::text::Lines;

#[test]
fn boards_read_as_people_write_them() {
    for text in [
        "101/01_",
        "BWB/wb_/",
        "#.#\r\n.#_ // a comment\r\n",
        "1 0 1 / 0\t1\t_",
        "1, 0, 1,\n\n0;1;_",
        "1,,1/,1,_",
        "\"#\";\"\";\"#\"\n\"\";\"#\";\"_\"",
        ",1,0,1,\n,0,1,_,\n,,,,",
        "['101', '01_']",
        r#"["1,0,1","0,1,_"]"#,
        "[[[1,0,1],[0,1,_]]]",
        "[\n [\n  1,\n  0,\n  1\n ],\n [0, 1, _]\n]",
        "１０１／０１＿",
        "[[1, 0, 1], [0, 1, _]]",
        r#"["101","01_"]"#,
    ] {
        assert_eq!(with_colors(2).read(text).unwrap().board().to_string(), "101/01_", "{text}");
    }
    assert_eq!(with_colors(12).read("11,0/_,10").unwrap().board().to_string(), "11 0/_ 10");
    assert_eq!(with_colors(3).read("ON: 1 × 2").unwrap().board().to_string(), "11");
}

#[test]
fn bad_input_is_named_with_its_place() {
    let options = |json: &str| serde_json::from_str::<Options>(json).unwrap();
    for (json, board, message) in [
        ("{}", "101/01", "board, row 2: it has 2 cells, but row 1 has 3"),
        ("{}", "101/021", "board, row 2, column 2: 2 is too high for 2 colours"),
        ("{}", "1é1", "board, row 1, column 2: `é` is not a cell"),
        ("{}", "101 010", "board, row 1, column 1: `101` could be one cell or several"),
        ("{}", "1,,0/0,1,1", "board, row 1, column 2: this cell is blank"),
        ("{}", ",1,0/0,1,", "board, row 2, column 1: this cell is blank"),
        ("{}", "1,1,/1,,", "board: a blank row or column"),
        ("{}", "#  #/ ## ", "board: its spaces could be cells"),
        ("{}", "[[[1]],[[0]]]", "board: it is a list of 2 boards"),
        ("{}", "[[1,0],[0,1]", "board: its brackets"),
        ("{}", "[[1,0]] [[0,1]]", "board: its brackets"),
        ("{}", "https://example.org/flip.html", "board: a Flip ID is WxH"),
        ("{}", "https://example.org/flip.html#5x5c%2312345", "board: a Flip ID with #"),
        (r#"{"buttons":"A,B"}"#, "11", "buttons: `A,B` could be one button or"),
        (r#"{"buttons":"AB,AA"}"#, "11", "buttons: button 1 (from 0) has `AA`"),
        (r#"{"buttons":"0;B"}"#, "11", "buttons: button 1 (from 0) has `B`"),
        ("{}", "_/_", "board: it is empty"),
        ("{}", "on:0x5", "board: `0x5` is not a size"),
        ("{}", "on:9999999999x99999999999999999999", "board: it is past the limit"),
        ("{}", "5x5#12345", "board: a Flip ID with # holds only"),
        ("{}", "3x3:d0,d18", "board: it has 2 hex digits in its matrix, but 21"),
        (r#"{"colors":12}"#, "0011/0101", "board, row 1, column 1: `0011` could be"),
        (r#"{"colors":1}"#, "0", "colors: 1 is not from 2"),
        (r#"{"torus":true}"#, "on:3000x3000", "board: it is past the limit"),
        (r#"{"goal":"11/11"}"#, "on:3x3", "goal: it is 2x2, but the board is 3x3"),
        (r#"{"goal":"1_"}"#, "11", "goal, row 1, column 2: the board has a cell here"),
        (r#"{"goal":"unifrom"}"#, "1", "goal: `unifrom` is not one of"),
        (r#"{"stencil":"11/11"}"#, "1", "stencil: a drawn stencil needs odd sides"),
        (r#"{"buttons":"0;1,4"}"#, "1111", "buttons: button 1 names cell 4, but the cells"),
        (r#"{"buttons":"0;1"}"#, "1_", "buttons: button 1 names cell 1, which is a hole"),
        (r#"{"buttons":"0;-1"}"#, "11", "buttons: button 1 (from 0) has `-1`"),
        (r#"{"game":"cube"}"#, "on:5x5", "board: it has 25 cells, but 54 are needed"),
    ] {
        let error = Rules::new(&options(json)).and_then(|rules| rules.read(board)).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }
}

/// Each entry as its line, its name if any, and its board or the code of its fault.
fn entries(text: &str) -> Vec<String> {
    let mut pack = with_colors(2).read_pack(Lines::new(text.as_bytes()));
    let describe = || {
        let entry = pack.next()?.unwrap();
        let name = pack.name().map_or(String::new(), |name| format!("{name}: "));
        Some(match entry {
            Entry::Title { line } => format!("{line} title"),
            Entry::Board { line, puzzle: Ok(puzzle) } => format!("{line} {name}{}", puzzle.board()),
            Entry::Board { line, puzzle: Err(_) } => format!("{line} bad"),
        })
    };
    std::iter::from_fn(describe).collect()
}

#[test]
fn a_pack_mixes_rows_and_whole_boards() {
    assert_eq!(
        entries("My levels: 1\n#.\n// within\n.#\n11/00\non:1x2\n\n10\n1\n11\n,,\n1x1:8,8\n01"),
        ["1 title", "2 My levels: 1: 10/01", "5 11/00", "6 11", "9 bad", "12 1", "13 01"]
    );
    assert_eq!(entries("bwxb\nbbbb\n\nonn:2x2"), ["1 bad", "4 bad"]);
    assert_eq!(entries("onn:2x2"), ["1 bad"]);
    assert_eq!(entries("NaN,0,1\n1,1,1"), ["1 bad"]);
    assert_eq!(entries("2x2 levels\n10\n01"), ["1 title", "2 2x2 levels: 10/01"]);
}

#[test]
fn blank_cells_are_zeros_or_refused() {
    assert_eq!(entries("\t1\t\n\t\t1\n1\t\t\n\n1,0\n0,1"), ["1 010/001/100", "5 10/01"]);
    assert_eq!(entries("1,1\n,1"), ["1 11/01"]);
    assert_eq!(entries("1\t\t\n1\t1\t"), ["1 bad"]);
    assert_eq!(entries("1,,1\n,,\n1,,1"), ["1 bad", "3 bad"]);
    assert_eq!(entries("\t\t\n1\t1\t1"), ["2 bad"]);
    assert_eq!(entries("1,0\n,\n1,1\n1,1\n,"), ["1 10", "3 11/11"]);
    assert_eq!(entries("1,,1\n0,1,1"), ["2 bad"]);
}

#[test]
fn cells_may_be_truth_values_decimals_or_crosses() {
    for text in [
        "TRUE,FALSE\nFALSE,TRUE",
        "[[true, false],\n [false, true]]",
        "[[1. 0.]\n [0. 1.]]",
        "1.0;0.0\n0.0;1.0",
        "1.000e+00 0.000e+00\n0.000e+00 1.000e+00",
        "x\t\n\tX",
        "1.\n.1",
    ] {
        assert_eq!(entries(text), ["1 10/01"], "{text}");
    }
    assert_eq!(entries("1.0,0.5"), ["1 bad"]);
    assert_eq!(entries("sep=;\n```\n1;0\n```"), ["3 10"]);
    assert_eq!(entries("1\t10/01\n2,11/00\n3. 01/10"), ["1 1: 10/01", "2 2: 11/00", "3 3: 01/10"]);
}

#[test]
fn a_list_holds_one_board_or_many() {
    for text in [
        "[[[1,0],[0,1]], [[1,1,0]]]",
        r#"[["10","01"],["110"]]"#,
        r#"["10/01", "110"]"#,
        "[[[1 0]\n  [0 1]]\n\n [[1 1 0]]]",
        "[\n [[1,0],[0,1]],\n [\n  [1,\n1,\n0]\n ]\n]",
    ] {
        assert_eq!(entries(text), ["1 10/01", "1 110"], "{text}");
    }
    assert_eq!(entries("[[1 0]\n [0 1]]\n[[1,1]]"), ["1 10/01", "3 11"]);
    assert_eq!(entries("[1,0]\n[0,1]"), ["1 10/01"]);
    assert_eq!(entries("[[1,0],[0,1]\n[[1,1]]\n1/0"), ["1 bad", "2 11", "3 1/0"]);
}

#[test]
fn levels_keep_their_names_and_no_board_passes_for_one() {
    assert_eq!(
        entries("Stage 1\n10\n01\nStage 2:\n11\n\n# The cross\n\n1/0\n\n第三关\n00"),
        ["1 title", "2 Stage 1: 10/01", "5 Stage 2: 11", "9 The cross: 1/0", "12 第三关: 00"]
    );
    assert_eq!(
        entries("Start: 10/01\n2: on:1x2\nbig = [[1,0]]\nThe last one 11/00\nRows: 10\n01"),
        ["1 Start: 10/01", "2 2: 11", "3 big: 10", "4 The last one: 11/00", "5 Rows: 10/01"]
    );
    assert_eq!(entries("My pack\n1/0\nStray\n"), ["1 title", "2 1/0", "3 bad"]);
    for text in ["oxo/xox/oxo", "XOX\n010\n101", "Xxx\n101", "off on off\n1 0 1", "101:010"] {
        assert_eq!(entries(text), ["1 bad"], "{text}");
    }
    assert_eq!(entries("10101\noops!\n10101"), ["2 bad"]);
}

#[test]
fn a_flip_link_reads_as_its_id() {
    let id = "2x1:e,4";
    for link in ["https://example.org/js/flip.html#2x1:e,4", "flip.html#2x1c%3ae%2C4 // easy"] {
        assert_eq!(entries(link), entries(id));
    }
    assert_eq!(entries(id), ["1 01"]);
}

#[test]
fn buttons_may_be_letters() {
    let effects = |buttons: &str| {
        let options = Options { buttons: Some(buttons.into()), ..Options::default() };
        format!("{:?}", Rules::new(&options).unwrap().effects())
    };
    for letters in
        ["AC,B,ABD", "ac b abd", "A,C;B;A,B,D", "(A C) (B) (ABD)", "My buttons\nA C\nB\nABD"]
    {
        assert_eq!(effects(letters), effects("0,2;1;0,1,3"), "{letters}");
    }
    assert_eq!(effects("ABD\nB"), effects("Cubes\n0 1 3\n1"));
}
