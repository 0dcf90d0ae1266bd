//! The files that only the program reads: contest formats, batches of hands, and checkpoints.
#![no_main]

const COMMANDS: &[&str] = &[
    "judge poj1753 --input",
    "judge msquare --input",
    "judge loj6434 --input",
    "judge p2540 --input",
    "judge poj3279 --input",
    "judge poj1222 --input",
    "judge poj2965 --input",
    "judge poj1681 --input",
    "judge poj1166 --input",
    "judge poj1830 --input",
    "judge p2962 --input",
    "judge uva10309 --input",
    "judge aoc2025-10a --input",
    "cards duet --input",
    "cards plays --input",
    "perm explore pancake:5 --checkpoint",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, content)) = bytes.split_first() else { return };
    let file = std::env::temp_dir().join(format!("fewest-fuzz-{}", std::process::id()));
    std::fs::write(&file, content).unwrap();
    let command = COMMANDS[usize::from(choice) % COMMANDS.len()];
    let words = "fewest --threads 1 --time-limit 0.05".split(' ').chain(command.split(' '));
    let status = fewest_cli::run(words.map(Into::into).chain([file.clone().into()]));
    std::fs::remove_file(file).unwrap();
    assert!(matches!(status, 0 | 2 | 3));
});
