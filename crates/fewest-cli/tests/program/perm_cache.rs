//! Sub-puzzle tables as the program shows them, and the folder that they are stored in.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::{command, fewest, shared};
use serde_json::{Value, json};

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// The exit status and standard output of a run with this cache folder.
fn with_cache(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let output = command(arguments).env("FEWEST_CACHE", folder).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn object(folder: &Path, arguments: &[&str]) -> Value {
    let (code, stdout) = with_cache(folder, &[arguments, &["--json"]].concat());
    assert_eq!(code, 0, "{stdout}");
    serde_json::from_str(&stdout).unwrap()
}

#[test]
fn list_and_clear_touch_only_tables() {
    let folder = empty_folder("cache-list");
    let name = format!("{}.table", "0f".repeat(16));
    fs::write(folder.join(&name), "cut short").unwrap();
    fs::write(folder.join("notes.txt"), "the user's own").unwrap();
    let tables = json!([{"file": name, "bytes": 9, "description": null}]);
    let listing = json!({"status": "exact", "folder": folder, "bytes": 9, "tables": tables});

    assert!(with_cache(&folder, &["cache", "list"]).1.contains("1 table, 1M, in "));
    assert_eq!(object(&folder, &["cache", "list"]), listing);
    assert_eq!(object(&folder, &["cache", "clear"]), listing);
    assert!(with_cache(&folder, &["cache", "list"]).1.starts_with("no tables in "));
    assert!(folder.join("notes.txt").exists());
    assert_eq!(object(&folder.join("missing"), &["cache", "clear"])["tables"], json!([]));

    let (code, stdout) = with_cache(&folder.join("notes.txt"), &["cache", "list", "--json"]);
    assert_eq!(code, 2);
    assert!(stdout.starts_with(r#"{"status":"error","message":"cannot read "#), "{stdout}");
}

#[test]
fn prepare_stores_the_largest_table_once() {
    let folder = empty_folder("cache-prepare");
    let rules = ["3x3x3", "--moves", "U,R", "--memory", "16M"];
    let run = |command: &str| object(&folder, &[&["perm", command], &rules[..]].concat());
    let prepared = run("prepare");
    assert_eq!(prepared["status"], "exact");
    assert_eq!(Some(&prepared["tables"][0]), run("info")["tables"].as_array().unwrap().last());
    assert_eq!(run("prepare"), prepared);
    assert_eq!(object(&folder, &["cache", "list"])["tables"].as_array().unwrap().len(), 1);

    let (code, text) = with_cache(&folder, &["perm", "prepare", "3x3x3", "--no-cache"]);
    assert!(code != 0 && text.starts_with("nothing was stored: "), "{text}");
}

#[test]
fn prepare_any_stores_all_that_quick_solutions_use() {
    let folder = empty_folder("cache-prepare-any");
    let rules = ["3x3x3", "--moves", "U,R", "--any"];
    let run = |words: &[&str]| object(&folder, &[&["perm"], words, &rules[1..]].concat());
    let stored = || object(&folder, &["cache", "list"])["tables"].as_array().unwrap().len();
    assert_eq!(run(&["prepare", rules[0]])["quick"], true);
    let before = stored();
    assert!(before > 0);
    run(&["solve", rules[0], &"R U2 R' U R2 U' R U ".repeat(5)]);
    assert_eq!(stored(), before);

    let file = folder.join("file");
    std::fs::write(&file, "").unwrap();
    let (code, text) = with_cache(&file, &[&["perm", "prepare"], &rules[..]].concat());
    assert!(code != 0 && text.starts_with("nothing was stored: "), "{text}");
}

#[test]
#[cfg_attr(not(shared_data), ignore = "needs ../shared")]
fn a_plain_file_gets_the_tables_of_the_built_in_cube() {
    let plain = shared("perm/plain/3x3x3.tws");
    let ladder = |puzzle: &str| {
        let info = fewest(&["perm", "info", puzzle, "--memory", "3G", "--json"]).object();
        let figures = |table: &Value| {
            ["bytes", "symmetries", "views"].map(|field| table[field].as_u64().unwrap())
        };
        info["tables"].as_array().unwrap().iter().map(figures).collect::<Vec<_>>()
    };
    for ladder in [ladder("3x3x3"), ladder(plain.to_str().unwrap())] {
        let &[bytes, symmetries, views] = ladder.last().unwrap();
        assert!((2400 << 20..2700 << 20).contains(&bytes), "{ladder:?}");
        assert_eq!((symmetries, views), (16, 6));
    }
}

#[test]
#[ignore = "takes half a minute"]
fn a_table_is_stored_and_built_again_when_damaged() {
    let cubes = shared("perm/cubes-16.txt");
    let cubes = fs::read_to_string(cubes).unwrap();
    let solve = ["perm", "solve", "3x3x3", cubes.lines().nth(1).unwrap(), "--memory", "80M"];
    let folder = empty_folder("cache-damage");

    let answer = object(&folder, &[&solve[..], &["--no-cache"]].concat());
    assert_eq!((&answer["status"], &answer["length"]), (&json!("optimal"), &json!(16)));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    assert_eq!(object(&folder, &solve), answer);

    let listing = object(&folder, &["cache", "list"]);
    let path = folder.join(listing["tables"][0]["file"].as_str().unwrap());
    let whole = fs::read(&path).unwrap();
    let mut damaged = whole.clone();
    damaged[1 << 20..whole.len() / 2].fill(0);
    fs::write(&path, damaged).unwrap();
    assert_eq!(object(&folder, &solve), answer);
    assert!(fs::read(&path).unwrap() == whole);
}
