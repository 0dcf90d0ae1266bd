//! Every command keeps `--time-limit`, `--memory` and Ctrl-C, on inputs at the stated size limits.
//!
//! Time is the processor time of one thread, which a busy machine does not stretch. The ignored
//! tests assume `--release`.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::common::command;

/// What a command may take after its limit or an interrupt.
const GRACE_SECONDS: f64 = 1.5;
const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

#[derive(Clone, Copy, Debug)]
struct Trial {
    megabytes: u64,
    seconds: f64,
    /// Whether Ctrl-C comes after that time, in place of a time limit.
    interrupt: bool,
}

const HURRIED: Trial = Trial { megabytes: 1024, seconds: 0.1, interrupt: false };
const INTERRUPTED: Trial = Trial { interrupt: true, ..HURRIED };
const CRAMPED: Trial = Trial { megabytes: 24, seconds: 1.5, interrupt: false };

/// The words of a command, with `|` before each further argument that has spaces.
fn arguments(line: &str) -> Vec<&str> {
    let mut parts = line.split('|');
    parts.next().into_iter().flat_map(str::split_whitespace).chain(parts).collect()
}

/// The processor seconds and the most resident kilobytes of a running process.
fn usage(id: u32) -> Option<(f64, u64)> {
    let nanoseconds = |task: fs::DirEntry| {
        fs::read_to_string(task.path().join("schedstat"))
            .ok()?
            .split(' ')
            .next()?
            .parse::<f64>()
            .ok()
    };
    let tasks = fs::read_dir(format!("/proc/{id}/task")).ok()?.flatten();
    let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let peak = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some((tasks.filter_map(nanoseconds).sum::<f64>() / 1e9, peak))
}

/// What is wrong with one run.
fn fault(line: &str, trial: Trial) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("output");
    let ring: Vec<_> = (1..=16_000).map(|point| point.to_string()).collect();
    let mirror: String = (1..=8000).map(|point| format!("({point},{})", 16_001 - point)).collect();
    fs::write(folder.path().join("ring.gens"), format!("r = ({})\nf = {mirror}", ring.join(",")))
        .unwrap();
    fs::write(folder.path().join("swap.gens"), format!("r = ({})\nf = (1,2)", ring.join(",")))
        .unwrap();

    let mut program = command(&arguments(line));
    program.args(["--json", "--threads=1", &format!("--memory={}M", trial.megabytes)]);
    program.args((!trial.interrupt).then(|| format!("--time-limit={}", trial.seconds)));
    program.env("FEWEST_CACHE", folder.path().join("cache"));
    program.current_dir(&folder).stdout(File::create(&output).unwrap()).stderr(Stdio::null());
    let (mut child, mut peak, mut must_interrupt) = (program.spawn().unwrap(), 0, trial.interrupt);
    let status = loop {
        std::thread::sleep(Duration::from_millis(2));
        if let Some(status) = child.try_wait().unwrap() {
            break status;
        }
        let Some((seconds, kilobytes)) = usage(child.id()) else { continue };
        peak = kilobytes;
        if seconds > trial.seconds + GRACE_SECONDS {
            child.kill().unwrap();
            child.wait().unwrap();
            return Some(format!("it runs on, in {} MB", peak >> 10));
        } else if seconds > trial.seconds && std::mem::take(&mut must_interrupt) {
            Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status().unwrap();
        }
    };
    let output = fs::read_to_string(output).unwrap();
    let Ok(answer) = serde_json::from_str::<Value>(output.lines().last().unwrap_or("null")) else {
        return Some(format!("its answer is cut off after {} bytes", output.len()));
    };
    let reason = answer["reason"].as_str().unwrap_or_default();
    let causes = [if trial.interrupt { "interrupt" } else { "time" }, "memory"];
    if peak >> 10 >= trial.megabytes {
        Some(format!("it takes {} MB", peak >> 10))
    } else if !matches!(status.code(), Some(0 | 1 | 3 | 130)) && answer["code"] != "too_large" {
        Some(format!("it ends with {status}: {}", answer["message"]))
    } else if status.code() == Some(3)
        && answer["status"] == "bounded"
        && !causes.iter().any(|cause| reason.contains(cause))
    {
        Some(format!("its reason is `{reason}`"))
    } else {
        None
    }
}

fn check(lines: &[String], trials: &[Trial]) {
    let runs = lines.iter().flat_map(|line| trials.iter().map(move |&trial| (line, trial)));
    let faults: Vec<_> = runs
        .filter_map(|(line, trial)| Some(format!("{line:.70} {trial:?}: {}", fault(line, trial)?)))
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn each(engine: &str, commands: &[&str], inputs: &[&str]) -> Vec<String> {
    let lines = |command| inputs.iter().map(move |input| format!("{engine} {command} {input}"));
    commands.iter().flat_map(lines).collect()
}

#[test]
fn each_engine_keeps_its_limits() {
    let too_large =
        ["perm solve pancake:4096|F2 F4096", "lights solve on:15000x15000", "slide prepare 30x30"];
    check(&too_large.map(str::to_owned), &[CRAMPED]);
    let lines = [
        "lights solve on:2000x2000 --torus --colors 6",
        "perm explore 3x3x3",
        "cards endgame 3345566789TTJQQKA22B 34457789TJJQKKAA2 3456678899TJQKA2R",
    ]
    .map(str::to_owned);
    check(&lines, &[HURRIED, INTERRUPTED, Trial { seconds: 0.3, ..CRAMPED }]);
}

#[test]
#[ignore = "takes a minute"]
fn every_lights_command_keeps_its_limits() {
    let boards = [
        "on:15000x15000",
        "on:100000x2500",
        "on:2500x100000",
        "on:2000x2000 --torus --colors 6",
        "on:2000x2000 --stencil row-col --colors 10000",
        "on:2000x2000 --stencil on:5x5",
        "on:10x10 --stencil on:999x999 --torus",
        "on:100x100 --goal uniform --colors 10000",
        "on:123x123",
        "on:5x6",
    ];
    let commands =
        ["solve", "solve --all", "info", "explore", "scramble", "scramble --presses 900 --unique"];
    check(&each("lights", &commands, &boards), &[HURRIED, INTERRUPTED, CRAMPED]);
}

#[test]
#[ignore = "takes minutes"]
fn every_perm_command_keeps_its_limits() {
    let superflip = format!("3x3x3|{SUPERFLIP}");
    let positions = [
        "lrx:16384|(L L X R X)999",
        "swap.gens|(r f r37 f r1001 f)999",
        "ring.gens|r4000 f",
        "pancake:4096|(F2 F4096 F1000 F77)99",
        "burnt-pancake:14|F14 F13 F3 F12 F9 F11 F4 F10 F2 F14 F8 F7 F13 F5 F12 F6 F9 F14",
        "4x4x4|(R U2 Fw' D L2 Bw Uw F)9",
        "5x5x5|(R U2 Fw' D L2 Bw Uw F Rw)19",
        "lrx:256|(L L X R X L X L L L X)999",
        "megaminx|(R U2 F' L BR D2)9",
        &superflip,
    ];
    let puzzles = positions.map(|position| position.split('|').next().unwrap());
    let commands = ["solve", "solve --all", "solve --any", "solve --slack 9", "alg"];
    let mut lines = each("perm", &commands, &positions);
    let commands =
        ["info", "scramble", "explore", "prepare", "prepare --any", "cases", "find --up-to 40"];
    lines.extend(each("perm", &commands, &puzzles));
    lines.push("perm solve 3x3x3 --goal|CORNER: ?+0|R U F".to_owned());
    lines.push(format!("perm solve --step xcross --neutral --up-to 14 {superflip}"));
    check(&lines, &[HURRIED, INTERRUPTED, CRAMPED]);
}

#[test]
#[ignore = "takes half a minute"]
fn every_cards_command_keeps_its_limits() {
    let deck = "3333444455556666777788889999TTTTJJJJQQQQKKKKAAAA2222BR";
    let lines = [
        "cards endgame 3345566789TTJQQKA22B 34457789TJJQKKAA2 3456678899TJQKA2R".to_owned(),
        "cards endgame 33445566778899TTJJQQKKAA2 33445566778899TTJJQQKKAA2".to_owned(),
        "cards advise 3345566789TTJQQKA22B --left 17,17".to_owned(),
        format!("cards plays {deck}"),
        format!("cards moves {deck}"),
    ];
    check(&lines, &[HURRIED, INTERRUPTED, CRAMPED]);
}

#[test]
#[ignore = "takes half a minute"]
fn every_slide_command_keeps_its_limits() {
    // The tiles in reverse, with the first two exchanged where that is needed for a solution.
    let reversed = |side: usize| {
        let mut tiles: Vec<_> = (1..side * side).rev().chain([0]).map(|n| n.to_string()).collect();
        tiles.swap(0, usize::from(side.is_multiple_of(2)));
        let rows: Vec<_> = tiles.chunks(side).map(|row| row.join(",")).collect();
        rows.join("/")
    };
    let boards = [4, 5, 30, 100].map(reversed);
    let commands = [
        "solve",
        "solve --all",
        "solve --any --steps",
        "solve --metric slides",
        "explore",
        "info",
        "prepare",
        "scramble --length 70 --seed 1",
        "verify --solution 1",
    ];
    let mut lines = each("slide", &commands, &boards.each_ref().map(String::as_str));
    let open = "................/".repeat(14);
    let blocks = format!(
        "--game blocks --goal {open}...............B/..............CA \
         ABC............./D.............../{open}"
    );
    let commands = [
        "solve",
        "solve --any",
        "solve --all",
        "solve --metric moves",
        "solve --metric slides",
        "explore --antipodes 9",
        "info",
        "scramble --length 20",
    ];
    lines.extend(each("slide", &commands, &[&blocks]));
    lines.push("slide solve --game klotski --metric steps --count 100000000 1A9BF0C".to_owned());
    lines.push("slide scramble --game rush-hour --length 99".to_owned());
    check(&lines, &[HURRIED, INTERRUPTED, CRAMPED]);
}
