"""perm solve beside twsearch where moves are few, pieces alike and solutions long"""

import os
import random

from harness import FEWEST, SCRATCH, expect, geometric_mean, report, run

from suites.solve import lengths, twsearch

SLOW = True
POSITIONS = 5
# A ratio is at least what is shown if twsearch is stopped.
MOST_SECONDS = 90
SEED = os.environ.get("FEWEST_SEED", "1")
# For each puzzle: its places, how many pieces share a colour, and the cycles of each move.
PUZZLES = {
    "ring and swap": (14, 3, [[list(range(14))], [[0, 1]]]),
    "ring and flip of four": (16, 2, [[list(range(16))], [[0, 3], [1, 2]]]),
    "ring and three-cycle": (15, 3, [[list(range(15))], [[0, 1, 2]]]),
}


def block(header: str, labels: list[int]) -> str:
    return f"{header}\nP\n{' '.join(str(label + 1) for label in labels)}\nEnd\n"


def definition(solved: list[int], moves: list[list[list[int]]]) -> str:
    text = f"Name beads\nSet P {len(solved)} 1\n" + block("Solved", solved)
    for name, cycles in zip("AB", moves, strict=True):
        sources = list(range(len(solved)))
        for cycle in cycles:
            for place, source in zip(cycle, cycle[1:] + cycle[:1], strict=True):
                sources[place] = source
        text += block(f"Move {name}", sources)
    return text


def main() -> None:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    puzzle, positions, ratios = SCRATCH / "beads.tws", SCRATCH / "beads.scr", []
    for name, (places, alike, moves) in PUZZLES.items():
        solved, rng = [place // alike for place in range(places)], random.Random(SEED)
        puzzle.write_text(definition(solved, moves))
        states = [rng.sample(solved, places) for _ in range(POSITIONS)]
        positions.write_text("".join(block("Scramble s", state) for state in states))
        flags = ["--metric", "qtm", "--threads", "1", "--memory", "512M", "--no-cache", "--json"]
        ours = run([FEWEST, "perm", "solve", puzzle, "--input", positions, *flags])
        theirs, found = twsearch("-q -M 512", puzzle, positions, MOST_SECONDS)
        every, done = lengths(ours).split(), found.split()
        expect(name, (len(every), every[: len(done)]), (POSITIONS, done))
        cut = f"; twsearch was stopped after {len(done)}" if len(done) < POSITIONS else ""
        ratios.append(report(name, theirs, ours, lengths(ours) + cut))
    print(f"  geometric mean: {geometric_mean(ratios):.1f}x")
