"""What more memory gains on deep positions, with the tables stored"""

import os
import random
from pathlib import Path

from harness import DATA, FEWEST, SCRATCH, Run, expect, run

from suites.solve import lengths

SLOW = True
POSITIONS = 3
CACHE = os.environ.get("FEWEST_CACHE", str(SCRATCH / "cache"))
# Each puzzle, the moves of a scramble, and two sizes of memory.
ROWS: list[tuple[str | Path, int, tuple[str, str]]] = [
    ("fto", 15, ("64M", "512M")),
    (DATA / "perm/plain/helicopter.tws", 21, ("64M", "512M")),
    (DATA / "perm/plain/master_pyraminx.tws", 15, ("64M", "512M")),
]


def perm(command: str, puzzle: str | Path, memory: str, *flags: str, stdin: str = "") -> Run:
    limits = ["--threads", "1", "--memory", memory, "--json"]
    return run([FEWEST, "perm", command, puzzle, *flags, *limits], stdin, {"FEWEST_CACHE": CACHE})


def scramble(moves: list[str], length: int, rng: random.Random) -> str:
    turns: list[str] = []
    while len(turns) < length:
        move = rng.choice(moves)
        if all(move.rstrip("2'") != turn.rstrip("2'") for turn in turns[-2:]):
            turns.append(move)
    return " ".join(turns) + "\n"


def main() -> None:
    for puzzle, length, memories in ROWS:
        moves, rng = perm("info", puzzle, "64M").objects()[0]["moves"], random.Random(1)
        batch = "".join(scramble(moves, length, rng) for _ in range(POSITIONS))
        times, found = [], []
        for memory in memories:
            built = perm("prepare", puzzle, memory)
            solved = perm("solve", puzzle, memory, "--input", "-", stdin=batch)
            found.append(lengths(solved).split())
            expect(f"{puzzle} in {memory}", (len(found[-1]), found[-1]), (POSITIONS, found[0]))
            times.append(solved.cpu)
            work = f"{Path(puzzle).stem} in {memory}, {' '.join(found[0])} moves"
            print(f"  {work:44} {solved.cpu:6.1f} s after {built.cpu:.0f} s for the table")
        print(f"  {'':44} {times[0] / times[1]:6.1f}x", flush=True)
