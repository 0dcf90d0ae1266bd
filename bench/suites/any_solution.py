"""`perm solve --any` on random positions: lengths and times, with the tables stored.

MIN2PHASE names a folder with the classes of min2phase and of the shared `TwoPhase.java`.
"""

import tempfile
from statistics import mean

from harness import DATA, FEWEST, Run, expect, peer, report, run

# A puzzle with its flags, the number of positions, and the time limit of each.
ROWS: list[tuple[list[str], int, float | None]] = [
    (["3x3x3"], 50, 0.1),
    (["3x3x3", "--metric", "qtm"], 20, None),
    ([str(DATA / "perm/plain/3x3x3.tws")], 20, None),
    (["4x4x4"], 10, None),
    (["4x4x4"], 30, 1.0),
    (["4x4x4"], 16, 10.0),
    (["5x5x5"], 3, 10.0),
    (["megaminx"], 4, 5.0),
    ([str(DATA / "perm/plain/megaminx.tws")], 2, 5.0),
    (["fto"], 4, 5.0),
    (["square-1"], 20, None),
    (["topspin:20,4"], 4, 5.0),
    (["lrx:30"], 4, 1.0),
    (["lrx:200"], 2, None),
    (["20x20x20"], 1, None),
    (["pancake:1000"], 1, None),
]


def solve(puzzle: list[str], positions: list[str], cache: str, limit: float | None = None) -> Run:
    flags = ["--any", "--threads", "1", "--json", "--input", "-"]
    flags += [] if limit is None else ["--time-limit", str(limit)]
    command = [str(FEWEST), "perm", "solve", *puzzle, *flags]
    return run(command, "\n".join(positions), env={"FEWEST_CACHE": cache})


def prepare(puzzle: list[str], cache: str) -> Run:
    command = [str(FEWEST), "perm", "prepare", *puzzle, "--any", "--threads", "1"]
    return run(command, env={"FEWEST_CACHE": cache})


def scrambles(puzzle: list[str], count: int, *flags: str, cache: str = "") -> Run:
    draw = ["--count", str(count), "--seed", "1", "--json", *([] if cache else ["--no-cache"])]
    return run([FEWEST, "perm", "scramble", *puzzle, *draw, *flags], env={"FEWEST_CACHE": cache})


def row(puzzle: list[str], count: int, limit: float | None, cache: str) -> None:
    work = " ".join(part.removeprefix(f"{DATA}/perm/") for part in puzzle)
    states = [o["state"] for o in scrambles(puzzle, count).objects()]
    cold = solve(puzzle, states[:1], cache)
    tables = "" if limit is None else f", other tables {prepare(puzzle, cache).cpu:.0f} s"
    ours = solve(puzzle, states, cache, limit)
    answers = ours.objects()
    expect(work, len(answers), count)
    for state, answer in zip(states, answers, strict=True):
        solution = ["--solution", " ".join(answer["moves"])]
        expect(work, run([FEWEST, "perm", "verify", *puzzle, state, *solution]).code, 0)
    lengths = [answer["length"] for answer in answers]
    each = "" if limit is None else f"{limit:g} s each"
    print(
        f"  {work:22} {count:3} positions {each:10} {ours.cpu:6.2f} s {ours.megabytes:4.0f} MB"
        f"   mean {mean(lengths):7.1f} moves, at most {max(lengths)}; first {cold.cpu:.2f} s"
        f"{tables}",
        flush=True,
    )


def beside_min2phase(cache: str) -> None:
    prepare(["3x3x3"], cache)
    cold, drawn = (scrambles(["3x3x3"], 1000, "--as-moves", cache=each) for each in ["", cache])
    print(f"  1,000 3x3x3 scrambles as moves: {drawn.cpu:.2f} s, cold {cold.cpu:.2f} s", flush=True)
    # `fewest` gets the states, as it would simply undo the moves.
    states = [o["state"] for o in drawn.objects()]
    ours = solve(["3x3x3"], states, cache)
    moves = "\n".join(" ".join(o["moves"]) for o in drawn.objects())
    theirs = run(["java", "-cp", peer("MIN2PHASE"), "TwoPhase"], moves)
    lengths = mean(map(int, theirs.stdout.split())), mean(o["length"] for o in ours.objects())
    report("1,000 3x3x3s", theirs.cpu, ours, "{:.2f} and {:.2f} moves".format(*lengths))


def reversal(cache: str) -> None:
    row = " ".join(map(str, [2, 1, *range(30, 2, -1)]))
    (answer,) = solve(["lrx:30"], [row], cache, 10.0).objects()
    print(f"  2 1 30 29 ... 3 on lrx:30 in 10 s: {answer['length']} moves; 435 are known to do")


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        for puzzle, count, limit in ROWS:
            row(puzzle, count, limit, cache)
        reversal(cache)
        beside_min2phase(cache)
