"""perm solve beside twsearch on fresh scrambles of puzzles that it was not tuned on"""

import os
import random

from harness import DATA, FEWEST, SCRATCH, expect, geometric_mean, report, run

from suites.solve import lengths, solve, twsearch

SLOW = True
POSITIONS = 5
SEED = os.environ.get("FEWEST_SEED", "1")
# The length of the scrambles is about what twsearch solves in seconds.
PUZZLES = {
    "vertushka": 30,
    "engelscubed": 19,
    "moonspinner": 34,
    "starcopter": 20,
    "lo55": 8,
    "helicopter": 16,
    "Christophers_jewel": 13,
    "little_chop": 15,
    "master_pyraminx": 11,
    "5x5x5": 9,
    "icosahedron_2": 8,
}


def scrambles(moves: list[str], length: int, rng: random.Random) -> str:
    """A twsearch scramble file, with no two powers of one move in a row."""
    text = ""
    for number in range(POSITIONS):
        word: list[str] = []
        while len(word) < length:
            move = rng.choice(moves)
            if not word or move.rstrip("0123456789'") != word[-1].rstrip("0123456789'"):
                word.append(move)
        text += f"ScrambleAlg s{number}\n{' '.join(word)}\nEnd\n"
    return text


def main() -> None:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    ratios = []
    for name, length in PUZZLES.items():
        plain = DATA / "perm" / "plain" / f"{name}.tws"
        rotated = DATA / "perm" / "with-rotations" / f"{name}.tws"
        moves = run([FEWEST, "perm", "info", plain, "--json"]).objects()[0]["moves"]
        positions = SCRATCH / f"{name}.scr"
        positions.write_text(scrambles(moves, length, random.Random(SEED)))
        ours = solve(plain, positions)
        # twsearch gets the better of its files, among those with which it is right.
        tries = [twsearch("-M 512", file, positions) for file in (plain, rotated) if file.exists()]
        expect(name, lengths(ours), tries[0][1])
        theirs = min(seconds for seconds, found in tries if found == tries[0][1])
        ratios.append(report(name, theirs, ours, lengths(ours)))
    print(f"  geometric mean: {geometric_mean(ratios):.1f}x")
